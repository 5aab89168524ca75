import { describe, expect, test } from "vitest";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { lineChart } from "../../src/formats/report/charts/plot.ts";
import { reportMarkdown } from "../../src/formats/report/markdown.ts";
import { markupOf, reportPage } from "../../src/formats/report/page.ts";
import { PLAIN } from "../../src/formats/report/units.ts";
import { tournament } from "../../src/index.ts";
import { readCase, readFixture } from "../support/cases.ts";

const MIRROR = readCase("mirror-16.json");
const WRITERS = [
  ["HTML", (result, notes?) => reportPage(result, { notes })],
  ["Markdown", reportMarkdown],
];

function after(rounds: number, request) {
  const plan = planTournament(BUILT_IN_GAMES, request);
  return plan.result(plan.play(0, rounds));
}

describe.each(WRITERS)("a report in %s", (_, write) => {
  test("says when its run was cut short, and only then", () => {
    expect(write(after(30, { ...MIRROR, rounds: 5000 }))).toMatch(/cut short.*30 of the 5,000 rounds/i);
    expect(write(after(30, { ...MIRROR, rounds: "exact" }))).toMatch(/cut short.*not exact/i);
    for (const request of [{ rounds: 30 }, { rounds: 1e6, precision: 0.1 }]) {
      expect(write(tournament({ ...MIRROR, ...request }))).not.toMatch(/cut short/i);
    }
  });

  test.each(["lab-result/round-robin", "lab-result/knockout", "lab-result/exact", "tuning/mirror"])(
    "is drawn from the stored %s",
    (name) => {
      const result = readFixture(`v1/${name}.json`);
      expect(write(result)).toContain(result.request.seed);
      expect(write(result)).not.toMatch(/NaN|undefined|\[object|cut short/i);
    },
  );

  test("carries the notes on its sheets", () => {
    const result = after(5, MIRROR);
    expect(write(result, ["Speed was left unused."])).toMatch(/assumed or left out.*Speed was left unused/s);
    expect(write(result)).not.toContain("assumed or left out");
  });

  test.each([1, 40])("has every figure of every question after %i rounds", (rounds) => {
    const result = tournament({
      game: "duel",
      seed: 1,
      rounds,
      opponents: [{}, { hp: 1 }],
      weights: true,
      sweep: { field: "hp", values: [50, 20, 90] },
      cost: "atk",
      patch: { ban: ["Iron Sword"] },
      compareEffects: true,
      bands: { encounterScore: [0.6, 0.9], length: [4, 9], metrics: { hpLeft: [5, 30], firstBlow: [0, 0.1] } },
    });
    expect(write(result)).toMatch(/Ended on the first blow.*Stat weights.*Sweep.*encounters/is);
    expect(write(result)).not.toMatch(/NaN|undefined|Infinity|\[object/);
  });
});

test("Markdown keeps a name from making markup, a link, a mention or a cell", () => {
  const name = "1. @all | <b>*x*</b> [a](http://b.c) #4\n`";
  const text = reportMarkdown(
    after(9, { seed: 1, players: [{ name }], patch: { players: { [name]: { attack: 2 } } } }),
  );
  const escaped = "1. @\u2060all \\| \\<b\\>\\*x\\*\\</b\\> \\[a\\](http\\://b.c) #\u20604\\\\u000a\\`";
  expect(reportMarkdown(after(1, MIRROR), [name])).toContain(`\n- ${escaped.replace(".", "\\.")}\n`);
  expect(text).toContain(`| ${escaped} | Attack | 0 | 2 |`);
});

test("an encounter's cell has its own score, length and hit points, whichever side is longer", () => {
  for (const count of [1, 3]) {
    const opponents = [60, 30, 140].slice(0, count).map((hp) => ({ hp, atk: 18 }));
    const result = tournament({ game: "duel", seed: 1, rounds: 50, players: [{ atk: 12 }, { atk: 25 }], opponents });
    const cells = [
      ...reportPage(result).matchAll(/title="Player (\d) against Opponent (\d).*?">(\d+)%\s*<small>(.*?) · (.*?)</gs),
    ];
    expect(cells).toHaveLength(2 * count);
    for (const [, player, opponent, ...figures] of cells) {
      const { score, length, metrics } = result.encounters.find(
        (row) => row.entrant === player - 1 && row.opponent === opponent - 1,
      );
      [100 * score.estimate, length, metrics.hpLeft.estimate].forEach((value, at) => {
        expect(Math.abs(figures[at] - value)).toBeLessThanOrEqual(0.5);
      });
    }
  }
});

test("a line runs through its values in rising order, at their distances, inside its interval", () => {
  const points = [10, 0, 5].map((estimate) => ({ estimate, low: estimate, high: estimate + 10 }));
  const chart = markupOf(lineChart({ caption: "", unit: PLAIN, across: "" }, [5, 1, 2], [{ name: "", points }]));
  expect(chart).toContain('<polyline points="3.00,100.00 26.50,75.00 97.00,50.00"');
  expect(chart).toContain('97.00,50.00 97.00,0.00 26.50,25.00 3.00,50.00"');
});

test("Markdown has each metric's mean", () => {
  const result = tournament({ game: "duel", seed: 1, rounds: 50 });
  expect(reportMarkdown(result)).toMatch(/### Metrics\n.*\| Hit points left \| All battles \| \d/s);
});
