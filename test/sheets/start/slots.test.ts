/**
 * Slots, and what is worn.
 * @module-tag slow
 */
import { describe, expect, test } from "vitest";
import { initDuel } from "../../../src/sheets.ts";
import { complaints, itemsIn, read } from "../support.ts";
import { duelOf, files, heroes, INFER, inDocuments, inFolder, monsters, slotsOf, started } from "./support.ts";

describe("the spelling of a slot", () => {
  test("slots that differ by a mark in a number stay apart", () => {
    const slots = ["Row -1", "Row 1", "1-1", "11", "L-1", "L1"];
    const sheet = `Name,Slot,Attack\n${slots.map((slot, at) => `Item ${at},${slot},1`).join("\n")}`;
    expect(itemsIn(sheet, INFER).map(([, slot]) => slot)).toEqual(slots);
  });

  test("a hyphen before a number still finds the request's slot, and the reading says so", () => {
    const slots = { ring1: { capacity: 1, stats: ["attack"] } };
    const { entries, notes } = read("Name,Slot,Attack\nBand,Ring-1,1\n", { slots });
    expect(entries[0].slot).toBe("ring1");
    expect(notes.join()).toContain('"Ring-1" as ring1');
  });
});

describe("where the slots come from", () => {
  test("armour's are in a column of parts of the body, whatever heads it", () => {
    const sheet = "name,armorEquipRegion,defense\nCap,HEAD,1\nHood,HEAD,1\nMail,CHEST,3\nClogs,FEET,1\n";
    expect(slotsOf(started({ "armors.csv": sheet }).config)).toEqual(["HEAD", "HEAD", "CHEST", "FEET"]);
  });

  test("a column of slots is asked about where rows that have none are called weapons", () => {
    const sheet = (kind) => ({
      "items.csv": `name,kind,slot,damage\nAxe,${kind},,7\nCap,armor,head,1\nMail,armor,body,1\n`,
    });
    expect(() => started(sheet("weapon"))).toThrow("--column slot=kind");
    expect(slotsOf(started(sheet("bomb")).config)).toEqual(["head", "body"]);
  });

  test("folders part records by the place that they are worn, and a code that all have adds nothing", () => {
    const item = (name, slot) => ({ name, slot, attack: 2 });
    const { config, notes } = inDocuments({
      "items/swords/a.json": item("Foil", 0),
      "items/axes/b.json": item("Adze", 0),
      "items/boots/c.json": item("Clogs", 4),
    });
    expect(Object.fromEntries(config.items.map(({ name, slot }) => [name, slot]))).toEqual({
      Foil: "weapon",
      Adze: "weapon",
      Clogs: "boots",
    });
    expect(notes.join()).toContain('The slot "axes" is part of "weapon"');
  });

  test("a vague header does not beat a column of slots", () => {
    const sheet = "Name,Type,Worn On,Attack\nAxe,Rare,weapon,3\nCap,Common,head,1\n";
    expect(complaints(sheet, INFER).join()).toContain('--column "slot=Worn On"');
    expect(slotsOf(started({ "gear.csv": sheet }).config)).toEqual(["weapon", "head"]);
  });

  test("the legs of a file of armour are a slot, and armour is not asked for its damage", () => {
    const armor = JSON.stringify({ torso: [{ name: "Vest", bulk: 2 }], legs: [{ name: "Hose", bulk: 1 }] });
    expect(slotsOf(started({ "armor.json": armor }).config)).toEqual(["torso", "legs"]);
  });

  test("gear of all kinds is asked for its slots where a column in any language sorts it", () => {
    const gear = (header) => ({
      "equipment.csv": `Name,${header},Attack\n${[..."ABCDEFGH"].map((name, at) => `${name}x,${["vorn", "hinten"][at % 2]},2`).join("\n")}`,
    });
    expect(() => started(gear("Stelle"))).toThrow("--column slot=Stelle, or --column slot= for none");
    expect(started(gear("Rarity")).config.items).toHaveLength(8);
  });

  test.each([{ effects: [{ stat: "armor" }] }, { category: "relic" }])("one item's %j makes no slot unasked", (odd) => {
    const items = JSON.stringify(["Fang", "Claw", "Idol"].map((name, at) => ({ name, attack: 3, ...(at > 1 && odd) })));
    expect(() => started({ "items.json": items })).toThrow("Is this the slot?");
    const { config } = initDuel({ files: files({ "items.json": items }, { column: { slot: "" } }) });
    expect(config.items).toHaveLength(3);
  });

  test("a type that every row has leaves the slots to the subtype", () => {
    const { config } = started({ "gear.csv": "Name,Type,Subtype,Defense\nCap,Gear,Head,1\nClogs,Gear,Feet,2\n" });
    expect(slotsOf(config)).toEqual(["Head", "Feet"]);
  });

  test("a column of body parts gives the slots where every row is of one type", () => {
    const sheet =
      "Name,Type,Where,Defense\nCap,Armor,Head,1\nMail,Armor,Torso,3\nGreaves,Armor,Legs,2\nHat,Armor,Head,1\n";
    expect(slotsOf(started({ "armor.csv": sheet }).config)).toEqual(["Head", "Torso", "Legs", "Head"]);
  });

  test.each([{ slots: [] }, {}])("armour with %j has its slots from a type that names places", (more) => {
    const armors = ["helmet", "gloves", "legs", "legs"].map((type, at) => ({
      name: `A${at}`,
      type,
      defense: 2,
      ...more,
    }));
    const { config } = started({ "armors.json": JSON.stringify(armors) });
    expect(slotsOf(config)).toEqual(["helmet", "gloves", "legs", "legs"]);
  });
});

