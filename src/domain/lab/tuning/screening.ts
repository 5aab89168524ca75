/** Finds out what moves do to a position's figures, for as little work as will rank them. */

import { failsOnlyUndecided } from "./loss.ts";
import {
  afterMoves,
  byMerit,
  isItem,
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
export const FINALISTS = 16;
/** A shorter trial may seem to meet the bands by luck alone. */
const MIN_TELLING_ROUNDS = 400;
/** The share of the budget for one forecast, and the share of its moves that get a second. */
const FORECAST_SHARE = 0.02;
const FORECAST_FINALISTS = 1 / 6;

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

  /** By move: how many earlier ones have the same owner. */
  private ranksByOwner(moves: readonly Move[]): number[] {
    const counts = new Map<string, number>();
    return moves.map(({ parameter }) => {
      const { owner } = this.space.parameters[parameter];
      const earlier = counts.get(owner) ?? 0;
      counts.set(owner, earlier + 1);
      return earlier;
    });
  }

  /** The moves by trial, the earliest first. A shared trial has one move of every item, which is group testing. */
  grouped(moves: readonly Move[]): Move[][] {
    const groups: Move[][] = [];
    const shared: Move[][] = [];
    this.ranksByOwner(moves).forEach((rank, at) => {
      const move = moves[at];
      if (!this.isShared || !isItem(this.space, move.parameter)) groups.push([move]);
      else if (shared[rank]) shared[rank].push(move);
      else groups.push(shared[shared.push([move]) - 1]);
    });
    return groups;
  }

  /** By candidate: how its figures differ from the position's on the same rounds. `null` where that cannot be had. */
  *changes(candidates: readonly Settings[], level: number): Staged<(number[] | null)[]> {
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
    return groups.flatMap((group, at) =>
      group.flatMap((move) => {
        const own = this.isShared ? ownFigure(space, from, move) : -1;
        const change = own < 0 ? changes[at] : changes[at]?.map((value, figure) => (figure === own ? value : 0));
        return change ? { ...move, change } : [];
      }),
    );
  }

  /**
   * Each heat keeps the better half of the moves and doubles their rounds, until one would cost over half of `work`.
   * Every owner's best move ranks before any second best, so that several culprits can be mended in one pass.
   */
  *successiveHalving(moves: readonly Move[], work: number): Staged<TriedMove[]> {
    const { trials } = this;
    let running = moves;
    for (let level = trials.levelWithin(work / 3, this.grouped(moves).length); running.length > 0; level++) {
      const tried = yield* this.tried(running, level);
      this.wasGuarded ||=
        trials.rounds[level] >= MIN_TELLING_ROUNDS &&
        tried.some(({ change }) => failsOnlyUndecided(this.from.goals, this.from.values, change));
      const helpful = byMerit(this.space, this.from, tried);
      const kept = this.ranksByOwner(helpful)
        .map((rank, at) => ({ rank, move: helpful[at] }))
        .sort((a, b) => a.rank - b.rank)
        .slice(0, Math.max(FINALISTS, Math.ceil(running.length / 2)))
        .map(({ move }) => move);
      if (level === trials.topLevel || this.grouped(kept).length * trials.costOf(level + 1) > work / 2) return kept;
      running = kept;
    }
    return [];
  }

  /** Ranks items' moves by the game's forecast of seat 0's score. The best of many are flattered, so they get a second. */
  *forecast(moves: readonly Move[]): Staged<TriedMove[]> {
    const { space, trials, from } = this;
    let ranked: TriedMove[] = moves.map((move) => ({ ...move, change: [] }));
    for (const keep of [Math.ceil(moves.length * FORECAST_FINALISTS), moves.length]) {
      if (ranked.length === 0) break;
      const edits = ranked.map(({ parameter, to }) => {
        const { index, field, valueAt } = space.parameters[parameter];
        return { item: Number(index), stat: field, value: Number(valueAt(to)) };
      });
      const gains = yield* trials.forecast(from.settings, edits, FORECAST_SHARE * trials.budget.work);
      const tried = gains.map((gain, at) => ({
        ...ranked[at],
        change: from.goals.map(({ band }) => (band === "seatScore" ? gain : 0)),
      }));
      ranked = byMerit(space, from, tried).slice(0, keep);
    }
    return ranked;
  }
}
