/** Where a result goes: checked before the run, and written after it. */
import { realpathSync } from "node:fs";
import { access, constants, readFile, realpath, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { planBattle } from "../../domain/battle-plan.ts";
import type { Games } from "../../domain/core/game.ts";
import type { Reported } from "../../formats/report/report.ts";
import { causeOf, Failure, hasCode, UsageError } from "../failure.ts";

type Kind = "file" | "folder";

async function objectionTo(path: string, kind: Kind): Promise<string | null> {
  try {
    const found = await stat(path);
    const isFolder = found.isDirectory();
    if (isFolder !== (kind === "folder")) return isFolder ? "it is a folder" : `${path} is not a folder`;
    await access(path, constants.W_OK);
    // A file is replaced by a new one beside it.
    return found.isFile() ? objectionTo(dirname(realpathSync(path)), "folder") : null;
  } catch (error) {
    const parent = dirname(path);
    return hasCode(error, "ENOENT") && parent !== path ? objectionTo(parent, "folder") : causeOf(error);
  }
}

/** Refuses now what could not be written after a long run. Missing folders are fine, and nothing is made yet. */
async function checkWritable(flag: string, path: string, kind: Kind): Promise<void> {
  const namesFolder = kind === "file" && /[/\\]$/.test(path);
  const objection = namesFolder ? "it is a folder" : await objectionTo(path, kind);
  if (objection !== null) throw new UsageError(`${flag}: Cannot write to ${path}: ${objection}.`);
}

/** Where a file that is not there yet would be. */
async function realPlace(path: string): Promise<string> {
  const parent = dirname(path);
  return realpath(path).catch(async () => (parent === path ? path : join(await realPlace(parent), basename(path))));
}

/** Equal for the names of one file: also through links, and where letter case makes no difference. A device has none. */
export async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => null);
  if (!found) return realPlace(resolve(path));
  return found.isFile() ? `${found.dev} ${found.ino}` : undefined;
}

