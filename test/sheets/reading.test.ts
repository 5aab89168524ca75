import { describe, expect, test } from "vitest";
import { bytesOf, complaints, described, itemsIn, read, readPlayers } from "./support.ts";

const HEAD = "name,slot,attack,defense\n";
const PLAIN = `${HEAD}Épée’s,hand,4,0\nCap,head,0,2.5\n`;
const ITEMS = [
  ["Épée’s", "hand", 4, 0],
  ["Cap", "head", 0, 2.5],
];
const utf16 = (text) => Buffer.from(text, "utf16le");

describe("the same items, however they were saved", () => {
  test.each(
    Object.entries({
      "Windows line ends": PLAIN.replaceAll("\n", "\r\n"),
      "old Mac line ends": PLAIN.replaceAll("\n", "\r"),
      "mixed line ends": PLAIN.replace("\n", "\r\n").trimEnd(),
      "UTF-8 with a mark": `\ufeff${PLAIN}`,
      "UTF-16": utf16(`\ufeff${PLAIN.replaceAll(",", "\t")}`),
      "UTF-16 without a mark": utf16(PLAIN),
      "big-endian UTF-16": utf16(`\ufeff${PLAIN}`).swap16(),
      "Windows-1252": Buffer.from(PLAIN.replace("’", "\x92"), "latin1"),
      "accents apart": PLAIN.normalize("NFD"),
      "a decimal comma": PLAIN.replaceAll(",", ";").replace(".", ","),
      "a declared separator": `sep=:\n${PLAIN.replaceAll(",", ":")}`,
      colons: PLAIN.replaceAll(",", ":"),
      "colons, with a title and one at the end of every line": `Gear,,,\n${PLAIN}`
        .replaceAll(",", ":")
        .replaceAll("\n", ":\n"),
      "a title with colons": `Gear:v2:final:for:real\n${PLAIN}`,
      "YAML with colons in its keys":
        "mod:gear:a:\n  {name: Épée’s, slot: hand, attack: 4}\nmod:gear:b:\n  {name: Cap, slot: head, defense: 2.5}\n",
      "more blank columns than the limit": PLAIN.replaceAll("\n", `${",".repeat(16_380)}\n`),
      "JSON as Python writes it":
        '[{"name":"Épée’s","slot":"hand","attack":4,"reach":[-Infinity,Infinity]},{"slot":"head","name":"Cap","defense":2.5,"kg":NaN}]',
      "quotes and spaces": PLAIN.replace(/[^,\n]+/g, ' "$&" '),
      "a Markdown table":
        "| Item | Slot | Atk | Def |\n|---|:--|--:|--:|\n| Épée’s | hand | 4 | |\n| Cap | head | | 2.5 |",
      "a code fence": `\`\`\`csv\n${PLAIN}\`\`\``,
      "a title with other separators": `[Draft] Items; spring; v2; final; really\nName:,Gear\n\n${PLAIN}`,
      "group names above": `Item,,Stats,\n${PLAIN}`,
      "a header of two rows": PLAIN.replace(HEAD, "Item,Slot,Stats,\n,,Atk,Def\n"),
      "emoji in the header": PLAIN.replace(HEAD, "🗡️ Name,Slot,⚔️ Atk,🛡️ Def\n"),
      "units below": PLAIN.replace("\n", "\n,,(pts),-\n"),
      "headings, comments and the header again": PLAIN.replace("Cap", `\nHats\n# Old Cap,head,0,1\n${HEAD}Cap`),
      "a total and a remark": `${PLAIN}Total,,4,2.5\n,,,\nAverage,,2,1.25\nExported today`,
      "columns reversed": "DEF,ATK,TYPE,ITEM\n-,+4,Weapons,Épée’s\n2.5,n/a,HELMET,Cap\n2.5,4,,Total",
      "longer headers": PLAIN.replace(HEAD, "itemName,Equipment Slot,ATTACKBONUS,Defence (flat)\n"),
      "short lines": PLAIN.replace("4,0", "4"),
      "JSON objects": '[{"name":"Épée’s","slot":"hand","attack":4},{"slot":"head","name":"Cap","defense":"2.5"}]',
      "JSON rows": JSON.stringify([["Item", "Slot", "Atk", "Def"], ...ITEMS]),
      "JSON in a fence": `\`\`\`json\n${JSON.stringify([["Item", "Slot", "Atk", "Def"], ...ITEMS])}\n\`\`\``,
      "JSON with comments and trailing commas":
        '/* Gear */\n// v2\n[null, {"name":"Épée’s","slot":"hand","attack":4,}, // sharp\n{"slot":"head","name":"Cap","defense":2.5},]',
      "YAML keyed by name":
        "# Gear\nitems:\n  Épée’s: {slot: hand, attack: 4}\n  Cap:\n    slot: head\n    defense: 2.5\n",
      "YAML in a fence, with old Mac line ends":
        "```yaml\r- {name: Épée’s, slot: hand, attack: 4}\r- {name: Cap, slot: head, defense: 2.5}\r```",
      "JSON keyed by name, with nothing but nested fields": JSON.stringify({
        "Épée’s": { stats: { slot: "hand", atk: 4 } },
        Cap: { stats: { slot: "head", def: 2.5 } },
      }),
      "YAML documents": "name: Épée’s\nslot: hand\nattack: 4\n---\nname: Cap\nslot: head\nattack:\ndefense: 2.5\n---\n",
      "YAML with anchors":
        "- &a {name: Épée’s, slot: hand, attack: 4, x: &d 2.5}\n- <<: *a\n  name: Cap\n  slot: head\n  attack: 0\n  defense: *d",
      "titles that look like YAML": `Version: 2\nAuthor: me\n${PLAIN}`,
      "an empty column": PLAIN.replace(/^([^,]*,[^,]*),/gm, "$1,,"),
      "the game's own words": PLAIN.replace(HEAD, "Item,Slot,Attack power,Defense strength\n"),
      "spare rows": `${PLAIN},hand,0,0\nBread,Consumable,0,0\n`,
      "JSON keyed by name": JSON.stringify({
        data: { "Épée’s": { type: "hand", stats: { atk: 4 } }, Cap: { type: "head", stats: { atk: null, def: 2.5 } } },
      }),
    }),
  )("%s", (_, file) => expect(itemsIn(file)).toEqual(ITEMS));

  test("quotes that do not wrap a cell are text", () => {
    const names = itemsIn(`${HEAD}"Lucky" Coin,hand,1,0\n12" Blade,hand,2,0\n"A ""B"", C",hand,3,0`).map(
      ([name]) => name,
    );
    expect(names).toEqual(['"Lucky" Coin', '12" Blade', 'A "B", C']);
  });

  test.each(["Name\nmod:player:name\nBo:Jr", "Saved 12:30:05\nName\nmod:player:name\nBo:Jr"])(
    "a colon in a name or a time parts no cells: %j",
    (file) => {
      const { entries } = readPlayers(bytesOf(file), described("gear"));
      expect(entries.map(({ name }) => name)).toEqual(["mod:player:name", "Bo:Jr"]);
    },
  );

  test("Infinity and NaN stay as they are written, and are no stats", () => {
    const file = (attack) => `[{"name": "To Infinity, NaN]", "slot": "hand", "attack": ${attack}}]`;
    expect(itemsIn(file(1))[0][0]).toBe("To Infinity, NaN]");
    expect(complaints(file("-Infinity"))).toEqual(['Entry 1, field "attack": Expected a number, but got "-Infinity".']);
  });

  test("padding hides no comma that lacks its quotes", () => {
    const file = PLAIN.replace("2.5", "2,5").replaceAll("\n", `${",".repeat(2000)}\n`);
    expect(complaints(file)).toEqual([expect.stringMatching(/^Row 3: .* needs quotes/)]);
  });

  test("an item may be called Total", () => {
    expect(itemsIn(`${HEAD}Total,hand,1,0`)).toEqual([["Total", "hand", 1, 0]]);
  });

  test("every assumption is noted", () => {
    const { notes } = read(Buffer.from("name,slot,attack\nÉ,boots,n/a\nB,foot\nHats\n", "latin1"));
    expect(notes.slice(1)).toEqual([
      "No column gives defense, so every item has the default.",
      'Skipped row 4 ("Hats"): a heading or a remark.',
      'Read the slots "boots" as foot.',
      "In row 2 a stat is given as n/a, none or null, so the default applies.",
      "In row 3 the line ends early, so the default applies.",
      "In row 3 no stat is given, so the default applies.",
      "The file is not UTF-8, and was read as windows-1252. If names look wrong, name its encoding (--encoding).",
    ]);
  });
});

