import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { folder } from "../cli/command.ts";
import { box, button, drop, expectAccessible, headline, openLab, settled, shownResult, useLabSite } from "./support.ts";

const site = useLabSite();
const DUEL = "/lab/?game=duel";

const ITEMS = "name,type,damage,health\nSickle,0,3,\nScythe,0,9,\nPotion,-1,,80\n";

it("asks which column is the hit points and which rows are worn, and judges only confirmed rules", async () => {
  const page = await openLab(site, DUEL);
  await drop(page, "heroes.csv", "name,bulk,attack\nMite,20,1\nOx,60,9\n");
  await button(page, "Use bulk").click();
  await settled(page);
  await drop(page, "items.csv", ITEMS);
  await page.getByRole("checkbox", { name: "0", exact: true }).check();
  await expectAccessible(page);
  await button(page, "Play these rows").click();
  await expect.poll(async () => (await shownResult(page))?.request.config.items.length, { timeout: 30_000 }).toBe(2);
  expect(await headline(page)).toMatch(/^Only a preview/);
  await button(page, "They are right").click();
  await expect.poll(() => headline(page), { timeout: 30_000 }).not.toMatch(/preview/);
});

it("fetches the detector of encodings only for a file, and again for a draft that has one", async () => {
  const page = await openLab(site, DUEL);
  const weight = () =>
    page.evaluate(() => Math.max(...performance.getEntriesByType("resource").map((each) => each.decodedBodySize)));
  expect(await weight()).toBeLessThan(800_000);
  await drop(page, "heroes.csv", Buffer.from("name,hp,attack\nF\xe9e,20,4\nOx,60,9\n", "latin1"));
  const first = async () => (await shownResult(page))?.request.players[0].name;
  await expect.poll(first, { timeout: 30_000 }).toBe("Fée");
  expect(await weight()).toBeGreaterThan(800_000);
  await page.reload();
  await expect.poll(first, { timeout: 30_000 }).toBe("Fée");
});

it("reads a folder of records as one table", async () => {
  const page = await openLab(site, DUEL);
  await box(page, "Or a folder").setInputFiles(
    fileURLToPath(new URL("../cases/start/11-godot-tres/units", import.meta.url)),
  );
  await expect
    .poll(async () => (await shownResult(page))?.request.players, { timeout: 30_000 })
    .toMatchObject([
      { name: "Moth", hp: 14 },
      { name: "Snail", hp: 40 },
    ]);
});

it("asks which side a folder's unnamed tables are on, and keeps the answers", async () => {
  const page = await openLab(site, DUEL);
  const rows = (name) => `name,hp,attack\n${name},9,2\n`;
  await box(page, "Or a folder").setInputFiles(
    folder({ "monsters.csv": rows("Imp"), "pets.csv": rows("Cat"), "towers.csv": rows("Keep") }),
  );
  const about = (name) => page.getByRole("group", { name });
  await about("towers.csv").waitFor();
  await expectAccessible(page);
  await button(about("towers.csv"), "Leave them out").click();
  await button(about("pets.csv"), "They are players").click();
  const cast = { players: [{ name: "Cat" }], opponents: [{ name: "Imp" }] };
  const played = async () => (await shownResult(page))?.request;
  await expect.poll(played, { timeout: 30_000 }).toMatchObject(cast);
  await page.reload();
  await expect.poll(played, { timeout: 30_000 }).toMatchObject(cast);
});
