import type { Page } from "playwright-core";

/** Runs in the page. Frames come only when a test asks for them, so that nothing depends on how busy the machine is. */
export function framesOnDemand() {
  const waiting = new Map();
  let [now, id] = [0, 0];
  window.requestAnimationFrame = (callback) => {
    waiting.set(++id, callback);
    return id;
  };
  window.cancelAnimationFrame = (frame) => void waiting.delete(frame);
  window.framesWaiting = () => waiting.size;
  window.showFrames = async (count, hertz) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / hertz;
      for (const [key, callback] of [...waiting]) if (waiting.delete(key)) callback(now);
      await scheduler.yield();
    }
  };
}

export const showFrames = (page: Page, count: number, hertz = 60) =>
  page.evaluate((args) => window.showFrames(...args), [count, hertz]);
