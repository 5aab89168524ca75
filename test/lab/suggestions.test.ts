import { expect, test } from "vitest";
import { gear } from "../../src/domain/games/gear/index.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { setupOf } from "../../src/domain/lab/tournament.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { tournament } from "../../src/index.ts";
import { covers, expectAbout95, MIRROR_16, seeds, withConfig } from "./support.ts";

const trueScore = (request, config, seat = 0) =>
  tournament({ ...request, rounds: "exact", patch: { config } }).seats[seat].score.estimate;

test.each([
  [{}, 0],
  [{ minDamage: 0 }, 0],
  [{ seatBonus: [{}, { attack: 12 }] }, 1],
])("with %j, the suggested bonus evens out seat %i", (config, seat) => {
  const request = { ...withConfig(MIRROR_16, config), rounds: 200_000 };
  const { suggestions, findings } = tournament(request);
  expect(Math.abs(trueScore(request, suggestions[0].config, seat) - 0.5)).toBeLessThan(0.025);
  expect(findings[0]).toMatch(`Seat ${seat} is favoured`);
  expect(findings[1]).toMatch(
    `Try a bonus of ${suggestions[0].config.seatBonus[1 - seat].defense} defense for seat ${1 - seat}`,
  );
});

test("half a point is put in whole numbers, but only where every margin is whole", () => {
  const about = (changes) => {
    const { request } = tournament({ ...MIRROR_16, rounds: 1, ...changes });
    return gear.remedies(setupOf(request), 0).handicap(7.5).about;
  };
  expect(about({})).toBe("a bonus of 7.5 defense for seat 1 (in whole numbers: 7, and the win on a tie)");
  expect(about({ players: [{ attack: 0.25 }, {}] })).toBe("a bonus of 7.5 defense for seat 1");
});

test("snake order is suggested where it helps", () => {
  const items = seeds(12).map((attack) => ({ name: `Boot ${attack}`, slot: "foot", attack }));
  const { suggestions } = tournament({ seed: 1, players: [{}], config: { items, poolSize: 8 } });
  expect(suggestions.map(({ config }) => config)).toContainEqual({ order: "snake" });
});

test("a suggestion's interval is not flattered by the search", { tags: "slow" }, () => {
  const truths = new Map();
  const covered = seeds(400).map((seed) => {
    const [{ config, score }] = tournament({ ...MIRROR_16, seed, rounds: 100 }).suggestions;
    const key = JSON.stringify(config);
    if (!truths.has(key)) truths.set(key, trueScore(MIRROR_16, config));
    return covers(score, truths.get(key));
  });
  expectAbout95(covered);
});

test("a fair game and an unfinished run get none", () => {
  expect(tournament({ seed: 1, players: [{ bot: "random" }] }).suggestions).toBeUndefined();
  const plan = planTournament(BUILT_IN_GAMES, MIRROR_16);
  expect(plan.result(plan.play(0, 1000)).suggestions).toBeUndefined();
});
