import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { projectOf } from "../../src/formats/project/fill.ts";
import { resolveProject } from "../../src/formats/project/resolve.ts";
import { writtenFile } from "../../src/formats/project/write.ts";
import { inWords } from "../../src/formats/report/wording.ts";
import { battle, tournament } from "../../src/index.ts";
import { initDuel, initParty, readSheets } from "../../src/sheets.ts";

const file = (name, text, options?) => ({ name, bytes: new TextEncoder().encode(text), options });
const files = (texts) => Object.entries(texts).map(([name, text]) => file(name, text));
const QUEST = readdirSync("examples/quest").map((name) => file(name, readFileSync(`examples/quest/${name}`, "utf8")));

const NAMES = ["Goblin", "Shaman", "Wolf", "Mech X2", "Mech", "7 Dwarves", "Bat", "Bats", "Salt and Pepper"];
const RULES = {
  game: "party",
  seed: "sheets",
  rounds: 50,
  players: [{ name: "Us", units: ["Wolf"] }],
  config: {
    stats: { hp: 10 },
    effect: "b.hp -= 1d6",
    units: NAMES.map((name) => ({ name, skills: ["Attack"] })),
    skills: [{ name: "Attack" }],
  },
};
const x = (unit, count) => ({ unit, count });

function troop(text, name = "troops.csv", options?) {
  const [{ units, waves }] = readSheets(RULES, { opponents: [file(name, text, options)] }).request.opponents;
  return waves ?? units;
}

describe("a team's cells", () => {
  test.each([
    ["Goblin x3, Shaman", [x("Goblin", 3), "Shaman"]],
    ["3x Goblin; goblin ×2; Wolf (4); 2 x Bat", [x("Goblin", 3), x("Goblin", 2), x("Wolf", 4), x("Bat", 2)]],
    ["3 Goblins and 2 Wolves + 1 Shaman", [x("Goblin", 3), x("Wolf", 2), "Shaman"]],
    ["Mech X2, 7 Dwarves, Mech X2 x2, Bats x2", ["Mech X2", "7 Dwarves", x("Mech X2", 2), x("Bats", 2)]],
    ["Salt and Pepper x2", [x("Salt and Pepper", 2)]],
    ["Goblin x2 > Wolf, Shaman -> Bat", [[x("Goblin", 2)], ["Wolf", "Shaman"], ["Bat"]]],
  ])("%s", (cell, members) => expect(troop(`Troop,Members\nCamp,"${cell}"`)).toEqual(members));

  test("may be several columns, with counts beside them", () => {
    expect(troop("Encounter,Enemy 1,Qty,Enemy 2,Qty\nCamp,Goblin,3,Shaman,")).toEqual([x("Goblin", 3), "Shaman"]);
    expect(troop('Name,Wave 1,Wave 2\nCamp,"Bat, Wolf",2 Goblins')).toEqual([["Bat", "Wolf"], [x("Goblin", 2)]]);
    expect(troop('Name,Waves\nCamp,"Bat, Wolf; Goblin"')).toEqual([["Bat", "Wolf"], ["Goblin"]]);
    expect(troop("Name,Who\nCamp,Bat x2", "troops.csv", { column: { units: "Who" } })).toEqual([x("Bat", 2)]);
  });

  test("may be a record's lists", () => {
    const units = [x("Goblin", 3), "Shaman"];
    expect(troop(JSON.stringify([{ name: "Camp", units }]), "troops.json")).toEqual(units);
    expect(troop("- name: Camp\n  waves: [[Bat, Wolf], [Goblin x2]]", "troops.yaml")).toEqual([
      ["Bat", "Wolf"],
      [x("Goblin", 2)],
    ]);
  });

  test("are refused by their place where they have two meanings, or no count", () => {
    expect(() => troop("Troop,Members\nCave,3 Bats")).toThrow(
      /Row 2, column B.*"3 Bats" could be "Bats x3" or "Bat x3"/,
    );
    expect(() => troop("Troop,Members\nCave,Bat x0")).toThrow(/Row 2, column B.*count of 1 or more/);
    expect(() => troop('Troop,Members,Count\nCave,"Bat, Wolf",2')).toThrow(/Row 2, column B.*Expected one unit/);
  });
});

