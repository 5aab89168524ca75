/** Holds the gear embed to its size, and keeps the heavy libraries out of it. */
import { gzipSync } from "node:zlib";
import type { Rolldown } from "vite";

const GEAR_EMBED_BYTES = 30_000;

const ROOTS = /playground\/elements\/(index|gear\/view)\.ts$/;
const HEAVY = /node_modules\/(three|d3-[^/]+|valibot)\//;

/** The gzipped bytes that a page downloads to show a gear battle. Throws when that is too much. */
export function weighGearEmbed(output: readonly (Rolldown.OutputChunk | Rolldown.OutputAsset)[]): number {
  const chunks = output.filter((file) => file.type === "chunk");
  const needed = new Set(
    chunks.filter(({ facadeModuleId, moduleIds }) => [facadeModuleId, ...moduleIds].some((id) => ROOTS.test(id ?? ""))),
  );
  for (const { imports } of needed) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) needed.add(chunk);
  }
  const heavy = [...needed].flatMap(({ moduleIds }) => moduleIds).find((id) => HEAVY.test(id));
  if (heavy) throw new Error(`The gear embed must not hold ${heavy}.`);
  const bytes = [...needed].reduce((sum, { code }) => sum + gzipSync(code).length, 0);
  if (bytes <= GEAR_EMBED_BYTES) return bytes;
  throw new Error(`The gear embed is ${bytes} bytes gzipped, and may be at most ${GEAR_EMBED_BYTES}.`);
}