describe("one of each kind is worn", () => {
  const kindsUnder = (header, kinds) =>
    `Name,${header},Attack\n${kinds.map((kind, at) => `Thing ${at},${kind},1`).join("\n")}`;

  test("lets nobody wear light and heavy armour at once", () => {
    const { config } = started({ "armor.csv": "Name,Type,Def\nVest,Light,2\nPlate,Heavy,8\n" });
    expect(slotsOf(config)).toEqual(["armor", "armor"]);
  });

  test("starter weapons take the main hand's place", () => {
    const { config } = inFolder({
      "items.csv": "Name,Slot,Attack\nAxe,mainHand,6\nBand,ring,1\n",
      "gear.json": JSON.stringify({
        starterWeapons: [{ name: "Stick", attack: 2 }],
        boots: [{ name: "Clog", def: 1 }],
      }),
    });
    const slotOf = (name) => config.items.find((item) => item.name === name).slot;
    expect(slotOf("Stick")).toBe(slotOf("Axe"));
  });

  test.each([
    ["Type", ["LIGHT_ARMOR", "MAGIC_ARMOR", "Armor piece: Chestplate"], 1],
    ["Type", ["PHYS_HELM", "MAG_HELM", "Ring"], 2],
    ["Type", ["Melee", "Ranged", "Fire sword"], 1],
    ["Type", ["Leg armor", "Hand armor", "Shin armor", "Body armor"], 4],
    ["Type", ["Tower shield", "Shield", "Magic ring", "Ring"], 2],
    ["Type", ["Left ring", "Right ring"], 2],
    ["Type", ["Primary weapon", "Secondary weapon"], 2],
    ["Slot", ["Melee", "Ranged", "Magic helm", "Helm"], 4],
  ])("under %s, %j are %i slots", (header, kinds, count) => {
    expect(new Set(slotsOf(duelOf({ "a.csv": kindsUnder(header, kinds) }))).size).toBe(count);
  });

  test("a shield in a table of armour is worn beside the armour", () => {
    const sheet = "Name,Type,AC\nLeather,light,11\nPlate,heavy,18\nScale,medium,14\nTarge,shield,2\n";
    expect(slotsOf(started({ "armor.csv": sheet }).config)).toEqual(["armor", "armor", "armor", "shield"]);
  });
});

