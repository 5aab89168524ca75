import { describe, expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planFor, planTournament } from "../../src/domain/tournament-plan.ts";
import { tournament } from "../../src/index.ts";
import { highCard } from "../support/toy.ts";
import { covers, inShards, MIRROR_16, seeds, soFar, withConfig } from "./support.ts";

const SMALL = withConfig(MIRROR_16, { poolSize: 4 });
const solved = (request) => tournament({ ...request, rounds: "exact" });
const toy = (request) => planFor(highCard, { seed: 1, ...request }).run();
const weightOf = ({ weights }, stat) => weights.find((weight) => weight.stat === stat);
const scoreOf = ({ standings }, entrant) => standings.find((row) => row.entrant === entrant).score;

const FIGHT = {
  game: "duel",
  seed: 1,
  rounds: 2000,
  players: [
    { name: "Knight", hp: 40, atk: 6 },
    { name: "Rogue", hp: 30, atk: 8, crit: 1 },
    { name: "Monk", hp: 35, atk: 7 },
  ],
  config: {
    stats: { hp: 30, atk: 5, level: 1, fame: 3, crit: { default: 0.2, max: 1, step: 0.25 } },
    options: { bonus: 2 },
    damage: "a.atk + 1d6 + a.level * a.atk / 4 + (chance(a.crit) ? bonus : 0)",
  },
};

function expectCoverage(covered: boolean[]): void {
  const share = covered.filter(Boolean).length / covered.length;
  expect(share).toBeGreaterThanOrEqual(0.93);
  expect(share).toBeLessThanOrEqual(0.99);
}

describe("weights", () => {
  test("cover what the solved game gives for one step more", { tags: "slow" }, () => {
    const players = [{}, { attack: 1 }];
    const truth = scoreOf(solved({ ...SMALL, players }), 1).estimate - 0.5;
    const runs = seeds(600).map((seed) => soFar({ ...SMALL, players: [{}], seed, rounds: 400, weights: true }));
    expectCoverage(runs.map((run) => covers(weightOf(run, "attack").score, truth)));
  });

  test.each([
    ["a round robin", {}],
    ["a gauntlet", { opponents: [{ hp: 36, atk: 7 }, { hp: 45 }] }],
  ])("agree with patching each player in turn, in %s", { tags: "slow" }, (_, schedule) => {
    const request = { ...FIGHT, ...schedule, rounds: 10_000 };
    const result = tournament({ ...request, weights: true });
    // The Rogue's chance is at its most already, so its step is the one up to it.
    for (const stat of ["atk", "crit"]) {
      const { step, score } = weightOf(result, stat);
      const gains = result.request.players.map((player) => {
        const sign = stat === "crit" && player.crit === 1 ? -1 : 1;
        const { patch } = tournament({
          ...request,
          patch: { players: { [player.name]: { [stat]: player[stat] + sign * step } } },
        });
        return sign * patch.standings.find(({ name }) => name === player.name).change.estimate;
      });
      expect(score.low).toBeGreaterThan(0.01);
      expect(Math.abs(score.estimate - (gains[0] + gains[1] + gains[2]) / 3)).toBeLessThan(score.high - score.low);
    }
    expect(weightOf(result, "fame").score.estimate).toBe(0);
    expect(result.findings.join("\n")).toMatch(
      /Exchange rates: .* is worth [\d.]+ .*No effect on the score was seen from 1 fame/s,
    );
  });

  test("work for a game of three seats with no kernel", { tags: "slow" }, () => {
    const request = { seats: 3, rounds: 3000, players: [{ name: "A" }, { name: "B" }, { name: "C" }] };
    const { score } = weightOf(toy({ ...request, weights: true }), "skill");
    const raised = toy({ ...request, patch: { players: { A: { skill: 1 } } } });
    expect(Math.abs(score.estimate - (scoreOf(raised, 0).estimate - 1 / 3))).toBeLessThan(0.015);
  });

  test("take steps that suit a sheet in hundreds", () => {
    const items = MIRROR_16.config.items.map((item) => ({
      ...item,
      attack: 100 * (item.attack ?? 0),
      defense: 100 * (item.defense ?? 0),
    }));
    expect(weightOf(soFar({ ...withConfig(SMALL, { items }), rounds: 10, weights: true }), "attack").step).toBe(100);
  });
});

