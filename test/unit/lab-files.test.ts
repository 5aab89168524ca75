import { expect, it } from "vitest";
import { changesOf } from "../../playground/pages/lab/model/changes.ts";
import { entryFields } from "../../playground/pages/lab/model/forms.ts";
import { withTuning } from "../../playground/pages/lab/model/opening.ts";
import { comparisonOf } from "../../playground/pages/lab/model/requests.ts";
import { confirmed, kept, withAdded, withRules, withSettings } from "../../src/formats/project/draft.ts";
import { withPast } from "../../src/formats/project/past.ts";
import { lookalikeOf, withAnswers, withFixes, withNewer } from "../../src/formats/project/sources.ts";
import { editedParts } from "../../src/formats/project/write.ts";
import { initDuel } from "../../src/sheets.ts";
import { workbook } from "../sheets/support.ts";
import { sheetCase } from "../support/cases.ts";
import {
  dropped,
  edited,
  file,
  filled,
  opened,
  planOf,
  played,
  rowNamed,
  sample,
  update,
  written,
} from "./lab-support.ts";

const [gear, duel] = await Promise.all(["gear", "duel"].map(sample));
const changes = (draft) => changesOf(opened(draft));
const names = (rows) => rows.map(({ name }) => name);

const HEROES = "Class;HP;Attack;Crit\nKnight;120;14;5%\nRogue;80;16;25%\nMage;70;22;10%\n";
const WEAPONS = "Name,Damage,Price\nSword,1d8,100\nAxe,1d10,120\n";
const rpg = (heroes = HEROES) => dropped(duel, file("heroes.csv", heroes), file("weapons.csv", WEAPONS));
const corrected = (row, column, value) => (draft, table) => withFixes(draft, table, [{ row, column, value }]);
const marked =
  (decimal) =>
  (draft, { source }) =>
    withAnswers(draft, source, { decimal });

it.each([
  ["120", "1,250", marked("."), "1250"],
  ["120", "1.200", marked(","), "1200"],
  ["25%", "15", corrected(2, 3, "15%"), "15%"],
  ["80", "8O", corrected(2, 1, "80"), "80"],
])("asks about %s written as %s, and then plays the game of the clean sheet", (cell, untidy, answer, meant) => {
  const draft = rpg(HEROES.replace(cell, untidy));
  const { questions } = opened(draft).now;
  expect(questions).toHaveLength(1);
  const [{ notes: _, ...request }, { notes: __, ...clean }] = [
    answer(draft, questions[0].table),
    rpg(HEROES.replace(cell, meant)),
  ].map(played);
  expect(request).toEqual(clean);
  expect([request.bands, request.config.damage]).toEqual([undefined, expect.stringContaining("roll(a.damage)")]);
});

it("has init refuse a mistyped cell by its place, and not drop its column", () => {
  const files = [file("heroes.csv", HEROES.replace("16", "l6"))];
  expect(() => initDuel({ files })).toThrow(/Row 3, column C \("Attack"\): Expected a number, but got "l6"/);
});

it("asks about a mistyped number in a column that no first rule reads, but not about a word", () => {
  const asked = (cell) =>
    opened(rpg(`Name,HP,Mana\nAnn,9,10\nBob,9,${cell}\n`)).now.questions.map(({ detail }) => detail);
  expect(["4O", "varies"].map(asked)).toEqual([['Expected a number, but got "4O".'], []]);
});

it("does not play a sheet whose columns could not be looked at", () => {
  const { questions } = opened(dropped(duel, file("weapons.csv", "HP,Attack\n90,5\n80,6\n"))).now;
  expect(questions.map(({ detail }) => detail)).toEqual([expect.stringContaining("no name column")]);
});

it("drops a correction once the file itself has been changed there", () => {
  const draft = rpg(HEROES.replace("80", "8O"));
  const fixed = corrected(2, 1, "80")(draft, opened(draft).now.questions[0].table);
  expect(written(fixed, "heroes.csv").toString()).toBe(HEROES);
  expect(played(dropped(fixed, file("heroes.csv", HEROES.replace("80", "90")))).players[1].hp).toBe(90);
});

it("shows a column of percentages as percentages", () => {
  expect(entryFields(opened(rpg()), "players").flatMap(({ key, percent }) => (percent ? key : []))).toEqual(["crit"]);
});

it("calls the rules a guess through a tuning, until they are edited or confirmed", () => {
  const draft = rpg();
  const request = filled(played(draft));
  const tuned = {
    ...request,
    config: { ...request.config, maxTurns: 9 },
    players: request.players.with(0, { ...request.players[0], hp: 99 }),
  };
  const applied = kept(withTuning(opened(draft), { request, tuned }));
  const isGuess = (each) => "guess" in played(each);
  expect(played(applied)).toMatchObject({ config: { maxTurns: 9 }, players: [{ hp: 99 }, {}, {}] });
  expect([applied, confirmed(opened(applied)), withRules(opened(applied), { damage: "1d6" })].map(isGuess)).toEqual([
    true,
    false,
    false,
  ]);
});

