/** @module-tag slow */
import { describe, expect, test } from "vitest";
import { versionsIn } from "../../bench/slip-games.ts";
import { Stream, seedKey } from "../../src/domain/core/random.ts";
import { unspent, withinBudget } from "../../src/domain/core/work.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { ShortTrials } from "../../src/domain/lab/suspects/trials.ts";
import { meaningsOf } from "../../src/domain/lab/suspects/typos.ts";
import { designOf, resolveTournament } from "../../src/domain/lab/tournament.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { reportMarkdown } from "../../src/formats/report/markdown.ts";
import { tablesOf } from "../../src/formats/tables.ts";
import { defineGame, tournament, tune } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";
import { inShards, soFar } from "./support.ts";

const SWAP = { ...readCase("advice/07-swap-half-mended.json"), rounds: 2000 };
const OPTION = { ...readCase("advice/04-wrong-option.json"), rounds: 2000 };
const TIER = { ...readCase("advice/06-tune-passes-tier-mistake.json"), rounds: 3000 };
const GAUNTLET = { ...readCase("advice/08-gauntlet-edits-innocent-monsters.json"), rounds: 2000 };
const BUDGET = { workBudget: 4_000_000 };

const cellsOf = (rows) => rows.map(({ name, field, to, suggested = to }) => `${name} ${field} ${suggested}`);
const versionOf = (game: string, title: string) => ({
  ...versionsIn(`bench/slips/${game}.json`, "test").find((version) => version.title.startsWith(title)).request,
  rounds: 1500,
});

test.each([
  [5510, 510, "repeated"],
  [160, 60, "extra"],
  [51, 510, "point"],
  [15, 0.15, "percent"],
  [0.07, 7, "percent"],
  [19, 91, "transposed"],
  [18, 118, "dropped"],
  ["11d10", "1d10", "repeated"],
  ["6d2+1", "2d6+1", "dice"],
  ["3-88", "3-8", "repeated"],
])("%s may have been meant as %s", (typed, value, shape) => {
  expect(meaningsOf(typed)).toContainEqual({ value, shape });
});

