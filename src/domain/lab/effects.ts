/** What each item is worth, by playing the same deal without it (common random numbers). */

import { type Accumulator, type AccumulatorFactory, BATTLES_PER_BLOCK, runInBlocks } from "../core/accumulator.ts";
import { RoundSums, sampleIn } from "../core/counts/round-sums.ts";
import type { Effects, Game, GameTypes, TournamentSetup } from "../core/game.ts";
import {
  drawSeating,
  type EffectLog,
  effectUnit,
  type ItemBase,
  type ItemConfig,
  SEATING_STEP,
  withBan,
} from "../core/items.ts";
import type { TeamList } from "../core/ledger.ts";
import { ITEMS, rowsOf } from "../core/lists.ts";
import { type Gauge, MAX_METRIC, writeMetrics } from "../core/metrics.ts";
import { openStream, Purpose, Stream } from "../core/random.ts";
import { marginOf } from "../core/scoresheet.ts";
import { isCooperative, rivalsOf } from "../core/sides.ts";
import { type Estimator, SampleEstimator } from "../core/statistics/estimator.ts";
import type { MeanSample } from "../core/statistics/intervals.ts";
import { median } from "../core/statistics/median.ts";
import type { Interval } from "../core/statistics/rounding.ts";
import { type Tally, unprefixed } from "../core/tally.ts";
import { playOut } from "../engine/battle.ts";
import { metricsOf } from "../engine/means.ts";
import type { Figures } from "../engine/result.ts";
import { scoresheetFor } from "../engine/rules-kernel.ts";
import { stagingOf } from "../engine/staging.ts";
import { battleWork } from "../engine/work.ts";
import type { Analysis } from "./analysis.ts";
import { gainOf, marginYardstick, type Yardstick } from "./measure.ts";
import type { Range } from "./request.ts";
import type { Effect, EffectChange } from "./result.ts";

export const DEFAULT_EFFECT_BAND: Range = [-0.05, 0.05];

/** A row of the `effects` column. */
const ROW = { rounds: 0, score: 1, scoreSquared: 2, margin: 3, marginSquared: 4, width: 5 } as const;

/** One margin squared can pass 2^53, so it is split into a high and a low part, whose three products are summed. */
const SPLIT = 0x40000;
const COUNTERS = ROW.marginSquared + 3;
const MAX_ROUNDS = 0x10000;

class EffectCounts implements EffectLog {
  private readonly counters: Float64Array;

  /** By item, what the gauge read. */
  readonly values: RoundSums;

  constructor(
    items: number,
    readonly gauge: Gauge | null,
  ) {
    this.counters = new Float64Array(items * COUNTERS);
    this.values = new RoundSums(gauge ? items : 0);
  }

  add(item: number, score: number, margin: number, value = 0): void {
    if (this.gauge && !Number.isNaN(value)) this.values.addOne(item, value);
    const { counters } = this;
    const at = item * COUNTERS;
    const high = Math.trunc(margin / SPLIT);
    const low = margin - high * SPLIT;
    counters[at + ROW.rounds]++;
    counters[at + ROW.score] += score;
    counters[at + ROW.scoreSquared] += score * score;
    counters[at + ROW.margin] += margin;
    counters[at + ROW.marginSquared] += high * high;
    counters[at + ROW.marginSquared + 1] += high * low;
    counters[at + ROW.marginSquared + 2] += low * low;
  }

  column(): bigint[] {
    const split = BigInt(SPLIT);
    const sums: bigint[] = [];
    for (let at = 0; at < this.counters.length; at += COUNTERS) {
      const row = Array.from(this.counters.subarray(at, at + COUNTERS), BigInt);
      const [highs, mixed, lows] = row.splice(ROW.marginSquared);
      sums.push(...row, (highs * split + 2n * mixed) * split + lows);
    }
    return sums;
  }
}

