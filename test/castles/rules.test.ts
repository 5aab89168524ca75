import { describe, expect, test } from "vitest";
import { NEIGHBOURS } from "../../src/domain/games/castles/board.ts";
import { owned, strengthsOn } from "../../src/domain/games/castles/rules.ts";
import { battle } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";
import { movesOf } from "./notation.ts";

const people = (seats: number) => ["Ada", "Bo", "Cy", "Di"].slice(0, seats).map((name) => ({ name, bot: null }));

const play = (moves: string, config = {}, seats = 2) =>
  battle({ game: "castles", players: people(seats), config, moves: movesOf(moves) });

const ownerOf = (result, tile: number) => result.state.tiles[tile].owner;

const knightsFrom = (first: number) => Array.from({ length: 37 - first }, (_, index) => `k${first + index}`).join(" ");

const REASONS = {
  "four castles": "early-win",
  "four castles on the last tile": "early-win",
  "most castles": "most-castles",
  "most knights": "most-knights",
  draw: "draw",
};

test.each(readCase("castles-games.json"))("known game: $about, $players players", (known) => {
  const { outcome } = battle({ game: "castles", players: people(known.players), moves: known.moves });
  expect(outcome).toMatchObject({ scores: known.scores, winner: known.winner, reason: REASONS[known.about] });
});

test("tiles touch as on a hexagon", () => {
  expect(NEIGHBOURS[18]).toEqual([11, 12, 17, 19, 24, 25]);
  expect(NEIGHBOURS[0]).toEqual([1, 4, 5]);
  expect(NEIGHBOURS[21]).toEqual([14, 20, 27]);
  expect(NEIGHBOURS.flat()).toHaveLength(2 * 90);
});

describe("control", () => {
  test("placing a castle gives no claim to it", () => {
    expect(ownerOf(play("c18"), 18)).toBeNull();
    expect(ownerOf(play("k17 c18"), 18)).toBe(0);
  });

  test("a knight weakened below control loses its castle", () => {
    const result = play("k17 c18 c16");
    expect([ownerOf(result, 18), ownerOf(result, 16)]).toEqual([null, null]);
    expect(result.transcript.slice(1)).toEqual([
      "Turn 1: Ada places a knight on tile 17 (strength 6).",
      "Turn 2: Bo places a castle on tile 18 (7 left).",
      "  Ada takes the castle on tile 18, with strength 5.",
      "Turn 3: Ada places a castle on tile 16 (6 left).",
      "  Ada loses the castle on tile 18: nobody has strength 5 there.",
    ]);
  });

  test("two weak knights hold a castle together", () => {
    const result = play("c18 c16 c5 k36 k17 k33 k11");
    expect(strengthsOn(result.request, result.state.tiles, 18)).toEqual([8, 0]);
    expect([18, 16, 5].map((tile) => ownerOf(result, tile))).toEqual([0, null, null]);
  });

  test("a tie leaves the castle unowned", () => {
    const result = play("k17 c18 k0 k19");
    expect(ownerOf(result, 18)).toBeNull();
    expect(result.transcript.at(-1)).toBe("  Ada loses the castle on tile 18: Ada and Bo tie at strength 5.");
  });

  test("a holder keeps a tied castle, until outdone or weakened", () => {
    const holder = { contested: "holder" };
    expect(ownerOf(play("k17 c18 k0 k19", holder), 18)).toBe(0);
    expect(ownerOf(play("k17 k19 c18", holder), 18)).toBeNull();
    expect(ownerOf(play("k11 c18 k0 k12 c6", holder), 18)).toBeNull();
    expect(play("k17 c18 k0 k19 k1 k25", holder).transcript.at(-1)).toBe(
      "  Bo takes the castle on tile 18 from Ada, with strength 10.",
    );
  });

  test("a knight's strength never falls below 0", () => {
    const result = play("k17 c18 c16 c10 k19", { knightStrength: 2, controlStrength: 1 });
    expect(strengthsOn(result.request, result.state.tiles, 18)).toEqual([1, 0]);
  });
});

describe("the end", () => {
  test("a player can win on another's move", () => {
    const result = play("k18 c11 c12 c17 k0 c19", { knightStrength: 9 });
    expect(result.outcome).toEqual({ winner: 0, scores: [4, 0], shares: [1, 0], reason: "early-win" });
    expect(result.transcript.at(-1)).toBe("Ada wins at once, with 4 castles.");
  });

  test("two players both at four castles play on", () => {
    const result = play("k25 k3 c22 c16 c8 k20 k34 c31 k19 c35 k10 k28 c21 k26 k18 c12 c24");
    expect(owned(result.request, result.state, "castle")).toEqual([4, 4]);
    expect(result.outcome).toBeNull();
  });

  test("on a full board, castles come before knights", () => {
    const result = play(`c0 k36 c1 k35 k4 k2 k5 k3 k6 ${knightsFrom(7).replace(" k35 k36", "")}`);
    expect(owned(result.request, result.state, "knight")).toEqual([17, 18]);
    expect(result.outcome).toMatchObject({ winner: 0, scores: [2, 0], reason: "most-castles" });
    expect(result.transcript.at(-1)).toBe("The board is full. Ada wins with the most castles: 2.");
  });

  test("knights break a tie for castles", () => {
    const result = play(knightsFrom(0));
    expect(result.outcome).toMatchObject({ winner: 0, reason: "most-knights" });
    expect(result.transcript.at(-1)).toMatch(/tied at 0 castles. Ada wins the tie with 19 knights/);
  });

  test("only the knights of those tied count", () => {
    const result = play(
      "k30 c14 c35 c3 c33 k16 k28 k20 c15 k12 k34 c19 k18 c17 c22 c24 k8 k13 k27 k1 k29 k7 k25 k6 k32 k23 k10 k5 k9 k0 k31 k2 k21 k4 k36 k11 k26",
      {},
      3,
    );
    expect(owned(result.request, result.state, "knight")).toEqual([11, 9, 8]);
    expect(result.outcome).toMatchObject({ winner: 1, scores: [1, 2, 2] });
  });

  test("those still tied share a draw", () => {
    const drawn = play(`c0 k1 k2 c3 ${knightsFrom(4)}`, { controlStrength: 99 }, 3);
    expect(drawn.outcome).toEqual({ winner: null, scores: [0, 0, 0], shares: [0, 0.5, 0.5], reason: "draw" });
    expect(drawn.transcript.at(-1)).toMatch(/a draw between Bo and Cy, with 0 castles and 12 knights each/);
  });
});

test("the supply is 8 for two players and 9 for more, unless it is given", () => {
  expect([2, 3, 4].map((seats) => play("k0", {}, seats).request.config.castleSupply)).toEqual([8, 9, 9]);
  expect(play("c0", { castleSupply: 2 }).legal).toHaveLength(72);
  expect(play("c0 c1", { castleSupply: 2 }).legal).toHaveLength(35);
});

test.each([
  ["k3 c3", {}, "/moves/1: Illegal move. Tile 3 is taken by a knight."],
  ["c0 c1", { castleSupply: 1 }, "/moves/1: Illegal move. There are no castles left"],
  ["k17 c18 k0", { castlesToWin: 1 }, "/moves/2: Illegal move. The game is over"],
  ["k37", {}, "/moves/0/tile: Expected a whole number from 0 to 36"],
  ["k0", { castleSupply: 37 }, "/config/castleSupply: Expected a whole number from 1 to 36"],
  ["k0", { knightStrength: 0 }, "/config/knightStrength"],
])("%s with %j is refused, and told why", (moves, config, message) => {
  expect(() => play(moves, config)).toThrow(message);
});
