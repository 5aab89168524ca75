/** The request that a file and the flags make together. It is checked when it is planned. */

import { existsSync } from "node:fs";
import { addressIn, cellsAt, ownersOf, TABLES, valueAt, withValue } from "../domain/core/cells.ts";
import type { Games } from "../domain/core/game.ts";
import { LIMITS } from "../domain/core/limits.ts";
import { type Holder, ITEMS, isEntrants } from "../domain/core/lists.ts";
import { isObject, parse } from "../domain/core/schema.ts";
import { quoted } from "../domain/core/text.ts";
import { labFields } from "../domain/lab/request.ts";
import { gameOf } from "../domain/request.ts";
import type { FilledRequest } from "../formats/project/fill.ts";
import { UsageError } from "./failure.ts";
import { readJsonInput, STANDARD_INPUT } from "./files/input.ts";
import { type SheetFlags, sheetPaths } from "./flags.ts";
import { isGameModule } from "./game-file.ts";
import type { GameChoice } from "./games.ts";

/** The limit on a request leaves out white space, which an indented file has plenty of. */
const MAX_FILE_BYTES = 8 * LIMITS.requestBytes;
const SHEET_NAME = /\.(csv|tsv|xlsx|ya?ml)$/i;

export interface RequestFlags extends SheetFlags, GameChoice {
  readonly seed?: string;
  readonly set?: readonly string[];
  readonly baseline?: readonly string[];
}

export interface Input {
  readonly document: unknown;
  /** What was read from sheets, if any were named. */
  readonly sheets?: FilledRequest;
}

/** Every file that the request is read from. */
export function inputPaths(file: string | undefined, flags: RequestFlags): (string | undefined)[] {
  return [
    file,
    flags.module?.path,
    ...sheetPaths(flags),
    ...(flags.baseline ?? []).map((value) =>
      value.replace(/^(\w+):/, (aim, list) => (flags.sheets?.[list] ? "" : aim)),
    ),
  ];
}

/** `--set`: a value for any field of a request, by its path. */
interface Setting {
  readonly path: readonly string[];
  readonly value: unknown;
}

