/**
 * The search for a small edit, by stepwise selection. Forward selection adds edits until the bands are met: successive
 * halving finds the moves that help most, and matching pursuit combines them. Backward elimination then takes back
 * what the bands can do without. No step depends on how many threads did the work.
 */
import type { Stream } from "../../core/random.ts";
import { distanceFrom } from "../verdict.ts";
import { beyondLuck, type Goal, lossOf } from "./loss.ts";
import {
  afterMoves,
  isItem,
  type Move,
  matchingPursuit,
  movesOf,
  type Position,
  retreatsOf,
  type SearchSpace,
  sizeOfEdits,
} from "./moves.ts";
import type { Settings } from "./parameters.ts";
import { FINALISTS, Screening } from "./screening.ts";
import type { Staged, TrialFigures } from "./tasks.ts";
import type { Trials } from "./trials.ts";

/** The share of the budget for one pass. It doubles after a pass that finds nothing. */
const FIRST_ALLOWANCE = 1 / 24;
/** A pass of fewer rounds than this is mostly luck, so in a costly game one pass may take up to this share. */
const MIN_PASS_ROUNDS = 10_000;
const SCARCE_ALLOWANCE = 1 / 3;
/** The allowance also doubles, up to the first of these shares, after a pass that leaves more than the second of the loss. */
const MAX_ALLOWANCE = 1 / 8;
const SLOW_PROGRESS = 0.6;
/** The failed passes in a row that end forward selection, and the one of them that looks beyond the culprits. */
const MAX_FAILURES = 4;
const BROAD_PASS = 2;
/** A first pass aims at the figures that miss by this share of the worst miss. The others may be its side effects. */
const MIN_SHARE_OF_WORST = 1 / 3;
/** A pass must remove this share of the loss, or a hopeless search would pile up edits for nothing. */
const MIN_GAIN = 0.02;
/** The share of a pass's best gain for which one move is taken without the others. */
const DOMINANT_SHARE = 0.6;
/** An item acts only where it is dealt. Where not all moves can be tried, other parameters get this many times as many. */
const NON_ITEM_PRIORITY = 4;

/** The first move, the first two, four and so on, and all of them. Changes do not quite add up, so each gets a trial. */
function prefixesOf(moves: readonly Move[]): Move[][] {
  const prefixes: Move[][] = [];
  for (let length = 1; length < 2 * moves.length; length *= 2) prefixes.push(moves.slice(0, length));
  return prefixes;
}

/** The goals that a pass aims at, and the position as that pass judges it. */
function aimOf(position: Position, failures: number): { missed: Goal[]; from: Position } {
  const misses = position.goals.map(({ range, weight }, at) => weight * distanceFrom(position.values[at], range));
  const least = failures === 0 ? MIN_SHARE_OF_WORST * misses.reduce((a, b) => Math.max(a, b)) : Number.MIN_VALUE;
  const missed = position.goals.filter((_, at) => misses[at] >= least);
  // An item that is far too strong masks the others' effects. That they grow as it is mended is no reason to keep it.
  const masks = missed.some(({ band }) => band === "itemEffect");
  const goals = position.goals.map((goal, at) =>
    masks && goal.band === "itemEffect" && misses[at] < least ? { ...goal, weight: 0 } : goal,
  );
  return { missed, from: { ...position, goals, loss: lossOf(goals, position.values) } };
}

/** What a pass of forward selection found, if anything. */
interface Pass {
  readonly settings: Settings | null;
  readonly byForecast: boolean;
}

export class Search {
  private goals: readonly Goal[] | undefined;
  private allowance: number;
  /** Whether the last pass had a move towards the bands that only the guard on undecided battles held back. */
  wasGuarded = false;

