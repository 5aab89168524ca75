/** Tries changes of rules that might even out a favoured seat. */

import { runInBlocks } from "../core/accumulator.ts";
import type { Remedies, Remedy } from "../core/game.ts";
import type { Seat } from "../core/outcome.ts";
import { seedKey } from "../core/random.ts";
import { scoreInterval } from "../core/statistics/intervals.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import { scoringOf } from "../core/tally.ts";
import type { Figures } from "../engine/result.ts";
import { seatCounts } from "../engine/score-samples.ts";
import type { Suggestion } from "./result.ts";
import { scheduleFor } from "./round-runner.ts";
import { type ResolvedTournament, workPerRound } from "./tournament.ts";
import { favouredSeat, SLIGHT } from "./verdict.ts";

/** The trials together cost about a quarter of the run, within these bounds. */
const MIN_WORK = 12_000;
const MAX_WORK = 400_000;
/** The search is reckoned as this many trials, and a test as `TEST_SIZE` of them. */
const TRIALS = 16;
const TEST_SIZE = 4;
const MIN_ROUNDS = 40;
const MAX_STEPS = 1024;

/** The favoured seat's score with some options changed, over a range of rounds. */
type Trial = (remedy: Remedy, from: number, to: number) => Interval;

function trialOf(tournament: ResolvedTournament, seat: Seat): Trial {
  // Another seed, since the run's own deals are the ones that made the seat look favoured.
  const key = seedKey(`${tournament.request.seed}/suggestions`);
  const scoring = scoringOf(tournament.game);
  return ({ config }, from, to) => {
    const setup = { ...tournament.setup, key, config: { ...tournament.setup.config, ...config } };
    return scoreInterval(seatCounts(runInBlocks(scheduleFor(tournament, setup))(from, to), scoring, seat).sample);
  };
}

/** The steps of help that come nearest to even, by doubling and then halving. */
function fairestHandicap({ handicap }: Remedies, lead: (remedy: Remedy) => number, unaided: number): number {
  let short = { steps: 0, lead: unaided };
  let ample = { steps: 4, lead: lead(handicap(4)) };
  while (ample.lead > 0 && ample.steps < MAX_STEPS) {
    short = ample;
    ample = { steps: short.steps * 2, lead: lead(handicap(short.steps * 2)) };
  }
  while (ample.lead <= 0 && ample.steps - short.steps > 1) {
    const steps = (short.steps + ample.steps) >> 1;
    const middle = { steps, lead: lead(handicap(steps)) };
    if (middle.lead > 0) short = middle;
    else ample = middle;
  }
  // Half a step breaks the ties that a whole one would turn into wins.
  if (Math.min(short.lead, -ample.lead) > SLIGHT) return short.steps + 0.5;
  return short.steps > 0 && short.lead < Math.abs(ample.lead) ? short.steps : ample.steps;
}

/** Only changes that at least halve the lead are given, the fairest first. */
export function suggestionsFor(tournament: ResolvedTournament, figures: Figures): Suggestion[] {
  const { game, request, setup } = tournament;
  const favoured = favouredSeat(figures);
  if (!game.remedies || setup.opponents || !favoured) return [];
  const roundWork = workPerRound({ game, setup, request: { ...request, rounds: 1, effects: false } });
  const work = Math.min(MAX_WORK, Math.max(MIN_WORK, (figures.rounds * roundWork) / 4));
  const rounds = Math.floor(work / TRIALS / roundWork);
  if (rounds < MIN_ROUNDS) return [];

  const trial = trialOf(tournament, favoured.seat);
  const remedies = game.remedies(setup, favoured.seat);
  const lead = (remedy: Remedy): number => trial(remedy, 0, rounds).estimate - 0.5;
  const steps = fairestHandicap(remedies, lead, favoured.score.estimate - 0.5);
  const unfairness = (score: number): number => Math.abs(score - 0.5);
  return [remedies.handicap(steps), ...remedies.switches]
    .map((remedy) => ({ ...remedy, score: trial(remedy, rounds, rounds + TEST_SIZE * rounds) }))
    .filter(({ score }) => unfairness(score.estimate) < unfairness(favoured.score.estimate) / 2)
    .sort((a, b) => unfairness(a.score.estimate) - unfairness(b.score.estimate));
}
