/** The game's options, drawn from its schema. */
import { html, nothing, type TemplateResult } from "lit";
import { pointerTo } from "../../../../src/domain/core/errors.ts";
import type { Lab } from "../lab.ts";
import { withRules } from "../model/draft.ts";
import type { Field } from "../model/fields.ts";
import { merged, same, type Values } from "../model/values.ts";
import { control } from "./controls.ts";
import { errorAt, formRow } from "./form.ts";

type Grid = Extract<Field, { columns: unknown }>;

interface GridRow {
  readonly key: string | number;
  readonly title: string;
  readonly values: Values;
  set(values: Values): void;
  remove?(): void;
}

function grid(lab: Lab, field: Grid, rows: readonly GridRow[]): TemplateResult {
  const was = (lab.draft.rules.was[field.key] ?? {}) as Record<string | number, Values | undefined>;
  const line = ({ key, title, values, set, remove }: GridRow): TemplateResult => {
    const cell = (column: Field): TemplateResult =>
      control(column, {
        label: `${column.title} of ${title}`,
        value: values[column.key],
        edited: !same(values[column.key] ?? column.fallback, was[key]?.[column.key] ?? column.fallback),
        error: errorAt(lab, pointerTo("config", field.key, key, column.key)),
        set: (value) => set(merged(values, { [column.key]: value })),
      });
    return html`<tr>
      <th scope="row">${title}</th>
      ${field.columns.map((column) => html`<td>${cell(column)}</td>`)}
      ${remove ? html`<td><button class="plain" aria-label="Remove ${title}" @click=${remove}>✕</button></td>` : nothing}
    </tr>`;
  };
  return html`<table class="grid" aria-label=${field.title}>
    <thead><tr><td></td>${field.columns.map(({ title }) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table>`;
}

function bySeat(lab: Lab, field: Grid, set: (value: unknown) => void): TemplateResult {
  const given = (lab.draft.rules.now[field.key] ?? []) as Values[];
  const seats = Array.from({ length: Number(lab.draft.settings.seats) }, (_, seat) => given[seat] ?? {});
  const rows = seats.map((values, key) => ({
    key,
    title: `Seat ${key}`,
    values,
    set: (next: Values) => set(seats.with(key, next)),
  }));
  return grid(lab, field, rows);
}

function byName(lab: Lab, field: Grid, set: (value: unknown) => void): TemplateResult {
  const entries = (lab.draft.rules.now[field.key] ?? {}) as Record<string, Values>;
  const rows = Object.entries(entries).map(([key, values]) => ({
    key,
    title: key,
    values,
    set: (next: Values) => set({ ...entries, [key]: next }),
    remove: () =>
      lab.edit(withRules(lab.draft, { [field.key]: merged(entries, { [key]: undefined }) }), `Removed ${key}.`),
  }));
  const add = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const name = String(new FormData(form).get("name")).trim();
    const fresh = Object.fromEntries(field.columns.map(({ key, fallback }) => [key, fallback]));
    if (name && !Object.hasOwn(entries, name)) set({ ...entries, [name]: fresh });
    form.reset();
  };
  return html`${grid(lab, field, rows)}
    <form class="line" @submit=${add}>
      <input class="field" name="name" required autocomplete="off" aria-label="Name to add to ${field.title}" placeholder="Name">
      <button class="button">Add</button>
    </form>`;
}

function option(lab: Lab, field: Field): TemplateResult {
  const { key, title, about } = field;
  const { now, was } = lab.draft.rules;
  const pointer = pointerTo("config", key);
  const set = (value: unknown): void => lab.edit(withRules(lab.draft, { [key]: value }));
  const edited = !same(now[key] ?? field.fallback, was[key] ?? field.fallback);
  const content =
    "columns" in field
      ? (field.kind === "list" ? bySeat : byName)(lab, field, set)
      : control(field, { label: title, value: now[key], edited, error: errorAt(lab, pointer), set });
  return formRow(lab, pointer, title, about, content);
}

export function rulesEditor(lab: Lab): TemplateResult {
  return html`${lab.forms.rules.map((field) => option(lab, field))}`;
}
