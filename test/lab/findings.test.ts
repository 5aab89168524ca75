import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tournament, tune } from "../../src/index.ts";
import { simulation } from "../own/support.ts";
import { casePath } from "../support/cases.ts";
import { MIRROR_16, soFar, withConfig } from "./support.ts";

const rowsOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));

function gear(items, request) {
  const slots = Object.fromEntries(items.map(({ slot }) => [slot, { capacity: 1 }]));
  return soFar({ seed: 1, rounds: 3000, players: [{}], config: { items, slots }, ...request });
}

const WEEK_1 = rowsOf(casePath("lab/week1.csv")).map(([id, name, slot, ...numbers]) => {
  const [attack, defense, tier, price] = numbers.map(Number);
  return { id, name, slot, attack, defense, tags: { tier, price } };
});
const PLANTED = ["Bronze Axe", "Oak Ring", "Dragon Mail"];

function duel(config, request = {}) {
  const stats = { hp: 40, atk: 5, weight: 0, price: 0, die: { type: "dice", default: "1d6" } };
  const damage = "a.atk + roll(a.die) - a.weight";
  return tournament({
    game: "duel",
    seed: 1,
    rounds: 3000,
    players: [{}],
    config: { stats, damage, ...config },
    ...request,
  });
}

describe("items against their peers", () => {
  test.each([[{ groupBy: ["slot", "tier"] }], [{ cost: "price" }], [{ groupBy: ["slot", "tier"], cost: "price" }]])(
    "%j names the three planted mistakes first, and no weak item of the first tier",
    (question) => {
      const { peers, findings } = gear(WEEK_1, question);
      expect(peers.filter(({ flag }) => flag).map(({ name, flag }) => [name, flag])).toEqual([
        ["Bronze Axe", "strong"],
        ["Oak Ring", "strong"],
        ["Dragon Mail", "weak"],
      ]);
      expect(findings.slice(0, 3).map((finding) => finding.split(" is far")[0])).toEqual(PLANTED);
      expect(findings.join()).not.toContain("dead");
    },
  );

  test("a cheaper item beats another only if it is worse in nothing, harmful stats and dice included", () => {
    const items = [
      { name: "Club", atk: 1, price: 30, die: "1d6" },
      { name: "Sword", atk: 3, price: 20, die: "1d6" },
      { name: "Anvil", atk: 4, weight: 5, price: 10, die: "1d6" },
      { name: "Flail", atk: 2, price: 40, die: "2d6" },
      { name: "Maul", atk: 3, weight: 2, price: 50, die: "1d4" },
    ].map((item) => ({ ...item, slot: "hand" }));
    const { peers, findings } = duel({ items }, { cost: "price" });
    const beaten = peers
      .filter(({ beatenBy }) => beatenBy !== null)
      .map(({ name, beatenBy }) => [name, items[beatenBy].name]);
    expect(Object.fromEntries(beaten)).toEqual({ Club: "Sword", Maul: "Sword" });
    expect(findings.join()).toMatch(/(Club and Maul|Maul and Club) cost more than Sword/);
  });

  /** Each seat draws a card, and the higher power wins. */
  function highCard(cards, question) {
    const defaults = cards.map(([power, cost], at) => ({ name: "ABCD"[at], power, cost }));
    const play = ({ config: { items }, random }) => {
      const drawn = [0, 1].map(() => random.int(0, items.length - 1));
      const scores = drawn.map((card) => items[card].power);
      const winner = scores[0] === scores[1] ? null : Number(scores[1] > scores[0]);
      return { winner, scores, used: drawn.map((card) => [card]) };
    };
    const game = simulation(play, { items: { fields: { power: 0, cost: 0 }, defaults } });
    return game.tournament({ rounds: 1000, ...question }).findings;
  }

  test.each([[[1, 2, 3, 4]], [[1, 2, 20]], [[1, 2]]])(
    "tells of powers %j at one cost, though none is an outlier",
    (powers) => {
      for (const question of [{ cost: "cost" }, { groupBy: ["cost"] }]) {
        const findings = highCard(
          powers.map((power) => [power, 1]),
          question,
        );
        expect(findings[0]).toMatch(`${"ABCD"[powers.length - 1]} is far stronger than its peer A`);
        expect(findings.join()).not.toContain("No item");
      }
    },
  );

  test("keeps the effects of items that are priced fairly, and says that all is well only of equal items", () => {
    const [priced] = highCard(
      [1, 2, 3, 4].map((power) => [power, power]),
      { cost: "cost" },
    );
    expect(priced).toMatch(
      /^Against all the items.* D moves its holder's score by \+.* A moves its holder's score by -/,
    );
    expect(highCard(Array(4).fill([1, 1]), { cost: "cost" })).toContain("No item stands out from its peers.");
  });

  test("says which items had too few peers to be judged", () => {
    expect(gear(WEEK_1, { groupBy: ["slot", "price"], rounds: 200 }).findings.join()).toContain("Not judged");
  });
});

