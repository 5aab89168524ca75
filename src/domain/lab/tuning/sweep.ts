/**
 * Evens out the seats by moving many items at once. One item is in few deals, so a sheet needs many edits, and a trial
 * of each would cost too much. A forecast ranks them all, and only the batch that it suggests gets a trial.
 */
import { distanceFrom } from "../verdict.ts";
import { clamped, type Dial, type Move } from "./parameters.ts";
import type { Effort, Position, Trials } from "./trials.ts";

const STRIDES = [1, 3, 8];
/** For a turn after one that failed. */
const LONG_STRIDES = [2, 20, 100, 1000];
/** The share of the first gap that a turn sets out to close, and how much that grows as the work runs out. */
const BITE = 1 / 12;
const HURRY = 6;
/** A batch that gains this share of its goal is long enough. */
const ENOUGH = 0.7;
/** The share of the moves that get a second, longer forecast, since the best of many rough figures is flattered. */
const FINALISTS = 1 / 6;
/** The share of the steps that a retreat takes back. */
const RETREAT = 0.15;
/** Once the bands are met, the work past this share is left for trimming single steps. */
const MAX_SHARE = 0.85;
/** The failed turns in a row that end the sweep. */
const PATIENCE = 4;

interface Prospect extends Move {
  /** What it does to seat 0's score, where towards the band is positive. */
  readonly gain: number;
  /** The steps that it adds. */
  readonly steps: number;
}

/** What seat 0's score must gain to reach its aim. */
function seatMiss({ marks }: Position): number {
  const seat = marks.find(({ band }) => band === "seatScore");
  return seat ? Math.sign(seat.aim[0] - seat.value) * distanceFrom(seat.value, seat.aim) : 0;
}

/** A move that adds no step counts as half of one. */
function merit({ gain, steps }: Prospect): number {
  return gain / Math.max(0.5, steps);
}

export class Sweep {
  private readonly open: number[];

  constructor(
    private readonly dials: readonly Dial[],
    private readonly trials: Trials,
    private readonly effort: Effort,
  ) {
    this.open = dials.flatMap(({ kind }, dial) => (kind === "item" ? dial : []));
  }

  /** Advances until the bands are met, then retreats and advances again by turns, and returns the best that it saw. */
  from(start: Position): Position {
    const { trials } = this;
    const gap = seatMiss(start);
    let best = start;
    let position = start;
    let failures = 0;
    while (gap !== 0 && failures < PATIENCE && (best.miss > 0 || trials.shareSpent < MAX_SHARE)) {
      const miss = seatMiss(position);
      // What is left is another band's, of which a forecast knows nothing.
      if (miss === 0 && position.miss > 0) break;
      const bite = BITE * (best.miss > 0 ? 1 + HURRY * trials.shareSpent : 1);
      const goal = Math.sign(miss) * Math.min(Math.abs(miss), bite * Math.abs(gap));
      const strides = failures % 2 === 0 ? STRIDES : LONG_STRIDES;
      const next = miss === 0 ? this.retreat(position, Math.sign(gap)) : this.advance(position, goal, strides);
      failures = next ? 0 : failures + 1;
      position = next ?? position;
      if ((position.miss - best.miss || position.steps - best.steps) < 0) best = position;
    }
    return best;
  }

  private prospects({ settings }: Position, moves: Move[], direction: number): Prospect[] {
    const changes = this.trials.forecast(settings, moves, this.effort.forecast) ?? [];
    return changes.map((change, at) => {
      const { dial, to } = moves[at];
      return { dial, to, gain: change * direction, steps: Math.abs(to) - Math.abs(settings[dial]) };
    });
  }

  /** The first of each item's moves, since each was forecast alone. */
  private oneToAnItem(moves: readonly Prospect[]): Prospect[] {
    const items = moves.map(({ dial }) => this.dials[dial].index);
    return moves.filter((_, at) => items.indexOf(items[at]) === at);
  }

  private after({ settings }: Position, moves: readonly Move[]): Position | null {
    const moved = [...settings];
    for (const { dial, to } of moves) moved[dial] = to;
    return this.trials.positionAt(moved, this.effort.look);
  }

  /** Tries to add `goal` to seat 0's score, by the moves that gain most for each step, one to an item. */
  private advance(from: Position, goal: number, strides: readonly number[]): Position | null {
    const moves = this.open.flatMap((dial) => {
      const now = from.settings[dial];
      const reachable = strides.flatMap((by) => [now + by, now - by]).map((to) => clamped(this.dials[dial], to));
      return [...new Set(reachable)].filter((to) => to !== now).map((to) => ({ dial, to }));
    });
    const ranked = (running: Move[]): Prospect[] =>
      this.prospects(from, running, Math.sign(goal))
        .filter(({ gain }) => gain > 0)
        .sort((a, b) => merit(b) - merit(a));
    const finalists = ranked(ranked(moves).slice(0, Math.ceil(moves.length * FINALISTS)));

    const queue = this.oneToAnItem(finalists);
    let size = 0;
    for (let gained = 0; size < queue.length && gained < Math.abs(goal); size++) gained += queue[size].gain;
    // Gains do not quite add up, so the batch is halved until it helps, or doubled while it falls short.
    let best: Position | null = null;
    for (; size > 0; size = best ? size * 2 : size >> 1) {
      const next = this.after(from, queue.slice(0, size));
      if (next && next.miss < (best ?? from).miss) best = next;
      else if (best) break;
      if (best && (best.miss === 0 || from.miss - best.miss > ENOUGH * Math.abs(goal) || size >= queue.length)) break;
    }
    return best;
  }

  /** Takes back the steps that do least. */
  private retreat(from: Position, direction: number): Position | null {
    const moves = this.open.flatMap((dial) => {
      const now = from.settings[dial];
      const home = clamped(this.dials[dial], 0);
      const nearer = [home, Math.trunc((now + home) / 2), clamped(this.dials[dial], now - Math.sign(now))];
      return now === home ? [] : [...new Set(nearer)].map((to) => ({ dial, to }));
    });
    const ranked = this.prospects(from, moves, direction).sort((a, b) => a.gain / a.steps - b.gain / b.steps);
    const batch: Prospect[] = [];
    let saved = 0;
    for (const move of this.oneToAnItem(ranked)) {
      if (saved >= RETREAT * from.steps) break;
      batch.push(move);
      saved -= move.steps;
    }
    return batch.length > 0 ? this.after(from, batch) : null;
  }
}
