import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { lookOf } from "../../playground/elements/gear/outfit.ts";
import { CATALOGUE } from "../../src/domain/games/gear/rules/catalogue.ts";
import { battle } from "../../src/index.ts";
import { call, heard, read, set, settled, textOf, useBrowser } from "./harness.ts";

const { api, host } = useBrowser();

const ITEMS = [
  { name: "Scurrying Sandals", slot: "foot", defense: 1 },
  { name: "Happy HoverBoard", slot: "foot", attack: 1, defense: 3 },
  { name: "Spare Clogs", slot: "foot", defense: 0.1 },
  { name: "<b>Big</b> Axe", slot: "hand", attack: 9 },
  { name: "Small Axe", slot: "hand", attack: 2 },
  { name: "Hat", slot: "head", defense: 2 },
];
const PLAYERS = [
  { name: "Ada", attack: 1, defense: 1 },
  { name: "Bo", attack: 1, defense: 7 },
];
const scripted = (config = {}) => ({
  players: PLAYERS,
  config: { items: ITEMS, poolSize: 6, ...config },
  moves: [0, 3, 1, 4, 2, 5],
});

async function showing(request) {
  const { page, element } = await host("<evenmatch-battle></evenmatch-battle>");
  await set(element, { request });
  const at = async (step, selector) => {
    await call(element, "seek", step);
    await settled(element);
    return textOf(element.locator(selector));
  };
  return { page, element, at };
}

describe("watching", () => {
  test("tells each pick with its rule, names combining, overflow and the blow", async () => {
    const { element, at } = await showing(scripted());
    expect(await at(2, ".told")).toBe("Bo takes <b>Big</b> Axe: highest attack. It goes in the hand slot.");
    expect(await at(3, ".told")).toContain("It combines into Scurrying, Happy HoverBoard.");
    expect(await element.locator(".item:not(.taken)").count()).toBe(3);
    expect(await element.locator(".fighter.seat-0 .worn").count()).toBe(2);
    expect(await at(5, ".told")).toContain(
      "Overflow: the foot slot is full, so it fuses into Scurrying, Happy, Spare Clogs.",
    );
    expect(await at(6, ".sum.seat-0")).toBe("Ada takes 12 attack − 5.1 defense = 6.9 damage");
    expect(await at(6, ".verdict")).toBe("Bo wins with 13.9 less damage");
    await element.getByRole("button", { name: "Next deal" }).click();
    await expect.poll(async () => (await read(element, "result")).request).toMatchObject({ round: 1, moves: [] });
  });

  test("shows a discard and a floor on damage", async () => {
    const { element, at } = await showing(scripted({ overflow: "discard", minDamage: 8 }));
    expect(await at(5, ".told")).toContain("so it is discarded.");
    expect(await element.locator(".fighter.seat-0 .worn").count()).toBe(2);
    expect(await at(6, ".sum.seat-1")).toBe("Bo takes 2 attack − 9 defense = −7 damage raised to the minimum, 8");
    expect(await at(6, ".verdict")).toBe("It is a tie with equal damage");
  });

  test("shows the patched game", async () => {
    const patch = {
      ban: ["Hat"],
      add: [{ name: "Patch Cap", slot: "head", defense: 40 }],
      players: { Ada: { attack: 30, bot: "power" } },
      config: { order: "snake" },
    };
    const request = { ...scripted(), seed: "p", moves: [], patch };
    const { element, at } = await showing(request);
    expect(await at(0, ".sheet.seat-0 .totals")).toContain("attack 30");
    expect(await at(1, ".told")).toContain("Ada takes Patch Cap: highest attack + defense");
    expect(await at(3, ".told")).toMatch(/^Bo takes/);
    expect(await at(6, ".sum.seat-1")).toContain(`= ${battle(request).state.players[1].damage} damage`);
    expect(await element.getByRole("combobox").first().inputValue()).toBe("power");
  });
});

