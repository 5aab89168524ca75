/** @module-tag slow */
import { describe, expect, test } from "vitest";
import { tournament } from "../../src/index.ts";
import { initDuel, initParty, readSheets } from "../../src/sheets.ts";
import { bytesOf, complaints, itemsIn, read } from "./support.ts";

const INFER = { inferSlots: true };
const files = (texts, options?) =>
  Object.entries(texts).map(([name, text]) => ({ name, bytes: bytesOf(text), options }));
const duelOf = (texts, options?, config?) =>
  readSheets({ game: "duel", config: { damage: "roll(a.attack)", ...config } }, { items: files(texts, options) })
    .request.config;
const started = (texts) => initDuel({ files: files(texts) });
const inFolder = (texts) => initDuel({ files: files(texts).map((file) => ({ ...file, isFound: true })) });
const slotsOf = ({ items }) => items.map(({ slot }) => slot);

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

test.each(["4", "1d4", "-"])("a sheet with no header keeps a first row with a slot's word and %s", (first) => {
  const column = { name: "A", slot: "B", attack: "C" };
  const { items } = duelOf({ "a.csv": `Club,weapon,${first}\nAxe,weapon,6\n` }, { column });
  expect(items.map(({ name }) => name)).toEqual(["Club", "Axe"]);
});

test("a vague header does not beat a column of slots", () => {
  const sheet = "Name,Type,Worn On,Attack\nAxe,Rare,weapon,3\nCap,Common,head,1\n";
  expect(complaints(sheet, INFER).join()).toContain('--column "slot=Worn On"');
  expect(slotsOf(started({ "gear.csv": sheet }).config)).toEqual(["weapon", "head"]);
});

test.each([
  ['Name,Slot,Attack,Lore,X,Y,Z\nA,hand,1,"old\nB,hand,2,5"\nC,hand,4,new\n', "the cell D2 runs over lines"],
  ["Name,Slot,Attack,,Level,Defense\nA,hand,3,,1,10\nB,hand,4,,,\n", '"Defense" stands past an empty column'],
])("what may be a misreading is warned of: %j", (sheet, warning) => {
  expect(read(sheet, INFER).notes.join()).toContain(warning);
});

test.each(["3/1", "+3 ATK +1 DEF"])("%s is a packed cell", (cell) => {
  expect(complaints(`Name,Slot,Bonus\nAxe,hand,${cell}\n`).join()).toContain("split it into a column for each stat");
});

test("a duel's fighters wear no crafting materials", () => {
  const sheet = "Name,Type,Attack\nAxe,Weapon,3\nOre,Crafting Material,\nBomb,Usable,30\n";
  expect(slotsOf(duelOf({ "a.csv": sheet }))).toEqual(["Weapon"]);
});

