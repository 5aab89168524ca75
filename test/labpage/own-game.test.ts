import { expect, it } from "vitest";
import { box, button, downloaded, drop, expectAccessible, openLab, run, tab, useLabSite } from "./support.ts";

const site = useLabSite({ entry: "test/labpage/own-worker.ts" });

it("edits, compares and downloads a game whose code the page does not have", async () => {
  const page = await openLab(site, "/lab/");
  const cards = "name,power\nAce,6\nTwo,2\nThree,3\n";
  await drop(page, "cards.csv", cards);
  await box(page, "Power of Ace").fill("4");
  await tab(page, "Players");
  await box(page, "Skill of Ann").fill("1");
  await tab(page, "Rules");
  await box(page, "Doubled").check();
  await box(page, "Head start").fill("99");
  await page.locator("#editor").getByText("from -20 to 20").waitFor();
  await expectAccessible(page);
  await box(page, "Head start").fill("-0.125");
  const { request } = await run(page, "Compare");
  expect(request.patch).toEqual({
    edit: { Ace: { power: 4 } },
    players: { Ann: { skill: 1 } },
    config: { doubled: true, headStart: -0.125 },
  });
  await button(page, "Keep the changes").click();
  expect((await downloaded(page, "Download")).bytes.toString()).toBe(cards.replace("6", "4"));
});
