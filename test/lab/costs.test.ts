/** @module-tag slow */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runInBlocks } from "../../src/domain/core/accumulator.ts";
import { mergeTallies } from "../../src/domain/core/tally.ts";
import { withCosts } from "../../src/domain/engine/costs.ts";
import { withMeans } from "../../src/domain/engine/means.ts";
import { withMirrorMetrics } from "../../src/domain/engine/mirror-metrics.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { scheduleFor } from "../../src/domain/lab/round-runner.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { readTournament } from "../../src/domain/tournament-request.ts";
import { battle, defineGame, tournament, tune } from "../../src/index.ts";
import { labOf } from "../own/support.ts";
import { covers, inShards, seeds } from "./support.ts";

const CAMPAIGN = JSON.parse(readFileSync("examples/campaign.json", "utf8"));

const RULES = {
  stats: { hp: 100, atk: 10, def: 0, luck: 0 },
  damage: "max(1, a.atk + 1d6 - b.def)",
  items: [
    { name: "Stick", slot: "weapon", atk: 1 },
    { name: "Club", slot: "weapon", atk: 2 },
    { name: "Mace", slot: "weapon", atk: 3 },
    { name: "Sword", slot: "weapon", atk: 12 },
  ],
};
/** The hero always wins. */
const ROUT = {
  game: "duel",
  seed: 1,
  rounds: 1000,
  players: [{ name: "Hero" }],
  opponents: [{ name: "Rat", hp: 60, atk: 1 }],
  config: RULES,
};

const PARTY = {
  game: "party",
  seed: 1,
  rounds: 60,
  players: [{ name: "Heroes", units: ["Knight", { unit: "Knight", atk: 6 }] }],
  opponents: [
    { name: "Camp", units: ["Goblin"], playersAt: { level: 1 } },
    { name: "Fort", units: [{ unit: "Goblin", count: 2 }], playersAt: { level: 9 } },
  ],
  config: {
    stats: { hp: 60, atk: 8, level: 0, luck: 0 },
    effect: "b.hp -= a.atk + a.level + 1d6",
    order: { wait: 2 },
    metrics: { unhurt: "allies.every(x => x.hp >= 60) == 1" },
    equip: "random",
    units: [
      { name: "Knight", skills: ["Hit"] },
      { name: "Goblin", atk: 1, skills: ["Hit"] },
    ],
    skills: [{ name: "Hit" }],
    items: RULES.items,
  },
};

/** A game of one draw, whose metric `x` is `of` a uniform number. Seat 0 wins below its `skill`. */
function drawing(of: (uniform: number) => number) {
  function play({ players, random }) {
    const uniform = random.next();
    const metrics = { x: of(uniform), skill: players.map(({ skill }) => skill) };
    return { winner: uniform < players[0].skill ? 0 : 1, metrics };
  }
  const defined = defineGame({ name: "sim", play, player: { skill: { default: 0.25, step: 0.1 } } });
  return { ...labOf(defined), defined };
}

function refusal(request): string {
  try {
    tournament(request);
  } catch (error) {
    return `${error.errors[0].pointer} ${error.errors[0].detail}`;
  }
  return "accepted";
}