it.each([
  ["its effect", "Name,Power\nJab,2\n"],
  ["only its order and its costs", "Name,Mana cost,Effect\nJab,2,b.hp -= a.attack\n"],
])("confirms a party's guess of %s, and plays the same rules", async (_, skills) => {
  const units = "Name,HP,Mana,Attack,Speed,Skills\nAda,20,9,5,3,Jab\nRat,9,9,2,1,Jab\n";
  const files = { "units.csv": units, "skills.csv": skills, "troops.csv": "Troop,Enemies\nCellar,Rat x2\n" };
  const draft = dropped(await sample("party"), ...Object.entries(files).map(([name, text]) => file(name, text)));
  const { guess, ...request } = played(draft);
  expect(guess).toBeDefined();
  expect(played(confirmed(opened(draft)))).toEqual(request);
  expect(changesOf(opened(confirmed(opened(draft))))).toEqual([]);
});

it("joins a file to a new duel, and keeps the added rows and the seed", () => {
  const draft = withSettings(withAdded(rpg(), "players", { name: "Monk", hp: 60 }), { seed: "mine" });
  const { seed, players, config } = played(dropped(draft, file("more heroes.csv", "Name,HP,Armor\nBard,50,2\n")));
  expect([seed, names(players), config.damage]).toEqual([
    "mine",
    ["Knight", "Rogue", "Mage", "Bard", "Monk"],
    expect.stringContaining("b.armor"),
  ]);
});

it("asks where a new version of a file disagrees with an edit, and only there", () => {
  const draft = ["Knight", "Rogue", "Mage"].reduce((next, name) => edited(next, "players", name, { hp: 1 }), rpg());
  const { clashes, mine, theirs } = update(draft, file("heroes.csv", "Class;HP;Attack\nRogue;85;16\nKnight;120;20\n"));
  const stats = (each) => played(each).players.map(({ name, hp, attack }) => `${name} ${hp} ${attack}`);
  expect(clashes).toEqual(["Rogue", "Mage"]);
  expect(stats(mine)).toEqual(["Rogue 1 16", "Knight 1 20", "Mage 1 22"]);
  expect(stats(theirs)).toEqual(["Rogue 85 16", "Knight 1 20"]);
});

it("plays sheets that each number their rows from 1 as the command does, and compares them", async () => {
  const files = [
    file("heroes.json", '[{"id": 1, "name": "Ann", "hp": 9, "gear": "1"}]'),
    file("weapons.json", '[{"id": 1, "name": "Axe", "atk": 2}]'),
  ];
  const draft = dropped(duel, ...files);
  const { config, players } = initDuel({ files });
  expect(played(draft)).toMatchObject({ config, players });
  const { patch } = filled(await comparisonOf(opened(edited(draft, "items", "Axe", { atk: 3 })), planOf));
  expect(Object.values(patch.edit)).toEqual([{ atk: 3 }]);
});

it("tells another version of a file from another file", () => {
  const twinOf = (name, text) => lookalikeOf(opened(dropped(rpg(), file(name, text))), name)?.name;
  expect([twinOf("heroes (1).csv", HEROES), twinOf("more heroes.csv", "Name,HP\nBard,50\n")]).toEqual([
    "heroes.csv",
    undefined,
  ]);
});

it.each([
  ["weapons", { damage: "1d6" }, "Name,Damage,Price\nSword,1d8,100\nAxe,1d10,120\nBow,1d6,\n"],
  ["head", { price: 5 }, "Name,Damage,Price,slot\nSword,1d8,100,weapons\nAxe,1d10,120,weapons\nBow,,5,head\n"],
])("writes an added item of the slot %s so that its file reopens whole", (slot, stats, text) => {
  const draft = withAdded(rpg(), "items", { name: "Bow", slot, ...stats });
  expect(written(draft, "weapons.csv").toString()).toBe(text);
  expect(played(dropped(draft, file("weapons.csv", text))).config.items).toEqual(played(draft).config.items);
});

it("names every file that has an edit, and writes each edit to its own", () => {
  const texts = ["name,slot,attack\nAxe,hand,3\n", "name,slot,defense\nCap,head,1\n", "name,attack\nAnn,5\n"];
  const all = dropped(gear, ...["a.csv", "b.csv", "heroes.csv"].map((name, at) => file(name, texts[at])));
  const draft = withAdded(edited(all, "players", "Ann", { attack: 6 }), "items", {
    name: "Helm",
    slot: "head",
    defense: 2,
  });
  const parts = editedParts(draft, opened(draft).now);
  expect(parts.map((name) => written(draft, name).toString())).toEqual([
    `${texts[1]}Helm,head,2\n`,
    "name,attack\nAnn,6\n",
  ]);
});

