/**
 * A few seeded battles show what a definition does not say: the names of its metrics, and what its battles cost.
 * Work is priced from what can be seen of the game's code: its steps, its moves, its draws, the size of its state
 * and how much of that each step builds anew.
 */

import { cached } from "../core/cache.ts";
import { GameError } from "../core/errors.ts";
import type { BattleContext, Price, TournamentSetup } from "../core/game.ts";
import type { Metric } from "../core/metrics.ts";
import { ORDER_OF_PLAY, placeOf } from "../core/order.ts";
import { TIMEOUT } from "../core/outcome.ts";
import { seedKey } from "../core/random.ts";
import { meanOf, PILOT_KEY, pilot, sumOf } from "../core/work.ts";
import { type DefinedPlayer, effortOf, looksAhead } from "./bots.ts";
import { comparisonOf } from "./comparison.ts";
import type { Program } from "./definition.ts";
import { GREEDY_TRIALS } from "./greedy.ts";
import { drawsFirstMover } from "./opening.ts";
import { type DefinedTypes, hiddenMover } from "./position.ts";
import { Runner } from "./runner.ts";
import { playQuietly, standIns, tableOf } from "./trial.ts";
import type { GameOutcome } from "./types.ts";

const PRICES = {
  battle: 2,
  step: 0.4,
  move: 0.05,
  draw: 0.15,
  stateCharacter: 0.005,
  newValue: 0.2,
  usedItem: 3,
  treeStep: 4,
  evaluation: 2,
} as const;

/** A battle that is played alone is audited and narrated, and has a request and a result of its own. Telling a person of a move takes about `witnessing` steps. */
const ALONE = { factor: 10, work: 1000, witnessing: 32 } as const;

const MAX_KEPT_PILOTS = 4096;
/** Each holds a config. */
const MAX_KEPT_PROBES = 16;

/** How long the search for a battle that ends may go on. */
const METRIC_SEARCH = { rounds: 1000, steps: 100_000, mistakes: 30 } as const;
const MAX_METRICS = 32;

/** What one battle did. */
interface Sample {
  work: number;
  steps: number;
  /** The steps that had more than one move, and so need a search. */
  choices: number;
  /** The moves that were open in those steps. */
  options: number;
  /** Those that had a part in its moves. */
  draws: number;
  /** The different items that it used. */
  items: number;
  outcome: GameOutcome | null;
  /** The run itself reports a mistake, with a round that the user can replay. */
  wentWrong?: boolean;
}

/** How many values a state holds in the lists and objects that it does not share with the one before. */
function newValues(state: unknown, before: unknown): number {
  if (typeof state !== "object" || state === null || state === before) return 0;
  return sumOf(Object.entries(state), ([key, part]) => 1 + newValues(part, Object(before)[key]));
}

function sampleOf(runner: Runner, { key, round, players: seated }: BattleContext<DefinedTypes>): Sample {
  const sample: Sample = { work: PRICES.battle, steps: 0, choices: 0, options: 0, draws: 0, items: 0, outcome: null };
  const players = standIns(runner.program, seated);
  const { draws } = runner.count;
  let { chance } = runner;
  let [last, copied]: [unknown, number] = [null, 0];
  const verdict = playQuietly(runner, { key, round, players }, (state, seat) => {
    if (sample.steps === 0) chance = runner.chance;
    const moves = runner.legal(state, seat).length;
    sample.work += PRICES.step + PRICES.move * moves + PRICES.stateCharacter * JSON.stringify(state).length;
    sample.steps++;
    copied += newValues(state, last);
    last = state;
    if (moves === 1) return;
    sample.choices++;
    sample.options += moves;
  });
  if (verdict === null) sample.wentWrong = true;
  else sample.outcome = runner.outcome;
  sample.items = new Set(sample.outcome?.used?.flat()).size;
  sample.draws = runner.chance - chance;
  sample.work += PRICES.draw * (runner.count.draws - draws) + PRICES.usedItem * sample.items;
  const { step = 0, factor = 1 } = runner.program.adapter?.work ?? {};
  sample.work = factor * sample.work + step * sample.steps + PRICES.newValue * copied;
  return sample;
}

/** The means of a battle, and the work of the pilot that found them. */
type Means = Omit<Sample, "outcome" | "wentWrong"> & { readonly setUp: number };

function measure(program: Program, setup: TournamentSetup<DefinedTypes>): Means {
  const runner = new Runner(program, setup.config);
  const samples = pilot(setup, (context) => sampleOf(runner, context));
  const [work, steps, choices, options, draws, items] = (
    ["work", "steps", "choices", "options", "draws", "items"] as const
  ).map((name) => meanOf(samples, (sample) => sample[name]));
  return { work, steps, choices, options, draws, items, setUp: work * samples.length };
}

