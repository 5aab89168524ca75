/** A start from folders and files as games have them: what is plain is read, and the rest is asked about or named. */
import { describe, expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { startGame } from "../../src/formats/project/fill.ts";
import { tournament } from "../../src/index.ts";
import { bytesOf, described, readPlayers, textOf, workbook } from "./support.ts";

const contentOf = (content) =>
  bytesOf(typeof content === "string" || content.buffer ? content : JSON.stringify(content));

function start(texts, { isFound = false, ...options } = {}) {
  const files = Object.entries(texts).map(([name, content]) => ({ name, bytes: contentOf(content), options, isFound }));
  const request = startGame(BUILT_IN_GAMES, { files });
  expect(tournament({ ...request, seed: "a", rounds: 1 }).battles).toBeGreaterThan(0);
  return { ...request, said: request.notes.join("\n") };
}

const inFolder = (texts, options = {}) => start(texts, { ...options, isFound: true });
const namesOf = (rows = []) => rows.map(({ name }) => name);

const HEROES = "name,hp,attack\nAda,30,4\nBo,20,6";
const MONSTERS = "name,hp,attack\nRat,4,2\nOrc,15,5";

describe("columns", () => {
  test("attacks that are keyed by their names give the first that deals damage", { tags: "slow" }, () => {
    const attack = (roll, bonus) => ({ bonus, damage: [{ roll, bonus: 1 }] });
    const { players, config } = start({
      "monsters.json": [
        { name: "Asp", hp: 9, ac: 12, attacks: { hiss: { range: 5 }, bite: attack("1d4", 3) } },
        { name: "Ram", hp: 20, ac: 10, attacks: { butt: attack("2d6", 5), kick: attack("1d2", 0) } },
      ],
    });
    expect(config.strike[1]).toContain("die + a.bonus >= b.ac)) b.hp -= max(0, roll(a.damageRoll) + a.damageBonus)");
    expect(players.map(({ damageRoll, bonus }) => `${damageRoll} ${bonus}`)).toEqual(["1d4 3", "2d6 5"]);
  });

  test("lists without a header are asked about by place, and are written back there", () => {
    const text = '{"Monk": [12, "Ash", 4], "Thief": [9, "Bo", 6]}';
    expect(() => start({ "heroes.json": text })).toThrow("--column hp=0 or --column hp=2");
    const column = { hp: "0", damage: "2" };
    expect(start({ "heroes.json": text }, { column }).players[1]).toMatchObject({ name: "Thief", hp: 9, damage: 6 });
    const { sheet } = readPlayers(bytesOf(text), described("gear"), { column: { attack: "2" } });
    expect(textOf(sheet.edited([{ row: 2, column: 3, value: 7 }]))).toBe(text.replace("6", "7"));
  });

  test.each([
    [{ limbs: { head: { hp: 5 }, tail: { hp: 2 } } }, "limbs.head.hp"],
    [{ summon: { hp: 5 } }, "summon.hp"],
    [{ hp_bonus: 5 }, "hp_bonus"],
    [{ stats_per_level: { hp: 5 } }, "stats_per_level.hp"],
  ])("%j is not taken for a fighter's hit points", (fields, header) => {
    const rows = ["Asp", "Ram"].map((name) => ({ name, attack: 2, ...fields }));
    expect(() => start({ "monsters.json": rows })).toThrow(`--column hp=${header}`);
  });

  test("two numbers are a range of damage, and three are asked about", () => {
    const rows = (damage) => ({ "monsters.json": ["Asp", "Ram"].map((name) => ({ name, hp: 9, damage })) });
    expect(start(rows([2, 4])).config.damage).toBe("max(1, uniform(a.damage0, a.damage1))");
    expect(() => start(rows([2, 4, 6]))).toThrow("--column damage=damage.0");
    expect(() => start({ "monsters.csv": "name,hp,attack1,attack2\nAsp,9,2,3" })).toThrow("--column damage=attack1");
  });

  test("the attacks that all have outweigh the special ones of a few", () => {
    const actions = [{ damage: "1d4" }];
    const rows = [
      { name: "Imp", hp: 9, abilities: [{ damage: "9d6" }], actions },
      { name: "Ram", hp: 9, actions },
    ];
    expect(start({ "monsters.json": rows }).players.map(({ damage }) => damage)).toEqual(["1d4", "1d4"]);
  });

  test("loot is no attack", () => {
    const rows = ["Asp", "Ram"].map((name) => ({ name, hp: 9, attack: 2, loot: [{ name: "Axe", damage: 50 }] }));
    expect(start({ "monsters.json": rows }).config.damage).toBe("max(1, a.attack * uniform(0.8, 1.2))");
  });

  test("heroes with strength and no attack strike with it", () => {
    const { config } = start({ "heroes.csv": "name,hp,str\nAda,30,4", "monsters.csv": MONSTERS });
    expect(config.damage).toContain("a.str + a.attack");
  });

  test("one answer holds for the next sheet with that header", () => {
    const sheets = { "heroes.csv": "name,bulk,atk\nAda,30,4", "monsters.csv": "name,bulk,atk\nRat,4,2" };
    expect(() => start(sheets)).toThrow(/^(?!.*monsters\.csv).*heroes\.csv:hp=bulk/s);
    const files = Object.entries(sheets).map(([name, text], at) => ({
      name,
      bytes: bytesOf(text),
      options: at === 0 ? { column: { hp: "bulk" } } : {},
    }));
    expect(startGame(BUILT_IN_GAMES, { files }).opponents).toMatchObject([{ name: "Rat", hp: 4 }]);
  });

  test.each([
    ["enemigos.csv", "nombre,salud,ataque"],
    ["怪物.csv", "名称,血量,攻击"],
    ["monsters.csv", "имя,здоровье,урон"],
  ])("%s has %s", (name, header) => {
    const { opponents } = start({ "heroes.csv": HEROES, [name]: `${header}\nRat,4,2` });
    expect(opponents).toMatchObject([{ name: "Rat", hp: 4 }]);
  });

  test("a header is found above entries that run on past it", () => {
    const text = `name,hp,attack,luck,gold,tile${",".repeat(9)}\nRat,4,2,1,1,r\nOgre,9,3,1,1,a,b,c,d,e,f,g,h,i,j`;
    expect(namesOf(start({ "monsters.csv": text }).players)).toEqual(["Rat", "Ogre"]);
  });

  test("gear that is held in no hands is worn", () => {
    const { config } = start({ "gear.csv": "name,slot,attack,hands\nAxe,weapon,3,1\nCap,head,0.,0" });
    expect(namesOf(config.items)).toEqual(["Axe", "Cap"]);
  });
});

describe("names", () => {
  test("a column of them that is mostly blank is asked about, with the column that is full", () => {
    const texts = { "enemies.csv": "notes,name,hp,atk\nant,dog,6,2\nmantis,,14,4\nwasp,,9,3" };
    expect(() => start(texts)).toThrow(/"name" has only 1 of 3.*--column name=notes/);
    expect(namesOf(start(texts, { column: { name: "notes" } }).players)).toEqual(["ant", "mantis", "wasp"]);
  });

  test.each([
    [
      [
        { image: "a.png", ref: "asp" },
        { image: "b.png", ref: "ram" },
      ],
    ],
    [
      [
        { id: "asp", attack_name: "Bite" },
        { id: "ram", attack_name: "Butt" },
      ],
    ],
    [
      [
        { species: "asp", weapon_name: "Fang" },
        { species: "ram", weapon_name: "Horn" },
      ],
    ],
    [{ asp: { class: "Rogue" }, ram: { class: "Brute" } }],
  ])("they are not taken from another thing's: %j", (rows) => {
    for (const row of Object.values(rows)) Object.assign(row, { hp: 9, attack: 2 });
    expect(namesOf(start({ "monsters.json": rows }).players)).toEqual(["asp", "ram"]);
  });
});

test("a record is read as one in a code fence, and without its name", () => {
  const stats = { hp: 9, attack: 2 };
  const fenced = `\`\`\`json\n${JSON.stringify({ name: "Asp", stats })}\n\`\`\``;
  expect(start({ "asp.json": fenced }).players).toMatchObject([{ name: "Asp", hp: 9 }]);
  expect(start({ "asp.json": { stats, loot: [] } }).players).toMatchObject([{ name: "asp", hp: 9 }]);
  expect(namesOf(start({ "enemies.json": { asp: { name: "Asp", stats }, ram: { stats } } }).players)).toEqual([
    "Asp",
    "ram",
  ]);
});

test.each([
  ["hp,attack\n4,2\n9,3", {}],
  ["name,hp,attack\n,4,2\n,9,3", { column: { name: "" } }],
  ["habitat,diet,hp,attack\ncave,meat,4,2\ncave,meat,9,3", { column: { name: "" } }],
])("fighters need no names: %j", (text, options) => {
  expect(start({ "monsters.csv": text }, options).players).toMatchObject([{ hp: 4 }, { hp: 9 }]);
});

test("a sheet whose rows are all skipped, or that has none, says so", () => {
  expect(() => start({ "monsters.csv": "name,hp,attack\n" })).toThrow("There are no players under the header");
  expect(() => start({ "monsters.csv": "name,hp,attack\n,4,2\n,9,3" })).toThrow("blank in every column used");
});

describe("a folder", () => {
  test("is not stopped by gear that needs an answer, or by a broken file, and says why each is left out", () => {
    const { config, said } = inFolder({
      "heroes.csv": HEROES,
      "items.csv": "name,type,attack\nAxe,1,3\nPie,2,0",
      "armor.json": "[{",
    });
    expect(config.items).toBeUndefined();
    expect(said).toMatch(/Left out "items.csv", until you give it as the items: Which kinds of row are worn/);
    expect(said).toMatch(/Left out "armor.json", until you give it as the items: Invalid JSON/);
  });

  test("has the kinds worn that plainly are, and names the others", () => {
    const items = "name,type,attack\nAxe,weapon,3\nCap,helmet,0\nRuby,treasure,0";
    const { config, said } = inFolder({ "heroes.csv": HEROES, "items.csv": items });
    expect([namesOf(config.items), said]).toEqual([
      ["Axe", "Cap"],
      expect.stringContaining('wears "treasure" ("Ruby")'),
    ]);
    expect(namesOf(start({ "items.csv": items }, { where: { type: ["treasure"] } }).config.items)).toEqual(["Ruby"]);
  });

  test("plays no old copy, no upgrade and no meal", () => {
    const { players, opponents, config } = inFolder({
      "monsters.csv": MONSTERS,
      "monsters_old.csv": `${MONSTERS}\nImp,1,1`,
      "monsters.tsv": MONSTERS.replaceAll(",", "\t"),
      "perks.csv": "name,hp,attack\nTough,5,\nKeen,,2",
      "items.csv": "name,hp,dice\nPie,5,1d4",
    });
    expect([namesOf(players), opponents, config.items]).toEqual([["Rat", "Orc"], undefined, undefined]);
  });

  test("says where a side is a guess", () => {
    expect(inFolder({ "monsters.csv": MONSTERS }).said).toContain("the monsters fight each other");
    expect(namesOf(inFolder({ "heroes.csv": HEROES, "enemy_classes.csv": MONSTERS }).opponents)).toEqual([
      "Rat",
      "Orc",
    ]);
  });

  test("takes what is not playable for opponents", () => {
    const rows = (name) => [{ name, hp: 9, attack: 2 }];
    const { players, opponents } = inFolder({ "classes.json": { playable: rows("Ada"), non_playable: rows("Imp") } });
    expect([players, opponents].map(namesOf)).toEqual([["Ada"], ["Imp"]]);
  });

  test("asks for the side of a table that no name tells, and goes by the answer", () => {
    const sided = (side) =>
      startGame(BUILT_IN_GAMES, {
        files: [
          { name: "races.csv", bytes: bytesOf(HEROES), isFound: true, options: { side } },
          { name: "monsters.csv", bytes: bytesOf(MONSTERS), isFound: true },
        ],
      });
    expect(() => sided(undefined)).toThrow(/players, opponents, items.*"Ada" and "Bo".*--side races.csv:players/);
    expect(["players", "opponents", "none"].map((side) => namesOf(sided(side).players))).toEqual([
      ["Ada", "Bo"],
      ["Ada", "Bo", "Rat", "Orc"],
      ["Rat", "Orc"],
    ]);
  });

  test("dresses no monster in the heroes' gear", () => {
    const { players, opponents } = inFolder({ "monsters.csv": MONSTERS, "weapons.csv": "name,attack\nAxe,3\nPin,1" });
    expect([players, opponents].map(namesOf)).toEqual([["Fighter"], ["Rat", "Orc"]]);
  });

  test.each(["items", "cards", "relics", "enemy_weapons"])("wears nothing from %s.csv unasked", (name) => {
    const { config, said } = inFolder({ "heroes.csv": HEROES, [`${name}.csv`]: "name,damage\nBomb,30\nDart,5" });
    expect([config.items, said]).toEqual([undefined, expect.stringContaining(`Left out "${name}.csv"`)]);
  });

  test.each([
    [16, "gearAc"],
    [2, "ac"],
  ])("adds armour's class of %d to its wearer's only if it is a bonus", (amount, stat) => {
    const texts = { "heroes.csv": "name,hp,ac,damage\nAda,9,12,1d6", "armor.csv": `name,ac\nMail,${amount}` };
    expect(inFolder(texts).config.items).toEqual([{ name: "Mail", slot: "armor", [stat]: amount }]);
  });

  test("takes a hero's groups of stats, and its bag, for no tables", () => {
    const hero = (name) => ({ name, stats: { hp: 9, attack: 2 }, looks: { height: 2 }, mind: { wits: 3 } });
    expect(namesOf(inFolder({ "classes.json": { hero: hero("Ada"), fighter: hero("Bo") } }).players)).toEqual([
      "Ada",
      "Bo",
    ]);
    const bag = ["Axe", "Pie"].map((name) => ({ name, weight: 2 }));
    expect(namesOf(inFolder({ "player.json": { ...hero("Ada"), bag } }).players)).toEqual(["Ada"]);
  });

  test("is not held up by aliases of aliases", { tags: "slow" }, () => {
    const levels = Array.from(
      { length: 20 },
      (_, at) => `l${at + 1}: &l${at + 1} {${[..."abcdef"].map((key) => `${key}: *l${at}`)}}`,
    );
    const { players } = inFolder({
      "heroes.csv": HEROES,
      "maze.yaml": ["title: Maze", "l0: &l0 {a: b}", ...levels].join("\n"),
    });
    expect(namesOf(players)).toEqual(["Ada", "Bo"]);
  });
});

describe("a party", () => {
  const SKILLS = "id,name,power\nnip,Quick Bite,2\nram,Head Butt,3";
  const withSkills = (...skills) => `name,hp,attack,abilities\nRat,4,2,${skills[0]}\nOrc,15,5,${skills[1]}`;

  test.each([
    ["party", "nip", "ram"],
    ["party", "Quick Bite", ""],
    ["party", "quick bite", ""],
    ["duel", "", ""],
    ["duel", "nip", "zap"],
  ])("a folder makes a %s where units name %j and %j", (game, ...skills) => {
    expect(inFolder({ "monsters.csv": withSkills(...skills), "skills.csv": SKILLS }).game).toBe(game);
  });

  test("a folder whose skills cannot all be read makes a duel", () => {
    const skills = "name,power,target\nnip,2,enemy\nram,3,sideways";
    expect(inFolder({ "monsters.csv": withSkills("nip", "nip"), "skills.csv": skills }).game).toBe("duel");
  });

  test.each([
    ["name,kind,power\nnip,strike,2\nram,heal,3", "duel"],
    ["name,kind,power,target\nnip,strike,2,enemy\nram,heal,3,ally", "party"],
    ["name,power\nnip,2\nram,3\nnip,4", "duel"],
  ])("a folder with the skills %j makes a %s", (skills, game) => {
    expect(inFolder({ "monsters.csv": withSkills("nip", "ram"), "skills.csv": skills }).game).toBe(game);
  });

  test("the units of a troop are not in the players' team", () => {
    const { players } = start({
      "characters.csv": `${HEROES}\nRat,4,2`,
      "encounters.csv": "name,monsters\nCave,Rat x2",
    });
    expect(players).toEqual([{ name: "Party", units: ["Ada", "Bo"] }]);
  });

  test("a place that lists monsters is no troop", () => {
    const places = "name,monsters\nCave,Rat\nCamp,Orc";
    const gameOf = (name) => inFolder({ "heroes.csv": HEROES, "monsters.csv": MONSTERS, [name]: places }).game;
    expect(["locations.csv", "encounters.csv"].map(gameOf)).toEqual(["duel", "party"]);
  });

  test("a tab that is called enemies outweighs one that only stands in a file called so", () => {
    const foe = (name, bulk) => ({ name, bulk, attack: 2, abilities: ["nip"] });
    const game = {
      modifiers: { hard: { bulk_bonus: 5, attack: 1 }, soft: { bulk_bonus: -5, attack: 1 } },
      abilities: { nip: { name: "Quick Bite", power: 2 }, ram: { name: "Head Butt", power: 3 } },
      enemies: { rat: foe("Rat", 4), orc: foe("Orc", 15) },
    };
    const { config } = start({ "enemies.json": game }, { column: { hp: "bulk" } });
    expect(config.units).toMatchObject([{ name: "Rat", hp: 4, skills: ["nip"] }, { name: "Orc" }]);
  });

  test("tabs of units that no name tells apart are asked about", () => {
    const tab = (hp) => [
      ["name", "hp", "attack", "skills"],
      ["Rat", hp, 2, "nip"],
    ];
    const texts = { "game.xlsx": workbook({ March: tab(4), April: tab(6) }), "skills.csv": SKILLS };
    expect(() => start(texts)).toThrow(/--sheet (game.xlsx:)?March or --sheet (game.xlsx:)?April/);
  });
});
