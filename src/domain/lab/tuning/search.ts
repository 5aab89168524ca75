/**
 * The search for a small edit, by stepwise selection. Forward selection adds edits until the bands are met: successive
 * halving finds the moves that help most, and matching pursuit combines them. Backward elimination then takes back
 * what the bands can do without. No step depends on how many threads did the work.
 */

import type { Stream } from "../../core/random.ts";
import { distanceFrom } from "../verdict.ts";
import type { Goal } from "./loss.ts";
import { beyondLuck, lossOf } from "./loss.ts";
import type { Limits } from "./order.ts";
import type { Parameter, Settings } from "./parameters.ts";
import { clamped, stepsOf } from "./parameters.ts";
import type { Staged, TrialFigures } from "./tasks.ts";
import type { Trials } from "./trials.ts";

/** The share of the budget for one pass. It doubles after a pass that finds nothing. */
const FIRST_ALLOWANCE = 1 / 24;
/** It also doubles, up to this share, after a pass that leaves more than this share of the loss. */
const MAX_ALLOWANCE = 1 / 8;
const SLOW_PROGRESS = 0.6;
/** Successive halving stops at this many moves. */
const FINALISTS = 16;
/** The share of the budget for one forecast, and the share of its moves that get a second. */
const FORECAST_SHARE = 0.02;
const FORECAST_FINALISTS = 1 / 6;
/** A further edit counts as this many steps, so that few edits are preferred. */
const EDIT_STEPS = 3;
/** A move that brings a value nearer to its peers' counts for this much more, since it is likelier to mend the cause. */
const TOWARDS_PEERS = 1.5;
/** A pass aims at the figures that miss by at least this share of the worst miss. The others may be its side effects. */
const MIN_SHARE_OF_WORST = 1 / 3;
/** A pass must remove this share of the loss, or a hopeless search would pile up edits for nothing. */
const MIN_GAIN = 0.02;
/** The share of a pass's best gain for which one move is taken without the others. */
const DOMINANT_SHARE = 0.6;

interface Move {
  readonly parameter: number;
  readonly to: number;
}

/** A move, and what it did to each figure on the same rounds. */
interface Tried extends Move {
  readonly change: readonly number[];
}

interface Position {
  readonly settings: Settings;
  readonly values: readonly number[];
  /** As far as this position's figures can tell. */
  readonly goals: readonly Goal[];
  readonly loss: number;
}

export interface SearchSpace {
  readonly parameters: readonly Parameter[];
  readonly limits: Limits;
  readonly maxEdits: number;
  readonly trials: Trials;
  readonly lots: Stream;
  goalsFor(start: TrialFigures): Goal[];
}

export class Search {
  private goals: readonly Goal[] | undefined;
  private readonly owners: readonly string[];
  private allowance: number;
  private wasForecast = false;

  constructor(private readonly space: SearchSpace) {
    this.owners = space.parameters.map(({ kind, index, field }) => `${kind} ${index ?? field}`);
    this.allowance = FIRST_ALLOWANCE * space.trials.budget.work;
  }

  /** The smallest settings found that meet the bands, or else the closest. */
  *run(start: Settings): Staged<Settings> {
    const { trials } = this.space;
    let position = yield* this.positionAt(start);
    if (!position) return start;
    for (let failures = 0; position.loss > 0 && this.allowance <= 2 * trials.budget.work; ) {
      this.allowance = Math.min(this.allowance, trials.left / 2);
      const settings: Settings | null = yield* this.forward(position, failures);
      const next: Position | null = settings && (yield* this.positionAt(settings));
      if (settings && !next) return settings;
      if (next && !this.wasForecast && next.loss > SLOW_PROGRESS * position.loss)
        this.allowance = Math.min(2 * this.allowance, MAX_ALLOWANCE * trials.budget.work);
      if (next) [position, failures] = [next, 0];
      else if (++failures > 3 || trials.left < 4 * trials.costOf(0)) break;
      else this.allowance *= 2;
    }
    for (let next: Position | null = position; next; next = yield* this.backward(position)) position = next;
    return position.settings;
  }

