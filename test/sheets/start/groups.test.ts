/**
 * Fighters that are listed inside levels, zones or squads.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { initDuel } from "../../../src/sheets.ts";
import { bytesOf, described, readPlayers, textOf } from "../support.ts";
import { files, inDocuments, started } from "./support.ts";

const monster = (at) => ({ name: `Beast ${at}`, hp: 10 + at, attack: 2 + at });
const five = (make) => [0, 1, 2, 3, 4].map((at) => make(at, [monster(2 * at), monster(2 * at + 1)]));
const ALL = five((_, pair) => pair).flat();
const keyed = (list) => Object.fromEntries(list.map((each, at) => [`no${at}`, each]));

const SHAPES = {
  "a list of zones": { zones: five((level, monsters) => ({ name: `Zone ${level}`, level, monsters })) },
  "keyed levels": keyed(five((level, mobs) => ({ level, mobs: keyed(mobs) }))),
  "floors inside a dungeon": [{ name: "Crypt", floors: five((depth, enemies) => ({ depth, enemies })) }],
  "a few keyed zones": { wood: { level: 1, monsters: ALL.slice(0, 4) }, cave: { level: 2, monsters: ALL.slice(4) } },
  squads: five((at, units) => ({ name: `Squad ${at}`, gold: 5, units })),
};

describe("fighters inside groups", () => {
  test.each(Object.entries(SHAPES))("are the rows, in %s", (_, document) => {
    expect(started({ "world.json": JSON.stringify(document) }).players).toMatchObject(ALL);
    expect(inDocuments({ "world.json": document }).players).toMatchObject(ALL);
    expect(initDuel({ opponents: files({ "world.json": JSON.stringify(document) }) }).players).toMatchObject(ALL);
  });

  test("include each level's boss, and a list that only one has", () => {
    const levels = five((level, monsters) => ({ level, monsters, boss: monster(10 + level) }));
    const world = [...levels, { level: 5, bosses: [monster(15)] }];
    expect(started({ "world.json": JSON.stringify(world) }).players).toHaveLength(16);
  });

  test("are the rows where each group has a file", () => {
    const zones = five((level, monsters) => [`zones/z${level}.json`, { name: `Zone ${level}`, level, monsters }]);
    const { players, opponents } = inDocuments({
      ...Object.fromEntries(zones),
      "heroes.json": [monster(20), monster(21)],
    });
    expect(players).toHaveLength(2);
    expect(opponents).toMatchObject(ALL);
  });

  test("are not taken for a fighter's own phases or summons", () => {
    const phased = five((at, phases) => ({ name: `Boss ${at}`, attack: 4, phases }));
    expect(() => started({ "bosses.json": JSON.stringify(phased) })).toThrow("which column is the hit points");
    for (const stat of ["hp", "life", "Max HP"]) {
      const summoners = five((at, spawns) => ({ name: `Witch ${at}`, [stat]: 30, power: 3, spawns }));
      expect(started({ "bosses.json": JSON.stringify(summoners) }).players).toHaveLength(5);
      const folder = Object.fromEntries(summoners.map((each, at) => [`bosses/${at}.json`, each]));
      expect(inDocuments(folder).players).toHaveLength(5);
    }
  });

  test("take an edit in their own place, and no new row", () => {
    const document = SHAPES["keyed levels"];
    const { sheet } = readPlayers(bytesOf(JSON.stringify(document)), described("duel"));
    const edited = (...edits) => JSON.parse(textOf(sheet.edited(edits)));
    const column = sheet.rows[0].indexOf("hp");
    expect(edited({ row: 4, column, value: 99 }, { row: 4, column: 0, value: "ogre" })).toEqual({
      ...document,
      no1: { level: 1, mobs: { no0: monster(2), ogre: { ...monster(3), hp: 99 } } },
    });
    expect(() => edited({ row: 11, column, value: 5 })).toThrow("add one in the file");
  });
});
