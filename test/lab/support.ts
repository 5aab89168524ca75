import * as v from "valibot";
import { expect } from "vitest";
import { withDefaults } from "../../src/domain/core/defaults.ts";
import { outcomeOf } from "../../src/domain/core/outcome.ts";
import { strictObject } from "../../src/domain/core/schema.ts";
import { EMPTY_TALLY, mergeTallies } from "../../src/domain/core/tally.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planFor, planTournament } from "../../src/domain/tournament-plan.ts";
import { readCase } from "../support/cases.ts";

export const MIRROR_16 = readCase("mirror-16.json");
export const MIRROR_30 = readCase("mirror-30.json");

export function withConfig(request, config) {
  return { ...request, config: { ...request.config, ...config } };
}

export function seeds(count: number): number[] {
  return Array.from({ length: count }, (_, seed) => seed);
}

export function covers({ low, high }, truth: number): boolean {
  return low <= truth && truth <= high;
}

/** With 400 intervals, a true 95% is within these bounds 999 times in 1,000. */
export function expectAbout95(covered: boolean[]): void {
  expect(covered.length).toBeGreaterThanOrEqual(400);
  const share = covered.filter(Boolean).length / covered.length;
  expect(share).toBeGreaterThan(0.915);
  expect(share).toBeLessThan(0.988);
}

/** The result after `rounds` of a longer run, which spares hundreds of runs the trials of suggestions. */
export function soFar({ rounds, ...request }) {
  const plan = planTournament(BUILT_IN_GAMES, { ...request, rounds: rounds + 1 });
  return plan.result(plan.play(0, rounds));
}

/** Plays each stage in shards of the given sizes, and merges them last to first, as threads or a job might. */
export function inShards(request, sizes: number[]) {
  const plan = planTournament(BUILT_IN_GAMES, request);
  let tally = EMPTY_TALLY;
  for (const end of plan.stages) {
    const shards = [];
    for (let from = tally.rounds; from < end; ) {
      const to = Math.min(end, from + sizes[shards.length % sizes.length]);
      shards.unshift(planTournament(BUILT_IN_GAMES, JSON.parse(JSON.stringify(plan.request))).play(from, to));
      from = to;
    }
    tally = shards.reduce(mergeTallies, tally);
    if (plan.canStop(tally)) break;
  }
  return plan.result(tally);
}

/** Plays a game of one step, in which `beats(first, second)` gives seat 0's result from the two players' `hand`. */
export function tableTournament(beats: (first: number, second: number) => number, hands: number[], request = {}) {
  const game = {
    name: "table",
    title: "Table",
    seats: [2],
    roster: hands.map((hand) => ({ name: `Hand ${hand}`, hand })),
    limits: {},
    abilities: { moves: true },
    fields: { options: {}, player: { hand: { type: "number" } } },
    schemas: { config: strictObject({}), player: { hand: v.number() }, entry: v.number(), state: v.boolean() },
    resolveConfig: (config) => config,
    bots: { only: { about: "Shows its hand.", choose: () => 0 } },
    defaultBot: "only",
    price: () => ({ battle: 2, alone: () => 2 }),
    start: () => false,
    toMove: () => [0],
    legal: () => [0],
    step: () => true,
    outcome({ players }, isOver) {
      const result = Math.sign(beats(players[0].hand, players[1].hand));
      return isOver ? outcomeOf([[1], [0, 1], [0]][result + 1], [result, 0], "shown") : null;
    },
    endings: ["shown"],
    length: { unit: "steps", most: () => 1 },
    narrate: () => [],
  };
  return planFor(withDefaults(game), { seed: "table", rounds: 100, ...request }).run();
}
