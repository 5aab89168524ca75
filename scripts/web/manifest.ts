/** The Custom Elements Manifest, from which editors learn the elements' attributes, events and parts. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";

const require = createRequire(import.meta.url);
const ANALYZER = require.resolve("@custom-elements-manifest/analyzer/cem.js");
const SOURCES = ["playground/elements/battle/battle.ts", "playground/elements/report/report.ts"];

/** As a user of the package imports it. */
const MODULE = "dist/public/embed/evenmatch.js";

interface Declaration {
  readonly name: string;
  readonly tagName?: string;
  readonly members?: readonly { readonly privacy?: string; readonly static?: boolean }[];
}

/** The analyzer describes the source files. The manifest describes the one built module, and only what is public. */
export function writeManifest(root: string, folder: string): void {
  const options = ["--litelement", "--quiet", "--outdir", relative(root, folder), "--globs", ...SOURCES];
  execFileSync(process.execPath, [ANALYZER, "analyze", ...options], { cwd: root });
  const file = join(folder, "custom-elements.json");
  const analysis: { schemaVersion: string; modules: { declarations: Declaration[] }[] } = JSON.parse(
    readFileSync(file, "utf8"),
  );
  const declarations = analysis.modules
    .flatMap((module) => module.declarations)
    .filter(({ tagName }) => tagName)
    .map((element) => ({
      ...element,
      members: element.members?.filter((member) => (member.privacy ?? "public") === "public" && !member.static),
    }));
  const exports = declarations.flatMap(({ name, tagName }) => [
    { kind: "js", name, declaration: { name, module: MODULE } },
    { kind: "custom-element-definition", name: tagName, declaration: { name, module: MODULE } },
  ]);
  const modules = [{ kind: "javascript-module", path: MODULE, declarations, exports }];
  writeFileSync(file, JSON.stringify({ schemaVersion: analysis.schemaVersion, modules }, null, 2));
}
