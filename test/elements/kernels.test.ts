/** One request gives one result in Node, in workerd and in Chromium, with WebAssembly and without. */
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/wrangler.ts";
import { launchBrowser } from "../support/browser.ts";
import { bundleWorker } from "../support/bundle-worker.ts";
import { readCase } from "../support/cases.ts";
import { probe } from "../support/kernel-probe.ts";
import { BINDINGS } from "../support/worker.ts";

const PROBE = "test/support/kernel-probe.ts";
const REQUESTS = [
  { ...readCase("mirror-30.json"), rounds: 5001 },
  { seed: "hosts", rounds: 301, effects: true, patch: { ban: ["Limp Leek"] } },
  { seed: "hosts", rounds: 203, schedule: "knockout", config: { poolSize: 19, overflow: "discard", minDamage: 0 } },
  { seed: "hosts", rounds: 51, game: "duel" },
];
const { results } = probe(REQUESTS);

test("workerd runs the kernels", async () => {
  const { compatibilityDate } = BINDINGS;
  const worker = new Miniflare({ compatibilityDate, modules: await bundleWorker(PROBE), modulesRoot: ROOT, cf: false });
  onTestFinished(() => worker.dispose());
  const answer = await worker.dispatchFetch("http://localhost/", { method: "POST", body: JSON.stringify(REQUESTS) });
  expect(await answer.json()).toEqual({ results, hasKernels: [true, true] });
});

test.for([
  ["runs the kernels", "'unsafe-inline' 'wasm-unsafe-eval'", true],
  ["does without them where the content policy forbids them", "'unsafe-inline'", false],
])("Chromium %s", async ([, policy, isAllowed]) => {
  const { outputFiles } = await build({ entryPoints: [PROBE], bundle: true, globalName: "library", write: false });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent(`<meta http-equiv="Content-Security-Policy" content="script-src ${policy}">`);
  // The page's own script, since a policy does not bind what the debugger evaluates.
  await page.addScriptTag({
    content: `${outputFiles[0].text};setTimeout(() => (window.answer = library.probe(${JSON.stringify(REQUESTS)})))`,
  });
  await expect.poll(() => page.evaluate(() => window.answer)).toEqual({ results, hasKernels: [isAllowed, isAllowed] });
});
