import { expect } from "vitest";

/** Fails when the counts are too uneven for equal chances, or too even, each at about 1 in 30,000. */
export function expectUniform(counts: Iterable<number>, cells: number) {
  const seen = [...counts];
  expect(seen).toHaveLength(cells);
  const each = seen.reduce((sum, count) => sum + count) / cells;
  const statistic = seen.reduce((sum, count) => sum + (count - each) ** 2 / each, 0);
  // Wilson and Hilferty: the cube root of chi-squared is close to normal.
  const variance = 2 / (9 * (cells - 1));
  const z = (Math.cbrt(statistic / (cells - 1)) - (1 - variance)) / Math.sqrt(variance);
  expect(Math.abs(z)).toBeLessThan(4);
}

export function countBy(times: number, draw: (index: number) => unknown) {
  const counts = new Map();
  for (let index = 0; index < times; index++) {
    const key = draw(index);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts.values();
}