describe("numbers", () => {
  const sheetOf = (...cells) => `name;slot;attack\n${cells.map((cell) => `A;hand;${cell}`).join("\n")}`;
  const attacks = (file, options?) => itemsIn(file, options).map(([, , attack]) => attack);

  test.each([
    ["+4", 4],
    ["−4", -4],
    ["4,5", 4.5],
    [".5", 0.5],
    ["0,250", 0.25],
    ["1 200", 1200],
    ["1\u202f200,5", 1200.5],
    ["1’200.5", 1200.5],
    ["1.200,5", 1200.5],
    ["1,200.5", 1200.5],
    ["1.000.000", 1_000_000],
    ["1,00,000", 100_000],
    ["1,5E+03", 1500],
    ["１２", 12],
    ["$40", 40],
    ["4,5 €", 4.5],
    ["'7", 7],
    ["0.30000000000000004", 0.3],
  ])("%s is %d", (text, value) => expect(attacks(sheetOf(text))).toEqual([value]));

  test.each(["5%", "4²", "1,2,3", "1 2", "0x10", "(6)", "NaN", "#DIV/0!", "12.05.2024", "?"])(
    "%s is no number",
    (text) =>
      expect(complaints(sheetOf(text))).toEqual([`Row 2, column C ("attack"): Expected a number, but got "${text}".`]),
  );

  test("a formula's long decimals are rounded with a note, unless too little would be left", () => {
    const file = sheetOf("4,333333", "2,5", "-0,6666");
    expect(attacks(file)).toEqual([4.33, 2.5, -0.67]);
    expect(read(file).notes).toContain("In rows 2 and 4 a stat is rounded to the decimals that the game allows.");
    expect(complaints(sheetOf("0,014"))).toEqual([
      'Row 2, column C ("attack"): Expected at most 2 decimals, but got 0.014.',
    ]);
  });

  test("1.250 is never guessed", () => {
    expect(complaints(sheetOf("1.250", "7"))).toEqual([
      'Row 2, column C ("attack"): "1.250" could be 1.25 or 1250.',
      "Name the decimal mark with --decimal point or --decimal comma.",
    ]);
    expect(read(sheetOf("1,250", "2,5", "2.5")).problems).toMatchObject([{ row: 1, choice: { option: "decimal" } }]);
    expect(complaints("name;slot;attack;version\nA;hand;1.250;1.2")).toHaveLength(2);
    expect(complaints(`${HEAD}A,hand,1.250,0`)).toHaveLength(2);
  });

  test("other stats, the option or a comma between cells settle it", () => {
    expect(attacks(sheetOf("1.250", "2,5"))).toEqual([1250, 2.5]);
    expect(attacks(sheetOf("1.250", "2.5"))).toEqual([1.25, 2.5]);
    expect(attacks(sheetOf("1.250"), { decimal: "," })).toEqual([1250]);
    expect(attacks(`${HEAD}A,hand,"1,250",0\nB,hand,"2,5",0`)).toEqual([1.25, 2.5]);
    expect(read(`${HEAD}A,hand,"1,250",0`).notes).toContain('Numbers such as "1,250" are read as 1250.');
  });

  test.each(["A,foot,1,250,", "A,foot,4,5,2"])("a number split in two is caught: %s", (line) => {
    expect(complaints(`${PLAIN}${line}`)).toEqual([
      'Row 4: The row has 5 cells, but the header has 4. A value with "," in it needs quotes around it.',
    ]);
  });
});