describe("quantiles and means among wins", { tags: "slow" }, () => {
  test.each([
    ["uniform", (u: number) => 1000 * u],
    ["exponential", (u: number) => -Math.log(1 - u)],
    ["negative and tiny", (u: number) => (u - 1) / 100],
    ["of eight orders of size", (u: number) => 10 ** (8 * u)],
    ["of both signs", (u: number) => Math.tan(3 * (u - 0.3) * 0.7)],
  ])("are within a fiftieth of the exact ones for a distribution that is %s", (_, of) => {
    const seen: number[] = [];
    const game = drawing(of);
    const { request, metrics } = game.tournament({ seed: 1, rounds: 1000, players: [{}] });
    for (let round = 0; round < 1000; round++) {
      seen.push(game.battle({ seed: request.seed, round }).outcome.metrics.x);
    }
    seen.sort((a, b) => a - b);
    for (const [key, place] of Object.entries({ p10: 99, p50: 499, p90: 899 })) {
      expect(Math.abs(metrics.x.quantiles[key] / seen[place] - 1)).toBeLessThan(0.02);
    }
  });

  test("are exact for dice, and each encounter has its own", () => {
    const config = {
      stats: { hp: 1, sides: 20 },
      start: "a.roll = rand(1, b.sides)",
      damage: 1,
      metrics: { roll: "a.roll" },
    };
    const { encounters } = tournament({ ...ROUT, rounds: 20_000, opponents: [{ sides: 7 }, { sides: 33 }], config });
    expect(encounters.map(({ quantiles }) => quantiles.roll)).toEqual([
      { p10: 1, p50: 4, p90: 7 },
      { p10: 4, p50: 17, p90: 30 },
    ]);
  });

  test("the mean among wins leaves the losses out", () => {
    const game = drawing((u) => u);
    const request = { seed: 1, rounds: 4000, players: [{}], opponents: [{}] };
    const { metrics, encounters } = game.tournament(request);
    expect([covers(metrics.x.mean, 0.5), covers(metrics.x.whenWon, 0.125)]).toEqual([true, true]);
    expect(encounters[0].whenWon.x).toEqual(metrics.x.whenWon);
  });

  test.each(["round-robin", "knockout"])("in a %s, only winners have hit points left", (schedule) => {
    const { metrics, battles, endings } = tournament({ game: "duel", seed: 1, rounds: 200, schedule });
    const left = 2 * battles * metrics.hpLeft.mean.estimate;
    expect([endings.timeout, metrics.hpLeft.whenWon.estimate]).toEqual([0, expect.closeTo(left / endings.defeat, 5)]);
  });

  test.each([
    [
      "duel",
      {
        ...CAMPAIGN,
        rounds: 900,
        weights: true,
        measure: "health",
        sweep: { field: "level", values: [2, 9] },
        patch: { players: { Rat: { hp: 50 } } },
      },
    ],
    [
      "party",
      {
        ...PARTY,
        rounds: 20,
        weights: true,
        effects: true,
        measure: "time",
        sweep: { field: "level", values: [2, 9] },
      },
    ],
  ])("a %s's figures are equal however the rounds are cut", (_, request) => {
    expect(inShards(request, [1, 7, 300])).toEqual(tournament(request));
  });

  test("a mirror match's short cut gives the general way's columns, for values that repeat and that do not", () => {
    const metrics = { noise: "a.noise", huge: "a.noise * 1e6", none: "0 * -1" };
    const config = { ...RULES, start: "a.noise = uniform(-900, 900)", maxTurns: 6, metrics };
    const request = { game: "duel", seed: 1, players: [{}], config };
    const tournament = readTournament(gameOf(BUILT_IN_GAMES, request), request);
    const { game, setup } = tournament;
    const schedule = () => scheduleFor(tournament, setup);
    const general = withMeans(withCosts(schedule(), game, setup), game, setup, false);
    expect(runInBlocks(withMirrorMetrics(schedule(), game, setup))(0, 20_000)).toEqual(runInBlocks(general)(0, 20_000));
  });

  test.each([1e3, 1e7, 9e8])("values of up to %d are summed exactly", (size) => {
    const game = drawing((u) => Math.round(size * (2 * u - 1)));
    const request = { game: "sim", seed: 1, players: [{}], opponents: [{}] };
    const { sums } = planTournament([game.defined], { ...request, rounds: 50 }).play(0, 50);
    const values = seeds(50).map((round) => BigInt(game.battle({ ...request, round }).outcome.metrics.x) * 1_000_000n);
    const totals = [values, values.map((value) => value * value)].map((each) => each.reduce((a, b) => a + b));
    expect(sums.metricMeans0.slice(-5)).toEqual([...totals, 50n, 50n, totals[0]]);
  });

  test("a tally from before these columns goes on with the figures of the rounds that have them", () => {
    const config = { ...RULES, order: { wait: 3 } };
    const request = {
      ...ROUT,
      config,
      weights: true,
      sweep: { field: "atk", values: [5, 20] },
      patch: { players: { Rat: { atk: 3 } } },
    };
    const plan = planTournament(BUILT_IN_GAMES, request);
    const { sums, ...begun } = plan.play(0, 600);
    const isNew = /Wins|Bins|Margins|grid\.|metricsBefore|metricChanges|metricMeans2/;
    const stored = { ...begun, sums: Object.fromEntries(Object.entries(sums).filter(([name]) => !isNew.test(name))) };
    const later = plan.play(600, 1000);
    const [resumed, whole, rest] = [mergeTallies(stored, later), plan.play(0, 1000), later].map(plan.result);
    const added = ({ metrics, encounters, weights, sweep, patch }) => [
      metrics.time,
      metrics.hpLeft.quantiles,
      metrics.hpLeft.whenWon,
      encounters[0].margin,
      weights.map(({ margin }) => margin),
      sweep.points.map(({ encounters }) => encounters),
      patch.metrics.hpLeft.change,
    ];
    expect(added(resumed)).toEqual(added(rest));
    expect([resumed.metrics.hpLeft.mean, resumed.standings]).toEqual([whole.metrics.hpLeft.mean, whole.standings]);
    const { metrics, sweep } = plan.result(stored);
    expect([metrics.time.mean, metrics.hpLeft.quantiles, sweep.reaches]).toEqual([null, null, undefined]);
  });

  test("a share's interval never passes 0 or 1", () => {
    const config = { ...RULES, metrics: { won: "b.hp <= 0" } };
    const result = tournament({
      ...ROUT,
      config,
      sweep: { field: "atk", values: [9] },
      bands: { metrics: { firstBlow: [0, 0.1] } },
    });
    const [point] = result.sweep.points;
    for (const { firstBlow, won } of [
      result.encounters[0].metrics,
      result.encounters[0].whenWon,
      point.metrics,
      point.encounters[0].metrics,
    ]) {
      expect([firstBlow.low, won.high]).toEqual([0, 1]);
    }
    expect(result.bands.checks[0].value.low).toBe(0);
  });
});

