/**
 * Hit points, blows and the rest of the first rules.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { battle, tournament } from "../../../src/index.ts";
import { initDuel, initParty } from "../../../src/sheets.ts";
import { files, heroes, inDocuments, started, weapons } from "./support.ts";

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

describe("what gear adds to its wearer", () => {
  test("a hero's penalty is no part of every weapon's blow", () => {
    const texts = { "heroes.csv": "name,hp,melee_damage\nAda,9,0\nBo,9,-50\n", "weapons.csv": "name,damage\nBow,7\n" };
    const { config, guess } = started(texts);
    expect([config.damage, guess.unread]).toEqual(["max(1, a.damage * uniform(0.8, 1.2))", ["meleeDamage"]]);
  });

  test("armour's damage of 0 leaves the weapon's dice alone", () => {
    const gear = "name,slot,damage,defense\nAxe,weapon,1d8,0\nTwig,weapon,0,0\nMail,body,0,3\n";
    const { config } = started({ "gear.csv": gear });
    expect(config.items.map(({ damage }) => damage)).toEqual(["1d8", 0, undefined]);
    const { state } = battle({ game: "duel", seed: 1, config, players: [{ gear: ["Axe"] }, {}] });
    expect(state.fighters[0].stats).toMatchObject({ damage: "1d8", defense: 3 });
  });

  test("a weapon's dice are said to replace the hero's own", () => {
    const { notes } = started({ "heroes.csv": "name,hp,damage\nAda,9,2\n", "weapons.csv": "name,damage\nAxe,1d8\n" });
    expect(notes.join()).toContain("an item's damage takes the place of its wearer's own");
  });

  test("a ring's damage is asked about where it would replace the weapon's dice", () => {
    expect(() => started({ "gear.csv": "name,slot,damage\nAxe,weapon,1d8\nJade,ring,1\n" })).toThrow(
      'that of "Jade" would replace the weapon\'s. Move those',
    );
    const [axes, rings] = files({ "weapons.csv": "name,damage\nAxe,1d8\n", "rings.csv": "name,damage\nJade,1\n" });
    expect(() => initDuel({ files: [axes, rings] })).toThrow("--column rings.csv:damageBonus=damage");
    const { config } = initDuel({ files: [axes, { ...rings, options: { column: { damageBonus: "damage" } } }] });
    expect([config.damage, config.items[1]]).toEqual([
      "max(1, roll(a.damage) + a.damageBonus)",
      { name: "Jade", slot: "rings", damageBonus: 1 },
    ]);
  });

  test("a header that both have is one stat", () => {
    const { config } = started({
      "heroes.csv": "name,hp,atk,armorModifier\nAda,9,2,1\n",
      "armor.csv": "name,armorModifier\nMail,2\n",
    });
    expect(config.items[0].armorModifier).toBe(2);
  });

  test.each(["requirements", "requiredStats", "cost", "scaling", "growth", "per_level"])(
    "gives the wearer no strength from a weapon's %s",
    (group) => {
      const { config } = started({
        "heroes.csv": "Name,HP,Strength\nAda,30,3\nBo,20,5\n",
        "weapons.json": JSON.stringify([
          { name: "Maul", stats: { damage: 4 }, [group]: { strength: 15 } },
          { name: "Pin", stats: { damage: 2 }, [group]: { strength: 1 } },
        ]),
      });
      expect(config.damage).toBe("max(1, (a.strength + a.damage) * uniform(0.8, 1.2))");
      expect(config.items.map(({ strength = 0 }) => strength)).toEqual([0, 0]);
    },
  );

  test("gear's shares of a stat are kept apart, and are not added as amounts", () => {
    const { config, notes } = started({
      "heroes.csv": heroes,
      "rings.csv": "Name,HP,Attack\nJade,0.15,2\nOpal,0.1,1\n",
    });
    expect(config.items[0]).toEqual({ name: "Jade", slot: "rings", gearHp: 0.15, attack: 2 });
    expect(notes.join()).toContain('"HP" may multiply or replace');
  });

  test("a damage bonus of 0.05 is not added to the blow", () => {
    const { guess } = started({ "gear.csv": "Name,Slot,Damage,Damage Bonus\nAxe,hand,9,\nBand,ring,,0.05\n" });
    expect(guess).toEqual({ rules: { damage: "max(1, a.damage * uniform(0.8, 1.2))" }, unread: ["damageBonus"] });
  });

  test.each([
    ["Attack Speed\nAxe,-0.1\nPin,0.2", "attackSpeed"],
    ["Attack Speed\nAxe,0.8\nPin,2", "gearAttackSpeed"],
    ["Attack\nAxe,1.5\nPin,1", "gearAttack"],
    ["Attack\nAxe,20%\nPin,5%", "gearAttack"],
    ["Attack\nAxe,2\nPin,1", "attack"],
  ])("an item's %j is its %s", (rest, stat) => {
    const { config } = started({ "heroes.csv": heroes, "weapons.csv": `Name,${rest}\n` });
    expect(Object.keys(config.items[0])).toEqual(["name", "slot", stat]);
  });

  test.each([
    ["1", "1", "a.damage"],
    ["1", "1.2", "a.damage"],
    ["1", "2", "(a.might + a.damage)"],
  ])("heroes' might of %s and %s beside a weapon's damage makes the blow %s", (one, other, blow) => {
    const { config } = started({
      "heroes.csv": `Name,HP,Might\nAda,30,${one}\nBo,20,${other}\n`,
      "weapons.csv": "Name,Damage\nAxe,9\nPin,4\n",
    });
    expect(config.damage).toBe(`max(1, ${blow} * uniform(0.8, 1.2))`);
  });

  test("gear that has only a bonus to damage adds it to a blow", () => {
    const { config } = started({ "weapons.csv": "Name,Attack bonus\nAxe,2\nPin,1\n" });
    expect(config.damage).toBe("max(1, 1d6 + a.attackBonus)");
  });

  test("a small attack that is all that monsters have", () => {
    const { config } = started({
      "monsters.csv": "Name,HP,Attack\nAsp,9,1\nImp,9,1.5\n",
      "weapons.csv": "Name,Damage\nAxe,9\nPin,4\n",
    });
    expect(config.damage).toContain("a.attack + a.damage");
  });

  test("a hero's equipped weapon is not added to the one that it picks", () => {
    const { config, players } = inDocuments({
      "heroes.json": [{ name: "Ada", hp: 20, weapon: { name: "Club", atk: 4 } }],
      "weapons.json": weapons(2),
    });
    expect([config.damage, players[0].atk]).toEqual(["max(1, a.atk * uniform(0.8, 1.2))", 0]);
  });

  test("a bonus that may be a percentage is not added, and stats by level are read at the first", () => {
    const armor = (name, health) => ({
      name,
      stats: [{ health }, { health: 99 }],
      bonus: { attack: 5, percent: true },
    });
    const { config } = started({ "armors.json": JSON.stringify([armor("Cowl", 20), armor("Vest", 12)]) });
    expect([config.items.map(({ hp }) => hp), config.damage]).toEqual([[20, 12], "max(1, 1d6)"]);
  });
});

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
