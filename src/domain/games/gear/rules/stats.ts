/** Stats have two decimals and must add exactly, so all arithmetic on them is done in whole hundredths. */
import type { GearConfig, Stats } from "./types.ts";

export function hundredths(stat: number): number {
  // Adding 0 turns -0 into 0, which JSON would do anyway.
  return Math.round(stat * 100) + 0;
}

export function exactSum(...stats: readonly number[]): number {
  return stats.reduce((sum, stat) => sum + hundredths(stat), 0) / 100;
}

export function totalOf(parts: readonly Stats[]): Stats {
  return {
    attack: exactSum(...parts.map(({ attack }) => attack)),
    defense: exactSum(...parts.map(({ defense }) => defense)),
  };
}

/** Attack plus defense, in hundredths. Without `minDamage`, the character with more of it wins. */
export function powerOf({ attack, defense }: Stats): number {
  return hundredths(attack) + hundredths(defense);
}

/** The least damage that a blow deals, in hundredths. */
export function floorOf({ minDamage }: GearConfig): number {
  return minDamage === null ? Number.NEGATIVE_INFINITY : hundredths(minDamage);
}
