import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { pack } from "../../playground/pages/frame/share.ts";
import { readItems } from "../../src/formats/sheets/index.ts";
import { tournament } from "../../src/index.ts";
import { HEADER, partsOf, workbook } from "../sheets/support.ts";
import {
  box,
  button,
  copied,
  downloaded,
  drop,
  expectAccessible,
  headline,
  settled,
  sheetCase,
  shownResult,
  tab,
  useLabSite,
} from "./support.ts";

const site = useLabSite();
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

/** The sample with fewer rounds. */
const QUICK = `/lab/#request=${pack({ seed: "lab", rounds: 500, bands: { seatScore: [0.48, 0.52] } })}`;

async function openLab(path = QUICK, context = {}) {
  const page = await site.open(path, context);
  await settled(page);
  return page;
}

async function run(page, name = "Run") {
  await button(page, name).click();
  await settled(page);
  return shownResult(page);
}

const cellsOf = (bytes) =>
  bytes
    .toString()
    .split(/\r?\n/)
    .map((line) => line.split(";"));

it("goes from dropping a sheet to downloading the tuned one", async () => {
  const original = sheetCase("european-excel.csv");
  const page = await openLab("/lab/");
  await drop(page, "european-excel.csv", original);
  await page.getByRole("listitem").getByText('Numeric columns left unused: "Level" and "Def Pen"').waitFor();

  await tab(page, "Players");
  await drop(page, "players.csv", "name,attack,defense\nMirror,5,5\n");
  await settled(page);
  expect((await shownResult(page)).seats[0].score.estimate).toBeCloseTo(0.862, 1);

  await tab(page, "Items");
  await run(page, "Find a fix");
  await button(page, "More for Keen Dagger").click();
  await page.getByLabel("Lock against tuning").check();
  expect(await button(page, "Apply the edits").count()).toBe(0);
  const { edits, request } = await run(page, "Tune again");
  expect(request.tuning.lock).toEqual(["Keen Dagger"]);
  await expectAccessible(page);
  await run(page, "Apply the edits");

  const { name, bytes } = await downloaded(page, "Download the edited items");
  expect(name).toBe("european-excel.csv");
  const [before, after] = [original, bytes].map(cellsOf);
  expect(after.map((row) => row.length)).toEqual(before.map((row) => row.length));
  const changed = after.flatMap((row, at) =>
    row.flatMap((cell, column) =>
      cell === before[at][column] ? [] : [[row[0], column, Number(cell.replace(",", "."))]],
    ),
  );
  expect(changed.sort()).toEqual(
    edits.map(({ name, field, to }) => [name, { attack: 4, defense: 5 }[field], to]).sort(),
  );

  const config = { items: readItems(bytes).entries };
  const { score } = tournament({ rounds: "exact", players: [{ attack: 5, defense: 5 }], config }).seats[0];
  expect(Math.abs(score.estimate - 0.5)).toBeLessThanOrEqual(0.02);
});

