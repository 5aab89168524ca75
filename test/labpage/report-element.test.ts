import { expect, it } from "vitest";
import { reportPage } from "../../src/formats/report/page.ts";
import { tournament } from "../../src/index.ts";
import { countHeld, held } from "../support/held.ts";
import { fullResult, largestResult, MARKUP } from "./results.ts";
import { button, expectAccessible, headline, PHONE, shownResult, useLabSite } from "./support.ts";

const site = useLabSite();

function listen() {
  window.heard = [];
  for (const name of ["load", "error", "example"]) addEventListener(`evenmatch-${name}`, () => window.heard.push(name));
}

const saved = (result, options = {}) =>
  site.host('<evenmatch-report src="/saved.json"></evenmatch-report>', {
    files: { "/saved.json": JSON.stringify(result) },
    ...options,
  });

it("draws what the file does, on another origin under a strict policy, with users' text as text", async () => {
  const result = fullResult();
  const page = await saved(result, { colorScheme: "dark" });
  expect(await headline(page)).toBe(result.findings[0]);
  for (const summary of await page.locator("summary").all()) await summary.click();
  await page.getByRole("group", { name: "Table of endings" }).waitFor();
  expect(await page.locator("img").count()).toBe(0);

  const file = await page.context().newPage();
  await file.setContent(reportPage(result));
  const drawn = (each) =>
    each
      .locator("figure, table")
      .evaluateAll((parts) =>
        parts.map((part) => [
          part.textContent.replace(/\s/g, ""),
          [...part.querySelectorAll("*")].map(({ attributes }) =>
            [...attributes].map(({ name, value }) => name + value).sort(),
          ),
        ]),
      );
  expect(await drawn(page)).toEqual(await drawn(file));
  expect(await page.locator("tbody th").allTextContents()).toContain(MARKUP);
  await expectAccessible(page);
});

it("shows what a cancelled job had played, and says that it is not all", async () => {
  const started = await fetch(`${site.worker.url}/v1/jobs`, { method: "POST", body: '{"seed": 1, "rounds": 1e10}' });
  const job = `${site.worker.url}${started.headers.get("Location")}`;
  const read = async () => (await fetch(job)).json();
  await expect.poll(async () => (await read()).estimate, { timeout: 60_000 }).toBeDefined();
  await fetch(`${job}?only=cancel`, { method: "DELETE" });
  const { status, estimate } = await read();
  expect(status).toBe("cancelled");

  const page = await site.host(`<evenmatch-report src="${job}"></evenmatch-report>`);
  expect(await headline(page)).toBe(estimate.findings[0]);
  expect(await page.locator(".shortfall").textContent()).toContain(
    `${estimate.rounds.toLocaleString("en-US")} of the 10,000,000,000 rounds`,
  );
});

it("fits a gauntlet with every question and its notes on a phone", async () => {
  const result = tournament({
    game: "duel",
    seed: 1,
    rounds: 200,
    notes: ["Mana was left out."],
    opponents: [{ name: MARKUP }, { hp: 150 }],
    weights: true,
    sweep: { field: "hp", values: [50, 90] },
    cost: "atk",
    patch: { ban: ["Iron Sword"] },
    compareEffects: true,
  });
  const page = await saved(result, PHONE);
  await headline(page);
  await page.locator("evenmatch-report").evaluate((report, note) => {
    report.notes = [note];
  }, MARKUP);
  await expect.poll(() => page.locator(".notes li").allTextContents()).toEqual(["Mana was left out.", MARKUP]);
  expect(await page.locator("h2, .findings > ul > li").count()).toBe(5);
  expect(await page.locator("img").count()).toBe(0);
  await expectAccessible(page);
});

