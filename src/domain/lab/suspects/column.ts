/**
 * What a column's other values lead one to expect of each. A model says who a cell's peers are, what trend they follow
 * and how near to them a value lies. The models are averaged, each by how well it predicts the rest of the column.
 * Values are compared by their logarithms, since slips multiply.
 */
import { exp, ln } from "../../core/statistics/elementary.ts";
import { median } from "../../core/statistics/median.ts";

/** The widths of the kernels, from "the same" to "within a factor of a few". */
const WIDTHS = [0.04, 0.12, 0.35, 0.9];
const BROAD = 0.35;
/** A value of the other sign is only as far off as one of four times the size, since drawbacks are common. */
const OTHER_SIGN = 1.4;
/** The density that any value has, however odd, and that of a 0 where nearly every other row has a value. */
const LEAST_DENSITY = 0.002;
const BLANK_DENSITY = 0.03;
const PEERS = 10;
/** With no trend, so few of a long list would often lack a value that is in common use. It then has this share as peers. */
const LEVEL_PEERS = { share: 1 / 3, most: 40 } as const;
/** The models are weighed on this many cells, and those with less than this share of the best one's weight are dropped. */
export const MAX_WEIGHED = 24;
const MIN_WEIGHT = 0.03;
const MAX_MODELS = 8;
const MAX_PARTNERS = 6;

/** All by cell. */
export interface Traits {
  /** Ways to group the cells. */
  readonly families: readonly (readonly string[])[];
  readonly trends: readonly Trend[];
}

/** Numbers that the values may rise or fall with. */
export interface Trend {
  readonly ranks: readonly number[];
  /** Whether they place a row in the game, as a tier does and the order of the rows need not. */
  readonly isPlacing?: boolean;
  /** By default, the column's own. */
  readonly slope?: number;
}

interface Model {
  readonly isPlacing: boolean;
  /** The logarithms that a cell's peers suggest for it, with the peers' signs. */
  suggestions(cell: number): Suggestion[];
}

interface Suggestion {
  readonly peer: number;
  readonly log: number;
  readonly sign: number;
  /** What rounding to the column's grain adds to a kernel's variance. */
  readonly rounding: number;
}

interface Component {
  readonly suggestions: readonly Suggestion[];
  readonly width: number;
  readonly weight: number;
}

/** Student's t with three degrees of freedom, whose tails let a column have a boss. */
function densityOf(suggestions: readonly Suggestion[], width: number, log: number, sign: number): number {
  let sum = 0;
  for (const each of suggestions) {
    const variance = width * width + each.rounding;
    const distance = Math.abs(log - each.log) + (sign === each.sign ? 0 : OTHER_SIGN);
    const tail = 1 + (distance * distance) / variance / 3;
    sum += 1 / (tail * tail * Math.sqrt(variance));
  }
  return sum / Math.max(1, suggestions.length) + LEAST_DENSITY;
}

/** The last place of a number as it is written, where that is a decimal. */
export function grainOf(value: number): number {
  return Number(`1e-${Math.min(6, String(value).split(".")[1]?.length ?? 0)}`);
}

/** What is expected of one cell. */
export class Expectation {
  constructor(
    private readonly components: readonly Component[],
    private readonly anywhere: readonly Suggestion[],
    readonly grain: number,
  ) {}

  /** As if one more cell of the column were not there. */
  without(cell: number): Expectation {
    const others = (suggestions: readonly Suggestion[]): Suggestion[] =>
      suggestions.filter(({ peer }) => peer !== cell);
    const components = this.components.map((each) => ({ ...each, suggestions: others(each.suggestions) }));
    return new Expectation(components, others(this.anywhere), this.grain);
  }

  /** Whether its peers are all shares, below 1. */
  get isOfShares(): boolean {
    return this.anywhere.length > 1 && this.anywhere.every(({ log }) => log < 0);
  }

  /** Whether a peer has this very value. */
  isInUse(value: number): boolean {
    const log = value === 0 ? Number.NaN : ln(Math.abs(value));
    return this.anywhere.some((each) => each.log === log && each.sign === Math.sign(value));
  }

  /** The logarithm of a value's density. */
  fit(value: number): number {
    if (value === 0) return ln(BLANK_DENSITY);
    return ln(this.density(ln(Math.abs(value)), Math.sign(value)));
  }

  /** The same, against the whole column and with no trend. */
  looseFit(value: number): number {
    return value === 0 ? ln(BLANK_DENSITY) : ln(densityOf(this.anywhere, BROAD, ln(Math.abs(value)), Math.sign(value)));
  }

  /** The likeliest value, written as the column's others are. */
  get likeliest(): number {
    const scored = this.components[0].suggestions.map((each) => ({ each, fit: this.density(each.log, each.sign) }));
    const { log, sign } = scored.reduce((best, next) => (next.fit > best.fit ? next : best)).each;
    return sign * Number((Math.max(1, Math.round(exp(log) / this.grain)) * this.grain).toPrecision(12));
  }

  private density(log: number, sign: number): number {
    let sum = 0;
    for (const { suggestions, width, weight } of this.components)
      sum += weight * densityOf(suggestions, width, log, sign);
    return sum;
  }
}

export class Column {
  private readonly logs: readonly number[];
  /** The cells that have a value. A 0 is nobody's peer. */
  private readonly given: readonly number[];
  private readonly grain: number;
  private readonly plain: Model;
  /** Each with the densities that it gives the weighed cells, and their product. */
  private readonly trials: readonly { model: Model; width: number; densities: number[]; product: number }[];
  private readonly weighed: readonly number[];

