import { expect, it } from "vitest";
import monsters from "../../examples/duels/monsters.json" with { type: "json" };
import { pack } from "../../playground/pages/frame/share.ts";
import {
  box,
  button,
  drop,
  expectAccessible,
  openLab,
  paste,
  run,
  settled,
  shownResult,
  tab,
  useLabSite,
} from "./support.ts";

const site = useLabSite();

const HEROES = "Class;HP;Attack;Crit\nKnight;1.200;140;5%\nRogue;8O0;160;25%\n";
const MONSTERS = "- name: Troll\n  hp: 2d8\n  attack: 90\n";
const WEAPONS = "Name,Damage,Notes\nSword,1d8,plain\nAxe,1d10,heavy\n";
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);

it("takes untidy sheets from a first visit, through their questions, to a download of each that was edited", async () => {
  const page = await openLab(site, "/lab/?game=duel", { viewport: { width: 1280, height: 800 } });
  const files = Object.entries({ "heroes.csv": HEROES, "weapons.csv": WEAPONS, "rings.csv": "Name,Attack\nBand,3\n" });
  await box(page, "Choose files").setInputFiles(
    files.map(([name, text]) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) })),
  );
  await expect.poll(() => focused(page)).toBe("tab-players");
  await button(page, "The decimal mark is a comma").click();
  await box(page, "HP in row 3").fill("800");
  await page.keyboard.press("Enter");
  await settled(page);
  expect(await focused(page)).toBe("editor");

  await tab(page, "Players");
  await drop(page, "monsters.yaml", MONSTERS);
  await button(page, "Open it as opponents").click();
  await tab(page, "Items");
  await drop(page, "bosses.yaml", "- name: Lich\n  hp: 900\n  attack: 150\n");
  await expectAccessible(page);
  await button(page, "Open it as opponents").click();

  await tab(page, "Players");
  await box(page, "Crit of Knight").fill("25");
  await tab(page, "Items");
  const [row, editor] = await Promise.all(
    [box(page, "Name of Axe"), page.locator("#editor")].map((each) => each.boundingBox()),
  );
  expect(row.y + row.height).toBeLessThan(editor.y + editor.height);
  await box(page, "Damage of Axe").fill("3 to 8");
  const { request } = await run(page);
  expect(request).toMatchObject({
    players: [{ hp: 1200, crit: 0.25 }, { hp: 800 }],
    opponents: [{ name: "Lich" }, { name: "Troll", hp: "2d8" }],
    config: { items: [{ name: "Band" }, { damage: "1d8" }, { damage: "3-8" }] },
  });

  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  await button(page, "Download").click();
  await expect.poll(() => names.toSorted()).toEqual(["heroes.csv", "weapons.csv"]);
});

it("asks whether a copy of a file replaces it, and goes on when the last file is removed", async () => {
  const page = await openLab(site, "/lab/?game=duel");
  await drop(page, "heroes.csv", "Name,HP,Attack\nAnn,20,4\nBob,25,3\n");
  await box(page, "Attack of Bob").fill("5");
  await drop(page, "heroes (1).csv", "Name,HP,Attack\nBob,30,3\nAnn,20,4\n");
  await button(page, "Replace heroes.csv").click();
  expect((await run(page)).request.players).toMatchObject([{ name: "Bob", hp: 30, attack: 5 }, { name: "Ann" }]);
  await button(page, "Remove heroes (1).csv").click();
  await page.locator("#next", { hasText: "There is no sheet" }).waitFor();
  await drop(page, "monsters.csv", "Name,HP,Attack\nImp,20,4\nOrc,25,3\n");
  expect((await run(page)).request.players).toMatchObject([{ name: "Imp" }, { name: "Orc" }]);
});

it("offers a way on from a column of bad cells, from dice typed as hit points, and from tuning a guess", async () => {
  const page = await openLab(site, "/lab/?game=duel");
  await drop(page, "heroes.csv", "Name,HP,Attack,Defense\nAnn,20,4,2O\nBob,25,3,1O\n");
  await button(page, "Leave out defense").click();
  await box(page, "Hp of Ann").fill("5d8");
  await tab(page, "Stats");
  await box(page, "Type of hp").selectOption("Dice");
  await tab(page, "Measure");
  await box(page, "Rounds").fill("50");
  await box(page, "Precision").fill("200");
  await page.locator("#editor .error", { hasText: "from 0.001 to 50, but got 200" }).waitFor();
  await box(page, "Precision").fill("");
  await tab(page, "Goals");
  await box(page, "Set a band for draw rate").check();
  await button(page, "Tune").click();
  await page.getByText("Nothing is searched").waitFor();
  await button(page, "They are right").click();
  await expect.poll(async () => (await shownResult(page)).tuned?.players[0].hp, { timeout: 30_000 }).toBe("5d8");
});

