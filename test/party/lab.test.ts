/** @module-tag slow */
import { describe, expect, test } from "vitest";
import { mergeTallies } from "../../src/domain/core/tally.ts";
import { party as game } from "../../src/domain/games/party/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { decodeTally, encodeTally } from "../../src/formats/tally.ts";
import { battle, tournament } from "../../src/index.ts";
import { attempt, party, readJson } from "./support.ts";

const example = (name: string, rest: object = {}) => ({ ...readJson(`examples/parties/${name}.json`), ...rest });
const named = (rows, name: string) => rows.find((row) => row.name === name);
const sum = (rows, of) => rows.reduce((all, row) => all + of(row), 0);

/** With no chance in it: the Knight hits for 4, and the Page mends it for 1. Each Rat bites the Knight for 2. */
const SIEGE = {
  maxTurns: 20,
  skillStats: { mp: 0 },
  units: [
    { name: "Knight", hp: 30, atk: 4, skills: ["Hit", "Smite"] },
    { name: "Page", skills: ["Mend"] },
    { name: "Rat", hp: 6, atk: 2, skills: ["Hit"] },
  ],
  skills: [
    { name: "Hit", where: "b.place == 0", priority: 1 },
    { name: "Smite", priority: 0 },
    { name: "Mend", target: "ally", where: "b.name == 'Knight'", effect: "b.hp += 1" },
  ],
};

const siege = (rest: object = {}, config: object = {}, rival: object = { waves: [["Rat"], ["Rat", "Rat"]] }) =>
  tournament(party({ ...SIEGE, ...config }, ["Knight", "Page"], rival, { rounds: 4, ...rest }));

describe("units, skills and waves", () => {
  test("are means over the battles in which a side had them, without overkill", () => {
    const { units, skills, encounters } = siege();
    const row = { battles: 4, fighters: 1, dealt: 0, taken: 0, healing: 0, falls: 0 };
    expect(units).toEqual([
      { ...row, unit: 0, name: "Knight", side: "players", dealt: 18, taken: 10 },
      { ...row, unit: 1, name: "Page", side: "players", healing: 4 },
      { ...row, unit: 2, name: "Rat", side: "opponents", fighters: 3, dealt: 10, taken: 18, falls: 3 },
    ]);
    expect(skills.map(({ name, side, uses, damage, healing }) => [name, side, uses, damage, healing])).toEqual([
      ["Hit", "players", 6, 18, 0],
      ["Smite", "players", 0, 0, 0],
      ["Mend", "players", 4, 0, 4],
      ["Hit", "opponents", 5, 10, 0],
    ]);
    const ends = encounters[0].waves.map(({ cleared, metrics }) => [cleared.estimate, metrics.hpLeft.estimate]);
    expect(ends).toEqual([
      [1, 39],
      [1, 34],
    ]);
  });

  test("a wave that nobody reaches has no metrics, and a plain opponent has no waves", () => {
    const opponents = [
      { name: "Run", waves: [["Rat"], [{ unit: "Rat", hp: 500, atk: 50 }], ["Rat"]] },
      { name: "Plain", units: ["Rat"] },
    ];
    const { encounters, findings } = siege({ opponents });
    const rows = encounters[0].waves.map(({ battles, cleared, metrics }) => [
      battles,
      cleared.estimate,
      metrics.hpLeft,
    ]);
    expect(rows).toMatchObject([
      [4, 1, {}],
      [4, 0, { estimate: 0 }],
      [0, 0, null],
    ]);
    expect(encounters[1]).not.toHaveProperty("waves");
    expect(findings.join("\n")).toMatch(/Wave 2 stops it most often, in 100.0%.*hit points left from 39 to 0/);
  });

  test.each(["round-robin", "knockout"])("in a %s, the units account for every battle", (schedule) => {
    const { units, skills, battles } = tournament({ game: "party", seed: 1, rounds: 6, schedule });
    const total = (rows, field) => sum(rows, (row) => row[field] * row.battles);
    expect(
      sum(
        units.filter(({ name }) => name !== "Skeleton"),
        (row) => row.battles,
      ),
    ).toBe(6 * battles);
    expect(total(units, "dealt")).toBeCloseTo(total(units, "taken"), 2);
    expect(total(units, "healing")).toBeCloseTo(total(skills, "healing"), 2);
  });

  test("a mirror match counts both of its sides", () => {
    const { units } = tournament({ game: "party", seed: 1, rounds: 3, players: [{ units: ["Knight"] }] });
    expect(units).toMatchObject([{ name: "Knight", battles: 6, falls: 0.5 }]);
  });

  test("the last wave is cleared in the battles that are won, and a patch's figures are its own", {
    tags: "slow",
  }, () => {
    const patch = { lists: { units: { edit: { Wight: { hp: 120 } } } } };
    const { encounters, units } = tournament(example("adventuring-day", { rounds: 30, patch }));
    const [{ wins, waves }] = encounters;
    expect(wins).toBeLessThan(30);
    expect(waves[3].cleared.estimate * 30).toBeCloseTo(wins, 5);
    expect(named(units, "Wight").taken).toBeGreaterThan(70);
  });

  test.each(["jrpg", "adventuring-day", "auto-battler", "raid"])("%s gives one result however it is cut", (name) => {
    const plan = planTournament([game], example(name, { rounds: 5, effects: true, measure: "hpLeft" }));
    const stored = (from, to) => decodeTally(JSON.parse(JSON.stringify(encodeTally(plan.play(from, to)))));
    const result = plan.result([stored(3, 5), stored(0, 1), stored(1, 3)].reduce(mergeTallies));
    expect(result).toEqual(plan.run());
    expect(result.endings.timeout).toBe(0);
    expect(result.findings.join()).not.toMatch(/undefined|NaN/);
  });
});

