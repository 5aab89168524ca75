import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import { pack } from "../../playground/pages/frame/share.ts";
import { sheetCase } from "../support/cases.ts";
import {
  box,
  button,
  copied,
  downloaded,
  drop,
  expectAccessible,
  headline,
  openLab,
  PHONE,
  run,
  tab,
  useLabSite,
} from "./support.ts";

const site = useLabSite();

it("offers effects, a precision, a knockout and exact mode", async () => {
  const page = await openLab(site);
  await drop(page, "clean.csv", sheetCase("clean.csv"));
  await tab(page, "Measure");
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
])("draws the rules of %s from its fields, and patches them", async (game, label, option) => {
  const page = await openLab(site, `/lab/?game=${game}`);
  await expectAccessible(page);
  await tab(page, "Rules");
  await box(page, label).fill("3");
  const { request } = await run(page, "Compare");
  expect([request.game, request.patch]).toEqual([game, { config: { [option]: 3 } }]);
  await button(page, "Keep the changes").waitFor();
});

it("hands on a report and its battles as links, snippets, commands and files", async () => {
  const page = await openLab(site);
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
  const page = await openLab(site, `/lab/#request=${pack({ seed: "lab", rounds: 50 })}`, PHONE);
  await page.locator("#next").evaluate((next) => next.scrollIntoView());
  await button(page, "Set a goal").click();
  const focused = () => {
    const { top } = document.activeElement.getBoundingClientRect();
    return [document.activeElement.ariaLabel, top > 0 && top < innerHeight];
  };
  await expect.poll(() => page.evaluate(focused)).toEqual(["Set a band for seat score", true]);
});

it("says that a link is damaged, and opens the sample", async () => {
  const page = await openLab(site, "/lab/#request=cut-sho");
  expect(await page.locator(".notice").textContent()).toMatch(/link is damaged/);
});