describe("a duel's own metrics", () => {
  test("time tells a slow weapon from a quick one, where turns do not", () => {
    const config = { stats: { hp: 100, atk: 10, wait: 1 }, order: { wait: "a.wait" }, damage: "a.atk" };
    const players = [
      { atk: 50, wait: 20 },
      { atk: 10, wait: 1 },
    ];
    const { encounters } = tournament({ ...ROUT, players, opponents: [{ wait: 1000 }], config });
    expect(encounters.map(({ length, metrics }) => [length, metrics.time.estimate])).toEqual([
      [2, 40],
      [10, 10],
    ]);
  });

  test.each([
    [{ x: "a.mana" }, 'Unknown stat "mana"'],
    [{ x: "1d6" }, "A metric may not depend on chance"],
    [{ "a/b": "1 / a.luck" }, "/config/metrics/a~1b"],
    [{ x: "a.atk * 1e9" }, "Expected a metric within"],
    [{ hpLeft: 1 }, '/config/metrics/hpLeft Results already have "hpLeft"'],
    [{ margin: 1 }, '/config/metrics/margin Results already have "margin"'],
  ])("%j is refused", (metrics, message) => {
    expect(refusal({ ...ROUT, config: { ...RULES, metrics } })).toContain(message);
  });

  test("a patch compares them on the same rolls, by name", () => {
    const config = { ...RULES, metrics: { old: "turn", kept: "a.atk" } };
    const patch = { players: { Hero: { atk: 14 } }, config: { metrics: { kept: "a.atk" } } };
    const result = tournament({ ...ROUT, config, patch });
    const [before, after] = [{}, patch.players.Hero].map(
      (hero) => tournament({ ...ROUT, players: [hero] }).metrics.hpLeft.mean,
    );
    expect(Object.keys(result.patch.metrics)).toEqual(["hpLeft", "firstBlow", "kept"]);
    expect(result.patch.metrics.hpLeft).toMatchObject({
      before,
      after,
      change: { estimate: expect.closeTo(after.estimate - before.estimate, 6) },
    });
    expect(result.patch.metrics.kept.change.estimate).toBe(4);
    expect(result.findings.join()).toContain("the patch moves kept from");
  });
});

