import fc from "fast-check";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { SheetError } from "../../src/formats/sheets/problems.ts";
import { editedFile } from "../../src/formats/sheets/write.ts";
import { readSheets } from "../../src/sheets.ts";
import { bytesOf, complaints, HEADER, itemsIn, partsOf, read, textOf, workbook, zipped } from "./support.ts";

/** Each edit is [entry, fields], with `null` for a new entry. */
function changed(file, edits, options?) {
  const { sources } = read(file, options);
  const rows = edits.map(([entry, fields]) => ({ row: sources[entry] ?? null, fields }));
  return editedFile(bytesOf(file), [{ read: (bytes) => read(bytes, options), edits: rows }]).bytes;
}
const formula = (text, result = 1) => `<c r="@"><f>${text}</f><v>${result}</v></c>`;
const CAP = [null, { name: "Cap", slot: "hand", attack: 2 }];

describe("YAML", () => {
  test.each([
    [
      "an heir keeps its value",
      "A: &a\n  slot: foot\n  attack: 1\nB:\n  <<: *a # weak\n\n# end\n",
      [[0, { attack: 5 }]],
      "A: &a\n  slot: foot\n  attack: 5\nB:\n  <<: *a # weak\n  attack: 1\n\n# end\n",
    ],
    [
      "so does an alias outside the list",
      "items:\n- {name: A, slot: foot, attack: &n 1.50}\ncap: *n",
      [[0, { attack: 5 }]],
      "items:\n- {name: A, slot: foot, attack: &n 5}\ncap: 1.50",
    ],
    [
      "an edit inside an alias writes it out",
      "- name: A\n  slot: foot\n  stats: &s {attack: 1, code: 007}\n- name: B\n  slot: foot\n  stats: *s\n",
      [[1, { attack: 5 }]],
      "- name: A\n  slot: foot\n  stats: &s {attack: 1, code: 007}\n- name: B\n  slot: foot\n  stats: {attack: 5, code: 007}\n",
    ],
    [
      "an edit inside a merged object keeps the rest of it",
      "- &a\n  name: A\n  slot: foot\n  stats: {attack: 1, defense: 2}\n- {<<: *a, name: B}\n",
      [[1, { attack: 5 }]],
      "- &a\n  name: A\n  slot: foot\n  stats: {attack: 1, defense: 2}\n- {<<: *a, name: B, stats: {attack: 5, defense: 2}}\n",
    ],
    [
      "fields and entries are added in the file's manner",
      "items:\r\n    - name: A\r\n      slot: foot\r\n      attack: # none\r\n      lore: |\r\n        Old.\r\nid: 007\r\n",
      [[0, { attack: 3, defense: 4 }], CAP],
      "items:\r\n    - name: A\r\n      slot: foot\r\n      attack: 3 # none\r\n      lore: |\r\n        Old.\r\n      defense: 4\r\n    - name: Cap\r\n      slot: hand\r\n      attack: 2\r\nid: 007\r\n",
    ],
    [
      "a word that older readers take for false is quoted",
      "- name: A\n  slot: foot\n  attack: 1\n",
      [[0, { name: "No" }]],
      '- name: "No"\n  slot: foot\n  attack: 1\n',
    ],
  ])("%s", (_, file, edits, expected) => expect(textOf(changed(file, edits))).toBe(expected));

  test("a new field that heirs would gain is refused", () => {
    const file = "A: &a\n  slot: foot\n  attack: 1\nB:\n  <<: *a\n";
    expect(() => changed(file, [[0, { defense: 5 }]])).toThrow('The edits would change "B, defense" too.');
  });
});

test("a comment in JSON stays on its line", () => {
  const file = (more) => `[\n  {\n    "name": "A",\n    "slot": "foot",\n    "attack": 1${more}\n  }\n]`;
  expect(textOf(changed(file(" // low"), [[0, { defense: 2 }]]))).toBe(file(', // low\n    "defense": 2'));
});