/** What replacing the file would lose: nothing, for a device, a pipe or a file that is not there. */
export async function contentOf(path: string): Promise<Buffer> {
  try {
    return (await stat(path).catch(() => null))?.isFile() ? await readFile(path) : Buffer.alloc(0);
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

/** By flag, how the files look that it has written before. It replaces no others. */
const OWN_FILES: Readonly<Record<string, RegExp>> = {
  csv: /^\ufeff[a-z_\d,]+\r?\n/,
  html: /^<!doctype html>.*<h1>Evenmatch /is,
  markdown: /^## Balance report/,
};

/** A table's columns vary a little with the request, and a tuning's has its stage first. */
function isEarlierTable(old: string, table: string): boolean {
  const [before, now] = [old, table].map((text) => /^\ufeff(?:stage,)?(.*)/.exec(text)?.[1].split(",") ?? []);
  const shared = before.filter((column) => now.includes(column));
  return before[0] === now[0] && shared.length > 0.75 * Math.min(before.length, now.length);
}

/** Why the flag may not replace this file. `content` is what would take its place, once that is known. */
async function reasonToKeep(flag: string, path: string, content?: string): Promise<string | null> {
  const old = Object.hasOwn(OWN_FILES, flag) ? (await contentOf(path)).toString() : "";
  const isOwn =
    old === "" || (OWN_FILES[flag].test(old) && (flag !== "csv" || !content || isEarlierTable(old, content)));
  return isOwn
    ? null
    : `--${flag} would overwrite ${path}, which it did not write. Move that file, or write elsewhere.`;
}

/** A device or a pipe, such as /dev/stdout, is written to and not replaced. */
export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  try {
    if ((await stat(path).catch(() => null))?.isFile() === false) await writeFile(path, content);
    else (await import("./replace.ts")).replaceFile(path, content);
  } catch (error) {
    throw new Failure(`Cannot write to ${path}: ${causeOf(error)}.`);
  }
}

export interface OutputFlags {
  readonly json?: boolean;
  readonly csv?: string;
  readonly html?: string;
  readonly markdown?: string;
  readonly save?: string;
}

/** By flag. `csv` is a folder, and the others are files. */
type Destinations = Readonly<Record<string, string | undefined>>;

/** Nothing, where its flag was not given. */
export type Delivery = (() => Promise<void>) | undefined | false | "";

function tablePath(folder: string, name: string): string {
  return join(folder, `${name}.csv`);
}

async function filesOf(flag: string, path: string): Promise<string[]> {
  if (flag !== "csv") return [path];
  await checkWritable("--csv", path, "folder");
  const { TABLE_NAMES } = await import("../../formats/tables.ts");
  return TABLE_NAMES.map((name) => tablePath(path, name));
}

/** Refuses a destination that cannot be written, or that would replace an input or another destination. */
export async function checkDestinations(inputs: readonly (string | undefined)[], wanted: Destinations): Promise<void> {
  const taken = inputs.filter((path) => path !== undefined).map((path) => ({ path, use: "is an input" }));
  for (const [flag, place] of Object.entries(wanted)) {
    if (place === undefined) continue;
    if (place === "-") throw new UsageError(`--${flag}: Expected a path. Standard output is for the result itself.`);
    const files = await filesOf(flag, place);
    for (const file of files) {
      const identity = await identityOf(file);
      for (const { path, use } of identity === undefined ? [] : taken) {
        if (identity === (await identityOf(path)))
          throw new UsageError(`--${flag} would overwrite ${path}, which ${use}.`);
      }
      await checkWritable(`--${flag}`, file, "file");
      const reason = await reasonToKeep(flag, file);
      if (reason) throw new UsageError(reason);
    }
    taken.push(...[place, ...files].map((path) => ({ path, use: `--${flag} writes` })));
  }
}

/** Looks again at what is there, which may have been saved during the run. */
async function writeExports(flag: string, files: readonly (readonly [path: string, content: string])[]): Promise<void> {
  for (const [path, content] of files) {
    const reason = await reasonToKeep(flag, path, content);
    if (reason) throw new Failure(reason);
  }
  for (const [path, content] of files) await writeOutput(path, content);
}

/** The deliveries that the flags ask for. `notes` say what the sheets left unused, or assumed. */
export function exportsOf(games: Games, result: Reported, flags: OutputFlags, notes?: readonly string[]): Delivery[] {
  const { csv, html, markdown, save } = flags;
  async function writeTables(folder: string): Promise<void> {
    const { tablesOf } = await import("../../formats/tables.ts");
    const { toCsv } = await import("../../formats/csv.ts");
    const files = tablesOf(result).map((table) => [tablePath(folder, table.name), toCsv(table)] as const);
    await writeExports("csv", files);
  }
  async function writeReport(file: string): Promise<void> {
    const { reportPage } = await import("../../formats/report/page.ts");
    const { replaysOf } = await import("../../formats/report/sections/figures.ts");
    // A remote job's game may be one that only its Worker has.
    const replays = games.some(({ name }) => name === result.request.game) ? replaysOf(result) : [];
    const transcripts = replays.map(({ request }) => planBattle(games, request).play().transcript);
    await writeExports("html", [[file, reportPage(result, { transcripts, notes })]]);
  }
  async function writeMarkdown(file: string): Promise<void> {
    const { reportMarkdown } = await import("../../formats/report/markdown.ts");
    await writeExports("markdown", [[file, reportMarkdown(result, notes)]]);
  }
  return [
    csv && (() => writeTables(csv)),
    html && (() => writeReport(html)),
    markdown && (() => writeMarkdown(markdown)),
    save && "tuned" in result && (() => writeOutput(save, `${JSON.stringify(result.tuned, null, 2)}\n`)),
  ];
}

/** Tries every delivery that is wanted, so that one failure does not cost the result its other ways out. */
export async function deliver(deliveries: readonly Delivery[]): Promise<void> {
  const errors: unknown[] = [];
  for (const delivery of deliveries) if (delivery) await delivery().catch((error) => errors.push(error));
  if (errors.length === 0) return;
  const failures = errors.filter((error) => error instanceof Failure);
  const unforeseen = errors.find((error) => !(error instanceof Failure));
  throw unforeseen ?? new Failure(failures.map(({ message }) => message).join("\n"));
}
