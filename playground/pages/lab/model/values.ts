/** What is typed in a box, as a value. */
import { booleanIn, diceIn, PERCENT, valuesOf } from "../../../../src/formats/sheets/cells.ts";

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
  // A number that is being typed may end in its decimal mark. Where it could be either, that is the point.
  const values = valuesOf(text.trim().replace(PERCENT, "").replace(/[.,]$/, ""));
  const value = integer ? values.toSorted((a, b) => Math.abs(b) - Math.abs(a))[0] : values[0];
  if (!Number.isFinite(value)) return text;
  return percent || PERCENT.test(text.trim()) ? scaled(value, 0.01) : value;
}

export function typedValue(field: NumberKind & { type?: string; choices?: readonly unknown[] }, text: string): unknown {
  const word = text.trim().toLowerCase();
  if (word === "") return undefined;
  if (field.choices) return field.choices.find((choice) => String(choice).toLowerCase() === word) ?? text;
  if (field.type === "boolean") return booleanIn(word) ?? (/^[01]$/.test(word) ? word === "1" : text);
  if (field.type === "text") return text;
  const number = typedNumber(text, field);
  return field.type === "dice" && typeof number === "string" ? (diceIn(text.trim()) ?? text) : number;
}

/** Once spaces or semicolons part the values, a comma inside one belongs to its number, as in "800, 1,200". */
export function typedList(text: string): string[] {
  const list = text.trim().replace(/\s+%/g, "%");
  return list.split(/[\s;]/.test(list) ? /,?[\s;]+|,$/ : ",").filter(Boolean);
}
