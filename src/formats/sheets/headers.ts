/** Finds the header, and how surely each of its cells means each field. */

import { cached } from "../../domain/core/cache.ts";
import { isNumberOrDice, typeOf } from "./cells.ts";
import { extraFieldOf } from "./extras.ts";
import { type Kind, statsOf, takesPercent } from "./kind.ts";
import { SHEET_LIMITS } from "./problems.ts";
import { widthOf } from "./splice.ts";
import type { Cell, Row, SheetOptions } from "./types.ts";
import { FILLERS, isBlank, keyOf, listNamed, textIn, wordsOf } from "./vocabulary.ts";

/** How surely a header means a field: the lower, the surer. A field's groups of aliases rank 1, 2, 3 and so on. */
export const RANK = {
  exact: 0,
  sure: 1,
  /** From here on, an alias often means something else, as "Strength" and "Location" do. */
  weak: 3,
  /** Added for a header with something in brackets, as in "Speed (m/s)". */
  qualified: 50,
  /** It only mentions the field, as "max_attack" and "Attack speed" do. Never used unasked. */
  mention: 100,
  unrelated: Infinity,
} as const;

/** So many known headers make a row the header, whatever comes below it. */
const CONVINCING = 3;

/** A row with less than this share of the widest row's cells is taken for a title. */
const FULL = 0.6;
/** Unless it has this many. Entries may run on past their header. */
const WIDE = 6;

/** Fillers are cut from the ends of a key too, for headers such as "ATTACKBONUS". */
const FILLER_ENDS = new RegExp(`^(?:${FILLERS.join("|")})|(?:${FILLERS.join("|")})$`);

function readings(header: string): string[] {
  const words = wordsOf(header);
  const key = words.join("");
  return [key, words.filter((word) => !FILLERS.includes(word)).join(""), key.replace(FILLER_ENDS, "")];
}

