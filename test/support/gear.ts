import fc from "fast-check";
import { Stream, seedKey } from "../../src/domain/core/random.ts";

export const KERNEL_BOTS = ["classic", "random", "power", "defensive"];

// Narrow ranges make many ties, and the widest would overflow 32-bit sums.
const STAT_KINDS = [
  (stream) => stream.below(2),
  (stream) => stream.below(4),
  (stream) => stream.below(21) - 8,
  (stream) => stream.below(6) / 10,
  (stream) => (stream.below(20001) - 10000) / 100,
  (stream) => stream.pick([1_000_000, 999_999.99, -1_000_000]),
];

/** Gear configs with every option. The items come from a stream, since fast-check is slow to make a thousand. */
export function gearConfigs({ mostItems = 1000, mostPool = 30 } = {}) {
  return fc
    .record({
      seed: fc.nat(),
      size: fc.oneof(fc.integer({ min: 2, max: 34 }), fc.integer({ min: 10, max: mostItems }), fc.constant(mostItems)),
      poolSize: fc.oneof(fc.constant(Math.min(10, mostPool)), fc.integer({ min: 2, max: mostPool })),
      stat: fc.constantFrom(...STAT_KINDS),
      capacities: fc.option(fc.array(fc.constantFrom(1, 1, 2, 3, 30), { minLength: 1, maxLength: 16, size: "max" })),
      overflow: fc.constantFrom("combine", "discard"),
      order: fc.constantFrom("alternate", "snake"),
      minDamage: fc.constantFrom(null, null, 0, 1.5, -2),
      seatBonus: fc.constantFrom([], [{}, { defense: 5 }], [{ attack: 0.1 }, { attack: -1, defense: 0.3 }]),
    })
    .map(({ seed, size, poolSize, stat, capacities, ...options }) => {
      const stream = new Stream().enter(seedKey("items"), seed).open(0, 0);
      const slots = capacities && Object.fromEntries(capacities.map((capacity, slot) => [`s${slot}`, { capacity }]));
      const items = Array.from({ length: Math.max(size, poolSize) }, (_, item) => {
        const slot = stream.pick(slots ? Object.keys(slots) : ["head", "hand", "foot"]);
        const [attack, defense] = [slot === "head" ? 0 : stat(stream), slot === "hand" ? 0 : stat(stream)];
        return { name: `Thing${item} of ${slot}`, slot, attack, defense };
      });
      return { items, poolSize, ...options, ...(slots && { slots }) };
    });
}

export function characters(bots: string[], minLength: number, maxLength: number) {
  const stat = fc.constantFrom(0, 0, 1, 2, 0.1, 0.2, 7, -3);
  return fc.array(fc.record({ attack: stat, defense: stat, bot: fc.constantFrom(...bots) }), { minLength, maxLength });
}
