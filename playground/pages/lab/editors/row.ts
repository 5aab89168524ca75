/** One item or player: its cells, a line for what is known of it, and a drawer for all else. */
import { html, nothing, type TemplateResult } from "lit";
import type { Lab } from "../lab.ts";
import { rowChanges } from "../model/changes.ts";
import { type ListName, type Row, withRow, withRows } from "../model/draft.ts";
import type { FormField } from "../model/forms.ts";
import { merged, same } from "../model/values.ts";
import { control, numberBox, rangeBoxes, tickBox } from "./controls.ts";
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
    return html`<span>Tune ${key} from</span>${rangeBoxes(binding, (end) => numberBox(end, { signed: true }))}`;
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
  const below = html`${remarks ? html`<p class="remark">${remarks}</p>` : nothing}${errorLines(problems)}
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
