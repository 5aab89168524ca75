import { describe, expect, test } from "vitest";
import { plantedDuel } from "../../bench/planted-builds.ts";
import { planBuilds } from "../../src/domain/builds-plan.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { decodePlayed, encodePlayed } from "../../src/formats/played.ts";
import { battle, builds, createEvenmatch, defineGame, tournament, tune } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";

const QUICK = { workBudget: 1_000_000 };

/** The Ogre falls to 5 blows of 25, so might decides most. */
const shop = (config = {}, rest = {}) => ({
  game: "duel",
  seed: "shop",
  players: [{ name: "Hero" }],
  opponents: [{ name: "Ogre", hp: 125 }],
  cost: "price",
  config: {
    stats: { hp: 100, might: 10, level: 1, price: 0 },
    damage: "(a.might + 1d6) * uniform(0.2, 1.8)",
    slots: { hands: { capacity: 2 } },
    items: [
      { name: "Club", slot: "hands", might: 1, price: 10 },
      { name: "Sword", slot: "hands", might: 3, price: 40 },
      { name: "Shield", slot: "hands", hp: 4, price: 5 },
      { name: "Maul", slot: "hands", places: 2, might: 7, price: 90, level: 1 },
      { name: "Coat", slot: "body", hp: 5, price: 10 },
      { name: "Mail", slot: "body", hp: 25, price: 40 },
    ],
    ...config,
  },
  ...rest,
});

const namesIn = (request, options = QUICK) => builds(request, options).best.map(({ names }) => names);

describe("synergy.json", { tags: "slow" }, () => {
  const { request, answer } = readCase("synergy.json");

  test.each([
    [undefined, answer.topFive],
    [answer.budget, answer.topFiveWithinBudget],
  ])(
    "with the budget %s, the best is among brute force's first three, and the pair is the planted one",
    (budget, top) => {
      const { best, pairs, choices, findings } = builds({ ...request, builds: { budget } });
      const known = top.slice(0, 3).find(({ gear }) => gear.join() === best[0].player.gear.join());
      expect(best[0].cost).toBe(known.price);
      expect(best[0].score.estimate).toBeCloseTo(known.score.estimate, 1.5);
      expect(pairs[0].names).toEqual(answer.plantedPair);
      const needed = choices.filter(({ flag }) => flag === "must-have").map(({ name }) => name);
      expect(needed.sort()).toEqual(answer.plantedPair.toSorted());
      expect(findings.join(" ")).toMatch(/Nothing was found that counters Hornet Needles/);
    },
  );

  test("a tuning weakens the pair, and a new search agrees", () => {
    const gated = { ...request, bands: { buildScore: [0, 0.8] } };
    const { found, edits, tuned, before, after } = tune(gated, { workBudget: 50e6 });
    expect([found, before.bands.verdict, after.bands.verdict]).toEqual([true, "outside", "inside"]);
    expect(edits.filter(({ name }) => !answer.plantedPair.includes(name))).toEqual([]);
    expect(tuned).not.toHaveProperty("watched");
    expect(builds({ ...tuned, seed: "again" }, { workBudget: 8e6 }).bands.verdict).toBe("inside");
  });
});

