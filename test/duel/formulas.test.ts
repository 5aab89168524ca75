import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pow } from "../../src/domain/formulas/operators.ts";
import { formulaProblems, sampleStrike, undeclaredStats } from "../../src/domain/games/duel/editor.ts";
import { attempt, fight } from "./support.ts";

const names = {
  stats: {
    hp: 100,
    atk: 7,
    def: 2,
    flies: true,
    "magic power": 3,
    攻撃: 4,
    element: { choices: ["fire", "2d6"] },
    weapon: { type: "dice", default: "5-5" },
  },
  options: { bonus: { default: 1.5, max: 3 } },
  tables: {
    chart: { default: 1, rows: { fire: { fire: 0.5 } } },
    growth: { rows: { 7: 30 } },
    wings: { rows: { true: 2, false: 5 } },
  },
};

test.each([
  ["a.atk * 4 - b.def * 2", 24],
  ["-7 % 3 + 2 ** 3 ** 2", 511],
  ["round(2.5) + round(-2.5) + round(0.49999999999999994)", 1],
  ["Math.floor(-0.5) + ceil(0.1) + abs(-3) + sqrt(16)", 7],
  ["min(4, 2, 3) + max(1) + clamp(9, 0, 5)", 8],
  ["(3 && 4) + (0 || 7) + !5 + (2 === 2) + true", 4],
  ["010 + 0017 + 09 + 0.10 + 0x10", 52.1],
  ["b.def == 2 ? 1 : 1 / 0", 1],
  ["false && 1 / 0", 0],
  ["a.flies + a['magic power'] + a.攻撃", 8],
  ["chart[a.element][b.element] + chart['ice'][b.element] + growth[a.atk]", 31.5],
  ["wings[a.flies] * 10 + wings[a.atk < 0]", 25],
  ["a.element != '2d6' // not 2d6", 1],
  ["bonus + turn + strike + time", 1.5],
  ["3d1 + d1 + dice(2.9, 1) + dice(-1, 6) + rand(4, 4) + uniform(2, 2) + roll(a.weapon)", 17],
  ["chance(1) + chance(0) + chance(2) + chance(-1)", 2],
  ["pow(27, 1 / 3) + pow(4, 1.5) + pow(2, -2) + pow(0, 0)", 12.25],
])("%s is %d", (formula, value) => {
  const { state } = fight({ ...names, start: `a.result = ${formula}`, damage: 0 });
  expect(state.fighters[0].stats.result).toBe(value);
});

test("pow is within a few parts in 10^14 of the engine's own", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(fc.property(between(1e-3, 1e4), between(-6, 6), (x, y) => Math.abs(pow(x, y) / x ** y - 1) < 5e-14));
});

