/** Which column holds each field. A header says what a column may be, and its cells must bear that out. */

import { unknownName } from "../../domain/core/suggest.ts";
import { quoted } from "../../domain/core/text.ts";
import { columnLetters, columnOf } from "./address.ts";
import { columnType, isNumeric, isPacked } from "./cells.ts";
import { encounterColumns } from "./encounters.ts";
import { columnsIn, extraColumns } from "./extras.ts";
import { RANK, rankerFor } from "./headers.ts";
import { extraFields, type NamedField, statsOf } from "./kind.ts";
import { type HeadedSheet, type Layout, sampleOf } from "./layout.ts";
import { someOf } from "./problems.ts";
import { areSlotWords, hasOpenSlots, slotMeant, slotOfSheet } from "./slots.ts";
import type { SheetProblem } from "./types.ts";
import { keyOf, listNamed, textIn, wordsOf } from "./vocabulary.ts";

/** A header such as "Attack name", whose names are not the rows' own. */
export const OF_ANOTHER = /\.|attack|weapon|skill|spell|abilit|drop|loot|sprite|image|icon|file|scene|anim|zone|area/i;

/** How to ask for each column: by its header, or by its letter where the header is missing or repeated. */
export function labelsOf(headers: readonly string[]): string[] {
  return headers.map((header, column) =>
    header !== "" && headers.indexOf(header) === headers.lastIndexOf(header)
      ? header.replace(/\s+/g, " ")
      : columnLetters(column),
  );
}

