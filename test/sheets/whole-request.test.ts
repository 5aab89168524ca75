/** What shows only once the sheets are joined into one request. */
import { expect, test } from "vitest";
import { duel } from "../../src/domain/games/duel/index.ts";
import { asPatch } from "../../src/formats/sheets/baseline.ts";
import { tournament } from "../../src/index.ts";
import { readSheets } from "../../src/sheets.ts";
import { bytesOf } from "./support.ts";

const file = (name: string, text: string) => [{ name, bytes: bytesOf(text) }];
const DUEL = { game: "duel", seed: 1, rounds: 20, config: { stats: { hp: 30, atk: 5 }, damage: "a.atk + 1d6" } };
const scoresOf = (request) => tournament(request).standings.map(({ name, score }) => [name, score.estimate]);

const SWAPPED = ["a,Axe,Weapon,1\nb,Bow,Weapon,40", "a,Bow,Weapon,1\nb,Axe,Weapon,40"];

test.each([
  ["a duel's fighter", DUEL, (gear) => ({ gear })],
  [
    "a team's member",
    {
      ...DUEL,
      game: "party",
      config: {
        stats: { hp: 30, atk: 5 },
        equip: "fixed",
        skills: [{ name: "Hit", effect: "b.hp -= a.atk + 1d6" }],
        units: [{ name: "Guard", skills: ["Hit"] }],
      },
    },
    (gear) => ({ units: [{ unit: "Guard", gear }] }),
  ],
])("where two items swap names, %s wears the same with or without a baseline", (_, rules, wearing) => {
  const given = { ...rules, players: ["Axe", "Bow"].map((name) => ({ name, ...wearing([name]) })) };
  const [older, newer] = SWAPPED.map((rows) => ({ items: file("items.csv", `Id,Name,Slot,Atk\n${rows}`) }));
  const alone = scoresOf(readSheets(given, newer).request);
  expect(alone[0]).toEqual(["Axe", 1]);
  expect(scoresOf(readSheets(given, newer, { baseline: older }).request)).toEqual(alone);
});

test("so it does where the rows have no ids, and only their places tell of the swap", () => {
  const versions = [
    ["Axe", "Bow"],
    ["Bow", "Axe"],
  ].map((names) => ({
    ...DUEL,
    players: ["Axe", "Bow"].map((name) => ({ name, gear: [name] })),
    config: { ...DUEL.config, items: names.map((name, at) => ({ name, slot: "hand", atk: 40 * at })) },
  }));
  const patched = asPatch(duel.fields, versions[0], versions[1], (list) => (list === "opponents" ? [] : [0, 1]));
  expect(scoresOf(patched)).toEqual(scoresOf(versions[1]));
});

test.each([
  ["Name,HP,Target score\nRat,20,\nRat,25,40-60%", /monsters\.csv:\n {2}Row 3, column A .*"Rat" is ambiguous/],
  ["Name,HP,Mana band\nRat,20,\nBat,25,1 to 5", /monsters\.csv:\n {2}Row 3, column C .*Unknown metric "mana"/],
  ["Id,Name,HP,Mana band\n1,Rat,20,\n2,Rat,25,1 to 5", /monsters\.csv:\n {2}Row 3, column D .*Unknown metric "mana"/],
])("a band that the request cannot have is refused in its sheet: %j", (text, message) => {
  expect(() => readSheets(DUEL, { opponents: file("monsters.csv", text) })).toThrow(message);
});