describe("findings do not mislead", () => {
  test("where a better item measures worse", () => {
    const slots = { Helmet: "head", Weapon: "hand", Boots: "foot" };
    const items = rowsOf("examples/items.csv").map(([name, type, attack, defense]) => {
      return { name, slot: slots[type], attack: Number(attack), defense: Number(defense) };
    });
    const request = { seed: 1, rounds: 20_000, players: [{}], config: { items } };
    const { effects, findings } = soFar({ ...request, bands: { itemEffect: [-0.03, 0.3] } });
    const spear = effects.find(({ name }) => name === "Boar Spear");
    expect([spear.score.high < -0.035, spear.flag]).toEqual([true, null]);
    expect(findings.join("\n")).toMatch(
      /^Boar Spear has better stats than Short Sword, .* how the "classic" bot chooses/m,
    );
    const other = soFar({ ...request, players: [{ bot: "power" }], effects: true });
    expect(other.findings.join()).not.toContain("Boar Spear has better stats");
  });

  test("where one seat nearly always wins", () => {
    const { findings, effects } = soFar({
      ...withConfig(MIRROR_16, { seatBonus: [{ attack: 100 }] }),
      rounds: 500,
      effects: true,
    });
    expect(findings.join("\n")).toContain(
      `Seat 0 nearly always wins (100.0%), so an item can hardly move the score. Judged by margin, the strongest is ${effects[0].name}`,
    );
    expect(findings.join()).not.toContain("No item is clearly");
  });

  test("by hiding an outlier among the rest", () => {
    const text = gear(WEEK_1, { effects: true }).findings.join();
    expect(text).toMatch(/Oak Ring is too strong.*Bronze Axe is far stronger than its kind/);
  });

  test("about equal entrants", () => {
    const told = (attacks) =>
      soFar({
        seed: 1,
        rounds: 2000,
        players: attacks.map((attack, at) => ({ name: "ABC"[at], attack })),
      }).findings.join("\n");
    expect(told([2, 2, 2])).toContain("The entrants are even: each scores 50.0%.");
    expect(told([5, 5, 0])).toMatch(/A and B are equal, and lead with .* C is last/);
  });

  test("about what a passing gate has checked", () => {
    const { findings } = soFar({ seed: 1, rounds: 200, bands: { drawRate: [0, 0.5] } });
    expect(findings[0]).toContain("No band checks the seats, the entrants' scores, single matchups or the items.");
  });

  test("by burying the answer to a question", () => {
    const asked = { groupBy: ["slot", "tier"], weights: true, sweep: { field: "poolSize", values: [4, 16] } };
    const leading = gear(WEEK_1, asked).findings.slice(0, 5).join("\n");
    expect(leading).toMatch(/Bronze Axe.*1 (attack|defense) is worth 1 .*at pool size 16/s);
    expect(leading).not.toContain("poolSize");
  });
});

describe("a fight's findings", () => {
  const players = [
    { name: "Ox", atk: 36 },
    { name: "Wren", atk: 20 },
  ];

  test("tell who wins, in how long and how often at once, and leave even seats out", () => {
    const { findings, metrics } = duel({}, { players });
    const share = (100 * metrics.firstBlow.mean.estimate).toFixed(1);
    expect(findings).toEqual([
      expect.stringMatching(/^Ox is the strongest/),
      expect.stringMatching(`^Battles last 1.5 turns .* ${share}% ended on the first blow`),
    ]);
  });

  test("tell of a seat that matters, and of fights that never end", () => {
    expect(duel({ order: { ties: "seat" } }).findings[0]).toMatch(/^Seat 0 is favoured/);
    expect(duel({ damage: "0", maxTurns: 3 }).findings[0]).toMatch(/^100.0% of battles never end/);
  });

  test("in a gauntlet speak of encounters, and never of seats", () => {
    const opponents = [
      { name: "Rat", hp: 1, atk: 0 },
      { name: "Dragon", hp: 900, atk: 30 },
    ];
    const text = duel({}, { players, opponents, effects: true }).findings.join("\n");
    expect(text).toMatch(/no entrant scores 5% against Dragon.*over 95% against Rat/s);
    expect(text).not.toMatch(/seat/i);
  });
});

describe("a tuning's findings", () => {
  const mismatch = (tuning) =>
    tune(
      {
        game: "duel",
        seed: 1,
        players: [
          { name: "Imp", die: "1d6+4" },
          { name: "Ogre", die: "1d6+8" },
        ],
        config: { stats: { hp: 40, die: { type: "dice", default: 0 } }, damage: "roll(a.die)" },
        bands: { playerScore: [0.45, 0.55] },
        tuning: { lock: ["Imp"], ...tuning },
      },
      { workBudget: 1_500_000 },
    ).findings;

  test("tell an edit of dice as they tell one of a number", () => {
    expect(mismatch({ ranges: { Ogre: { hp: [40, 40] } } })).toContain("Lower Ogre's die from 1d6+8 to 1d6+4.");
  });

  test("name the limits that may have caused a failure", () => {
    expect(mismatch({ maxEdits: 1, maxChange: 0.2 }).join()).toMatch(
      /need more than 1 edit or a change of more than 20%/,
    );
  });

  test("suggest varying the players only where they do not vary yet", () => {
    const suggests = (tuning) => mismatch(tuning).join().includes('Let "players" vary');
    expect([{ maxChange: 0.01 }, { vary: ["equip"] }].map(suggests)).toEqual([false, true]);
  });
});
