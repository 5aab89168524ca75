import { describe, expect, test } from "vitest";
import { battle } from "../../src/index.ts";
import { call, frames, heard, read, set, settled, textOf, useBrowser } from "./harness.ts";

const { api, host } = useBrowser();

const DEMO = '<evenmatch-battle seed="demo"></evenmatch-battle>';
const seedOf = (element) => element.evaluate((battle) => battle.result?.request.seed);

describe("where a battle comes from", () => {
  test("attributes give the library's result, and override the request's fields", async () => {
    const { element } = await host('<evenmatch-battle seed="7" round="3" bots="power, optimal"></evenmatch-battle>');
    await settled(element);
    const [first, second] = battle().request.players;
    const players = [
      { ...first, bot: "power" },
      { ...second, bot: "optimal" },
    ];
    expect(await read(element, "result")).toEqual(battle({ seed: 7, round: 3, players }));

    await set(element, { request: { seed: "ignored", config: { poolSize: 4 } } });
    await expect
      .poll(() => read(element, "result"))
      .toEqual(battle({ seed: 7, round: 3, players, config: { poolSize: 4 } }));
  });

  test("src takes a replay, and a saved result needs no API", async () => {
    const result = battle({ seed: "kept" });
    const files = {
      "/replay.json": JSON.stringify({ ...result.request, moves: result.moves }),
      "/result.json": JSON.stringify(result),
    };
    const { page } = await host(
      '<evenmatch-battle src="/replay.json"></evenmatch-battle><evenmatch-battle src="/result.json" api="/none"></evenmatch-battle>',
      { files },
    );
    for (const element of await page.locator("evenmatch-battle").all()) {
      await call(element, "seek", Infinity);
      expect(await textOf(element.locator(".verdict"))).toContain(result.transcript.at(-1).replace(".", ""));
    }
  });

  test("properties set before the element is upgraded are kept", async () => {
    const { page, element } = await host("");
    await page.evaluate(
      (result) => {
        const early = document.implementation.createHTMLDocument().createElement("evenmatch-battle");
        document.querySelector("main").append(Object.assign(early, { result }));
      },
      battle({ seed: "early" }),
    );
    await settled(element);
    expect(await seedOf(element)).toBe("early");
  });

  test("a slow earlier answer never overwrites a newer one", async () => {
    const { page, element } = await host(DEMO);
    await settled(element);
    // This fetch ignores the abort signal, as when the answer is already on its way.
    await page.evaluate(() => {
      const realFetch = fetch;
      window.fetch = async (url, init) => {
        const answer = await (await realFetch(url, { ...init, signal: null })).json();
        if (answer.request.seed === "slow") await new Promise((resolve) => (window.release = resolve));
        return { ok: true, json: async () => answer };
      };
    });
    await set(element, { seed: "slow" });
    await expect.poll(() => page.evaluate(() => "release" in window)).toBe(true);
    await set(element, { seed: "quick" });
    await expect.poll(() => seedOf(element)).toBe("quick");
    await page.evaluate(() => window.release());
    await frames(page, 5);
    expect((await heard(page, "load")).map(({ result }) => result.request.seed)).toEqual(["demo", "quick"]);
    expect(await seedOf(element)).toBe("quick");
  });

  test("setting the result on show again calls off the battle on its way", async () => {
    const { page, element } = await host(DEMO);
    await settled(element);
    await element.evaluate(async (battle) => {
      const { result } = battle;
      battle.seed = "other";
      await battle.updateComplete;
      battle.result = result;
    });
    await expect.poll(() => heard(page, "load")).toHaveLength(2);
    expect(await seedOf(element)).toBe("demo");
  });

  test("a data address may hold a bare percent sign", async () => {
    const { element } = await host(
      `<evenmatch-battle src='data:application/json,{"seed":"100% caf%C3%A9"}'></evenmatch-battle>`,
    );
    await expect.poll(() => seedOf(element)).toBe("100% café");
  });
});

