/**
 * What a duel costs. Few fights come near `maxTurns`, so the price comes from a small pilot on the interpreter.
 * The pilot has a seed of its own, and the same request has the same price on every host.
 */
import { InputError } from "../../../core/errors.ts";
import { drawSeating } from "../../../core/items.ts";
import { Stream, seedKey } from "../../../core/random.ts";
import { Fight } from "../rules/fight.ts";
import { DUEL_LIMITS } from "../rules/limits.ts";
import type { Lineup } from "../rules/types.ts";
import { type Build, buildOf, LANES } from "./build.ts";
import { COST, COST_PER_WORK, costOf } from "./costs.ts";
import type { Instruction } from "./program.ts";

const PILOT_KEY = seedKey("pilot");
const PILOT_FIGHTS = 32;

/** The pilot ends once it has taken this many operations, and its last fight is taken to last to `maxTurns`. */
const PILOT_OPERATIONS = 100_000;

/** Added to the turns of each fight, for long ones that are too rare for the pilot to meet. */
const UNSEEN_TURNS = 3;

/** Recording a fight and telling it costs this many times its playing. */
const TELLING = 3;

/** Playing the pilot, compiling one instruction, and finding that a game is too large to compile. */
const SET_UP_WORK = { pilot: 10_000, instruction: 80, tooLarge: 500_000 } as const;

interface Sample {
  readonly turns: number;
  readonly operations: number;
  readonly dice: number;
  readonly longestTurn: number;
}

function pilot({ config, entrants, opponents = 0 }: Lineup): Sample[] {
  const samples: Sample[] = [];
  const seating = new Int32Array(2);
  const lots = new Stream();
  for (let round = 0, left = PILOT_OPERATIONS; round < PILOT_FIGHTS && left > 0; round++) {
    drawSeating(lots.enter(PILOT_KEY, round), entrants.length, seating, opponents);
    const players = Array.from(seating, (entrant) => entrants[entrant]);
    let fight: Fight | undefined;
    let scale = 1;
    try {
      fight = new Fight({ key: PILOT_KEY, round, config, players, hasOpponent: opponents > 0 });
      while (!fight.isOver && fight.operations < PILOT_OPERATIONS) fight.playTurn();
      if (!fight.isOver) scale = config.maxTurns / Math.max(1, fight.turn);
    } catch (error) {
      // Only the request's own rounds can refuse it, so that the error names the lowest of them.
      if (!(error instanceof InputError)) throw error;
    }
    const { turn = 0, operations = 0, dice = 0, longestTurn = 0 } = fight ?? {};
    const total = Math.min(DUEL_LIMITS.operations, operations * scale);
    samples.push({ turns: turn * scale, operations: total, dice: dice * scale, longestTurn });
    left -= operations + (config.items.length * COST.interpretedItem) / COST.operation;
  }
  return samples;
}

export function interpretedCost({ config }: Lineup, operations: number): number {
  return COST.interpretedFight + config.items.length * COST.interpretedItem + operations * COST.operation;
}

/** What each fight costs the kernel beside its instructions. */
export function handlingCost({ wardrobe, program }: Build): number {
  return COST.fight + 2 * wardrobe.places.length * COST.place + (program?.lasting.length ?? 0) * COST.column;
}

/** The dice that a lane rolls whatever its branches, since they are too few to be worth masking. */
function laneCost(instructions: readonly Instruction[]): number {
  const dice = instructions.map(({ node }) => (node?.op === "dice" ? Math.min(4, node.operands[1].range.high) : 0));
  return costOf(instructions) + COST.die * dice.reduce((sum, count) => sum + count, 0);
}

/** Every draw for a slot but the first may have to look through its items. */
function scanningCost({ wardrobe: { armory, draws, places } }: Build): number {
  const items = draws.map(
    (count, slot) => Math.max(0, count - 1) * (armory.slots[slot].listed.length + 4 * places.length),
  );
  return 2 * COST.scannedItem * items.reduce((sum, count) => sum + count, 0);
}

function piloted(lineup: Lineup, build: Build): number {
  const samples = pilot(lineup);
  const mean = (of: (sample: Sample) => number): number =>
    samples.reduce((sum, each) => sum + of(each), 0) / samples.length;
  const most = (of: (sample: Sample) => number): number => Math.max(...samples.map(of));
  const { program } = build;
  const safeTurns = program?.safeTurns ?? -1;
  const interpreted = mean(({ turns, operations }) => (turns > safeTurns ? interpretedCost(lineup, operations) : 0));
  if (!program) return interpreted;

  // A batch takes as many strikes as its longest turn, and as many turns as its longest fight.
  const { begin, strike, end } = program.turns[1];
  const perTurn = laneCost(begin) + most(({ longestTurn }) => longestTurn) * laneCost(strike) + laneCost(end);
  const turns = mean((each) => each.turns) + (most((each) => each.turns) * COST.startingLanes) / LANES;
  const playing = laneCost(program.setup) + Math.min(lineup.config.maxTurns, turns + UNSEEN_TURNS) * perTurn;
  return handlingCost(build) + scanningCost(build) + playing + mean(({ dice }) => dice) * COST.die + interpreted;
}

const prices = new WeakMap<Build, number>();

/** The mean cost of a fight in a tournament. */
export function fightCost(lineup: Lineup, build = buildOf(lineup)): number {
  const cost = prices.get(build) ?? piloted(lineup, build);
  prices.set(build, cost);
  return cost;
}

export function fightWork(lineup: Lineup): number {
  return fightCost(lineup) / COST_PER_WORK;
}

export function setUpWork(lineup: Lineup): number {
  const { program } = buildOf(lineup);
  if (!program) return SET_UP_WORK.tooLarge;
  const parts = [program.setup, ...program.turns.flatMap(({ begin, strike, end }) => [begin, strike, end])];
  return SET_UP_WORK.pilot + SET_UP_WORK.instruction * parts.flat().length;
}

/** One battle is cheap at its longest, and nothing stops it part way, so it is priced at that. */
export function battleWork(lineup: Lineup): number {
  const safeTurns = buildOf(lineup).program?.safeTurns ?? 0;
  const operations = DUEL_LIMITS.operations * Math.min(1, (lineup.config.maxTurns + 1) / safeTurns);
  return (TELLING * interpretedCost(lineup, operations)) / COST_PER_WORK;
}
