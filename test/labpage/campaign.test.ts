import { expect, it } from "vitest";
import campaign from "../../examples/campaign.json" with { type: "json" };
import { pack } from "../../playground/pages/frame/share.ts";
import { box, button, downloaded, drop, expectAccessible, openLab, PHONE, run, tab, useLabSite } from "./support.ts";

const site = useLabSite();
const LINK = `/lab/#request=${pack({ ...campaign, rounds: 200, tuning: undefined })}`;

it("edits an opponent's level and bands, which follow it and a stat through a renaming, on a phone", async () => {
  const page = await openLab(site, LINK, PHONE);
  await page.locator("evenmatch-report section", { hasText: "Difficulty curve" }).waitFor();
  await tab(page, "Opponents");
  await box(page, "Name of Dragon").fill("Wyrm");
  await button(page, "More for Golem").click();
  await box(page, "Players' level against Golem").fill("8");
  await box(page, "Score band of Golem, from").fill("50");
  await box(page, "Score band of Golem, to").fill("100");
  await expectAccessible(page);

  await tab(page, "Rules");
  await box(page, "Name to add to Metrics").fill("rank");
  await button(page, "Add to Metrics").click();
  await box(page, "rank").fill("a.level");
  await tab(page, "Stats");
  await box(page, "Name of the stat level").fill("tier");
  await page.keyboard.press("Tab");
  await tab(page, "Goals");
  await box(page, "Set a band for draw rate").check();
  await expectAccessible(page);

  const { request, encounters } = await run(page);
  expect(Object.keys(request.bands.encounters)).toEqual(["Golem", "Orc Chief", "Wyrm"]);
  expect([request.bands.encounters.Golem, request.opponents[5].playersAt]).toEqual([{ score: [0.5, 1] }, { tier: 8 }]);
  expect(encounters[5].metrics.rank.estimate).toBe(8);
});

it("writes levels and bands back to the opponents' sheet", async () => {
  const page = await openLab(site, LINK);
  await tab(page, "Opponents");
  await drop(page, "monsters.csv", "Name,HP,Party level,Target score\nRat,30,1,\nBoss,90,5,40%-60%\n");
  await button(page, "More for Boss").click();
  await box(page, "Players' level against Boss").fill("6");
  await box(page, "Score band of Boss, to").fill("70");
  await box(page, "Length band of Boss, from").fill("4");
  await box(page, "Length band of Boss, to").fill("9");
  const { bytes } = await downloaded(page, "Download");
  expect(String(bytes)).toBe("Name,HP,Party level,Target score,length band\nRat,30,1,,\nBoss,90,6,0.4 to 0.7,4 to 9\n");
});

it("shows a sheet's band on a metric that the game lacks in its row, where it can be cleared", async () => {
  const page = await openLab(site, LINK);
  await drop(page, "monsters.csv", "Name,HP,Gold band\nRat,30,\nBoss,90,1-5\n");
  await tab(page, "Goals");
  await button(page, "Show me").click();
  expect(await page.locator(".rows tbody:last-child .error").textContent()).toMatch(/^Unknown metric "gold"/);
  expect(await box(page, "Gold band of Boss, from").getAttribute("aria-invalid")).toBe("true");
  for (const end of ["from", "to"]) await box(page, `Gold band of Boss, ${end}`).fill("");
  expect((await run(page)).request.opponents).toMatchObject([{ name: "Rat" }, { name: "Boss" }]);
});

it("judges a party by a metric of the designer's", async () => {
  const page = await openLab(site, `/lab/#request=${pack({ game: "party", seed: "lab", rounds: 5 })}`);
  await tab(page, "Rules");
  await box(page, "Name to add to Metrics").fill("standing");
  await button(page, "Add to Metrics").click();
  await box(page, "standing").fill("allies.length");
  expect((await run(page)).metrics.standing.whenWon.estimate).toBeGreaterThanOrEqual(1);
});

it("judges stats by a metric, and sweeps to a goal", async () => {
  const page = await openLab(site, LINK);
  await tab(page, "Measure");
  await page.getByLabel("Measure stats").check();
  await box(page, "Judge by").selectOption("Health");
  await box(page, "Which way is better").selectOption("Less is better");
  await box(page, "Field to sweep").selectOption("Level");
  await box(page, "Score that beats an opponent").fill("50");
  await expectAccessible(page);
  const { measure, sweep } = await run(page);
  expect([measure, sweep.goal]).toEqual([{ by: "health", better: "lower" }, 0.5]);
  await page.getByRole("group", { name: "Grid of values against encounters" }).waitFor();
});
