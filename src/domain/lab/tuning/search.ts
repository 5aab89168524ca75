/**
 * The search for the smallest edit. It descends greedily, by the move that gains most for each step, until the bands
 * are met. Then it undoes one edit at a time and descends again, to see if another way is shorter.
 */
import type { Stream } from "../../core/random.ts";
import { clamped, type Dial, type Move, type Settings, stepsOf, totalSteps } from "./parameters.ts";
import { Sweep } from "./sweep.ts";
import { type Effort, missOf, type Position, type Trials } from "./trials.ts";

/** Steps at a time. Long strides get across flat ground, such as a game that one seat always wins. */
const STRIDES = [1, 3];
const LONG_STRIDES = [2, 8, 16, 64];
const BOLD_STRIDES = [3, 8];
const FOLLOWING_STRIDES = [1, 2, 3];

/** A move must gain this much for each step, or a hopeless search would pile up edits for nothing. */
const LEAST_GAIN = 0.0002;
/** A detour may run this many steps over the best so far, since trimming often takes more back. */
const SLACK = 2;
/** The share of the work that a search may spend before it has to show progress. */
const HEAD_START = 0.06;
/** And the further share that getting all the way may take. */
const PACE = 0.85;
const FINALISTS = 2;
const PROMISING = 5;
/** The moves that did well are tried first for this many turns, before all are tried again. */
const TURNS_A_SURVEY = 3;

/** How one descent goes. */
interface Course {
  readonly mostSteps: number;
  /** The dials that it leaves alone. */
  readonly barred?: readonly number[];
  /** Whether it takes the move that gains most however long it is, which finds what small gains lead away from. */
  readonly isBold?: boolean;
}

/** Of two that meet the bands, the one with fewer steps, and then with fewer edits. */
function isBetter(found: Position, best: Position): boolean {
  if (best.miss > 0)
    return found.miss === 0 || found.miss < best.miss - LEAST_GAIN * Math.max(1, found.steps - best.steps);
  const edits = ({ settings }: Position): number => settings.filter((setting) => setting !== 0).length;
  return found.miss === 0 && (found.steps - best.steps || edits(found) - edits(best)) < 0;
}

export class Search {
  constructor(
    private readonly dials: readonly Dial[],
    private readonly trials: Trials,
    private readonly effort: Effort,
    private readonly lots: Stream,
  ) {}

  /** The shortest settings found that meet the bands, or else the closest. */
  run(): Settings {
    const unedited = this.dials.map(() => 0);
    this.positionAt(unedited);
    const start = this.positionAt(unedited.map((_, dial) => clamped(this.dials[dial], 0)));
    if (!start) return unedited;
    let best = this.trimmed(this.descend(this.swept(start), { mostSteps: Number.POSITIVE_INFINITY }));
    for (let better = this.detour(best); better; better = this.detour(best)) best = better;
    return best.settings;
  }

  /** Where a turn can try too few of the items' moves, a sweep goes first, after any dials that reach every deal. */
  private swept(start: Position): Position {
    const items = this.dials.flatMap(({ kind }, dial) => (kind === "item" ? dial : []));
    if (2 * items.length <= this.effort.moves) return start;
    const rest = this.descend(start, { mostSteps: Number.POSITIVE_INFINITY, barred: items });
    return new Sweep(this.dials, this.trials, this.effort).from(rest);
  }

  private positionAt(settings: Settings): Position | null {
    return this.trials.positionAt(settings, this.effort.look);
  }

  /** Looks for a better position by way of undoing an edit, which is then barred, or all of them, for a bold new start. */
  private detour(best: Position): Position | null {
    const limit = best.miss === 0 ? best.steps + SLACK : Number.POSITIVE_INFINITY;
    const edited = best.settings.flatMap((setting, dial) => (setting === clamped(this.dials[dial], 0) ? [] : dial));
    edited.sort((a, b) => Math.abs(best.settings[a]) - Math.abs(best.settings[b]));
    const singles = edited.map((dial) => [dial]);
    const undoings = best.miss === 0 ? [...singles, edited] : [edited, ...singles];
    for (const undone of undoings) {
      const from = this.positionAt(
        best.settings.map((each, dial) => (undone.includes(dial) ? clamped(this.dials[dial], 0) : each)),
      );
      if (!from) continue;
      const course = undone === edited ? { mostSteps: limit, isBold: true } : { mostSteps: limit, barred: undone };
      const found = this.trimmed(this.descend(from, course));
      if (isBetter(found, best)) return found;
    }
    return null;
  }

  /** Takes back every step that the bands can do without. */
  private trimmed(position: Position): Position {
    if (position.miss > 0) return position;
    for (const [dial, setting] of position.settings.entries()) {
      const to = clamped(this.dials[dial], this.dials[dial].choices ? 0 : setting - Math.sign(setting));
      const shorter = to === setting ? null : this.positionAt(position.settings.with(dial, to));
      if (shorter?.miss === 0) return this.trimmed(shorter);
    }
    return position;
  }