describe("effects", () => {
  test("a skill's or a unit's is what its side alone loses without it", () => {
    const { skillEffects, unitEffects, measure, findings } = siege({ effects: true });
    const margins = (rows) => Object.fromEntries(rows.map(({ name, margin }) => [name, margin.estimate]));
    expect(measure.by).toBe("margin");
    expect(margins(skillEffects)).toMatchObject({ Mend: 4, Smite: 0 });
    expect(margins(unitEffects).Page).toBe(14);
    expect(named(unitEffects, "Knight").score.estimate).toBe(1);
    expect(findings.join("\n")).toContain("Never used: Smite.");
    expect(findings.join("\n")).not.toContain("item");
  });

  test("a skill that wastes a turn is not worth its cost, by the measure that is asked for", () => {
    const skills = SIEGE.skills.with(1, { name: "Smite", priority: 2, uses: 2, effect: "b.hp -= 0" });
    const { skillEffects, findings } = siege({ rounds: 60, effects: true, measure: "length" }, { skills });
    expect(named(skillEffects, "Smite").value.estimate).toBe(2);
    expect(findings.join("\n")).toMatch(/Smite is not worth its cost.*length in turns by \+2/);
  });

  test("an item's is what it adds over the others of its slot, or over none", () => {
    const units = SIEGE.units.with(0, { ...SIEGE.units[0], gear: ["Axe", "Mail"] });
    const items = [
      { name: "Axe", slot: "hand", atk: 2 },
      { name: "Mail", slot: "body", hp: 9 },
      { name: "Rags", slot: "body", hp: 2 },
    ];
    const { effects } = siege({ effects: true }, { units, items });
    // With the axe each rat falls to one hit, so the knight is bitten once and mended once.
    expect(effects.map(({ name, margin }) => [name, margin.estimate])).toEqual([
      ["Mail", 7],
      ["Axe", 5],
    ]);
  });

  test("cover the truth in 93% to 99% of 400 seeds", { tags: "slow" }, () => {
    const chances = { Blast: 0.6, Jab: 0.25 };
    const config = {
      stats: { hp: 1 },
      skillStats: { odds: 0 },
      maxTurns: 1,
      order: { ties: "seat" },
      effect: "b.hp -= chance(skill.odds)",
      units: [{ name: "Duellist", skills: ["Blast", "Jab"] }],
      skills: Object.entries(chances).map(([name, odds]) => ({ name, odds })),
    };
    const both = (chances.Blast + chances.Jab) / 2;
    const lead = (first, second) => first - (1 - first) * second;
    const margin = (left) => (lead(both, both) - lead(left, both) + lead(both, left) - lead(both, both)) / 2;
    const truths = { Blast: margin(chances.Jab), Jab: margin(chances.Blast) };
    const covered = { "Blast score": 0, "Jab score": 0, "Blast margin": 0, "Jab margin": 0 };
    for (let seed = 0; seed < 400; seed++) {
      const request = { game: "party", seed, rounds: 200, effects: true, players: [{ units: ["Duellist"] }], config };
      for (const row of tournament(request).skillEffects) {
        for (const [figure, truth] of Object.entries({ score: truths[row.name] / 2, margin: truths[row.name] })) {
          covered[`${row.name} ${figure}`] += Number(row[figure].low <= truth && truth <= row[figure].high);
        }
      }
    }
    for (const [figure, count] of Object.entries(covered)) {
      expect(count / 400, figure).toBeGreaterThanOrEqual(0.93);
      expect(count / 400, figure).toBeLessThanOrEqual(0.99);
    }
  });
});

