/** What a range of rounds adds up to. Tallies are whole numbers, so they merge exactly and in any order. */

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

export function column(counts: ArrayLike<number>): bigint[] {
  const sums = new Array<bigint>(counts.length);
  for (let index = 0; index < sums.length; index++) sums[index] = BigInt(counts[index]);
  return sums;
}
