/** Sentences about what the items are worth. */

import type { Game } from "../../core/game.ts";
import { isSameJson } from "../../core/json.ts";
import { firstFew, formatList, formatNumber, formatPercent, quoted, said } from "../../core/text.ts";
import { DEFAULT_EFFECT_BAND, movementOf } from "../effects.ts";
import { isScoreStuck, SATURATED } from "../measure.ts";
import { changeMeasureOf, excessOf, gapsOf, type Inversion, measureOf } from "../peers.ts";
import type { Effect, EffectChange, Measure, Peer } from "../result.ts";
import { sideTitle } from "../sides.ts";
import { bestSeat } from "../verdict.ts";
import { changeText, inPoints, MAX_NAMED, measureLabel, namesOf, type Report, signed, spacedOut } from "./phrases.ts";

/** What the items' stats add to their effects. Where the request groups nothing, `peers` are by slot. */
export interface ItemJudgement {
  readonly inversions?: readonly Inversion[];
  readonly peers?: readonly Peer[];
  /** The items that are suspects, and so have a finding already. */
  readonly accused?: ReadonlySet<number>;
  /** Whether a suspect accounts for any item's worth, which leaves no ground for calling the items sound. */
  readonly isFolded?: boolean;
}

/** The outliers that get a finding each. */
export const MAX_TOLD = 3;
/** The share of all seats that have an item which everyone takes. */
const STAPLE = 0.95;
/** An outlier is a matter of price where its fair cost is this many times its own. */
const TOO_CHEAP = 1.25;

/** A worth as a bare figure, and the words that follow the first of them. */
function wordingOf({ effects = [], measure }: Report): { figure(worth: number): string; unit: string } {
  if (measure && !measure.isShare && effects.some(({ value }) => value)) {
    const label = measureLabel(measure).replace(/^the /, "");
    return {
      figure: (worth) => signed(worth, Math.abs(worth) < 1 ? 2 : 1),
      unit: `in ${label}${measure.better === "lower" ? " saved" : ""}`,
    };
  }
  if (measure?.isShare || measureOf(effects) === "score")
    return { figure: (worth) => signed(100 * worth, 1), unit: "percentage points" };
  return { figure: (worth) => signed(worth, 1), unit: "in margin" };
}

function flagFinding([first, ...others]: readonly Effect[], fault: string): string[] {
  if (!first) return [];
  const rest = others.length > 0 ? ` So ${others.length > 1 ? "are" : "is"} ${namesOf(others)}.` : "";
  return [`${first.name} is ${fault}: it moves its holder's score by ${inPoints(first.score)}.${rest}`];
}

/** A strong outlier whose worth is ordinary for its group, and whose cost is far below fair. */
function isTooCheap({ item, group, cost, fairCost, worth, flag }: Peer, peers: readonly Peer[]): boolean {
  if (flag !== "strong" || !cost || !fairCost || fairCost < TOO_CHEAP * cost) return false;
  return peers.some((other) => other.item !== item && isSameJson(other.group, group) && other.worth.high >= worth.low);
}

function peerFindings(report: Report, outliers: readonly Peer[]): string[] {
  const { request } = report;
  const { figure, unit } = wordingOf(report);
  const told = outliers.slice(0, outliers.length > MAX_TOLD + 1 ? MAX_TOLD : undefined);
  const sentences = told.map((peer) => {
    const { name, group, cost, fairCost, worth, expected, flag } = peer;
    if (isTooCheap(peer, report.peers ?? [])) {
      const costs = `it costs ${formatNumber(Number(cost))}, and items that are worth as much cost about ${formatNumber(Number(fairCost))}`;
      return `${name} is too cheap: ${costs}.`;
    }
    const traits = Object.entries(group).filter(([, value]) => value !== null);
    const kin = traits
      .map(([key, value]) => `${spacedOut(key)} ${value}`)
      .concat(cost === null ? [] : `${request.cost} ${formatNumber(cost)}`);
    const among = kin.length > 0 ? `its peers (${kin.join(", ")})` : "the others";
    return `${name} is far ${flag === "strong" ? "stronger" : "weaker"} than its kind: it is worth ${figure(worth.estimate)} ${unit}, where ${among} suggest ${figure(expected ?? 0)}.`;
  });
  const rest = outliers.slice(told.length).map((peer) => `${peer.name} (${figure(excessOf(peer))})`);
  return rest.length > 0
    ? [...sentences, `Less far from their peers are ${firstFew(rest, 2 * MAX_NAMED)}.`]
    : sentences;
}

