/** A duel's stats, from the columns of a designer's sheets. */
import { meanRoll } from "../../domain/core/dice.ts";
import { type Field, MAX_NUMBER } from "../../domain/core/fields.ts";
import { LIMITS } from "../../domain/core/limits.ts";
import { quoted } from "../../domain/core/text.ts";
import { NOT_STATS } from "../../domain/formulas/names.ts";
import { anyWordFor } from "../../domain/formulas/synonyms.ts";
import { holdsNumbers, isNumeric, isPacked, typeOf } from "../sheets/cells.ts";
import { columnNamed, labelsOf } from "../sheets/columns.ts";
import { type Source, sourceName } from "../sheets/lists.ts";
import { SHEET_LIMITS, someOf } from "../sheets/problems.ts";
import { FIRST_ATTACK } from "../sheets/records.ts";
import { filledUnder } from "../sheets/survey.ts";
import type { Column, Entry, SheetOptions } from "../sheets/types.ts";
import { FILLERS, keyOf, wordsOf } from "../sheets/vocabulary.ts";

/** What a column may do in a first formula, and the headers that say so. */
const ROLES = {
  hp: new RegExp(`^(?:max(?:imum)?)?(?:${anyWordFor("hp")})(?:max)?$`),
  armorClass: /^(?:ac|armou?rclass)$/,
  attack: new RegExp(`^(?:p|phys|physical|melee)?(?:${anyWordFor("attack")}|tohit)$`),
  bonus: /^(?:damage|dmg)(?:bonus|mod|modifier)$/,
  strikes:
    /^(?:(?:num|numberof)(?:attacks|hits|strikes)|attacks|strikes|attackcount|(?:attacks|hits|strikes|shots)per(?:turn|round))$/,
  rate: /^(?:(?:attack|atk|fire|firing)(?:speed|spd|rate)|rateoffire|rof|rpm|(?:attacks|hits|shots|rounds)per(?:sec|second|minute))$/,
  delay: /^(?:(?:attack|atk|fire|shot)(?:cooldown|delay|interval|time)|cooldown|timebetween(?:attacks|shots))$/,
  strength: new RegExp(`^(?:${anyWordFor("strength")}|power|might|force)$`),
  damage: new RegExp(
    `^(?:attack|weapon|melee|phys|physical|avg)?(?:${anyWordFor("damage")}|mt)(?:dice|die|roll|avg)?$|^attackdice$`,
  ),
  count: /^(?:damage|dmg)?(?:num(?:berof)?dice|dice(?:count|num))$/,
  sides: /^(?:damage|dmg)?(?:dic?e)?sides$/,
  minDamage: /^(?:min(?:damage|dmg|attack|atk)|(?:damage|dmg|attack|atk)(?:min|0))$/,
  maxDamage: /^(?:max(?:damage|dmg|attack|atk)|(?:damage|dmg|attack|atk)(?:max|1))$/,
  defense: new RegExp(`^(?:p|phys|physical)?(?:${anyWordFor("defense")})(?:strength|power)?$`),
  speed: new RegExp(`^(?:${anyWordFor("speed")}|${anyWordFor("agility")}|initiative)$`),
  hit: new RegExp(`^(?:${anyWordFor("accuracy")}|hit%|accuracy%)$`),
  dodge: new RegExp(`^(?:${anyWordFor("dodge")})(?:chance|rate)?%?$`),
  crit: new RegExp(`^(?:${anyWordFor("crit")}|cri)(?:hit)?(?:chance|rate)?%?$`),
};

export type Role = keyof typeof ROLES;

/** The roles without which there is no fight. */
const CORE = /^(?:hp|attack|damage|minDamage|maxDamage|defense|armorClass|strikes)$/;

export interface Stat {
  readonly name: string;
  readonly role?: Role;
  type: Field["type"];
  /** Its header in each sheet that has it. */
  readonly headers: string[];
}

/** The stat's mean in each of these rows that has any of it. */
export const amountsIn = (rows: readonly Entry[], { name }: Stat): number[] =>
  rows.map((row) => meanRoll((row[name] ?? 0) as number | string)).filter(Boolean);

