/** Finds out what moves do to a position's figures, for as little work as will rank them. */

import { groupedBy } from "../traits.ts";
import { failsOnlyUndecided } from "./loss.ts";
import {
  afterMoves,
  byMerit,
  interpolated,
  isItem,
  type Line,
  type Move,
  ownFigure,
  type Position,
  type SearchSpace,
  type TriedMove,
} from "./moves.ts";
import type { Settings } from "./parameters.ts";
import type { Staged } from "./tasks.ts";
import type { Trials } from "./trials.ts";

/** Successive halving stops halving at this many moves. */
const FINALISTS = 16;
/** A shorter trial may seem to meet the bands by luck alone. */
const MIN_TELLING_ROUNDS = 400;
/** The best of many forecasts are flattered, so moves are gathered as if the band were this much further away. */
const FORECAST_SLACK = 0.01;

export class Screening {
  /** Whether a move would have met every goal, but for leaving more battles undecided. */
  wasGuarded = false;

  /** `isShared` is for when only item effects are watched. An item's effect can be read whatever the other items do. */
  constructor(
    private readonly space: SearchSpace,
    private readonly trials: Trials,
    private readonly from: Position,
    private readonly isShared: boolean,
  ) {}

  /** Every owner's first move, then every owner's second, and so on. One that `isAlone` is a group by itself. */
  private inTurns<Each extends Move>(moves: readonly Each[], isAlone = (_: Move): boolean => false): Each[][] {
    const counts = new Map<string, number>();
    return groupedBy(moves, (move) => {
      const { owner } = this.space.parameters[move.parameter];
      counts.set(owner, (counts.get(owner) ?? 0) + 1);
      return isAlone(move) ? move : counts.get(owner);
    });
  }

  /** The moves by trial, the earliest first. A shared trial has one move of every item, which is group testing. */
  grouped(moves: readonly Move[]): Move[][] {
    return this.inTurns(moves, ({ parameter }) => !this.isShared || !isItem(this.space, parameter));
  }

  /** By candidate: how its figures differ from the position's on the same rounds. `null` where that cannot be had. */
  *changes(candidates: readonly Settings[], level: number): Staged<(number[] | null)[]> {
    if (candidates.length === 0) return [];
    const [before, ...measured] = (yield* this.trials.measure([this.from.settings, ...candidates], level)) ?? [];
    return candidates.map((_, at) => {
      const values = measured[at]?.values;
      if (!before || values?.length !== before.values.length) return null;
      return values.map((value, figure) => value - before.values[figure]);
    });
  }

  *tried(moves: readonly Move[], level: number): Staged<TriedMove[]> {
    const { space, from } = this;
    const groups = this.grouped(moves);
    const candidates = groups.map((group) => afterMoves(space, from.settings, group));
    const changes = yield* this.changes(candidates, level);
    this.wasGuarded ||=
      this.trials.rounds[level] >= MIN_TELLING_ROUNDS &&
      changes.some((change) => change && failsOnlyUndecided(from.goals, from.values, change));
    return groups.flatMap((group, at) =>
      group.flatMap((move) => {
        const own = this.isShared ? ownFigure(space, from, move) : -1;
        const change = own < 0 ? changes[at] : changes[at]?.map((value, figure) => (figure === own ? value : 0));
        return change ? { ...move, change } : [];
      }),
    );
  }

  /** The first moves, as many as this work can give a trial. */
  private affordable(moves: readonly Move[], work: number): Move[] {
    const count = Math.max(FINALISTS / 2, work / this.trials.costOf(0));
    return this.grouped(moves).slice(0, count).flat();
  }

  /** Tries each line's probe. It goes on with the two other moves of its line that promise most, the best of all first. */
  *probed(lines: readonly Line[], work: number): Staged<Move[]> {
    const { space, trials, from } = this;
    const probes = this.affordable(
      lines.map(([probe]) => probe),
      work,
    );
    const tried = yield* this.tried(probes, trials.levelWithin(work, this.grouped(probes).length));
    const others = new Map(lines.map(([{ parameter, to }, ...rest]) => [`${parameter} ${to}`, rest]));
    return this.ranked(
      tried.flatMap((probe) => {
        const predicted = interpolated(from, probe, others.get(`${probe.parameter} ${probe.to}`) ?? []);
        return [probe, ...byMerit(space, from, predicted).slice(0, 2)];
      }),
    );
  }

  /** The moves that help. Every owner's best ranks before any second best, so that one pass can mend several culprits. */
  private ranked(moves: readonly TriedMove[]): TriedMove[] {
    return this.inTurns(byMerit(this.space, this.from, moves)).flat();
  }

  /** Each heat keeps the better half of the moves and doubles their rounds, until one would cost over half of `work`. */
  *successiveHalving(moves: readonly Move[], work: number): Staged<TriedMove[]> {
    const { trials } = this;
    let running = this.affordable(moves, work / 3);
    for (let level = trials.levelWithin(work / 3, this.grouped(moves).length); running.length > 0; level++) {
      const tried = yield* this.tried(running, level);
      const kept = this.ranked(tried).slice(0, Math.max(FINALISTS, Math.ceil(running.length / 2)));
      if (level === trials.topLevel || this.grouped(kept).length * trials.costOf(level + 1) > work / 2) return kept;
      running = kept;
    }
    return [];
  }

  /** Ranks items' moves by the game's forecast of seat 0's score. */
  *forecast(moves: readonly Move[], work: number): Staged<TriedMove[]> {
    if (moves.length === 0) return [];
    const { space, trials, from } = this;
    const edits = moves.map(({ parameter, to }) => {
      const { index, field, valueAt } = space.parameters[parameter];
      return { item: Number(index), stat: field, value: Number(valueAt(to)) };
    });
    const gains = yield* trials.forecast(from.settings, edits, work);
    const trust = from.loss / (from.loss + FORECAST_SLACK);
    const changeBy = (gain: number): number[] =>
      from.goals.map(({ band }) => (band === "seatScore" ? trust * gain : 0));
    return byMerit(
      space,
      from,
      gains.map((gain, at) => ({ ...moves[at], change: changeBy(gain) })),
    );
  }
}
