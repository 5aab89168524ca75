/** A team's members and waves as one cell has them: "Goblin x3, Shaman > Ogre". */
import { formatList, quoted } from "../../domain/core/text.ts";
import { SheetError } from "./problems.ts";
import { isBlank, keyOf } from "./vocabulary.ts";

export type Member = string | { readonly unit: string; readonly count: number };

const BETWEEN_NAMES = /\s*[,;|\n、，]\s*/;
const BETWEEN_WAVES = /\s*(?:[-=]?>|→)\s*|,?\s+then\s+/;
/** A cell that has only waves may also have each on a line, or part them with semicolons or bars. */
const BETWEEN_LINES = /\s*[;|\n]\s*/;
const AND = /\s+(?:\+|&|and)\s+/;

/** The x must stand apart from the name, as "Apex3" and "2 Xorns" have none. */
const COUNTED = [
  /^(?<name>.*?\S)(?:\s+x|\s*[×*])\s*(?<count>\d+)$/i,
  /^(?<name>.*?\S)\s*\([x×]?\s*(?<count>\d+)\s*[x×]?\)$/i,
  /^(?<count>\d+)\s*(?:x\s+|[×*]\s*)(?<name>.+)$/i,
  /^(?<count>\d+)\s+(?<name>.+)$/,
];

const PLURALS: readonly (readonly [RegExp, string])[] = [
  [/s$/, ""],
  [/es$/, ""],
  [/ies$/, "y"],
  [/ves$/, "f"],
  [/ves$/, "fe"],
  [/men$/, "man"],
];

export const namesIn = (text: string): string[] => text.split(BETWEEN_NAMES).filter((name) => !isBlank(name));

export const counted = (unit: string, count: number): Member => (count === 1 ? unit : { unit, count });

/** Reads cells by the ids and names of the units that there are. A name that is none of them is left as it is written. */
export class MemberReader {
  private readonly spellings = new Map<string, string[]>();

  constructor(known: readonly string[]) {
    for (const name of new Set(known)) this.spellings.set(keyOf(name), [...this.alike(name), name]);
  }

  /** Throws `SheetError` where a cell has several meanings. */
  wavesIn(text: string, hasOnlyWaves: boolean): Member[][] {
    if (this.alike(text).includes(text)) return [[text]];
    const waves = text.split(hasOnlyWaves && !BETWEEN_WAVES.test(text) ? BETWEEN_LINES : BETWEEN_WAVES);
    return waves
      .map((wave) => namesIn(wave).flatMap((part) => (this.isUnit(part) ? [part] : part.split(AND))))
      .filter(({ length }) => length > 0)
      .map((parts) => parts.map((part) => this.member(part)));
  }

  private alike(name: string): string[] {
    return this.spellings.get(keyOf(name)) ?? [];
  }

  private isUnit(text: string): boolean {
    return [text, ...COUNTED.flatMap((form) => form.exec(text)?.groups?.name ?? [])].some(
      (name) => this.alike(name).length > 0,
    );
  }

  /** The name itself, or else those that differ from it only in case, spacing and punctuation. */
  spelt(name: string): string[] {
    return this.alike(name).includes(name) ? [name] : this.alike(name);
  }

  private member(text: string): Member {
    // A unit may well be called "Mech X2" or "7 Dwarves".
    if (this.alike(text).includes(text)) return text;
    const form = COUNTED.findIndex((each) => each.test(text));
    const { name = text, count = "1" } = COUNTED[form]?.exec(text)?.groups ?? {};
    const isBare = form === COUNTED.length - 1;
    const singulars = PLURALS.flatMap(([end, to]) => (end.test(name) ? this.spelt(name.replace(end, to)) : []));
    const isPlural = Number(count) > 1 && (isBare || this.spelt(name).length === 0);
    const units = [...new Set([...this.spelt(name), ...(isPlural ? singulars : [])])];
    if (units.length > 1) {
      const meanings = units.map((unit) => quoted(memberText(counted(unit, Number(count)))));
      throw new SheetError(`${quoted(text)} could be ${formatList(meanings, "or")}. Write the one that you mean.`);
    }
    if (Number(count) === 0) throw new SheetError(`Expected a count of 1 or more, but got ${quoted(text)}.`);
    if (units.length === 0 && (isBare || this.alike(text).length === 1)) return this.alike(text)[0] ?? text;
    return counted(units[0] ?? name, Number(count));
  }
}

/** What a cell cannot say, such as a member's own stats, is written as JSON, which is then refused as unreadable. */
function memberText(member: unknown): string {
  if (typeof member === "string") return member;
  const { unit, count = 1, ...rest } = Object(member);
  if (typeof unit !== "string" || Object.keys(rest).length > 0) return JSON.stringify(member);
  return count === 1 ? unit : `${unit} x${count}`;
}

/** A row's references as a cell: a list of names or members, or a list of such lists. */
export function referencesText(references: readonly unknown[]): string {
  return references.some(Array.isArray)
    ? references.map((wave) => referencesText([wave].flat())).join(" > ")
    : references.map(memberText).join(", ");
}
