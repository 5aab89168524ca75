/**
 * A large roster's round-robin, counted from its sorted strengths without looking at its battles one by one. Its tallies
 * equal those of the battles. It applies where entrants fall into at most four groups, and seat 0's margin is its
 * strength, less seat 1's, plus a lead that only the round and the two groups decide.
 *
 * A pairing is `seat 0's group * 4 + seat 1's group`. A result is `WIN`, `DRAW` or `LOSS`, as seat 0 sees it.
 */

import { type Accumulator, type AccumulatorFactory, maxRoundsOf } from "../../../core/accumulator.ts";
import { BattleCounts } from "../../../core/counts/battle-counts.ts";
import { PairCounts } from "../../../core/counts/round-counts.ts";
import type { Kernel } from "../../../core/game.ts";
import { Scoresheet } from "../../../core/scoresheet.ts";
import { column, DRAW, ENTRANT, LOSS, lengthShift, POINT, type Scoring, scoringOf, WIN } from "../../../core/tally.ts";
import { ENDINGS } from "../rules/draft.ts";
import { basesOf, COUNTERS_PER_ITEM, VERDICTS } from "./blows.ts";
import type { SimdKernel } from "./simd.ts";

/** One group's entrants, weakest first. Those of equal strength share a level, and always fare alike. */
class SortedStrengths {
  readonly strengths: Float64Array;
  readonly size: number;
  /** By level: the halves of a point that each of its entrants has taken in this round. */
  readonly halves: Int32Array;
  /** By level, and once past the top: how many entrants stand below it. */
  private readonly below: Int32Array;
  /** After `face`: the battles that this group won, and those it did not lose. */
  won = 0;
  unbeaten = 0;

  constructor(strengths: readonly number[]) {
    this.strengths = Float64Array.from(new Set(strengths)).sort();
    this.size = strengths.length;
    this.halves = new Int32Array(this.strengths.length);
    this.below = Int32Array.from(
      [...this.strengths, Number.POSITIVE_INFINITY],
      (level) => strengths.filter((strength) => strength < level).length,
    );
  }

  /** Every entrant here meets every one of `rivals` once, with this lead. */
  face(rivals: SortedStrengths, lead: number): void {
    const { strengths, halves, below } = this;
    const { strengths: theirs, below: weaker } = rivals;
    let won = 0;
    let unbeaten = 0;
    for (let level = 0, rival = 0; level < strengths.length; level++) {
      const reach = strengths[level] + lead;
      while (rival < theirs.length && theirs[rival] < reach) rival++;
      const beaten = weaker[rival];
      const held = rival < theirs.length && theirs[rival] === reach ? weaker[rival + 1] : beaten;
      const entrants = below[level + 1] - below[level];
      halves[level] += beaten + held;
      won += entrants * beaten;
      unbeaten += entrants * held;
    }
    this.won = won;
    this.unbeaten = unbeaten;
  }
}

/** The results from a wide deficit to a wide lead. */
const RISING = [LOSS, DRAW, WIN];

/**
 * How the rounds went for each gap in strength between one group and another. A pair meets at home, in seat 0, and away.
 * Each way that those two can go holds over one range of gaps, so a round only marks where its ranges start and end.
 */
class Gaps {
  private readonly gaps: Float64Array;
  /** By gap, then by the nine ways: the rounds whose range starts here, less those whose range has just ended. */
  private readonly marks: Float64Array;
  /** The gaps at which the results at home start, and their end; then the same away. */
  private readonly edges = new Int32Array(8);

  constructor(own: SortedStrengths, rivals: SortedStrengths) {
    const gaps = Array.from(own.strengths).flatMap((strength) =>
      Array.from(rivals.strengths, (rival) => strength - rival),
    );
    this.gaps = Float64Array.from(new Set(gaps)).sort();
    this.marks = new Float64Array((this.gaps.length + 1) * 9);
    this.edges[3] = this.gaps.length;
    this.edges[7] = this.gaps.length;
  }

