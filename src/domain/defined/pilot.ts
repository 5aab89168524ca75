/**
 * A few seeded battles show what a definition does not say: the names of its metrics, and what its battles cost.
 * Work is priced from what can be seen of the game's code: its steps, its moves, its draws and the size of its state.
 * No clock is read, so a price is the same everywhere. Prices decide a request's default rounds, so they are frozen.
 */

import { GameError } from "../core/errors.ts";
import type { Design, TournamentSetup } from "../core/game.ts";
import type { Metric } from "../core/metrics.ts";
import { TIMEOUT } from "../core/outcome.ts";
import { Purpose, seedKey } from "../core/random.ts";
import { chooseMove, DEFAULT_PLAYOUTS, type DefinedPlayer } from "./bots.ts";
import type { Program } from "./definition.ts";
import type { DefinedTypes } from "./rules.ts";
import { Runner } from "./runner.ts";
import { silence } from "./shown.ts";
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

/** A battle that is played alone is audited and narrated, and has a request and a result of its own. */
const ALONE = { factor: 10, work: 1000 } as const;

const PILOT_KEY = seedKey("pilot");
const PILOT_ROUNDS = 8;
/** A costly game's pilot stops at this work, so that planning stays quick. */
const PILOT_WORK = 20_000;
const MAX_KEPT_PILOTS = 4096;

/** How long the search for a battle that ends may go on. */
const METRIC_SEARCH = { rounds: 1000, steps: 100_000, mistakes: 30 } as const;
const MAX_METRICS = 32;

/** Plays battles between bots, and sums up what they did. */
class Pilot {
  rounds = 0;
  steps = 0;
  /** The steps that had more than one move, and so need a search. */
  choices = 0;
  /** The different items that each battle used. */
  items = 0;
  mistakes = 0;
  private stepWork = 0;
  private readonly runner: Runner;

  constructor(program: Program, config: object) {
    this.runner = new Runner(program, config);
  }

  get work(): number {
    const { rounds, items, runner } = this;
    return this.stepWork + PRICES.battle * rounds + PRICES.draw * runner.count.draws + PRICES.usedItem * items;
  }

  /** A mistake gives no outcome. The run itself reports it, with a round that the user can replay. */
  play(seated: readonly DefinedPlayer[]): GameOutcome | null {
    const { runner } = this;
    const players = seated.map(standIn);
    runner.begin(PILOT_KEY, this.rounds++, players, false);
    try {
      if (runner.program.play) runner.play();
      else this.playRules(players);
    } catch {
      this.mistakes++;
      return null;
    }
    this.items += new Set(runner.outcome?.used?.flat()).size;
    return runner.outcome;
  }

  private playRules(players: readonly DefinedPlayer[]): void {
    const { runner } = this;
    // A pilot plays before any audit, which is what refuses a promise in a state.
    let state = runner.start();
    silence(state);
    for (let steps = 0, seat = 0; runner.verdict(state, steps, seat) === 0; steps++) {
      seat = runner.toMove(state, steps, seat);
      const moves = runner.legal(state, seat).length;
      this.stepWork += PRICES.step + PRICES.move * moves + PRICES.stateCharacter * JSON.stringify(state).length;
      this.steps++;
      if (moves > 1) this.choices++;
      const move = chooseMove(runner, players[seat], state, steps, seat);
      runner.stream.open(Purpose.play, steps);
      state = runner.step(state, move, seat);
      silence(state);
    }
  }
}

/** In a pilot, `random` plays for a person and for a search. */
function standIn(player: DefinedPlayer): DefinedPlayer {
  return frozen(player.bot === null || player.bot === "mcts" ? { ...player, bot: "random" } : player);
}

/** The means of a battle. */
type Cost = Pick<Pilot, "work" | "choices" | "items">;

/** Plays a few mirror matches, with the most seats that the game allows. */
function measure(program: Program, config: object, player: DefinedPlayer): Cost {
  const pilot = new Pilot(program, config);
  const players = new Array<DefinedPlayer>(Math.max(...program.seats)).fill(player);
  while (pilot.rounds < PILOT_ROUNDS && pilot.work < PILOT_WORK) pilot.play(players);
  const { work, choices, items, rounds } = pilot;
  return { work: work / rounds, choices: choices / rounds, items: items / rounds };
}

/** What every outcome of a run must give. A member is absent where no battle of the pilot showed it. */
export interface OutcomeShape {
  readonly metrics?: readonly Metric[];
  readonly hasUsed?: boolean;
}

/** The shape of the first outcome that is more than a bare timeout. */
function findShape(program: Program, setup: TournamentSetup<DefinedTypes>): OutcomeShape {
  const { config, entrants, seats, opponents } = setup;
  const pilot = new Pilot(program, config);
  const { rounds, steps, mistakes } = METRIC_SEARCH;
  for (let round = 0; round < rounds && pilot.steps < steps && pilot.mistakes < mistakes; round++) {
    const outcome = pilot.play(
      opponents
        ? [entrants[round % (entrants.length - opponents)], entrants[entrants.length - 1 - (round % opponents)]]
        : Array.from({ length: seats }, (_, seat) => entrants[(round + seat) % entrants.length]),
    );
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

/** The members of the contract that a pilot answers. */
export function pilotedMembers(program: Program) {
  const shapes = new WeakMap<object, OutcomeShape>();
  const digests = new WeakMap<object, string>();
  /** By content, since each move that a person plays is a new request with the same config and players. */
  const costs = new Map<string, Cost>();

  function costOf(config: object, player: DefinedPlayer): Cost {
    if (!digests.has(config)) digests.set(config, seedKey(JSON.stringify(config)).join());
    const key = digests.get(config) + JSON.stringify(player);
    const cost = costs.get(key) ?? measure(program, config, player);
    if (costs.size >= MAX_KEPT_PILOTS) costs.clear();
    costs.set(key, cost);
    return cost;
  }

  /** The mean cost of a battle in which one of the players takes every seat, and searches at most `searches` times. */
  function meanWork(config: object, players: readonly DefinedPlayer[], factor = 1, searches = Infinity): number {
    const works = players.map((player) => {
      const { work, choices } = costOf(config, player);
      const playouts = player.bot === "mcts" ? (player.playouts ?? DEFAULT_PLAYOUTS) : 0;
      // On average, a playout starts halfway through the battle.
      return factor * work + Math.min(choices, searches) * playouts * (work / 2 + PRICES.treeStep);
    });
    return works.reduce((sum, work) => sum + work) / players.length;
  }

  return {
    shapeOf(setup: TournamentSetup<DefinedTypes>): OutcomeShape {
      const shape = shapes.get(setup.config) ?? findShape(program, setup);
      shapes.set(setup.config, shape);
      return shape;
    },
    usedPerBattle: ({ config, entrants }: TournamentSetup<DefinedTypes>): number =>
      Math.max(...entrants.map((entrant) => costOf(config, entrant).items)),
    roundWork: (config: object, entrants: readonly DefinedPlayer[], battles: number): number =>
      battles * meanWork(config, entrants),
    battleWork({ config, players }: Design<DefinedTypes>): number {
      // Bots think only until a person is to move, which is seldom more than twice round the table.
      const searches = players.some(({ bot }) => bot === null) ? 2 * players.length : Infinity;
      return ALONE.work + meanWork(config, players, ALONE.factor, searches);
    },
  };
}
