import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tournament } from "../../src/index.ts";
import { casePath, readCase, sheetCase } from "../support/cases.ts";
import { complaints, libreOffice, read } from "./support.ts";

const { items } = readCase("mirror-16.json").config;

test.each(["clean.csv", "european-excel.csv", "game-data.tsv"])("%s has the items of mirror-16.json", (name) => {
  const { entries, problems } = read(sheetCase(name));
  expect(problems).toEqual([]);
  expect(entries).toEqual(items);
});

test("so have a workbook and the request itself", () => {
  expect(read(libreOffice).entries).toEqual(items);
  expect(read(readFileSync(casePath("mirror-16.json"))).entries).toEqual(items);
});

test("a reading says what it used and what it left", () => {
  const { notes, sources } = read(sheetCase("european-excel.csv"));
  expect(notes).toEqual([
    'Read 16 items: name from "Item", slot from "Slot", attack from "ATK" and defense from "Defence".',
    'Numeric columns left unused: "Level" and "Def Pen". The game has only attack and defense.',
    'Skipped row 1 ("Spring gear list"): above the header.',
  ]);
  expect(sources).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14, 15, 16, 17, 18, 19]);
});

test("own-slots.csv lists every row that does not fit the classic slots, and names the flag once", () => {
  const lines = complaints(sheetCase("own-slots.csv"));
  expect(lines.map((line) => /^Row (\d+).*slot "(\w+)"/.exec(line)?.slice(1).join(" ") ?? line)).toEqual([
    ...["3 hand", "4 Chest", "5 Legs", "9 hand", "10 Chest", "11 Ring", "12 Ring"],
    "To take the slots from the sheet, use --infer-slots.",
  ]);
});

test("own-slots.csv plays in its own slots", () => {
  const { entries, slots, notes, problems } = read(sheetCase("own-slots.csv"), { inferSlots: true });
  expect(problems).toEqual([]);
  expect(entries).toHaveLength(12);
  expect(entries[5]).toEqual({ name: "Harpoon", slot: "Weapon", attack: 42_400, defense: 0 });
  expect(Object.values(slots).map(({ stats }) => stats)).toEqual(Array(7).fill(["attack", "defense"]));
  expect(notes.join()).toContain(
    "capacities: Feet (2), Hands (2), Chest (1), Legs (1), Head (1), Weapon (1), Ring (2).",
  );
  expect(tournament({ rounds: 5, config: { items: entries, slots } }).items).toHaveLength(12);
});

test("no-slot-column.csv names the missing column and both candidates for attack", () => {
  expect(complaints(sheetCase("no-slot-column.csv"))).toEqual([
    'There is no slot column among "name", "min_attack", "max_attack" and "defence". Choose with --column slot=HEADER.',
    "The items can also share one slot, named after the sheet. To take the slots from the sheet, use --infer-slots.",
    'More than one column could be the attack: "min_attack" (column B) and "max_attack" (column C). ' +
      "Choose with --column attack=min_attack or --column attack=max_attack, or --column attack= for none.",
  ]);
  const { sheet: grid, header, problems } = read(sheetCase("no-slot-column.csv"));
  expect(grid.rows[header]).toEqual(["name", "min_attack", "max_attack", "defence"]);
  expect(problems[2].choice).toMatchObject({
    option: "column",
    field: "attack",
    values: ["min_attack", "max_attack", ""],
  });
});
