import { describe, expect, test } from "vitest";
import { battle, tournament } from "../../src/index.ts";
import { initDuel, initParty } from "../../src/sheets.ts";
import { changed, fileOf, filesOf, imported, rowOf, trait, withBot } from "./support.ts";

const marks = (request) =>
  Object.fromEntries(request.opponents.flatMap(({ name, incomplete }) => (incomplete ? [[name, incomplete]] : [])));

const page = (...codes) => ({
  conditions: { turnValid: true },
  list: codes.map((code) => (Array.isArray(code) ? { code: code[0], parameters: code.slice(1) } : { code })),
});

function firstFighters({ tuning: _, ...request }) {
  const { state } = battle({ ...withBot(request, null), opponents: request.opponents.slice(0, 1) });
  return state.sides.map(([first]) => first.stats);
}

describe("the party", () => {
  test("is the starting one at its own level, unless another is chosen", { tags: "slow" }, () => {
    const levelled = ({ Actors }) => Object.assign(Actors[1], { initialLevel: 7 });
    expect(firstFighters(imported(levelled))[0].level).toBe(7);
    expect(firstFighters(imported(levelled, { level: 9 }))[0].level).toBe(9);
    expect(imported(levelled, { party: ["Thorn", "2"] }).players[0].units).toEqual(["Thorn", "Candle"]);
    expect(() => imported(levelled, { party: ["Thorne"] })).toThrow('Did you mean "Thorn"?');
    expect(() => imported(levelled, { level: 100 })).toThrow("has levels 1 to 99, and no level 100");
  });

  test("has a level that an opponent's playersAt and a sweep can set", { tags: "slow" }, () => {
    const request = withBot(imported(), "random");
    const tyrant = request.opponents[3];
    const opponents = [tyrant, { ...tyrant, id: "later", playersAt: { level: 30 } }];
    expect(tournament({ ...request, opponents, rounds: 20 }).encounters.map(({ wins }) => wins)).toEqual([0, 20]);
    const { sweep } = tournament({
      ...request,
      opponents: [tyrant],
      rounds: 60,
      sweep: { field: "level", values: [4, 30] },
    });
    expect(sweep.reaches[0].value).toBe(30);
  });

  test("wears what its actors' traits allow, in slots that exist", () => {
    const request = imported(({ Actors, Armors, System }) => {
      Actors[1].equips[0] = 3;
      Armors[3].etypeId = 6;
      System.equipTypes[4] = "Shield";
    });
    expect(rowOf(request, "units", "Shield").gear).toEqual(["Plank Shield", "Felt Coat"]);
    expect(rowOf(request, "units", "Thorn").gear).toContain("Nettle Knife");
    expect(request.config.items.map(({ name, slot }) => `${name}: ${slot}`).slice(4)).toEqual([
      "Plank Shield: Shield",
      "Felt Coat: Shield 4",
    ]);
  });

  test("holds two weapons where it wields two", { tags: "slow" }, () => {
    const wielding = ({ Actors }) => Object.assign(Actors[1], { traits: [trait(55, 1)], equips: [1, 1, 0, 0, 0] });
    expect(firstFighters(imported(wielding))[0].attack).toBe(firstFighters(imported())[0].attack + 10);
  });

  test("takes names that repeat, are blank or have quotes", { tags: "slow" }, () => {
    const request = imported(({ Skills, States, Enemies }) => {
      Object.assign(Skills[5], { name: "Attack" });
      Object.assign(States[3], { name: 'It\'s \\C[2]"毒"' });
      Object.assign(States[4], { name: "" });
      Object.assign(Enemies[1], { name: "Shield" });
    });
    expect(request.config.statuses.map(({ name }) => name)).toEqual(expect.arrayContaining(['It\'s "毒"', "State 4"]));
    const scores = (each) => tournament({ ...withBot(each, "scripted"), rounds: 30 }).encounters[3].score.estimate;
    expect(scores(request)).toBe(scores(imported()));
  });
});

