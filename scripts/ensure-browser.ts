/** Installs a browser for the tests when the machine has none, so that they never skip. */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { findBrowser } from "./browser.ts";

function isRootOnDebian(): boolean {
  const release = "/etc/os-release";
  return process.getuid?.() === 0 && existsSync(release) && /^ID=debian$/m.test(readFileSync(release, "utf8"));
}

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

if (!findBrowser()) {
  console.log("The browser tests need Chrome or Chromium, and there is none on PATH or in CHROME_PATH.");
  if (isRootOnDebian()) {
    console.log("Installing Debian's chromium-headless-shell package.");
    run("apt-get", "update");
    run("apt-get", "install", "--yes", "--no-install-recommends", "chromium-headless-shell", "fonts-dejavu-core");
  } else {
    console.log("Installing Playwright's Chromium.");
    const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
    run(process.execPath, join(playwright, "cli.js"), "install", "--no-shell", "chromium");
  }
  if (!findBrowser()) throw new Error("No browser could be installed. Install Chrome, or set CHROME_PATH.");
}
