import { printable } from "../core/text.ts";

const MAX_SHOWN = 100;

/** A promise in a value that is refused may still reject, which would end the process before the refusal is told. */
export function silence(value: unknown, seen = new Set<unknown>()): void {
  if (typeof value !== "object" || value === null || seen.has(value)) return;
  seen.add(value);
  if (value instanceof Promise) value.catch(() => {});
  else for (const part of Object.values(value)) silence(part, seen);
}

function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value, (_, part) => {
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
