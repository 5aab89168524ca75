/** The shortest runs, timed from start to exit, against a Node that loads nothing. */
import { execFileSync } from "node:child_process";
import { check, figure } from "../measure.ts";

const TURNS = 20;
const EMPTY = "--eval 0";
const RUNS = {
  "One battle": "dist/node/cli.js battle --seed demo",
  "A tournament of one round, from a file": "dist/node/cli.js tournament test/cases/mirror-30.json --rounds 1 --json",
  "Importing the library": "dist/node/index.js",
};

function millisecondsOf(args: string): number {
  const started = performance.now();
  execFileSync(process.execPath, args.split(" "), { stdio: "ignore" });
  return performance.now() - started;
}

// They take turns, so that a busy moment slows them all.
const commands = [EMPTY, ...Object.values(RUNS)];
const turns = Array.from({ length: TURNS }, () => commands.map(millisecondsOf));
const [empty, ...bests] = commands.map((_, at) => Math.min(...turns.map((turn) => turn[at])));

figure("An empty Node", empty, "ms");
Object.keys(RUNS).forEach((label, at) => {
  figure(label, bests[at], "ms");
  check("  against an empty Node", bests[at] / empty, "times", { atMost: label === "One battle" ? 2.2 : 3 });
});
