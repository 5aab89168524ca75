import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { folder } from "../cli/command.ts";
import {
  box,
  button,
  drop,
  expectAccessible,
  headline,
  openLab,
  settled,
  shownResult,
  tab,
  useLabSite,
} from "./support.ts";

const site = useLabSite();
const DUEL = "/lab/?game=duel";

const ITEMS = "name,type,damage,health\nSickle,0,3,\nScythe,0,9,\nPotion,-1,,80\n";

it("asks which column is the hit points and which rows are worn, and judges only confirmed rules", async () => {
  const page = await openLab(site, DUEL);
  await drop(page, "heroes.csv", "name,bulk,attack\nMite,20,1\nOx,60,9\n");
  await button(page, "Use bulk").click();
  await settled(page);
  await drop(page, "items.csv", ITEMS);
  expect(await page.locator(".sheet-problems").textContent()).not.toContain("--");
  await page.getByRole("checkbox", { name: "0", exact: true }).check();
  await expectAccessible(page);
  await button(page, "Play these rows").click();
  await expect.poll(async () => (await shownResult(page))?.request.config.items.length, { timeout: 30_000 }).toBe(2);
  expect(await headline(page)).toMatch(/^Only a preview/);
  await button(page, "They are right").click();
  await expect.poll(() => headline(page), { timeout: 30_000 }).not.toMatch(/preview/);
});

const ARMY = "name,attack,defense\nPike,3,5\nLancer,6,2\n";
const openTab = (page) => page.getByRole("tab", { selected: true }).textContent();
const notice = (page) => page.locator(".notice").textContent();

it("lists a table's rows nowhere until it is told what they are", async () => {
  const page = await openLab(site, DUEL);
  await drop(page, "army.csv", ARMY, ["weapons.csv", "name,damage\nAxe,5\n"]);
  expect(await notice(page)).toBe("Opened army.csv, still unsorted; weapons.csv as items.");
  expect(await openTab(page)).toMatch(/^Unsorted/);
  await page.getByText("Columns: name, attack and defense.").waitFor();
  await expectAccessible(page);
  await tab(page, "Items");
  expect(await openTab(page)).toMatch(/^Items\s+1$/);
  expect([await box(page, "Name of Axe").count(), await box(page, "Name of Pike").count()]).toEqual([1, 0]);
  await button(page, "Show me").click();
  await button(page, "They are opponents").click();
  await box(page, "Name of Pike").waitFor();
  expect(await openTab(page)).toMatch(/^Opponents/);
  await button(page, "Undo").click();
  await tab(page, "Unsorted");
  await button(page, "Redo").click();
  expect(await openTab(page)).toMatch(/^Players/);
});

it("does not ask what a file holds that was given to a list", async () => {
  const page = await openLab(site, DUEL);
  await drop(page, "weapons.csv", "name,damage\nAxe,5\n");
  await tab(page, "Opponents");
  await drop(page, "army.csv", ARMY);
  expect(await notice(page)).toBe("Opened army.csv as opponents.");
});

it("says where monsters that fight each other went", async () => {
  const page = await openLab(site, DUEL);
  await drop(page, "monsters.csv", "name,hp,attack\nImp,9,2\nOrc,20,4\n");
  expect(await notice(page)).toBe("Opened monsters.csv as players.");
});

it("goes from an answer to the next question, on whichever tab", async () => {
  const page = await openLab(site, DUEL);
  await drop(page, "heroes.csv", "name,bulk,attack\nOx,60,9\n", ["monsters.csv", "name,girth,attack\nImp,9,2\n"]);
  await button(page, "Use bulk").click();
  expect(await page.locator(":focus").textContent()).toMatch(/^Opponents/);
  await button(page, "Use girth").click();
  await settled(page);
  expect(await headline(page)).toMatch(/^Only a preview/);
});

it("takes no column for an answer where there are too many for buttons", async () => {
  const page = await openLab(site, DUEL);
  const headers = [..."abcdefghij"].map((letter) => `trait ${letter}`);
  const row = (name, first) => [name, ...headers.map((_, at) => first + 3 * at), 4].join();
  await drop(page, "heroes.csv", [`name,${headers},attack`, row("Ox", 9), row("Mite", 2)].join("\n"));
  expect(await box(page, "Column for hp").inputValue()).toBe("Choose…");
  await box(page, "Column for hp").selectOption("none");
  await settled(page);
  expect(await headline(page)).toMatch(/^Only a preview/);
});

it("names a file once for all its tables in a list", async () => {
  const page = await openLab(site, DUEL);
  const [weapons, boots] = [[{ name: "Axe", attack: 3 }], [{ name: "Clog", defense: 1 }]];
  await drop(page, "game.json", JSON.stringify({ weapons, boots, heroes: [{ name: "Ada", hp: 9, attack: 2 }] }));
  expect(await notice(page)).toBe("Opened game.json (2 tables) as items; game.json (heroes) as players.");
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

it.each([DUEL, "/lab/"])("reads a folder of records as one table of a duel, at %s", async (address) => {
  const page = await openLab(site, address);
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
