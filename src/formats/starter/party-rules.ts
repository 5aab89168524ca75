/** A party's first rules, from what the columns of its units, skills and statuses are called and how large they are. */
import { median } from "../../domain/core/statistics/median.ts";
import { said } from "../../domain/core/text.ts";
import type { Entry } from "../sheets/types.ts";
import { keyOf } from "../sheets/vocabulary.ts";
import { firstRules } from "./formula.ts";
import { isRating } from "./roles.ts";
import { amountsIn, type Stat, termFor } from "./stats.ts";

export interface PartyRows {
  readonly units: readonly Entry[];
  readonly skills: readonly Entry[];
  readonly statuses: readonly Entry[];
  readonly items: readonly Entry[];
}

/** The skill stat whose texts are the names of statuses. */
export const STATUS = "status";

/** What a status's column of hit points gives, since a status cannot carry `hp` itself. */
export const HP_PER_TURN = "hpPerTurn";

const POWER = /^(?:power|pow|potency|multiplier|mult|(?:damage|dmg)(?:multiplier|mult)|scaling|ratio)$/;
const HEALING = /^(?:heal|heals|healing|healamount|restores?)$/;
const ODDS = /^(?:(?:status|effect|proc|inflict)?(?:chance|odds)|(?:status|proc)rate)$/;
const POOL = /^(?:max)?(?:mp|mana|sp|tp|ap|pp|energy|stamina)$/;
const STOPS = /^(?:stun(?:ned|s)?|skips?turns?|losesturn|cann?o?tact|paralyzed|asleep|frozen|disabled)$/;
const LOSS = /^(?:dot|(?:damage|dmg|poison)(?:per|each)?(?:turn|round|tick)|tick(?:damage|dmg))$/;
const GAIN = /^(?:hpperturn|regen|regeneration|hpregen|heal(?:ing)?perturn)$/;

/** Up to this, a typical power multiplies a blow. */
const MAX_MULTIPLIER = 3;
/** From this on, a typical power is a percentage, if it also dwarfs the units' attack. */
const MIN_PERCENT = 80;

const FRIENDLY = ["ally", "allies", "self", "fallen"];

export const isHostile = ({ target }: Entry): boolean => !FRIENDLY.includes(String(target));

const called = (stats: readonly Stat[], names: RegExp): Stat | undefined =>
  stats.find(({ name, type }) => type !== "text" && names.test(keyOf(name)));

export const powerIn = (skillStats: readonly Stat[]): Stat | undefined =>
  called(skillStats, POWER) ?? skillStats.find((stat) => stat.role === "damage" || isRating(stat));

/** Each skill stat that is paid, with the unit's stat that it is paid from. */
export function costsIn(stats: readonly Stat[], skillStats: readonly Stat[]): [cost: Stat, pool: Stat][] {
  return skillStats.flatMap((cost): [Stat, Stat][] => {
    const key = keyOf(cost.name).replace(/^cost|cost$/, "");
    const isPaid = cost.type === "number" && (key !== keyOf(cost.name) || POOL.test(key));
    const pool = key ? stats.find(({ name }) => keyOf(name).replace(/^max/, "") === key) : called(stats, POOL);
    // Units that have none of it could never act.
    return isPaid && pool?.type === "number" && pool.name !== "hp" && pool.own.length > 0 ? [[cost, pool]] : [];
  });
}

