/** From cells to the values of an entry's fields. */
import * as v from "valibot";
import { diceOf } from "../../domain/core/dice.ts";
import { valueSchema } from "../../domain/core/fields.ts";
import { MAX_METRIC } from "../../domain/core/metrics.ts";
import { formatList, formatNumber, pluralize, quoted } from "../../domain/core/text.ts";
import { objectionToDice } from "../../domain/formulas/rolling.ts";
import { diceIn, flagIn, marksShown, PERCENT, typeOf, unlabelled, valuesOf, valueUnder, WHICH_MARK } from "./cells.ts";
import { columnNamed } from "./columns.ts";
import { type NamedField, statColumns, takesPercent } from "./kind.ts";
import { attempt, type BandColumn, type Draft, type Layout } from "./layout.ts";
import { rowsNamed, SheetError, unsavedFormula } from "./problems.ts";
import { KEY_HEADER } from "./records.ts";
import type { Cell, Choice, DecimalMark, Row } from "./types.ts";
import { isBlank, keyOf, targetMeant, textIn } from "./vocabulary.ts";

/** What settles the likes of 1,250. `null` when nothing does. */
type Mark = DecimalMark | null;

const textsIn = (cells: Row): string[] => cells.filter((cell) => typeof cell === "string").map(textIn);

/** The marks to read by and to write with. Only the columns in use settle a doubt: "1.2" elsewhere may be a version. */
export function notationOf({ sheet, header, columns, kind, options, notes }: Layout): {
  read: Mark;
  write: DecimalMark;
} {
  const [rows, stats] = [sheet.rows.slice(header + 1), statColumns(kind, columns)];
  const texts = textsIn(rows.flatMap((cells) => stats.map((at) => cells[at]))).map((text) => text.replace(PERCENT, ""));
  const shown = marksShown(texts);
  const doubtful = texts.filter((text) => /[.,]/.test(text) && valuesOf(text).length > 1);
  // Where the decimal mark is a comma, spreadsheets do not part cells with commas.
  const thousands = sheet.separator === "," && doubtful.length > 0 && doubtful.every((text) => text.includes(","));
  const read = options.decimal ?? (shown.length === 1 ? shown[0] : shown.length === 0 && thousands ? "." : null);
  const elsewhere = sheet.format === "csv" && read === null ? marksShown(textsIn(rows.slice(0, 1000).flat())) : [];
  const write =
    read ?? (elsewhere.length === 1 && sheet.separator !== "," ? elsewhere[0] : sheet.separator === ";" ? "," : ".");
  // In such a file, "0,4" may as well be a pair of numbers.
  const [example] = read === "," && sheet.separator === "," ? texts.filter((text) => /\d,\d/.test(text)) : doubtful;
  if (read && example && example !== String(valueUnder(example, read)))
    notes.push(`Numbers such as ${quoted(example)} are read as ${valueUnder(example, read)}.`);
  return { read, write };
}

function expected(wanted: string, text: string, hint = "", choice?: Choice): never {
  const date = /^\d{4}-\d\d-\d\d/.test(text) ? " The spreadsheet may have turned it into a date." : "";
  throw new SheetError(`Expected ${wanted}, but got ${quoted(text)}.${hint}${date}`, choice);
}

function numberIn(cell: Cell, mark: Mark): number {
  if (typeof cell === "number") return cell;
  const [text, values] = [textIn(cell), valuesOf(unlabelled(textIn(cell)))];
  if (values.length === 1) return values[0];
  if (values.length > 1 && mark !== null) return Number(valueUnder(unlabelled(text), mark));
  const meanings = formatList(values.sort((a, b) => a - b).map(String), "or");
  if (values.length > 1) throw new SheetError(`${quoted(text)} could be ${meanings}.`, WHICH_MARK);
  if (text.startsWith("=")) throw new SheetError(unsavedFormula(text));
  if (diceIn(text)) expected("a number", text, " Only a duel's dice stat holds dice or a range.", { option: "duel" });
  return expected("a number", text);
}