  constructor(
    private readonly space: SearchSpace,
    private readonly trials: Trials,
    private readonly lots: Stream,
    private readonly goalsFor: (start: TrialFigures) => Goal[],
  ) {
    const { work, workPerRound } = trials.budget;
    this.allowance = Math.max(
      FIRST_ALLOWANCE * work,
      Math.min(SCARCE_ALLOWANCE * work, MIN_PASS_ROUNDS * workPerRound),
    );
  }

  /** The smallest settings found that meet the bands, or else the closest. */
  *run(start: Settings): Staged<Settings> {
    const { trials } = this;
    let position = yield* this.positionAt(start);
    if (!position) return start;
    for (let failures = 0; position.loss > 0 && failures < MAX_FAILURES && trials.left > trials.costOf(0); ) {
      this.allowance = Math.min(this.allowance, trials.left / 2);
      const { settings, byForecast }: Pass = yield* this.forward(position, failures);
      if (!settings) {
        failures++;
        this.allowance *= 2;
        continue;
      }
      const next: Position | null = yield* this.positionAt(settings);
      if (!next) return settings;
      if (!byForecast && next.loss > SLOW_PROGRESS * position.loss) {
        this.allowance = Math.max(this.allowance, Math.min(2 * this.allowance, MAX_ALLOWANCE * trials.budget.work));
      }
      [position, failures] = [next, 0];
    }
    for (let next: Position | null = position; next; next = yield* this.backward(position)) position = next;
    return position.settings;
  }

  /** Plays on until some figure clearly misses its goal, or the rounds are as many as a search gives. */
  private *positionAt(settings: Settings): Staged<Position | null> {
    const { trials } = this;
    let position: Position | null = null;
    for (let level = trials.levelWithin(this.allowance / 4, 1); level <= trials.topLevel && !position?.loss; level++) {
      const figures = (yield* trials.measure([settings], level))?.[0];
      if (!figures) break;
      this.goals ??= this.goalsFor(figures);
      if (figures.values.length !== this.goals.length) break;
      const goals = level < trials.topLevel ? beyondLuck(this.goals, figures) : this.goals;
      position = { settings, values: figures.values, goals, loss: lossOf(goals, figures.values) };
    }
    return position;
  }

  /** The parameters for a pass: those of the items and players that miss their bands, or else all that may change. */
  private suspects({ settings }: Position, missed: readonly Goal[], failures: number): number[] {
    const { space } = this;
    const mayAdd = settings.filter(Boolean).length < space.maxEdits;
    const open = settings.flatMap((setting, at) => (mayAdd || setting !== 0 ? at : []));
    const isCulprit = (at: number): boolean => missed.some(({ owner }) => owner === space.parameters[at].owner);
    if (failures !== BROAD_PASS && open.some(isCulprit)) return open.filter(isCulprit);
    // Any item's effect can be shrunk by making another item worse than it, which mends nothing.
    const sparesItems = missed.every(({ band }) => band === "itemEffect");
    return open.filter((at) => isCulprit(at) || !(sparesItems && isItem(space, at)));
  }

  /** Every parameter's likeliest moves come before any one's next, and lots decide among equals. */
  private movesFor(from: Position, parameters: number[], failures: number): Move[] {
    const pace = (parameter: number): number => (isItem(this.space, parameter) ? NON_ITEM_PRIORITY : 1);
    this.lots.shuffle(parameters);
    return parameters
      .sort((a, b) => pace(a) - pace(b))
      .flatMap((parameter) => movesOf(this.space, from.settings, parameter, failures))
      .flatMap((moves) => moves.map((move, place) => ({ move, turn: place * pace(move.parameter) })))
      .sort((a, b) => a.turn - b.turn)
      .map(({ move }) => move);
  }

