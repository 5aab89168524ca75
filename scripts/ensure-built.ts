/** Builds unless dist/ is newer than every source. npm asks for a build on install, on pack, and twice for a git URL. */
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const SOURCE_FOLDERS = ["src", "worker", "playground", "scripts", "examples"];
const SETTINGS = ["package.json", "tsconfig.base.json", "tsconfig.build.json"];
/** What each half of the build writes last. */
const OUTPUTS = ["dist/types/src/index.d.ts", "dist/public/embed/custom-elements.json"];

function changedAt(path: string): number {
  return statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

// The folders count too, since deleting a file changes only its folder.
const sources = SOURCE_FOLDERS.flatMap((folder) => [
  folder,
  ...readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
]);
const builtAt = Math.min(...OUTPUTS.map(changedAt));
if ([...sources, ...SETTINGS].some((path) => changedAt(path) >= builtAt)) {
  execSync("npm run build", { cwd: ROOT, stdio: "inherit" });
}