describe("a two-handed weapon leaves no hand for a shield", () => {
  const byColumn = "Name,Slot,Attack,Hands\nAxe,Weapon,9,2\nTarge,Shield,1,1\n";

  test.each([
    { "a.csv": byColumn },
    { "a.csv": "Name,Slot,Attack,two_handed\nAxe,Weapon,9,1\nTarge,Shield,1,0\n" },
    { "a.csv": "Name,Slot,Attack,One-handed\nAxe,Weapon,9,0\nTarge,Shield,1,0\n" },
    { "a.csv": byColumn.replace("Hands", "hand_type") },
    { "a.csv": "Name,Slot,Attack,Grip\nAxe,Weapon,9,TwoHanded\nTarge,Shield,1,OneHanded\n" },
    { "weapons.csv": "Name,Slot,Attack\nAxe,2Hand,9\nPin,RArm,1\n" },
    { "a.csv": "Name,Slot,Attack,Two-Handed\nAxe,Weapon,9,yes\nTarge,Shield,1,no\n" },
    { "a.csv": "Name,Slot,Attack\nAxe,Both hands,9\nTarge,Off hand,1\n" },
    { "a.csv": "Name,Slot,Attack\nAxe,Two-handed,9\n", "b.csv": "Name,Slot,Attack\nTarge,Shield,1\n" },
  ])("in %j", (texts) => {
    const config = duelOf(texts);
    expect([config.slots, slotsOf(config), config.items[0].places]).toEqual([
      { hand: { capacity: 2 } },
      ["hand", "hand"],
      2,
    ]);
  });

  test("and the other hand holds no second weapon, unless that is asked for", () => {
    const texts = { "a.csv": `${byColumn}Pin,Weapon,2,1\n`, "bows.csv": "Name,Attack\nSling,2\n" };
    const kindsOf = (options?) => duelOf(texts, options).items.map(({ onlyOne }) => onlyOne);
    expect(kindsOf()).toEqual([undefined, "off hand", "weapon", "weapon"]);
    expect(kindsOf({ column: { onlyOne: "" } }).filter(Boolean)).toEqual([]);
  });

  test.each([
    ["Right hand", "Left hand", ["Right hand", "Left hand"]],
    ["r_hand", "l_hand", ["r_hand", "l_hand"]],
    ["Hand", "Off hand", ["weapon", "off hand"]],
    ["One-handed", "One-handed", [undefined, undefined]],
  ])("%s and %s stay the kinds %j", (main, off, kinds) => {
    const { items } = duelOf({
      "a.csv": `Name,Slot,Attack,Hands\nAxe,${main},9,2\nPin,${main},2,1\nKite,${off},1,1\n`,
    });
    expect([slotsOf({ items }), items.slice(1).map(({ onlyOne }) => onlyOne)]).toEqual([
      ["hand", "hand", "hand"],
      kinds,
    ]);
  });

  test("a shield among the weapons is for the other hand", () => {
    const sheet = "Name,Type,Attack,Hands\nAxe,Axe,9,2\nPin,Knife,2,1\nKite,Shield,1,1\nOak shield,Wood,1,1\n";
    const kinds = started({ "weapons.csv": sheet }).config.items.map(({ onlyOne }) => onlyOne);
    expect(kinds).toEqual([undefined, "weapon", "off hand", "off hand"]);
  });

  test.each(["Off-hand damage", "Hand size", "Grip"])("a 2 under %s, beside a 3, counts no hands", (header) => {
    expect(slotsOf(duelOf({ "weapons.csv": `Name,Attack,${header}\nPin,4,2\nAxe,6,3\n` }))).toEqual([
      "weapons",
      "weapons",
    ]);
  });

  test("though gloves are still worn", () => {
    const { items } = duelOf({ "weapons.csv": byColumn, "armor.csv": "Name,Slot,Attack\nMitts,Hands,1\n" });
    expect(slotsOf({ items })).toEqual(["hand", "hand", "gloves"]);
  });

  test("unless the request sets out the slots", () => {
    const slots = { weapon: { capacity: 2 }, shield: { capacity: 1 } };
    expect(slotsOf(duelOf({ "a.csv": byColumn }, {}, { slots }))).toEqual(["weapon", "shield"]);
  });

  test("a table that is called two-handed leaves no hand for a shield", () => {
    const { config } = started({
      "2 handed weapons.csv": "Name,Attack\nMaul,9\n",
      "shields.csv": "Name,Defense\nTarge,1\n",
    });
    expect(config.items).toMatchObject([{ slot: "hand", places: 2 }, { slot: "hand" }]);
  });
});