describe("suspects", () => {
  test("are named as edits are", () => {
    const why = expect.stringMatching(/changed places\. With that put right, on the same rolls, the score of Knight/);
    expect(tournament(SWAP).suspects).toEqual([
      { kind: "player", index: 0, name: "Knight", field: "atk", value: 14, suggested: 60, why },
      { kind: "player", index: 0, name: "Knight", field: "def", value: 60, suggested: 14, why },
    ]);
  });

  test("do not depend on how the rounds are shared out", { tags: "slow" }, () => {
    expect(inShards(OPTION, [1, 700, 33])).toEqual(tournament(OPTION));
  });

  test("change no figure, and wait for the last round", () => {
    const { suspects, findings: _, request: __, ...figures } = tournament(SWAP);
    const { findings: ___, request: ____, ...unfinished } = soFar(SWAP);
    expect([suspects.length, figures]).toEqual([2, unfinished]);
  });

  test("keep within the work that the plan states", () => {
    const plan = planTournament(BUILT_IN_GAMES, OPTION);
    const tally = plan.play(0, plan.rounds);
    expect(withinBudget(plan.suspectsWork, () => plan.result(tally), 1).suspects).toHaveLength(1);
  });

  test.each(["gear", "duel"])("are none in the built-in %s", (game) => {
    expect(tournament({ game, seed: 1, rounds: 1500, effects: true }).suspects).toEqual([]);
  });

  test("are none where too few rounds show no symptom", () => {
    expect(tournament({ ...SWAP, rounds: 1 }).suspects).toEqual([]);
  });

  test("leave out a boss with several times the hit points, and an odd number that changes nothing", () => {
    const campaign = versionOf("campaign-boss", "As it is meant");
    const opponents = campaign.opponents.with(1, { ...campaign.opponents[1], level: 4400 });
    expect(tournament({ ...campaign, opponents, bands: undefined }).suspects).toEqual([]);
  });

  test("are those of the patched game", () => {
    const broken = { players: { Monk: { hp: 5555 } } };
    const mended = { players: { Knight: { atk: 60, def: 14 } } };
    expect(tournament({ ...SWAP, patch: mended }).suspects).toEqual([]);
    const players = SWAP.players.with(0, { ...SWAP.players[0], ...mended.players.Knight });
    expect(cellsOf(tournament({ ...SWAP, players, patch: broken }).suspects)).toEqual(["Monk hp 555"]);
  });

  test("leave out a banned row", () => {
    expect(tournament({ ...TIER, patch: { ban: ["Mythril Spear"] } }).suspects).toEqual([]);
  });

  test.each([
    ["campaign-boss", "Bandit hp", ["Dark Knight eva 0.06", "Bandit hp 380"], /chance\(\) is given 6/],
    ["monster-types", "Rules critChance", ["Rules critChance 0.06"], /chance\(\) is given 6/],
    ["level-table", "might 3", ["might 3 33"], /typed twice/],
    ["jrpg-shop", "Padded Vest", ["Padded Vest def", "Padded Vest hp"], /another tier's numbers/],
    ["no-bands", "Iron Skin", ["Iron Skin toughness"], /worth goes from/],
  ])("in %s find %s", (game, title, meant, why) => {
    const { suspects } = tournament(versionOf(game, title));
    expect(cellsOf(suspects).sort()).toEqual(meant.toSorted().map((cell) => expect.stringContaining(cell)));
    expect(suspects[0].why).toMatch(why);
  });

  test.each([
    ["Siren atk", "unit"],
    ["Cursed weak", "status"],
  ])("in a party find %s", { tags: "slow" }, (title, kind) => {
    const [first] = tournament({ ...versionOf("party-league", title), rounds: 200 }).suspects;
    expect([first.kind, `${first.name} ${first.field}`]).toEqual([kind, title]);
  });

  test("leave out a value that is common in a long list", { tags: "slow" }, () => {
    const stream = new Stream().enter(seedKey("catalogue"), 0).open(0, 0);
    const items = Array.from({ length: 300 }, (_, item) => {
      const slot = stream.pick(["head", "hand", "hand", "foot", "foot"]);
      const [attack, defense] = [slot === "head" ? 0 : stream.below(10), slot === "hand" ? 0 : stream.below(10)];
      return { name: `Item ${item}`, slot, attack, defense };
    });
    const suspectsIn = (list) => cellsOf(tournament({ seed: 1, rounds: 500_000, config: { items: list } }).suspects);
    expect(suspectsIn(items)).toEqual([]);
    const hand = items.findIndex(({ slot, attack }) => slot === "hand" && attack === 7);
    expect(suspectsIn(items.with(hand, { ...items[hand], attack: 77 }))).toEqual([`Item ${hand} attack 7`]);
  });

  test("take at most a fifth of a host's budget", () => {
    const plan = planTournament(BUILT_IN_GAMES, SWAP);
    const tally = plan.play(0, plan.rounds);
    expect(withinBudget(10_000, () => plan.result(tally, 50_000), 1).suspects).toEqual([]);
    expect(plan.result(tally, 10_000_000).suspects).toHaveLength(2);
  });

  test("are not charged for a pilot, which their trials do not play", () => {
    const pilot = 10_000_000;
    const games = BUILT_IN_GAMES.map(function costly(game) {
      const price = (setup) => {
        const usual = game.price(setup);
        return { ...usual, setUp: usual.setUp + pilot, pilot: usual.pilot + pilot };
      };
      return { ...game, price, specialize: game.specialize && ((config) => costly(game.specialize(config))) };
    });
    const plan = planTournament(games, SWAP);
    expect([plan.setUpWork > pilot, plan.run().suspects]).toEqual([true, tournament(SWAP).suspects]);
  });

  test("are charged for the probe that a trial of a game in code plays for its effects", () => {
    const game = defineGame({
      name: "cards",
      items: { fields: { power: 0 }, defaults: [11, 12, 13, 14].map((power) => ({ name: `Card ${power}`, power })) },
      play({ config: { items }, players, random }) {
        const cards = players.map(() => random.pick(items));
        const [first, second] = cards.map(({ power }) => power + random.int(1, 20));
        return { winner: first > second ? 0 : 1, used: cards.map((card) => [items.indexOf(card)]) };
      },
    });
    const resolved = resolveTournament(game, planTournament([game], { game: "cards", seed: 1, rounds: 10 }).request);
    const trials = new ShortTrials(resolved, 1_000_000);
    const design = structuredClone(designOf(resolved.setup));
    design.config.items[0].power = 15;
    const spent = withinBudget(1e9, () => trials.play(design, true) && 1e9 - unspent(), 1);
    expect(spent).toBeGreaterThan(10_000);
    expect(1_000_000 - trials.left).toBeGreaterThanOrEqual(spent);
  });

  test("have a table in CSV and in Markdown", () => {
    const result = tournament(OPTION);
    const { columns, rows } = tablesOf(result).find(({ name }) => name === "suspects");
    expect(columns).toEqual(["kind", "index", "name", "field", "value", "suggested", "why"]);
    expect(rows).toEqual([["option", null, "Rules", "critBonus", 20, 2, result.suspects[0].why]]);
    expect(reportMarkdown(result)).toMatch(/### Suspects\n\n.*\n.*\n\| Rules \| critBonus \| 20 \| 2 \|/);
  });
});

describe("the tuner", { tags: "slow" }, () => {
  test.each([
    [{ hp: 160 }, "Rogue hp 100"],
    [{ atk: 28 }, "Rogue atk 18"],
  ])("puts %o right, and hides it behind nothing", (wrong, edit) => {
    const players = [{ name: "Knight" }, { name: "Rogue", ...wrong }];
    const { found, edits } = tune(
      { game: "duel", seed: "demo", players, bands: { playerScore: [0.45, 0.55] } },
      BUDGET,
    );
    expect([found, cellsOf(edits)]).toEqual([true, [edit]]);
  });

  test.each([
    [{ lock: [{ field: "critBonus" }] }],
    [{ vary: ["players"] }],
    [{ maxChange: 0.5 }],
    [{ ranges: { config: { critBonus: [10, 30] } } }],
  ])("with %j names the suspect and does not put it right", (tuning) => {
    const { edits, suspects, findings } = tune({ ...OPTION, tuning }, BUDGET);
    expect(cellsOf(suspects)).toEqual(["Rules critBonus 2"]);
    expect(edits.filter(({ field, to }) => field === "critBonus" && to < 10)).toEqual([]);
    expect(findings[1]).toMatch(/^critBonus is 20; did you mean 2\?/);
  });

  test("does not say that a game needs no edit while a locked suspect stands", () => {
    const { edits, findings } = tune({ ...TIER, tuning: { lock: ["Mythril Spear"] } }, BUDGET);
    expect(edits).toEqual([]);
    expect(findings.slice(0, 2).join(" ")).toMatch(/looks like a slip\. Mythril Spear's atk is 4; .* left as it is/);
  });

  test("makes no half of a swap", () => {
    const { edits } = tune({ ...SWAP, tuning: { maxEdits: 1 } }, BUDGET);
    expect(edits.length).toBeLessThanOrEqual(1);
  });

  test("edits the hero who misses against everyone, where nothing looks like a slip", () => {
    const players = GAUNTLET.players.with(1, { ...GAUNTLET.players[1], hp: 600, atk: 76, def: 14 });
    const { found, edits, suspects } = tune({ ...GAUNTLET, players }, BUDGET);
    expect([found, suspects, [...new Set(edits.map(({ name }) => name))]]).toEqual([true, [], ["Thief"]]);
  });

  test("changes an element only where the request opens that field", () => {
    const request = readCase("advice/14-tune-changes-identity.json");
    const fields = (vary) => tune({ ...request, tuning: { vary } }, BUDGET).edits.map(({ field }) => field);
    expect(fields(["players"])).not.toContain("element");
    expect(fields([{ list: "players", field: "element" }])).toContain("element");
  });

  test("changes the count or the sides of dice where a bonus cannot do", () => {
    // With its lowest roll at 0, 7d12 is still far above 2d6.
    const request = {
      game: "duel",
      seed: 1,
      players: [
        { name: "Ann", hit: "2d6" },
        { name: "Bob", hit: "7d12" },
      ],
      config: { stats: { hp: 60, hit: { type: "dice", default: "1d6" } }, damage: "chance(0.5) ? roll(a.hit) : 0" },
      bands: { playerScore: [0.42, 0.58] },
      tuning: { vary: [{ list: "players", row: "Bob", field: "hit" }] },
    };
    const { found, edits } = tune(request, BUDGET);
    expect([found, edits.length]).toEqual([true, 1]);
    expect(edits[0].to).not.toMatch(/^7d12/);
  });
});

test.each([
  ["Warden", /the score of Warden goes/],
  ["Rules critOn", /Duelist against Hill Brute goes from 1\d\.\d% to about [67]\d%/],
])("a slip in %s is shown by a figure that moves, and no opponent is blamed for the curve", (title, effect) => {
  const { findings } = tournament(versionOf("bounty-board", title));
  expect(findings[0]).toMatch(effect);
  expect(findings.filter((finding) => /^A (spike|lull)/.test(finding))).toEqual([]);
});
