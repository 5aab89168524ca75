import type { Context, Hono } from "hono";
import { unknownName } from "../../src/domain/core/suggest.ts";
import { formatList } from "../../src/domain/core/text.ts";
import { HttpProblem } from "../problem.ts";

/** 405 where the path takes other methods, and otherwise 404 with the nearest path. */
export function unrouted(app: Hono, { req }: Context): HttpProblem {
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
