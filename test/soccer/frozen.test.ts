/** Stored replays and published results depend on these. A failure here means a rule or a bot has changed. */

import { expect, test } from "vitest";
import { readFixture } from "../support/cases.ts";
import { play } from "./support.ts";

test.each([
  [
    "striker",
    "striker",
    12818,
    [
      [10, 93, 75],
      [6, 128, 44],
    ],
    60.3888079139789,
  ],
  [
    "chaser",
    "striker",
    5147,
    [
      [6, 85, 31],
      [10, 47, 26],
    ],
    118.21556801212976,
  ],
  [
    "keeper",
    "chaser",
    9967,
    [
      [9, 45, 39],
      [10, 111, 21],
    ],
    -86.67617337028078,
  ],
  [
    "random",
    "keeper",
    3113,
    [
      [0, 2, 2],
      [10, 14, 0],
    ],
    -67.48885306822041,
  ],
  [
    "striker",
    "random",
    2467,
    [
      [10, 23, 0],
      [1, 2, 7],
    ],
    -67.48885306822041,
  ],
])("%s against %s ends as it always has", (left, right, tick, counts, ballY) => {
  const { state } = play({ seed: "frozen", players: [{ bot: left }, { bot: right }] });
  expect(state.players.map(({ goals, shots, blocks }) => [goals, shots, blocks])).toEqual(counts);
  expect([state.tick, state.ball.y]).toEqual([tick, ballY]);
});

test("a version 1 replay plays to the same state", () => {
  const saved = readFixture("v1/replay/soccer.json");
  expect(play(saved.request)).toMatchObject(saved);
});
