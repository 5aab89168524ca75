/**
 * What the rows are called.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { inDocuments, started } from "./support.ts";

describe("the column that names the rows", () => {
  test.each(["description", "slot"])("readable ids do, beside a %s that differs in every row", (field) => {
    const gear = [
      ["iron_sword", "Main hand"],
      ["oak_shield", "Off hand"],
    ].map(([id, text]) => ({ id, [field]: text, attack: 2 }));
    expect(inDocuments({ "weapons.json": gear }).config.items.map(({ name }) => name)).toEqual([
      "iron_sword",
      "oak_shield",
    ]);
  });

  test("a field such as job_name comes before a record's key", () => {
    const jobs = { mnk: { job_name: "Monk", hp: 9, attack: 2 }, thf: { job_name: "Thief", hp: 7, attack: 3 } };
    expect(inDocuments({ "jobs.json": jobs }).players.map(({ name }) => name)).toEqual(["Monk", "Thief"]);
  });

  test("of two columns of names, a row's own is the one that repeats least", () => {
    const sheet = "class_name,coat_name,defense\nMage,Robe,1\nMage,Cloak,2\nMonk,Gi,1\n";
    expect(started({ "armors.csv": sheet }).config.items.map(({ name }) => name)).toEqual(["Robe", "Cloak", "Gi"]);
  });

  test("records whose names are all blank are said to be named by their keys", () => {
    const heroes = { Ada: { name: "", hp: 9, attack: 2 }, Bo: { name: "", hp: 7, attack: 3 } };
    expect(started({ "heroes.json": JSON.stringify(heroes) }).notes.join()).toContain('name from "(key)"');
  });

  test("a first column of words names the rows, and not their numbered ids", () => {
    const { config } = started({ "armor.csv": "Armor,ID,Health\nleather,0,2\nmail,1,4\n" });
    expect(config.items.map(({ name }) => name)).toEqual(["leather", "mail"]);
  });
});

describe("missing names are asked about where another column could give them", () => {
  test.each([
    ["unit,player,hp,attack\nRifles,P1,9,2\nTank,P1,9,2\nGun,P2,9,2\nJeep,P2,9,2\nScout,P2,9,2\n", "unit"],
    ["id,なまえ,hp,attack\nきのこ,きのこぼう,9,2\nどんぐり,どんぐりん,9,2\n", "なまえ"],
  ])("as are a side and an id: %j", (sheet, header) => {
    expect(() => started({ "monsters.csv": sheet })).toThrow(`--column name=${header}`);
  });

  test("fighters without names are asked about where another column could name them, and else counted", () => {
    const ships = (names) => names.map((name, at) => ({ name, kind: `Hull ${at % 3}`, hp: 9, attack: 2 }));
    expect(() => inDocuments({ "heroes.json": ships(["A", "B", "C", "D", undefined, undefined]) })).toThrow(
      "--column name=kind",
    );
    const { notes } = inDocuments({ "heroes.json": ships(["A", "B", "C", "D", "E", undefined]) });
    expect(notes.join()).toContain("No name is given for 1 fighter");
  });

  test("ids in words are offered where most names are blank", () => {
    const weapons = ["axe", "pin", "bow"].map((id, at) => ({ id, attack: 2, ...(at === 0 && { name: "Axe" }) }));
    expect(() => started({ "weapons.json": JSON.stringify(weapons) })).toThrow("--column name=id");
  });
});

test("of names in several languages, the English ones are taken before the ids", () => {
  const { players } = started({
    "enemies.csv": "id,name_th,name_en,hp,atk\nslime,สไลม์,Slime,9,2\nwolf,หมาป่า,Wolf,9,3\n",
  });
  expect(players.map(({ name }) => name)).toEqual(["Slime", "Wolf"]);
});