  /** Plays on until some figure clearly misses its goal, or the rounds are as many as a search gives. */
  private *positionAt(settings: Settings): Staged<Position | null> {
    const { trials, goalsFor } = this.space;
    let position: Position | null = null;
    for (let level = trials.levelWithin(this.allowance, 4); level <= trials.topLevel && !position?.loss; level++) {
      const figures = (yield* trials.measure([settings], level))?.[0];
      if (!figures) break;
      this.goals ??= goalsFor(figures);
      if (figures.values.length !== this.goals.length) break;
      const goals = level < trials.topLevel ? beyondLuck(this.goals, figures) : this.goals;
      position = { settings, values: figures.values, goals, loss: lossOf(goals, figures.values) };
    }
    return position;
  }

  /** Moves that would pass a limit are cut short, and those that would be one edit too many are left out. */
  private after(settings: Settings, moves: readonly Move[]): Settings {
    const { limits, maxEdits } = this.space;
    const moved = [...settings];
    let edits = settings.filter(Boolean).length;
    for (const { parameter, to } of moves) {
      if (moved[parameter] === 0 && edits++ >= maxEdits) continue;
      moved[parameter] = clamped(limits(moved, parameter), to);
    }
    return moved;
  }

  /** The figure that is an item's own effect, or -1. */
  private ownFigure({ goals }: Position, { parameter }: Move): number {
    return this.isItem(parameter) ? goals.findIndex(({ owner }) => owner === this.owners[parameter]) : -1;
  }

  private isItem(parameter: number): boolean {
    return this.space.parameters[parameter].kind === "item";
  }

  /**
   * The moves in groups that share a trial, the earliest moves first. An item's effect can be read whatever the other
   * items do, so where only effects are watched, a group has a move of every item (group testing).
   */
  private grouped(moves: readonly Move[], isShared: boolean): Move[][] {
    const groups: Move[][] = [];
    const shared: Move[][] = [];
    const counts = new Map<string, number>();
    for (const move of moves) {
      const owner = this.owners[move.parameter];
      const place = counts.get(owner) ?? 0;
      counts.set(owner, place + 1);
      if (!isShared || !this.isItem(move.parameter)) groups.push([move]);
      else if (shared[place]) shared[place].push(move);
      else groups.push(shared[shared.push([move]) - 1]);
    }
    return groups;
  }

  /** By candidate: how its figures differ from the position's on the same rounds. `null` where that cannot be had. */
  private *changes(from: Position, candidates: readonly Settings[], level: number): Staged<(number[] | null)[]> {
    const [before, ...measured] = (yield* this.space.trials.measure([from.settings, ...candidates], level)) ?? [];
    return candidates.map((_, at) => {
      const values = measured[at]?.values;
      return before && values?.length === before.values.length
        ? values.map((value, figure) => value - before.values[figure])
        : null;
    });
  }

  private *tried(from: Position, moves: readonly Move[], level: number, isShared: boolean): Staged<Tried[]> {
    const groups = this.grouped(moves, isShared);
    const changes = yield* this.changes(
      from,
      groups.map((group) => this.after(from.settings, group)),
      level,
    );
    return groups.flatMap((group, at) =>
      group.flatMap((move) => {
        const own = isShared ? this.ownFigure(from, move) : -1;
        const change = own < 0 ? changes[at] : changes[at]?.map((value, figure) => (figure === own ? value : 0));
        return change ? { ...move, change } : [];
      }),
    );
  }

  /** Ranks items' moves by the game's own forecast of seat 0's score. The best of many rough figures are flattered, so those get a second. */
  private *forecast(from: Position, moves: readonly Move[]): Staged<Tried[]> {
    const { parameters, trials } = this.space;
    let ranked: Tried[] = moves.map((move) => ({ ...move, change: [] }));
    for (const keep of [Math.ceil(moves.length * FORECAST_FINALISTS), moves.length]) {
      const edits = ranked.map(({ parameter, to }) => {
        const { index, field, valueAt } = parameters[parameter];
        return { item: Number(index), stat: field, value: Number(valueAt(to)) };
      });
      const gains = yield* trials.forecast(from.settings, edits, FORECAST_SHARE * trials.budget.work);
      const tried = gains.map((gain, at) => ({
        ...ranked[at],
        change: from.goals.map(({ band }) => (band === "seatScore" ? gain : 0)),
      }));
      ranked = this.byMerit(from, tried).slice(0, keep);
    }
    return ranked;
  }

