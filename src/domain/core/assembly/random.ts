/** The streams of ../random.ts in AssemblyScript, four to a vector. Every number here is frozen as it is there. */

export const GOLDEN_RATIO: i32 = -1640531527;

@inline
export function mix(input: v128, salt: v128): v128 {
  const first = v128.xor(i32x4.mul(v128.xor(input, i32x4.shr_u(input, 16)), i32x4.splat(0x21f0aaad)), salt);
  const second = i32x4.mul(v128.xor(first, i32x4.shr_u(first, 15)), i32x4.splat(0x735a2d97));
  return v128.xor(second, i32x4.shr_u(second, 15));
}
