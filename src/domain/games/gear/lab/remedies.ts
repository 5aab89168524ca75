import { stepFor } from "../../../core/fields.ts";
import type { Remedies, TournamentSetup } from "../../../core/game.ts";
import type { Seat } from "../../../core/outcome.ts";
import { GEAR_LIMITS } from "../rules/schema.ts";
import { exactSum } from "../rules/stats.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";

export function statStep({ items }: GearConfig): number {
  return stepFor(items.flatMap(({ attack, defense }) => [attack, defense]));
}

export function remedies({ config, entrants }: TournamentSetup<GearTypes>, favoured: Seat): Remedies {
  const step = statStep(config);
  const order = config.order === "snake" ? "alternate" : "snake";
  const weaker = 1 - favoured;
  const stats = [...config.items, ...entrants, ...config.seatBonus].flatMap(({ attack, defense }) => [attack, defense]);
  // Where every margin is whole, half a point of defense does nothing but settle the ties.
  const hasWholeMargins = config.minDamage === null && stats.every(Number.isInteger);
  return {
    switches: [{ about: `the ${order} order`, config: { order } }],
    handicap(steps) {
      const { attack, defense: given } = config.seatBonus[weaker];
      const defense = Math.min(GEAR_LIMITS.stat, exactSum(given, steps * step));
      const instead = given === 0 ? "" : ` in place of ${given}`;
      const isHalf = hasWholeMargins && !Number.isInteger(defense) && Number.isInteger(2 * defense);
      const whole = isHalf ? ` (in whole numbers: ${Math.floor(defense)}, and the win on a tie)` : "";
      const about = `a bonus of ${defense} defense for seat ${weaker}${instead}${whole}`;
      return { about, config: { seatBonus: config.seatBonus.with(weaker, { attack, defense }) } };
    },
  };
}
