import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tune } from "../../src/index.ts";
import { readCase } from "../support/cases.ts";
import { folder, json, run } from "./command.ts";

const BUDGET = 2_000_000;
const REQUEST = {
  ...readCase("mirror-16.json"),
  rounds: 20_000,
  bands: { seatScore: [0.4, 0.6] },
  tuning: { vary: ["seatBonus"] },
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
