/** A first formula for a duel, from what its stats are called and how large they are. */

import { median } from "../../domain/core/statistics/median.ts";
import { said } from "../../domain/core/text.ts";
import type { Entry } from "../sheets/types.ts";
import { amountsIn, type Role, type Stat, termFor } from "./stats.ts";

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

export const isShare = (amount: number): boolean => Math.abs(amount) < 1;

/** The roles that say how hard a blow is. Against an armour class, an attack says only whether it lands. */
export function powersAmong(stats: readonly Stat[]): Role[] {
  const isD20 = stats.some(({ role }) => role === "armorClass");
  return [...(isD20 ? [] : (["attack", "strength"] as const)), "damage", "count", "bonus", "maxDamage"];
}

/** The stats that some rules read, wherever in them their formulas are. */
export const wordsIn = (rules: unknown): Set<string> =>
  new Set(JSON.stringify(rules).match(/(?<=\.|\[\\?["'])[\p{L}\p{N}]+/gu));

/** `fighters` has the players and the opponents, each as a list. Opponents draw no items. `more` adds to each blow. */
export function firstRules(
  stats: readonly Stat[],
  fighters: readonly (readonly Entry[])[],
  items: readonly Entry[],
  more: readonly (typeof DEFAULT_DAMAGE)[] = [],
): FirstRules {
  const [units, rows] = [fighters.flat(), [...fighters.flat(), ...items]];
  // A column of zeros decides nothing, though a range may well start at 0.
  const statFor = (role: Role): Stat | undefined =>
    stats.find((stat) => stat.role === role && (role === "minDamage" || amountsIn(rows, stat).length > 0));
  const typical = (stat: Stat): number => median(amountsIn(units, stat)) + median(amountsIn(items, stat));
  const isLacking = (stat: Stat, side: readonly Entry[]): boolean => side.length > 0 && !amountsIn(side, stat)[0];
  /** The formula of a stat whose typical value fits a chance. Those are written as 0.25 or as 25. */
  function chance(owner: string, stat: Stat | undefined, least = 0, most = MAX_RARE_CHANCE): string | false {
    if (stat?.type !== "number") return false;
    const isPercent = typical(stat) > 1 && amountsIn(rows, stat).some((value) => value > 1);
    const share = typical(stat) / (isPercent ? 100 : 1);
    return share > least && share <= most && `chance(${termFor(owner, stat)}${isPercent ? " / 100" : ""})`;
  }

  const [least, most, armorClass, attack] = (["minDamage", "maxDamage", "armorClass", "attack"] as const).map(statFor);
  // Strength counts where a side has no attack to strike with.
  const isUnarmed = !attack || fighters.some((side) => isLacking(attack, side));
  const might = armorClass ? [] : [attack, isUnarmed ? statFor("strength") : undefined];
  // A bonus such as 0.05 is a share of the blow, and no amount.
  const bonus = [statFor("bonus")].find((stat) => stat && !amountsIn(rows, stat).every(isShare));
  const added = [...might, statFor("damage") ?? (least ? undefined : most), bonus].flatMap((stat) => stat ?? []);
  const terms = added.map((stat) => ({ formula: termFor("a", stat), mean: typical(stat) }));
  const [count, sides] = [statFor("count"), statFor("sides")];
  if (count && sides) {
    const formula = `dice(${termFor("a", count)}, max(1, ${termFor("a", sides)}))`;
    terms.unshift({ formula, mean: (typical(count) * (typical(sides) + 1)) / 2 });
  }
  if (least && most) {
    const formula = `uniform(${termFor("a", least)}, ${termFor("a", most)})`;
    terms.push({ formula, mean: (typical(least) + typical(most)) / 2 });
  }
  terms.push(...more);
  if (terms.length === 0) terms.push(DEFAULT_DAMAGE);
  const power = terms.reduce((sum, { mean }) => sum + mean, 0);
  const sum = terms.map(({ formula }) => formula).join(" + ");
  const grouped = terms.length > 1 ? `(${sum})` : sum;
  // With no chance in it, a matchup would be won always or never.
  const isRandom = /roll\(|dice\(|uniform\(|1d6/.test(sum);
  const blow = isRandom ? sum : `${grouped} * uniform(0.8, 1.2)`;

  const [strikes, rate, delay, speed] = (["strikes", "rate", "delay", "speed"] as const).map(statFor);
  const orPlain = (stat: Stat): string =>
    `(${termFor("a", stat)} > 0 ? ${termFor("a", stat)} : ${Number(median(amountsIn(rows, stat)).toPrecision(3)) || 1})`;
  const isWhole = (stat: Stat): boolean => amountsIn(rows, stat).every(Number.isInteger);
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
  if (armorClass) {
    const roll = `die${attack ? ` + ${termFor("a", attack)}` : ""}`;
    const strike = [
      "die = 1d20",
      `if (die == 20 || (die > 1 && ${roll} >= ${termFor("b", armorClass)})) b.hp -= max(0, ${sum})`,
      `if (die == 20) b.hp -= max(0, ${terms[0].formula})`,
    ];
    return { blow: { strike }, order, hp: hpFor(power) };
  }

  const defense = statFor("defense");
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

  const [crit, hit, dodge] = (["crit", "hit", "dodge"] as const).map(statFor);
  const [doubles, dodges] = [chance("a", crit), chance("b", dodge)];
  // A fighter without a chance to hit, of its own or from gear, would never land a blow.
  const canAllHit =
    hit && fighters.slice(amountsIn(items, hit)[0] ? 1 : 0).every((side) => side.every((row) => row[hit.name]));
  const lands = said(canAllHit && chance("a", hit, MIN_HIT_CHANCE, 1), dodges && `!${dodges}`).join(" && ");
  const dealt = `max(1, ${through})${doubles ? ` * (${doubles} ? 2 : 1)` : ""}`;
  const damage = lands ? `${lands} ? ${dealt} : 0` : dealt;
  return { blow: { damage }, order, hp: hpFor(subtracts ? power - armor : power / 2) };
}
