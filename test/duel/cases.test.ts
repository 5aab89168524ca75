/** @module-tag slow */
import { expect, test } from "vitest";
import { tournament } from "../../src/index.ts";
import { readJson } from "./support.ts";

const ROUNDS = 50_000;

test.each(readJson("test/cases/duels.json"))(
  "$about, by $source",
  ({ request, odds, samples = Number.POSITIVE_INFINITY }) => {
    const { standings } = tournament({ ...request, seed: "cases", rounds: ROUNDS });
    const first = standings.find(({ entrant }) => entrant === 0);
    for (const [result, share] of Object.entries<number>(odds)) {
      // A round's two seatings share their rolls, so they count as one sample.
      const error = Math.sqrt(share * (1 - share) * (1 / ROUNDS + 1 / samples));
      expect(Math.abs(first[result] / (2 * ROUNDS) - share), result).toBeLessThanOrEqual(4 * error);
    }
  },
);

test("the mirror match agrees with a simulator of it in C", () => {
  const { length, items } = tournament({ ...readJson("test/cases/duel-mirror.json"), rounds: 400_000 });
  expect(length.mean).toBeCloseTo(4.78, 1);
  expect(items[0].score).toBeCloseTo(0.622, 2);
});
