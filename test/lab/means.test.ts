import { describe, expect, test } from "vitest";
import { EMPTY_TALLY, mergeTallies } from "../../src/domain/core/tally.ts";
import { exampleRequest } from "../../src/domain/replay.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { createEvenmatch, GameError } from "../../src/index.ts";
import { problemsOf } from "../support/problems.ts";
import { highCard } from "../support/toy.ts";
import { covers, expectAbout95, seeds } from "./support.ts";

/** Each seat's total, whose mean is 7 and its skill, and seat 0's die, scaled. */
function measured(scale = 1, change = (outcome, _state) => outcome) {
  return {
    ...highCard,
    endings: ["shown", "timeout"],
    metrics: () => [
      { name: "total", perSeat: true },
      { name: "battles", perSeat: false },
    ],
    outcome(context, state) {
      const outcome = highCard.outcome(context, state);
      return (
        outcome && change({ ...outcome, metrics: { total: outcome.scores, battles: state.dice[0] * scale } }, state)
      );
    },
  };
}
const { battle, tournament } = createEvenmatch({ games: [measured()] });
const base = { game: "high-card", seed: "means", rounds: 2000 };
const players = [0, 1, 3].map((skill) => ({ name: `Skill ${skill}`, skill }));
const near = (value: number) => ({ estimate: expect.closeTo(value, 0.4) });

describe("metrics", { tags: "slow" }, () => {
  test.each([{}, { seats: 3 }, { patch: { config: { headStart: 0 } } }])(
    "have means by seat and entrant: %j",
    (more) => {
      const { metrics, battles } = tournament({ ...base, players, ...more });
      expect(metrics.total).toMatchObject({ mean: near(7 + 4 / 3), entrants: [near(7), near(8), near(10)] });
      expect(metrics.total.seats).toHaveLength(more.seats ?? 2);
      expect(metrics.battles.mean).toMatchObject(near(3.5));
      expect(battles).toBe(more.seats ? 6000 : 12_000);
    },
  );

  test("follow their entrant through a knockout", { tags: "slow" }, () => {
    const { metrics } = tournament({ ...base, players, schedule: "knockout" });
    expect(metrics.total.entrants).toMatchObject([near(7), near(8), near(10)]);
  });

  test("have intervals that cover the truth", { tags: "slow" }, () => {
    const runs = seeds(400).map((seed) => tournament({ ...base, seed, rounds: 40, players: players.slice(0, 2) }));
    expectAbout95(runs.map(({ metrics }) => covers(metrics.total.entrants[1], 8)));
    expectAbout95(runs.map(({ metrics }) => covers(metrics.battles.mean, 3.5)));
  });

  test.each([0.000001, 90_000.000001, -166_666_666.654321])("of size %d add up exactly, however split", (scale) => {
    const plan = planFor(measured(scale), base);
    const singles = seeds(60).map((round) => plan.play(round, round + 1));
    const values = singles.map(({ sums }) => sums.metricMeans1[10]);
    const whole = plan.play(0, 60);
    expect(singles.reduce(mergeTallies, EMPTY_TALLY)).toEqual(whole);
    expect(whole.sums.metricMeans1[11]).toBe(values.reduce((sum, value) => sum + value * value, 0n));
  });

  test("leave out timeouts that have none", () => {
    const game = measured(1, (outcome, { dice }) =>
      dice[0] > 2 ? { ...outcome, reason: "timeout", metrics: undefined } : outcome,
    );
    expect(createEvenmatch({ games: [game] }).tournament(base).metrics.battles.mean).toMatchObject(near(1.5));
  });

  test.each([
    [{ total: [1, 2] }, /Expected "total" and "battles", but got "total"/],
    [{ total: 1, battles: 1 }, /"total" to be a number for each seat/],
    [{ total: [1, 2], battles: Number.NaN }, /"battles" to be one number.*NaN/],
    [{ total: [1, 2e9], battles: 1 }, /within ±1,000,000,000/],
  ])("%j is the game's mistake", (metrics, message) => {
    const game = measured(1, (outcome) => ({ ...outcome, metrics }));
    expect(() => createEvenmatch({ games: [game] }).tournament(base)).toThrow(message);
  });
});

