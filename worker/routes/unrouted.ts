import type { Context, Hono } from "hono";
import { accepts } from "hono/accepts";
import { html } from "hono/html";
import { unknownName } from "../../src/domain/core/suggest.ts";
import { formatList } from "../../src/domain/core/text.ts";
import { HttpProblem, problemResponse } from "../problem.ts";

/** 405 where the path takes other methods, and otherwise 404 with the nearest path. */
function unrouted(app: Hono, { req }: Context): HttpProblem {
  const routes = app.routes.filter(({ method }) => method !== "ALL");
  const shape = (path: string): string => path.replace(/^(\/v1\/jobs\/)[^/]+$/, "$1:id");
  const methods = [...new Set(routes.filter(({ path }) => path === shape(req.path)).map(({ method }) => method))];
  if (methods.length > 0) {
    const detail = `This path takes ${formatList(methods, "or")}, not ${req.method}. The reference is at /docs.`;
    return new HttpProblem(405, detail, { headers: { Allow: methods.join(", ") } });
  }
  const paths = new Set(routes.map(({ path }) => path.replace(":id", "{id}")));
  return new HttpProblem(404, unknownName("path", req.path, [...paths]));
}

function page(heading: string, detail: string): ReturnType<typeof html> {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${heading} · Evenmatch</title>
<style>main { max-width: 36rem; margin: 15vh auto; padding: 1rem; font: 1.1rem/1.6 system-ui; overflow-wrap: anywhere }</style>
<main>
  <h1>${heading}</h1>
  <p>${detail}</p>
  <p>Go to the <a href="/">home page</a>, the <a href="/lab/">lab page</a> or the <a href="/docs/">API reference</a>.</p>
</main>
</html>`;
}

/** A program gets a problem document, and a person who has mistyped an address in a browser gets a page. */
export function answerUnrouted(app: Hono, c: Context): Response | Promise<Response> {
  const problem = unrouted(app, c);
  const supports = ["application/problem+json", "application/json", "text/html"];
  if (accepts(c, { header: "Accept", supports, default: supports[0] }) !== "text/html") return problemResponse(problem);
  const { status, message, extras } = problem;
  const detail = c.req.path.startsWith("/v1") ? message : `This server has nothing at ${c.req.path}.`;
  const headers = { "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:" };
  return c.html(page("There is no page here", detail), status, { ...headers, ...extras.headers });
}
