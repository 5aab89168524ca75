/** The one place that loads WebAssembly. A game's kernel is its `assembly/index.ts`, compiled by scripts/wasm.ts. */
import { compile } from "#wasm";

/** Node, Workers and pages each declare this in their own way, and some hosts lack it. */
declare const WebAssembly: { Instance: new (module: object) => { readonly exports: object } } | undefined;

export interface WasmExports {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
}

const loaded = new Map<string, object | null>();

function load(game: string): object | null {
  try {
    return WebAssembly ? new WebAssembly.Instance(compile(game)).exports : null;
  } catch {
    // The host has no SIMD, or a content policy forbids compiling.
    return null;
  }
}

/**
 * A game's kernel, compiled on first use. `null` where the host cannot run it, and JavaScript is to give the same results.
 * A thread has one instance, since each reserves gigabytes of addresses. So callers share its memory, and must not expect
 * what they wrote there to outlast another caller's turn.
 */
export function wasmOf<Exports extends WasmExports>(game: string): Exports | null {
  if (typeof WebAssembly === "undefined") return null;
  if (!loaded.has(game)) loaded.set(game, load(game));
  return loaded.get(game) as Exports | null;
}
