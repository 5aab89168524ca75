import { parseJson } from "./json.ts";
import { decodeText } from "./text.ts";

/** Takes UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark. Throws `JsonError`. */
export function readJson(bytes: Uint8Array): unknown {
  return parseJson(decodeText(bytes).text);
}
