import { cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folder, json, run } from "./command.ts";

const CASES = fileURLToPath(new URL("../cases/start", import.meta.url));

/** Runs `init` in a copy of a case. Its messages are on one line, however they were wrapped. */
async function init(name, ...args) {
  const cwd = folder();
  cpSync(join(CASES, name), cwd, { recursive: true });
  const { code, stderr } = await run(["init", ...args, "--save", "x.json"], { cwd });
  const said = stderr.replace(/\s+/g, " ");
  if (code !== 0) return { code, said };
  const play = ["x.json", "--seed", "start"];
  const battle = await run(["battle", ...play], { cwd });
  expect([battle.stderr, battle.stdout]).toEqual(["", expect.stringMatching(/^Only a preview.* wins /s)]);
  const result = await json(["tournament", ...play, "--rounds", "600"], { cwd });
  const request = JSON.parse(readFileSync(join(cwd, "x.json"), "utf8"));
  return { code, said, cwd, request, result };
}

const refusal = (...parts) => ({ code: 2, said: expect.stringMatching(new RegExp(parts.join(".*"))) });
const fighters = ({ request }) => request.players.map(({ name, hp }) => [name, hp]);
const items = ({ request }, field = "name") => request.config.items.map((item) => item[field]);

test("a guess opens the terminal's report, passes no gate and tunes nothing, until it is edited or confirmed", async () => {
  const { cwd } = await init("01-guess-not-in-terminal", "heroes.csv");
  const gate = ["x.json", "--seed", "a", "--rounds", "300", "--set", "bands.playerScore=[0,1]"];
  const preview = await run(["tournament", ...gate], { cwd });
  expect(preview.stdout.replace(/\s+/g, " ")).toMatch(
    /^Findings • Only a preview.*a\.attack.* do not read magic.*What was assumed or left out • .*Read 3 players/,
  );
  expect([preview.code, preview.stdout.includes("strongest")]).toEqual([3, false]);
  expect(await run(["tune", ...gate], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining("/guess") });
  for (const setting of ["guess=null", "config.damage=a.attack + a.magic + 1d4"]) {
    const { code, stdout } = await run(["tournament", ...gate, "--set", setting], { cwd });
    expect([code, stdout.includes("preview")]).toEqual([0, false]);
  }
});

test("columns that no header explains are asked about, by the file's own headers", async () => {
  const name = "02-verdict-from-no-stats";
  expect(await init(name, "monsters.csv")).toEqual(refusal("--column hp=bulk", "--column damage=punch"));
  const answered = await init(name, "monsters.csv", "--column", "hp=bulk", "--column", "damage=punch");
  expect(answered.result.standings.map(({ name }) => name)).toEqual(["Colossus", "Ox", "Mite"]);
});

test("sums of dice and kinds of damage are read", async () => {
  const started = await init("03-one-cell-drops-column", "weapons.csv");
  expect(items(started, "damage")).toEqual(["1d4", "1d8+1d6", "2d6", 1]);
  expect(started.result.effects.map(({ flag }) => flag)).toEqual([null, null, null, null]);
});

test("no hit points are made up while a column could hold them", async () => {
  const name = "04-hp-not-found";
  expect(await init(name, "enemies.yaml")).toEqual(refusal('--column "hp=health.highest roll"'));
  const { result } = await init(name, "enemies.yaml", "--column", "hp=health.highest roll");
  expect(result.standings[0].name).toBe("Wyrm");
});

test("names that no header marks are asked about", async () => {
  const name = "05-wrong-name-or-slot-column";
  expect(await init(name, "weapons.csv")).toEqual(refusal("--column name=Type"));
  expect(items(await init(name, "weapons.csv", "--column", "name=Type")).slice(2, 4)).toEqual(["Spear", "Sling"]);
});