/** Plays each round once as it is, and once more for each item that was used, with that item banned. */
function pairedBans(game: Game): Effects<GameTypes> {
  return {
    work(setup) {
      const used = game.items?.usedPerBattle?.(setup) ?? rowsOf(setup, ITEMS).length;
      return (used * (game.items?.comparison?.(setup).replays ?? 1) + 1) * battleWork(game, setup);
    },
    measurer(setup) {
      const { key, entrants, seats, opponents } = setup;
      const comparison = game.items?.comparison?.(setup);
      const config = (comparison ?? setup).config as ItemConfig;
      const without = config.items.map((_, item) => withBan(config, item));
      const hasOpponent = Boolean(opponents);
      const rivals = Array.from({ length: seats }, (_, seat) => rivalsOf(game, seats, seat));
      const [metrics, sheet] = [metricsOf(game, setup), scoresheetFor(game, setup, 1)];
      function read(gauge: Gauge, finish: ReturnType<typeof playOut>, seat: number): number {
        sheet.lengths[0] = finish.length;
        writeMetrics(sheet.metrics, 0, metrics, finish.outcome.metrics);
        return gauge(sheet, 0, seat);
      }
      return (firstRound, rounds, seatings, log) => {
        for (let at = 0; at < rounds; at++) {
          const players = Array.from(seatings.subarray(at * seats, (at + 1) * seats), (entrant) => entrants[entrant]);
          const round = firstRound + at;
          const context = { key, round, config, players, hasOpponent };
          const played = playOut(game, context);
          const { outcome, used } = played;
          for (const item of new Set(used.flat())) {
            const holders = used.flatMap((had, seat) => (had.includes(item) ? seat : []));
            const isShared = holders.length === seats && !isCooperative(game, seats);
            const seat = openStream(context, Purpose.effects, SEATING_STEP + 1 + item).pick(holders);
            // A spread of the context would outlive V8's young generation, which makes garbage slow to collect.
            const banned = { key, round, config: without[item], players, hasOpponent };
            // What every seat had gives none of them an edge, so it is measured only where one can be denied it.
            const replay = isShared
              ? comparison?.denied(context, item, seat)
              : (comparison?.banned(banned, item, seat, used[seat]) ?? banned);
            if (!replay) continue;
            const replayed = playOut(game, replay);
            const { outcome: after, used: left } = replayed;
            if (left[seat]?.includes(item)) continue;
            const gain = Math.round((outcome.shares[seat] - after.shares[seat]) * effectUnit(seats));
            const value = log.gauge ? read(log.gauge, played, seat) - read(log.gauge, replayed, seat) : 0;
            log.add(
              item,
              gain,
              marginOf(outcome.scores, seat, rivals[seat]) - marginOf(after.scores, seat, rivals[seat]),
              value,
            );
          }
        }
      };
    },
  };
}

/** What must be played before the first effect can be measured. */
export function effectsSetUp(game: Game, setup: TournamentSetup): number {
  return game.items?.comparison?.(stagingOf(setup).setup).setUp ?? 0;
}

/** The lists whose rows can have effects. Skills and units are counted and estimated as items are. */
export type Measured = typeof ITEMS | TeamList;

export function effectsFor(game: Game, list: Measured = ITEMS): Effects<GameTypes> {
  return (list === ITEMS ? game.items?.effects : game.units?.effects[list]) ?? pairedBans(game);
}

/** Each round measures one seating, drawn at random, so its cost does not grow with the entrants. */
export function effectAccumulator(
  game: Game,
  setup: TournamentSetup,
  yardstick?: Yardstick,
  list: Measured = ITEMS,
): AccumulatorFactory {
  const { key, entrants, seats } = setup;
  const staging = stagingOf(setup);
  const measure = effectsFor(game, list).measurer(staging.setup);
  const gauge = yardstick && yardstick.measure.by !== "margin" ? yardstick.gauge : null;
  const lots = new Stream();
  const seating = new Int32Array(seats);
  const seatings = new Int32Array(BATTLES_PER_BLOCK * seats);

  function open(): Accumulator {
    const counts = new EffectCounts(rowsOf(setup, list).length, gauge);
    return {
      play(firstRound, rounds) {
        for (let round = 0; round < rounds; round++) {
          drawSeating(lots.enter(key, firstRound + round), entrants.length, seating, setup.opponents);
          for (let seat = 0; seat < seats; seat++) seatings[round * seats + seat] = seating[seat];
        }
        counts.values.makeRoom(rounds);
        measure(firstRound, rounds, staging.seated(seatings.subarray(0, rounds * seats)), counts);
      },
      tally: () => ({
        sums: { effects: counts.column(), ...(gauge && { effectValues: counts.values.flush() }) },
        records: {},
      }),
    };
  }

  return { block: BATTLES_PER_BLOCK, maxRounds: MAX_ROUNDS, open };
}

function sampleOf({ sums }: Tally, item: number, first: number): MeanSample {
  const at = item * ROW.width;
  return {
    rounds: sums.effects[at + ROW.rounds],
    sum: sums.effects[at + first],
    squared: sums.effects[at + first + 1],
  };
}

/** The root mean square of the items' changes, by the median item, so that one outlier widens no other. */
function typicalChange(samples: readonly MeanSample[], unit: number): number {
  const measured = samples.filter(({ rounds }) => rounds > 0n);
  return median(measured.map(({ squared, rounds }) => Math.sqrt(Number(squared) / Number(rounds)) / unit));
}