test("skills and statuses bring their formulas, and the stats that those name are declared", () => {
  const { request } = readSheets(
    { game: "party", players: [{ name: "Us", units: ["Imp"] }], config: { start: "a.maxHp = a.hp" } },
    {
      units: [file("units.csv", 'Name,Health,Attack,Power,Abilities,On hurt\nImp,30,4,9,"Jab, Mend",b.hp -= 1')],
      skills: [
        file(
          "skills.csv",
          `Skill,Targets,Dice,Effect,Condition,Where,Priority,Prefer
Jab,One enemy,1d4,"b.hp -= a.atk + roll(skill.dice)\ngive(b, ‘Burn’)",,,,'-b.hp
Mend,All allies,,b.hp += 5,turn > 0,b.hp < b.maxHp,2,`,
        ),
      ],
      statuses: [file("statuses.csv", "Status,Duration,On own turn start\nBurn,1d3,a.hp -= 2")],
    },
  );
  expect(request.config).toMatchObject({
    units: [{ hp: 30, atk: 4, skills: ["Jab", "Mend"], on: { hurt: "b.hp -= 1" } }],
    skills: [
      { target: "enemy", dice: "1d4", effect: "b.hp -= a.atk + roll(skill.dice)\ngive(b, 'Burn')", prefer: "-b.hp" },
      { target: "allies", when: "turn > 0", where: "b.hp < b.maxHp", priority: 2 },
    ],
    statuses: [{ turns: "1d3", on: { ownTurnStart: "a.hp -= 2" } }],
  });
  expect([request.config.stats, request.config.skillStats].map(Object.keys)).toEqual([["hp", "atk"], ["dice"]]);
});

test("prose under Effect is no formula, and a name alone is a skill", () => {
  const skills = [file("skills.csv", "Name,Cooldown,Effect\nAttack,,\nBite,2,Deals 20 damage (fire)")];
  const { request, notes } = readSheets(RULES, { skills });
  expect(request.config.skills.map(({ name, effect }) => [name, effect])).toEqual([
    ["Attack", undefined],
    ["Bite", undefined],
  ]);
  expect(notes).toContain('skills.csv: Not read as formulas: "Effect".');
});

test("a baseline plays the newer sheets as its patch, with a new troop of a new unit", () => {
  const sheets = (units, troops) => ({
    units: [file("units.csv", `Name,HP,Skills\nWolf,30,Attack\n${units}`)],
    opponents: [file("troops.csv", `Troop,Enemies\n${troops}`)],
  });
  const older = sheets("Goblin,6,Attack", "Camp,Goblin x2");
  const newer = sheets("Goblin,7,Attack\nImp,5,Attack", 'Camp,"Goblin x2, Imp"\nPit,Imp x2 > 2 Imps');
  const { request, differences } = readSheets(RULES, newer, { baseline: older });
  expect(differences.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "changed Goblin",
    "added Imp",
    "changed Camp",
    "added Pit",
  ]);
  const scores = (given) => tournament(given).encounters.map(({ score }) => score);
  expect(scores(request)).toEqual(scores(readSheets(RULES, newer).request));
  expect(inWords(differences[2].to)).toBe("Goblin x2, Imp");
  expect(request.opponents[0].units).toEqual([x("Goblin", 2)]);
});

