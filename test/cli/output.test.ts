import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { toCsv } from "../../src/formats/csv.ts";
import { reportPage } from "../../src/formats/report/page.ts";
import { replaysOf } from "../../src/formats/report/sections/figures.ts";
import { tablesOf } from "../../src/formats/tables.ts";
import { battle, tournament } from "../../src/index.ts";
import { casePath, readCase } from "../support/cases.ts";
import { folder, json, run, start, terminal } from "./command.ts";

const MIRROR = { ...readCase("mirror-16.json"), rounds: 2000 };
const ENDLESS = ["tournament", "--rounds", "1e10"];

const shown = async (input, options) => (await run(["tournament", "-"], { input, ...options })).stdout;
const sectionOf = (text, title) => text.split("\n\n").find((section) => section.startsWith(title));

describe("the tables", () => {
  test("lead with the findings, and hold the result's figures", async () => {
    const { findings, seats } = tournament(MIRROR);
    const text = await shown(MIRROR);
    expect(text.split("\n\n")[0]).toBe(["Findings", ...findings].join("\n  • "));
    const wins = seats[0].wins.toLocaleString("en-US");
    expect(sectionOf(text, "Seats")).toMatch(
      new RegExp(`0 +${(100 * seats[0].score.estimate).toFixed(1)}% .* ${wins} `),
    );
  });

  test.each([
    [{ bands: { seatScore: [0.48, 0.52] } }, "Bands", /Seat 0 +Seat score +outside .* 48% to 52%/],
    [{ patch: { config: { order: "snake" } } }, "Scores before and after", /Seat 0 +8\d\.\d% +\d\d\.\d% +−\d/],
    [{ effects: true }, "Item effects", /Horned Helm +head +\+\d.* too strong/],
    [{ precision: 0.0001 }, "Precision", /not met/],
    [{ rounds: "exact" }, "Seats", /0 +86\.198% /],
    [{}, "Tested remedies", /seatBonus|order/],
    [{ schedule: "knockout", players: undefined }, "Bracket odds", /Semi-final +Final +Cup/],
    [{ players: undefined }, "Standings", /Equilibrium/],
  ])("show the lab's %j", async (fields, title, pattern) => {
    expect(sectionOf(await shown({ ...MIRROR, ...fields }), title)).toMatch(pattern);
  });

  test("line up wide characters, fit a terminal, and keep names from steering it", async () => {
    const names = ["木の盾の騎士", "Zoe\u0308 👩‍🚀", "\x1b[2JEve\nl", `${"長".repeat(60)} II`];
    const input = { seed: 1, rounds: 50, players: names.map((name, attack) => ({ name, attack })) };
    const text = await shown(input, { node: terminal(64) });
    const lines = sectionOf(text, "Matchups").split("\n").slice(1, 6);
    expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
    // A config is for copying, so it is never broken.
    expect(text.split("\n").filter((line) => stringWidth(line) > 64 && !line.startsWith("  {"))).toEqual([]);
    expect(text).toMatch(/長…長+ II/);
    expect(text).not.toContain("\x1b");
  });

  test("group the digits of a long battle's length", async () => {
    const text = await shown({ game: "soccer", seed: 1, rounds: 2 });
    expect(sectionOf(text, "Endings")).toMatch(/ticks, \d+,\d{3} on average/);
  });

  test("say how many rows of a long table they leave out", async () => {
    const players = Array.from({ length: 100 }, (_, attack) => ({ attack }));
    expect(sectionOf(await shown({ seed: 1, rounds: 2, players }), "Standings")).toContain("… 60 more rows");
  });
});

describe("the exit code", () => {
  test.each([
    [[0.7, 1], 0],
    [[0.48, 0.52], 1],
    [[0.862, 1], 3],
  ])("for the band %j is %i", async (seatScore, code) => {
    expect((await run(["tournament", "-"], { input: { ...MIRROR, bands: { seatScore } }, child: true })).code).toBe(
      code,
    );
  });

  test("stands, with the files and without a word, when the reader leaves early", async () => {
    const cwd = folder();
    const input = { ...MIRROR, bands: { seatScore: [0.48, 0.52] } };
    const { child, ended } = start(["tournament", "-", "--json", "--html", "report.html"], { cwd, input });
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 1, stderr: "" });
    expect(readdirSync(cwd)).toEqual(["report.html"]);
  });
});

describe("progress", () => {
  test("is drawn on a terminal, within its width, and is wiped at Ctrl-C", async () => {
    const { child, output, ended } = start(ENDLESS, { node: terminal(60), env: { TERM: "xterm" } });
    await expect.poll(() => output.stderr).toMatch(/░ +0% .* left/);
    child.kill("SIGINT");
    const { stderr, signal } = await ended;
    const lines = stderr.replaceAll("\x1b[K", "").split("\r");
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(60);
    expect([lines.at(-1), signal]).toEqual(["", "SIGINT"]);
  });
});

describe("files", () => {
  test("are written into new folders", async () => {
    const cwd = folder();
    const result = await json(["tournament", "-", "--csv", "a/b", "--html", "c/report.html"], { cwd, input: MIRROR });
    const transcripts = replaysOf(result).map(({ request }) => battle(request).transcript);
    expect(readFileSync(join(cwd, "c/report.html"), "utf8")).toBe(reportPage(result, { transcripts }));
    const written = readdirSync(join(cwd, "a/b")).map((name) => [name, readFileSync(join(cwd, "a/b", name), "utf8")]);
    expect(Object.fromEntries(written)).toEqual(
      Object.fromEntries(tablesOf(result).map((table) => [`${table.name}.csv`, toCsv(table)])),
    );
  });

  test.each([
    ["--html .", "--html: Cannot write to .: it is a folder."],
    ["--html items.csv/report.html", "not a directory"],
    ["--csv items.csv", "items.csv is not a folder"],
    ["--items items.csv --csv .", "--csv would overwrite items.csv, which is an input."],
    ["request.json --html ./request.json", "--html would overwrite request.json"],
    ["--html same --checkpoint same", "--checkpoint would overwrite same, which --html writes."],
    ["--html -", "Expected a path."],
  ])("are checked before a long run: %s", async (flags, message) => {
    const cwd = folder({ "items.csv": readFileSync(casePath("sheets/clean.csv"), "utf8"), "request.json": {} });
    const { code, stderr } = await run([...ENDLESS, ...flags.split(" ")], { cwd });
    expect(stderr).toContain(message);
    expect([code, readdirSync(cwd).length]).toEqual([2, 2]);
  });

  test("that cannot be written after all cost the result nothing else", async () => {
    const cwd = folder();
    const args = ["tournament", "-", "--json", "--csv", "tables", "--html", "report.html"];
    // The checks come first, and the request is read after them, so a folder made at its end is in the way.
    const obstruct = `import { mkdirSync } from "node:fs"; process.stdin.on("end", () => mkdirSync("tables/seats.csv", { recursive: true }));`;
    const node = ["--import", `data:text/javascript,${encodeURIComponent(obstruct)}`];
    const { code, stdout, stderr } = await run(args, { cwd, input: MIRROR, node });
    expect([code, stderr]).toEqual([4, expect.stringContaining("Cannot write to tables/seats.csv")]);
    expect(JSON.parse(stdout)).toEqual(tournament(MIRROR));
    expect(existsSync(join(cwd, "report.html"))).toBe(true);
  });
});