it("completes stats, takes printed signs, and loses no strike, table or typing", async () => {
  const config = { ...monsters.config, tables: { size: { rows: { big: 3, small: 2 } } } };
  const page = await openLab(
    site,
    `/lab/#request=${pack({ ...monsters, config, seed: "lab", rounds: 20, effects: false })}`,
  );
  await box(page, "Strike").fill("if (chance(0.5)) b.hp -= 2");
  expect(await button(page, "Write the strike as one formula").count()).toBe(0);
  await box(page, "Strike").fill("b.hp −= 2 × ");
  await page.keyboard.type("a.at");
  await page.getByRole("option", { name: "a.atk" }).click();
  await button(page, "Write the strike as one formula").click();
  await box(page, "Name to add to the columns of size").fill("near");
  await page.keyboard.press("Enter");

  await tab(page, "Stats");
  await box(page, "Name of the stat atk").pressSequentially("x");
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await box(page, "Name of the stat atk").inputValue()).toBe("atk");
  await tab(page, "Measure");
  await box(page, "Field to sweep").selectOption("Opponents: Hp");
  await box(page, "Row to sweep").selectOption("Troll");
  await box(page, "Values to sweep").fill("800, 1,200");
  expect((await run(page)).request).toMatchObject({
    config: { damage: "2 * a.atk", tables: { size: { rows: { big: { near: 3 }, small: { near: 2 } } } } },
    sweep: { list: "opponents", row: "Troll", field: "hp", values: [800, 1200] },
  });
});

it("edits formulas under a content policy that allows no inline style or script", async () => {
  const page = await site.open("/v1/games");
  await page.route(/\/lab\/\?game=duel$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      headers: { ...response.headers(), "content-security-policy": "default-src 'self'; img-src 'self' data:" },
    });
  });
  await page.goto(`${site.worker.url}/lab/?game=duel`);
  await tab(page, "Rules");
  await box(page, "Turn end").pressSequentially("a.h");
  await page.getByRole("option", { name: "a.hp" }).click();
  expect(await box(page, "Turn end").evaluate((editor) => getComputedStyle(editor).whiteSpace)).toBe("break-spaces");
});

it("gives a party a table for each of its lists, with the stats that it declares", async () => {
  const config = {
    stats: { hp: 30, grit: 2 },
    skillStats: { might: 1 },
    effect: "b.hp -= a.grit * skill.might + 1d6",
    units: [
      { name: "Imp", skills: ["Bite"] },
      { name: "Ogre", grit: 4, skills: ["Bite"] },
    ],
    skills: [{ name: "Bite" }],
  };
  const players = [
    { name: "Imps", units: [{ unit: "Imp", count: 2 }] },
    { name: "Ogres", units: ["Ogre"] },
  ];
  const page = await openLab(
    site,
    `/lab/#request=${pack({ game: "party", seed: "lab", rounds: 20, config, players })}`,
  );
  expect(await page.getByRole("tab", { selected: true }).textContent()).toMatch(/Rules/);
  await tab(page, "Units");
  await box(page, "Name of Imp").fill("Sprite");
  await box(page, "Grit of Ogre").fill("5");
  await tab(page, "Skills");
  await box(page, "Might of Bite").fill("3");
  await expectAccessible(page);
  expect((await run(page, "Compare")).request.patch.lists).toEqual({
    units: { edit: { Imp: { name: "Sprite" }, Ogre: { grit: 5 } } },
    skills: { edit: { Bite: { might: 3 } } },
  });
});

it("pastes rows that hold a stat's name as cells, and forgets a failure with the next edit", async () => {
  const page = await openLab(site);
  await paste(page, "Name of Soggy Bonnet", "Defense\thead\t0\t3\nTin Hat\thead\t0\t2\n");
  expect(await page.locator(".notice").textContent()).toBe("Pasted 8 cells.");
  await page.route("**/v1/tournaments", (route) => route.fulfill({ status: 503, body: "" }), { times: 1 });
  await button(page, "Run").click();
  await page.getByText("That did not run").waitFor();
  await box(page, "Defense of Tin Hat").fill("4");
  expect(await page.locator("#next").textContent()).toMatch(/has changed since this report/);
});

it("does not cancel a run by the second click of a double one", async () => {
  const page = await openLab(site);
  await box(page, "Defense of Soggy Bonnet").fill("4");
  await page.route("**/v1/tournaments", async (route) => {
    await button(page, "Cancel").dispatchEvent("click", { detail: 2 });
    await route.continue();
  });
  await run(page, "Run it");
  expect((await shownResult(page)).request.config.items[0].defense).toBe(4);
});
