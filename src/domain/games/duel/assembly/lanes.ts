/** A batch of fights lies in columns, with one lane for each fight. */

export const LANES: i32 = 256;

/** Operations take this many lanes at a time, as four vectors. A value that all lanes share is one such group. */
export const GROUP: i32 = 8;
export const GROUP_BYTES: usize = 64;

/** What the caller fills in, by fight: its round, its two entrants, and 2 × item + seat for a swap, or else -1. */
export const ROUNDS = memory.data(LANES * 8, 64);
export const ENTRANTS = memory.data(2 * LANES * 4, 64);
export const SWAPS = memory.data(LANES * 4, 64);

export const MAX_ITEMS: i32 = 1000;

@inline
export function word(list: usize, index: i32): i32 {
  return load<i32>(list + (<usize>index << 2));
}

@inline
export function setWord(list: usize, index: i32, value: i32): void {
  store<i32>(list + (<usize>index << 2), value);
}
