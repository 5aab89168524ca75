/** The sheets that the flags name, with the options that the flags give each. */
import { basename } from "node:path";
import { cached } from "../domain/core/cache.ts";
import type { Games } from "../domain/core/game.ts";
import { ITEMS, OPPONENTS, PLAYERS } from "../domain/core/lists.ts";
import { type FilledRequest, fillRequest } from "../formats/project/fill.ts";
import { tabsIn } from "../formats/sheets/open.ts";
import { SHEET_LIMITS, SheetError } from "../formats/sheets/problems.ts";
import type { SheetFile, SheetFiles, SheetOptions } from "../formats/sheets/types.ts";
import { keyOf } from "../formats/sheets/vocabulary.ts";
import { UsageError } from "./failure.ts";
import { folderBytes } from "./files/folder.ts";
import { inputName, isFolder, readInput } from "./files/input.ts";
import { type SheetFlags, sheetPaths } from "./flags.ts";
import { paragraph } from "./terminal/layout.ts";
import { tell } from "./terminal/streams.ts";

/** A flag may be aimed at these even where no sheet fills them, which is then an error. */
const LISTS = [ITEMS, PLAYERS, OPPONENTS];
const DECIMAL_MARKS = { point: ".", comma: "," } as const;

/** A flag's value may start with one of these and a colon: the name of a list, a file or a tab. */
export const aimsOf = cached((paths: readonly string[], { sheets = {} }: SheetFlags): string[] =>
  [...LISTS, ...Object.keys(sheets), ...paths].flatMap((name) => [name, basename(name)]),
);

/** Of a flag's values: those for every sheet, and those that are aimed at one of `own`. `all` are what one may aim at. */
function valuesFor(values: readonly string[] = [], own: readonly string[], all: readonly string[]): string[][] {
  const aimOf = (value: string): string | undefined => all.find((name) => value.startsWith(`${name}:`));
  const aimed = values.filter((value) => own.some((name) => name === aimOf(value)));
  return [values.filter((value) => !aimOf(value)), aimed.map((value) => value.slice(`${aimOf(value)}:`.length))];
}

/** "tier>=2" as "tier>=" and "2", and "tier=2" as "tier" and "2". */
function condition(text: string): [key: string, value: string] {
  const [, name, operator, value] = /^(.*?)([!<>]?=)(.*)$/s.exec(text) ?? /^(.*?)([<>])(.*)$/s.exec(text) ?? [];
  return [name.trim() + (operator === "=" ? "" : operator), value.trim()];
}

/** What the flags say of a sheet's rows and columns. */
export function answersFor(flags: SheetFlags, own: readonly string[], all: readonly string[]): SheetOptions {
  const [columns, conditions] = [flags.column, flags.where].map((values) =>
    valuesFor(values, own, all).flat().map(condition),
  );
  const where = new Map<string, string[]>();
  for (const [key, value] of conditions) where.set(key, [...(where.get(key) ?? []), value]);
  return { column: Object.fromEntries(columns), where: Object.fromEntries(where) };
}

/** What is known of a file as it is read. `list` is missing for one that has yet to be sorted. */
type Place = { readonly paths: readonly string[]; readonly list?: string; readonly as?: string };

/** One file, once for each of its tabs that is wanted. */
export async function readFile(
  path: string,
  flags: SheetFlags,
  { paths, list, as = path }: Place,
): Promise<SheetFile[]> {
  const [aims, all] = [[list ?? as, as, basename(as)], aimsOf(paths, flags)];
  const [{ inferSlots, skipBadRows }, encoding] = [flags, valuesFor(flags.encoding, aims, all).flat().at(-1)];
  const decimal = flags.decimal && DECIMAL_MARKS[flags.decimal];
  const bytes = await (isFolder(path) ? folderBytes(path) : readInput(path, SHEET_LIMITS.bytes));
  const [general, own] = valuesFor(flags.sheet, aims, all);
  let wanted = [...new Set(own.length > 0 ? own : general)];
  if (wanted.length > 1 || (wanted.length > 0 && new Set(paths).size > 1)) {
    const tabs = tabsIn(bytes, encoding);
    const had = wanted.filter((name) => /^\d+$/.test(name) || tabs.some((tab) => keyOf(tab) === keyOf(name)));
    // Tabs that are named for all the files need not all be in each.
    if (tabs.length < 2) wanted = [];
    else if (own.length === 0 && had.length > 0 && (list === undefined || (flags.sheets?.[list]?.length ?? 0) > 1))
      wanted = had;
  }
  return (wanted.length > 0 ? wanted : [undefined]).map((sheet) => {
    // A file gets its answers once it is in a list, since they may be aimed at that.
    const answers = list && answersFor(flags, [...aims, sheet ?? as], [...all, ...wanted]);
    const options = { decimal, inferSlots, skipBadRows, encoding, name: inputName(as), ...answers, sheet };
    return { name: inputName(path), bytes, options };
  });
}

