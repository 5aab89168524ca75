import { expect, test } from "vitest";
import { correctedQuantile } from "../../src/domain/core/statistics/intervals.ts";
import { tournament } from "../../src/index.ts";
import { covers, expectAbout95, MIRROR_16, seeds, soFar } from "./support.ts";

test.each([
  [[0.8, 0.9], "inside", /^Every figure that has a band is inside it. No band checks the items or the draw rate/],
  [[0.48, 0.52], "outside", /^Outside a band: seat 0 scores 8\d.\d%.*48% to 52%/],
  [[0.86, 0.9], "undecided", /^Undecided/],
])("a seat score of 0.862 against %j is %s", (seatScore, verdict, finding) => {
  const { bands, findings } = tournament({ ...MIRROR_16, rounds: 2000, bands: { seatScore } });
  expect(bands).toMatchObject({ verdict, checks: [{ band: "seatScore", index: 0, verdict }] });
  expect(findings[0]).toMatch(finding);
});

test("exact mode is never undecided", () => {
  const verdict = (most) =>
    tournament({ ...MIRROR_16, rounds: "exact", bands: { seatScore: [0, most] } }).bands.verdict;
  expect([verdict(0.86199), verdict(0.86198)]).toEqual(["inside", "outside"]);
});

test("every band checks all that it names, and one figure outside decides", () => {
  const bands = { seatScore: [0, 1], playerScore: [0.5, 0.5], itemEffect: [-0.05, 0.05], drawRate: [0, 0.1] };
  const result = tournament({ ...MIRROR_16, rounds: 3000, bands });
  const verdictsOf = (name) => result.bands.checks.filter(({ band }) => band === name).map(({ verdict }) => verdict);
  expect(["seatScore", "playerScore", "drawRate"].flatMap(verdictsOf)).toEqual(["inside", "inside", "inside"]);
  expect(verdictsOf("itemEffect")).toHaveLength(16);
  expect(result.bands.verdict).toBe("outside");
  expect(result.request.effects).toBe(true);
});

test("the corrected quantiles are the normal distribution's", () => {
  expect(correctedQuantile(1)).toBeCloseTo(1.959964, 6);
  expect(correctedQuantile(5)).toBeCloseTo(2.575829, 6);
  expect(correctedQuantile(50)).toBeCloseTo(3.290527, 6);
  expect(correctedQuantile(50_000)).toBeCloseTo(4.891638, 6);
});

test("the checks' intervals all hold together about 95% of the time", { tags: "slow" }, () => {
  const players = [0, 1, 2, 4].map((attack) => ({ attack }));
  const request = { ...MIRROR_16, players, bands: { seatScore: [0, 1], playerScore: [0, 1], drawRate: [0, 1] } };
  const truths = tournament({ ...request, rounds: "exact" }).bands.checks;
  const runs = seeds(500).map((seed) => soFar({ ...request, seed, rounds: 400 }).bands.checks);
  expectAbout95(runs.map((checks) => checks.every(({ value }, at) => covers(value, truths[at].value.estimate))));
});

test("a seat outside its band is told once, and what to try comes next", () => {
  const { findings } = tournament({ seed: 1, players: [{}], rounds: 20_000, bands: { seatScore: [0.48, 0.52] } });
  expect(findings.slice(0, 2)).toEqual([
    expect.stringMatching(/^Outside a band: seat 0/),
    expect.stringMatching(/^Try /),
  ]);
});

test("a seat that is inside its band is offered no remedy", () => {
  const { findings } = tournament({ seed: 1, players: [{}], bands: { seatScore: [0.7, 0.9] } });
  expect(findings).toEqual([expect.stringMatching(/^Every figure/), expect.stringMatching(/^Seat 0 is favoured/)]);
});

test.each([
  [{ players: [{}], config: { minDamage: 100 } }, /^Draws are common/],
  [{ players: [{ name: "Ada", attack: 99 }, { name: "Bo" }] }, /^Ada is the strongest/],
])("even seats do not come before what makes them look so: %j", (request, first) => {
  expect(tournament({ seed: 1, ...request }).findings[0]).toMatch(first);
});

test("a cup names its winner, and no other as the strongest", () => {
  const { findings } = tournament({ seed: 1, schedule: "knockout" });
  expect(findings[0]).toMatch(/^Baron Tumbleweed wins the cup/);
  expect(findings.join()).not.toContain("strongest");
});
