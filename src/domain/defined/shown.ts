import { printable } from "../core/text.ts";

const MAX_SHOWN = 100;

/** A promise that is refused may still reject, which would end the process before the refusal is told. */
function silence(value: unknown): void {
  if (value instanceof Promise) value.catch(() => {});
}

function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value, (_, part) => {
      silence(part);
      if (part instanceof Promise) return "a promise";
      return typeof part === "number" && !Number.isFinite(part) ? `${part}` : part;
    });
  } catch {
    return "an object that is not JSON";
  }
}

/** Any value that a game may give, for a message. */
export function shown(value: unknown): string {
  silence(value);
  if (value instanceof Promise) return "a promise. A game's functions cannot be async";
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" && typeof value !== "string") return String(value);
  const text = jsonOf(value);
  return printable(text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}...` : text);
}

/** Whatever a game threw, for a message. */
export function shownThrow(thrown: unknown): string {
  return thrown instanceof Error || typeof thrown === "string" ? printable(String(thrown)) : shown(thrown);
}

export function expectedBut(wanted: string, got: unknown): string {
  return `Expected ${wanted}, but got ${shown(got)}.`;
}
