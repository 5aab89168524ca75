import type { Context } from "hono";
import type * as v from "valibot";
import { pointerTo, refuseAny } from "../src/domain/core/errors.ts";
import { parse } from "../src/domain/core/schema.ts";

/** The query, checked like a body: a misspelt or repeated parameter is an error. */
export function readQuery<Query>(c: Context, schema: v.GenericSchema<unknown, Query>): Query {
  const repeated = Object.entries(c.req.queries()).filter(([, values]) => values.length > 1);
  refuseAny(repeated.map(([name]) => ({ pointer: pointerTo(name), detail: "The query gives this more than once." })));
  return parse(schema, { ...c.req.query() });
}
