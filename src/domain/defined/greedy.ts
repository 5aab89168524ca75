/** The `greedy` bot, for a game with `evaluate`. Like a search, it tries moves on resampled states and dice of its own. */
import { firstSeatsOf } from "../core/scoresheet.ts";
import { leadOf } from "../core/sides.ts";
import { GOES_ON, type Runner, type Turn } from "./runner.ts";

/** How often each move is tried where chance has a part in it. */
export const GREEDY_TRIALS = 4;

/** A move that ends the battle counts first: by how far its share of the point is from an even one. Then comes the lead. */
export function greedyMove(runner: Runner, { state, steps, seat, moves }: Turn, mostTrials = GREEDY_TRIALS): unknown {
  if (moves.length === 1) return moves[0];
  const { stream, chance, outcomes, seats } = runner;
  const rivals = outcomes.rivals(seats)[seat];
  const even = 1 / Math.max(2, outcomes.sides(seats));
  const worths = moves.map(() => ({ ending: 0, lead: 0 }));
  for (let trial = 0; trial < mostTrials && (trial === 0 || runner.chance > chance); trial++) {
    const seen = runner.resample(state, seat, moves);
    // Every move gets the same dice, so that none is chosen for its luck.
    const dice = { ...stream };
    moves.forEach((move, at) => {
      Object.assign(stream, dice);
      const after = runner.step(seen, move, seat);
      const verdict = runner.verdict(after, steps + 1, seat);
      if (verdict !== GOES_ON) worths[at].ending += outcomes.shareOf(firstSeatsOf(verdict), seat) - even;
      worths[at].lead += leadOf(runner.evaluate(after), seat, rivals);
    });
  }
  const order = (a: (typeof worths)[number], b: (typeof worths)[number]): number =>
    a.ending - b.ending || a.lead - b.lead;
  const best = worths.reduce((top, each) => (order(each, top) > 0 ? each : top));
  return stream.pick(moves.filter((_, at) => order(worths[at], best) === 0));
}