describe("drafting", () => {
  test("a person plays a bot to the end, with clicks that land after the layout shifts", async () => {
    const { page, element } = await host('<evenmatch-battle seed="duel"></evenmatch-battle>');
    await element.getByLabel("Baron Tumbleweed").selectOption("person");
    const wanted = [];
    for (let pick = 0; pick < 5; pick++) {
      await element.getByText("Your pick, Baron Tumbleweed").first().waitFor();
      await page
        .locator("h1")
        .evaluate((heading, pick) => heading.style.setProperty("height", `${(pick % 2) * 70}px`), pick);
      const { legal, request } = await read(element, "result");
      wanted.push(legal.at(-1));
      const box = await element.getByRole("button", { name: request.config.items[legal.at(-1)].name }).boundingBox();
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2, { clickCount: 1 + (pick % 2) });
      await expect.poll(() => read(element, "step")).toBeGreaterThan(2 * pick + 1);
    }
    const [{ result }] = await heard(page, "end");
    expect(result.moves.filter((_, turn) => turn % 2 === 1)).toEqual(wanted);
  });

  test("undo goes back to the person's last pick, by keyboard, in snake order", async () => {
    const { page, element } = await host('<evenmatch-battle seed="duel" bots="person"></evenmatch-battle>');
    await set(element, { request: { config: { order: "snake" } } });
    await settled(element);
    await element.locator(".item").first().press("Enter");
    await expect.poll(() => read(element, "step")).toBe(3);
    expect(await textOf(element.getByRole("status"))).toMatch(/^Baron Tumbleweed takes .* Your pick, Dame Marmalade$/);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect.poll(() => read(element, "step")).toBe(4);
    for (const step of [3, 0]) {
      await element.getByRole("button", { name: "Undo" }).press("Enter");
      await expect.poll(() => read(element, "steps")).toBe(step);
    }
  });
});

describe("looks", () => {
  const drawingOf = (item) => JSON.stringify(lookOf(item).picture.values[1]);

  test("every built-in item has a drawing of its own, in its slot's place", () => {
    expect(new Set(CATALOGUE.map(drawingOf)).size).toBe(CATALOGUE.length);
    expect(CATALOGUE.map((item) => lookOf(item).place)).toEqual(CATALOGUE.map(({ slot }) => slot));
  });

  test.each([
    ["Zweihänder", "Main Weapon", "hand"],
    ["Dragon Scale", "Armour", "chest"],
    ["Elven Cloak", "extra", "back"],
    ["Sword of Kings", "slot 1", "hand"],
    ["Ruby", "ring", "air"],
    ["Ruby Ring", "offering", "air"],
    ["Pie", "legendary", "air"],
    ["Whatever", "constructor", "air"],
    ["Silk Cape", "misc", "back"],
    ["Health Potion", "item", "air"],
    ["兜", "頭", "air"],
  ])("%s in the slot %s goes to the %s", (name, slot, place) => {
    expect(lookOf({ name, slot }).place).toBe(place);
  });
});

test("the gear embed downloads at most 30 kB gzipped", async () => {
  const { page, element } = await host("<evenmatch-battle autoplay></evenmatch-battle>");
  await settled(element);
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const files = urls.filter((url) => url.startsWith(api()) && !url.includes("/v1/"));
  const sizes = await Promise.all(files.map(async (url) => gzipSync(await (await fetch(url)).text()).length));
  expect(files.length).toBeGreaterThan(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(30_000);
});

test("the focus outlives the last pick, and a double click on Next deal drafts no card", async () => {
  const request = { seed: "short", config: { poolSize: 2 }, players: [{ bot: null }, { bot: null }] };
  const { page, element } = await host("<evenmatch-battle></evenmatch-battle>", { reducedMotion: "reduce" });
  await set(element, { request });
  await expect.poll(() => read(element, "result").then((result) => result?.request.seed)).toBe("short");
  for (const steps of [1, 2]) {
    await element.locator('.item[aria-disabled="false"]').first().press("Enter");
    await expect.poll(() => read(element, "step")).toBe(steps);
  }
  await page.keyboard.press("Tab");
  const next = element.getByRole("button", { name: "Next deal" });
  expect(await next.evaluate((button) => button.matches(":focus"))).toBe(true);

  await next.click();
  const card = element.locator('.item[aria-disabled="false"]').first();
  await card.hover();
  expect(await element.locator(".pool").evaluate((pool) => pool.matches(":focus"))).toBe(true);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await settled(element);
  expect(await read(element, "result")).toMatchObject({ request: { round: 1 }, moves: [] });
  await card.click();
  await expect.poll(() => read(element, "steps")).toBe(1);
});
