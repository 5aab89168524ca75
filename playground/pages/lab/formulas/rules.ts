/** The parts of the rules that every game of formulas has. */

import { html, nothing, type TemplateResult } from "lit";
import { ITEMS } from "../../../../src/domain/core/lists.ts";
import { mapValues } from "../../../../src/domain/formulas/declarations.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import { add, at, type Binding, type Choices, change, entriesOf, optional } from "../editors/binding.ts";
import { button } from "../editors/controls.ts";
import { formRow, glossary, nameForm, remover } from "../editors/form.ts";
import { optionRows } from "../editors/rules.ts";
import type { Lab } from "../lab.ts";
import { startingDraftOf } from "../model/opening.ts";
import { planOf } from "../model/requests.ts";
import { formulaBox } from "./box.ts";
import { namedNumbers, tables } from "./tables.ts";

/** Whole games to start from, by title. */
export function templates(lab: Lab, games: Readonly<Record<string, Values>>): TemplateResult {
  const open = (title: string): void => {
    document.querySelector("details.templates")?.removeAttribute("open");
    lab.restart(startingDraftOf(games[title], planOf), `Started from the template “${title}”.`);
  };
  return html`<details class="hint templates"><summary>Start from a template</summary>
    <p class="hint">A template replaces the stats, the rules and the tables. Undo brings yours back.</p>
    <div class="line">${Object.keys(games).map((title) => button(title, () => open(title)))}</div>
  </details>`;
}

export function languageHint({ book }: Lab, stats: string): TemplateResult {
  const topics = mapValues({ Stats: stats, ...book.language?.topics }, (words) => html`<code>${words}</code>`);
  return glossary("What a formula can use", Object.entries(topics));
}

/** `turns` offers "priority", "plan" or "wait". `formulas` draws the boxes that go with the choice. */
export function orderRows(lab: Lab, turns: Choices, ties: Choices, formulas: (order: Binding) => unknown): unknown[] {
  const order = at(lab.rules, "order");
  const { wait, plan }: Values = Object(order.value);
  const usual = "speed" in lab.game.fields.player ? "100 / a.speed" : "1";
  const clock = { wait: usual, priority: undefined, strikes: undefined };
  const set = (kind: unknown): void =>
    change(order, { plan: kind === "plan" || undefined, ...(kind === "wait" ? clock : { wait: undefined }) });
  const value = wait !== undefined ? "wait" : plan ? "plan" : "priority";
  return [
    formRow(at(order, "plan", { label: "Turns", value, choices: turns, set })),
    formulas(order),
    formRow(at(order, "ties", { choices: ties, default: "random" }), "Who goes first when neither is ahead."),
  ];
}

/** Formulas under names of the designer's. `usual` is what a new one starts from. */
export function namedFormulas(lab: Lab, holder: Binding, about: unknown, usual: string): TemplateResult {
  const box = (entry: Binding): TemplateResult =>
    html`${formulaBox(lab, entry, "")}<p class="hint">${remover(entry, `Remove ${entry.label}`)}</p>`;
  return html`<h3>${holder.label}</h3>
    <p class="hint">${about}</p>
    ${entriesOf(optional(holder)).map(box)}${nameForm(holder.label, (name) => add(holder, name, usual))}`;
}

/** `metric` and `canUse` are examples. */
export function commonRules(lab: Lab, metric: string, canUse: string): TemplateResult {
  const ofMetrics = html`Formulas to work out for each side as a fight ends, such as <code>${metric}</code>.`;
  const ofGear = "Whether a, before its gear, may draw this item.";
  return html`${namedNumbers(lab)}
    ${tables(lab)}
    ${namedFormulas(lab, at(lab.rules, "metrics"), ofMetrics, metric)}
    <h3>Gear and limits</h3>
    ${lab.opened.rows[ITEMS].length > 0 ? formulaBox(lab, at(lab.rules, "canUse"), ofGear, canUse) : nothing}
    ${optionRows(lab)}`;
}
