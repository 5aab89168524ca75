import { readdirSync, readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { pack } from "../../playground/pages/frame/share.ts";
import {
  box,
  button,
  downloaded,
  drop,
  expectAccessible,
  openLab,
  PHONE,
  run,
  settled,
  tab,
  useLabSite,
} from "./support.ts";

const site = useLabSite();

const DATA = "test/cases/rpg-maker/data";
const PROJECT = readdirSync(DATA).map((name) => [name, readFileSync(`${DATA}/${name}`)]);
const sample = (page) => page.getByRole("group", { name: "A sample use" }).getByRole("status").textContent();

const SMALL = {
  game: "party",
  seed: "lab",
  rounds: 200,
  players: [{ name: "Heroes", units: ["Knight"] }],
  opponents: [{ name: "Camp", units: [{ unit: "Goblin", count: 2 }] }],
  config: {
    stats: { hp: 30, atk: 5 },
    skillStats: { power: 1 },
    effect: "b.hp -= a.atk * skill.power",
    units: [
      { name: "Knight", hp: 90, atk: 10, skills: ["Attack", "Mend"] },
      { name: "Goblin", skills: ["Attack"] },
    ],
    skills: [
      { name: "Attack" },
      { name: "Mend", target: "self", power: 2, weight: 0, effect: "b.hp += 1d4 * skill.power" },
    ],
    statuses: [{ name: "Stun", turns: 1 }],
  },
};

test("goes from dropping an RPG Maker project, through editing a skill, to a comparison and a replay", async () => {
  const page = await openLab(site, `/lab/?game=party#request=${pack(SMALL)}`);
  await drop(page, ...PROJECT[0], ...PROJECT.slice(1));
  await button(page, "Start a new game").click();
  await tab(page, "Units");
  await drop(page, ...PROJECT.find(([name]) => name === "Enemies.json"));
  expect(await box(page, "Hp of Kiln Tyrant").inputValue()).toBe("3,400");
  await tab(page, "Measure");
  await box(page, "Rounds").fill("100");
  await tab(page, "Skills");
  await button(page, "More for Ember").click();
  const damage = async () => Number(/([\d.]+) damage on average/.exec(await sample(page))[1]);
  const before = await damage();
  await box(page, "Base of Ember").fill("600");
  expect(await damage()).toBeGreaterThan(2 * before);

  const effect = (await box(page, "Effect").innerText()).trim();
  await box(page, "Effect").fill(effect.replace("a.mat", "a.matt"));
  expect(await page.locator(".code mark").textContent()).toMatch(/matt$/);
  expect(await page.locator(".formula .error").textContent()).toContain('Did you mean "mat"?');
  await box(page, "Effect").fill(effect);
  await expectAccessible(page);

  const { request, patch } = await run(page, "Compare");
  expect(request.patch).toEqual({ lists: { skills: { edit: { "skill 5": { base: 600 } } } } });
  expect(patch.standings[0].change.low).toBeGreaterThan(0);
  await page
    .locator("evenmatch-report")
    .getByRole("button", { name: /win|beats/i })
    .first()
    .click();
  await page.locator("evenmatch-battle .fighter", { hasText: "Spark" }).waitFor();
  const replayed = await page.locator("evenmatch-battle").evaluate(({ result }) => result.patched.config.skills[4]);
  expect(replayed).toMatchObject({ name: "Ember", base: 600 });
});

test("scripts, handlers, waves and the fields of skills are edited in place, on a phone too", async () => {
  const page = await openLab(site, `/lab/?game=party#request=${pack(SMALL)}`, PHONE);
  await tab(page, "Rules");
  expect(await sample(page)).toMatch(/^10 damage every time/);
  await box(page, "Effect").fill("b.hp -= a.atk * skill.power; if (chance(0.5)) give(b, 'Stun')");
  expect(await sample(page)).toMatch(/It gives Stun [45]\d% of the time/);
  await box(page, "Skill to sample").selectOption("Mend");
  expect(await sample(page)).toMatch(/healing on average, from 2 to 8/);
  await expectAccessible(page);

  await tab(page, "Units");
  await button(page, "More for Knight").click();
  await box(page, "weight of Mend").fill("a.hp < 30");
  await box(page, "Event to handle").selectOption({ label: "hurt: When b has hurt a, by amount." });
  await box(page, "On hurt").fill("if (depth == 0) b.hp -= amount / 5");
  await expectAccessible(page);

  await tab(page, "Opponents");
  await button(page, "More for Camp").click();
  await button(page, "Make it a run of waves").click();
  await button(page, "Add a wave").click();
  await box(page, "Unit to add to wave 2 of Camp").selectOption("Goblin");

  await tab(page, "Stats");
  await box(page, "Name to add to Fields of skills").fill("mp");
  await page.keyboard.press("Enter");
  await tab(page, "Skills");
  await box(page, "Mp of Mend").fill("4");

  const { config, opponents } = (await run(page)).request;
  const pair = { unit: "Goblin", count: 2 };
  expect(opponents[0].waves).toEqual([[pair], [pair, "Goblin"]]);
  expect(config.skills[1].mp).toBe(4);
  expect(config.units[0].skills).toEqual(["Attack", { skill: "Mend", weight: "a.hp < 30" }]);
  expect(config.units[0].on).toEqual({ hurt: "if (depth == 0) b.hp -= amount / 5" });

  await tab(page, "Rules");
  await page.getByText("Start from a template").click();
  await button(page, "A JRPG with a boss").click();
  await page.getByText("Started from the template").waitFor();
  await settled(page);
  const { functions } = JSON.parse(readFileSync("examples/parties/jrpg.json", "utf8")).config;
  expect(await box(page, "Functions").innerText()).toContain(functions[0]);
});

test("renames a stat, offers a preference only where a skill picks, and names a team that a ban empties", async () => {
  const page = await openLab(site, `/lab/?game=party#request=${pack(SMALL)}`);
  await tab(page, "Stats");
  for (const [from, to] of Object.entries({ atk: "might", power: "force" })) {
    await box(page, `Name of the stat ${from}`).fill(to);
    await page.keyboard.press("Enter");
  }
  expect((await run(page)).request.config).toMatchObject({
    effect: "b.hp -= a.might * skill.force",
    units: [{ might: 10 }, {}],
    skills: [{}, { force: 2, effect: "b.hp += 1d4 * skill.force" }],
  });

  await tab(page, "Skills");
  await button(page, "More for Mend").click();
  await box(page, "Weight").waitFor();
  expect(await box(page, "Prefer").count()).toBe(0);
  await box(page, "Target of Mend").selectOption("ally");
  await box(page, "Prefer").waitFor();

  await tab(page, "Opponents");
  expect(await page.locator(".rows .remark").textContent()).toBe("Goblin x2");
  await tab(page, "Units");
  await button(page, "More for Goblin").click();
  await box(page, "Ban").check();
  await button(page, "Show me").click();
  expect(await page.locator(".rows .error").textContent()).toMatch(/^"Camp" has nobody left/);
  expect(await page.locator(".rows .remark").textContent()).toBe("Goblin (banned) x2");
});

test("keeps a banned skill in its unit, through edits of the others and a download", async () => {
  const page = await openLab(site, "/lab/?game=party");
  const units = 'Name,HP,Atk,Skills\nAda,20,5,"Hex, Jab"\nRat,9,2,Jab\n';
  await drop(page, "characters.csv", units, ["skills.csv", "Name,Power\nJab,2\nHex,3\nKick,1\n"], SHEETS[2]);
  await tab(page, "Skills");
  await button(page, "More for Hex").click();
  await box(page, "Ban").check();
  await tab(page, "Units");
  await button(page, "More for Ada").click();
  await button(page, "Remove Hex (banned) from Ada").waitFor();
  await box(page, "Skill to add to Ada").selectOption({ label: "Kick" });
  const { bytes } = await downloaded(page, "Download");
  expect(String(bytes)).toBe(units.replace("Hex, Jab", "Hex, Jab, Kick"));
  await box(page, "when of Jab").fill("a.nothing");
  await expect.poll(() => box(page, "when of Jab").getAttribute("aria-invalid")).toBe("true");
  expect(await box(page, "when of Kick").getAttribute("aria-invalid")).not.toBe("true");
});

const SHEETS = [
  ["characters.csv", "Name,HP,Atk,Skills\nAda,20,5,Jab\nRat,9,2,Jab\n"],
  ["skills.csv", "Name,Power,Effect\nJab,2,b.hp -= a.atk\n"],
  ["encounters.csv", "Encounter,Enemies\nCellar,Rat x2\n"],
];

test("makes the same party of sheets that come one by one, and downloads formulas that fit their headers", async () => {
  const requests = [];
  let page: Page;
  for (const [game, sheets] of Object.entries({ duel: SHEETS, party: [SHEETS[1], SHEETS[2], SHEETS[0]] })) {
    page = await openLab(site, `/lab/?game=${game}`);
    for (const [at, sheet] of sheets.entries()) {
      await drop(page, ...sheet);
      if (game === "party" || at !== 1) continue;
      await button(page, "Start a party").click();
      await page.getByRole("tab", { name: "Skills" }).waitFor();
    }
    const { config, players, opponents } = (await run(page)).request;
    requests.push({ config, players, opponents });
  }
  expect(requests[0]).toEqual(requests[1]);
  expect(requests[0].opponents).toMatchObject([{ name: "Cellar" }]);

  await tab(page, "Stats");
  await box(page, "Name of the stat atk").fill("zeal");
  await page.keyboard.press("Enter");
  await tab(page, "Skills");
  await button(page, "More for Jab").click();
  await box(page, "Effect").fill("b.hp -= a.zeal + 1");
  expect(String((await downloaded(page, "Download")).bytes)).toBe("Name,Power,Effect\nJab,2,b.hp -= a.atk + 1\n");

  await drop(page, "encounters 2.csv", "Encounter,Enemies\nAttic,Rat\n");
  await button(page, "Open it as opponents").waitFor();
});
