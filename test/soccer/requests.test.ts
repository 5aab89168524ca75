import { expect, test } from "vitest";
import { planBattle } from "../../src/domain/battle-plan.ts";
import { DEFAULT_WORK_BUDGET, LIMITS } from "../../src/domain/core/limits.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { soccer } from "../../src/domain/games/soccer/index.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { play } from "./support.ts";

const PEOPLE = [{ bot: null }, { bot: null }];

test("moves are run-length encoded, and play stops where a person is to move", () => {
  const moves = [
    [2, 1, 5],
    [3, 1, 5],
    [1, 0, 5],
  ];
  expect(play({ players: [{ bot: null }, {}], moves })).toMatchObject({
    moves: [
      [5, 1, 5],
      [1, 0, 5],
    ],
    state: { tick: 6 },
    legal: [0, 1, 2, 3, 4, 5, 6, 7, 8],
    outcome: null,
  });
});

test("people get the longest match unless the request says otherwise", () => {
  expect(play({ config: { pointsToWin: 1 } }).request.config.maxTicks).toBe(36_000);
  expect(play({ players: [{}, { bot: null }] }).request.config.maxTicks).toBe(soccer.limits.maxTicks);
  expect(play({ players: PEOPLE, config: { maxTicks: 5 } }).request.config.maxTicks).toBe(5);
});

test("the longest match fits one request, with a change on every tick and the longest names", { tags: "slow" }, () => {
  // A control character takes six bytes of JSON.
  const text = (length: number) => "\u0001".repeat(length);
  const player = { id: text(LIMITS.nameLength), name: text(LIMITS.nameLength), bot: null };
  const moves = Array.from({ length: soccer.limits.maxTicks }, (_, tick) => [1, 1 + 4 * (tick % 2), 0]);
  const result = play({ seed: text(LIMITS.seedLength), players: [player, player], moves });
  expect(result.outcome.reason).toBe("timeout");
  expect(result.moves).toHaveLength(moves.length);
  expect(Buffer.byteLength(JSON.stringify(result.request))).toBeLessThan(LIMITS.requestBytes);
  expect(planBattle(BUILT_IN_GAMES, result.request).work).toBeLessThan(DEFAULT_WORK_BUDGET);
});

test("a match with a person is charged only for the ticks supplied", () => {
  const workOf = (request: object) => planBattle(BUILT_IN_GAMES, { game: "soccer", ...request }).work;
  expect(workOf({ players: PEOPLE })).toBe(0);
  expect(workOf({ players: [{}, { bot: null }], moves: [[60, 3, 0]] })).toBe(workOf({ config: { maxTicks: 60 } }));
  expect(workOf({ moves: [[60, 3, 0]] })).toBe(workOf({}));
});

test("a default tournament gets hundreds of rounds within the work budget", () => {
  const { rounds, workPerRound } = planFor(soccer, {});
  expect(rounds).toBeGreaterThan(250);
  expect(rounds * workPerRound).toBeLessThanOrEqual(DEFAULT_WORK_BUDGET);
});

test.each([
  [{ config: { ballSpeed: 300 } }, "/config/ballSpeed: Expected the ball to be faster than the players"],
  [{ config: { playerSpeed: 600 } }, "/config/playerSpeed: Expected the ball to be faster than the players"],
  [{ players: [{}, { name: "Bo", speed: 540 }] }, '/players/1/speed: Expected "Bo" to be slower than the ball'],
  [{ players: [{ radius: 61 }, {}] }, "/players/0/radius: Expected a whole number from 10 to 60, but got 61."],
  [{ config: { maxTicks: 108_001 } }, "/config/maxTicks: Expected a whole number from 1 to 108,000"],
  [{ moves: [[1, 9, 0]] }, "/moves/0/1: Expected a whole number from 0 to 8, but got 9."],
  [{ moves: [[0, 1, 1]] }, "/moves/0/0: Expected a whole number from 1 to 108,000, but got 0."],
  [{ moves: [[1, 1]] }, "/moves/0/2: Expected a whole number from 0 to 8"],
  [{ moves: [[1, 1, 1, 1]] }, "/moves/0/3: Expected nothing after [ticks, left, right], but got 1."],
  [{ moves: [3] }, "/moves/0: Expected [ticks, left, right], but got 3."],
  [{ config: { maxTicks: 10 }, moves: [[11, 0, 0]] }, "/moves/0: Illegal move. The game is over"],
])("%j is refused with its place and cause", (request, message) => {
  expect(() => play(request)).toThrow(message);
});
