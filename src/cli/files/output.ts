import { realpathSync } from "node:fs";
import { access, constants, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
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
export async function checkWritable(flag: string, path: string, kind: Kind): Promise<void> {
  const namesFolder = kind === "file" && /[/\\]$/.test(path);
  const objection = namesFolder ? "it is a folder" : await objectionTo(path, kind);
  if (objection !== null) throw new UsageError(`${flag}: Cannot write to ${path}: ${objection}.`);
}

/** Also through links, and where letter case makes no difference. */
export async function isSameFile(one: string, other: string): Promise<boolean> {
  const [a, b] = await Promise.all([one, other].map((path) => stat(path, { bigint: true }).catch(() => null)));
  return a && b ? a.isFile() && a.dev === b.dev && a.ino === b.ino : resolve(one) === resolve(other);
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