test("the kinds of row that are worn are asked about", async () => {
  const name = "06-consumables-worn";
  expect(await init(name, "items.json")).toEqual(refusal("Healing Potion", "--where type=0", "--where type=1"));
  const worn = await init(name, "items.json", "--where", "type=0", "--where", "type=1");
  expect(items(worn)).toEqual(["Sickle", "Scythe", "Straw Hat", "Pot Helm"]);
});

test("d20 data gets the d20 rule", async () => {
  const { request, result } = await init("07-d20-data", "monsters.json");
  expect(request.config.strike[1]).toContain(
    "die + a.attackBonus >= b.armorClass)) b.hp -= max(0, roll(a.damageDice))",
  );
  expect([result.standings[0].name, result.standings[0].score.low > 0.98]).toEqual(["Spark Wisp", true]);
});

test("attacks a turn are strikes", async () => {
  const { request, result } = await init("08-guess-out-of-scale", "weapons.csv");
  expect(request.config.order).toEqual({ strikes: "max(1, a.attacksPerTurn)" });
  expect(result.effects.toSorted((a, b) => b.score.estimate - a.score.estimate)[0].name).toBe("Needler");
});

test.each([
  ["09-file-per-monster-json", ["enemies"], { Badger: 30, Heron: 12 }],
  ["10-unity-asset", ["Crab.asset", "Gull.asset"], { Crab: 30, Gull: 18 }],
  ["10-unity-asset", ["."], { Crab: 30, Gull: 18 }],
  ["11-godot-tres", ["units"], { Moth: 14, Snail: 40 }],
  ["12-folder-with-other-files", ["data"], { Rook: 10, Vole: 8 }],
  ["13-type-and-comment-rows", ["monster.xlsx"], { 灰鼠: 20, 铁蟹: 45 }],
  ["14-castledb", ["data.cdb"], { Tick: 5, Elk: 30 }],
  ["20-encoding", ["monsters.csv"], { 処刑人: 30, 狼: 20 }],
])("%s gives its fighters, from %s", async (name, files, wanted) => {
  const started = await init(name, ...files);
  expect(started.code, started.said).toBe(0);
  expect(fighters(started)).toEqual(Object.entries(wanted));
  expect(Object.keys(started.request.config.stats)).toEqual(["hp", expect.stringMatching(/^(attack|damage)$/)]);
  expect(started.said.includes('Left out "story.csv"')).toBe(name.startsWith("12"));
});

test("a sheet without a header is asked about by letter", async () => {
  expect(await init("15-no-header", "weapons.csv")).toEqual(refusal("no header", "--column damage=C"));
  const started = await init("15-no-header", "weapons.csv", "--column", "damage=C");
  expect([items(started), items(started, "damage")]).toEqual([
    ["Twig", "Stave", "Polearm"],
    [2, 5, 9],
  ]);
});

test("a bad cell is named, with the ways past it", async () => {
  const name = "18-idle-cell-blocks-file";
  expect(await init(name, "weapons.csv")).toEqual(refusal("Row 4", "--skip-bad-rows", "--column family="));
  expect(items(await init(name, "weapons.csv", "--column", "family="))).toHaveLength(5);
  expect(items(await init(name, "weapons.csv", "--skip-bad-rows"))).toEqual(["Adze", "Hatchet", "Cane", "Mallet"]);
});

test("the filter that is offered for too many rows works", async () => {
  const name = "19-limit-names-no-real-column";
  expect(await init(name, "monsters.csv")).toEqual(refusal("260 players", "--where rank=1"));
  expect(fighters(await init(name, "monsters.csv", "--where", "rank=1"))).toHaveLength(52);
});

test("a word that changes dice is not dropped", async () => {
  expect(await init("21-cell-changed-silently", "weapons.csv")).toEqual(refusal('"1d6 twice"', '"1d6 exploding"'));
});

test("a battle plays what init wrote", async () => {
  expect(items(await init("22-battle-on-init-file", "weapons.csv"))).toEqual(["Tongs", "Poker"]);
});

