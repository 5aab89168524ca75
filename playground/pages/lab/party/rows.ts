/** What a party's rows have beside their cells: a skill's formulas, a unit's script, handlers, and an opponent's waves. */

import { html, nothing, type TemplateResult } from "lit";
import { join } from "lit/directives/join.js";
import { isEntrants, OPPONENTS } from "../../../../src/domain/core/lists.ts";
import { isObject } from "../../../../src/domain/core/schema.ts";
import { formatPercent } from "../../../../src/domain/core/text.ts";
import {
  EVENTS,
  type EventName,
  picksOf,
  SKILLS,
  STATUSES,
  sampleUse,
  UNITS,
} from "../../../../src/domain/games/party/editor.ts";
import { valuesIn } from "../../../../src/formats/project/draft.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import { at, type Binding, change, entriesOf, optional } from "../editors/binding.ts";
import { select, textBox } from "../editors/controls.ts";
import { aside, grid, remover } from "../editors/form.ts";
import { referenceChips, rowCalled } from "../editors/row.ts";
import { formulaBox, textOfFormula } from "../formulas/box.ts";
import { amountOf, cast, sample } from "../formulas/sample.ts";
import type { Lab } from "../lab.ts";

const OCCASIONS: Readonly<Record<EventName, string>> = {
  enter: "As a enters a wave, or is summoned by b.",
  turnStart: "As a turn begins.",
  turnEnd: "As a turn ends.",
  ownTurnStart: "Before a acts.",
  ownTurnEnd: "After a acts.",
  rest: "Between two waves.",
  hurt: "When b has hurt a, by amount.",
  hit: "When a has hurt b, by amount.",
  used: "When a has used skill, on b.",
  expire: "When this status's turns run out.",
  fall: "When b has felled a.",
  kill: "When a has felled the enemy b.",
  allyFall: "When a's ally b falls.",
  allySummoned: "When a's ally b is summoned.",
};

/** Only a status has turns that can run out. */
export function handlers(lab: Lab, holder: Binding, canExpire = false): TemplateResult {
  const on = optional(at(holder, "on"));
  const given = EVENTS.filter((event) => event in Object(on.value));
  const boxes = given.map((event) => {
    const handler = at(on, event, { label: `the handler for ${event}` });
    return html`${formulaBox(lab, { ...handler, label: `On ${event}` }, OCCASIONS[event])}
      <p class="hint">${remover(handler, `Remove ${handler.label}`)}</p>`;
  });
  const free = EVENTS.filter((event) => !given.includes(event) && (canExpire || event !== "expire"));
  const choices = free.map((event) => [event, `${event}: ${OCCASIONS[event]}`] as const);
  const set = (event: string): void => change(on, { [event]: "" }, `Added a handler for ${event}.`);
  const adder = select({ label: "Event to handle", value: undefined, placeholder: "Add a handler…", set }, choices);
  return html`${boxes}<p class="hint">${adder}</p>`;
}

const handleOf = ({ id, name }: Values): string => String(id ?? name);

/** Without a skill, the designer chooses one. */
export function useSample(lab: Lab, given?: Values): unknown {
  const [skills, units] = [SKILLS, UNITS].map((list) => valuesIn(lab.opened, list));
  const [skill, skillChoice] = given ? [given, "it"] : cast(lab, "Skill to sample", skills);
  if (!skills.includes(skill) || units.length === 0) return nothing;
  const knows = (unit: Values): boolean =>
    [unit.skills ?? []].flat().some((entry) => [skill.name, handleOf(skill)].includes(Object(entry).skill ?? entry));
  const [user, users] = cast(lab, "User", units, units.find(knows));
  const other = units.findLast((unit) => unit !== user);
  const [target, targets] = cast(lab, "Target", units, other);
  const line = html`${users} uses ${skillChoice} ${skill.target === "self" ? nothing : html`on ${targets}`}`;
  return sample(lab, "A sample use", line, (config) => {
    const use = sampleUse(config, handleOf(skill), handleOf(user), handleOf(target));
    if (!use) return html`<p class="muted">The fight never comes to a use of it.</p>`;
    const { mean, least, most, statuses, working } = use;
    const amount = mean < 0 ? amountOf("damage", -mean, -most, -least) : amountOf("healing", mean, least, most);
    const gives = [...statuses].map(([name, share]) => ` It gives ${name} ${formatPercent(share, 0)} of the time.`);
    return html`<p>${least === 0 && most === 0 ? "It leaves the target's hit points as they are." : amount}${gives}</p><pre>${working.join("\n")}</pre>`;
  });
}

