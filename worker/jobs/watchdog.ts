/**
 * Judges which open shards have gone missing. It lives in memory alone: a ledger that restarts knows of no shard on its
 * way, and so resends them all. A wrong guess costs one spare message, and never a wrong result.
 */
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import type { Range } from "./record.ts";

/** How often the ledger looks, and the least that it waits for a message. */
export const TICK_MS = 4000;

const LONGEST_WAIT_MS = 300_000;

/** Twice the CPU time that the platform gives a consumer by default, and twice the most that it can be set to. */
const LEASE_MS = { least: 60_000, most: 600_000 };

/** A raised work budget allows longer shards, and one that outlives its lease is played and paid for again. */
export function leaseMs(workBudget: number, attempt: number): number {
  const { least, most } = LEASE_MS;
  return attempt * Math.min(most, least * Math.max(1, workBudget / DEFAULT_WORK_BUDGET));
}

interface Sighting {
  readonly sentAt: number;
  readonly sends: number;
  /** Set while a consumer has the shard. */
  readonly leasedUntil?: number;
}

export class Watchdog {
  readonly #sightings = new Map<number, Sighting>();
  #lastClaimAt = 0;
  /** When the newest message that reached a consumer was sent. */
  #deliveredUpTo = 0;

  sent({ from }: Range, now: number): void {
    this.#sightings.set(from, { sentAt: now, sends: (this.#sightings.get(from)?.sends ?? 0) + 1 });
  }

  claimed({ from }: Range, lease: number, now: number): void {
    const sighting = this.#sightings.get(from) ?? { sentAt: 0, sends: 1 };
    this.#sightings.set(from, { ...sighting, leasedUntil: now + lease });
    this.#deliveredUpTo = Math.max(this.#deliveredUpTo, sighting.sentAt);
    this.#lastClaimAt = now;
  }

  forget({ from }: Range): void {
    this.#sightings.delete(from);
  }

  isLeased({ from }: Range, now: number): boolean {
    return now < (this.#sightings.get(from)?.leasedUntil ?? 0);
  }

  isMissing({ from }: Range, now: number): boolean {
    const sighting = this.#sightings.get(from);
    if (!sighting) return true;
    const { sentAt, sends, leasedUntil } = sighting;
    if (leasedUntil !== undefined) return now >= leasedUntil;
    const isInLine = sentAt >= this.#deliveredUpTo && now - this.#lastClaimAt < TICK_MS;
    return !isInLine && now - sentAt >= Math.min(LONGEST_WAIT_MS, TICK_MS * 2 ** (sends - 1));
  }
}