  /** The moves that help, the best first. */
  private byMerit(from: Position, moves: readonly Tried[]): Tried[] {
    return moves
      .map((move) => ({ move, merit: this.meritOf(from, move) }))
      .filter(({ merit }) => merit > 0)
      .sort((a, b) => b.merit - a.merit)
      .map(({ move }) => move);
  }

  /** Each direction's strides, doubling from one step. A middling stride comes first, since not all may be affordable. */
  private movesOf({ settings }: Position, parameter: number, failures: number): Move[][] {
    const { origin, step, scale, typical, isChoice } = this.space.parameters[parameter];
    const { least, most } = this.space.limits(settings, parameter);
    const now = settings[parameter];
    // An item neither outgrows the best of its list nor loses a stat, until nothing else has helped.
    const ceiling = this.isItem(parameter) ? Math.max(now, Math.floor((scale * (1 + failures) - origin) / step)) : most;
    const floor =
      this.isItem(parameter) && origin > 0 && failures === 0 ? Math.min(now, 1 - Math.ceil(origin / step)) : least;
    const limits = { least: Math.max(least, floor), most: Math.min(most, ceiling) };
    if (isChoice) return Array.from({ length: most + 1 }, (_, to) => (to === now ? [] : [{ parameter, to }]));
    const size = Math.max(4, Math.abs(origin / step + now), scale / step);
    const longest = size * (2 << failures);
    // Every other pass tries the strides between, in case those stepped over a narrow window.
    const strides = [1];
    for (let stride = 2 + (failures % 2); stride <= longest; stride *= 2) strides.push(stride);
    const middling = now === 0 ? (size * (1 + failures)) / 4 : 1;
    strides.sort((a, b) => Math.max(a / middling, middling / a) - Math.max(b / middling, middling / b));
    // A slip of the fingers is mended by a value like its peers', which may lie between two long strides.
    const usual = now === 0 ? [1, 1.5, 2].map((times) => Math.round((times * typical - origin) / step)) : [];
    return [1, -1].map((direction) => {
      const toUsual = usual.filter((to) => direction * to > middling);
      const ends = [...toUsual, ...strides.map((stride) => now + direction * stride)].map((to) => clamped(limits, to));
      return [...new Set(ends)].filter((to) => to !== now).map((to) => ({ parameter, to }));
    });
  }

  /** What a move gains for its size. The root favours one long move that does the job over several short ones. */
  private meritOf(from: Position, move: Tried): number {
    const { settings, values, goals, loss } = from;
    const own = this.ownFigure(from, move);
    const distance = (change: number): number => distanceFrom(values[own] + change, goals[own].range);
    // An item that misses its band is never moved further from it, whatever that does for the others.
    if (own >= 0 && distance(move.change[own]) > distance(0)) return 0;
    const added = this.sizeOfEdit(move.parameter, move.to) - this.sizeOfEdit(move.parameter, settings[move.parameter]);
    const { origin, step, typical } = this.space.parameters[move.parameter];
    const oddness = (setting: number): number => Math.abs(origin + setting * step - typical);
    const liking = oddness(move.to) < oddness(settings[move.parameter]) ? TOWARDS_PEERS : 1;
    return (liking * (loss - lossOf(goals, values, move.change))) / Math.sqrt(Math.max(1, added));
  }

  /** Each heat keeps the better half of the moves, and doubles their rounds. Every owner's best comes before a second. */
  private *successiveHalving(from: Position, moves: readonly Move[], isShared: boolean): Staged<Tried[]> {
    const { trials } = this.space;
    const trialsFor = (some: readonly Move[]): number => this.grouped(some, isShared).length;
    let running = moves;
    for (let level = trials.levelWithin(this.allowance / 3, trialsFor(moves)); ; level++) {
      const seen = new Map<string, number>();
      const ranked = this.byMerit(from, yield* this.tried(from, running, level, isShared))
        .map((move) => {
          const owner = this.owners[move.parameter];
          seen.set(owner, (seen.get(owner) ?? 0) + 1);
          return { move, rank: Number(seen.get(owner)) };
        })
        .sort((a, b) => a.rank - b.rank);
      const kept = ranked.slice(0, Math.max(FINALISTS, Math.ceil(running.length / 2))).map(({ move }) => move);
      const cost = 2 * trialsFor(kept) * trials.costOf(level);
      if (level === trials.topLevel || cost > this.allowance / 2 || kept.length === 0) return kept;
      running = kept;
    }
  }

