/** What becomes of a draft's edits when its files change. */
import { isSameJson } from "../../domain/core/json.ts";
import { type Draft, inBothVersions, type Opened, open, type Row, withAdded } from "./draft.ts";
import { difference, editedValues, flattened, merged, valueEdits, withRowEdits } from "./edits.ts";
import type { Edits, RowEdit, Values } from "./types.ts";

/** The draft in both of the ways that edits which no longer fit can be settled. */
export interface Update {
  /** The names of the rows that were edited here, and have changed or gone in the files. */
  readonly clashes: readonly string[];
  /** Keeps those edits. A row that has gone becomes an added one. */
  readonly mine: Draft;
  readonly theirs: Draft;
}

/** The edited fields of a row that the file has changed in another way, or all of them if it has lost the row. */
function contestedIn({ read = {}, now }: Row, heir?: Row): string[] {
  const [old, own, file] = [read, now, heir?.read ?? {}].map(flattened);
  const agrees = (field: string): boolean => [old, own].some((values) => isSameJson(values[field], file[field]));
  return Object.keys(difference(old, own)).filter((field) => !heir || !agrees(field));
}

function without({ tags, ...values }: Values, fields: readonly string[]): Values {
  const gone = Object.fromEntries(fields.map((field) => [field, undefined]));
  return merged(values, { ...gone, tags: tags && merged(Object(tags), gone) });
}

/** Gives a row's edits and limits to its heir, but for the `dropped` fields and those that the file now agrees with. */
function handedOn(draft: Draft, list: string, key: string, heir: Row | undefined, dropped: readonly string[]): Draft {
  const { read = {} } = heir ?? {};
  const carried = ({ isOut, values = {} }: RowEdit): RowEdit => ({
    isOut,
    values: valueEdits(read, editedValues(read, without(values, dropped))),
  });
  const moved = (edits: Edits): Edits => {
    const edit = edits.rows[list]?.[key];
    return withRowEdits(edits, list, { [key]: undefined, ...(heir && edit && { [heir.key]: carried(edit) }) });
  };
  const { [key]: own, ...others } = draft.limits[list] ?? {};
  const limits = heir && own ? { ...draft.limits, [list]: { ...others, [heir.key]: own } } : draft.limits;
  return inBothVersions({ ...draft, limits }, moved);
}

/** `draft` is that of `before` with other files. A row may be back under its edited name, and an added one be in a file. */
export function updated(before: Opened, draft: Draft): Update {
  const after = open(before.book, draft);
  const clashes: string[] = [];
  let [mine, theirs] = [draft, draft];
  for (const [list, rows] of Object.entries(before.rows)) {
    // Rows that cannot be read yet may well be back, and their edits wait for them.
    if (after.now.questions.some(({ table }) => (table?.list ?? list) === list)) continue;
    const known = new Set(rows.map(({ key }) => key));
    const byKey = new Map(after.rows[list].flatMap((row) => (row.read ? [[row.key, row]] : [])));
    const fresh = [...byKey.values()].filter(({ key }) => !known.has(key));
    const isMarked = ({ key }: Row): boolean =>
      [draft.edits.rows, draft.kept.rows, draft.limits].some((each) => each[list]?.[key]);
    for (const row of rows.filter(isMarked)) {
      const same = byKey.get(row.key);
      const at = same ? -1 : fresh.findIndex(({ read }) => [row.now.name, row.read?.name].includes(read?.name));
      const heir = at < 0 ? same : fresh.splice(at, 1)[0];
      if (same ? isSameJson(same.read, row.read) : !heir && !row.read) continue;
      const contested = row.out || !draft.edits.rows[list]?.[row.key] ? [] : contestedIn(row, heir);
      [mine, theirs] = [handedOn(mine, list, row.key, heir, []), handedOn(theirs, list, row.key, heir, contested)];
      if (contested.length === 0) continue;
      clashes.push(String(row.now.name));
      if (!heir) mine = withAdded(mine, list, row.now);
    }
  }
  return { clashes, mine, theirs };
}