/** What a bot that looks ahead spends on one choice. */
function thinking(program: Program, player: DefinedPlayer, { work, steps, choices, options, draws }: Means): number {
  if (choices === 0 || !looksAhead(program, player.bot)) return 0;
  const step = work / steps;
  const everyMove = (options / choices) * (step + PRICES.evaluation);
  if (player.bot !== "mcts") return everyMove * (draws > 0 || program.rules.resample ? GREEDY_TRIALS : 1);
  const { playouts, depth } = effortOf(program, player);
  // On average, a playout starts halfway through the battle.
  const length = Math.min(depth, steps / 2);
  return playouts * (length * (step + (looksAhead(program, player.playoutBot) ? everyMove : 0)) + PRICES.treeStep);
}

/** What every outcome of a run must give. A member is absent where no battle of the pilot showed it. */
export interface OutcomeShape {
  readonly metrics?: readonly Metric[];
  readonly hasUsed?: boolean;
  /** The metrics that the engine adds to the game's own, where chance says who moves first. */
  readonly places?: readonly Metric[];
}

/** The shape of the first outcome that is more than a bare timeout. */
function findShape(program: Program, setup: TournamentSetup<DefinedTypes>): OutcomeShape {
  const { config } = setup;
  const runner = new Runner(program, config);
  const left: Record<keyof typeof METRIC_SEARCH, number> = { ...METRIC_SEARCH };
  for (let round = 0; round < left.rounds && left.steps > 0 && left.mistakes > 0; round++) {
    const players = tableOf(setup, round);
    const { outcome, steps, wentWrong } = sampleOf(runner, { key: PILOT_KEY, round, config, players });
    left.steps -= steps;
    if (wentWrong) left.mistakes--;
    if (!outcome || (outcome.reason === TIMEOUT && !outcome.metrics)) continue;
    const metrics = Object.entries(outcome.metrics ?? {}).map(([name, value]) => ({
      name,
      perSeat: Array.isArray(value),
    }));
    const hasUsed = outcome.reason === TIMEOUT && !outcome.used ? undefined : Boolean(outcome.used);
    if (metrics.length <= MAX_METRICS) return { metrics, hasUsed };
    const detail = `Expected at most ${MAX_METRICS} metrics, but got ${metrics.length}.`;
    throw new GameError(program.name, program.play ? "play" : "outcome", round, detail);
  }
  return {};
}

/** By content, since each move that a person plays is a new request with the same config and players. */
function byContent<Found>(
  most: number,
  find: (setup: TournamentSetup<DefinedTypes>) => Found,
): (setup: TournamentSetup<DefinedTypes>) => Found {
  const known = new Map<string, Found>();
  return (setup) => {
    const { config, entrants, seats, opponents } = setup;
    const key = seedKey(JSON.stringify([config, entrants, seats, opponents])).join();
    const found = known.get(key) ?? find(setup);
    if (known.size >= most) known.clear();
    known.set(key, found);
    return found;
  };
}

/** The members of the contract that a pilot answers. */
export function pilotedMembers(program: Program) {
  const shapeUnder = cached((_config: object, setup: TournamentSetup<DefinedTypes>): OutcomeShape => {
    const shape = findShape(program, setup);
    const isCounted = !shape.metrics?.some(({ name }) => placeOf(name)) && drawsFirstMover(program, setup);
    return isCounted ? { ...shape, places: ORDER_OF_PLAY.slice(0, setup.seats) } : shape;
  });
  const meansOf = byContent(MAX_KEPT_PILOTS, (setup) => measure(program, setup));

  return {
    shapeOf: (setup: TournamentSetup<DefinedTypes>) => shapeUnder(setup.config, setup),
    comparison: byContent(MAX_KEPT_PROBES, (setup) => comparisonOf(program, setup, meansOf(setup).work)),
    usedPerBattle: (setup: TournamentSetup<DefinedTypes>): number => meansOf(setup).items,
    price(setup: TournamentSetup<DefinedTypes>): Price<DefinedTypes> {
      const { entrants, seats } = setup;
      const means = meansOf(setup);
      const { work, steps, choices, setUp } = means;
      const searching = (searches: number): number[] =>
        entrants.map((entrant) => searches * thinking(program, entrant, means));
      // Bots think only until a person is to move, which is seldom more than twice round the table.
      const hasPerson = entrants.some(({ bot }) => bot === null);
      const searches = Math.min(choices / seats, hasPerson ? 2 : Infinity);
      const { view, resample } = program.rules;
      const witnessing = hasPerson && (view || resample) ? (ALONE.witnessing * work) / Math.max(1, steps) : 0;
      const hiddenThinking = (move: unknown): number =>
        Math.max(
          ...entrants.map((entrant) => thinking(program, { ...entrant, bot: String(hiddenMover(move)) }, means)),
        );
      return {
        setUp,
        pilot: setUp,
        battle: work,
        bySeat: searching(choices / seats),
        alone: (moves) =>
          ALONE.work +
          ALONE.factor * work +
          sumOf(searching(searches)) +
          witnessing * moves.length +
          sumOf(moves, hiddenThinking),
      };
    },
  };
}