  /** It needs two values that are not 0. */
  constructor(
    private readonly values: readonly number[],
    { families, trends }: Traits,
    /** How many of the values are the column's own. The rest are borrowed, and do not show how its values are written. */
    own = values.length,
  ) {
    this.logs = values.map((value) => (value === 0 ? 0 : ln(Math.abs(value))));
    this.given = values.flatMap((value, cell) => (value === 0 ? [] : cell));
    this.grain = -median(this.given.filter((cell) => cell < own).map((cell) => -grainOf(values[cell])));
    const stride = Math.ceil(this.given.length / MAX_WEIGHED);
    this.weighed = this.given.filter((_, at) => at % stride === 0);
    const whole = values.map(() => "");
    const models = [undefined, ...trends].flatMap((trend) => {
      const ordered = trend ? this.given.toSorted((a, b) => trend.ranks[a] - trend.ranks[b]) : this.given;
      return [whole, ...families].map((family) => this.modelOf(ordered, family, trend));
    });
    this.plain = models[0];
    this.trials = models.flatMap((model) => {
      const suggested = this.weighed.map((cell) => model.suggestions(cell));
      return WIDTHS.map((width) => {
        const densities = this.weighed.map((cell, at) =>
          densityOf(suggested[at], width, this.logs[cell], Math.sign(values[cell])),
        );
        return { model, width, densities, product: densities.reduce((product, each) => product * each) };
      });
    });
  }

  /** A cell has no say in the weights that judge it. The root tempers them, since no model is the true one. */
  expectationOf(cell: number, byPlace = false): Expectation {
    const own = this.weighed.indexOf(cell);
    const weights = this.trials.map(({ model, product, densities }) =>
      byPlace && !model.isPlacing ? 0 : Math.sqrt(product / (densities[own] ?? 1)),
    );
    const least = MIN_WEIGHT * Math.max(...weights);
    const kept = [...weights.keys()]
      .filter((at) => weights[at] >= least)
      .sort((a, b) => weights[b] - weights[a])
      .slice(0, MAX_MODELS);
    const total = kept.reduce((sum, at) => sum + weights[at], 0);
    const components = kept.map((at) => {
      const { model, width } = this.trials[at];
      return { suggestions: model.suggestions(cell), width, weight: weights[at] / total };
    });
    return new Expectation(components, this.plain.suggestions(cell), this.grain);
  }

  /** A cell's peers are the nearest of its family, moved along the trend. One with no family has the whole column. */
  private modelOf(all: readonly number[], family: readonly string[], trend?: Trend): Model {
    const { ranks: rank, slope: given, isPlacing = false } = trend ?? {};
    const { logs, values, grain } = this;
    const groups = new Map<string, number[]>();
    for (const cell of all) groups.get(family[cell])?.push(cell) ?? groups.set(family[cell], [cell]);
    const slopeWithout = rank && given === undefined ? this.slopesOf([...groups.values()], rank) : () => given ?? 0;
    const known: Suggestion[][] = [];
    function suggestionsFor(cell: number): Suggestion[] {
      const group = groups.get(family[cell]);
      const members = group?.some((other) => other !== cell) ? group : all;
      const many = rank ? 0 : Math.min(LEVEL_PEERS.most, Math.floor(LEVEL_PEERS.share * members.length));
      const peers = Math.max(PEERS, many);
      const first = Math.min(members.indexOf(cell) - (peers >> 1), members.length - peers - 1);
      const slope = slopeWithout(cell);
      return members
        .slice(Math.max(0, first), Math.max(0, first) + peers + 1)
        .filter((other) => other !== cell)
        .map((other) => {
          const rise = rank ? slope * (rank[cell] - rank[other]) : 0;
          const coarseness = (0.4 * grain) / Math.max(grain, Math.abs(values[other]) / (1 + Math.max(0, -rise)));
          return {
            peer: other,
            log: logs[other] + rise,
            sign: Math.sign(values[other]),
            rounding: coarseness * coarseness,
          };
        });
    }
    return { isPlacing, suggestions: (cell) => (known[cell] ??= suggestionsFor(cell)) };
  }

  /** The median slope between two cells of one family (Theil–Sen). In a short column, each cell's leaves it out. */
  private slopesOf(groups: readonly number[][], rank: readonly number[]): (cell: number) => number {
    const pairs: { one: number; other: number; slope: number }[] = [];
    for (const members of groups) {
      const stride = Math.ceil(members.length / MAX_PARTNERS);
      for (let at = 0; at < members.length; at += Math.ceil(members.length / MAX_WEIGHED)) {
        for (let next = at + stride; next < members.length; next += stride) {
          const [one, other] = [members[at], members[next]];
          const run = rank[other] - rank[one];
          if (run > 0) pairs.push({ one, other, slope: (this.logs[other] - this.logs[one]) / run });
        }
      }
    }
    pairs.sort((a, b) => a.slope - b.slope);
    const middle = (sorted: typeof pairs): number =>
      sorted.length > 0 ? (sorted[(sorted.length - 1) >> 1].slope + sorted[sorted.length >> 1].slope) / 2 : 0;
    if (this.given.length > MAX_WEIGHED) return () => middle(pairs);
    return (cell) => middle(pairs.filter(({ one, other }) => one !== cell && other !== cell));
  }
}
