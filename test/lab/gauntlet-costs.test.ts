import { describe, expect, test } from "vitest";
import { OverrunError, withinBudget } from "../../src/domain/core/work.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { differencesIn } from "../../src/formats/sheets/compare.ts";
import { tournament, tune } from "../../src/index.ts";

const CAMPAIGN = {
  game: "duel",
  seed: "steps",
  rounds: 200,
  config: { stats: { hp: 30, level: 1 }, damage: "a.level + 1d6" },
  players: [{ name: "Hero" }],
  opponents: [
    { name: "Rat", hp: 5, playersAt: { level: 1 } },
    { name: "Ogre", hp: 90, playersAt: { level: 2 } },
    { name: "King", hp: 900, playersAt: { level: 3 } },
  ],
};

const planWith = (config, rest = {}) =>
  planTournament(BUILT_IN_GAMES, { ...CAMPAIGN, config: { ...CAMPAIGN.config, ...config }, ...rest });

describe("a gauntlet's work", () => {
  test("has more for an encounter's result than for a matchup's, and more with each metric", () => {
    const threePairs = planWith({}, { players: [{}, {}, {}], opponents: undefined });
    expect(planWith({}).resultWork).toBeGreaterThan(2 * threePairs.resultWork);
    expect(planWith({ metrics: { left: "a.hp" } }).resultWork).toBeGreaterThan(planWith({}).resultWork);
  });

  test("counts the bins of metrics that are widely spread", () => {
    const metrics = Object.fromEntries(Array.from({ length: 14 }, (_, at) => [`x${at}`, "a.x"]));
    const [narrow, wide] = ["1d6", "(2 * 1d2 - 3) * 2 ** (1d49 - 20)"].map((x) =>
      planWith({ start: `a.x = ${x}`, metrics }),
    );
    expect(withinBudget(30_000, () => narrow.run()).rounds).toBe(200);
    expect(() => withinBudget(30_000, () => wide.run())).toThrow(OverrunError);
  });
});

test("a huge gauntlet keeps its means among wins only overall", { tags: "slow" }, () => {
  const rows = (count, hp) => Array.from({ length: count }, (_, at) => ({ name: `${hp} ${at}`, hp: hp + (at % 7) }));
  const gauntlet = { ...CAMPAIGN, rounds: 2, players: rows(8, 30), opponents: rows(900, 20) };
  const kept = tournament(gauntlet);
  const huge = tournament({ ...gauntlet, config: { ...CAMPAIGN.config, metrics: { turns: "turn" } } });
  expect(kept.encounters[0].whenWon.hpLeft.estimate).toBeGreaterThan(0);
  expect(huge.encounters.filter(({ whenWon, quantiles }) => whenWon ?? quantiles)).toEqual([]);
  expect(huge.metrics.hpLeft).toEqual(kept.metrics.hpLeft);
  expect(huge.encounters.map(({ margin }) => margin)).toEqual(kept.encounters.map(({ margin }) => margin));
});

describe("a campaign's findings", () => {
  test.each([
    [[90, 5], "The first value of Ogre's hp at which Hero clearly scores 90%: Ogre at 5."],
    [[90, 80], "At no swept value of Ogre's hp does Hero clearly score 90% against Ogre."],
  ])("on a sweep of one opponent through %j name no other", (values, finding) => {
    const sweep = { list: "opponents", row: "Ogre", field: "hp", values };
    expect(tournament({ ...CAMPAIGN, sweep }).findings).toContain(finding);
  });

  test("tell a patch's effect on the only entrant once", () => {
    const { findings } = tournament({ ...CAMPAIGN, patch: { players: { Ogre: { hp: 5 } } } });
    expect(findings.filter((finding) => finding.startsWith("The patch moves"))).toHaveLength(1);
  });

  test("follow a tuning's failure at once with what is still outside", () => {
    const tuning = { lock: ["Hero", "King", "Rat"], ranges: { Ogre: { hp: [5, 5] } } };
    const { edits, findings } = tune(
      { ...CAMPAIGN, bands: { encounterScore: [0.8, 1] }, tuning },
      { workBudget: 200_000 },
    );
    expect(edits).toHaveLength(1);
    expect(findings[1]).toMatch(/^Outside a band: Hero against King/);
  });

  test("say when playersAt keeps a patch from being played", () => {
    const patch = { players: { Hero: { level: 9 } } };
    const unplayed = expect.stringContaining("a player's level is never played");
    expect(tournament({ ...CAMPAIGN, patch }).findings).toContainEqual(unplayed);
    const opponents = [...CAMPAIGN.opponents, { name: "Bat" }];
    expect(tournament({ ...CAMPAIGN, opponents, patch }).findings).not.toContainEqual(unplayed);
  });
});

test("two versions of an opponents' sheet differ by their values, whatever the order of their columns", () => {
  const rat = (playersAt) => [{ name: "Rat", playersAt }];
  expect(differencesIn("opponents", rat({ level: 1, hp: 9 }), rat({ hp: 9, level: 1 }))).toEqual([]);
  expect(differencesIn("opponents", rat({ level: 1, hp: 9 }), rat({ hp: 9, level: 2 }))).toEqual([
    { list: "opponents", kind: "changed", name: "Rat", field: "playersAt level", from: 1, to: 2 },
  ]);
});

test("a tuning leaves a far too strong opponent what the band allows, and not nothing", { tags: "slow" }, () => {
  const { found, edits } = tune({ ...CAMPAIGN, bands: { encounterScore: [0.8, 1] } }, { workBudget: 25_000_000 });
  expect(found).toBe(true);
  expect(edits.find(({ name }) => name === "King").to).toBeGreaterThanOrEqual(25);
});

test("a tuning that is short of work leaves every fighter some hit points", { tags: "slow" }, () => {
  const { edits } = tune({ ...CAMPAIGN, bands: { encounterScore: [0.8, 1] } }, { workBudget: 2_000_000 });
  const left = edits.filter(({ field }) => field === "hp").map(({ to }) => to);
  expect(left).not.toEqual([]);
  expect(Math.min(...left)).toBeGreaterThanOrEqual(1);
});
