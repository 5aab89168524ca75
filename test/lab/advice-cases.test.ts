/** @module-tag slow */
/** Requests on which advice is easy to get wrong, most of them with one slip planted. */
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tournament, tune } from "../../src/index.ts";
import { casePath, readCase } from "../support/cases.ts";

const FILES = readdirSync(casePath("advice"));
const caseOf = (number: number) => readCase(`advice/${FILES.find((file) => Number.parseInt(file, 10) === number)}`);
const played = (number: number, changes = {}) => tournament({ ...caseOf(number), ...changes });
const textOf = ({ findings }) => findings.join("\n");
const cellsOf = (rows, to = "to") => rows.map((row) => `${row.name} ${row.field} ${row[to]}`);

const SLIPS = [
  [4, ["Rules critBonus 2"]],
  [5, ["chart fire.grass 1.1"]],
  [6, ["Mythril Spear atk 13"]],
  [7, ["Knight atk 60", "Knight def 14"]],
  [8, ["Thief atk 60"]],
  [9, ["Dragon def 10"]],
  [12, ["Knight hp 510"]],
  [14, ["chart fire.grass 1.1"]],
  [15, ["Longsword weapon 1d10"]],
  [16, ["Moon Queen armor 30"]],
  [17, ["Killer Edge crit 18"]],
  [18, ["Rules critBonus 2"]],
] as const;

describe("a planted slip", () => {
  test.each(SLIPS)("in case %i is the only suspect, and leads the findings", (number, meant) => {
    const { suspects, findings } = played(number, { rounds: 2000, weights: false });
    expect(cellsOf(suspects, "suggested")).toEqual(meant);
    expect(findings[0]).toMatch(
      new RegExp(`did you mean ${suspects.map(({ suggested }) => suggested).join(" and ")}\\?`),
    );
  });

  test.each(SLIPS)("in case %i is all that the tuner edits", { tags: "slow" }, (number, meant) => {
    const { found, edits, findings } = tune(caseOf(number), { workBudget: 10_000_000 });
    expect([found, cellsOf(edits)]).toEqual([true, meant]);
    expect(findings.join()).not.toMatch(/needs no edit/);
  });
});

test.each([1, 2, 3, 11, 13])("case %i has no slip, and no suspect", (number) => {
  expect(played(number, { rounds: 5000 }).suspects).toEqual([]);
});

test("an item that adds hit points is not accused for its margin", () => {
  const result = played(1);
  expect(result.peers.filter(({ flag }) => flag)).toEqual([]);
  expect(textOf(result)).not.toMatch(/Charm/);
});

test("the best item is the one with the best score", () => {
  expect(textOf(played(2))).toMatch(/The best is Fang Charm/);
});

test("a sword with less attack is not said to have better stats", () => {
  const result = played(3);
  expect(textOf(result)).not.toMatch(/better stats/);
  expect(result.peers.filter(({ beatenBy }) => beatenBy !== null)).toEqual([]);
});

test("a swap accuses no innocent row", () => {
  expect(textOf(played(7))).not.toMatch(/dead|dominates|same goes for/);
});

test("armour that floors every blow is named, with the floor", () => {
  expect(played(9, { rounds: 2000 }).findings[0]).toMatch(/^Dragon's def is 110; .* max\(\) floored/);
});

test("a low price is too cheap, and not too strong", () => {
  const result = played(10);
  expect(result.findings[0]).toMatch(
    /^Axe's price is 30; did you mean 300\? .* too cheap: .* about (2[5-9]|3[0-4])0\.$/,
  );
  expect(textOf(result)).not.toMatch(/stronger than/);
});

test("entrants that are even have none that dominates", () => {
  const text = textOf(played(11));
  expect(text).toMatch(/entrants are even/);
  expect(text).not.toMatch(/dominates/);
});

test("misses on the other side of a band are told apart, and a wider interval is explained", () => {
  // A value that is no slip, so that nothing is folded under one.
  const { players, ...request } = caseOf(12);
  const stronger = players.with(0, { ...players[0], hp: 640, atk: 70, def: 20 });
  for (const result of [played(12), tournament({ ...request, players: stronger })]) {
    expect(textOf(result)).not.toMatch(/same goes for/);
    expect(textOf(result)).toMatch(/Knight scores [\d.]+% \([^)]*, widened for 3 checks\)/);
  }
});

test("exchange rates are in a fine-grained stat", () => {
  expect(played(13).findings[0]).toMatch(/^Exchange rates: (?!.* worth [\d.]+ hits)/);
});

test("one item's dice make no other item dead weight", () => {
  const result = played(15);
  expect(textOf(result)).not.toMatch(/Flail|Spear|Axe/);
  expect(result.effects.filter(({ flag }) => flag).map(({ name }) => name)).toEqual(["Longsword"]);
});

test("an opponent whom nobody beats is among the first findings", () => {
  expect(played(16, { rounds: 2000 }).findings.slice(0, 5).join()).toMatch(/Too hard for everyone/);
});

test("with its slip put right, that game needs no edit", { tags: "slow" }, () => {
  const request = caseOf(16);
  request.opponents[3].armor = 30;
  expect(tune(request, { workBudget: 10_000_000 }).findings[0]).toMatch(/needs no edit/);
});

test("a wrong option accuses no item", () => {
  const result = played(18, { weights: false });
  expect(textOf(result)).not.toMatch(/Signet|Robe|Dagger/);
  expect(result.peers.filter(({ flag }) => flag)).toEqual([]);
});
