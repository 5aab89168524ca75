import { describe, expect, test } from "vitest";
import { battle, tournament } from "../../src/index.ts";
import { attempt, fight } from "./support.ts";

const hp = ({ state }) => state.fighters.map(({ stats }) => stats.hp);
const strikes = ({ state }) =>
  state.events
    .flatMap(({ kind, seat, strike, together }) =>
      kind === "strike" ? `${"AB"[seat]}${strike}${together ? "+" : ""}` : [],
    )
    .join(" ");

describe("order", () => {
  const stats = { hp: 100, count: 1, speed: 0 };
  const three = [{ count: 3 }, { count: 2.9 }];

  test.each([
    [{ strikes: "a.count", ties: "seat" }, "A0 A1 A2 B0 B1"],
    [{ strikes: "a.count", priority: "-strike", ties: "seat" }, "A0 B0 A1 B1 A2"],
    [{ strikes: "a.count", priority: "strike", ties: "seat" }, "A2 A1 B1 A0 B0"],
    [{ strikes: "a.count", ties: "together" }, "A0+ B0+ A1+ B1+ A2"],
    [{ strikes: "a.count - 3", ties: "seat" }, ""],
  ])("%j gives %s", (order, expected) => {
    expect(strikes(fight({ stats, order, damage: 1 }, three))).toBe(expected);
  });

  test("a fighter has at most 16 strikes", () => {
    expect(hp(fight({ order: { strikes: 99 }, damage: 1 }))).toEqual([84, 84]);
  });

  test("one coin settles all the ties of a turn", () => {
    const orders = Array.from({ length: 20 }, (_, round) =>
      strikes(fight({ order: { strikes: 2 }, damage: 1 }, undefined, { round })),
    );
    expect(new Set(orders)).toEqual(new Set(["A0 A1 B0 B1", "B0 B1 A0 A1"]));
  });

  test("on a clock, a turn is the next moment at which anyone strikes", () => {
    const config = { stats, order: { wait: "a.speed", ties: "together" }, damage: "time", maxTurns: 4 };
    const played = fight(config, [{ speed: 2 }, { speed: 3 }]);
    expect(played.state.time).toBe(6);
    expect(hp(played)).toEqual([100 - 3 - 6, 100 - 2 - 4 - 6]);
    expect(attempt(() => fight(config))).toMatch(/^\/config\/order\/wait: .*Expected a wait above 0, but got 0\./);
  });

  test("steps that run together start from the same state, and their changes add up", () => {
    const config = { order: { ties: "together" }, strike: "b.hp -= a.hp / 10; a.hp += b.hp / 100" };
    expect(hp(fight(config, [{ hp: 100 }, { hp: 210 }]))).toEqual([100 - 21 + 2, 210 - 10 + 0.79]);
  });
});

test.each([
  [{ damage: 100 }, { winner: 0, reason: "defeat", scores: [100, 0], metrics: { hpLeft: [100, 0], firstBlow: 1 } }, 1],
  [{ damage: 60, maxTurns: 9 }, { winner: 0, scores: [40, 0], metrics: { firstBlow: 0 } }, 2],
  [{ damage: 150, order: { ties: "together" } }, { winner: null, reason: "double-defeat", scores: [0, 0] }, 1],
  [{ damage: 0, turnEnd: "a.hp -= 50", maxTurns: 9 }, { reason: "double-defeat", metrics: { firstBlow: 0 } }, 2],
  [{ damage: 1, start: "b.hp = 0" }, { reason: "double-defeat" }, 0],
  [{ damage: -5, maxTurns: 200 }, { winner: null, reason: "timeout", scores: [100, 100] }, 200],
])("%j ends as %j", (config, outcome, turn) => {
  expect(fight(config)).toMatchObject({ outcome, state: { turn } });
});

test("a transcript shows each strike's rolls and arithmetic", () => {
  const strike = ["if (chance(a.atk - 7)) {", "  x = a.atk + 2d1 - b.def", "  b.hp -= x * 2", "  a.hp += 1", "}"];
  expect(fight({ strike }, [{ atk: 8 }, { def: -1 }]).transcript).toEqual([
    "A has hp 100, atk 8 and def 2.",
    "B has hp 100, atk 7 and def -1.",
    "Turn 1.",
    "A hits B for 22, leaving 78 hp.",
    "  if [chance(8 - 7): yes]",
    "  x = 8 + [2d1: 2] - (-1) → 11",
    "  b.hp -= 11 * 2 → 22",
    "  a.hp += 1",
    "  A: hp 100 → 101",
    "B misses A.",
    "  if [chance(7 - 7): no]",
    "Both still stand after 1 turn. Time is up.",
  ]);
});

