/** What some rounds add up to, column by column. Tallies are whole numbers, so they merge exactly and in any order. */
import { cached } from "./cache.ts";
import { LIMITS } from "./limits.ts";
import { TIMEOUT } from "./outcome.ts";
import { endingOf, firstSeatsOf, NARROW_SEATS, verdictOf } from "./scoresheet.ts";
import { type Sides, setOf, sharersOf, sidesAt } from "./sides.ts";

/** The battle that holds a record, such as the longest. */
export interface RecordHolder {
  readonly value: number;
  readonly round: number;
  readonly seating: readonly number[];
}

export interface Tally {
  readonly rounds: number;
  /** Named columns that merge by adding. Sums of squares pass 2^53 in a large tournament. */
  readonly sums: Readonly<Record<string, readonly bigint[]>>;
  /** Named records that merge by keeping the highest value, and among equals the earliest round. */
  readonly records: Readonly<Record<string, RecordHolder>>;
}

export const EMPTY_TALLY: Tally = { rounds: 0, sums: {}, records: {} };

function mergeByName<T>(
  a: Readonly<Record<string, T>>,
  b: Readonly<Record<string, T>>,
  merge: (a: T, b: T) => T,
): Record<string, T> {
  const merged = { ...a, ...b };
  for (const name of Object.keys(a)) if (Object.hasOwn(b, name)) merged[name] = merge(a[name], b[name]);
  return merged;
}

function higher(a: RecordHolder, b: RecordHolder): RecordHolder {
  return a.value > b.value || (a.value === b.value && a.round <= b.round) ? a : b;
}

export function mergeSums(a: Tally["sums"], b: Tally["sums"]): Tally["sums"] {
  return mergeByName(a, b, (left, right) => left.map((sum, index) => cellOf(sum + right[index])));
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  return {
    rounds: a.rounds + b.rounds,
    sums: mergeSums(a.sums, b.sums),
    records: mergeByName(a.records, b.records, higher),
  };
}

/** Another version of the game keeps its columns in the same tally, under a prefix. This gives that version's own. */
export function unprefixed(prefix: string, { rounds, sums }: Tally): Tally {
  const own = Object.keys(sums).filter((name) => name.startsWith(prefix));
  return { rounds, sums: Object.fromEntries(own.map((name) => [name.slice(prefix.length), sums[name]])), records: {} };
}

/** Every new `bigint` is an object on the heap, and most of a wide tally's cells are small, so those are shared. */
const SMALL_SUMS = Array.from({ length: 256 }, (_, sum) => BigInt(sum));

export function cellOf(sum: number | bigint): bigint {
  return sum >= 0 && sum < SMALL_SUMS.length ? SMALL_SUMS[Number(sum)] : BigInt(sum);
}

export function column(counts: ArrayLike<number>): bigint[] {
  const sums = new Array<bigint>(counts.length);
  for (let index = 0; index < sums.length; index++) sums[index] = cellOf(counts[index]);
  return sums;
}

/** Points are counted in twelfths, so that two, three or four seats can share one. */
export const POINT = 12;

/** What a point is counted in where there are this many seats. Any number up to eight divides 840. */
export function pointAt(seats: number): number {
  return seats > NARROW_SEATS ? 840 : POINT;
}

/** How a battle went for one side. These start each row of the `entrants` and `pairs` columns. */
export const WIN = 0;
export const DRAW = 1;
export const LOSS = 2;
export const TIMED_OUT = 3;

/** A row of `entrants`. "Squared" always means a round's total, squared, then summed over rounds. */
export const ENTRANT = { points: 4, pointsSquared: 5, width: 6 } as const;

/** A row of `offers`. Only a knockout has it, since only there do the points on offer differ from round to round. */
export const OFFER = { squared: 0, byPoints: 1, width: 2 } as const;

/** A row of `pairs`, as the earlier entrant sees it. Points here are halves, and a meeting is a shared table. */
export const PAIR = { halvesSquared: 4, meetingsSquared: 5, halvesByMeetings: 6, width: 7 } as const;

