import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packedFolder } from "../../src/formats/sheets/folder.ts";
import { readList } from "../../src/formats/sheets/lists.ts";
import { tournament } from "../../src/index.ts";
import { initDuel, readSheets } from "../../src/sheets.ts";
import { bytesOf, complaints, described, itemsIn, partsOf, textOf, writtenBack } from "./support.ts";

const filesOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, bytes: bytesOf(text), isFound: true }));
const DUEL = described("duel", { stats: { hp: { type: "dice", default: 1 }, attack: { type: "dice" } }, damage: 1 });

const asset = (name, hp) =>
  `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &-5\nMonoBehaviour:\n  m_Name: Part\n  size: 2\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Enabled: 1\n  m_Script: {fileID: 11500000, guid: 0123e5, type: 3}\n  m_Name: ${name}\n  icon: {fileID: 0}\n  <Health>k__BackingField: ${hp}\n  attack: 4\n`;
const resource = (lines) =>
  `[gd_resource type="Resource" format=3]\n\n[ext_resource type="Script" path="res://foe.gd" id="1"]\n\n[sub_resource type="Resource" id="s"]\nattack = 3 ; tuned\n\n[resource]\nscript = ExtResource("1")\ntags = Array[String](["a", "b"])\nstats = SubResource("s")\n${lines}`;
const SCRIPTS = {
  "foe.gd": "extends Being\n@export var speed: int = 2 * 3\n",
  "being.gd": "class_name Being extends Resource\n@export_range(1, 99) var hp: int = 25 # the usual\n",
};

function written(texts, edits, column = {}) {
  const file = { name: "foes", bytes: packedFolder("foes", filesOf(texts)), options: { column } };
  return partsOf(writtenBack(readList([file], "opponents", DUEL), edits).get("foes"));
}

test("Godot's resources take their defaults from their scripts, and edits change one line", () => {
  const texts = { "foes/bat.tres": resource("hp = 9\n"), "foes/cave/ox.tres": resource(""), ...SCRIPTS };
  expect(initDuel({ files: filesOf(texts) }).players).toMatchObject([
    { name: "bat", hp: 9, attack: 3 },
    { name: "ox", hp: 25 },
  ]);
  const edits = [
    { index: 0, field: "attack", to: 5 },
    { index: 1, field: "hp", to: 30 },
  ];
  expect(written(texts, edits)).toMatchObject({
    "bat.tres": texts["foes/bat.tres"].replace("attack = 3", "attack = 5"),
    "cave/ox.tres": resource("hp = 30\n"),
  });
  const alone = filesOf({ "foes/bat.tres": texts["foes/bat.tres"], "foes/ox.tres": resource("") });
  expect(() => initDuel({ files: alone })).toThrow(/File ox\.tres, field "hp": The hp is missing/);
});

test("a Unity asset's main object is its record, and only the edited value changes", () => {
  const texts = { "foes/a.asset": asset("Crab", 30), "foes/b.asset": asset("Gull", 18) };
  expect(written(texts, [{ index: 1, field: "hp", to: 20 }])).toEqual({
    "a.asset": asset("Crab", 30),
    "b.asset": asset("Gull", 20),
  });
});

test.each([
  [{ "enemies.yaml": "newt" }, ["newt"]],
  [{ "enemies.yaml": "boss" }, ["boss"]],
  [{ "foes/cave.yaml": "bat", "foes/pond.yaml": "newt" }, ["bat", "newt"]],
  [{ "newt.yaml": "enemy" }, ["newt"]],
  [{ "newt.yaml": "stats" }, ["newt"]],
  [{ "foes/bat.yaml": "beast", "foes/newt.yaml": "beast" }, ["bat", "newt"]],
])("a file's one key names its record, unless it only wraps it: %j", (keys, names) => {
  const texts = Object.entries(keys).map(([path, key]) => [path, `${key}:\n  hp: 7\n  attack: 3\n`]);
  expect(initDuel({ files: filesOf(Object.fromEntries(texts)) }).players.map(({ name }) => name)).toEqual(names);
});

test("folders part heroes from monsters, and what is neither is left out with a note", () => {
  const unit = (name, hp) => `name: ${name}\nhp: ${hp}\nattack: 2\n`;
  const request = initDuel({
    files: filesOf({
      "data/heroes/a.yaml": unit("007", 9),
      "data/monsters/cave/b.yaml": unit("Bat", "2d4"),
      "data/monsters/c.yaml": unit("Ox", 30),
      "data/potions/d.yaml": unit("Tonic", 50),
      "data/broken.json": "{",
    }),
  });
  expect(request).toMatchObject({ players: [{ name: "007" }], opponents: [{ hp: 30 }, { hp: "2d4" }] });
  expect(request.notes.join()).toMatch(/Left out "potions" in data and "broken.json"/);
});