describe("columns", () => {
  const RANGE = "id,name,slot,Min attack,Max attack\n7,A,hand,1,2";

  test.each(["Max attack", "max_attack", "E"])("%s names a column", (attack) => {
    expect(itemsIn(RANGE, { column: { attack } })).toEqual([["A", "hand", 2, 0]]);
  });

  test("headers in any language can be named", () => {
    const column = { name: "名前", slot: "部位", attack: "攻撃" };
    expect(itemsIn("装備,一覧\n名前,部位,攻撃\n剣,hand,3", { column })).toEqual([["剣", "hand", 3, 0]]);
  });

  test("a column that only mentions a stat is not used unasked", () => {
    const file = "name,slot,Attack speed,defense\nA,foot,9,2";
    expect(complaints(file)).toEqual([
      'No column is plainly attack, though "Attack speed" (column C) could be. ' +
        'Choose with --column "attack=Attack speed", or --column attack= for none.',
    ]);
    expect(itemsIn(file, { column: { attack: "" } })).toEqual([["A", "foot", 0, 2]]);
  });

  test("the plainest header wins, and equals are asked about by letter", () => {
    expect(itemsIn("Item,Name,Type,Slot,Damage,Atk\nx,A,rare,hand,9,2")).toEqual([["A", "hand", 2, 0]]);
    expect(complaints("name,slot,attack,attack\nA,hand,1,2")[0]).toContain("--column attack=C or --column attack=D");
  });

  test("a header of two rows is read as one, even where the upper row would do alone", () => {
    const file = "ID,Name,Slot,Stats,,Cost\n,,,Atk,Def,\n1,A,foot,5,2,30\n";
    expect(itemsIn(file)).toEqual([["A", "foot", 5, 2]]);
    expect(read(file).notes).toEqual([
      'Read 1 item: name from "Name", slot from "Slot", attack from "Atk" and defense from "Def".',
      'Numeric columns left unused: "ID" and "Cost". The game has only attack and defense.',
    ]);
    // As a workbook gives it, where the other titles are merged down.
    expect(itemsIn(file.replace(",,,Atk", "ID,Name,Slot,Atk"))).toEqual([["A", "foot", 5, 2]]);
    expect(complaints(`${file}2,B,,1,1,5`)).toEqual(['Row 4, column C ("Slot"): The slot is missing.']);
  });

  test("mistakes in the options are named", () => {
    expect(complaints(PLAIN, { column: { attack: "atack" } })[0]).toContain('Did you mean "attack"?');
    expect(complaints(PLAIN, { column: { speed: "attack" } })[0]).toContain('Unknown field "speed"');
    expect(complaints("name,slot,cost\nA,hand,1")[0]).toContain("There is no attack or defense column");
  });

  test("ids are taken where names repeat, or where asked for", () => {
    const idsIn = (file, options?) => read(file, options).entries.map(({ id }) => id);
    const file = "id,name,slot,attack\n7,A,hand,1\n";
    expect(idsIn(file)).toEqual([undefined]);
    expect(idsIn(file, { column: { id: "id" } })).toEqual(["7"]);
    expect(idsIn(`${file}8,A,hand,2`)).toEqual(["7", "8"]);
    expect(complaints(`${file}7,A,hand,2`)).toEqual([
      'Row 3, column A ("id"): Expected a unique id, but "7" is also in row 2.',
      "Choose with --column id= for none.",
    ]);
    expect(itemsIn("id,slot,attack\niron_axe,hand,1")).toEqual([["iron_axe", "hand", 1, 0]]);
  });
});

