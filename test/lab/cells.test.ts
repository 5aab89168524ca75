import { describe, expect, test } from "vitest";
import { differencesOf } from "../../src/domain/lab/differences.ts";
import { tournament, tune } from "../../src/index.ts";

const chart = { default: 1, rows: { fire: { grass: 3 }, grass: { fire: 1 } } };
const config = {
  stats: { hp: 60, atk: 5, element: "fire", blow: { type: "dice", default: "1d6" }, playouts: 0 },
  tables: { chart },
  damage: "(a.atk + a.playouts + roll(a.blow)) * chart[a.element][b.element]",
  equip: "fixed",
  items: [{ name: "Torch", slot: "hand", atk: 1 }],
};
const players = [
  { name: "Ember", gear: ["Torch"] },
  { name: "Moss", element: "grass", atk: 6 },
];
const request = { game: "duel", seed: "cells", rounds: 400, players, config };
const withEntry = (grass) => ({ ...config, tables: { chart: { ...chart, rows: { ...chart.rows, fire: { grass } } } } });
const scores = ({ standings }) => Object.fromEntries(standings.map(({ name, score }) => [name, score.estimate]));

describe("a table's entry", () => {
  test("is patched as if the request had it", () => {
    const result = tournament({ ...request, patch: { lists: { tables: { edit: { chart: { "fire.grass": 1 } } } } } });
    expect(scores(result)).toEqual(scores(tournament({ ...request, config: withEntry(1) })));
    expect(differencesOf(result.request, result.patched)).toEqual([
      { kind: "table", change: "changed", name: "chart", field: "fire.grass", from: 3, to: 1 },
    ]);
  });

  test("is swept", () => {
    const sweep = { list: "tables", row: "chart", field: "fire.grass", values: [0.5, 1] };
    const { points } = tournament({ ...request, sweep }).sweep;
    expect(points.map(scores)).toEqual([0.5, 1].map((to) => scores(tournament({ ...request, config: withEntry(to) }))));
  });

  test("is tuned, when its table or its own address opens it", { tags: "slow" }, () => {
    const bands = { playerScore: [0.4, 0.6] };
    const vary = [{ list: "tables", row: "chart", field: "fire.grass" }];
    const tuning = tune({ ...request, bands, tuning: { vary, step: 0.05 } }, { workBudget: 1e6 });
    expect(tuning.edits).toMatchObject([{ kind: "table", index: null, name: "chart", field: "fire.grass", from: 3 }]);
    expect(tuning.tuned.config).toMatchObject(withEntry(tuning.edits[0].to));
    expect(tuning.edits[0].to).toBeCloseTo(1, 0);
    const whole = tune({ ...request, bands, tuning: { vary: ["chart"], lock: vary } }, { workBudget: 1e6 });
    expect(whole.edits.length).toBeGreaterThan(0);
    expect(whole.edits.filter(({ kind, field }) => kind !== "table" || field === "fire.grass")).toEqual([]);
  });
});

test("an item is swept", () => {
  const even = { ...request, config: withEntry(1) };
  const { sweep, findings } = tournament({
    ...even,
    sweep: { list: "items", row: "Torch", field: "atk", values: [0, 3] },
  });
  const patched = (atk) => scores(tournament({ ...even, patch: { edit: { Torch: { atk } } } }));
  expect(sweep.points.map(scores)).toEqual([0, 3].map(patched));
  expect(findings.join(" ")).toContain("at Torch's atk 3");
});

test("a renamed item is still worn, and null takes its stat away", () => {
  const { patched } = tournament({ ...request, patch: { edit: { Torch: { name: "Brand", atk: null } } } });
  expect(patched.config.items).toEqual([{ name: "Brand", slot: "hand" }]);
  expect(patched.players[0].gear).toEqual(["Brand"]);
});

test("a step of dice, or of a stat with any name, weighs what the same step of attack does", () => {
  const { weights } = tournament({ ...request, config: withEntry(1), weights: true });
  const of = (name) => weights.find(({ stat }) => stat === name);
  expect(of("atk")).toMatchObject({ step: 1, score: { low: expect.toSatisfy((low) => low > 0.1) } });
  expect([of("blow").score, of("playouts").score]).toEqual([of("atk").score, of("atk").score]);
});

test.each([
  [{ sweep: { list: "item", field: "atk", values: [1] } }, '/sweep/list: Unknown list "item". Did you mean "items"?'],
  [{ sweep: { list: "items", row: "Torc", field: "atk", values: [1] } }, '/sweep/row: Unknown item "Torc"'],
  [{ sweep: { row: "Torch", field: "atk", values: [1] } }, '/sweep/row: Expected the "list"'],
  [{ sweep: { field: "blow", values: ["999999d6"] } }, "/sweep/values/0"],
  [{ patch: { lists: { skills: { ban: ["Bolt"] } } } }, '/patch/lists/skills: Unknown list "skills"'],
  [{ patch: { ban: ["Torch"], lists: { items: {} } } }, "/patch/lists/items"],
  [{ patch: { lists: { tables: { edit: { chart: { "fire.gras": 1 } } } } } }, 'Did you mean "fire.grass"?'],
  [{ players: [{ gear: ["Torsh"] }] }, '/players/0/gear/0: Unknown item "Torsh"'],
])("%j is refused at its place", (fields, message) => {
  expect(() => tournament({ ...request, ...fields })).toThrow(message);
});

test("a value far below its column's is tuned in steps of its own size", { tags: "slow" }, () => {
  const dragons = [900, 1200, 1500, 1800].map((hp) => ({ name: `Dragon ${hp}`, hp, atk: 0 }));
  const { edits, found } = tune({
    game: "duel",
    seed: "cells",
    players: [{ name: "Hero", hp: 40, atk: 2 }],
    opponents: [{ name: "Wolf", hp: 30, atk: 5 }, ...dragons],
    bands: { encounters: { Wolf: { score: [0.3, 0.7] } } },
    config: { stats: { hp: 60, atk: 5 }, damage: "a.atk + 1d4" },
    tuning: { vary: [{ list: "opponents", field: "hp" }] },
  });
  expect(found).toBe(true);
  expect(edits).toMatchObject([{ name: "Wolf", field: "hp" }]);
});
