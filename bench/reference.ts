/**
 * The benchmark's measure of a machine: the headline's mirror match as one would write it by hand in JavaScript, with
 * pools as sets of bits and a count for each item. It uses none of the product and must not change, so that ratios to
 * it keep their meaning when the product gets faster.
 */

const POOL = 10;
const SLOTS = ["head", "hand", "foot"];
const CAPACITIES = Int32Array.of(1, 2, 2);

interface Item {
  readonly slot: string;
  readonly attack: number;
  readonly defense: number;
}

/** Gives a function that plays some battles, and returns seat 0's score. There may be 30 items. */
export function referenceSimulator(items: readonly Item[]): (battles: number) => number {
  const ranked = items.toSorted((a, b) => b.attack - a.attack || b.defense - a.defense);
  const setOf = (has: (item: Item) => boolean): number =>
    ranked.reduce((set, item, rank) => set | (Number(has(item)) << rank), 0);
  const slotOf = Int32Array.from(ranked, ({ slot }) => SLOTS.indexOf(slot));
  const power = Int32Array.from(ranked, ({ attack, defense }) => attack + defense);
  const inSlot = Int32Array.from(SLOTS, (name) => setOf(({ slot }) => slot === name));
  const equals = Int32Array.from(ranked, (own) =>
    setOf((it) => it.attack === own.attack && it.defense === own.defense),
  );
  const [picks, open, held] = [new Int32Array(POOL), new Int32Array(2), new Int32Array(2 * SLOTS.length)];
  const counts = new Float64Array(items.length * 6);
  const state = Int32Array.of(1);

  function below(bound: number): number {
    state[0] += 0x9e3779b9 | 0;
    const mixed = Math.imul(state[0] ^ (state[0] >>> 16), 0x21f0aaad);
    return ((Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 16) * bound) >> 16;
  }

  /** Returns the halves of a point that seat 0 took. */
  function battle(): number {
    let pool = 0;
    for (let last = ranked.length - POOL; last < ranked.length; last++) {
      const drawn = 1 << below(last + 1);
      pool |= pool & drawn ? 1 << last : drawn;
    }
    open[0] = open[1] = -1;
    for (let at = 0; at < held.length; at++) held[at] = 0;
    let margin = 0;
    for (let turn = 0; turn < POOL; turn++) {
      const seat = turn & 1;
      const choices = pool & open[seat] || pool;
      let tied = choices & equals[31 - Math.clz32(choices & -choices)];
      let ties = 0;
      for (let rest = tied; rest !== 0; rest &= rest - 1) ties++;
      if (ties > 1) for (let skipped = below(ties); skipped > 0; skipped--) tied &= tied - 1;
      const pick = 31 - Math.clz32(tied & -tied);
      pool ^= 1 << pick;
      picks[turn] = pick;
      margin += seat === 0 ? power[pick] : -power[pick];
      if (++held[slotOf[pick] * 2 + seat] >= CAPACITIES[slotOf[pick]]) open[seat] &= ~inSlot[slotOf[pick]];
    }
    const halves = 1 + Math.sign(margin);
    for (let turn = 0; turn < POOL; turn++) counts[picks[turn] * 6 + (turn & 1) * 3 + halves]++;
    return halves;
  }

  return (battles) => {
    let halves = 0;
    for (let played = 0; played < battles; played++) halves += battle();
    return halves / 2 / battles;
  };
}
