import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import clock from "../../examples/duels/clock.json" with { type: "json" };
import d20 from "../../examples/duels/d20.json" with { type: "json" };
import elements from "../../examples/duels/elements.json" with { type: "json" };
import monsters from "../../examples/duels/monsters.json" with { type: "json" };
import day from "../../examples/parties/adventuring-day.json" with { type: "json" };
import autoBattler from "../../examples/parties/auto-battler.json" with { type: "json" };
import jrpg from "../../examples/parties/jrpg.json" with { type: "json" };
import raid from "../../examples/parties/raid.json" with { type: "json" };
import { changesOf } from "../../playground/pages/lab/model/changes.ts";
import { tuningRequestOf } from "../../playground/pages/lab/model/requests.ts";
import { withAdded, withLimits, withRules, withSettings } from "../../src/formats/project/draft.ts";
import { withAnswers } from "../../src/formats/project/sources.ts";
import { objectionToRenaming, withStat, withStatRenamed, withStatRetyped } from "../../src/formats/project/stats.ts";
import { editedParts } from "../../src/formats/project/write.ts";
import { tournament } from "../../src/index.ts";
import { dropped, edited, file, filled, linked, opened, played, rowNamed, sample, written } from "./lab-support.ts";

const renamed = (draft, from, to, key?) => withStatRenamed(opened(draft), from, to, key);
const small = linked({ game: "duel", config: { stats: { hp: 9, atk: 1 }, start: "a.rage = 0", damage: "a.atk" } });

it.each(Object.entries({ clock, d20, elements, monsters }))(
  "plays %s the same with every stat renamed",
  async (_, request) => {
    const draft = linked(request);
    const stats = Object.keys(opened(draft).rules.now.stats).filter((stat) => stat !== "hp");
    const names = stats.map((stat, at) => (at % 2 ? `my ${stat}` : `${stat}2`));
    const next = stats.reduce((each, stat, at) => renamed(each, stat, names[at]), draft);
    expect(Object.keys(opened(next).rules.now.stats).filter((stat) => stat !== "hp")).toEqual(names);
    expect(changesOf(opened(next))).toEqual([]);
    const [before, after] = await Promise.all([draft, next].map((each) => tournament(played(each))));
    expect([after.standings, after.length]).toEqual([before.standings, before.length]);
  },
);

const quest = dropped(
  await sample("party"),
  ...["skills", "statuses", "troops", "units"].map((name) =>
    file(`${name}.csv`, readFileSync(`examples/quest/${name}.csv`)),
  ),
);

it.each([
  ...Object.entries({ day, autoBattler, jrpg, raid }).map(([name, request]) => [
    name,
    linked({ ...request, rounds: 3 }),
  ]),
  ["a party from sheets", withSettings(quest, { rounds: 3 })],
])("plays %s the same with every stat and every field of its skills renamed", { tags: "slow" }, (title, draft) => {
  const fields = (each) =>
    ["stats", "skillStats"].flatMap((key) => Object.keys(opened(each).rules.now[key] ?? {}).map((name) => [key, name]));
  const isFree = ([key, name]) => name !== "hp" && !objectionToRenaming(opened(draft), [name, `my ${name}`, key]);
  const next = fields(draft)
    .filter(isFree)
    .reduce((each, [key, name]) => renamed(each, name, `my ${name}`, key), draft);
  // The JRPG reads `b[skill.element]`, and its skills name three stats so.
  const left = fields(next).flatMap(([, name]) => (name.startsWith("my ") ? [] : name));
  expect(left).toEqual(title === "jrpg" ? ["hp", "normal", "fire", "ice"] : ["hp"]);
  expect([changesOf(opened(next)), editedParts(next, opened(next).now)]).toEqual([[], []]);
  const [before, after] = [draft, next].map((each) => tournament(played(each)));
  expect([after.standings, after.length]).toEqual([before.standings, before.length]);
});

