/** Plays candidate edits, and says how far each is from the bands. */
import { InputError } from "../../core/errors.ts";
import type { Game } from "../../core/game.ts";
import { itemsOf } from "../../core/items.ts";
import { parse, strictObject } from "../../core/schema.ts";
import { SampleEstimator } from "../../core/statistics/estimator.ts";
import { scoreInterval } from "../../core/statistics/score-interval.ts";
import type { Tally } from "../../core/tally.ts";
import { scoringOf, TIMED_OUT } from "../../core/tally-layout.ts";
import { drawSample, seatCounts } from "../../engine/score-samples.ts";
import { checkBands } from "../bands.ts";
import type { Bands, FullTournamentRequest, Range } from "../request.ts";
import { createRoundRunner } from "../round-runner.ts";
import { type ResolvedTournament, resolveTournament, workPerRound } from "../tournament.ts";
import { distanceFrom, rangeOf } from "../verdict.ts";
import { type Dial, type Move, type Settings, totalSteps, turned } from "./parameters.ts";

/** How much more often battles may end with no winner. Evening out a game makes a few more ties by itself. */
export const MORE_UNDECIDED = 0.05;

/** How much further ahead a seat may get, while items are evened out. */
const MORE_LEAD = 0.05;
/** A larger lead shrinks every item's effect at once, so it must outweigh them all. */
const LEAD_WEIGHT = 10;

/** At most this share of a band is given up on each side, to keep clear of its ends. */
const MAX_CAUTION = 0.45;

/** The deals that a forecast gives each move. */
const FEWEST_DEALS = 16;
const MAX_DEALS = 20_000;
const LATEST_ROUND = 1e9;

/** One figure of a candidate. */
export interface Mark {
  /** `null` for a limit of the tuning's own. */
  readonly band: keyof Bands | null;
  readonly value: number;
  /** The part of its band where a fresh run would still call it inside. */
  readonly aim: Range;
}

export interface Position {
  readonly settings: Settings;
  readonly marks: readonly Mark[];
  readonly miss: number;
  readonly steps: number;
}

/** How far some figures are from their aims, all together. 0 meets them all. */
export function missOf(marks: readonly Mark[]): number {
  return Math.sqrt(marks.reduce((sum, { value, aim }) => sum + distanceFrom(value, aim) * distanceFrom(value, aim), 0));
}

/** A band's end that no figure can pass needs no room kept from it. */
function narrowed([least, most]: Range, room: number, floor: number): Range {
  const kept = Math.min(room, MAX_CAUTION * (most - least));
  return [least <= floor ? least : least + kept, most >= 1 ? most : most - kept];
}

/** The share of battles that time out or, where no band watches the draws, are drawn. */
export function undecidedShare(
  { draws, timeouts, battles }: Record<"draws" | "timeouts" | "battles", number>,
  bands: Bands,
): number {
  return ((bands.drawRate ? 0 : draws) + timeouts) / battles;
}

/** What a candidate costs before its first round: its request, its kernel and its figures. */
export function setUpWork({ game, setup }: ResolvedTournament): number {
  const entrants = setup.entrants.length;
  return 2000 + 60 * itemsOf(game, setup.config).length + 100 * entrants + 5 * entrants * entrants;
}

export interface Sizes {
  /** The work that all trials together may do. */
  readonly work: number;
  /** The rounds of the run that will confirm the result. */
  readonly confirming: number;
}

/** Every trial plays the same deals, so that two candidates differ by their edits and hardly by luck. */
export class Trials {
  private spent = 0;
  /** Set once a trial has been refused for want of work. */
  isSpent = false;
  private readonly known = new Map<string, Mark[] | null>();
  private mostLead: number | undefined;
  private mostUndecided: number | undefined;

  constructor(
    private readonly game: Game,
    private readonly request: FullTournamentRequest & { readonly bands: Bands },
    private readonly dials: readonly Dial[],
    private readonly sizes: Sizes,
    private readonly onSpend: (spent: number) => void,
  ) {}

  get shareSpent(): number {
    return this.spent / this.sizes.work;
  }

  /** `null` where the edits break a rule, or the work is spent. The first trial must be of the game as it is. */
  marks(settings: Settings, rounds: number): Mark[] | null {
    const key = `${rounds}:${settings.flatMap((setting, at) => (setting === 0 ? [] : `${at}=${setting}`))}`;
    if (!this.known.has(key)) this.known.set(key, this.play(settings, rounds));
    return this.known.get(key) ?? null;
  }

  positionAt(settings: Settings, rounds: number): Position | null {
    const marks = this.marks(settings, rounds);
    return marks && { settings, marks, miss: missOf(marks), steps: totalSteps(this.dials, settings) };
  }

