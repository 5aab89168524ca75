import { describe, expect, test } from "vitest";
import { complaints, HEADER, itemsIn, libreOffice, partsOf, read, workbook, zipped } from "./support.ts";

const AXE = ["Axe", "hand", 9, 0];
const CAP = ["Cap", "head", 0, 2];
const withAttack = (cell, options?) => workbook({ Gear: [HEADER, ["Axe", "hand", cell, 0]] }, options);

describe("tabs", () => {
  const versions = workbook({ Notes: [["Hello"]], Spring: [HEADER, AXE], "Summer 2": [HEADER, CAP] });

  test("the one tab with items is found, and named", () => {
    const { notes, tabs } = read(libreOffice);
    expect(tabs).toEqual(["Read me", "Gear", "Players"]);
    expect(notes[0]).toContain('in the tab "Gear"');
    expect(itemsIn(workbook({ Old: { rows: [HEADER, CAP], state: "hidden" }, New: [HEADER, AXE] }))).toEqual([AXE]);
  });

  test("two are asked about", () => {
    expect(complaints(versions)).toEqual([
      'More than one tab could hold the items: "Spring" and "Summer 2". Choose with --sheet Spring or --sheet "Summer 2", which may be repeated to join them.',
    ]);
    expect(read(versions).problems[0].choice).toEqual({ option: "sheet", values: ["Spring", "Summer 2"] });
  });

  test.each(["Summer 2", "summer2", "3"])("%s picks one", (sheet) =>
    expect(itemsIn(versions, { sheet })).toEqual([CAP]),
  );

  test("a misspelt one gets a suggestion", () => {
    expect(complaints(versions, { sheet: "Sprng" })[0]).toContain('Did you mean "Spring"?');
  });
});

describe("cells", () => {
  test("text may be shared, in runs, escaped and with reading aids", () => {
    const runs = '<r><t>R&amp;D&#x20;</t></r><r><rPr/><t xml:space="preserve">_x0041_xe</t></r><rPh><t>ono</t></rPh>';
    const rows = [HEADER, ['<c r="@" t="s"><v>1</v></c>', "hand", 9, 0]];
    const file = workbook({ Gear: rows }, { parts: { sharedStrings: `<sst><si/><si>${runs}</si></sst>` } });
    expect(itemsIn(file)).toEqual([["R&D Axe", "hand", 9, 0]]);
  });

  test("elements may have a prefix, and cells no address", () => {
    const parts = partsOf(withAttack(9));
    const path = "xl/worksheets/sheet1.xml";
    const tab = parts[path]
      .replace(/ r="\w+"/g, "")
      .replace(/<(\/?)/g, "<$1x:")
      .replace("xmlns", "xmlns:x");
    const file = zipped({ ...parts, [path]: tab });
    expect(itemsIn(file)).toEqual([AXE]);
    const edited = read(file).sheet.edited(CAP.map((value, column) => ({ row: 2, column, value })));
    expect(itemsIn(edited)).toEqual([AXE, CAP]);
    expect(partsOf(edited)[path]).not.toMatch(/<(?!\/?x:)/);
  });

  test("comments, CDATA and spaces in tags are read as XML has them", () => {
    const name = '<c r="@" t="inlineStr"><is><t>A<![CDATA[</t>&amp;]]>e</t ></is></c >';
    const attack = `<c r = '@'><!-- <v>1</v> --><v>9</v></c>`;
    expect(itemsIn(workbook({ Gear: [HEADER, [name, "hand", attack, 0]] }))).toEqual([["A</t>&amp;e", "hand", 9, 0]]);
  });

  test("a number has the digits that a spreadsheet shows", () => {
    expect(read(withAttack('<c r="@"><v>1.1000000000000001</v></c>')).sheet.rows[1][2]).toBe(1.1);
    expect(itemsIn(withAttack('<c r="@"><f>3*3</f><v>9</v></c>'))).toEqual([AXE]);
  });

  test.each([
    ['<c r="@"><f>3*3</f></c>', ""],
    ['<c r="@"><f>3*3</f><v/></c>', ""],
    ['<c r="@"><f>3*3</f><v>0</v></c>', '<calcPr fullCalcOnLoad="1"/>'],
  ])("a formula that was never calculated is not 0: %s", (cell, settings) => {
    expect(complaints(withAttack(cell, { settings }))[0]).toContain('The formula "=3*3" has no saved result');
  });

  test("a stat that became a date is refused, and can be mended", () => {
    const formats =
      '<numFmt numFmtId="164" formatCode="[>5]0 &quot;dmg&quot;"/><numFmt numFmtId="165" formatCode="d.m"/>';
    const styles = `<styleSheet><numFmts>${formats}</numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="16"/></cellXfs></styleSheet>`;
    const styled = (style) => withAttack(`<c r="@" s="${style}"><v>45413</v></c>`, { parts: { styles } });
    expect(itemsIn(styled(1))[0][2]).toBe(45413);
    for (const style of [2, 3]) {
      expect(complaints(styled(style))[0]).toContain(
        'got "2024-05-01". The spreadsheet may have turned it into a date.',
      );
      expect(itemsIn(read(styled(style)).sheet.edited([{ row: 1, column: 2, value: 9 }]))).toEqual([AXE]);
    }
  });

  test("a slot merged down its items holds for each, until one is changed", () => {
    const rows = [HEADER, ["A", "foot", 1, 0], ["B", "", 2, 0], ["C", "", 3, 0]];
    const file = workbook({ Gear: { rows, after: '<mergeCells count="1"><mergeCell ref="B2:B4"/></mergeCells>' } });
    const slotsIn = (bytes) => itemsIn(bytes).map(([, slot]) => slot);
    expect(slotsIn(file)).toEqual(["foot", "foot", "foot"]);
    const edited = read(file).sheet.edited([{ row: 1, column: 1, value: "hand" }]);
    expect(slotsIn(edited)).toEqual(["hand", "foot", "foot"]);
    expect(partsOf(edited)["xl/worksheets/sheet1.xml"]).not.toContain("mergeCell");
  });
});

test("what a sideways merge hides is not read, and does not come back when the merge is parted", () => {
  const after = '<mergeCells count="1"><mergeCell ref="C2:E2"/></mergeCells>';
  const file = workbook({
    Gear: {
      rows: [
        [...HEADER, "cost"],
        ["A", "foot", 3, 99, 50],
      ],
      after,
    },
  });
  expect(itemsIn(file)).toEqual([["A", "foot", 3, 0]]);
  const edited = read(file).sheet.edited([{ row: 1, column: 3, value: 1 }]);
  expect(read(edited).sheet.rows[1]).toEqual(["A", "foot", 3, 1]);
});

test.each([
  ["ends between two rows", (xml) => xml.slice(0, xml.indexOf('<row r="3"'))],
  ["is nested without end", (xml) => xml.replace("<sheetData>", `$&${"<a>".repeat(1_000_000)}`)],
])("a tab that %s is refused", (_, damage) => {
  const [parts, path] = [partsOf(workbook({ Gear: [HEADER, AXE, CAP] })), "xl/worksheets/sheet1.xml"];
  expect(complaints(zipped({ ...parts, [path]: damage(parts[path]) }))[0]).toContain("damaged or cut short");
});

test("other archives and broken ones are named", () => {
  expect(complaints(zipped({ "content.xml": "<office/>" }))[0]).toContain("not an xlsx workbook");
  expect(complaints(libreOffice.subarray(0, 3000))[0]).toContain("damaged or cut short");
});
