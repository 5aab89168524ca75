import { isEntrants } from "../../domain/core/lists.ts";
import { matchEntries } from "../sheets/compare.ts";
import { SheetError } from "../sheets/problems.ts";
import type { SheetFile } from "../sheets/types.ts";
import { type Draft, freeKey, inBothVersions, inPlay, isSameCell, type Opened, open, type Row } from "./draft.ts";
import { difference, merged, valueEdits, withRowEdits, withRuleEdits } from "./edits.ts";
import { resolveProject } from "./resolve.ts";
import { renewed } from "./sources.ts";
import type { RowEdit, Source, Table, Values } from "./types.ts";

/** An older version of one source's rows, or of all the rows of a list: a file, or rows that came from none. */
export type Past = SheetFile | readonly Row[];

/** Reads both files together, so that they share their stats and slots however each spells them. Throws `SheetError`. */
function readTogether({ book, draft }: Opened, list: string, file: SheetFile, source?: Source) {
  // An id column tells a renamed row from a new one.
  const withIds = (each: Source): Source => ({ ...each, options: { name: source?.name, ...each.options, ids: true } });
  const answered = renewed(book, source ?? { ...file, list }, file);
  const older = withIds({ ...answered, name: `older ${file.name}`, fixes: (file as Source).fixes });
  const sources = [...draft.sources.map((each) => (each === source ? withIds(each) : each)), older];
  const { rows, rules, questions } = resolveProject(book, { ...draft, sources });
  const problem = questions.find(({ table }) => table?.source === older);
  if (problem) throw new SheetError(problem.detail);
  const idOf = ({ reading, keys }: Table, key: string) =>
    reading.entries[reading.sources.indexOf(keys.indexOf(key))].id;
  const ids = new Map(rows[list].map(({ key, table }) => [key, table && idOf(table, key)]));
  const olds = rows[list].filter(({ table }) => table?.source === older);
  return { rules, ids, olds: olds.map(({ key, read = {} }) => merged(read, { id: ids.get(key) })) };
}

/** Makes `past` the game as it was. An old row that none of the present ones matches shows as banned. Throws `SheetError`. */
export function withPast(opened: Opened, list: string, past: Past, source?: Source): Draft {
  const { book, rules } = opened;
  const both = "bytes" in past ? readTogether(opened, list, past, source) : undefined;
  const olds = both?.olds ?? inPlay(past as Row[]).map(({ now }) => now);
  // What only the older file has is part of both versions.
  const more = ["stats", "slots"].flatMap((key) =>
    Object.entries(Object(both?.rules[key])).flatMap(([name, value]) =>
      name in Object(rules.now[key]) ? [] : { path: [key, name], value },
    ),
  );
  const draft = inBothVersions(opened.draft, (edits) => withRuleEdits(edits, more));
  const { game, rows: all } = open(book, draft);
  const rows = inPlay(all[list]).filter(({ table }) => !source || table?.source === source);
  const matches = matchEntries(
    olds,
    rows.map(({ key, now }) => merged(now, { id: both?.ids.get(key) ?? now.id })),
  );
  // Rows that an earlier comparison brought back are not part of this one.
  const stale = Object.keys(draft.kept.rows[list] ?? {}).filter(
    (key) => key.startsWith("+") && !draft.edits.rows[list]?.[key],
  );
  const dated = rows.map(({ key, now, read }, at): [string, RowEdit] => {
    const old = olds[matches[at] ?? -1] as Values | undefined;
    const edit = draft.edits.rows[list]?.[key];
    if (!old) return [key, { ...edit, isOut: true }];
    const changes = Object.entries(difference(now, old)).filter(
      ([field, value]) => field !== "id" && !isSameCell(game, list, field, now[field], value),
    );
    return [key, { isAdded: edit?.isAdded, values: valueEdits(read ?? {}, merged(now, Object.fromEntries(changes))) }];
  });
  const kept = withRowEdits(draft.kept, list, Object.fromEntries([...stale.map((key) => [key, undefined]), ...dated]));
  const gone = isEntrants(list) ? [] : olds.filter((_, at) => !matches.includes(at));
  const first = Number(freeKey({ ...draft, kept }));
  const added = gone.map((old, at) => [`+${first + at}`, { isAdded: true, values: merged(old, { id: undefined }) }]);
  return { ...draft, kept: withRowEdits(kept, list, Object.fromEntries(added)) };
}
