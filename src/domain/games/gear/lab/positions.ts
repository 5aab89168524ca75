/** The positions that a draft can reach in one turn, with their chances, in the order in which they were reached. */

/** About 25 MB, and a draft holds two turns' at once. */
export const MAX_POSITIONS = 1 << 20;

export class Positions {
  count = 0;
  /** Sets of places: what each seat took, and which of those were discarded. */
  took0 = new Int32Array(0);
  took1 = new Int32Array(0);
  wasted = new Int32Array(0);
  chances = new Float64Array(0);
  /** A hash table with linear probing, of indexes plus 1. Only its first `1 << bits` cells are in use. */
  private table = new Int32Array(0);
  private bits = 0;

  /** Empties the list, and makes room for `expected` positions, or as many as are allowed. */
  clear(expected: number): void {
    this.bits = 33 - Math.clz32(Math.min(expected, MAX_POSITIONS - 1));
    const cells = 1 << this.bits;
    if (cells > this.table.length) {
      // Pages that are never written take no memory, so one large step is cheaper than many small ones.
      const room = cells > MAX_POSITIONS / 16 ? MAX_POSITIONS : cells / 2;
      [this.took0, this.took1, this.wasted] = [new Int32Array(room), new Int32Array(room), new Int32Array(room)];
      this.chances = new Float64Array(room);
      this.table = new Int32Array(2 * room);
    }
    for (let cell = 0; cell < cells; cell++) this.table[cell] = 0;
    this.count = 0;
  }

  /** Adds a chance to a position, which may be new. Returns false where there is no room for it. */
  add(took0: number, took1: number, wasted: number, chance: number): boolean {
    const { table, bits } = this;
    const hash = Math.imul(took0, 0x2c1b3c6d) + Math.imul(took1, 0x297a2d39) + Math.imul(wasted, 0x1b873593);
    let cell = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> (32 - bits);
    for (; table[cell] !== 0; cell = (cell + 1) & ((1 << bits) - 1)) {
      const at = table[cell] - 1;
      if (this.took0[at] !== took0 || this.took1[at] !== took1 || this.wasted[at] !== wasted) continue;
      this.chances[at] += chance;
      return true;
    }
    if (this.count === MAX_POSITIONS) return false;
    const at = this.count++;
    table[cell] = at + 1;
    this.took0[at] = took0;
    this.took1[at] = took1;
    this.wasted[at] = wasted;
    this.chances[at] = chance;
    return true;
  }
}
