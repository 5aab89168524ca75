/** Rows and columns count from 0 everywhere here. Only messages count as a spreadsheet does. */
import type { Field } from "../../domain/core/fields.ts";

/** Text files hold only text. Workbooks and JSON hold numbers too. A blank is "". */
export type Cell = string | number;

export type Row = readonly Cell[];

export type DecimalMark = "." | ",";

/** One table of a file, with every row and column as it was saved. */
export interface Sheet {
  readonly format: "csv" | "xlsx" | "json" | "yaml" | "tres";
  /** Whether its entries are objects, whose fields' names make row 0. */
  readonly hasRecords?: boolean;
  /** A workbook's tab, or the place of a list in JSON or YAML. */
  readonly tab: string | null;
  /** Rows differ in length. */
  readonly rows: readonly Row[];
  /** For a folder of records: the file of each row after the first. */
  readonly files?: readonly string[];
  readonly notes?: readonly string[];
  /** What parts the cells of a text file. */
  readonly separator?: string;
  readonly encoding?: string;
  /** Only a workbook has them. */
  readonly formulas?: Formulas;
  /** The file again, with only these cells changed. A file that is to be kept comes from `editedFile`, which checks it. */
  edited(edits: readonly CellEdit[]): Uint8Array;
}

/** A cell of a workbook. */
export interface Place {
  readonly tab: string;
  readonly row: number;
  readonly column: number;
}

export interface Formulas {
  /** Whether a formula gives this cell of the tab its value. */
  has(row: number, column: number): boolean;
  /** Gives a test of whether a change to a cell of the tab could change any of these cells of the workbook, or any at all. */
  feeding(cells?: readonly Place[]): (row: number, column: number) => boolean;
}

export interface TextFile {
  readonly text: string;
  readonly encoding: string;
  /** The bytes of an edited text. Throws `SheetError` if what was not edited would not come out as it went in. */
  saved(text: string): Uint8Array;
}

/** A place past the last row or column adds one. "" clears the cell. */
export interface CellEdit {
  readonly row: number;
  readonly column: number;
  /** Only records hold true and false as such. */
  readonly value: Cell | boolean;
}

/** The cells where these rows and columns cross. */
export interface Block {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

export interface Column {
  readonly column: number;
  readonly header: string;
  /** The type of most of its cells. */
  readonly type: Field["type"];
}

/** A way to read a file: one of its tabs, or one of the separators that it may have. */
export interface Candidate {
  readonly tab: string | null;
  readonly hidden?: boolean;
  /** For a table that is joined from the lists inside another's entries: that one's tab, and then those lists'. */
  readonly replaces?: readonly string[];
  /** Enough of the first rows to find a header in. */
  top(): readonly Row[];
  open(): Sheet;
}

export type Slots = Readonly<Record<string, { readonly capacity: number; readonly stats?: readonly string[] }>>;

export type Entry = { readonly id?: string; readonly name?: string } & Readonly<Record<string, unknown>>;

export const SIDES = ["players", "opponents", "items", "none"] as const;

/** How to read a sheet. Most are named after their flags. */
export interface SheetOptions {
  /** By field, a header or a column's letter. "" leaves the field out. */
  readonly column?: Readonly<Record<string, string>>;
  /**
   * By header, the values to keep. A row must have one of them under every header. A header that ends in `!=`, `<`,
   * `<=`, `>` or `>=` must compare that way with all of its values.
   */
  readonly where?: Readonly<Record<string, readonly string[]>>;
  readonly sheet?: string;
  /** For a start: the list that a table of fighters joins, if any. "" has it asked. */
  readonly side?: (typeof SIDES)[number] | "";
  /** Settles numbers such as 1,250. */
  readonly decimal?: DecimalMark;
  /** For items only. */
  readonly inferSlots?: boolean;
  /** The slots that the items must fit. By default, the game's own. */
  readonly slots?: Slots;
  /** As the Encoding Standard names it, such as "shift_jis". By default it is told from the bytes. */
  readonly encoding?: string;
  /** The file's name, which may stand for the slot where no column gives one. */
  readonly name?: string;
  /** Leaves out the rows that cannot be read, with a note. */
  readonly skipBadRows?: boolean;
  /** The fields that no row may leave blank. */
  readonly needs?: readonly string[];
  /** For teams: the ids and names of the units that there are, which tell "3 Goblins" from "7 Dwarves". */
  readonly units?: readonly string[];
  /** By list: all that its rows answer to. Any other name is then a problem of its cell, and not left to the request. */
  readonly known?: Readonly<Record<string, readonly string[]>>;
  /** By reference: what a row that names nothing there is given. */
  readonly otherwise?: Readonly<Record<string, readonly string[]>>;
  /** Takes an id column even where the names alone would do. */
  readonly ids?: boolean;
  /** The slot for all that is held, where another sheet of the list has two-handed items. */
  readonly hands?: string;
  /** The headers of further columns to keep, in each entry's `tags`. */
  readonly tags?: readonly string[];
}

export interface SheetFile {
  /** For messages and notes. The format is told from the bytes. */
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly options?: SheetOptions;
  /** It was only found in a folder, and is passed over if it has nothing to do with fights. */
  readonly isFound?: boolean;
}

/** By list. Each joins the rows of its files, in order. A file may come once for each of several tabs. */
export type SheetFiles = Readonly<Record<string, readonly SheetFile[] | undefined>>;

/** An option that would settle a problem, and the values to offer for it. */
export type Choice =
  /** Unless they are `likely`, the values are simply the columns left. */
  | { readonly option: "column"; readonly field: string; readonly values: readonly string[]; readonly likely?: boolean }
  | { readonly option: "sheet" | "encoding"; readonly values: readonly string[] }
  | { readonly option: "side"; readonly values: readonly (typeof SIDES)[number][] }
  /** Any of the values may be kept under `key`, which is as in `where`. */
  | { readonly option: "where"; readonly key: string; readonly values: readonly string[] }
  /** The row may go, or else the column of `field`. */
  | { readonly option: "skipBadRows"; readonly field?: string }
  | { readonly option: "decimal"; readonly values: readonly DecimalMark[] }
  /** `duel` is no option, but a game that can use the values. */
  | { readonly option: "inferSlots" | "duel" };

export interface SheetProblem {
  readonly row?: number;
  readonly column?: number;
  /** The cause. It names neither the place nor a flag. */
  readonly detail: string;
  readonly choice?: Choice;
}

/** As much as could be read. The entries are fit to play only when there are no problems. */
export interface Reading {
  /** `null` when the file cannot be opened, or a tab has yet to be chosen. */
  readonly sheet: Sheet | null;
  readonly tabs: readonly string[];
  /** -1 where the entries start at the top, with no header. */
  readonly header: number | null;
  readonly headers: readonly string[];
  /** The column used for each field. */
  readonly columns: Readonly<Record<string, number>>;
  /** The columns of references, formulas, bands and the players' stats, by the headers that new ones would get. */
  readonly otherColumns: Readonly<Record<string, number>>;
  /** The columns that hold something and give no field. */
  readonly unused: readonly Column[];
  /** The rows taken for entries, good or bad: not blanks, headings, totals or rows filtered out. */
  readonly body: readonly number[];
  /** The cells that the entries rest on: those that filters test, and those that give values. */
  readonly consulted: readonly Block[];
  /** One for each good row. */
  readonly entries: readonly Entry[];
  /** The row of each entry. */
  readonly sources: readonly number[];
  /** The config's new `slots`, where they are taken from the sheet. */
  readonly slots?: Slots;
  readonly notes: readonly string[];
  readonly problems: readonly SheetProblem[];
}
