import { expect, it } from "vitest";
import { typedList, typedNumber, typedValue } from "../../playground/pages/lab/model/values.ts";
import { inPageWords } from "../../playground/pages/lab/model/wording.ts";

it.each([
  ["", undefined],
  [" 7 ", 7],
  ["−2.5", -2.5],
  ["0,125", 0.125],
  ["1,5", 1.5],
  ["1,000,000", 1e6],
  ["1 000 000", 1e6],
  ["1.000.000", 1e6],
  ["1 250,5", 1250.5],
  ["10.000", 10],
  ["25%", 0.25],
  ["3.", 3],
  [".5", 0.5],
  ["1,250", 1250],
  ["$40", 40],
  ["1 2", "1 2"],
  ["1e9", 1e9],
  ["0x10", "0x10"],
  ["1e999", "1e999"],
  ["-", "-"],
])("reads %j as %j", (text, value) => expect(typedNumber(text)).toBe(value));

it("reads a whole number's point as grouping, and a percentage with or without its sign", () => {
  expect(typedNumber("10.000", { integer: true })).toBe(10_000);
  expect(typedNumber("10,000", { integer: true })).toBe(10_000);
  expect(["45%", "45", "4,5 %"].map((text) => typedNumber(text, { percent: true }))).toEqual([0.45, 0.45, 0.045]);
});

it.each([
  ["800, 1,200", ["800", "1,200"]],
  ["4 6, 8,", ["4", "6", "8"]],
  ["100,200,300", ["100", "200", "300"]],
  ["0,5; 10 %", ["0,5", "10%"]],
])("parts the values of %j", (text, values) => expect(typedList(text)).toEqual(values));

it("takes dice and ranges in a cell as a sheet does", () => {
  const typed = ["3 to 8", "3–8", "2D6 + 1", "7", "3 to"].map((text) => typedValue({ type: "dice" }, text));
  expect(typed).toEqual(["3-8", "3-8", "2d6+1", 7, "3 to"]);
});

it("calls a request's fields by the names of their boxes", () => {
  expect(inPageWords('Set "groupBy", or tuning.maxEdits. Scores vary.')).toBe(
    "Set “Group by”, or “Most edits”. Scores vary.",
  );
  expect(inPageWords("Set config.poolSize to 2, as config.json says.")).toBe(
    "Set “Pool size” to 2, as config.json says.",
  );
});