describe("a two-handed axe leaves no hand for a shield", () => {
  const byColumn = "Name,Slot,Attack,Hands\nAxe,Weapon,9,2\nTarge,Shield,1,1\n";
  test.each([
    { "a.csv": byColumn },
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

  test("unless the request sets out the slots", () => {
    const slots = { weapon: { capacity: 2 }, shield: { capacity: 1 } };
    expect(slotsOf(duelOf({ "a.csv": byColumn }, {}, { slots }))).toEqual(["weapon", "shield"]);
  });
});

describe("init", () => {
  test("takes the lists that are named for slots, and names those that it leaves out", () => {
    const lists = {
      weapons: [{ name: "Axe", attack: 3 }],
      boots: [{ name: "Clog", defense: 1 }],
      shops: [{ name: "Mill" }],
    };
    const { config, notes } = started({ "game.json": JSON.stringify(lists) });
    expect(slotsOf(config)).toEqual(["weapons", "boots"]);
    expect(notes.join()).toContain('Left out "shops"');
  });

  test("lets nobody wear light and heavy armour at once", () => {
    const { config } = started({ "armor.csv": "Name,Type,Def\nVest,Light,2\nPlate,Heavy,8\n" });
    expect(slotsOf(config)).toEqual(["armor", "armor"]);
  });

  test("builds no blow from a requirement, or from a column of zeros", () => {
    const { config } = started({ "gear.csv": "Name,Req. Strength,Attack,Melee Dmg\nAxe,12,0,5\nBow,9,0,4\n" });
    expect(config.damage).toBe("max(1, a.meleeDmg * uniform(0.8, 1.2))");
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
});

test("a list of settings is not played as fighters", () => {
  const sheet = "key,value\nstart_gold,30\nspawn_delay,4\nboss_level,12\n";
  expect(() => started({ "enemies.csv": sheet })).toThrow("list of settings");
});

describe("a start says what it could have taken wrongly", () => {
  const heroes = "Name,HP,Attack,Attack Speed\nAda,30,8,1\nBo,20,9,1.5\n";
  test("in YAML 1.1, as Unity declares it, y and No are words", () => {
    const text = "%YAML 1.1\n---\n- {name: No, hp: 5, attack: 2, at: {x: 1, y: 7}}\n- {name: Y, hp: 6, attack: 1}\n";
    expect(started({ "monsters.yaml": text }).players).toMatchObject([{ name: "No", atY: 7 }, { name: "Y" }]);
  });

  test.each([
    ["Side", "player", "enemy"],
    ["Unit type", "", "Boss"],
    ["is_enemy", "no", "yes"],
  ])("a character whose %s marks an enemy is an opponent", (header, own, other) => {
    const rows = `Name,HP,Attack,${header},Skills\nAda,30,3,${own},Jab\nGrum,90,8,${other},Jab\n`;
    const duel = started({ "characters.csv": rows });
    expect(duel).toMatchObject({ players: [{ name: "Ada" }], opponents: [{ name: "Grum", hp: 90 }] });
    const party = initParty({ units: files({ "characters.csv": rows }) });
    expect(party).toMatchObject({ players: [{ units: ["Ada"] }], opponents: [{ units: ["Grum"] }] });
  });

  test("a hero who is a boss stays a hero, and a hero's buildings do not fight", () => {
    const { players } = inFolder({
      "heroes.csv": "Name,HP,Attack,Role\nAda,30,3,tank\nBo,90,8,boss\n",
      "hero_buildings.csv": "Name,HP,Defense\nInn,200,4\nGate,500,9\n",
    });
    expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
  });

  test("lists with one entry each keep their sides", () => {
    const list = (name) => JSON.stringify({ first: { name, hp: 9, attack: 2, defense: 1 } });
    const duel = inFolder({ "data/enemies.json": list("Imp"), "data/party.json": list("Ada") });
    expect(duel).toMatchObject({ players: [{ name: "Ada" }], opponents: [{ name: "Imp" }] });
  });

  test("gear's shares of a stat are kept apart, and are not added as amounts", () => {
    const { config, notes } = started({
      "heroes.csv": heroes,
      "rings.csv": "Name,HP,Attack\nJade,0.15,2\nOpal,0.1,1\n",
    });
    expect(config.items[0]).toEqual({ name: "Jade", slot: "rings", gearHp: 0.15, attack: 2 });
    expect(notes.join()).toContain('"HP" may multiply or replace');
  });

  test("the type of a hero's effect is not its side", () => {
    const rows = "Name,HP,Attack,Passive Type,Role\nAda,30,3,enemy,tank\nBo,9,8,self,enemy hunter\n";
    expect(started({ "classes.csv": rows }).players).toHaveLength(2);
  });

  test("a row that cannot be read is on one side only", () => {
    const list = [
      { id: "a", name: "Ada", hp: 30, side: "hero" },
      { id: "b", name: "Imp", hp: 9, side: "enemy" },
      { id: "a", name: "Bo", hp: 8, side: "ally" },
    ];
    const { opponents } = initDuel({
      files: files({ "characters.json": JSON.stringify(list) }, { skipBadRows: true }),
    });
    expect(opponents.map(({ name }) => name)).toEqual(["Imp"]);
  });

  test("terrain does not fight", () => {
    const { players } = inFolder({ "units.csv": heroes, "terrains.csv": "Name,HP,Defense\nFen,0,2\nFence,9,4\n" });
    expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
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
    expect(notes).toContain('These have no damage in the columns that the rule reads: "Asp".');
  });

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

  test("rows with no hit points are left out by name, and a column of zeros or a range is asked about", () => {
    const { players, notes } = started({ "monsters.csv": "Name,HP,Attack\nCaves,0,0\nAsp,9,2\nBoa,7,3\n" });
    expect([players.length, notes]).toEqual([2, expect.arrayContaining([expect.stringMatching(/left out: "Caves"/)])]);
    expect(() => started({ "monsters.csv": "Name,HP,Attack\nAsp,0,2\nBoa,0,3\n" })).toThrow("is above 0 in no row");
    expect(() => started({ "monsters.csv": "Name,HP,Attack\nAsp,0,2\nBat,0,3\nImp,4,1\n" })).toThrow(
      "Are these the hit points?",
    );
    expect(() => started({ "monsters.csv": "Name,HP Min,HP Max,Attack\nAsp,4,9,2\n" })).toThrow('"hp=HP Min"');
  });

  test("keyed monsters are a table, though settings stand beside them", () => {
    const text = "asp: {hp: 9, dmg: 2}\nboa: {hp: 7, dmg: 3}\nelk: {hp: 5, dmg: 1}\nprefixes: Big, Old\n";
    expect(started({ "enemies.yaml": text }).players.map(({ name }) => name)).toEqual(["asp", "boa", "elk"]);
  });

  test("a folder's lone record is known by its file", () => {
    const duel = inFolder({ "data/heroes.csv": heroes, "data/enemies.json": '{"imp": {"name": "Imp", "hp": 5}}' });
    expect(duel.opponents).toMatchObject([{ name: "Imp" }]);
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

  test("the plainest header has a role, wherever it stands", () => {
    expect(started({ "monsters.csv": "Name,HP,Str Rating,Str\nAsp,9,1,7\n" }).config.damage).toContain("a.str *");
  });

  test("a header of two lines is offered as one that can be typed", () => {
    const sheet = { "weapons.csv": 'Name,"Harm\n(at first)"\nAxe,5\nPin,2\n' };
    expect(() => started(sheet)).toThrow('--column "damage=Harm (at first)"');
    const column = { damage: "Harm (at first)" };
    expect(initDuel({ files: files(sheet, { column }) }).config.items[0].damage).toBe(5);
  });

  test("a sheet that is read for both sides is aimed at by its file", () => {
    const rows = ["hero", "enemy"].map((side) => ({ name: side, side, hp: 9, punch: 2 }));
    expect(() => started({ "characters.json": JSON.stringify({ all: rows }) })).toThrow("characters.json:damage=punch");
  });

  test.each(["Jab,1.5\nSteal,", "Jab,12\nSteal,"])("a skill with no power deals no damage: %j", (rows) => {
    const party = initParty({
      units: files({ "units.csv": "Name,HP,Attack,Skills\nAda,30,4,Jab\nBo,900,50,Steal\n" }),
      skills: files({ "skills.csv": `Name,Power\n${rows}\n` }),
    });
    const { standings } = tournament({ ...party, config: { ...party.config, maxTurns: 1000 }, seed: "a", rounds: 2 });
    expect(standings[0].name).toBe("Ada");
  });

  test("a status's multiplier is not added, and the heroes' classes are not in their party", () => {
    const units = (name) => `Name,HP,Strength,Skills\n${name},30,8,Hex\n`;
    const { config, players } = initParty({
      units: files({ "characters.csv": units("Ada"), "jobs.csv": units("Monk"), "enemies.csv": units("Imp") }),
      skills: files({ "skills.csv": "Name,Power,Status\nHex,1,Weak\n" }),
      statuses: files({ "statuses.csv": "Name,Strength Mod\nWeak,0.5\n" }),
    });
    expect([config.statuses, players[0].units]).toMatchObject([[{ name: "Weak", statusStrength: 0.5 }], ["Ada"]]);
  });

  test.each(["Attack Modifier", "Strength Bonus", "Dmg Mod"])("a fighter's %s is not its blow unasked", (header) => {
    expect(() => started({ "monsters.csv": `Name,HP,${header}\nAsp,9,3\nBoa,9,0.8\n` })).toThrow(
      "which column is the damage",
    );
  });

  test("either end of a range answers for both", () => {
    const sheet = { "monsters.csv": "Name,HP,Bite Min,Bite Max\nAsp,9,1,4\n" };
    for (const damage of ["Bite Min", "bite max"])
      expect(initDuel({ files: files(sheet, { column: { damage } }) })).toMatchObject({
        config: { damage: "max(1, uniform(a.minDamage, a.maxDamage))" },
        players: [{ minDamage: 1, maxDamage: 4 }],
      });
  });

  test("a word that is a stat in one sheet is kept in the next", () => {
    const rows = (...names) => `Name,HP,Attack,Home\n${names.map((name) => `${name},9,2,cave`).join("\n")}`;
    expect(started({ "heroes.csv": rows("Ada", "Bo"), "bosses.csv": rows("Imp") }).opponents[0].home).toBe("cave");
  });

  test("stats that are listed by their codes line up, in whatever order", () => {
    const row = (name, ...pairs) => ({ name, stats: { values: pairs.map(([type, amount]) => ({ type, amount })) } });
    const text = JSON.stringify([row("Asp", [7, 30], [1, 4]), row("Boa", [1, 5], [7, 20])]);
    const column = { hp: "stats.values.7", damage: "stats.values.1" };
    expect(initDuel({ files: files({ "monsters.json": text }, { column }) }).players.map(({ hp }) => hp)).toEqual([
      30, 20,
    ]);
  });

  test("a harmless monster's hit dice and gold raise no question", () => {
    const { notes } = started({ "monsters.csv": "Name,HP,Damage,Hit Dice,Gold\nAsp,9,3,2d8,1d4\nEft,2,0,1d4,1d6\n" });
    expect(notes).toContain('These have no damage in the columns that the rule reads: "Eft".');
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

  test("hit points below 0 may be modifiers, and are asked about", () => {
    const sheet = { "classes.csv": "Name,HP,Power\nMonk,10,2\nSeer,-5,4\n" };
    expect(() => started(sheet)).toThrow('"HP": Are these the hit points?');
    const hpWith = (hp) => initDuel({ files: files(sheet, { column: { hp } }) }).players.map((row) => row.hp);
    expect([hpWith("HP"), new Set(hpWith("")).size]).toEqual([[10], 1]);
  });

  test("monsters' speed meets heroes' speed, and not their agility", () => {
    const { config, players, opponents } = started({
      "heroes.csv": "Name,HP,Attack,Agility,Speed\nAda,30,8,2,7\n",
      "monsters.csv": "Name,HP,Attack,Speed\nAsp,9,2,5\n",
    });
    expect([config.order, players[0].speed, opponents[0].speed]).toEqual([{ priority: "a.speed" }, 7, 5]);
  });

  test.each([{ effects: [{ stat: "armor" }] }, { category: "relic" }])("one item's %j makes no slot unasked", (odd) => {
    const items = JSON.stringify(["Fang", "Claw", "Idol"].map((name, at) => ({ name, attack: 3, ...(at > 1 && odd) })));
    expect(() => started({ "items.json": items })).toThrow("Is this the slot?");
    const { config } = initDuel({ files: files({ "items.json": items }, { column: { slot: "" } }) });
    expect(config.items).toHaveLength(3);
  });

  test("a folder's table of spawns is not played as monsters", () => {
    const { players, notes } = inFolder({
      "monsters.csv": "Name,Weight,Min Level\ncommon,70,1\nrare,30,4\n",
      "weapons.csv": "Name,Damage\nAxe,5\nPin,2\n",
    });
    expect(players.map(({ name }) => name)).toEqual(["Fighter"]);
    expect(notes.join()).toContain('Left out "monsters.csv"');
  });

  test.each([
    ["", false],
    ["0.7", true],
  ])("a chance to hit is read only if every fighter has one: %j", (cell, isRead) => {
    const { config } = started({ "monsters.csv": `Name,HP,Damage,Accuracy\nAsp,9,3,0.9\nBoa,9,3,${cell}\n` });
    expect(config.damage.includes("a.accuracy")).toBe(isRead);
  });

  test("scrolls beside potions are not worn unasked, under any header that speaks of their use", () => {
    const items = "Name,On Use Call,Damage\nTonic,heal,0\nScroll,burn,25\n";
    expect(() => started({ "items.csv": items })).toThrow("Which kinds of row are worn?");
  });

  test("a folder asks before a table of no telling name, and with no attack, becomes its only fighters", () => {
    const texts = { "nodes.csv": "Name,HP\nElm,50\nOre,80\n", "creatures.csv": "Name,Level\nAsp,1\n" };
    expect(() => inFolder(texts)).toThrow(/or none of those: "Elm" and "Ore".*--side none/);
  });

  test("a weapon's hit points are asked about, unless they are called a bonus", () => {
    const sheets = (header) => ({ "heroes.csv": heroes, "weapons.csv": `Name,Attack,${header}\nAxe,2,40\n` });
    expect(() => started(sheets("HP"))).toThrow("--column weapons.csv:hp=HP, or --column weapons.csv:hp= for none.");
    expect(started(sheets("HP Bonus")).config.items[0].hp).toBe(40);
    const [own, worn] = files(sheets("HP"));
    const duel = initDuel({ players: [own], items: [{ ...worn, options: { column: { hp: "" } } }] });
    expect([duel.players[0].hp, duel.config.items[0].hp ?? 0]).toEqual([30, 0]);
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

  test("the power of what heals or blocks is not dealt unasked", () => {
    const cards = "Name,Effect,Power\nJab,attack,6\nWall,block,5\nSalve,heal,9\n";
    expect(() => started({ "cards.csv": cards })).toThrow("Which kinds of row are worn?");
    const { config } = initDuel({ files: files({ "cards.csv": cards }, { where: { Effect: ["attack"] } }) });
    expect(config.items.map(({ name }) => name)).toEqual(["Jab"]);
    expect(inFolder({ "heroes.csv": heroes, "cards.csv": cards }).config.items).toBeUndefined();
  });

  test("a folder's own stats are kept once the designer says that none is a usual one", () => {
    const own = files({ "heroes.csv": "Name,Wit\nAda,3\nBo,4\n" }, { column: { hp: "", damage: "" } });
    expect(initDuel({ files: own.map((file) => ({ ...file, isFound: true })) }).players[1].wit).toBe(4);
  });

  test("a type that every row has leaves the slots to the subtype", () => {
    const { config } = started({ "gear.csv": "Name,Type,Subtype,Defense\nCap,Gear,Head,1\nClogs,Gear,Feet,2\n" });
    expect(slotsOf(config)).toEqual(["Head", "Feet"]);
  });

  test.each([
    {
      "guilds.csv": "Owls,Reading\nMoles,Digging\n",
      "names.csv": "Ada\nBo\n",
      "items.csv": "Pin,Sword\nRod,Staff\nPin,Axe\n",
    },
    { "items.json": '[{"id": 1, "name": "Lamp"}]', "places.json": '[{"name": "Cave", "level": 2}]' },
  ])("a folder without fighting stats is called so: %j", (texts) => {
    expect(() => inFolder(texts)).toThrow(/^Found no fighting stats/);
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

  test.each(["STR", "Attack"])("dice beside a fighter's %s are asked about", (header) => {
    const sheet = { "monsters.csv": `Name,HP,${header},Bite\nAsp,9,3,1d4\nImp,9,4,2d6\n` };
    expect(() => started(sheet)).toThrow("--column damage=Bite");
  });

  test("a folder's skills that are only described make no party", () => {
    const { game } = inFolder({
      "heroes.csv": "Name,HP,Attack,Skills\nAda,30,3,Canter\nBo,20,5,Canter\n",
      "skills.csv": "Name,Description\nCanter,May move after an attack.\n",
    });
    expect(game).toBe("duel");
  });

  test("a unit without skills is given one that deals damage", () => {
    const { config } = initParty({
      units: files({ "units.csv": "Name,HP,Attack,Skills\nAda,30,3,Shove\nBo,20,5,\n" }),
      skills: files({ "skills.csv": "Name,Power\nShove,0\nJab,6\n" }),
    });
    expect(config.units[1].skills).toEqual(["Jab"]);
  });

  test("a number past the limit is called too large, and a tab that is left out is named with its file", () => {
    const { notes } = inFolder({
      "monsters.csv": "Name,HP,Attack,XP\nAsp,9,3,5\nImp,9,4,1200000000\n",
      "game.json": JSON.stringify({ weapons: [{ name: "Axe", attack: 3 }], shops: [{ name: "Mill" }] }),
    });
    expect(notes.join()).toMatch(/Left out "shops" in game\.json/);
    expect(notes.join()).toContain('"1200000000" is too large');
  });
});

describe("only what is plainly worn is worn, and one of each kind", () => {
  const monsters = { "monsters.csv": "Name,HP,Attack\nAsp,9,3\nImp,9,4\n" };
  const kindsUnder = (header, kinds) =>
    `Name,${header},Attack\n${kinds.map((kind, at) => `Thing ${at},${kind},1`).join("\n")}`;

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

  test("a folder's items of one coded kind are left out with a note", () => {
    const weapons = { "weapons.csv": "Name,Attack\nAxe,3\nPin,1\n" };
    const { config, notes } = inFolder({ ...monsters, ...weapons, "items.csv": "Name,Category,Attack\nStar,8,5\n" });
    expect(config.items.map((item) => item.name)).toEqual(["Axe", "Pin"]);
    expect(notes.join()).toContain('Left out "items.csv"');
  });

  test.each(["monster_affixes.csv", "weapon_bonuses.csv"])("a folder's %s is asked about", (name) => {
    const texts = { ...monsters, [name]: "Name,HP,Attack\nBurly,0,1\nFierce,1,2\n" };
    expect(() => inFolder(texts)).toThrow(`--side ${name}:none`);
  });

  test("a folder's enemy attributes are its enemies", () => {
    const texts = { "heroes.csv": "Name,HP,Attack\nAda,9,3\n", "enemy_attributes.csv": monsters["monsters.csv"] };
    expect(inFolder(texts).opponents).toHaveLength(2);
  });

  test("rows with a blow, and no hit points or slots, may be fighters or gear", () => {
    const army = { "army.csv": "Name,Attack,Defense\nPike,3,5\nLancer,6,2\n" };
    expect(() => started(army)).toThrow("--side players, --side opponents, --side items");
    const [asFighters, asGear] = ["players", "items"].map((side) => initDuel({ files: files(army, { side }) }));
    expect([asFighters.players[1].name, asGear.config.items[1].name]).toEqual(["Lancer", "Lancer"]);
  });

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
});

test("a row that numbers the columns is skipped with a note", () => {
  const { players, notes } = started({
    "heroes.csv": "Name,HP,Attack,Def,X,Y\nAda,9,3,1,0,0\n1,2,3,4,5,6\nBo,8,4,1,0,0\n",
  });
  expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
  expect(notes.join()).toContain("the columns' numbers");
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

test("gear that has only a bonus to damage adds it to a blow", () => {
  const { config } = started({ "weapons.csv": "Name,Attack bonus\nAxe,2\nPin,1\n" });
  expect(config.damage).toBe("max(1, 1d6 + a.attackBonus)");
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

test("records in another folder are another table, though they have an id and a name too", () => {
  const pet = (id) => JSON.stringify({ id, name: id, tier: 1, hp: 9, attack: 3, defense: 1 });
  const texts = {
    "data/pets/asp.json": pet("asp"),
    "data/pets/imp.json": pet("imp"),
    "data/maps/cave.json": JSON.stringify({ id: "cave", name: "Cave", tier: 1, depth: 2 }),
  };
  const { players } = inFolder(texts);
  expect(players.map(({ name }) => name)).toEqual(["asp", "imp"]);
});

test("a range that only repeats a row's dice is not added to them", () => {
  const { config } = started({
    "heroes.csv": "Name,HP,Damage\nAda,9,1d4\nBo,8,1d6\n",
    "monsters.csv": "Name,HP,Damage,Min damage,Max damage\nAsp,9,1d8,1,8\nImp,9,1d3,1,3\n",
  });
  expect(config.damage).toBe("max(1, (a.maxDamage > 0 ? 0 : roll(a.damage)) + uniform(a.minDamage, a.maxDamage))");
});

describe("a fighter is read by its own columns", () => {
  test("two columns of hit points are asked about where the plainer has fewer", () => {
    const heroes = { "heroes.csv": "Name,InitHealth,Health,Attack\nAda,15,4,3\nBo,12,3,4\n" };
    expect(() => started(heroes)).toThrow("--column hp=InitHealth or --column hp=Health");
    expect(started({ "heroes.csv": "Name,HP,Max HP,Attack\nAda,4,15,3\nBo,3,12,4\n" }).players[0].hp).toBe(15);
  });

  test("a power beside a strength is not the blow", () => {
    const heroes = [16, 7].map((strength, at) => ({ name: `H${at}`, hp: 20, power: at + 1, attributes: { strength } }));
    expect(started({ "heroes.json": JSON.stringify(heroes) }).config.damage).toBe(
      "max(1, a.strength * uniform(0.8, 1.2))",
    );
  });

  test("a lone boss or player beside the lists takes part", () => {
    const zone = (name) => ({
      normal: [{ name: `${name} rat`, hp: 8, atk: 3 }],
      boss: { name: `${name} king`, hp: 80, atk: 9 },
    });
    const { players, opponents } = inFolder({
      "monsters.json": JSON.stringify({ A: zone("Cave"), B: zone("Sea") }),
      "game.json": JSON.stringify({
        title: "Quest",
        width: 9,
        player: { hp: 30, atk: 5 },
        rooms: [{ id: 1 }, { id: 2 }],
      }),
    });
    expect(opponents.map(({ name }) => name).sort()).toEqual(["Cave king", "Cave rat", "Sea king", "Sea rat"]);
    expect(players).toMatchObject([{ hp: 30, atk: 5 }]);
  });

  test("a folder's file that cannot be read can be left out", () => {
    const texts = {
      "monsters.csv": "Name,HP,Attack\nAsp,9,3\nImp,9,4\n",
      "heroes.csv": "Name,HP,Attack\nAda,9,3,1,2\n",
    };
    expect(() => inFolder(texts)).toThrow("To go on without it, use --side heroes.csv:none");
  });

  test("a folder's boots are worn", () => {
    const { config } = inFolder({ "monsters.csv": "Name,HP,Attack\nAsp,9,3\n", "boots.csv": "Name,Defense\nClog,1\n" });
    expect(config.items).toMatchObject([{ name: "Clog", slot: "boots" }]);
  });

  test("no default is said to apply to a row that is skipped", () => {
    const heroes = files({ "heroes.csv": "Name,HP,Attack\nAda,9,3\nBo,8,4\nCy,x,n/a\n" }, { skipBadRows: true });
    expect(initDuel({ files: heroes }).notes.join()).toMatch(/^(?!.*default applies).*Skipped row 4/);
  });
});

describe("what is plain stays read", () => {
  const recordsOf = (records) =>
    Object.fromEntries(
      Object.entries(records).map(([name, record]) => [`enemies/${name}.json`, JSON.stringify(record)]),
    );

  test("a small attack that is all that monsters have", () => {
    const { config } = started({
      "monsters.csv": "Name,HP,Attack\nAsp,9,1\nImp,9,1.5\n",
      "weapons.csv": "Name,Damage\nAxe,9\nPin,4\n",
    });
    expect(config.damage).toContain("a.attack + a.damage");
  });

  test("a boss with more fields, in a folder of its own", () => {
    const [rat, lich] = [
      { name: "Rat", hp: 4, attack: 1 },
      { name: "Lich", hp: 9, attack: 3, defense: 1, mana: 2, xp: 3 },
    ];
    const { notes } = inFolder(recordsOf({ "forest/rat": rat, "castle/lich": lich }));
    expect(notes.join()).toContain("Read 2 players");
  });

  test("records whose only numbers are in pairs", () => {
    const record = (name, hp) => ({
      name,
      stats: [
        { stat: "hp", value: hp },
        { stat: "attack", value: 2 },
      ],
    });
    const { players } = inFolder(recordsOf({ asp: record("Asp", 4), imp: record("Imp", 7) }));
    expect(players).toMatchObject([
      { name: "Asp", hp: 4 },
      { name: "Imp", hp: 7 },
    ]);
  });

  test("a numbered fighter whose stats happen to count upwards", () => {
    const sheet = "Id,Level,HP,Attack,Defense,Speed\n1,2,3,4,5,6\n2,2,9,4,5,6\n";
    expect(started({ "monsters.csv": sheet }).players).toHaveLength(2);
  });

  test("one odd cell takes nobody's critical hits away, and is named in any column", () => {
    const sheet = (header) => ({ "monsters.csv": `Name,HP,Attack,${header}\nAsp,9,1,0.1\nImp,9,2,0.2\nOrc,9,2,low\n` });
    expect(() => started(sheet("Crit chance"))).toThrow('Row 4, column D ("Crit chance")');
    expect(started(sheet("Luck")).notes.join()).toContain('"low" is no number, in row 4');
  });
});

describe("a folder's rows are those that its game plays", () => {
  const inDocuments = (documents) => {
    const texts = Object.fromEntries(Object.entries(documents).map(([name, value]) => [name, JSON.stringify(value)]));
    return inFolder(texts);
  };
  const weapons = (atk) => [
    { name: "Pole", atk },
    { name: "Club", atk: 4 },
  ];

  test("a hero's equipped weapon is not added to the one that it picks", () => {
    const { config, players } = inDocuments({
      "heroes.json": [{ name: "Ada", hp: 20, weapon: { name: "Club", atk: 4 } }],
      "weapons.json": weapons(2),
    });
    expect([config.damage, players[0].atk]).toEqual(["max(1, a.atk * uniform(0.8, 1.2))", 0]);
  });

  test("heroes are not left to fight each other while another table could be their opponents", () => {
    const fighters = (name) => [
      { name, hp: 9, atk: 2 },
      { name: `Old ${name}`, hp: 7, atk: 3 },
    ];
    const documents = { "heroes.json": fighters("Ada"), "goblins.json": fighters("Gob") };
    expect(() => inDocuments(documents)).toThrow("--side goblins.json:opponents");
  });

  test("a table's own file comes before a list with the same names in another", () => {
    const { config, notes } = inDocuments({
      "descriptions.json": { weapons: weapons(9), places: [{ name: "Mill" }] },
      "weapons.json": weapons(2),
    });
    expect(config.items.map(({ atk }) => atk)).toEqual([2, 4]);
    expect(notes.join()).toContain("though their numbers may differ");
  });

  test("records with a folder each are called by the one that has them all", () => {
    const goon = (name) => ({ name, hp: 5, attack: 2 });
    const documents = {
      "data/Goons/Ape/ape.json": goon("Ape"),
      "data/Goons/Bat/bat.json": goon("Bat"),
      "data/monsters/imp.json": goon("Imp"),
      "data/Maps/a.json": { width: 4, name: "A" },
    };
    expect(() => inDocuments(documents)).toThrow("--side Goons:players");
  });

  test("fighters without names are asked about where another column could name them, and else counted", () => {
    const ships = (names) => names.map((name, at) => ({ name, kind: `Hull ${at % 3}`, hp: 9, attack: 2 }));
    expect(() => inDocuments({ "heroes.json": ships(["A", "B", "C", "D", undefined, undefined]) })).toThrow(
      "--column name=kind",
    );
    const { notes } = inDocuments({ "heroes.json": ships(["A", "B", "C", "D", "E", undefined]) });
    expect(notes.join()).toContain("No name is given for 1 fighter");
  });
});

test("a table whose name and headers are all unknown is not taken for gear", () => {
  const ships = { "schepen.csv": "naam;kanonnen;schadepunten\nSloep;14;110\nBrik;16;180\n" };
  expect(() => started(ships)).toThrow("--side players");
});

test("a fighter called Null, with nothing but zeros, is a placeholder", () => {
  const { players, notes } = started({ "heroes.csv": "Name,HP,Attack\nNull,0,0\nAda,9,3\nBo,8,4\n" });
  expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
  expect(notes.join()).toContain('Skipped row 2 ("Null")');
});

test.each(["weapon_leather_gloves", "armor_heroes"])("the record %s stays in its folder's table", (name) => {
  const record = (title) => JSON.stringify({ name: title, slot: "hand", attack: 2 });
  const { config } = started({ "items/knife.json": record("Knife"), [`items/${name}.json`]: record("Other") });
  expect(config.items.map((item) => item.name).sort()).toEqual(["Knife", "Other"]);
});

test("monsters' low armour class makes no d20 rule, whatever the heroes' armour adds", () => {
  const { config } = started({
    "monsters.csv": "Name,HP,AC,Damage\nRat,4,2,3\nOrc,9,4,5\n",
    "armor.csv": "Name,AC\nMail,6\nPlate,10\n",
  });
  expect(config).not.toHaveProperty("strike");
});

test("hit points that are 0 in every row are refused, even when they are named", () => {
  const monsters = files({ "monsters.csv": "Name,HP,Attack\nRat,0,3\nOrc,0,5\n" }, { column: { hp: "HP" } });
  expect(() => initDuel({ files: monsters })).toThrow('"HP" is above 0 in no row');
});

test("of two columns of names, a row's own is the one that repeats least", () => {
  const sheet = "class_name,coat_name,defense\nMage,Robe,1\nMage,Cloak,2\nMonk,Gi,1\n";
  expect(started({ "armors.csv": sheet }).config.items.map(({ name }) => name)).toEqual(["Robe", "Cloak", "Gi"]);
});

test("a bare Min and Max are no range of damage", () => {
  const { config } = started({ "units.csv": "Name,HP,Min,Max,Attack\nPike,9,1,6,3\nBow,8,2,4,4\n" });
  expect(config.damage).toBe("max(1, a.attack * uniform(0.8, 1.2))");
});

test("too many rows are offered a filter, though its column has a gap", () => {
  const rows = Array.from({ length: 300 }, (_, at) => `Imp ${at},9,3,${at === 5 ? "" : at}`);
  expect(() => started({ "monsters.csv": `Name,HP,Attack,XP\n${rows.join("\n")}` })).toThrow('--where "XP<257"');
});

test("a folder's NPCs with a fighter's stats are asked about, unless it has enemies", () => {
  const table = (name) => `Name,HP,Attack\n${name},9,3\n`;
  const texts = { "heroes.csv": table("Ada"), "npcs.csv": table("Thug") };
  expect(() => inFolder(texts)).toThrow("--side npcs.csv:opponents");
  expect(inFolder({ ...texts, "enemies.csv": table("Imp") }).opponents).toMatchObject([{ name: "Imp" }]);
});

test("a bonus that may be a percentage is not added, and stats by level are read at the first", () => {
  const armor = (name, health) => ({ name, stats: [{ health }, { health: 99 }], bonus: { attack: 5, percent: true } });
  const { config } = started({ "armors.json": JSON.stringify([armor("Cowl", 20), armor("Vest", 12)]) });
  expect([config.items.map(({ hp }) => hp), config.damage]).toEqual([[20, 12], "max(1, 1d6)"]);
});

test("a column of body parts gives the slots where every row is of one type", () => {
  const sheet =
    "Name,Type,Where,Defense\nCap,Armor,Head,1\nMail,Armor,Torso,3\nGreaves,Armor,Legs,2\nHat,Armor,Head,1\n";
  expect(slotsOf(started({ "armor.csv": sheet }).config)).toEqual(["Head", "Torso", "Legs", "Head"]);
});

test("in a sheet of weapons, a row that its type calls something else is not held", () => {
  const { config, notes } = started({
    "weapons.csv": "Name,Type,Damage\nAxe,Weapon,4\nPin,Weapon,1\nTeeth,Resource,9\n",
  });
  expect(config.items.map(({ name }) => name)).toEqual(["Axe", "Pin"]);
  expect(notes.join()).toContain('Nobody wears "Resource"');
});

test.each([
  ["3", "0.5", undefined],
  ["0.5", "3", { wait: expect.stringContaining("1 / (a.attackSpeed") }],
])("an attack speed of %s for the heavy and %s for the light gives the order %j", (heavy, light, order) => {
  const monsters = `Name,HP,Damage,Attack speed\nOx,30,9,${heavy}\nBat,5,1,${light}\n`;
  expect(started({ "monsters.csv": monsters }).config.order).toEqual(order);
});

test("a table that is called two-handed leaves no hand for a shield", () => {
  const { config } = started({
    "2 handed weapons.csv": "Name,Attack\nMaul,9\n",
    "shields.csv": "Name,Defense\nTarge,1\n",
  });
  expect(config.items).toMatchObject([{ slot: "hand", places: 2 }, { slot: "hand" }]);
});

test("Unity's text of several lines is read, though its closing quote is not indented", () => {
  const asset = (name) =>
    `%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: ${name}\n  lore: 'It bites.\n\n'\n  hp: 7\n  attack: 2\n`;
  const { players } = started({ "enemies/a.asset": asset("Asp"), "enemies/b.asset": asset("Bat") });
  expect(players).toMatchObject([
    { name: "Asp", hp: 7 },
    { name: "Bat", hp: 7 },
  ]);
});

test("ids that repeat can be left unread, which loses no row", () => {
  const text = JSON.stringify([
    { id: 1, name: "Axe", attack: 3 },
    { id: 1, name: "Pin", attack: 1 },
  ]);
  expect(() => started({ "weapons.json": text })).toThrow("--column id= for none");
  expect(initDuel({ files: files({ "weapons.json": text }, { column: { id: "" } }) }).config.items).toHaveLength(2);
});

test("a shield in a table of armour is worn beside the armour", () => {
  const sheet = "Name,Type,AC\nLeather,light,11\nPlate,heavy,18\nScale,medium,14\nTarge,shield,2\n";
  expect(slotsOf(started({ "armor.csv": sheet }).config)).toEqual(["armor", "armor", "armor", "shield"]);
});

test("records whose names are all blank are said to be named by their keys", () => {
  const heroes = { Ada: { name: "", hp: 9, attack: 2 }, Bo: { name: "", hp: 7, attack: 3 } };
  expect(started({ "heroes.json": JSON.stringify(heroes) }).notes.join()).toContain('name from "(key)"');
});

test("a first column of words names the rows, and not their numbered ids", () => {
  const { config } = started({ "armor.csv": "Armor,ID,Health\nleather,0,2\nmail,1,4\n" });
  expect(config.items.map(({ name }) => name)).toEqual(["leather", "mail"]);
});

test("tables that share only their ids are no copies, and a power of 0 is no damage", () => {
  const texts = {
    "armor.csv": "Armor,ID,Power,Defense\nleather,0,0,1\nmail,1,0,2\n",
    "weapons.csv": "Weapons,ID,Power,Upper\nsword,0,0,6\nhammer,1,0,3\n",
  };
  expect(() => inFolder(texts)).toThrow("--column weapons.csv:damage=Upper");
});

test("a folder's weapon items are weapons", () => {
  const texts = { "monsters.csv": "Name,HP,Damage\nAsp,9,3\n", "WeaponItem.csv": "Name,Damage\nAxe,5\nPin,1\n" };
  const { config } = inFolder(texts);
  expect(config.items).toHaveLength(2);
});

test("ids in words are offered where most names are blank", () => {
  const weapons = ["axe", "pin", "bow"].map((id, at) => ({ id, attack: 2, ...(at === 0 && { name: "Axe" }) }));
  expect(() => started({ "weapons.json": JSON.stringify(weapons) })).toThrow("--column name=id");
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

test("no hero wears a kind of gear that is called an NPC's or a monster's", () => {
  const sheet = "Name,Type,Defense\nCap,Helmet,1\nMail,Armor,3\nSmock,NPC Armor,2\nHide,Monster armor,4\n";
  expect(slotsOf(started({ "gear.csv": sheet }).config)).toEqual(["Helmet", "Armor"]);
});

test("a row with one number in every cell is a divider", () => {
  const { players, notes } = started({
    "heroes.csv": "Name,HP,Attack,Def,X,Y\nAda,9,3,1,0,0\n99,99,99,99,99,99\nBo,8,4,1,0,0\n",
  });
  expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
  expect(notes.join()).toContain("a divider");
});

test("an armour of -1 for every hero is no defence", () => {
  const { config, guess } = started({ "heroes.csv": "Name,HP,Attack,Armor\nAda,9,3,-1\nBo,8,4,-1\n" });
  expect([config.damage, guess.unread]).toEqual(["max(1, a.attack * uniform(0.8, 1.2))", ["armor"]]);
});
