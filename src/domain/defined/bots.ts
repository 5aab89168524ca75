/** The bots that a game with rules has, beside its own. Their choices are frozen: stored replays depend on them. */
import type { Field, Fields } from "../core/fields.ts";
import type { Player } from "../core/game.ts";
import type { Seat } from "../core/outcome.ts";
import { Purpose } from "../core/random.ts";
import { DEFINED_LIMITS, type Program } from "./definition.ts";
import { greedyMove } from "./greedy.ts";
import type { Runner, Turn } from "./runner.ts";
import { type Effort, search } from "./search.ts";
import { moveByLot } from "./variation.ts";

const DEFAULT_PLAYOUTS = 2000;
const DEFAULT_DEPTH = 4;

export interface DefinedPlayer extends Player {
  readonly playouts?: number;
  readonly playoutBot?: string;
  readonly playoutDepth?: number;
}

/** A game's own bot of that name comes first. */
function hasGeneralGreedy({ rules }: Program): boolean {
  return rules.evaluate !== undefined && !rules.bots?.greedy;
}

/** What each bot does, by name. The first is the default. */
export function botsOf(program: Program): Record<string, string> {
  if (program.play) return { none: "The game plays itself." };
  return {
    random: "Plays any legal move, each as likely as the next.",
    ...(hasGeneralGreedy(program) && { greedy: "Plays the move after which `evaluate` gives it the best lead." }),
    mcts: "Searches ahead with `playouts` simulated games for each move, and plays to win.",
    ...Object.fromEntries(Object.keys(program.rules.bots ?? {}).map((name) => [name, "One of the game's own bots."])),
  };
}

/** Whether a bot tries moves out, which makes it costly, and would show it whatever no `resample` hides. */
export function looksAhead(program: Program, bot: string | null | undefined): boolean {
  return bot === "mcts" || (bot === "greedy" && hasGeneralGreedy(program));
}

/** The fields of a player that say how `mcts` searches. */
export function searchFields(program: Program): Fields {
  const count = { type: "number", min: 1, integer: true, isEffort: true } satisfies Field;
  const choices = Object.keys(botsOf(program)).filter((name) => name !== "mcts");
  return {
    playouts: {
      ...count,
      default: DEFAULT_PLAYOUTS,
      max: DEFINED_LIMITS.playouts,
      about: "How many games the `mcts` bot tries out for each move.",
    },
    ...(choices.length > 1 && {
      playoutBot: { type: "text", choices, isEffort: true, about: "The bot that plays in the playouts of `mcts`." },
    }),
    ...(program.rules.evaluate && {
      playoutDepth: {
        ...count,
        default: DEFAULT_DEPTH,
        max: DEFINED_LIMITS.maxSteps,
        about: "How many moves ahead `mcts` stops a playout, and asks `evaluate`.",
      },
    }),
  };
}

export function effortOf(program: Program, player: DefinedPlayer): Effort {
  const { playouts = DEFAULT_PLAYOUTS, playoutBot = "random", playoutDepth = DEFAULT_DEPTH } = player;
  const depth = program.rules.evaluate ? playoutDepth : Number.POSITIVE_INFINITY;
  if (playoutBot === "random") return { playouts, depth };
  // A playout's state is resampled already.
  const policy: Effort["policy"] = looksAhead(program, playoutBot)
    ? (runner, turn) => greedyMove(runner, turn, 1)
    : (runner, { state, seat, moves }) => runner.ownBot(playoutBot, state, seat, moves);
  return { playouts, depth, policy };
}

function think(runner: Runner, player: DefinedPlayer, turn: Turn): unknown {
  const { state, seat, moves } = turn;
  if (player.bot === "mcts") return search(runner, turn, effortOf(runner.program, player));
  if (looksAhead(runner.program, player.bot)) return greedyMove(runner, turn);
  return runner.ownBot(player.bot as string, runner.resample(state, seat, moves), seat, moves);
}

export function chooseMove(runner: Runner, player: DefinedPlayer, state: unknown, steps: number, seat: Seat): unknown {
  const moves = runner.legal(state, seat);
  const stream = runner.stream.open(Purpose.bot + seat, steps);
  if (player.bot !== "random") return think(runner, player, { state, steps, seat, moves });
  return runner.choosesByLot ? moveByLot(moves, stream) : moves[stream.below(moves.length)];
}