  /** Takes the move with most merit, adds its change to the figures, and goes on among the other owners' moves. */
  private matchingPursuit(from: Position, moves: readonly Tried[]): Tried[] {
    const chosen: Tried[] = [];
    for (let position = from, open = moves; open.length > 0 && position.loss > 0; ) {
      const here = position;
      const { move, merit } = open
        .map((each) => ({ move: each, merit: this.meritOf(here, each) }))
        .reduce((a, b) => (b.merit > a.merit ? b : a));
      if (merit <= 0) break;
      chosen.push(move);
      const values = here.values.map((value, at) => value + move.change[at]);
      position = { ...here, values, loss: lossOf(here.goals, values) };
      open = open.filter(({ parameter }) => this.owners[parameter] !== this.owners[move.parameter]);
    }
    return chosen;
  }

  /** The first move, the first two, four and so on, and all of them. Changes do not quite add up, so each gets a trial. */
  private prefixesOf(moves: readonly Move[]): Move[][] {
    const prefixes: Move[][] = [];
    for (let length = 1; length < 2 * moves.length; length *= 2) prefixes.push(moves.slice(0, length));
    return prefixes;
  }

  /** One pass of forward selection. It looks first at the items and players that miss their bands, and then at all. */
  private *forward(position: Position, failures: number): Staged<Settings | null> {
    // An item that is far too strong masks the others' effects. That they grow as it is mended is no reason to keep it.
    const misses = position.goals.map(({ range, weight }, at) => weight * distanceFrom(position.values[at], range));
    const worst = misses.reduce((a, b) => Math.max(a, b));
    const missed = position.goals.filter(
      (_, at) => misses[at] >= (failures === 0 ? MIN_SHARE_OF_WORST * worst : Number.MIN_VALUE),
    );
    const isMasked = (goal: Goal): boolean =>
      goal.band === "itemEffect" && !missed.includes(goal) && missed.some(({ band }) => band === "itemEffect");
    const goals = position.goals.map((goal) => (isMasked(goal) ? { ...goal, weight: 0 } : goal));
    const from = { ...position, goals, loss: lossOf(goals, position.values) };
    const { parameters, trials, lots, maxEdits } = this.space;
    const { settings, values } = from;
    const culprits = new Set(missed.map(({ owner }) => owner));
    const mayAdd = settings.filter(Boolean).length < maxEdits;
    const open = parameters.flatMap((_, at) => (mayAdd || settings[at] !== 0 ? at : []));
    const causes = open.filter((at) => culprits.has(this.owners[at]));
    const isAimed = causes.length > 0 && failures !== 2;
    // Any item's effect can be shrunk by making another item worse than it, which mends nothing.
    const spares = (at: number): boolean =>
      parameters[at].kind === "item" && missed.every(({ owner }) => owner?.startsWith("item"));
    const chosen = isAimed ? causes : open.filter((at) => causes.includes(at) || !spares(at));
    const isShared = missed.every(({ band }) => band === "itemEffect");

    // An item acts only where it is dealt, so where not every move can be tried, the other parameters go first.
    lots.shuffle(chosen);
    const isItem = (at: number): number => Number(this.isItem(at));
    const ladders = chosen.sort((a, b) => isItem(a) - isItem(b)).flatMap((at) => this.movesOf(from, at, failures));
    const ordered = ladders
      .flatMap((ladder) => ladder.map((move, rung) => ({ move, rung: isItem(move.parameter) ? rung : rung / 4 })))
      .sort((a, b) => a.rung - b.rung)
      .map(({ move }) => move);
    const affordable = Math.max(FINALISTS / 2, Math.floor(this.allowance / 2 / trials.costOf(0)));
    // One item is in few deals, so evening the seats by items takes many edits, and a trial of each costs too much.
    const isForecast =
      trials.budget.forecastWork &&
      failures < 2 &&
      missed.every(({ band }) => band === "seatScore") &&
      ordered.length > affordable / 2;
    // What acts on every deal may spare all those edits, so it has the first pass to itself.
    const isItemsTurn = failures > 0 || chosen.every((at) => this.isItem(at));
    const forecast = isForecast && isItemsTurn ? ordered.filter(({ parameter }) => this.isItem(parameter)) : [];
    const moves = this.grouped(
      isForecast ? ordered.filter(({ parameter }) => !this.isItem(parameter)) : ordered,
      isShared,
    )
      .slice(0, affordable)
      .flat();

    this.wasForecast = forecast.length > 0;
    const finalists = [
      ...(moves.length > 0 ? yield* this.successiveHalving(from, moves, isShared) : []),
      ...(forecast.length > 0 ? yield* this.forecast(from, forecast) : []),
    ];
    const pursued = this.matchingPursuit(from, finalists);
    const options = [...this.prefixesOf(pursued), ...finalists.slice(0, 2).map((move) => [move])];
    const candidates = options.map((option) => this.after(settings, option));
    const changes = yield* this.changes(from, candidates, trials.levelWithin(this.allowance / 2, candidates.length));
    const gains = changes.map((change) => (change ? from.loss - lossOf(goals, values, change) : 0));
    const best = Math.max(0, ...gains);
    if (best < MIN_GAIN * from.loss) return null;
    // One move that does most of the job goes alone, since a little more of it may do the rest.
    const alone = Math.max(0, ...gains.filter((_, at) => options[at].length === 1));
    const wanted = alone >= DOMINANT_SHARE * best ? alone : best;
    const enough = candidates.filter((_, at) => gains[at] > 0 && Math.abs(gains[at] - wanted) <= MIN_GAIN * from.loss);
    return enough.reduce((a, b) => (this.sizeOf(b) < this.sizeOf(a) ? b : a));
  }

