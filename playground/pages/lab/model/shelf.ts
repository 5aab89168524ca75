/** Keeps drafts in the browser. IndexedDB, because a draft holds its sheets' bytes and must be saved whole or not at all. */
import { hasSavedShape, isReadable, type Saved } from "./saved.ts";

const DRAFTS = "drafts";

type Work = Pick<Saved, "draft" | "job">;

let database: Promise<IDBDatabase> | undefined;

/** Reads a record, and stores what `replace` gives for it. No other tab can come between the two. */
async function exchange(key: string, replace?: (record: unknown) => Saved | undefined): Promise<unknown> {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("evenmatch-lab", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(DRAFTS);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(DRAFTS, "readwrite");
  const drafts = transaction.objectStore(DRAFTS);
  const reading = drafts.get(key);
  reading.onsuccess = () => {
    const next = replace?.(reading.result);
    if (next) drafts.put(next, key);
    transaction.commit();
  };
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(reading.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The place of one draft. It never writes over a record that this tab has not seen, unless it is told to. */
export class Shelf {
  /** `failed` where the browser's storage is full or turned off. */
  status: "idle" | "saving" | "saved" | "failed" = "idle";
  /** The record that stands in the way of saving: another tab's draft, or one that cannot be read. */
  obstacle?: unknown;
  private revision?: number;
  private waiting?: Work;
  private readonly key: string;

  /** Each edited link has a shelf of its own, named by `copy`, so that it replaces no one's game. */
  constructor(
    game: string,
    readonly copy?: string,
  ) {
    this.key = copy ? `copy ${copy}` : game;
  }

  /** The stored draft, if it is news to this tab and this tab has nothing unsaved. */
  async recall(): Promise<Saved | undefined> {
    const record = await exchange(this.key).catch(() => undefined);
    if (this.waiting || this.isSeen(record)) return undefined;
    if (isReadable(record)) return this.accept(record);
    this.obstacle = record;
    return undefined;
  }

  /** Gives up what is unsaved here, for the stored draft. */
  accept(saved: Saved): Saved {
    this.revision = saved.revision;
    this.obstacle = this.waiting = undefined;
    return saved;
  }

  /** Writes one draft at a time, and skips those that typing has already overtaken. */
  async save(work: Work, { overwrite = false } = {}): Promise<void> {
    this.waiting = work;
    if (this.status === "saving") return;
    this.status = "saving";
    try {
      do await this.write(this.waiting, overwrite);
      while (this.waiting && this.obstacle === undefined);
      this.status = this.waiting ? "idle" : "saved";
    } catch {
      this.status = "failed";
    }
  }

  private isSeen(record: unknown): boolean {
    return record === undefined || (hasSavedShape(record) && record.revision === this.revision);
  }

  private async write(work: Work, overwrite: boolean): Promise<void> {
    let written: Saved | undefined;
    const record = await exchange(this.key, (stored) => {
      const revision = (hasSavedShape(stored) ? stored.revision : 0) + 1;
      if (overwrite || this.isSeen(stored)) written = { version: 1, revision, ...work };
      return written;
    });
    this.obstacle = written ? undefined : record;
    if (!written) return;
    this.revision = written.revision;
    if (this.waiting === work) this.waiting = undefined;
  }
}