describe("a project without troops", () => {
  test("lets a hero draw the gear that its actor's traits allow", () => {
    const request = initParty({ files: filesOf("start/16-rpgmaker-actor-equips") });
    expect(request.notes.join(" ")).toMatch(/with no gear, as they start.*each enemy is met alone/);
    const { items } = tournament({ ...request, rounds: 30, config: { ...request.config, equip: "random" } });
    expect(items.filter(({ dealt }) => dealt > 0).map(({ name }) => name)).toEqual([
      "Oar",
      "Boathook",
      "Oilskin",
      "Hull Plate",
    ]);
  });

  test("keeps an if and its else", () => {
    const request = initParty({ files: filesOf("start/17-rpgmaker-formula") });
    expect(rowOf(request, "skills", "Attack").effect.join(" ")).toMatch(
      /if \(a.atk > b.def\) value = a.atk \* a.atk \/ 8 +else value = 1/,
    );
    expect(marks(request)).toEqual({});
  });
});

test("maps give the order of the troops, and runs by their weights", () => {
  const met = (troopId, weight, regionSet = []) => ({ troopId, weight, regionSet });
  const { opponents } = imported((data) => {
    data.MapInfos = [null, { id: 1, name: "Cave", order: 2 }, { id: 2, name: "Fen", order: 1 }];
    data.Map001 = { width: 50, height: 40, encounterStep: 30, encounterList: [met(1, 5), met(4, 5, [7])] };
    data.Map002 = { width: 20, height: 20, encounterStep: 30, encounterList: [met(3, 5), met(2, 10), met(9, 5)] };
  });
  expect(opponents.map(({ name }) => name)).toEqual([
    ...["Golem", "Wisps and adders", "Adders", "Tyrant"],
    ...["Fen, 2 fights", "Cave, 3 fights", "Cave, region 7, 3 fights"],
  ]);
  expect(opponents[4].waves).toEqual([{ count: 2, oneOf: [0, 1, 1].map((at) => opponents[at].units) }]);
});

test("a map's run is no lull in the curve of the troops before it", { tags: "slow" }, () => {
  const request = withBot(imported(), "random");
  const [adders, , , tyrant] = request.opponents;
  const troops = [1, 2, 3, 4, 5].map((at) => ({ ...tyrant, id: `tyrant ${at}` }));
  const hasLull = (last) =>
    tournament({ ...request, opponents: [...troops, last], rounds: 30 }).findings.some((each) =>
      each.includes("A lull"),
    );
  expect([adders, { name: "Fen", waves: [adders.units, ["Marsh Adder"]] }].map(hasLull)).toEqual([true, false]);
});

test("a time-progress battle is on the clock, where a stun takes away what was charged", { tags: "slow" }, () => {
  const { tuning: _, ...request } = imported(({ System }) => Object.assign(System, { battleSystem: 1 }));
  expect(request.config.functions.join(" ")).toMatch(/function interrupt\(x\) \{[^}]*restart\(x\)/);
  const { encounters } = tournament({ ...withBot(request, "random"), rounds: 40 });
  expect(encounters[0].metrics.time.estimate).toBeGreaterThan(3);
  expect(encounters[0].timeouts).toBe(0);
  const slowed = imported(({ System, Skills }) => [
    Object.assign(System, { battleSystem: 1 }),
    Object.assign(Skills[8], { speed: -500 }),
  ]);
  expect(marks(slowed).Adders).toEqual([expect.stringContaining("is slow to cast")]);
});

