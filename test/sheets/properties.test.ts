import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { valuesOf, writtenLike } from "../../src/formats/sheets/cells.ts";
import { entryEdits } from "../../src/formats/sheets/entry-edits.ts";
import { explainProblems, SheetError } from "../../src/formats/sheets/problems.ts";
import { casePath } from "../support/cases.ts";
import { bytesOf, HEADER, itemsIn, libreOffice, partsOf, read, workbook, zipped } from "./support.ts";

const stat = fc
  .integer({ min: -99_999_999, max: 99_999_999 })
  .chain((units) => fc.constantFrom(units / 100, (units % 100) + 0, Math.trunc(units / 100) + 0));
const name = fc
  .string({ unit: fc.constantFrom(..."ab é盾,;|\"'<&$_1"), maxLength: 8 })
  .map((text) => `A${text}z`.replace(/ +/g, " "));
const item = fc.tuple(name, fc.constant("foot"), stat, stat);
const items = fc.array(item, { minLength: 1, maxLength: 6 });

const textFile = fc
  .record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
    mark: fc.constantFrom(".", ","),
    encoding: fc.constantFrom("utf8", "utf16le"),
    above: fc.constantFrom([], [["Gear, spring; v2"], [""]]),
  })
  .map(({ mark, encoding, above, ...style }) => (rows) => {
    const cells = rows.map((row) =>
      row.map((cell) => (typeof cell === "number" ? String(cell).replace(".", mark) : cell)),
    );
    return Buffer.from(`\ufeff${Papa.unparse([...above, HEADER, ...cells], style)}`, encoding);
  });
const asFields = (row) => Object.fromEntries(row.map((cell, column) => [HEADER[column], cell]));
const jsonFile = fc.nat(2).map((indent) => (rows) => JSON.stringify(rows.map(asFields), null, indent));
const inXml = (cell) => (typeof cell === "string" ? cell.replaceAll("&", "&amp;").replaceAll("<", "&lt;") : cell);
const xlsxFile = fc.constant((rows) => workbook({ Gear: [HEADER, ...rows.map((row) => row.map(inXml))] }));
const saver = fc.oneof(textFile, textFile, jsonFile, xlsxFile);

test("items come back as they were saved, and as they were edited", { tags: "slow" }, () => {
  const changes = fc.array(fc.tuple(fc.option(fc.nat()), item), { maxLength: 4 });
  fc.assert(
    fc.property(saver, items, changes, (save, rows, wanted) => {
      const file = save(rows);
      expect(itemsIn(file)).toEqual(rows);
      const byEntry = new Map(wanted.flatMap(([index, row]) => (index === null ? [] : [[index % rows.length, row]])));
      const edits = [...byEntry, ...wanted.filter(([index]) => index === null)];
      const expected = [...rows];
      for (const [entry, row] of edits) expected[entry ?? expected.length] = row;
      const reading = read(file);
      const { cells } = entryEdits(
        reading,
        edits.map(([entry, row]) => ({ row: entry === null ? null : reading.sources[entry], fields: asFields(row) })),
      );
      expect(itemsIn(reading.sheet.edited(cells))).toEqual(expected);
    }),
    { numRuns: 400 },
  );
});

test("any text can be put in any cell, and no other cell changes", { tags: "slow" }, () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...'"\r\n\t ,;_x0041') }));
  fc.assert(
    fc.property(saver, items, fc.nat(), fc.nat(3), text, (save, rows, index, column, value) => {
      const { sheet, sources } = read(save(rows));
      const row = sources[index % sources.length];
      const expected = sheet.rows.map((cells) => [...cells]);
      expected[row][column] = `${value}.`;
      expect(read(sheet.edited([{ row, column, value: `${value}.` }])).sheet.rows).toEqual(expected);
    }),
    { numRuns: 300 },
  );
});

test("a number written back has one reading", () => {
  const old = fc.constantFrom("", "4", "+4,0", " 4.50", "1 200", "1,200.5", "1.200,5", "1.000.000", "n/a");
  fc.assert(
    fc.property(
      old,
      fc.integer({ min: -1e9, max: 1e9 }),
      fc.nat(4),
      fc.constantFrom(".", ","),
      (like, units, places, mark) => {
        const value = units / 10 ** places;
        expect(valuesOf(writtenLike(like, value, mark).trim())).toEqual([value]);
      },
    ),
    { numRuns: 2000 },
  );
});

test("a grouped number is read rightly or asked about, in any locale", { tags: "slow" }, () => {
  const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "pt-BR");
  fc.assert(
    fc.property(
      locale,
      fc.array(stat, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(0, 2, 3),
      (tag, values, minimumFractionDigits) => {
        const lines = values.map((value) => `A\thand\t${value.toLocaleString(tag, { minimumFractionDigits })}`);
        const { entries, sources, problems } = read(`name\tslot\tattack\n${lines.join("\n")}`);
        expect(entries.map(({ attack }) => attack)).toEqual(sources.map((row) => values[row - 1]));
        expect(problems.filter(({ choice }) => choice?.option !== "decimal")).toEqual([]);
      },
    ),
    { numRuns: 500 },
  );
});

const damage = fc.array(
  fc.tuple(fc.nat(), fc.nat(12), fc.string({ unit: fc.constantFrom(...'<>/"=,;\n{}[]:019Acrv&# \0') })),
  { minLength: 1, maxLength: 3 },
);
const spoilt = (text, cuts) =>
  cuts.reduce(
    (rest, [at, length, put]) => rest.slice(0, at % rest.length) + put + rest.slice((at % rest.length) + length),
    text,
  );

function survives(file) {
  const reading = read(file);
  expect(reading.entries.length + explainProblems(reading).length).toBeGreaterThan(0);
  try {
    reading.sheet?.edited([1, 4, 30].map((row) => ({ row, column: 2, value: 1.5 })));
  } catch (error) {
    expect(error).toBeInstanceOf(SheetError);
  }
}

test.each(["sheets/european-excel.csv", "sheets/game-data.tsv", "mirror-16.json"])(
  "damage to %s is no crash",
  { tags: "slow" },
  (path) => {
    const text = readFileSync(casePath(path), "utf8");
    fc.assert(
      fc.property(damage, (cuts) => survives(bytesOf(spoilt(text, cuts)))),
      { numRuns: 300 },
    );
  },
);

test("damage to a workbook's XML is no crash", { tags: "slow" }, () => {
  const parts = partsOf(libreOffice);
  const path = fc.constantFrom(...Object.keys(parts).filter((part) => /sheet2|workbook|shared|styles/.test(part)));
  fc.assert(
    fc.property(path, damage, (part, cuts) => survives(zipped({ ...parts, [part]: spoilt(parts[part], cuts) }))),
    { numRuns: 200 },
  );
});

test("a changed byte in a workbook is refused or harmless", { tags: "slow" }, () => {
  const { entries } = read(libreOffice);
  fc.assert(
    fc.property(fc.nat(libreOffice.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
      const reading = read(libreOffice.map((byte, index) => (index === at ? byte ^ bits : byte)));
      if (reading.problems.length === 0) expect(reading.entries).toEqual(entries);
    }),
    { numRuns: 400 },
  );
});
