import readWorkbook from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { toCsv } from "../../src/formats/csv.ts";
import { SheetError } from "../../src/formats/sheets/problems.ts";
import { editedFile } from "../../src/formats/sheets/write.ts";
import { sheetCase } from "../support/cases.ts";
import { bytesOf, HEADER, itemsIn, libreOffice, partsOf, read, rowsXml, textOf, workbook, zipped } from "./support.ts";

function changed(file, changes, options?) {
  const { sources } = read(file, options);
  const edits = changes.map(({ entry, fields }) => ({ row: sources[entry] ?? null, fields }));
  return editedFile(bytesOf(file), [{ read: (bytes) => read(bytes, options), edits }]).bytes;
}
const set = (entry, fields) => ({ entry, fields });
const CAP = set(null, { name: "Cap", slot: "head", defense: 1.5 });

describe("text", () => {
  test("only the edited cells change", () => {
    const file = (attack, defense) =>
      `\ufeffsep=;\r\nGear;;;;\r\n\r\nItem;Slot;ATK;Def;Note\r\n"Axe";Weapon;${attack};;"a\nb"\r\nBoots;Feet;-;${defense}; x \r\n`;
    const edits = [set(0, { attack: 8.5, defense: 0 }), set(1, { slot: "foot", defense: 1300 })];
    expect(textOf(changed(file("+9,0", '"1.200,00"'), edits))).toBe(file("+8,5", '"1.300,00"'));
  });

  test.each([
    ["name;slot;attack\nA;hand;4", "A;hand;4,5"],
    ["name;slot;attack;kg\nA;hand;4;0.5", "A;hand;4.5;0.5"],
    ["name\tslot\tattack\tkg\nA\thand\t4\t0,5", "A\thand\t4,5\t0,5"],
    ['name,slot,attack\nB,hand,"1,5"\nA,hand,4', 'A,hand,"4,5"'],
    ["name,slot,attack\nA,hand,$4", "A,hand,$4.5"],
    ["name, slot, attack\nA, hand, 4", "A, hand, 4.5"],
  ])("a first decimal takes the sheet's mark: %j", (file, line) => {
    const last = read(file).entries.length - 1;
    expect(
      textOf(changed(file, [set(last, { attack: 4.5 })]))
        .split("\n")
        .at(-1),
    ).toBe(line);
  });

  test("rows and columns are added in the file's manner", () => {
    expect(textOf(changed('"name","slot","attack"\r\n"Axe","hand",9', [CAP]))).toBe(
      '"name","slot","attack",defense\r\n"Axe","hand",9,\r\n"Cap","head",,1.5',
    );
    expect(textOf(changed("name,slot,defense,note\nHat,head,1,\n\n,,,\n", [CAP]))).toBe(
      "name,slot,defense,note\nHat,head,1,\nCap,head,1.5,\n,,,\n",
    );
  });

  test("the blank cells that pad every line are kept, and a new column takes the first of them", () => {
    const padded = (...lines) => lines.map((line) => line + ",".repeat(1024 - line.split(",").length)).join("\n");
    expect(textOf(changed(padded("name,slot,attack", "Axe,hand,9"), [set(0, { attack: 8 }), CAP]))).toBe(
      padded("name,slot,attack,defense", "Axe,hand,8", "Cap,head,,1.5"),
    );
  });

  test("a colon in a new name does not part it", () => {
    expect(textOf(changed("name:slot:attack\nAxe:hand:9", [set(0, { name: "Axe: II", attack: 8.5 })]))).toBe(
      'name:slot:attack\n"Axe: II":hand:8.5',
    );
  });

  test("the encoding stays, unless it cannot hold the new text", () => {
    const text = (name, attack) => `name,slot,attack\n${name},hand,${attack}\n`;
    const encodings = [(plain) => Buffer.from(plain, "latin1"), (plain) => Buffer.from(`\ufeff${plain}`, "utf16le")];
    for (const encode of encodings) {
      expect(Buffer.from(changed(encode(text("É\x80", 1)), [set(0, { attack: 2 })]))).toEqual(encode(text("É\x80", 2)));
    }
    expect(textOf(changed(encodings[0](text("É", 1)), [set(0, { name: "É盾" })]))).toBe(`\ufeff${text("É盾", 1)}`);
  });

  test("Shift-JIS stays Shift-JIS", () => {
    const file = sheetCase("18-shift-jis.csv");
    expect(Buffer.from(changed(file, [set(0, { attack: 7 })])).toString("latin1")).toBe(
      file.toString("latin1").replace("hand,1", "hand,7"),
    );
  });

  test("a slot is written in the sheet's own word", () => {
    const file = "name,slot,defense\nHat,Helmet,1\nClog,Boots,2\n";
    expect(textOf(changed(file, [set(1, { slot: "head" }), CAP]))).toBe(
      "name,slot,defense\nHat,Helmet,1\nClog,Helmet,2\nCap,Helmet,1.5\n",
    );
  });

  test("a name that a spreadsheet would run comes back unchanged", () => {
    const rows = ["+1 Leek", "=Axe; -2", "'Tis a Blade"].map((name) => [name, "hand", 1, 0]);
    expect(itemsIn(toCsv({ columns: HEADER, rows }))).toEqual(rows);
  });

  test("a sheet without a header gets none", () => {
    const column = { name: "A", slot: "B", attack: "C" };
    expect(textOf(changed("Axe,hand,1\nBow,hand,2\n", [set(0, { attack: 5 })], { column }))).toBe(
      "Axe,hand,5\nBow,hand,2\n",
    );
  });

  test("a bad cell can be mended, and rows that a filter hides are kept", () => {
    const file = (attack) => `name,slot,attack,tier\nA,hand,${attack},1\nB,hand,2,2\n`;
    const { sheet, problems } = read(file("lots"), { where: { tier: ["1"] } });
    expect(textOf(sheet.edited([{ ...problems[0], value: 7 }]))).toBe(file(7));
  });

  test.each([{ row: -1 }, { column: 0.5 }, { row: 1e9 }, { value: Number.NaN }])("the edit %o is refused", (edit) => {
    const { sheet } = read("name,slot,attack\nA,hand,1");
    expect(() => sheet.edited([{ row: 1, column: 2, value: 1, ...edit }])).toThrow(SheetError);
  });
});

