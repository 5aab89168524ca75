import { describe, expect, test } from "vitest";
import autoBattler from "../../examples/games/auto-battler.ts";
import { defineGame } from "../../src/index.ts";
import { labOf, simulation } from "./support.ts";

const POWERS = [1, 9, 9, 9, 9, 1, 1, 1];
const items = { fields: { power: 1 }, defaults: POWERS.map((power, index) => ({ name: `Card ${index}`, power })) };
const below = (random, size) => Math.floor(random.next() * size);
const scoresOf = ({ effects }) => effects.toSorted((a, b) => a.item - b.item).map(({ score }) => score.estimate);

/** Seat 0 gets one card, and wins with a strong one. Another card is strong 3 or 4 times in 7. */
const RIGHT = POWERS.map((power) => (power === 9 ? 4 / 7 : -4 / 7));
const outcomeOf = (list, card) => ({ winner: list[card].power === 9 ? 0 : 1, used: [[card], []] });
const dealing = (draw) =>
  simulation(({ config, random }) => outcomeOf(config.items, draw(random, config.items)), { items });

function expectEffects(lab, right, rounds = 2400) {
  const scores = scoresOf(lab.tournament({ effects: true, rounds, players: [{}] }));
  expect(scores).toHaveLength(right.length);
  for (const [item, score] of scores.entries()) expect(Math.abs(score - right[item]), `${item}`).toBeLessThan(0.11);
}

function weighted(random, weights) {
  const sums = weights.map((_, at) => weights.slice(0, at + 1).reduce((sum, each) => sum + each));
  const roll = random.next() * sums.at(-1);
  return sums.findIndex((sum) => roll < sum);
}