/** Gives a function that reads an item's effect on a measure, which by default is the score. */
export function itemEffect(
  tally: Tally,
  setup: TournamentSetup,
  yardstick?: Yardstick,
  list: Measured = ITEMS,
): (item: number, estimator: Estimator) => Interval {
  const samples = rowsOf(setup, list).map((_, item): MeanSample => {
    if (!yardstick?.gauge) return sampleOf(tally, item, ROW.score);
    if (yardstick.measure.by === "margin") return sampleOf(tally, item, ROW.margin);
    const { offered = 0n, won = 0n, wonSquared = 0n } = sampleIn(tally.sums.effectValues, item) ?? {};
    return { rounds: offered, sum: won, squared: wonSquared };
  });
  const scale = yardstick?.gauge
    ? { unit: yardstick.unit, typical: typicalChange(samples, yardstick.unit), bound: Number.POSITIVE_INFINITY }
    : { unit: effectUnit(setup.seats), typical: 1, bound: 1 };
  const most = Math.min(scale.bound, MAX_METRIC);
  const unknown = { estimate: 0, low: -most, high: most };
  return (item, estimator) =>
    samples[item].rounds > 0n && estimator instanceof SampleEstimator ? estimator.mean(samples[item], scale) : unknown;
}

/** The largest margin first. `band` is on the yardstick's measure, and only the score has one by default. */
export function effectsOf(
  setup: TournamentSetup,
  tally: Tally,
  band: Range | undefined,
  estimator: SampleEstimator,
  yardstick?: Yardstick,
  list: Measured = ITEMS,
): Effect[] {
  const rows: readonly ItemBase[] = rowsOf(setup, list);
  const measured = rows.flatMap(({ name, slot = "" }, item) => {
    const rounds = Number(sampleOf(tally, item, ROW.score).rounds);
    return rounds > 0 ? { item, name, slot: list === ITEMS ? slot : "", rounds } : [];
  });
  const corrected = estimator.corrected(measured.length);
  const yardsticks = [undefined, marginYardstick(setup.seats), yardstick];
  const [score, margin, value] = yardsticks.map((each) => itemEffect(tally, setup, each, list));
  const range = band ?? (yardstick?.gauge ? undefined : DEFAULT_EFFECT_BAND);
  function flagOf(item: number): Effect["flag"] {
    if (!range) return null;
    const { low, high } = gainOf(value(item, corrected), yardstick?.measure);
    const wanted = gainOf({ estimate: 0, low: range[0], high: range[1] }, yardstick?.measure);
    return low > wanted.high ? "strong" : high < wanted.low ? "dead" : null;
  }
  return measured
    .map(
      (row): Effect => ({
        ...row,
        score: score(row.item, estimator),
        margin: margin(row.item, estimator),
        ...(yardstick && { value: value(row.item, estimator) }),
        flag: flagOf(row.item),
      }),
    )
    .sort((a, b) => b.margin.estimate - a.margin.estimate);
}

const figuresOf = (effect?: Effect): EffectChange["after"] =>
  effect ? { score: effect.score, margin: effect.margin, ...(effect.value && { value: effect.value }) } : null;

/** An item that came or went moved by all that it is worth. */
export function movementOf({ before, after }: EffectChange, measure: "score" | "margin" | "value"): number {
  return (after?.[measure]?.estimate ?? 0) - (before?.[measure]?.estimate ?? 0);
}

/** Item effects before a patch, beside those after it. */
export function effectChangesAnalysis(game: Game, original: TournamentSetup, yardstick?: Yardstick): Analysis {
  return {
    setUpWork: effectsSetUp(game, original),
    work: (narrowed) => effectsFor(game).work(stagingOf(narrowed(original)).setup),
    runner() {
      const run = runInBlocks(effectAccumulator(game, original, yardstick));
      return (from, to) =>
        Object.fromEntries(Object.entries(run(from, to).sums).map(([name, sums]) => [`before.${name}`, sums]));
    },
    answer(tally, estimator, { patch, effects = [] }) {
      const earlier = effectsOf(original, unprefixed("before.", tally), undefined, estimator, yardstick);
      const [before, after] = [earlier, effects].map((list) => new Map(list.map((effect) => [effect.item, effect])));
      const rows = [...new Map([...before, ...after]).values()].map(({ item, name, slot }) => {
        return { item, name, slot, before: figuresOf(before.get(item)), after: figuresOf(after.get(item)) };
      });
      const size = (row: EffectChange): number => Math.abs(movementOf(row, "score"));
      return patch ? { patch: { ...patch, effects: rows.sort((a, b) => size(b) - size(a)) } } : {};
    },
  };
}

/** Whether every player always has the item, and nothing could take its place. It is then part of the rules. */
export function isStandardIssue(
  { item, slot }: Effect,
  game: Game,
  { items = [], battles, encounters }: Figures,
): boolean {
  // A team has an item if any one member does, so there a slot says too little.
  const [own, ...rivals] = items.filter((row) => game.units || row.slot === slot);
  const seats = own?.item === item && rivals.length === 0 ? own.taken.slice(0, encounters ? 1 : undefined) : [0];
  return seats.every((taken) => taken === battles);
}
