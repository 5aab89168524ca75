/** The `--write-` flags: the designer's own sheets, with a tuning's edits made. */
import { existsSync, realpathSync } from "node:fs";
import { extname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { nounOf, rowsOf } from "../domain/core/lists.ts";
import { printable } from "../domain/core/text.ts";
import type { PlayedTuning } from "../domain/lab/tuning/result.ts";
import type { FilledRequest } from "../formats/project/fill.ts";
import { Failure, UsageError } from "./failure.ts";
import { inputName, isFolder } from "./files/input.ts";
import { checkDestinations, contentOf, identityOf, writeOutput } from "./files/output.ts";
import { type ByList, type SheetFlags, sheetPaths } from "./flags.ts";
import type { Input } from "./request.ts";
import { tell } from "./terminal/streams.ts";

export interface WriteFlags extends SheetFlags {
  /** By list: where its sheets are to be written. */
  readonly writes?: ByList;
}

/** One list's sheet, and where it is to be written. The names of one file have the same identity. */
interface Rewrite {
  readonly list: string;
  readonly source: string;
  readonly path: string;
  readonly identity: string;
  readonly isInPlace: boolean;
  /** What was at the path before the sheets were read. */
  readonly found: Buffer;
}

export interface WritePlan {
  readonly rewrites: readonly Rewrite[];
  /** Of every sheet that is read, by its name. */
  readonly identities: ReadonlyMap<string, string>;
}

async function foundAt(path: string): Promise<Buffer> {
  return isFolder(path) ? (await import("./files/folder.ts")).folderBytes(path) : contentOf(path);
}

/** A sheet may be written over itself, but not over another input or another output. */
export async function planWrites(request: string | undefined, flags: WriteFlags): Promise<WritePlan> {
  const identities = new Map<string, string>();
  for (const path of sheetPaths(flags)) identities.set(inputName(path), (await identityOf(path)) ?? resolve(path));
  const rewrites: Rewrite[] = [];
  for (const [list, targets] of Object.entries(flags.writes ?? {})) {
    const [name, sources] = [`write-${list}`, [...new Set(flags.sheets?.[list])]];
    if (targets.length !== sources.length) {
      throw new UsageError(`--${name}: Give one file for each --${list}, in the same order.`);
    }
    for (const [at, path] of targets.entries()) {
      const source = inputName(sources[at]);
      const isOther = (sheet: string): boolean => identities.get(inputName(sheet)) !== identities.get(source);
      const others = rewrites.filter((other) => isOther(other.source)).map((other) => other.path);
      const identity = (await identityOf(path)) ?? resolve(path);
      const isInPlace = isFolder(source) ? existsSync(path) : identity === identities.get(source);
      if (isFolder(source)) {
        if (isInPlace && realpathSync(path) !== realpathSync(source)) {
          throw new UsageError(`--${name}: Expected the folder ${source} itself, or one that is not there yet.`);
        }
      } else if (sources[at] !== "-" && extname(path).toLowerCase() !== extname(source).toLowerCase()) {
        throw new UsageError(`--${name}: The sheet keeps its format, so ${path} must end as ${source} does.`);
      } else await checkDestinations([request, ...sheetPaths(flags).filter(isOther), ...others], { [name]: path });
      rewrites.push({ list, source, path, identity, isInPlace, found: await foundAt(path) });
    }
  }
  return { rewrites, identities };
}

/** The request that is tuned, which keeps off the sheets' formulas. Refuses rows that a written sheet would not hold. */
export async function tunableRequest({ rewrites }: WritePlan, { document, sheets }: Input): Promise<unknown> {
  if (!sheets) return document;
  const set = rewrites.find(
    ({ list }) => !isDeepStrictEqual(rowsOf(Object(document), list), sheets.lists[list]?.entries),
  );
  if (set) {
    throw new UsageError(
      `--write-${set.list}: --set changes the rows of ${set.source}. Make that change in the sheet.`,
    );
  }
  const { request, notes } = (await import("../formats/sheets/locks.ts")).withFormulasLocked(document, sheets.lists);
  if (notes.length > 0) (await import("./sheets.ts")).tellNotes(notes);
  return request;
}

/** Every file is made and checked before any is written, so that a refusal leaves them all as they were. */
export async function writeSheets(
  { rewrites, identities }: WritePlan,
  { lists }: FilledRequest,
  { edits, found }: PlayedTuning,
): Promise<void> {
  const inPlace = rewrites.find(({ isInPlace }) => isInPlace);
  if (!found && inPlace) {
    return tell(
      `No sheet was written, as the tuning found no fix. To keep its closest attempt, name another file than ${inPlace.path}.`,
    );
  }
  const { editedFile } = await import("../formats/sheets/write.ts");
  const { SheetError } = await import("../formats/sheets/problems.ts");
  const { editsBySource } = await import("../formats/sheets/lists.ts");
  const placed = edits.map(({ kind, index, ...edit }) => ({
    ...edit,
    list: Object.keys(lists).find((list) => nounOf(list) === kind),
    index: index ?? 0,
  }));
  const tables = Object.entries(lists).flatMap(([list, joined]) => {
    const own = placed.filter((edit) => edit.list === list);
    return Array.from(editsBySource(joined, own), ([source, rows]) => ({ list, source, rows }));
  });
  const files: (Rewrite & ReturnType<typeof editedFile>)[] = [];
  for (const rewrite of rewrites) {
    // A workbook may hold several lists. It gets the edits of all that are written to this file.
    const together = rewrites.filter(({ identity }) => identity === rewrite.identity);
    const held = tables.filter(({ source }) => identities.get(source.name) === identities.get(rewrite.source));
    const uses = held.map(({ list, source: { name, read }, rows }) => ({
      read,
      edits: together.some((other) => other.list === list && other.source === name) ? rows : [],
    }));
    try {
      files.push({ ...rewrite, ...editedFile(held[0].source.bytes, uses) });
    } catch (error) {
      throw error instanceof SheetError
        ? new Failure(`No sheet was written. ${rewrite.source}: ${error.message}`)
        : error;
    }
  }
  for (const { path, found: old } of files) {
    if (old.equals(await foundAt(path))) continue;
    throw new Failure(`No sheet was written, as ${path} was saved while the tuning ran. Tune it again as it is now.`);
  }
  for (const { source, path, bytes, found: old } of files) {
    if (isFolder(source)) await (await import("./files/folder.ts")).writeFolder(path, bytes, old);
    else if (!old.equals(bytes)) await writeOutput(path, bytes);
  }
  const uncalculated = new Set(files.filter((file) => file.needsRecalculating).map(({ path }) => path));
  for (const path of uncalculated)
    tell(`Open ${path} in a spreadsheet and save it, to calculate the formulas that depend on the edits.`);
  if (!found) tell("The sheets written hold the closest attempt, which is no fix.");
  const left = placed.filter((edit) => !rewrites.some(({ list }) => edit.list === list));
  if (left.length > 0)
    tell(
      `The sheets written do not hold these edits: ${left.map(({ name, field }) => printable(`${name} ${field}`)).join(", ")}.`,
    );
}
