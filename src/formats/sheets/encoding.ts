/** A sheet's text, and back again in the same encoding. Node's own decoder misreads Windows-1252, hence the library's. */
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { chardet } from "jschardet";
import { quoted } from "../../domain/core/text.ts";
import { SheetError } from "./problems.ts";
import type { TextFile } from "./types.ts";

/** The encodings that are detected: by the detector's name, the Encoding Standard's. */
const DETECTED: Readonly<Record<string, string>> = {
  ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6].map((page) => [`cp125${page}`, `windows-125${page}`])),
  ...{ ascii: "utf-8", "utf-8": "utf-8", "utf-8-sig": "utf-8", "utf-16-le": "utf-16le", "utf-16-be": "utf-16be" },
  ...{ cp932: "shift_jis", gb18030: "gb18030", big5hkscs: "big5", cp949: "euc-kr" },
};

/** The detector names an encoding even where none fits. Right ones score low too, but seldom below this. */
const MIN_CONFIDENCE = 0.004;

const MULTIBYTE = ["shift_jis", "euc-jp", "euc-kr", "gbk", "gb18030", "big5"];

/** Text that the encoding cannot hold is saved as marked UTF-8 instead, so that no character is lost. */
function encoded(text: string, encoding: string): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  if (encoding === "utf-16le") return utf16fromStringLoose(text, "uint8-le");
  if (encoding === "utf-16be") return utf16fromStringLoose(text, "uint8-be");
  try {
    return (MULTIBYTE.includes(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(encoding)(text);
  } catch {
    return encoded(`\ufeff${text}`, "utf-8");
  }
}

function detected(bytes: Uint8Array): string {
  const options = { includeEncodings: Object.keys(DETECTED), compatNames: false, maxBytes: bytes.length + 1 };
  const { encoding, confidence } = chardet.detect(bytes, options);
  return getBOMEncoding(bytes) ?? DETECTED[(confidence >= MIN_CONFIDENCE && encoding) || "utf-8"];
}

export function openText(bytes: Uint8Array, label = detected(bytes)): TextFile {
  const encoding = normalizeEncoding(label) ?? "replacement";
  const choice = {
    option: "encoding",
    values: ["windows-1252", "windows-1251", "shift_jis", "gb18030", "utf-8"].filter((other) => other !== encoding),
  } as const;
  if (encoding === "replacement") throw new SheetError(`Unknown encoding ${quoted(label)}.`, choice);
  let whole: string;
  try {
    whole = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new SheetError(`The file is not text in ${encoding}.`, choice);
  }
  const mark = whole.startsWith("\ufeff") ? "\ufeff" : "";
  function saved(edited: string): Uint8Array {
    // Of two spellings of a character, only one comes back.
    if (encoded(whole, encoding).every((byte, at) => byte === bytes[at])) return encoded(mark + edited, encoding);
    throw new SheetError(`The file has bytes that would change when written as ${encoding}. Save it as UTF-8.`);
  }
  return { text: whole.slice(mark.length), encoding, saved };
}
