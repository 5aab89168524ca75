/**
 * Which rows play, and which are left out.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { initDuel } from "../../../src/sheets.ts";
import { itemsIn } from "../support.ts";
import { files, started } from "./support.ts";

describe("a row that is no fighter is skipped with a note", () => {
  test("a row that numbers the columns is skipped with a note", () => {
    const { players, notes } = started({
      "heroes.csv": "Name,HP,Attack,Def,X,Y\nAda,9,3,1,0,0\n1,2,3,4,5,6\nBo,8,4,1,0,0\n",
    });
    expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
    expect(notes.join()).toContain("the columns' numbers");
  });

  test("a fighter called Null, with nothing but zeros, is a placeholder", () => {
    const { players, notes } = started({ "heroes.csv": "Name,HP,Attack\nNull,0,0\nAda,9,3\nBo,8,4\n" });
    expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
    expect(notes.join()).toContain('Skipped row 2 ("Null")');
  });

  test("a row with one number in every cell is a divider", () => {
    const { players, notes } = started({
      "heroes.csv": "Name,HP,Attack,Def,X,Y\nAda,9,3,1,0,0\n99,99,99,99,99,99\nBo,8,4,1,0,0\n",
    });
    expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
    expect(notes.join()).toContain("a divider");
  });
});

describe("a row that only looks like a filler plays", () => {
  test("a record with only its key for a name is no placeholder", () => {
    const items = {
      a: { name: "Axe", type: "Weapon", attack: 3 },
      Targe: { type: "Shield", attack: 1 },
      Rod: { type: "Lure" },
    };
    const { config, notes } = started({ "items.json": JSON.stringify(items) });
    expect(config.items.map(({ name }) => name)).toEqual(["Axe", "Targe"]);
    expect(notes.join()).toContain('Nobody wears "Lure"');
  });

  test("a numbered fighter whose stats happen to count upwards", () => {
    const sheet = "Id,Level,HP,Attack,Defense,Speed\n1,2,3,4,5,6\n2,2,9,4,5,6\n";
    expect(started({ "monsters.csv": sheet }).players).toHaveLength(2);
  });
});

describe("a fighter with no hit points is left out", () => {
  test("rows with no hit points are left out by name, and a column of zeros or a range is asked about", () => {
    const { players, notes } = started({ "monsters.csv": "Name,HP,Attack\nCaves,0,0\nAsp,9,2\nBoa,7,3\n" });
    expect([players.length, notes]).toEqual([2, expect.arrayContaining([expect.stringMatching(/left out: "Caves"/)])]);
    expect(() => started({ "monsters.csv": "Name,HP,Attack\nAsp,0,2\nBoa,0,3\n" })).toThrow("is above 0 in no row");
    expect(() => started({ "monsters.csv": "Name,HP,Attack\nAsp,0,2\nBat,0,3\nImp,4,1\n" })).toThrow(
      "Are these the hit points?",
    );
    expect(() => started({ "monsters.csv": "Name,HP Min,HP Max,Attack\nAsp,4,9,2\n" })).toThrow('"hp=HP Min"');
  });

  test("fighters with fewer than 0 hit points are left out, as those with none are", () => {
    const heroes = files(
      { "heroes.csv": "Name,HP,Attack\nAda,9,3\nBo,-5,4\nCy,0,1\nDi,7,1\n" },
      { column: { hp: "HP" } },
    );
    const { players, notes } = initDuel({ files: heroes });
    expect(players.map(({ name }) => name)).toEqual(["Ada", "Di"]);
    expect(notes.join()).toContain('are left out: "Bo" and "Cy"');
  });
});

describe("a table under the first", () => {
  const first = "Name,HP,Attack\nAda,30,8\nBo,20,9\n";

  test.each(["\nName,Damage,Cost\n", "Weapons,,\nWeapon,Damage,Cost\n", ",,\nMonster,HP,Attack\n"])(
    "is left out with a note, after %j",
    (header) => {
      const { players, notes } = started({ "heroes.csv": `${first}${header}Axe,7,50\nPin,1,2\n` });
      expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
      expect(notes.join()).toContain("another table");
    },
  );

  test("is the one that is read where the first is a reference with no names", () => {
    const text =
      "Level 1,HP,Attack,Dodge\n,110,20,5\n\nRace,Name,HP,Attack,Dodge,Gold\nBug,Asp,55,5,0,1\nBug,Bee,90,9,0,2\n";
    expect(started({ "monsters.csv": text }).players).toMatchObject([{ hp: 55 }, { hp: 90 }]);
  });

  test("is the same table where only a column that is not read has another header", () => {
    const text = "Item,Slot,Attack,Def,Weight\nCap,head,0,2,1\n\nItem,Slot,Attack,Def,Range\nAxe,hand,5,0,2\n";
    expect(itemsIn(text).map(([name]) => name)).toEqual(["Cap", "Axe"]);
  });

  test("is the same table where the header repeats, or a row only lacks its numbers", () => {
    expect(started({ "heroes.csv": `${first}\nName,HP,Attack\nCy,7,5\n` }).players).toHaveLength(3);
    expect(() => started({ "heroes.csv": `${first}\nCy,tbd,varies\nDi,7,5\n` })).toThrow('Row 5, column B ("HP")');
  });
});

describe("odd cells, repeated ids and too many rows", () => {
  test("no default is said to apply to a row that is skipped", () => {
    const heroes = files({ "heroes.csv": "Name,HP,Attack\nAda,9,3\nBo,8,4\nCy,x,n/a\n" }, { skipBadRows: true });
    expect(initDuel({ files: heroes }).notes.join()).toMatch(/^(?!.*default applies).*Skipped row 4/);
  });

  test("one odd cell takes nobody's critical hits away, and is named in any column", () => {
    const sheet = (header) => ({ "monsters.csv": `Name,HP,Attack,${header}\nAsp,9,1,0.1\nImp,9,2,0.2\nOrc,9,2,low\n` });
    expect(() => started(sheet("Crit chance"))).toThrow('Row 4, column D ("Crit chance")');
    expect(started(sheet("Luck")).notes.join()).toContain('"low" is no number, in row 4');
  });

  test("a description that quotes a stat is not said to pack values", () => {
    const notesOn = (text) =>
      started({ "weapons.csv": `Name,Attack,Info\nAxe,4,${text}4\nPin,1,${text}1\n` }).notes.join();
    expect(notesOn("It is old and very dull. Damage: ")).not.toContain("pack");
    expect(notesOn("luck: 2 weight: ")).toContain("pack");
  });

  test("too many rows are offered a filter, though its column has a gap", () => {
    const rows = Array.from({ length: 300 }, (_, at) => `Imp ${at},9,3,${at === 5 ? "" : at}`);
    expect(() => started({ "monsters.csv": `Name,HP,Attack,XP\n${rows.join("\n")}` })).toThrow('--where "XP<257"');
  });

  test("ids that repeat are left unread, which loses no row", () => {
    const text = JSON.stringify([
      { id: 1, name: "Axe", attack: 3 },
      { id: 1, name: "Pin", attack: 1 },
    ]);
    expect(started({ "weapons.json": text }).config.items.map(({ id, name }) => id ?? name)).toEqual(["Axe", "Pin"]);
  });
});

describe("with no column of slots, a row's name may tell that no hero wears it", () => {
  const namesIn = ({ config }) => config.items.map(({ name }) => name);

  test("as a potion's does among mixed items, or its key", () => {
    const items = { axe: { name: "Hache", attack: 3 }, pin: { name: "Skeleton Key", attack: 1 } };
    const used = { hp_potion: { name: "Fiole", attack: 2 }, zap: { name: "Scroll of Fire", attack: 0 } };
    const request = started({ "items.json": JSON.stringify({ ...items, ...used }) });
    expect(namesIn(request)).toEqual(["Hache", "Skeleton Key"]);
    expect(request.notes.join()).toContain('no hero wears "Fiole" and "Scroll of Fire"');
  });

  test("as an enemy's weapon's does, unless the rows are chosen", () => {
    const texts = { "weapons.csv": "Name,Attack\nAxe,3\nEnemy Bow,2\nEnemy Claw,1\nFire Scroll,4\n" };
    expect(namesIn(started(texts))).toEqual(["Axe", "Fire Scroll"]);
    expect(namesIn(initDuel({ files: files(texts, { where: { "Attack>": ["0"] } }) }))).toHaveLength(4);
    expect(namesIn(started({ "weapons.csv": "Name,Attack\nAxe,3\nEnemy Slayer,9\n" }))).toHaveLength(2);
  });
});
