/** One item or player: its cells, which work as in a spreadsheet, a line for what is known of it, and a drawer for all else. */

import { html, nothing, type TemplateResult } from "lit";
import Papa from "papaparse";
import { pluralize } from "../../../../src/domain/core/text.ts";
import type { Lab } from "../lab.ts";
import { rowChanges } from "../model/changes.ts";
import { type ListName, type Row, withRow, withRows } from "../model/draft.ts";
import type { FormField } from "../model/forms.ts";
import { merged, same, typedValue } from "../model/values.ts";
import { control, rangeBoxes, signedBox, tickBox } from "./controls.ts";
import { errorAt, errorLines, problemsUnder } from "./form.ts";

export interface RowView {
  readonly row: Row;
  /** Its place in the request. A row that is out has none. */
  readonly pointer?: string;
  /** What the last run said of it. */
  readonly flag?: string;
}

export interface RowTable {
  readonly lab: Lab;
  readonly list: ListName;
  readonly columns: readonly FormField[];
  /** The fields that are seldom needed, and wait in the drawer. */
  readonly extras: readonly FormField[];
  /** The key of the row whose drawer is open. */
  readonly opened?: number;
  toggle(key: number): void;
  focus(key: number): void;
}

function nameOf({ now, was }: Row): string {
  return String(now.name ?? was?.name ?? "the unnamed row");
}

function cell({ lab, list }: RowTable, { row, pointer }: RowView, field: FormField): TemplateResult {
  const { key, now, was, out } = row;
  return control(field, {
    label: `${field.title} of ${nameOf(row)}`,
    value: now[field.key],
    edited: was !== null && !same(now[field.key] ?? field.default, was[field.key] ?? field.default),
    error: pointer && errorAt(lab, `${pointer}/${field.key}`),
    disabled: out,
    set: (value) => lab.edit(withRow(lab.draft, list, key, { now: merged(now, { [field.key]: value }) })),
  });
}

function drawer(table: RowTable, view: RowView): TemplateResult {
  const { lab, list, columns, extras } = table;
  const { row } = view;
  const change = (changes: Partial<Row>): void => lab.edit(withRow(lab.draft, list, row.key, changes));
  const range = ({ key }: FormField): TemplateResult => {
    const set = (value: unknown): void => change({ ranges: merged(row.ranges ?? {}, { [key]: value }) });
    const binding = { label: `Tune ${key}`, value: row.ranges?.[key], disabled: row.locked, set };
    return html`<span>Tune ${key} from</span>${rangeBoxes(binding, signedBox)}`;
  };
  const others = lab.draft[list].rows.filter((each) => each !== row);
  const remove = (): void => lab.edit(withRows(lab.draft, list, others), `Deleted ${nameOf(row)}.`);
  return html`<div class="drawer">
    <div class="ticks line">
      ${tickBox(list === "items" ? "Ban" : "Leave out", row.out === true, (out) => change({ out }))}
      ${tickBox("Lock against tuning", row.locked === true, (locked) => change({ locked }))}
      ${row.read || (row.was && list === "items") ? nothing : html`<button class="plain" @click=${remove}>Delete</button>`}
    </div>
    ${columns.filter(({ key, type, choices }) => type === "number" && !choices && (key in row.now || key in (row.ranges ?? {}))).map(range)}
    ${list === "items" ? nothing : lab.duel?.gearChoice(lab, list, row)}
    ${extras.map((field) => html`<span>${field.title}</span>${cell(table, view, field)}`)}
  </div>`;
}

export function rowLines(table: RowTable, view: RowView): TemplateResult {
  const { lab, list, columns, opened, toggle, focus } = table;
  const { row, pointer, flag } = view;
  const open = opened === row.key;
  const problems = pointer ? problemsUnder(lab, pointer) : [];
  const standing = row.out ? (list === "items" ? "banned" : "left out") : rowChanges(row).join(", ");
  const remarks = [standing, row.locked && "locked", flag].filter(Boolean).join(" · ");
  const below = html`${remarks ? html`<p class="remark">${remarks}</p>` : nothing}${errorLines(lab, problems)}
    ${open ? drawer(table, view) : nothing}`;
  return html`<tbody @focusin=${() => focus(row.key)}>
    <tr>
      ${columns.map((field) => html`<td class="cell">${cell(table, view, field)}</td>`)}
      <td class="more"><button class="plain" aria-label="More for ${nameOf(row)}" aria-expanded=${open}
        @click=${() => toggle(row.key)}>⋯</button></td>
    </tr>
    ${remarks || open || problems.length > 0 ? html`<tr><td colspan=${columns.length + 1}><div class="under">${below}</div></td></tr>` : nothing}
  </tbody>`;
}

/** The row and the column of the cell that an event came from. */
function placeOf({ target, currentTarget }: Event): [row: number, column: number] | undefined {
  const cell = (target as Element).closest<HTMLTableCellElement>("td.cell");
  const bodies = [...(currentTarget as HTMLTableElement).tBodies];
  return cell ? [bodies.findIndex((body) => body.contains(cell)), cell.cellIndex] : undefined;
}

export function moveBetweenRows(event: KeyboardEvent): void {
  const by = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  const place = placeOf(event);
  if (!by || !place || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const bodies = [...(event.currentTarget as HTMLTableElement).tBodies];
  const ahead = by > 0 ? bodies.slice(place[0] + 1) : bodies.slice(0, place[0]).reverse();
  const box = ahead.map(({ rows }) => rows[0].cells[place[1]].querySelector("input")).find((each) => !each?.disabled);
  box?.focus();
  box?.select();
}

/** Fills from the cell with the cursor, over the rows as they are shown. A block with a header row is left to open as a sheet. */
export function pasteCells(event: ClipboardEvent, { lab, list, columns }: RowTable, views: readonly RowView[]): void {
  const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r?\n$/, "");
  const place = placeOf(event);
  const headers = text
    .split("\n", 1)[0]
    .toLowerCase()
    .split(/\s*[\t,;]\s*/);
  const hasHeader =
    text.includes("\n") && headers.length > 1 && columns.some(({ key }) => headers.includes(key.toLowerCase()));
  if (!place || !/[\t\n]/.test(text) || hasHeader) return;
  event.preventDefault();
  const block = Papa.parse<string[]>(text, { delimiter: "\t" }).data;
  const fields = columns.slice(place[1]);
  const lines = new Map(
    views.slice(place[0], place[0] + block.length).map(({ row }, at) => [row.key, block[at].slice(0, fields.length)]),
  );
  const filled = lab.draft[list].rows.map((row) => {
    const values = lines.get(row.key)?.map((cell, at) => [fields[at].key, typedValue(fields[at], cell)]);
    return values ? { ...row, now: merged(row.now, Object.fromEntries(values)) } : row;
  });
  const [given, used] = [block, [...lines.values()]].map((each) => each.flat().length);
  const beyond = given > used ? ` ${pluralize(given - used, "cell")} fell outside the table.` : "";
  lab.edit(withRows(lab.draft, list, filled), `Pasted ${pluralize(used, "cell")}.${beyond}`);
}
