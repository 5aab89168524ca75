/** One row: its cells, which work as in a spreadsheet, a line for what is known of it, and a drawer for all else. */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import Papa from "papaparse";
import { isEntrants, listNamed, nounOf, OPPONENTS, withReferences } from "../../../../src/domain/core/lists.ts";
import { formatList, pluralize } from "../../../../src/domain/core/text.ts";
import { mapValues } from "../../../../src/domain/formulas/declarations.ts";
import type { Suspect } from "../../../../src/domain/lab/suspect-schema.ts";
import {
  inPlay,
  isSameCell,
  type Row,
  withCells,
  withLimits,
  withOut,
  withoutRow,
} from "../../../../src/formats/project/draft.ts";
import { valueEdits } from "../../../../src/formats/project/edits.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import { referencesText } from "../../../../src/formats/sheets/members.ts";
import type { Lab } from "../lab.ts";
import { rowChanges } from "../model/changes.ts";
import type { FormField } from "../model/forms.ts";
import { typedValue } from "../model/values.ts";
import { at, type Binding, change, optional } from "./binding.ts";
import { button, control, rangeBoxes, select, tickBox } from "./controls.ts";
import { bandLines, playersAtLines } from "./encounters.ts";
import { errorLines } from "./form.ts";

/** A row that is out has no `pointer`. */
export interface RowView extends Pick<Binding, "pointer" | "problems"> {
  readonly row: Row;
  /** What the last run said of it. */
  readonly flag?: string;
  readonly suspects: readonly Suspect[];
}

export interface RowTable {
  readonly lab: Lab;
  readonly list: string;
  /** The keys of the row whose drawer is open, and of the one that is being typed in. */
  opened?: string;
  focused?: string;
}

function nameOf({ now, was }: Row): string {
  return String(now.name ?? was?.name ?? "the unnamed row");
}

function bindingOf({ lab, list }: RowTable, { row, pointer, problems }: RowView): Binding {
  const set = (next: Values, done?: string): void =>
    lab.edit(withCells(lab.draft, list, row, valueEdits(row.now, next)), done);
  return { label: nameOf(row), value: row.now, was: row.was ?? row.now, edited: true, pointer, problems, set };
}

function cell(table: RowTable, view: RowView, field: FormField): TemplateResult {
  const values = bindingOf(table, view);
  const own = at(field.isTag ? at(values, "tags") : values, field.key, field);
  const edited = !isSameCell(table.lab.game, table.list, field.key, own.value, own.was);
  const suspect = view.suspects.find((each) => each.field === field.key);
  return control({ ...own, label: `${field.label} of ${values.label}`, edited, suspect, disabled: view.row.out });
}

/** A row in play, or else a banned one. */
export function rowCalled({ opened }: Lab, list: string, handle: unknown): Row | undefined {
  const called = opened.rows[list].filter(({ now }) => handle === (now.id ?? now.name) || handle === now.name);
  return inPlay(called)[0] ?? called.find(({ key }) => opened.draft.edits.rows[list]?.[key]?.isOut);
}

function referenceText(lab: Lab, list: string, handle: unknown): string {
  const row = rowCalled(lab, list, handle);
  return `${row?.now.name ?? handle}${row?.out ? " (banned)" : ""}`;
}

/** Names some rows of `target`, such as the items that a fighter always wears. `owner` is who names them. */
export function referenceChips(lab: Lab, owner: string, target: string, { value, set }: Binding): TemplateResult {
  const named: unknown[] = [value ?? []].flat();
  // A row is kept by its key, which no renaming changes.
  const keep = (next: readonly unknown[]): void => set(next.map((each) => rowCalled(lab, target, each)?.key ?? each));
  const chip = (each: unknown, index: number): TemplateResult => {
    const { [nounOf(target)]: key = each, count } = Object(each);
    const text = `${referenceText(lab, target, key)}${count > 1 ? ` ×${count}` : ""}`;
    return button(`${text} ✕`, () => keep(named.toSpliced(index, 1)), "plain", `Remove ${text} from ${owner}`);
  };
  const label = `${titleOf(nounOf(target))} to add to ${owner}`;
  const choices = inPlay(lab.opened.rows[target]).map((other) => [other.key, nameOf(other)] as const);
  const adder = select({ label, value: undefined, set: (key) => keep([...named, key]) }, choices);
  return html`<span class="line">${named.map(chip)}${keyed(named.length, adder)}</span>`;
}

