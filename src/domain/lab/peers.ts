/** Items against each other: by their stats, their peers and their price. It plays nothing: it reads the effects. */
import { meanRoll } from "../core/dice.ts";
import type { Field } from "../core/fields.ts";
import type { Game } from "../core/game.ts";
import type { ItemBase } from "../core/items.ts";
import { itemFields } from "../core/lists.ts";
import { type Interval, rounded } from "../core/statistics/rounding.ts";
import { meanOf } from "../core/work.ts";
import { fairCostsOf } from "./fair-costs.ts";
import { doMarginsTell, gainOf } from "./measure.ts";
import type { Effect, EffectChange, Measure, Peer } from "./result.ts";
import { type Grouping, groupedBy, traitOf } from "./traits.ts";
import { SLIGHT } from "./verdict.ts";

/** A stat counts as harmful only where it explains this much of the spread of the items' worth, and downwards. */
const MIN_HARM = 0.15;
/** A regression is believed by itself where it has items to spare, leaves this little unexplained, and finds this much harm. */
const MAX_UNEXPLAINED = 0.05;
const PLAIN_HARM = 0.6;
const REGRESSION_PASSES = 30;

/** Without a measure, worth is judged by margin, which keeps growing where the score levels off. */
export function measureOf(effects: readonly Effect[]): "margin" | "score" {
  return doMarginsTell(effects) ? "margin" : "score";
}

/** What a patch's changes of effects are told by: the request's measure, where they have one. */
export function changeMeasureOf(
  changes: readonly EffectChange[],
  effects: readonly Effect[],
): "value" | "margin" | "score" {
  return changes.some(({ before }) => before?.value) ? "value" : measureOf(effects);
}

/** By effect. More is better. */
function worthsOf(effects: readonly Effect[], measure?: Measure): Interval[] {
  const usual = measureOf(effects);
  return effects.map((effect) => (effect.value ? gainOf(effect.value, measure) : effect[usual]));
}

/** Dice count as their mean. An absent stat changes nothing, which for one that replaces the wearer's is no number. */
function amountOf(value: unknown, { type, stack }: Field & { readonly stack?: string }): number {
  if (typeof value === "number") return value;
  if (value === undefined && type === "number" && stack !== "replace") return stack === "multiply" ? 1 : 0;
  return type === "dice" && typeof value === "string" ? meanRoll(value) : Number.NaN;
}

const dot = (a: readonly number[], b: readonly number[]): number => a.reduce((sum, each, at) => sum + each * b[at], 0);

/** By stat: how worth rises with it, both in their own spreads. It is least squares within slots, by Gauss–Seidel. */
function slopesOf(
  columns: readonly number[][],
  worths: readonly number[],
  slots: readonly string[],
): { slopes: number[]; isSure: boolean } {
  const bySlot = groupedBy([...slots.keys()], (at) => slots[at]);
  function standardised(values: readonly number[]): number[] {
    const centred = [...values];
    for (const members of bySlot) {
      const mean = meanOf(members.map((at) => values[at]).filter((value) => !Number.isNaN(value)));
      for (const at of members) centred[at] = values[at] - mean || 0;
    }
    const length = Math.sqrt(dot(centred, centred)) || 1;
    return centred.map((value) => value / length);
  }
  const stats = columns.map(standardised);
  const residuals = standardised(worths);
  const slopes = stats.map(() => 0);
  for (let pass = 0; pass < REGRESSION_PASSES; pass++) {
    stats.forEach((values, stat) => {
      const change = dot(values, residuals);
      slopes[stat] += change;
      for (let at = 0; at < values.length; at++) residuals[at] -= change * values[at];
    });
  }
  const unknowns = bySlot.length + stats.filter((values) => values.some(Boolean)).length;
  return { slopes, isSure: worths.length > unknowns && dot(residuals, residuals) < MAX_UNEXPLAINED };
}