/** The stat as a formula reads it. */
export const termFor = (owner: string, { name, type }: Stat): string =>
  type === "dice" ? `roll(${owner}.${name})` : `${owner}.${name}`;

const DEFAULTS = { number: 0, dice: 0, boolean: false, text: "" } as const;
const MAX_STATS = 64;
const MAX_NAME = 40;

/** Words of a category, such as an element, are no longer than this. */
const MAX_WORD = 30;

/** Columns that only point at something, or say how it looks. */
export const BOOKKEEPING = /(?:^| )(?:(?:id|index|no)$|(?:icon|sprite|image|img|colou?r|animations?)(?: |$))/;

/** A field of one entry in a list, which is another thing in each row. */
const isListed = (header: string): boolean => /(?:^|\.)\d+\./.test(header);

/** Groups whose fields are the row's own stats. Those of any other, such as a limb or a spell, are not guessed at. */
const OF_STATS =
  /\b(?:stats?|attr(?:ibute)?s?|base|data|combat|battle|config|prop(?:ertie)?s|param(?:eter)?s|bonus(?:es)?|mod(?:ifier)?s|vitals|components?|fighter|scores|atributos)\b|^(?:attack|damage|defen[sc]es?|offense|abilities|status|effects?|weapon|equip\w*)$/;

/** Groups that only speak of a stat. The strength that a weapon requires is not strength that it gives. */
const ABOUT_STATS =
  /\b(?:reqs?|require\w*|prerequisites?|costs?|scal\w+|growths?|gains?|per|level|lvl|mult\w*|current|skill|spell)\b/;

const FIRST = new RegExp(String.raw`^.*\.${FIRST_ATTACK}\.`);

export const isPace = ({ role }: Pick<Stat, "role">): boolean => /^(?:rate|delay|strikes)$/.test(role ?? "");

function roleOf(header: string): Role | undefined {
  // Unity's fields often start with "m_".
  const plain = header.replace(/\bm_/g, "");
  const whole = FIRST.test(plain) ? plain.replace(FIRST, "attack.").replaceAll(".0.", ".") : plain;
  // A field's first entry, its value or its mean stands for the field itself.
  const keys = [whole, whole.replace(/(?:\.0)?\.(?:base|value|average|max|flat)$/i, "")].flatMap((each) => {
    const steps = each.split(/\.(?! )/).map((step) => wordsOf(step).join(" "));
    const own = steps.findIndex(
      (step, at) => at === steps.length - 1 || !OF_STATS.test(step) || ABOUT_STATS.test(step),
    );
    return steps.slice(0, own + 1).map((_, at) => steps.slice(at).join(" ").split(" "));
  });
  return [...keys, ...keys.map((words) => words.filter((word) => !FILLERS.includes(word)))]
    .map((words) => (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(words.join(""))))
    .find(Boolean);
}

/** By column. A fighter's "HP bonus" is not its hit points, and only a pair of numbered columns is a range of damage. */
export function rolesIn(headers: readonly string[], areFighters = false): (Role | undefined)[] {
  return headers.map((header) => {
    const role = roleOf(header);
    // How often one ability can be used does not say how often its owner strikes.
    if (isPace({ role }) && (FIRST.test(header) || /(?:abilit|effect|status)\w*\./i.test(header))) return undefined;
    const has = (place: string): boolean => headers.includes(header.replace(/\d$/, place));
    if (role && /\d$/.test(header) && !(has("0") && has("1") && !has("2"))) return undefined;
    return role === "hp" && areFighters && /bonus|mod|boost/i.test(header) ? undefined : role;
  });
}

/** "Crit chance (%)" as critChance. */
export function statNameOf(header: string): string {
  const words =
    header
      .replace(/^m_/, "")
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = words.map((word, at) => (at === 0 ? word : word[0].toUpperCase() + word.slice(1))).join("");
  return (/^\p{L}/u.test(name) && !NOT_STATS.includes(name) ? name : `stat${name}`).slice(0, MAX_NAME);
}

/** A column's type as a stat, and what is amiss with it. One that plainly is no stat, such as a description, has neither. */
type Judged = { readonly type?: Field["type"]; readonly why?: string };

