import { expect, test, vi } from "vitest";
import { lowestRoll, meanRoll, shiftedDice } from "../../src/domain/core/dice.ts";
import { scoresheetFor } from "../../src/domain/engine/rules-kernel.ts";
import { duel } from "../../src/domain/games/duel/index.ts";
import { DuelKernel } from "../../src/domain/games/duel/kernel/index.ts";
import { readTournament } from "../../src/domain/tournament-request.ts";
import { battle, tournament } from "../../src/index.ts";

/** The means are worked out by listing every roll, or for explosions from the geometric series. */
const WRITTEN = [
  ["1d8+1d6", 8, 2, "1d8+1d6+1"],
  ["9+2d6", 16, 11, "2d6+10"],
  ["4d6kh3", 15_869 / 1296, 3, "4d6kh3+1"],
  ["4d6dl1", 15_869 / 1296, 3, "4d6dl1+1"],
  ["2d20kl1", 7.175, 1, "2d20kl1+1"],
  ["3d6!", 12.6, 3, "3d6!+1"],
  ["d%", 50.5, 1, "d%+1"],
  ["20 - 1d4 - 1", 16.5, 15, "20-1d4"],
];

const oneBlow = (damage, weapon = 0) => ({
  game: "duel",
  seed: "dice",
  rounds: 20_000,
  players: [{}],
  config: {
    stats: { hp: 1000, weapon: { type: "dice", default: weapon } },
    damage,
    maxTurns: 1,
    metrics: { taken: "1000 - a.hp" },
  },
});

test.each(WRITTEN)("%s has its mean, in a formula and in a stat", (dice, mean, lowest, shifted) => {
  expect([meanRoll(dice), lowestRoll(dice), shiftedDice(dice, 1)]).toEqual([expect.closeTo(mean, 9), lowest, shifted]);
  for (const request of [oneBlow(dice), oneBlow("roll(a.weapon)", dice)]) {
    const { estimate, high } = tournament(request).metrics.taken.mean;
    expect(Math.abs(estimate - mean)).toBeLessThan(2 * (high - estimate));
  }
});

test("a stat block's mean gives way to its dice, and != and % stay operators", () => {
  const taken = (damage) => tournament({ ...oneBlow(damage), rounds: 200 }).metrics.taken.mean.estimate;
  expect(taken("1 + 7 (2d6)")).toBe(taken("1 + 2d6"));
  expect(() => taken("2 (2d6)")).toThrow('At character 1 ("2 (2d6)"): Expected an operator before the bracket');
  expect(taken("1d1!=3")).toBe(1);
  const strike = "d = 7; b.hp -= d%4 + d % (5)";
  const request = oneBlow(undefined);
  expect(tournament({ ...request, config: { ...request.config, strike } }).metrics.taken.mean.estimate).toBe(5);
});

test.each([
  ["1d1!", "2 to 1,000 sides"],
  ["21d6kh3", "at most 20 dice"],
  ["2d6dl2", "at least one die to be kept"],
])("%s is refused", (dice, cause) => {
  expect(() => tournament(oneBlow(dice))).toThrow(cause);
  expect(() => tournament(oneBlow("roll(a.weapon)", dice))).toThrow(cause);
});

const ROLLED = {
  game: "duel",
  seed: "hp",
  rounds: 300,
  effects: true,
  players: [{ hp: "4d6kh3+2d4!" }, { hp: 14 }, { hp: "1d4-3", weapon: "2d6!" }, {}],
  config: {
    stats: { hp: { type: "dice", default: "3d8" }, weapon: { type: "dice", default: "1d4+1d3" } },
    damage: "roll(a.weapon) + 2d4kl1",
    canUse: "a.hp > 1",
    items: [
      { name: "Vest", slot: "body", hp: 3 },
      { name: "Spikes", slot: "body", weapon: "3d4kh1-1d2" },
    ],
  },
};

test("hit points are rolled as a duel starts, and come to at least 1", () => {
  const { config, players } = ROLLED;
  const rolled = Array.from({ length: 40 }, (_, round) => {
    const request = { game: "duel", seed: "hp", round, players: players.slice(2), config: { ...config, items: [] } };
    return battle(request).state.fighters.map(({ fullHp }) => fullHp);
  });
  expect(new Set(rolled.map(([weak]) => weak))).toEqual(new Set([1]));
  expect(new Set(rolled.map(([, usual]) => usual)).size).toBeGreaterThan(8);
});

test("the kernel rolls all of these itself, as the interpreter does", { tags: "slow" }, () => {
  const { game, setup } = readTournament(duel.specialize(ROLLED.config), ROLLED);
  const kernel = new DuelKernel(setup);
  kernel.play(0, 100, Int32Array.of(0, 2), scoresheetFor(game, setup, 100));
  expect([kernel.arena.fights, kernel.arena.interpreted]).toEqual([100, 0]);
  const fast = tournament(ROLLED);
  vi.stubGlobal("WebAssembly", undefined);
  try {
    expect(tournament(ROLLED)).toEqual(fast);
  } finally {
    vi.unstubAllGlobals();
  }
});

test("each fighter of a party rolls its own hit points", () => {
  const { metrics } = tournament({
    game: "party",
    seed: "hp",
    rounds: 2000,
    players: [{ units: [{ unit: "Imp", count: 2 }] }],
    config: {
      stats: { hp: { type: "dice", default: 1 } },
      maxTurns: 1,
      units: [{ name: "Imp", hp: "10+2d6kh1", skills: ["Poke"] }],
      skills: [{ name: "Poke", effect: "b.hp -= 2d2kh1" }],
    },
  });
  expect(metrics.hpLeft.mean.estimate).toBeCloseTo(2 * (10 + 161 / 36 - 1.75), 0);
  expect(metrics.hpLeft.quantiles.p10).toBeLessThan(metrics.hpLeft.quantiles.p90 - 3);
});