/**
 * By stat: 1 where more is better, as it usually is, −1 where it is worse, and `NaN` where that is in doubt. Stats that
 * come together can fool a regression, so two items that differ in one stat alone have the last word on it.
 */
function directionsOf(columns: readonly number[][], worths: readonly Interval[], slots: readonly string[]): number[] {
  const estimates = worths.map(({ estimate }) => estimate);
  const { slopes, isSure } = slopesOf(columns, estimates, slots);
  return slopes.map((slope, stat) => {
    if (slope >= -MIN_HARM) return 1;
    const amounts = columns[stat];
    const others = columns.toSpliced(stat, 1);
    const alike = groupedBy([...slots.keys()], (at) => `${slots[at]} ${others.map((values) => values[at])}`);
    const votes = alike.flatMap((members) => {
      const [least, ...rest] = members.sort((a, b) => amounts[a] - amounts[b]);
      const most = rest.at(-1) ?? least;
      if (!(amounts[most] > amounts[least])) return [];
      return worths[most].low > worths[least].high ? 1 : worths[most].high < worths[least].low ? -1 : [];
    });
    if (votes.length === 0 && isSure && slope < -PLAIN_HARM) return -1;
    return new Set(votes).size === 1 ? votes[0] : Number.NaN;
  });
}

/** Takes two places in the list of effects. */
type Outclasses = (one: number, other: number) => boolean;

/**
 * One item outclasses another of its slot if it is better in some stat and worse in none (Pareto dominance). What is
 * no number must be the same in both. `ignored` are the stats that only describe an item, such as its price.
 */
export function outclassing(
  game: Game,
  items: readonly ItemBase[],
  effects: readonly Effect[],
  ignored: readonly (string | undefined)[],
  measure?: Measure,
): Outclasses {
  const fields = Object.entries(itemFields(game.fields)).filter(
    ([name]) => name !== "adjective" && !ignored.includes(name),
  );
  const values = fields.map(([name]) => effects.map(({ item }) => traitOf(items[item], name)));
  const amounts = fields.map(([, field], stat) => values[stat].map((value) => amountOf(value, field)));
  const worths = worthsOf(effects, measure);
  const slots = effects.map(({ slot }) => slot);
  const directions = directionsOf(amounts, worths, slots);
  return (one, other) => {
    if (slots[one] !== slots[other]) return false;
    let isBetter = false;
    for (let stat = 0; stat < fields.length; stat++) {
      if (values[stat][one] === values[stat][other]) continue;
      const lead = directions[stat] * (amounts[stat][one] - amounts[stat][other]);
      if (!(lead >= 0)) return false;
      isBetter ||= lead > 0;
    }
    return isBetter;
  };
}

/** An item that measures clearly worse than one that it outclasses. */
export interface Inversion {
  readonly better: Effect;
  readonly lesser: Effect;
}

const gapBetween = (lower: Interval, higher: Interval): number => higher.low - lower.high;

/** One for each such item, the widest gap first. */
export function inversionsOf(effects: readonly Effect[], outclasses: Outclasses): Inversion[] {
  const byScore = effects.map((_, at) => at).sort((a, b) => effects[b].score.low - effects[a].score.low);
  return effects
    .flatMap((better, at) => {
      const other = byScore.find(
        (each) => gapBetween(better.score, effects[each].score) > SLIGHT && outclasses(at, each),
      );
      return other === undefined ? [] : { better, lesser: effects[other] };
    })
    .sort((a, b) => gapBetween(b.better.score, b.lesser.score) - gapBetween(a.better.score, a.lesser.score));
}

/** Of two items, neither can be said to be the odd one. */
const MIN_GROUP = 3;
/** Hampel's rule: an outlier lies three standard deviations out, judged by the median deviation of all the items. */
const OUTLIER_DEVIATIONS = 3 * 1.4826;
/** In a larger group, each item is paired with only this many others for the slope. */
const MAX_PARTNERS = 32;
/** A group with more outliers than this is large enough for its median to bear them. */
const MAX_SET_ASIDE = 8;