/** A value that is not JSON is text, so that it needs no quotes of its own. */
function settingOf(assignment: string): Setting {
  const equals = assignment.indexOf("=");
  const [key, text] = [assignment.slice(0, equals).trim(), assignment.slice(equals + 1)];
  const path = key.startsWith("/") ? key.slice(1).split("/") : key.replace(/\[(\d+)\]/g, ".$1").split(".");
  try {
    return { path, value: JSON.parse(text) };
  } catch (error) {
    if (!/^\s*[[{]/.test(text)) return { path, value: text };
    throw new UsageError(`--set ${key}: The value is not valid JSON. ${(error as Error).message}.`);
  }
}

/** A copy with the value in place. An entry of a list is found by its index, its id or its name. */
function withSetting(holder: unknown, { path, value }: Setting, depth = 0): unknown {
  if (depth === path.length) return value;
  const [key, place] = [path[depth], path.slice(0, depth).join(".")];
  const inside = (old: unknown): unknown => withSetting(old, { path, value }, depth + 1);
  if (Array.isArray(holder)) {
    const index = /^\d+$/.test(key)
      ? Number(key)
      : holder.findIndex((entry) => entry?.id === key || entry?.name === key);
    if (index < 0 || index > holder.length) throw new UsageError(`--set: ${place} has no entry ${quoted(key)}.`);
    return holder.toSpliced(index, 1, inside(holder[index]));
  }
  if (holder === undefined || holder === null)
    return /^\d+$/.test(key) ? withSetting([], { path, value }, depth) : { [key]: inside(undefined) };
  if (typeof holder !== "object")
    throw new UsageError(`--set: ${place} is a plain value, and has no field ${quoted(key)}.`);
  return { ...holder, [key]: inside(Object.getOwnPropertyDescriptor(holder, key)?.value) };
}

/** Whether a path is a cell's address, and not a place in the request. An entrant's is both, unless it leaves out the row. */
function isAddress(games: Games, { path: [first, second, ...rest] }: Setting): boolean {
  if (second === undefined) return false;
  if (isEntrants(first)) return rest.length === 0 && !/^\d+$/.test(second);
  return first === TABLES || games.some(({ fields }) => Object.hasOwn(fields.lists ?? {}, first));
}

/** The cells are found in the game with its defaults filled in, so that a built-in row can be set too. */
function withCells(games: Games, request: Holder, { path, value }: Setting): Holder {
  const game = gameOf(games, request);
  const config = parse(game.schemas.config, request.config ?? {}, "/config");
  const filled = { players: game.roster, ...request, config };
  const place = (): string => `--set ${path.join(".")}`;
  const cells = cellsAt(ownersOf(game.fields, filled), addressIn(path.join(".")), place);
  // Only the part that holds a cell is spelt out, since a duel's config with `stats` takes nothing from the built-in game.
  const part = cells[0].path.slice(0, isEntrants(String(cells[0].list)) ? 1 : 2);
  return cells.reduce((now, cell) => withValue(now, cell.path, value), withValue(request, part, valueAt(filled, part)));
}

function checkSheetFlags(flags: RequestFlags): void {
  if (flags.inferSlots && !flags.sheets?.[ITEMS]) throw new UsageError("--infer-slots needs --items.");
  const [idle] = Object.keys(flagsNamed(flags, ["column", "where", "sheet", "decimal", "encoding", "baseline"]));
  if (idle && sheetPaths(flags).length === 0) throw new UsageError(`--${idle} needs --items or --players.`);
}

function readRequest(games: Games, file: string): Promise<unknown> {
  if (games.some(({ name }) => name === file) && !existsSync(file)) {
    throw new UsageError(`There is no file named ${file}. To choose the game, use --game ${file}.`);
  }
  if (isGameModule(file)) throw new UsageError(`Expected a request in JSON. To play this game, use --game ${file}.`);
  const advice = SHEET_NAME.test(file) ? `\nA sheet goes after a flag: --items ${file}, or --players ${file}.` : "";
  return readJsonInput(file, MAX_FILE_BYTES, advice);
}

/** A flag with one of these names stands for that field of the request. */
const FIELDS = ["game", "seed", "rounds", ...Object.keys(labFields)];

/** Those of the flags that were given, among these names. */
export function flagsNamed(flags: object, names: readonly string[]): object {
  return Object.fromEntries(
    Object.entries(flags).filter(([name, value]) => names.includes(name) && value !== undefined),
  );
}

export async function inputFrom(games: Games, file: string | undefined, flags: RequestFlags): Promise<Input> {
  const { set = [], baseline } = flags;
  checkSheetFlags(flags);
  if (inputPaths(file, flags).filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new UsageError("Only one of the request and the sheets can come from standard input.");
  }

  const document = file === undefined ? {} : await readRequest(games, file);
  if (!isObject(document)) return { document };
  const given: Holder = { ...document, ...flagsNamed(flags, FIELDS) };
  const settings = set.map(settingOf);
  // Sheets are read by the settings, but a setting inside a sheet's list must wait for the list.
  const isInSheet = ({ path: [first, second] }: Setting): boolean =>
    Object.hasOwn(flags.sheets ?? {}, first === "config" ? second : first);
  const late = settings.filter((setting) => isInSheet(setting) || isAddress(games, setting));
  const request = settings
    .filter((setting) => !late.includes(setting))
    .reduce((now, setting) => withSetting(now, setting) as Holder, given);
  const sheets =
    flags.sheets && (await (await import("./sheets.ts")).withSheets(games, { ...request }, flags, baseline));
  const apply = (now: Holder, setting: Setting): Holder =>
    isAddress(games, setting) ? withCells(games, now, setting) : (withSetting(now, setting) as Holder);
  return { document: late.reduce(apply, sheets?.request ?? request), sheets };
}
