import { describe, expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { fillRequest } from "../../src/formats/project/fill.ts";
import { tournament } from "../../src/index.ts";
import { initDuel, readSheets } from "../../src/sheets.ts";
import { sheetCase } from "../support/cases.ts";
import { bytesOf, textOf, workbook, writtenBack } from "./support.ts";

const file = (name, content = sheetCase(name), options?) => ({ name, bytes: bytesOf(content), options });
const duel = (config) => ({ game: "duel", config });
const itemsOf = (config, sheet) => readSheets(duel(config), { items: [sheet] }).request.config.items;
const play = (request) => tournament({ ...request, seed: "sheets", rounds: 20 });

const HEROES =
  "Class,Max HP,ATK,Crit Chance,Element,Flying,Gear\nKnight,110,16,5%,fire,no,Axe\nRogue,80,15,20%,grass,yes,\n";
const WEAPONS = "Name,Type,Damage,crit_chance,Price\nAxe,Axe,2d6+1,,30\nBow,Bow,3 – 8,12.5 %,20\nCap,Helmet,,0.01,5\n";

describe("a duel's sheets", () => {
  const damage =
    "(a.atk + roll(a.damage)) * (chance(a.critChance) ? 2 : 1) * (a.element == b.element || b.flying ? 0.5 : 1)";
  const sheets = { players: [file("heroes.csv", HEROES)], items: [file("gear.csv", WEAPONS)] };

  test("a stat that a formula names and a sheet has needs no declaring", () => {
    const { request, notes } = readSheets(duel({ damage }), sheets);
    expect(request.players).toEqual([
      { name: "Knight", hp: 110, atk: 16, damage: 0, critChance: 0.05, element: "fire", flying: false, gear: ["Axe"] },
      { name: "Rogue", hp: 80, atk: 15, damage: 0, critChance: 0.2, element: "grass", flying: true },
    ]);
    expect(request.config.items).toEqual([
      { name: "Axe", slot: "weapon", damage: "2d6+1" },
      { name: "Bow", slot: "weapon", damage: "3-8", critChance: 0.125 },
      { name: "Cap", slot: "Helmet", critChance: 0.01 },
    ]);
    expect(notes.join()).toContain('Numeric columns left unused: "Price"');
    expect(play(request).battles).toBe(40);
  });

  test("one that no sheet has is the formula's mistake", () => {
    const { request } = readSheets(duel({ damage: "a.atk + roll(a.damage) + a.luck" }), sheets);
    expect(() => play(request)).toThrow(/\/config\/damage: .*luck/);
  });

  test("a column that the request groups by becomes a stat", () => {
    expect(readSheets({ ...duel({ damage }), cost: "price" }, sheets).request.config.items[0].price).toBe(30);
  });

  test("edits keep the sheet's percentages and words", () => {
    const { lists } = fillRequest(BUILT_IN_GAMES, duel({ damage }), sheets);
    const edits = [
      { index: 0, field: "critChance", to: 0.07 },
      { index: 0, field: "flying", to: true },
    ];
    expect(textOf(writtenBack(lists.players, edits).get("heroes.csv"))).toBe(
      HEROES.replace("5%,fire,no", "7%,fire,yes"),
    );
  });

  test("badly written numbers do not make a stat text", () => {
    expect(() => itemsOf({ damage: "a.speed" }, file("rings.csv", "name,speed\nA,(1)\nB,(2)\nC,3"))).toThrow(
      'Expected a number, but got "(1)"',
    );
  });

  test("25 among percentages is asked about", () => {
    const sheet = file("rings.csv", "name,crit\nA,10%\nB,25");
    expect(() => itemsOf({ damage: "a.crit" }, sheet)).toThrow("so 25 is unclear");
  });

  test("a workbook's 15% is 0.15", () => {
    expect(itemsOf({ damage: "a.attack - b.defense" }, file("03-percent.xlsx"))[3]).toMatchObject({
      attack: 4,
      defense: 0.15,
    });
  });

  test("dice are a stat", () => {
    expect(
      itemsOf({ damage: "roll(a.damage)" }, file("11-dice.csv"))
        .map((item) => item.damage)
        .slice(-4),
    ).toEqual(["2d6", "1d6+1", "1d4-1", 3]);
  });

  test("a two-handed axe takes two places", () => {
    const { config } = readSheets(duel({ damage: "a.attack" }), { items: [file("19-two-handed.csv")] }).request;
    expect(config.slots).toEqual({ hand: { capacity: 2 } });
    expect(config.items.slice(0, 2).map(({ slot, places }) => [slot, places])).toEqual([
      ["hand", 2],
      ["hand", undefined],
    ]);
  });

  test("kinds of weapon share a slot across files too", () => {
    const items = ["swords.csv", "axes.csv", "rings.csv"].map((name) => file(name, `name,power\n${name},1`));
    const { config } = readSheets(duel({ damage: "a.power" }), { items }).request;
    expect(config.items.map(({ slot }) => slot)).toEqual(["weapon", "weapon", "rings"]);
  });

  test("the built-in duel knows the usual words for its stats", () => {
    const { players } = readSheets(
      { game: "duel" },
      { players: [file("a.csv", "Name,Health,Attack,Armour\nA,90,12,3")] },
    ).request;
    expect(players[0]).toMatchObject({ hp: 90, atk: 12, def: 3 });
  });
});

describe("a start from sheets", () => {
  test("takes the stats from the columns, sorts the files, and runs", () => {
    const monsters = "- {monster: Rat, health: 20, attack: 9}\n- {monster: Ogre, health: 200, attack: 20}\n";
    const request = initDuel({
      files: [file("a.csv", HEROES), file("b.csv", WEAPONS), file("monsters.yaml", monsters)],
    });
    expect(request.config.damage).toBe("max(1, a.atk + roll(a.damage)) * (chance(a.critChance) ? 2 : 1)");
    expect(request.opponents.map(({ name, hp, atk }) => [name, hp, atk])).toEqual([
      ["Rat", 20, 9],
      ["Ogre", 200, 20],
    ]);
    const result = play(request);
    expect(result.encounters.filter(({ opponent }) => opponent === 0).map(({ wins }) => wins)).toEqual([20, 20]);
    expect(result.findings[2]).toContain("do not read price");
    // Next week's sheet needs no flag.
    expect(readSheets(request, { opponents: [file("monsters.yaml", monsters)] }).request.opponents).toEqual(
      request.opponents,
    );
  });

  test("takes each tab of a workbook for what its name says", () => {
    const book = workbook({
      Notes: [["Hello"]],
      Heroes: [
        ["Name", "HP", "Str"],
        ["Ada", 30, 4],
      ],
      Weapons: [
        ["Name", "Type", "Min dmg", "Max dmg"],
        ["Axe", "Heavy", 2, 9],
        ["Pin", "Light", 1, 2],
      ],
      Shields: [
        ["Name", "Def"],
        ["Lid", 1],
      ],
    });
    const { config, players } = initDuel({ files: [file("game.xlsx", book)] });
    expect(config.items.map(({ name, slot }) => `${name} ${slot}`)).toEqual([
      "Axe Weapons",
      "Pin Weapons",
      "Lid Shields",
    ]);
    expect([players.length, config.damage]).toEqual([1, "max(1, a.str + uniform(a.minDmg, a.maxDmg) - b.def)"]);
  });

  test("says what it left out, and refuses a sheet without numbers", () => {
    const { notes } = initDuel({
      items: [file("a.csv", "Name,Damage,Cost\nA,1d6 slashing,5 gp\nB,1d8 piercing,2 sp")],
    });
    expect(notes).toContain('a.csv: Left out "Cost" ("5 gp" is no number).');
    expect(() => initDuel({ items: [file("12-packed.csv")] })).toThrow(
      /"effects" \(its cells pack several values, so split it/,
    );
  });

  test("names the stats of a sheet without a header by their letters", () => {
    const sheet = file("05-no-header.csv", undefined, { column: { slot: "B", defense: "D", damage: "" } });
    expect(initDuel({ items: [sheet] }).config.items[0]).toEqual({ name: "Ashen Hood", slot: "helmet", defense: 1 });
  });
});