test("pairs of a stat and its value are columns, whatever their order, and words stay when a cell is written", () => {
  const text = `[{"name": "A", "stats": [{"stat": "hp", "value": "7 (2d6)"}, {"stat": "attack", "value": "1d8 fire"}]},
    {"name": "B", "stats": [{"stat": "attack", "value": 2}, {"stat": "hp", "value": 9}]}]`;
  const list = readList([{ name: "a.json", bytes: bytesOf(text) }], "opponents", DUEL);
  expect(list.entries).toMatchObject([
    { hp: "2d6", attack: "1d8" },
    { hp: 9, attack: 2 },
  ]);
  const edits = [
    { index: 0, field: "hp", to: "2d6+3" },
    { index: 0, field: "attack", to: "1d8+1" },
    { index: 1, field: "hp", to: 11 },
  ];
  expect(textOf(writtenBack(list, edits).get("a.json"))).toBe(
    text.replace("7 (2d6)", "10 (2d6+3)").replace("1d8", "1d8+1").replace("9}", "11}"),
  );
});

test("several lists of gear are asked about, though one has fewer of the columns, and None is no slot", () => {
  const weapons = [{ name: "Axe", slot: "hand", attack: 3, defense: 1 }];
  const text = JSON.stringify({ weapons, armors: [{ name: "Mail", defense: 2 }] });
  expect(complaints(text)).toEqual([expect.stringContaining("--sheet weapons or --sheet armors")]);
  expect(itemsIn("name,slot,attack\nAxe,hand,3\nBomb,None,9", { inferSlots: true })).toHaveLength(1);
});

test("a request that marked its guess in a note opens whole", () => {
  const notes = ["The rules are a first guess from the names of the columns, and use hp and attack."];
  const stored = { game: "duel", seed: "a", rounds: 10, notes, config: { stats: { hp: 9 }, damage: "1d6" } };
  expect(tournament(stored).request).toMatchObject(stored);
});

test("a stored request whose rules are a guess opens whole, as a preview, until that rule is edited", () => {
  const stored = JSON.parse(readFileSync("test/fixtures/v3/request/guess.json", "utf8"));
  const { request, findings } = tournament(stored);
  expect(request).toMatchObject({ guess: stored.guess, notes: stored.notes, players: stored.players });
  expect(findings.join(" ")).toMatch(/^Only a preview.*do not read magic/);
  const edited = tournament({ ...stored, config: { ...stored.config, damage: "a.attack + a.magic" } });
  expect(edited.findings.join(" ")).not.toContain("preview");
});

test("a sheet of 1,000 opponents meets one of 10,000 items", { tags: "slow" }, () => {
  const csv = (header, count, row) =>
    bytesOf([header, ...Array.from({ length: count }, (_, at) => row(at))].join("\n"));
  const { request } = readSheets(
    { game: "duel", seed: "a", rounds: 5, players: [{ hp: 60 }], config: { damage: "a.attack + 1d6" } },
    {
      opponents: [{ name: "foes.csv", bytes: csv("name,hp,attack", 1000, (at) => `Foe ${at},${at + 1},4`) }],
      items: [{ name: "gear.csv", bytes: csv("name,slot,attack", 10_000, (at) => `Item ${at},s${at % 4},${at % 7}`) }],
    },
  );
  const { encounters, items } = tournament(request);
  expect([encounters[0].wins, encounters[999].losses, items.length]).toEqual([5, 5, 10_000]);
});

test("a folder's heroes and enemies outweigh its loot tables and its rocks", () => {
  const poses = '"poses": {"idle": {"frames": 2}, "walk": {"frames": 4}}';
  const request = initDuel({
    files: filesOf({
      "data/heroes/knight.json": `{"hero_name": "Sir Ash", "health": 5, "attack": 1, ${poses}}`,
      "data/objects/rock.json": '{"name": "Rock", "health": 1}',
      "data/enemy_config.csv": "name,hp,attack\nImp,3,1",
      "data/loot_tables.csv": "name,chance\nImp,0.5",
    }),
  });
  expect([request.players, request.opponents, request.config.items]).toMatchObject([
    [{ name: "Sir Ash" }],
    [{ name: "Imp" }],
    undefined,
  ]);
});

test("headers that could mean two things are asked about, and a multiplier is no chance", () => {
  const start = (name, text) => () => initDuel({ files: filesOf({ [name]: text }) });
  const wolf = { name: "Wolf", hp: 9, attack: 2, loot: { pelt: { value: 3 }, fang: { value: 1 } } };
  expect(start("enemies.json", JSON.stringify({ wolf, fox: { ...wolf, name: "Fox" } }))().config.items).toBeUndefined();
  const unnamed = start("enemies.yaml", "bat: {name: '', hp: 2, attack: 1}\nox: {name: Ox, hp: 9, attack: 1}\n");
  expect(unnamed().players).toMatchObject([{ name: "bat" }, { name: "Ox" }]);
  expect(start("monsters.csv", "name,hits,attack\nBat,9,2")).toThrow("--column hp=hits");
  expect(start("weapons.csv", "name,count,damage dice\nClub,1,4")).toThrow('--column "damage=damage dice"');
  expect(start("weapons.csv", "name,damage\nNet,0d0\nClub,1d4")().config.items[0].damage).toBe(0);
  expect(start("weapons.csv", "name,damage\nNet,1d0\nClub,1d4")).toThrow("Row 2");
  expect(start("heroes.csv", "name,hp,attack,evasion\nAnn,9,2,1")().config.damage).not.toContain("evasion");
});