describe("a sweep", () => {
  test.each([
    ["a stat", "level", (level) => ({ players: FIGHT.players.map((player) => ({ ...player, level })) })],
    ["an option", "bonus", (bonus) => withConfig(FIGHT, { options: { bonus } })],
  ])("of %s equals separate runs of the changed game", (_, field, changed) => {
    const values = [1, 9];
    const { sweep } = tournament({ ...FIGHT, sweep: { field, values } });
    const separate = values.map((value) => tournament({ ...FIGHT, ...changed(value) }));
    expect(sweep.points).toMatchObject(
      separate.map((run, at) => ({
        value: values[at],
        seats: run.seats.map(({ score }) => ({ score })),
        standings: FIGHT.players.map((_, entrant) => ({ score: scoreOf(run, entrant) })),
        drawRate: run.drawRate,
        length: { estimate: expect.closeTo(run.length.mean, 3) },
        metrics: { hpLeft: run.metrics.hpLeft.mean },
      })),
    );
    expect(sweep.points[0].standings).not.toEqual(sweep.points[1].standings);
  });

  test("is of the patched game, in a knockout too", () => {
    const request = { seed: 1, rounds: 200, schedule: "knockout", patch: { ban: ["Limp Leek"] } };
    const { sweep } = soFar({ ...request, sweep: { field: "order", values: ["snake"] } });
    expect(sweep.points[0].standings[0].score).toEqual(scoreOf(soFar({ ...request, config: { order: "snake" } }), 0));
  });

  test("covers the solved game's score", { tags: "slow" }, () => {
    const sweep = { field: "poolSize", values: [3, 5] };
    const truths = sweep.values.map((poolSize) => solved(withConfig(SMALL, { poolSize })).seats[0].score.estimate);
    const runs = seeds(400).map((seed) => soFar({ ...SMALL, seed, rounds: 300, sweep }));
    expectCoverage(runs.flatMap((run) => run.sweep.points.map(({ seats }, at) => covers(seats[0].score, truths[at]))));
  });
});

const ALL = {
  weights: true,
  sweep: { field: "attack", values: [0, 5] },
  patch: { ban: ["Limp Leek"] },
  compareEffects: true,
  groupBy: ["slot"],
};

test("the answers are the same however the rounds are split", () => {
  const request = { seed: 1, rounds: 120, players: [{}, { attack: 2 }, { bot: "random" }], ...ALL };
  expect(inShards(request, [1, 50])).toEqual(tournament(request));
});

test("the effects before a patch are those of the game without it", () => {
  const request = { seed: 1, rounds: 300, players: [{}] };
  const { patch } = soFar({ ...request, patch: ALL.patch, compareEffects: true });
  for (const { item, score, margin } of soFar({ ...request, effects: true }).effects) {
    expect(patch.effects.find((row) => row.item === item).before).toEqual({ score, margin });
  }
  expect(patch.effects.filter(({ after }) => after === null).map(({ name }) => name)).toEqual(["Limp Leek"]);
});

test("each question is charged for the battles that it plays", () => {
  let played = 0;
  const counting = {
    ...highCard,
    start: (context) => {
      played++;
      return highCard.start(context);
    },
  };
  const base = { seed: 1, players: [{}, {}, {}], patch: {}, effects: true };
  for (const question of [
    { weights: true },
    { sweep: { field: "skill", values: [1, 2, 3] } },
    { compareEffects: true },
  ]) {
    const [plain, asked] = [base, { ...base, ...question }].map((request) => {
      const plan = planFor(counting, request);
      played = 0;
      plan.play(0, 10);
      return { work: plan.workPerRound, battles: played / 10 };
    });
    expect((asked.work - plain.work) / (asked.battles - plain.battles) / 10).toBeCloseTo(1.05, 0.8);
  }
});

test.each([
  [{ sweep: { field: "poolsize", values: [4] } }, "/sweep/field", 'Did you mean "poolSize"?'],
  [{ sweep: { field: "constructor", values: [4] } }, "/sweep/field", "Unknown option or stat"],
  [{ sweep: { field: "poolSize", values: [4, 4.5] } }, "/sweep/values/1", "whole number"],
  [{ sweep: { field: "poolSize", values: [4, 4] } }, "/sweep/values/1", "repeated"],
  [{ ...SMALL, sweep: { field: "poolSize", values: [20] } }, "/sweep/values/0", "leaves /config/"],
  [{ ...SMALL, rounds: "exact", weights: true }, "/weights", "number of rounds"],
  [{ groupBy: ["slot", "tier"] }, "/groupBy/1", 'Unknown item stat or tag "tier"'],
  [{ cost: "slot" }, "/cost", "Expected a cost that is a number"],
  [{ cost: "attack", effects: false }, "/effects", "/cost needs the effects"],
  [{ game: "castles", groupBy: ["slot"] }, "/groupBy", "has no items"],
  [{ compareEffects: true }, "/compareEffects", '"patch"'],
])("refuses a question that cannot be played (%#)", (request, pointer, detail) => {
  expect(() => planTournament(BUILT_IN_GAMES, request)).toThrow(
    expect.objectContaining({ errors: [{ pointer, detail: expect.stringContaining(detail) }] }),
  );
});

test.each([
  [{ weights: true }, /^\/weights: To weigh "n", it is set to 1 for "Player \d", which leaves \/config\/damage wrong/],
  [{ sweep: { field: "n", values: [0, 1] } }, /^\/sweep\/values\/1: The sweep sets "n" to 1, .*divides by zero/],
  [{ weights: true, players: [{ n: 1 }] }, /^\/config\/damage: /],
])("a formula's fault under %j names the value that caused it", (question, message) => {
  const config = { stats: { hp: 10, n: 0 }, damage: "1/(1-a.n)" };
  expect(() => tournament({ game: "duel", seed: 1, rounds: 20, config, ...question })).toThrow(message);
});
