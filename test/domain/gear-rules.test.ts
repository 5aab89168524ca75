import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { opening, seatAt, take } from "../../src/domain/games/gear/rules/draft.ts";
import { bestPicks } from "../../src/domain/games/gear/rules/optimal.ts";
import { battle } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";
import { characters, gearConfigs, KERNEL_BOTS } from "../support/gear.ts";

const item = (name, slot, attack, defense, more = {}) => ({ name, slot, attack, defense, ...more });

function play(items, { players = [{}, {}], moves = [], ...config } = {}) {
  return battle({ seed: "rules", players, moves, config: { items, poolSize: items.length, ...config } });
}

const HATS = [
  item("Tall Hat", "head", 0, 4),
  item("Flat Cap", "head", 0, 3),
  item("Red Fez", "head", 0, 2),
  item("Old Wig", "head", 0, 1),
];

test.each(readCase("gear-battles.json"))("the known battle $id", ({ request, expected }) => {
  expect(battle(request)).toMatchObject({
    moves: expected.moves,
    state: { players: expected.totals },
    outcome: { winner: expected.winner },
  });
});

describe("picks", () => {
  const pool = [item("A", "foot", 5, 0), item("B", "foot", 4, 3), item("C", "foot", 0, 6), item("D", "foot", 5, 1)];

  test.each([
    ["classic", 3, "highest defense"],
    ["power", 1, "highest attack + defense"],
    ["defensive", 2, "highest defense"],
  ])("%s takes item %i, for the %s", (bot, pick, rule) => {
    const { moves, transcript } = play(pool, { players: [{ bot }, {}] });
    expect(moves[0]).toBe(pick);
    expect(transcript.find((line) => line.startsWith("Turn 1"))).toContain(`: ${rule}.`);
  });

  test("a slot with room comes before any stat", () => {
    const { moves } = play([...HATS.slice(0, 3), item("Bare Sock", "foot", 0, 0)]);
    expect(moves).toEqual([0, 1, 3, 2]);
  });

  test("snake order is 0, 1, 1, 0", () => {
    expect(play(HATS, { order: "snake" }).state.picks.map(({ seat }) => seat)).toEqual([0, 1, 1, 0]);
  });

  test("bots stop for a person, who may take any item left", () => {
    expect(play(HATS, { players: [{}, { bot: null }] })).toMatchObject({ moves: [0], legal: [1, 2, 3], outcome: null });
  });
});

describe("gear", () => {
  test("an overflow fuses, and the transcript marks it", () => {
    const { state, transcript } = play(HATS);
    expect(state.players[0].gear).toEqual([item("Tall, Red Fez", "head", 0, 6)]);
    expect(transcript.filter((line) => line.includes("Overflow"))).toHaveLength(2);
  });

  test("or is discarded", () => {
    const { state, transcript } = play(HATS, { overflow: "discard" });
    expect(state.players[0]).toMatchObject({ defense: 4, gear: [HATS[0]] });
    expect(transcript.join("\n")).toContain("the head slot is full, so it is discarded");
  });

  test("an item's own adjective stands for it, and slots never combine", () => {
    const items = [item("Axe of Woe", "hand", 1, 0, { adjective: "Woeful" }), ...HATS, item("Big Stick", "hand", 1, 0)];
    const { gear } = play(items, { moves: [0, 2, 1, 3, 5, 4] }).state.players[0];
    expect(gear.map(({ name }) => name)).toEqual(["Woeful, Big Stick", "Tall Hat"]);
  });

  test("slots of one's own replace the classic ones, and give both stats", () => {
    const slots = { chest: { capacity: 1 } };
    const { request } = play([item("Mail", "chest", 1, 2), item("Robe", "chest", 0, 1)], { slots });
    expect(request.config.slots).toEqual({ chest: { capacity: 1, stats: ["attack", "defense"] } });
    expect(() => play(HATS, { slots })).toThrow('Unknown slot "head"');
  });
});

