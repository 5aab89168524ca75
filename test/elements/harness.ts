import { readdirSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { useSite } from "../support/site.ts";

/** Every page of the built site. */
export const PATHS = readdirSync("dist/public", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("index.html"))
  .map((file) => `/${file.replaceAll("\\", "/").replace("index.html", "")}`);

/** Fewer pixels for software WebGL to draw, in the same layout. For tests that do not look at the picture. */
export const COARSE = { deviceScaleFactor: 0.25 };

/** Runs in the page, and keeps the elements' events as they reach the document. */
function recordEvents() {
  window.heard = [];
  for (const name of ["load", "step", "end", "error"]) {
    document.addEventListener(`evenmatch-${name}`, ({ detail }) => window.heard.push({ name, detail }));
  }
}

/** The site, whose pages each come with their first battle element. */
export function useBrowser() {
  const site = useSite();
  const withElement = (page: Page) => ({ page, element: page.locator("evenmatch-battle").first() });
  return {
    api: () => site.worker.url,
    host: (body: string, options = {}) => site.host(body, { before: recordEvents, ...options }).then(withElement),
    visit: (path: string, options = {}) => site.open(path, options).then(withElement),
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
  await element.locator('.frame[aria-busy="false"] .stage > *').waitFor();
}

export const frames = (page: Page, count: number) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

export const textOf = async (locator: Locator) => (await locator.textContent()).replace(/\s+/g, " ").trim();
