/** The zip around a workbook. */
import { gzipSync, strFromU8, Unzip, UnzipInflate, unzipSync, zipSync } from "fflate";
import { formatNumber } from "../../../domain/core/text.ts";
import { SHEET_LIMITS, SheetError } from "../problems.ts";

/** Each part's bytes, by its path. */
export type Archive = ReadonlyMap<string, Uint8Array>;

/** Deflate grows a thousandfold at most, so a part that lies about its size is caught within 16 MB. */
const CHUNK = 16_384;

export function damaged(): never {
  throw new SheetError("The workbook is damaged or cut short. Open it and save it again.");
}

export function unpacksTooLarge(): never {
  throw new SheetError(
    `The workbook unpacks to more than ${formatNumber(SHEET_LIMITS.unpackedBytes)} bytes, which is the limit.`,
  );
}

/** Empty parts of the sizes that the zip's directory claims. */
function allocate(bytes: Uint8Array): Map<string, Uint8Array> {
  const parts = new Map<string, Uint8Array>();
  let total = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      total += originalSize;
      if (total > SHEET_LIMITS.unpackedBytes) unpacksTooLarge();
      parts.set(name, new Uint8Array(originalSize));
      return false;
    },
  });
  return parts;
}

/** Streamed, since `unzipSync` would inflate a part to its end, however far past its claimed size. */
function inflateInto(parts: Archive, bytes: Uint8Array): void {
  const unzip = new Unzip((file) => {
    let filled = 0;
    file.ondata = (error, chunk) => {
      if (error) damaged();
      parts.get(file.name)?.set(chunk, filled);
      filled += chunk.length;
    };
    if (parts.has(file.name)) file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += CHUNK)
    unzip.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
}

export function openArchive(bytes: Uint8Array): Archive {
  try {
    const parts = allocate(bytes);
    inflateInto(parts, bytes);
    // fflate checks no CRC-32, but ends a gzip stream with one, and the zip must hold each part's.
    const whole = strFromU8(bytes, true);
    for (const part of parts.values()) {
      if (!whole.includes(strFromU8(gzipSync(part, { level: 0 }).subarray(-8, -4), true))) damaged();
    }
    return new Map([...parts].map(([path, part]) => [path.replaceAll("\\", "/"), part]));
  } catch (error) {
    if (error instanceof SheetError) throw error;
    return damaged();
  }
}

/** The archive with some parts replaced, or left out where given as `null`. */
export function repacked(archive: Archive, replaced: ReadonlyMap<string, Uint8Array | null>): Uint8Array {
  const parts = [...new Map([...archive, ...replaced])].flatMap(([path, part]) =>
    part ? [[path, part] as const] : [],
  );
  // Excel dates every part to the start of zip time too, and equal edits then give equal bytes.
  return zipSync(Object.fromEntries(parts), { mtime: new Date(1980, 0, 1, 12) });
}
