import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CLI = join(ROOT, "dist/node/cli.js");

const asWritten = (content) =>
  typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content);

/** Starts the built command. It is killed when the test ends. `node` holds flags for Node itself, and `shell` runs it as "$@". */
export function start(args, { input = "", cwd = ROOT, env = {}, node = [], shell } = {}) {
  const command = [process.execPath, ...node, CLI, ...args.map(String)];
  const [program, ...rest] = shell ? ["sh", "-c", shell, "sh", ...command] : command;
  const child = spawn(program, rest, {
    cwd,
    env: { ...process.env, EVENMATCH_TOKEN: "", ...env },
  });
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

export const run = (args, options) => start(args, options).ended;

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
    writeFileSync(join(path, name), asWritten(content));
  }
  return path;
}

/** Node flags that make the command take its output for a terminal of this width. */
export function terminal(columns) {
  const code = `for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { isTTY: true, columns: ${columns}, hasColors: () => false });`;
  return ["--import", `data:text/javascript,${encodeURIComponent(code)}`];
}
