import { html, type TemplateResult } from "lit";
import type { Interval } from "../../domain/core/statistics/rounding.ts";
import type { Form } from "../../domain/engine/result.ts";
import type { Medium } from "./medium.ts";
import { count, decimalsFor, figure, SHARE, span, type Unit } from "./units.ts";

export interface Column<Row> {
  readonly title: string;
  /** Words align to the start, and figures to the end. */
  readonly words?: boolean;
  cell(row: Row): string | number;
}

/** A box that scrolls must be reachable by keyboard, and named. */
export function scrolling(label: string, content: TemplateResult): TemplateResult {
  return html`<div class="scroll" role="group" aria-label=${label} tabindex="0">${content}</div>`;
}

/** The first column names each row. */
export function table<Row>(label: string, columns: readonly Column<Row>[], rows: readonly Row[]): TemplateResult {
  const [first, ...rest] = columns;
  const align = ({ words }: Column<Row>): string => (words ? "words" : "figure");
  const line = (row: Row): TemplateResult =>
    html`<tr><th scope="row">${first.cell(row)}</th>${rest.map(
      (column) => html`<td class=${align(column)}>${column.cell(row)}</td>`,
    )}</tr>`;
  return scrolling(
    label,
    html`<table class="figures" part="table">
      <thead><tr>
        <th scope="col">${first.title}</th>
        ${rest.map((column) => html`<th scope="col" class=${align(column)}>${column.title}</th>`)}
      </tr></thead>
      <tbody>${rows.map(line)}</tbody>
    </table>`,
  );
}

export function foldedTable<Row>(
  medium: Medium,
  subject: string,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
): TemplateResult {
  const label = `Table of ${subject}`;
  return medium.fold(label, () => table(label, columns, rows));
}

export function intervalColumns<Row>(title: string, unit: Unit, of: (row: Row) => Interval | null): Column<Row>[] {
  const written = (write: (interval: Interval) => string) => (row: Row) => {
    const interval = of(row);
    return interval ? write(interval) : "–";
  };
  return [
    { title, cell: written(({ estimate }) => figure(estimate, unit, 2)) },
    { title: "Interval", cell: written((each) => span(each, unit, Math.max(2, decimalsFor(each, unit)))) },
  ];
}

export function formColumns<Row extends Form>(rows: readonly Row[]): Column<Row>[] {
  return [
    ...intervalColumns<Row>("Score", SHARE, ({ score }) => score),
    { title: "Wins", cell: ({ wins }) => count(wins) },
    { title: "Draws", cell: ({ draws }) => count(draws) },
    { title: "Losses", cell: ({ losses }) => count(losses) },
    ...(rows.some(({ timeouts }) => timeouts > 0)
      ? [{ title: "Timeouts", cell: (row: Row) => count(row.timeouts) }]
      : []),
  ];
}