describe("peers", () => {
  /** Each unit casts its own skill once at a dummy. All deal 10 for each mp but one. */
  const spells = [1, 2, 3, 4, 5, 6].map((mp) => ({ name: `Spell ${mp}`, mp, power: mp === 2 ? 70 : 10 * mp }));
  const config = {
    stats: { hp: 10, mp: 9, gold: 0 },
    skillStats: { mp: 0, power: 0 },
    effect: "b.hp -= skill.power",
    skills: spells,
    units: [
      ...spells.map(({ name, mp }) => ({ name: `Mage ${mp}`, gold: mp, skills: [name] })),
      { name: "Dummy", hp: 1000 },
    ],
  };
  const team = [...config.units.slice(0, 6).map(({ name }) => name), { unit: "Mage 6", count: 2 }];
  const judged = (rest, units = team) => tournament(party(config, units, ["Dummy"], { rounds: 200, ...rest }));

  test("a cost that skills carry judges the skills", () => {
    const { skillPeers, peers, unitPeers, findings } = judged({ cost: "mp", measure: "margin" }, team.slice(0, 6));
    expect(skillPeers.filter(({ flag }) => flag)).toMatchObject([{ name: "Spell 2", flag: "strong", expected: 20 }]);
    expect([peers, unitPeers]).toEqual([undefined, undefined]);
    expect(findings.join("\n")).toContain("Spell 2 is far stronger than its kind");
  });

  test("one that only units carry judges a single fighter of each", () => {
    const { unitPeers } = judged({ cost: "gold" });
    expect(unitPeers.filter(({ flag }) => flag).map(({ name }) => name)).toEqual(["Mage 2"]);
    expect(named(unitPeers, "Mage 6").worth.estimate).toBe(70);
  });

  test.each([
    [{ cost: "gld" }, /\/cost: Unknown stat or tag "gld". Did you mean "gold"/],
    [{ cost: "target" }, /\/cost: Expected a cost that is a number, but "Spell 1" has "enemy"/],
    [{ cost: "power", groupBy: ["gold"] }, /all of skills, all of items or all of units/],
  ])("%j is refused", (rest, message) => {
    expect(attempt(() => judged(rest))).toMatch(message);
  });
});

