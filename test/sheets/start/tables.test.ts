/**
 * Which table is what: fighters, gear or neither, and on which side.
 * @module-tag slow
 */
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { describe, expect, test } from "vitest";
import { initDuel, initParty } from "../../../src/sheets.ts";
import { complaints, read } from "../support.ts";
import { duelOf, files, heroes, INFER, inDocuments, inFolder, monsters, slotsOf, started, weapons } from "./support.ts";

const recordsOf = (records) =>
  Object.fromEntries(Object.entries(records).map(([name, record]) => [`enemies/${name}.json`, JSON.stringify(record)]));

describe("a table that is no list of fighters or gear is not played", () => {
  test("records in a folder of obsolete ones", () => {
    const { config } = inDocuments({
      "weapons/a.json": { name: "Axe", atk: 3 },
      "weapons/obsolete/b.json": { name: "Pin", atk: 1 },
    });
    expect(config.items.map(({ name }) => name)).toEqual(["Axe"]);
  });

  test("the monsters that a quest places on its map", () => {
    const quest = { monsters: ["Imp", "Asp"].map((name, at) => ({ name, at: [at + 1, 4] })), doors: [{ at: [1, 1] }] };
    const { players } = inDocuments({ "quest.json": quest, "bestiary.json": [{ name: "Ox", attack: 2 }] });
    expect(players.map(({ name }) => name)).toEqual(["Ox"]);
  });

  test("a list of settings is not played as fighters", () => {
    const sheet = "key,value\nstart_gold,30\nspawn_delay,4\nboss_level,12\n";
    expect(() => started({ "enemies.csv": sheet })).toThrow("list of settings");
  });

  test("terrain does not fight", () => {
    const { players } = inFolder({ "units.csv": heroes, "terrains.csv": "Name,HP,Defense\nFen,0,2\nFence,9,4\n" });
    expect(players.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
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
    {
      "guilds.csv": "Owls,Reading\nMoles,Digging\n",
      "names.csv": "Ada\nBo\n",
      "items.csv": "Pin,Sword\nRod,Staff\nPin,Axe\n",
    },
    { "items.json": '[{"id": 1, "name": "Lamp"}]', "places.json": '[{"name": "Cave", "level": 2}]' },
  ])("a folder without fighting stats is called so: %j", (texts) => {
    expect(() => inFolder(texts)).toThrow(/^Found no fighting stats/);
  });

  test("a folder's skills that are only described make no party", () => {
    const { game } = inFolder({
      "heroes.csv": "Name,HP,Attack,Skills\nAda,30,3,Canter\nBo,20,5,Canter\n",
      "skills.csv": "Name,Description\nCanter,May move after an attack.\n",
    });
    expect(game).toBe("duel");
  });
});

describe("a table that could be several things is asked about", () => {
  test("as one with no header is, though a folder has nothing else", () => {
    expect(() => inFolder({ "units.csv": "Archer,35,2\nKnight,90,7\nMonk,30,1\n" })).toThrow("--side players");
  });

  test("so is a list with no fighting stats, in a file of enemies", () => {
    const rows = (field) => ["Ara", "Boa"].map((name) => ({ name, [field]: 2 }));
    const text = JSON.stringify({ robots: rows("punch_power"), squads: rows("difficulty") });
    expect(() => started({ "enemies.json": text })).toThrow("--side squads:none");
  });

  test("so are a folder's classes, beside its heroes", () => {
    const classes = { "classes.csv": "name,hp,attack\nMonk,5,1\n" };
    expect(() => inFolder({ ...classes, "heroes.csv": heroes })).toThrow("--side classes.csv:none");
    expect(inFolder({ ...classes, ...monsters }).players).toHaveLength(1);
  });

  test("so is one whose slots are what it has, and not where it is worn", () => {
    expect(() => inDocuments({ "ships.json": ["Ark", "Cog"].map((name) => ({ name, armor: 4, slots: [] })) })).toThrow(
      "--side players",
    );
  });

  test("modifiers with no hit points are not taken for fighters unasked, and any table can be left out", () => {
    const texts = { "traits.csv": "Trait,HP,ATK\nBrave,0,3\nShy,0,-2\n", "weapons.csv": "name,atk\nAxe,3\n" };
    expect(() => inFolder(texts)).toThrow("--side traits.csv:players");
    expect(() => inFolder({ ...monsters, "heroes.csv": "name,life_force,attack\nAda,9,3\n" })).toThrow(
      /--column heroes.csv:hp=life_force.*--side heroes.csv:none/s,
    );
  });

  test("a folder asks before a table of no telling name, and with no attack, becomes its only fighters", () => {
    const texts = { "nodes.csv": "Name,HP\nElm,50\nOre,80\n", "creatures.csv": "Name,Level\nAsp,1\n" };
    expect(() => inFolder(texts)).toThrow(/or none of those\? They are "Elm" and "Ore".*--side none/);
  });

  test.each(["monster_affixes.csv", "weapon_bonuses.csv"])("a folder's %s is asked about", (name) => {
    const texts = { ...monsters, [name]: "Name,HP,Attack\nBurly,0,1\nFierce,1,2\n" };
    expect(() => inFolder(texts)).toThrow(`--side ${name}:none`);
  });

  test("rows with a blow, and no hit points or slots, may be fighters or gear", () => {
    const army = { "army.csv": "Name,Attack,Defense\nPike,3,5\nLancer,6,2\n" };
    expect(() => started(army)).toThrow("--side players, --side opponents, --side items");
    const [asFighters, asGear] = ["players", "items"].map((side) => initDuel({ files: files(army, { side }) }));
    expect([asFighters.players[1].name, asGear.config.items[1].name]).toEqual(["Lancer", "Lancer"]);
  });

  test("heroes are not left to fight each other while another table could be their opponents", () => {
    const fighters = (name) => [
      { name, hp: 9, atk: 2 },
      { name: `Old ${name}`, hp: 7, atk: 3 },
    ];
    const documents = { "heroes.json": fighters("Ada"), "goblins.json": fighters("Gob") };
    expect(() => inDocuments(documents)).toThrow("--side goblins.json:opponents");
  });

  test("a table whose name and headers are all unknown is not taken for gear", () => {
    const ships = { "schepen.csv": "naam;kanonnen;schadepunten\nSloep;14;110\nBrik;16;180\n" };
    expect(() => started(ships)).toThrow("--side players");
  });

  test("a folder's NPCs with a fighter's stats are asked about, unless it has enemies", () => {
    const table = (name) => `Name,HP,Attack\n${name},9,3\n`;
    const texts = { "heroes.csv": table("Ada"), "npcs.csv": table("Thug") };
    expect(() => inFolder(texts)).toThrow("--side npcs.csv:opponents");
    expect(inFolder({ ...texts, "enemies.csv": table("Imp") }).opponents).toMatchObject([{ name: "Imp" }]);
  });
});

describe("a table's name says what it holds", () => {
  test("units are fighters, whose hit points are asked about", () => {
    const texts = {
      "units.json": JSON.stringify([{ name: "Jeep", max_health: [5, 20] }]),
      "weapons.csv": "name,atk\nGun,3\n",
    };
    expect(() => inFolder(texts)).toThrow(/units.json:\s+(?:Are these players|No header says which column is the hit)/);
  });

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

  test("lists with one entry each keep their sides", () => {
    const list = (name) => JSON.stringify({ first: { name, hp: 9, attack: 2, defense: 1 } });
    const duel = inFolder({ "data/enemies.json": list("Imp"), "data/party.json": list("Ada") });
    expect(duel).toMatchObject({ players: [{ name: "Ada" }], opponents: [{ name: "Imp" }] });
  });

  test("a folder's lone record is known by its file", () => {
    const duel = inFolder({ "data/heroes.csv": heroes, "data/enemies.json": '{"imp": {"name": "Imp", "hp": 5}}' });
    expect(duel.opponents).toMatchObject([{ name: "Imp" }]);
  });

  test("a folder's enemy attributes are its enemies", () => {
    const texts = { "heroes.csv": "Name,HP,Attack\nAda,9,3\n", "enemy_attributes.csv": monsters["monsters.csv"] };
    expect(inFolder(texts).opponents).toHaveLength(2);
  });

  test("a folder's boots are worn", () => {
    const { config } = inFolder({ "monsters.csv": "Name,HP,Attack\nAsp,9,3\n", "boots.csv": "Name,Defense\nClog,1\n" });
    expect(config.items).toMatchObject([{ name: "Clog", slot: "boots" }]);
  });

  test("a folder's weapon items are weapons", () => {
    const texts = { "monsters.csv": "Name,HP,Damage\nAsp,9,3\n", "WeaponItem.csv": "Name,Damage\nAxe,5\nPin,1\n" };
    const { config } = inFolder(texts);
    expect(config.items).toHaveLength(2);
  });
});

describe("the side that a fighter is on", () => {
  test("bosses among beasts make no side of their own", () => {
    const { players, opponents } = started({
      "guaiwu.csv": "name,type,hp,atk\nFox,beast,9,2\nOx,elite,20,3\nKing,boss,90,9\n",
    });
    expect([players.length, opponents]).toEqual([3, undefined]);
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

  test("a sheet that is read for both sides is aimed at by its file", () => {
    const rows = ["hero", "enemy"].map((side) => ({ name: side, side, hp: 9, punch: 2 }));
    expect(() => started({ "characters.json": JSON.stringify({ all: rows }) })).toThrow("characters.json:damage=punch");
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
});

describe("what makes one table", () => {
  test("a hero among the sections of a save is read once", () => {
    const heroData = { name: "Ada", maxHealth: 30, strength: 4 };
    const save = { 1: { heroData, worldData: { round: 2 }, inventoryData: { potions: 5 } } };
    expect(inFolder({ ...monsters, "game.json": JSON.stringify(save) }).players).toMatchObject([{ name: "Ada" }]);
  });

  test("a count of slots makes no gear of fighters, and no slots of weapons", () => {
    const rows = "id,name,hp,dmg,slots\n# one\n# two\n# three\na,Asp,9,3,1\nb,Bat,9,4,2\nc,Cod,8,4,1\n";
    for (const name of ["units.csv", "roster.csv"]) expect(started({ [name]: rows }).players).toHaveLength(3);
    const { config } = started({ "weapons.csv": "Name,Attack,Slots\nAxe,3,1\nPin,1,2\n" });
    expect(slotsOf(config)).toEqual(["weapons", "weapons"]);
  });

  test.each([[{}], [{ jade_ring: { name: "Jade", attack: 1 } }]])(
    "a keyed ring with hit points is read once, beside %j",
    (more) => {
      const gear = {
        weapons: { axe: { name: "Axe", attack: 3 } },
        accessories: { life_ring: { name: "Life", health: 9 }, ...more },
      };
      const names = inDocuments({ "equipment.json": gear }).config.items.map(({ name }) => name);
      expect(names.filter((name) => name === "Life")).toHaveLength(1);
    },
  );

  test("the player of a settings file is played, and none is made up", () => {
    const config = { port: 80, world: { size: 9 }, newPlayer: { startingHealth: 100, startingDamage: 5 } };
    const { players } = inDocuments({ "config.json": config, "monsters.json": [{ name: "Imp", hp: 9, damage: 2 }] });
    expect(players).toMatchObject([{ hp: 100, startingDamage: 5 }]);
  });

  test("what a monster drops makes no stats", () => {
    const imp = (name) => ({ name, hp: 9, attack: 2, drops: { horn: { chance: 0.5 } } });
    expect(Object.keys(inDocuments({ "monsters.json": [imp("Imp"), imp("Elf")] }).config.stats)).toEqual([
      "hp",
      "attack",
    ]);
  });

  test("keyed monsters are a table, though settings stand beside them", () => {
    const text = "asp: {hp: 9, dmg: 2}\nboa: {hp: 7, dmg: 3}\nelk: {hp: 5, dmg: 1}\nprefixes: Big, Old\n";
    expect(started({ "enemies.yaml": text }).players.map(({ name }) => name)).toEqual(["asp", "boa", "elk"]);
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

  test("a boss with more fields, in a folder of its own", () => {
    const [rat, lich] = [
      { name: "Rat", hp: 4, attack: 1 },
      { name: "Lich", hp: 9, attack: 3, defense: 1, mana: 2, xp: 3 },
    ];
    const { notes } = inFolder(recordsOf({ "forest/rat": rat, "castle/lich": lich }));
    expect(notes.join()).toContain("Read 2 players");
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

  test.each(["weapon_leather_gloves", "armor_heroes"])("the record %s stays in its folder's table", (name) => {
    const record = (title) => JSON.stringify({ name: title, slot: "hand", attack: 2 });
    const { config } = started({ "items/knife.json": record("Knife"), [`items/${name}.json`]: record("Other") });
    expect(config.items.map((item) => item.name).sort()).toEqual(["Knife", "Other"]);
  });

  test("tables that share only their ids are no copies, and a power of 0 is no damage", () => {
    const texts = {
      "armor.csv": "Armor,ID,Power,Defense\nleather,0,0,1\nmail,1,0,2\n",
      "weapons.csv": "Weapons,ID,Power,Upper\nsword,0,0,6\nhammer,1,0,3\n",
    };
    expect(() => inFolder(texts)).toThrow("--column weapons.csv:damage=Upper");
  });
});

describe("how a table's cells are read, and what is said of those that cannot be", () => {
  test("text that fits no encoding is refused, and not read as the least bad one", () => {
    const names = ["スライム", "ゴブリン", "オーク", "ドラゴン", "ピオリム", "バイキルト"];
    const bytes = createMultibyteEncoder("shift_jis")(
      `name,hp,attack\n${names.map((name) => `${name},9,2`).join("\n")}`,
    );
    expect(() => initDuel({ files: [{ name: "enemies.csv", bytes }] })).toThrow("--encoding shift_jis");
  });

  test("with no header, the rows of the usual length are the sound ones", () => {
    const texts = { "weapons.csv": "Foil,E,4,100\nAxe,D,6,90\nPike,C,9,85\nBrand\tC,5,85\nClub,B,7,80,old\n" };
    const column = { name: "A", damage: "C" };
    expect(() => initDuel({ files: files(texts, { column }) })).toThrow(
      /Row 4: The row has 3 cells, but most have 4.*Row 5/s,
    );
    const { config } = initDuel({ files: files(texts, { column, skipBadRows: true }) });
    expect(config.items.map(({ damage }) => damage)).toEqual([4, 6, 9]);
  });

  test("a sheet whose rows mostly overrun is refused once, and the rest are not trusted", () => {
    const rows = Array.from({ length: 30 }, (_, at) => `Imp ${at},{9,3},2`).join("\n");
    const sheet = files({ "monsters.csv": `name,hp,attack\n${rows}\nRat,4,1` }, { skipBadRows: true });
    expect(() => initDuel({ files: sheet })).toThrow(
      /^monsters.csv:\n {2}Most rows do not fit[^\n]*row 2: The row has 4 cells[^\n]*$/,
    );
  });

  test("a decimal comma between commas is told of, since it may be a pair", () => {
    const { notes } = started({ "heroes.csv": 'name,hp,attack,range\nAda,9,2,"0,4"\n' });
    expect(notes.join()).toContain('Numbers such as "0,4" are read as 0.4');
  });

  test.each(["4", "1d4", "-"])("a sheet with no header keeps a first row with a slot's word and %s", (first) => {
    const column = { name: "A", slot: "B", attack: "C" };
    const { items } = duelOf({ "a.csv": `Club,weapon,${first}\nAxe,weapon,6\n` }, { column });
    expect(items.map(({ name }) => name)).toEqual(["Club", "Axe"]);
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

  test("in YAML 1.1, as Unity declares it, y and No are words", () => {
    const text = "%YAML 1.1\n---\n- {name: No, hp: 5, attack: 2, at: {x: 1, y: 7}}\n- {name: Y, hp: 6, attack: 1}\n";
    expect(started({ "monsters.yaml": text }).players).toMatchObject([{ name: "No", atY: 7 }, { name: "Y" }]);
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

  test("Unity's text of several lines is read, though its closing quote is not indented", () => {
    const asset = (name) =>
      `%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: ${name}\n  lore: 'It bites.\n\n'\n  hp: 7\n  attack: 2\n`;
    const { players } = started({ "enemies/a.asset": asset("Asp"), "enemies/b.asset": asset("Bat") });
    expect(players).toMatchObject([
      { name: "Asp", hp: 7 },
      { name: "Bat", hp: 7 },
    ]);
  });

  test("a folder's file that cannot be read can be left out", () => {
    const texts = {
      "monsters.csv": "Name,HP,Attack\nAsp,9,3\nImp,9,4\n",
      "heroes.csv": "Name,HP,Attack\nAda,9,3,1,2\n",
    };
    expect(() => inFolder(texts)).toThrow("To go on without this table, use --side heroes.csv:none");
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