describe("the blow", () => {
  const blanks = [item("A", "foot", 0, 0), item("B", "foot", 0, 0)];
  const players = [
    { attack: 8, defense: 6 },
    { attack: 4, defense: 7 },
  ];

  test("damage may be negative, and less wins", () => {
    const { state, outcome, transcript } = play(blanks, { players });
    expect(state.players.map(({ damage }) => damage)).toEqual([-2, 1]);
    expect(outcome).toEqual({ winner: 0, scores: [1, -2], shares: [1, 0], reason: "less-damage" });
    expect(transcript.at(-1)).toBe("Player 1 wins.");
  });

  test("a floor can turn a win into a tie", () => {
    expect(play(blanks, { players, minDamage: 1 }).outcome).toEqual({
      winner: null,
      scores: [1, 1],
      shares: [0.5, 0.5],
      reason: "tie",
    });
  });

  test("a seat bonus counts for its seat", () => {
    expect(play(blanks, { players, seatBonus: [{}, { defense: 5 }] }).outcome).toMatchObject({
      winner: 1,
      scores: [-4, -2],
    });
  });

  test("0.1 + 0.2 ties with 0.3", () => {
    const items = [item("A", "hand", 0.2, 0), item("B", "hand", 0, 0)];
    const { state, transcript } = play(items, { players: [{ attack: 0.1 }, { attack: 0.3 }] });
    expect(state.players[0].attack).toBe(0.3);
    expect(transcript.at(-1)).toBe("It is a tie.");
  });

  test("without a floor, the higher attack + defense wins", () => {
    fc.assert(
      fc.property(gearConfigs({ mostItems: 40 }), characters(KERNEL_BOTS, 2, 2), (config, players) => {
        const { state, outcome } = battle({ seed: "oracle", players, config: { ...config, minDamage: null } });
        const [first, second] = state.players.map(({ attack, defense }) => Math.round((attack + defense) * 100));
        expect(outcome.winner).toBe(first === second ? null : first > second ? 0 : 1);
      }),
    );
  });
});

test("the optimal bot's picks are those of a plain search over the rules", { tags: "slow" }, () => {
  fc.assert(
    fc.property(
      gearConfigs({ mostItems: 12, mostPool: 6 }),
      characters(["optimal"], 2, 2),
      fc.nat(2),
      (config, players, played) => {
        const { request, moves } = battle({ seed: "search", players, config });
        const turn = Math.min(played, moves.length - 1);
        const dealt = opening(
          request,
          moves.toSorted((a, b) => a - b),
        );
        const position = moves.slice(0, turn).reduce((state, move) => take(request, state, move), dealt);

        const values = (state) => state.pool.map((pick) => value(take(request, state, pick)));
        const best = (state, options) =>
          (seatAt(state.picks.length, config.order) === 0 ? Math.max : Math.min)(...options);
        const value = (state) =>
          state.pool.length > 0
            ? best(state, values(state))
            : Math.round((state.players[1].damage - state.players[0].damage) * 100);

        const options = values(position);
        expect(bestPicks(request.config, position)).toEqual(
          position.pool.filter((_, index) => options[index] === best(position, options)),
        );
      },
    ),
    { numRuns: 150 },
  );
});

test("an item's tags are kept and checked, and change no battle", () => {
  const items = ["Axe", "Club"].map((name, attack) => ({ name, slot: "hand", attack }));
  const play = (tags?) => battle({ seed: 1, config: { poolSize: 2, items: items.map((item) => ({ ...item, tags })) } });
  expect(play({ tier: "rare", price: 40 }).request.config.items[1].tags).toEqual({ tier: "rare", price: 40 });
  expect(play({ tier: "rare" }).outcome).toEqual(play().outcome);
  expect(() => play({ tier: [1] })).toThrow(/items\/0\/tags\/tier.*a number or a short text/);
});
