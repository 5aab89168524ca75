import { formatNumber } from "../../domain/core/text.ts";
import { SheetError } from "./problems.ts";

export const SHEET_LIMITS = {
  bytes: 10_000_000,
  /** All the parts of a workbook together. */
  unpackedBytes: 50_000_000,
  /** Its parser is slower than the others. */
  yamlLength: 2_000_000,
  tabs: 200,
  rows: 100_000,
  columns: 1000,
  /** Counting the blanks before each row's last value. */
  cells: 2_000_000,
  /** No more of a header than this is compared, and no field of JSON has a longer name. */
  headerLength: 200,
  /** The header must be among these first rows. */
  headerRows: 100,
} as const;

/** Called as a sheet grows, so that an outsize one is refused before it is built. */
export function checkExtent(rows: number, columns: number, cells: number): void {
  const extent = { rows, columns, cells };
  for (const measure of ["rows", "columns", "cells"] as const) {
    if (extent[measure] > SHEET_LIMITS[measure]) {
      throw new SheetError(
        `The sheet has more than ${formatNumber(SHEET_LIMITS[measure])} ${measure}, which is the limit.`,
      );
    }
  }
}
