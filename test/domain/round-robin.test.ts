import { describe, expect, test } from "vitest";
import { exp, ln } from "../../src/domain/core/statistics/elementary.ts";
import { ratings } from "../../src/domain/core/statistics/ratings.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { battle, tournament } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";

const mirror16 = readCase("mirror-16.json");
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

function expectCoverage(hits: boolean[]) {
  const share = hits.filter(Boolean).length / hits.length;
  expect(share).toBeGreaterThan(0.925);
  expect(share).toBeLessThan(0.98);
}

describe.each([
  [{}, 0.84140859, 0.04114635],
  [{ overflow: "discard" }, 0.86860015, 0.04161464],
  [{ minDamage: 0 }, 0.71790709, 0.20242258],
])("mirror-16 with %j", (options, wins, ties) => {
  const request = { ...mirror16, config: { ...mirror16.config, ...options } };

  test("agrees with the exact odds", () => {
    const { seats, battles } = tournament(request);
    for (const [seen, odds] of [
      [seats[0].wins, wins],
      [seats[0].draws, ties],
    ]) {
      expect(Math.abs(seen / battles - odds)).toBeLessThan(4 * Math.sqrt((odds * (1 - odds)) / battles));
    }
  });

  test("has intervals that cover them about 95% of the time", { tags: "slow" }, () => {
    const results = Array.from({ length: 600 }, (_, seed) => tournament({ ...request, seed, rounds: 300 }));
    expectCoverage(results.map(({ seats }) => covers(seats[0].score, wins + ties / 2)));
    expectCoverage(results.map(({ drawRate }) => covers(drawRate, ties)));
  });
});

test("a roster's intervals allow for battles that share a deal", { tags: "slow" }, () => {
  const players = [0, 1, 2, 3, 4, 5].map((attack) => ({ attack, bot: attack % 3 ? "classic" : "power" }));
  const request = { players, config: mirror16.config };
  const truth = tournament({ ...request, rounds: "exact" });
  const results = Array.from({ length: 600 }, (_, seed) => tournament({ ...request, seed, rounds: 150 }));
  const entrant = ({ standings }) => standings.find((row) => row.entrant === 2).score;
  for (const read of [({ seats }) => seats[0].score, entrant, ({ matchups }) => matchups[0].score]) {
    expectCoverage(results.map((result) => covers(read(result), read(truth).estimate)));
  }
});

test("every count equals that of the battles played one by one", { tags: "slow" }, () => {
  const result = tournament({ seed: "count", rounds: 20, config: { minDamage: 0 } });
  const { players, config } = result.request;
  const played = [];
  for (let round = 0; round < 20; round++) {
    for (const first of players.keys()) {
      for (const second of players.keys()) {
        if (first === second) continue;
        const { outcome, state } = battle({ seed: "count", round, config, players: [players[first], players[second]] });
        played.push({ seating: [first, second], shares: outcome.shares, picks: state.picks });
      }
    }
  }
  const form = (seatOf) => {
    const shares = played.map((each) => each.shares[seatOf(each)]).filter((share) => share !== undefined);
    const [wins, draws, losses] = [1, 0.5, 0].map((value) => shares.filter((share) => share === value).length);
    return { wins, draws, losses };
  };

  expect(result.battles).toBe(600);
  for (const row of result.seats) expect(row).toMatchObject(form(() => row.seat));
  for (const row of result.standings) {
    expect(row).toMatchObject(form(({ seating }) => seating.indexOf(row.entrant)));
    expect(row.score.estimate).toBeCloseTo((row.wins + row.draws / 2) / 200, 8);
  }
  expect(result.matchups).toHaveLength(15);
  for (const { entrants, ...row } of result.matchups) {
    expect(row).toMatchObject(
      form(({ seating }) => (seating.includes(entrants[1]) ? seating.indexOf(entrants[0]) : -1)),
    );
  }
  for (const row of result.items) {
    const taker = ({ picks }) => picks.find(({ item }) => item === row.item)?.seat;
    const taken = [0, 1].map((seat) => played.filter((each) => taker(each) === seat).length);
    expect(row).toMatchObject({ ...form(taker), taken, dealt: taken[0] + taken[1] });
  }
  expect(result.endings).toEqual({ "less-damage": 600 - result.seats[0].draws, tie: result.seats[0].draws });
  expect(result.length).toMatchObject({ mean: 10, min: 10, max: 10, histogram: [{ from: 10, to: 10, battles: 600 }] });
});

test("an unbeaten entrant has an interval of some width and a finite rating", () => {
  const [best, worst] = tournament({ seed: 1, rounds: 100, players: [{}, { attack: 1000 }] }).standings;
  expect(best).toMatchObject({ entrant: 1, wins: 200, score: { estimate: 1, high: 1 } });
  expect(best.score.low).toBeCloseTo(100 / 103.84, 3);
  expect(best.rating - worst.rating).toBeCloseTo(400 * Math.log10(200.5 / 0.5), 0);
});

test("ratings recover known strengths", () => {
  const elo = [1200, 1450, 1550, 1800];
  const points = elo.map((own) => elo.map((other) => 1e9 / (1 + 10 ** ((other - own) / 400))));
  expect(ratings(points)).toEqual(elo);
});

test("ratings stay finite and in order when each of 256 entrants always beats the next", () => {
  const size = 256;
  const found = ratings(
    Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => (i < j ? 3e7 : 0))),
  );
  expect(found.every(Number.isFinite)).toBe(true);
  expect(found).toEqual(found.toSorted((a, b) => b - a));
  expect(found[0] + found[size - 1]).toBeCloseTo(3000, 0);
});

test.each([1e-9, 0.3, 1, 2, 37, 600])("our own ln and exp agree with the engine's at %d", (value) => {
  expect(ln(value)).toBeCloseTo(Math.log(value), 12);
  expect(exp(value) / Math.exp(value)).toBeCloseTo(1, 12);
  expect(exp(-value) / Math.exp(-value)).toBeCloseTo(1, 12);
});

test("rounds default to 10,000, or to fewer where that is too much work", () => {
  expect(planTournament(BUILT_IN_GAMES, {}).rounds).toBe(10_000);
  const { rounds, workPerRound } = planTournament(BUILT_IN_GAMES, { players: Array(256).fill({}) });
  expect(rounds).toBeLessThan(10_000);
  expect(rounds).toBe(Math.floor(25_000_000 / workPerRound));
});

test("the first finding of the classic game is its lopsided seat", () => {
  expect(tournament(readCase("mirror-30.json")).findings[0]).toMatch(/^Seat 0 is favoured: it scores 80\.\d+%/);
});
