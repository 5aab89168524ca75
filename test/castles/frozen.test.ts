/** Stored replays depend on every choice of every bot. If one of these fails, give the changed bot a new name. */

import { expect, test } from "vitest";
import { battle, tournament } from "../../src/index.ts";
import { readFixture } from "../support/cases.ts";
import { textOfMoves } from "./notation.ts";

const mirror = (bot: string) =>
  textOfMoves(battle({ game: "castles", seed: "frozen", players: [{ bot }, { bot }] }).moves);

test("each bot plays as it always has", () => {
  expect(mirror("random")).toMatchInlineSnapshot(
    `"c14 k35 k33 k3 k28 c31 c10 k0 k20 k5 k23 c22 k25 k4 k8 c26 k15 k12 c1 c7"`,
  );
  expect(mirror("greedy")).toMatchInlineSnapshot(`"c14 k21 c27 k20 k30 c32 c29 k23 c28 k33"`);
  expect(mirror("mcts")).toMatchInlineSnapshot(
    `"k17 k16 k6 k13 k1 k18 k19 k29 k26 k11 k8 k21 k23 k4 k30 k25 k35 k7 k10 k33 k15 k32 k20 k2 k3 k5 k22 k31 k36 k28 k0 k34 k12 k14 k24 k9 k27"`,
  );
});

test("a tournament of all three counts as it always has", () => {
  const players = [{ bot: "random" }, { bot: "greedy" }, { bot: "mcts", playouts: 100 }];
  const { seats, endings } = tournament({ game: "castles", seed: "frozen", seats: 3, rounds: 50, players });
  expect(JSON.stringify([seats.map(({ wins }) => wins), endings])).toMatchInlineSnapshot(
    `"[[54,42,54],{"early-win":141,"most-castles":5,"most-knights":4,"draw":0}]"`,
  );
});

test("a version 1 replay plays again to the same end", () => {
  const { request, moves, state, outcome } = readFixture("v1/replay/castles.json");
  expect(battle(request)).toMatchObject({ request, moves, state, outcome });
  expect(battle({ ...request, moves })).toMatchObject({ state, outcome });
});
