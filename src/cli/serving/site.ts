/** The playground and the API, as one app for Node. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { createApp } from "../../../worker/app.ts";
import type { Games } from "../../domain/core/game.ts";
import { DEFAULT_WORK_BUDGET } from "../../domain/core/limits.ts";
import { causeOf, Failure } from "../failure.ts";
import type { OwnFile } from "./own-files.ts";

/** Counted from dist/node, where this code is once it is built. */
const PUBLIC = fileURLToPath(new URL("../public", import.meta.url));

/** Generous, because there are no jobs here for a large tournament to move to. */
const WORK_BUDGET = 40 * DEFAULT_WORK_BUDGET;

const LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"];

/** Sets the headers that Cloudflare would: in `_headers`, a route stands above its indented headers. */
async function applyHeaderRules(site: Hono): Promise<void> {
  const rules = await readFile(join(PUBLIC, "_headers"), "utf8").catch((error) => {
    throw new Failure(`Cannot read the playground in ${PUBLIC}: ${causeOf(error)}. "npm run build" makes it.`);
  });
  for (const [, route, lines] of rules.matchAll(/^(\/\S*)\s*\n((?:[ \t]+\S.*\r?\n?)+)/gm)) {
    const headers = [...lines.matchAll(/^\s+([\w-]+):\s*(.*)$/gm)];
    site.use(route, async (c, next) => {
      await next();
      if (c.res.ok) for (const [, name, value] of headers) c.header(name, value);
    });
  }
}

export async function createSite(games: Games, files: readonly OwnFile[]): Promise<Hono> {
  const site = new Hono();
  const api = createApp(games, { workBudget: WORK_BUDGET });

  // A page elsewhere can point its own name at 127.0.0.1, and would then count as this origin.
  site.use(async (c, next) =>
    LOOPBACK_NAMES.includes(new URL(c.req.url).hostname) ? next() : c.text("Open this at 127.0.0.1 or localhost.", 403),
  );
  site.all("/v1/*", (c) => api.fetch(c.req.raw));
  for (const { route, type, bytes } of files) {
    site.get(route, (c) => c.body(bytes, 200, { "Content-Type": type, "Cache-Control": "no-store" }));
  }

  await applyHeaderRules(site);
  // A page's relative links need the slash after its folder.
  site.get("/:page{[a-z]+}", async (c, next) => {
    const { pathname, search } = new URL(c.req.url);
    return existsSync(join(PUBLIC, pathname, "index.html")) ? c.redirect(`${pathname}/${search}`, 307) : next();
  });
  site.get("*", serveStatic({ root: PUBLIC }));
  site.notFound((c) => api.fetch(c.req.raw));
  return site;
}