  private sizeOfEdit(parameter: number, setting: number): number {
    return setting === 0 ? 0 : EDIT_STEPS + stepsOf(this.space.parameters[parameter], setting);
  }

  private sizeOf(settings: Settings): number {
    return settings.reduce((size, setting, parameter) => size + this.sizeOfEdit(parameter, setting), 0);
  }

  /** One pass of backward elimination: takes back as much as it can, with no more loss than there is. */
  private *backward(from: Position): Staged<Position | null> {
    const { parameters, trials } = this.space;
    const { settings, values, goals, loss } = from;
    const moves = settings.flatMap((now, parameter) => {
      const home = clamped(parameters[parameter], 0);
      const ends = parameters[parameter].isChoice
        ? [home]
        : [home, Math.trunc((now + home) / 2), now - Math.ceil(Math.abs(now - home) / 8) * Math.sign(now - home)];
      return now === home ? [] : [...new Set(ends)].map((to) => ({ parameter, to }));
    });
    const isShared = goals.every(({ band }) => band === undefined || band === "itemEffect");
    const level = trials.levelWithin(trials.left / 4, this.grouped(moves, isShared).length);
    const saving = (move: Move): number => this.sizeOf(settings) - this.sizeOf(settings.with(move.parameter, move.to));
    const tried = (yield* this.tried(from, moves, level, isShared)).sort((a, b) => saving(b) - saving(a));

    const undone: Move[] = [];
    let predicted = values;
    for (const move of tried) {
      if (undone.some(({ parameter }) => parameter === move.parameter) || lossOf(goals, predicted, move.change) > loss)
        continue;
      undone.push(move);
      predicted = predicted.map((value, at) => value + move.change[at]);
    }
    for (const prefix of this.prefixesOf(undone).reverse()) {
      const smaller = this.after(settings, prefix);
      const figures = (yield* trials.measure([smaller], trials.topLevel))?.[0];
      if (!figures || figures.values.length !== values.length || this.sizeOf(smaller) >= this.sizeOf(settings))
        continue;
      const left = lossOf(goals, figures.values);
      if (left <= loss) return { ...from, settings: smaller, values: figures.values, loss: left };
    }
    return null;
  }
}