it("renames a party's stat in rows, members and edits, but not a skill's field or a table's key of that name", () => {
  const start = linked({
    game: "party",
    players: [{ name: "Us", units: [{ unit: "Imp", mp: 7, on: { rest: "a.mp += 1" } }] }, { units: ["Imp"] }],
    config: {
      stats: { hp: 9, mp: 1 },
      skillStats: { mp: 0 },
      tables: { regain: { rows: { mp: 2 } } },
      pay: 'a.mp -= skill.mp - regain["mp"]',
      units: [{ name: "Imp", mp: 3, skills: [{ skill: "Hex", when: "allies.some(x => x.mp > 0)" }] }],
      skills: [{ name: "Hex", mp: 2, effect: "b.hp -= 1" }],
    },
  });
  const draft = renamed(edited(start, "skills", "Hex", { mp: 4, effect: "b.hp -= a.mp + skill.mp" }), "mp", "mana");
  expect(filled(played(draft))).toMatchObject({
    players: [{ units: [{ mana: 7, on: { rest: "a.mana += 1" } }] }, {}],
    config: {
      pay: 'a.mana -= skill.mp - regain["mp"]',
      units: [{ mana: 3, skills: [{ when: "allies.some(x => x.mana > 0)" }] }],
      skills: [{ mp: 4, effect: "b.hp -= a.mana + skill.mp" }],
    },
  });
  const { pay, skills } = filled(played(renamed(draft, "mp", "cost", "skillStats"))).config;
  expect([pay, skills[0].cost]).toEqual(['a.mana -= skill.cost - regain["mp"]', 4]);
});

it("writes a party's formulas and new columns under the names that its sheets have", { tags: "slow" }, async () => {
  const files = {
    "units.csv": "Name,HP,Atk,Skills\nAda,20,5,Jab\nRat,9,2,Jab\n",
    "skills.csv": "Name,Power,Effect\nJab,2,b.hp -= a.atk\n",
    "statuses.csv": "Name,Duration\nRage,2\n",
    "troops.csv": "Troop,Enemies\nCellar,Rat x2\n",
  };
  const blank = await sample("party");
  const start = dropped(blank, ...Object.entries(files).map(([name, text]) => file(name, text)));
  const work = (draft, atk, power) =>
    edited(edited(draft, "skills", "Jab", { effect: `b.hp -= a.${atk} + skill.${power}` }), "statuses", "Rage", {
      [atk]: 3,
    });
  const named = renamed(renamed(renamed(start, "atk", "vim"), "vim", "zeal"), "power", "force", "skillStats");
  const draft = work(named, "zeal", "force");
  const downloads = Object.keys(files).map((name) => file(name, written(draft, name)));
  const configOf = (each) => filled(played(each)).config;
  expect(configOf(dropped(blank, ...downloads))).toEqual(configOf(work(start, "atk", "power")));
  expect(configOf(dropped(draft, ...downloads))).toEqual(configOf(draft));
});

it("renames what reads the stat, and nothing else that is spelt like it", () => {
  const strike = ["atk = a.atk + 2d6 // a.atk", 'b.hp -= atk + b["atk"] + a.atk2'];
  const { rules } = opened(renamed(withRules(opened(small), { damage: undefined, strike }), "atk", "might"));
  expect(rules.now.strike).toEqual(["atk = a.might + 2d6 // a.atk", "b.hp -= atk + b.might + a.atk2"]);
  expect(rules.was.damage).toBe("a.might");
});

it("refuses a name that is taken or reserved, and a formula that it could not change", () => {
  expect(objectionToRenaming(opened(small), ["atk", "might"])).toBeUndefined();
  expect(objectionToRenaming(opened(small), ["atk", "hp"])).toMatch(/one of that name/);
  expect(objectionToRenaming(opened(small), ["atk", "slot"])).toMatch(/reserved/);
  expect(objectionToRenaming(opened(small), ["atk", "rage"])).toMatch(/variable/);
  expect(objectionToRenaming(opened(withRules(opened(small), { damage: "a.atk +" })), ["atk", "might"])).toMatch(
    /cannot be read/,
  );
});

