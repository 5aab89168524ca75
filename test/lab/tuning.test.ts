import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { stepFor } from "../../src/domain/core/fields.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { tuningResultSchema } from "../../src/domain/lab/tuning/result.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";
import { tournament, tune } from "../../src/index.ts";
import { problemsOf } from "../support/problems.ts";
import { MIRROR_16, withConfig } from "./support.ts";

const FAIR = { ...MIRROR_16, bands: { seatScore: [0.48, 0.52] } };
const SMALL = { workBudget: 2_000_000 };
const solved = ({ tuned }) => tournament({ ...tuned, rounds: "exact" });

describe("the classic mirror match", () => {
  const result = tune(FAIR);

  test("goes from 0.862 into its band, as exact mode confirms", () => {
    expect(result.found).toBe(true);
    expect(result.before.seats[0].score.estimate).toBeCloseTo(0.862, 2);
    expect(solved(result).bands.verdict).toBe("inside");
    expect(solved(result).drawRate.estimate).toBeLessThan(0.0412 + 0.05);
    expect(result.steps).toBeLessThanOrEqual(35);
    expect(result.edits.filter(({ from }) => from === 0)).toEqual([]);
  });

  test("`tuned` is the request with the edits made, and passes its own gate", () => {
    const items = structuredClone(result.request.config.items);
    for (const { kind, index, name, field, from, to, steps } of result.edits) {
      expect([kind, name, from, steps]).toEqual(["item", items[index].name, items[index][field], Math.abs(to - from)]);
      expect(to).toBeGreaterThanOrEqual(0);
      items[index][field] = to;
    }
    expect(result.tuned.config).toEqual({ ...result.request.config, items });
    expect(result.tuned.seed).not.toBe(result.request.seed);
    expect(tournament(result.tuned).bands.verdict).toBe("inside");
    expect(v.parse(tuningResultSchema, result)).toEqual(result);
  });
});

/** Three slots in turn, with stats spread over 0 to 10. */
const sheetOf = (length) =>
  Array.from({ length }, (_, at) => ({
    name: `Item ${at}`,
    slot: ["head", "hand", "foot"][at % 3],
    attack: at % 3 === 0 ? 0 : (at * 7) % 11,
    defense: at % 3 === 1 ? 0 : (at * 5) % 11,
  }));

test.each([
  ["the built-in sample", {}],
  ["a sheet of 100 items", { players: [{}], config: { items: sheetOf(100) }, bands: { seatScore: [0.4, 0.6] } }],
])("items alone even out the seats of %s, within the default budget", { tags: "slow" }, (_, request) => {
  const { before, found, tuned } = tune({ seed: "demo", bands: FAIR.bands, ...request });
  expect([before.bands.verdict, found]).toEqual(["outside", true]);
  expect(tournament({ ...tuned, seed: "another", rounds: 1_000_000 }).bands.verdict).toBe("inside");
});

test("a seat bonus spares a long sheet its many edits", () => {
  const request = { ...withConfig(FAIR, { items: sheetOf(300) }), tuning: { vary: ["items", "seatBonus"] } };
  const { found, steps } = tune({ ...request, bands: { seatScore: [0.45, 0.55] } }, SMALL);
  expect(found).toBe(true);
  expect(steps).toBeLessThan(10);
});

test("a failure on the longest sheet comes closer, and says what to try next", { tags: "slow" }, () => {
  const { found, before, after, findings } = tune(withConfig(FAIR, { items: sheetOf(1000) }), { workBudget: 1e7 });
  expect(found).toBe(false);
  expect(findings.filter((finding) => /^(Raise|Lower)/.test(finding))).toHaveLength(3);
  expect(after.seats[0].score.high).toBeLessThan(before.seats[0].score.low);
  expect(findings.slice(-2)).toEqual([
    expect.stringContaining('Let "seatBonus" vary too'),
    expect.stringContaining("such as 40,000,000"),
  ]);
});