it("sorts a workbook's tabs into the lists, and gives it the edits of them all", () => {
  const tab = (name) => [
    ["name", "attack"],
    [name, 5],
  ];
  const bytes = workbook({ weapons: tab("Axe"), heroes: tab("Ann"), monsters: tab("Ogre") });
  const draft = edited(
    edited(dropped(gear, file("game.xlsx", bytes)), "items", "Axe", { attack: 4 }),
    "opponents",
    "Ogre",
    { attack: 6 },
  );
  const { config, players, opponents } = played(dropped(gear, file("game.xlsx", written(draft, "game.xlsx"))));
  expect([config.items, players, opponents].map(([{ attack }]) => attack)).toEqual([4, 5, 6]);
});

it("writes an untouched sheet back byte for byte", () => {
  expect(written(dropped(gear, file("loot.tsv", sheetCase("game-data.tsv"))), "loot.tsv")).toEqual(
    sheetCase("game-data.tsv"),
  );
});

it("keeps an edited capacity while a sheet's slots are taken", () => {
  const start = dropped(gear, file("own-slots.csv", sheetCase("own-slots.csv")));
  const inferred = withAnswers(start, start.sources[0], { inferSlots: true });
  const { slots } = opened(inferred).rules.now;
  const draft = withRules(opened(inferred), { slots: { ...slots, Ring: { ...slots.Ring, capacity: 9 } } });
  expect(played(withAnswers(draft, draft.sources[0], { decimal: "." })).config.slots.Ring.capacity).toBe(9);
});

const LOOT = "name,slot,attack,Tier,Price\nAxe,hand,3,1,10\nPike,hand,4,2,20\n";
const loot = dropped(gear, file("loot.csv", LOOT));

it("lets a price be edited, and plays and writes it", () => {
  const draft = edited(loot, "items", "Axe", { tags: { Price: 15 } });
  expect(played(withSettings(draft, { cost: "Price" })).config.items[0].tags).toEqual({ Price: 15 });
  expect(written(draft, "loot.csv").toString()).toBe(LOOT.replace("10", "15"));
});

it("groups by a column only while the sheet has it", () => {
  const draft = withSettings(loot, { groupBy: ["slot", "Tier"], cost: "Price" });
  const bare = dropped(draft, file("loot.csv", "name,slot,attack\nAxe,hand,3\n"));
  const asked = (each) => [played(each).groupBy, played(each).cost];
  expect([bare, dropped(bare, file("loot.csv", LOOT))].map(asked)).toEqual([
    [["slot"], undefined],
    [["slot", "Tier"], "Price"],
  ]);
});

const since = (draft, list, text) =>
  withPast(
    opened(draft),
    list,
    file("old.csv", text),
    draft.sources.find((source) => source.list === list),
  );

it("compares prices and tiers, whatever the settings name", () => {
  const draft = since(loot, "items", LOOT.replace("2,20", "1,25"));
  expect(changes(draft)).toEqual(["Pike: tier 1 → 2", "Pike: price 25 → 20"]);
});

it("knows a renamed row by its id, which is itself no change", () => {
  const numbered = dropped(gear, file("loot.csv", "Id,name,slot,attack\nA1,Axe,hand,3\nA2,Pike,hand,4\n"));
  expect(changes(since(numbered, "items", "Id,name,slot,attack\nA2,Spear,hand,4\nA1,Axe,hand,3\n"))).toEqual([
    "Spear: name Spear → Pike",
  ]);
});

it("compares a column that only the other file has, under any spelling of the rest", async () => {
  const draft = since(
    rpg(),
    "players",
    "Name,Health,Atk,Crit,Speed\nKnight,120,12,5%,0\nRogue,80,16,25%,7\nMage,70,22,10%,\n",
  );
  expect(changes(draft)).toEqual(["Knight: attack 12 → 14", "Rogue: speed 7 → 0"]);
  expect((await comparisonOf(opened(draft), planOf)).patch).toEqual({
    players: { Knight: { attack: 14 }, Rogue: { speed: 0 } },
  });
});

it("takes a blank bonus and a bonus of 0 for the same", () => {
  expect(changes(since(rpg(), "items", "Name,Damage,Price,Attack\nSword,1d8,100,0\nAxe,1d10,120,2\n"))).toEqual([
    "Axe: attack 2 → none",
  ]);
});

it("puts a newer file in the place of the old, which calls no file edited", () => {
  const next = withNewer(
    opened(loot),
    "items",
    file("new.csv", "name,slot,attack,Tier,Price\nAxe,hand,5,1,10\nBow,hand,1,1,5\n"),
    loot.sources[0],
  );
  const draft = withPast(opened(next), "items", loot.sources[0], next.sources[0]);
  expect(changes(draft)).toEqual(["Axe: attack 3 → 5", "Bow: added", "Pike: banned"]);
  expect([editedParts(draft, opened(draft).now), rowNamed(kept(draft), "items", "Pike")]).toEqual([[], undefined]);
});
