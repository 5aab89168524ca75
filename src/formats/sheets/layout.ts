/** A sheet on its way to being entries. Its header is found first, then its columns, and then its rows are read. */
import type { Kind, NamedField } from "./kind.ts";
import { SheetError } from "./problems.ts";
import type { Cell, Sheet, SheetOptions, SheetProblem } from "./types.ts";
import { isBlank, textIn } from "./vocabulary.ts";

export interface HeadedSheet {
  readonly sheet: Sheet;
  readonly tabs: readonly string[];
  /** The row above the entries. It is -1 where they start at the top, with no header. */
  readonly header: number;
  readonly headers: readonly string[];
  readonly kind: Kind;
  readonly options: SheetOptions;
  /** Each step adds what it skips or assumes. */
  readonly notes: string[];
}

export interface ExtraColumn {
  readonly column: number;
  /** A reference or a formula of the row. A handler is such as "on.hit". */
  readonly field: string;
  /** The column beside it that says how many. */
  readonly count?: number;
}

/** `band` is "score", "length" or a metric's name. A column has both of its ends, or the one at index `end`. */
export type BandColumn = { readonly band: string; readonly end?: 0 | 1 };

export type EncounterColumn = { readonly column: number } & ({ readonly stat: NamedField } | BandColumn);

export interface Layout extends HeadedSheet {
  readonly columns: Readonly<Record<string, number>>;
  /** The columns of other tables beside it. */
  readonly foreign: readonly number[];
  readonly extras: readonly ExtraColumn[];
  readonly meeting: readonly EncounterColumn[];
}

/** One row on its way to being an entry. A field that is blank or bad has no value. */
export interface Draft {
  readonly row: number;
  readonly values: Record<string, Cell | boolean>;
  readonly problems: SheetProblem[];
  /** What it has beside its fields: its tags, its formulas, and the rows that it names. */
  readonly extras: Record<string, unknown>;
}

const SAMPLED_ROWS = 200;

/** What a column holds in the first rows, without the blanks. */
export function sampleOf({ sheet, header }: HeadedSheet, column: number): Cell[] {
  const rows = sheet.rows.slice(header + 1, header + 1 + SAMPLED_ROWS);
  return rows.map((cells) => cells[column] ?? "").filter((cell) => !isBlank(textIn(cell)));
}

/** Reads one cell of a draft. A `SheetError` becomes that cell's problem. */
export function attempt({ row, problems }: Draft, column: number, read: () => void): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    problems.push({ row, column, ...error.problem });
  }
}
