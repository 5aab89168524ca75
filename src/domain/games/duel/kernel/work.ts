/** What a duel costs. Few fights come near `maxTurns`, so the price comes from a pilot on the interpreter. */
import { cached } from "../../../core/cache.ts";
import { InputError } from "../../../core/errors.ts";
import type { Price } from "../../../core/game.ts";
import { meanOf, PILOT_WORK, pilot, sumOf } from "../../../core/work.ts";
import { Fight } from "../rules/fight.ts";
import { DUEL_LIMITS } from "../rules/limits.ts";
import type { DuelContext, DuelSetup, DuelTypes, Lineup } from "../rules/types.ts";
import { type Build, buildOf } from "./build.ts";
import { COST, COST_PER_WORK, costOf } from "./costs.ts";
import { LANES } from "./layout.ts";
import { type Instruction, isSorted } from "./program.ts";

/** A pilot's fight is cut short at this many operations, and taken to last to `maxTurns`. */
const PILOT_OPERATIONS = (PILOT_WORK * COST_PER_WORK) / COST.operation;

/** Added to the turns of each fight, for long ones that are too rare for the pilot to meet. */
const UNSEEN_TURNS = 3;

/** Recording a fight and telling it costs this many times its playing. */
const TELLING = 3;

interface Sample {
  readonly work: number;
  readonly turns: number;
  readonly operations: number;
  readonly dice: number;
  readonly longestTurn: number;
}

function sampleOf(build: Build, context: DuelContext): Sample {
  let fight: Fight | undefined;
  let scale = 1;
  try {
    fight = new Fight(context);
    while (!fight.isOver && fight.operations < PILOT_OPERATIONS) fight.playTurn();
    if (!fight.isOver) scale = context.config.maxTurns / Math.max(1, fight.turn);
  } catch (error) {
    // Only the request's own rounds can refuse it, so that the error names the lowest of them.
    if (!(error instanceof InputError)) throw error;
  }
  const { turn = 0, operations = 0, dice = 0, longestTurn = 0 } = fight ?? {};
  return {
    work: interpretedCost(build, operations) / COST_PER_WORK,
    turns: turn * scale,
    operations: Math.min(DUEL_LIMITS.operations, operations * scale),
    dice: dice * scale,
    longestTurn,
  };
}

export function interpretedCost({ dressing }: Build, operations: number): number {
  return COST.interpretedFight + dressing + operations * COST.operation;
}

/** What each fight costs the kernel beside its instructions. */
export function handlingCost({ gearLayout, program }: Build): number {
  const columns = program ? program.lasting.length + program.kept.length + program.metrics.length : 0;
  return COST.fight + 2 * gearLayout.places.length * COST.place + columns * COST.column;
}

/** The dice that a lane rolls whatever its branches, since they are too few to be worth masking. */
function laneCost(instructions: readonly Instruction[]): number {
  const dice = instructions.map(({ node }) => (node?.op === "dice" ? Math.min(4, node.operands[1].range.high) : 0));
  return costOf(instructions) + COST.die * sumOf(dice);
}

/** Every draw for a slot but the first may have to look through its items. */
function scanningCost({ gearLayout: { gearRules, draws, places } }: Build): number {
  const items = draws.map(
    (count, slot) => Math.max(0, count - 1) * (gearRules.slots[slot].listed.length + 4 * places.length),
  );
  return 2 * COST.scannedItem * sumOf(items);
}

/** The turns of a batch's longest fight, on average, where each lane is like one of the samples. */
function longestInBatch(samples: readonly Sample[]): number {
  const turns = samples.map((sample) => sample.turns).sort((a, b) => a - b);
  let longest = 0;
  turns.forEach((each, shorter) => {
    let allShorter = 1;
    for (let lane = 0; lane < LANES; lane++) allShorter *= shorter / turns.length;
    longest += (each - (turns[shorter - 1] ?? 0)) * (1 - allShorter);
  });
  return longest;
}

/** The mean cost of a fight in a tournament. */
function fightCost(lineup: Lineup, build: Build, samples: readonly Sample[]): number {
  const mean = (of: (sample: Sample) => number): number => meanOf(samples, of);
  const most = (of: (sample: Sample) => number): number => Math.max(...samples.map(of));
  const { program } = build;
  const safeTurns = program?.safeTurns ?? -1;
  const interpreted = mean(({ turns, operations }) => (turns > safeTurns ? interpretedCost(build, operations) : 0));
  if (!program) return interpreted;

  // A batch takes as many turns as its longest fight, and unless it is sorted, as many strikes as its longest turn.
  const { begin, strike, end } = program.turns[1];
  const strikes = (isSorted(program) ? mean : most)(({ longestTurn }) => longestTurn);
  const perTurn = laneCost(begin) + strikes * laneCost(strike) + laneCost(end);
  const turns = mean((each) => each.turns) + (longestInBatch(samples) * COST.startingLanes) / LANES;
  const playing =
    laneCost(program.setup) +
    laneCost(program.finish) +
    Math.min(lineup.config.maxTurns, turns + UNSEEN_TURNS) * perTurn;
  return handlingCost(build) + scanningCost(build) + playing + mean(({ dice }) => dice) * COST.die + interpreted;
}

const priceOf = cached((build: Build, setup: DuelSetup): Price<DuelTypes> => {
  const samples = pilot(setup, (context) => sampleOf(build, context));
  // One battle is cheap at its longest, and nothing stops it part way, so it is priced at that.
  const longest = DUEL_LIMITS.operations * Math.min(1, (setup.config.maxTurns + 1) / (build.program?.safeTurns ?? 0));
  const alone = (TELLING * interpretedCost(build, longest)) / COST_PER_WORK;
  const sampling = sumOf(samples, ({ work }) => work);
  return {
    setUp: sampling + build.work,
    pilot: sampling,
    battle: fightCost(setup, build, samples) / COST_PER_WORK,
    alone: () => alone,
  };
});

export const price = (setup: DuelSetup): Price<DuelTypes> => priceOf(buildOf(setup), setup);
