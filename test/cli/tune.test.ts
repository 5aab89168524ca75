import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tune } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";
import { folder, json, run, start, terminal } from "./command.ts";

const BUDGET = 2_000_000;
const REQUEST = {
  ...readCase("mirror-16.json"),
  rounds: 20_000,
  bands: { seatScore: [0.4, 0.6] },
  tuning: { vary: ["seatBonus"] },
};

const UNEVEN_DUEL = {
  game: "duel",
  seed: "threads",
  players: [{ hp: 40 }, { atk: 9 }, { hp: 20 }],
  config: { stats: { hp: 30, atk: 5 }, damage: "a.atk + 1d20" },
  bands: { playerScore: [0.42, 0.58] },
  tuning: { vary: ["players"] },
};

describe("evenmatch tune", () => {
  test("gives the library's result, and saves a request that passes the bands", async () => {
    const cwd = folder({ "request.json": REQUEST });
    const args = ["tune", "request.json", "--work-budget", BUDGET, "--save", "tuned.json", "--csv", "tables"];
    const result = await json(args, { cwd });
    expect(result).toEqual(tune(REQUEST, { workBudget: BUDGET }));
    expect(JSON.parse(readFileSync(join(cwd, "tuned.json"), "utf8"))).toEqual(result.tuned);
    expect(readdirSync(join(cwd, "tables"))).toContain("edits.csv");
    expect((await run(["tournament", "tuned.json"], { cwd })).code).toBe(0);
  });

  test("finds the library's edits on any number of threads", async () => {
    const input = UNEVEN_DUEL;
    const expected = tune(input, { workBudget: BUDGET });
    expect(expected.edits).not.toEqual([]);
    for (const threads of [1, 2, 7]) {
      expect(await json(["tune", "-", "--work-budget", BUDGET, "--threads", threads], { input })).toEqual(expected);
    }
  });

  test("tells the edits under which a game went wrong, the same on any number of threads", async () => {
    const game = `import { defineGame } from "evenmatch";
      export default defineGame({
        name: "lead",
        options: { lead: { default: 0, min: 0, max: 9, integer: true } },
        play({ config, random }) {
          if (config.lead > 0 && random.chance(0.01)) throw new Error("Too far ahead.");
          return { winner: 0 };
        },
      });`;
    const cwd = folder({ "lead.ts": game });
    const input = { seed: "s", players: [{}], bands: REQUEST.bands, tuning: { vary: ["lead"] } };
    const args = ["tune", "-", "--game", "lead.ts", "--work-budget", 200_000, "--threads"];
    const [one, three] = [await run([...args, 1], { cwd, input }), await run([...args, 3], { cwd, input })];
    expect(one.stderr).toMatch(/The seed was "s\/search"\. The tuner was trying "lead" of "Rules" at \d\.\n$/);
    expect(three).toMatchObject({ code: 2, stderr: one.stderr });
  });

  test("draws a progress bar on a terminal", async () => {
    const input = { ...UNEVEN_DUEL, bands: { playerScore: [0.49, 0.51] } };
    const { output } = start(["tune", "-", "--work-budget", 2e8, "--threads", 2], { input, node: terminal(100) });
    await expect.poll(() => output.stderr).toMatch(/░ +\d+% .* of 200,000,000 units of work/);
  });

  test("shows the edits, and the figures before and after", async () => {
    const { code, stdout } = await run(["tune", "-", "--work-budget", BUDGET], { input: REQUEST });
    expect(stdout).toMatch(/^Findings\n.*\nEdits: .*Seat [01] +(Attack|Defense).*Seat 0 +8\d\.\d%.*Bands: inside/s);
    expect(code).toBe(0);
  });

  test("writes the report as one file", async () => {
    const cwd = folder({ "request.json": REQUEST });
    const { findings } = await json(["tune", "request.json", "--work-budget", BUDGET, "--html", "edits.html"], { cwd });
    const page = readFileSync(join(cwd, "edits.html"), "utf8");
    expect(page).toContain(findings[0]);
    expect(page).not.toContain("<script");
  });

  test("exits with 1 when it finds nothing", async () => {
    const input = { ...REQUEST, tuning: { vary: ["overflow"] } };
    expect(await run(["tune", "-", "--work-budget", BUDGET], { input })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("Bands: outside"),
    });
  });
});
