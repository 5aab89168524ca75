/**
 * A seeded search for a request that a Worker would take, and that costs more than it is charged or than a Worker has.
 * Each goes through the API of a host whose budget is just its charge, which is the least that would take it.
 * Such a host hardly looks for suspects, so a tournament also goes to the usual one, where it is charged for them too.
 * `SEED` and `SHAPES` in the environment search elsewhere and further, and `ONLY` shows the requests that it matches.
 */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { planBattle } from "../../src/domain/battle-plan.ts";
import { InputError } from "../../src/domain/core/errors.ts";
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import { OverrunError, withinBudget } from "../../src/domain/core/work.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { suspectsWork } from "../../src/domain/lab/suspects/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { createApp } from "../../worker/app.ts";
import { check, cpuClock, figure, referenceRate } from "../measure.ts";
import { GAMES, type Route, requestAt } from "../shapes/index.ts";

const { SEED = "limits", SHAPES = "150", ONLY } = process.env;
const FAULTS = "test/cases/faults";
const CASES = [
  ...["exact-discard-13.json", "exact-optimal-tank-12.json", "256-entrants-1-round.json"],
  ...readdirSync(`${FAULTS}/worker`).map((file) => `worker/${file}`),
];
const ROUTES_BY_NAME: Readonly<Record<string, Route>> = { battle: "battles", plan: "plans", tune: "tunings" };

/** Every other tournament plays about this much work, and the rest one round. */
const SAMPLE_WORK = 300_000;
/** A tuning spends what it is given. */
const TUNING_WORK = 2_000_000;
/** Reading the largest request and laying out its tables is not charged. */
const FREE_WORK = 200_000;
const MAX_OVERRUN = 3;
const WORKER_MEGABYTES = 128;
/** Node would let garbage pile up where a Worker collects it. */
const AS_A_WORKER = ["--max-old-space-size=64", "--max-semi-space-size=4", "--expose-gc"];

/** The C library would keep what earlier requests and the compiler's threads have freed, where it counts as used. */
const RETURNING_MEMORY = { MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: "65536" };

interface Trial {
  readonly body: object;
  readonly charge: number;
  /** What the usual host may add to it. */
  readonly suspects?: number;
  /** Plays it in place of the API. */
  play?(): undefined;
}

function playShard(body: object, rounds: number): undefined {
  try {
    const plan = planTournament(BUILT_IN_GAMES, body);
    JSON.stringify(plan.result(plan.play(0, Math.min(rounds, plan.rounds))));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** The request, with rounds for about `work`, and its charge. One that cannot be priced meets the usual budget. */
function trialOf(route: Route, body: object, work: number): Trial {
  if (route === "tunings") return { body, charge: TUNING_WORK };
  // With less, nearly every search for builds of these shapes would be refused.
  if (route === "builds") return { body, charge: DEFAULT_WORK_BUDGET };
  try {
    if (route === "battles") return { body, charge: planBattle(BUILT_IN_GAMES, body).work };
    const plan = withinBudget(DEFAULT_WORK_BUDGET, () => planTournament(BUILT_IN_GAMES, body), 1);
    const { request, setUpWork, workPerRound, resultWork } = plan;
    if (route === "plans") return { body, charge: setUpWork };
    const rounds = Math.max(1, Math.floor(work / workPerRound));
    const charge = Math.max(rounds * workPerRound, setUpWork + resultWork);
    const suspects = suspectsWork(rounds * workPerRound);
    if (request.rounds !== "exact") return { body: { ...body, rounds }, charge, suspects };
    // No request can ask for only some deals, so these are played as a job's shard is.
    return workPerRound > DEFAULT_WORK_BUDGET
      ? { body, charge }
      : { body, charge, play: () => playShard(body, rounds) };
  } catch (error) {
    if (error instanceof InputError || error instanceof OverrunError) return { body, charge: DEFAULT_WORK_BUDGET };
    throw error;
  }
}

function* requests(): Generator<[name: string, Route, object]> {
  for (const file of CASES) {
    const route = ROUTES_BY_NAME[file.split(/[/-]/)[1]] ?? "tournaments";
    yield [file, route, JSON.parse(readFileSync(`${FAULTS}/${file}`, "utf8"))];
  }
  for (const game of Object.keys(GAMES)) {
    for (let index = 0; index < Number(SHAPES); index++) yield [`${game} ${index}`, ...requestAt(game, SEED, index)];
  }
}

async function search(): Promise<void> {
  const unitsASecond = await referenceRate(cpuClock);
  const before = process.memoryUsage().rss;
  const served = { battles: 0, tournaments: 0, plans: 0, tunings: 0, builds: 0 };
  const slowest = { name: "", overrun: 0 };
  const largest = { name: "", megabytes: 0 };

  let count = 0;
  for (const [name, route, document] of requests()) {
    const work = count++ % 2 === 0 ? 0 : SAMPLE_WORK;
    if (ONLY && !name.match(ONLY)) continue;
    const { body, charge, suspects, play } = trialOf(route, document, work);
    const workBudget = Math.min(DEFAULT_WORK_BUDGET, Math.ceil(charge) + 1);
    const init = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    let answer = { status: 200, text: "" };

    async function measure(budget: number, allowed: number, tries = 3): Promise<number> {
      const app = createApp(BUILT_IN_GAMES, { workBudget: budget });
      globalThis.gc?.();
      const started = cpuClock();
      const response = play ? play() : await app.request(`/v1/${route}`, init);
      if (response) answer = { status: response.status, text: response.ok ? "" : await response.text() };
      const overrun = ((cpuClock() - started) * unitsASecond) / 1000 / (allowed + FREE_WORK);
      // The first run of any code pays for compiling it.
      const isSettled = tries === 1 || overrun <= MAX_OVERRUN * 0.8;
      return isSettled ? overrun : Math.min(overrun, await measure(budget, allowed, tries - 1));
    }
    const overruns = [await measure(workBudget, workBudget)];
    if (suspects && work > 0 && answer.status === 200)
      overruns.push(await measure(DEFAULT_WORK_BUDGET, workBudget + suspects));
    const overrun = Math.max(...overruns);
    if (answer.status >= 500) throw new Error(`The request ${name} got ${answer.text}`);
    if (answer.status === 200) served[route]++;
    if (overrun > slowest.overrun) Object.assign(slowest, { name, overrun });
    const megabytes = (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
    if (megabytes > largest.megabytes) Object.assign(largest, { name, megabytes });
    if (ONLY)
      console.log(
        name,
        route,
        workBudget,
        overruns.map((each) => each.toFixed(2)).join("/"),
        `${Math.round(megabytes)} MB`,
        answer.text.slice(0, 200),
      );
  }

  for (const [route, answered] of Object.entries(served))
    figure(`Of ${count} requests, ${route} that were answered`, answered, "");
  check(`The most time for its charge (${slowest.name})`, slowest.overrun, "times", { atMost: MAX_OVERRUN });
  check(`The most memory over the idle process (${largest.name})`, largest.megabytes, "MB", {
    atMost: WORKER_MEGABYTES,
  });
}

if (globalThis.gc) await search();
else {
  const options = { stdio: "inherit", env: { ...process.env, ...RETURNING_MEMORY } } as const;
  process.exitCode = spawnSync(process.execPath, [...AS_A_WORKER, process.argv[1]], options).status ?? 1;
}