describe("measure", () => {
  test("without one, a score that cannot move gives way to the margin, and the findings say so", () => {
    const { measure, weights, effects, findings } = tournament({ ...ROUT, weights: true, effects: true });
    expect(measure).toEqual({ by: "margin", better: "higher" });
    expect(weights.find(({ stat }) => stat === "atk").value.low).toBeGreaterThan(0);
    expect(effects.map(({ value }) => value)).toEqual(effects.map(({ margin }) => margin));
    expect(findings.join()).toContain("judged by the margin");
    expect(findings.join()).not.toMatch(/No effect on[^.]*atk/);
    expect(tournament({ game: "duel", seed: 1, rounds: 200, weights: true }).measure).toBeUndefined();
  });

  test.each([
    ["duel", ROUT, "length"],
    ["party", PARTY, "time"],
  ])("a %s's items are ranked by it, in its own direction", (_, request, by) => {
    const { effects, peers, findings } = tournament({ ...request, measure: by, groupBy: ["slot"] });
    expect([effects[0].name, effects[0].value.high < 0]).toEqual(["Sword", true]);
    const sword = peers.find(({ name }) => name === "Sword");
    expect([sword.value, sword.worth.estimate]).toEqual([effects[0].value, -effects[0].value.estimate]);
    expect(findings.join()).toContain("the strongest item is Sword");
    expect(tournament({ ...request, effects: true, measure: { by, better: "higher" } }).effects.at(-1).name).toBe(
      "Sword",
    );
  });

  test("weights on a metric are those of separate runs, in a party too, where each member takes the step", () => {
    const stepped = [
      [ROUT, (step: number) => ({ atk: 10 + step })],
      [
        { ...PARTY, opponents: PARTY.opponents.slice(1) },
        (step: number) => ({ units: [8, 6].map((atk) => ({ unit: "Knight", atk: atk + step })) }),
      ],
    ] as const;
    for (const [request, playerAt] of stepped) {
      const { weights, metrics } = tournament({ ...request, weights: true, measure: "hpLeft" });
      const { step, value } = weights.find(({ stat }) => stat === "atk");
      const after = tournament({ ...request, players: [playerAt(step)] }).metrics.hpLeft.mean;
      expect(value.estimate).toBeGreaterThan(0);
      expect(value.estimate).toBeCloseTo(after.estimate - metrics.hpLeft.mean.estimate, 6);
    }
  });

  test("a user's game is weighed by its metric, for each seat", () => {
    const game = drawing((u) => u);
    const { weights } = game.tournament({ seed: 1, rounds: 50, weights: true, measure: "skill" });
    expect(weights[0].value.estimate).toBe(0.1);
  });

  test("weights on a metric cover the truth in 93% to 99% of 400 seeds", { tags: "slow" }, () => {
    const request = {
      ...ROUT,
      players: [{}, { hp: 80, atk: 7 }],
      opponents: [
        { hp: 60, atk: 9 },
        { hp: 90, def: 2 },
      ],
      measure: "hpLeft",
    };
    const meanWith = (more: number): number =>
      tournament({ ...request, rounds: 500_000, players: [{ atk: 10 + more }, { hp: 80, atk: 7 + more }] }).metrics
        .hpLeft.mean.estimate;
    const truth = meanWith(1) - meanWith(0);
    const covered = seeds(400).filter((seed) => {
      const { step, value } = tournament({ ...request, seed, rounds: 300, weights: true }).weights.find(
        ({ stat }) => stat === "atk",
      );
      return step === 1 && covers(value, truth);
    });
    expect(covered.length / 400).toBeGreaterThanOrEqual(0.93);
    expect(covered.length / 400).toBeLessThanOrEqual(0.99);
  });

  test("a band on item effects is in its unit, and a tuning meets it", { tags: "slow" }, () => {
    const request = { ...ROUT, measure: "hpLeft", bands: { itemEffect: [-2, 2] } };
    expect(tournament(request).effects.filter(({ flag }) => flag === "strong")).toMatchObject([{ name: "Sword" }]);
    const { found, edits } = tune(request, { workBudget: 4e6 });
    expect([found, edits.find(({ name }) => name === "Sword").to < 12]).toEqual([true, true]);
  });

  test.each([
    [{ measure: "hpLef" }, '/measure Unknown measure "hpLef"'],
    [{ measure: { by: "time" } }, '/measure/by Unknown measure "time"'],
    [{ measure: { by: "length", better: "less" } }, "/measure/better"],
    [{ bands: { itemEffect: [-2, 0] } }, "/bands/itemEffect/0 Expected a number from -1 to 1"],
  ])("%j is refused", (fields, message) => {
    expect(refusal({ ...ROUT, ...fields })).toContain(message);
  });
});

