/** The editor of a game's declared stats, which become the columns of its tables. */
import { html, nothing, type TemplateResult } from "lit";
import type { Field } from "../../../../src/domain/core/fields.ts";
import { isObject } from "../../../../src/domain/core/schema.ts";
import { type Declared, fieldOf } from "../../../../src/domain/formulas/vocabulary.ts";
import {
  objectionTo,
  objectionToRenaming,
  withStat,
  withStatRenamed,
  withStatRetyped,
} from "../../../../src/formats/project/stats.ts";
import type { StatsKey } from "../../../../src/formats/project/types.ts";
import { statNameOf } from "../../../../src/formats/starter/stats.ts";
import { at, type Binding, entriesOf } from "../editors/binding.ts";
import { button, control } from "../editors/controls.ts";
import { errorLines, nameForm, remover } from "../editors/form.ts";
import type { Lab } from "../lab.ts";
import { isPercent } from "../model/forms.ts";

const TYPES = Object.entries({ number: "Number", dice: "Dice", text: "Text", boolean: "Yes or no" });
const STACKS = Object.entries({ add: "adds", multiply: "multiplies", replace: "replaces" });

export function addStat(lab: Lab, name: string, field: Field, key: StatsKey = "stats"): void {
  const objection = objectionTo(lab.opened, name, field.type, key);
  if (objection) lab.say(`The stat ${name} cannot be added. ${objection}`);
  else lab.edit(withStat(lab.opened, name, field, key), `Added the stat ${name}.`);
}

function renameStat(lab: Lab, key: StatsKey, from: string, box: HTMLInputElement): void {
  const to = box.value.trim();
  box.value = from;
  if (to === "" || to === from) return;
  const objection = objectionToRenaming(lab.opened, [from, to, key]);
  if (objection) lab.say(`The stat ${from} cannot be renamed to ${to}. ${objection}`);
  else lab.edit(withStatRenamed(lab.opened, from, to, key), `Renamed ${from} to ${to}.`);
}

function statRow(lab: Lab, key: StatsKey, stat: Binding): TemplateResult {
  const { label: name, value } = stat;
  const { type, stack, about } = fieldOf(value as Declared);
  const isFixed = key === "stats" && name === "hp";
  // The type is written out, or a half-typed default would turn a number into text.
  const written = { ...stat, edited: false, value: { ...(isObject(value) ? value : { default: value }), type } };
  const part = (part: string, title: string, field?: Partial<Binding>): TemplateResult =>
    html`<div><small>${title}</small>${control(at(written, part, { ...field, label: `${title} of ${name}` }))}</div>`;
  const retype = (next: Field["type"]): void =>
    lab.edit(withStatRetyped(lab.opened, name, next, key), `Changed the type of ${name}.`);
  return html`<div class="stat">
    <p><input class="field on-enter" aria-label="Name of the stat ${name}" autocomplete="off" spellcheck="false" .value=${name}
      ?disabled=${isFixed} @change=${({ target }: Event) => renameStat(lab, key, name, target as HTMLInputElement)}>
      <small>${about}</small>
      ${isFixed ? nothing : remover({ ...stat, label: `the stat ${name}` })}</p>
    ${part("type", "Type", { choices: isFixed ? TYPES.slice(0, 2) : TYPES, set: retype })}
    ${part("default", "Default", { type, percent: isPercent(lab.opened, name) })}
    ${type === "number" ? [part("min", "Least"), part("max", "Most"), part("step", "Step")] : nothing}
    ${type === "number" && key === "stats" ? part("stack", "Gear", { choices: STACKS, default: stack }) : nothing}
    ${errorLines(stat)}
  </div>`;
}

function columnOffers(lab: Lab): unknown {
  const unused = lab.opened.now.tables.flatMap(({ reading }) => reading.unused);
  const types = new Map(unused.filter(({ header }) => header !== "").map(({ header, type }) => [header, type]));
  if (types.size === 0) return nothing;
  const offer = ([header, type]: [string, Field["type"]]): TemplateResult =>
    button(`Add ${header}`, () => addStat(lab, statNameOf(header), { type, aliases: [[header]] }));
  return html`<p class="hint">Your sheets have more columns, which could be stats.</p><div class="line">${[...types].map(offer)}</div>`;
}

function declarations(lab: Lab, key: StatsKey, title: string): TemplateResult {
  const stats = at(lab.rules, key);
  return html`${errorLines({ problems: stats.problems?.filter(({ pointer }) => pointer === stats.pointer) })}
    ${entriesOf(stats).map((stat) => statRow(lab, key, stat))}
    <div class="below">${nameForm(title, (name) => addStat(lab, name, { type: "number" }, key))}</div>`;
}

export function statsEditor(lab: Lab): TemplateResult {
  const ofSkills = html`<h3>The fields of skills</h3>
    <p class="hint">A formula reads them as <code>skill.power</code>. Numbers belong here, so that they can be tuned.</p>
    ${declarations(lab, "skillStats", "Fields of skills")}`;
  return html`<p class="hint">Fighters and items carry these stats. A formula reads them as <code>a.hp</code> for the one who acts
      and <code>b.hp</code> for the target. Least and most limit fighters, and tuning moves a stat by its step.</p>
    ${declarations(lab, "stats", "Stats")}${columnOffers(lab)}${lab.opened.rows.skills ? ofSkills : nothing}`;
}
