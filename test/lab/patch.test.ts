import fc from "fast-check";
import { expect, test } from "vitest";
import { seedKey } from "../../src/domain/core/random.ts";
import { gear } from "../../src/domain/games/gear/index.ts";
import { planFor } from "../../src/domain/tournament-plan.ts";
import { battle, tournament } from "../../src/index.ts";
import { characters, gearConfigs, KERNEL_BOTS } from "../support/gear.ts";
import { covers, expectAbout95, MIRROR_16, MIRROR_30, seeds, soFar, withConfig } from "./support.ts";

const NOTHING = { estimate: 0, low: 0, high: 0 };
const PIKE = { name: "Long Pike", slot: "hand", attack: 6 };

test.each([{}, { edit: {}, ban: [], add: [], players: {}, config: {} }, { edit: { "Limp Leek": { attack: 1 } } }])(
  "the empty patch %j gives exactly 0",
  (patch) => {
    const result = tournament({ seed: 1, rounds: 300, patch });
    for (const row of [...result.patch.seats, ...result.patch.standings, result.patch.drawRate]) {
      expect(row.change).toEqual(NOTHING);
    }
    expect(result.standings).toEqual(tournament({ seed: 1, rounds: 300 }).standings);
  },
);

test("a patch whose effect has not shown yet still has an interval", () => {
  const { patch } = tournament({ ...MIRROR_16, rounds: 100, patch: { players: { Mirror: { attack: 9 } } } });
  expect(patch.seats[0].change.estimate).toBe(0);
  expect(patch.seats[0].change.high).toBeGreaterThan(0.03);
});

test("before and after are what each version gives alone", () => {
  const request = {
    ...MIRROR_16,
    rounds: 2000,
    players: [
      { id: 7, name: "Ada" },
      { name: "Bo", defense: 2 },
    ],
  };
  const patch = {
    edit: { "Blazing Axe": { attack: 4 } },
    players: { 7: { bot: "power" } },
    config: { order: "snake" },
  };
  const result = tournament({ ...request, patch });
  const after = tournament({ ...request, ...result.patched });

  expect(result.patched.players[0]).toEqual({ id: "7", name: "Ada", attack: 0, defense: 0, bot: "power" });
  expect(result.patched.config.items[11]).toEqual({ name: "Blazing Axe", slot: "hand", attack: 4, defense: 0 });
  expect(result.patched.config.order).toBe("snake");
  expect([result.seats, result.standings, result.items]).toEqual([after.seats, after.standings, after.items]);
  const [row] = result.patch.seats;
  expect(row.before).toEqual(tournament(request).seats[0].score);
  expect(row.change.estimate).toBeCloseTo(row.after.estimate - row.before.estimate, 7);
});

test("bans and additions keep the rest of the deal, and every new pool is equally likely", { tags: "slow" }, () => {
  const request = withConfig(MIRROR_16, { items: MIRROR_16.config.items.slice(0, 5), poolSize: 3 });
  const configOf = (patch) => tournament({ ...request, rounds: 1, patch }).patched.config;
  const [plain, banning, adding, both] = [
    {},
    { ban: ["Keen Dagger"] },
    { add: [PIKE] },
    { ban: ["Keen Dagger"], add: [PIKE, PIKE] },
  ].map(configOf);
  const players = [...request.players, ...request.players];
  const dealt = (config, round) => gear.start({ key: seedKey("deals"), round, config, players }).pool;

  const counts = new Map();
  for (const round of seeds(4000)) {
    const pool = dealt(plain, round);
    expect(dealt(banning, round).filter((item) => pool.includes(item))).toEqual(pool.filter((item) => item !== 1));
    expect(pool).toEqual(expect.arrayContaining(dealt(adding, round).filter((item) => item !== 5)));
    counts.set(`${dealt(both, round)}`, (counts.get(`${dealt(both, round)}`) ?? 0) + 1);
  }
  expect(counts.size).toBe(20);
  // The 99.9th percentile of chi-squared with 19 degrees of freedom.
  expect([...counts.values()].reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0)).toBeLessThan(43.8);
});

test("the kernel plays a patched deal as the rules do", { tags: "slow" }, () => {
  const property = fc.property(
    gearConfigs({ mostItems: 40, mostPool: 12 }),
    characters(KERNEL_BOTS, 1, 2),
    fc.nat(3),
    fc.nat(3),
    (config, players, bans, extra) => {
      const add = seeds(bans + extra).map((at) => ({ ...config.items[0], name: `New ${at}` }));
      const ban = config.items.slice(0, bans).map(({ name }) => name);
      const patch = { ban, add, config: { poolSize: config.poolSize + (extra % 2) } };
      const request = { seed: 1, rounds: 12, players, config, patch };
      const [quick, slow] = [gear, { ...gear, kernel: undefined }].map((game) => planFor(game, request).play(0, 12));
      expect(quick).toEqual(slow);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 60 });
  const long = { ...MIRROR_16, rounds: 600, patch: { ban: ["Heavy Mace"], add: [PIKE] } };
  expect(tournament(long).items).toEqual(planFor({ ...gear, kernel: undefined }, long).run().items);
});

test("a battle takes a tournament's patch, whoever is seated", () => {
  const patch = { add: [PIKE], players: { Ada: { attack: 50, bot: "power" }, Absent: { attack: 1 } } };
  const mirror = battle({ seed: 1, players: [{ name: "Ada" }, { name: "Ada", bot: null }], patch });
  expect(mirror.patched.players.map(({ attack, bot }) => [attack, bot])).toEqual([
    [50, "power"],
    [50, null],
  ]);
  expect(mirror.patched.config.items.at(-1).name).toBe("Long Pike");
  expect(battle(mirror.request)).toEqual(mirror);
});

test("pairing saves a median of at least 10 times the battles, over all one-point edits", { tags: "slow" }, () => {
  const width = ({ low, high }) => high - low;
  const savings = MIRROR_30.config.items.flatMap((item) =>
    ({ head: ["defense"], hand: ["attack"], foot: ["attack", "defense"] })[item.slot].flatMap((stat) =>
      [1, -1].map((point) => {
        const patch = { edit: { [item.name]: { [stat]: item[stat] + point } } };
        const [{ before, after, change }] = tournament({ ...MIRROR_30, rounds: 10_000, patch }).patch.seats;
        return (width(before) ** 2 + width(after) ** 2) / width(change) ** 2;
      }),
    ),
  );
  expect(savings.sort((a, b) => a - b)[savings.length >> 1]).toBeGreaterThanOrEqual(10);
});

test("the intervals of changes cover the exact answers about 95% of the time", { tags: "slow" }, () => {
  const players = [{ name: "Ada" }, { name: "Bo", attack: 2 }, { name: "Cy", defense: 1 }];
  const patch = { edit: { "Horned Helm": { defense: 2 } }, players: { Bo: { attack: 0 } } };
  const request = { ...MIRROR_16, players, patch };
  const changes = ({ patch }) => [patch.seats[0], patch.drawRate, patch.standings.find(({ name }) => name === "Bo")];
  const truths = changes(tournament({ ...request, rounds: "exact" }));
  const runs = seeds(400).map((seed) => changes(soFar({ ...request, seed, rounds: 1000 })));
  truths.forEach((truth, at) => {
    expectAbout95(runs.map((run) => covers(run[at].change, truth.change.estimate)));
  });
});