test("the same request and budget give the same result, with progress that only rises", { tags: "slow" }, () => {
  const plan = planTuning(BUILT_IN_GAMES, { ...FAIR, seed: undefined }, 1_000_000);
  const [run, progress] = [plan.start(), []];
  while (!run.isOver) {
    const { from } = run.stage;
    run.add(plan.perform(run.shard({ from, to: run.shardEnd(from, 20_000) })));
    progress.push(run.progress.done / run.progress.total);
  }
  expect(tune(plan.request, { workBudget: 1_000_000 })).toEqual(run.result());
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect([progress[0] > 0, progress.at(-1) <= 1]).toEqual([true, true]);
});

test("locks and ranges are kept to, and steps suit the sheet's scale", { tags: "slow" }, () => {
  const items = MIRROR_16.config.items.map((item) => ({
    ...item,
    attack: item.attack * 50,
    defense: item.defense * 50,
  }));
  const tuning = { lock: ["Iron Boots", "Blazing Axe"], ranges: { "Heavy Mace": { attack: [100, 300] } } };
  const { edits, tuned } = tune({ ...withConfig(FAIR, { items }), tuning }, SMALL);
  expect(edits.filter(({ name }) => tuning.lock.includes(name))).toEqual([]);
  expect(edits.every(({ from, to, steps }) => Math.abs(to - from) === 50 * steps)).toBe(true);
  expect(tuned.config.items[2].attack).toSatisfy((attack) => attack >= 100 && attack <= 300);
});

test.each([
  [[1, 4, 9, 100], 1],
  [[0.1, 0.4, 0.9], 0.1],
  [[120, 375, 851], 20],
  [[300], 20],
  [[0, 0], 1],
])("the step for %j is %d", (values, step) => {
  expect(stepFor(values)).toBe(step);
});

test("a seat bonus is found in the fewest steps there are", () => {
  const result = tune({
    ...MIRROR_16,
    rounds: "exact",
    bands: { seatScore: [0.45, 0.55] },
    tuning: { vary: ["seatBonus"] },
  });
  expect(result.edits).toMatchObject([{ kind: "seatBonus", index: 1, from: 0, to: 5 }]);
  expect(result.after.seats).toEqual(solved(result).seats);
  const fewer = withConfig({ ...result.tuned }, { seatBonus: [{}, { defense: 4 }] });
  expect(tournament(fewer).bands.verdict).toBe("outside");
});

test("players' stats are evened out, even from where one never wins", { tags: "slow" }, () => {
  const players = [
    { name: "Ada", attack: 5, defense: 5 },
    { name: "Bo", attack: 40, defense: 5 },
  ];
  const tuning = { vary: ["players"], lock: ["Ada"] };
  const { found, tuned } = tune({ ...MIRROR_16, players, bands: { playerScore: [0.49, 0.51] }, tuning }, SMALL);
  expect([found, tuned.players[1].attack + tuned.players[1].defense]).toEqual([true, 10]);
});

test("an overpowered item is brought into its band", () => {
  const items = [2, 3, 4, 4, 5, 5, 6, 7, 20].map((attack, at) => ({ name: `Boot ${at}`, slot: "foot", attack }));
  const request = { seed: 1, players: [{ bot: "random" }], config: { items, poolSize: 6 } };
  const { found, edits } = tune({ ...request, bands: { itemEffect: [-0.35, 0.35] } }, { workBudget: 8_000_000 });
  expect(found).toBe(true);
  expect(edits).toContainEqual(expect.objectContaining({ name: "Boot 8", field: "attack" }));
});

test("it does not even out items by letting one seat win everything", { tags: "slow" }, () => {
  // A large enough seat bonus leaves no item any effect.
  const request = { seed: "a", players: [{}], bands: { itemEffect: [-0.05, 0.05] }, tuning: { vary: ["seatBonus"] } };
  const bought = tournament(withConfig(request, { seatBonus: [{ attack: 60 }] }));
  expect(bought.bands.verdict).toBe("inside");
  const { found, before, after } = tune(request, { workBudget: 8_000_000 });
  expect(found).toBe(false);
  expect(after.seats[0].score.estimate).toBeLessThan(before.seats[0].score.estimate + 0.07);
});

test("it does not buy fairness with draws", { tags: "slow" }, () => {
  // A floor on damage that nobody can pass would make every battle a draw, and both scores a half.
  const request = { ...withConfig(FAIR, { minDamage: 0 }), tuning: { vary: ["minDamage"], step: 5 } };
  const result = tune(request, SMALL);
  expect(result.found).toBe(false);
  expect(result.after.drawRate.estimate).toBeLessThan(0.5);
  expect(result.findings.at(-1)).toContain('"drawRate"');
  expect(tune({ ...request, bands: { ...FAIR.bands, drawRate: [0, 1] } }, SMALL).found).toBe(true);
});