describe("rows", () => {
  const TIERS = "name,slot,attack,Tier,Rank\nA,sword,1,1,S\nB,glove,2,2.0,S+\nC,boots,3,3,s\nD,wings,oops,4,B";
  const namesIn = (where) => itemsIn(TIERS, { where }).map(([name]) => name);

  test("a filter keeps rows by value, and the rest may be anything", () => {
    expect(namesIn({ tier: ["2"] })).toEqual(["B"]);
    expect(namesIn({ tier: ["1", "2", "3"], rank: ["S"] })).toEqual(["A", "C"]);
    expect(namesIn({ slot: ["hand"] })).toEqual(["A", "B"]);
    expect(namesIn({ slot: ["gloves"] })).toEqual(["B"]);
  });

  test("a filter that keeps nothing says what there is", () => {
    expect(complaints(TIERS, { where: { tier: ["9"] } })).toEqual([
      'No row has "9" under "Tier", only "1", "2.0", "3" and "4".',
    ]);
    expect(complaints(TIERS, { where: { teir: ["1"] } })[0]).toContain('Did you mean "Tier"?');
  });

  test("a filter can compare", () => {
    expect(namesIn({ "tier<": ["3"] })).toEqual(["A", "B"]);
    expect(namesIn({ "tier>": ["1"], "tier<=": ["3"] })).toEqual(["B", "C"]);
    expect(namesIn({ "tier>=": ["3"], "rank!=": ["B"] })).toEqual(["C"]);
    expect(namesIn({ "tier!=": ["2", "4"] })).toEqual(["A", "C"]);
    expect(complaints(TIERS, { where: { "tier<": ["low"] } })).toEqual([
      'A filter with < needs a number, but got "low".',
    ]);
  });

  test("all bad cells are reported at once, beside the good rows", () => {
    const reading = read(`${HEAD},hand,x,0\nGood,hand,1,0\nB,,0.004,2e9\nC,hed,0,1\n${"n".repeat(101)},hand,1,0`);
    const places = reading.problems.map(({ row, column }) => `${row}:${column}`);
    expect(places).toEqual(["1:0", "1:2", "3:1", "3:2", "3:3", "4:1", "5:0"]);
    expect(reading).toMatchObject({ body: [1, 2, 3, 4, 5], sources: [2], entries: [{ name: "Good" }] });
  });

  test("JSON is addressed by entry and field", () => {
    expect(complaints('[{"name":"A","slot":"hand","attack":1},{"name":"B","slot":"hand","attack":true}]')).toEqual([
      'Entry 2, field "attack": Expected a number, but got "true".',
    ]);
  });

  test("a stray quote cannot swallow rows", () => {
    expect(complaints(`${HEAD}"A,hand,1,0\nB,hand,2,0`)).toEqual(["A quote opens in row 2 and is never closed."]);
    expect(complaints(`${HEAD}"A,hand,1,0\nB 12",hand,2,0`)[0]).toContain("joined several rows");
  });

  test("control characters do not reach a terminal", () => {
    const lines = complaints(`name,slot,attack \x1b[2Jx,attack y\n${"A,hand,1,2\n".repeat(3)}`);
    expect(lines[0]).toContain("\\u001b[2J");
    expect(lines.join()).not.toContain("\x1b");
  });
});

