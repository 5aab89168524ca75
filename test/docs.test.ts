/** Runs the examples in the README and the manual, and follows their links. The walk-through has a test of its own. */
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "./support/browser.ts";
import { openHost } from "./support/page.ts";
import { startWorker } from "./support/worker.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const LOCAL = "http://127.0.0.1:8787";

let worker: Awaited<ReturnType<typeof startWorker>>;
beforeAll(async () => {
  worker = await startWorker();
});
afterAll(() => worker.close());

const read = (page: string) => readFileSync(page, "utf8");

function blocks(page: string, language: string) {
  return [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}

/** Setting up, deploying and the like cannot run inside a test, so only these two programs do. */
function commands(page: string) {
  return blocks(page, "sh")
    .flatMap((code) => code.split(/^(?=curl |npx |npm )/m))
    .filter((command) => /^(curl |npx evenmatch )/.test(command));
}

async function output(program: string, ...args: string[]) {
  const here = args.map((arg) => arg.replaceAll(LOCAL, worker.url));
  return (await promisify(execFile)(program, here, { maxBuffer: 1 << 26 })).stdout;
}

function anchors(page: string) {
  const headings = [...read(page).matchAll(/^#+ (.*)$/gm)];
  return headings.map(([, text]) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

describe.each(PAGES)("%s", (page) => {
  test("its links lead somewhere, and its JSON parses", () => {
    for (const [, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      expect(existsSync(target), target).toBe(true);
      if (anchor) expect(anchors(target), target).toContain(anchor);
    }
    for (const code of blocks(page, "json")) expect(() => JSON.parse(code), code).not.toThrow();
    expect(read(page)).toMatch(/^# /);
  });

  for (const command of commands(page)) {
    test(command.split("\n")[0], async () => {
      const script = command.replace(/^curl /, "curl --silent --show-error --fail-with-body --noproxy '*' ");
      expect(await output("bash", "-euo", "pipefail", "-c", script)).not.toBe("");
    });
  }

  blocks(page, "js").forEach((code, index) => {
    test(`program ${index + 1}`, async () => {
      const printed = await output(process.execPath, "--input-type=module", "--eval", code);
      expect(printed).not.toBe("");
      expect(printed).not.toContain("undefined");
    });
  });
});

test("the README links to every page of the manual", () => {
  for (const page of PAGES.slice(1)) expect(read("README.md")).toContain(`(${page})`);
});

test("the README's embed plays a battle to its end", async () => {
  const [snippet] = blocks("README.md", "html");
  const [script, element] = snippet.trim().split("\n");
  expect(script).toBe(`<script type="module" src="${LOCAL}/embed/evenmatch.js"></script>`);
  const browser = await launchBrowser();
  try {
    const { page, problems, close } = await openHost(browser, worker.url, element);
    await page
      .getByText(/ wins|It is a tie/)
      .first()
      .waitFor({ state: "attached", timeout: 90_000 });
    expect(problems).toEqual([]);
    await close();
  } finally {
    await browser.close();
  }
});
