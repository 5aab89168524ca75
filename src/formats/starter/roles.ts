/** What a column may do in a first rule, going by its header. */
import { anyWordFor } from "../../domain/formulas/synonyms.ts";
import { FIRST_ATTACK } from "../sheets/leaves.ts";
import { FILLERS, keyOf, wordsOf } from "../sheets/vocabulary.ts";

const DAMAGE = `(?:${anyWordFor("damage")})`;

const ROLES = {
  hp: new RegExp(
    `^(?:max(?:imum)?|init(?:ial)?|start(?:ing)?)?(?:${anyWordFor("hp")}|(?:health|life)points|pointsdevie)(?:max)?$`,
  ),
  armorClass: /^(?:ac|armou?rclass)$/,
  attack: new RegExp(`^(?:p|phys?|physical|melee)?(?:${anyWordFor("attack")}|tohit)$`),
  bonus: new RegExp(`^${DAMAGE}(?:bonus|mod|modifier)$|^bonus${DAMAGE}$`),
  strikes:
    /^(?:(?:num|numberof)(?:attacks|hits|strikes)|attacks|strikes|(?:attack|atk)(?:count|times)|(?:attacks|hits|strikes|shots)per(?:turn|round))$/,
  rate: /^(?:(?:attack|atk|fire|firing)(?:speed|spd|rate)|rateoffire|rof|rpm|(?:attacks|hits|shots|rounds)per(?:s|sec|second|minute))$/,
  delay:
    /^(?:(?:attack|atk|fire|shot)(?:cooldown|cooltime|delay|interval|time)|cooldown|timebetween(?:attacks|shots))(?:ms|s|secs?|seconds)?$/,
  strength: new RegExp(`^(?:${anyWordFor("strength")}|power|might|force)$`),
  damage: new RegExp(
    `^(?:normal|basic)?(?:attack|weapon|melee|phys?|physical|contact|touch|avg){0,2}(?:${anyWordFor("damage")}|damages|mt)(?:dice|die|roll|avg)?$|^attackdice$`,
  ),
  count: /^(?:damage|dmg)?(?:num(?:berof)?dice|dice(?:count|num|n)|ndice)$/,
  sides: /^(?:damage|dmg)?(?:sides|dic?e(?:sides?|type|size))$|^die$/,
  minDamage: new RegExp(`^min(?:${DAMAGE}|attack|atk)$|^(?:${DAMAGE}|attack|atk)(?:min|0)$|^damagerange0$`),
  maxDamage: new RegExp(`^max(?:${DAMAGE}|attack|atk)$|^(?:${DAMAGE}|attack|atk)(?:max|1)$|^damagerange1$`),
  defense: new RegExp(`^(?:p|phys?|physical)?(?:${anyWordFor("defense")})(?:strength|power)?$`),
  speed: new RegExp(`^(?:${anyWordFor("speed")}|${anyWordFor("agility")}|initiative)$`),
  hit: new RegExp(`^(?:${anyWordFor("accuracy")}|hit%|accuracy%)$`),
  dodge: new RegExp(`^(?:${anyWordFor("dodge")})(?:chance|rate)?%?$`),
  crit: new RegExp(`^(?:${anyWordFor("crit")}|cri)(?:hit)?(?:chance|rate)?%?$`),
};

export type Role = keyof typeof ROLES;

/** The roles that say what a blow does. */
export const CORE = /^(?:hp|attack|damage|minDamage|maxDamage|defense|armorClass|strikes|crit|hit|dodge)$/;

/** Groups whose fields are the row's own stats. Those of any other, such as a limb or a spell, are not guessed at. */
const OF_STATS =
  /\b(?:stats?|attr(?:ibute)?s?|base|data|combat|battle|config|prop(?:ertie)?s|param(?:eter)?s|bonus(?:es)?|mod(?:ifier)?s|vitals|components?|fighter|scores|atributos)\b|^(?:attack|damage|defen[sc]es?|offense|abilities|status|effects?|weapon|equip\w*)$/;

/** Groups that only speak of a stat. The strength that a weapon requires is not strength that it gives. */
export const ABOUT_STATS =
  /\b(?:reqs?|require\w*|prerequisites?|costs?|scal\w+|growths?|gains?|per|level|lvl|mult\w*|current|skill|spell)\b/;

