import fc from "fast-check";
import { expect, test } from "vitest";
import { gear } from "../../src/domain/games/gear/index.ts";
import { opening, outcome, seatAt, take } from "../../src/domain/games/gear/rules/draft.ts";
import { bestPicks } from "../../src/domain/games/gear/rules/optimal.ts";
import { PREFERENCES, shortlist } from "../../src/domain/games/gear/rules/preferences.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { tournament } from "../../src/index.ts";
import { characters, gearConfigs } from "../support/gear.ts";
import { problemsOf } from "../support/problems.ts";
import { covers, MIRROR_16, MIRROR_30, withConfig } from "./support.ts";

const exact = (request) => tournament({ ...request, rounds: "exact" });

test.each([
  [{}, [0.84140859, 0.04114635, 0.11744505]],
  [{ overflow: "discard" }, [0.86860015, 0.04161464, 0.08978521]],
  [{ minDamage: 0 }, [0.71790709, 0.20242258, 0.07967033]],
])("gives the known odds for %j", (config, [wins, draws, losses]) => {
  const { rounds, battles, seats } = exact(withConfig(MIRROR_16, config));
  expect([rounds, battles]).toEqual([8008, 8008]);
  expect(seats[0].wins / battles).toBeCloseTo(wins, 8);
  expect(seats[0].draws / battles).toBeCloseTo(draws, 8);
  expect(seats[0].losses / battles).toBeCloseTo(losses, 8);
  const { estimate } = seats[0].score;
  expect(estimate).toBeCloseTo(wins + draws / 2, 7);
  expect(seats[0].score).toEqual({ estimate, low: estimate, high: estimate });
});

function subsets(items: number[], size: number): number[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));
}

/** Follows every tie-break of every deal by the readable rules. */
function byTheRules({ config, players }) {
  const seatings =
    players.length === 1 ? [[0, 0]] : subsets([...players.keys()], 2).flatMap((two) => [two, two.toReversed()]);
  const odds = { seat: 0, wins: players.map(() => 0), taken: config.items.map(() => [0, 0]) };
  function follow(match, seating, state, chance) {
    const result = outcome(state);
    if (result) {
      odds.seat += chance * result.shares[0];
      if (result.winner !== null) odds.wins[seating[result.winner]] += chance;
      for (const { item, seat } of state.picks) odds.taken[item][seat] += chance;
      return;
    }
    const seat = seatAt(state.picks.length, config.order);
    const { bot } = match.players[seat];
    const picks = bot === "optimal" ? bestPicks(config, state) : shortlist(PREFERENCES[bot], config, state, seat).items;
    for (const pick of picks) follow(match, seating, take(match, state, pick), chance / picks.length);
  }
  const inPlay = [...config.items.keys()].filter((item) => !config.banned?.includes(item));
  for (const pool of subsets(inPlay, config.poolSize)) {
    for (const seating of seatings) {
      const match = { config, players: seating.map((entrant) => players[entrant]) };
      follow(match, seating, opening(match, pool), 1);
    }
  }
  return odds;
}

test("agrees with the readable rules for every bot and option", { tags: "slow" }, () => {
  const fields = fc.oneof(
    characters(Object.keys(gear.bots), 1, 3),
    ...["classic", "power"].map((bot) => characters([bot], 1, 3)),
  );
  const property = fc.property(gearConfigs({ mostItems: 10, mostPool: 5 }), fields, (config, players) => {
    const items = config.items.slice(0, config.poolSize + 2);
    const result = exact({ players, config: { ...config, items } });
    const odds = byTheRules(result.request);
    expect(result.seats[0].score.estimate).toBeCloseTo(odds.seat / result.battles, 7);
    for (const { entrant, wins } of result.standings) expect(wins).toBeCloseTo(odds.wins[entrant], 5);
    for (const { item, taken } of result.items) {
      for (const seat of [0, 1]) expect(taken[seat]).toBeCloseTo(odds.taken[item][seat], 5);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("solves ten items that are all alike, and a random bot, without following every order", () => {
  const items = Array.from({ length: 10 }, (_, item) => ({ name: `Boot ${item}`, slot: "foot", attack: 1 }));
  expect(exact({ players: [{}], config: { items } }).drawRate.estimate).toBe(1);
  const random = exact({ players: [{ bot: "random" }], config: { items: MIRROR_16.config.items.slice(0, 11) } });
  expect(random.seats[0].score.estimate).toBeCloseTo(0.5, 7);
});

test.each([0, 1, 2])("a patch that bans an item and adds %i is solved for both versions", (count) => {
  const [banned, ...kept] = MIRROR_16.config.items;
  const added = Array.from({ length: count }, () => ({ name: "Long Pike", slot: "hand", attack: 6 }));
  const { patch, items } = exact({ ...MIRROR_16, patch: { ban: [banned.name], add: added } });
  const alone = exact(withConfig(MIRROR_16, { items: [...kept, ...added] }));
  expect(patch.seats[0].before).toEqual(exact(MIRROR_16).seats[0].score);
  expect(patch.seats[0].after).toEqual(alone.seats[0].score);
  expect(patch.seats[0].change.low).toBe(patch.seats[0].change.high);
  expect(items.map(({ taken }) => taken)).toEqual([[0, 0], ...alone.items.map(({ taken }) => taken)]);
});

test("a part of the deals gives a fair estimate, and bounds that are certain", () => {
  const plan = planTournament(BUILT_IN_GAMES, { ...MIRROR_30, rounds: "exact" });
  expect(plan.rounds).toBe(30_045_015);
  const { rounds, seats, examples } = plan.result(plan.play(1000, 301_000));
  expect(rounds).toBe(300_000);
  expect(seats[0].score.estimate).toBeCloseTo(0.8017, 1.6);
  expect(covers(seats[0].score, 0.8017)).toBe(true);
  expect(seats[0].score.high - seats[0].score.low).toBeCloseTo(1 - rounds / plan.rounds, 6);
  expect(examples.length).toBeGreaterThan(0);
});

test("too many deals are refused with their count", () => {
  const items = Array.from({ length: 100 }, (_, item) => ({ name: `Boot ${item}`, slot: "foot", attack: item }));
  expect(problemsOf(() => exact({ config: { items } }))).toEqual([
    { pointer: "/rounds", detail: expect.stringContaining("17,310,309,456,440 deals") },
  ]);
  const oneVastDeal = { players: [{ bot: "random" }], config: { items: items.slice(0, 30), poolSize: 30 } };
  expect(problemsOf(() => exact(oneVastDeal))[0].pointer).toBe("/rounds");
});
