/** What a cell holds, going by how it is written. Numbers are read as people type them: 4, +4, 4,5, 1 200, 1.200,50, $40. */

import { DICE, diceBehindMean, isAmount, meanRoll } from "../../domain/core/dice.ts";
import type { Field } from "../../domain/core/fields.ts";
import type { Cell, DecimalMark, Sheet } from "./types.ts";
import { isBlank, textIn } from "./vocabulary.ts";

const MARKS: readonly DecimalMark[] = [".", ","];

export const WHICH_MARK = { option: "decimal", values: MARKS } as const;

const LONGEST = 40;

function patternFor(mark: DecimalMark): RegExp {
  const other = mark === "." ? "," : ".";
  const thousands = String.raw`[1-9]\d{0,2}(?<group>[${other} '])\d{3}(?:\k<group>\d{3})*`;
  const lakhs = String.raw`[1-9]\d?(?:[${other}]\d\d)+[${other}]\d{3}`;
  const whole = String.raw`\d*|${thousands}${mark === "." ? `|${lakhs}` : ""}`;
  return new RegExp(
    String.raw`^(?<sign>[+-]?) ?(?=[${mark}]?\d)(?<whole>${whole})(?:[${mark}](?<decimals>\d+)|\.)?(?<power>e[+-]?\d+)?$`,
    "i",
  );
}

const PATTERNS = { ".": patternFor("."), ",": patternFor(",") };

type Parts = Partial<Record<"sign" | "whole" | "group" | "decimals" | "power", string>>;

function partsOf(text: string, mark: DecimalMark): Parts | undefined {
  if (text.length > LONGEST) return undefined;
  const plain = text
    .replace(/[＋-９]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–‑]/g, "-")
    .replace(/’/g, "'")
    .replace(/\s/g, " ")
    .replace(/^\p{Sc} ?| ?\p{Sc}$/u, "")
    // Both are ways to keep a spreadsheet from changing what was typed.
    .replace(/^'|^="(.*)"$/, "$1");
  return PATTERNS[mark].exec(plain)?.groups;
}

/** The text's value if `mark` is the decimal mark, or `null` if it is then no number. */
export function valueUnder(text: string, mark: DecimalMark): number | null {
  const parts = partsOf(text, mark);
  if (parts === undefined) return null;
  const { sign, whole = "", decimals = "0", power = "" } = parts;
  return Number(`${sign}0${whole.replace(/\D/g, "")}.${decimals}${power}`) + 0;
}

/** No value for text that is no number, and two for the likes of 1,250. */
export function valuesOf(text: string): number[] {
  return [...new Set(MARKS.map((mark) => valueUnder(text, mark)))].filter((value) => value !== null);
}

/** The marks that some cell can only be read with. */
export function marksShown(texts: Iterable<string>): DecimalMark[] {
  const shown = new Set<DecimalMark>();
  for (const text of texts) {
    const possible = /[.,]/.test(text) ? MARKS.filter((mark) => valueUnder(text, mark) !== null) : [];
    if (possible.length === 1) shown.add(possible[0]);
  }
  return [...shown];
}

/** A number in the manner of the one it replaces: its padding, plus or percent sign, thousands marks and decimal places. */
export function writtenLike(old: Cell, value: number, mark: DecimalMark): string {
  const before = String(old);
  const bare = before.trim();
  const percent = /\s?%\s*$/.exec(before);
  if (percent)
    return writtenLike(before.slice(0, percent.index), Number((value * 100).toPrecision(15)), mark) + percent[0];
  if (valueUnder(bare, mark) === value) return before;
  if (String(value).includes("e")) return String(value).replace(".", mark);
  const like = partsOf(bare, mark) ?? {};
  const [whole, given = ""] = String(Math.abs(value)).split(".");
  const decimals = given.padEnd(like.decimals?.length ?? 0, "0");
  const sign = value < 0 ? "-" : like.sign === "+" && value > 0 ? "+" : "";
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, like.group ?? "") + (decimals === "" ? "" : mark + decimals);
  // A fourth decimal keeps 1.125 from being taken for thousands, unless the sheet had that doubt already.
  const doubtful = valuesOf(digits).length > 1 && valuesOf(bare).length < 2;
  const plain = decimals === "" ? whole : `${digits}0`;
  const text = sign + (doubtful ? plain : digits);
  return bare === "" ? text : before.replace(bare.replace(/^\p{Sc}\s?|\s?\p{Sc}$/u, "") || bare, () => text);
}

export const PERCENT = /\s?[%％]$/;

