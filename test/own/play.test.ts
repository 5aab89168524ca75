import { describe, expect, test } from "vitest";
import caravan from "../../examples/games/caravan.ts";
import firefighters from "../../examples/games/firefighters.ts";
import ticTacToe from "../../examples/games/tic-tac-toe.ts";
import { mergeTallies } from "../../src/domain/core/tally.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { decodeTally } from "../../src/formats/tally.ts";
import { defineGame, tournament } from "../../src/index.ts";
import { readFixture } from "../support/cases.ts";
import { DECK_BUILDER, evaluate } from "./deck-builder.ts";
import { errorsFrom, labOf, NIM, nimWith, simulation } from "./support.ts";

const told = ({ findings }) => findings.join("\n");

/** Seats take turns to choose a step, and the battle ends after `length` moves. */
const race = (length, changes) =>
  nimWith({
    start: () => ({ at: [0, 0], turn: 0 }),
    legal: () => ["walk", "run"],
    outcome: ({ at: [a, b], turn }) => (turn < length ? null : { winner: a === b ? null : Number(b > a) }),
    ...changes,
  });
const moving = (by) => (state, move, context) => ({
  at: state.at.with(context.seat, state.at[context.seat] + by(move, context, state)),
  turn: state.turn + 1,
});

describe("the ladder", () => {
  test("in Nim from a winning start, the first seat goes from even to over 90%", { tags: "slow" }, () => {
    const result = nimWith({}).tournament({
      config: { stones: 11 },
      players: [{ playouts: 1000 }],
      rounds: 150,
      ladder: true,
    });
    const { ladder, skillTrace } = result;
    expect(ladder.map(({ playouts }) => playouts)).toEqual([null, 8, 16, 31, 63, 125, 250, 500, 1000]);
    expect(errorsFrom(0.5, ladder[0].seats[0].score.estimate, 150)).toBeLessThan(3);
    expect(ladder.at(-1).seats[0].score.low).toBeGreaterThan(0.9);
    expect(skillTrace).toBeGreaterThan(0);
    expect(told(result)).toMatch(/looks fair between novices, but seat 0 scores (9\d|100)\.\d%/);
    expect(told(result)).toMatch(/Skill stops paying above \d+ playouts/);
  });

  test("a game of pure luck has a flat one", { tags: "slow" }, () => {
    const luck = race(4, { step: moving((_, { random }) => random.int(1, 6)), evaluate: ({ at }) => at });
    const result = luck.tournament({ players: [{ playouts: 64 }], rounds: 100, ladder: true });
    expect(result.ladder.map(({ bot, score }) => `${bot} ${score?.estimate}`)).toEqual([
      "random undefined",
      "greedy 0.5",
      ...Array(4).fill("mcts 0.5"),
    ]);
    expect(result.skillTrace).toBe(0);
    expect(told(result)).toContain("Skill does not pay");
  });

  test("asks for more rounds where a few could hide a gain", () => {
    const luck = race(4, { step: moving((_, { random }) => random.int(1, 6)), evaluate: ({ at }) => at });
    const result = luck.tournament({ players: [{ playouts: 16 }], rounds: 10, ladder: true });
    expect(result.ladder.at(-1).score.high).toBeGreaterThan(0.6);
    expect(told(result)).toContain("more rounds are needed");
    expect(told(result)).not.toMatch(/Skill (does not pay|stops paying)/);
  });

  test("at a larger table, one seat of a rung plays against all the others", () => {
    const seats = [5];
    const lab = race(5, {
      seats,
      start: () => ({ at: Array(5).fill(0), turn: 0 }),
      step: moving((move) => Number(move === "run")),
      outcome: ({ at, turn }) =>
        turn < 5 ? null : { winner: at.flatMap((own, seat) => (own === Math.max(...at) ? seat : [])) },
      evaluate: ({ at }) => at,
    });
    const [, { score, gain, seats: mirror }] = lab.tournament({
      players: [{ playouts: 1 }],
      rounds: 200,
      ladder: true,
    }).ladder;
    // It shares with those of four random seats that also run: the mean of 1 / (1 + k) is 31 / 80.
    expect([score.low < 31 / 80, score.high > 31 / 80]).toEqual([true, true]);
    expect(gain.estimate).toBeCloseTo(score.estimate - 0.2, 6);
    expect(mirror.map((row) => row.score.estimate)).toEqual(Array(5).fill(0.2));
  });

  test("in a co-operative game it gives each rung's win rate", { tags: "slow" }, () => {
    const result = labOf(firefighters).tournament({
      players: [{ bot: "random", playouts: 8 }],
      rounds: 60,
      ladder: true,
    });
    expect(result.ladder[0].score).toEqual(result.winRate);
    expect(told(result)).toContain("Good play matters");
  });
});

