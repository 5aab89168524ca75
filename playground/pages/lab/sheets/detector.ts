/**
 * The library that tells a file's encoding is most of the page's weight, so it is fetched with the first file. The
 * site's build gives the sheets' reader this module in its place.
 */
import type * as library from "jschardet";

/** @public The build imports it. */
export let chardet: typeof library.chardet;

/** Must have settled before any file is read. */
export async function loadDetector(): Promise<void> {
  ({ chardet } = await import("jschardet"));
}
