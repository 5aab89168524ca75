import type { Context } from "hono";
import { LIMITS } from "../src/domain/limits.ts";
import { grouped, quoted } from "../src/domain/words.ts";
import { JsonError, readJson } from "../src/formats/json.ts";
import { HttpProblem } from "./problem.ts";

/** Stops at the limit, since a body need not declare its length and may have no end. */
async function readBytes(body: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body.values({ preventCancel: true })) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) {
      throw new HttpProblem(413, `The body is larger than the limit of ${grouped(LIMITS.requestBytes)} bytes.`);
    }
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** The body as JSON, whatever its `Content-Type`. */
export async function readDocument({ req }: Context): Promise<unknown> {
  const [parameter] = Object.keys(req.query());
  if (parameter !== undefined) {
    throw new HttpProblem(400, `A POST takes no query. Give ${quoted(parameter)} in the JSON body.`);
  }
  const { body } = req.raw;
  const bytes = body ? await readBytes(body) : new Uint8Array();
  if (bytes.length === 0) throw new HttpProblem(400, "The body is empty. Send a JSON request, or {} for the defaults.");
  try {
    return readJson(bytes);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    throw new HttpProblem(400, error.message, { members: { line: error.line, column: error.column } });
  }
}
