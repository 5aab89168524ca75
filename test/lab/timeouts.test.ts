import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { reportMarkdown } from "../../src/formats/report/markdown.ts";
import { tournament, tune } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";

const STALEMATE = { ...readCase("faults/timeouts-pass-gate.json"), rounds: 200 };
const config = { stats: { hp: 30, atk: 5, def: 0 }, damage: "max(0, a.atk + 1d6 - b.def)", maxTurns: 20 };
const duel = (request) => tournament({ game: "duel", seed: "s", rounds: 200, config, ...request });
const verdicts = ({ bands }) => bands.checks.map(({ band, name, verdict }) => `${band} ${name} ${verdict}`);
const WALL = { name: "Wall", hp: 9000, atk: -6 };

test("a gate fails where fights time out, and calls nobody even", () => {
  const result = tournament(STALEMATE);
  expect(result.bands.verdict).toBe("outside");
  expect(verdicts(result)).toEqual([
    "timeoutRate All battles outside",
    "playerScore Giant undecided",
    "playerScore Weakling undecided",
  ]);
  expect(result.findings[0]).toMatch(/^Outside a band: 100.0% of battles never end.* 0% to 5%.*Giant and Weakling/);
  expect(result.findings.join()).not.toMatch(/\beven\b|equal|more rounds/);
  expect(result.request.bands).toEqual(STALEMATE.bands);
});

test("with no gate, the timeouts still lead", () => {
  const { bands, findings } = tournament({ ...STALEMATE, bands: undefined });
  expect(bands).toBeUndefined();
  expect(findings[0]).toMatch(/^100.0% of battles never end/);
  expect(findings.join()).not.toMatch(/\beven\b/);
});

test("a band of one's own replaces the default, in either direction", () => {
  const under = (timeoutRate) => tournament({ ...STALEMATE, bands: { ...STALEMATE.bands, timeoutRate } });
  expect(under([0, 1]).bands.verdict).toBe("inside");
  expect(under([0, 0.5]).findings[0]).toMatch(/never end.* 0% to 50%/);
  const { findings } = duel({ bands: { timeoutRate: [0.2, 1] } });
  expect(findings[0]).toMatch(/^Outside a band: the share of timeouts is 0.0%/);
});

test("in a gauntlet each encounter is checked, and the others keep their verdicts", () => {
  const rats = Array.from({ length: 29 }, (_, at) => ({ name: `Rat ${at}`, hp: 1 }));
  const result = duel({ players: [{ name: "Ann" }], opponents: [...rats, WALL], bands: { encounterScore: [0.4, 1] } });
  expect(verdicts(result).filter((line) => !line.endsWith(" inside"))).toEqual([
    "timeoutRate Ann against Wall outside",
    "encounterScore Ann against Wall undecided",
  ]);
  expect(result.findings[0]).toContain("100.0% of the battles of Ann against Wall never end");
  expect(result.findings.slice(1).join()).not.toContain("Wall");
});

test("a large field does not hide an entrant that nobody can kill", () => {
  const players = [WALL, ...Array.from({ length: 49 }, (_, at) => ({ name: `P${at}` }))];
  const result = duel({ players, rounds: 30, bands: { playerScore: [0.1, 0.9] } });
  expect(result.endings.timeout / result.battles).toBeLessThan(0.05);
  expect(verdicts(result).slice(0, 2)).toEqual(["timeoutRate Wall outside", "playerScore Wall undecided"]);
});

test("a share near 5% fails a gate only by rare luck, and adds no check otherwise", { tags: "slow" }, () => {
  // Both fighters are stuck in one fight of 20.
  const rules = {
    stats: { hp: 1 },
    start: "a.stuck = chance(sqrt(0.05))",
    strike: "if (!a.stuck) b.hp = 0",
    maxTurns: 1,
  };
  const opponents = [{ name: "Dummy", hp: 1 }];
  const gates = Array.from({ length: 100 }, (_, seed) => {
    const request = { seed, players: [{}], opponents, bands: { encounterScore: [0, 1] } };
    return duel({ ...request, config: rules }).bands;
  });
  expect(gates.filter(({ verdict }) => verdict !== "inside").length).toBeLessThanOrEqual(5);
  expect(gates.every(({ verdict, checks }) => checks.length === (verdict === "inside" ? 1 : 2))).toBe(true);
});

test("a game whose timeouts are draws has no default", () => {
  const request = { game: "soccer", seed: "s", rounds: 20, config: { maxTicks: 60 }, bands: { seatScore: [0, 1] } };
  const { bands, endings, battles } = tournament(request);
  expect([endings.timeout, bands.verdict]).toEqual([battles, "inside"]);
});

test("a tuning makes the fights end, or else leads with them", { tags: "slow" }, () => {
  const opponents = [{ name: "Slime", hp: 100, atk: 0, def: 6 }];
  const request = { game: "duel", seed: "s", config, players: [{ hp: 100 }], opponents };
  const mended = tune({ ...request, bands: { encounterScore: [0.4, 0.9] } }, { workBudget: 2e6 });
  expect([mended.before.bands.verdict, mended.found]).toEqual(["outside", true]);
  expect(mended.after.seats[0].timeouts / mended.after.battles).toBeLessThan(0.05);
  expect(mended.findings.join()).toContain("the share of timeouts goes from");

  const stuck = tune({ ...STALEMATE, tuning: { maxChange: 0.01 } }, { workBudget: 1e7 });
  expect(stuck.found).toBe(false);
  expect(stuck.findings[0]).toContain("never end");
  expect(stuck.findings.join()).toContain('Let "maxTurns" vary');
});

test("a stored result's report shows the default band, which its request does not have", () => {
  const stored = JSON.parse(readFileSync("test/fixtures/v3/result/timeouts.json", "utf8"));
  expect(reportMarkdown(stored)).toMatch(/Timeout rate \| outside .* 0% to 5%/);
});

test("a party has the same default", () => {
  const request = { game: "party", seed: "s", rounds: 50, config: { maxTurns: 1 }, bands: { drawRate: [0, 1] } };
  expect(tournament(request).bands.checks[0]).toMatchObject({ band: "timeoutRate", verdict: "outside" });
});