function skillFormulas(lab: Lab, skill: Binding): TemplateResult {
  const { target = "enemy", prefer } = Object(skill.value);
  // A skill that picks nobody refuses a preference, so the box stays only for one that is still to be emptied.
  const mayPrefer = picksOf({ target, count: 1 }) > 0 || prefer !== undefined;
  return html`${formulaBox(lab, at(skill, "effect"), "Steps by a at b, for each target.", "that of the rules")}
    ${useSample(lab, skill.value as Values)}
    ${formulaBox(lab, at(skill, "when"), "What else it needs.", "always")}
    ${formulaBox(lab, at(skill, "where"), "Whether b can be a target.", "anyone")}
    ${formulaBox(lab, at(skill, "priority"), "A script uses a skill of the highest.", "0")}
    ${formulaBox(lab, at(skill, "weight"), "Its share of the lot among those.", "1")}
    ${mayPrefer ? formulaBox(lab, at(skill, "prefer"), "A script aims at the b for whom this is highest.", "any, or such as -b.hp") : nothing}`;
}

/** Each of a row's skills may have a condition, a priority and a weight of its own. */
function script(lab: Lab, skills: Binding): unknown {
  const played = [skills.value ?? []].flat().flatMap((given, index) => {
    const value = isObject(given) ? given : { skill: given };
    const row = rowCalled(lab, SKILLS, value.skill);
    return row?.out ? [] : { index, value, label: String(row?.now.name ?? value.skill) };
  });
  const entries = played.map(({ index, value, label }, place): Binding => {
    const set = (next: Values): void => at(skills, index).set(Object.keys(next).length > 1 ? next : value.skill);
    // The request lacks the banned skills, so its errors count only the others.
    const { pointer, problems } = at(skills, place);
    return at(skills, index, { label, value, set, pointer, problems });
  });
  function cell(entry: Binding, key: string): TemplateResult {
    const formula = at(entry, key, { label: `${key} of ${entry.label}`, placeholder: "the skill's" });
    return textBox({ ...formula, value: textOfFormula(formula.value) || undefined });
  }
  const cells = (entry: Binding): unknown[] => ["when", "priority", "weight"].map((key) => cell(entry, key));
  return grid("Script", ["Also needs", "Priority", "Weight"], entries, cells);
}

function waves(lab: Lab, team: Binding): unknown {
  const { waves: given, units = [] } = team.value as { waves?: unknown[]; units?: unknown[] };
  if (!given) {
    const split = (): void => change(team, { units: undefined, waves: [units] }, `${team.label} now comes in waves.`);
    return aside("Make it a run of waves", split);
  }
  const rows = given.map((wave, index) => {
    const times = Object(wave).count ? `, ${Object(wave).count} times` : "";
    return at(at(team, "waves"), index, { key: `wave ${index + 1}`, label: `Wave ${index + 1}${times}` });
  });
  function cells(wave: Binding): unknown[] {
    const lineups = isObject(wave.value) ? entriesOf(at(wave, "oneOf")) : [wave];
    const chips = lineups.map((lineup) => referenceChips(lab, `${wave.key} of ${team.label}`, UNITS, lineup));
    const set: Binding["set"] = (_, done) => change(team, { waves: undefined, units: lineups[0].value }, done);
    return [join(chips, "or"), remover(rows.length > 1 ? wave : { ...wave, set })];
  }
  const more = (): void => change(team, { waves: [...given, given.at(-1)] }, "Added a wave like the last.");
  return [grid("Waves", ["Members"], rows, cells), aside("Add a wave", more)];
}

/** `references` are the drawer's own lines for a row's fields, of which a run of waves takes the place. */
export function rowEditor(lab: Lab, list: string, row: Binding, references: Values): unknown[] {
  const own = (...parts: unknown[]): TemplateResult => html`<div class="own">${parts}</div>`;
  if (list === SKILLS) return [own(skillFormulas(lab, row))];
  if (isEntrants(list))
    return [at(row, "waves").value ? nothing : references.units, list === OPPONENTS ? own(waves(lab, row)) : nothing];
  return [Object.values(references), own(script(lab, at(row, "skills")), handlers(lab, row, list === STATUSES))];
}
