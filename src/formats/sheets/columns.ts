/** Finds the header, and which column holds each field. */
import { unknownName } from "../../domain/core/suggest.ts";
import { quoted } from "../../domain/core/text.ts";
import { columnLetters, columnOf } from "./address.ts";
import { type Kind, type NamedField, statsOf } from "./kind.ts";
import { SHEET_LIMITS } from "./limits.ts";
import { someOf } from "./problems.ts";
import { widthOf } from "./splice.ts";
import type { Cell, Row, SheetOptions, SheetProblem } from "./types.ts";
import { FILLERS, keyOf, textIn, wordsOf } from "./vocabulary.ts";

/** The rank of a header that only mentions the field, as "max_attack" and "Attack speed" do. Never used unasked. */
const MENTION = 100;
const UNRELATED = Infinity;

/** So many known headers make a row the header, whatever comes below it. */
const CONVINCING = 3;

/** Added to the rank of a header with something in brackets, as in "Speed (m/s)". */
const QUALIFIED = 50;

/** How surely a header means each of the kind's fields: the lower, the surer. */
type Ranker = (header: string) => number[];

function titleIn(cell: Cell | undefined): string {
  return textIn(String(cell ?? "").slice(0, SHEET_LIMITS.headerLength));
}

function titlesIn(cells: Row): string[] {
  return [...new Set(cells)].map(titleIn).filter(Boolean);
}

