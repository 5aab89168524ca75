import { formatNumber } from "../../domain/core/text.ts";
import { type Progress as Extent, progressText } from "../../domain/plan.ts";

/** A run that is over sooner than this shows no bar. */
const QUIET_MILLISECONDS = 300;
const REDRAW_MILLISECONDS = 100;
/** The time left is judged from this much of the recent past, which leaves out the slow start. */
const RATE_MILLISECONDS = 10_000;
const BAR_CELLS = 20;

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

/** In its two largest units, such as "3 h 20 min". */
function duration(seconds: number): string {
  const whole = Math.max(1, Math.round(seconds));
  const largest = UNITS.findIndex(([, size]) => whole >= size);
  const [unit, size] = UNITS[largest];
  const major = `${formatNumber(Math.floor(whole / size))} ${unit}`;
  if (size === 1) return major;
  const [smallUnit, smallSize] = UNITS[largest + 1];
  return `${major} ${Math.floor((whole % size) / smallSize)} ${smallUnit}`;
}

/** One line on standard error that is redrawn in place. It shows nothing unless that is a terminal. */
export class Progress {
  readonly #isShown = process.stderr.isTTY && process.env.TERM !== "dumb";
  readonly #samples: { readonly time: number; readonly done: number }[] = [];
  #nextDraw = performance.now() + QUIET_MILLISECONDS;
  #isDrawn = false;

  /** `isCap` is whether a run of this `kind` may end before its total. */
  show(kind: string, { done, total }: Extent, isCap: boolean): void {
    if (!this.#isShown || performance.now() < this.#nextDraw) return;
    const filled = Math.floor((BAR_CELLS * done) / total);
    const bar = "█".repeat(filled) + "░".repeat(BAR_CELLS - filled);
    const secondsLeft = (total - done) / this.#rate(done);
    this.#draw([
      `${bar} ${String(Math.floor((100 * done) / total)).padStart(3)}%`,
      ...(Number.isFinite(secondsLeft) ? [`${isCap ? "at most " : ""}${duration(secondsLeft)} left`] : []),
      progressText(kind, { done, total }),
    ]);
  }

  clear(): void {
    if (this.#isDrawn) process.stderr.write("\r\x1b[K");
    this.#isDrawn = false;
  }

  /** Clears the line for good. */
  close(): void {
    this.clear();
    this.#nextDraw = Number.POSITIVE_INFINITY;
  }

  /** In units a second. */
  #rate(done: number): number {
    const time = performance.now();
    this.#samples.push({ time, done });
    while (this.#samples.length > 2 && this.#samples[1].time < time - RATE_MILLISECONDS) this.#samples.shift();
    const [oldest] = this.#samples;
    return (1000 * (done - oldest.done)) / (time - oldest.time);
  }

  /** Drops the last parts where they do not fit, because a line that wraps cannot be redrawn. */
  #draw(parts: readonly string[]): void {
    const width = (process.stderr.columns || 80) - 1;
    const line = parts.reduce((kept, part) => (kept.length + part.length + 2 <= width ? `${kept}  ${part}` : kept));
    process.stderr.write(`\r${line.slice(0, width)}\x1b[K`);
    this.#isDrawn = true;
    this.#nextDraw = performance.now() + REDRAW_MILLISECONDS;
  }
}
