/** What is amiss in a game's figures, and how badly. A slip is believed where undoing it takes its symptoms away. */
import { type Design, type Game, playerCount, type TournamentSetup } from "../../core/game.ts";
import type { ItemBase } from "../../core/items.ts";
import { ITEMS, rowsOf } from "../../core/lists.ts";
import { ln } from "../../core/statistics/elementary.ts";
import { median } from "../../core/statistics/median.ts";
import { meanOf } from "../../core/work.ts";
import { pairsOf } from "../bands.ts";
import { fairCostsOf } from "../fair-costs.ts";
import { type Yardstick, yardstickOf } from "../measure.ts";
import { ownersOfCheck } from "../owners.ts";
import type { FullTournamentRequest, Range } from "../request.ts";
import type { BandCheck } from "../result.ts";
import { groupedBy, traitOf } from "../traits.ts";
import { distanceFrom, rangeOf } from "../verdict.ts";
import { type Gauge, type Gauges, keyOfCheck } from "./gauges.ts";

/** What items are judged by: one of the two, or else the request's own measure. */
type Measure = "score" | "margin" | "value";

/** A figure that could be a symptom, with a `size` of 0 where it is none. */
export interface Symptom {
  /** Whose or what figure it is, which is the same before and after a repair. */
  readonly key: string;
  readonly figure: "score" | "worth" | "margin" | "value" | "cost" | "length" | "left" | "timeouts" | "abrupt" | "band";
  /** A tuning stores it, so any words around it belong in the findings. */
  readonly name: string;
  /** The rows that it is about, each as `kind index`. */
  readonly owners: readonly string[];
  readonly value: number;
  /** For a cost: the fair one. */
  readonly usual?: number;
  readonly check?: BandCheck;
  /** Whether a band watches it. */
  readonly isBanded: boolean;
  readonly size: number;
}

/** How far each kind of figure may stray and be no symptom, and how much further makes it a clear one. */
const TOLERANCES = {
  share: { slack: 0, scale: 0.02 },
  /** Of a mean, as a part of its band's upper end. */
  mean: { slack: 0, scale: 0.03 },
  entrant: { slack: 0.07, scale: 0.05 },
  matchup: { slack: 0.3, scale: 0.1 },
  seat: { slack: 0.15, scale: 0.1 },
  rare: { slack: 0.03, scale: 0.04 },
  lull: { slack: 0.1, scale: 0.08 },
  /** Of a logarithm. */
  ratio: { slack: 0.6, scale: 0.25 },
} as const;

type Tolerance = { readonly slack: number; readonly scale: number };

/** An opponent against whom the entrants score less than this is a wall. */
const WALL = 0.12;
const MAX_IN_MATCHUPS = 8;
/** The least spread of items' effects on the score, and of those on the margin as a part of the largest usual one. */
const LEAST_SPREAD = { score: 0.015, margin: 0.1, value: 0.1 } as const;
/** Beyond this, a gauntlet's or a seat's score has little room to show what an item is worth. */
export const SATURATED = 0.9;

/** A figure that stands alone counts for this many, since a wrong entrant shows in several at once. */
const ALONE = 2.5;

/** It grows ever more slowly, so that no one figure outweighs all the rest. */
function sizeOf(distance: number, error: number, { slack, scale }: Tolerance): number {
  const excess = Math.max(0, distance - slack - 2 * error) / scale;
  return excess === 0 ? 0 : ln(1 + excess * excess);
}

const logRatio = (value: number, usual: number): number => (value > 0 && usual > 0 ? ln(value / usual) : 0);

export class Examiner {
  private readonly pairs: ReturnType<typeof pairsOf>;
  private readonly yardstick: Yardstick | undefined;

  /** `checks` are those of the run, which name the same figures in every version of the design. */
  constructor(
    game: Game,
    private readonly request: FullTournamentRequest,
    private readonly setup: TournamentSetup,
    private readonly checks: readonly BandCheck[],
  ) {
    this.pairs = pairsOf(setup);
    this.yardstick = yardstickOf(game, setup, request.measure);
  }

  symptomsOf(gauges: Gauges, design: Design, measure: Measure): Symptom[] {
    return [
      ...this.ofBands(gauges),
      ...this.ofBattles(gauges),
      ...(this.setup.opponents ? this.ofGauntlet(gauges) : this.ofEntrants(gauges)),
      ...this.ofItems(gauges, design, measure),
    ];
  }

  /** Items are judged by the score while that can still move. */
  measureIn(gauges: Gauges): Measure {
    if (this.yardstick?.gauge) return "value";
    const keys = this.setup.opponents ? [...gauges.keys()].filter((key) => key.startsWith("encounter")) : ["seat"];
    const isOpen = (key: string): boolean => Math.abs(Number(gauges.get(key)?.value) - 0.5) < SATURATED - 0.5;
    const hasMargins = [...gauges].some(([key, { value }]) => key.startsWith("margin") && value !== 0);
    return hasMargins && keys.filter(isOpen).length < keys.length / 3 ? "margin" : "score";
  }

