/** Readers for flag values. Commander puts the flag and its value before each message. */
import { InvalidArgumentError } from "commander";
import { type Address, addressIn } from "../domain/core/cells.ts";
import { LIMITS } from "../domain/core/limits.ts";
import { formatList, formatNumber } from "../domain/core/text.ts";
import { SIDES } from "../formats/sheets/types.ts";

const WHOLE = /^(\d+|\d{1,3}([,_]\d{3})+|\d+(\.\d+)?e\d+)$/i;

/** Takes 1000000, 1,000,000, 1_000_000 and 1e6. */
export function wholeNumber(least: number, most: number, alternative = ""): (text: string) => number {
  return (text) => {
    const value = WHOLE.test(text) ? Number(text.replace(/[,_]/g, "")) : Number.NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `Expected a whole number from ${formatNumber(least)} to ${formatNumber(most)}${alternative}.`,
    );
  };
}

export function rounds(text: string): number | "exact" {
  return text === "exact" ? text : wholeNumber(1, LIMITS.battles, ', or "exact"')(text);
}

export function seating(text: string): number[] {
  if (/^\d{1,3}(,\d{1,3})*$/.test(text)) return text.split(",").map(Number);
  throw new InvalidArgumentError("Expected an entrant's index for each seat, such as 2,0.");
}

export function amounts(text: string, earlier: readonly number[] = []): number[] {
  if (/^\d+(\.\d+)?(, ?\d+(\.\d+)?)*$/.test(text) && !/, ?0\d/.test(text))
    return [...earlier, ...names(text).map(Number)];
  throw new InvalidArgumentError("Expected numbers with no thousands separator, such as 500,1000.");
}

export function names(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

/** "level=1,5,10", or "skills.Bolt.mp=3,5,8". A value that is no number, true, false or null is text. */
export function sweep(text: string): Address & { values: unknown[] } {
  const [, address, values] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!values) throw new InvalidArgumentError("Expected an option or a stat, = and its values, such as level=1,5,10.");
  const valueIn = (word: string): unknown =>
    /^(true|false|null)$/.test(word)
      ? JSON.parse(word)
      : word !== "" && Number.isFinite(Number(word))
        ? Number(word)
        : word;
  return { ...addressIn(address.trim()), values: names(values).map(valueIn) };
}

/** An unset shell variable makes an empty value, which must not pass for no flag at all. */
export function path(text: string): string {
  if (text !== "") return text;
  throw new InvalidArgumentError("Expected a path.");
}

export function paths(text: string, earlier?: readonly string[]): string[] {
  return repeated(path(text), earlier);
}

export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** For a flag that may be repeated, whose value has one of these `signs` after a name. */
function pairs(signs: RegExp, expected: string): (text: string, earlier?: readonly string[]) => string[] {
  return (text, earlier) => {
    if (text.search(signs) > 0) return repeated(text, earlier);
    throw new InvalidArgumentError(`Expected ${expected}.`);
  };
}

export const assignments = (example: string) => pairs(/=/, `a name, = and a value, such as ${example}`);
export const conditions = pairs(/[=<>]/, "a header, one of = != < <= > >=, and a value, such as tier=2");

export function sides(text: string, earlier?: readonly string[]): string[] {
  if (SIDES.some((side) => side === text.split(":").at(-1))) return repeated(text, earlier);
  throw new InvalidArgumentError(`Expected ${formatList(SIDES, "or")}, as in units.csv:players.`);
}

export type ByList = Readonly<Record<string, readonly string[]>>;

export interface SheetFlags {
  /** By list: the files of the flag that has its name. */
  readonly sheets?: ByList;
  readonly column?: readonly string[];
  readonly where?: readonly string[];
  readonly sheet?: readonly string[];
  readonly encoding?: readonly string[];
  readonly decimal?: "point" | "comma";
  readonly inferSlots?: boolean;
  readonly skipBadRows?: boolean;
}

export function sheetPaths({ sheets = {} }: SheetFlags): string[] {
  return Object.values(sheets).flat();
}

/** As a browser writes them in `Origin`, where a page opened from a file is "null". */
export function origins(text: string, earlier: readonly string[] = []): string[] {
  if (text === "null") return [...earlier, text];
  if (/^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text)) return [...earlier, new URL(text).origin];
  throw new InvalidArgumentError("Expected the address of one site, such as https://example.com.");
}

export interface Remote {
  /** The address of `/v1/jobs`, or of one job. */
  readonly address: string;
  readonly isJob: boolean;
}

export function remote(text: string): Remote {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InvalidArgumentError("Expected the address of a deployment, such as https://evenmatch.example.com.");
  }
  const address = url.origin + url.pathname.replace(/\/+$/, "");
  const isJob = /\/v1\/jobs\/[^/]+$/.test(address);
  return { address: isJob ? address : `${address.replace(/\/v1(\/jobs)?$/, "")}/v1/jobs`, isJob };
}
