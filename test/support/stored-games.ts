/** The games in code that test/fixtures/v3 was played with, so their rules must never change. */
import { defineGame } from "../../src/index.ts";

const player = { skill: { default: 0, integer: true } };

export const STORED_GAMES = [
  defineGame({
    name: "tug",
    revision: 2,
    seats: [4],
    teams: { Left: [0, 2], Right: [1, 3] },
    options: { slope: { default: 4, integer: true } },
    player,
    play({ config, players, random }) {
      const scores = players.map(({ skill }) => skill + random.int(1, 20));
      return { winner: scores[0] + scores[2] + config.slope > scores[1] + scores[3] ? 0 : 1, scores };
    },
  }),
  defineGame({
    name: "climb",
    cooperative: true,
    options: { height: { default: 10, integer: true } },
    player,
    play({ config, players, random }) {
      const reached = players.reduce((sum, { skill }) => sum + skill + random.int(1, 20), 0);
      return { winner: reached >= config.height ? 0 : null };
    },
  }),
];
