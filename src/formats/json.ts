/** JSON from request bodies and files. Engines word their syntax errors differently, so jsonc-parser finds them. */
import { type ParseOptions, printParseErrorCode, visit } from "jsonc-parser";
import { formatNumber, quoted } from "../domain/core/text.ts";

const MAX_DEPTH = 64;
const MAX_VALUES = 1_000_000;

/** Bytes that are not one JSON value. `line` and `column` count from 1. */
export class JsonError extends Error {
  override readonly name = "JsonError";
  readonly line: number;
  readonly column: number;

  constructor(text: string, offset: number, detail: string) {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const column = lines[lines.length - 1].length + 1;
    super(`Invalid JSON at line ${lines.length}, column ${column}. ${detail}`);
    this.line = lines.length;
    this.column = column;
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  PropertyNameExpected: "Expected a field's name in double quotes",
  ColonExpected: 'Expected ":"',
  CommaExpected: 'Expected ","',
  CloseBraceExpected: 'Expected "," or "}"',
  CloseBracketExpected: 'Expected "," or "]"',
  EndOfFileExpected: "Expected nothing after the first value",
  UnexpectedEndOfString: "The quote that opens here is not closed on its line.",
  InvalidEscapeCharacter: "The text that opens here has an unknown escape. A backslash itself is written twice.",
  InvalidUnicode: "The text that opens here has a \\u without four digits. A backslash itself is written twice.",
  InvalidCharacter: "The text that opens here has a control character, which must be escaped.",
};

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^[/#]/, " JSON has no comments."],
  [/^`/, " Leave out the code fence."],
  [/^['‘’“”„]/, ' JSON takes straight double quotes (").'],
  [/^(true|false|null|none)$/i, " JSON has true, false and null, in lower case."],
  [/^[+.\d-]/, " Numbers are written like 12, -3 or 0.5."],
  [/^[\p{L}_]/u, " Names and text go in double quotes."],
];

function syntaxError(text: string, code: string, offset: number): JsonError {
  const [before, word] = [text.slice(0, offset).trimEnd(), /^(?:[\w.+-]+|.)/su.exec(text.slice(offset))?.[0]];
  if (before.endsWith(",") && (word === "}" || word === "]")) {
    return new JsonError(text, before.length - 1, `JSON allows no comma before "${word}".`);
  }
  const cause = before === "" && !word ? "The text is empty." : (CAUSES[code] ?? "Expected a value");
  if (cause.endsWith(".")) return new JsonError(text, offset, cause);
  if (!word) return new JsonError(text, offset, `${cause}, but the text ends.`);
  const shown = word === '"' ? "a quote" : /^[\p{Z}\p{Cf}]$/u.test(word) ? "an invisible character" : quoted(word);
  const advice = code in CAUSES ? "" : (ADVICE.find(([pattern]) => pattern.test(word))?.[1] ?? "");
  return new JsonError(text, offset, `${cause}, but got ${shown}.${advice}`);
}

/** Throws a `JsonError` for the first fault of syntax, a repeated field, or a document past the limits. */
export function checkJson(text: string, options: ParseOptions): void {
  const names: Set<string>[] = [];
  let values = 0;
  const count = (offset: number): void => {
    if (++values <= MAX_VALUES) return;
    throw new JsonError(text, offset, `There are more than ${formatNumber(MAX_VALUES)} values, which is the limit.`);
  };
  const open = (offset: number): void => {
    if (names.push(new Set()) > MAX_DEPTH) {
      throw new JsonError(text, offset, `Values are nested more than ${MAX_DEPTH} deep.`);
    }
    count(offset);
  };
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: () => names.pop(),
      onArrayEnd: () => names.pop(),
      onLiteralValue: (_, offset) => count(offset),
      onObjectProperty(name, offset) {
        // JSON.parse would keep the last and drop the first without a word.
        if (names.at(-1)?.has(name)) throw new JsonError(text, offset, `The field ${quoted(name)} is given twice.`);
        names.at(-1)?.add(name);
      },
      onError(code, offset) {
        throw syntaxError(text, printParseErrorCode(code), offset);
      },
    },
    options,
  );
}

/** Throws `JsonError`. */
export function parseJson(text: string): unknown {
  checkJson(text, { disallowComments: true });
  return JSON.parse(text);
}