describe("moves", () => {
  test("under random play, tic-tac-toe's best opening is the centre", { tags: "slow" }, () => {
    const result = labOf(ticTacToe).tournament({ players: [{}], rounds: 9000, moves: true });
    const [centre] = result.moves.openings;
    // The centre wins 97 and draws 16 of 140, by enumeration.
    expect([centre.name, centre.open, centre.byChance]).toEqual(["4", 9000, 0.1111]);
    expect(errorsFrom(0.75, centre.score.estimate, centre.chosen)).toBeLessThan(3);
    expect(told(result)).toContain('The best opening is "4"');
  });

  test("they name the card that crowds out the rest, and those that nobody buys", { tags: "slow" }, () => {
    const result = labOf(defineGame(DECK_BUILDER)).tournament({
      players: [{ bot: "greedy" }],
      rounds: 40,
      moves: true,
    });
    expect(told(result)).toMatch(/crowd out the rest: players choose .*"Broken" in 100%/);
    expect(told(result)).toMatch(/Nobody ever chooses .*"Trap".*"Gold"/);
  });

  test("a forced move is no choice", () => {
    const result = nimWith({ legal: () => [1] }).tournament({ rounds: 2, moves: true });
    expect([result.moves, result.findings[0]]).toEqual([
      { kinds: [], openings: [] },
      "No turn offered a choice of moves.",
    ]);
  });

  test("of too many names the same are kept, with all their counts, however the rounds are split", () => {
    const game = defineGame({
      ...NIM,
      start: ({ random }) => ({ from: random.int(0, 5000) }),
      legal: ({ from }) => Array.from({ length: 200 }, (_, at) => `__proto__ ${from + at}`),
      step: () => ({ from: -1 }),
      outcome: ({ from }) => (from < 0 ? { winner: 0 } : null),
    });
    const plan = planTournament([game], { seed: "many", rounds: 30, moves: true });
    const whole = plan.result(plan.play(0, 30));
    expect(plan.result(mergeTallies(plan.play(4, 30), plan.play(0, 4)))).toEqual(whole);
    expect(told(whole)).toContain("Only the 500 kinds");
  });
});

describe("drama", () => {
  test("it follows a lead that is known", () => {
    // After each move seat 0 leads by 2, 1, 2, -1, 0, -1, 3, 3 and 4, and the tenth move ends it.
    const step = moving((_move, _context, { turn }) => [2, 1, 1, 3, 1, 1, 4, 0, 1, 0][turn]);
    const { drama } = race(10, { step, evaluate: ({ at }) => at }).tournament({ rounds: 2, drama: true });
    const { by, leaderWins, ...figures } = drama;
    expect(Object.fromEntries(Object.entries(figures).map(([name, { estimate }]) => [name, estimate]))).toEqual({
      branching: 2,
      leadChanges: 2,
      leadChangeRate: expect.closeTo(4 / 9, 6),
      comebacks: 0,
      settled: 0.7,
      decisiveness: 0.9,
    });
    expect([by, ...leaderWins.map(({ share }) => share?.estimate)]).toEqual([
      "evaluate",
      1,
      1,
      1,
      0,
      undefined,
      0,
      1,
      1,
      1,
    ]);
  });

  test.each([
    [0, 1 / 6],
    [5, 1],
  ])("without `evaluate`, playouts find that move %d decides", (deciding, settled) => {
    const step = moving((_move, { random }, { turn }) => (turn === deciding ? random.pick([-1, 1]) : 0));
    const { drama } = race(6, { step }).tournament({ rounds: 20, drama: true });
    expect(drama.by).toBe("playouts");
    expect(Math.abs(drama.settled.estimate - settled)).toBeLessThan(0.06);
    expect(drama.leadChanges.estimate).toBe(0);
  });
});

