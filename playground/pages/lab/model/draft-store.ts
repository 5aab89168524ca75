/** Keeps drafts in the browser. IndexedDB, because a draft holds its sheets' bytes and must be saved whole or not at all. */
import { createStore, get, update } from "idb-keyval";
import type { Game } from "./forms.ts";
import { type Saved, savedFrom, type Work } from "./saved.ts";

const drafts = createStore("evenmatch-lab", "drafts");

function revisionOf(record: unknown): number {
  return Number(Object(record).revision) || 0;
}

/** The place of one draft. It never writes over a record that this tab has not seen, unless it is told to. */
export class DraftStore {
  /** `failed` where the browser's storage is full or turned off. */
  status: "idle" | "saving" | "saved" | "failed" = "idle";
  /** The record that stands in the way of saving: another tab's draft, or one that cannot be read. */
  obstacle?: unknown;
  private revision?: number;
  private waiting?: Work;
  private writing?: Promise<void>;
  private readonly key: string;

  /** Each edited link has a store of its own, named by `copy`, so that it replaces no one's game. */
  constructor(
    readonly game: Game,
    readonly copy?: string,
  ) {
    this.key = copy ? `copy ${copy}` : game.name;
  }

  /** The stored draft, if it is news to this tab and this tab has nothing unsaved. */
  async recall(): Promise<Saved | undefined> {
    const record = await Promise.resolve()
      .then(() => get(this.key, drafts))
      .catch(() => undefined);
    if (this.waiting || this.isSeen(record)) return undefined;
    const saved = savedFrom(this.game, record);
    if (saved) return this.accept(saved);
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
    if (this.status !== "saving") this.writing = this.writeAll(overwrite);
    await this.writing;
  }

  private isSeen(record: unknown): boolean {
    return record === undefined || (this.revision !== undefined && revisionOf(record) === this.revision);
  }

  private async writeAll(overwrite: boolean): Promise<void> {
    this.status = "saving";
    this.obstacle = undefined;
    try {
      while (this.waiting && this.obstacle === undefined) await this.write(this.waiting, overwrite);
      this.status = this.waiting ? "idle" : "saved";
    } catch {
      this.status = "failed";
    }
  }

  /** `update` reads and writes in one transaction, so no other tab can come between the two. */
  private async write(work: Work, overwrite: boolean): Promise<void> {
    let revision: number | undefined;
    const replace = (stored: unknown): unknown => {
      this.obstacle = overwrite || this.isSeen(stored) ? undefined : stored;
      if (this.obstacle !== undefined) return stored;
      revision = revisionOf(stored) + 1;
      return { version: 2, revision, ...work } satisfies Saved;
    };
    await update(this.key, replace, drafts);
    if (revision === undefined) return;
    this.revision = revision;
    if (this.waiting === work) this.waiting = undefined;
  }
}