describe("JSON", () => {
  test("other fields, big numbers and the layout stay", () => {
    const file = (attack) =>
      `{"guid": 12345678901234567890,\r\n "items": [ {"name":"A", "slot":"hand", "attack":${attack}, "kg":1.50, "reach":Infinity} ]}`;
    expect(textOf(changed(file(1), [set(0, { attack: 2.5 })]))).toBe(file(2.5));
  });

  test.each([2, 4, "\t"])("what is added follows an indent of %j", (indent) => {
    const json = (...items) => JSON.stringify({ items, more: 1 }, null, indent);
    const boots = (stats) => ({ name: "Boots", slot: "foot", stats });
    const hat = { name: "Hat", slot: "head", stats: { def: 1 } };
    expect(textOf(changed(json(boots({ atk: 1 }), hat), [set(0, { defense: 2 }), CAP]))).toBe(
      json(boots({ atk: 1, def: 2 }), hat, { name: "Cap", slot: "head", stats: { def: 1.5 } }),
    );
  });

  test("keys are names, and lists are rows", () => {
    const keyed = '{"A": {"slot": "hand", "attack": 1}, "B": {"slot": "hand", "attack": 2}}';
    expect(JSON.parse(textOf(changed(keyed, [set(1, { name: "C" }), CAP])))).toEqual({
      A: { slot: "hand", attack: 1 },
      C: { slot: "hand", attack: 2 },
      Cap: { slot: "head", defense: 1.5 },
    });
    expect(textOf(changed('[["name","slot","attack"],["A","hand",1]]', [CAP]))).toBe(
      '[["name","slot","attack","defense"],["A","hand",1],["Cap","head",null,1.5]]',
    );
  });
});

describe("YAML", () => {
  test("comments and layout stay", () => {
    const file = (attack) =>
      `# Gear\r\nitems:\r\n- name: A   # old\r\n  slot: hand\r\n  attack: ${attack}\r\n- { name: B, slot: hand, attack: 2 }\r\n`;
    expect(textOf(changed(file(1), [set(0, { attack: 2.5 })]))).toBe(file(2.5));
  });

  test("a value that an entry inherits is changed for it alone", () => {
    const file = "1: &a\n  name: A\n  slot: foot\n  attack: 1\n2:\n  <<: *a\n  name: B\n  defense:\n";
    expect(itemsIn(changed(file, [set(1, { attack: 5, defense: 2 })]))).toEqual([
      ["A", "foot", 1, 0],
      ["B", "foot", 5, 2],
    ]);
  });

  test.each(["- name: A\n  slot: foot\n  attack: 1\n", "name: A\nslot: foot\nattack: 1\n---\nname: Z\nslot: foot\n"])(
    "entries and fields are added to %j",
    (file) => {
      const items = itemsIn(changed(file, [set(0, { name: "A: 1, #2", defense: 3 }), CAP]));
      expect([items[0], items.at(-1)]).toEqual([
        ["A: 1, #2", "foot", 1, 3],
        ["Cap", "head", 0, 1.5],
      ]);
    },
  );
});