describe("nothing is written", () => {
  test("where other bytes would change", () => {
    const file = Buffer.from("name,slot,attack,note\nA,foot,1,\nB,foot,2,\x87\x90\n", "latin1");
    expect(() => changed(file, [[0, { attack: 5 }]], { encoding: "shift_jis" })).toThrow("has bytes that would change");
  });

  test("where an edited row would drop out", () => {
    const file = "name,slot,attack\nA,foot,4\nB,foot,5\n";
    expect(() => changed(file, [[0, { attack: 1 }]], { where: { "attack>": ["3"] } })).toThrow(
      "Row 2: It would no longer be read",
    );
  });

  test("where an edit would give another cell a new meaning", () => {
    const file = "name,slot,attack,defense\nA,foot,1,1\nB,foot,2,2\n";
    const column = { attack: "attack", defense: "attack" };
    expect(() => changed(file, [[0, { attack: 5 }]], { column })).toThrow('Its defense would be read as "5", and not');
  });
});

describe("formulas", () => {
  const TABLE = `<table displayName="Kit" ref="A1:D3"><tableColumns>${HEADER.map((name) => `<tableColumn name="${name}"/>`).join("")}</tableColumns></table>`;
  const NAMES = `<definedNames><definedName name="Edge">'My Gear'!$C$2</definedName><definedName name="Twice">Edge*2</definedName><definedName name="Guard">'My Gear'!$D$2</definedName></definedNames>`;
  const book = (text) =>
    zipped({
      ...partsOf(
        workbook(
          {
            "My Gear": [HEADER, ["A", "foot", 4, 1], ["B", "foot", 2, formula(text)]],
            Sums: [[formula("'My Gear'!C2+1"), formula("'My Gear'!D2")]],
          },
          { settings: NAMES },
        ),
      ),
      "xl/worksheets/_rels/sheet1.xml.rels": '<Relationship Id="t" Type="x/table" Target="../tables/table1.xml"/>',
      "xl/tables/table1.xml": TABLE,
    });

  test.each([
    ...["C2/2", "$C$2", "SUM(B1:C9)", "MAX(C:C)", "SUM(2:2)", "Sums!A1", "sums!A1:B1", "'My Gear'!C2", "twice+1"],
    ...[
      "SUM(Kit[attack])",
      "SUM(Kit[[slot]:[defense]])",
      'INDIRECT("C"&amp;2)',
      "OFFSET(A1,1,2)",
      "SUM(A1:INDEX(E:E,2))",
    ],
    ...["SUM('My Gear:Sums'!C2)", "SUM(Sums:Sums!A1)", 'SUMIF(B1:B2,"foot",C1)'],
  ])("a cell that is read and depends on an edit stands in the way: =%s", (text) => {
    expect(() => changed(book(text), [[0, { attack: 5 }]])).toThrow(
      'In the tab "My Gear": Row 3, column D ("defense"): Its formula depends on an edited cell',
    );
  });

  test.each([
    ...["C3/2", "D2+C20+AC2", 'LEN("C2")', "LOG10(10)", "Sums!B1", "Sums!C2", "Guard", "Kit[[#This Row],[attack]]"],
    "COUNTA(Kit[name])",
  ])("one that does not is kept, while others lose their old results: =%s", (text) => {
    const bytes = changed(book(text), [[0, { attack: 5 }]]);
    expect(itemsIn(bytes)[1]).toEqual(["B", "foot", 2, 1]);
    expect(partsOf(bytes)["xl/worksheets/sheet2.xml"]).toContain(
      `<f>'My Gear'!C2+1</f></c><c r="B1"><f>'My Gear'!D2</f><v>1</v>`,
    );
  });

  test("a tuning is kept off formulas and off what they read, in any tab", () => {
    const bytes = workbook({
      Heroes: [
        ["Name", "Attack", "Defense"],
        ["Ada", 3, 1],
        ["Bo", formula("Gear!C2"), 1],
      ],
      Gear: [
        [...HEADER, "worth"],
        ["A", "foot", 4, formula("1"), formula("C3")],
        ["B", "foot", 2, formula("2")],
      ],
    });
    const file = (sheet) => [{ name: "game.xlsx", bytes, options: { sheet } }];
    const locksOf = (tuning) =>
      readSheets({ tuning }, { items: file("Gear"), players: file("Heroes") }).request.tuning.lock;
    const [source, hero] = [
      { list: "items", index: 0, field: "attack" },
      { list: "players", index: 1, field: "attack" },
    ];
    expect(locksOf({ lock: ["Ada"] })).toEqual(["Ada", source, { list: "items", field: "defense" }, hero]);
    expect(locksOf({ ranges: { B: { defense: [1, 2] } }, vary: [hero] })).toEqual([
      source,
      { ...source, field: "defense" },
    ]);
  });

  test("one filled down depends on its own row", () => {
    const first = '<c r="@"><f t="shared" ref="D2:D3" si="0">C2</f><v>1</v></c>';
    const rows = [HEADER, ["A", "foot", 1, first], ["B", "foot", 2, '<c r="@"><f t="shared" si="0"/><v>2</v></c>']];
    expect(() => changed(workbook({ Gear: rows }), [[1, { attack: 5 }]])).toThrow("Row 3, column D");
  });

  test.each(['fullCalcOnLoad="1"', 'calcCompleted="0"'])("no result is trusted in a workbook that says %s", (flag) => {
    const rows = [HEADER, ["A", "foot", 9, formula("C2/2", 100)]];
    expect(complaints(workbook({ Gear: rows }, { settings: `<calcPr ${flag}/>` }))[0]).toContain("no saved result");
  });

  test.each([
    ["a name", ['<c r="@"><f>F1</f></c>', "foot", 1, 1, 1], {}, "Row 2, column A"],
    ["a tag", ["A", "foot", 1, 1, '<c r="@"><f>C2</f></c>'], { tags: ["tier"] }, "Row 2, column E"],
    ["a filter", ["A", "foot", 1, 1, '<c r="@"><f>C2</f></c>'], { where: { tier: ["1"] } }, "Row 2, column E"],
    ["an array", ["A", "foot", '<c r="@"><f t="array" ref="C2:D2">F1:G1</f></c>'], {}, "Row 2, column D"],
  ])("a missing result is refused in %s", (_, row, options, place) => {
    const file = workbook({ Gear: [[...HEADER, "tier"], row, ["B", "foot", 1, 1, 1]] });
    expect(complaints(file, options).at(-1)).toMatch(new RegExp(`^${place}.*no saved result`));
  });
});