  private ofBands(gauges: Gauges): Symptom[] {
    return this.checks.map((check) => {
      const key = keyOfCheck(check);
      const { value, error } = gauges.get(key) as Gauge;
      const range = rangeOf(this.request.bands, check);
      const isMean = check.band === "length" || check.band === "metrics";
      const nearerEnd = Math.abs(value < range[0] ? range[0] : range[1]) || Math.abs(range[1]) || 1;
      const tolerance = isMean ? { slack: 0, scale: TOLERANCES.mean.scale * nearerEnd } : TOLERANCES.share;
      const owners = ownersOfCheck(check, this.pairs, this.setup);
      const size = (check.index === null ? ALONE : 1) * sizeOf(distanceFrom(value, range), error / 2, tolerance);
      return { key, figure: "band", name: check.name, owners, value, check, isBanded: true, size };
    });
  }

  private ofBattles(gauges: Gauges): Symptom[] {
    const { bands = {}, opponents } = this.request;
    const whole = (key: "timeouts" | "abrupt" | "seat", fair: number, tolerance: Tolerance): Symptom => {
      const { value, error } = gauges.get(key) as Gauge;
      const size = sizeOf(Math.abs(value - fair), error, tolerance);
      return { key, figure: key === "seat" ? "score" : key, name: "seat 0", owners: [], value, isBanded: false, size };
    };
    return [
      whole("abrupt", 0, TOLERANCES.rare),
      ...(bands.timeoutRate ? [] : [whole("timeouts", 0, TOLERANCES.rare)]),
      ...(bands.seatScore || opponents ? [] : [whole("seat", Number(gauges.get("fair")?.value), TOLERANCES.seat)]),
    ];
  }

  private ofEntrants(gauges: Gauges): Symptom[] {
    const { entrants } = this.setup;
    const fair = Number(gauges.get("fair")?.value);
    const score = (key: string, name: string, of: number[], even: number, tolerance: Tolerance): Symptom[] => {
      const gauge = gauges.get(key);
      if (!gauge) return [];
      const size = sizeOf(Math.abs(gauge.value - even), gauge.error, tolerance);
      const owners = of.map((entrant) => `player ${entrant}`);
      return [{ key, figure: "score", name, owners, value: gauge.value, isBanded: false, size }];
    };
    const pairs = entrants.length > 2 && entrants.length <= MAX_IN_MATCHUPS ? this.pairs : [];
    return [
      ...entrants.flatMap(({ name }, at) => score(`entrant ${at}`, name, [at], fair, TOLERANCES.entrant)),
      ...pairs.flatMap(({ name, pair }) => score(`matchup ${pair.join(" ")}`, name, pair, 0.5, TOLERANCES.matchup)),
    ];
  }

  /** A hero is held against the other heroes, and an opponent against those beside it. One that is merely hard is meant. */
  private ofGauntlet(gauges: Gauges): Symptom[] {
    const heroes = [...this.setup.entrants.keys()].slice(0, playerCount(this.setup));
    const foes = Array.from({ length: this.setup.opponents ?? 0 }, (_, foe) => foe);
    function mean(figure: string, ofHeroes: readonly number[], ofFoes: readonly number[]): Gauge {
      const all = ofHeroes.flatMap((hero) => ofFoes.flatMap((foe) => gauges.get(`${figure} ${hero} ${foe}`) ?? []));
      return {
        value: meanOf(all, ({ value }) => value) || 0,
        error: meanOf(all, ({ error }) => error) / Math.sqrt(all.length) || 0,
      };
    }
    const row = (kind: "player" | "opponent", at: number, figure: Symptom["figure"], value: number, size: number) => {
      const { name } = this.setup.entrants[kind === "player" ? at : heroes.length + at];
      return { key: `${kind} ${at} ${figure}`, figure, name, owners: [`${kind} ${at}`], value, isBanded: false, size };
    };

    const ofHeroes = (["score", "length", "left"] as const).flatMap((figure) => {
      const means = heroes.map((hero) => mean(figure === "score" ? "encounter" : figure, [hero], foes));
      const sorted = means.map(({ value }) => value).sort((a, b) => a - b);
      const usual = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
      return means.map(({ value, error }, hero) => {
        const size =
          figure === "score"
            ? ALONE * sizeOf(Math.abs(value - usual), error, TOLERANCES.entrant)
            : sizeOf(Math.abs(logRatio(value, usual)), 0, TOLERANCES.ratio);
        return row("player", hero, figure, value, size);
      });
    });

    const [scores, lengths] = ["encounter", "length"].map((figure) => foes.map((foe) => mean(figure, heroes, [foe])));
    const banded = new Set(
      this.checks.filter(({ band }) => band === "encounterScore").map(({ index }) => Number(index) % foes.length),
    );
    const ofFoes = foes.flatMap((foe) => {
      const { value, error } = scores[foe];
      // The first opponent may well be the easiest by far.
      const beside = (all: Gauge[]): number[] =>
        foe === 0 ? [] : [foe - 1, foe + 1].flatMap((at) => all[at]?.value ?? []);
      const wall = banded.has(foe) ? 0 : sizeOf(WALL - value, error, TOLERANCES.share);
      const lull = foe === 0 ? 0 : sizeOf(value - Math.max(...beside(scores)), error, TOLERANCES.lull);
      const brief =
        foe === 0 ? 0 : sizeOf(-logRatio(lengths[foe].value, Math.min(...beside(lengths))), 0, TOLERANCES.ratio);
      return [
        row("opponent", foe, "score", value, ALONE * wall + lull),
        row("opponent", foe, "length", lengths[foe].value, brief),
      ];
    });
    return [...ofHeroes, ...ofFoes];
  }

