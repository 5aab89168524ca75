/**
 * A seeded search for a request that a Worker would take, and that costs more than it is charged or than a Worker has.
 * `SEED` and `SHAPES` in the environment search elsewhere and further.
 */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { InputError } from "../../src/domain/core/errors.ts";
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { check, figure, referenceRate } from "../measure.ts";
import { shapeAt } from "../shapes.ts";

const { SEED = "limits", SHAPES = "150" } = process.env;
const CASES = ["exact-discard-13", "exact-optimal-tank-12", "256-entrants-1-round"];

/** Every other shape plays about this much work, and the rest one round. */
const SAMPLE_WORK = 300_000;
/** Reading the largest request and laying out its tables is not charged. */
const FREE_WORK = 200_000;
const MAX_OVERRUN = 3;
const WORKER_MEGABYTES = 128;
/** Node would let garbage pile up where a Worker collects it. */
const AS_A_WORKER = ["--max-old-space-size=64", "--max-semi-space-size=4", "--expose-gc"];

/** Runs a request as far as `work` goes, from the document to its JSON. Returns the charge, which is 0 if it is refused. */
function run(document: object, work: number): number {
  let charge = 0;
  try {
    const plan = planTournament(BUILT_IN_GAMES, document);
    if (plan.workPerRound > DEFAULT_WORK_BUDGET) return 0;
    const wanted = Math.max(1, Math.floor(work / plan.workPerRound));
    const rounds = plan.request.rounds === "exact" ? Math.min(wanted, plan.rounds) : wanted;
    charge = Math.max(rounds * plan.workPerRound, plan.resultWork);
    JSON.stringify(plan.result(plan.play(0, rounds)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return charge;
}

async function search(): Promise<void> {
  const unitsASecond = await referenceRate();
  const requests = [
    ...CASES.map((name) => [name, JSON.parse(readFileSync(`test/cases/faults/${name}.json`, "utf8"))]),
    ...Array.from({ length: Number(SHAPES) }, (_, index) => [`shape ${index}`, shapeAt(SEED, index)]),
  ];
  const before = process.memoryUsage().rss;
  let served = 0;
  const slowest = { name: "", overrun: 0 };
  const largest = { name: "", megabytes: 0 };

  requests.forEach(([name, document], index) => {
    function measure(): { charge: number; overrun: number } {
      globalThis.gc?.();
      const started = process.cpuUsage();
      const charge = run(document, index % 2 === 0 ? 0 : SAMPLE_WORK);
      const { user, system } = process.cpuUsage(started);
      return { charge, overrun: (((user + system) / 1e6) * unitsASecond) / (charge + FREE_WORK) };
    }
    let { charge, overrun } = measure();
    // The first run of any code pays for compiling it.
    for (let again = 0; again < 2 && overrun > MAX_OVERRUN / 2; again++) overrun = Math.min(overrun, measure().overrun);
    if (charge > 0) served++;
    if (overrun > slowest.overrun) Object.assign(slowest, { name, overrun });
    const megabytes = (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
    if (megabytes > largest.megabytes) Object.assign(largest, { name, megabytes });
  });

  figure(`Requests that were played, of ${requests.length}`, served, "");
  check(`The most time for its charge (${slowest.name})`, slowest.overrun, "times", { atMost: MAX_OVERRUN });
  check(`The most memory over the idle process (${largest.name})`, largest.megabytes, "MB", {
    atMost: WORKER_MEGABYTES,
  });
}

if (globalThis.gc) await search();
else
  process.exitCode = spawnSync(process.execPath, [...AS_A_WORKER, process.argv[1]], { stdio: "inherit" }).status ?? 1;
