/** @module-tag slow */
import { deflateRawSync } from "node:zlib";
import { Zip, ZipPassThrough } from "fflate";
import { expect, test } from "vitest";
import { SHEET_LIMITS } from "../../src/formats/sheets/problems.ts";
import { bytesOf, complaints, HEADER, itemsIn, partsOf, rowsXml, workbook } from "./support.ts";

const AXE = ["Axe", "hand", 9, 0];
const HEAD = "name,slot,attack,tier\n";
const TAB = "xl/worksheets/sheet1.xml";

/** A workbook whose tab is these deflated bytes, and claims this size. */
function withTab(packed, size) {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [path, text] of Object.entries(partsOf(workbook({ Gear: [] })))) {
    const file = new ZipPassThrough(path);
    if (path === TAB) file.compression = 8;
    zip.add(file);
    if (path === TAB) file.size = size - packed.length;
    file.push(path === TAB ? packed : bytesOf(text), true);
  }
  zip.end();
  return Buffer.concat(chunks);
}

test("a file past the limit is refused", () => {
  expect(complaints(new Uint8Array(SHEET_LIMITS.bytes + 1))).toEqual([
    "The file has more than 10,000,000 bytes, which is the limit.",
  ]);
});

test("eight gigabytes in a small workbook are refused, whatever size it claims", { tags: "slow" }, () => {
  const megabyte = deflateRawSync(Buffer.alloc(1_000_000, " "), { finishFlush: 2 });
  const packed = Buffer.concat(Array(8000).fill(megabyte));
  expect(complaints(withTab(packed, 4e9))).toEqual([
    "The workbook unpacks to more than 50,000,000 bytes, which is the limit.",
  ]);
  expect(complaints(withTab(packed, 1000))[0]).toContain("damaged");
});

test("shared text counts each time that it is used", () => {
  const parts = { sharedStrings: `<sst><si><t>${"x".repeat(1_000_000)}</t></si></sst>` };
  const rows = Array(60).fill(['<c r="@" t="s"><v>0</v></c>']);
  expect(complaints(workbook({ Gear: rows }, { parts }))[0]).toContain("unpacks to more than");
});

test("a huge range that is only claimed, styled or merged costs nothing", () => {
  const data = `${rowsXml([HEADER, AXE])}<row r="1048576"><c r="XFD1048576" s="1"/></row>`;
  const before = '<dimension ref="A1:XFD1048576"/>';
  const after = '<mergeCells><mergeCell ref="B2:B1048576"/></mergeCells>';
  expect(itemsIn(workbook({ Gear: { before, data, after } }))).toEqual([AXE]);
});

test.each([
  ["100,000 rows", '<row r="1048576"><c r="A1048576"><v>1</v></c></row>'],
  ["1,000 columns", '<row r="3"><c r="XFD3"><v>1</v></c></row>'],
  ["2,000,000 cells", '<row><c r="ALL"><v>1</v></c></row>'.repeat(2001)],
])("a tab past %s is refused, but is no obstacle to another", (limit, far) => {
  expect(complaints(workbook({ Gear: { data: rowsXml([HEADER, AXE]) + far } }))).toEqual([
    expect.stringContaining(`The sheet has more than ${limit}, which is the limit.`),
  ]);
  expect(itemsIn(workbook({ Log: { data: far }, Gear: [HEADER, AXE] }))).toEqual([AXE]);
});

test.each([
  ["100,000 rows", () => HEAD + "\n".repeat(9_000_000)],
  ["1,000 columns", () => HEAD + ",".repeat(9_000_000)],
  ["1,000,000 values", () => `[${"[1],".repeat(2_000_000)}[]]`],
  ["200 characters", () => JSON.stringify([{ ["k".repeat(1_000_000)]: { a: 1 } }])],
  ["64 deep", () => "[".repeat(9_000_000)],
])("text past %s is refused", (limit, file) => expect(complaints(file())[0]).toContain(`more than ${limit}`));

test("the row that runs on past the last column is named", () => {
  const data = `${rowsXml([HEADER, AXE])}<row r="3"><c r="AMJ3"><v>1</v></c></row>`;
  for (const file of [workbook({ Gear: { data } }), `${HEAD}Axe,hand,1\nBow,hand${",1".repeat(1022)}`])
    expect(complaints(file)[0]).toContain("Row 3 runs on to column AMJ. Delete the cells to the right of the table.");
});

test("a very long header is not read again for every row", { tags: "slow" }, () => {
  const file = `name ${"x".repeat(4_000_000)},slot,attack\n${"Axe,hand,1\n".repeat(20_000)}`;
  expect(complaints(file, { column: { name: "A" } })[0]).toContain("20,000 items");
});

test("a sheet with too many items can be filtered", { tags: "slow" }, () => {
  const file = HEAD + Array.from({ length: 20_000 }, (_, index) => `Axe ${index},hand,1,${index % 20}\n`).join("");
  expect(complaints(file)).toEqual([
    expect.stringMatching(/^The sheet has 20,000 items, and the limit is 1,000. Keep rows with .*--where tier=7,/),
  ]);
  expect(itemsIn(file, { where: { tier: ["7"] } })).toHaveLength(1000);
});

test("YAML aliases of aliases cost nothing", { tags: "slow" }, () => {
  const levels = Array.from(
    { length: 30 },
    (_, level) => `  l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
  );
  expect(complaints(["- name: A", "  l0: &l0 []", ...levels].join("\n"))[0]).toContain("more than 1,000 columns");
});