describe("editing", () => {
  it("shows errors in place, and runs nothing until they are mended", async () => {
    const page = await openLab(QUICK, PHONE);
    await expectAccessible(page);
    const errorOf = (label) =>
      box(page, label).evaluate(
        (input) => document.getElementById(input.getAttribute("aria-describedby"))?.textContent,
      );
    await box(page, "Attack of Soggy Bonnet").fill("2");
    expect(await errorOf("Attack of Soggy Bonnet")).toMatch(/the slot "head" gives no attack/);
    await box(page, "Attack of Soggy Bonnet").fill("0");
    await box(page, "Defense of Limp Leek").fill("lots");
    expect(await errorOf("Defense of Limp Leek")).toMatch(/Expected a number.*"lots"/);
    await button(page, "More for Limp Leek").click();
    await expectAccessible(page);

    await tab(page, "Rules");
    await box(page, "Pool size").fill("99");
    expect(await errorOf("Pool size")).toMatch(/from 2 to 30/);
    await expectAccessible(page);
    await tab(page, "Goals");
    await box(page, "Seat score, to").fill("40");
    expect(await errorOf("Seat score, to")).toBe("Expected the lower end first, but got [48, 40].");
    await expectAccessible(page);

    await button(page, "Run").click({ force: true });
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Defense of Limp Leek");
    expect(await page.locator("#next").textContent()).toMatch(/3 things to settle/);
  });

  it("keeps a number as it is being typed", async () => {
    const page = await openLab();
    await box(page, "Defense of Soggy Bonnet").selectText();
    await page.keyboard.type("-0.05");
    expect(await box(page, "Defense of Soggy Bonnet").inputValue()).toBe("-0.05");
    expect((await run(page)).request.config.items[0].defense).toBe(-0.05);
  });

  it("plays edits, bans, additions and rules as a patch, and can discard them", async () => {
    const page = await openLab();
    await box(page, "Find items").fill("mallet");
    expect(await page.locator(".rows tbody").count()).toBe(1);
    await box(page, "Attack of Thundering Mallet").fill("4");
    await box(page, "Find items").fill("");
    await button(page, "More for Limp Leek").click();
    await box(page, "Ban").check();
    await button(page, "Add an item").click();
    await page.keyboard.type("Tin Hat");
    await tab(page, "Players");
    await box(page, "Defense of Pip the Unready").fill("9");
    await tab(page, "Rules");
    await box(page, "Order").selectOption("snake");

    const result = await run(page, "Try it as a patch");
    expect(result.request.patch).toEqual({
      edit: { "Thundering Mallet": { attack: 4 } },
      ban: ["Limp Leek"],
      add: [{ name: "Tin Hat", slot: "head", attack: 0, defense: 0 }],
      players: { "Pip the Unready": { defense: 9 } },
      config: { order: "snake" },
    });
    expect(result.patch.seats[0].change.high).toBeLessThan(0);

    const shared = await openLab(await copied(page, "report", "link"));
    expect(await shownResult(shared)).toEqual(result);
    expect(await shared.locator(".changes summary").textContent()).toBe("5 changes");

    const { request } = await run(page, "Discard them");
    expect(request.config).toEqual(tournament({ rounds: 1 }).request.config);
  });

  it("keeps edits and the sheet through a reload, and apart from a link's game", async () => {
    const page = await openLab("/lab/");
    const link = await copied(page, "report", "link");
    await drop(page, "clean.csv", sheetCase("clean.csv"));
    await box(page, "Attack of Heavy Mace").fill("6");
    await page.getByText("Saved in this browser").waitFor();

    await page.goto(link);
    await box(page, "Defense of Soggy Bonnet").fill("8");
    await page.getByText("Saved in this browser").waitFor();
    await page.reload();
    expect(await box(page, "Defense of Soggy Bonnet").inputValue()).toBe("8");

    await page.getByRole("link", { name: "Your own" }).click();
    expect(await box(page, "Attack of Heavy Mace").inputValue()).toBe("6");
    const { bytes } = await downloaded(page, "Download items");
    expect(bytes.toString()).toBe(sheetCase("clean.csv").toString().replace("Heavy Mace,hand,7", "Heavy Mace,hand,6"));
  });
});

describe("sheets", () => {
  it("settles slots, columns and bad cells by controls", async () => {
    const page = await openLab(QUICK, PHONE);
    await drop(page, "own-slots.csv", sheetCase("own-slots.csv"));
    await page.getByText("Columns and row filter").click();
    await expectAccessible(page);
    const { config } = (await run(page, "Take the slots from the sheet")).request;
    expect([config.items.length, Object.keys(config.slots).length]).toEqual([12, 7]);

    const rows = Array.from({ length: 10 }, (_, row) => `Stick ${row};hand;1;${row === 3 ? "many" : row}`);
    const text = `name;slot;min_attack;max_attack\n${rows.join("\n")}\n`;
    await drop(page, "sticks.csv", text);
    await button(page, "Use max_attack").click();
    await box(page, "max_attack in row 5").fill("30");
    await page.keyboard.press("Enter");
    await settled(page);
    expect((await shownResult(page)).request.config.items[3].attack).toBe(30);
    expect((await downloaded(page, "Download items")).bytes.toString()).toBe(text.replace("many", "30"));
  });

  it("takes a paste, plays only the filtered rows, and writes back those it hides", async () => {
    const page = await openLab();
    const rows = Array.from({ length: 22 }, (_, row) => `Boot ${row}\tfoot\t${row}\t${1 + (row % 2)}`);
    const text = `name\tslot\tattack\ttier\n${rows.join("\n")}\n`;
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+V");
    await box(page, "Attack of Boot 0").fill("50");
    await page.getByText("Columns and row filter").click();
    await box(page, "Play only rows by").selectOption("tier");
    await page.getByRole("group", { name: "tier" }).getByLabel("1").uncheck();
    await settled(page);
    const { items } = (await shownResult(page)).request.config;
    expect(items.map(({ attack }) => attack)).toEqual([1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21]);
    expect((await downloaded(page, "Download items")).bytes.toString()).toBe(text.replace("foot\t0", "foot\t50"));
  });

  it("asks which of a workbook's tabs to read, and loses nothing to a file it cannot open", async () => {
    const page = await openLab();
    const boots = (prefix) => [HEADER, ...Array.from({ length: 10 }, (_, at) => [`${prefix} ${at}`, "foot", at, 1])];
    const original = workbook({ spring: boots("Sandal"), winter: boots("Ski") });
    await drop(page, "sets.xlsx", original);
    await button(page, "winter").click();
    await box(page, "Attack of Ski 2").fill("7");
    await drop(page, "broken.xlsx", new Uint8Array([0x50, 0x4b, 3, 4, 0, 0, 0]));
    expect(await page.locator(".notice").textContent()).toMatch(/broken.xlsx could not be opened/);
    await drop(page, "clean.csv", sheetCase("clean.csv"));
    await button(page, "Undo").click();
    const winter = "xl/worksheets/sheet2.xml";
    const parts = partsOf(original);
    expect(partsOf((await downloaded(page, "Download items")).bytes)).toEqual({
      ...parts,
      [winter]: parts[winter].replace('<c r="C4"><v>2</v>', '<c r="C4"><v>7</v>'),
    });
  });
});

