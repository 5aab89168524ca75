/** `--write-items` and `--write-players`: the designer's own sheets, with a tuning's edits made. */
import { extname } from "node:path";
import { printable } from "../domain/core/text.ts";
import type { Edit } from "../domain/lab/tuning/result.ts";
import type { FilledRequest } from "../formats/sheets/request.ts";
import { Failure, UsageError } from "./failure.ts";
import { checkDestinations, writeOutput } from "./files/output.ts";
import { type SheetFlags, sheetPaths } from "./flags.ts";
import { tell } from "./terminal/streams.ts";

export interface WriteFlags extends SheetFlags {
  readonly writeItems?: readonly string[];
  readonly writePlayers?: readonly string[];
  readonly writeOpponents?: readonly string[];
}

const TARGETS = [
  { list: "items", flag: "writeItems" },
  { list: "players", flag: "writePlayers" },
  { list: "opponents", flag: "writeOpponents" },
] as const;

/** A sheet may be written over itself, but not over another input or another output. Returns the files to be written. */
export async function checkWriteFlags(request: string | undefined, flags: WriteFlags): Promise<string[]> {
  const sourceOf = new Map<string, string>();
  for (const { list, flag } of TARGETS) {
    const [name, targets, sources] = [`write-${list}`, flags[flag] ?? [], [...new Set(flags[list])]];
    if (targets.length > 0 && targets.length !== sources.length) {
      throw new UsageError(`--${name}: Give one file for each --${list}, in the same order.`);
    }
    for (const [at, target] of targets.entries()) {
      const source = sources[at];
      if (source !== "-" && extname(target).toLowerCase() !== extname(source).toLowerCase()) {
        throw new UsageError(`--${name}: The sheet keeps its format, so ${target} must end as ${source} does.`);
      }
      const others = [...sourceOf].filter(([, other]) => other !== source).map(([path]) => path);
      await checkDestinations([request, ...sheetPaths(flags).filter((path) => path !== source), ...others], {
        [name]: target,
      });
      sourceOf.set(target, source);
    }
  }
  return [...sourceOf.keys()];
}

export async function writeSheets(
  { lists, game }: FilledRequest,
  edits: readonly Edit[],
  flags: WriteFlags,
): Promise<void> {
  const { editedFiles, SheetError } = await import("../formats/sheets/index.ts");
  const placed = edits.map(({ kind, index, ...edit }) => ({ ...edit, list: `${kind}s`, index: index ?? 0 }));
  // A workbook may hold several lists, and each must then find the edits of those before it.
  const written = new Map<string, Uint8Array>();
  for (const { list, flag } of TARGETS) {
    const [joined, targets] = [lists[list], flags[flag]];
    if (!joined || !targets) continue;
    const names = [...new Set(joined.sources.map(({ name }) => name))];
    const earlier = new Map(names.map((name, at) => [name, written.get(targets[at])]));
    const own = placed.filter((edit) => edit.list === list);
    try {
      const files = editedFiles(joined, list, game, own, earlier);
      for (const [at, name] of names.entries()) written.set(targets[at], files.get(name) as Uint8Array);
    } catch (error) {
      throw error instanceof SheetError ? new Failure(`--write-${list}: ${error.message}`) : error;
    }
  }
  for (const [path, bytes] of written) await writeOutput(path, bytes);
  const left = placed.filter((edit) => !TARGETS.some(({ list, flag }) => edit.list === list && flags[flag]));
  if (left.length > 0)
    tell(
      `The sheets written do not hold these edits: ${left.map(({ name, field }) => printable(`${name} ${field}`)).join(", ")}.`,
    );
}