function fisherYates(random, list) {
  const deck = [...list.keys()];
  for (let last = deck.length - 1; last > 0; last--) {
    const other = below(random, last + 1);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}

describe("an item's effect is right however it is drawn", { tags: "slow" }, () => {
  test.each([
    ["an index from next", (random, list) => below(random, list.length)],
    ["a die that counts from 1", (random, list) => random.int(1, list.length) - 1],
    ["a roll of a fixed size", (random, list) => Math.floor((random.int(0, 839) / 840) * list.length)],
    ["the top of a shuffle of its own", (random, list) => fisherYates(random, list).at(-1)],
    ["the bottom of one", (random, list) => fisherYates(random, list)[0]],
    [
      "a sort by random keys",
      (random, list) => list.map((_, card) => [random.next(), card]).sort(([a], [b]) => a - b)[0][1],
    ],
    [
      "a chance for each in turn",
      (random, list) => list.findIndex((_, card) => random.chance(1 / (list.length - card))),
    ],
    [
      "an index into a sorted list",
      (random, list) => list.indexOf(list.toSorted((a, b) => (a.name < b.name ? 1 : -1))[below(random, list.length)]),
    ],
  ])("by %s", (_, draw) => expectEffects(dealing(draw), RIGHT));

  test.each([
    ["indexes", (list) => [...list.keys()], (_, move) => move],
    ["names", (list) => list.map(({ name }) => name), (list, move) => list.findIndex(({ name }) => name === move)],
  ])("by the random bot, among %s", (_, movesOf, cardOf) => {
    const game = defineGame({
      name: "choice",
      items,
      start: () => ({ card: -1 }),
      legal: (_state, { config }) => movesOf(config.items),
      step: (_state, move, { config }) => ({ card: cardOf(config.items, move) }),
      outcome: ({ card }, { config }) => (card < 0 ? null : outcomeOf(config.items, card)),
    });
    expectEffects(labOf(game), RIGHT);
  });

  test("by an index that follows a fair draw and as many dice as that draw asks for", () => {
    const play = ({ config: { items: list }, random }) => {
      for (let dice = list.indexOf(random.pick(list)); dice > 0; dice--) random.next();
      return outcomeOf(list, below(random, list.length));
    };
    expectEffects(simulation(play, { items }), RIGHT);
  });

  test("by an index into a sorted list, after as many dice as an earlier index asks for", () => {
    const play = ({ config: { items: list }, random }) => {
      for (let dice = below(random, list.length) >> 2; dice > 0; dice--) random.next();
      return outcomeOf(list, list.indexOf(list.toSorted((a, b) => a.power - b.power)[below(random, list.length)]));
    };
    expectEffects(simulation(play, { items }), RIGHT);
  });

  test("by weight, where the rare items lie at the end of the table", () => {
    const play = ({ config: { items: list }, random }) => {
      const weights = list.map(({ name }) => (name < "Card 5" ? 10 : 1));
      return outcomeOf(list, weighted(random, weights));
    };
    const right = POWERS.map((power, card) => (power === 9 ? 13 / 43 : card === 0 ? -40 / 43 : -40 / 52));
    expectEffects(simulation(play, { items }), right, 6000);
  });

  test("the luck that brings an item is not counted as its worth", () => {
    const play = ({ config, random }) => {
      const winner = below(random, 2);
      return { winner, used: [0, 1].map((seat) => (seat === winner ? [below(random, config.items.length)] : [])) };
    };
    expect(scoresOf(simulation(play, { items }).tournament({ effects: true, rounds: 300 }))).toEqual(Array(8).fill(0));
  });

  test("nor is the purse that opens a shop's dearer shelf", () => {
    const play = ({ config: { items: list }, random }) => {
      const isRich = random.chance(0.5);
      const shelf = list.filter(({ power }) => (power === 9) === isRich);
      return { winner: isRich ? 0 : 1, used: [[list.indexOf(shelf[below(random, shelf.length)])], []] };
    };
    expect(scoresOf(simulation(play, { items }).tournament({ effects: true, rounds: 300 }))).toEqual(Array(8).fill(0));
  });

  test("a rule that goes by the order of the list keeps that order", () => {
    // Seat 1 always has the last card, which is weak with any ban, and seat 0 wins only with a stronger one.
    const play = ({ config: { items: list }, random }) => {
      const [card, last] = [below(random, list.length - 1), list.length - 1];
      return { winner: list[card].power > list[last].power ? 0 : 1, used: [[card], [last]] };
    };
    expectEffects(simulation(play, { items }), [-4 / 6, 0.5, 0.5, 0.5, 0.5, -4 / 6, -4 / 6, 4 / 6 - 4 / 7]);
  });
});

describe("where good items earn more items", { tags: "slow" }, () => {
  const FLOORS = 4;
  const loot = {
    fields: { guard: 0.5, weight: 1, tier: 0 },
    defaults: [0.3, 0.95, 0.95, 0.4, 0.9, 0.3, 0.5, 0.95].map((guard, index) => ({
      name: `Loot ${index}`,
      guard,
      weight: index < 4 ? 4 : 1,
      tier: index % 2,
    })),
  };
  const byIndex = (random, list) => list[below(random, list.length)];
  const ofTier = (list, floor) => list.filter(({ tier }) => tier === floor >> 1);
  const byWeight = (random, list) =>
    list[
      weighted(
        random,
        list.map(({ weight }) => weight),
      )
    ];
  const even = () => 1;
  const tiered = ({ tier }, floor) => Number(tier === floor >> 1);

  /** A ban changes only the runs that had the item, so its effect is what the ban costs, over the chance of having it. */
  function exactly(weightOf) {
    const mean = (list, floor, of) =>
      list.reduce((sum, each) => sum + weightOf(each, floor) * of(each), 0) /
      list.reduce((sum, each) => sum + weightOf(each, floor), 0);
    return loot.defaults.map((item) => {
      const others = loot.defaults.filter((each) => each !== item);
      let [wins, winsWithout, isAliveWithout, has] = [1, 1, 1, 0];
      for (let floor = 0; floor < FLOORS; floor++) {
        has += isAliveWithout * mean(loot.defaults, floor, (each) => Number(each === item));
        isAliveWithout *= mean(loot.defaults, floor, (each) => (each === item ? 0 : each.guard));
        wins *= mean(loot.defaults, floor, ({ guard }) => guard);
        winsWithout *= mean(others, floor, ({ guard }) => guard);
      }
      return (wins - winsWithout) / has;
    });
  }

  test.each([
    ["pick", (random, list) => random.pick(list), even],
    ["an index", byIndex, even],
    ["pick from a copy", (random, list) => random.pick([...list]), even],
    ["Math.random", (_, list) => list[Math.floor(Math.random() * list.length)], even],
    [
      "an index into a sorted list",
      (random, list) =>
        byIndex(
          random,
          list.toSorted((a, b) => a.guard - b.guard),
        ),
      even,
    ],
    ["an index, with `used` sorted", byIndex, even, (hand) => [...new Set(hand)].sort()],
    ["weight", byWeight, ({ weight }) => weight],
    ["an index into a floor's tier", (random, list, floor) => byIndex(random, ofTier(list, floor)), tiered],
    ["pick from a floor's tier", (random, list, floor) => random.pick(ofTier(list, floor)), tiered],
  ])("by %s", (_, draw, weightOf, listed = (hand) => hand) => {
    const play = ({ config: { items: list }, random }) => {
      const hand = [];
      let isAlive = true;
      while (isAlive && hand.length < FLOORS) {
        const item = draw(random, list, hand.length);
        hand.push(list.indexOf(item));
        isAlive = random.chance(item.guard);
      }
      return { winner: isAlive ? 0 : 1, used: [listed(hand), []] };
    };
    const scores = scoresOf(
      simulation(play, { items: loot }).tournament({ effects: true, rounds: 3000, players: [{}] }),
    );
    const errors = exactly(weightOf).map((right, item) => scores[item] - right);
    expect(Math.abs(errors.reduce((sum, each) => sum + each) / errors.length)).toBeLessThan(0.03);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.09);
  });

  test("an item that is found or not, with nothing in its place, is worth what it adds", () => {
    const play = ({ config: { items: list }, random }) => {
      const hand = [...list.keys()].filter(() => random.chance(0.4));
      return { winner: random.chance(hand.length / 8) ? 0 : 1, used: [hand, []] };
    };
    const scores = scoresOf(simulation(play, { items }).tournament({ effects: true, rounds: 2000, players: [{}] }));
    expect(Math.abs(scores.reduce((sum, each) => sum + each) / 8 - 1 / 8)).toBeLessThan(0.03);
  });
});