describe("an encounter is incomplete", () => {
  test("where an enemy has a skill that is left out, and in every run that has it", () => {
    const request = imported((data) => {
      data.Skills[8].damage.formula = "a.venom()";
      data.MapInfos = [null, { id: 1, name: "Fen", order: 1 }];
      data.Map001 = { encounterList: [1, 4].map((troopId) => ({ troopId, weight: 1 })) };
    });
    expect(Object.keys(marks(request))).toEqual(["Adders", "Wisps and adders", "Fen, 2 fights"]);
    expect(marks(request).Adders).toEqual([expect.stringMatching(/is left out, as its formula has "a.venom\(\)"/)]);
  });

  test("where a hero has learnt such a skill", () => {
    const spoilt = ({ Skills }) => Skills[13].effects.push({ code: 43, dataId: 3 });
    expect([4, 7].map((level) => Object.keys(marks(imported(spoilt, { level }))).length)).toEqual([0, 4]);
  });

  test("where an event changes the fight, and not where it only talks", () => {
    const request = imported((data) => {
      data.CommonEvents = [null, { id: 1, list: page([117, 1], 335).list }];
      data.Enemies[4].actions.push({ skillId: 1, conditionType: 6, conditionParam1: 2 });
      data.Troops[1].pages = [
        page(101, 401, [121, 1, 1, 0], 250, 0),
        { ...page(339), conditions: { turnValid: false } },
      ];
      data.Troops[2].pages = [page([121, 2, 2, 0])];
      data.Troops[3].pages = [page([117, 1])];
      data.Troops[4].pages = [page([121, 1, 3, 0])];
    });
    expect(marks(request)).toEqual({
      Golem: ['An event of "Golem" brings in an enemy.'],
      Tyrant: ['An event of "Tyrant" sets switch 2.'],
    });
  });

  test("where a plugin replaces a rule, unless it is off or trusted", () => {
    const sources = {
      Popups: "Game_Battler.prototype.performDamage = function () {}; if (Game_Action.prototype.apply === x) y();",
      Crits: "Game_Action.prototype.applyCritical = (damage) => damage * 2;",
      Unused: "Game_Action.prototype.apply = null;",
    };
    const list = Object.keys(sources).map((name) => ({ name, status: name !== "Unused" }));
    const files = [
      ...filesOf(),
      fileOf("js/plugins.js", `// [Generated]\nvar $plugins =\n${JSON.stringify(list)};\n`),
      ...Object.entries(sources).map(([name, text]) => fileOf(`js/plugins/${name}.js`, text)),
    ];
    expect(marks(initParty({ files })).Tyrant).toEqual(['The plugin "Crits" replaces Game_Action.applyCritical.']);
    expect(marks(initParty({ files, trust: ["Crits"] }))).toEqual({});
  });

  test("where a note tag tells of a plugin that was not given, someone cannot die, or a state takes off gear", () => {
    const request = imported(({ Enemies, Skills, States }) => {
      States.push({ id: States.length, name: "Disarmed", traits: [trait(54, 1)] });
      Skills[8].effects.push({ code: 21, dataId: States.length - 1, value1: 1 });
      Enemies[3].note = "<Armor: 5>";
      Enemies[4].traits.push(trait(14, 1));
    });
    expect(marks(request)).toEqual({
      Adders: [expect.stringContaining("takes off gear")],
      "Wisps and adders": [expect.stringContaining("takes off gear")],
      Golem: [expect.stringContaining('the note tag "<Armor: 5>"')],
      Tyrant: [expect.stringContaining("resists death")],
    });
  });
});

test("a damaged map is left out with a note, and a formula may be a number", () => {
  const data = changed((all) => {
    all.Skills[4].damage.formula = 70;
    all.MapInfos = [null, { id: 1, name: "Fen" }];
  });
  const request = initParty({ files: [...data, fileOf("data/Map001.json", "<<<<<<< HEAD")] });
  expect(request.notes.join(" ")).toContain("Left out the encounters of a map. data/Map001.json: Invalid JSON");
  expect(rowOf(request, "skills", "Mend").base).toBe(70);
});

test("files that are missing or damaged are named", () => {
  expect(() => initParty({ files: changed((data) => delete data.Skills) })).toThrow("needs Skills.json too");
  expect(() => imported(({ Enemies }) => Enemies[2].params.pop())).toThrow(/Enemies.json is not as .* at 2.params/);
  expect(() => initDuel({ files: filesOf() })).toThrow("initParty");
});
