/** Tournaments on the kernel: fills batches from the seatings, and writes their results to the scoresheet. */
import type { Kernel } from "../../../core/game.ts";
import { countersPerItem, itemCounter } from "../../../core/items.ts";
import { METRIC_UNIT } from "../../../core/metrics.ts";
import { type Scoresheet, verdictOf } from "../../../core/scoresheet.ts";
import { DRAW, LOSS, WIN } from "../../../core/tally-layout.ts";
import { ENDINGS, scoreOf } from "../rules/fight.ts";
import type { DuelSetup } from "../rules/types.ts";
import { Arena, enter } from "./arena.ts";
import { LANES } from "./build.ts";
import { type Batch, Flag } from "./machine.ts";

/** These are by who still stands: a bit for each seat. */
const VERDICTS = Uint8Array.of(
  verdictOf(3, ENDINGS.indexOf("double-defeat")),
  verdictOf(1, ENDINGS.indexOf("defeat")),
  verdictOf(2, ENDINGS.indexOf("defeat")),
  verdictOf(3, ENDINGS.indexOf("timeout")),
);
const ITEM_COUNTERS = [
  Uint8Array.of(DRAW, WIN, LOSS, DRAW).map((result) => itemCounter(0, 0, result, 2)),
  Uint8Array.of(DRAW, LOSS, WIN, DRAW).map((result) => itemCounter(0, 1, result, 2)),
];
const COUNTERS_PER_ITEM = countersPerItem(2);

/** Whether a place holds an item that no earlier place does. Only own gear can repeat one. */
export function isFirstWorn(worn: Int32Array, at: number, place: number): boolean {
  for (let earlier = 1; earlier <= place; earlier++) if (worn[at - earlier * LANES] === worn[at]) return false;
  return true;
}

export class DuelKernel implements Kernel {
  readonly arena: Arena;
  private readonly standing = new Uint8Array(LANES);

  constructor(setup: DuelSetup, isMetered = false) {
    this.arena = new Arena(setup, isMetered);
  }

  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): void {
    const batch = this.arena.open();
    const battles = (rounds * seatings.length) / 2;
    for (let first = 0, round = firstRound, at = 0; first < battles; first += LANES) {
      const fights = Math.min(LANES, battles - first);
      for (let fight = 0; fight < fights; fight++) {
        enter(batch, fight, round, seatings[at], seatings[at + 1]);
        at += 2;
        if (at === seatings.length) {
          at = 0;
          round++;
        }
      }
      this.playBatch(batch, fights, sheet, first);
    }
  }

  playEach(firstRound: number, stride: number, battles: number, seatings: Int32Array, sheet: Scoresheet): void {
    const batch = this.arena.open();
    for (let first = 0; first < battles; first += LANES) {
      const fights = Math.min(LANES, battles - first);
      for (let fight = 0, battle = first; fight < fights; fight++, battle++) {
        enter(batch, fight, firstRound + battle * stride, seatings[2 * battle], seatings[2 * battle + 1]);
      }
      this.playBatch(batch, fights, sheet, first);
    }
  }

  private playBatch(batch: Batch, fights: number, sheet: Scoresheet, first: number): void {
    this.arena.play(batch, fights);
    this.writeResults(batch, fights, sheet, first);
    this.countItems(batch, fights, sheet.itemCounts);
  }

  private writeResults({ hp, turns, flags }: Batch, fights: number, sheet: Scoresheet, first: number): void {
    const { verdicts, lengths, margins, metrics } = sheet;
    const [firstLeft, secondLeft, firstBlows] = metrics;
    for (let fight = 0, battle = first; fight < fights; fight++, battle++) {
      const own = scoreOf(hp[2 * fight]);
      const other = scoreOf(hp[2 * fight + 1]);
      const standing = Number(own > 0) | (Number(other > 0) << 1);
      this.standing[fight] = standing;
      verdicts[battle] = VERDICTS[standing];
      lengths[battle] = turns[fight];
      margins[battle] = Math.round(own * 100) - Math.round(other * 100);
      firstLeft[battle] = Math.round(own * METRIC_UNIT);
      secondLeft[battle] = Math.round(other * METRIC_UNIT);
      firstBlows[battle] = (flags[fight] & Flag.firstBlow) * METRIC_UNIT;
    }
  }

  private countItems({ worn }: Batch, fights: number, counts: Float64Array): void {
    const { standing } = this;
    const { places, ownPlaces, armory } = this.arena.build.wardrobe;
    const none = armory.slotOf.length;
    for (let list = 0; list < 2 * places.length; list++) {
      const counters = ITEM_COUNTERS[Number(list >= places.length)];
      const place = list % places.length;
      for (let fight = 0, at = list * LANES; fight < fights; fight++, at++) {
        if (worn[at] === none || (place < ownPlaces && !isFirstWorn(worn, at, place))) continue;
        counts[worn[at] * COUNTERS_PER_ITEM + counters[standing[fight]]]++;
      }
    }
  }
}