test("when nothing meets the bands, it says so and shows the closest", () => {
  const { found, edits, findings, after } = tune({ ...FAIR, tuning: { vary: ["order"] } }, SMALL);
  expect([found, after.bands.verdict]).toEqual([false, "outside"]);
  expect(edits).toEqual([
    { kind: "option", index: null, name: "Rules", field: "order", from: "alternate", to: "snake", steps: 1 },
  ]);
  expect(findings[0]).toMatch(/^No change was found that meets the bands. The closest is 1 edit/);
});

test("a game that is inside its bands is left alone", () => {
  expect(tune({ ...FAIR, players: [{ bot: "random" }] }, SMALL)).toMatchObject({ found: true, edits: [], steps: 0 });
});

test.each([1, 2, 3])(
  "seed %i: edits that only luck favoured are not offered as the closest",
  { tags: "slow" },
  (seed) => {
    // None of these options moves seat 0's 53% by as much as the run's own error.
    const tuning = { vary: ["contested"], ranges: { config: { castleSupply: [7, 10], knightStrength: [6, 8] } } };
    const request = { game: "castles", seed, players: [{ bot: "random" }], bands: { seatScore: [0.4, 0.5] }, tuning };
    const { found, edits, steps, before, after, findings } = tune(request, SMALL);
    expect({ found, edits, steps, after }).toEqual({ found: false, edits: [], steps: 0, after: before });
    expect(findings[0]).toBe("No change was found that meets the bands, or that comes closer to them.");
  },
);

test("castles is tuned by its options", { tags: "slow" }, () => {
  const request = { game: "castles", seed: 1, players: [{ bot: "random" }], config: { castleSupply: 2 } };
  const tuning = { ranges: { config: { castleSupply: [2, 12] } } };
  const { before, found, edits } = tune({ ...request, bands: { seatScore: [0.42, 0.58] }, tuning }, SMALL);
  expect([before.bands.verdict, found, edits]).toMatchObject(["outside", true, [{ field: "castleSupply" }]]);
});

test("soccer is tuned by its players' speed", { tags: "slow" }, () => {
  const players = [{ name: "Hare", speed: 400 }, { name: "Tortoise" }];
  const config = { pointsToWin: 1, maxTicks: 3000, playerSpeed: 200 };
  const request = { game: "soccer", seed: 1, players, config, tuning: { ranges: { Tortoise: { speed: [200, 500] } } } };
  const { before, found, edits } = tune({ ...request, bands: { playerScore: [0.3, 0.7] } });
  expect([before.bands.verdict, found, edits]).toMatchObject(["outside", true, [{ name: "Tortoise", from: null }]]);
  expect(edits[0].to).toBeGreaterThan(200);
});

test.each([
  [MIRROR_16, "/bands", "needs bands"],
  [{ ...FAIR, patch: {} }, "/patch", "one version"],
  [{ ...FAIR, tuning: { vary: ["item"] } }, "/tuning/vary/0", 'Did you mean "items"'],
  [{ ...FAIR, tuning: { lock: ["Wooly Hat"] } }, "/tuning/lock/0", '"Woolly Hat"'],
  [{ ...FAIR, tuning: { vary: ["players"], lock: ["Mirror"] } }, "/tuning/lock", "nothing to tune"],
  [
    { ...FAIR, tuning: { ranges: { "Woolly Hat": { attack: [0, 5] } } } },
    "/tuning/ranges/Woolly Hat/attack",
    '"defense"',
  ],
  [{ game: "castles", players: [{}], bands: FAIR.bands }, "/tuning/vary", '"castleSupply"'],
  [{ ...FAIR, players: [{ bot: "optimal" }], config: { minDamage: 0 } }, "", "work budget of at least"],
])("refusal %#: at the right place, with the cause", (request, pointer, cause) => {
  expect(problemsOf(() => tune(request, SMALL))).toEqual([{ pointer, detail: expect.stringContaining(cause) }]);
});
