import type { Page } from "playwright-core";

/** Runs in the page, and counts what is still held: timers and frames to come, and WebGL contexts. */
export function countHeld() {
  const timers = new Set();
  for (const [start, stop, once] of [
    ["setTimeout", "clearTimeout", true],
    ["setInterval", "clearInterval", false],
    ["requestAnimationFrame", "cancelAnimationFrame", true],
  ]) {
    const [realStart, realStop] = [window[start], window[stop]];
    window[start] = (callback, ...rest) => {
      const id = realStart(
        (...values) => {
          if (once) timers.delete(start + id);
          callback(...values);
        },
        ...rest,
      );
      timers.add(start + id);
      return id;
    };
    window[stop] = (id) => {
      timers.delete(start + id);
      realStop(id);
    };
  }
  const contexts = new Set();
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (context && kind.startsWith("webgl")) contexts.add(context);
    return context;
  };
  window.held = () => ({ timers: timers.size, contexts: [...contexts].filter((gl) => !gl.isContextLost()).length });
}

export const held = (page: Page) => page.evaluate(() => window.held());