describe("loading and errors", () => {
  test("a failure leaves nothing of the battle before", async () => {
    const { element } = await host(DEMO);
    await settled(element);
    await call(element, "seek", 4);
    await set(element, { bots: "nobody" });
    await call(element, "play");
    await element.getByRole("alert").waitFor();
    const state = await element.evaluate(({ result, step, steps, playing }) => ({ result, step, steps, playing }));
    expect(state).toEqual({ result: undefined, step: 0, steps: 0, playing: false });
    expect(await textOf(element.getByRole("status"))).toBe("");
  });

  test("a move that fails says so within a phone's screen", async () => {
    const { page, element } = await host('<evenmatch-battle seed="demo" bots="person"></evenmatch-battle>', {
      viewport: { width: 360, height: 640 },
    });
    await settled(element);
    await page.route("**/v1/battles", (route) => route.abort(), { times: 1 });
    await element.locator(".item").first().click();
    const { y, height } = await element.getByRole("alert").boundingBox();
    expect(y + height).toBeCloseTo(640, 0);
    await element.getByRole("button", { name: "Try again" }).click();
    await expect.poll(() => read(element, "steps")).toBe(2);
  });

  test("it says that it is loading, then that it failed, and tries again", async () => {
    const { page, element } = await host("");
    const held = new Promise((resolve) => page.route("**/v1/battles", resolve, { times: 1 }));
    await page.evaluate(() => document.querySelector("main").append(document.createElement("evenmatch-battle")));
    expect(await textOf(element.locator('[aria-busy="true"] [part="notice"]').first())).toBe("Setting the table…");
    await (await held).abort();
    expect(await textOf(element.getByRole("alert"))).toContain(`Could not reach ${api()}/v1/battles.`);
    await element.getByRole("button", { name: "Try again" }).click();
    await settled(element);
    expect(await element.getByRole("alert").count()).toBe(0);
  });

  test("a request that hangs says so, and can be made again", async () => {
    const { page, element } = await host('<evenmatch-battle seed="demo" bots="person"></evenmatch-battle>');
    await settled(element);
    await page.route("**/v1/battles", () => {}, { times: 1 });
    await element.locator(".item").first().click();
    await element.getByText("Still waiting for the server").waitFor();
    await element.getByRole("button", { name: "Ask again" }).click();
    await expect.poll(() => read(element, "steps")).toBe(2);
    expect(await element.getByText("Still waiting").count()).toBe(0);
  });

  test("a list of games that hangs is asked for again too", async () => {
    const { page, element } = await host("<div></div>");
    await page.route("**/v1/games", () => {}, { times: 1 });
    await page.evaluate(() => {
      document
        .querySelector("div")
        .append(Object.assign(document.createElement("evenmatch-battle"), { bots: "power" }));
    });
    await element.getByRole("button", { name: "Ask again" }).click();
    await expect.poll(() => read(element, "steps")).toBe(10);
  });

  test("a view that failed to download is tried again", async () => {
    const { page, element } = await host("");
    await page.route("**/chunks/{gear,view}-*", (route) => route.abort());
    await page.evaluate(() => document.querySelector("main").append(document.createElement("evenmatch-battle")));
    await element.getByRole("alert").waitFor();
    await page.unrouteAll();
    await element.getByRole("button", { name: "Try again" }).click();
    await settled(element);
    expect(await read(element, "steps")).toBe(10);
  });

  test.each([
    ['bots="clasic"', /\/players\/0\/bot.*classic/],
    ['game="constructor"', /\/game.*gear/],
    ['seats="3"', /seats to be one of 2, but got 3/],
    ['seats="two"', /seats to be a number/],
    ['round="soon"', /\/round/],
    ['src="/missing.json"', /status 404/],
    ['src="/broken.json"', /is not JSON/],
    ['src="/tournament.json"', /result of a battle/],
    ['src="/hollow.json"', /could not draw/],
  ])("%s is explained", async (attribute, cause) => {
    const files = {
      "/broken.json": "{",
      "/tournament.json": JSON.stringify({ version: 1, request: {}, seats: [] }),
      "/hollow.json": JSON.stringify({ ...battle(), state: null }),
    };
    const { page, element } = await host(`<evenmatch-battle ${attribute}></evenmatch-battle>`, { files });
    expect(await textOf(element.getByRole("alert"))).toMatch(cause);
    expect(await heard(page, "error")).toHaveLength(1);
  });

  test("a choice of bot that the API refuses leaves the battle on show", async () => {
    const { element } = await host(DEMO);
    await set(element, { request: { config: { poolSize: 30, minDamage: 0 } } });
    await expect.poll(() => read(element, "steps")).toBe(30);
    await element.getByRole("combobox").first().selectOption("optimal");
    expect(await textOf(element.getByRole("alert"))).toContain("poolSize");
    expect(await element.getByRole("combobox").first().inputValue()).toBe("classic");
    await call(element, "seek", 5);
    expect(await read(element, "step")).toBe(5);
  });
});

