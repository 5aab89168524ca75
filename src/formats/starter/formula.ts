/** A first formula for a duel, from what its stats are called and how large they are. */

import { median } from "../../domain/core/statistics/median.ts";
import { said } from "../../domain/core/text.ts";
import type { Entry, Slots } from "../sheets/types.ts";
import { BONUS, isAim, isRating, type Role } from "./roles.ts";
import { amountsIn, areFactors, isShare, MIN_ARMOR_CLASS, type Stat, termFor } from "./stats.ts";

export interface FirstRules {
  readonly blow: { readonly damage: string } | { readonly strike: readonly string[] };
  readonly order?: Readonly<Record<string, string>>;
  /** Hit points for fighters whose sheet gives none. */
  readonly hp: number;
}

/** How many typical blows a fighter takes, where the sheets give no hit points. */
const BLOWS_TO_DEFEAT = 6;
const DEFAULT_DAMAGE = { formula: "1d6", mean: 3.5 };

/** A typical chance to hit is at least this. Less is a bonus or a rating. */
const MIN_HIT_CHANCE = 0.5;

/** A typical chance to dodge, or of a critical hit, is at most this. More is a multiplier or a rating. */
const MAX_RARE_CHANCE = 0.75;

/** Headers that call their numbers chances. */
const CHANCE = /chance|rate|acc|%/i;

/** With no defence beside it, a higher speed is likely in pixels a second. */
const MAX_PLAIN_SPEED = 30;

/** Where this share of a side has a pace, the rest are given a typical one. */
const MOST = 0.7;

/** A made-up blow must bring down a typical fighter before the fight times out. */
function blowFor(units: readonly Entry[]): typeof DEFAULT_DAMAGE {
  const hp = median(amountsIn(units, { name: "hp" }));
  const times = 10 ** Math.floor(Math.log10(Math.max(1, hp / BLOWS_TO_DEFEAT / DEFAULT_DAMAGE.mean)));
  return times > 1 ? { formula: `1d6 * ${times}`, mean: DEFAULT_DAMAGE.mean * times } : DEFAULT_DAMAGE;
}

/** Who fights. Only the players wear the items, and they fill the `slots` where those are given. */
export interface Cast {
  readonly players: readonly Entry[];
  readonly opponents?: readonly Entry[];
  readonly items: readonly Entry[];
  readonly slots?: Slots;
}

/** The roles that say how hard a blow is, the plainest first. Against an armour class, an attack says only whether it lands. */
export function powersAmong(stats: readonly Stat[]): Role[] {
  const has = (wanted: Role): boolean => stats.some(({ role }) => role === wanted);
  const dealt: Role[] = has("minDamage") ? ["maxDamage", "damage"] : ["damage", "maxDamage"];
  return ["sides", ...dealt, ...(has("armorClass") ? [] : (["attack", "strength"] as const))];
}

/**
 * The stats that are summed for a blow. Beside damage, an attack may be a chance to hit, so each counts only where most
 * of a list's rows that have it have none of the plainer ones. Among gear, one such row is enough, as a ring is.
 */
function powersOf(stats: readonly Stat[], { players, opponents = [], items }: Cast): Stat[] {
  const powers: Stat[] = [];
  const found = powersAmong(stats).flatMap((role) => stats.filter((each) => each.role === role && !isAim(each)));
  for (const stat of found) {
    const needs = (rows: readonly Entry[]): boolean => {
      const unarmed = rows.filter((row) => !powers.some(({ name }) => row[name]));
      return amountsIn(unarmed, stat).length * 2 > amountsIn(rows, stat).length;
    };
    const gear = stat.role === "strength" ? [items] : items.map((item) => [item]);
    const isWanted = stat.isAsked && amountsIn([...players, ...opponents, ...items], stat).length > 0;
    // Beside a damage, a might of 1 or 1.2 multiplies it.
    const isFactor = powers.length > 0 && areFactors(amountsIn(players, stat), true);
    if (isWanted || needs(opponents) || (!isFactor && [players, ...gear].some(needs))) powers.unshift(stat);
  }
  return powers;
}

/** Whether this share of each side has the stat once: as its own, or from the one place of a slot. Two would be summed. */
function isCommon(stat: Stat, { players, opponents = [], items, slots = {} }: Cast, share = 1): boolean {
  const isFull = (rows: readonly Entry[]): boolean => amountsIn(rows, stat).length >= Math.max(1, rows.length) * share;
  const [slot, other] = new Set(items.filter((item) => item[stat.name]).map((item) => String(item.slot)));
  const isOwn = slot === undefined || amountsIn(players, stat).length > 0;
  const isGiven = !other && slots[slot]?.capacity === 1 && isFull(items.filter((item) => item.slot === slot));
  return (opponents.length === 0 || isFull(opponents)) && (isOwn ? isFull(players) : isGiven);
}

