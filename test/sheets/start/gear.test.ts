/**
 * What gear adds to its wearer.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { battle } from "../../../src/index.ts";
import { initDuel } from "../../../src/sheets.ts";
import { files, heroes, inDocuments, monsters, started, weapons } from "./support.ts";

describe("what gear adds to its wearer", () => {
  test("a weapon's value is asked about beside its effect, and the answer is not the shields'", () => {
    const [arms, shields] = files({
      "weapons.csv": "Name,Effect,Value\nAxe,damage,9\nPin,damage,2\n",
      "shields.csv": "Name,Effect,Value\nKite,defense,5\nLid,defense,1\n",
    });
    const start = (options?) => initDuel({ opponents: files(monsters), items: [{ ...arms, options }, shields] });
    expect(() => start()).toThrow("damage=Value");
    const { items } = start({ column: { damage: "Value" } }).config;
    expect(items.map(({ damage }) => damage)).toEqual([9, 2, undefined, undefined]);
  });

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
