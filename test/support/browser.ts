import { buffer } from "node:stream/consumers";
import { chromium, type Download } from "playwright-core";
import { inject } from "vitest";
import { launchOptions } from "./start-browser.ts";

/** The run's shared Chromium, or a new one in a run that has none. Closing it closes only the caller's pages. */
export function launchBrowser() {
  const shared = inject("browser");
  return shared ? chromium.connect(shared) : chromium.launch(launchOptions());
}

export const bytesOf = async (download: Download) => buffer(await download.createReadStream());