describe("a build keeps the rules of gear", () => {
  test("it fills every slot where gear is drawn, by places", { tags: "slow" }, () => {
    const { best, tried, searches } = builds(shop(), QUICK);
    expect(best[0]).toMatchObject({ names: ["Maul", "Mail"], cost: 130, budget: null, entrant: 0 });
    // The Maul or two of the other three, with either coat.
    expect([tried, searches[0].isExhaustive]).toEqual([8, true]);
    expect(best.map(({ score }) => score.estimate)).toEqual(
      best.map(({ score }) => score.estimate).sort((a, b) => b - a),
    );
  });

  test("it has one at most of the items that share an onlyOne", { tags: "slow" }, () => {
    const items = shop().config.items.map((item) => ({ ...item, ...(item.might && { onlyOne: "weapon" }) }));
    // The Maul, or the Shield with the Club or the Sword, and either coat.
    expect(builds(shop({ items }), QUICK).tried).toBe(6);
  });

  test("it may leave a slot empty where gear is fixed", () => {
    expect(namesIn(shop({ equip: "fixed" }, { builds: { budget: 40 } }))[0]).toEqual(["Mail"]);
    expect(() => builds(shop({}, { builds: { budget: 20 } }))).toThrow(/cheapest build for "Hero" costs 25.*"fixed"/);
  });

  test("it keeps to canUse, own gear, `from` and a patch's bans", { tags: "slow" }, () => {
    const notMaul = ["Club", "Sword", "Mail"];
    expect(namesIn(shop({ canUse: "item.price < 50" }))[0]).toEqual(notMaul);
    expect(namesIn(shop({}, { patch: { ban: ["Maul"] } }))[0]).toEqual(notMaul);
    expect(namesIn(shop({}, { builds: { from: ["Club", "Sword", "Shield", "Mail"] } }))[0]).toEqual(notMaul);
    const [own] = builds(shop({}, { players: [{ id: "h", name: "Hero", gear: ["Shield"] }] }), QUICK).best;
    expect(own).toMatchObject({ names: ["Sword", "Mail"], cost: 85, player: { gear: ["Shield", "Sword", "Mail"] } });
    expect(own.player.id).toBeUndefined();
  });

  test("each budget has its answer, and a sentence says what the step buys", () => {
    const { best, findings } = builds(shop({}, { builds: { budget: [130, 55] } }), { workBudget: 2e6 });
    for (const { cost, budget } of best) expect(cost).toBeLessThanOrEqual(budget);
    expect(best[0]).toMatchObject({ budget: 55, names: ["Club", "Shield", "Mail"] });
    expect(findings).toContainEqual(expect.stringMatching(/^From a budget of 55 to 130: .* by buying Maul\.$/));
  });

  test("in a space too large to list, every build is one that the game takes, within its budget", {
    tags: "slow",
  }, () => {
    const { request } = plantedDuel({ slots: 5, items: 9, size: 0 }, "rules");
    const items = request.config.items.map((item, at) => ({
      ...item,
      price: 1 + (at % 7),
      places: 1 + Number(at % 4 === 0),
    }));
    const slots = Object.fromEntries(items.map(({ slot }) => [slot, { capacity: 3 }]));
    const config = { ...request.config, stats: { ...request.config.stats, price: 0 }, items, slots };
    const plan = planBuilds(BUILT_IN_GAMES, { ...request, config, cost: "price", builds: { budget: 35 } }, 2e6);
    const { best, searches } = plan.run();
    expect([best.length, searches[0].isExhaustive]).toEqual([5, false]);
    for (const { player, cost } of best) {
      const worn = items.filter(({ name }) => player.gear.includes(name));
      expect([worn.length, worn.reduce((sum, { price }) => sum + price, 0)]).toEqual([player.gear.length, cost]);
      expect(cost).toBeLessThanOrEqual(35);
      const { state } = battle({ game: "duel", config, players: [player], opponents: request.opponents });
      expect(state.fighters[0].gear).toHaveLength(worn.length);
    }
  });
});

test("it finds a pair whose halves are each the worst of their slots, among a million builds", { tags: "slow" }, () => {
  const { request, planted } = plantedDuel({ slots: 6, items: 10, size: 2 }, "test");
  const { best, pairs, searches } = builds(request, { workBudget: 2e6 });
  expect(searches[0].isExhaustive).toBe(false);
  expect(best[0].names).toEqual(expect.arrayContaining(planted));
  expect(pairs.map(({ names }) => names)).toEqual([planted]);
});

