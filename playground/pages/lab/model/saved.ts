/** A draft as the browser stores it. Every later release must open this format. */
import * as v from "valibot";
import { type Draft, LISTS } from "./draft.ts";
import type { Game } from "./forms.ts";
import type { Asked } from "./requests.ts";
import { readingOf } from "./sheet.ts";

/** Sent again with the same Idempotency-Key, it finds its job and starts no second one. */
export interface JobStart extends Asked {
  readonly request: object;
  readonly key: string;
}

export interface Work {
  readonly draft: Draft;
  /** The drafts before it, for undo. */
  readonly past?: readonly Draft[];
  /** The job that was last started from it. With a `start` and no `job`, the server had not answered yet. */
  readonly job?: string;
  readonly start?: JobStart;
}

export interface Saved extends Work {
  readonly version: 1;
  /** Counts the writes, so that a tab can tell when another has been there. */
  readonly revision: number;
}

/** Values are stored as they were typed, mistakes and all, so only what holds them is checked. */
const values = v.object({});
const rows = v.array(v.object({ key: v.number(), now: values, was: v.nullable(values), read: v.optional(values) }));
const sheet = v.object({
  name: v.string(),
  bytes: v.instance(Uint8Array),
  options: values,
  fixes: v.array(v.object({ row: v.number(), column: v.number() })),
  aside: rows,
});
const list = v.object({ rows, sheet: v.optional(sheet) });

const draft = v.object({
  game: v.string(),
  items: list,
  players: list,
  rules: v.object({ now: values, was: values }),
  settings: values,
});

const schema = v.object({ version: v.literal(1), revision: v.number(), job: v.optional(v.string()), draft });

export function hasSavedShape(record: unknown): record is Saved {
  return v.is(schema, record);
}

/** Whether the page can open it, sheets and all. */
export function isReadable(game: Game, record: unknown): record is Saved {
  if (!hasSavedShape(record)) return false;
  try {
    for (const name of LISTS) readingOf(game, record.draft, name);
    return true;
  } catch {
    return false;
  }
}

/** A record as JSON, with each sheet's bytes in base64. */
export function recordText(record: unknown): string {
  const inText = (_: string, value: unknown): unknown =>
    value instanceof Uint8Array ? btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) : value;
  return `${JSON.stringify(record, inText, 2)}\n`;
}