describe("playersAt", () => {
  const gear = {
    game: "gear",
    seed: 1,
    rounds: 300,
    players: [{}, { attack: 3 }],
    opponents: [{ playersAt: { defense: 4 } }, {}, { playersAt: { attack: 1 } }],
  };
  const campaign = { ...CAMPAIGN, rounds: 100, bands: undefined, players: [{}, { hp: 30 }] };

  test.each([
    ["duel", campaign],
    ["party", PARTY],
    ["gear", gear],
  ])("in a %s, each encounter is that of players who have those stats", (_, request) => {
    const { encounters } = tournament(request);
    request.opponents.forEach(({ playersAt, ...opponent }, at) => {
      const alone = tournament({
        ...request,
        players: request.players.map((player) => ({ ...player, ...playersAt })),
        opponents: [opponent],
      });
      expect(encounters.filter((row) => row.opponent === at)).toEqual(
        alone.encounters.map((row) => ({ ...row, opponent: at })),
      );
    });
  });

  test("a replay, an item's effect and a patch all see it", () => {
    const opponents = [{ ...ROUT.opponents[0], playersAt: { atk: 30 } }];
    const plain = { ...ROUT, players: [{ name: "Hero", atk: 30 }] };
    expect(tournament({ ...ROUT, opponents, effects: true }).effects).toEqual(
      tournament({ ...plain, effects: true }).effects,
    );
    const { rounds: _, ...one } = ROUT;
    expect(battle({ ...one, opponents }).outcome).toEqual(battle({ ...one, players: plain.players }).outcome);
    const patch = { players: { Rat: { playersAt: { atk: 30 } } } };
    expect(tournament({ ...ROUT, patch }).encounters).toEqual(tournament(plain).encounters);
  });

  test("a weight's step is taken from it", () => {
    const { weights } = tournament({ ...campaign, weights: true, measure: "hpLeft" });
    expect(weights.find(({ stat }) => stat === "level").value.low).toBeGreaterThan(6);
  });

  test.each([
    [{ opponents: [{ playersAt: { levle: 2 } }] }, '/opponents/0/playersAt/levle Unknown field "levle"'],
    [{ opponents: [{ playersAt: { level: 1.5 } }] }, "/opponents/0/playersAt/level Expected a whole number"],
    [{ players: [{ playersAt: {} }] }, "/players/0/playersAt Unknown field"],
    [
      { players: seeds(50).map(() => ({})), opponents: seeds(50).map((level) => ({ playersAt: { level } })) },
      "but got 50 times 50",
    ],
    [{ sweep: { list: "players", index: 0, field: "level", values: [1] } }, "so sweep it for all of them"],
    [{ bands: { encounters: { Dargon: { score: [0, 1] } } } }, '/bands/encounters/Dargon Unknown opponent "Dargon"'],
    [
      { bands: { encounters: { Dragon: { metrics: { mp: [0, 1] } } } } },
      "/bands/encounters/Dragon/metrics/mp Unknown metric",
    ],
    [{ bands: { encounters: { Dragon: {} } } }, "/bands Expected at least one band"],
  ])("mistake %# is refused", (fields, message) => {
    expect(refusal({ ...campaign, ...fields })).toContain(message);
  });
});

