/** The meshes and the texture that a user brings to the table. */
import { extname } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { MESH_LIMITS, MeshError, readMesh } from "../../formats/mesh.ts";
import { UsageError } from "../failure.ts";
import { readInput } from "../files/input.ts";
import { tell } from "../terminal/streams.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/webp"];

export interface OwnFile {
  /** The flag, which is also the page's query parameter. */
  readonly use: string;
  readonly route: string;
  readonly type: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export interface OwnFileFlags {
  readonly knight?: string;
  readonly castle?: string;
  readonly texture?: string;
}

/** A broken mesh is reported, and the game goes on with the default. */
async function mesh(use: string, path: string | undefined): Promise<OwnFile | null> {
  if (path === undefined) return null;
  const bytes = new Uint8Array(await readInput(path, MESH_LIMITS.bytes));
  try {
    readMesh(bytes);
    return { use, route: `/files/${use}.m`, type: "text/plain", bytes };
  } catch (error) {
    if (!(error instanceof MeshError)) throw error;
    tell(`warning: ${path}: ${error.message} The default ${use} stands in.`);
    return null;
  }
}

async function image(use: string, path: string | undefined): Promise<OwnFile | null> {
  if (path === undefined) return null;
  const extension = extname(path).toLowerCase();
  const type = getMimeType(extension);
  if (!type || !IMAGE_TYPES.includes(type)) {
    throw new UsageError(`--${use}: Expected an image in a .png, .jpg or .webp file, but got ${path}.`);
  }
  const bytes = new Uint8Array(await readInput(path, MESH_LIMITS.bytes));
  return { use, route: `/files/${use}${extension}`, type, bytes };
}

export async function readOwnFiles({ knight, castle, texture }: OwnFileFlags): Promise<OwnFile[]> {
  const files = [await mesh("knight", knight), await mesh("castle", castle), await image("texture", texture)];
  return files.filter((file) => file !== null);
}
