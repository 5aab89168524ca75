import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findFirefox } from "../../scripts/browser.ts";
import { launchFirefox } from "../support/firefox.ts";
import { startWorker } from "../support/worker.ts";
import { PATHS } from "./harness.ts";

const program = findFirefox();

/** What each page draws only once its script has run and the API has answered. Any other page shows a battle. */
const READY = { "/lab/": /Standings|Seats/, "/docs/": /Play a battle/ };

/** Runs in the page. */
function textOnShow() {
  const textIn = (node) =>
    node.nodeType === Node.TEXT_NODE ? node.data : [...(node.shadowRoot ?? node).childNodes].map(textIn).join(" ");
  return textIn(document.querySelector("main"));
}

describe.skipIf(!program)("in Firefox, where it is installed", () => {
  let worker: Awaited<ReturnType<typeof startWorker>>;
  let firefox: Awaited<ReturnType<typeof launchFirefox>>;
  beforeAll(async () => {
    [worker, firefox] = await Promise.all([startWorker(), launchFirefox(program)]);
  });
  afterAll(() => Promise.all([worker?.close(), firefox?.close()]));

  test.each(PATHS)("%s draws what the API gives it, in its own colours and with no error", async (path) => {
    await firefox.visit(`${worker.url}${path}?seed=fox&bots=`);
    const patiently = { timeout: 90_000, interval: 250 };
    if (path in READY) {
      await expect.poll(() => firefox.evaluate(textOnShow), patiently).toMatch(READY[path]);
    } else {
      await expect
        .poll(() => firefox.evaluate(() => document.querySelector("evenmatch-battle").steps), patiently)
        .toBeGreaterThan(0);
      await firefox.evaluate(() => document.querySelector("evenmatch-battle").seek(Infinity));
      await expect.poll(() => firefox.evaluate(textOnShow)).toMatch(/ wins|It is a (tie|draw)/);
    }
    expect(await firefox.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(247, 240, 225)");
    expect(await firefox.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    expect(firefox.errors.splice(0)).toEqual([]);
  });
});
