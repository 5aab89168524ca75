import { expect, it } from "vitest";
import clock from "../../examples/duels/clock.json" with { type: "json" };
import d20 from "../../examples/duels/d20.json" with { type: "json" };
import elements from "../../examples/duels/elements.json" with { type: "json" };
import monsters from "../../examples/duels/monsters.json" with { type: "json" };
import {
  objectionToRenaming,
  redeclared,
  specialize,
  withStatRenamed,
} from "../../playground/pages/lab/duel/declarations.ts";
import { changesOf } from "../../playground/pages/lab/model/changes.ts";
import { withRow, withRules, withSettings } from "../../playground/pages/lab/model/draft.ts";
import { draftOf } from "../../playground/pages/lab/model/opening.ts";
import { requestOf, tuningRequestOf } from "../../playground/pages/lab/model/requests.ts";
import { filesOf, withFiles, withSheetChanged } from "../../playground/pages/lab/model/sheet.ts";
import { describeGame } from "../../src/domain/description.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { tournament } from "../../src/index.ts";

const duel = BUILT_IN_GAMES.map(describeGame).find(({ name }) => name === "duel");
const gameOf = (draft) => specialize(duel, draft.rules.now);
const opened = (request) => draftOf(planTournament(BUILT_IN_GAMES, { ...request, seed: 1, rounds: 20 }).request);
const renamed = (draft, from, to) => withStatRenamed(gameOf(draft), draft, from, to);
const small = opened({ game: "duel", config: { stats: { hp: 9, atk: 1 }, start: "a.rage = 0", damage: "a.atk" } });

it.each(Object.entries({ clock, d20, elements, monsters }))(
  "plays %s the same with every stat renamed",
  async (_, request) => {
    const draft = opened(request);
    const stats = Object.keys(draft.rules.now.stats).filter((stat) => stat !== "hp");
    const names = stats.map((stat, at) => (at % 2 ? `my ${stat}` : `${stat}2`));
    const next = stats.reduce((each, stat, at) => renamed(each, stat, names[at]), draft);
    expect(Object.keys(next.rules.now.stats).filter((stat) => stat !== "hp")).toEqual(names);
    expect(changesOf(gameOf(next), next)).toEqual([]);
    const [before, after] = await Promise.all([draft, next].map((each) => tournament(requestOf(each))));
    expect([after.standings, after.length]).toEqual([before.standings, before.length]);
  },
);

it("renames what reads the stat, and nothing else that is spelt like it", () => {
  const strike = ["atk = a.atk + 2d6 // a.atk", 'b.hp -= atk + b["atk"] + a.atk2'];
  const { rules } = renamed(withRules(small, { damage: undefined, strike }), "atk", "might");
  expect(rules.now.strike).toEqual(["atk = a.might + 2d6 // a.atk", "b.hp -= atk + b.might + a.atk2"]);
  expect(rules.was.damage).toBe("a.might");
});

it("refuses a name that is taken or reserved, and a formula that it could not change", () => {
  expect(objectionToRenaming(small, "might")).toBeUndefined();
  expect(objectionToRenaming(small, "hp")).toMatch(/one of that name/);
  expect(objectionToRenaming(small, "slot")).toMatch(/reserved/);
  expect(objectionToRenaming(small, "rage")).toMatch(/variable/);
  expect(objectionToRenaming(withRules(small, { damage: "a.atk +" }), "might")).toMatch(/cannot be read/);
});

const HEROES = "Name,Side,HP,Atk\nAnn,good,10,3\nBob,evil,12,2\n";

/** Both heroes are edited, Ann has a range, and then a filter hides Bob. */
function fromSheet() {
  const game = gameOf(small);
  let draft = withFiles(game, small, "players", [{ name: "heroes.csv", bytes: Buffer.from(HEROES), options: {} }]);
  for (const { key, now } of draft.players.rows) {
    draft = withRow(draft, "players", key, { now: { ...now, atk: now.atk + 5 }, ranges: { atk: [1, 9] } });
  }
  return withSheetChanged(game, draft, "players", draft.players.sheets[0], { options: { where: { Side: ["good"] } } });
}

it("keeps edits, ranges and settings through a renaming, and writes to the sheet's own column", () => {
  const settings = {
    sweep: { field: "atk", values: [1, 2] },
    groupBy: ["slot", "atk"],
    cost: "atk",
    tuning: { keepOrder: "atk" },
  };
  const draft = renamed(withSettings(fromSheet(), settings), "atk", "might");
  expect(changesOf(gameOf(draft), draft)).toEqual(["Ann: might 3 → 8"]);
  expect(tuningRequestOf(gameOf(draft), draft)).toMatchObject({
    sweep: { field: "might" },
    groupBy: ["slot", "might"],
    cost: "might",
    tuning: { keepOrder: "might", ranges: { Ann: { might: [1, 9] } } },
  });
  const [{ content }] = filesOf(gameOf(draft), draft, "players");
  expect(Buffer.from(content).toString()).toBe("Name,Side,HP,Atk\nAnn,good,10,8\nBob,evil,12,7\n");
});

it("leaves nothing of a removed stat in ranges, or in rows that a filter hides", () => {
  const { players } = redeclared(gameOf(small), fromSheet(), "atk");
  const rows = [...players.rows, ...players.sheets[0].aside];
  expect(rows.map(({ now, ranges }) => [now.name, "atk" in now, ranges])).toEqual([
    ["Ann", false, {}],
    ["Bob", false, {}],
  ]);
});
