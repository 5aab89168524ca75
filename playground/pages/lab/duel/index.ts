/** The duel's own editors. Its rules are data, so a designer writes them here. Only a duel's page loads this. */
import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { select } from "../editors/controls.ts";
import type { Lab } from "../lab.ts";
import { inPlay, type ListName, type Row, withRow } from "../model/draft.ts";
import { merged } from "../model/values.ts";

export { specialize } from "./declarations.ts";
export { rulesEditor } from "./rules.ts";
export { statsEditor } from "./stats.ts";

/** The items that a fighter always wears. */
export function gearChoice(lab: Lab, list: ListName, { key, now }: Row): TemplateResult {
  const worn = (now.gear ?? []) as string[];
  const wear = (gear: string[]): void =>
    lab.edit(withRow(lab.draft, list, key, { now: merged(now, { gear: gear.length > 0 ? gear : undefined }) }));
  const names = inPlay(lab.draft.items).map((item) => String(item.now.name));
  const takeOff = (name: string, at: number): TemplateResult =>
    html`<button class="plain" aria-label="Take off ${name}" @click=${() => wear(worn.toSpliced(at, 1))}>${name} ✕</button>`;
  const add = {
    label: `Item for ${now.name} to wear`,
    value: undefined,
    set: (name: unknown) => wear([...worn, String(name)]),
  };
  return html`<span>Always wears</span><span class="line">${worn.map(takeOff)}${keyed(worn, select(add, names))}</span>`;
}
