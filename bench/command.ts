/** Runs the built command, timed from start to exit. */
import { spawnSync } from "node:child_process";
import { EXIT } from "../src/cli/failure.ts";

/** Loaded before the command. The peak is the whole process's, in kilobytes, and each thread says it as it ends. */
const TELL_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export interface Run {
  readonly seconds: number;
  readonly megabytes: number;
  readonly result: string;
}

function run(request: object, args: string, exitCodes: readonly number[] = [0]): Run {
  const command = `dist/node/cli.js ${args} - --json`.split(" ");
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", TELL_PEAK, ...command], {
    input: JSON.stringify(request),
    encoding: "utf8",
  });
  const seconds = (performance.now() - started) / 1000;
  if (status === null || !exitCodes.includes(status) || !stdout) throw new Error(`The command failed: ${stderr}`);
  return { seconds, megabytes: (Math.max(...stderr.split("\n").map(Number)) * 1024) / 1e6, result: stdout };
}

/** `request` is a mirror match, which has one battle a round. */
export function runCommand(request: object, battles: number, threads: number): Run {
  return run(request, `tournament --rounds ${battles} --threads ${threads}`);
}

export function runTuning(request: object, flags: string): Run {
  // A tuning that finds no fix has a result, and an exit code that says so.
  return run(request, `tune ${flags}`, [EXIT.inside, EXIT.outside, EXIT.undecided]);
}

/** By count of threads: the fastest of three runs. The counts take turns, so that a slow spell of the machine hits them alike. */
export function fastestOf(counts: readonly number[], runOn: (threads: number) => Run): Run[] {
  const turns = Array.from({ length: 3 }, () => counts.map(runOn));
  if (new Set(turns.flat().map(({ result }) => result)).size > 1) throw new Error("The threads changed the result.");
  return counts.map((_, at) => turns.map((runs) => runs[at]).sort((a, b) => a.seconds - b.seconds)[0]);
}