describe("xlsx", () => {
  const GEAR = "xl/worksheets/sheet2.xml";
  const FIRST = "xl/worksheets/sheet1.xml";

  test("one cell changes, and the formulas that depend on it lose their results", () => {
    const before = partsOf(libreOffice);
    expect(partsOf(changed(libreOffice, [set(1, { attack: 4.5 })]))).toEqual({
      ...before,
      [GEAR]: before[GEAR]
        .replace(/(<c r="C5" s="\d+") t="n"><v>4</, "$1><v>4.5<")
        .replace(/(<c r="(?:E5|C20)" s="\d+") t="n">(<f[^>]*>[^<]*<\/f>)<v>[^<]*<\/v>/g, "$1>$2"),
    });
  });

  test("an edit that changes nothing keeps a formula", () => {
    expect(read(libreOffice).sheet.edited([{ row: 14, column: 2, value: 9 }])).toBe(libreOffice);
  });

  test("another reader sees the edits and nothing else", async () => {
    const name = '<b> & "c" 盾';
    const edits = [set(0, { name }), set(3, { attack: 2 }), set(11, { attack: 8 }), CAP];
    const expected = await readWorkbook(Buffer.from(libreOffice));
    const { data } = expected[1];
    [data[3][0], data[6][2], data[14][2]] = [name, 2, 8];
    [data[6][4], data[14][4], data[19][2]] = [null, null, null];
    data.push(["Cap", "Head", null, 1.5, null]);
    expect(await readWorkbook(Buffer.from(changed(libreOffice, edits)))).toEqual(expected);
  });

  test("a formula filled down outlives its first cell, and the calculation chain goes", () => {
    const first =
      '<c r="@"><f t="shared" ref="C2:C3" si="0">E2*$F$1+LOG10(E$2)&amp;"A1"&amp;SUM(2:2,A:A)</f><v>1</v></c>';
    const second = '<c r="@"><f t="shared" si="0"/><v>2</v></c>';
    const rows = [HEADER, ["A", "hand", first], ["B", "hand", second]];
    const parts = partsOf(
      changed(workbook({ Gear: rows }, { parts: { calcChain: "<calcChain/>" } }), [set(0, { attack: 5 })]),
    );
    expect(parts[FIRST]).toContain('<c r="C2"><v>5</v></c>');
    expect(parts[FIRST]).toContain('<f>E3*$F$1+LOG10(E$2)&amp;"A1"&amp;SUM(3:3,A:A)</f><v>2</v>');
    expect(JSON.stringify(parts)).not.toContain("calcChain");
  });

  test("a cell of an array formula cannot change alone", () => {
    const array = '<c r="@"><f t="array" ref="C2:C3">E2:E3</f><v>1</v></c>';
    const file = workbook({ Gear: [HEADER, ["A", "hand", array], ["B", "hand", 2]] });
    expect(() => changed(file, [set(1, { attack: 5 })])).toThrow("The cells C2:C3 hold one array formula");
  });

  test("an Excel Table grows over added rows, and a dimension of whole rows is no obstacle", () => {
    const parts = partsOf(
      workbook({ Gear: { rows: [HEADER, ["Hat", "head", 0, 1]], before: '<dimension ref="1:2"/>' } }),
    );
    const link = '<Relationship Id="t" Type="x/table" Target="../tables/table1.xml"/>';
    const table = (ref) => `<table ref="${ref}"><autoFilter ref="${ref}"/><tableColumns count="4"/></table>`;
    const file = zipped({
      ...parts,
      "xl/worksheets/_rels/sheet1.xml.rels": link,
      "xl/tables/table1.xml": table("A1:D2"),
    });
    const edited = changed(file, [CAP, CAP]);
    expect(partsOf(edited)["xl/tables/table1.xml"]).toBe(table("A1:D4"));
    expect(itemsIn(edited)).toHaveLength(3);
  });

  test("a tab claims no extent that leaves out an added row, and other attributes keep their meaning", () => {
    const data = rowsXml([HEADER, ["Hat", "head", 0, 1]]).replace('<row r="2"', `$& x:note='"a" &lt;&amp;&#10;'`);
    const file = workbook({ Gear: { data, before: '<dimension ref="A1:D2"/>' } });
    const edited = partsOf(changed(file, [set(0, { defense: 2 })]))[FIRST];
    expect(edited).toContain('<dimension ref="A1:D2"/>');
    expect(edited).toContain('<row r="2" x:note="&#34;a&#34; &lt;&amp;&#10;">');
    expect(partsOf(changed(file, [CAP]))[FIRST]).not.toContain("dimension");
  });

  test("an added row is styled like the last", () => {
    const bytes = changed(workbook({ Gear: [HEADER, ["Hat", "head", "", '<c r="@" s="3"><v>1</v></c>']] }), [CAP]);
    expect(partsOf(bytes)[FIRST]).toContain('<c s="3" r="D3"><v>1.5</v></c>');
    expect(itemsIn(bytes)[1]).toEqual(["Cap", "head", 0, 1.5]);
  });
});
