import { expect, test } from "vitest";
import { battle, tournament, tune } from "../../src/index.ts";
import { attempt, readJson } from "./support.ts";

const RPG = { ...readJson("examples/duels/rpg.json"), seed: "lab", rounds: 2000 };
const scores = ({ standings }) => Object.fromEntries(standings.map(({ name, score }) => [name, score.estimate]));

/** One strike each, and any hit kills. A fighter then scores a half, plus half of its lead in `hit`. */
const oneBlow = (items, rest = {}) => ({
  game: "duel",
  effects: true,
  players: [{}],
  config: {
    stats: { hp: 1, hit: 0.1, weight: 0 },
    damage: "chance(a.hit)",
    maxTurns: 1,
    canUse: "item.weight < 1",
    items,
    ...rest,
  },
});
const WEAPONS = [0.1, 0.3, 0.8].map((hit) => ({ name: `W${hit}`, slot: "weapon", hit }));

test("an item is measured against the other usable ones of its slot, or against an empty place", () => {
  const items = [
    ...WEAPONS,
    { name: "Heavy", slot: "weapon", hit: -5, weight: 1 },
    { name: "Ring", slot: "ring", hit: 0.1 },
  ];
  const { effects } = tournament({ ...oneBlow(items), seed: 1, rounds: 100_000 } as never);
  expect(Object.fromEntries(effects.map(({ name, score }) => [name, score.estimate]))).toEqual({
    "W0.1": expect.closeTo(-0.225, 2),
    "W0.3": expect.closeTo(-0.075, 2),
    "W0.8": expect.closeTo(0.3, 2),
    Ring: expect.closeTo(0.05, 2),
  });
});

test("effect intervals cover the truth in 93% to 99% of 400 seeds", { tags: "slow" }, () => {
  const truths = [-0.225, -0.075, 0.3];
  const covered = [0, 0, 0];
  for (let seed = 0; seed < 400; seed++) {
    for (const { item, score } of tournament({ ...oneBlow(WEAPONS), seed, rounds: 600 } as never).effects) {
      covered[item] += Number(score.low <= truths[item] && truths[item] <= score.high) / 400;
    }
  }
  expect(covered.filter((share) => share < 0.93 || share > 0.99)).toEqual([]);
});

test("items that no formula tells apart have an effect of exactly 0, since both fights have the same rolls", () => {
  const items = ["Red", "Blue"].map((name) => ({ name, slot: "cape" }));
  const { effects } = tournament({
    ...RPG,
    config: { ...RPG.config, items: [...RPG.config.items, ...items] },
    effects: true,
  });
  const capes = effects.filter(({ slot }) => slot === "cape");
  expect(capes.map(({ score, margin }) => [score.estimate, margin.estimate])).toEqual([
    [0, 0],
    [0, 0],
  ]);
});

test("an empty patch changes exactly nothing", () => {
  const { patch } = tournament({ ...RPG, patch: {} });
  expect([...patch.seats, ...patch.standings].map(({ change }) => change.estimate)).toEqual([0, 0, 0, 0, 0]);
});

test.each([
  [{ players: { Mage: { hp: 95 } } }, { players: RPG.players.with(2, { ...RPG.players[2], hp: 95 }) }],
  [{ config: { options: { critBonus: 3 } } }, { config: { ...RPG.config, options: { critBonus: 3 } } }],
  [{ config: { strike: null, damage: "a.atk" } }, { config: { ...RPG.config, strike: undefined, damage: "a.atk" } }],
  [
    { edit: { "Iron Sword": { crit: 0.5 } } },
    { config: { ...RPG.config, items: RPG.config.items.with(0, { ...RPG.config.items[0], crit: 0.5 }) } },
  ],
])("the patch %j plays as the request that it describes", (patch, changes) => {
  expect(scores(tournament({ ...RPG, patch }))).toEqual(scores(tournament({ ...RPG, ...changes })));
  expect(scores(tournament({ ...RPG, patch }))).not.toEqual(scores(tournament(RPG)));
});

test("a patch's options merge by name and keep their bounds, and its mistakes point into it", () => {
  const config = { ...RPG.config, options: { critBonus: { default: 2, max: 4 }, spare: 1 } };
  const patched = (changes) =>
    attempt(() => tournament({ ...RPG, rounds: 1, config, patch: { config: changes } }).patched.config.options);
  expect(patched({ options: { critBonus: 3 } })).toEqual({ critBonus: { default: 3, max: 4 }, spare: 1 });
  expect(patched({ options: { critBonus: 5 } })).toMatch(/^\/patch\/config\/options\/critBonus: /);
  expect(patched({ options: { critbonus: 3 } })).toMatch(
    /^\/patch\/config\/options\/critbonus: .*Did you mean "critBonus"/,
  );
  expect(patched({ options: { toll: 3 }, turnEnd: "a.hp -= toll" })).toMatchObject({ toll: 3 });
  expect(patched({ strike: "b.hp -= a.akt" })).toMatch(/^\/patch\/config\/strike: At character 11/);
  expect(patched({ strike: "b.hp -= 1 / (turn - 1)" })).toMatch(/^\/patch\/config\/strike: .*divides by zero/);
  expect(patched({ stats: { hp: 1 }, strike: "b.hp = 0" })).toMatch(/^\/patch\/config\/stats: /);
});

test("banning an item leaves the other draws as they were", { tags: "slow" }, () => {
  const worn = (round, patch) =>
    battle({ game: "duel", seed: 1, round, patch }).state.fighters.flatMap(({ gear }) => gear);
  for (let round = 0; round < 20; round++) {
    const [before, after] = [worn(round, {}), worn(round, { ban: ["Iron Sword"] })];
    expect(after.map((item, place) => (before[place] === 0 && item > 0 ? 0 : item))).toEqual(before);
  }
});

test("a tuning evens the classes out, and discards a value that breaks a formula", { tags: "slow" }, () => {
  const config = { ...RPG.config, turnEnd: "x = sqrt(0 - abs(critBonus - 2))" };
  const request = {
    ...RPG,
    rounds: undefined,
    config,
    bands: { playerScore: [0.46, 0.54] },
    tuning: { vary: ["players", "critBonus"] },
  };
  const tuned = tune(request);
  expect(tuned.found).toBe(true);
  const checked = tournament({ ...tuned.tuned, seed: "fresh", rounds: 20_000 });
  expect(Object.values<number>(scores(checked)).filter((score) => Math.abs(score - 0.5) > 0.05)).toEqual([]);
});

test("a knockout's examples replay to the results that it counted", () => {
  const { examples, request, length } = tournament({ game: "duel", seed: 1, rounds: 300, schedule: "knockout" });
  const { round, seating } = examples.find(({ about }) => about === "The longest battle");
  const players = seating.map((entrant) => request.players[entrant]);
  expect(battle({ game: "duel", seed: 1, round, players } as never).state.turn).toBe(length.max);
});