function drawer(table: RowTable, fields: readonly FormField[], view: RowView): TemplateResult {
  const [{ lab, list }, { row }, values] = [table, view, bindingOf(table, view)];
  const limit = (changes: Values): void => lab.edit(withLimits(lab.draft, list, row.key, changes));
  const ranges = { label: "Ranges", value: row.ranges, set: (ranges: unknown) => limit({ ranges }) };
  const range = ({ key }: FormField): TemplateResult =>
    html`<span>Tune ${key} from</span>${rangeBoxes(at(ranges, key, { label: `Tune ${key}`, disabled: row.locked }))}`;
  const references = mapValues(listNamed(lab.game.fields, list, "").references ?? {}, (target, field) => {
    const named = optional(at(values, field));
    return html`<span>${named.label}</span>${referenceChips(lab, values.label, target, named)}`;
  });
  const remove = (): void => lab.edit(withoutRow(lab.draft, list, row.key), `Deleted ${values.label}.`);
  return html`<div class="drawer inset">
    <div class="ticks line">
      ${tickBox(isEntrants(list) ? "Leave out" : "Ban", row.out === true, (out) => lab.edit(withOut(lab.draft, list, row.key, out)))}
      ${tickBox("Lock against tuning", row.locked === true, (locked) => limit({ locked }))}
      ${row.read || (row.was && !isEntrants(list)) ? nothing : button("Delete", remove, "plain")}
    </div>
    ${lab.book.rowEditor?.(lab, list, values, references) ?? Object.values(references)}
    ${list === OPPONENTS ? [playersAtLines(lab, values), bandLines(lab, row, values)] : nothing}
    ${fields.filter(({ key, type, choices }) => type === "number" && !choices && key in row.now).map(range)}
    ${fields.filter(({ seldom }) => seldom).map((field) => html`<span>${field.label}</span>${cell(table, view, field)}`)}
  </div>`;
}

function repairLine(values: Binding, suspects: readonly Suspect[]): TemplateResult {
  const changes = Object.fromEntries(suspects.map(({ field, suggested }) => [field, suggested]));
  const meant = `${values.label} ${formatList(suspects.map(({ field, suggested }) => `${field} ${suggested}`))}`;
  const repair = (): void => change(values, changes, `Gave ${meant}.`);
  return html`<p class="remark">This looks like a slip. ${button(`Give ${meant}`, repair, "plain")}</p>`;
}

/** A team is its members, so they show without its drawer. */
function membersOf({ lab, list }: RowTable, { now }: Row): string | undefined {
  if (!isEntrants(list) || !(now.waves ?? now.units)) return undefined;
  const named = (target: string, key: string): string => referenceText(lab, target, key);
  const [{ units, waves = units }] = withReferences(lab.game.fields, { players: [now] }, named).players;
  return referencesText([waves].flat());
}

export function rowLines(table: RowTable, fields: readonly FormField[], view: RowView): TemplateResult {
  const [{ lab, list }, { row, flag, suspects }] = [table, view];
  const [columns, open] = [fields.filter(({ seldom }) => !seldom), table.opened === row.key];
  const standing = row.out ? (isEntrants(list) ? "left out" : "banned") : rowChanges(lab.game, list, row).join(", ");
  const remarks = [membersOf(table, row), standing, row.locked && "locked", flag].filter(Boolean).join(" · ");
  const toggle = (): void => {
    table.opened = open ? undefined : row.key;
    lab.redraw();
  };
  const below = [
    remarks && html`<p class="remark">${remarks}</p>`,
    suspects.length > 0 && repairLine(bindingOf(table, view), suspects),
    view.problems?.length && errorLines(view),
    open && drawer(table, fields, view),
  ];
  return html`<tbody @focusin=${() => Object.assign(table, { focused: row.key })}>
    <tr>
      ${columns.map((field) => html`<td class="cell">${cell(table, view, field)}</td>`)}
      <td class="more"><button class="plain sign" aria-label="More for ${nameOf(row)}" aria-expanded=${open} @click=${toggle}>⋯</button></td>
    </tr>
    ${below.some(Boolean) ? html`<tr><td colspan=${columns.length + 1}><div class="under">${below.map((part) => part || nothing)}</div></td></tr>` : nothing}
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
export function pasteCells(event: ClipboardEvent, table: RowTable, columns: FormField[], views: RowView[]): void {
  const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r?\n$/, "");
  const place = placeOf(event);
  // One word of a row may well be a stat's name, as an item called Defense is, but a header has no number.
  const [first] = text.toLowerCase().split("\n", 1);
  const headers = first.split(/[\t,;]/).map((header) => header.trim());
  const known = columns.filter(({ key, label }) => [key, label].some((name) => headers.includes(name.toLowerCase())));
  const hasHeader = text.includes("\n") && known.length > 1 && !headers.some((header) => /^[+-]?\d/.test(header));
  if (!place || !/[\t\n]/.test(text) || hasHeader) return;
  event.preventDefault();
  const block = Papa.parse<string[]>(text, { delimiter: "\t" }).data;
  let [draft, used] = [table.lab.draft, 0];
  for (const [line, { row }] of views.slice(place[0], place[0] + block.length).entries()) {
    for (const [index, field] of columns.slice(place[1], place[1] + block[line].length).entries()) {
      const changes = { [field.key]: typedValue(field, block[line][index]) };
      draft = withCells(draft, table.list, row, field.isTag ? { tags: changes } : changes);
      used++;
    }
  }
  const lost = block.flat().length - used;
  const beyond = lost > 0 ? ` ${pluralize(lost, "cell")} fell outside the table.` : "";
  table.lab.edit(draft, `Pasted ${pluralize(used, "cell")}.${beyond}`);
}
