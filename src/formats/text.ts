/** Text as editors and spreadsheets save it. Node's own decoder misreads Windows-1252, hence the library's. */
import { TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { unicodeOf, withoutMark } from "./unicode.ts";

export interface Encoding {
  /** As the Encoding Standard names it. */
  readonly name: string;
  /** Whether the file starts with a byte-order mark. */
  readonly marked: boolean;
}

/** Throws a `RangeError` for a label that is no encoding's. */
export function decodeText(
  bytes: Uint8Array,
  label = unicodeOf(bytes) ?? "windows-1252",
): { readonly text: string; readonly encoding: Encoding } {
  const decoder = new TextDecoder(label, { fatal: false, ignoreBOM: true });
  const whole = decoder.decode(bytes);
  return {
    text: withoutMark(whole),
    encoding: { name: decoder.encoding, marked: whole[0] === "\ufeff" },
  };
}
