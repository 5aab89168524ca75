/** What some rounds add up to, column by column. Tallies are whole numbers, so they merge exactly and in any order. */
import { TIMEOUT } from "./outcome.ts";
import { endingOf, firstSeatsOf } from "./scoresheet.ts";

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

export function mergeTallies(a: Tally, b: Tally): Tally {
  return {
    rounds: a.rounds + b.rounds,
    sums: mergeByName(a.sums, b.sums, (left, right) => left.map((sum, index) => sum + right[index])),
    records: mergeByName(a.records, b.records, higher),
  };
}

/** Another version of the game keeps its columns in the same tally, under a prefix. This gives that version's own. */
export function unprefixed(prefix: string, { rounds, sums }: Tally): Tally {
  const own = Object.keys(sums).filter((name) => name.startsWith(prefix));
  return { rounds, sums: Object.fromEntries(own.map((name) => [name.slice(prefix.length), sums[name]])), records: {} };
}

export function column(counts: ArrayLike<number>): bigint[] {
  const sums = new Array<bigint>(counts.length);
  for (let index = 0; index < sums.length; index++) sums[index] = BigInt(counts[index]);
  return sums;
}

/** Points are counted in twelfths, so that two, three or four seats can share one. */
export const POINT = 12;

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

/** A verdict has four bits for the seats and four for the ending. */
export const MAX_SEATS = 4;
export const MAX_ENDINGS = 16;

const LENGTH_BINS = 64;

export function pairCount(entrants: number): number {
  return (entrants * (entrants - 1)) / 2;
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
  readonly points: Uint8Array;
  /** By verdict: 1 where the point is shared, other than by a timeout. */
  readonly drawn: Uint8Array;
}

export function scoringOf({ endings }: { readonly endings: readonly string[] }): Scoring {
  const verdicts = endings.length << MAX_SEATS;
  const results = new Uint8Array(verdicts * MAX_SEATS);
  const points = new Uint8Array(verdicts * MAX_SEATS);
  const drawn = new Uint8Array(verdicts);
  for (let verdict = 0; verdict < verdicts; verdict++) {
    const isFirst = Array.from({ length: MAX_SEATS }, (_, seat) => ((firstSeatsOf(verdict) >> seat) & 1) === 1);
    const sharers = isFirst.filter(Boolean).length;
    const timedOut = endings[endingOf(verdict)] === TIMEOUT;
    drawn[verdict] = sharers > 1 && !timedOut ? 1 : 0;
    isFirst.forEach((first, seat) => {
      results[verdict * MAX_SEATS + seat] = timedOut ? TIMED_OUT : !first ? LOSS : sharers > 1 ? DRAW : WIN;
      points[verdict * MAX_SEATS + seat] = first ? POINT / sharers : 0;
    });
  }
  return { verdicts, results, points, drawn };
}

export function tableCount(entrants: number, seats: number, opponents = 0): number {
  if (opponents > 0) return (entrants - opponents) * opponents;
  return seats === 2 && entrants > 1 ? entrants * (entrants - 1) : entrants;
}
