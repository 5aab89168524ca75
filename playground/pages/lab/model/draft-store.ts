/** Keeps drafts in the browser. IndexedDB, because a draft holds its sheets' bytes and must be saved whole or not at all. */
import { createStore, get, update } from "idb-keyval";
import * as v from "valibot";
import type { Book } from "../../../../src/formats/project/book.ts";
import { type Draft, open } from "../../../../src/formats/project/draft.ts";
import { loadDetector } from "../sheets/detector.ts";
import { migrated } from "./migration.ts";
import type { Asked } from "./requests.ts";

/** Sent again with the same Idempotency-Key, it finds its job and starts no second one. */
export interface JobStart extends Asked {
  readonly request: object;
  readonly key: string;
}

interface Work {
  readonly draft: Draft;
  /** The drafts before it, for undo. */
  readonly past?: readonly Draft[];
  /** The job that was last started from it. With a `start` and no `job`, the server had not answered yet. */
  readonly job?: string;
  readonly start?: JobStart;
}

/** A draft as the browser stores it. Every later release must open each version of this format. */
export interface Saved extends Work {
  readonly version: 3;
  /** Counts the writes, so that a tab can tell when another has been there. */
  readonly revision: number;
}

/** Values are stored as they were typed, mistakes and all, so only what holds them is checked. */
const values = v.object({});
const byRow = v.record(v.string(), v.record(v.string(), values));
const edits = v.object({ rules: v.array(v.object({ path: v.array(v.string()) })), rows: byRow });
const sources = v.array(v.object({ name: v.string(), bytes: v.instance(Uint8Array) }));
const draft = v.object({ request: values, sources, edits, kept: edits, limits: byRow });
const schema = v.object({ version: v.literal(3), revision: v.number(), draft, past: v.optional(v.array(draft)) });

/** The record in today's format, if the page can open it, sheets and all. */
export function savedFrom(book: Book, record: unknown): Saved | undefined {
  try {
    let saved = record as Saved;
    if ([1, 2].includes(saved.version)) {
      const [draft, ...past] = [saved.draft, ...(saved.past ?? [])].map((old) => migrated(book, old));
      const start = saved.start && { ...saved.start, draft: migrated(book, saved.start.draft) };
      saved = { ...saved, version: 3, draft, past, start };
    }
    v.assert(schema, saved as unknown);
    open(book, saved.draft);
    return saved;
  } catch {
    return undefined;
  }
}

/** A record as JSON, with each sheet's bytes in base64. */
export function recordText(record: unknown): string {
  const inText = (_: string, value: unknown): unknown =>
    value instanceof Uint8Array ? btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) : value;
  return `${JSON.stringify(record, inText, 2)}\n`;
}

const holdsFiles = (value: unknown): boolean =>
  value instanceof Uint8Array || (typeof value === "object" && Object.values(value ?? {}).some(holdsFiles));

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
    readonly book: Book,
    readonly copy?: string,
  ) {
    this.key = copy ? `copy ${copy}` : book.game.name;
  }

  /** The stored draft, if it is news to this tab and this tab has nothing unsaved. */
  async recall(): Promise<Saved | undefined> {
    const record = await Promise.resolve()
      .then(() => get(this.key, drafts))
      .catch(() => undefined);
    if (holdsFiles(record)) await loadDetector();
    if (this.waiting || this.isSeen(record)) return undefined;
    const saved = savedFrom(this.book, record);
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
      return { version: 3, revision, ...work } satisfies Saved;
    };
    await update(this.key, replace, drafts);
    // Another tab's draft is opened to be offered.
    if (holdsFiles(this.obstacle)) await loadDetector();
    if (revision === undefined) return;
    this.revision = revision;
    if (this.waiting === work) this.waiting = undefined;
  }
}
