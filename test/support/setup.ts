import { findSourceMap, register } from "node:module";
import fc from "fast-check";

/** Vitest finds the source lines of its own modules only. This finds those of the modules that Node imports. */
function withSourceLines(stack: string) {
  return stack.replace(/(file:\S+\.ts):(\d+):(\d+)/g, (place, url, line, column) => {
    const origin = findSourceMap(url)?.findOrigin(Number(line), Number(column));
    return origin?.lineNumber ? `${url}:${origin.lineNumber}:${origin.columnNumber}` : place;
  });
}

// This file runs before each test file, and a process needs this part only once.
if (!globalThis.stripsTypes) {
  globalThis.stripsTypes = true;
  register("./strip-types.js", import.meta.url);
  process.setSourceMapsEnabled(true);
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (error, calls) => withSourceLines(prepareStackTrace(error, calls));
}

// The same cases on every run, unless FAST_CHECK_SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.FAST_CHECK_SEED ?? 1) });