it("opens the very battle that an example names, patch and all", async () => {
  const result = fullResult();
  const page = await saved(result, { before: listen });
  await button(page, /widest lead/).click();
  const battle = () => page.locator("evenmatch-battle").evaluate((element) => element.result);
  await expect.poll(battle).toMatchObject({
    request: {
      round: result.examples.find(({ about }) => about.endsWith("widest lead")).round,
      patch: result.request.patch,
    },
    outcome: { winner: 0 },
  });
  expect(await page.evaluate(() => window.heard)).toEqual(["load", "example"]);
  await button(page, /widest lead/).click();
  expect(await page.locator("evenmatch-battle").count()).toBe(0);
});

it("runs what its attributes ask for, ten to a page, and leaves the page's scrolling alone", async () => {
  const seeds = Array.from({ length: 10 }, (_, seed) => String(seed));
  const page = await site.host(
    seeds.map((seed) => `<evenmatch-report seed="${seed}" rounds="20"></evenmatch-report>`).join(""),
  );
  const results = () => page.locator("evenmatch-report").evaluateAll((all) => all.map(({ result }) => result?.seats));
  await expect.poll(results, { timeout: 60_000 }).toEqual(seeds.map((seed) => tournament({ seed, rounds: 20 }).seats));
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

it("lets no slow answer replace a newer one, and picks up again when reattached", async () => {
  const page = await site.host("");
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/v1/tournaments", async (route) => {
    if (route.request().postData().includes("slow")) await released;
    await route.continue().catch(() => {});
  });
  const asked = page.waitForRequest("**/v1/tournaments");
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("evenmatch-report"), { seed: "slow", rounds: "5" })),
  );
  await asked;
  await page.getByText("Playing the tournament").waitFor();
  await page.locator("evenmatch-report").evaluate(async (report) => {
    report.seed = "new";
    await report.updateComplete;
    report.remove();
    document.body.append(report);
  });
  await headline(page);
  release();
  await page.unrouteAll({ behavior: "wait" });
  expect((await shownResult(page)).request.seed).toBe("new");
});

it("leaves no timer, request or element behind after 150 mounts", async () => {
  const page = await site.host("", { before: countHeld, viewport: { width: 360, height: 400 } });
  const pending = new Set();
  await page.route("**/never.json", () => {});
  page.on("request", (request) => request.url().endsWith("never.json") && pending.add(request));
  page.on("requestfailed", (request) => pending.delete(request));
  await page.evaluate(
    async (result) => {
      window.mounted = [];
      for (let mount = 0; mount < 150; mount++) {
        // Some are still loading when they go, and some have an example playing.
        const source = mount % 10 === 5 ? { src: "/never.json" } : { result };
        const report = Object.assign(document.createElement("evenmatch-report"), source);
        window.mounted.push(new WeakRef(report));
        document.querySelector("main").append(report);
        while (!report.shadowRoot.querySelector("h2, .notice")) await new Promise(requestAnimationFrame);
        if (mount % 50 === 0) {
          report.shadowRoot.querySelector(".examples button").click();
          do await new Promise(requestAnimationFrame);
          while (!(report.shadowRoot.querySelector("evenmatch-battle").step > 0 && window.held().timers > 0));
        }
        report.remove();
      }
    },
    tournament({ seed: 1, rounds: 20, players: [{}] }),
  );
  await expect.poll(async () => (await held(page)).timers).toBe(0);
  await expect.poll(() => pending.size).toBe(0);
  await page.requestGC();
  // The browser itself may hold on to the last few.
  expect(await page.evaluate(() => window.mounted.filter((report) => report.deref()).length)).toBeLessThan(3);
});

