/** @module-tag slow */
import { expect, test } from "vitest";
import { planBattle } from "../../src/domain/battle-plan.ts";
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import { seatingsOf } from "../../src/domain/engine/round-robin.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { setupOf } from "../../src/domain/lab/tournament.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { battle, tournament } from "../../src/index.ts";

const run = (request: object) => tournament({ game: "castles", seed: "castles", ...request });

// The rates come from a separate implementation of the rules.
test.each([
  [2, 0.53],
  [3, 0.38],
  [4, 0.33],
])("with %i random players, seat 0 wins about %f of games", (seats, rate) => {
  const result = run({ seats, rounds: 100_000, players: [{ bot: "random" }] });
  expect(Math.abs(result.seats[0].wins / result.battles - rate)).toBeLessThan(0.01);
  if (seats === 2) expect(result.length.mean).toBeCloseTo(24.5, 0.7);
});

test.each([
  ["greedy", "random", 500, 0.8],
  ["mcts", "greedy", 20, 0.65],
])("%s beats %s with seats swapped", { tags: "slow" }, (stronger, weaker, rounds, least) => {
  const { standings } = run({ rounds, players: [{ bot: stronger }, { bot: weaker }] });
  expect(standings[0].entrant).toBe(0);
  expect(standings[0].score.estimate).toBeGreaterThanOrEqual(least);
});

test("playouts count as work, so fewer rounds are played by default", () => {
  const roundsWith = (playouts: number) =>
    planTournament(BUILT_IN_GAMES, { game: "castles", players: [{ bot: "mcts", playouts }] }).rounds;
  expect(roundsWith(1)).toBe(10_000);
  expect(roundsWith(2000)).toBe(400);
  expect(roundsWith(100_000)).toBeLessThan(20);
  expect(() => roundsWith(100_001)).toThrow("/players/0/playouts");
});

test("a battle is charged only for the moves that its bots will think about", () => {
  const deepest = { bot: "mcts", playouts: 100_000 };
  const workOf = (players: object[], moves: object[] = []) =>
    planBattle(BUILT_IN_GAMES, { game: "castles", players, moves }).work;
  const opening = [{ piece: "knight", tile: 18 }];
  const oneReply = workOf([{ bot: null }, deepest], opening);
  expect(workOf([{ bot: null }, deepest])).toBe(0);
  expect(workOf([{ bot: null }, deepest, deepest, deepest], opening) / oneReply).toBeCloseTo(3);
  expect(3 * oneReply).toBeLessThan(DEFAULT_WORK_BUDGET);
  expect(workOf([deepest, deepest]) / oneReply).toBeCloseTo(37, 1);
  expect(workOf([{ bot: "mcts" }, { bot: "mcts" }])).toBeLessThan(DEFAULT_WORK_BUDGET);
});

const blank = () => ({ wins: 0, draws: 0, losses: 0, points: 0 });

function add(form, points: number) {
  form[points === 1 ? "wins" : points > 0 ? "draws" : "losses"]++;
  form.points += points;
}

function expectForm(row, { points, ...counts }) {
  expect(row).toMatchObject(counts);
  expect(row.score.estimate).toBeCloseTo(points / (counts.wins + counts.draws + counts.losses), 6);
}

test.each([
  [2, 3],
  [3, 1],
  [3, 2],
  [3, 5],
  [4, 3],
  [4, 4],
  [4, 6],
])("%i seats and %i entrants agree with a count of the battles played alone", (seats, entrants) => {
  const rounds = 12;
  const players = Array.from({ length: entrants }, (_, index) => ({ bot: index === 1 ? "greedy" : "random" }));
  const result = run({ seats, rounds, players, config: { castleSupply: 5 } });
  const { seed, config } = result.request;
  const schedule = seatingsOf(setupOf(result.request));
  const bySeat = Array.from({ length: seats }, blank);
  const byEntrant = players.map(blank);
  const byPair = {};
  const sittings = players.map(() => Array(seats).fill(0));
  const endings = {};

  for (let round = 0; round < rounds; round++) {
    const seatings = [...schedule.seatings(round)];
    while (seatings.length > 0) {
      const table = seatings.splice(0, seats);
      const { outcome } = battle({ game: "castles", seed, round, config, players: table.map((at) => players[at]) });
      endings[outcome.reason] = (endings[outcome.reason] ?? 0) + 1;
      table.forEach((entrant, seat) => {
        const share = outcome.shares[seat];
        sittings[entrant][seat]++;
        add(bySeat[seat], share);
        add(byEntrant[entrant], share);
        table.forEach((rival, rivalSeat) => {
          if (entrant >= rival) return;
          byPair[`${entrant},${rival}`] ??= blank();
          add(byPair[`${entrant},${rival}`], (Math.sign(share - outcome.shares[rivalSeat]) + 1) / 2);
        });
      });
    }
  }

  expect(new Set(sittings.flat()).size).toBe(1);
  expect(result.endings).toMatchObject(endings);
  for (const row of result.seats) expectForm(row, bySeat[row.seat]);
  for (const row of result.standings) expectForm(row, byEntrant[row.entrant]);
  expect(result.matchups).toHaveLength(Object.keys(byPair).length);
  for (const row of result.matchups) expectForm(row, byPair[row.entrants.join()]);
});
