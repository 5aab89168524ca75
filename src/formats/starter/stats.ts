/** A duel's stats, from the columns of a designer's sheets. */
import { meanRoll } from "../../domain/core/dice.ts";
import { type Field, MAX_NUMBER } from "../../domain/core/fields.ts";
import { UNITS } from "../../domain/core/ledger.ts";
import { LIMITS } from "../../domain/core/limits.ts";
import { ITEMS, isEntrants, PLAYERS } from "../../domain/core/lists.ts";
import { median } from "../../domain/core/statistics/median.ts";
import { quoted } from "../../domain/core/text.ts";
import { NOT_STATS } from "../../domain/formulas/names.ts";
import { amountsOf, holdsNumbers, isNumberOrDice, isNumeric, isPacked, typeOf, valuesOf } from "../sheets/cells.ts";
import { columnNamed, labelsOf } from "../sheets/columns.ts";
import { type Source, sourceName } from "../sheets/lists.ts";
import { rowsNamed, SHEET_LIMITS, someOf } from "../sheets/problems.ts";
import type { Column, Entry } from "../sheets/types.ts";
import { keyOf, textIn, wordsOf } from "../sheets/vocabulary.ts";
import { type Answers, claimsIn, namedIn } from "./claims.ts";
import { CORE, FIRST, isPace, isVague, type Role, roleOf } from "./roles.ts";

export interface Stat {
  readonly name: string;
  readonly role?: Role;
  type: Field["type"];
  /** Its header in each sheet that has it. */
  readonly headers: string[];
  /** Its amounts among those who wear the gear. */
  readonly own: number[];
  /** The designer named its column, and so has said what it means. */
  isAsked?: boolean;
}

export const isShare = (amount: number): boolean => Math.abs(amount) < 1;

/** A typical armour class that counts upwards is at least this. One that counts down, or a bonus to one, is less. */
export const MIN_ARMOR_CLASS = 10;

/** The stat's mean in each of these rows that has any of it. */
export const amountsIn = (rows: readonly Entry[], { name }: Pick<Stat, "name">): number[] =>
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

/** Groups of fields that say what is won or where things stand. They would use up a duel's stats. */
const NO_STATS_GROUP = /(?:drops?|loot|inventory|recipe|position|offset|spawn)\w*\.|metadata/i;

/** A field of one entry in a list, which is another thing in each row. */
export const isListed = (header: string): boolean => /(?:^|\.)\d+\./.test(header);

/** "Crit chance (%)" as critChance, and "stats.speed" as speed. */
export function statNameOf(header: string): string {
  const words =
    header
      .replace(/^m_|^(?:base_?|starting_?)?(?:stats|attributes)\.(?=\p{L})/iu, "")
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = words.map((word, at) => (at === 0 ? word : word[0].toUpperCase() + word.slice(1))).join("");
  return (/^\p{L}/u.test(name) && !NOT_STATS.includes(name) ? name : `stat${name}`).slice(0, MAX_NAME);
}

/** A column's type as a stat, and what is amiss with it. One that plainly is no stat, such as a description, has neither. */
type Judged = { readonly type?: Field["type"]; readonly why?: string; readonly odd?: string };

/** A number with a letter for the digit that it looks like, as in "8O". The reader points it out in any column. */
const MISTYPED = /^(?=.*\d)(?=.*[OoIl])[-+\d.,OoIl]+%?$/;

