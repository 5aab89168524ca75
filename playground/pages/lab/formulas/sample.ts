/** What one strike or one use of a skill does, worked out in the page as its numbers and formulas are typed. */
import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { InputError } from "../../../../src/domain/core/errors.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import { select } from "../editors/controls.ts";
import type { Lab } from "../lab.ts";
import { requestOf } from "../model/requests.ts";
import { mistakesIn } from "./box.ts";

/** By its role: the place of the row that the designer has chosen. */
const chosen: Record<string, number> = {};

/** The row in a role, and the control that chooses it. */
export function cast(lab: Lab, label: string, rows: readonly Values[], usual = rows[0]): [Values, TemplateResult] {
  const row = rows[chosen[label]] ?? usual;
  const set = (next: Values): void => {
    chosen[label] = rows.indexOf(next);
    lab.redraw();
  };
  const choices = rows.map((each) => [each, String(each.name ?? "Unnamed")] as const);
  return [row, select({ label, value: row, set }, choices)];
}

export function amountOf(noun: string, mean: number, least: number, most: number): TemplateResult {
  const figure = (value: number): number => Number(value.toFixed(Math.abs(value) < 1 ? 2 : 1));
  const spread = least === most ? " every time" : ` on average, from ${figure(least)} to ${figure(most)}`;
  return html`<b>${figure(mean)} ${noun}</b>${spread}.`;
}

/** `work` tells what happens under a config, and may throw `InputError`. */
export function sample(
  lab: Lab,
  label: string,
  line: TemplateResult,
  work: (config: unknown) => unknown,
): TemplateResult {
  function outcome(): unknown {
    if (mistakesIn(lab.opened).length > 0) return html`<p class="muted">It shows once every formula can be read.</p>`;
    try {
      return work(requestOf(lab.opened).config);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return html`<p class="error">${error.errors[0].detail}</p>`;
    }
  }
  return html`<div class="sample inset" role="group" aria-label=${label}>
    <div class="line">${line}</div>
    <div role="status">${guard([lab.opened, JSON.stringify(chosen)], outcome)}</div>
  </div>`;
}
