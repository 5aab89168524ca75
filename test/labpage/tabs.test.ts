import { expect, it } from "vitest";
import { folder } from "../cli/command.ts";
import { box, expectAccessible, openLab, tab, useLabSite } from "./support.ts";

const site = useLabSite();

/** The tabs' names, line by line. */
async function linesAt(page, width: number): Promise<string[][]> {
  await page.setViewportSize({ width, height: 800 });
  const tabs = await page.getByRole("tab").evaluateAll((all) => all.map(({ id, offsetTop }) => [offsetTop, id]));
  const tops = [...new Set(tabs.map(([top]) => top))];
  return tops.map((line) => tabs.flatMap(([top, id]) => (top === line ? id.replace("tab-", "") : [])));
}

const SETTINGS = ["stats", "rules", "goals", "measure"];

it("puts the tables on a line of their own when Unsorted leaves no room for the rest", async () => {
  const page = await openLab(site, "/lab/?game=duel");
  expect(await linesAt(page, 1280)).toHaveLength(1);
  const rows = (name) => `name,hp,attack\n${name},9,2\n`;
  await box(page, "Or a folder").setInputFiles(
    folder({ "monsters.csv": rows("Imp"), "pets.csv": rows("Cat"), "towers.csv": rows("Keep") }),
  );
  await tab(page, "Unsorted");
  expect(await linesAt(page, 1280)).toEqual([["unsorted", "items", "players", "opponents"], SETTINGS]);
  const lines = await linesAt(page, 360);
  expect(lines.at(-1)).toEqual(SETTINGS);
  expect(lines.filter(({ length }) => length === 1)).toEqual([]);
  await expectAccessible(page);
  await tab(page, "Opponents");
  await page.keyboard.press("ArrowRight");
  expect(await page.locator(":focus").getAttribute("id")).toBe("tab-stats");
});

it("leaves none of a party's tabs alone on a line", async () => {
  const page = await openLab(site, "/lab/?game=party");
  for (const width of [1280, 1024, 360])
    expect((await linesAt(page, width)).filter(({ length }) => length === 1)).toEqual([]);
});
