/** Reads the meshes and the texture that users bring. */
import type { Texture } from "three";
import { formatNumber, quoted } from "../../../../src/domain/core/text.ts";
import { MESH_LIMITS, readMesh } from "../../../../src/formats/mesh.ts";
import { textureOf } from "./paintings.ts";
import { type Model, modelOf } from "./shapes.ts";

/** A texture has the same limit as a mesh. */
const MAX_BYTES = MESH_LIMITS.bytes;

export function nameOf(source: string | File): string {
  return quoted(typeof source === "string" ? source.slice(source.lastIndexOf("/") + 1) || source : source.name);
}

async function streamOf(source: string | File, signal: AbortSignal): Promise<ReadableStream<Uint8Array> | null> {
  if (typeof source !== "string") return source.stream();
  const response = await fetch(source, { signal }).catch(() => null);
  if (!response) throw new Error("Its address could not be reached.");
  if (!response.ok) throw new Error(`Its address answered with status ${response.status}.`);
  return response.body;
}

/** Stops at the limit, however much more there is. */
async function contentOf(source: string | File, signal: AbortSignal): Promise<Blob> {
  const chunks: BlobPart[] = [];
  let size = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error(`It is larger than ${formatNumber(MAX_BYTES)} bytes, the limit.`);
    chunks.push(chunk);
  };
  await (await streamOf(source, signal))?.pipeTo(new WritableStream({ write }));
  return new Blob(chunks);
}

export async function loadModel(source: string | File, signal: AbortSignal): Promise<Model> {
  const content = await contentOf(source, signal);
  return modelOf(readMesh(new Uint8Array(await content.arrayBuffer())));
}

/** Decoding the bytes here, with no `<img>`, needs nothing of a page's `img-src`. */
export async function loadTexture(source: string | File, signal: AbortSignal): Promise<Texture> {
  const image = await createImageBitmap(await contentOf(source, signal)).catch(() => null);
  if (!image) throw new Error("It is not an image that this browser reads. Use PNG, JPEG or WebP.");
  const texture = textureOf(image);
  image.close();
  return texture;
}