/** A number with a letter for the digit that it looks like, as in "8O". The reader points it out in any column. */
const MISTYPED = /^(?=.*\d)(?=.*[OoIl])[-+\d.,OoIl]+%?$/;

function judged(cells: readonly string[], { header, type }: Column, isAsked: boolean, role = ""): Judged {
  const isCore = isAsked || CORE.test(role);
  // An odd cell in a column that a fight rests on is a slip, which the reader points out.
  if (isCore && holdsNumbers(cells) && (isAsked || !isPacked(cells)))
    return { type: cells.some((cell) => typeOf(cell) === "dice" || /\dd\d/.test(cell)) ? "dice" : "number" };
  if (isAsked) return { type };
  if (header === "") return isNumeric(type) ? { why: "it has no header" } : {};
  if (BOOKKEEPING.test(wordsOf(header).join(" ")) || (isListed(header) && !role)) return {};
  if (type === "text" && isPacked(cells))
    return { why: "its cells pack several values, so split it into a column for each stat" };
  const others = cells.filter((cell) => typeOf(cell) !== "number");
  const isMistyped = others.length > 0 && others.length < cells.length && others.every((cell) => MISTYPED.test(cell));
  if (isMistyped) return { type: "number" };
  const odd = cells.find(
    (cell) => (!isNumeric(typeOf(cell)) && !/^#[A-Z]/.test(cell)) || Math.abs(Number(cell)) > MAX_NUMBER,
  );
  if (type === "boolean" || (isNumeric(type) && odd === undefined)) return { type };
  const why = `${quoted(odd ?? "")} is no number`;
  const areWithin = (most: number): boolean => cells.every(({ length }) => length <= most);
  if (isNumeric(type)) return { type: areWithin(LIMITS.nameLength) ? "text" : type, why };
  if (isCore || holdsNumbers(cells)) return { why };
  return new Set(cells).size < cells.length && areWithin(MAX_WORD) ? { type } : {};
}

export class StatFinder {
  readonly stats: Stat[] = [];
  readonly notes: string[] = [];
  /** The columns of numbers that made no stat. */
  private readonly left: string[] = [];

  /** Makes stats of a surveyed sheet's columns, and gives the column of each. `asked` names some of them. */
  add(source: Source, asked: NonNullable<SheetOptions["column"]>, areFighters: boolean): Map<Stat, string> {
    const { headers, unused } = source.reading;
    const [labels, columns, left]: [string[], Map<Stat, string>, string[]] = [labelsOf(headers), new Map(), []];
    const named = Object.entries(asked).filter(([name, header]) => header !== "" && !NOT_STATS.includes(name));
    const roles = rolesIn(headers, areFighters);
    const found = unused.map((own) => {
      const { column, header, type } = own;
      const name = named.find(([, wanted]) => columnNamed(headers, wanted) === column)?.[0];
      // Plain numbers under "Damage dice" are the dice's count or their sides.
      const isCount = roles[column] === "count" || (type === "number" && /dic?e$/i.test(header));
      const count = roles[column] && roles.includes("sides") ? "count" : undefined;
      // Beside a range of damage, a first attack's is the same blow told twice.
      const isTwin = roles[column] === "damage" && FIRST.test(header) && roles.includes("maxDamage");
      const plain = isCount ? count : isTwin ? undefined : roles[column];
      // What was answered for one sheet holds for the same header in the next.
      const role = name ? roleOf(name) : (plain ?? this.stats.find((stat) => stat.headers.includes(header))?.role);
      // Columns with a role come first, the plainest foremost, in case there are too many. A maximum is the full value.
      const rank = name ? 0 : role ? header.split(/\.(?!0\.)/).length - Number(/max/i.test(header)) / 2 : MAX_STATS;
      return { ...own, name, role, rank, cells: filledUnder(source, column), fit: +keyOf(header).endsWith(`${role}`) };
    });
    // Of equals the fuller wins, since a few special attacks are not the damage of all. Then speed wins over agility.
    found.sort((a, b) => a.rank - b.rank || (a.role ? b.cells.length - a.cells.length || b.fit - a.fit : 0));
    for (const { name, role, cells, ...column } of found) {
      if (!name && [statNameOf(column.header), role].some((field) => asked[field ?? ""] === "")) continue;
      const label = labels[column.column];
      const { type, why } = judged(cells, column, name !== undefined, role);
      const stat =
        type && this.statFor({ name, role: isNumeric(type) ? role : undefined, type }, column.header, columns);
      if (stat) columns.set(stat, label);
      if (stat && why) this.notes.push(`${sourceName(source)}: ${quoted(label)} is kept as text, since ${why}.`);
      else if (!stat && (type || why)) {
        left.push(`${quoted(label)} (${why ?? `a duel has at most ${MAX_STATS} stats`})`);
        this.left.push(label);
      }
    }
    // One that names no column is kept, for the reader to say so.
    for (const [name, header] of named.filter(([name]) => !found.some((column) => column.name === name))) {
      const stat = this.statFor({ name, role: roleOf(name), type: "number" }, header, columns);
      if (stat) columns.set(stat, header);
    }
    if (left.length > 0) this.notes.push(`${sourceName(source)}: Left out ${someOf(left)}.`);
    return columns;
  }

  /** The stats with the headers that they have in the sheets. With `hp`, hit points come first, and have that default. */
  fields(hp?: number): Record<string, Field> {
    const fields = this.stats.map(({ name, type, headers }): [string, Field] => {
      const aliases = [...new Set(headers.filter((header) => header !== "" && keyOf(header) !== keyOf(name)))];
      return [
        name,
        { type, default: (name === "hp" && hp) || DEFAULTS[type], ...(aliases[0] && { aliases: [aliases] }) },
      ];
    });
    return Object.fromEntries([...(hp ? [["hp", { type: "number", default: hp }]] : []), ...fields]);
  }

  /** The same, as short as a request can write them. */
  declared(hp?: number): Record<string, unknown> {
    const written = ({ type, ...field }: Field): unknown =>
      type === "dice" ? { type, ...field } : field.aliases ? field : field.default;
    return Object.fromEntries(Object.entries(this.fields(hp)).map(([name, field]) => [name, written(field)]));
  }

  /** The columns that no rule reads, those of numbers first. `words` are those of the rules. */
  unread(words: ReadonlySet<string>): string[] {
    const idle = this.stats.filter(({ name }) => name !== "hp" && !words.has(name));
    const names = idle.sort((a, b) => Number(isNumeric(b.type)) - Number(isNumeric(a.type))).map(({ name }) => name);
    return [...new Set([...names, ...this.left])].slice(0, SHEET_LIMITS.columns / 2);
  }

  /** Sheets share a stat where their columns have one role, one header or one name. */
  private statFor(
    { name: given, role: found, type }: Partial<Stat> & Pick<Stat, "type">,
    header: string,
    taken: ReadonlyMap<Stat, string>,
  ): Stat | undefined {
    const isFree = (stat: Stat): boolean =>
      !taken.has(stat) && (stat.type === type || (isNumeric(stat.type) && isNumeric(type)));
    const role = this.stats.some((stat) => stat.role === found && !isFree(stat)) ? undefined : found;
    // Without the steps that only lead to a first attack, or to a value in a list.
    const short = role ? header.replace(FIRST, "").replace(/^0\.|^(\w+)\.0\.(?=\1)|\.0\.value$|\.0(?=\.)/, "") : header;
    const wanted = role === "hp" ? "hp" : (given ?? statNameOf(short));
    const isSame = (stat: Stat): boolean =>
      role ? stat.role === role : keyOf(stat.name) === keyOf(wanted) || (!given && stat.headers.includes(header));
    const same = this.stats.find((stat) => isFree(stat) && isSame(stat));
    if (same) {
      same.headers.push(header);
      if (type === "dice") same.type = type;
      return same;
    }
    // One place is kept for hit points.
    if (role !== "hp" && this.stats.filter((stat) => stat.role !== "hp").length === MAX_STATS - 1) return undefined;
    let name = wanted;
    for (let copy = 2; this.stats.some((stat) => stat.name === name) || (name === "hp" && role !== "hp"); copy++)
      name = `${wanted}${copy}`;
    const stat = { name, role, type, headers: [header] };
    this.stats.push(stat);
    return stat;
  }
}
