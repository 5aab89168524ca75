/** Reads a project's sources, each as its answers say. */
import { listsOf, rowsOf } from "../../domain/core/lists.ts";
import { isObject } from "../../domain/core/schema.ts";
import type { GameDescription } from "../../domain/description.ts";
import { columnNamed } from "../sheets/columns.ts";
import { answerableFields } from "../sheets/kind.ts";
import { keysIn, type List, readList } from "../sheets/lists.ts";
import { survey } from "../sheets/survey.ts";
import type { Reading, SheetFile, Slots } from "../sheets/types.ts";
import { textIn } from "../sheets/vocabulary.ts";
import type { Rulebook, Source, Table, Values } from "./types.ts";

export function remembered<Result>({ remember }: Rulebook, key: unknown, work: () => Result): Result {
  return remember ? remember(key, work) : work();
}

/** The source with its corrections made. Throws `SheetError` where its file cannot take them. */
export function corrected(book: Rulebook, source: Source, config: unknown): Source {
  const { list, fixes = [] } = source;
  if (list === undefined || fixes.length === 0) return source;
  return remembered(book, ["corrected", source], () => {
    const { sheet } = survey(source, list, book.describe(config)).reading;
    const due = fixes.filter(
      ({ row, column, from }) => from === undefined || from === textIn(sheet?.rows[row]?.[column]),
    );
    return { ...source, fixes: due, bytes: sheet && due.length > 0 ? sheet.edited(due) : source.bytes };
  });
}

/** The columns that a request groups, prices or orders its rows by. */
export function groupingColumns({ groupBy, cost, tuning }: Values): string[] {
  return [...new Set([groupBy, cost, isObject(tuning) && tuning.keepOrder].flat())].filter(
    (name) => typeof name === "string",
  );
}

/** A row is known by its file, its name, and how many rows above it have that name. So rows may move in their file. */
function keysOf({ name, options }: Source, { sheet, header, columns }: Reading): string[] {
  const counts = new Map<string, number>();
  return (sheet?.rows ?? []).map((cells, row) => {
    if (row <= (header ?? 0)) return "";
    const text = textIn(cells[columns.name]);
    const count = counts.get(text) ?? 0;
    counts.set(text, count + 1);
    return JSON.stringify([name, options?.sheet ?? "", text, count]);
  });
}

/** An answer may spell a field in another case, and one for a field that only another list has is meant for that list. */
function answered(
  { name, bytes, options = {} }: Source,
  fields: readonly string[],
  known: readonly string[],
): SheetFile {
  const asked = Object.entries(options.column ?? {}).flatMap(([key, header]) => {
    const isKey = (field: string): boolean => field.toLowerCase() === key.toLowerCase();
    const field = fields.includes(key) ? key : fields.find(isKey);
    return field === undefined && known.some(isKey) ? [] : [[field ?? key, header]];
  });
  return { name, bytes, options: { ...options, column: Object.fromEntries(asked) } };
}

interface Read {
  readonly lists: Record<string, List>;
  readonly tables: Table[];
}

/** `ready` are the `sources`, corrected and with the guess's answers. `earlier` are slots whose spelling is to be kept. */
export function readTables(
  book: Rulebook,
  game: GameDescription,
  { sources, ready, config }: Record<"sources" | "ready", readonly Source[]> & { readonly config: unknown },
  grouping: readonly string[],
  earlier?: Slots,
): Read {
  const used = listsOf(game.fields).filter(({ name }) => ready.some(({ list }) => list === name));
  const known = used.flatMap(({ name }) => answerableFields(game, name));
  const slots = game.defaults.config.slots as Slots | undefined;
  const read: Read = { lists: {}, tables: [] };
  for (const { name: list, hasTags, fields: own, references = {} } of used) {
    const places = [...ready.keys()].filter((at) => ready[at].list === list);
    const fields = answerableFields(game, list);
    const readAll = (files: readonly SheetFile[]): List =>
      remembered(book, ["list", game.name, list, own, "slot" in own && slots, files], () =>
        readList(files, list, game, slots, "slot" in own ? earlier : undefined),
      );
    const counted = Object.values(references).find((name) => game.fields.lists?.[name]?.isCounted);
    const holder = { config: { ...game.defaults.config, ...Object(config) } };
    const units = counted && { units: keysIn(read.lists[counted]?.entries ?? rowsOf(holder, counted)) };
    const files = places.map((at) =>
      answered({ ...ready[at], options: { ...ready[at].options, ...units } }, fields, known),
    );
    const wanted = hasTags ? grouping.filter((name) => !fields.includes(name)) : [];
    const plain = readAll(files);
    const tagged = files.map((file, at) => {
      const tags = wanted.filter((name) => typeof columnNamed(plain.sources[at].reading.headers, name) === "number");
      return { ...file, options: { tags, ...file.options } };
    });
    read.lists[list] = wanted.length > 0 ? readAll(tagged) : plain;
    for (const [at, sheet] of read.lists[list].sources.entries()) {
      const source = sources[places[at]];
      read.tables.push({
        ...sheet,
        isFound: source.isFound,
        source,
        list,
        fixes: ready[places[at]].fixes ?? [],
        keys: keysOf(source, sheet.reading),
      });
    }
  }
  return read;
}
