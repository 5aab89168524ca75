/** A request's keys and values, as a designer would say them. */
import { isObject } from "../../domain/core/schema.ts";

/** "poolSize" as "Pool size". */
export function titleOf(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

function fieldsInWords(fields: object): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== 0 && value !== undefined)
    .map(([key, value]) => `${key} ${isObject(value) ? `(${inWords(value)})` : inWords(value)}`)
    .join(", ");
}

/** A list of objects is by seat, as `seatBonus` is. */
export function inWords(value: unknown): string {
  if (value === null || value === undefined) return "none";
  if (!Array.isArray(value)) return isObject(value) ? fieldsInWords(value) : String(value);
  if (!value.some(isObject)) return value.join(" and ") || "none";
  const bySeat = value.map((fields, seat) => [fieldsInWords(fields), seat]).filter(([words]) => words !== "");
  return bySeat.map(([words, seat]) => `${words} for seat ${seat}`).join("; ") || "none";
}
