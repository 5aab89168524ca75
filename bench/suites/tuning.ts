/** How often the tuner mends a game whose fix is known, and with how large an edit. */
import { median } from "simple-statistics";
import type { FullTournamentRequest } from "../../src/domain/lab/request.ts";
import { parametersOf, withEdits } from "../../src/domain/lab/tuning/parameters.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planTournament, runPlan } from "../../src/domain/tournament-plan.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";
import { check, figure } from "../measure.ts";
import { GAMES, PROBLEMS, type Problem } from "../tuning-problems.ts";

/** The work of a run that checks a game on a seed of its own. */
const CHECKING_WORK = 4e6;

function verdictOf(request: FullTournamentRequest): string | undefined {
  const rounds = Math.ceil(CHECKING_WORK / planTournament(GAMES, request).workPerRound);
  return runPlan(planTournament(GAMES, { ...request, seed: "check", rounds })).bands?.verdict;
}

/** The tuner's steps against those that put the numbers back, or `null` if it found no fix. */
function attempt({ title, request, breaks }: Problem): { ratio: number | null; isRefuted: boolean } {
  const game = gameOf(GAMES, request);
  const balanced = planTournament(GAMES, { seed: "bench", ...request }).request;
  const edits = breaks.map(([kind, index, field, to]) => ({ kind, index, name: "", field, from: null, to, steps: 0 }));
  const broken = withEdits(game, balanced, edits);
  const [right, wrong] = [balanced, broken].map((version) => parametersOf(game, version));
  const planted = wrong.reduce((steps, { origin, step }, at) => steps + Math.abs(origin - right[at].origin) / step, 0);

  const { found, before, edits: fix, steps, tuned } = planTuning(GAMES, broken).run();
  if (before.bands.verdict !== "outside" || verdictOf(balanced) !== "inside")
    throw new Error(`${title} is no problem with a known fix.`);
  figure(
    `${title}: ${breaks.length} broken, ${found ? `${fix.length} edited` : "NOT FOUND"}`,
    steps / planted,
    "times the steps",
  );
  return { ratio: found ? steps / planted : null, isRefuted: found && verdictOf(tuned) === "outside" };
}

const attempts = PROBLEMS.map(attempt);
const ratios = attempts.flatMap(({ ratio }) => ratio ?? []);
check(`Solved, of ${PROBLEMS.length}`, ratios.length / PROBLEMS.length, "of them", { atLeast: 0.9 });
check("Median steps against the planted ones", median(ratios), "times", { atMost: 1.5 });
check("Fixes that a fresh seed refutes", attempts.filter(({ isRefuted }) => isRefuted).length, "", { atMost: 0 });
