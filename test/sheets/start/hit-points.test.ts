/**
 * Which column is the hit points.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { initDuel } from "../../../src/sheets.ts";
import { files, heroes, inDocuments, started } from "./support.ts";

describe("the column of hit points", () => {
  test("is asked about where a group of caps stands beside the base", () => {
    const heroes = [{ name: "Monk", stats: { base: { hp: 11, str: 4 }, max: { hp: 105, str: 30 } } }];
    expect(() => inDocuments({ "classes.json": heroes })).toThrow('"stats.max.hp" has more than "stats.base.hp"');
  });

  test("is asked about where an average is larger, and the answer holds for later sheets", () => {
    const texts = {
      "monsters.csv": "name,M HP,Avg HP,attack\nImp,6,13,2\n",
      "bosses.csv": "name,M HP,Avg HP,attack\nOx,6,51,2\n",
    };
    expect(() => started(texts)).toThrow('"Avg HP" has more than "M HP"');
    const [first, second] = files(texts);
    const { players } = initDuel({ files: [{ ...first, options: { column: { hp: "M HP" } } }, second] });
    expect(players.map(({ hp }) => hp)).toEqual([6, 6]);
  });

  test("a range of them is asked about, though both ends are called a maximum", () => {
    expect(() => started({ "monsters.csv": "name,max_hp_min,max_hp_max,attack\nBat,3,6,2\nOx,9,20,3\n" })).toThrow(
      'It could be "max_hp_min" (3) or "max_hp_max" (6)',
    );
  });

  test.each([
    ["max_hp", undefined],
    ["pv", 18],
  ])("beside fighters with %s, an armour's pv gives hit points: %s", (header, hp) => {
    const texts = { "heroes.csv": `name,${header},attack\nAda,30,8\n`, "armors.csv": "name,pv,dv\nPlate,18,-6\n" };
    expect(started(texts).config.items[0].hp || undefined).toBe(hp);
  });

  test("hit points below 0 may be modifiers, and are asked about", () => {
    const sheet = { "classes.csv": "Name,HP,Power\nMonk,10,2\nSeer,-5,4\n" };
    expect(() => started(sheet)).toThrow('"HP": Are these the hit points?');
    const hpWith = (hp) => initDuel({ files: files(sheet, { column: { hp } }) }).players.map((row) => row.hp);
    expect([hpWith("HP"), new Set(hpWith("")).size]).toEqual([[10], 1]);
  });

  test("a weapon's hit points are asked about, unless they are called a bonus", () => {
    const sheets = (header) => ({ "heroes.csv": heroes, "weapons.csv": `Name,Attack,${header}\nAxe,2,40\n` });
    expect(() => started(sheets("HP"))).toThrow("--column weapons.csv:hp=HP, or --column weapons.csv:hp= for none.");
    expect(started(sheets("HP Bonus")).config.items[0].hp).toBe(40);
    const [own, worn] = files(sheets("HP"));
    const duel = initDuel({ players: [own], items: [{ ...worn, options: { column: { hp: "" } } }] });
    expect([duel.players[0].hp, duel.config.items[0].hp ?? 0]).toEqual([30, 0]);
  });

  test("two columns of hit points are asked about where the plainer has fewer", () => {
    const heroes = { "heroes.csv": "Name,InitHealth,Health,Attack\nAda,15,4,3\nBo,12,3,4\n" };
    expect(() => started(heroes)).toThrow("--column hp=InitHealth or --column hp=Health");
    expect(started({ "heroes.csv": "Name,HP,Max HP,Attack\nAda,4,15,3\nBo,3,12,4\n" }).players[0].hp).toBe(15);
  });

  test("hit points that are 0 in every row are refused, even when they are named", () => {
    const monsters = files({ "monsters.csv": "Name,HP,Attack\nRat,0,3\nOrc,0,5\n" }, { column: { hp: "HP" } });
    expect(() => initDuel({ files: monsters })).toThrow('"HP" is above 0 in no row');
  });
});
