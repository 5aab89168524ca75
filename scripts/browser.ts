import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The headless shell comes first, because it opens a page in half the time. */
const COMMANDS = [
  "chromium-headless-shell",
  "chrome-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "chrome.exe",
];

/** Where the macOS and Windows installers put Chrome, off the PATH. */
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  join(process.env.PROGRAMFILES ?? "C:\\Program Files", "Google", "Chrome", "Application", "chrome.exe"),
];

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function onPath(commands: readonly string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return commands.flatMap((command) => folders.map((folder) => join(folder, command)));
}

export function findFirefox(): string | undefined {
  return [...onPath(["firefox", "firefox-esr"]), "/Applications/Firefox.app/Contents/MacOS/firefox"].find(canRun);
}

/** `CHROME_PATH`, else an installed Chrome or Chromium, else Playwright's own if it has been downloaded. */
export function findBrowser(): string | undefined {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !canRun(chosen)) throw new Error(`CHROME_PATH is ${chosen}, which is not a program.`);
  return chosen || [...onPath(COMMANDS), ...APPLICATIONS, chromium.executablePath()].find(canRun);
}