function beatenFindings({ effects = [], peers = [] }: Report): string[] {
  const names = new Map(effects.map(({ item, name }) => [item, name]));
  const rivals = [...new Set(peers.flatMap(({ beatenBy }) => beatenBy ?? []))];
  const sentences = rivals.slice(0, MAX_TOLD).map((rival) => {
    const beaten = peers.filter(({ beatenBy }) => beatenBy === rival);
    return `${namesOf(beaten)} ${beaten.length > 1 ? "cost" : "costs"} more than ${names.get(rival)}, which has better stats.`;
  });
  const others = peers.filter(({ beatenBy }) => rivals.indexOf(beatenBy ?? -1) >= MAX_TOLD);
  const rest = others.length > 0 ? [`The same goes for ${namesOf(others)}.`] : [];
  return rivals.length > 0 ? [["Beaten by a cheaper item:", ...sentences, ...rest].join(" ")] : [];
}

export function botsOf({ patched, request }: Report): string[] {
  return [...new Set((patched ?? request).players.map(({ bot }) => String(bot)))];
}

function inversionFindings(game: Game, report: Report, [first, ...others]: readonly Inversion[]): string[] {
  if (!first) return [];
  const { better, lesser } = first;
  const [own, rival] = [better, lesser].map(({ score }) => signed(100 * score.estimate, 1));
  const bots = botsOf(report);
  const choosing = bots.length === 1 ? `the ${quoted(bots[0])} bot chooses` : "the bots choose";
  const cause =
    Object.keys(game.bots).length > 1
      ? `That comes from how ${choosing}, taking it ahead of a better item, so try another bot before you change it.`
      : "Either different players use the two, or more of a stat does harm under these rules.";
  const rest = others.length > 0 ? ` The same goes for ${namesOf(others.map((each) => each.better))}.` : "";
  return [
    `${better.name} has better stats than ${lesser.name}, and yet measures worse: ${own} against ${rival} percentage points. ${cause}${rest}`,
  ];
}

function saturationFindings(report: Report): string[] {
  const { effects = [], encounters } = report;
  const { seat, score } = bestSeat(report);
  if (!isScoreStuck(report)) return [];
  const winner = encounters
    ? `The ${seat === 0 ? "players" : "opponents"} nearly always win`
    : `${sideTitle(report, seat)} nearly always wins`;
  const settled =
    score.estimate >= SATURATED
      ? `${winner} (${formatPercent(score.estimate)})`
      : "Who meets whom settles nearly every battle";
  const opening = `${settled}, so an item can hardly move the score.`;
  if (measureOf(effects) === "score") return [`${opening} Even that out before you judge the items.`];
  const [most, least] = [effects[0], effects[effects.length - 1]].map(
    ({ name, margin }) => `${name} (${signed(margin.estimate, 1)})`,
  );
  return [
    report.peers?.some(({ flag }) => flag)
      ? `${opening} Items are judged by margin.`
      : `${opening} Judged by margin, the strongest is ${most} and the weakest ${least}.`,
  ];
}

/** Without `groupBy` or `cost`: the items beyond the effect band, and those that stand out in their slot. */
function bandedFindings(report: Report, outliers: readonly Peer[], isFolded: boolean): string[] {
  const { effects = [] } = report;
  const byScore = effects.toSorted((a, b) => b.score.estimate - a.score.estimate);
  const strong = byScore.filter(({ flag }) => flag === "strong");
  const dead = byScore.filter(({ flag }) => flag === "dead").reverse();
  const saturation = saturationFindings(report);
  // An outlier is told apart unless a finding already leads with it.
  const leaders = saturation.length > 0 ? [effects[0], effects[effects.length - 1]] : [strong[0], dead[0]];
  const unled = outliers.filter(({ item }) => !leaders.some((leader) => leader?.item === item));
  const hint = dead.length > 1 ? ' If they are meant to be weak, as a first tier is, judge them with "groupBy".' : "";
  const flagged = [
    ...flagFinding(strong, "too strong"),
    ...flagFinding(dead, "dead weight").map((text) => text + hint),
  ];
  const faults = [...(saturation.length > 0 ? saturation : flagged), ...peerFindings(report, unled)];
  if (faults.length > 0 || isFolded) return faults;
  return [`No item is clearly too strong or dead. The best is ${byScore[0].name}.`];
}