describe("generated files get their edits, and nothing else changes", { tags: "slow" }, () => {
  const ODD = [
    "007",
    "7400000123456789012",
    "0000000000000000e000000000000000",
    "1.50",
    "1e3",
    "0x1F",
    "-0",
    "+4",
    ".5",
  ];
  const stat = fc.integer({ min: 1, max: 9999 }).map((units) => units / 4);
  const item = fc.record({ attack: stat, defense: stat, code: fc.constantFrom(...ODD), link: fc.nat(3), of: fc.nat() });
  const game = fc
    .tuple(
      fc.array(item, { minLength: 2, maxLength: 5 }),
      fc.array(fc.tuple(fc.nat(), fc.constantFrom("attack", "defense"), stat), { minLength: 1, maxLength: 3 }),
    )
    .map(([items, changes]) => ({
      items: items.map((each, at) => ({ ...each, name: `Item${at}`, link: at && each.link, of: each.of % (at || 1) })),
      changes: changes.map(([at, field, to]) => [at % items.length, { [field]: to + 0.1 }]),
    }));
  const withChanges = (rows, changes) =>
    rows.map((row, at) => Object.assign({}, row, ...changes.filter(([to]) => to === at).map(([, fields]) => fields)));
  const check = (property) => fc.assert(property, { numRuns: 60 });
  const newline = fc.constantFrom("\n", "\r\n");

  test("CSV", { tags: "slow" }, () => {
    const style = fc.record({ delimiter: fc.constantFrom(",", ";", "\t"), newline, quotes: fc.boolean() });
    check(
      fc.property(game, style, ({ items, changes }, config) => {
        const saved = (rows) =>
          Papa.unparse(
            [
              [...HEADER, "code"],
              ...rows.map((row) => [row.name, "foot", row.attack.toFixed(2), row.defense.toFixed(2), row.code]),
            ],
            config,
          );
        expect(textOf(changed(saved(items), changes))).toBe(saved(withChanges(items, changes)));
      }),
    );
  });

  test("JSON", { tags: "slow" }, () => {
    check(
      fc.property(game, fc.constantFrom(0, 2, "\t"), newline, ({ items, changes }, indent, end) => {
        const lacking = items.map(({ name, code, attack, defense, link }) => ({
          name,
          slot: "foot",
          code: `@${code}`,
          attack,
          ...(link !== 1 && { defense }),
        }));
        const saved = (rows) =>
          JSON.stringify({ rows }, null, indent)
            .replace(/"@(-0|[1-9][\d.e]*)"/g, "$1")
            .replaceAll("\n", end);
        expect(textOf(changed(saved(lacking), changes))).toBe(saved(withChanges(lacking, changes)));
      }),
    );
  });

  test("YAML", { tags: "slow" }, () => {
    check(
      fc.property(game, fc.boolean(), newline, ({ items, changes }, isFlow, end) => {
        const records = items.map(({ name, attack, defense, code, link, of }, at) => {
          const source = items[of].link > 1 ? 0 : of;
          const stats = [
            [`attack: &n${at} ${attack}`, `defense: ${defense}`],
            [`attack: &n${at} ${attack}`, `<<: *r${of}`],
            [`<<: *r${of}`],
            [`attack: *n${source}`, `defense: *n${source}`],
          ];
          const pairs = [`name: ${name}`, "slot: foot", `code: ${code}`, ...stats[link]];
          return isFlow ? `- &r${at} { ${pairs.join(", ")} } # ${at}` : `- &r${at} # ${at}\n  ${pairs.join("\n  ")}`;
        });
        const file = `items:\n${records.join("\n")}\nfirst: *n0\n`.replaceAll("\n", end);
        const [before, text] = [parse(file, { merge: true }), textOf(changed(file, changes))];
        expect(parse(text, { merge: true })).toEqual({ ...before, items: withChanges(before.items, changes) });
        const rest = (yaml) =>
          yaml.replace(/(?:, |\r?\n {2})(?:attack|defense): [^,\s]+(?: \d[\d.]*)?|(?<=first: )\S+/g, "");
        expect(rest(text)).toBe(rest(file));
      }),
    );
  });

  test("xlsx", { tags: "slow" }, async () => {
    const outcomes = new Set();
    await check(
      fc.asyncProperty(game, async ({ items, changes }) => {
        const rows = items.map(({ name, attack, defense, code, link, of }, at) => [
          name,
          "foot",
          attack,
          link === 1 ? formula(`C${of + 2}*2`, defense) : defense,
          code,
          formula(`C${at + 2}+D${at + 2}`, 7),
        ]);
        const file = workbook({ Gear: [[...HEADER, "code", "worth"], ...rows] });
        const isEdited = (at, field) => changes.some(([to, fields]) => to === at && field in fields);
        const stale = items.findIndex(
          ({ link, of }, at) => link === 1 && isEdited(of, "attack") && !isEdited(at, "defense"),
        );
        outcomes.add(stale < 0);
        if (stale >= 0) {
          expect(() => changed(file, changes)).toThrow(SheetError);
          return void expect(() => changed(file, changes)).toThrow(`Row ${stale + 2}, column D`);
        }
        const bytes = changed(file, changes);
        const [{ data }] = await readWorkbook(Buffer.from(bytes));
        const worth = (at) => (isEdited(at, "attack") || isEdited(at, "defense") ? null : 7);
        expect(data.slice(1)).toEqual(
          withChanges(items, changes).map(({ name, attack, defense, code }, at) => [
            name,
            "foot",
            attack,
            defense,
            code,
            worth(at),
          ]),
        );
        const formulasIn = (book) => partsOf(book)["xl/worksheets/sheet1.xml"].match(/<c r="\w+"><f>[^<]*/g);
        const isKept = (cell) => !items.some((_, at) => isEdited(at, "defense") && cell.includes(`"D${at + 2}"`));
        expect(formulasIn(bytes)).toEqual(formulasIn(file).filter(isKept));
      }),
    );
    expect(outcomes.size).toBe(2);
  });
});
