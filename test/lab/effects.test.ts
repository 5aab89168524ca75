import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { tournament } from "../../src/index.ts";
import { gearConfigs } from "../support/gear.ts";
import { covers, expectAbout95, MIRROR_30, seeds, soFar, withConfig } from "./support.ts";

const boots = (attacks) => attacks.map((attack, item) => ({ name: `Boot ${item}`, slot: "foot", attack }));

test("a planted overpowered item ranks first in at least 99 of 100 seeds", { tags: "slow" }, () => {
  const firsts = seeds(100).filter((seed) => {
    const planted = { name: "Planted", slot: "foot", attack: seed % 2 ? 20 : 1, defense: seed % 2 ? 0 : 14 };
    const items = MIRROR_30.config.items.toSpliced(seed % 30, 0, planted);
    const [first] = soFar({ ...withConfig(MIRROR_30, { items }), seed, rounds: 1000, effects: true }).effects;
    return first.name === "Planted" && first.flag === "strong";
  });
  expect(firsts.length).toBeGreaterThanOrEqual(99);
});

test("among interchangeable items, something is flagged in at most 10 of 100 seeds, even with no band", {
  tags: "slow",
}, () => {
  // Each is worth 8, but tie-breaks and the floor make any one replacement matter.
  const items = seeds(20).map((item) => ({ name: `Boot ${item}`, slot: item % 2 ? "left" : "right", attack: 8 }));
  const config = { items, overflow: "discard", slots: { left: { capacity: 2 }, right: { capacity: 2 } } };
  const request = { players: [{ bot: "random" }], config, rounds: 400, bands: { itemEffect: [0, 0] } };
  const runs = seeds(100).map((seed) => soFar({ ...request, seed }).effects);
  expect(runs[0].some(({ score }) => score.estimate !== 0)).toBe(true);
  expect(runs.filter((effects) => effects.some(({ flag }) => flag !== null)).length).toBeLessThanOrEqual(10);
});

test("the intervals cover a worked answer about 95% of the time", { tags: "slow" }, () => {
  // In a pool of two, seat 0 takes the better item and seat 1 has a start of 2.
  const attacks = [0, 1, 3, 6, 8];
  const margin = (a, b) => Math.abs(a - b) - 2;
  const cases = [0, 1, 6, 8].flatMap((other) =>
    [0, 1, 6, 8].flatMap((stand) => (stand === other ? [] : { sign: 3 > other ? 1 : -1, other, stand })),
  );
  const mean = (measure) =>
    cases.reduce(
      (sum, { sign, other, stand }) => sum + sign * (measure(margin(3, other)) - measure(margin(stand, other))),
      0,
    ) / cases.length;
  const config = { items: boots(attacks), poolSize: 2, seatBonus: [{}, { attack: 2 }] };
  const rows = seeds(400).map((seed) =>
    soFar({ seed, rounds: 1000, players: [{}], config, effects: true }).effects.find(({ item }) => item === 2),
  );
  expectAbout95(rows.map((row) => covers(row.score, mean(Math.sign) / 2)));
  expectAbout95(rows.map((row) => covers(row.margin, mean(Number))));
});

test.each([[[0, 1, 2, 3, 14]], [[14, 3, 2, 1, 0]]])(
  "under the random bot, the order of %j makes no difference",
  (attacks) => {
    const config = { items: boots(attacks), poolSize: 4 };
    const [best] = soFar({ seed: 1, rounds: 4000, players: [{ bot: "random" }], config, effects: true }).effects;
    expect(attacks[best.item]).toBe(14);
    expect(best.margin.estimate).toBeCloseTo(14 - 1.5, 1);
    // It always wins for its taker, who would otherwise be as likely to win as to lose.
    expect(best.score.estimate).toBeCloseTo(0.5, 1);
  },
);

test("where every item is dealt, a blank stands in", () => {
  const config = { items: boots([5, 2]), poolSize: 2 };
  const { effects } = tournament({ seed: 1, rounds: 50, players: [{}], config, effects: true });
  // Without the 5, seat 0 leads by 2 instead of 3. Without the 2, seat 1 trails by 5 instead of 3.
  expect(effects.map(({ name, margin }) => [name, margin.estimate])).toEqual([
    ["Boot 1", 2],
    ["Boot 0", 1],
  ]);
});

test("a worthless item is dead, a banned one is left out, and an added one is measured", () => {
  const patch = { ban: ["Heavy Mace"], add: [{ name: "Cursed Boots", slot: "foot", defense: -9 }] };
  const { effects, findings } = tournament({ ...MIRROR_30, rounds: 3000, effects: true, patch });
  expect(effects.at(-1)).toMatchObject({ item: 30, name: "Cursed Boots", flag: "dead" });
  expect(effects.map(({ name }) => name)).not.toContain("Heavy Mace");
  expect(findings.join(" ")).toMatch(/Cursed Boots is dead weight.*"classic" bot/);
});

test("squares of the largest margins add exactly", () => {
  const config = { items: boots([999_999.99, 0]), poolSize: 2 };
  const { sums } = planTournament(BUILT_IN_GAMES, { seed: 1, players: [{}], config, effects: true }).play(0, 70_000);
  expect(sums.effects[4]).toBe(99_999_999n ** 2n * 70_000n);
});

test("the optimal bot's effects match the power bot's where the two draft alike", { tags: "slow" }, () => {
  const property = fc.property(gearConfigs({ mostItems: 12, mostPool: 6 }), ({ items, poolSize }) => {
    const distinct = items.slice(0, 12).map(({ name }, at) => ({ name, slot: "any", attack: 2 ** at }));
    const config = { items: distinct, poolSize, slots: { any: { capacity: 30 } } };
    const [optimal, power] = ["optimal", "power"].map(
      (bot) => tournament({ seed: 1, rounds: 10, players: [{ bot }], config, effects: true }).effects,
    );
    expect(optimal).toEqual(power);
  });
  fc.assert(property, { seed: 3, numRuns: 15 });
});
