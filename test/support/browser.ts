import { chromium } from "playwright-core";
import { findBrowser } from "../../scripts/browser.ts";

const OFFLINE = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

// Software WebGL, so that the 3D board draws without a GPU. To composite whole pages through it is very slow.
const SOFTWARE_GL = ["--disable-gpu-compositing", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export function launchBrowser(args: string[] = []) {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error("No Chrome or Chromium was found. Run `npm test`, which installs one.");
  return chromium.launch({ executablePath, args: [...OFFLINE, ...SOFTWARE_GL, ...args] });
}
