import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Browser, BrowserContextOptions } from "playwright-core";

interface HostOptions extends BrowserContextOptions {
  /** Served beside the page, by path: `{"/a.m": "Vertex 1 0 0 0"}`. */
  files?: Record<string, string | Uint8Array>;
  /** Runs in the page before any of its scripts. */
  before?: () => void;
}

const TYPES = {
  js: "text/javascript",
  css: "text/css",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
};

/** No inline script or style, no eval, and no HTML sinks but Lit's. */
function strictPolicy(api: string) {
  return `default-src 'none'; script-src 'self' ${api}; connect-src 'self' ${api}; style-src 'self'; img-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html`;
}

/** Opens a page. `problems` collects its CSP violations, uncaught errors and console errors. */
export async function openPage(browser: Browser, url: string, { before, ...options }: HostOptions = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 900 }, ...options });
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("console", (message) => {
    // Chromium logs every 4xx, which is no fault of the page.
    const failed = message.type() === "error" && !message.text().startsWith("Failed to load resource");
    if (failed) problems.push(message.text());
  });
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) =>
      console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI} ${event.sample}`),
    ),
  );
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return { page, problems, close: () => context.close() };
}

/** Someone else's site: a page on an origin of its own, under a strict CSP, that loads the embed from `api`. */
export async function openHost(browser: Browser, api: string, body: string, { files, ...options }: HostOptions = {}) {
  const html = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Host</title>
    <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
    <script type="module" src="${api}/embed/evenmatch.js"></script></head>
    <body><main><h1>Host</h1>${body}</main></body></html>`;
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    const content = path === "/" ? html : files?.[path];
    response.writeHead(content === undefined ? 404 : 200, {
      "Content-Type": path === "/" ? "text/html" : (TYPES[path.split(".").pop()] ?? "text/plain"),
      "Content-Security-Policy": strictPolicy(api),
    });
    response.end(content);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const opened = await openPage(browser, url, options);
  const close = async () => {
    await opened.close();
    server.closeAllConnections();
    server.close();
  };
  return { ...opened, close };
}