  private descend(start: Position, planned: Course): Position {
    const { mostSteps, barred } = planned;
    const open = this.dials.flatMap((_, dial) => (barred?.includes(dial) ? [] : dial));
    let position = start;
    let promising: number[] = [];
    for (let turn = 0; position.miss > 0 && !this.trials.isSpent; turn++) {
      // Until the bands have been met once, a search that spends faster than it gains must hurry.
      const progress = 1 - position.miss / start.miss;
      const isLate = mostSteps === Number.POSITIVE_INFINITY && this.trials.shareSpent > HEAD_START + PACE * progress;
      const course = { ...planned, isBold: planned.isBold || isLate };
      const usual = course.isBold ? BOLD_STRIDES : STRIDES;
      // A survey may afford only some of the moves, so one that finds nothing is not the end.
      const attempts: [number[], number[]][] = [
        [turn % TURNS_A_SURVEY === 0 ? [] : promising, course.isBold ? BOLD_STRIDES : FOLLOWING_STRIDES],
        ...[usual, usual, STRIDES, LONG_STRIDES].map((strides): [number[], number[]] => [open, strides]),
      ];
      let next: Position | undefined;
      for (const [dials, strides] of attempts) {
        const ranked = this.race(position, this.movesFrom(position, dials, strides, mostSteps), course);
        if (dials === open) promising = [...new Set(ranked.map(({ dial }) => dial))].slice(0, PROMISING);
        next = this.firstThatHolds(position, ranked.slice(0, FINALISTS), course);
        if (next) break;
      }
      if (!next) break;
      position = next;
    }
    return position;
  }

  private movesFrom({ settings, steps }: Position, dials: number[], strides: number[], mostSteps: number): Move[] {
    const moves = dials.flatMap((dial) => {
      const { choices } = this.dials[dial];
      const others = steps - stepsOf(this.dials[dial], settings[dial]);
      const reachable = choices
        ? [0, ...choices.map((_, choice) => choice + 1)]
        : strides.flatMap((stride) => [stride, -stride].map((by) => clamped(this.dials[dial], settings[dial] + by)));
      return [...new Set(reachable)]
        .filter((to) => to !== settings[dial] && others + stepsOf(this.dials[dial], to) <= mostSteps)
        .map((to) => ({ dial, to }));
    });
    if (moves.length <= this.effort.moves) return moves;
    const order = moves.map((_, index) => index);
    this.lots.shuffle(order);
    return order.slice(0, this.effort.moves).map((index) => moves[index]);
  }

  /** What a move gains for each step that it adds. One that adds none counts as half a step. */
  private merit(from: Position, miss: number, settings: Settings, { isBold }: Course): number {
    const steps = Math.max(0.5, totalSteps(this.dials, settings) - from.steps);
    return (from.miss - miss) / (isBold ? Math.sqrt(steps) : steps);
  }

  /** A short trial is poor at a figure but good at a change, so its change is added to the figure already known. */
  private promise(from: Position, { dial, to }: Move, rounds: number, course: Course): number {
    const settings = from.settings.with(dial, to);
    const [before, after] = [from.settings, settings].map((each) => this.trials.marks(each, rounds));
    if (!before || !after) return Number.NEGATIVE_INFINITY;
    const marks = from.marks.map((mark, at) => ({ ...mark, value: mark.value + after[at].value - before[at].value }));
    return this.merit(from, missOf(marks), settings, course);
  }

  /** Each heat keeps the best quarter of the moves, and gives them four times the rounds. Returns them best first. */
  private race(from: Position, moves: Move[], course: Course): Move[] {
    let running = moves;
    let beaten: Move[] = [];
    for (let rounds = this.effort.glance; running.length > 1 && rounds <= this.effort.look; rounds *= 4) {
      const ranked = running
        .map((move) => ({ move, promise: this.promise(from, move, rounds, course) }))
        .filter(({ promise }) => promise > Number.NEGATIVE_INFINITY)
        .sort((a, b) => b.promise - a.promise)
        .map(({ move }) => move);
      running = ranked.slice(0, Math.ceil(ranked.length / 4));
      beaten = [...ranked.slice(running.length), ...beaten];
    }
    return [...running, ...beaten];
  }

  private firstThatHolds(from: Position, moves: Move[], course: Course): Position | undefined {
    for (const { dial, to } of moves) {
      const next = this.positionAt(from.settings.with(dial, to));
      if (!next) continue;
      const gainAStep = this.merit(from, next.miss, next.settings, { ...course, isBold: false });
      if (next.miss === 0 || gainAStep > LEAST_GAIN) return next;
    }
    return undefined;
  }
}