describe("bots that one can afford", () => {
  test.each([
    ["`evaluate`", { evaluate }, { playouts: 500 }],
    ["the greedy bot's playouts", {}, { playouts: 200, playoutBot: "greedy" }],
  ])("with %s, mcts holds its own against a deck-builder's greedy bot", { tags: "slow" }, (_, changes, effort) => {
    const players = [{ name: "Search", bot: "mcts", ...effort }, { bot: "greedy" }];
    const { standings } = labOf(defineGame({ ...DECK_BUILDER, ...changes })).tournament({ rounds: 20, players });
    expect(standings.find(({ name }) => name === "Search").score.estimate).toBeGreaterThanOrEqual(0.45);
  });

  test("greedy takes a win over any lead, and does not see the dice to come", () => {
    const winning = nimWith({ evaluate: ({ stones }, { seat }) => (seat === 0 ? stones : 0) });
    expect(
      winning.battle({ config: { stones: 7 }, players: [{ bot: "greedy" }, { bot: null }], moves: [1, 3] }).moves,
    ).toEqual([1, 3, 3]);
    const guess = race(1, {
      step: moving((move, { random }) => (move === random.pick(["walk", "run"]) ? 1 : -1)),
      evaluate: ({ at }) => at,
    });
    const { seats } = guess.tournament({ rounds: 400, players: [{ bot: "greedy" }] });
    expect(errorsFrom(0.5, seats[0].score.estimate, 400)).toBeLessThan(3);
  });

  test("defaults fit a slow game, and what a request gives is kept", () => {
    const slow = defineGame({
      ...NIM,
      step: ({ stones }, take) => ({ stones: stones - take, board: "x".repeat(3000) }),
    });
    const planned = (request) =>
      planTournament([slow], { config: { stones: 200 }, players: [{ bot: "mcts" }], ...request });
    const plan = planned({});
    expect(plan.request.players[0].playouts).toBeLessThan(500);
    expect([plan.rounds >= 50, plan.rounds * plan.workPerRound <= 1e9]).toEqual([true, true]);
    expect(planTournament([slow], plan.request).request).toEqual(plan.request);
    expect(planned({ rounds: 5 }).request.players[0].playouts).toBe(2000);
    expect(planned({ players: [{ bot: "mcts", playouts: 2000 }] }).request.players[0].playouts).toBe(2000);
    expect(planned({ players: [{}] }).request.players[0].playouts).toBe(2000);
  });
});

test("a stored tally of six seats, with all three questions, goes on to its stored answers", { tags: "slow" }, () => {
  const { request, tally, answers } = readFixture("v3/tally/six-seats.json");
  const plan = planTournament([caravan], request);
  const whole = mergeTallies(decodeTally(tally), plan.play(tally.rounds, plan.rounds));
  expect(plan.result(whole)).toMatchObject(answers);
});

test("castles has all three", () => {
  const { ladder, moves, drama } = tournament({
    game: "castles",
    seed: "play",
    players: [{ playouts: 16 }],
    rounds: 12,
    ladder: true,
    moves: true,
    drama: true,
  });
  expect(ladder[1].score.low).toBeGreaterThan(0.5);
  expect(moves.kinds.map(({ name }) => name)).toEqual(["knight", "castle"]);
  expect([moves.openings.length, drama.by]).toEqual([74, "evaluate"]);
});

test.each(["ladder", "moves", "drama"])("%s is refused for a game with nothing to search", (question) => {
  expect(() => simulation(() => ({ winner: 0 })).tournament({ [question]: true })).toThrow(
    `/${question}: This needs a game with rules`,
  );
});
