/** Runs the built command, timed from start to exit. */
import { spawnSync } from "node:child_process";

/** Loaded before the command. The peak is the whole process's, in kilobytes, and each thread says it as it ends. */
const TELL_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export interface Run {
  readonly seconds: number;
  readonly megabytes: number;
  readonly result: string;
}

function run(request: object, args: string): Run {
  const command = `dist/node/cli.js ${args} - --json`.split(" ");
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", TELL_PEAK, ...command], {
    input: JSON.stringify(request),
    encoding: "utf8",
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`The command failed: ${stderr}`);
  return { seconds, megabytes: (Math.max(...stderr.split("\n").map(Number)) * 1024) / 1e6, result: stdout };
}

/** `request` is a mirror match, which has one battle a round. */
export function runCommand(request: object, battles: number, threads: number): Run {
  return run(request, `tournament --rounds ${battles} --threads ${threads}`);
}

export function runTuning(request: object, workBudget: number, threads: number): Run {
  return run(request, `tune --work-budget ${workBudget} --threads ${threads}`);
}