  /**
   * By move of an item: roughly what it adds to seat 0's score, for about this much work in all. Each call has deals of
   * its own. `null` where that is too little to tell anything, or the work is spent.
   */
  forecast(settings: Settings, moves: readonly Move[], work: number): number[] | null {
    const forecasts = this.game.items?.forecasts;
    if (!forecasts) return null;
    const tournament = resolveTournament(this.game, turned(this.request, this.dials, settings));
    const edits = moves.map(({ dial, to }) => {
      const { index, field, valueAt } = this.dials[dial];
      return { item: Number(index), stat: field, value: Number(valueAt(to)) };
    });
    const costOf = (deals: number): number => setUpWork(tournament) + forecasts.work(tournament.setup, edits, deals);
    const affordable = Math.floor((work * FEWEST_DEALS) / (costOf(FEWEST_DEALS) - costOf(0)));
    const deals = Math.max(FEWEST_DEALS, Math.min(MAX_DEALS, affordable));
    if (costOf(deals) > this.sizes.work / 8 || !this.spend(costOf(deals))) return null;
    return forecasts.of(tournament.setup, edits, Math.floor(this.spent % LATEST_ROUND), deals);
  }

  private play(settings: Settings, rounds: number): Mark[] | null {
    const tournament = resolveTournament(this.game, turned(this.request, this.dials, settings));
    if (!this.spend(setUpWork(tournament)) || !this.isLegal(tournament, settings)) return null;
    if (!this.spend(rounds * workPerRound(tournament))) return null;
    return this.marksOf(tournament, createRoundRunner(tournament)(0, rounds));
  }

  private spend(work: number): boolean {
    this.isSpent ||= this.spent + work > this.sizes.work;
    if (this.isSpent) return false;
    this.spent += work;
    this.onSpend(this.spent);
    return true;
  }

  /** Checks only the parts that were edited, since checking a long list of items costs more than a short trial. */
  private isLegal({ request: { players, config, seats } }: ResolvedTournament, settings: Settings): boolean {
    const { game } = this;
    const edited = this.dials.filter((_, at) => settings[at] !== 0);
    try {
      for (const dial of edited.filter(({ kind }) => kind === "player")) {
        const own = { [dial.field]: dial.valueAt(settings[this.dials.indexOf(dial)]) };
        parse(strictObject(game.schemas.player), own);
      }
      const options = edited.filter(({ kind }) => kind === "option").map(({ field }) => field);
      parse(game.schemas.config, Object.fromEntries(Object.entries(config).filter(([name]) => options.includes(name))));
      game.resolveConfig(config, players, seats);
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  /** No item matters in a game that one seat always wins, which is no way to meet a band on their effects. */
  private leadMark(score: number): Mark {
    const value = Math.abs(score - 0.5);
    this.mostLead ??= value + MORE_LEAD;
    return { band: null, value: value * LEAD_WEIGHT, aim: [0, this.mostLead * LEAD_WEIGHT] };
  }

  private marksOf(tournament: ResolvedTournament, tally: Tally): Mark[] {
    const { bands } = this.request;
    const scoring = scoringOf(this.game);
    // Room for this trial's own error, and then for the error and the interval of the run that confirms it.
    const caution = 0.8 + 1.5 * Math.sqrt(tally.rounds / this.sizes.confirming);
    const marks = checkBands(tournament, tally, bands, new SampleEstimator()).checks.map(
      ({ band, value }): Mark => ({
        band,
        value: value.estimate,
        aim: narrowed(
          rangeOf(bands, { band }),
          (caution * (value.high - value.low)) / 2,
          band === "itemEffect" ? -1 : 0,
        ),
      }),
    );

    const { won: draws, offered: battles } = drawSample(tally, scoring);
    const seat = seatCounts(tally, scoring, 0);
    const timeouts = Number(seat.results[TIMED_OUT]);
    const value = undecidedShare({ draws: Number(draws), timeouts, battles: Number(battles) }, bands);
    this.mostUndecided ??= value + MORE_UNDECIDED;
    const room = 2 * caution * Math.sqrt((value * (1 - value)) / tally.rounds);
    if (bands.itemEffect && !bands.seatScore) marks.push(this.leadMark(scoreInterval(seat.sample).estimate));
    return [...marks, { band: null, value, aim: [0, this.mostUndecided - Math.min(room, MORE_UNDECIDED / 2)] }];
  }
}

export interface Effort {
  /** The rounds of a move's first trial. The better moves go on to longer ones. */
  readonly glance: number;
  /** The rounds of the trial that accepts a move. */
  readonly look: number;
  /** How many moves a turn can afford to try. */
  readonly moves: number;
  /** The work of one forecast of all the items' moves. */
  readonly forecast: number;
}