describe("a game that draws fairly keeps the figures that it has always had", () => {
  const fight = (deal) =>
    simulation(
      ({ config, random }) => {
        const cards = deal(random, config.items);
        const [a, b] = cards.map((card) => config.items[card].power + 12 * random.next() + random.int(1, 6));
        return { winner: a > b ? 0 : 1, used: cards.map((card) => [card]) };
      },
      { items },
    );
  const market = defineGame({
    name: "market",
    items,
    start: ({ config, random }) => ({ market: random.shuffle([...config.items.keys()]).slice(0, 4), cards: [] }),
    legal: ({ market, cards }) => market.filter((card) => !cards.includes(card)),
    step: ({ market, cards }, card) => ({ market, cards: [...cards, card] }),
    outcome: ({ cards: [a, b] }, { config: { items: list } }) =>
      b === undefined ? null : { winner: list[a].power > list[b].power ? 0 : 1, used: [[a], [b]] },
  });
  const GAMES = {
    int: fight((random, list) => [0, 1].map(() => random.int(0, list.length - 1))),
    "a shuffled deck": fight((random, list) => random.shuffle([...list.keys(), ...list.keys()]).slice(0, 2)),
    "dice that say what can be afforded": fight((random, list) =>
      [0, 1].map(() => {
        const purse = 1 + 16 * random.next();
        return Math.max(
          0,
          list.findLastIndex(({ power }) => power <= purse && purse < power + 8),
        );
      }),
    ),
    "a shuffled market and the random bot": labOf(market),
    "the auto-battler": labOf(autoBattler),
  };

  test("with lots, lists and dice", { tags: "slow" }, () => {
    const figures = Object.entries(GAMES).map(
      ([name, lab]) => `${name}: ${scoresOf(lab.tournament({ effects: true, rounds: 200 })).slice(0, 3)}`,
    );
    expect(figures).toMatchInlineSnapshot(`
      [
        "int: -0.22222222,0.35,0.26530612",
        "a shuffled deck: -0.23255814,0.33333333,0.33333333",
        "dice that say what can be afforded: 0,0",
        "a shuffled market and the random bot: -0.39285714,0.2962963,0.38297872",
        "the auto-battler: -0.01010101,-0.02659574,0.13106796",
      ]
    `);
  });
});

describe("in a shared market", () => {
  const cards = {
    fields: { worth: 0 },
    defaults: [{ name: "Gold", worth: 9 }, { name: "Gold Mine", worth: 1 }, { name: "Tin" }],
  };

  /** Each seat buys twice, and its bot takes the best that it lacks. */
  function market(moveOf) {
    const cardOf = (list, move) => list.findIndex((card, index) => moveOf(card, index) === move);
    const game = defineGame({
      name: "market",
      items: cards,
      start: () => ({ hands: [[], []], luck: 0 }),
      legal: ({ hands }, { config, seat }) => config.items.map(moveOf).filter((_, card) => !hands[seat].includes(card)),
      step: ({ hands }, move, { config, seat, random }) => ({
        hands: hands.with(seat, [...hands[seat], cardOf(config.items, move)]),
        luck: 10 * random.next() - 5,
      }),
      outcome({ hands, luck }, { config }) {
        const [a, b] = hands.map((hand) => hand.reduce((sum, card) => sum + config.items[card].worth, 0));
        return hands[1].length < 2 ? null : { winner: a + luck > b ? 0 : 1, used: hands };
      },
      bots: { greedy: (_, legal) => legal[0] },
    });
    return labOf(game).tournament({ effects: true, rounds: 1000, players: [{ bot: "greedy" }] });
  }

  test("a card that every seat takes is worth what one seat loses without it", () => {
    const result = market(({ name }) => `buy ${name}`);
    const [gold, mine] = scoresOf(result);
    expect([Math.abs(gold - 0.5) < 0.05, Math.abs(mine - 0.1) < 0.03]).toEqual([true, true]);
    expect(result.findings.join("\n")).toContain("Gold is too strong");
  });

  test("where no move names it, the findings lead with the fact that everyone takes it", () => {
    expect(market((_, index) => index).findings[0]).toContain(
      "Every seat has Gold and Gold Mine in nearly every battle",
    );
  });
});