export function titleOf({ headers }: HeadedSheet, column: number): string {
  return headers[column] ? quoted(headers[column]) : `column ${columnLetters(column)}`;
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

/**
 * The columns of the tables beside the one that has the names. A table starts after an empty column, or where the
 * first header comes again. It is another one if it has names of its own, or rows where the first has none.
 */
function otherTables(table: HeadedSheet, name: number, holdsNames: (column: number) => boolean): number[] {
  const { sheet, header, headers } = table;
  const blocks: number[][] = [[]];
  for (const [column, title] of headers.entries()) {
    const isGap = title === "" && sampleOf(table, column).length === 0;
    if (isGap || (title !== "" && title === headers[blocks[blocks.length - 1][0]])) blocks.push([]);
    if (!isGap) blocks[blocks.length - 1].push(column);
  }
  const own = blocks.find((block) => block.includes(name)) ?? [];
  const beyond = sheet.rows.slice(header + 1).filter((cells) => own.every((column) => textIn(cells[column]) === ""));
  const outruns = (block: number[]): boolean => beyond.filter((cells) => textIn(cells[block[0]]) !== "").length > 1;
  return blocks.filter((block) => block !== own && (block.some(holdsNames) || outruns(block))).flat();
}

/** Each field's column, as far as it is plain. The rest are asked about in `problems`. */
export function chooseColumns(table: HeadedSheet): Layout & { problems: SheetProblem[] } {
  const { headers, kind, options } = table;
  const { column: asked = {} } = options;
  const [labels, all] = [labelsOf(headers), [...headers.keys()]];
  const samples = all.map((column) => sampleOf(table, column));
  const types = samples.map(columnType);
  const ranksOf = rankerFor(kind);
  const ranks = headers.map(ranksOf);
  const columns: Record<string, number> = {};
  const problems: SheetProblem[] = [];
  let foreign: number[] = [];
  const answers = Object.entries(asked).map(
    ([name, wanted]) => [name, wanted && columnNamed(headers, wanted)] as const,
  );
  const others = { extras: extraColumns(table, Object.fromEntries(answers)), meeting: encounterColumns(table) };
  const reserved = columnsIn(others);

  const fits = ({ name, type }: NamedField, column: number): boolean =>
    isNumeric(type) ? isNumeric(types[column] ?? type) : name !== "name" || !isNumeric(types[column]);
  const holdsSlots = (column: number): boolean => areSlotWords(samples[column], kind);
  function rankOf(field: NamedField, column: number): number {
    const rank = ranks[column][kind.fields.indexOf(field)];
    // Yes and no are no kinds of item.
    if (field.name === "onlyOne" && types[column] === "boolean") return RANK.unrelated;
    if (rank <= RANK.sure) return rank;
    if (!fits(field, column)) return RANK.unrelated;
    if (field.name !== "slot" || !kind.slots) return rank;
    if (holdsSlots(column)) return Math.min(rank, RANK.mention);
    if (rank >= RANK.mention) return RANK.unrelated;
    return rank % RANK.qualified < RANK.weak ? RANK.mention - 1 : RANK.mention;
  }
  // A column such as "Class" may be both a name and a stat that is text.
  const isFree = ({ name }: NamedField, column: number): boolean =>
    !foreign.includes(column) &&
    !reserved.includes(column) &&
    kind.fields.every(
      (other) =>
        columns[other.name] !== column ||
        (name === "name" && other.type === "text" && !["id", "slot"].includes(other.name)),
    );
  const offered = (field: NamedField): number[] =>
    all.filter((column) => isFree(field, column) && fits(field, column) && samples[column].length > 0);
  function ask({ name }: NamedField, detail: string, among: readonly number[], likely = false, none = false): void {
    const values = [...among.map((column) => labels[column]), ...(none ? [""] : [])];
    problems.push({ detail, choice: { option: "column", field: name, values, likely } });
  }
  /** The best columns for a field, and whether they are sure enough to be used unasked. */
  function candidates(field: NamedField): { found: number[]; isPlain: boolean } {
    const related = all.filter((column) => isFree(field, column) && rankOf(field, column) < RANK.unrelated);
    const best = Math.min(...related.map((column) => rankOf(field, column)));
    // "Strength" is no match for "PhysicalAttack", though "Power" is for "Attack speed".
    const isWeak = isNumeric(field.type) && best % RANK.qualified >= RANK.weak;
    const isRival = (column: number): boolean => {
      const noun = wordsOf(headers[column]).findLast((word) => !/^(?:min|max|avg|\d+)$/.test(word)) ?? "";
      return rankOf(field, column) === RANK.mention && ranksOf(noun)[kind.fields.indexOf(field)] < RANK.weak;
    };
    // Nor is a "Type" of "Rare" and "Common" a match for a column of "Head" and "Hand", whatever heads that.
    const isDoubtful = field.name === "slot" && best === RANK.mention - 1;
    const found = related.filter(
      (column) => rankOf(field, column) === best || (isWeak && isRival(column)) || (isDoubtful && holdsSlots(column)),
    );
    return { found, isPlain: best < RANK.mention };
  }

  const fieldNames = kind.fields.map(({ name }) => name);
  for (const [name, found] of answers) {
    const field = kind.fields[fieldNames.indexOf(name)];
    if (!field && !extraFields(kind).includes(name)) problems.push({ detail: unknownName("field", name, fieldNames) });
    else if (field && typeof found === "number") columns[name] = found;
    else if (field && found) ask(field, String(found), offered(field));
    else if (found && typeof found === "string") problems.push({ detail: found });
  }
  const mayLack = ({ name, required }: NamedField): boolean =>
    !required || (name === "slot" && kind.slots !== undefined);
  const open = kind.fields.filter(
    (field) => !Object.hasOwn(asked, field.name) || (asked[field.name] === "" && !mayLack(field)),
  );

  const nameField = kind.fields.find(({ name }) => name === "name") as NamedField;
  const names = Object.hasOwn(columns, "name") ? [columns.name] : candidates(nameField).found;
  const isList = (column: number): boolean =>
    listNamed(headers[column]) !== undefined &&
    types[column] === "text" &&
    !holdsSlots(column) &&
    new Set(samples[column]).size === samples[column].length;
  const holdsNames = (column: number): boolean => rankOf(nameField, column) <= RANK.weak || isList(column);
  if (names.length === 1)
    foreign = otherTables(table, names[0], holdsNames).filter((column) => !Object.values(columns).includes(column));

  // Exact headers go first, so that "HP bonus" is left for a stat of that name.
  for (const most of [RANK.exact, RANK.mention - 1]) {
    for (const field of open.filter(({ name }) => !Object.hasOwn(columns, name))) {
      const { found } = candidates(field);
      if (found.length === 1 && rankOf(field, found[0]) <= most) columns[field.name] = found[0];
    }
  }

  const among = headers.some(Boolean)
    ? ` among ${someOf(headers.filter(Boolean).map(quoted))}.`
    : ", as the sheet has no header.";
  for (const field of open.filter(({ name }) => !Object.hasOwn(columns, name))) {
    const { name, required, type } = field;
    const { found, isPlain } = candidates(field);
    const shown = found.map(
      (column) => titleOf(table, column) + (headers[column] && ` (column ${columnLetters(column)})`),
    );
    const matters = required || isNumeric(type) || (isPlain && name !== "id");
    // A wrong guess at the names changes no figure, and shows at once.
    if (name === "name" && found.length === 1 && !OF_ANOTHER.test(headers[found[0]])) columns.name = found[0];
    else if (name === "name" && !isPlain && "id" in columns) columns.name = columns.id;
    else if (found.length > 1 && matters)
      ask(
        field,
        `More than one column could be the ${name}: ${someOf(shown)}.`,
        found,
        true,
        !isPlain && mayLack(field),
      );
    else if (found.length === 1 && matters)
      ask(field, `No column is plainly ${name}, though ${shown[0]} could be.`, found, true, mayLack(field));
    else if (!mayLack(field)) {
      const left = offered(field);
      ask(field, `There is no ${name} column${among}`, left, left.length > 0 && left.length < 3);
    }
  }
  // A sheet with no slot column can do without one if its name is a slot, or may become one.
  const isSlotted = options.inferSlots || hasOpenSlots(kind) || "slot" in columns;
  const isAbout = (fields: readonly string[]): boolean =>
    problems.some(({ choice }) => choice?.option === "column" && fields.includes(choice.field));
  if (kind.slots && !isSlotted && !isAbout(["slot"]) && !slotMeant(slotOfSheet(table), kind.givenSlots, kind)) {
    const values = all.filter((column) => !Object.values(columns).includes(column) && types[column] === "text");
    problems.unshift({
      detail: "The items can also share one slot, named after the sheet.",
      choice: { option: "inferSlots" },
    });
    const choice = { option: "column", field: "slot", values: values.map((column) => labels[column]) } as const;
    if (asked.slot !== "") problems.unshift({ detail: `There is no slot column${among}`, choice });
  }

  // Without a column for any stat, every entry would be the same, which is never what a sheet of numbers means.
  const wanted = kind.fields.filter(({ name }) =>
    nameField.required ? statsOf(kind).includes(name) : name !== "id" && !(name === "name" && asked.name === ""),
  );
  const isAsked = isAbout(nameField.required ? statsOf(kind) : fieldNames);
  const isWhole = kind.needsNoStats || (others.extras.length > 0 && (kind.formulas || kind.counted?.length));
  if (wanted.length > 0 && !isAsked && !isWhole && !wanted.some(({ name }) => Object.hasOwn(columns, name))) {
    const packed = all.find((column) => isPacked(samples[column]));
    const lacking = wanted.map(({ name }) => name);
    const detail = `There is no ${someOf(lacking, "or")} column${among}`;
    if (packed === undefined) ask(wanted[0], detail, offered(wanted[0]));
    else problems.push({ detail: `${detail} ${packedNote(table, packed)}` });
    if (kind.slots && types.some(isNumeric))
      problems.push({ detail: "The sheet may have stats that this game lacks.", choice: { option: "duel" } });
  }
  return { ...table, ...others, columns, foreign, problems };
}

export function packedNote(table: HeadedSheet, column: number): string {
  return `The cells under ${titleOf(table, column)} each pack several values. To use them, split it into a column for each stat.`;
}
