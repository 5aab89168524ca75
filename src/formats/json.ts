/** JSON from request bodies and files. Engines word their syntax errors differently, so the checking is done here. */
import { formatNumber, quoted } from "../domain/core/text.ts";
import { decodeText } from "./text.ts";

const MAX_DEPTH = 64;
const MAX_MAPPED = 1_000_000;

/** Bytes that are not one JSON value. `line` and `column` count from 1. */
export class JsonError extends Error {
  override readonly name = "JsonError";
  readonly line: number;
  readonly column: number;
  /** The cause, without the place. */
  readonly detail: string;

  constructor(text: string, offset: number, detail: string) {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const column = lines[lines.length - 1].length + 1;
    super(`Invalid JSON at line ${lines.length}, column ${column}. ${detail}`);
    this.line = lines.length;
    this.column = column;
    this.detail = detail;
  }
}

/** Where a value stands in the text, so that it can be replaced and the rest left as it is. */
export interface Span {
  readonly start: number;
  readonly end: number;
  /** An object's values, each with the place of its name. */
  readonly fields?: ReadonlyMap<string, Member>;
  /** A list's values. */
  readonly entries?: readonly Span[];
}

interface Member {
  readonly key: Span;
  readonly value: Span;
}

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)(?![\w.+-])/y;
const WORD = /[\w.+-]+|./suy;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^[/#]/, " JSON has no comments."],
  [/^`/, " Leave out the code fence."],
  [/^['‘’“”„]/, ' JSON takes straight double quotes (").'],
  [/^(true|false|null|none)$/i, " JSON has true, false and null, in lower case."],
  [/^[+.\d-]/, " Numbers are written like 12, -3 or 0.5."],
];

class Scanner {
  readonly #text: string;
  /** A map takes many times the memory of its text, so it is kept only for those who need it. */
  readonly #mapping: boolean;
  #at = 0;
  #values = 0;

  constructor(text: string, mapping: boolean) {
    this.#text = text;
    this.#mapping = mapping;
  }

  document(): Span {
    if (this.#next() === undefined) this.#fail("The text is empty.");
    const span = this.#value(0);
    if (this.#next() !== undefined) this.#expected("nothing after the first value");
    return span;
  }

  #fail(detail: string, offset = this.#at): never {
    throw new JsonError(this.#text, offset, detail);
  }

  #take(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.#text)) return false;
    this.#at = pattern.lastIndex;
    return true;
  }

  #next(): string | undefined {
    if (this.#text[this.#at] <= " ") this.#take(SPACE);
    return this.#text[this.#at];
  }

  #expected(what: string): never {
    const start = this.#at;
    if (!this.#take(WORD)) this.#fail(`Expected ${what}, but the text ends.`);
    const word = this.#text.slice(start, this.#at);
    const advice = what === "a value" ? ADVICE : ADVICE.slice(0, 3);
    const hint = advice.find(([pattern]) => pattern.test(word))?.[1] ?? "";
    const shown = /^[\p{Z}\p{Cf}]$/u.test(word) ? "an invisible character" : quoted(word);
    this.#fail(`Expected ${what}, but got ${word === '"' ? "a quote" : shown}.${hint}`, start);
  }

  #value(depth: number): Span {
    const first = this.#next();
    const start = this.#at;
    if (this.#mapping && ++this.#values > MAX_MAPPED) {
      this.#fail(`There are more than ${formatNumber(MAX_MAPPED)} values, which is the limit.`);
    }
    if (first === "{" || first === "[") {
      if (depth === MAX_DEPTH) this.#fail(`Values are nested more than ${MAX_DEPTH} deep.`);
      const members = first === "{" ? { fields: this.#fields(depth + 1) } : { entries: this.#entries(depth + 1) };
      return this.#mapping ? { start, end: this.#at, ...members } : { start, end: this.#at };
    }
    if (first === '"') this.#string();
    else if (!this.#take(SCALAR)) this.#expected("a value");
    return { start, end: this.#at };
  }

  #members(close: string, member: () => void): void {
    this.#at++;
    while (this.#next() !== close) {
      member();
      if (this.#next() === close) break;
      if (this.#next() !== ",") this.#expected(`"," or "${close}"`);
      const comma = this.#at++;
      if (this.#next() === close) this.#fail(`JSON allows no comma before "${close}".`, comma);
    }
    this.#at++;
  }

  #entries(depth: number): Span[] {
    const entries: Span[] = [];
    this.#members("]", () => entries.push(this.#value(depth)));
    return entries;
  }

  #fields(depth: number): Map<string, Member> {
    const fields = new Map<string, Member>();
    this.#members("}", () => {
      if (this.#next() !== '"') this.#expected("a field's name in double quotes");
      const start = this.#at;
      this.#string();
      const key = { start, end: this.#at };
      const written = this.#text.slice(start + 1, this.#at - 1);
      const name: string = written.includes("\\") ? JSON.parse(`"${written}"`) : written;
      // JSON.parse would keep the last and drop the first without a word.
      if (fields.has(name)) this.#fail(`The field ${quoted(name)} is given twice.`, start);
      if (this.#next() !== ":") this.#expected('":"');
      this.#at++;
      fields.set(name, { key, value: this.#value(depth) });
    });
    return fields;
  }

  #string(): void {
    const start = this.#at++;
    for (let character = this.#text[this.#at]; character !== '"'; character = this.#text[this.#at]) {
      if (character === undefined || character === "\n" || character === "\r") {
        this.#fail("The quote that opens here is not closed on its line.", start);
      }
      if (character < " ") this.#fail(`The control character ${quoted(character)} must be escaped.`);
      if (character !== "\\") this.#at++;
      else if (!this.#take(ESCAPE)) this.#fail("Unknown escape. A backslash itself is written twice.");
    }
    this.#at++;
  }
}

/** Checks the text and maps its values. Throws `JsonError`. */
export function scanJson(text: string): Span {
  return new Scanner(text, true).document();
}

/** Takes UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark. Throws `JsonError`. */
export function readJson(bytes: Uint8Array): unknown {
  const { text } = decodeText(bytes);
  new Scanner(text, false).document();
  return JSON.parse(text);
}