describe("only what is plainly worn is worn", () => {
  test("things that only inherit an attack of 0 are not, though there are no fighters", () => {
    const table = (name, attack) => `name,attack,price\n${name},${attack},5\n`;
    const texts = { "weapons.csv": table("Axe", 3), "seed_item.csv": table("Oat", 0), "tools.csv": table("Hoe", 0) };
    expect(inFolder(texts).config.items.map(({ name }) => name)).toEqual(["Axe"]);
  });

  test("a pet's gear is not the heroes'", () => {
    const { config } = inFolder({ ...monsters, "pet_weapons.csv": "name,attack\nFang,3\n" });
    expect(config.items ?? []).toEqual([]);
  });

  test("a duel's fighters wear no crafting materials", () => {
    const sheet = "Name,Type,Attack\nAxe,Weapon,3\nOre,Crafting Material,\nBomb,Usable,30\n";
    expect(slotsOf(duelOf({ "a.csv": sheet }))).toEqual(["Weapon"]);
  });

  test("scrolls beside potions are not worn unasked, under any header that speaks of their use", () => {
    const items = "Name,On Use Call,Damage\nTonic,heal,0\nScroll,burn,25\n";
    expect(() => started({ "items.csv": items })).toThrow("Which kinds of row are worn?");
  });

  test("the power of what heals or blocks is not dealt unasked", () => {
    const cards = "Name,Effect,Power\nJab,attack,6\nWall,block,5\nSalve,heal,9\n";
    expect(() => started({ "cards.csv": cards })).toThrow("Which kinds of row are worn?");
    const { config } = initDuel({ files: files({ "cards.csv": cards }, { where: { Effect: ["attack"] } }) });
    expect(config.items.map(({ name }) => name)).toEqual(["Jab"]);
    expect(inFolder({ "heroes.csv": heroes, "cards.csv": cards }).config.items).toBeUndefined();
  });

  test("a folder's items of one coded kind are left out with a note", () => {
    const weapons = { "weapons.csv": "Name,Attack\nAxe,3\nPin,1\n" };
    const { config, notes } = inFolder({ ...monsters, ...weapons, "items.csv": "Name,Category,Attack\nStar,8,5\n" });
    expect(config.items.map((item) => item.name)).toEqual(["Axe", "Pin"]);
    expect(notes.join()).toContain('Left out "items.csv"');
  });

  test("in a sheet of weapons, a row that its type calls something else is not held", () => {
    const { config, notes } = started({
      "weapons.csv": "Name,Type,Damage\nAxe,Weapon,4\nPin,Weapon,1\nTeeth,Resource,9\n",
    });
    expect(config.items.map(({ name }) => name)).toEqual(["Axe", "Pin"]);
    expect(notes.join()).toContain('Nobody wears "Resource"');
  });

  test("no hero wears a kind of gear that is called an NPC's or a monster's", () => {
    const sheet = "Name,Type,Defense\nCap,Helmet,1\nMail,Armor,3\nSmock,NPC Armor,2\nHide,Monster armor,4\n";
    expect(slotsOf(started({ "gear.csv": sheet }).config)).toEqual(["Helmet", "Armor"]);
  });
});

test("a column of yes and no under Only one gives no kinds of item", () => {
  const { items } = started({
    "gear.csv": "Name,Slot,Attack,Only one\nOpal,ring,1,no\nRuby,ring,2,no\nJet,ring,3,yes\n",
  }).config;
  expect(items.map(({ onlyOne }) => onlyOne)).toEqual([undefined, undefined, undefined]);
});