it("says what went wrong, and tries again", async () => {
  const page = await site.host('<evenmatch-report game="gaer" rounds="5"></evenmatch-report>', { before: listen });
  expect(await page.getByRole("alert").textContent()).toMatch(/\/game Unknown game "gaer". Did you mean "gear"/);
  await expectAccessible(page);

  await page.context().setOffline(true);
  await page.locator("evenmatch-report").evaluate((report) => report.setAttribute("game", "gear"));
  await page.getByText("Could not reach").waitFor();
  await page.context().setOffline(false);
  await button(page, "Try again").click();
  await headline(page);

  await page.locator("evenmatch-report").evaluate((report) => Object.assign(report, { result: { findings: [] } }).id);
  await page.getByText("parts of it are missing").waitFor();
  await button(page, "Try again").click();
  await expect.poll(() => page.evaluate(() => window.heard)).toEqual(["error", "error", "load", "error", "error"]);

  await page.locator("evenmatch-report").evaluate((report) => report.setAttribute("seed", "next"));
  await headline(page);
  expect(await page.evaluate(() => window.heard.slice(5))).toEqual(["load"]);
});

it("tries again for its own script", async () => {
  const page = await site.host("");
  await page.route("**/chunks/presenter-*", (route) => route.abort());
  await page.evaluate(() => document.querySelector("main").append(document.createElement("evenmatch-report")));
  await page.getByRole("alert").getByText("script could not be loaded").waitFor();
  await page.unrouteAll();
  await button(page, "Try again").click();
  expect(await headline(page)).toBe((await shownResult(page)).findings[0]);
});

it("shows whichever of its result and its source was set last", async () => {
  const result = tournament({ seed: "kept", rounds: 5 });
  const page = await saved(result, {
    files: { "/saved.json": JSON.stringify(result), "/battle.json": '{"request": {}}' },
  });
  const report = page.locator("evenmatch-report");
  await headline(page);

  const opacityWhileLoading = await report.evaluate(async (report) => {
    window.kept = report.result;
    report.request = { seed: "other", rounds: 5 };
    await report.updateComplete;
    const { opacity } = getComputedStyle(report.shadowRoot.querySelector(".frame > *"));
    report.result = window.kept;
    return opacity;
  });
  expect(opacityWhileLoading).toBe("0.5");
  await page.locator('.frame[aria-busy="false"]').waitFor();
  expect((await shownResult(page)).request.seed).toBe("kept");

  await report.evaluate((report) => void Object.assign(report, { result: undefined }));
  await page.getByText('seed "other"').waitFor();

  await report.evaluate((report) => {
    window.kept = report.result;
    Object.assign(report, { request: undefined, src: "/battle.json" });
  });
  await page.getByText("it has no findings").waitFor();
  expect(await shownResult(page)).toBeUndefined();
  await report.evaluate((report) => void Object.assign(report, { result: window.kept }));
  await page.getByText('seed "other"').waitFor();
});

it("moves the page to an example once, and not for the moves made in it", async () => {
  const page = await saved(tournament({ seed: "kept", rounds: 50 }));
  await button(page, /widest lead/).click();
  const battle = page.locator("evenmatch-battle");
  await battle.getByRole("combobox").first().selectOption("person");
  const card = battle.locator('.item[aria-disabled="false"]').first();
  await card.evaluate((card) => {
    scrollTo(0, 0);
    card.click();
  });
  await battle.locator(".taken").first().waitFor();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

it("stays small at 256 entrants and 1,000 items, and still reaches every figure", async () => {
  const result = largestResult();
  const page = await saved(result, { viewport: { width: 360, height: 740 } });
  await headline(page);
  expect(await page.locator("evenmatch-report *").count()).toBeLessThan(2000);
  await expectAccessible(page);

  const rowsOf = async (subject) => {
    await page.getByText(`Table of ${subject}`).click();
    const table = page.locator(`[aria-label="Table of ${subject}"] tbody`);
    return table.evaluate(({ rows }) => rows.length);
  };
  expect([await rowsOf("matchups"), await rowsOf("standings"), await rowsOf("items")]).toEqual([255, 256, 1000]);
  await page.locator("select").selectOption({ index: 255 });
  expect(await page.locator('[aria-label="Table of matchups"] tbody th').first().textContent()).toBe(
    result.standings[255].name,
  );
});
