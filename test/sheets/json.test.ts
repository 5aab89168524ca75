import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonError } from "../../src/formats/json.ts";
import { readJson } from "../../src/formats/json-file.ts";
import { bytesOf } from "./support.ts";

const TEXT = '{"name": "Épée’s €"}';

test.each([
  Buffer.from(TEXT),
  Buffer.from(`\ufeff${TEXT}`),
  Buffer.from(`\ufeff${TEXT}`, "utf16le"),
  Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16(),
])("encoding %# is read", (bytes) => expect(readJson(bytes)).toEqual({ name: "Épée’s €" }));

test.each([
  [11, Buffer.from(TEXT, "latin1")],
  [1, Buffer.from('{"a": 1}', "utf16le")],
  [1, Buffer.from('{"a": 1}', "utf16le").swap16()],
  [3, Buffer.from('\ufeff["\ud800"]', "utf16le")],
])("other bytes are refused at column %d", (column, bytes) => {
  expect(() => readJson(bytes)).toThrow(`line 1, column ${column}. The text is not UTF-8`);
});

test.each([
  [" ", 1, 2, "The text is empty."],
  ['{\r\n  "a": 1,\r\n}', 2, 9, 'JSON allows no comma before "}".'],
  ['{"a": 1 "b": 2}', 1, 9, 'Expected ",", but got a quote.'],
  ["{a: 1}", 1, 2, 'Expected a value, but got "a". Names and text go in double quotes.'],
  ["[“a”]", 1, 2, 'Expected a value, but got "“". JSON takes straight double quotes (").'],
  ["// note\n{}", 1, 1, 'Expected a value, but got "/". JSON has no comments.'],
  ["[True]", 1, 2, 'Expected a value, but got "True". JSON has true, false and null, in lower case.'],
  ["[.5]", 1, 2, 'Expected a value, but got ".5". Numbers are written like 12, -3 or 0.5.'],
  ["[\u00a01]", 1, 2, "Expected a value, but got an invisible character."],
  ['["C:\\data"]', 1, 2, "The text that opens here has an unknown escape. A backslash itself is written twice."],
  ['["a\n"]', 1, 2, "The quote that opens here is not closed on its line."],
  ['{"a": [1', 1, 9, 'Expected "," or "]", but the text ends.'],
  ['{"a": 1, "\\u0061": 2}', 1, 10, 'The field "a" is given twice.'],
  ["{}\n{}", 2, 1, 'Expected nothing after the first value, but got "{".'],
  ["[".repeat(65), 1, 65, "Values are nested more than 64 deep."],
])("%j is refused at %d:%d", (text, line, column, detail) => {
  expect(() => readJson(bytesOf(text))).toThrow(`Invalid JSON at line ${line}, column ${column}. ${detail}`);
});

test("it takes what JSON.parse takes, and nothing else", { tags: "slow" }, () => {
  const outcome = (parse) => {
    try {
      return { value: parse() };
    } catch (error) {
      return { error };
    }
  };
  const slip = fc.constantFrom("", ...'{}[]",:\\ \t\n-+.0e1u');
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(1), slip, (json, place, cut, put) => {
      const at = place % json.length;
      const text = json.slice(0, at) + put + json.slice(at + cut);
      const [ours, native] = [outcome(() => readJson(bytesOf(text))), outcome(() => JSON.parse(text))];
      if (native.error) expect(ours.error).toBeInstanceOf(JsonError);
      else if (!ours.error?.message.endsWith("given twice.")) expect(ours).toEqual(native);
    }),
    { numRuns: 3000 },
  );
});