/** By `WIN`, `DRAW`, `LOSS` and `TIMED_OUT`: the halves that one side of a pair takes. */
export const HALVES = Uint8Array.of(2, 1, 0, 1);

/** By the same: how it went for the other side. */
export const REVERSED = Uint8Array.of(LOSS, DRAW, WIN, TIMED_OUT);

/** A verdict has eight bits for the seats and four for the ending. */
export const MAX_SEATS = 8;
export const MAX_ENDINGS = 16;

const LENGTH_BINS = 64;

export function pairCount(entrants: number): number {
  return (entrants * (entrants - 1)) / 2;
}

/**
 * How many of the first entrants are paired with all the later ones. Opponents never meet, so a large gauntlet has
 * only its players' pairs. A small one has them all, since stored tallies and their ratings do.
 */
export function pairedCount(entrants: number, opponents = 0): number {
  return entrants > LIMITS.entrants ? entrants - opponents : entrants;
}

/** The rows of `pairs`. */
export function pairRows(entrants: number, opponents = 0): number {
  return pairCount(entrants) - pairCount(entrants - pairedCount(entrants, opponents));
}

/** Pairs run (0, 1), (0, 2), ..., (1, 2), and so on. */
export function pairIndex(earlier: number, later: number, entrants: number): number {
  return pairCount(entrants) - pairCount(entrants - earlier) + later - earlier - 1;
}

/** Lengths are binned by dropping this many low bits. */
export function lengthShift(longest: number): number {
  let shift = 0;
  while (longest >> shift >= LENGTH_BINS) shift++;
  return shift;
}

/** What each verdict means for each seat. Both tables are indexed by `verdict * MAX_SEATS + seat`. */
export interface Scoring {
  readonly verdicts: number;
  readonly results: Uint8Array;
  readonly points: Uint16Array;
  /** How many of `points` make one. */
  readonly point: number;
  /** By seat: the set of those on its side, which it does not meet as rivals. */
  readonly allies: readonly number[];
  /** By verdict: 1 where the point is shared, other than by a timeout. */
  readonly drawn: Uint8Array;
}

interface Scored extends Sides {
  readonly endings: readonly string[];
  readonly seats?: readonly number[];
}

/** It serves every size of table that the game allows. */
export const scoringOf = cached((game: Scored): Scoring => {
  const { endings, seats = [] } = game;
  const most = Math.max(NARROW_SEATS, ...seats);
  const verdicts = verdictOf((1 << most) - 1, endings.length - 1) + 1;
  const point = pointAt(most);
  const results = new Uint8Array(verdicts * MAX_SEATS);
  const points = new Uint16Array(verdicts * MAX_SEATS);
  const drawn = new Uint8Array(verdicts);
  const sharing = Array.from({ length: 1 << most }, (_, first) => sharersOf(game, first));
  for (let verdict = 0; verdict < verdicts; verdict++) {
    const first = firstSeatsOf(verdict);
    const sharers = sharing[first];
    const timedOut = endings[endingOf(verdict)] === TIMEOUT;
    drawn[verdict] = sharers > 1 && !timedOut ? 1 : 0;
    for (let seat = 0; seat < most; seat++) {
      const isFirst = ((first >> seat) & 1) === 1;
      results[verdict * MAX_SEATS + seat] = timedOut ? TIMED_OUT : !isFirst ? LOSS : sharers > 1 ? DRAW : WIN;
      points[verdict * MAX_SEATS + seat] = isFirst ? point / sharers : 0;
    }
  }
  const allies = sidesAt(game, most).map(setOf);
  const bySeat = Array.from({ length: most }, (_, seat) => allies.find((side) => (side >> seat) & 1) ?? 0);
  return { verdicts, results, points, point, allies: bySeat, drawn };
});

export function tableCount(entrants: number, seats: number, opponents = 0): number {
  if (opponents > 0) return (entrants - opponents) * opponents;
  return seats === 2 && entrants > 1 ? entrants * (entrants - 1) : entrants;
}
