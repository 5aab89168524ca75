/** @module-tag slow */
import { expect, test } from "vitest";
import { battle } from "../../src/index.ts";
import { imported, rowOf } from "./support.ts";

const ADDER_HP = 9000;

/** One hero, who has only this attack, and a harmless enemy. */
const withFormula = (formula) =>
  imported(({ System, Skills, Classes, Enemies, Troops }) => {
    Object.assign(System, { partyMembers: [1], variables: ["", "Rage"], switches: ["", "Hard mode"] });
    Object.assign(Skills[1], { hitType: 0, damage: { type: 1, elementId: 0, formula, variance: 0, critical: false } });
    Object.assign(Skills[2], { occasion: 3 });
    Object.assign(Classes[1], { learnings: [], params: [100, 20, 20, 10, 7, 8, 9, 5].map((n) => Array(100).fill(n)) });
    Object.assign(Enemies[1], { actions: [], params: [ADDER_HP, 0, 36, 14, 10, 14, 36, 20] });
    Troops.splice(1, 4, { ...Troops[1], members: [{ enemyId: 1 }] });
  });

function damageOf(request, { options = {}, seed = "maker" } = {}) {
  const config = { ...request.config, maxTurns: 1, options: { ...request.config.options, ...options } };
  const { tuning: _, ...rest } = request;
  const { state } = battle({ ...rest, seed, config, players: [{ ...request.players[0], bot: "scripted" }] });
  return ADDER_HP - state.sides[1][0].stats.hp;
}

const A = { atk: 30, mat: 7, hp: 100, mhp: 100, mp: 20, level: 4, hpRate: () => 1, isActor: () => true };
const B = {
  result: () => ({}),
  def: 14,
  hp: ADDER_HP,
  mp: 0,
  mmp: 0,
  isStateAffected: () => false,
  isActor: () => false,
};

test.each([
  "a.atk * 4 - b.def * 2;",
  "b.def - a.atk",
  "",
  "100 + a.mat * 2.5 // a remark",
  "if (a.atk > b.def) { a.atk * a.atk / 8 } else { 1 }",
  "7; if (a.atk < b.def) 5",
  "if (b.isStateAffected(3)) 1; else if (a.isActor()) 22; else 3",
  "(b.mp || 5) * 3",
  "(a.mp || 5) * 3",
  "a.mp && a.atk",
  "(a.atk / 7 | 0) * 10 + (-a.atk / 7 | 0)",
  "b.level * 2 + 50",
  "(b.level || 3) + (b.level | 0) + a.level",
  "b.level > 0 ? 1 : b.level != 0 ? 40 : 2",
  "a.hp > 50 ? 9 : b.level",
  "10 + b.mp / b.mmp",
  "Math.sqrt(a.hp > 0 ? -1 : 4) + 6",
  "Math.max(a.atk % 7, Math.pow(2, 3), 2 ** 2) * a.hpRate()",
  "var x = a.atk, y = 2; x *= y; x + 1",
  "a.atk - -b.def + !b.mp",
  "b.result().critical = true; a.atk",
])("%j deals what JavaScript gives", (formula) => {
  const value = new Function("a", "b", "formula", "return eval(formula)")(A, B, formula);
  expect(damageOf(withFormula(formula))).toBe(Math.round(Math.max(value, 0)) || 0);
});

test.each([
  ["Math.randomInt(3) + 1", [1, 2, 3]],
  ["Math.floor(Math.random() * 2) || 9", [1, 9]],
])("%j rolls once", (formula, values) => {
  const request = withFormula(formula);
  const dealt = Array.from({ length: 16 }, (_, seed) => damageOf(request, { seed }));
  expect([...new Set(dealt)].sort()).toEqual(values);
});

test("variables and switches are options", () => {
  const request = withFormula("v[1] + $gameVariables.value(1) * ($gameSwitches.value(1) ? 10 : 1)");
  expect(Object.keys(request.config.options)).toEqual(["variableRage", "switchHardMode"]);
  expect(damageOf(request, { options: { variableRage: 3, switchHardMode: true } })).toBe(33);
});

test("a formula stays as it was written, with its leading numbers in columns", () => {
  const attack = rowOf(withFormula("100 + a.mat * 2 - b.mdf * 3"), "skills", "Attack");
  expect(attack).toMatchObject({ base: 100, power: 2 });
  expect(attack.effect.join("\n")).toContain("damage(b, skill.base + a.mat * skill.power - b.mdf * 3)");
});

test.each([
  ["a.mag * 2", '"a.mag"'],
  ["a.atk ^ 2", '"a.atk ^ 2"'],
  ["$gameParty.gold()", '"$gameParty.gold()"'],
  ["a.constructor()", '"a.constructor()"'],
  ["a.atk * ", "is not JavaScript"],
  [`${"(".repeat(900)}1${")".repeat(900)}`.repeat(2), "is too long"],
])("what cannot be read leaves its skill out: %#", (formula, why) => {
  const request = withFormula(formula);
  expect(rowOf(request, "skills", "Attack")).toBeUndefined();
  expect(request.opponents[0].incomplete).toEqual([expect.stringContaining(why)]);
});