test("items that only add up make no pair, even where the score is low", { tags: "slow" }, () => {
  const { request } = plantedDuel({ slots: 4, items: 5, size: 0 }, "plain");
  const { best, pairs } = builds(
    { ...request, opponents: [{ name: "Giant", hp: 1000, atk: 80 }] },
    { workBudget: 2e6 },
  );
  expect(best[0].score.high).toBeLessThan(0.5);
  expect(pairs).toEqual([]);
});

test("a reported score is what the build scores as an entrant, against opponents that set its stats", {
  tags: "slow",
}, () => {
  const request = shop(
    {},
    {
      opponents: [
        { name: "Ogre", hp: 125 },
        { name: "Troll", hp: 200, playersAt: { might: 14 } },
      ],
    },
  );
  const [{ player, score }] = builds(request, QUICK).best;
  const [standing] = tournament({ ...request, players: [player], rounds: 20_000 }).standings;
  expect(standing.score.estimate).toBeCloseTo(score.estimate, 1.5);
});

describe("where every build wins", () => {
  const easy = { opponents: [{ name: "Rat", hp: 90, might: 0 }] };

  test("they go by the margin, and the findings say so", () => {
    const { best, measure, findings } = builds(shop({}, easy), QUICK);
    expect([measure.by, best[0].names]).toEqual(["margin", ["Sword", "Shield", "Mail"]]);
    expect(best[0].value.low).toBeGreaterThan(best[4].value.high);
    expect(findings).toContain("The best builds win nearly always, so they are ranked by the margin.");
  });

  test("or by the request's measure, though never by losing quickly", () => {
    const { items } = shop().config;
    const config = { items: [...items, { name: "Curse", slot: "body", hp: -99 }] };
    const { best } = builds(shop(config, { ...easy, measure: "length" }), QUICK);
    expect(best[0].names[0]).toBe("Maul");
    expect(best.flatMap(({ names }) => names)).not.toContain("Curse");
  });
});

test("builds that counter each other give a mixture", () => {
  const stances = ["Rock", "Scissors", "Paper"].map((name, stance) => ({ name, slot: "stance", stance }));
  const config = {
    stats: { hp: 30, stance: 0, might: 0 },
    damage: "1d6 + a.might + ((a.stance + 1) % 3 == b.stance ? 3 : 0)",
    items: [...stances, { name: "Twig", slot: "hand" }, { name: "Axe", slot: "hand", might: 1 }],
  };
  const { equilibrium, counter, findings } = builds(
    { game: "duel", seed: 1, players: [{}], config },
    { workBudget: 4e6 },
  );
  expect(equilibrium.map(({ about }) => about).sort()).toEqual(["Paper and Axe", "Rock and Axe", "Scissors and Axe"]);
  for (const { share } of equilibrium) expect(share).toBeCloseTo(1 / 3, 1);
  expect(counter.score.high).toBeLessThan(0.5);
  expect(findings).toContainEqual(expect.stringMatching(/^Each build has a counter/));
});

