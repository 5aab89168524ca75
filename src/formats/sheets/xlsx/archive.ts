/** The zip around a workbook. Its directory is read here, as fflate would inflate a part to the end whatever its size. */
import { gzipSync, Inflate, strFromU8, zipSync } from "fflate";
import { formatNumber } from "../../../domain/core/text.ts";
import { SHEET_LIMITS } from "../limits.ts";
import { SheetError } from "../problems.ts";

/** Each part's bytes by its path, unpacked when asked for. */
export type Archive = ReadonlyMap<string, () => Uint8Array>;

const DIRECTORY_END = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const ZIP64_LOCATOR = 0x07064b50;
const IN_ZIP64 = 0xffffffff;
const STORED = 0;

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

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** fflate keeps its CRC-32 to itself, but ends a gzip stream with it. */
function checksum(bytes: Uint8Array): number {
  const stream = gzipSync(bytes, { level: 0 });
  return viewOf(stream).getUint32(stream.length - 8, true);
}

function inflated(packed: Uint8Array, size: number): Uint8Array {
  const part = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    if (filled + chunk.length > size) damaged();
    part.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += CHUNK) {
      inflater.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
    }
  } catch {
    damaged();
  }
  return part;
}

export function openArchive(bytes: Uint8Array): Archive {
  const view = viewOf(bytes);
  const u16 = (at: number): number => (at >= 0 && at + 2 <= bytes.length ? view.getUint16(at, true) : damaged());
  const u32 = (at: number): number => u16(at) + u16(at + 2) * 0x1_0000;
  const u64 = (at: number): number => u32(at) + u32(at + 4) * 0x1_0000_0000;

  let end = bytes.length - 22;
  while (u32(end) !== DIRECTORY_END) end--;
  const zip64 = end >= 20 && u32(end - 20) === ZIP64_LOCATOR;
  const parts = new Map<string, () => Uint8Array>();
  let total = 0;

  for (let at = zip64 ? u64(u64(end - 12) + 48) : u32(end + 16); u32(at) === DIRECTORY_ENTRY; ) {
    const [method, crc, nameEnd] = [u16(at + 10), u32(at + 16), at + 46 + u16(at + 28)];
    let wide = nameEnd;
    const widened = (value: number): number => {
      if (value !== IN_ZIP64) return value;
      if (wide === nameEnd) {
        while (u16(wide) !== 1) wide += 4 + u16(wide + 2);
        wide += 4;
      }
      wide += 8;
      return u64(wide - 8);
    };
    const [size, packedSize, header] = [u32(at + 24), u32(at + 20), u32(at + 42)].map(widened);
    total += Math.max(size, packedSize);
    if (total > SHEET_LIMITS.unpackedBytes) unpacksTooLarge();
    let part: Uint8Array | undefined;
    parts.set(strFromU8(bytes.subarray(at + 46, nameEnd)).replaceAll("\\", "/"), () => {
      if (part) return part;
      const start = header + 30 + u16(header + 26) + u16(header + 28);
      const packed = bytes.subarray(start, start + packedSize);
      const unpacked = method === STORED ? packed : inflated(packed, size);
      part = checksum(unpacked) === crc ? unpacked : damaged();
      return part;
    });
    at = nameEnd + u16(at + 30) + u16(at + 32);
  }
  return parts;
}

/** The archive with some parts replaced, or left out where given as `null`. */
export function repacked(archive: Archive, replaced: ReadonlyMap<string, Uint8Array | null>): Uint8Array {
  const parts = [...archive].flatMap(([path, read]) => {
    const part = replaced.has(path) ? replaced.get(path) : read();
    return part ? [[path, part] as const] : [];
  });
  // Excel dates every part to the start of zip time too, and equal edits then give equal bytes.
  return zipSync(Object.fromEntries(parts), { mtime: new Date(1980, 0, 1, 12) });
}
