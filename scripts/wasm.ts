/**
 * Compiles each game's `assembly/index.ts` to dist/wasm, with the two modules that `#wasm` stands for in package.json.
 * Whatever bundles or tests the domain calls this first. It does nothing while the sources are unchanged.
 */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DOMAIN = join(ROOT, "src/domain");
const OUT = join(ROOT, "dist/wasm");
const STAMP = join(OUT, "sources.sha256");

/** A kernel has no garbage collector and imports nothing. Relaxed SIMD stays off, since processors differ on it. */
const FLAGS = "--enable simd --runtime stub --use abort= -O3 --noAssert --uncheckedBehavior always --debug".split(" ");

function entryOf(game: string): string {
  return join("src/domain/games", game, "assembly/index.ts");
}

function digestOfSources(): string {
  const sources = readdirSync(DOMAIN, { recursive: true, encoding: "utf8" })
    .filter((file) => basename(dirname(file)) === "assembly")
    .map((file) => join(DOMAIN, file));
  const tools = [fileURLToPath(import.meta.url), join(ROOT, "node_modules/assemblyscript/package.json")];
  const hash = createHash("sha256");
  for (const file of [...tools, ...sources.sort()]) hash.update(readFileSync(file));
  return hash.digest("hex");
}

async function compile(game: string): Promise<void> {
  const { main } = await import("assemblyscript/asc");
  const { error, stderr } = await main([entryOf(game), "--baseDir", ROOT, "-o", join(OUT, `${game}.wasm`), ...FLAGS]);
  if (error) throw new Error(`The ${game} kernel does not compile.\n${stderr}`);
}

/** A Worker may not compile while it serves, so its bundler ships the modules ready made. */
function forWorkerd(games: readonly string[]): string {
  const imports = games.map((game) => `import ${game} from "./${game}.wasm";\n`).join("");
  return `${imports}export const compile = (game) => ({ ${games.join(", ")} })[game];\n`;
}

/** Everywhere else the bytes are in the script, which needs no file, no fetch and no setting in a user's bundler. */
function inline(games: readonly string[]): string {
  const bytes = Object.fromEntries(games.map((game) => [game, readFileSync(join(OUT, `${game}.wasm`), "base64")]));
  return `const BYTES = ${JSON.stringify(bytes)};
export function compile(game) {
  const text = atob(BYTES[game]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}
`;
}

export default async function buildWasm(): Promise<void> {
  const digest = digestOfSources();
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest) return;
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
  const games = readdirSync(join(DOMAIN, "games")).filter((game) => existsSync(join(ROOT, entryOf(game))));
  for (const game of games) await compile(game);
  writeFileSync(join(OUT, "workerd.js"), forWorkerd(games));
  writeFileSync(join(OUT, "inline.js"), inline(games));
  writeFileSync(STAMP, digest);
}
