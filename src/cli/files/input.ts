import { createReadStream } from "node:fs";
import { formatNumber } from "../../domain/core/text.ts";
import { unicodeOf, withoutMark } from "../../formats/unicode.ts";
import { causeOf, UsageError } from "../failure.ts";

export const STANDARD_INPUT = "-";

export function inputName(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

/** Reads a file, a pipe or standard input, and stops as soon as it proves too long. */
export async function readInput(path: string, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > mostBytes) throw new Error(`it is over the limit of ${formatNumber(mostBytes)} bytes`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UsageError(`Cannot read ${inputName(path)}: ${causeOf(error)}.`);
  }
  return Buffer.concat(chunks);
}

/** The decoders for other encodings take longer to load than a short run takes. */
async function textOf(bytes: Buffer): Promise<string> {
  if (unicodeOf(bytes) === "utf-8") return withoutMark(bytes.toString());
  return (await import("../../formats/text.ts")).decodeText(bytes).text;
}

/** `advice` follows the message if the file turns out not to be JSON. */
export async function readJsonInput(path: string, mostBytes: number, advice = ""): Promise<unknown> {
  const bytes = await readInput(path, mostBytes);
  const { JsonError, parseJson } = await import("../../formats/json.ts");
  try {
    return parseJson(await textOf(bytes));
  } catch (error) {
    throw error instanceof JsonError ? new UsageError(`${inputName(path)}: ${error.message}${advice}`) : error;
  }
}
