/** What kind of value a cell or a column holds, going by how it is written. */
import { DICE } from "../../domain/core/dice.ts";
import type { Field } from "../../domain/core/fields.ts";
import { valuesOf } from "./numbers.ts";
import type { Cell } from "./types.ts";
import { isBlank, textIn } from "./vocabulary.ts";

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

/** Dice or a range as a request writes them: "3-8" for "3 to 8", and "1d8" for "1d8 slashing". */
export function diceIn(text: string): string | undefined {
  const plain = text
    .replace(/(?<=\d)\s*(?:[–—−~〜]|\.\.|to)\s*(?=\d)/, "-")
    .replace(/(?<=d\d[\d\s+-]*) [a-z]+$/i, "")
    .replace(/^'|\s/g, "");
  return DICE.test(plain) ? plain.toLowerCase() : undefined;
}

export function typeOf(cell: Cell): Field["type"] {
  const text = textIn(cell).slice(0, 100);
  if (typeof cell === "number" || valuesOf(text.replace(PERCENT, "")).length > 0) return "number";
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

/** Whether a column is meant as numbers, however they are written: one cell is a number, or most start like one. */
export function holdsNumbers(cells: readonly Cell[]): boolean {
  const filled = cells.filter((cell) => !isBlank(textIn(cell)));
  const startLikeOne = filled.filter((cell) => /^\P{L}*\d/u.test(textIn(cell)));
  return filled.some((cell) => isNumeric(typeOf(cell))) || startLikeOne.length * 2 > filled.length;
}

export function isPacked(cells: readonly Cell[]): boolean {
  const texts = cells.map((cell) => textIn(cell).slice(0, 200)).filter(Boolean);
  return texts.filter((text) => PACKED.test(text)).length * 2 > texts.length;
}
