/**
 * The `mcts` bot: single-observer information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
 * A node stands for a sequence of moves, whatever the dice and the hidden cards were. Each playout starts from a
 * resampled state and rolls its own dice, from the bot's stream, so the search never sees what is hidden or to come.
 */
import type { Seat } from "../core/outcome.ts";
import { firstSeatsOf } from "../core/scoresheet.ts";
import { leadOf } from "../core/sides.ts";
import { ln } from "../core/statistics/elementary.ts";
import { GOES_ON, type Runner, type Turn } from "./runner.ts";

/** UCB1's constant, for rewards from 0 to 1. */
const EXPLORATION = 0.7;

const logarithms: number[] = [0];

function logarithm(count: number): number {
  while (logarithms.length <= count) logarithms.push(ln(logarithms.length));
  return logarithms[count];
}

class Node {
  visits = 0;
  /** How often its move was legal when its parent was visited. UCB1 uses this in place of the parent's visits. */
  offers = 1;
  /** The shares of the point that `seat` took. */
  reward = 0;
  /** By the seat that moves, which chance may decide, and then by move. */
  readonly children: Map<unknown, Node>[] = [];

  constructor(readonly seat: Seat) {}
}

/** Equal moves have equal keys. */
function keyOf(move: unknown): unknown {
  return typeof move === "object" ? JSON.stringify(move) : move;
}

/** Adds the next node to `path`, and gives its move: one not yet tried here, or else the best by UCB1. */
function descend(runner: Runner, path: Node[], seat: Seat, moves: readonly unknown[]): unknown {
  const parent = path[path.length - 1];
  parent.children[seat] ??= new Map();
  const children = parent.children[seat];
  const untried: unknown[] = [];
  let [best, bestMove, bestBound] = [parent, moves[0], -1];
  for (const move of moves) {
    const child = children.get(keyOf(move));
    if (!child) {
      untried.push(move);
      continue;
    }
    const bound = child.reward / child.visits + EXPLORATION * Math.sqrt(logarithm(++child.offers) / child.visits);
    if (bound <= bestBound) continue;
    best = child;
    bestMove = move;
    bestBound = bound;
  }
  if (untried.length > 0) {
    best = new Node(seat);
    bestMove = runner.stream.pick(untried);
    children.set(keyOf(bestMove), best);
  }
  path.push(best);
  return bestMove;
}

export interface Effort {
  readonly playouts: number;
  /** A playout that has left the tree stops this many moves after the search's start. */
  readonly depth: number;
  /** Chooses the moves beyond the tree. Without it they are random. */
  readonly policy?: (runner: Runner, turn: Turn) => unknown;
}

/** Turns the leads at which playouts stop into rewards. `evaluate` has no unit, so each is held against the others. */
class Judge {
  private readonly sums: Float64Array;
  private readonly deviations: Float64Array;
  private count = 0;

  constructor(private readonly rivals: readonly number[]) {
    this.sums = new Float64Array(rivals.length);
    this.deviations = new Float64Array(rivals.length);
  }

  /** By seat: a half for the mean lead so far, and always between a loss and a win. */
  rewards(values: readonly number[]): number[] {
    const count = ++this.count;
    return this.rivals.map((rivals, seat) => {
      const lead = leadOf(values, seat, rivals);
      this.sums[seat] += lead;
      const gain = lead - this.sums[seat] / count;
      this.deviations[seat] += Math.abs(gain);
      return gain === 0 ? 0.5 : 0.5 + gain / (Math.abs(gain) + this.deviations[seat] / count) / 2;
    });
  }
}

/** Follows the tree until it adds a node, plays on, and credits the nodes on the way. */
function playout(runner: Runner, root: Node, turn: Turn, { depth, policy }: Effort, judge: Judge): void {
  const path = [root];
  let { steps, seat, moves } = turn;
  let state = runner.resample(turn.state, seat, moves);
  let verdict: number = GOES_ON;
  for (let isInTree = true; ; ) {
    const move = isInTree
      ? descend(runner, path, seat, moves)
      : policy
        ? policy(runner, { state, steps, seat, moves })
        : moves[runner.stream.below(moves.length)];
    isInTree &&= path[path.length - 1].visits > 0;
    state = runner.step(state, move, seat);
    verdict = runner.verdict(state, ++steps, seat);
    if (verdict !== GOES_ON || (!isInTree && steps - turn.steps >= depth)) break;
    seat = runner.toMove(state, steps, seat);
    moves = runner.legal(state, seat);
  }
  const rewards = verdict === GOES_ON ? judge.rewards(runner.evaluate(state)) : null;
  const first = firstSeatsOf(verdict);
  for (const node of path) {
    node.visits++;
    node.reward += rewards ? rewards[node.seat] : runner.outcomes.shareOf(first, node.seat);
  }
}

/** The move that was tried most, with ties going to the better reward. It draws from the runner's open stream. */
export function search(runner: Runner, turn: Turn, effort: Effort): unknown {
  const { seat, moves } = turn;
  if (moves.length === 1) return moves[0];
  const root = new Node(seat);
  const judge = new Judge(runner.outcomes.rivals(runner.seats));
  const { isAuditing } = runner;
  for (let count = 0; count < effort.playouts; count++) {
    runner.isAuditing = isAuditing && turn.steps < runner.seats && count === 0;
    playout(runner, root, turn, effort, judge);
  }
  runner.isAuditing = isAuditing;

  // The map is in the order of first tries, which is random, so a tie favours no place in the list of moves.
  const tried = [...root.children[seat]];
  const [key] = tried.reduce((best, each) =>
    (each[1].visits - best[1].visits || each[1].reward - best[1].reward) > 0 ? each : best,
  );
  return moves.find((move) => keyOf(move) === key);
}