/** Gives a header's rank for each of the kind's fields. A reading asks for it under each separator and tab. */
export const rankerFor = cached((kind: Pick<Kind, "fields">): ((header: string) => number[]) => {
  const fields = kind.fields.map(({ name, aliases = [] }) => {
    const [surest = [], ...lesser] = aliases.map((group) => group.map(keyOf));
    const groups = [[keyOf(name), ...surest], ...lesser];
    const ranks = new Map(groups.flatMap((group, index) => group.map((word) => [word, index + 1] as const)).reverse());
    return { own: keyOf(name), ranks, telling: new Set(groups.slice(0, RANK.weak - 1).flat()) };
  });
  return (whole) => {
    const header = whole.slice(0, SHEET_LIMITS.headerLength);
    const [words, plain] = [wordsOf(header), readings(header)];
    const unbracketed = /[([]/.test(header) ? readings(header.replace(/[([][^%]*[)\]]/, "")) : [];
    const unitless = header.includes("%") ? readings(header.replaceAll("%", "")) : [];
    return fields.map(({ own, ranks, telling }, index) => {
      if (plain[0] === own) return RANK.exact;
      const best = (keys: readonly string[]): number =>
        Math.min(...keys.map((key) => ranks.get(key) ?? RANK.unrelated));
      const qualified = best(takesPercent(kind.fields[index]) ? [...unbracketed, ...unitless] : unbracketed);
      return Math.min(
        best(plain),
        RANK.qualified + qualified,
        words.some((word) => telling.has(word)) ? RANK.mention : RANK.unrelated,
      );
    });
  };
});

function titleIn(cell: Cell | undefined): string {
  return textIn(String(cell ?? "").slice(0, SHEET_LIMITS.headerLength));
}

function titlesIn(cells: Row): string[] {
  return [...new Set(cells)].map(titleIn).filter(Boolean);
}

/** Gives the fields that some cells would plainly head. */
function fieldFinder(kind: Kind, { column = {} }: SheetOptions): (cells: Row) => Set<string> {
  const asked = new Map(Object.entries(column).map(([field, header]) => [keyOf(header), field]));
  const ranksOf = rankerFor(kind);
  const fieldOf = (title: string): string | undefined => {
    const ranks = ranksOf(title);
    const best = Math.min(...ranks);
    return (
      asked.get(keyOf(title)) ??
      (best < RANK.mention ? kind.fields[ranks.indexOf(best)].name : extraFieldOf(title, kind))
    );
  };
  return (cells) => new Set(titlesIn(cells).flatMap((title) => (/\p{L}/u.test(title) && fieldOf(title)) || []));
}

export interface Header {
  /** The lower one, where the header takes two. Where there is none, the row above the first entry, which may be -1. */
  readonly row: number;
  /** Empty where there is no header. */
  readonly cells: Row;
  /** How many fields it has a column for. */
  readonly known: number;
  readonly filled: number;
}

/** `null` where all is blank. */
export function findHeader(rows: readonly Row[], kind: Kind, options: SheetOptions): Header | null {
  const fieldsIn = fieldFinder(kind, options);
  const hasStat = (fields: Set<string>): boolean => statsOf(kind).some((stat) => fields.has(stat));
  const hasNumber = (cells: Row): boolean => cells.some(isNumberOrDice);

  const headerAt = (row: number): Header => {
    const [upper, lower = []] = rows.slice(row, row + 2);
    const fields = fieldsIn(upper);
    // The stats may stand a row lower, under a title such as "Stats" that is no field's.
    const isGroupTitle = (cell: Cell, at: number): boolean => !["", titleIn(cell)].includes(titleIn(lower[at]));
    const takesTwo =
      fields.has("name") &&
      !hasStat(fields) &&
      (statsOf(kind).length > 0
        ? hasStat(fieldsIn(lower))
        : lower.some((cell, at) => titleIn(cell) && !titleIn(upper[at]))) &&
      !hasNumber(lower) &&
      fieldsIn(upper.filter(isGroupTitle)).size === 0;
    if (!takesTwo) return { row, cells: upper, known: fields.size, filled: titlesIn(upper).length };
    const cells = Array.from({ length: widthOf([upper, lower]) }, (_, at) => titleIn(lower[at]) || titleIn(upper[at]));
    return { row: row + 1, cells, known: fieldsIn(cells).size, filled: titlesIn(cells).length };
  };

  // A small table of references may stand above the one whose columns were named.
  const asked = Object.values(options.column ?? {}).filter((title) => !/^[A-Z]{0,2}$/.test(title));
  function hasAsked({ cells }: Header): boolean {
    const own = new Set(titlesIn(cells).map(keyOf));
    return asked.every((title) => own.has(keyOf(title)));
  }
  const seen: Header[] = [];
  for (const row of rows.keys()) {
    const header = headerAt(row);
    if (header.known >= CONVINCING && hasAsked(header)) return header;
    if (header.filled > 0) seen.push(header);
  }
  const convincing = seen.find(({ known }) => known >= CONVINCING);
  if (convincing) return convincing;
  const widest = Math.max(...seen.map(({ filled }) => filled));
  const first = seen.find(({ filled }) => filled >= Math.min(FULL * widest, WIDE));
  if (!first) return null;
  // An entry may hold a field's word, such as "Armor", but a header seldom holds a number, or a dash for one.
  const isEntry = ({ cells }: Header): boolean => hasNumber(cells) || titlesIn(cells).some(isBlank);
  // Further along a row such as "Club, weapon, 4", a word such as "weapon" is more likely a slot.
  const namesNames = (header: Header): boolean => {
    const words = titlesIn(header.cells).filter((title) => typeOf(title) === "text");
    const isPlain = !isEntry(header);
    const isTelling = (title: string, at: number): boolean => at === 0 || isPlain || !listNamed(title);
    return fieldsIn(words.filter(isTelling)).has("name");
  };
  const likely = seen.filter((header) => !isEntry(header) || (header.row <= first.row && namesNames(header)));
  const mayLead = (header: Header): boolean =>
    header.filled > first.filled ||
    (header.row >= first.row && (namesNames(header) || (header === first && widest > 1)));
  const found = likely.find(({ known }) => known > 1) ?? likely.find((header) => header.known > 0 && mayLead(header));
  return found ?? (likely.includes(first) ? first : { ...first, row: first.row - 1, cells: [], known: 0 });
}