  /** An item is held against its band, its peers' median and its fair cost. */
  private ofItems(gauges: Gauges, { config }: Design, measure: Measure): Symptom[] {
    const { groupBy = [], cost: costName, bands } = this.request;
    const wares = rowsOf({ config }, ITEMS).flatMap((item: ItemBase, index) => {
      const { value, error } = gauges.get(`${measure} ${index}`) ?? {};
      if (value === undefined) return [];
      const worth = measure === "value" && this.yardstick?.measure.better === "lower" ? -value : value;
      const group = groupBy.map((name) => traitOf(item, name)).join();
      const cost = costName ? Number(traitOf(item, costName) ?? 0) : 0;
      return { index, name: item.name, slot: item.slot ?? "", group, cost, worth, error: Number(error) };
    });
    type Ware = (typeof wares)[number];
    const of = (
      { index, name }: Ware,
      key: string,
      figure: Symptom["figure"],
      value: number,
      size: number,
    ): Symptom => ({
      key: `item ${index} ${key}`,
      figure,
      name,
      owners: [`item ${index}`],
      value,
      isBanded: key === "band",
      size,
    });

    const excesses = new Map<Ware, number>();
    for (const slot of groupedBy(wares, (ware) => ware.slot)) {
      for (const group of groupedBy(slot, (ware) => ware.group)) {
        const usual = group.length > 2 ? median(group.map(({ worth }) => worth)) : meanOf(group, ({ worth }) => worth);
        // With no peer at all, an item's worth is already measured against wearing nothing or the rest of its slot.
        for (const ware of group) excesses.set(ware, group.length > 1 ? ware.worth - usual : ware.worth);
      }
    }
    const least = LEAST_SPREAD[measure] * (measure === "score" ? 1 : median(wares.map(({ worth }) => Math.abs(worth))));
    const sorted = [...excesses.values()]
      .map(Math.abs)
      .filter(Boolean)
      .sort((a, b) => a - b);
    const spread = Math.max(least, 1.5 * (sorted[Math.floor(0.4 * sorted.length)] ?? 0)) || 1;
    const fair = fairCostsOf(wares);
    const banded = (ware: Ware, range: Range): Symptom => {
      const { value, error } = gauges.get(`${measure === "value" ? measure : "score"} ${ware.index}`) as Gauge;
      const tolerance = measure === "value" ? { slack: 0, scale: (range[1] - range[0]) / 10 || 1 } : TOLERANCES.share;
      return of(
        ware,
        "band",
        measure === "value" ? measure : "worth",
        value,
        sizeOf(distanceFrom(value, range), error, tolerance),
      );
    };
    return wares.flatMap((ware) => {
      const [excess, usual] = [Math.abs(excesses.get(ware) ?? 0), fair.get(ware)];
      const size = ALONE * sizeOf(excess, ware.error, { slack: 1.5 * spread, scale: spread });
      return [
        of(
          ware,
          "peers",
          measure === "score" ? "worth" : measure,
          Number(gauges.get(`${measure} ${ware.index}`)?.value),
          size,
        ),
        ...(bands?.itemEffect ? [banded(ware, bands.itemEffect)] : []),
        ...(usual
          ? [
              {
                ...of(
                  ware,
                  "cost",
                  "cost",
                  ware.cost,
                  ALONE * sizeOf(Math.abs(logRatio(ware.cost, usual)), 0, TOLERANCES.ratio),
                ),
                usual,
              },
            ]
          : []),
      ];
    });
  }
}
