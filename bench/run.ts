/** `npm run bench [suite ...]`. Each suite is bundled as the product is, and runs in a process of its own. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { build } from "esbuild";

const known = readdirSync("bench/suites").map((file) => basename(file, ".ts"));
const asked = process.argv.slice(2);
const unknown = asked.find((suite) => !known.includes(suite));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are: ${known.join(", ")}.`);
  process.exit(2);
}

const suites = asked.length > 0 ? asked : [...new Set(["gear", ...known])];
await build({
  entryPoints: suites.map((suite) => `bench/suites/${suite}.ts`),
  outdir: "dist/bench",
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`);
for (const suite of suites) {
  console.log(`\n${suite}`);
  if (spawnSync(process.execPath, [`dist/bench/${suite}.js`], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
