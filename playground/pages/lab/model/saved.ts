/** A draft as the browser stores it. Every later release must open each version of this format. */
import * as v from "valibot";
import { type Draft, LISTS, type List, type ListName, type SheetUse } from "./draft.ts";
import type { Game } from "./forms.ts";
import type { Asked } from "./requests.ts";
import { readingOf, sheetErrorsIn } from "./sheet.ts";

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
  readonly version: 2;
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
const common = { game: v.string(), rules: v.object({ now: values, was: values }), settings: values };
const header = { revision: v.number(), job: v.optional(v.string()) };

/** Version 1 had no opponents, and at most one sheet for a list. */
const firstList = v.object({ rows, sheet: v.optional(sheet) });
const firstVersion = v.object({
  version: v.literal(1),
  ...header,
  draft: v.object({ ...common, items: firstList, players: firstList }),
});

const list = v.object({ rows, sheets: v.array(sheet) });
const draft = v.object({ ...common, items: list, players: list, opponents: list });
const schema = v.object({ version: v.literal(2), ...header, draft, past: v.optional(v.array(draft)) });

function migrated(game: Game, record: unknown): unknown {
  if (!v.is(firstVersion, record)) return record;
  const listOf = (name: ListName, { rows, sheet }: { rows: unknown; sheet?: object }): List => {
    const use = sheet && ({ ...sheet, firstKey: 0 } as SheetUse);
    return { rows: rows as List["rows"], sheets: use ? [{ ...use, notes: readingOf(game, name, use).notes }] : [] };
  };
  const { items, players } = record.draft;
  const lists = {
    items: listOf("items", items),
    players: listOf("players", players),
    opponents: { rows: [], sheets: [] },
  };
  return { ...record, version: 2, draft: { ...record.draft, ...lists } };
}

/** The record in today's format, if the page can open it, sheets and all. */
export function savedFrom(game: Game, record: unknown): Saved | undefined {
  try {
    const saved = migrated(game, record) as Saved;
    if (!v.is(schema, saved as unknown)) return undefined;
    for (const name of LISTS) sheetErrorsIn(game, saved.draft, name);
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