  /** The place of the first gap that is at least this wide. */
  private placeOf(gap: number): number {
    const { gaps } = this;
    let low = 0;
    for (let high = gaps.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (gaps[middle] < gap) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private setEdges(at: number, levelGap: number): void {
    const place = this.placeOf(levelGap);
    this.edges[at + 1] = place;
    this.edges[at + 2] = place < this.gaps.length && this.gaps[place] === levelGap ? place + 1 : place;
  }

  /** Both leads are seat 0's. */
  addRound(homeLead: number, awayLead: number): void {
    const { edges, marks } = this;
    this.setEdges(0, -homeLead);
    this.setEdges(4, awayLead);
    for (let home = 0; home < 3; home++) {
      for (let away = 0; away < 3; away++) {
        const start = Math.max(edges[home], edges[4 + away]);
        const end = Math.min(edges[home + 1], edges[5 + away]);
        if (start >= end) continue;
        marks[start * 9 + home * 3 + away]++;
        marks[end * 9 + home * 3 + away]--;
      }
    }
  }

  /** Call once, after the last round. Gives a function that writes a gap's rounds to `ways[at + home * 4 + away]`. */
  settle(): (gap: number, ways: Float64Array, at: number) => void {
    const { marks } = this;
    for (let mark = 9; mark < marks.length; mark++) marks[mark] += marks[mark - 9];
    return (gap, ways, at) => {
      const row = this.placeOf(gap) * 9;
      for (let way = 0; way < 9; way++) ways[at + RISING[Math.floor(way / 3)] * 4 + RISING[way % 3]] = marks[row + way];
    };
  }
}

/** Fills the columns of a round-robin of duels from each round's leads. */
class StrengthCounts extends PairCounts {
  /** By result: every battle so far. */
  readonly battles = new Float64Array(3);
  /** By `pairing * 4 + result`: the last round's battles. */
  readonly results = new Int32Array(64);
  /** Seat 0's widest margins so far. */
  private highest = Number.NEGATIVE_INFINITY;
  private lowest = Number.POSITIVE_INFINITY;
  /** By entrant, in hundredths. */
  private readonly strengths: Float64Array;
  /** The part of the lead that seat 0 always has. */
  private readonly seatLead: number;
  private readonly groups: readonly SortedStrengths[];
  private readonly gaps: readonly (readonly Gaps[])[];
  /** By group, then by `level * 2`: each round's halves summed, and their squares. */
  private readonly totals: readonly Float64Array[];

  /** With no floor on damage only attack + defense counts, so each entrant has one strength, and a bot is a group. */
  constructor(
    scoring: Scoring,
    bases: Float64Array,
    private readonly groupOf: Int8Array,
  ) {
    super(scoring, groupOf.length, 2);
    const powerAt = (at: number): number => bases[at] + bases[at + 1];
    this.strengths = Float64Array.from(groupOf, (_, entrant) => powerAt(entrant * 4));
    this.seatLead = powerAt(0) - powerAt(2);
    this.groups = Array.from(
      { length: Math.max(...groupOf) + 1 },
      (_, group) => new SortedStrengths([...this.strengths].filter((_strength, at) => groupOf[at] === group)),
    );
    this.gaps = this.groups.map((own) => this.groups.map((rivals) => new Gaps(own, rivals)));
    this.totals = this.groups.map(({ halves }) => new Float64Array(halves.length * 2));
  }

  /** Counts a round. Returns whether it has a battle that may set a record. */
  readLeads(leads: Float64Array): boolean {
    const { groups, battles, results, seatLead } = this;
    let isNotable = false;
    let seatHalves = 0;
    let draws = 0;
    for (let first = 0; first < groups.length; first++) {
      for (let second = 0; second < groups.length; second++) {
        const pairing = first * 4 + second;
        if (this.meet(groups[first], groups[second], seatLead + leads[pairing], pairing * 4)) isNotable = true;
        this.gaps[first][second].addRound(seatLead + leads[pairing], seatLead + leads[second * 4 + first]);
        for (let result = 0; result < 3; result++) {
          if (battles[result] === 0 && results[pairing * 4 + result] > 0) isNotable = true;
          battles[result] += results[pairing * 4 + result];
        }
        seatHalves += 2 * results[pairing * 4 + WIN] + results[pairing * 4 + DRAW];
        draws += results[pairing * 4 + DRAW];
      }
    }
    this.addSeats(seatHalves, draws);
    this.endRound();
    return isNotable;
  }

  /** Returns whether a margin is the widest yet. */
  private meet(first: SortedStrengths, second: SortedStrengths, lead: number, row: number): boolean {
    const { results } = this;
    second.face(first, -lead);
    first.face(second, lead);
    results[row + WIN] = first.won;
    results[row + DRAW] = first.unbeaten - first.won;
    results[row + LOSS] = first.size * second.size - first.unbeaten;
    // Within a group, `face` has also set each entrant against itself.
    if (first === second) results[row + (lead > 0 ? WIN : lead < 0 ? LOSS : DRAW)] -= first.size;
    if (first === second && first.size === 1) return false;

    const highest = first.strengths[first.strengths.length - 1] - second.strengths[0] + lead;
    const lowest = first.strengths[0] - second.strengths[second.strengths.length - 1] + lead;
    if (highest <= this.highest && lowest >= this.lowest) return false;
    this.highest = Math.max(this.highest, highest);
    this.lowest = Math.min(this.lowest, lowest);
    return true;
  }

  private endRound(): void {
    for (let group = 0; group < this.groups.length; group++) {
      const { halves } = this.groups[group];
      const totals = this.totals[group];
      for (let level = 0; level < halves.length; level++) {
        // An entrant took both halves of the point that it played against itself.
        const own = halves[level] - 2;
        totals[level * 2] += own;
        totals[level * 2 + 1] += own * own;
        halves[level] = 0;
      }
    }
  }

  protected override complete(): void {
    const { groupOf, strengths } = this;
    const writers = this.gaps.map((row) => row.map((gaps) => gaps.settle()));
    const half = POINT / 2;
    for (let earlier = 0, pair = 0; earlier < this.size; earlier++) {
      const group = groupOf[earlier];
      const level = this.groups[group].strengths.indexOf(strengths[earlier]);
      this.entrants[earlier * ENTRANT.width + ENTRANT.points] = this.totals[group][level * 2] * half;
      this.entrants[earlier * ENTRANT.width + ENTRANT.pointsSquared] = this.totals[group][level * 2 + 1] * half * half;
      for (let later = earlier + 1; later < this.size; later++, pair++) {
        writers[group][groupOf[later]](strengths[earlier] - strengths[later], this.ways, pair * 16);
      }
    }
    super.complete();
  }
}

export function strengthAccumulator(simd: SimdKernel, kernel: Kernel, seatings: Int32Array): AccumulatorFactory {
  const { items, poolSize: length } = simd.setup.config;
  const tables = seatings.length / 2;
  const scoring = scoringOf({ endings: ENDINGS });
  const itemCounters = items.length * COUNTERS_PER_ITEM;
  const sheet = new Scoresheet(tables, itemCounters);

  const open = (): Accumulator => {
    const counts = new StrengthCounts(scoring, basesOf(simd.setup), simd.tastes.botOf);
    const itemCounts = new Float64Array(itemCounters);
    // The few rounds that may set a record are played in full, to find the battle that does.
    const notable = new BattleCounts(scoring.verdicts, length, 2);
    return {
      play(firstRound, rounds) {
        const notableRounds: number[] = [];
        simd.playLeads(firstRound, rounds, itemCounts, (round, leads) => {
          if (counts.readLeads(leads)) notableRounds.push(round);
          return counts.results;
        });
        for (const round of notableRounds) {
          kernel.play(round, 1, seatings, sheet);
          notable.read(sheet, tables, seatings, round, tables);
        }
      },
      tally() {
        const { sums, records } = notable.tally();
        const battles = BigInt(counts.battles.reduce((sum, each) => sum + each));
        const verdicts = new Float64Array(scoring.verdicts);
        for (const [result, verdict] of VERDICTS.entries()) verdicts[verdict] = counts.battles[result];
        const lengths = sums.lengths.map((_, bin) => (bin === length >> lengthShift(length) ? battles : 0n));
        const steps = [battles * BigInt(length)];
        return {
          sums: { verdicts: column(verdicts), lengths, steps, ...counts.sums(verdicts), census: column(itemCounts) },
          records,
        };
      },
    };
  };
  const maxRounds = maxRoundsOf(length, 2, tables);
  return { block: maxRounds, maxRounds, open };
}
