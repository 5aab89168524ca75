/** The layout that rules, goals and run settings share: a name, a control, a hint, and errors in place. */
import { html, nothing, type TemplateResult } from "lit";
import type { Problem } from "../../../../src/domain/core/errors.ts";
import type { Lab } from "../lab.ts";
import { withSettings } from "../model/draft.ts";
import type { Binding } from "./controls.ts";

function errorId(pointer: string): string {
  return `error${pointer.replace(/[^a-z0-9]/gi, (character) => `-${character.charCodeAt(0)}-`)}`;
}

/** The errors at a place in the request, and beneath it. */
export function problemsUnder({ review }: Lab, pointer: string): Problem[] {
  return review.problems.filter((each) => `${each.pointer}/`.startsWith(`${pointer}/`));
}

/** What a control at this place gives as its `error`. */
export function errorAt(lab: Lab, pointer: string): string | undefined {
  const [first] = problemsUnder(lab, pointer);
  return first && errorId(first.pointer);
}

/** An error speaks of the request. The boxes show percentages where that has fractions, and are empty where it has nothing. */
function inTermsOfBoxes({ pointer, detail }: Problem): string {
  const isFraction =
    /^\/(bands\/(?!length|metrics)|precision|tuning\/maxChange)/.test(pointer) &&
    /^Expected (a number|the lower end)/.test(detail);
  const percentage = (text: string): string =>
    text.startsWith('"') ? text : String(Number((Number(text) * 100).toPrecision(12)));
  const scaled = isFraction ? detail.replace(/".*"|-?\d+(\.\d+)?(e-\d+)?/g, percentage) : detail;
  return scaled.replace(/got undefined\.$/, "the box is empty.");
}

export function errorLines(problems: readonly Problem[]): TemplateResult[] {
  return problems.map(
    (problem) => html`<p class="error" id=${errorId(problem.pointer)}>${inTermsOfBoxes(problem)}</p>`,
  );
}

export function formRow(lab: Lab, pointer: string, title: string, about: string, content: unknown): TemplateResult {
  return html`<div class="form-row line">
    <div><b>${title}</b>${about ? html`<small>${about.replaceAll("`", "")}</small>` : nothing}</div>
    <div class="controls line">${content}</div>
    ${errorLines(problemsUnder(lab, pointer))}
  </div>`;
}

/** The row of one of the request's own fields, such as `rounds`. */
export function settingRow(
  lab: Lab,
  key: string,
  label: string,
  about: string,
  draw: (binding: Binding) => unknown,
): TemplateResult {
  const set = (value: unknown): void => lab.edit(withSettings(lab.draft, { [key]: value }));
  return formRow(
    lab,
    `/${key}`,
    label,
    about,
    draw({ label, value: lab.draft.settings[key], error: errorAt(lab, `/${key}`), set }),
  );
}

interface GridRow {
  readonly title: string;
  readonly cells: readonly unknown[];
  remove?(): void;
}

export function grid(label: string, headings: readonly string[], rows: readonly GridRow[]): TemplateResult {
  const line = ({ title, cells, remove }: GridRow): TemplateResult => html`<tr>
    <th scope="row">${title}</th>${cells.map((cell) => html`<td>${cell}</td>`)}
    ${remove ? html`<td><button class="plain" aria-label="Remove ${title}" @click=${remove}>✕</button></td>` : nothing}
  </tr>`;
  return html`<div class="scrolls"><table class="grid" aria-label=${label}>
    <thead><tr><td></td>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}

/** A box for the name of a row to add. */
export function nameForm(table: string, add: (name: string) => void, placeholder = "Name"): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const name = String(new FormData(form).get("name")).trim();
    if (name) add(name);
    form.reset();
  };
  return html`<form class="line" @submit=${submit}>
    <input class="field" name="name" required autocomplete="off" aria-label="Name to add to ${table}" placeholder=${placeholder}>
    <button class="button" aria-label="Add to ${table}">Add</button>
  </form>`;
}