test("a long fight is told in part, and an endless one is refused", { tags: "slow" }, () => {
  const { transcript, outcome } = fight({ damage: 0, maxTurns: 10_000 });
  expect(outcome.reason).toBe("timeout");
  expect(transcript.length).toBeLessThan(25_000);
  expect(transcript.at(-2)).toMatch(/too long to tell in full/);
  const endless = { damage: "0 * 1000d6", order: { strikes: 16 }, maxTurns: 10_000 };
  expect(attempt(() => fight(endless))).toMatch(/\/config\/damage: .* over 5,000,000 operations/);
  const many = { game: "duel", rounds: 2, config: { stats: { hp: 1 }, ...endless } } as const;
  expect(attempt(() => tournament(many))).toMatch(/over 5,000,000 operations.* in round 0,/);
});

test("each place that rolls keeps its rolls when others are skipped or edited", () => {
  const dice = (config) =>
    fight({ order: { strikes: 8, ties: "seat" }, ...config }).state.events.map(
      ({ rolls }) => rolls.find(({ formula }) => formula === "1d20")?.value,
    );
  const always = dice({ strike: "if (chance(1)) b.hp -= 1d20 / 9" });
  const sometimes = dice({ strike: "if (chance(0.5)) b.hp -= 1d20 / 9" });
  expect(sometimes).toContain(undefined);
  expect(sometimes.map((roll, strike) => roll ?? always[strike])).toEqual(always);
  expect(dice({ damage: "uniform(0, 1) + 1d20 / 9", order: { strikes: "8 + 0 * 1d20", ties: "seat" } })).toEqual(
    always,
  );
  expect(new Set(always).size).toBeGreaterThan(7);
});

describe("gear", () => {
  const config = {
    stats: { hp: { default: 10, min: 1 }, might: 5, fury: { default: 2, stack: "multiply" }, kind: "plain" },
    slots: { hand: { capacity: 2 } },
    canUse: "item.might <= a.might",
    damage: 0,
    items: [
      { name: "Axe", slot: "hand", places: 2, might: 9, fury: 3 },
      { id: 7, name: "Dirk", slot: "hand", might: 1, hp: -4, kind: "sharp" },
      { name: "Club", slot: "hand", might: 1, fury: 1.5, kind: "blunt" },
    ],
  };

  test("is stacked in the order put on, with own gear first and whatever canUse says", () => {
    const { state, request } = fight(config, [{ gear: ["Axe"] }, { gear: [7] }]);
    expect(state.fighters).toMatchObject([
      { gear: [0], stats: { hp: 10, might: 14, fury: 6, kind: "plain" } },
      { gear: [1, 2], stats: { hp: 6, might: 7, fury: 3, kind: "blunt" } },
    ]);
    expect(request.config.items[0]).toEqual(config.items[0]);
  });

  test("is never drawn twice from those that share an onlyOne, though one may take another's place", () => {
    const held = (name, onlyOne, might) => ({ name, slot: "hand", onlyOne, might });
    const items = [
      held("Dirk", "weapon", 1),
      held("Club", "weapon", 9),
      held("Targe", "guard", 0),
      held("Lid", "guard", 0),
    ];
    const armed = {
      ...config,
      canUse: true,
      damage: "a.might * uniform(0.5, 1.5)",
      stats: { hp: 60, might: 5 },
      items,
    };
    const drawn = Array.from({ length: 40 }, (_, seed) =>
      fight(armed, [{}, {}], { seed }).state.fighters[0].gear.toSorted().join(),
    );
    expect([...new Set(drawn)].sort()).toEqual(["0,2", "0,3", "1,2", "1,3"]);
    const { effects } = tournament({
      game: "duel",
      seed: 1,
      rounds: 2000,
      players: [{}],
      config: armed,
      effects: true,
    } as never);
    const worth = (name) => effects.find((each) => each.name === name).score.estimate;
    expect([worth("Club") > 0.3, worth("Targe")]).toEqual([true, 0]);
  });

  test("is drawn evenly among what fits, also after a patch adds and bans items", () => {
    const shares = (patch) => {
      const { items } = tournament({
        game: "duel",
        seed: 1,
        rounds: 20_000,
        players: [{ might: 9 }],
        config: { ...config, maxTurns: 1 },
        patch,
      } as never);
      return items.map(({ dealt }) => expect.closeTo(dealt / 40_000, 1.7));
    };
    expect([1 / 3, 2 / 3, 2 / 3]).toEqual(shares({}));
    expect([1 / 3, 0, 2 / 3, 2 / 3]).toEqual(shares({ ban: ["Dirk"], add: [{ name: "Mace", slot: "hand" }] }));
  });

  test("leaves own gear when it is banned, and an opponent draws none", () => {
    const played = fight(config, [{ gear: ["Axe"] }], { opponents: [{}], patch: { ban: ["Axe", "Club"] } });
    expect(played.state.fighters.map(({ gear }) => gear)).toEqual([[1], []]);
  });

  test.each([
    [{ gear: ["Axe", "Club"] }, {}, '/players/0/gear: This gear takes 3 places in the slot "hand", which holds 2.'],
    [{ gear: ["Clb"] }, {}, '/players/0/gear/0: Unknown item "Clb". Did you mean "Club"?'],
    [{ hp: 0 }, {}, "/players/0/hp: Expected a number from 1"],
    [{ mihgt: 1 }, {}, 'Unknown field "mihgt". Did you mean "might"?'],
    [{}, { slots: {} }, "/config/items/0/places: The item takes 2 places"],
    [{}, { canUse: "chance(0.5)" }, "may not depend on chance"],
    [{}, { canUse: "b.might" }, 'Unknown name "b"'],
    [{ might: 0 }, { canUse: "1 / a.might" }, 'This divides by zero. It happens for "A" and the item "Axe".'],
  ])("%j with %j is refused", (player, changes, message) => {
    expect(attempt(() => fight({ ...config, ...changes }, [player, {}]))).toContain(message);
  });
});

