/** What every part of the HTML report is set out with: sections and tables. */
import { html, nothing, type TemplateResult } from "lit";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { type Table, textColumns } from "./tables/columns.ts";

export type Part = TemplateResult | typeof nothing;

/** A battle that the report offers for replay. */
export interface Replay {
  readonly about: string;
  /** Who sat where, and in which round. */
  readonly detail: string;
  readonly request: object;
}

/** The few things that a live element and a file without script must do each in its own way. */
export interface RenderTarget {
  /** What it calls a result that lacks some of its rounds. On a page more may still come, but never in a file. */
  readonly unfinished: string;
  /** Content behind a summary, which is unique within a report. */
  fold(summary: string, content: () => Part): TemplateResult;
  /** Draws one of several options. A file draws the first. */
  choice(label: string, options: readonly string[], draw: (option: number) => Part): TemplateResult;
  replays(replays: readonly Replay[]): TemplateResult;
}

/** One part of the report. It draws `nothing` where the result has nothing for it. */
export type Section = (result: PlayedTournament, target: RenderTarget) => Part;

/** `topic` names the part, and `question` is what a designer would ask of it. */
export function section(topic: string, question: string, content: unknown): TemplateResult {
  return html`<section part="section">
    <h3>${topic} <span>${question}</span></h3>
    ${content}
  </section>`;
}

/** A box that scrolls must be reachable by keyboard, and named. */
export function scrolling(label: string, content: TemplateResult): TemplateResult {
  return html`<div class="scroll" role="group" aria-label=${label} tabindex="0">${content}</div>`;
}

const labelOf = ({ title }: Table): string => `Table of ${title.toLowerCase()}`;

/** The first column names each row. */
export function htmlTable(table: Table | undefined): Part {
  if (!table) return nothing;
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

export function aside(text: string | false): Part {
  return text ? html`<p class="aside">${text}</p>` : nothing;
}
