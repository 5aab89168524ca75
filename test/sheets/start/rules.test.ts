/**
 * The rest of the first rules: defence, chances, turns and a party's skills.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { tournament } from "../../../src/index.ts";
import { initDuel, initParty } from "../../../src/sheets.ts";
import { files, started } from "./support.ts";

describe("which other stats the rules read", () => {
  test.each([
    ["Attack,Damage", "80,4", "70,6", "attack"],
    ["Strength,Damage", "16,1d4", "9,1d6", "strength"],
    ["Attack,Dodge", "3,10", "4,25", "dodge"],
    ["Attack,Crit", "3,2", "4,3", "crit"],
    ["Damage,Speed", "3,4", "4,2", "speed"],
    ["Attack,Speed", "3,120", "4,90", "speed"],
    ["Attack,Defense,Speed", "3,1,0.5", "4,1,2", "speed"],
    ["Attack,Defense", "30,0.2", "40,0.1", "defense"],
    ["Attack,Cooldown", "3,2", "4,", "cooldown"],
    ["Damage,AC", "1d4,-2", "1d6,8", "ac"],
  ])("of %s with %s and %s, the rules leave %s unread", (headers, one, other, stat) => {
    const { guess, players } = started({ "monsters.csv": `Name,HP,${headers}\nAsp,9,${one}\nBoa,9,${other}\n` });
    expect([guess.unread, Object.hasOwn(players[0], stat)]).toEqual([[stat], true]);
  });

  test.each(["attack", "dodge", "speed"])("a doubtful column is read once an answer calls it the %s", (stat) => {
    const sheet = { "monsters.csv": `Name,HP,Damage,${stat}\nAsp,9,3,40\nBoa,9,4,50\n` };
    const unread = (column) => initDuel({ files: files(sheet, { column }) }).guess.unread;
    expect([unread({}), unread({ [stat]: stat })]).toEqual([[stat], []]);
  });

  test.each([
    ["Attack,Dodge Chance", "3,10", "4,25"],
    ["Attack,Crit", "3,20%", "4,5%"],
    ["Attack,Defense,Speed", "3,1,120", "4,1,90"],
    ["Damage,Initiative", "3,4", "4,2"],
    ["Damage,Attack", "3,", ",5"],
  ])("of %s with %s and %s, they read all", (headers, one, other) => {
    expect(started({ "monsters.csv": `Name,HP,${headers}\nAsp,9,${one}\nBoa,9,${other}\n` }).guess.unread).toEqual([]);
  });

  test.each([
    ["", false],
    ["0.7", true],
  ])("a chance to hit is read only if every fighter has one: %j", (cell, isRead) => {
    const { config } = started({ "monsters.csv": `Name,HP,Damage,Accuracy\nAsp,9,3,0.9\nBoa,9,3,${cell}\n` });
    expect(config.damage.includes("a.accuracy")).toBe(isRead);
  });

  test("a folder's own stats are kept once the designer says that none is a usual one", () => {
    const own = files({ "heroes.csv": "Name,Wit\nAda,3\nBo,4\n" }, { column: { hp: "", damage: "" } });
    expect(initDuel({ files: own.map((file) => ({ ...file, isFound: true })) }).players[1].wit).toBe(4);
  });

  test("monsters' low armour class makes no d20 rule, whatever the heroes' armour adds", () => {
    const { config } = started({
      "monsters.csv": "Name,HP,AC,Damage\nRat,4,2,3\nOrc,9,4,5\n",
      "armor.csv": "Name,AC\nMail,6\nPlate,10\n",
    });
    expect(config).not.toHaveProperty("strike");
  });

  test("an armour of -1 for every hero is no defence", () => {
    const { config, guess } = started({ "heroes.csv": "Name,HP,Attack,Armor\nAda,9,3,-1\nBo,8,4,-1\n" });
    expect([config.damage, guess.unread]).toEqual(["max(1, a.attack * uniform(0.8, 1.2))", ["armor"]]);
  });
});

describe("the order of turns", () => {
  test("an attack speed is a rate only where harder blows have no more of it", () => {
    const orderOf = (speed) =>
      started({ "units.csv": `Name,HP,Damage,Attack Speed\nAsp,90,8,1.5\nOx,90,30,${speed}\n` }).config.order;
    expect(orderOf(1.8)).toBeUndefined();
    expect(orderOf(1.2).wait).toContain("1 / ");
  });

  test("an attack rate that is higher for harder blows may be in seconds", () => {
    expect(
      started({ "monsters.csv": "name,hp,damage,attackRate\nImp,9,2,2\nOx,30,9,3\n" }).config.order,
    ).toBeUndefined();
  });

  test("attack times are strikes, and an attack time is a wait", () => {
    const orderBy = (header) => started({ "heroes.csv": `name,hp,atk,${header}\nAda,9,3,1\nBo,9,2,4\n` }).config.order;
    expect([orderBy("atk_times"), orderBy("atk_time")].map(Object.keys)).toEqual([["strikes"], ["wait"]]);
  });

  test.each(["Fire Rate", "Cooldown", "Attacks"])("the %s of two items worn at once is not summed", (header) => {
    const gear = (slot) => ({ "gear.csv": `Name,Slot,Damage,${header}\nBow,main hand,5,2\nDart,${slot},3,1\n` });
    const { config, guess } = started(gear("off hand"));
    expect([config.order, guess.unread.length]).toEqual([undefined, 1]);
    expect(started(gear("main hand")).config.order).toBeDefined();
  });

  test.each([[[{ damage: 4, cooldown: 10 }]], [{ cooldown: 10 }]])("an ability sets no clock: %j", (abilities) => {
    const rows = ["Asp", "Boa"].map((name) => ({ name, hp: 9, attack: 2, speed: 3, abilities }));
    expect(started({ "monsters.json": JSON.stringify(rows) }).config.order).toEqual({ priority: "a.speed" });
  });

  test("monsters' speed meets heroes' speed, and not their agility", () => {
    const { config, players, opponents } = started({
      "heroes.csv": "Name,HP,Attack,Agility,Speed\nAda,30,8,2,7\n",
      "monsters.csv": "Name,HP,Attack,Speed\nAsp,9,2,5\n",
    });
    expect([config.order, players[0].speed, opponents[0].speed]).toEqual([{ priority: "a.speed" }, 7, 5]);
  });

  test.each([
    ["3", "0.5", undefined],
    ["0.5", "3", { wait: expect.stringContaining("1 / (a.attackSpeed") }],
  ])("an attack speed of %s for the heavy and %s for the light gives the order %j", (heavy, light, order) => {
    const monsters = `Name,HP,Damage,Attack speed\nOx,30,9,${heavy}\nBat,5,1,${light}\n`;
    expect(started({ "monsters.csv": monsters }).config.order).toEqual(order);
  });
});

describe("a party's skills", () => {
  test("cost nothing that only gear has, and a column that names items is the units' gear", () => {
    const { config } = initParty({
      files: files({
        "enemies.csv": "name,health,weapon,skills\nImp,10,Claw,Slash\nOrc,20,Axe,Slash\n",
        "skills.csv": "name,damage,energy\nSlash,10,2\n",
        "weapons.csv": "name,damage,energy\nClaw,5,2\nAxe,9,3\n",
      }),
    });
    expect([config.can, config.units.map(({ gear }) => gear)]).toEqual([undefined, [["Claw"], ["Axe"]]]);
  });

  test.each(["Jab,1.5\nSteal,", "Jab,12\nSteal,"])("a skill with no power deals no damage: %j", (rows) => {
    const party = initParty({
      units: files({ "units.csv": "Name,HP,Attack,Skills\nAda,30,4,Jab\nBo,900,50,Steal\n" }),
      skills: files({ "skills.csv": `Name,Power\n${rows}\n` }),
    });
    const { standings } = tournament({ ...party, config: { ...party.config, maxTurns: 1000 }, seed: "a", rounds: 2 });
    expect(standings[0].name).toBe("Ada");
  });

  test.each([
    ["", "", true],
    [",Target", ",self", false],
  ])("skills without a target are said to aim at an enemy: %j", (header, cell, isSaid) => {
    const { notes } = initParty({
      units: files({ "units.csv": "Name,HP,Attack,Skills\nAda,30,4,Brace\nBo,20,5,Brace\n" }),
      skills: files({ "skills.csv": `Name,Damage${header}\nBrace,0${cell}\n` }),
    });
    expect(notes.join().includes("aims at one enemy")).toBe(isSaid);
  });

  test("a unit without skills is given one that deals damage", () => {
    const { config } = initParty({
      units: files({ "units.csv": "Name,HP,Attack,Skills\nAda,30,3,Shove\nBo,20,5,\n" }),
      skills: files({ "skills.csv": "Name,Power\nShove,0\nJab,6\n" }),
    });
    expect(config.units[1].skills).toEqual(["Jab"]);
  });
});
