/** The zip around a workbook. */
import { gzipSync, Inflate, strFromU8, zipSync } from "fflate";
import { exceeds, SHEET_LIMITS, SheetError } from "../problems.ts";

/** Each part's bytes, by its path. */
export type Archive = ReadonlyMap<string, Uint8Array>;

/** Deflate grows a thousandfold at most, so a part that lies about its size is caught within 16 MB. */
const CHUNK = 16_384;

export function damaged(): never {
  throw new SheetError("The workbook is damaged or cut short. Open it and save it again.");
}

export const unpacksTooLarge = (): never => exceeds("The workbook unpacks to", "unpackedBytes", "bytes");

const SIGNATURE = { end: 0x06054b50, longEndLocator: 0x07064b50, part: 0x02014b50 };
const LONGEST_END = 22 + 0xffff;
const IN_ZIP64 = 0xffff_ffff;

/**
 * The parts that the zip's directory lists. Of fflate's two readers, one inflates a part however far past its claimed
 * size, and the other searches for headers, and so takes those of an embedded document for the workbook's own.
 */
function partsIn(bytes: Uint8Array): Archive {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));
  let end = bytes.length - 22;
  while (u32(end) !== SIGNATURE.end) if (bytes.length - --end > LONGEST_END) damaged();
  const longEnd = u32(end - 20) === SIGNATURE.longEndLocator && u64(end - 12);
  let [count, at] = longEnd ? [u64(longEnd + 32), u64(longEnd + 48)] : [u16(end + 10), u32(end + 16)];
  const parts = new Map<string, Uint8Array>();
  for (let [sizes, lengths] = [0, 0]; count > 0; count--) {
    if (u32(at) !== SIGNATURE.part) damaged();
    const extras = at + 46 + u16(at + 28);
    let long = extras;
    while (long < extras + u16(at + 30) && u16(long) !== 1) long += 4 + u16(long + 2);
    let taken = 0;
    const [size, length, header] = [24, 20, 42].map((field) =>
      u32(at + field) === IN_ZIP64 ? u64(long + 4 + 8 * taken++) : u32(at + field),
    );
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const name = bytes.subarray(at + 46, extras);
    // The name stands before the data too, and no checksum covers either.
    if (name.some((byte, index) => byte !== bytes[header + 30 + index])) damaged();
    [sizes, lengths] = [sizes + size, lengths + length];
    if (sizes > SHEET_LIMITS.unpackedBytes) unpacksTooLarge();
    // Parts that overlap would have the same bytes inflated again and again.
    if (lengths > bytes.length) damaged();
    const content = unpacked(bytes.subarray(start, start + length), size, u16(at + 10) !== 0);
    parts.set(strFromU8(name).replaceAll("\\", "/"), checksumOf(content) === u32(at + 16) ? content : damaged());
    at = extras + u16(at + 30) + u16(at + 32);
  }
  return parts;
}

function unpacked(packed: Uint8Array, size: number, isDeflated: boolean): Uint8Array {
  const content = new Uint8Array(size);
  let filled = 0;
  const take = (chunk: Uint8Array): void => {
    content.set(chunk, filled);
    filled += chunk.length;
  };
  const stream = isDeflated ? new Inflate(take) : { push: take };
  for (let at = 0; at < packed.length; at += CHUNK) {
    stream.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
  }
  return content;
}

/** fflate offers no CRC-32, but ends a gzip stream with one. */
const checksumOf = (part: Uint8Array): number =>
  new DataView(gzipSync(part, { level: 0 }).slice(-8).buffer).getUint32(0, true);

export function openArchive(bytes: Uint8Array): Archive {
  try {
    return partsIn(bytes);
  } catch (error) {
    if (error instanceof SheetError) throw error;
    return damaged();
  }
}

export function repacked(archive: Archive): Uint8Array {
  // Excel dates every part to the start of zip time too, and equal edits then give equal bytes.
  return zipSync(Object.fromEntries(archive), { mtime: new Date(1980, 0, 1, 12) });
}