/** Unlike `median`, it lies halfway between the middle two. It can leave the value at one place out. */
function midpoint(sorted: readonly number[], without = sorted.length): number {
  const size = sorted.length - (without < sorted.length ? 1 : 0);
  const at = (place: number): number => sorted[place < without ? place : place + 1];
  return (at((size - 1) >> 1) + at(size >> 1)) / 2;
}

const rising = (values: readonly number[]): number[] => values.toSorted((a, b) => a - b);

/** What a unit of cost buys: the median slope between items of one group (Theil–Sen), which outliers do not bend. */
function slopeOf(groups: readonly Peer[][]): number {
  const slopes = groups.flatMap((members) => {
    const stride = Math.ceil(members.length / MAX_PARTNERS);
    return members.flatMap((one, at) => {
      const partners = members.filter((_, other) => other > at && (other - at) % stride === 0);
      return partners
        .filter(({ cost }) => cost !== one.cost)
        .map(({ cost, worth }) => (worth.estimate - one.worth.estimate) / (Number(cost) - Number(one.cost)));
    });
  });
  return slopes.length > 0 ? midpoint(rising(slopes)) : 0;
}

/** Each item is expected to be worth the median of the others in its group, once their costs are allowed for. */
function withExpectations(members: readonly Peer[], slope: number, setAside: ReadonlySet<number> = new Set()): Peer[] {
  const levelOf = ({ worth, cost }: Peer): number => worth.estimate - slope * (cost ?? 0);
  const levels = rising(members.filter(({ item }) => !setAside.has(item)).map(levelOf));
  return members.map((peer) => {
    const level = midpoint(levels, setAside.has(peer.item) ? undefined : levels.indexOf(levelOf(peer)));
    return { ...peer, expected: rounded(level + slope * (peer.cost ?? 0)) };
  });
}

function flagOf({ worth, expected }: Peer, reach: number): Peer["flag"] {
  if (expected === null) return null;
  return worth.low > expected + reach ? "strong" : worth.high < expected - reach ? "weak" : null;
}

/** In a small group an outlier makes its neighbours look odd too, so the worst are set aside one at a time. */
function judged(members: readonly Peer[], slope: number, reach: number): Peer[] {
  const setAside = new Set<number>();
  for (;;) {
    const peers = withExpectations(members, slope, setAside).map((peer) => ({ ...peer, flag: flagOf(peer, reach) }));
    const [worst] = furthestFirst(peers.filter(({ flag, item }) => flag && !setAside.has(item)));
    if (!worst || setAside.size === MAX_SET_ASIDE || members.length - setAside.size < MIN_GROUP) return peers;
    setAside.add(worst.item);
  }
}

const furthestFirst = (peers: Peer[]): Peer[] => peers.sort((a, b) => Math.abs(excessOf(b)) - Math.abs(excessOf(a)));

export function excessOf({ worth, expected }: Peer): number {
  return worth.estimate - (expected ?? worth.estimate);
}

/** An item with no cost, such as a quest's reward, is not compared with those that have one. */
function groupsOf(peers: readonly Peer[]): Peer[][] {
  return groupedBy(peers, ({ group, cost }) => JSON.stringify([group, cost === null]));
}

/** Two items of one group, of which the stronger costs no more. */
interface Gap {
  readonly stronger: Effect;
  readonly weaker: Effect;
}

/**
 * Where a whole group is spread out, none of it is an outlier. This gives each group's widest gap in score, where that
 * is clearly more than `width` and one of the two is flagged. The widest comes first.
 */
