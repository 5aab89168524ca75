import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { itemsInPlay } from "../../src/domain/core/items.ts";
import { matchingRows } from "../../src/domain/core/lists.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { gameOf } from "../../src/domain/request.ts";
import { readTournament } from "../../src/domain/tournament-request.ts";
import { tournament } from "../../src/index.ts";
import { readSheets } from "../../src/sheets.ts";
import { casePath, readCase } from "../support/cases.ts";
import { bytesOf } from "./support.ts";

test.each(["-id", ""])("an item keeps its wearer when one of its cells is blanked: new%s.csv", (ids) => {
  const sheet = (name) => ({
    items: [{ name, bytes: readFileSync(casePath(`faults/baseline-own-gear/${name}${ids}.csv`)) }],
  });
  const given = { ...readCase(`faults/baseline-own-gear/r${ids}.json`), rounds: 200 };
  const { request } = readSheets(given, sheet("new"), { baseline: sheet("old") });
  expect(request.patch).toEqual({ edit: { [ids ? "sw" : "Sword"]: { atk: 30, speed: null } } });
  expect(tournament(request).bands.verdict).toBe("outside");
});

/** All that play depends on, whatever the order of the items and whatever keys the references use. */
function gameIn(request) {
  const { config, entrants: players } = readTournament(gameOf(BUILT_IN_GAMES, request), request).setup;
  const shown = ({ id: _, slot, ...item }) => ({ ...item, slot, capacity: config.slots[slot].capacity });
  const inPlay = itemsInPlay(config);
  const worn = (key) => matchingRows(config.items, key).filter((at) => inPlay.includes(at));
  return {
    items: inPlay.map((at) => shown(config.items[at])).sort((a, b) => a.name.localeCompare(b.name)),
    players: players.map(({ id: _, gear = [], ...player }) => ({
      ...player,
      gear: gear.flatMap(worn).map((at) => shown(config.items[at])),
    })),
  };
}

test("with or without a baseline, the newer sheets are the same game", { tags: "slow" }, () => {
  const cell = fc.constantFrom("", "", 1, 2, -1);
  const version = fc.record({
    ids: fc.shuffledSubarray([1, 2, 3, 4, 5], { minLength: 3 }),
    names: fc.shuffledSubarray(["Axe", "Bow", "Cap", "Orb", "Rod"], { minLength: 5 }),
    slots: fc.array(fc.constantFrom("Weapon", "Sword", "Head", "Ring", "Two-handed"), { minLength: 5, maxLength: 5 }),
    cells: fc.array(cell, { minLength: 13, maxLength: 13 }),
    heroes: fc.shuffledSubarray(["Ada", "Bo", "Cy"], { minLength: 2 }),
    worn: fc.array(fc.nat(3), { minLength: 3, maxLength: 3 }),
    hasIds: fc.boolean(),
  });
  function sheetsOf({ ids, names, slots, cells, heroes, worn, hasIds }) {
    const file = (name, rows) => [{ name, bytes: bytesOf(rows.map((row) => row.slice(hasIds ? 0 : 1)).join("\n")) }];
    const items = ids.map((id, at) => [`i${id}`, names[at], slots[at], cells[at], cells[at + 5]]);
    const players = heroes.map((name, at) => [`p${at}`, name, 20 + at, cells[at + 10], items[worn[at]]?.[1] ?? ""]);
    return {
      items: file("items.csv", [["Id", "Name", "Slot", "Atk", "Speed"], ...items]),
      players: file("heroes.csv", [["Id", "Name", "HP", "Atk", "Gear"], ...players]),
    };
  }
  const given = { game: "duel", seed: "s", rounds: 1, config: { stats: { hp: 9, atk: 5, speed: 0 }, damage: "a.atk" } };
  fc.assert(
    fc.property(version, version, fc.boolean(), (old, now, hasOldPlayers) => {
      const { items, players } = sheetsOf(old);
      const baseline = { items, ...(hasOldPlayers && { players }) };
      const alone = readSheets(given, sheetsOf(now)).request;
      expect(gameIn(readSheets(given, sheetsOf(now), { baseline }).request)).toEqual(gameIn(alone));
    }),
    { numRuns: 100 },
  );
});

test("gear that the newer sheet lacks is refused, as it is without a baseline", () => {
  const sheet = (...names) => ({
    items: [
      { name: "a.csv", bytes: bytesOf(["Name,Slot,Atk", ...names.map((name) => `${name},Weapon,1`)].join("\n")) },
    ],
  });
  const given = { game: "duel", players: [{ name: "Ada", gear: ["Axe"] }] };
  expect(() => readSheets(given, sheet("Bow"), { baseline: sheet("Axe", "Bow") })).toThrow('Unknown item "Axe"');
});
