import type { Context, MiddlewareHandler } from "hono";
import { etag, RETAINED_304_HEADERS } from "hono/etag";

const tagged = etag({ retainedHeaders: [...RETAINED_304_HEADERS, "access-control-allow-origin"] });

/** Gives a good answer an `ETag` and the `Cache-Control` that `ruleOf` names. One with no rule is left to `no-store`. */
export function caching(ruleOf: (c: Context) => string | undefined): MiddlewareHandler {
  return async (c, next) => {
    const rule = ruleOf(c);
    if (rule === undefined) return next();
    await tagged(c, async () => {
      await next();
      if (c.res.ok) c.res.headers.set("Cache-Control", rule);
    });
  };
}
