import { expect, test } from "vitest";
import { readCase } from "../support/cases.ts";
import { seeds, soFar } from "./support.ts";

// Its true draw rate is 0.00404, just inside its band.
const request = readCase("false-outside.json");

test.each([10, 41, 130, 250])(
  "in %d rounds, a rare event inside its band is seldom called outside",
  { tags: "slow" },
  (rounds) => {
    const verdicts = seeds(400).map((seed) => soFar({ ...request, seed, rounds }).bands.verdict);
    expect(verdicts.filter((verdict) => verdict === "outside").length).toBeLessThanOrEqual(0.05 * 400);
  },
);

test("a rare event that is far outside its band is still called so", () => {
  expect(soFar({ ...request, rounds: 2000, bands: { drawRate: [0, 0.0001] } }).bands.verdict).toBe("outside");
});
