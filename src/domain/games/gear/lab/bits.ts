/** A set of up to 30 places is one integer, with place 0 in the lowest bit. */

/** A set of 30 is a small integer in every engine, so passing one around allocates nothing. */
export const MAX_PLACES = 30;

export function lowestBit(set: number): number {
  return set & -set;
}

export function sizeOf(set: number): number {
  const pairs = (set - ((set >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function setOf(members: ArrayLike<number>): number {
  let set = 0;
  for (let index = 0; index < members.length; index++) set |= 1 << members[index];
  return set;
}

/** The highest place in a set that is not empty. */
export function highestPlace(set: number): number {
  return 31 - Math.clz32(set);
}
