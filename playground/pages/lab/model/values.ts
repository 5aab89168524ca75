/** What is typed in a box, as a value. */
import { diceIn } from "../../../../src/formats/sheets/cells.ts";

const GROUPED = /^[+-]?[1-9]\d{0,2}([,'\s])\d{3}(?:\1\d{3})*([.,]\d*)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+$/;
const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const TRUTHS = new Map(Object.entries({ true: true, yes: true, "1": true, false: false, no: false, "0": false }));

/** Without the dust that scaling by a power of ten leaves. */
export function scaled(value: number, by: number): number {
  return Number((value * by).toPrecision(12));
}

interface NumberKind {
  /** A whole number has no decimals, so its 10.000 is ten thousand. */
  readonly integer?: boolean;
  /** The box shows a fraction as a percentage, so 45 means 45%. */
  readonly percent?: boolean;
}

/** What cannot be read stays text, so that the server can say what is wrong. */
export function typedNumber(text: string, { integer, percent }: NumberKind = {}): number | string | undefined {
  if (text.trim() === "") return undefined;
  let digits = text.replace("−", "-").replace(/%\s*$/, "").trim();
  const separator = GROUPED.exec(digits)?.[1];
  if (separator) digits = digits.replaceAll(separator, "");
  if (GROUPED_BY_POINTS.test(digits) && (integer || !PLAIN.test(digits))) digits = digits.replaceAll(".", "");
  digits = digits.replace(",", ".");
  if (!PLAIN.test(digits) || !Number.isFinite(Number(digits))) return text;
  return percent || text.includes("%") ? scaled(Number(digits), 0.01) : Number(digits);
}

export function typedValue(field: NumberKind & { type?: string; choices?: readonly unknown[] }, text: string): unknown {
  const word = text.trim().toLowerCase();
  if (word === "") return undefined;
  if (field.choices) return field.choices.find((choice) => String(choice).toLowerCase() === word) ?? text;
  if (field.type === "boolean") return TRUTHS.get(word) ?? text;
  if (field.type === "text") return text;
  const number = typedNumber(text, field);
  return field.type === "dice" && typeof number === "string" ? (diceIn(text.trim()) ?? text) : number;
}

/** Once spaces or semicolons part the values, a comma inside one belongs to its number, as in "800, 1,200". */
export function typedList(text: string): string[] {
  const list = text.trim().replace(/\s+%/g, "%");
  return list.split(/[\s;]/.test(list) ? /,?[\s;]+|,$/ : ",").filter(Boolean);
}
