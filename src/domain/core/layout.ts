/**
 * What a WebAssembly kernel and its caller share. A game describes it once, as `LAYOUT` in its `kernel/layout.ts`.
 * The caller reads and writes memory by that, and scripts/wasm.ts declares the same to the kernel, as the module "layout".
 */

import { remembered } from "./cache.ts";

type ArrayKind =
  | Float64ArrayConstructor
  | Int32ArrayConstructor
  | Int16ArrayConstructor
  | Int8ArrayConstructor
  | Uint8ArrayConstructor;

/** Arrays at fixed addresses, each with its length. The kernel knows an array by its address, and exports that. */
type Arrays = Readonly<Record<string, readonly [kind: ArrayKind, length: number]>>;

/**
 * Fields in order. A type is `i32`, `usize` for an address, `List`, or the name of a struct, which are one word each.
 * Any of the type `f64` come first.
 */
type Struct = Readonly<Record<string, string>>;

type Values<Fields extends Struct> = Readonly<Record<keyof Fields, number>>;

export interface Layout {
  readonly constants: Readonly<Record<string, number>>;
  readonly arrays: Arrays;
  readonly structs?: Readonly<Record<string, Struct>>;
}

export type Views<Named extends Arrays> = { readonly [Name in keyof Named]: Named[Name][0]["prototype"] };

export const CACHE_LINE = 64;

interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer };
}

/** The arrays in a kernel's memory, which hold until that grows. With no kernel, they are arrays of their own. */
export function viewsOf<Named extends Arrays>(arrays: Named, wasm?: Exports): Views<Named> {
  const views = Object.entries(arrays).map(([name, [Kind, length]]) => [
    name,
    wasm ? new Kind(wasm.memory.buffer, Reflect.get(wasm, name).value, length) : new Kind(length),
  ]);
  return Object.fromEntries(views);
}

/** Where each field of a struct is, from its start. */
export function offsetsOf<Fields extends Struct>(struct: Fields): Values<Fields> {
  const fields = Object.entries(struct);
  const doubles = fields.filter(([, type]) => type === "f64").length;
  return Object.fromEntries(fields.map(([name], at) => [name, 4 * (at + Math.min(at, doubles))])) as Values<Fields>;
}

export function bytesOf(struct: Struct): number {
  return Object.values(struct).reduce((bytes, type) => bytes + (type === "f64" ? 8 : 4), 0);
}

/** Bytes to be copied to the address `start`. Each method adds some, and gives their address. */
export class Image {
  private readonly parts: [address: number, bytes: Uint8Array][] = [];
  private readonly known = new Map<unknown, number>();
  /** The first address after it. */
  end: number;

  constructor(private readonly start: number) {
    this.end = start;
  }

  words(words: readonly number[]): number {
    return this.add(Int32Array.from(words), 4);
  }

  /** One struct of words, or several end to end. */
  struct<Fields extends Struct>(struct: Fields, values: NoInfer<Values<Fields> | Values<Fields>[]>): number {
    const fields = Object.keys(struct);
    return this.words([values].flat().flatMap((value) => fields.map((field) => (value as Values<Struct>)[field])));
  }

  /** A `List`: words after their number. Equal lists are stored once. */
  list(words: readonly number[]): number {
    return remembered(this.known, words.join(), () => this.words([words.length, ...words]));
  }

  /** Stored once for each `key`. */
  array(values: ArrayBufferView, alignment = 8, key: unknown = values): number {
    return remembered(this.known, key, () => this.add(values, alignment));
  }

  bytes(): Uint8Array {
    const bytes = new Uint8Array(this.end - this.start);
    for (const [address, part] of this.parts) bytes.set(part, address - this.start);
    return bytes;
  }

  private add({ buffer, byteOffset, byteLength }: ArrayBufferView, alignment: number): number {
    const address = Math.ceil(this.end / alignment) * alignment;
    this.parts.push([address, new Uint8Array(buffer, byteOffset, byteLength)]);
    this.end = address + byteLength;
    return address;
  }
}
