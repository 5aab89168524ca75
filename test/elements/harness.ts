import { AxeBuilder } from "@axe-core/playwright";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { openHost, openPage } from "../support/page.ts";
import { startWorker } from "../support/worker.ts";

/** Runs in the page, and keeps the elements' events as they reach the document. */
function recordEvents() {
  window.heard = [];
  for (const name of ["load", "step", "end", "error"]) {
    document.addEventListener(`evenmatch-${name}`, ({ detail }) => window.heard.push({ name, detail }));
  }
}

/** One Worker and one browser for a test file. Every page that a test opens must end it with no violation or error. */
export function useBrowser() {
  let worker: Awaited<ReturnType<typeof startWorker>>;
  let browser: Browser;
  beforeAll(async () => {
    [worker, browser] = await Promise.all([startWorker(), launchBrowser()]);
  });
  afterAll(() => Promise.all([browser?.close(), worker?.close()]));

  function watched({ page, problems, close }) {
    onTestFinished(async () => {
      await close();
      expect(problems).toEqual([]);
    });
    return { page: page as Page, element: page.locator("evenmatch-battle").first() as Locator };
  }

  return {
    api: () => worker.url,
    host: async (body: string, options = {}) =>
      watched(await openHost(browser, worker.url, body, { before: recordEvents, ...options })),
    visit: async (path: string, options = {}) =>
      watched(await openPage(browser, new URL(path, worker.url).href, options)),
  };
}

export const read = (element: Locator, name: string) => element.evaluate((battle, name) => battle[name], name);

export const set = (element: Locator, properties: object) =>
  element.evaluate((battle, properties) => void Object.assign(battle, properties), properties);

export const call = (element: Locator, method: string, argument?: number) =>
  element.evaluate((battle, [method, argument]) => battle[method](argument), [method, argument]);

export const heard = (page: Page, name: string) =>
  page.evaluate((name) => window.heard.filter((event) => event.name === name).map(({ detail }) => detail), name);

/** Waits until a battle is on show and no request is under way. */
export async function settled(element: Locator) {
  await element.locator('.frame[aria-busy="false"] [part="seats"] select').first().waitFor();
}

export const frames = (page: Page, count: number) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

export const textOf = async (locator: Locator) => (await locator.textContent()).replace(/\s+/g, " ").trim();

export async function axeViolations(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
