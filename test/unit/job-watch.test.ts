import { expect, test } from "vitest";
import { leaseMs, TICK_MS, Watchdog } from "../../worker/jobs/watchdog.ts";

const START = 1e12;
const [first, second] = [
  { from: 0, to: 10 },
  { from: 10, to: 20 },
];

test("a ledger that has just restarted misses every shard", () => {
  expect(new Watchdog().isMissing(first, START)).toBe(true);
});

test("a shard that never arrives is resent after waits that double, up to five minutes", () => {
  const watch = new Watchdog();
  const sends = [START];
  watch.sent(first, START);
  for (let now = START; sends.length < 10; now += TICK_MS) {
    if (!watch.isMissing(first, now)) continue;
    watch.sent(first, now);
    sends.push(now);
  }
  const waits = sends.slice(1).map((time, index) => (time - sends[index]) / 1000);
  expect(waits).toEqual([4, 8, 16, 32, 64, 128, 256, 300, 300]);
});

test("a shard that waits in a moving line is not resent, and one that was overtaken is", () => {
  const later = START + 100 * TICK_MS;
  for (const [arrives, waits, isMissing] of [
    [first, second, false],
    [second, first, true],
  ]) {
    const watch = new Watchdog();
    watch.sent(first, START);
    watch.sent(second, START + 1);
    watch.claimed(arrives, 60_000, later);
    expect(watch.isMissing(waits, later + 1)).toBe(isMissing);
  }
});

test("a lease grows with the work budget, up to ten minutes, and with each attempt", () => {
  expect([1e4, 25e6, 1e8, 1e12].map((budget) => leaseMs(budget, 1) / 1000)).toEqual([60, 60, 240, 600]);
  expect(leaseMs(1e8, 3)).toBe(720_000);
});

test("a claimed shard is left to its consumer for a minute", () => {
  const watch = new Watchdog();
  watch.sent(first, START);
  watch.claimed(first, leaseMs(25e6, 1), START);
  expect([watch.isLeased(first, START + 59_999), watch.isMissing(first, START + 59_999)]).toEqual([true, false]);
  expect([watch.isLeased(first, START + 60_000), watch.isMissing(first, START + 60_000)]).toEqual([false, true]);
});
