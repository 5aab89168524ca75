/** How often the tuner mends a game whose fix is known, and with how large an edit. `TUNING_SEED` draws other problems. */
import { median } from "simple-statistics";
import { parametersOf } from "../../src/domain/lab/tuning/parameters.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";
import { check, figure } from "../measure.ts";
import { GAMES, type Problem, problemsFor, verdictOf, versionsOf } from "../tuning-problems.ts";

/** The tuner's steps against those that put the numbers back, or `null` if it found no fix. */
function attempt(problem: Problem): { ratio: number | null; isRefuted: boolean } {
  const { title, request, breaks } = problem;
  const game = gameOf(GAMES, request);
  const { balanced, broken } = versionsOf(problem);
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

const attempts = problemsFor(process.env.TUNING_SEED ?? "drawn").map(attempt);
const ratios = attempts.flatMap(({ ratio }) => ratio ?? []);
check(`Solved, of ${attempts.length}`, ratios.length / attempts.length, "of them", { atLeast: 0.9 });
check("Median steps against the planted ones", median(ratios), "times", { atMost: 1.5 });
check("Fixes that a fresh seed refutes", attempts.filter(({ isRefuted }) => isRefuted).length, "", { atMost: 0 });