/** `others` are files that have yet to be sorted into lists. */
export async function sheetsFrom(flags: SheetFlags, others: readonly string[] = []): Promise<SheetFiles> {
  const unfilled = LISTS.filter((list) => !flags.sheets?.[list] && others.length === 0);
  for (const flag of ["column", "where", "sheet", "encoding"] as const) {
    const idle = unfilled.find((list) => flags[flag]?.some((value) => value.startsWith(`${list}:`)));
    if (idle) throw new UsageError(`--${flag} ${idle}:... needs --${idle}.`);
  }
  const [sheets, paths]: [Record<string, SheetFile[]>, string[]] = [{}, [...sheetPaths(flags), ...others]];
  for (const [list, own] of Object.entries(flags.sheets ?? {}))
    for (const path of own) sheets[list] = [...(sheets[list] ?? []), ...(await readFile(path, flags, { paths, list }))];
  return sheets;
}

/** The older sheets of `--baseline`, each read as the newer one in its place is. */
async function baselineFrom(values: readonly string[], flags: SheetFlags): Promise<SheetFiles> {
  const sheets: Record<string, SheetFile[]> = {};
  const lists = Object.keys(flags.sheets ?? {});
  for (const list of new Set([...lists, ...LISTS])) {
    const [general, own] = valuesFor(values, [list], aimsOf([], flags));
    const paths = list === lists[0] ? [...general, ...own] : own;
    if (paths.length === 0) continue;
    const newer = flags.sheets?.[list] ?? [];
    if (paths.length !== newer.length)
      throw new UsageError(`--baseline: Give one older sheet for each --${list}, in the same order.`);
    const files = paths.map((path, at) => readFile(path, flags, { paths: sheetPaths(flags), list, as: newer[at] }));
    sheets[list] = (await Promise.all(files)).flat();
  }
  return sheets;
}

export function tellNotes(notes: readonly string[]): void {
  let last: string | undefined;
  const lines = notes.flatMap((note) => {
    const [, source, text = note] = /^([^:]*?(?:\.\w+|standard input)(?:, [^:]*)?): (.*)$/s.exec(note) ?? [];
    const heading = source !== undefined && source !== last ? [`${source}:`] : [];
    last = source;
    return [...heading, paragraph(text, source === undefined ? "" : "  ", process.stderr)];
  });
  tell(`${lines.join("\n")}\n`);
}

/** Runs a reading of sheets, whose problems are the user's to mend. */
export function reading<Result>(read: () => Result, sheetCount = 1): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    const lines = error.message
      .split("\n")
      .map((line) => (line.startsWith("  ") ? paragraph(line.trim(), "  ", process.stderr) : line));
    const advice =
      "To aim a flag at one sheet, start its value with the file's name and a colon, or with items: or players:.";
    if (sheetCount > 1 && /filter|No row has/.test(error.message)) lines.push(advice);
    throw new UsageError(lines.join("\n"));
  }
}

export async function withSheets(
  games: Games,
  request: Record<string, unknown>,
  flags: SheetFlags,
  baseline?: readonly string[],
): Promise<FilledRequest> {
  const [files, older] = [await sheetsFrom(flags), baseline && (await baselineFrom(baseline, flags))];
  const filled = reading(() => fillRequest(games, request, files, older), sheetPaths(flags).length);
  tellNotes(filled.notes);
  return filled;
}
