/** What an opponent has beside its stats: the players' stats against it, and its own bands. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { OPPONENTS } from "../../../../src/domain/core/lists.ts";
import { inPlay, type Row, withCellsInBoth } from "../../../../src/formats/project/draft.ts";
import type { Lab } from "../lab.ts";
import { type FormField, formFields } from "../model/forms.ts";
import { at, type Binding, change, optional } from "./binding.ts";
import { control, percentBox, rangeBoxes, select } from "./controls.ts";

/** A stat that any opponent sets is offered for all, since a campaign gives each its level. */
export function playersAtLines({ opened: { rows, game } }: Lab, opponent: Binding): TemplateResult {
  const own = optional(at(opponent, "playersAt"));
  const used = new Set(rows[OPPONENTS].flatMap(({ now }) => Object.keys(Object(now.playersAt))));
  const fields = formFields(game.fields.player);
  function line({ default: _, ...field }: FormField): TemplateResult {
    const label = `Players' ${field.key} against ${opponent.label}`;
    const stat = at(own, field.key, { ...field, label, placeholder: "their own" });
    return html`<span>Players' ${field.label.toLowerCase()}</span>${control(stat)}`;
  }
  const set = (key: string): void =>
    change(own, { [key]: inPlay(rows.players)[0]?.now[key] ?? game.fields.player[key].default ?? 1 });
  const others = fields.filter(({ key }) => !used.has(key)).map(({ key, label }) => [key, label] as const);
  const choice = { label: `Players' stat to set against ${opponent.label}`, value: undefined, set };
  return html`${fields.filter(({ key }) => used.has(key)).map(line)}
    ${others.length > 0 ? html`<span>Set the players'</span>${keyed(others.length, select(choice, others))}` : nothing}`;
}

export function bandLines(lab: Lab, row: Row, opponent: Binding): TemplateResult[] {
  const set = (bands: unknown): void => lab.edit(withCellsInBoth(lab.draft, OPPONENTS, row, { bands }));
  const bands = optional(at(opponent, "bands", { edited: false, set }));
  const metrics = optional(at(bands, "metrics"));
  function line(band: Binding, draw = control): TemplateResult {
    const boxes = rangeBoxes({ ...band, label: `${band.label} band of ${row.now.name}` }, draw);
    return html`<span>${band.label} band${draw === percentBox ? ", %" : ""}</span>${boxes}`;
  }
  const names = new Set([...lab.metrics, ...Object.keys(Object(metrics.value))]);
  return [
    line(at(bands, "score"), percentBox),
    line(at(bands, "length")),
    ...Array.from(names, (name) => line(at(metrics, name))),
  ];
}
