/** One small file for each kind of fault that games' own data has. */
import { expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { fillRequest } from "../../src/formats/project/fill.ts";
import { sheetCase } from "../support/cases.ts";
import { complaints, itemsIn, read } from "./support.ts";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const attacks = (name, options?) => itemsIn(sheetCase(name), { name, ...options }).map(([, , attack]) => attack);
const notes = (name, options?) => read(sheetCase(name), { name, ...options }).notes.join("\n");
const said = (name, options?) => complaints(sheetCase(name), { name, ...options }).join("\n");
const slots = (name, options?) => Object.keys(read(sheetCase(name), { name, inferSlots: true, ...options }).slots);

test("slots that differ by a sign stay apart", () => {
  expect(slots("01-signed-slots.json").sort()).toEqual(["-1", "-2", "0", "1", "2"]);
});

test("a weak synonym does not beat a column that mentions the stat", () => {
  expect(said("02-strength.json")).toContain("--column attack=PhysicalAttack or --column attack=Strength");
  expect(attacks("02-strength.json", { column: { attack: "PhysicalAttack" } })).toEqual(range(11, 20));
  expect(itemsIn("Name,Slot,Power,Attack speed\nAxe,hand,7,2")).toEqual([["Axe", "hand", 7, 0]]);
});

test("a workbook's percentage is no gear stat", () => {
  expect(said("03-percent.xlsx")).toBe('Row 5, column D ("Defense"): Expected a number, but got "15%".');
});

test("rows that stray quotes have joined are warned of", () => {
  expect(notes("04-stray-quote.csv")).toContain("the cell D4 runs over lines that look like rows");
});

test("a sheet without a header keeps its first row", () => {
  expect(said("05-no-header.csv")).toContain("as the sheet has no header");
  const items = itemsIn(sheetCase("05-no-header.csv"), { column: { name: "A", slot: "B", defense: "D" } });
  expect(items.map((item) => item[3])).toEqual(range(1, 11));
  expect(
    itemsIn("Vest,armor,1\nHat,helmet,2\nMail,armor,", {
      inferSlots: true,
      column: { name: "A", slot: "B", defense: "C" },
    }),
  ).toHaveLength(3);
});

test("two files are joined", () => {
  const items = ["06-weapons.csv", "06-armour.csv"].map((name) => ({ name, bytes: sheetCase(name) }));
  const { config } = fillRequest(BUILT_IN_GAMES, {}, { items }).request;
  expect(config.items.map(({ attack, defense }) => attack - defense)).toEqual([
    ...range(1, 10),
    ...range(1, 10).map((value) => -value),
  ]);
});

test("a leading null is passed over", () => expect(attacks("07-leading-null.json")).toEqual(range(2, 11)));

test("a list inside an entry gives columns", () => {
  const column = { slot: "etypeId", attack: "params.2", defense: "params.3" };
  expect(attacks("08-params.json", { inferSlots: true, column })).toEqual(range(3, 12));
});

test("with no slot column, the file's name is the slot", () => {
  expect(attacks("09-weapons-only.csv", { inferSlots: true })).toEqual(range(4, 13));
  expect(slots("09-weapons-only.csv")).toEqual(["weapons"]);
  expect(itemsIn('{"helmets": [{"name": "Hat", "def": 2}]}')).toEqual([["Hat", "head", 0, 2]]);
  expect(complaints("name,attack\nA,1", { name: "things.csv" }).join()).toContain("--infer-slots");
});

test("a column of places is no slot unless it is asked for", () => {
  expect(said("10-location.csv", { inferSlots: true })).toContain(
    "--column slot=Location, or --column slot= for none.",
  );
  expect(slots("10-location.csv", { column: { slot: "" } })).toHaveLength(1);
  expect(itemsIn("Name,Type,Location,Atk\nAxe,Rare,Left hand,2")).toEqual([["Axe", "hand", 2, 0]]);
});

test("dice point to the duel", () => expect(said("11-dice.csv")).toContain("start a duel with evenmatch init"));

test("a packed column is named", () =>
  expect(said("12-packed.csv")).toMatch(/"effects" each pack several values.* split it/));

test("YAML is read", () => expect(attacks("13-items.yaml")).toEqual(range(1, 6)));

test("a trailing comma is passed over", () => expect(attacks("14-trailing-comma.json")).toHaveLength(10));

test("rows that are no equipment are skipped with a note", () => {
  expect(attacks("15-potions.csv")).toEqual(range(1, 10));
  expect(notes("15-potions.csv")).toContain('Skipped rows 12 and 13 ("Mint Tonic", ...): no equipment.');
});

test("only columns whose cells fit are offered", () => {
  const { problems } = read(sheetCase("16-text-suggested.csv"));
  expect(problems.map(({ choice }) => [choice.field, choice.values])).toEqual([
    ["slot", ["grip", ""]],
    ["attack", ["damageAvg", ""]],
  ]);
});

test("Shift-JIS is told from the bytes, and any encoding can be named", () => {
  expect(read(sheetCase("18-shift-jis.csv")).entries.filter(({ name }) => name.endsWith("の剣"))).toHaveLength(10);
  const cyrillic = Buffer.from("name,slot,attack\n\xcc\xe5\xf7,hand,1", "latin1");
  expect(itemsIn(cyrillic, { encoding: "windows-1251" })[0][0]).toBe("Меч");
  expect(complaints(cyrillic, { encoding: "klingon" })[0]).toContain('Unknown encoding "klingon"');
});

test("gear says that a two-handed axe takes one place", () => {
  expect(notes("19-two-handed.csv")).toContain("two-handed items in rows 2, 4, 6, 8 and 10 take one place each");
});

test("gear says that its capacities may limit nothing", () => {
  expect(notes("19-two-handed.csv", { inferSlots: true })).toContain("capacities limit nothing");
});

test("a neighbouring table gives no stat", () => {
  const options = { inferSlots: true, column: { name: "A", slot: "B" } };
  expect(read(sheetCase("20-side-by-side.xlsx"), options).columns).toEqual({ name: 0, slot: 1, attack: 2 });
  expect(notes("20-side-by-side.xlsx", options)).toContain("another table, in columns E, F and G");
  expect(itemsIn("Name,Slot,Attack,,Level,Defense\nA,foot,1,,1,5\n,,,,2,6\n,,,,3,7")).toEqual([["A", "foot", 1, 0]]);
});
