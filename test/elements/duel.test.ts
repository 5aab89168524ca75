import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { stepsOf } from "../../playground/elements/duel/steps.ts";
import { unpack } from "../../playground/pages/frame/share.ts";
import { contextOf } from "../../src/domain/replay.ts";
import { battle } from "../../src/index.ts";
import { call, read, set, settled, textOf, useBrowser } from "./harness.ts";

const { host, visit } = useBrowser();

const TEMPLATES = readdirSync("examples/duels").filter((file) => file.endsWith(".json"));

function templateBattle(file) {
  const { game, players, opponents, config } = JSON.parse(readFileSync(`examples/duels/${file}`, "utf8"));
  const seats = opponents ? { players: [players[0]], opponents: [opponents[0]] } : { players: players.slice(0, 2) };
  return { game, seed: "template", config, ...seats };
}

test.each(TEMPLATES)("the steps of %s hold every strike of the transcript, and end where the API does", (file) => {
  const { request, state, transcript } = battle(templateBattle(file));
  const steps = stepsOf(contextOf(request));
  const strikes = steps.flatMap(({ events }) => events).filter(({ kind }) => kind === "strike");
  expect(strikes).toHaveLength(transcript.filter((line) => / (hits|misses|heals) /.test(line)).length);
  for (const { events, fighters } of steps.slice(1)) {
    for (const seat of [0, 1]) expect(fighters[seat].stats.hp).toBeCloseTo(events.at(-1).hp[seat], 9);
  }
  expect(steps.at(-1).fighters).toEqual(state.fighters);
});

test("each hit, miss and number is shown as the fight is stepped through", async () => {
  const { element } = await host('<evenmatch-battle game="duel"></evenmatch-battle>', { reducedMotion: "reduce" });
  const config = {
    stats: { hp: 20, atk: 0 },
    order: { ties: "seat" },
    strike: "if (a.atk > 0) b.hp -= a.atk",
    turnEnd: "if (a.atk == 0) a.hp += 1",
    items: [{ name: "Iron Sword", slot: "weapon", atk: 12 }],
    equip: "fixed",
  };
  await set(element, { request: { config, players: [{ name: "Ada", gear: ["Iron Sword"] }, { name: "Bo" }] } });
  await element.getByText("Ada faces Bo.").first().waitFor();
  const seen = [];
  for (let step = 0; step < (await read(element, "steps")); step++) {
    await element.getByRole("button", { name: "Step forward" }).click();
    const health = await element.getByRole("meter", { name: "Hit points of Bo" }).getAttribute("aria-valuenow");
    seen.push([await textOf(element.locator(".deed")), await textOf(element.locator(".number")), Number(health)]);
  }
  expect(seen).toEqual([
    ["Ada hits Bo for 12.", "−12", 40],
    ["Bo misses Ada.", "Miss", 40],
    ["The turn ends. Bo’s hp goes from 8 to 9.", "+1", 45],
    ["Ada hits Bo for 12.", "−12", 0],
  ]);
  expect(await textOf(element.locator(".verdict"))).toBe("Ada wins after 2 turns, with 20 hp left");
  expect(await element.locator(".fighter.seat-0 .worn").count()).toBe(1);
  expect(await element.getByRole("combobox").count()).toBe(0);
  await call(element, "seek", 0);
  expect(await textOf(element.locator(".health.seat-1 span"))).toBe("20 / 20");
});

test("two fighters who cannot hurt each other are shown to the last of 10,000 turns", async () => {
  const { element } = await host('<evenmatch-battle game="duel"></evenmatch-battle>');
  await set(element, { request: { config: { stats: { hp: 5 }, damage: "0", maxTurns: 10_000 }, players: [{}, {}] } });
  await call(element, "seek", Infinity);
  await expect.poll(() => textOf(element.locator(".verdict"))).toBe("Time is up after 10,000 turns");
});

test("the page seats any two of the roster, and keeps a gauntlet's opponent in its links", async () => {
  const { page, element } = await visit("/duel/?seed=pick");
  await settled(element);
  await page.getByLabel("Seat 1").selectOption({ index: 3 });
  await page.waitForURL(/#request=/);
  const name = await page.getByLabel("Seat 1").inputValue();
  expect((await read(element, "result")).request).toMatchObject({ seed: "pick", players: [{}, { name }] });

  const gauntlet = templateBattle("monsters.json");
  const file = { name: "fight.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(gauntlet)) };
  await page.getByLabel("Open replay").setInputFiles(file);
  await element.locator(".health.seat-1").getByText(gauntlet.opponents[0].name).waitFor();
  const linked = unpack(new URL(page.url()).hash.replace("#request=", ""));
  expect(battle(linked).transcript).toEqual(battle(gauntlet).transcript);
});

test("a strike that lands on a shield is no miss", async () => {
  const { element } = await host('<evenmatch-battle game="duel"></evenmatch-battle>', { reducedMotion: "reduce" });
  const strike = "if (b.shield > 0) b.shield -= 6; else b.hp -= 6";
  const config = { stats: { hp: 6, shield: 6 }, order: { ties: "seat" }, strike };
  await set(element, { request: { config, players: [{ name: "Ada" }, { name: "Bo" }] } });
  await element.getByText("Ada faces Bo.").first().waitFor();
  await element.getByRole("button", { name: "Step forward" }).click();
  expect(await textOf(element.locator(".deed"))).toBe("Ada strikes Bo. Bo’s shield goes from 6 to 0.");
  expect(await textOf(element.locator(".number"))).toBe("−6 shield");
  const { transcript } = await read(element, "result");
  expect(transcript).toContain("Ada strikes Bo, leaving 6 hp.");
  expect(transcript.join()).not.toContain("misses");
});
