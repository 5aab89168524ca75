import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { isGameModule } from "../../src/cli/game-file.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CLI = join(ROOT, "dist/node/cli.js");

const asWritten = (content) =>
  typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content);

const environment = (own) => ({ ...process.env, EVENMATCH_TOKEN: "", ...own });

/** Starts the built command. It is killed when the test ends. `node` holds flags for Node itself, and `shell` runs it as "$@". */
export function start(args, { input = "", cwd = ROOT, env = {}, node = [], shell } = {}) {
  const command = [process.execPath, ...node, CLI, ...args.map(String)];
  const [program, ...rest] = shell ? ["sh", "-c", shell, "sh", ...command] : command;
  const child = spawn(program, rest, { cwd, env: environment(env) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {});
  child.stdin.end(asWritten(input));
  const ended = new Promise((resolve) => child.on("close", (code, signal) => resolve({ code, signal, ...output })));
  return { child, output, ended };
}

/** Gives an object other properties, and returns the way back. */
function replace(object, properties) {
  const before = Object.keys(properties).map((name) => [name, Object.getOwnPropertyDescriptor(object, name)]);
  for (const [name, value] of Object.entries(properties)) {
    Object.defineProperty(object, name, { value, configurable: true });
  }
  return () => Object.defineProperties(object, Object.fromEntries(before));
}

let runsHere = 0;

/** Lends this process to the built command. Only its entry file is run anew, so the rest is already compiled. */
async function runHere(args, { input = "", cwd = ROOT, env = {} }) {
  const [stdout, stderr] = [1, 2].map((fd) => Object.assign(new PassThrough(), { fd }));
  const printed = Promise.all([text(stdout), text(stderr)]);
  const restore = replace(process, {
    argv: [process.execPath, CLI, ...args.map(String)],
    env: environment(env),
    stdin: Readable.from([Buffer.from(asWritten(input))]),
    stdout,
    stderr,
  });
  process.chdir(cwd);
  try {
    await import(`${pathToFileURL(CLI)}?run=${runsHere++}`);
    for (const stream of [stdout, stderr]) stream.end();
    const [out, err] = await printed;
    return { code: process.exitCode ?? 0, signal: null, stdout: out, stderr: err };
  } finally {
    process.exitCode = undefined;
    process.chdir(ROOT);
    restore();
  }
}

let lastRunHere = Promise.resolve();

/**
 * Runs the built command to its end. A new process costs more than most runs do, so a run gets one only where it asks
 * for one with `child`, `node` or `shell`, or loads a game's code, which cannot be unloaded.
 */
export function run(args, options = {}) {
  const loadsCode = args.some((arg) => isGameModule(String(arg)));
  if (options.child || options.node || options.shell || loadsCode) return start(args, options).ended;
  const ended = lastRunHere.then(() => runHere(args, options));
  lastRunHere = ended.catch(() => {});
  return ended;
}

/** The result document of a run that must have one. */
export async function json(args, options) {
  const { code, stdout, stderr } = await run([...args, "--json"], options);
  expect([0, 1, 3], stderr).toContain(code);
  return JSON.parse(stdout);
}

/** A folder with these files, removed when the test ends. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), "evenmatch-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), asWritten(content));
  }
  return path;
}

/** Node flags that make the command take its output for a terminal of this width. */
export function terminal(columns) {
  const code = `for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { isTTY: true, columns: ${columns}, hasColors: () => false });`;
  return ["--import", `data:text/javascript,${encodeURIComponent(code)}`];
}
