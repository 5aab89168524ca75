/** The game's options, drawn from its fields. */
import { html, type TemplateResult } from "lit";
import type { SlotFields } from "../../../../src/domain/core/fields.ts";
import { isObject } from "../../../../src/domain/core/schema.ts";
import { merged } from "../../../../src/formats/project/edits.ts";
import type { Lab } from "../lab.ts";
import { type FormField, formFields } from "../model/forms.ts";
import { add, at, type Binding, entriesOf } from "./binding.ts";
import { control, tickBoxes } from "./controls.ts";
import { suspectRule } from "./flags.ts";
import { formRow, grid, nameForm, remover } from "./form.ts";

/** The cell of an option that is a table, such as one by seat. */
function cell(row: Binding, field: FormField): TemplateResult {
  return control(at(row, field.key, { ...field, label: `${field.label} of ${row.label}` }));
}

function perSeat(lab: Lab, option: Binding, columns: readonly FormField[]): TemplateResult {
  const value = Array.from({ length: Number(lab.opened.settings.seats) }, (_, seat) => at(option, seat).value ?? {});
  const seats = value.map((_, seat) => at({ ...option, value }, seat, { label: `Seat ${seat}` }));
  const headings = columns.map(({ label }) => label);
  const table = grid(option.label, headings, seats, (seat) => columns.map((field) => cell(seat, field)));
  return formRow(option, option.about, table);
}

function slotRows(slots: Binding, { capacity, stats }: SlotFields): TemplateResult {
  const [field] = formFields({ capacity });
  const cells = (slot: Binding): unknown[] => {
    const gives = at(slot, "stats", { label: `Stats of ${slot.label}`, value: Object(slot.value).stats ?? stats });
    return [cell(slot, field), ...(stats ? [tickBoxes(gives, stats)] : []), remover(slot)];
  };
  return formRow(slots, "Where items are worn, and how many fit.", [
    grid("Slots", stats ? [field.label, "Stats"] : [field.label], entriesOf(slots), cells),
    nameForm("Slots", (name) => add(slots, name, merged({}, { capacity: capacity.default, stats }))),
  ]);
}

/** One that a request declares may be written as a field, whose default is then its value. */
export function optionAt(lab: Lab, field: Pick<FormField, "key" | "label" | "within">): Binding {
  const written = at(field.within ? at(lab.rules, field.within) : lab.rules, field.key, field);
  const option = isObject(written.value) ? at(written, "default", { ...field, problems: written.problems }) : written;
  return { ...option, suspect: suspectRule(lab, field.key, option.value) };
}

export function optionRows(lab: Lab): unknown {
  const { rules, book } = lab;
  const { options, perSeat: bySeat = {}, slots } = lab.game.fields;
  const rows = [
    ...formFields(options).flatMap((field) => (book.rules && field.within ? [] : formRow(optionAt(lab, field)))),
    ...formFields(bySeat).map((option) => perSeat(lab, at(rules, option.key, option), formFields(option.fields))),
    ...(slots ? [slotRows(at(rules, "slots"), slots)] : []),
  ];
  return rows.length > 0 ? rows : html`<p class="hint">This game has no options.</p>`;
}
