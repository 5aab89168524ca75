import { html, nothing, type TemplateResult } from "lit";
import type { Part } from "./markup.ts";
import type { RenderTarget } from "./render-target.ts";
import { type Table, textColumns } from "./tables/columns.ts";

/** A box that scrolls must be reachable by keyboard, and named. */
export function scrolling(label: string, content: TemplateResult): TemplateResult {
  return html`<div class="scroll" role="group" aria-label=${label} tabindex="0">${content}</div>`;
}

const labelOf = ({ title }: Table): string => `Table of ${title.toLowerCase()}`;

/** The first column names each row. */
export function htmlTable(table: Table): TemplateResult {
  const columns = textColumns(table);
  const [first, ...rest] = columns;
  const line = (row: unknown): TemplateResult =>
    html`<tr><th scope="row">${first.cell(row)}</th>${rest.map(
      ({ kind, cell }) => html`<td class=${kind}>${cell(row)}</td>`,
    )}</tr>`;
  return scrolling(
    labelOf(table),
    html`<table class="figures" part="table">
      <thead><tr>${columns.map(({ kind, title }) => html`<th scope="col" class=${kind}>${title}</th>`)}</tr></thead>
      <tbody>${table.rows.map(line)}</tbody>
    </table>`,
  );
}

export function foldedTable(target: RenderTarget, table: Table | undefined): Part {
  return table?.rows.length ? target.fold(labelOf(table), () => htmlTable(table)) : nothing;
}