describe("a party", () => {
  const soldiers = Array.from({ length: 9 }, (_, at) => ({ name: `Soldier ${at}`, hp: 20 + at, atk: 4, gold: 2 }));
  // Foes strike the front. The Cannon falls to one blow, and the Wall deals nothing.
  const planted = [
    { name: "Cannon", hp: 1, atk: 0, charge: 14, gold: 3 },
    { name: "Wall", hp: 30, atk: 0, powder: 1, gold: 3 },
  ];
  const request = {
    game: "party",
    seed: "line-up",
    players: [{ name: "Band", units: [{ unit: "Soldier 0", count: 3 }] }],
    opponents: [{ name: "Raiders", units: [{ unit: "Raider", count: 2 }] }],
    config: {
      stats: { hp: 20, atk: 0, charge: 0, powder: 0, gold: 0 },
      units: [...soldiers, ...planted, { name: "Raider", hp: 55, atk: 5 }].map((unit) => ({
        ...unit,
        skills: ["Strike"],
      })),
      skills: [
        {
          name: "Strike",
          prefer: "-b.place",
          effect:
            "b.hp -= (a.atk + a.charge * sum(allies, x => x.powder * (x.place == a.place - 1))) * uniform(0.5, 1.5)",
        },
      ],
      items: [
        { name: "Spear", slot: "hand", atk: 1, gold: 1 },
        { name: "Pike", slot: "hand", atk: 2, gold: 2 },
      ],
    },
  };
  const from = [...soldiers, ...planted].map(({ name }) => name);

  test("finds a planted line-up in its order", { tags: "slow" }, () => {
    const { best, pairs, findings } = builds({ ...request, builds: { vary: ["units"], from } }, { workBudget: 15e6 });
    expect(best[0].player.units).toEqual([expect.stringMatching(/^Soldier/), "Wall", "Cannon"]);
    expect(pairs[0].names).toEqual(["Wall", "Cannon"]);
    expect(findings).toContainEqual(expect.stringMatching(/^The order matters/));
  });

  test("varies members and their gear together, within a budget", { tags: "slow" }, () => {
    const search = { vary: ["units", "gear"], from: ["Soldier 8"], size: 4, repeats: true, budget: 11 };
    const [{ player, cost, about }] = builds({ ...request, cost: "gold", builds: search }, { workBudget: 8e6 }).best;
    expect([player.units.length, cost]).toEqual([4, 11]);
    expect(about).toMatch(/Soldier 8 \((Pike|Spear)\)/);
    expect(battle({ ...request, players: [player] }).outcome).not.toBeNull();
  });

  test("calls no item a trap that a member wears as its own", { tags: "slow" }, () => {
    const items = [
      { name: "Sabre", slot: "hand", atk: 1 },
      { name: "Twig", slot: "hand", atk: 0.5 },
      { name: "Pike", slot: "hand", atk: 6 },
    ];
    const players = [{ name: "Band", units: [{ unit: "Soldier 0", gear: ["Sabre"] }, "Soldier 0", "Soldier 0"] }];
    const config = { ...request.config, items };
    const { choices, findings } = builds({ ...request, players, config }, { workBudget: 1_200_000 });
    expect(choices.filter(({ flag }) => flag === "trap").map(({ name }) => name)).toEqual(["Twig"]);
    expect(findings).toContainEqual(expect.stringMatching(/^In no good build: Twig\./));
  });

  test("refuses a line-up that it cannot fill", () => {
    const search = { vary: ["units"], from: ["Wall"] };
    expect(() => builds({ ...request, builds: search })).toThrow(/"Band" needs 3 members, and has 1 to choose from/);
  });
});

test("a user's game has builds of its items' picks and its players' choices", { tags: "slow" }, () => {
  const race = defineGame({
    name: "race",
    seats: [3],
    player: { tyres: { default: "hard", choices: ["hard", "soft"] } },
    items: {
      fields: { speed: 0 },
      defaults: [1, 3, -1, 2].map((speed) => ({ name: `Part ${speed}`, speed })),
      picks: 2,
    },
    play({ config, players, random }) {
      const speeds = players.map(({ gear, tyres }) =>
        config.items.reduce(
          (sum, { name, speed }) => sum + (gear.includes(name) ? speed : 0),
          20 * random.next() + (tyres === "soft" ? 2 : 0),
        ),
      );
      return { winner: speeds.indexOf(Math.max(...speeds)) };
    },
  });
  const lab = createEvenmatch({ games: [race] });
  const { best, equilibrium } = lab.builds(
    { game: "race", seed: 1, players: [{}], builds: { vary: ["gear", "tyres"] } },
    { workBudget: 2e6 },
  );
  expect(best[0].player).toMatchObject({ gear: ["Part 3", "Part 2"], tyres: "soft" });
  expect(equilibrium).toBeUndefined();
  expect(() => lab.battle({ game: "race", players: [{ gear: ["Part 1", "Part 2", "Part 3"] }, {}, {}] })).toThrow(
    /at most 2/,
  );
});