describe("the curve", () => {
  test("an opponent's own bands take the place of the general ones", () => {
    const { checks } = tournament(CAMPAIGN).bands;
    const of = (name: string) =>
      checks.filter((check) => check.name.endsWith(name)).map(({ band, ownBand, verdict }) => [band, ownBand, verdict]);
    expect(of("Dragon")).toEqual([
      ["encounterScore", [0.35, 0.65], "inside"],
      ["metrics", [0, 0.3], "inside"],
    ]);
    expect(of("Golem")).toEqual([
      ["encounterScore", undefined, "outside"],
      ["metrics", undefined, "outside"],
    ]);
  });

  test.each(seeds(3))("with seed %i, the first findings name the spike and the lull, and no other", (seed) => {
    const leading = tournament({ ...CAMPAIGN, seed }).findings.slice(0, 5);
    const [spike, lull] = leading.filter((finding) => /^A (spike|lull)/.test(finding));
    expect(spike).toMatch(/^A spike: Golem is harder than Dragon after it\..*against Dragon\.$/);
    expect(lull).toMatch(/^A lull: Wraith is easier than \w+( \w+)? before it\./);
    expect(lull).not.toContain("same goes");
  });

  test.each(seeds(3))("with seed %i, a tuning mends both, and nothing else", { tags: "slow" }, (seed) => {
    const { found, edits, tuned } = tune({ ...CAMPAIGN, seed });
    expect([found, [...new Set(edits.map(({ name }) => name))]]).toEqual([true, ["Golem", "Wraith"]]);
    expect(tournament(tuned).findings.join()).not.toMatch(/A spike|A lull/);
  });

  test("of encounters that are always lost, the hardest has the worst margin, and namesakes are told apart", () => {
    const opponents = [500, 900, 700].map((hp) => ({ name: "Ogre", hp, atk: 40 }));
    const { findings, bands } = tournament({ ...ROUT, opponents, bands: { length: [0, 99] } });
    expect(findings.join()).toMatch(/The hardest encounter: Hero scores 0.0% .* against Ogre \(#2\),/);
    expect(bands.checks.map(({ name }) => name)).toEqual([1, 2, 3].map((place) => `Hero against Ogre (#${place})`));
  });
});

describe("a sweep in a gauntlet", () => {
  test("has each encounter at each value, in place of playersAt, and the value that first beats each", () => {
    const request = { ...CAMPAIGN, rounds: 200, bands: undefined };
    const { sweep, findings } = tournament({ ...request, sweep: { field: "level", values: [1, 6, 14], goal: 0.8 } });
    const opponents = CAMPAIGN.opponents.map(({ playersAt: _, ...opponent }) => opponent);
    expect(tournament({ ...request, players: [{ level: 6 }], opponents }).encounters).toMatchObject(
      sweep.points[1].encounters,
    );
    expect([0, 4, 11].map((opponent) => sweep.reaches[opponent].value)).toEqual([1, 6, 14]);
    expect(findings.join()).toContain("The first level at which Hero clearly scores 80%");
    expect(tournament({ ...request, sweep: { field: "level", values: [1] } }).sweep.reaches[11].value).toBeNull();
  });

  test("the findings say that a stat is set for every entrant", () => {
    const { findings } = tournament({ game: "duel", seed: 1, rounds: 200, sweep: { field: "hp", values: [20, 200] } });
    expect(findings[0]).toContain("sets hp for every entrant");
  });

  test.each([ROUT, PARTY])("a stat that no rule of a $game reads is refused", (request) => {
    expect(refusal({ ...request, sweep: { field: "luck", values: [1, 2] } })).toContain(
      '/sweep/field No rule reads "luck"',
    );
  });
});
