/** Rows and columns count from 0 everywhere here. Only messages count as a spreadsheet does. */
import type { Encoding } from "../text.ts";

/** Text files hold only text. Workbooks and JSON hold numbers too. A blank is "". */
export type Cell = string | number;

export type Row = readonly Cell[];

export type DecimalMark = "." | ",";

/** One table of a file, with every row and column as it was saved. */
export interface Sheet {
  readonly format: "csv" | "xlsx" | "json";
  /** A workbook's tab, or the place of a list in JSON. */
  readonly tab: string | null;
  /** Rows differ in length. In JSON, row 0 holds the fields' names. */
  readonly rows: readonly Row[];
  /** What parts the cells of a text file. */
  readonly separator?: string;
  readonly encoding?: Encoding["name"];
  /** The file again, with only these cells changed. Throws `SheetError`. */
  edited(edits: readonly CellEdit[]): Uint8Array;
}

/** A place past the last row or column adds one. "" clears the cell. */
export interface CellEdit {
  readonly row: number;
  readonly column: number;
  readonly value: Cell;
}

/** A way to read a file: one of its tabs, or one of the separators that it may have. */
export interface Candidate {
  readonly tab: string | null;
  readonly hidden?: boolean;
  /** Enough of the first rows to find a header in. */
  top(): readonly Row[];
  open(): Sheet;
}

export type Slots = Readonly<Record<string, { readonly capacity: number; readonly stats?: readonly string[] }>>;

export type Entry = { readonly id?: string; readonly name?: string } & Readonly<Record<string, unknown>>;

/** Each is named after its flag. */
export interface SheetOptions {
  /** By field, a header or a column's letter. "" leaves the field out. */
  readonly column?: Readonly<Record<string, string>>;
  /** By header, the values to keep. A row must have one of them under every header. */
  readonly where?: Readonly<Record<string, readonly string[]>>;
  readonly sheet?: string;
  /** Settles numbers such as 1,250. */
  readonly decimal?: DecimalMark;
  /** For items only. */
  readonly inferSlots?: boolean;
  /** The slots that the items must fit. By default, the game's own. */
  readonly slots?: Slots;
}

/** An option that would settle a problem, and the values to offer for it. */
export type Choice =
  /** Unless they are `likely`, the values are simply the columns left. */
  | { readonly option: "column"; readonly field: string; readonly values: readonly string[]; readonly likely?: boolean }
  | { readonly option: "sheet"; readonly values: readonly string[] }
  | { readonly option: "decimal"; readonly values: readonly DecimalMark[] }
  | { readonly option: "inferSlots" };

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
  readonly header: number | null;
  /** The column used for each field. */
  readonly columns: Readonly<Record<string, number>>;
  /** The rows taken for entries, good or bad: not blanks, headings, totals or rows filtered out. */
  readonly body: readonly number[];
  /** One for each good row. */
  readonly entries: readonly Entry[];
  /** The row of each entry. */
  readonly sources: readonly number[];
  /** Under `inferSlots`, the sheet's own. */
  readonly slots?: Slots;
  readonly notes: readonly string[];
  readonly problems: readonly SheetProblem[];
}
