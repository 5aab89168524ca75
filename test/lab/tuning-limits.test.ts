/** @module-tag slow */
import { describe, expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { limitsOf } from "../../src/domain/lab/tuning/order.ts";
import { parametersOf } from "../../src/domain/lab/tuning/parameters.ts";
import { gameOf } from "../../src/domain/request.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";
import { createEvenmatch } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";
import { problemsOf } from "../support/problems.ts";
import { highCard } from "../support/toy.ts";

const { tournament, tune } = createEvenmatch({ games: [highCard] });
const SMALL = { workBudget: 3_000_000 };

/** Two boots a tier. Boot 1 has a slip of the fingers. */
const boots = [4, 40, 5, 5, 6, 6, 7, 7, 8, 8].map((attack, at) => ({
  name: `Boot ${at}`,
  slot: "foot",
  attack,
  tags: { tier: 1 + (at >> 1) },
}));
const slipped = {
  seed: 1,
  players: [{ bot: "random" }],
  config: { items: boots, poolSize: 6 },
  bands: { itemEffect: [-0.38, 0.38] },
};

test("an item outside its band is moved towards it, and nothing else is touched", () => {
  const { found, edits } = tune(slipped, SMALL);
  expect([found, edits]).toMatchObject([true, [{ name: "Boot 1", field: "attack", from: 40 }]]);
  expect(edits[0].to).toBeLessThan(12);
});

test("of two stats that would each do, it mends the one that is out of line with its peers", () => {
  const items = [4, 4, 5, 5, 6, 6, 7, 30].map((attack, at) => ({
    name: `Boot ${at}`,
    slot: "foot",
    attack,
    defense: 20,
  }));
  const { found, edits } = tune({ ...slipped, config: { items, poolSize: 6 } }, SMALL);
  expect([found, edits]).toMatchObject([true, [{ name: "Boot 7", field: "attack" }]]);
});

test("of the players in lopsided matchups, it edits the one who is in them all", () => {
  const players = [10, 11, 12, 30].map((attack) => ({ attack }));
  const { found, edits } = tune(
    { seed: 1, players, bands: { matchupScore: [0.3, 0.7] }, tuning: { vary: ["players"] } },
    SMALL,
  );
  expect([found, edits]).toMatchObject([true, [{ index: 3, field: "attack" }]]);
});

test("an undecided run after the search plays on, with the work that is left", { tags: "slow" }, () => {
  // The only edit brings seat 0's score to just inside the band.
  const request = { ...readCase("mirror-16.json"), tuning: { vary: ["order"] } };
  const snake = { ...request, rounds: "exact", config: { ...request.config, order: "snake" } };
  const { estimate } = tournament(snake).seats[0].score;
  const { found, before, after } = tune({ ...request, bands: { seatScore: [0.3, estimate + 0.002] } }, SMALL);
  expect(found).toBe(true);
  expect(after.rounds).toBeGreaterThan(10 * before.rounds);
});

describe("the limits of a tuning", () => {
  const ladder = boots.map((boot, at) => ({ ...boot, attack: 2 + at, defense: 1 + (at >> 1) }));
  const uneven = { seed: 1, players: [{}], config: { items: ladder, poolSize: 6 }, bands: { seatScore: [0.4, 0.6] } };

  test("`maxEdits` caps how many values change", { tags: "slow" }, () => {
    expect(tune(uneven, SMALL).edits.length).toBeGreaterThan(1);
    expect(tune({ ...uneven, tuning: { maxEdits: 1 } }, SMALL).edits).toHaveLength(1);
  });

  test("`maxChange` caps how far each goes", () => {
    const players = [{ attack: 20 }, { attack: 40 }];
    const request = {
      seed: 1,
      players,
      bands: { playerScore: [0.35, 0.65] },
      tuning: { vary: ["players"], maxChange: 0.25, ranges: {} },
    };
    const { edits } = tune(request, SMALL);
    const attacks = edits.filter(({ field }) => field === "attack");
    expect(edits.length).toBeGreaterThan(0);
    expect(attacks.filter(({ from, to }) => Math.abs(to - from) > 0.25 * from)).toEqual([]);
    expect(tune({ ...slipped, tuning: { maxChange: 0.25 } }, SMALL).found).toBe(false);
  });

  test("`keepOrder` leaves no lower tier above a higher one that it was not above before", { tags: "slow" }, () => {
    const inversions = ({ tuned: { config } }) =>
      config.items.flatMap((low, at) =>
        config.items.filter(
          (high, other) =>
            low.tags.tier < high.tags.tier &&
            (low.attack > high.attack || low.defense > high.defense) &&
            ladder[at].attack <= ladder[other].attack,
        ),
      );
    expect(inversions(tune(uneven, SMALL))).not.toEqual([]);
    const kept = tune({ ...uneven, tuning: { keepOrder: "tier" } }, SMALL);
    expect(kept.edits.length).toBeGreaterThan(0);
    expect(inversions(kept)).toEqual([]);
  });

  test.each([
    [{ keepOrder: "teir" }, "/tuning/keepOrder", '"tier"'],
    [{ ranges: { config: { poolSize: [40, 50] } } }, "/tuning/ranges/config/poolSize", "from 2 to 30"],
    [{ lock: ["Boot 1"], ranges: { "Boot 1": { attack: [0, 9] } } }, "/tuning/lock", "cannot be moved"],
    [
      { maxEdits: 1, ranges: { "Boot 1": { attack: [0, 9] }, "Boot 2": { attack: [0, 1] } } },
      "/tuning/maxEdits",
      "at least 2",
    ],
  ])("%j is refused", (tuning, pointer, cause) => {
    expect(problemsOf(() => tune({ ...slipped, tuning }))).toEqual([
      { pointer, detail: expect.stringContaining(cause) },
    ]);
  });
});

test.each([
  ["tune-range-ignored.json", "poolSize"],
  ["tune-range-ignored-soccer.json", "maxTicks"],
])("%s is found only with its value in its range", (file, option) => {
  const request = readCase(file);
  const [least, most] = request.tuning.ranges.config[option];
  const { found, tuned, findings } = tune(request, SMALL);
  const holds = tuned.config[option] >= least && tuned.config[option] <= most;
  expect(holds || (!found && findings[0].startsWith("The ranges cannot be kept"))).toBe(true);
});

describe("any kind of field is tuned", () => {
  const fair = { game: "high-card", seed: 1, bands: { seatScore: [0.42, 0.58] } };

  test("a number, at its own step", { tags: "slow" }, () => {
    const { found, edits } = tune({ ...fair, config: { headStart: 2.125 }, tuning: { vary: ["headStart"] } }, SMALL);
    expect([found, edits]).toMatchObject([true, [{ from: 2.125, to: 0.875, steps: 10 }]]);
  });

  test("a boolean", { tags: "slow" }, () => {
    const { found, edits } = tune({ ...fair, config: { doubled: true }, tuning: { vary: ["doubled"] } }, SMALL);
    expect([found, edits]).toMatchObject([true, [{ from: true, to: false, steps: 1 }]]);
  });

  test("an opponent's dice, and an option that a request declares", { tags: "slow" }, () => {
    const config = {
      stats: { hp: 30, blow: { type: "dice", default: "1d6+3" } },
      options: { rage: { default: 1, min: 0, max: 4, step: 0.5 } },
      damage: "roll(a.blow) * (a.hp > 30 ? rage : 1)",
    };
    const gauntlet = { game: "duel", seed: 1, players: [{}], config, bands: { encounterScore: [0.3, 0.7] } };
    const dice = tune(
      {
        ...gauntlet,
        opponents: [{ name: "Ogre", blow: "1d6+13" }],
        tuning: { vary: ["opponents"], ranges: { Ogre: { hp: [30, 30] } } },
      },
      SMALL,
    );
    expect([dice.found, dice.edits]).toMatchObject([
      true,
      [{ kind: "opponent", to: expect.stringMatching(/^1d6\+[34]$/) }],
    ]);
    const option = tune({ ...gauntlet, opponents: [{ hp: 36 }], tuning: { vary: ["rage"] } }, SMALL);
    expect(option.tuned.config.options.rage).toMatchObject({ default: option.edits[0].to, step: 0.5 });
  });
});

describe("what a duel opens", () => {
  const items = ["1d6+1", "1d8", "2d6", "1d8+2", "1d8+40"].map((blow, at) => ({
    name: `Club ${at}`,
    slot: "hand",
    blow,
    tier: 1 + (at >> 1),
  }));
  const config = { stats: { hp: 30, tier: 0, blow: { type: "dice", default: "1d4" } }, damage: "roll(a.blow)", items };
  function opened(fields) {
    const given = { game: "duel", players: [{}], opponents: [{}], config, ...fields };
    const { request } = tournament({ ...given, rounds: 1 });
    const parameters = parametersOf(gameOf(BUILT_IN_GAMES, given), request).filter(({ field }) => field === "blow");
    const limits = limitsOf(gameOf(BUILT_IN_GAMES, given).fields, request, parameters);
    return parameters.map((parameter, at) => {
      const { least, most } = limits(
        parameters.map(() => 0),
        at,
      );
      return { ...parameter, ends: [least, most].map(parameter.valueAt) };
    });
  }

  test("`maxChange` and `keepOrder` go by the mean roll of dice", () => {
    expect(opened({ tuning: { maxChange: 0.25 } })[0].ends).toEqual(["1d6", "1d6+2"]);
    expect(opened({ tuning: { keepOrder: "tier" } })[0].ends).toEqual(["1d6-1", "1d6+3"]);
  });

  test("one mistyped value does not set the scale of its column", () => {
    expect(opened({})[0]).toMatchObject({ scale: 7 });
  });

  test("without `vary`, the bands say which lists open", () => {
    const kinds = (bands) => [...new Set(opened({ bands }).map(({ kind }) => kind))];
    expect(kinds({ encounterScore: [0.4, 0.6] })).toEqual(["opponent"]);
    expect(kinds({ encounterScore: [0.4, 0.6], itemEffect: [-0.1, 0.1] })).toEqual(["opponent", "item"]);
    expect(kinds({ playerScore: [0.4, 0.6] })).toEqual(["player"]);
  });
});

test("any plan can do any task, in any order, and a longer trial goes on from a shorter one", () => {
  const [own, other] = [0, 1].map(() => planTuning(BUILT_IN_GAMES, slipped, SMALL.workBudget));
  const played = new Map();
  const staged = own.stages();
  let stage = staged.next();
  while (!stage.done) {
    for (const { purpose, edits, from, to } of stage.value) {
      const key = JSON.stringify([purpose, edits]);
      played.set(key, [...(played.get(key) ?? []), [from, to]]);
    }
    stage = staged.next(structuredClone(stage.value.toReversed().map(other.evaluate).reverse()));
  }
  expect(stage.value).toEqual(own.run());
  const all = [...played.values()].flat().reduce((sum, [from, to]) => sum + to - from, 0);
  const distinct = [...played.values()].reduce((sum, ranges) => sum + Math.max(...ranges.flat()), 0);
  expect(all).toBeLessThan(1.05 * distinct);
});