export function gapsOf(peers: readonly Peer[], effects: readonly Effect[], width: number): Gap[] {
  const byItem = new Map(effects.map((effect) => [effect.item, effect]));
  const sizeOf = ({ stronger, weaker }: Gap): number => stronger.score.low - weaker.score.high;
  const widestFirst = (gaps: Gap[]): Gap[] => gaps.sort((a, b) => sizeOf(b) - sizeOf(a));
  const widest = groupsOf(peers).flatMap((members) => {
    const cheapestFirst = members
      .map(({ item, cost }) => ({ cost: cost ?? 0, effect: byItem.get(item) as Effect }))
      .sort((a, b) => a.cost - b.cost || b.effect.score.low - a.effect.score.low);
    let stronger = cheapestFirst[0].effect;
    const gaps = cheapestFirst.map(({ effect: weaker }) => {
      if (weaker.score.low > stronger.score.low) stronger = weaker;
      return { stronger, weaker };
    });
    return widestFirst(gaps.filter((gap) => sizeOf(gap) > width && (gap.stronger.flag || gap.weaker.flag))).slice(0, 1);
  });
  return widestFirst(widest);
}

function judgedAll(peers: readonly Peer[]): Peer[] {
  const groups = groupsOf(peers);
  const large = groups.filter(({ length }) => length >= MIN_GROUP);
  const small = groups.filter(({ length }) => length < MIN_GROUP);
  const slope = slopeOf(large);
  const deviations = large
    .flatMap((members) => withExpectations(members, slope))
    .map((peer) => Math.abs(excessOf(peer)));
  const reach = OUTLIER_DEVIATIONS * midpoint(rising(deviations));
  return furthestFirst([...large.flatMap((members) => judged(members, slope, reach)), ...small.flat()]);
}

/** The furthest from its peers first. With no `groupBy`, an item's peers are those of its slot. */
export function peersOf(
  items: readonly ItemBase[],
  effects: readonly Effect[],
  { groupBy = ["slot"], cost: costName }: Grouping,
  outclasses: Outclasses,
  measure?: Measure,
): Peer[] {
  const worths = worthsOf(effects, measure);
  const costs = effects.map(({ item }) => (costName ? ((traitOf(items[item], costName) as number) ?? null) : null));
  const cheapestFirst = [...costs.keys()]
    .filter((at) => costs[at] !== null)
    .sort((a, b) => Number(costs[a]) - Number(costs[b]));
  const peers = effects.map(({ item, name, value }, at): Peer => {
    const cost = costs[at];
    const group = Object.fromEntries(groupBy.map((key) => [key, (traitOf(items[item], key) ?? null) as string]));
    const rival = cheapestFirst.find((other) => cost !== null && Number(costs[other]) < cost && outclasses(other, at));
    const beatenBy = rival === undefined ? null : effects[rival].item;
    return {
      item,
      name,
      group,
      cost,
      worth: worths[at],
      ...(value && { value }),
      expected: null,
      flag: null,
      beatenBy,
    };
  });

  const wares = peers.map(({ group, cost, worth }, at) => ({
    slot: effects[at].slot,
    group: JSON.stringify(group),
    cost: cost ?? 0,
    worth: worth.estimate,
  }));
  const fair = fairCostsOf(wares);
  const priced = peers.map((peer, at) => {
    const fairCost = fair.get(wares[at]);
    return fairCost === undefined ? peer : { ...peer, fairCost: Number(fairCost.toPrecision(2)) };
  });
  const outliers = judgedAll(priced);
  if (measure || measureOf(effects) === "score" || !outliers.some(({ flag }) => flag)) return outliers;

  // A margin of hit points favours the items that add them. So while the score can move, it must bear an outlier out.
  const scored = judgedAll(peers.map((peer, at) => ({ ...peer, worth: effects[at].score })));
  const byScore = new Map(scored.map((peer) => [peer.item, flagOf(peer, SLIGHT / 2)]));
  return outliers.map((peer) => (peer.flag === byScore.get(peer.item) ? peer : { ...peer, flag: null }));
}