function judged(
  cells: readonly string[],
  { header, type }: Column,
  isAsked: boolean,
  isKnown: boolean,
  role = "",
): Judged {
  const isCore = isAsked || CORE.test(role);
  // An odd cell in a column that a fight rests on is a slip, which the reader points out.
  if (isCore && holdsNumbers(cells) && (isAsked || !isPacked(cells)))
    return { type: cells.some((cell) => typeOf(cell) === "dice" || /\dd\d/i.test(cell)) ? "dice" : "number" };
  if (isAsked) return { type };
  if (header === "") return isNumeric(type) ? { why: "it has no header" } : {};
  if (BOOKKEEPING.test(wordsOf(header).join(" ")) || ((isListed(header) || NO_STATS_GROUP.test(header)) && !role))
    return {};
  if (type === "text" && isPacked(cells))
    return { why: "its cells pack several values, so split it into a column for each stat" };
  const others = cells.filter((cell) => typeOf(cell) !== "number");
  const isMistyped = others.length > 0 && others.length < cells.length && others.every((cell) => MISTYPED.test(cell));
  if (isMistyped) return { type: "number" };
  const odd = cells.find(
    (cell) => (!isNumberOrDice(cell) && !/^#[A-Z]/.test(cell)) || Math.abs(valuesOf(cell)[0]) > MAX_NUMBER,
  );
  if (type === "boolean" || (isNumeric(type) && odd === undefined)) return { type };
  const why = `${quoted(odd ?? "")} is ${valuesOf(odd ?? "").length > 0 ? "too large for a stat" : "no number"}`;
  const areWithin = (most: number): boolean => cells.every(({ length }) => length <= most);
  if (isNumeric(type)) return { type: areWithin(LIMITS.nameLength) ? "text" : type, why, odd };
  if (isCore || holdsNumbers(cells)) return { why };
  return (isKnown ? areWithin(LIMITS.nameLength) : new Set(cells).size < cells.length && areWithin(MAX_WORD))
    ? { type }
    : {};
}

/** Whether amounts look like multipliers. A 1 in every row is one among fighters, but a plain bonus on gear. */
export const areFactors = (amounts: readonly number[], areOwn = false): boolean =>
  amounts.every((amount) => Math.abs(amount) <= 2) &&
  (!amounts.every(Number.isInteger) || (areOwn && new Set(amounts).size === 1 && amounts[0] === 1));

/** Whether the amounts of gear or a status are plainly added to the holder's own. Others may multiply those, or take their place. */
function addsUp({ role, own }: Stat, worn: readonly number[]): boolean {
  if (own.length === 0 || worn.length === 0) return true;
  if (isPace({ role })) return median(worn) * 2 < median(own);
  if (role === "armorClass") return Math.min(median(own), median(worn)) < MIN_ARMOR_CLASS;
  return !areFactors(worn) || median(own) < 2;
}

export class StatFinder {
  readonly stats: Stat[] = [];
  readonly notes: string[] = [];
  /** The columns of numbers that made no stat. */
  private readonly left: string[] = [];

  /** Makes stats of a surveyed sheet's columns, and gives the column of each. `asked` names some of them. */
  add(source: Source, asked: Answers, list: string, isGeared = false): Map<Stat, string> {
    const { headers, body, sheet } = source.reading;
    const [labels, columns, left]: [string[], Map<Stat, string>, string[]] = [labelsOf(headers), new Map(), []];
    const areFighters = list === UNITS || isEntrants(list);
    const claims = claimsIn(source, asked, { areFighters, isGeared, known: this.stats });
    for (const { name, role, cells, ...column } of claims) {
      const same = this.stats.find((stat) => role && stat.role === role);
      if (!name && [statNameOf(column.header), role, same?.name].some((field) => asked[field ?? ""] === "")) continue;
      const label = labels[column.column];
      const isKnown = this.stats.some((stat) => stat.headers.includes(column.header));
      const { type, why, odd } = judged(cells, column, name !== undefined, isKnown, role);
      const isApart = !areFighters && !name && same && !addsUp(same, amountsOf(cells));
      const apart = isApart && statNameOf(`${list === ITEMS ? "gear" : "status"} ${same.name}`);
      const wanted = apart ? { name: apart } : { name, role: isNumeric(type) ? role : undefined };
      const stat = type && this.statFor({ ...wanted, type }, column.header, columns);
      if (stat && !name && asked[stat.name] === "") continue;
      if (stat) columns.set(stat, label);
      if (stat && name) stat.isAsked = true;
      if (stat && (list === PLAYERS || list === UNITS)) stat.own.push(...amountsOf(cells));
      if (stat && apart)
        this.notes.push(
          `${sourceName(source)}: ${quoted(label)} may multiply or replace a fighter's own, so it is kept apart as ${apart}, which no rule reads.`,
        );
      const row = odd === undefined ? odd : body.find((at) => textIn(sheet?.rows[at][column.column]) === odd);
      const place = sheet && row !== undefined ? `, in ${rowsNamed(sheet, [row])}` : "";
      if (stat && why)
        this.notes.push(`${sourceName(source)}: ${quoted(label)} is kept as text, since ${why}${place}.`);
      else if (!stat && (type || why)) {
        left.push(`${quoted(label)} (${why ?? `a duel has at most ${MAX_STATS} stats`})`);
        this.left.push(label);
      }
    }
    // One that names no column is kept, for the reader to say so.
    for (const [name, header] of namedIn(asked).filter(
      ([, header]) => !claims.some(({ column }) => column === columnNamed(headers, header)),
    )) {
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
      (role ? stat.role === role : keyOf(stat.name) === keyOf(wanted)) ||
      (!given && !(stat.role && (role || isVague(header))) && stat.headers.includes(header));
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
    const stat = { name, role, type, headers: [header], own: [] };
    this.stats.push(stat);
    return stat;
  }
}
