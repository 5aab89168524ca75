/** Item effects before a patch, beside those after it. */
import { runInBlocks } from "../core/accumulator.ts";
import type { Game, TournamentSetup } from "../core/game.ts";
import type { Analysis } from "./analysis.ts";
import { DEFAULT_EFFECT_BAND, effectAccumulator, effectsFor, effectsOf } from "./effects.ts";
import type { Effect, EffectChange } from "./result.ts";

const COLUMN = "before.effects";

const figuresOf = (effect?: Effect): EffectChange["after"] =>
  effect ? { score: effect.score, margin: effect.margin } : null;

/** An item that came or went moved by all that it is worth. */
export function movementOf({ before, after }: EffectChange, measure: "score" | "margin"): number {
  return (after?.[measure].estimate ?? 0) - (before?.[measure].estimate ?? 0);
}

export function effectChangesAnalysis(game: Game, original: TournamentSetup): Analysis {
  return {
    work: (narrowed) => effectsFor(game).work(narrowed(original)),
    runner() {
      const run = runInBlocks(effectAccumulator(game, original));
      return (from, to) => ({ [COLUMN]: run(from, to).sums.effects });
    },
    answer(tally, estimator, { patch, effects = [] }) {
      const earlier = effectsOf(
        original,
        { ...tally, sums: { effects: tally.sums[COLUMN] } },
        DEFAULT_EFFECT_BAND,
        estimator,
      );
      const [before, after] = [earlier, effects].map((list) => new Map(list.map((effect) => [effect.item, effect])));
      const rows = [...new Map([...before, ...after]).values()].map(({ item, name, slot }) => {
        return { item, name, slot, before: figuresOf(before.get(item)), after: figuresOf(after.get(item)) };
      });
      const size = (row: EffectChange): number => Math.abs(movementOf(row, "score"));
      return patch ? { patch: { ...patch, effects: rows.sort((a, b) => size(b) - size(a)) } } : {};
    },
  };
}