describe("bands.buildScore", () => {
  const gated = (buildScore) => shop({}, { bands: { buildScore }, rounds: 1000 });

  test("holds the best build", { tags: "slow" }, () => {
    expect(builds(gated([0, 0.99]), QUICK).bands.verdict).toBe("inside");
    const { bands, findings } = builds(gated([0, 0.6]), QUICK);
    expect(bands.verdict).toBe("outside");
    expect(findings[0]).toMatch(/^Outside a band: Hero's best build scores/);
  });

  test("is never passed by a tournament, which does not check it", () => {
    const { bands, findings } = tournament(gated([0, 0.6]));
    expect(bands).toEqual({ verdict: "undecided", checks: [] });
    expect(findings).toContainEqual(expect.stringContaining("A tournament does not check the band on the best build"));
  });

  test("has a tuning go on to the build that its first edit crowns", { tags: "slow" }, () => {
    const { found, tuned } = tune(gated([0, 0.6]), { workBudget: 20e6 });
    expect(found).toBe(true);
    expect(builds({ ...tuned, seed: "again" }, { workBudget: 3e6 }).bands.verdict).toBe("inside");
  });
});

test("a report on item effects offers the search, where gear is drawn", () => {
  const offers = (config) =>
    tournament(shop(config, { players: [{ gear: ["Club"] }], rounds: 200 })).findings.filter((text) =>
      text.includes("evenmatch builds"),
    );
  expect(offers({})).toEqual([expect.stringContaining("averages over random gear")]);
  expect(offers({ equip: "fixed" })).toEqual([]);
});

test("its tasks can be played in any order, by another plan, and stored, and keep to the budget", {
  tags: "slow",
}, () => {
  const { opponents: _, ...request } = plantedDuel({ slots: 5, items: 6, size: 2 }, "order").request;
  const [plan, other] = [0, 1].map(() => planBuilds(BUILT_IN_GAMES, request, 2e6));
  const run = plan.start();
  let work = 0;
  while (!run.isOver) {
    const { from, to } = run.stage;
    work += run.workOf({ from, to });
    const parts = Array.from({ length: to - from }, (_, at) =>
      other.perform(run.shard({ from: to - at - 1, to: to - at })),
    );
    for (const part of parts) run.add(decodePlayed(JSON.parse(JSON.stringify(encodePlayed(part)))));
  }
  expect(run.result()).toEqual(plan.run());
  expect(work).toBeLessThanOrEqual(2e6);
});

test.each([
  [{ game: "soccer" }, /^\/builds: The game "soccer" lets its players choose nothing/],
  [shop({ items: [] }, { cost: undefined }), /^\/builds: The game "duel" has no items in this request/],
  [shop({}, { builds: { vary: ["gears"] } }), /^\/builds\/vary\/0: .*Did you mean "gear"/],
  [shop({}, { builds: { size: 3 } }), /^\/builds\/size: /],
  [shop({}, { builds: { from: ["Swrod"] } }), /^\/builds\/from\/0: .*Did you mean "Sword"/],
  [shop({}, { builds: { budget: [10, -1] } }), /^\/builds\/budget\/1: Expected a number/],
  [shop({}, { cost: undefined, builds: { budget: 50 } }), /^\/builds\/budget: A budget needs "cost"/],
  [shop({}, { players: [{ gear: ["Maul", "Mail"] }] }), /^\/builds: There is nothing to choose/],
  [
    shop({ items: [1, 2].map((price) => ({ name: "Ring", slot: "ring", price })) }),
    /^\/config\/items\/0\/name: .*Give the item an id/,
  ],
])("mistake %# is refused", (request, message) => {
  expect(() => builds(request, QUICK)).toThrow(message);
});

test("too small a budget is refused with the least", () => {
  expect(() => builds(shop(), { workBudget: 1000 })).toThrow(/needs a work budget of at least/);
});
