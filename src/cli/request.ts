import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { isObject } from "../domain/document/schema.ts";
import { causeOf, UsageError } from "./failure.ts";

export async function requestFrom(file: string | undefined, fields: object): Promise<unknown> {
  let document: unknown = {};
  try {
    if (file !== undefined) document = JSON.parse(await (file === "-" ? text(process.stdin) : readFile(file, "utf8")));
  } catch (error) {
    throw new UsageError(`Cannot read ${file}: ${causeOf(error)}.`);
  }
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return isObject(document) ? { ...document, ...Object.fromEntries(given) } : document;
}