describe("running", () => {
  it("offers effects, a precision, a knockout and exact mode", async () => {
    const page = await openLab();
    await drop(page, "clean.csv", sheetCase("clean.csv"));
    await tab(page, "Schedule");
    await page.getByLabel("Measure effects").check();
    await box(page, "Precision").fill("10");
    expect(await run(page)).toMatchObject({
      request: { precision: 0.1 },
      precision: { met: true },
      effects: { length: 16 },
    });
    await page.getByLabel("Measure effects").uncheck();
    await box(page, "Precision").fill("");
    await page.getByRole("combobox", { name: "Schedule" }).selectOption("Knockout");
    expect((await run(page)).knockout.stages).toEqual([4, 2, 1]);
    await expectAccessible(page);
    await page.getByRole("combobox", { name: "Schedule" }).selectOption("Round robin");
    await box(page, "Exact").check();
    await tab(page, "Players");
    await drop(page, "players.csv", "name,attack,defense\nMirror,5,5\n");
    expect((await run(page)).seats[0].score.estimate).toBeCloseTo(0.84140859 + 0.04114635 / 2, 6);
  });

  it.each([
    ["castles", "Castles to win", "castlesToWin"],
    ["soccer", "Points to win", "pointsToWin"],
  ])("draws the rules of %s from its schema, and patches them", async (game, label, option) => {
    const page = await openLab(`/lab/?game=${game}`);
    await expectAccessible(page);
    await tab(page, "Rules");
    await box(page, label).fill("3");
    const { request } = await run(page, "Compare");
    expect([request.game, request.patch]).toEqual([game, { config: { [option]: 3 } }]);
    await button(page, "Keep the changes").waitFor();
  });

  it("hands on a report and its battles as links, snippets, commands and files", async () => {
    const page = await openLab();
    await box(page, "Name of Soggy Bonnet").fill(`Bob's <b>"Bonnet"</b> $HOME`);
    const result = await run(page);
    const curl = async (command) =>
      JSON.parse((await promisify(execFile)("sh", ["-c", `${command} -s --noproxy '*'`])).stdout);
    if (process.platform !== "win32") expect(await curl(await copied(page, "report", "curl"))).toEqual(result);

    const host = await site.host(await copied(page, "report", "embed"), { bypassCSP: true });
    expect(await headline(host)).toBe(result.findings[0]);

    expect((await downloaded(page, "Save report")).bytes.toString()).toContain("Seat advantage");
    expect(Object.keys(unzipSync((await downloaded(page, "Save tables")).bytes))).toContain("standings.csv");
    expect(JSON.parse((await downloaded(page, "Save request")).bytes.toString())).toEqual(result.request);

    await button(page, /^A win for seat 1/).click();
    const battle = await site.open(await copied(page, "battle", "link"));
    await expect
      .poll(() => battle.locator("evenmatch-battle").evaluate((element) => element.result?.outcome.winner))
      .toBe(1);
  });

  it("leads from the report to the goals on a phone, where they are a screen away", async () => {
    const page = await openLab(`/lab/#request=${pack({ seed: "lab", rounds: 50 })}`, PHONE);
    await page.locator("#next").evaluate((next) => next.scrollIntoView());
    await button(page, "Set a goal").click();
    const focused = () => {
      const { top } = document.activeElement.getBoundingClientRect();
      return [document.activeElement.ariaLabel, top > 0 && top < innerHeight];
    };
    await expect.poll(() => page.evaluate(focused)).toEqual(["Set a band for seat score", true]);
  });

  it("says that a link is damaged, and opens the sample", async () => {
    const page = await openLab("/lab/#request=cut-sho");
    expect(await page.locator(".notice").textContent()).toMatch(/link is damaged/);
  });
});
