/** The layout that rules, goals and run settings share: a name, a control, a hint, and errors in place. */
import { html, nothing, type TemplateResult } from "lit";
import type { Binding } from "./binding.ts";
import { type Actions, button, buttons, control, errorId } from "./controls.ts";

export function errorLines({ problems = [] }: Pick<Binding, "problems">): TemplateResult[] {
  return problems.map(({ pointer, detail }) => html`<p class="error" id=${errorId(pointer)}>${detail}</p>`);
}

export function formRow(binding: Binding, about = binding.about, content: unknown = control(binding)): TemplateResult {
  return html`<div class="form-row line">
    <div><b>${binding.label}</b>${about ? html`<small>${about.replaceAll("`", "")}</small>` : nothing}</div>
    <div class="controls line">${content}</div>
    ${errorLines(binding)}
  </div>`;
}

/** A button on a line of its own, for what is seldom done. */
export function aside(text: string, click: () => void): TemplateResult {
  return html`<p class="hint">${button(text, click, "plain")}</p>`;
}

/** A sentence or two, and what can be done about it. */
export function bar(content: unknown, actions: Actions = {}, look = "", role?: string): TemplateResult {
  return html`<div class="step line ${look}" role=${role ?? nothing}><p>${content}</p><div class="line">${buttons(actions)}</div></div>`;
}

/** Explains some terms, once it is opened. */
export function glossary(summary: string, terms: readonly (readonly [string, unknown])[]): TemplateResult {
  return html`<details class="hint"><summary>${summary}</summary>
    <dl>${terms.map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>
  </details>`;
}

export function remover({ label, set }: Pick<Binding, "label" | "set">, text = "✕"): TemplateResult {
  return button(
    text,
    () => set(undefined, `Removed ${label}.`),
    text === "✕" ? "plain sign" : "plain",
    `Remove ${label}`,
  );
}

export function grid(
  label: string,
  headings: readonly string[],
  rows: readonly Binding[],
  cells: (row: Binding) => unknown[],
): unknown {
  if (rows.length === 0) return nothing;
  return html`<div class="scrolls"><table class="grid" aria-label=${label}>
    <thead><tr><td></td>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr><th scope="row">${row.label}</th>${cells(row).map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

/** The listener of a form with one box, which it reads and then empties. */
export function submitted(box: string, use: (text: string) => void): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    use(String(new FormData(form).get(box)).trim());
    form.reset();
  };
}

/** A box for the name of a row to add. */
export function nameForm(table: string, add: (name: string) => void, placeholder = "Name"): TemplateResult {
  return html`<form class="line" @submit=${submitted("name", (name) => name && add(name))}>
    <input class="field" name="name" required autocomplete="off" aria-label="Name to add to ${table}" placeholder=${placeholder}>
    <button class="button" aria-label="Add to ${table}">Add</button>
  </form>`;
}