/** Peers that lie further apart than the effect band is wide. */
function gapFindings({ effects = [], request }: Report, peers: readonly Peer[]): string[] {
  const [least, most] = request.bands?.itemEffect ?? DEFAULT_EFFECT_BAND;
  const [first, ...others] = gapsOf(peers, effects, most - least);
  if (!first) return [];
  const { stronger, weaker } = first;
  const isPriced = peers.some(({ item, cost }) => item === stronger.item && cost !== null);
  const pairs = others.map((gap) => `${gap.stronger.name} against ${gap.weaker.name}`);
  const rest = pairs.length > 0 ? ` The same goes for ${firstFew(pairs, MAX_TOLD)}.` : "";
  return [
    `${stronger.name} is far stronger than its peer ${weaker.name}${isPriced ? ", and costs no more" : ""}: it moves its holder's score by ${inPoints(stronger.score)}, against ${inPoints(weaker.score)}.${rest}`,
  ];
}

/** The furthest beyond each end of the effect band. It calls nothing a fault, since a first tier is meant to be weak. */
function extremeFindings(effects: readonly Effect[]): string[] {
  const byScore = effects.toSorted((a, b) => b.score.estimate - a.score.estimate);
  const extremes = [byScore.find(({ flag }) => flag === "strong"), byScore.findLast(({ flag }) => flag === "dead")];
  const told = extremes.flatMap((each) =>
    each ? `${each.name} moves its holder's score by ${inPoints(each.score)}` : [],
  );
  return told.length > 0 ? [`Against all the items, whatever their group or cost, ${told.join(", and ")}.`] : [];
}

function groupedFindings(
  report: Report,
  outliers: readonly Peer[],
  misjudged: ReadonlySet<number>,
  isFolded: boolean,
): string[] {
  const { effects = [], peers = [] } = report;
  const alone = peers.filter(({ expected }) => expected === null);
  const ordinary = peers.filter(({ flag, item }) => !flag && !misjudged.has(item));
  const faults = [...peerFindings(report, outliers), ...gapFindings(report, ordinary), ...beatenFindings(report)];
  const saturation = saturationFindings(report);
  const unjudged = new Set(alone.map(({ item }) => item));
  const extremes = extremeFindings(faults.length > 0 ? effects.filter(({ item }) => unjudged.has(item)) : effects);
  const isClean = !isFolded && alone.length < peers.length && faults.length + saturation.length === 0;
  const allClear =
    extremes.length > 0 ? "Within each group, no item is clearly out of line." : "No item stands out from its peers.";
  return said(
    ...faults,
    ...saturation,
    ...extremes,
    isClean && allClear,
    alone.length > 0 && `Not judged, for want of two peers: ${namesOf(alone)}. Group by less to include them.`,
  );
}

/** By the request's own measure, which the effects are ranked by. */
function measuredFindings(report: Report, measure: Measure, outliers: readonly Peer[]): string[] {
  const { effects = [] } = report;
  const label = measureLabel(measure);
  const moved = ({ value, score }: Effect): string => changeText(value ?? score, measure);
  const [best, worst] = [effects[0], effects[effects.length - 1]];
  const beyond = (flag: Effect["flag"], fault: string): string | false => {
    const flagged = effects.filter((effect) => effect.flag === flag);
    return flagged.length > 0 && `By ${label}, ${namesOf(flagged)} ${flagged.length > 1 ? "are" : "is"} ${fault}.`;
  };
  return said(
    ...peerFindings(report, outliers),
    `Judged by ${label}, the strongest item is ${best.name}, which moves it by ${moved(best)}${worst === best ? "" : `, and the weakest is ${worst.name}, with ${moved(worst)}`}.`,
    beyond("strong", "too strong"),
    beyond("dead", "dead weight"),
    ...beatenFindings(report),
  );
}

