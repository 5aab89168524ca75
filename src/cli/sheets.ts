/** Puts the sheets of `--items` and `--players` into a request. */

import type { Game, Games } from "../domain/core/game.ts";
import { isObject, parse } from "../domain/core/schema.ts";
import { unknownName } from "../domain/core/suggest.ts";

import { describeGame, type GameDescription } from "../domain/description.ts";
import { gameOf } from "../domain/request.ts";
import {
  explainProblems,
  type ListName,
  type Reading,
  readItems,
  readPlayers,
  SHEET_LIMITS,
  type SheetOptions,
  type Slots,
  sheetFields,
} from "../formats/sheets/index.ts";
import { UsageError } from "./failure.ts";
import { inputName, readInput } from "./files/input.ts";
import { paragraph } from "./terminal/layout.ts";
import { tell } from "./terminal/streams.ts";

const DECIMAL_MARKS = { point: ".", comma: "," } as const;

export interface SheetFlags {
  readonly items?: string;
  readonly players?: string;
  readonly column?: readonly string[];
  readonly where?: readonly string[];
  readonly sheet?: readonly string[];
  readonly decimal?: keyof typeof DECIMAL_MARKS;
  readonly inferSlots?: boolean;
}

type Request = Readonly<Record<string, unknown>>;

const KINDS = ["items", "players"] as const;

function aimOf(value: string): ListName | undefined {
  return KINDS.find((kind) => value.startsWith(`${kind}:`));
}

/** A flag's values for one sheet: those for any sheet, and then those aimed at this one. */
function valuesFor(kind: ListName, values: readonly string[] = []): string[] {
  const aimed = values.filter((value) => aimOf(value) === kind).map((value) => value.slice(kind.length + 1));
  return [...values.filter((value) => aimOf(value) === undefined), ...aimed];
}

function split(assignment: string): [name: string, value: string] {
  const equals = assignment.indexOf("=");
  return [assignment.slice(0, equals).trim(), assignment.slice(equals + 1).trim()];
}

function checkAims(game: GameDescription, flags: SheetFlags): void {
  for (const flag of ["column", "where", "sheet"] as const) {
    const kind = flags[flag]?.map(aimOf).find((aim) => aim !== undefined && !flags[aim]);
    if (kind) throw new UsageError(`--${flag} ${kind}:... needs --${kind}.`);
  }
  for (const value of flags.column ?? []) {
    const aim = aimOf(value);
    const [field] = split(aim ? value.slice(aim.length + 1) : value);
    const known = (aim ? [aim] : KINDS.filter((kind) => flags[kind])).flatMap((kind) => sheetFields(game, kind));
    if (!known.includes(field.toLowerCase()))
      throw new UsageError(`--column: ${unknownName("field", field, [...new Set(known)])}`);
  }
}

function optionsFor(
  kind: ListName,
  game: GameDescription,
  { column, where, sheet, decimal }: SheetFlags,
): SheetOptions {
  const columns = valuesFor(kind, column)
    .map(split)
    .map(([field, header]) => [field.toLowerCase(), header]);
  const kept = new Map<string, string[]>();
  for (const [header, value] of valuesFor(kind, where).map(split))
    kept.set(header, [...(kept.get(header) ?? []), value]);
  return {
    column: Object.fromEntries(columns.filter(([field]) => sheetFields(game, kind).includes(field))),
    where: Object.fromEntries(kept),
    sheet: valuesFor(kind, sheet).at(-1),
    decimal: decimal && DECIMAL_MARKS[decimal],
  };
}

function report(path: string, lines: readonly string[]): string {
  return [`${inputName(path)}:`, ...lines.map((line) => paragraph(line, "  ", process.stderr))].join("\n");
}

/** The config without the items that the sheet replaces, and the slots that the sheet's items must fit. */
function aroundItems(game: Game, config: unknown = {}): { config: object; slots?: Slots } {
  const rest = isObject(config) ? { ...config } : config;
  if (isObject(rest)) delete rest.items;
  const filled = parse(game.schemas.config, rest, "/config");
  if (!game.items) throw new UsageError(`--items: The game ${game.name} has no items.`);
  return { config: rest as object, slots: (filled as { slots?: Slots }).slots };
}

export async function withSheets(games: Games, request: Request, flags: SheetFlags): Promise<Request> {
  const rules = gameOf(games, request);
  const game = describeGame(rules);
  checkAims(game, flags);
  const filled = { ...request };
  const readings: [path: string, reading: Reading][] = [];

  if (flags.items) {
    const { config, slots } = aroundItems(rules, request.config);
    const options = { ...optionsFor("items", game, flags), slots, inferSlots: flags.inferSlots };
    const reading = readItems(await readInput(flags.items, SHEET_LIMITS.bytes), game, options);
    filled.config = { ...config, items: reading.entries, ...(reading.slots && { slots: reading.slots }) };
    readings.push([flags.items, reading]);
  }
  if (flags.players) {
    const bytes = await readInput(flags.players, SHEET_LIMITS.bytes);
    const reading = readPlayers(bytes, game, optionsFor("players", game, flags));
    filled.players = reading.entries;
    readings.push([flags.players, reading]);
  }

  const faulty = readings.filter(([, { problems }]) => problems.length > 0);
  if (faulty.length > 0) {
    const advice = "To aim --column, --where or --sheet at one sheet, start its value with items: or players:.";
    const reports = faulty.map(([path, reading]) => report(path, explainProblems(reading)));
    throw new UsageError([...reports, ...(readings.length > 1 ? [advice] : [])].join("\n"));
  }
  for (const [path, { notes }] of readings) tell(`${report(path, notes)}\n`);
  return filled;
}