describe("init", () => {
  test("starts a party whose rules are a guess, and which plays", () => {
    const request = initParty({ files: QUEST });
    expect(request.players).toEqual([{ name: "Party", units: ["Knight", "Mage", "Cleric"] }]);
    expect(request.guess.rules).toEqual({ effect: request.config.effect });
    expect(request.config).toMatchObject({
      can: "!a.stunned && a.mp >= skill.mp",
      pay: "a.mp -= skill.mp",
      on: { ownTurnStart: "a.hp -= a.damagePerTurn" },
    });
    expect(request.guess.unread).toEqual([]);
    const { findings, skills } = tournament({ ...request, seed: "init", rounds: 20 });
    expect(findings[0]).toMatch(/^Only a preview/);
    expect(skills.some(({ healing }) => healing > 0)).toBe(true);
  });

  test("lists a stat as unread though a cell of text names it, unless a formula reads it", () => {
    const unread = (effect) =>
      initParty({
        files: files({
          "heroes.csv": "Name,HP,Attack,Wits,Luck,Skills\nAda,20,5,3,2,Jab\nBo,14,4,6,1,Hex",
          "skills.csv": `Name,Power,Basis,Effect\nJab,1,wits,\nKick,2,wits,\nHex,2,wits,${effect}`,
        }),
      }).guess.unread;
    expect(unread("b.hp -= 2")).toEqual(["wits", "luck", "basis"]);
    expect(unread("b.hp -= a.luck")).toEqual(["wits", "basis"]);
    expect(unread("b.hp -= a[skill.basis]")).toEqual(["luck"]);
  });

  test("gives units a plain blow where there are only troops", () => {
    const request = initParty({
      files: files({
        "heroes.csv": "Name,HP,AC,To hit,Damage\nAda,20,15,5,1d8+3\nBo,14,12,4,1d6+2",
        "monsters.csv": "Name,HP,AC,To hit,Damage\nRat,4,10,2,1d4\nOrc,15,13,5,1d12",
        "encounters.csv": "Encounter,Monsters\nCellar,4 Rats",
      }),
    });
    expect(request.players).toEqual([{ name: "Party", units: ["Ada", "Bo"] }]);
    const { transcript } = battle({ ...request, seed: "init" });
    expect(transcript.join("\n")).toMatch(/Ada uses Attack on Rat \d\. Rat \d takes \d+ damage/);
  });

  test("has each monster met alone where there are only skills, and adds a power that is no multiplier", () => {
    const request = initParty({
      files: files({
        "classes.csv": 'Class,HP,Mana,Attack,Spells\nMage,60,10,6,"Attack, Bolt"',
        "enemies.csv": "Name,HP,Mana,Attack,Spells\nSlime,30,0,5,\nOrc,80,0,9,",
        "abilities.csv": "Name,Damage,Cost\nAttack,4,0\nBolt,20,5",
      }),
    });
    expect(request.opponents.map(({ units }) => units)).toEqual([["Slime"], ["Orc"]]);
    expect(request.config.units[1].skills).toEqual(["Attack"]);
    expect(request.config).toMatchObject({ pay: "a.mana -= skill.cost" });
    expect(request.config.effect.join()).toContain("a.attack + skill.damage");
  });

  test("asks about a name that no row has, in its cell", () => {
    const sheets = (options?) => ({
      files: [
        file("monsters.csv", "Name,HP,ATK,Skills\nRat,4,2,Bite\nBat,3,2,Bite\nOrc,15,5,Bight", options),
        file("skills.csv", "Name,Power\nBite,2"),
      ],
    });
    expect(() => initParty(sheets())).toThrow(/Row 4, column D.*Unknown skill "Bight".*--skip-bad-rows/s);
    expect(initParty(sheets({ skipBadRows: true })).players.map(({ name }) => name)).toEqual(["Rat", "Bat"]);
  });

  const keyed = (skill) =>
    files({
      "units.yaml": `rat: {name: Rat, hp: 4, atk: 2, skills: [${skill}]}\nbat: {name: Bat, hp: 5, atk: 1, skills: [${skill}]}`,
      "skills.yaml": "nip: {name: Quick Bite, power: 2}\nram: {name: Head Butt, power: 3}",
    });

  test("finds a record by its key, though it has a name too", () => {
    const request = initParty({ files: keyed("nip") });
    expect(request.config.skills[0]).toMatchObject({ id: "nip", name: "Quick Bite" });
    expect(() => tournament({ ...request, rounds: 2 })).not.toThrow();
    expect(initParty({ files: keyed("Quick Bite") }).config.skills[0]).not.toHaveProperty("id");
  });

  test("does not offer to skip rows where none would be left", () => {
    const [units, skills] = keyed("zap").map((sheet) => [sheet]);
    expect(() => initParty({ units, skills })).toThrow(/^(?!.*--skip-bad-rows).*Unknown skill "zap"/s);
  });

  test("keeps to a duel where nobody has the skills, and asks before it wears them", () => {
    const sheets = files({ "monsters.csv": "Name,HP,ATK\nRat,4,2\nOrc,15,5", "skills.csv": "Name,Power\nBolt,20" });
    expect(() => initDuel({ files: sheets })).toThrow("--side skills.csv:none");
    const { game, config } = initDuel({ files: [sheets[0], { ...sheets[1], options: { side: "none" } }] });
    expect([game, config.items]).toEqual(["duel", undefined]);
  });
});

test("edits are written back in the sheet's own columns, and other cells stay as they were", { tags: "slow" }, () => {
  const { book, project } = projectOf(BUILT_IN_GAMES, { files: QUEST });
  const { rows } = resolveProject(book, project);
  const edit = (list, at, values) => ({ [list]: { [rows[list][at].key]: { values } } });
  const changes = {
    ...edit("opponents", 0, { units: [x("Goblin", 4), "Shaman"] }),
    ...edit("skills", 3, { where: "b.hp < 20" }),
    ...edit("units", 5, { name: "Widow" }),
  };
  const edited = { ...project, edits: { rules: [], rows: changes } };
  const written = (name) => new TextDecoder().decode(writtenFile(edited, resolveProject(book, edited), name).bytes);
  const original = (name) => readFileSync(`examples/quest/${name}`, "utf8");
  expect(written("troops.csv")).toBe(
    original("troops.csv").replace("Goblin x3", "Goblin x4").replace("Spider x2 > Spider x3", "Widow x2 > Widow x3"),
  );
  expect(written("skills.csv")).toBe(original("skills.csv").replace("b.hp < b.maxHp / 2", "b.hp < 20"));
});
