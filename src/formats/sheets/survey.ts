/** A first look at sheets, for a game whose stats have yet to be declared. */
import type { Field, Fields } from "../../domain/core/fields.ts";
import type { GameDescription } from "../../domain/description.ts";
import { columnType, holdsNumbers } from "./cells.ts";
import { RANK, rankerFor } from "./headers.ts";
import { answerableFields } from "./kind.ts";
import { readList, type Source, withOptions } from "./lists.ts";
import type { Cell, SheetFile } from "./types.ts";
import { isBlank, textIn } from "./vocabulary.ts";

/** The game with these stats in place of those that its players share with its lists. A sparse row has no defaults. */
export function withStats(game: GameDescription, stats: Fields): GameDescription {
  const { player, lists = {} } = game.fields;
  const bonuses = Object.entries(stats).map(([name, { default: _, ...field }]): [string, Field] => [name, field]);
  const restated = Object.entries(lists).map(([name, list]) => {
    const others = Object.entries(list.fields).filter(([field]) => !Object.hasOwn(player, field));
    return [
      name,
      { ...list, fields: Object.fromEntries([...others, ...(list.isSparse ? bonuses : Object.entries(stats))]) },
    ];
  });
  return { ...game, fields: { ...game.fields, player: stats, lists: Object.fromEntries(restated) } };
}

/** Reads names and slots alone, so that every other column is left `unused`. */
export function survey(file: SheetFile, list: string, game: GameDescription): Source {
  const bare = withStats(game, {});
  const fields = answerableFields(bare, list);
  const column = Object.entries(file.options?.column ?? {}).filter(([field]) => fields.includes(field));
  return readList([withOptions(file, { column: Object.fromEntries(column), tags: [] })], list, bare).sources[0];
}

/** A column's cells in the rows that are entries, or in all its rows where those are not known. */
export function cellsUnder({ reading: { sheet, header, body } }: Source, column: number): Cell[] {
  const rows = body.length > 0 ? body.map((row) => sheet?.rows[row]) : sheet?.rows.slice((header ?? 0) + 1);
  return (rows ?? []).map((cells) => cells?.[column] ?? "");
}

export const filledUnder = (source: Source, column: number): string[] =>
  cellsUnder(source, column)
    .map(textIn)
    .filter((text) => !isBlank(text));

/** The rows of `list` that a sheet's entries name. */
export function namesGiven({ kind: { references = {} }, reading }: Source, list: string): string[] {
  const fields = Object.keys(references).filter((field) => references[field] === list);
  const named = reading.entries.flatMap((entry) => fields.map((field) => entry[field] ?? [])).flat(2);
  return named.map((each) => Object(each).unit ?? each);
}

/** The type of the columns that may give a stat of this name, or `undefined` where no sheet has one. */
export function typeInSheets(sources: readonly Source[], name: string, field: Field): Field["type"] | undefined {
  const rankOf = rankerFor({ fields: [{ ...field, name }] });
  const found = sources.flatMap((source) =>
    source.reading.headers.map((header, column) => ({ rank: rankOf(header)[0], source, column })),
  );
  const best = Math.min(RANK.mention, ...found.map(({ rank }) => rank));
  const columns = found.filter(({ rank }) => rank === best || rank < RANK.mention);
  if (columns.length === 0) return undefined;
  const cells = columns.flatMap(({ source, column }) => cellsUnder(source, column));
  // Badly written numbers must be refused in their cells, and not pass for text.
  return holdsNumbers(cells) ? "number" : (columnType(cells) ?? field.type);
}