test("a tuning writes a folder of records back in place, and touches no other file", async () => {
  const config = { damage: "a.attack + 1d4" };
  const tuning = { vary: [{ list: "opponents", row: "Snail", field: "hp" }] };
  const request = { game: "duel", seed: "a", rounds: 400, players: [{ hp: 20, attack: 5 }], config, tuning };
  const cwd = folder({
    "r.json": JSON.stringify({ ...request, bands: { encounters: { Snail: { score: [0.9, 1] } } } }),
  });
  cpSync(join(CASES, "11-godot-tres"), cwd, { recursive: true });
  const [moth, snail] = ["moth", "snail"].map((name) => join(cwd, "units", `${name}.tres`));
  const [before, old] = [statSync(moth).ino, readFileSync(snail, "utf8")];
  const { edits } = await json(["tune", "r.json", "--opponents", "units", "--write-opponents", "units/"], { cwd });
  expect(readFileSync(snail, "utf8")).toBe(old.replace("= 40", `= ${edits[0].to}`));
  expect([edits[0].to < 40, statSync(moth).ino]).toEqual([true, before]);
});

test("--side answers for one table or for all, and is refused where it is for none", async () => {
  const rows = (name) => `name,hp,attack\n${name},9,2`;
  const cwd = folder({ "pets.csv": rows("Cat"), "towers.csv": rows("Keep"), "monsters.csv": rows("Imp") });
  const names = async (...sides) => {
    const { players } = await json(["init", ".", ...sides.flatMap((side) => ["--side", side])], { cwd });
    return players.map(({ name }) => name);
  };
  expect(await run(["init", "."], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining("--side") });
  expect([await names("players"), await names("towers.csv:none", "players")]).toEqual([["Cat", "Keep"], ["Cat"]]);
  for (const [side, said] of Object.entries({ "pet.csv:none": "for no table", heroes: "Expected players" }))
    expect((await run(["init", ".", "--side", side], { cwd })).stderr).toContain(said);
});

test("a game's own party.json is read, and the one that init wrote is not", async () => {
  const cwd = folder({ "party.json": '[{"name": "Ada", "hp": 9}]', "monsters.csv": "name,hp\nImp,4" });
  await run(["init", "."], { cwd });
  expect(await json(["init", "."], { cwd })).toMatchObject({
    players: [{ name: "Ada" }],
    opponents: [{ name: "Imp" }],
  });
});

test("a file that is named, and also found in a folder, is read once", async () => {
  const cwd = folder({ "heroes.csv": "Name,HP,Attack\nAda,9,3\nBo,8,4\n", "items.csv": "Name,Attack\nAxe,3\nPin,1\n" });
  const { config } = JSON.parse((await run(["init", ".", "./items.csv", "--json"], { cwd })).stdout);
  expect(config.items.map(({ name }) => name)).toEqual(["Axe", "Pin"]);
});

test("a table that a flag gives to a list is read for that list alone, and is not said to be left out", async () => {
  const cwd = folder({
    "heroes.csv": "Name,HP,Attack\nAda,9,3\n",
    "weapons.csv": "Name,Attack\nAxe,3\nPin,1\n",
    "world.json": JSON.stringify({ monsters: [{ name: "Imp", hp: 4 }], items: [{ name: "Orb", attack: 2 }] }),
    "relics/gem.json": '{"name": "Gem", "attack": 1}',
  });
  const flags = ["./weapons.csv", "world.json", "relics"].flatMap((place) => ["--items", place]);
  const { config, opponents, notes } = JSON.parse((await run(["init", ".", ...flags, "--json"], { cwd })).stdout);
  expect([config.items, opponents].map((rows) => rows.map(({ name }) => name))).toEqual([
    ["Axe", "Pin", "Orb", "Gem"],
    ["Imp"],
  ]);
  expect(notes.join()).not.toContain("Left out");
});
