/**
 * A few seeded battles show what a definition does not say: the names of its metrics, and what its battles cost.
 * Work is priced from what can be seen of the game's code: its steps, its moves, its draws and the size of its state.
 * No clock is read, so a price is the same everywhere. Prices decide a request's default rounds, so they are frozen.
 */

import type { Design, TournamentSetup } from "../core/game.ts";
import type { Metric } from "../core/metrics.ts";
import { TIMEOUT } from "../core/outcome.ts";
import { Purpose, seedKey } from "../core/random.ts";
import { chooseMove, DEFAULT_PLAYOUTS, type DefinedPlayer } from "./bots.ts";
import type { Program } from "./definition.ts";
import type { DefinedTypes } from "./rules.ts";
import { Runner } from "./runner.ts";
import type { GameOutcome } from "./types.ts";
import { frozen } from "./visible.ts";

const PRICES = {
  battle: 2,
  step: 0.4,
  move: 0.05,
  draw: 0.15,
  stateCharacter: 0.005,
  usedItem: 3,
  treeStep: 4,
} as const;

/** A battle that is played alone is audited and narrated, and goes through the engine's own checks. */
const ALONE = 50;

const PILOT_KEY = seedKey("pilot");
const PILOT_ROUNDS = 8;
/** A costly game's pilot stops at this, so that planning stays quick. */
const PILOT_WORK = 20_000;

const PILOT_PLAYOUTS = 20;
/** How long the search for a battle that ends may go on. */
const MAX_METRIC_ROUNDS = 1000;
const MAX_METRIC_STEPS = 100_000;
/** So that the search soon gives up on a game that keeps throwing. */
const STEPS_PER_MISTAKE = 3000;

/** The means of a pilot's battles. */
interface Pilot {
  work: number;
  steps: number;
  /** The steps that had more than one move, and so need a search. */
  choices: number;
  /** The different items that were used. */
  items: number;
}

function countBattle(runner: Runner, players: readonly DefinedPlayer[], sums: Pilot): void {
  if (runner.program.play) {
    runner.play();
    return;
  }
  let state = runner.start();
  for (let steps = 0, seat = 0; runner.verdict(state, steps, seat) === 0; steps++) {
    seat = runner.toMove(state, steps, seat);
    const moves = runner.legal(state, seat).length;
    sums.work += PRICES.step + PRICES.move * moves + PRICES.stateCharacter * JSON.stringify(state).length;
    sums.steps++;
    if (moves > 1) sums.choices++;
    const move = chooseMove(runner, players[seat], state, steps, seat);
    runner.stream.open(Purpose.play, steps);
    state = runner.step(state, move, seat);
  }
}

/** Gives the game's outcome. A mistake gives none: the run itself reports it, with a round that the user can replay. */
function playRound(runner: Runner, round: number, players: readonly DefinedPlayer[], sums: Pilot): GameOutcome | null {
  runner.begin(PILOT_KEY, round, [...players], false);
  try {
    countBattle(runner, players, sums);
    sums.items += new Set(runner.outcome?.used?.flat()).size;
    return runner.outcome;
  } catch {
    sums.steps += STEPS_PER_MISTAKE;
    return null;
  }
}

/** Plays a few mirror matches. */
function runPilot(program: Program, config: object, player: DefinedPlayer, seats: number): Pilot {
  const runner = new Runner(program, config);
  const players = Array.from({ length: seats }, () => frozen(player));
  const sums: Pilot = { work: 0, steps: 0, choices: 0, items: 0 };
  const work = (): number => sums.work + PRICES.draw * runner.count.draws + PRICES.usedItem * sums.items;
  let rounds = 0;
  for (; rounds < PILOT_ROUNDS && work() < PILOT_WORK; rounds++) playRound(runner, rounds, players, sums);
  return {
    work: PRICES.battle + work() / rounds,
    steps: sums.steps / rounds,
    choices: sums.choices / rounds,
    items: sums.items / rounds,
  };
}

/** The metrics of the first battle that ends other than by a timeout. A search is cut short, to keep planning quick. */
function findMetrics(
  program: Program,
  { config, entrants, seats, opponents }: TournamentSetup<DefinedTypes>,
): Metric[] {
  const runner = new Runner(program, config);
  const quick = entrants.map((each) =>
    frozen(each.bot === "mcts" ? { ...each, playouts: Math.min(each.playouts ?? 1, PILOT_PLAYOUTS) } : each),
  );
  const sums: Pilot = { work: 0, steps: 0, choices: 0, items: 0 };
  for (let round = 0; round < MAX_METRIC_ROUNDS && sums.steps < MAX_METRIC_STEPS; round++) {
    const players = opponents
      ? [quick[round % (quick.length - opponents)], quick[quick.length - 1 - (round % opponents)]]
      : Array.from({ length: seats }, (_, seat) => quick[(round + seat) % quick.length]);
    const outcome = playRound(runner, round, players, sums);
    if (!outcome || (outcome.reason === TIMEOUT && !outcome.metrics)) continue;
    return Object.entries(outcome.metrics ?? {}).map(([name, value]) => ({ name, perSeat: Array.isArray(value) }));
  }
  return [];
}

export class Pilots {
  /** By config, and then by player as JSON. */
  private readonly pilots = new WeakMap<object, Map<string, Pilot>>();

  private readonly found = new WeakMap<object, readonly Metric[]>();

  constructor(private readonly program: Program) {}

  /** A game's outcomes all have the same metrics, so one search serves a config. */
  readonly metrics = (setup: TournamentSetup<DefinedTypes>): readonly Metric[] => {
    const metrics = this.found.get(setup.config) ?? findMetrics(this.program, setup);
    this.found.set(setup.config, metrics);
    return metrics;
  };

  /** The pilot seats the most players that the game allows, and `random` stands in for a search or a person. */
  private pilot(config: object, player: DefinedPlayer): Pilot {
    const stand = player.bot === null || player.bot === "mcts" ? { ...player, bot: "random" } : player;
    const known = this.pilots.get(config) ?? new Map<string, Pilot>();
    const key = JSON.stringify(stand);
    const pilot = known.get(key) ?? runPilot(this.program, config, stand, Math.max(...this.program.seats));
    this.pilots.set(config, known.set(key, pilot));
    return pilot;
  }

  /** What one search costs. Its playouts start, on average, halfway through a battle. */
  private search(config: object, player: DefinedPlayer): number {
    if (player.bot !== "mcts") return 0;
    return (player.playouts ?? DEFAULT_PLAYOUTS) * (this.pilot(config, player).work / 2 + PRICES.treeStep);
  }

  /** The mean cost of a battle in which one of the players takes every seat. */
  private mirror(config: object, players: readonly DefinedPlayer[], overhead: number): number {
    const costs = players.map((player) => {
      const { work, choices } = this.pilot(config, player);
      return overhead * work + choices * this.search(config, player);
    });
    return costs.reduce((sum, cost) => sum + cost) / players.length;
  }

  readonly usedPerBattle = ({ config, entrants }: TournamentSetup<DefinedTypes>): number =>
    Math.max(...entrants.map((entrant) => this.pilot(config, entrant).items));

  readonly roundWork = (config: object, entrants: readonly DefinedPlayer[], battles: number): number =>
    battles * this.mirror(config, entrants, 1);

  readonly battleWork = ({ config, players }: Design<DefinedTypes>): number => this.mirror(config, players, ALONE);
}
