/** Puts together the counting that a study asks for. */
import { effectCounting } from "../balance/effects.ts";
import { exactCounting } from "../balance/exact.ts";
import { asBefore, paired } from "../balance/pairing.ts";
import type { Field } from "../game.ts";
import { type Counting, type Format, type PlayRounds, playerOf } from "./format.ts";
import { knockout } from "./knockout.ts";
import { ladderCounting } from "./ladder/counting.ts";
import { scoringOf } from "./layout.ts";
import { kernelFor } from "./referee.ts";
import { roundRobin } from "./round-robin.ts";
import type { Study } from "./study.ts";
import type { Tally } from "./tally.ts";

export function formatOf({ game, request }: Study, field: Field): Format {
  return (request.schedule === "knockout" ? knockout : roundRobin)(game, field, kernelFor(game, field));
}

/** Adds the columns that `extra` makes of the same rounds. */
function alongside(main: PlayRounds, extra: (from: number, to: number) => Tally["sums"]): PlayRounds {
  return (from, to) => {
    const tally = main(from, to);
    return { ...tally, sums: { ...tally.sums, ...extra(from, to) } };
  };
}

function sampling(study: Study): Counting {
  const { game, request, field, original } = study;
  if (original) return paired(formatOf(study, field), formatOf(study, original), scoringOf(game), field);
  if (request.schedule === "knockout") return formatOf(study, field);
  const kernel = kernelFor(game, field);
  return ladderCounting(game, field, kernel) ?? roundRobin(game, field, kernel);
}

export function playerFor(study: Study): PlayRounds {
  const { game, request, field, original } = study;
  const { lab } = game;
  if (request.rounds === "exact" && lab) {
    const solve = playerOf(exactCounting(game, lab, field));
    if (!original) return solve;
    const solveOriginal = playerOf(exactCounting(game, lab, original));
    const [deals, originals] = [field, original].map(({ config }) => lab.exact.deals(config));
    // A patch can change the number of deals, so each round solves its share of the original's.
    const reached = (round: number): number => Number((BigInt(round) * originals) / deals);
    return alongside(solve, (from, to) => {
      const before = solveOriginal(reached(from), reached(to));
      return { ...asBefore(before), "before.deals": [BigInt(before.rounds)] };
    });
  }

  const play = playerOf(sampling(study));
  if (!request.effects || !lab) return play;
  const measure = playerOf(effectCounting(lab, field));
  return alongside(play, (from, to) => measure(from, to).sums);
}