  /** One pass of forward selection. */
  private *forward(position: Position, failures: number): Staged<Pass> {
    const { space, trials, allowance } = this;
    const { missed, from } = aimOf(position, failures);
    const screening = new Screening(
      space,
      trials,
      from,
      missed.every(({ band }) => band === "itemEffect"),
    );
    const moves = this.movesFor(from, this.suspects(from, missed, failures), failures);
    const affordable = Math.max(FINALISTS / 2, Math.floor(allowance / 2 / trials.costOf(0)));

    // One item is in few deals, so evening the seats by items takes many edits, and a trial of each costs too much.
    const needsForecast =
      failures < BROAD_PASS && moves.length > affordable / 2 && missed.every(({ band }) => band === "seatScore");
    const isForecast = (move: Move): boolean =>
      needsForecast && trials.budget.forecastWork !== undefined && isItem(space, move.parameter);
    const played = screening
      .grouped(moves.filter((move) => !isForecast(move)))
      .slice(0, affordable)
      .flat();
    // What acts on every deal may spare all those edits, so it has the first pass to itself.
    const forecast = failures > 0 || played.length === 0 ? moves.filter(isForecast) : [];
    const finalists = [
      ...(yield* screening.successiveHalving(played, allowance)),
      ...(yield* screening.forecast(forecast)),
    ];

    this.wasGuarded = screening.wasGuarded;
    const options = [
      ...prefixesOf(matchingPursuit(space, from, finalists)),
      ...finalists.slice(0, 2).map((move) => [move]),
    ];
    return { settings: yield* this.bestOf(options, from, screening), byForecast: forecast.length > 0 };
  }

  /** Gives each list of moves a trial. Of those that gain about the most, it takes the smallest. */
  private *bestOf(options: readonly Move[][], from: Position, screening: Screening): Staged<Settings | null> {
    const { space, trials } = this;
    const candidates = options.map((moves) => afterMoves(space, from.settings, moves));
    const changes = yield* screening.changes(candidates, trials.levelWithin(this.allowance / 2, candidates.length));
    const gains = changes.map((change) => (change ? from.loss - lossOf(from.goals, from.values, change) : 0));
    const best = Math.max(0, ...gains);
    if (best < MIN_GAIN * from.loss) return null;
    // One move that does most of the job goes alone, since a little more of it may do the rest.
    const alone = Math.max(0, ...gains.filter((_, at) => options[at].length === 1));
    const wanted = alone >= DOMINANT_SHARE * best ? alone : best;
    return candidates
      .filter((_, at) => gains[at] > 0 && Math.abs(gains[at] - wanted) <= MIN_GAIN * from.loss)
      .reduce((a, b) => (sizeOfEdits(space, b) < sizeOfEdits(space, a) ? b : a));
  }

  /** One pass of backward elimination: takes back as much as it can, with no more loss than there is. */
  private *backward(from: Position): Staged<Position | null> {
    const { space, trials } = this;
    const { settings, values, goals, loss } = from;
    const screening = new Screening(
      space,
      trials,
      from,
      goals.every(({ band }) => !band || band === "itemEffect"),
    );
    const moves = retreatsOf(space, settings);
    const tried = yield* screening.tried(moves, trials.levelWithin(trials.left / 4, screening.grouped(moves).length));
    const sizeAfter = ({ parameter, to }: Move): number => sizeOfEdits(space, settings.with(parameter, to));

    const undone: Move[] = [];
    let predicted = values;
    for (const move of tried.sort((a, b) => sizeAfter(a) - sizeAfter(b))) {
      const isTaken = undone.some(({ parameter }) => parameter === move.parameter);
      if (isTaken || lossOf(goals, predicted, move.change) > loss) continue;
      undone.push(move);
      predicted = predicted.map((value, at) => value + move.change[at]);
    }
    for (const prefix of prefixesOf(undone).reverse()) {
      const smaller = afterMoves(space, settings, prefix);
      if (sizeOfEdits(space, smaller) >= sizeOfEdits(space, settings)) continue;
      const after = (yield* trials.measure([smaller], trials.topLevel))?.[0]?.values;
      if (after?.length === values.length && lossOf(goals, after) <= loss) {
        return { settings: smaller, values: after, goals, loss: lossOf(goals, after) };
      }
    }
    return null;
  }
}
