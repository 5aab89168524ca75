/**
 * Which columns make the blow.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { tournament } from "../../../src/index.ts";
import { initDuel } from "../../../src/sheets.ts";
import { files, started } from "./support.ts";

describe("the column of a blow", () => {
  test("is not a weapon's bonus to strength, beside a column that speaks of damage", () => {
    const sheet = (header) => ({ "weapons.csv": `name,strength,${header}\nAxe,1,54\nFoil,2,38\n` });
    expect(() => started(sheet("sharpEdgeDmg"))).toThrow("--column damage=sharpEdgeDmg");
    expect(started(sheet("basePhysWeaponDmg")).config.damage).toContain("a.basePhysWeaponDmg");
  });

  test("is asked about where an attack stat may be a code", () => {
    expect(() => started({ "heroes.csv": "name,hp,AttackStat\nAda,9,1\nBo,9,2\n" })).toThrow(
      "--column damage=AttackStat",
    );
  });

  test("once answered for the monsters, is that of the heroes too", () => {
    const [heroes, monsters] = files({
      "heroes.csv": "name,hp,punch\nAda,9,4\n",
      "monsters.csv": "name,hp,punch\nImp,9,2\n",
    });
    const { players } = initDuel({ files: [heroes, { ...monsters, options: { column: { damage: "punch" } } }] });
    expect(players).toMatchObject([{ damage: 4 }]);
  });

  test("is made up in scale with the hit points, and a preview tells of the fights that still time out", () => {
    const request = started({ "monsters.csv": "name,hp\nImp,400\nElk,500\nOx,600\nRoc,30000\nOrm,30000\n" });
    expect(request.config.damage).toBe("max(1, 1d6 * 10)");
    expect(tournament({ ...request, seed: 1, rounds: 5 }).findings).toContain(
      "10.0% of battles time out, and their points are shared.",
    );
  });

  test("is asked about where a power stands beside an attack that can be below 0", () => {
    const texts = { "weapons.csv": "name,attack,power\nMaul,-4,9\nFoil,3,2\nPike,1,5\n" };
    expect(() => started(texts)).toThrow("--column damage=attack or --column damage=power");
    const { config } = initDuel({ files: files(texts, { column: { damage: "power" } }) });
    expect(config.damage).toBe("max(1, a.damage * uniform(0.8, 1.2))");
  });

  test("is a part of a strength that would fell anybody at once", () => {
    const { config } = started({ "heroes.csv": "Name,HP,Strength\nAda,8,16\nBo,8,16\n" });
    expect(config.damage).toBe("max(1, a.strength / 12 * uniform(0.8, 1.2))");
    expect(started({ "heroes.csv": "Name,Strength\nAda,16\nBo,12\n" }).config.damage).not.toContain("/");
  });

  test("is never a number to hit", () => {
    const { config } = started({ "monsters.csv": "name,hp,to_hit,damage\nEel,9,4,\nOx,20,2,\nBat,4,1,3\n" });
    expect(config.damage).not.toContain("toHit");
  });

  test.each(["Attack angle", "Attack duration", "Magic damage"])("is not asked of weapons for their %s", (header) => {
    expect(started({ "weapons.csv": `Name,Damage,${header}\nFoil,3,30\nAxe,6,90\n` }).config.damage).toContain(
      "a.damage",
    );
  });

  test("is asked about where fights would be long and another has far more", () => {
    const sheet = (dmg) => ({ "heroes.csv": `name,hp,weapon_dmg,slash_damage\nAda,100,${dmg},21\nBo,120,${dmg},30\n` });
    expect(() => started(sheet(1.1))).toThrow('would read "weapon_dmg", but there is far more in "slash_damage"');
    expect(started(sheet(6)).config.damage).toContain("a.weaponDmg");
  });

  test("is asked of fighters who may have their own, though their gear has some", () => {
    const texts = { "heroes.csv": "name,hp,reg_atk\nAda,90,20\n", "rings.csv": "name,atk_bonus\nJade,2\n" };
    expect(() => started(texts)).toThrow("--column heroes.csv:damage=reg_atk");
  });

  test("is asked of weapons that would deal nothing, though the fighters have a strength", () => {
    const gear = "name,type,min,max,strength\nAxe,weapon,2,9,0\nPin,weapon,1,2,0\nMail,armor,0,0,1\n";
    const texts = { "heroes.csv": "name,hp,strength\nAda,30,3\n", "gear.csv": gear };
    expect(() => started(texts)).toThrow("--column gear.csv:damage=max");
    const { config } = initDuel({ files: files(texts, { column: { damage: "max" } }) });
    expect(config.damage).toContain("uniform(a.minDamage, a.maxDamage)");
  });

  test("a strength that is often below 0 is added to a blow, and is not one", () => {
    const { config } = started({ "monsters.csv": "name,hp,strength\nEel,9,-2\nOx,20,2\nBat,4,-1\n" });
    expect(config.damage).toBe("max(1, 1d6 + a.strength)");
  });

  test("a nested column is left out by the name that its stat has", () => {
    const claws = ["1d6", "1d8"].map((roll) => ({ name: roll, attacks: [{ damage: [{ damage_roll: roll }] }] }));
    const texts = { "weapons.json": JSON.stringify(claws) };
    expect(started(texts).config.damage).toContain("a.damageRoll");
    expect(() => initDuel({ files: files(texts, { column: { damageRoll: "" } }) })).toThrow(
      "--column damage= for none",
    );
  });

  test("builds no blow from a requirement, or from a column of zeros", () => {
    const { config } = started({ "gear.csv": "Name,Req. Strength,Attack,Melee Dmg\nAxe,12,0,5\nBow,9,0,4\n" });
    expect(config.damage).toBe("max(1, a.meleeDmg * uniform(0.8, 1.2))");
  });

  test("first attacks of differing shapes share their columns", () => {
    const monsters = JSON.stringify([
      { name: "Asp", hp: 9, ac: 12, actions: { main: { atk: 2, damage: "1d4" } } },
      { name: "Boa", hp: 9, ac: 12, actions: { main: [{ atk: 3, dmg: "1d6" }, { dmg: "9d9" }] } },
    ]);
    expect(started({ "monsters.json": monsters }).players).toMatchObject([
      { atk: 2, damage: "1d4" },
      { atk: 3, damage: "1d6" },
    ]);
  });

  test("fighters whose damage is in another column are asked about, and named if they are left with none", () => {
    const sheet = { "monsters.csv": "Name,HP,Damage,Spell Damage\nAsp,9,3,\nImp,9,,5\nEft,9,,2\n" };
    expect(() => started(sheet)).toThrow('The rule would read "Damage", but "Imp" has some in "Spell Damage"');
    const { players, notes } = initDuel({ files: files(sheet, { column: { damage: "Spell Damage" } }) });
    expect(players.map(({ damage }) => damage)).toEqual([0, 5, 2]);
    expect(notes).toContain(
      'These have no damage in the columns that the rule reads, and deal the least that it allows: "Asp".',
    );
  });

  test("neither a skill nor the special power of a few is a fighter's plain blow", () => {
    const rows = ["Asp", "Boa", "Elk", "Eft", "Imp"].map((name) => ({
      name,
      hp: 9,
      attack: 2,
      skills: [{ damage: 9 }],
    }));
    rows[0].rage_data = { max_damage: 50, crit_chance: 0.5 };
    expect(started({ "monsters.json": JSON.stringify(rows) }).config.damage).toBe(
      "max(1, a.attack * uniform(0.8, 1.2))",
    );
  });

  test("the plainest header has a role, wherever it stands", () => {
    expect(started({ "monsters.csv": "Name,HP,Str Rating,Str\nAsp,9,1,7\n" }).config.damage).toContain("a.str *");
  });

  test("a header of two lines is offered as one that can be typed", () => {
    const sheet = { "weapons.csv": 'Name,"Harm\n(at first)"\nAxe,5\nPin,2\n' };
    expect(() => started(sheet)).toThrow('--column "damage=Harm (at first)"');
    const column = { damage: "Harm (at first)" };
    expect(initDuel({ files: files(sheet, { column }) }).config.items[0].damage).toBe(5);
  });

  test.each(["Attack Modifier", "Strength Bonus", "Dmg Mod"])("a fighter's %s is not its blow unasked", (header) => {
    expect(() => started({ "monsters.csv": `Name,HP,${header}\nAsp,9,3\nBoa,9,0.8\n` })).toThrow(
      "which column is the damage",
    );
  });

  test("a harmless monster's hit dice and gold raise no question", () => {
    const { notes } = started({ "monsters.csv": "Name,HP,Damage,Hit Dice,Gold\nAsp,9,3,2d8,1d4\nEft,2,0,1d4,1d6\n" });
    expect(notes).toContain(
      'These have no damage in the columns that the rule reads, and deal the least that it allows: "Eft".',
    );
  });

  test.each(["STR", "Attack"])("dice beside a fighter's %s are asked about", (header) => {
    const sheet = { "monsters.csv": `Name,HP,${header},Bite\nAsp,9,3,1d4\nImp,9,4,2d6\n` };
    expect(() => started(sheet)).toThrow("--column damage=Bite");
  });

  test("a power beside a strength is not the blow", () => {
    const heroes = [16, 7].map((strength, at) => ({ name: `H${at}`, hp: 20, power: at + 1, attributes: { strength } }));
    expect(started({ "heroes.json": JSON.stringify(heroes) }).config.damage).toBe(
      "max(1, a.strength * uniform(0.8, 1.2))",
    );
  });
});

describe("dice and ranges", () => {
  test("a bare Die has the sides, beside a count", () => {
    expect(started({ "weapons.csv": "name,dice_n,die\nAxe,2,8\nPin,1,4\n" }).config.damage).toContain(
      "dice(a.diceN, max(1, a.die))",
    );
  });

  test("a count of dice and their sides are rolled", () => {
    const { config } = started({ "monsters.csv": "Name,HP,Damage Dice,Damage Sides,Damage Bonus\nAsp,9,2,6,1\n" });
    expect(config.damage).toBe("max(1, dice(a.damageDice, max(1, a.damageSides)) + a.damageBonus)");
  });

  test("a first attack's damage is not added to a range of damage", () => {
    const asp = { name: "Asp", hp: 9, damage: [2, 4], actions: [{ name: "Bite", damage: 3 }] };
    const { config } = started({ "monsters.json": JSON.stringify([asp, { ...asp, name: "Boa" }]) });
    expect(config.damage).toBe("max(1, uniform(a.damage0, a.damage1))");
  });

  test.each([
    ["Dice Count,Damage Die", "2,6", "dice(a.diceCount, max(1, a.damageDie))"],
    ["Dice Count,Die Type", "2,d6", "max(1, a.diceCount) * roll(a.dieType)"],
    ["Num Dice,Damage", "2,1d6", "max(1, a.numDice) * roll(a.damage)"],
    ["Num Dice,Damage", "2,2d6", "roll(a.damage)"],
  ])("dice under %s, such as %s, are %s", (headers, cells, rolled) => {
    expect(started({ "monsters.csv": `Name,HP,${headers}\nAsp,9,${cells}\n` }).config.damage).toBe(`max(1, ${rolled})`);
  });

  test("a die's sides are rolled without a count, and a bonus alone is no blow", () => {
    const rule = (headers) => started({ "monsters.csv": `Name,HP,${headers}\nAsp,9,6,2\n` }).config.damage;
    expect(rule("Damage Sides,Damage Bonus")).toMatch(/dice\(.*a.damageSides.*\) \+ a.damageBonus/);
    const column = { damage: "" };
    const { guess } = initDuel({ files: files({ "monsters.csv": "Name,HP,Damage Bonus\nAsp,9,2\n" }, { column }) });
    expect(guess.unread).toEqual(["damageBonus"]);
  });

  test("either end of a range answers for both", () => {
    const sheet = { "monsters.csv": "Name,HP,Bite Min,Bite Max\nAsp,9,1,4\n" };
    for (const damage of ["Bite Min", "bite max"])
      expect(initDuel({ files: files(sheet, { column: { damage } }) })).toMatchObject({
        config: { damage: "max(1, uniform(a.minDamage, a.maxDamage))" },
        players: [{ minDamage: 1, maxDamage: 4 }],
      });
  });

  test("dice beside their own range are one blow, and a second attack's range is not part of it", () => {
    const damage = (max) => ({ dice: `1d${max}`, min: 1, max });
    const { config, opponents } = started({
      "monsters.json": JSON.stringify([
        { name: "Dog", hp: 9, damage: [damage(8), damage(2)] },
        { name: "Rat", hp: 4, damage: [damage(3)] },
      ]),
      "weapons.json": JSON.stringify([
        { name: "Flail", damage: damage(7) },
        { name: "Pin", damage: damage(2) },
      ]),
    });
    expect(config.damage).toBe("max(1, uniform(a.damageMin, a.damageMax))");
    expect([opponents[0], config.items[0]]).toMatchObject([
      { damageMin: 1, damageMax: 8 },
      { damageMin: 1, damageMax: 7 },
    ]);
  });

  test("a range that only repeats a row's dice is not added to them", () => {
    const { config } = started({
      "heroes.csv": "Name,HP,Damage\nAda,9,1d4\nBo,8,1d6\n",
      "monsters.csv": "Name,HP,Damage,Min damage,Max damage\nAsp,9,1d8,1,8\nImp,9,1d3,1,3\n",
    });
    expect(config.damage).toBe("max(1, (a.maxDamage > 0 ? 0 : roll(a.damage)) + uniform(a.minDamage, a.maxDamage))");
  });

  test("a bare Min and Max are no range of damage", () => {
    const { config } = started({ "units.csv": "Name,HP,Min,Max,Attack\nPike,9,1,6,3\nBow,8,2,4,4\n" });
    expect(config.damage).toBe("max(1, a.attack * uniform(0.8, 1.2))");
  });
});
