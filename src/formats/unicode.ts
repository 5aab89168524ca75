const SAMPLED_BYTES = 512;

/**
 * Which form of Unicode these bytes are in, if any. Detectors go by letter frequencies, and so take short UTF-8 for
 * Windows-1252. They also miss UTF-16 without a byte-order mark, which shows in the zero half of each Latin letter.
 */
export function unicodeOf(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, SAMPLED_BYTES);
  const [even, odd] = [0, 1].map((half) => sample.filter((byte, at) => byte === 0 && at % 2 === half).length);
  const isWide = Math.max(even, odd) * 8 > sample.length && Math.min(even, odd) * 4 <= Math.max(even, odd);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (isWide) return odd > even ? "utf-16le" : "utf-16be";
  try {
    new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
    return "utf-8";
  } catch {
    return undefined;
  }
}

/** Drops a byte-order mark. The second form is UTF-8's, left on a file that has since been saved as Windows-1252. */
export function withoutMark(text: string): string {
  return text.replace(/^(?:\ufeff|\u00ef\u00bb\u00bf)/, "");
}
