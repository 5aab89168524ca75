/** Keeps drafts in the browser. IndexedDB, because a draft holds its sheets' bytes and must be saved whole or not at all. */
import type { Draft } from "./draft.ts";

const DRAFTS = "drafts";

export interface Saved {
  readonly draft: Draft;
  /** The job that was last started from it. */
  readonly job?: string;
}

let database: Promise<IDBDatabase> | undefined;

async function transact<Value>(use: (drafts: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("evenmatch-lab", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(DRAFTS);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(DRAFTS, "readwrite");
  const request = use(transaction.objectStore(DRAFTS));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export function recall(shelf: string): Promise<Saved | undefined> {
  return transact((drafts) => drafts.get(shelf)).catch(() => undefined);
}

/** Writes one draft at a time, and skips those that typing has already overtaken. */
export class Saver {
  /** `failed` where the browser's storage is full or turned off. */
  status: "idle" | "saving" | "saved" | "failed" = "idle";
  private waiting?: Saved;

  constructor(
    private readonly shelf: string,
    private readonly changed: () => void,
  ) {}

  async save(saved: Saved): Promise<void> {
    this.waiting = saved;
    if (this.status === "saving") return;
    this.status = "saving";
    try {
      while (this.waiting) {
        const next = this.waiting;
        this.waiting = undefined;
        await transact((drafts) => drafts.put(next, this.shelf));
      }
      this.status = "saved";
    } catch {
      this.status = "failed";
    }
    this.changed();
  }
}
