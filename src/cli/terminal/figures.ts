/** Figures as the terminal writes them, which is as the report does. */
import type { Interval } from "../../domain/core/statistics/rounding.ts";
import { count, decimalsFor, span, type Unit, figure as written } from "../../formats/report/units.ts";
import { type Column, figure } from "./layout.ts";

/** One precision for a whole column, so that the decimal points line up. */
function decimalsOf(intervals: readonly Interval[], unit: Unit): number {
  const decimals = intervals.map((interval) => decimalsFor(interval, unit)).sort();
  return decimals[decimals.length >> 1];
}

/** Two columns: an estimate, and its interval unless every figure is exact. */
export function estimated<Row>(
  title: string,
  unit: Unit,
  rows: readonly Row[],
  of: (row: Row) => Interval,
): [estimate: Column<Row>, interval: Column<Row>] {
  const intervals = rows.map(of);
  const decimals = decimalsOf(intervals, unit);
  const isExact = intervals.every(({ low, high }) => low === high);
  return [
    figure(title, (row) => written(of(row).estimate, unit, decimals)),
    figure("95% interval", (row) => (isExact ? "" : span(of(row), unit, decimals))),
  ];
}

/** A column of counts, left blank if they are all zero. */
export function counts<Row>(title: string, rows: readonly Row[], of: (row: Row) => number): Column<Row> {
  const isEmpty = rows.every((row) => of(row) === 0);
  return figure(title, (row) => (isEmpty ? "" : count(of(row))));
}
