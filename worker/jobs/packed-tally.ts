/** A tally on its way to the ledger. Compressed, since those of a whole window may wait in the ledger's memory at once. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Tally } from "../../src/domain/core/tally.ts";
import { type EncodedTally, encodeTally } from "../../src/formats/tally.ts";

export function packTally(tally: Tally): Uint8Array {
  return deflateSync(strToU8(JSON.stringify(encodeTally(tally))), { level: 1 });
}

export function unpackTally(packed: Uint8Array): EncodedTally {
  return JSON.parse(strFromU8(inflateSync(packed)));
}
