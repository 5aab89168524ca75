import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchBrowser } from "./browser.ts";
import { openHost, openPage } from "./page.ts";
import { startWorker } from "./worker.ts";

interface Options {
  worker?: Parameters<typeof startWorker>[0];
  /** How long a page waits for an element, in milliseconds, where Playwright's default is too short. */
  timeout?: number;
}

/** A Worker and a browser for one test file. Every page that a test opens must end it with no violation or error. */
export function useSite({ worker, timeout }: Options = {}) {
  const opened = [];
  const track = (one) => {
    opened.push(one);
    if (timeout) one.page.setDefaultTimeout(timeout);
    return one.page as Page;
  };
  const site = {
    worker: undefined,
    browser: undefined,
    open: async (path: string, context = {}) =>
      track(await openPage(site.browser, new URL(path, site.worker.url).href, context)),
    host: async (body: string, context = {}) => track(await openHost(site.browser, site.worker.url, body, context)),
  };
  beforeAll(async () => {
    [site.worker, site.browser] = await Promise.all([startWorker(worker), launchBrowser()]);
  });
  afterEach(async () => {
    const closing = opened.splice(0);
    await Promise.all(closing.map(({ close }) => close()));
    expect(closing.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(() => Promise.all([site.browser?.close(), site.worker?.close()]));
  return site;
}
