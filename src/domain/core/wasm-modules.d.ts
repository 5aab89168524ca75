/** The types of `#wasm`, which scripts/wasm.ts writes once for Workers and once for every other host. */

/** A game's kernel, as a `WebAssembly.Module`. Throws where the host will not compile it. */
export function compile(game: string): object;