/** The stats that some rules read, wherever in them their formulas are. */
export const wordsIn = (rules: unknown): Set<string> =>
  new Set(JSON.stringify(rules).match(/(?<=\.|\[\\?["'])[\p{L}\p{N}]+/gu));

/** A column that could mean two things is left unread. `more` adds to each blow. */
export function firstRules(
  stats: readonly Stat[],
  cast: Cast,
  more: readonly (typeof DEFAULT_DAMAGE)[] = [],
): FirstRules {
  const { players, opponents = [], items } = cast;
  const units = [...players, ...opponents];
  const rows = [...units, ...items];
  // A column of zeros decides nothing, though a range may well start at 0.
  const statFor = (role: Role): Stat | undefined =>
    stats.find((stat) => stat.role === role && (role === "minDamage" || amountsIn(rows, stat).length > 0));
  const statIf = (role: Role, isPlain: (stat: Stat) => unknown): Stat | undefined =>
    [statFor(role)].find((stat) => stat && (stat.isAsked || isPlain(stat)));
  const typical = (stat: Stat): number => median(amountsIn(units, stat)) + median(amountsIn(items, stat));
  const isWhole = (stat: Stat): boolean => amountsIn(rows, stat).every(Number.isInteger);
  const isAmount = (stat: Stat): boolean => !amountsIn(rows, stat).every(isShare);
  /** A chance is written as 0.25, or as 25 under a header that says so. Any other 25 may be a rating. */
  function chance(owner: string, stat: Stat | undefined, least = 0, most = MAX_RARE_CHANCE): string | false {
    if (stat?.type !== "number") return false;
    const isPercent = amountsIn(rows, stat).some((value) => value > 1);
    const share = typical(stat) / (isPercent ? 100 : 1);
    const isSaid = stat.isAsked || stat.headers.every((header) => CHANCE.test(header));
    const isChance = !isPercent || (typical(stat) > 1 && isSaid);
    return isChance && share > least && share <= most && `chance(${termFor(owner, stat)}${isPercent ? " / 100" : ""})`;
  }

  const [least, count, powers] = [statFor("minDamage"), statFor("count"), powersOf(stats, cast)];
  const added = [...powers, (powers[0] && statIf("bonus", isAmount)) ?? []].flat();
  function termOf(stat: Stat): typeof DEFAULT_DAMAGE {
    const [formula, mean] = [termFor("a", stat), typical(stat)];
    const isDie = stat.type === "dice" && rows.every((row) => /^(?:1?d\d+|0)$/.test(String(row[stat.name] ?? 0)));
    if (isDie && count) return { formula: `max(1, ${termFor("a", count)}) * ${formula}`, mean: typical(count) * mean };
    if (stat.role === "sides" && stat.type === "number") {
      const [many, times] = count ? [termFor("a", count), typical(count)] : [`min(1, ${formula})`, 1];
      return { formula: `dice(${many}, max(1, ${formula}))`, mean: (times * (mean + 1)) / 2 };
    }
    if (stat.role === "maxDamage" && least)
      return { formula: `uniform(${termFor("a", least)}, ${formula})`, mean: (typical(least) + mean) / 2 };
    return { formula, mean };
  }
  // A row with two forms of damage, such as dice and their range, tells one blow twice.
  const dealing = powers.filter((stat) => !isRating(stat));
  const terms = added.map((stat) => {
    const plainer = dealing.includes(stat) ? dealing.slice(stat.type === "dice" ? 0 : dealing.indexOf(stat) + 1) : [];
    const twin = plainer.find(({ name, type }) => type === "number" && rows.some((row) => row[name] && row[stat.name]));
    return twin ? { formula: `(${termFor("a", twin)} > 0 ? 0 : ${termOf(stat).formula})`, mean: 0 } : termOf(stat);
  });
  terms.push(...more);
  // A bonus needs a blow to be added to, or the smallest would count for nothing.
  const isBonus = (stat: Stat, own = amountsIn(units, stat)): boolean =>
    own.length > 0
      ? isRating(stat) && own.filter((amount) => amount < 0).length * 4 > own.length
      : stat.headers.every((header) => BONUS.test(header)) && stat.type !== "dice";
  if (more.length === 0 && powers.every((stat) => isBonus(stat)))
    terms.unshift(powers.length > 0 ? DEFAULT_DAMAGE : blowFor(units));
  // A strength that would fell a typical fighter of either side at once is a score, of which a blow is a part.
  // Hit points not given are 1 so far.
  const life = Math.max(...[players, opponents].map((side) => median(amountsIn(side, { name: "hp" }))));
  if (terms.length === 1 && powers[0]?.role === "strength" && !powers[0].isAsked && life > 1 && terms[0].mean >= life) {
    const parts = Math.round((terms[0].mean * BLOWS_TO_DEFEAT) / life);
    terms[0] = { formula: `${terms[0].formula} / ${parts}`, mean: terms[0].mean / parts };
  }
  const power = terms.reduce((sum, { mean }) => sum + mean, 0);
  const sum = terms.map(({ formula }) => formula).join(" + ");
  const grouped = terms.length > 1 ? `(${sum})` : sum;
  // With no chance in it, a matchup would be won always or never.
  const isRandom = /roll\(|dice\(|uniform\(|1d6/.test(sum);
  const blow = isRandom ? sum : `${grouped} * uniform(0.8, 1.2)`;

  // An armour of -1 for every hero stands for no item, and so the column has ids.
  const isNone = (stat: Stat): boolean => [...new Set(amountsIn(players, stat))].join() === "-1";
  const [attack, defense] = [statFor("attack"), statIf("defense", (stat) => isAmount(stat) && !isNone(stat))];
  const strikes = statIf("strikes", (stat) => isCommon(stat, cast, 0));
  // Where harder blows have more of it, an "attack speed" or a "rate" may be the seconds between them.
  function isSeconds(stat: Stat): boolean {
    const might = (row: Entry): number => powers.reduce((all, power) => all + (amountsIn([row], power)[0] ?? 0), 0);
    const paced = rows.filter((row) => row[stat.name] && might(row)).sort((a, b) => might(a) - might(b));
    const [paces, half] = [amountsIn(paced, stat), Math.floor(paced.length / 2)];
    return (
      /sp(?:ee)?d|(?:attack|atk)rate/i.test(stat.name) &&
      half > 0 &&
      median(paces.slice(-half)) > median(paces.slice(0, half))
    );
  }
  const rate = statIf("rate", (stat) => isCommon(stat, cast, MOST) && !isSeconds(stat));
  const delay = statIf("delay", (stat) => isCommon(stat, cast, MOST));
  // A speed is as often one of walking, unless it stands among the stats of a game of turns.
  const isOfTurns = (stat: Stat): boolean =>
    /init/i.test(stat.name) ||
    (isWhole(stat) &&
      powersAmong(stats).includes("attack") &&
      !!(attack ?? statFor("strength")) &&
      (!!defense || typical(stat) <= MAX_PLAIN_SPEED));
  const speed = statIf("speed", (stat) => isOfTurns(stat) && isCommon(stat, { ...cast, items: [] }, MOST));
  const orPlain = (stat: Stat): string =>
    `(${termFor("a", stat)} > 0 ? ${termFor("a", stat)} : ${Number(median(amountsIn(rows, stat)).toPrecision(3)) || 1})`;
  const [perTurn, pace] = strikes && isWhole(strikes) ? [strikes] : [undefined, strikes ?? rate];
  const wait = perTurn ? undefined : pace ? `1 / ${orPlain(pace)}` : delay && orPlain(delay);
  const turns = {
    ...(perTurn && { strikes: `max(1, ${termFor("a", perTurn)})` }),
    ...(!wait && speed && { priority: termFor("a", speed) }),
  };
  const order = wait ? { wait } : Object.keys(turns).length > 0 ? turns : undefined;
  // Hit points that are made up must outlast the harder blows too.
  const high = (all: number[]): number => all.sort((a, b) => b - a)[Math.ceil(all.length / 10) - 1];
  const hardest = added.reduce((all, stat) => all + high(amountsIn(rows, stat)), 0);
  const blows = BLOWS_TO_DEFEAT * (perTurn ? Math.max(1, typical(perTurn)) : 1);
  const hpFor = (dealt: number): number =>
    Math.round(Number(Math.max(blows * Math.max(1, dealt), 2 * hardest).toPrecision(2)));
  // Opponents wear no gear, so theirs must be an armour class by itself.
  const countsUp = (stat: Stat): boolean =>
    Math.min(typical(stat), median(amountsIn(opponents, stat)) || Infinity) >= MIN_ARMOR_CLASS;
  const armorClass = statIf("armorClass", countsUp);
  if (armorClass) {
    const roll = `die${attack ? ` + ${termFor("a", attack)}` : ""}`;
    const strike = [
      "die = 1d20",
      `if (die == 20 || (die > 1 && ${roll} >= ${termFor("b", armorClass)})) b.hp -= max(0, ${sum})`,
      `if (die == 20) b.hp -= max(0, ${terms[0].formula})`,
    ];
    return { blow: { strike }, order, hp: hpFor(power) };
  }

  const slots = new Set(items.filter((item) => defense && item[defense.name]).map(({ slot }) => slot)).size;
  const armor = defense ? median(amountsIn(units, defense)) + slots * median(amountsIn(items, defense)) : 0;
  // Armour that is near the blows in size would stop most of them, if it were subtracted.
  const subtracts = armor * 2 <= power;
  const half = Math.max(1, Math.round(armor));
  const through = !defense
    ? blow
    : subtracts
      ? `${blow} - ${termFor("b", defense)}`
      : `${isRandom ? grouped : blow} * ${half} / (${half} + max(0, ${termFor("b", defense)}))`;

  const [doubles, dodges] = [chance("a", statFor("crit")), chance("b", statFor("dodge"))];
  // A fighter without a chance to hit would never land a blow.
  const hit = statIf("hit", (stat) => isCommon(stat, cast));
  const lands = said(chance("a", hit, MIN_HIT_CHANCE, 1), dodges && `!${dodges}`).join(" && ");
  const dealt = `max(1, ${through})${doubles ? ` * (${doubles} ? 2 : 1)` : ""}`;
  const damage = lands ? `${lands} ? ${dealt} : 0` : dealt;
  return { blow: { damage }, order, hp: hpFor(subtracts ? power - armor : power / 2) };
}
