import type { JsonSchema } from "@valibot/to-json-schema";
import type { Context } from "hono";
import * as v from "valibot";
import { pointerTo, refuseAny } from "../src/domain/core/errors.ts";
import { parse, type Schema } from "../src/domain/core/schema.ts";

/** Every value of a query is text. `written` tells the reference, and so client generators, what that text stands for. */
export function queryValue<Text extends string>(written: JsonSchema, schema: Schema<Text>): Schema<Text> {
  return v.pipe(schema, v.metadata({ written }));
}

/** The query, checked like a body: a misspelt or repeated parameter is an error. */
export function readQuery<Query>(c: Context, schema: v.GenericSchema<unknown, Query>): Query {
  const repeated = Object.entries(c.req.queries()).filter(([, values]) => values.length > 1);
  refuseAny(repeated.map(([name]) => ({ pointer: pointerTo(name), detail: "The query gives this more than once." })));
  return parse(schema, { ...c.req.query() });
}
