/** A project is only what a designer gave. All else is derived from it, so the order of the giving does not matter. */
import type { Game } from "../../domain/core/game.ts";
import type { GameDescription } from "../../domain/description.ts";
import type { Choices } from "../rpg-maker/cast.ts";
import type { List, Source as Sheet } from "../sheets/lists.ts";
import type { CellEdit, SheetFile, SheetProblem } from "../sheets/types.ts";

/** Plain JSON values, as typed: any of them may be wrong until the request has been checked. */
export type Values = Readonly<Record<string, unknown>>;

/** A correction of a cell that could not be read. It lapses once the cell no longer holds `from`. */
interface Fix extends CellEdit {
  readonly from?: string;
}

/** One table of a file, with the answers that say how to read it. */
export interface Source extends SheetFile {
  /** The list that its rows join. A file of a whole game, such as RPG Maker's, has none and is left to `readWholeGame`. */
  readonly list?: string;
  readonly fixes?: readonly Fix[];
  /** What was decided when the file was sorted into lists. */
  readonly note?: string;
}

/** Without a `value`, what is at this path of the config is taken out. */
export interface RuleEdit {
  readonly path: readonly string[];
  readonly value?: unknown;
}

export interface RowEdit {
  /** `null` takes a field out. `tags` merge by name. A reference may be the key of a row. */
  readonly values?: Values;
  /** No source has the row, so `values` are all of it. */
  readonly isAdded?: boolean;
  /** Banned, or left out. */
  readonly isOut?: boolean;
}

export interface Edits {
  /** Applied in order. */
  readonly rules: readonly RuleEdit[];
  /** By list, and then by the key of a row. An edit whose row is not there waits for it. */
  readonly rows: Readonly<Record<string, Readonly<Record<string, RowEdit>>>>;
}

/** Where a config declares fields: the stats, or those of a party's skills. */
export type StatsKey = "stats" | "skillStats";

export type Rename = readonly [from: string, to: string, key?: StatsKey];

export interface Project {
  /** The game, its rules, and the rows of those lists that have no source. */
  readonly request: Values;
  readonly sources: readonly Source[];
  /** The stats and the rules are to be guessed from the sources, or read from a whole game's with these choices. */
  readonly guess?: Choices;
  /** Stats of the request or the guess that have another name now, the earliest first. */
  readonly renames?: readonly Rename[];
  readonly edits?: Edits;
}

/** The way back to a whole game's files. `request` is the project's, with its edits. */
export interface WholeGame {
  /** Whether the files have a place for this field of the row with this id. */
  holds(list: string, id: unknown, field: string): boolean;
  editedNames(request: Values): string[];
  /** Throws `SheetError`. */
  editedFiles(request: Values): (SheetFile & { readonly cells: number })[];
}

export interface Guess {
  readonly wholeGame?: WholeGame;
  /** Its `notes` say what was assumed. */
  readonly request: Values;
  /** The project's own, in their order, each with its list and its column for every stat. */
  readonly sources: readonly Source[];
  /** By source: what must be answered before the rules mean anything. */
  readonly questions?: readonly (readonly SheetProblem[])[];
  /** Why no rules could be made. */
  readonly obstacle?: string;
}

/** What a project needs of its game. The command has the game's code, and a page has less. */
export interface Rulebook extends Pick<Game, "declareStats"> {
  /** The game that this config makes, with that config's slots among its `defaults`. */
  describe(config: unknown): GameDescription;
  guess?(sources: readonly Source[]): Guess;
  /** In place of `guess`, where some sources have no list. */
  readWholeGame?(sources: readonly Source[], choices: Choices): Guess;
  /** In a request or any part of one. What is read from one of the `tables` is no stat. */
  renameStat?<Given>(given: Given, rename: Rename, tables: unknown): Given;
  /** May give again what it worked out for an equal key, so that an edit does not read every file anew. */
  remember?<Result>(key: unknown, work: () => Result): Result;
}

/** A source as it was read, corrections and all. */
export interface Table extends Sheet {
  readonly source: Source;
  readonly list: string;
  /** Those of its source's corrections that have not lapsed. */
  readonly fixes: readonly Fix[];
  /** The key of each row of the sheet, whether it is played or not. */
  readonly keys: readonly string[];
}

export interface Row {
  /** It stays the same through edits, filters and new versions of the row's file. */
  readonly key: string;
  /** As it is played, so without its references to rows that are out. */
  readonly values: Values;
  /** With those too, as it is edited and written back. A ban is an experiment, and changes no other row. */
  readonly whole: Values;
  /** Before any edit. An added row has none. */
  readonly read?: Values;
  readonly isOut?: boolean;
  readonly table?: Table;
}

/** What stands between a project and a run. A question with no `table` is about all the sources together. */
interface Question extends SheetProblem {
  readonly table?: Table;
}

export interface Resolved extends Pick<Guess, "wholeGame"> {
  /** It is fit to play only when there are no questions. */
  readonly request: Values;
  readonly questions: readonly Question[];
  /** What was read, skipped, assumed and left unused in the sheets. */
  readonly notes: readonly string[];
  /** The game whose fields were read. */
  readonly game: GameDescription;
  /** The config but for its lists. */
  readonly rules: Values;
  /** By list, with those that are out. */
  readonly rows: Readonly<Record<string, readonly Row[]>>;
  readonly tables: readonly Table[];
  /** The lists that have sources, before any edit. */
  readonly lists: Readonly<Record<string, List>>;
}
