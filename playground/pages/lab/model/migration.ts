/** Drafts of versions 1 and 2 held every row three times over. This finds the edits that give the same two games. */
import * as v from "valibot";
import { ITEMS, OPPONENTS, PLAYERS, withRows } from "../../../../src/domain/core/lists.ts";
import type { Book } from "../../../../src/formats/project/book.ts";
import { type Draft, withLimits } from "../../../../src/formats/project/draft.ts";
import { merged, NO_EDITS, ruleEdits, valueEdits, withRowEdits } from "../../../../src/formats/project/edits.ts";
import { resolveProject } from "../../../../src/formats/project/resolve.ts";
import type { Source, Values } from "../../../../src/formats/project/types.ts";

/** A row's key was its sheet's `firstKey` plus its place there, and negative for an added row. */
const KEYS_PER_SHEET = 1_000_000;

const values = v.looseObject({});
const flag = v.optional(v.boolean());
const row = { key: v.number(), now: values, was: v.nullable(values), read: v.optional(values) };
const rows = v.array(v.object({ ...row, out: flag, kept: flag, locked: flag, ranges: v.optional(values) }));
const sheet = v.object({
  name: v.string(),
  bytes: v.instance(Uint8Array),
  options: values,
  firstKey: v.optional(v.number(), 0),
  fixes: v.array(v.object({ row: v.number(), column: v.number(), value: v.string() })),
  aside: rows,
});
/** Version 1 had no opponents, and at most one sheet for a list. */
const list = v.pipe(
  v.object({ rows, sheet: v.optional(sheet), sheets: v.optional(v.array(sheet)) }),
  v.transform(({ rows, sheet, sheets = sheet ? [sheet] : [] }) => ({ rows, sheets })),
);
const oldDraft = v.object({
  game: v.string(),
  rules: v.object({ now: values, was: values }),
  settings: values,
  provisional: flag,
  [ITEMS]: list,
  [PLAYERS]: list,
  [OPPONENTS]: v.optional(list, { rows: [] }),
});

/** Throws where it is no draft. */
export function migrated(book: Book, stored: unknown): Draft {
  const { game, rules, settings, provisional, ...lists } = v.parse(oldDraft, stored);
  const used = Object.entries(lists).filter(([, { rows, sheets }]) => rows.length + sheets.length > 0);
  const sheets = used.flatMap(([list, { sheets }]) => sheets.map((each) => ({ ...each, list })));
  const sources = sheets.map(({ name, bytes, options, fixes, list }, at): Source => {
    // Files are told apart by their names now.
    const isTaken = sheets.slice(0, at).some((other) => other.name === name && other.bytes !== bytes);
    const answers = merged({ name, ...options }, { tags: undefined });
    return { name: isTaken ? `${at + 1} ${name}` : name, bytes, list, fixes, options: answers };
  });
  const isOwn = ({ key, read }: { key: number; read?: Values }): boolean => key >= 0 && !read;
  let request: Values = { game, ...settings, config: rules.was };
  for (const [name, { rows }] of used) {
    const own = rows.filter(isOwn).map(({ now, was }) => was ?? now);
    request = withRows(request, name, own);
  }
  const base = resolveProject(book, { request, sources });
  const [edits, kept] = [rules.now, rules.was].map((each) => ({ ...NO_EDITS, rules: ruleEdits(base.rules, each) }));
  const sample = provisional && sources.length === 0 ? settings : undefined;
  let draft: Draft = { request, sources, edits, kept, limits: {}, sample };
  for (const [name, { rows, sheets: own }] of used) {
    const [owned, byKey] = [rows.filter(isOwn), new Map(base.rows[name].map((each) => [each.key, each]))];
    for (const old of [...rows, ...own.flatMap(({ aside }) => aside)]) {
      const place = old.key % KEYS_PER_SHEET;
      const at = sheets.findIndex(({ list, firstKey }) => list === name && firstKey === old.key - place);
      const inSheet = old.read && base.tables.find(({ source }) => source === sources[at])?.keys[place];
      const key = inSheet || (own.length === 0 && base.rows[name][owned.indexOf(old)]?.key) || `+${Math.abs(old.key)}`;
      const read = byKey.get(key)?.read ?? (inSheet ? old.read : undefined);
      // Of a sheet's other columns, a row held only those that the settings named, and none could be edited.
      const editOf = (version: Values, isOut?: boolean) => ({
        values: valueEdits(read ?? {}, inSheet ? merged(version, { tags: read?.tags }) : version),
        isAdded: !read,
        isOut,
      });
      const isKept = old.was !== null || read !== undefined || old.kept;
      draft = {
        ...draft,
        edits: withRowEdits(draft.edits, name, { [key]: editOf(old.now, old.out) }),
        kept: withRowEdits(draft.kept, name, { [key]: isKept ? editOf(old.was ?? old.now, !old.was) : undefined }),
      };
      if (old.locked || old.ranges) draft = withLimits(draft, name, key, { locked: old.locked, ranges: old.ranges });
    }
  }
  return draft;
}
