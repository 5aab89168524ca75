import { printable } from "../core/text.ts";

const MAX_SHOWN = 100;

/** Any value that a game may give, for a message. */
export function shown(value: unknown): string {
  if (value instanceof Promise) return "a promise. A game's functions cannot be async";
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" && typeof value !== "string") return String(value);
  const text = JSON.stringify(value, (_, part) =>
    typeof part === "number" && !Number.isFinite(part) ? `${part}` : part,
  );
  return printable(text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}...` : text);
}

export function expectedBut(wanted: string, got: unknown): string {
  return `Expected ${wanted}, but got ${shown(got)}.`;
}