function rankerFor(kind: Kind): Ranker {
  const fields = kind.fields.map(({ name, aliases = [] }) => {
    const own = keyOf(name);
    const [surest = [], ...lesser] = aliases.map((group) => group.map(keyOf));
    const tiers = [[own, ...surest], ...lesser];
    const ranked = tiers.flatMap((tier, index) => tier.map((word) => [word, index + 1] as const));
    return { own, ranks: new Map(ranked), telling: new Set(tiers.slice(0, 2).flat()) };
  });
  // Fillers are cut from the ends of the key too, for headers such as "ATTACKBONUS".
  const ends = new RegExp(`^(?:${FILLERS.join("|")})|(?:${FILLERS.join("|")})$`);
  const readings = (words: readonly string[]): string[] => {
    const key = words.join("");
    return [key, words.filter((word) => !FILLERS.includes(word)).join(""), key.replace(ends, "")];
  };
  return (whole) => {
    const header = whole.slice(0, SHEET_LIMITS.headerLength);
    const words = wordsOf(header);
    const plain = readings(words);
    const unbracketed = /[([]/.test(header) ? readings(wordsOf(header.replace(/[([][^%]*[)\]]/, ""))) : [];
    return fields.map(({ own, ranks, telling }) => {
      if (plain[0] === own) return 0;
      const best = (keys: readonly string[]): number => Math.min(...keys.map((key) => ranks.get(key) ?? UNRELATED));
      const mention = words.some((word) => telling.has(word)) ? MENTION : UNRELATED;
      return Math.min(best(plain), QUALIFIED + best(unbracketed), mention);
    });
  };
}

/** Gives the fields that some cells would plainly head. */
function fieldFinder(kind: Kind, { column = {} }: SheetOptions): (cells: Row) => Set<string> {
  const asked = new Map(Object.entries(column).map(([field, header]) => [keyOf(header), field]));
  const ranksOf = rankerFor(kind);
  const setupOf = (title: string): string | undefined => {
    const ranks = ranksOf(title);
    const best = Math.min(...ranks);
    return asked.get(keyOf(title)) ?? (best < MENTION ? kind.fields[ranks.indexOf(best)].name : undefined);
  };
  return (cells) => new Set(titlesIn(cells).flatMap((title) => (/\p{L}/u.test(title) && setupOf(title)) || []));
}

export interface Header {
  /** The lower one, where the header takes two. */
  readonly row: number;
  readonly cells: Row;
  /** How many fields it has a column for. */
  readonly known: number;
  readonly filled: number;
}

/** `null` where all is blank. In rows that name too few fields to tell, the first full one is taken. */
export function findHeader(rows: readonly Row[], kind: Kind, options: SheetOptions): Header | null {
  const fieldsIn = fieldFinder(kind, options);
  const hasStat = (fields: Set<string>): boolean => statsOf(kind).some((stat) => fields.has(stat));

  const headerAt = (row: number): Header => {
    const [upper, lower = []] = rows.slice(row, row + 2);
    const fields = fieldsIn(upper);
    // The stats may stand a row lower, under a title such as "Stats" that is no field's.
    const isGroupTitle = (cell: Cell, at: number): boolean => !["", titleIn(cell)].includes(titleIn(lower[at]));
    const takesTwo =
      fields.has("name") &&
      !hasStat(fields) &&
      hasStat(fieldsIn(lower)) &&
      fieldsIn(upper.filter(isGroupTitle)).size === 0;
    if (!takesTwo) return { row, cells: upper, known: fields.size, filled: titlesIn(upper).length };
    const cells = Array.from({ length: widthOf([upper, lower]) }, (_, at) => titleIn(lower[at]) || titleIn(upper[at]));
    return { row: row + 1, cells, known: fieldsIn(cells).size, filled: titlesIn(cells).length };
  };

  const seen: Header[] = [];
  for (const row of rows.keys()) {
    const header = headerAt(row);
    if (header.known >= CONVINCING) return header;
    if (header.filled > 0) seen.push(header);
  }
  const full = seen.filter(({ filled }) => filled > 1);
  const knowing = (among: readonly Header[], least: number) => among.find(({ known }) => known >= least);
  return knowing(seen, 2) ?? knowing(full, 1) ?? full[0] ?? knowing(seen, 1) ?? seen[0] ?? null;
}

/** How to ask for each column: by its header, or by its letter where the header is missing or repeated. */
export function labelsOf(headers: readonly string[]): string[] {
  return headers.map((header, column) =>
    header !== "" && headers.indexOf(header) === headers.lastIndexOf(header) ? header : columnLetters(column),
  );
}

/** The column that someone means, or why there is none. */
export function columnNamed(headers: readonly string[], wanted: string): number | string {
  const matching = (same: (header: string) => boolean): number[] =>
    headers.flatMap((header, column) => (same(header) ? [column] : []));
  const exact = matching((header) => header === wanted.trim());
  const found = exact.length > 0 ? exact : matching((header) => keyOf(header) === keyOf(wanted));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    return `Columns ${someOf(found.map(columnLetters))} are all headed ${quoted(wanted)}. Name one by its letter.`;
  }
  if (/^[A-Z]{1,2}$/.test(wanted) && columnOf(wanted) < headers.length) return columnOf(wanted);
  return unknownName("column", wanted, headers.filter(Boolean));
}

export interface Columns {
  readonly columns: Record<string, number>;
  readonly problems: SheetProblem[];
}

export function chooseColumns(headers: readonly string[], kind: Kind, { column: asked = {} }: SheetOptions): Columns {
  const labels = labelsOf(headers);
  const ranks = headers.map(rankerFor(kind));
  const columns: Record<string, number> = {};
  const problems: SheetProblem[] = [];
  const free = (): number[] =>
    [...headers.keys()].filter((column) => headers[column] !== "" && !Object.values(columns).includes(column));
  const ask = (field: string, detail: string, among: readonly number[], likely = false): void => {
    problems.push({
      detail,
      choice: { option: "column", field, values: among.map((column) => labels[column]), likely },
    });
  };

  const names = kind.fields.map(({ name }) => name);
  for (const [field, wanted] of Object.entries(asked)) {
    const found = wanted === "" ? null : columnNamed(headers, wanted);
    if (!names.includes(field)) problems.push({ detail: unknownName("field", field, names) });
    else if (typeof found === "string") ask(field, found, free());
    else if (found !== null) columns[field] = found;
  }

  const unsettled: (readonly [NamedField, number[], number])[] = [];
  for (const [index, field] of kind.fields.entries()) {
    if (Object.hasOwn(asked, field.name) && (asked[field.name] !== "" || !field.required)) continue;
    const best = Math.min(...free().map((column) => ranks[column][index]));
    const found = best === UNRELATED ? [] : free().filter((column) => ranks[column][index] === best);
    if (found.length === 1 && best < MENTION) columns[field.name] = found[0];
    else unsettled.push([field, found, best]);
  }

  for (const [{ name, required, type }, found, rank] of unsettled) {
    const left = found.filter((column) => free().includes(column));
    const shown = left.map((column) => `${quoted(headers[column])} (column ${columnLetters(column)})`);
    const matters = required || type === "number" || (rank < MENTION && name !== "id");
    if (name === "name" && left.length === 0 && "id" in columns) columns.name = columns.id;
    else if (left.length > 1 && matters)
      ask(name, `More than one column could be ${name}: ${someOf(shown)}.`, left, true);
    else if (left.length === 1 && matters) {
      const detail = `No column is plainly ${name}, though ${shown[0]} could be.`;
      problems.push({
        detail,
        choice: { option: "column", field: name, values: [labels[left[0]], ...(required ? [] : [""])], likely: true },
      });
    } else if (required) {
      ask(name, `There is no ${name} column among ${someOf(headers.filter(Boolean).map(quoted))}.`, free());
    }
  }
  return { columns, problems };
}