const duel = await sample("duel");
const HEROES = file("heroes.csv", "Name,Side,HP,Attack\nAnn,good,10,3\nBob,evil,12,2\n");

/** Both heroes are edited, Ann has a range, and then a filter hides Bob. */
function fromSheet() {
  let draft = edited(edited(dropped(small, HEROES), "players", "Ann", { atk: 8 }), "players", "Bob", { atk: 7 });
  draft = withLimits(draft, "players", rowNamed(draft, "players", "Ann").key, { ranges: { atk: [1, 9] } });
  return withAnswers(draft, draft.sources[0], { where: { Side: ["good"] } });
}

it("keeps edits, ranges and settings through a renaming, and writes to the sheet's own column", () => {
  const settings = {
    sweep: { field: "atk", values: [1, 2] },
    groupBy: ["slot", "atk"],
    cost: "atk",
    tuning: { keepOrder: "atk" },
  };
  const armed = withAdded(fromSheet(), "items", { name: "Axe", slot: "hand", atk: 1 });
  const draft = renamed(withSettings(armed, settings), "atk", "might");
  expect(changesOf(opened(draft))).toEqual(["Axe: added", "Ann: might 3 → 8"]);
  expect(tuningRequestOf(opened(draft))).toMatchObject({
    sweep: { field: "might" },
    groupBy: ["slot", "might"],
    cost: "might",
    tuning: { keepOrder: "might", ranges: { Ann: { might: [1, 9] } } },
  });
  expect(written(draft, "heroes.csv").toString()).toBe("Name,Side,HP,Attack\nAnn,good,10,8\nBob,evil,12,7\n");
});

it.each([
  ["declared", small, "atk"],
  ["guessed", duel, "attack"],
])("reads a %s stat from its column after a renaming, also when the sheet is opened again", (_, start, stat) => {
  const draft = dropped(renamed(dropped(start, HEROES), stat, "might"), file(HEROES.name, HEROES.bytes));
  expect(filled(played(draft)).players.map(({ might }) => might)).toEqual([3, 2]);
});

it("writes a new column under a stat's new name once the sheets have that", () => {
  const files = [file("heroes.csv", "Name,HP,Zeal\nAnn,10,3\n"), file("rings.csv", "Name,HP\nBand,3\n")];
  const draft = dropped(renamed(dropped(duel, HEROES), "attack", "zeal"), ...files);
  expect(written(edited(draft, "items", "Band", { zeal: 2 }), "rings.csv").toString()).toBe("Name,HP,zeal\nBand,3,2\n");
});

it("leaves nothing of a removed stat in the request, and brings its values back with it", () => {
  const without = withStat(opened(fromSheet()), "atk", undefined);
  const { players, tuning } = tuningRequestOf(opened(without));
  expect([players, tuning.ranges]).toEqual([[{ name: "Ann", hp: 10 }], { Ann: {} }]);
  expect(played(withStat(opened(without), "atk", { type: "number" })).players[0].atk).toBe(8);
});

it("gives the rows of a sheet the default of an added stat at once", () => {
  const added = withStat(opened(dropped(duel, HEROES)), "luck", { type: "number" });
  const draft = withStat(opened(added), "luck", { type: "number", default: 7 });
  expect(filled(played(draft)).players.map(({ luck }) => luck)).toEqual([7, 7]);
});

it("keeps a stat's values through changes of its type", () => {
  const draft = edited(linked(monsters), "players", monsters.players[0].name, { atk: 77 });
  const values = (each) => played(each).players.map(({ atk }) => atk);
  const text = withStatRetyped(opened(withStatRetyped(opened(draft), "atk", "dice")), "atk", "text");
  expect(values(text)).toEqual(values(draft).map(String));
  expect(values(withStatRetyped(opened(text), "atk", "number"))).toEqual(values(draft));
});
