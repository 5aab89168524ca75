/** What formulas read besides stats: named numbers, and tables such as a type chart. */
import { html, nothing, type TemplateResult } from "lit";
import { isObject } from "../../../../src/domain/core/schema.ts";
import { mapValues } from "../../../../src/domain/formulas/declarations.ts";
import type { Values } from "../../../../src/formats/project/types.ts";
import { add, at, type Binding, entriesOf } from "../editors/binding.ts";
import { control } from "../editors/controls.ts";
import { suspectRule } from "../editors/flags.ts";
import { formRow, grid, nameForm, remover } from "../editors/form.ts";
import { optionAt } from "../editors/rules.ts";
import type { Lab } from "../lab.ts";

/** Options and tables are named alike, and no two may share a name. */
function adder(lab: Lab, holder: Binding, first: unknown): TemplateResult {
  const { options, tables } = lab.opened.rules.now;
  return nameForm(holder.label, (name) => {
    const isTaken = Object.hasOwn({ ...Object(options), ...Object(tables) }, name);
    const objection = isTaken
      ? "That name is taken."
      : lab.book.objectionTo({ stats: { hp: 1 }, options: { [name]: 1 } });
    if (objection) lab.say(`${name} cannot be added. ${objection}`);
    else add(holder, name, first);
  });
}

/** An empty box is kept as text, since an entry with no value would be gone. */
function lasting(binding: Binding): Binding {
  return { ...binding, set: (value) => binding.set(value ?? "") };
}

export function namedNumbers(lab: Lab): TemplateResult {
  const options = at(lab.rules, "options", { label: "Named numbers" });
  function cells(entry: Binding): unknown[] {
    const option = optionAt(lab, { key: entry.label, label: entry.label, within: "options" });
    const type = typeof option.value === "boolean" ? "boolean" : "number";
    return [control({ ...lasting(option), type }), remover(entry)];
  }
  const content = [grid(options.label, ["Value"], entriesOf(options), cells), adder(lab, options, 1)];
  return formRow(options, "A formula reads one by its name. They can be tuned and swept.", content);
}

function tableEditor(lab: Lab, table: Binding): TemplateResult {
  const [name, holder, otherwise] = [table.label, at(table, "rows"), at(table, "default")];
  const [rows, fill] = [holder.value as Values, otherwise.value ?? 0];
  const named = Object.values(rows).filter(isObject).flatMap(Object.keys);
  // In the rows' order, and not as first given, or clearing a cell would move the columns under the cursor.
  const columns = [...new Set([...Object.keys(rows).filter((row) => named.includes(row)), ...named.toSorted()])];
  function box(entry: Binding, ...keys: string[]): TemplateResult {
    const suspect = suspectRule(lab, keys.join("."), entry.value, name);
    return control({ ...entry, label: `${name}[${keys.join("][")}]`, placeholder: String(fill), suspect });
  }
  function cells(row: Binding): unknown[] {
    const cell = (column: string): TemplateResult => {
      const entry = at(row, column);
      const isShared = (): boolean => named.filter((each) => each === column).length > 1;
      return box({ ...entry, set: (value) => (isShared() ? entry : lasting(entry)).set(value) }, row.label, column);
    };
    return [...(columns.length > 0 ? columns.map(cell) : [box(lasting(row), row.label)]), remover(row)];
  }
  // A row's single value becomes that of the first column.
  const widened = (column: string): Values =>
    mapValues(rows, (row) => (isObject(row) ? { ...row, [column]: row[column] ?? fill } : { [column]: row }));
  const content = html`${grid(name, columns.length > 0 ? columns : ["Value"], entriesOf(holder), cells)}
    ${nameForm(`the rows of ${name}`, (row) => add(holder, row, columns.length > 0 ? {} : fill), "Row")}
    ${Object.keys(rows).length > 0 ? nameForm(`the columns of ${name}`, (column) => holder.set(widened(column)), "Column") : nothing}
    <span class="line">Otherwise ${control({ ...otherwise, label: `Default of ${name}` })} ${remover(table, `Remove ${name}`)}</span>`;
  return formRow(table, `Read as ${name}[row]${columns.length > 0 ? "[column]" : ""}.`, content);
}

export function tables(lab: Lab): unknown[] {
  const holder = at(lab.rules, "tables");
  const about = "Numbers looked up by a stat, such as a chart of elements.";
  const form = adder(lab, holder, { default: 1, rows: {} });
  const editors = entriesOf(holder).map((table) => tableEditor(lab, table));
  return [editors, formRow({ ...holder, label: "New table", problems: [] }, about, form)];
}