describe("a gauntlet", () => {
  const opponents = [{ name: "Rat", skill: -20 }, { name: "Peer" }];
  const gauntlet = { ...base, players, opponents };

  test("seats each player first against each opponent, and never against another player", { tags: "slow" }, () => {
    const { encounters, standings, matchups, battles, metrics } = tournament(gauntlet);
    expect([battles, standings.length, matchups]).toEqual([12_000, 3, []]);
    expect(encounters.map(({ entrant, opponent }) => `${entrant}${opponent}`)).toEqual([
      "00",
      "01",
      "10",
      "11",
      "20",
      "21",
    ]);
    expect(encounters[0]).toMatchObject({ wins: 2000, losses: 0, length: 1, metrics: { total: near(7) } });
    expect(covers(encounters[1].score, 0.5)).toBe(true);
    expect(encounters[5]).toMatchObject({ metrics: { total: near(10) } });
    expect(metrics.total).toMatchObject({ mean: near(7 + 4 / 3), seats: [near(7 + 4 / 3), near(-3)] });
  });

  test("has examples that replay, and patches that name opponents", { tags: "slow" }, () => {
    const result = tournament({ ...gauntlet, patch: { players: { Rat: { skill: 20 } } } });
    expect(result.encounters[0]).toMatchObject({ losses: 2000 });
    expect(result.patched.opponents[0].skill).toBe(20);
    const worst = result.examples.find(({ about }) => about.includes("deficit"));
    expect(worst.seating).toEqual([0, 3]);
    expect(battle(exampleRequest(result.request, worst)).outcome.scores[1]).toBeGreaterThan(25);
  });

  test("works for gear, sampled, with effects and exactly", () => {
    const request = { seed: 1, players: [{ attack: 1 }], opponents: [{}, { defense: 9 }], config: { poolSize: 3 } };
    const exact = tournament({ ...request, rounds: "exact" }).encounters;
    const sampled = tournament({ ...request, rounds: 20_000, effects: true }).encounters;
    expect(exact.map(({ length }) => length)).toEqual([3, 3]);
    for (const [row, { score }] of exact.entries())
      expect(sampled[row].score.estimate).toBeCloseTo(score.estimate, 1.5);
  });

  test("holds each encounter to the bands", { tags: "slow" }, () => {
    const bands = { encounterScore: [0.4, 0.95], length: [1.5, 3], metrics: { total: [6, 9] } };
    const { checks } = tournament({ ...gauntlet, bands }).bands;
    const outside = (band) =>
      checks.filter((check) => check.band === band && check.verdict === "outside").map(({ index }) => index);
    expect(["encounterScore", "length", "metrics"].map(outside)).toEqual([
      [0, 2, 4],
      [0, 1, 2, 3, 4, 5],
      [4, 5],
    ]);
  });

  test.each([
    [{ ...gauntlet, schedule: "knockout" }, "/opponents"],
    [{ ...gauntlet, seats: 3 }, "/opponents"],
    [{ ...base, bands: { encounterScore: [0, 1] } }, "/bands/encounterScore"],
    [{ ...gauntlet, bands: { matchupScore: [0, 1] } }, "/bands/matchupScore"],
    [{ ...base, bands: { metrics: { totl: [0, 1] } } }, "/bands/metrics/totl"],
    [{ game: "soccer", opponents: [{ speed: 900 }] }, "/opponents/0/speed"],
  ])("mistake %# is refused at its place", (request, pointer) => {
    expect(problemsOf(() => tournament(request))).toMatchObject([{ pointer }]);
  });
});

test("a figure that sits at its natural bound passes a band that ends there, once the rounds allow", () => {
  const config = { stats: { hp: 10 }, damage: "1d4", maxTurns: 2 };
  const verdictOf = (rounds, bands) =>
    tournament({ game: "duel", seed: 1, rounds, players: [{}], config, bands }).bands.verdict;
  const bands = { metrics: { firstBlow: [0, 0.05] }, length: [1, 2], timeoutRate: [0, 1] };
  expect([verdictOf(2000, bands), verdictOf(5, bands)]).toEqual(["inside", "undecided"]);
});

test("a matchup band holds for both sides of every pair", { tags: "slow" }, () => {
  const outside = (matchupScore) =>
    tournament({ ...base, players, bands: { matchupScore } }).bands.checks.flatMap(({ name, verdict }) =>
      verdict === "outside" ? name : [],
    );
  expect(outside([0.25, 0.75])).toEqual(["Skill 0 against Skill 3"]);
  expect(outside([0, 0.75])).toEqual(["Skill 3 against Skill 0"]);
});

test("a fault is told of the earliest round that has it, whichever version meets it first", () => {
  const failing = {
    ...highCard,
    start(context) {
      if (context.round === (context.config.doubled ? 30 : 12)) throw new Error("Out of cards.");
      return highCard.start(context);
    },
  };
  const run = () => createEvenmatch({ games: [failing] }).tournament({ ...base, patch: { config: { doubled: true } } });
  expect(run).toThrow(GameError);
  expect(run).toThrow("in round 12.");
});