describe("the playhead", () => {
  test("play, pause and seek, with events that cross shadow roots", async () => {
    const { page, element } = await host("<div></div>");
    await page.evaluate(() => {
      const battle = Object.assign(document.createElement("evenmatch-battle"), { seed: "demo" });
      document.querySelector("div").attachShadow({ mode: "open" }).append(battle);
      battle.seek(9);
    });
    await settled(element);
    expect([await read(element, "step"), await read(element, "playing")]).toEqual([9, false]);
    await call(element, "play");
    await expect.poll(() => heard(page, "end")).toEqual([{ result: battle({ seed: "demo" }) }]);
    expect(await heard(page, "step")).toEqual([
      { step: 9, steps: 10 },
      { step: 10, steps: 10 },
    ]);
    expect(await read(element, "playing")).toBe(false);

    const replayed = await element.evaluate((battle) => {
      battle.play();
      battle.pause();
      const steps = [-3, 2.9, NaN, Infinity].map((step) => {
        battle.seek(step);
        return battle.step;
      });
      return [battle.playing, steps];
    });
    expect(replayed).toEqual([false, [0, 2, 0, 10]]);
  });

  test("the controls work by keyboard", async () => {
    const { page, element } = await host(DEMO);
    await settled(element);
    await element.getByRole("button", { name: "Step forward" }).press("Enter");
    await page.keyboard.press("Space");
    expect(await read(element, "step")).toBe(2);
    await element.getByRole("slider").press("End");
    await element.getByRole("button", { name: "Step back" }).press("Enter");
    expect(await read(element, "step")).toBe(9);
  });

  test("reduced motion stops autoplay and animation", async () => {
    const { page, element } = await host('<evenmatch-battle seed="demo" autoplay></evenmatch-battle>', {
      reducedMotion: "reduce",
    });
    await settled(element);
    expect(await read(element, "playing")).toBe(false);
    const animationsOfAStep = () =>
      element.evaluate(async ({ shadowRoot }) => {
        const view = shadowRoot.querySelector(".stage > *");
        shadowRoot.querySelector('[aria-label="Step forward"]').click();
        await new Promise((resolve) => setTimeout(resolve));
        return view.shadowRoot.getAnimations().length;
      });
    expect(await animationsOfAStep()).toBe(0);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await frames(page, 2);
    expect(await animationsOfAStep()).toBeGreaterThan(0);
  });
});

describe("on someone else's page", () => {
  test.each([
    ["display: grid; place-items: center", "<div>BOTH</div>"],
    ["display: flex; flex-direction: column; align-items: center", "<div>BOTH</div>"],
    ["display: flex; justify-content: center", "<div>BOTH</div>"],
    ["display: grid; grid-template-columns: 1fr", "BOTH"],
  ])("both elements have room, and no more than there is, in %s", async (rules, markup) => {
    const both = markup.replace("BOTH", `${DEMO}<evenmatch-report rounds="5"></evenmatch-report>`);
    const files = { "/host.css": `section { ${rules} }` };
    const { page } = await host(`<link rel="stylesheet" href="/host.css"><section>${both}</section>`, { files });
    const widths = () => page.locator('[part="frame"]').evaluateAll((all) => all.map((frame) => frame.offsetWidth));
    await expect.poll(async () => Math.min(...(await widths()))).toBeGreaterThanOrEqual(960);
    await page.setViewportSize({ width: 360, height: 700 });
    await expect.poll(widths).toEqual([344, 344]);
  });

  test("the script can load twice", async () => {
    const again = `<script type="module" src="${api()}/embed/evenmatch.js?again"></script>`;
    const { page, element } = await host(again + DEMO);
    await settled(element);
    const loads = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(loads.filter((url) => url.includes("/embed/evenmatch.js"))).toHaveLength(2);
  });

  test("both elements stay English and left to right on a page that is neither", async () => {
    const { page } = await host(
      `<div dir="rtl" lang="he">${DEMO}<evenmatch-report rounds="5"></evenmatch-report></div>`,
    );
    for (const text of [".told", ".findings"]) {
      const reading = page
        .locator(text)
        .evaluate((node) => [getComputedStyle(node).direction, node.matches(":lang(en)")]);
      expect(await reading).toEqual(["ltr", true]);
    }
  });

  test("parts and variables restyle it, and the host's other rules do not", async () => {
    const css = `main { --evenmatch-card: rgb(1, 2, 3); --ink: red; font-style: italic; letter-spacing: 9px; }
      button, p { display: none; }
      evenmatch-battle::part(bar) { display: none; }
      evenmatch-battle::part(item) { border-radius: 1px; }`;
    const { element } = await host(`<link rel="stylesheet" href="/host.css">${DEMO}`, { files: { "/host.css": css } });
    const style = (selector, name) =>
      element
        .locator(selector)
        .first()
        .evaluate((node, name) => getComputedStyle(node)[name], name);
    expect(await style(".item", "borderRadius")).toBe("1px");
    expect(await style(".frame", "backgroundColor")).toBe("rgb(1, 2, 3)");
    expect(await style(".bar", "display")).toBe("none");
    expect(await style(".told p", "display")).toBe("block");
    expect(await style(".told p", "color")).toBe("rgb(38, 33, 58)");
    expect(await style(".told p", "letterSpacing")).toBe("normal");
  });
});