describe("changes", () => {
  test.each(["jrpg", "adventuring-day", "auto-battler", "raid"])("an empty patch of %s gives exactly 0", (name) => {
    const { patch } = tournament(example(name, { rounds: 8, patch: {} }));
    const rows = [...patch.seats, ...patch.standings, patch.drawRate, ...Object.values(patch.metrics)];
    expect(new Set(rows.map(({ change }) => change.estimate))).toEqual(new Set([0]));
  });

  const changed = {
    units: SIEGE.units.with(2, { ...SIEGE.units[2], gear: ["Fang"], on: { enter: "give(a, 'Wild')" } }),
    statuses: [{ name: "Wild", atk: 1 }],
    items: [{ name: "Fang", slot: "mouth", atk: 1 }],
  };

  test.each([
    ["units", "Rat", "atk", 3, -5],
    ["skills", "Mend", "cooldown", 9, -2],
    ["statuses", "Wild", "atk", 3, -10],
    ["items", "Fang", "atk", 0, 5],
  ])("a patch and a sweep reach the %s", (list, row, field, value, change) => {
    const patched = siege({ patch: { lists: { [list]: { edit: { [row]: { [field]: value } } } } } }, changed);
    const swept = siege({ sweep: { list, row, field, values: [value] } }, changed);
    expect(patched.patch.metrics.hpLeft.change.estimate).toBe(change);
    expect(swept.sweep.points[0].metrics.hpLeft.estimate).toBe(patched.metrics.hpLeft.mean.estimate);
  });

  test("a weight is a step for each member", () => {
    const { step, margin } = siege({ weights: true }).weights.find(({ stat }) => stat === "hp");
    expect(margin.estimate).toBe(2 * step);
  });
});

test("a report names the bots, and a team that has a choice of skills and no script", () => {
  const skills = SIEGE.skills.map(({ priority: _, ...skill }) => skill);
  const told = (rest, config?) => siege(rest, config).findings.join("\n");
  expect(told({}, { skills })).toContain("Left has a choice of skills and no script");
  expect(told({})).not.toContain("no script");
  const players = [{ name: "Left", units: ["Knight"], bot: "random" }];
  expect(told({ players }, { skills })).not.toContain("no script");
  expect(told({ players })).toContain('the "random" bot against the "scripted" bot');
});

test("a person can play a whole battle by sending back one of the legal moves", { tags: "slow" }, () => {
  const { players, opponents, config } = example("jrpg");
  const seated = { game: "party", seed: 1, players: [{ ...players[0], bot: null }], opponents: [opponents[0]], config };
  let result = battle(seated);
  while (!result.outcome) {
    expect(result.toMove).toBe(0);
    result = battle({ ...result.request, moves: [...result.moves, result.legal[0]] });
  }
  expect(result.transcript.filter((line) => /^(Wizard|Priest) uses/.test(line)).length).toBeGreaterThan(2);
  expect(result.transcript.join("\n")).not.toMatch(/uses (Fire|Ice|Cleave)/);
});

test.each([
  [{ functions: "function unused(x) { x.hpp -= 1 }" }, /\/config\/functions: .*Unknown stat "hpp". Did you mean "hp"/],
  [{ functions: "function unused(x) { give(x, 'Nope') }" }, /Unknown status "Nope"/],
  [{ functions: "function unused() { return flor(1) }" }, /Unknown function "flor"/],
  [{ effect: "summon(Rat)" }, /A unit's name is text. Write 'Rat'/],
  [{ effect: "b.hp -= a.mp" }, /Write skill.mp/],
])("%j is a mistake", (config, message) => {
  expect(attempt(() => siege({}, config))).toMatch(message);
});

test("a sound function may go uncalled", () => {
  const functions = "function unused(list) { return Math.max(list.length, skill.mp, sum(list, x => x.hp + x.place)) }";
  expect(siege({}, { functions }).rounds).toBe(4);
});
