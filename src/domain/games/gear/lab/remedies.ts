import { stepFor } from "../../../core/fields.ts";
import type { Remedies } from "../../../core/game.ts";
import type { Seat } from "../../../core/outcome.ts";
import { GEAR_LIMITS } from "../rules/schema.ts";
import { exactSum } from "../rules/stats.ts";
import type { GearConfig } from "../rules/types.ts";

export function statStep({ items }: GearConfig): number {
  return stepFor(items.flatMap(({ attack, defense }) => [attack, defense]));
}

export function remedies(config: GearConfig, favoured: Seat): Remedies {
  const step = statStep(config);
  const order = config.order === "snake" ? "alternate" : "snake";
  const weaker = 1 - favoured;
  return {
    switches: [{ about: `the ${order} order`, config: { order } }],
    handicap(steps) {
      const { attack, defense: given } = config.seatBonus[weaker];
      const defense = Math.min(GEAR_LIMITS.stat, exactSum(given, steps * step));
      const about = `a seatBonus of ${defense} defense for seat ${weaker}${given === 0 ? "" : ` in place of ${given}`}`;
      return { about, config: { seatBonus: config.seatBonus.with(weaker, { attack, defense }) } };
    },
  };
}
