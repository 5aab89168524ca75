import { lstatSync, mkdirSync, readlinkSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** Where links lead, also where the file is not there yet. A loop of links has been refused by `checkWritable`. */
function targetOf(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** In one step, so that a kill or a full disk leaves the old file or the new. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const target = targetOf(path);
  mkdirSync(dirname(target), { recursive: true });
  // The library's own write takes a short write, as on a full disk, for success. `writeFileSync` does not.
  writeFileAtomic.sync(target, "", { tmpfileCreated: (draft) => writeFileSync(draft, content) });
}
