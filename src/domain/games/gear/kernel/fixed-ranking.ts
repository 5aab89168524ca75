/** A catalogue that fits one set keeps its places, so whatever is asked of a set can be looked up a byte at a time. */
import type { Preference } from "../rules/preferences.ts";
import type { GearConfig } from "../rules/types.ts";
import { setOf } from "./bits.ts";
import { ATTACK, DEFENSE, POWER, Ranking } from "./ranking.ts";

/** Four bytes of 256 values each. */
const ROW = 1024;

export class FixedRanking extends Ranking {
  /** By byte of a set of items: their places. */
  private readonly places = new Int32Array(ROW);
  /** By stat, then by byte of a set of places: their total. */
  private readonly sums = new Float64Array(3 * ROW);
  /** By seat and result, then by byte of a set of places: the battles that `note` has seen. */
  private readonly noted = new Int32Array(6 * ROW);

  constructor(preference: Preference, config: GearConfig) {
    super(preference, config);
    const size = config.items.length;
    super.layOut(Int32Array.from(config.items.keys()));
    for (let member = 0; member < size; member++) {
      const start = (member >> 3) << 8;
      const bit = 1 << (member & 7);
      for (let at = start; at < start + bit; at++) this.places[at + bit] = this.places[at] | this.placeOf(member);
      for (const stat of [ATTACK, DEFENSE, POWER]) {
        const own = super.sum(1 << member, stat);
        for (let at = stat * ROW + start; at < stat * ROW + start + bit; at++)
          this.sums[at + bit] = this.sums[at] + own;
      }
    }
  }

  override layOut(items: Int32Array): void {
    this.layOutSet(setOf(items));
  }

  /** Makes a set of items the pool. */
  layOutSet(items: number): void {
    const { places } = this;
    this.pool =
      places[items & 255] |
      places[256 | ((items >> 8) & 255)] |
      places[512 | ((items >> 16) & 255)] |
      places[768 | (items >>> 24)];
  }

  override sum(places: number, stat: number): number {
    const { sums } = this;
    const row = stat << 10;
    return (
      sums[row | (places & 255)] +
      sums[row | 256 | ((places >> 8) & 255)] +
      sums[row | 512 | ((places >> 16) & 255)] +
      sums[row | 768 | (places >>> 24)]
    );
  }

  /** As `count` for one battle, but quicker over a long run. It reaches the item counts on `flush`. */
  note(places: number, seat: number, result: number): void {
    const { noted } = this;
    const row = (seat * 3 + result) << 10;
    noted[row | (places & 255)]++;
    noted[row | 256 | ((places >> 8) & 255)]++;
    noted[row | 512 | ((places >> 16) & 255)]++;
    noted[row | 768 | (places >>> 24)]++;
  }

  flush(itemCounts: Float64Array): void {
    const { noted } = this;
    for (let start = 0; start < noted.length; start += 256) {
      const row = start >> 10;
      // The upper half of a byte's values have its top bit. Folding them onto the lower half exposes the next bit.
      for (let bit = 128; bit > 0; bit >>= 1) {
        let battles = 0;
        for (let at = start; at < start + bit; at++) {
          battles += noted[at + bit];
          noted[at] += noted[at + bit];
        }
        if (battles > 0) this.count(bit << ((start >> 5) & 24), row < 3 ? 0 : 1, row % 3, battles, itemCounts);
      }
    }
    noted.fill(0);
  }
}