test.each([
  [{ stats: { atk: 1 } }, '/config/stats: Expected a stat named "hp"'],
  [{ stats: { hp: 1, slot: 1 } }, '/config/stats/slot: "slot" is reserved.'],
  [{ stats: { hp: { defualt: 1 } } }, '/config/stats/hp/defualt: Unknown field "defualt". Did you mean "default"?'],
  [{ stats: { hp: { default: 5, min: 10 } } }, "/config/stats/hp: The default does not fit."],
  [{ stats: { hp: 1, d: { type: "dice", default: "1000000000d6" } } }, "Expected at most 1,000 dice"],
  [{ stats: { hp: 1, d: { type: "dice", default: "8-3" } } }, "a range with its lower end first"],
  [{ stats: { hp: 1, kind: { default: "x", stack: "add" } } }, "Gear can only replace a text stat."],
  [{ options: { true: 1 } }, '"true" is a word of the formulas.'],
  [{ options: { min: 1 } }, '/config/options/min: "min" is a function.'],
  [{ options: { maxTurns: 1 } }, '"maxTurns" is a field of the request.'],
  [{ options: { x: 1 }, tables: { x: { rows: {} } } }, '/config/tables/x: "x" is an option too.'],
  [{ tables: { x: { rows: { a: 1, b: { c: 1 } } } } }, "Expected every row to be a number, or every row"],
  [{ strike: "b.hp -= 1" }, 'Expected "damage" or "strike", but got both.'],
  [{ damage: null }, 'Expected "damage" or "strike", to say what a strike does'],
  [{ order: { wait: 1, priority: 1 } }, 'An order with "wait" has no "strikes" or "priority".'],
])("the config %j is refused", (config, message) => {
  expect(attempt(() => fight({ damage: 1, ...config }))).toContain(message);
});

describe("the built-in game", () => {
  test("has six classes and 24 items, none of them far ahead", () => {
    const { standings, effects } = tournament({ game: "duel", seed: 1, rounds: 20_000, effects: true });
    expect(standings.map(({ score }) => Math.abs(score.estimate - 0.5) < 0.05)).toEqual(Array(6).fill(true));
    expect(effects.map(({ score }) => Math.abs(score.estimate) < 0.04)).toEqual(Array(24).fill(true));
  });

  test("gives whatever a config without stats leaves out, and nothing to one with them", () => {
    const changed = battle({ game: "duel", config: { damage: "a.atk * critBonus + extra", options: { extra: 1 } } });
    expect(attempt(() => battle({ game: "duel", config: { options: { critbonus: 3 } } }))).toContain('"critBonus"?');
    expect(changed.request.config.items).toHaveLength(24);
    expect(battle(changed.request as never)).toEqual(changed);
    const own = battle({ game: "duel", config: { stats: { hp: 3 }, damage: 1 } });
    expect(own.request).toMatchObject({
      config: { items: [], options: {} },
      players: [{ name: "Player 1", hp: 3 }, {}],
    });
  });
});