/** What every seat takes in nearly every battle. Unless one seat can be denied it, it has no effect of its own. */
function stapleFindings({ items = [], effects = [], battles, seats, winRate }: Report): {
  measured: string[];
  unmeasured: string[];
} {
  const staples = items.filter(({ dealt }) => !winRate && dealt >= STAPLE * battles * seats.length);
  const most = Math.max(0, ...effects.map(({ rounds }) => rounds));
  const isMeasured = ({ item }: { item: number }): boolean =>
    effects.some((effect) => effect.item === item && effect.rounds >= most / 2);
  const [measured, unmeasured] = [staples.filter(isMeasured), staples.filter((row) => !isMeasured(row))];
  const opening = (rows: typeof staples): string => `Every seat has ${namesOf(rows)} in nearly every battle`;
  return {
    measured: said(
      measured.length > 0 && `${opening(measured)}, so the effect is what one seat loses by going without.`,
    ),
    unmeasured: said(
      unmeasured.length > 0 &&
        `${opening(unmeasured)}. That leaves no effect to measure, and may mean a must-have, so look there before you judge the other items.`,
    ),
  };
}

/** The report with nothing more to say of the suspects' items. */
function withoutVerdictsOn(accused: ReadonlySet<number>, report: Report): Report {
  const effects = report.effects?.map((effect) => (accused.has(effect.item) ? { ...effect, flag: null } : effect));
  const peers = report.peers
    ?.filter(({ item }) => !accused.has(item))
    .map((peer) => (accused.has(peer.beatenBy ?? -1) ? { ...peer, beatenBy: null } : peer));
  return { ...report, effects, peers };
}

export function effectFindings(game: Game, whole: Report, judgement: ItemJudgement): string[] {
  const { inversions = [], accused = new Set<number>(), isFolded = false } = judgement;
  const peers = judgement.peers?.filter(({ item }) => !accused.has(item)) ?? [];
  const report = withoutVerdictsOn(accused, whole);
  // A game of units has other effects to tell of.
  if (!report.effects || (game.units && report.effects.length === 0)) return [];
  const { measured, unmeasured } = stapleFindings(report);
  if (report.effects.length === 0) {
    return [...unmeasured, "No item could be measured, since none was used by one side alone."];
  }
  // A bot's habits are no fault of the item.
  const misjudged = new Set(inversions.map(({ better }) => better.item));
  const outliers = peers.filter(({ flag, item }) => flag === "strong" || (flag === "weak" && !misjudged.has(item)));
  if (report.request.measure && report.measure && report.measure.by !== "score") {
    return [...unmeasured, ...measuredFindings(report, report.measure, outliers), ...measured];
  }
  return [
    ...unmeasured,
    ...(report.peers
      ? groupedFindings(report, outliers, misjudged, isFolded)
      : bandedFindings(report, outliers, isFolded)),
    ...inversionFindings(game, report, inversions),
    ...measured,
  ];
}

export function botFindings(game: Game, report: Report): string[] {
  if (!report.effects || Object.keys(game.bots).length < 2) return [];
  const bots = botsOf(report).map(quoted);
  return [
    `Item effects depend on who plays: these are for the ${formatList(bots)} ${bots.length > 1 ? "bots" : "bot"}.`,
  ];
}

export function effectChangeFindings(report: Report): string[] {
  const { patch, effects = [] } = report;
  if (!patch?.effects?.length) return [];
  const measure = changeMeasureOf(patch.effects, effects);
  const { figure, unit } = wordingOf(report);
  const size = (row: EffectChange): number => Math.abs(movementOf(row, measure));
  const moves = patch.effects
    .toSorted((a, b) => size(b) - size(a))
    .flatMap(({ name, before, after }) => {
      const [from, to] = [before?.[measure], after?.[measure]];
      if (!from || !to || (from.low <= to.high && to.low <= from.high)) return [];
      return `${name} from ${figure(from.estimate)} to ${figure(to.estimate)}`;
    });
  if (moves.length === 0) return ["No item's worth has clearly changed."];
  return [
    `The items whose worth moved most, in ${unit.replace(/^in | saved$/g, "")}: ${formatList(moves.slice(0, MAX_TOLD))}.`,
  ];
}
