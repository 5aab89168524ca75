import { mkdirSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, vi } from "vitest";

/** A run's processes have one parent, and a folder can be made only once. */
const LOCK = join(tmpdir(), `evenmatch-clipboard-${process.ppid}`);

/** Every page of a browser has the same clipboard, so tests that run at once take turns with it. */
export async function withClipboard<Result>(page: Page, text: string, use: () => Promise<Result>) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await vi.waitFor(() => mkdirSync(LOCK), { timeout: 90_000 });
  try {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    return await use();
  } finally {
    rmdirSync(LOCK);
  }
}

/** What a click on the button puts on the clipboard. */
export const copiedBy = (button: Locator) =>
  withClipboard(button.page(), "", async () => {
    await button.click();
    const read = () => button.page().evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe("");
    return read();
  });