const IS_SHARE = /^(?:is_?)?(?:percent(?:age)?|multiplicative)$/i;
const STRENGTH = /(?<![a-z])str(?:ength)?$/i;

export const BONUS = /bonus|mod(?!el|e\b)|boost/i;

export const FIRST = new RegExp(String.raw`^.*\.${FIRST_ATTACK}\.`);

/** Such a column is another thing in each table, as the damage of weapons and the defence of shields. */
export const isVague = (header: string): boolean => /^(?:value|amount)$/.test(keyOf(header));

export const isPace = ({ role }: { readonly role?: Role }): boolean => /^(?:rate|delay|strikes)$/.test(role ?? "");

/** A stat that may only rate a blow, where damage is the blow itself. */
export const isRating = ({ role }: { readonly role?: Role }): boolean => role === "attack" || role === "strength";

/** An attack that says only whether a blow lands. */
export const isAim = ({ headers }: { readonly headers: readonly string[] }): boolean =>
  headers.every((header) => keyOf(header).includes("tohit"));

export function roleOf(header: string): Role | undefined {
  // Unity's fields often start with "m_".
  const plain = header.replace(/\bm_/g, "").replace(/^(damage|dmg|stats)\.0\./i, "$1.");
  const whole = FIRST.test(plain) ? plain.replace(FIRST, "attack.").replaceAll(".0.", ".") : plain;
  // A field's first entry, its value or its mean stands for the field itself.
  const keys = [whole, whole.replace(/(?:\.0|(?<!\d))\.(?:base|value|average|max|flat)$/i, "")].flatMap((each) => {
    const steps = each.split(/\.(?! )/).map((step) => wordsOf(step).join(" "));
    const own = steps.findIndex(
      (step, at) => at === steps.length - 1 || !OF_STATS.test(step) || ABOUT_STATS.test(step),
    );
    return steps.slice(0, own + 1).map((_, at) => steps.slice(at).join(" ").split(" "));
  });
  return [...keys, ...keys.map((words) => words.filter((word) => !FILLERS.includes(word) && word !== "starting"))]
    .map((words) => (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(words.join(""))))
    .find(Boolean);
}

/** By column, since some headers are plain only beside others. */
export function rolesIn(headers: readonly string[], areFighters = false): (Role | undefined)[] {
  const roles = headers.map(roleOf);
  return headers.map((header, column) => {
    const role = roles[column];
    if (!role) return role;
    // A skill's damage is not that of its owner's every blow, and how often one attack can be used is no pace.
    const isSkill = /(?:abilit|skill)\w*\./i.test(header) && FIRST.test(header);
    if (isSkill || (isPace({ role }) && (FIRST.test(header) || /(?:abilit|effect|status)\w*\./i.test(header))))
      return undefined;
    if (keyOf(header) === "die" && !roles.includes("count")) return undefined;
    // An "attack stat" is as often the code of the stat that a fighter attacks with.
    if (isRating({ role }) && /stat$/i.test(header)) return undefined;
    // Only a pair of numbered columns is a range of damage.
    const has = (place: string): boolean => headers.includes(header.replace(/\d$/, place));
    if (/\d$/.test(header) && !(has("0") && has("1") && !has("2"))) return undefined;
    // A field such as "bonus.percent" says that the numbers beside it may be shares.
    const group = header.replace(/[^.]*$/, "");
    if (group && headers.some((other) => other.startsWith(group) && IS_SHARE.test(other.slice(group.length))))
      return undefined;
    // Beside a strength, a power is something else, such as a pool for spells.
    if (role === "strength" && !STRENGTH.test(header) && headers.some((other) => STRENGTH.test(other)))
      return undefined;
    if (!areFighters) return role;
    // A fighter's modifier is no amount of its own, but for the bonus that is added to a d20.
    const isOwn =
      /^(?:hp|strength|damage|defense)$/.test(role ?? "") || (role === "attack" && !roles.includes("armorClass"));
    // Nor is the top of a range its hit points.
    const least = role === "hp" && /max/i.test(header) && keyOf(header).replace(/max(?!.*max)/, "min");
    return (isOwn && BONUS.test(header)) || headers.some((other) => keyOf(other) === least) ? undefined : role;
  });
}
