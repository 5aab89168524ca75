import { describe, expect, test } from "vitest";
import { openStream, Purpose, seedKey } from "../../src/domain/core/random.ts";
import { deal } from "../../src/domain/games/gear/rules/deal.ts";
import { battle, tournament } from "../../src/index.ts";
import { countBy, expectUniform } from "../support/chi-squared.ts";

const key = seedKey("chi");
const at = (round: number, purpose = 0, step = 0) => openStream({ key, round }, purpose, step);
const dealOf = (items: number, poolSize: number, round: number) =>
  deal({ items: Array(items), poolSize }, { key, round });

describe("streams", () => {
  test.each([
    ["one draw and the next", (i) => [at(i), null]],
    ["one round and the next", (i) => [at(2 * i), at(2 * i + 1)]],
    ["rounds 2^32 apart", (i) => [at(i), at(i + 2 ** 32)]],
    ["the two seats", (i) => [at(i, Purpose.bot), at(i, Purpose.bot + 1)]],
    ["one step and the next", (i) => [at(7, Purpose.bot, 2 * i), at(7, Purpose.bot, 2 * i + 1)]],
    [
      "one seed and the next",
      (i) => [2 * i, 2 * i + 1].map((seed) => openStream({ key: seedKey(`${seed}`), round: 0 }, 0)),
    ],
  ])("%s are independent", (_, streams) => {
    const pairs = countBy(100_000, (index) => {
      const [first, second] = streams(index);
      return first.below(16) * 16 + (second ?? first).below(16);
    });
    expectUniform(pairs, 256);
  });

  test("a bound that does not divide 2^16 is unbiased", () => {
    // Without refusals, two results in three would come half again as often as the third.
    const stream = at(0);
    expectUniform(
      countBy(600_000, () => stream.below(24_576)),
      24_576,
    );
    const draws = new Int32Array(2);
    const second = () => {
      stream.belowRising(24_575, 2, draws);
      return draws[1];
    };
    expectUniform(countBy(600_000, second), 24_576);
  });

  test("every shuffle is equally likely", () => {
    const order = (round) => {
      const list = [0, 1, 2, 3, 4];
      at(round).shuffle(list);
      return list.join();
    };
    expectUniform(countBy(30_000, order), 120);
  });
});

describe("gear's chance", () => {
  test("every deal of 10 from 13 is equally likely", () => {
    expectUniform(
      countBy(60_000, (round) => dealOf(13, 10, round).join()),
      286,
    );
  });

  test("every one of 1,000 items is dealt equally often", () => {
    const dealt = Array.from({ length: 20_000 }, (_, round) => dealOf(1000, 10, round)).flat();
    expectUniform(
      countBy(dealt.length, (index) => dealt[index]),
      1000,
    );
  });

  const twins = (count) =>
    Array.from({ length: count }, (_, item) => ({ name: `Twin ${item}`, slot: "hand", attack: 1 }));

  test.each(["classic", "random", "optimal"])(
    "%s picks equal items in every order equally often",
    { tags: "slow" },
    (bot) => {
      const request = { seed: "ties", players: [{ bot }, { bot }], config: { items: twins(4), poolSize: 4 } };
      expectUniform(
        countBy(2400, (round) => battle({ ...request, round }).moves.join()),
        24,
      );
    },
  );

  test("the kernel gives each of 30 equal items to seat 0 equally often", () => {
    const { items } = tournament({
      seed: "ties",
      rounds: 300_000,
      players: [{}],
      config: { items: twins(30), poolSize: 2 },
    });
    expectUniform(
      items.map(({ taken }) => taken[0]),
      30,
    );
  });

  test("the deal ignores stats, players and bots", () => {
    const { request, moves } = battle({ seed: "same deal", round: 5 });
    const items = request.config.items.map((item) => ({ name: item.name, slot: "foot", attack: item.defense }));
    const other = battle({
      seed: "same deal",
      round: 5,
      players: [{ bot: "random" }, { attack: 3 }],
      config: { items },
    });
    expect(other.moves.toSorted()).toEqual(moves.toSorted());
  });
});