function wordsIn(
  text: string,
  { name, required, choices }: NamedField,
  separator?: string,
): Cell | boolean | undefined {
  const meant = text === "" || choices?.includes(text) ? [] : [keyOf(text), name === "target" && targetMeant(text)];
  const [choice] = meant.flatMap((key) => choices?.find((each) => keyOf(String(each)) === key) ?? []);
  if (choice !== undefined) return choice;
  if (separator !== undefined && /[\r\n]/.test(text) && text.split(separator).length > 2)
    throw new SheetError(`A stray quote seems to have joined several rows into ${quoted(text)}.`);
  if (/^#(?:N\/A|REF!|NAME\?|VALUE!|DIV\/0!)$/.test(text))
    throw new SheetError(`The formula here gives the error ${text}.`);
  if (text === "" || (!required && name !== "name" && /^[-–—]$/.test(text))) return undefined;
  // An apostrophe keeps a spreadsheet from running a name such as +1 Leek, and is no part of it.
  const plain = text.replace(/(?<=^|;)'(?=[\s"]*[=+\-@＝＋－＠])/g, "");
  return plain.replace(/\s+/g, " ").normalize("NFC");
}

/** Nothing for a blank. Throws `SheetError`. */
function valueIn(cell: Cell, field: NamedField, mark: Mark, separator?: string): Cell | boolean | undefined {
  const [{ name, type }, text] = [field, textIn(cell)];
  if (type === "text") return wordsIn(text, field, separator);
  // A helmet is held in no hands, and still fills its slot.
  if (isBlank(text) || (name === "places" && text === "0")) return undefined;
  if (type === "boolean") return flagIn(text) ?? expected("true or false", text);
  const dice = type === "dice" ? diceIn(text) : undefined;
  if (dice !== undefined && /^0+d\d+$/.test(dice)) return 0;
  const objection = dice && objectionToDice(diceOf(dice));
  if (dice) return objection ? expected(objection, text) : dice;
  if (type === "dice" && typeOf(text) === "text" && /\d/.test(text)) expected("a number or dice", text);
  if (!takesPercent(field) || !PERCENT.test(text)) return numberIn(cell, mark);
  return Number((numberIn(text.replace(PERCENT, ""), mark) / 100).toPrecision(15));
}

/** An unquoted 4,5 or 1,200 makes two cells, and moves the rest of its row under the wrong headers. */
function overrun({ sheet, headers, header }: Layout, cells: Row, usualLength: number): string | null {
  const hasHeader = headers.some(Boolean);
  const width = hasHeader ? sheet.rows[header].length : usualLength;
  // With no header, nothing tells which cell of a shorter row is missing.
  if (sheet.format !== "csv" || cells.length === width || (cells.length < width && hasHeader)) return null;
  const texts = cells.map(textIn);
  const split = (text: string, column: number): boolean =>
    /^[+-]?\d+$/.test(text) && /^\d/.test(texts[column + 1] ?? "");
  const suspect = sheet.separator === "," && cells.length > usualLength && texts.some(split);
  if (cells.length > width && !suspect && !texts.slice(width).some(Boolean)) return null;
  const cause =
    cells.length > width ? ` A value with ${quoted(sheet.separator ?? "")} in it needs quotes around it.` : "";
  const others = `${hasHeader ? "the header has" : "most have"} ${formatNumber(Math.min(width, headers.length))}`;
  return `The row has ${pluralize(cells.length, "cell")}, but ${others}.${cause}`;
}

/** Up to this many rows of the wrong length are slips, however short the sheet. */
const MAX_MISFITS = 5;

/** Past this share of a number, rounding would change the game, and the number stays an error. */
const MAX_ROUNDING = 0.02;
const DUST = 1e-12;

/** A formula gives the likes of 4.333333, and a stat may have fewer decimals. */
function rounded(value: number, { decimals, min = -Infinity, max = Infinity }: NamedField): number {
  const near = decimals === undefined ? value : Number(value.toFixed(decimals));
  const change = Math.abs(near / value - 1);
  return near >= min && near <= max && change > DUST && change <= MAX_ROUNDING ? near : value;
}

export function draftsOf(layout: Layout, body: readonly number[], mark: Mark): Draft[] {
  const { sheet, headers, columns, kind, options, notes } = layout;
  const lengths = body.map((row) => sheet.rows[row].length).sort((a, b) => a - b);
  const usual = lengths[headers.some(Boolean) ? 0 : (lengths.length - 1) >> 1];
  const drafts = body.map((row): Draft => {
    const detail = overrun(layout, sheet.rows[row], usual);
    return { row, values: {}, problems: detail === null ? [] : [{ row, detail }], extras: {} };
  });
  const [whole, changed] = [drafts.filter(({ problems }) => problems.length === 0), new Set<number>()];
  const [first] = drafts.flatMap(({ problems }) => problems);
  // The few rows that fit may then be just as shifted, and only lack their last cells.
  if (body.length - whole.length > Math.max(whole.length, MAX_MISFITS))
    throw new SheetError(
      `Most rows do not fit the header, so none is read. In ${rowsNamed(sheet, [first.row ?? 0])}: ${first.detail}`,
    );
  for (const field of kind.fields.filter(({ name }) => Object.hasOwn(columns, name))) {
    const [{ name, required }, column] = [field, columns[field.name]];
    const texts = body.map((row) => textIn(sheet.rows[row][column])).filter((text) => !isBlank(text));
    const isShares = takesPercent(field) && texts.filter((text) => PERCENT.test(text)).length * 2 >= texts.length;
    const isNeeded = required || options.needs?.includes(name) || (name === "name" && !sheet.hasRecords);
    function read({ row, values }: Draft): void {
      const cell = sheet.rows[row][column];
      // A record that leaves its name blank still has its key, or its file's name.
      const isKeyed = name === "name" && headers[0] === KEY_HEADER && textIn(cell) === "";
      const value = valueIn(isKeyed ? sheet.rows[row][0] : cell, field, mark, sheet.separator);
      if (isShares && !PERCENT.test(textIn(cell)) && Math.abs(Number(value)) > 1)
        throw new SheetError(`This column holds percentages, so ${value} is unclear. Write it with a % sign.`);
      if (value !== undefined) values[name] = typeof value === "number" ? rounded(value, field) : value;
      else if (isNeeded) throw new SheetError(`The ${name} is missing.`);
      if (values[name] !== value && value !== undefined) changed.add(row);
    }
    for (const draft of whole) attempt(draft, column, () => read(draft));
  }
  const rows = rowsNamed(
    sheet,
    body.filter((row) => changed.has(row)),
  );
  if (changed.size > 0) notes.push(`In ${rows} a stat is rounded to the decimals that the game allows.`);
  return drafts;
}

/** Gives each draft the cells under the headers of `tags`, as numbers where they are numbers. Returns their columns. */
export function tagsOf(
  { sheet, headers, options: { tags = [] } }: Layout,
  drafts: readonly Draft[],
  mark: Mark,
): number[] {
  return tags.map((name) => {
    const column = columnNamed(headers, name);
    if (typeof column === "string") throw new SheetError(column);
    const read = ({ row, extras }: Draft): void => {
      const text = textIn(sheet.rows[row][column]);
      const value = valuesOf(unlabelled(text)).length > 0 ? numberIn(sheet.rows[row][column], mark) : text;
      if (!isBlank(text)) extras.tags = { ...Object(extras.tags), [name]: value };
    };
    for (const draft of drafts) attempt(draft, column, () => read(draft));
    return column;
  });
}

/** Between a band's two ends, as in "40%-60%", "-5 to 5" and "8..14". */
const BETWEEN = /(?<=[\d%])\s*(?:[-–—~…]|\.{2,3}|to)\s*(?=[-+−]?[\d.,])/i;

/** A band with both of its ends from a cell, or the one at index `end`. Of "40-60%", both are percentages. */
function bandIn(cell: Cell, { band, end }: BandColumn, mark: Mark, known?: readonly number[]): number[] {
  const text = textIn(cell);
  const parts = end === undefined ? text.split(BETWEEN) : [cell];
  if (end === undefined && parts.length !== 2) expected('a band such as "8 to 14" or "40%-60%"', text);
  const written = parts.map((part) => (PERCENT.test(text) && !PERCENT.test(textIn(part)) ? `${part}%` : part));
  const ends = written.map((part) => Number(valueIn(part, { name: "band", type: "number" }, mark)));
  const open = [band === "score" || band === "length" ? 0 : -MAX_METRIC, band === "score" ? 1 : MAX_METRIC];
  const [least, most] = (known ?? open).toSpliced(end ?? 0, ends.length, ...ends);
  const within = band === "score" ? "0 to 1, or 0% to 100%" : open.map(formatNumber).join(" to ");
  if (least < open[0] || Math.max(least, most) > open[1]) expected(`a band within ${within}`, text);
  if (least > most) throw new SheetError(`Expected the lower end first, but got ${least} to ${most}.`);
  return [least, most];
}

/** Gives each draft its `playersAt` and its `bands`, which are as in a request's `bands.encounters`. */
export function encountersOf({ sheet, headers, meeting, notes }: Layout, drafts: readonly Draft[], mark: Mark): void {
  for (const use of meeting) {
    const meaning =
      "stat" in use
        ? `the players' ${use.stat.name} against each opponent`
        : `each opponent's own band on ${quoted(use.band)}`;
    notes.push(`${quoted(headers[use.column])} is read as ${meaning}.`);
    function read(cell: Cell, { extras }: Draft): void {
      if ("stat" in use) {
        const checked = v.safeParse(valueSchema(use.stat.name, use.stat), valueIn(cell, use.stat, mark), {
          abortPipeEarly: true,
        });
        if (!checked.success) throw new SheetError(checked.issues[0].message);
        extras.playersAt = { ...Object(extras.playersAt), [use.stat.name]: checked.output };
        return;
      }
      const bands = Object(extras.bands);
      const isMetric = use.band !== "score" && use.band !== "length";
      if (isMetric) bands.metrics ??= {};
      const holder = isMetric ? bands.metrics : bands;
      holder[use.band] = bandIn(cell, use, mark, Object.hasOwn(holder, use.band) ? holder[use.band] : undefined);
      extras.bands = bands;
    }
    for (const draft of drafts) {
      const cell = sheet.rows[draft.row][use.column];
      if (!isBlank(textIn(cell))) attempt(draft, use.column, () => read(cell, draft));
    }
  }
}
