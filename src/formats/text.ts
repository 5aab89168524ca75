/** Text as editors and spreadsheets save it, and back again in the same encoding. */

export interface Encoding {
  readonly name: "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";
  /** Whether the file starts with a byte-order mark. */
  readonly marked: boolean;
}

/** Bytes 0x80 to 0x9f. Some Node versions decode Windows-1252 as Latin-1, which lacks these. */
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const WINDOWS_UNITS = Uint16Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x80 && byte < 0xa0 ? WINDOWS_EXTRAS.charCodeAt(byte - 0x80) : byte,
);

const MARK = "\ufeff";
const SAMPLED_BYTES = 512;

/** Without a mark, UTF-16 shows in the zero half of each digit, separator and Latin letter. */
function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLED_BYTES);
  const zeros = [0, 0];
  for (const [index, byte] of sample.entries()) if (byte === 0) zeros[index % 2]++;
  const [even, odd] = zeros;
  if (Math.max(even, odd) * 8 <= sample.length || Math.min(even, odd) * 4 > Math.max(even, odd)) return null;
  return odd > even ? "utf-16le" : "utf-16be";
}

function fromUnits(length: number, unitAt: (index: number) => number): string {
  const chunk = 8192;
  let text = "";
  for (let start = 0; start < length; start += chunk) {
    const units: number[] = [];
    for (let index = start; index < Math.min(start + chunk, length); index++) units.push(unitAt(index));
    text += String.fromCharCode(...units);
  }
  return text;
}

function decodeWhole(bytes: Uint8Array): [text: string, name: Encoding["name"]] {
  const order = utf16Order(bytes);
  if (order !== null) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return [fromUnits(bytes.length >> 1, (index) => view.getUint16(index * 2, order === "utf-16le")), order];
  }
  try {
    return [new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes), "utf-8"];
  } catch {
    const start = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
    return [fromUnits(bytes.length - start, (index) => WINDOWS_UNITS[bytes[start + index]]), "windows-1252"];
  }
}

/** UTF-8 or UTF-16, with or without a byte-order mark; anything else is taken for Windows-1252. */
export function decodeText(bytes: Uint8Array): { readonly text: string; readonly encoding: Encoding } {
  const [whole, name] = decodeWhole(bytes);
  const marked = whole.startsWith(MARK);
  return { text: marked ? whole.slice(1) : whole, encoding: { name, marked } };
}

/** Text that Windows-1252 cannot hold is saved as marked UTF-8 instead, so that no character is lost. */
export function encodeText(text: string, { name, marked }: Encoding): Uint8Array {
  const whole = marked ? MARK + text : text;
  if (name === "utf-8") return new TextEncoder().encode(whole);
  if (name === "windows-1252") {
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) {
      const byte = WINDOWS_UNITS.indexOf(text.charCodeAt(index));
      if (byte < 0) return encodeText(text, { name: "utf-8", marked: true });
      bytes[index] = byte;
    }
    return bytes;
  }
  const view = new DataView(new ArrayBuffer(whole.length * 2));
  for (let index = 0; index < whole.length; index++) {
    view.setUint16(index * 2, whole.charCodeAt(index), name === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}