describe("a mistake names its place and its cause", () => {
  test.each([
    ["a.atk - b.deff", '/config/damage: At character 11 ("deff"): Unknown stat "deff". Did you mean "def"?'],
    ["1 2", 'At character 3 ("2"): This does not belong here. An operator'],
    ["2a.atk", 'At character 2 ("a.atk"): Expected an operator'],
    ["a.atk ^ 2", 'At character 7 ("^"): Formulas have no ^. For a power, write **.'],
    ["while (true) {}", "Formulas have no loops."],
    ["a.constructor", 'At character 3 ("constructor"): Unknown stat "constructor".'],
    ["a.atk.constructor('1')()", "Unknown function"],
    ["a['__proto__']", 'Unknown stat "__proto__"'],
    ["atk", "Say whose stat this is: a.atk or b.atk."],
    ["bonsu", 'Unknown name "bonsu". Did you mean "bonus"?'],
    ["Math.flor(1)", 'Unknown function "flor". Did you mean "floor"?'],
    ["Math.random()", "Write uniform(0, 1)"],
    ["clamp(1, 2)", "Expected 3 values for clamp, but got 2."],
    ["max(1, 2", "At character 9: The formula ends too soon."],
    ["1,5 * a.atk", "Write decimals with a point"],
    ["a.weapon + 1", "This stat holds dice. Write roll(a.weapon)."],
    ["a.element * 2", "Expected a number, but got text."],
    ["a.element == 'fier'", 'Unknown choice "fier". Did you mean "fire"?'],
    ["chart[a.element]", "This table is read as chart[row][column]."],
    ["", "The formula is empty."],
    ["1e999", "This number is too large."],
    ["1000000000d6", "Expected at most 1,000 dice, but got 1,000,000,000."],
    ["dice(a.atk * 1e9, 6)", 'but got 7,000,000,000. It happens in round 0, with "A" as a and "B" as b.'],
    ["1 + a.atk / (b.def - 2)", 'At character 5 ("a.atk / (b.def - 2)"): This divides by zero.'],
    ["sqrt(-a.atk)", "sqrt(-7) gives no finite number."],
    ["rand(a.atk, 3)", "Expected two whole numbers with the lower first, but got 7 and 3."],
    ["rand(1, 1e12 + 1)", "Expected at most 1,000,000,000,000 outcomes to draw from."],
    ["dice(1, a.atk * 1e12)", "Expected at most 1,000,000,000,000 outcomes to draw from."],
    ["dice(1, bonus)", "Expected a whole number of sides from 1, but got 1.5."],
    ["growth[a.def]", "The table has no default, and no entry for 2."],
  ])("%s", (damage, message) => {
    expect(attempt(() => fight({ ...names, damage }))).toContain(message);
  });

  test.each([
    [20_000, "Expected at most 10,000 characters, but got 40,001."],
    [4000, "nested more than 100 deep"],
    [101, "nested more than 100 deep"],
  ])("%d brackets", (count, message) => {
    expect(attempt(() => fight({ damage: `${"(".repeat(count)}1${")".repeat(count)}` }))).toContain(message);
  });

  test.each([
    [["x = 1", "b.hp -= y"], '/config/strike/1: At character 9 ("y"): Unknown name "y".'],
    ["x = 1\nb.hp -= y", "/config/strike: At line 2, character 9"],
    ["a.poison = 1", 'Unknown stat "poison"'],
    ["hp -= 5", "Say whose stat this is"],
    ["a.atk - b.def", 'A formula for the damage alone goes in "damage".'],
    ["if (a.atk = 3) b.hp = 0", "To compare, write ==."],
    ["let x = 1", "A local needs no declaring."],
    ["bonus = 2", '"bonus" is an option.'],
    ["turn = 2", '"turn" is a word of the formulas.'],
    ["a.element = 'fire'", "Text and dice stats cannot be assigned."],
  ])("%j", (strike, message) => {
    expect(attempt(() => fight({ ...names, strike }))).toContain(message);
  });
});

test("undeclared stats are found with their types, without the variables of start", () => {
  const config = {
    stats: { atk: 1 },
    start: "a.poison = a.venom",
    order: { wait: "(" },
    damage: "a.atk + a.poison + roll(a.weapon) * chart[a.element][b.element] + (b.kind == 'undead')",
  };
  expect(undeclaredStats(config).map(({ name, type }) => `${name} ${type}`)).toEqual([
    "hp number",
    "venom number",
    "weapon dice",
    "element text",
    "kind text",
  ]);
});

test("an editor gets the span of each formula's mistake, and a sample of a strike", () => {
  expect(formulaProblems({ ...names, order: { priority: "a.sped" }, strike: ["x = 1", "b.hp -= y"] })).toMatchObject([
    { pointer: "/config/order/priority", start: 2, end: 6 },
    { pointer: "/config/strike/1", start: 14, end: 15 },
  ]);
  const sample = sampleStrike({ ...names, strike: "if (chance(0.75)) b.hp -= a.atk + 1d4 - b.def" }, { atk: 10 }, {});
  expect(sample).toMatchObject({ least: 0, most: 12, working: ["if [chance(0.75): yes]", expect.any(String)] });
  expect(sample.missRate).toBeCloseTo(0.25, 1);
  expect(sample.mean).toBeCloseTo(0.75 * 10.5, 0);
});