describe("slots", () => {
  const slot = { capacity: 3, stats: ["attack"] };

  test("words are read as the request's own slots", () => {
    const file = `${HEAD}A,Rings,1,0\nB,torso,1,0\nC,weapon,1,0`;
    const slots = { ring: slot, Chest: slot, weapon: slot, shield: slot };
    expect(itemsIn(file, { slots }).map((item) => item[1])).toEqual(["ring", "Chest", "weapon"]);
    expect(complaints(`${HEAD}A,gloves,1,0`, { slots })[0]).toContain('Unknown slot "gloves"');
  });

  test.each([
    ["Bows", "hand"],
    ["Two-Handed Axe", "hand"],
    ["1H Weapon", "hand"],
    ["⚔️ Weapon", "hand"],
    ["Head Armor", "head"],
    ["Left foot", "foot"],
    ["Heavy Armor", undefined],
    ["Crown Jewel", undefined],
  ])("%s is read as %s", (word, meant) => expect(read(`${HEAD}A,${word},0,0`).entries[0]?.slot).toBe(meant));

  test("inferred slots join spellings, and keep a capacity that the request gives", () => {
    const { slots, entries } = read(`${HEAD}A,Charm,1,0\nB,charms ,0,1`, { inferSlots: true, slots: { charm: slot } });
    expect(slots).toEqual({ Charm: { capacity: 3, stats: ["attack", "defense"] } });
    expect(entries.map((item) => item.slot)).toEqual(["Charm", "Charm"]);
  });

  test("slots that differ in a sign stay apart", () => {
    expect(Object.keys(read(`${HEAD}A,Gem+,1,0\nB,Gem,0,1`, { inferSlots: true }).slots)).toEqual(["Gem+", "Gem"]);
  });

  test("slots that are only an emoji stay apart", () => {
    expect(Object.keys(read(`${HEAD}A,⚔️,1,0\nB,🛡️,0,1`, { inferSlots: true }).slots)).toEqual(["⚔️", "🛡️"]);
  });

  test("too many slots are refused", () => {
    const rows = Array.from({ length: 17 }, (_, index) => `A,s${index},1,0\n`);
    expect(complaints(HEAD + rows.join(""), { inferSlots: true })[0]).toContain("17 slots, and the limit is 16");
  });
});

test.each([
  ["", "The sheet is empty"],
  [HEAD, "There are no items under the header."],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), "an old xls workbook"],
  ["%PDF-1.7", "a PDF"],
  ["<!doctype html><table>", "a web page"],
  [Uint8Array.from({ length: 256 }, (_, byte) => byte), "not text"],
  ['[{"name": "A",,}]', "Invalid JSON at line 1, column 15."],
  ["<Items>\n  <Item name='A'/>", "XML"],
  ['# Gear\n[[items]]\nname = "A"', "TOML or INI"],
  ["-- Gear\nreturn {\n { name = 'A' } }", "source code"],
  ["export const ITEMS = [{ name: 'A' }];", "source code"],
  ['{"name": "A"}\n{"name": "B"}', "JSON Lines"],
  ["[gd_scene format=3]", "a Godot scene"],
  [PLAIN.replace("Cap", "Cap\0"), "--encoding utf-8"],
  ["SQLite format 3\0", "an SQLite database"],
  ["- name: A\n  slot: [hand\n", "Invalid YAML at line 3."],
  ["A:\r\n  slot: hand\r\nB:\r\n\tslot: hand\r\n", "at line 4. It is indented with a tab"],
  ["- slot: hand\n  name: A\n  name: B\n", 'at line 3. "name" is given twice, here and in line 2.'],
  ["- name: A\n\tslot: hand\n\tattack: 1\n", "at line 2. It is indented with a tab"],
  ["- name:\u00a0A\n  slot: hand\n", "at line 1. It has a no-break space"],
  ["name,slot,attack,kg\n,,,1\n", 'Skipped row 2 ("1"): blank in every column used ("name", "slot" and "attack").'],
  ['{"seed": 1}', "no list of objects"],
])("what is no sheet is named: %#", (file, cause) =>
  expect(complaints(file)).toEqual([expect.stringContaining(cause)]),
);
