import { expect, test } from "vitest";
import { bracketBattles, firstTables } from "../../src/domain/engine/knockout.ts";
import { covers, expectAbout95, MIRROR_16, seeds, soFar, tableTournament } from "./support.ts";

const equals = (count) => seeds(count).map(() => ({}));
const oddsByEntrant = ({ knockout }) =>
  knockout.entrants
    .toSorted((a, b) => a.entrant - b.entrant)
    .map(({ reaches }) => reaches.map(({ estimate }) => estimate));

test("entrants are seeded in entry order, and the earliest get the byes", () => {
  expect(firstTables(8, 2)).toEqual([
    [0, 7],
    [3, 4],
    [1, 6],
    [2, 5],
  ]);
  expect(firstTables(5, 2)).toEqual([[0], [3, 4], [1], [2]]);
  expect(firstTables(5, 3)).toEqual([[0], [1, 4], [2, 3]]);
  for (const entrants of [2, 3, 7, 100, 256]) expect(bracketBattles(entrants, 2)).toBe(entrants - 1);
});

test("where the better hand always wins, the bracket goes by the book", () => {
  const result = tableTournament((a, b) => a - b, [6, 5, 4, 3, 2, 1], { schedule: "knockout" });
  expect(result.battles).toBe(500);
  expect(result.knockout.stages).toEqual([4, 2, 1]);
  expect(oddsByEntrant(result)).toEqual([
    [1, 1, 1],
    [1, 1, 0],
    [1, 0, 0],
    [1, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ]);
  expect(result.knockout.entrants[0].reaches[0]).toEqual({ estimate: 1, low: 1, high: 1 });
  expect(result.equilibrium).toEqual([]);
});

test.each([
  ["seat 0 always wins", () => 1],
  ["every battle is drawn", () => 0],
])("lots are fair when %s", (_, beats) => {
  const cups = oddsByEntrant(tableTournament(beats, [0, 1, 2], { schedule: "knockout", rounds: 8000 })).map(
    (odds) => odds[1],
  );
  [0.5, 0.25, 0.25].forEach((fair, entrant) => {
    expect(Math.abs(cups[entrant] - fair)).toBeLessThan(0.02);
  });
});

test("odds, scores and their changes cover the truth about 95% of the time", { tags: "slow" }, () => {
  const patch = { config: { seatBonus: [{}, { attack: 5 }] } };
  const request = { ...MIRROR_16, players: equals(5), schedule: "knockout", rounds: 300, patch };
  const runs = seeds(400).map((seed) => soFar({ ...request, seed }));
  const last = (rows) => rows.find(({ entrant }) => entrant === 4);
  expectAbout95(runs.map(({ knockout }) => covers(last(knockout.entrants).reaches[2], 1 / 8)));
  expectAbout95(runs.map(({ standings }) => covers(last(standings).score, 0.5)));
  expectAbout95(runs.map(({ patch }) => covers(last(patch.standings).change, 0)));
  expectAbout95(runs.map(({ patch }) => covers(patch.seats[0].before, 0.86198177)));
});
