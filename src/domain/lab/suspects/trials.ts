/** Short trials of a design with some cells changed, all on the run's own first rounds, within an allowance of work. */
import { runInBlocks } from "../../core/accumulator.ts";
import { isMistake } from "../../core/errors.ts";
import { type Design, playerAgainst, type TournamentSetup } from "../../core/game.ts";
import { isSameJson } from "../../core/json.ts";
import { type Signs, watch } from "../../core/signs.ts";
import { SampleEstimator } from "../../core/statistics/estimator.ts";
import { mergeTallies } from "../../core/tally.ts";
import { playOut } from "../../engine/battle.ts";
import { figuresOf } from "../../engine/figures.ts";
import { figuresWork, priceOf, setUpWork } from "../../engine/work.ts";
import { checkBands } from "../bands.ts";
import { effectAccumulator, effectsFor, effectsOf, effectsSetUp } from "../effects.ts";
import { yardstickOf } from "../measure.ts";
import { resolvedConfig } from "../patch.ts";
import { createRoundRunner } from "../round-runner.ts";
import { battlesPerRound, designOf, type ResolvedTournament, scheduleWork, setupOf } from "../tournament.ts";
import { type Gauges, gaugesOf } from "./gauges.ts";

/** A trial has this many battles, or as many for each entrant, and this many rounds of effects, or as many for each item. */
const BATTLES = { least: 4000, each: 400 } as const;
const EFFECT_ROUNDS = { least: 2000, each: 60 } as const;
/** Where the allowance cannot pay for this many such trials they are cut short, but not below this share. */
const TRIALS = 16;
const MIN_SHARE = 0.05;
/** A trial first plays this part of its rounds, which shows whether the change has made battles far longer. */
const FIRST_PART = 1 / 16;
/** A battle on the readable rules costs about this many of the kernel's. */
const WATCHING = 2000;

export class ShortTrials {
  private readonly rounds: number;
  private readonly effectRounds: number;
  private readonly prices: Readonly<Record<"setUp" | "round" | "probe" | "effects", number>>;
  private length = 0;

  constructor(
    private readonly tournament: ResolvedTournament,
    public left: number,
  ) {
    const { game, setup } = tournament;
    const { entrants } = setup;
    const items = game.items ? (setup.config as { items: object[] }).items.length : 0;
    // A trial goes by the run's prices, so it plays no pilot. Only a probe for its effects needs one.
    const { pilot = 0 } = priceOf(game, setup);
    const probe = items > 0 ? effectsSetUp(game, setup) : 0;
    this.prices = {
      setUp: setUpWork(game, setup) - pilot + figuresWork(game, setup),
      probe: probe > 0 ? pilot + probe : 0,
      round: scheduleWork(tournament, setup),
      effects: items > 0 ? effectsFor(game).work(setup) : 0,
    };
    const rounds = Math.max(BATTLES.least, BATTLES.each * entrants.length) / battlesPerRound(tournament);
    const effectRounds = Math.max(EFFECT_ROUNDS.least, EFFECT_ROUNDS.each * items);
    const share = (work: number): number => Math.max(MIN_SHARE, Math.min(1, left / TRIALS / work));
    this.rounds = Math.max(2, Math.ceil(rounds * share(rounds * this.prices.round)));
    this.effectRounds = Math.ceil(effectRounds * share(effectRounds * this.prices.effects));
  }

  /** A lead is judged by two trials, one with its repair and one without. */
  get canCompare(): boolean {
    return 2 * (this.prices.setUp + this.rounds * this.prices.round) <= this.left;
  }

  /** Whether this much could still be paid for, in which case it is. */
  pay(work: number): boolean {
    if (work > this.left) return false;
    this.left -= work;
    return true;
  }

  private setupFor(design: Design): TournamentSetup {
    const { game, request, setup } = this.tournament;
    return setupOf(request, { ...design, config: resolvedConfig(game, design, setup.seats) });
  }

  /** `null` where the design breaks a rule, or the allowance is spent. */
  play(design: Design, withEffects: boolean): Gauges | null {
    const { prices, rounds, effectRounds } = this;
    const { game } = this.tournament;
    const playing = rounds * prices.round + (withEffects ? effectRounds * prices.effects : 0);
    // The run's own design was probed when it was priced.
    const isProbed = withEffects && prices.probe > 0 && !isSameJson(design, designOf(this.tournament.setup));
    if (!this.pay(prices.setUp + (isProbed ? prices.probe : 0) + playing)) return null;
    const { itemEffect: _, ...bands } = this.tournament.request.bands ?? {};
    const request = { ...this.tournament.request, rounds, effects: false, patch: undefined, bands };
    const estimator = new SampleEstimator();
    try {
      const setup = this.setupFor(design);
      const trial = { game, request, setup };
      const play = createRoundRunner(trial);
      const cut = Math.ceil(FIRST_PART * rounds);
      const first = play(0, cut);
      const { mean } = figuresOf(first, game, setup, estimator).length;
      this.length ||= 1 + mean;
      if (!this.pay(playing * Math.max(0, (1 + mean) / this.length - 1))) return null;
      const tally = mergeTallies(first, play(cut, rounds));
      const yardstick = yardstickOf(game, setup, request.measure);
      const measured = withEffects && runInBlocks(effectAccumulator(game, setup, yardstick))(0, effectRounds);
      return gaugesOf(
        {
          ...figuresOf(tally, game, setup, estimator),
          bands: checkBands(trial, tally, bands, estimator),
          ...(measured && { effects: effectsOf(setup, measured, undefined, estimator, yardstick) }),
        },
        request,
      );
    } catch (error) {
      if (isMistake(error)) return null;
      throw error;
    }
  }

  /** What the rules see in a few battles, each given as its two entrants. */
  signsIn(design: Design, tables: readonly (readonly number[])[]): Signs | null {
    const { game, setup } = this.tournament;
    const battle = this.prices.round / battlesPerRound(this.tournament);
    if (!game.abilities.declaresStats || !this.pay(tables.length * (WATCHING + battle))) return null;
    try {
      const { key, config, entrants } =
        design.config === setup.config ? setupOf(this.tournament.request, design) : this.setupFor(design);
      const hasOpponent = Boolean(setup.opponents);
      return watch(() => {
        for (const [round, [first, second]] of tables.entries()) {
          const players = [playerAgainst(entrants[first], entrants[second]), entrants[second]];
          playOut(game, { key, round, config, players, hasOpponent });
        }
      });
    } catch (error) {
      if (isMistake(error)) return null;
      throw error;
    }
  }
}
