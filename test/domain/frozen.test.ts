/** Stored replays and published results depend on these. A failure means that a stream, a rule or a bot has changed. */
import { expect, test } from "vitest";
import { openStream, seedKey } from "../../src/domain/core/random.ts";
import { battle, tournament } from "../../src/index.ts";
import { readCase, readFixture } from "../support/cases.ts";

test("the streams give the words they always have", () => {
  const word = (seed, round, purpose, step) => openStream({ key: seedKey(seed), round }, purpose, step).word();
  expect(
    [word("", 0, 0, 0), word("demo", 1, 16, 3), word("木", 2 ** 40 + 1, 1, 99_999)].join(" "),
  ).toMatchInlineSnapshot(`"-280722459 -1522197113 -1580681987"`);
});

test("each gear bot drafts as it always has", () => {
  const moves = (bot) => battle({ seed: "frozen", round: 3, players: [{ bot }, { bot }] }).moves.join(" ");
  expect(["classic", "random", "power", "defensive", "optimal"].map(moves)).toMatchInlineSnapshot(`
    [
      "16 15 25 10 29 24 9 6 5 4",
      "16 10 24 4 5 6 15 25 29 9",
      "29 6 16 15 5 24 25 10 9 4",
      "29 6 5 24 25 16 15 10 9 4",
      "29 15 6 16 5 4 24 25 10 9",
    ]
  `);
});

test("the benchmark's million battles end as they always have", () => {
  const [{ wins, draws, losses }] = tournament(readCase("mirror-30.json")).seats;
  expect([wins, draws, losses].join(" ")).toMatchInlineSnapshot(`"775795 50924 173281"`);
});

test("a version 1 gear replay plays to the same result", () => {
  const saved = readFixture("v1/replay/gear.json");
  expect(battle(saved.request)).toMatchObject(saved);
});

test("a version 1 tournament result comes again from its request", () => {
  const { findings: _, ...figures } = readFixture("v1/tournament/gear.json");
  expect(tournament(figures.request)).toMatchObject(figures);
});
