/** Starts the one Chromium that a run's browser tests share. Each test has a context of its own in it. */
import { chromium } from "playwright-core";
import type { TestProject } from "vitest/node";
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

// Software WebGL compiles each shader to machine code. Smoothed edges and compiling ahead of use both add to that work.
const FEWER_SHADERS = [
  "--webgl-antialiasing-mode=none",
  "--disable-angle-features=warmUpPipelineCacheAtLink,supportsGraphicsPipelineLibrary",
];

// A scroll must show at once, for its absence to mean anything.
const INSTANT_SCROLLING = "--disable-smooth-scrolling";

export function launchOptions() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error("No Chrome or Chromium was found. Run `npm test`, which installs one.");
  return { executablePath, args: [...OFFLINE, ...SOFTWARE_GL, ...FEWER_SHADERS, INSTANT_SCROLLING] };
}

export default async function setup({ vitest }: TestProject) {
  const server = await chromium.launchServer({ ...launchOptions(), host: "127.0.0.1" });
  vitest.provide("browser", server.wsEndpoint());
  return () => server.close();
}