/** `rules` are fields of the config. `hp` is for units whose sheet gives none. */
export function firstPartyRules(
  stats: readonly Stat[],
  skillStats: readonly Stat[],
  { units, skills, statuses, items }: PartyRows,
): { rules: Record<string, unknown>; hp: number } {
  const plain = skills.filter(({ effect }) => effect === undefined);
  const [hostile, friendly] = [plain.filter(isHostile), plain.filter((skill) => !isHostile(skill))];
  const power = powerIn(skillStats);
  const typical = power ? median(amountsIn(hostile, power)) : 0;
  const might = stats.find(({ role }) => role === "attack") ?? stats.find(({ role }) => role === "strength");
  const isPercent = might !== undefined && typical >= Math.max(MIN_PERCENT, 3 * median(amountsIn(units, might)));
  const scales = power?.type === "number" && might && typical > 0 && (isPercent || typical <= MAX_MULTIPLIER);
  const factor = power ? `${termFor("skill", power)}${isPercent ? " / 100" : ""}` : "";
  const added = power && !scales && typical > 0 ? [{ formula: termFor("skill", power), mean: typical }] : [];
  const { blow, order: turns = {}, hp } = firstRules(stats, { players: units, items }, added);

  const gives = statuses.length > 0 && skillStats.some(({ name }) => name === STATUS);
  // A plain attack often has no power written. Any other skill without one, such as a theft, deals no damage.
  const idle = power && typical > 0 ? hostile.filter((skill) => !skill[power.name]) : [];
  const hasPlain = idle.some((skill) => !skill[STATUS] && /attack/i.test(skill.name ?? ""));
  const [powered, status] = [`skill.${power?.name} > 0`, `skill.${STATUS}`];
  const scaled = hasPlain ? `(${powered}${gives ? ` || ${status} != ''` : ""} ? ${factor} : 1)` : factor;
  const gated =
    idle.length > Number(hasPlain) &&
    (gives || !hasPlain) &&
    `(${powered}${hasPlain ? ` || ${status} == ''` : ""} ? 1 : 0)`;
  const times = scales || gated ? ` * ${scales ? scaled : gated}` : "";
  const strike =
    "strike" in blow
      ? blow.strike
      : [`b.hp -= round(${times && blow.damage.endsWith(": 0") ? `(${blow.damage})` : blow.damage}${times})`];
  const cure = called(skillStats, HEALING);
  const amount = cure
    ? termFor("skill", cure)
    : scales
      ? `round(${termFor("a", might)} * ${factor})`
      : power && termFor("skill", power);
  const healing = amount && `b.hp = min(b.maxHp, max(0, b.hp) + ${amount})`;
  const odds = called(skillStats, ODDS);
  const chance = odds && `skill.${odds.name}${amountsIn(skills, odds).some((value) => value > 1) ? " / 100" : ""}`;
  const giving = `${odds ? `if (skill.${odds.name} == 0 || chance(${chance})) ` : ""}give(b, skill.${STATUS})`;
  const hostileOnly =
    strike.length === 1 ? [`if (b.seat != a.seat) ${strike[0]}`] : ["if (b.seat != a.seat) {", ...strike, "}"];
  const effect = [
    ...(friendly.length === 0 ? strike : hostileOnly),
    ...(friendly.length > 0 && healing ? [`else ${healing}`] : []),
    ...(gives ? [giving] : []),
  ];

  const costs = costsIn(stats, skillStats);
  const [stop, loss, gain] = [STOPS, LOSS, GAIN].map((names) => called(stats, names));
  const can = said(
    stop && (stop.type === "boolean" ? `!a.${stop.name}` : `a.${stop.name} <= 0`),
    ...costs.map(([cost, pool]) => `a.${pool.name} >= skill.${cost.name}`),
  ).join(" && ");
  const tick = said(
    loss && `a.hp -= ${termFor("a", loss)}`,
    gain && `if (a.hp > 0) a.hp = min(a.maxHp, a.hp + ${termFor("a", gain)})`,
  );
  const { strikes: actions, ...order } = turns;
  const rules = {
    ...(!stats.some(({ name }) => name === "maxHp") && { start: "a.maxHp = a.hp" }),
    ...(Object.keys(turns).length > 0 && { order: { ...order, ...(actions && { actions }) } }),
    ...(can && { can }),
    ...(costs.length > 0 && { pay: costs.map(([cost, pool]) => `a.${pool.name} -= skill.${cost.name}`).join("; ") }),
    ...(plain.length > 0 && { effect }),
    ...(tick.length > 0 && { on: { ownTurnStart: tick.join("; ") } }),
  };
  return { rules, hp };
}