/** A list of names and numbers in one cell, such as "{'atk': 1, 'def': 10}", "ATK +5, DEF +2" or "5/2". */
const PACKED = /\p{L}['"]?\s*[:=]\s*['"]?[+-]?\d|\p{L} ?[+-]\d+%?\s*[,;/|]|[+-]\d+%? \p{L}+\s*[,;/|+-]|^\d+ ?\/ ?\d+$/u;

const BOOLEANS = new Map([
  ...["true", "yes", "y", "x", "✓", "✔", "wahr", "vrai"].map((word) => [word, true] as const),
  ...["false", "no", "n", "falsch", "faux"].map((word) => [word, false] as const),
]);

export function booleanIn(text: string): boolean | undefined {
  return BOOLEANS.get(text.toLowerCase());
}

/** In a column that is known to say yes or no, 1 and 0 do so too. */
export const flagIn = (text: string): boolean | undefined => (/^[01]$/.test(text) ? text === "1" : booleanIn(text));

const DAMAGE_TYPES =
  "acid|bludgeoning|blunt|cold|crushing|dark|electric(?:ity)?|fire|force|frost|holy|ice|lightning|magic(?:al)?|necrotic|physical|piercing|poison|psychic|radiant|shadow|slashing|sonic|thunder";

/** Words that leave an amount as it is: a kind of damage, or what gives an armour class. "Twice" is no such word. */
const LABEL = new RegExp(
  String.raw`(?<=[\d)!]) (?:(?:${DAMAGE_TYPES})(?: damage)?|damage|dmg|\([^()\d]*(?:armou?r|shield|mail|plate|shirt|splint)[^()\d]*\))(?=$| ?\+| plus )|(?<=d\d+) [BPS]$`,
  "gi",
);

export const unlabelled = (text: string): string => (text.length > 100 ? text : text.replace(LABEL, ""));

/** Dice or a range as a request writes them: "3-8" for "3 to 8", and "2d6" for "7 (2d6) slashing". */
export function diceIn(text: string): string | undefined {
  if (text.length > 100) return undefined;
  const plain = unlabelled(text)
    .replace(/\d+ *\([^()]*\)/g, (block) => diceBehindMean(block.replace(/[−–]/g, "-")) ?? block)
    .replace(/(?<=\d)\s*(?:[–—−~〜]|\.\.|to)\s*(?=\d)/, "-")
    .replaceAll(" plus ", "+")
    .replace(/^'/, "");
  return DICE.test(plain) ? plain.replace(/\s/g, "").toLowerCase() : undefined;
}

/** A new amount with the words of the one that it replaces, and with its mean in front if that had one. */
export function labelledLike(old: string, amount: Cell): Cell {
  const bare = unlabelled(old);
  const hasMean = diceBehindMean(bare) && diceIn(String(amount));
  const written = hasMean ? `${Math.floor(meanRoll(amount))} (${amount})` : amount;
  return isAmount(amount) && old !== bare && old.startsWith(bare) ? written + old.slice(bare.length) : written;
}

/** Whether the cell is a formula with no result to go by. */
export function isUnsaved({ rows, formulas }: Sheet, row: number, column: number): boolean {
  return String(rows[row]?.[column]).startsWith("=") && (formulas?.has(row, column) ?? false);
}

export function typeOf(cell: Cell): Field["type"] {
  const text = textIn(cell).slice(0, 100);
  // A column of formulas without results must be refused, and not passed over as text.
  if (typeof cell === "number" || /^=(?:$|.*[\d(])/.test(text)) return "number";
  if (valuesOf(unlabelled(text).replace(PERCENT, "")).length > 0) return "number";
  return diceIn(text) ? "dice" : booleanIn(text) === undefined ? "text" : "boolean";
}

/** The type of most of these cells, where dice take in plain numbers. `undefined` if all are blank. */
export function columnType(cells: readonly Cell[]): Field["type"] | undefined {
  const types = cells.filter((cell) => !isBlank(textIn(cell))).map(typeOf);
  if (types.length === 0) return undefined;
  const share = (type: string): number => types.filter((other) => other === type).length / types.length;
  if (share("number") + share("dice") > 0.5) return share("dice") > 0 ? "dice" : "number";
  return share("boolean") === 1 ? "boolean" : "text";
}

export function isNumeric(type: Field["type"] | undefined): boolean {
  return type === "number" || type === "dice";
}

export const isNumberOrDice = (cell: Cell): boolean => isNumeric(typeOf(cell));

/** Whether a column is meant as numbers, however they are written: one cell is a number, or most start like one. */
export function holdsNumbers(cells: readonly Cell[]): boolean {
  const filled = cells.filter((cell) => !isBlank(textIn(cell)));
  const startLikeOne = filled.filter((cell) => /^\P{L}*\d/u.test(textIn(cell)));
  return filled.some(isNumberOrDice) || startLikeOne.length * 2 > filled.length;
}

/** A description may quote a stat too. */
const PROSE = /(?:\p{L}+,? ){4}/u;

export function isPacked(cells: readonly Cell[]): boolean {
  const texts = cells.map((cell) => textIn(cell).slice(0, 200)).filter(Boolean);
  return texts.filter((text) => PACKED.test(text) && !PROSE.test(text)).length * 2 > texts.length;
}

/** The first number of each cell that has one other than 0, with a percentage as its share. */
export const amountsOf = (cells: readonly string[]): number[] =>
  cells.flatMap((text) => (valuesOf(text.replace(PERCENT, ""))[0] ?? 0) / (PERCENT.test(text) ? 100 : 1) || []);
