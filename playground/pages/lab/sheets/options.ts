/** The controls for how a sheet is read: its tab, columns, decimal mark, slots and row filter. */

import { html, nothing, type TemplateResult } from "lit";
import { ITEMS } from "../../../../src/domain/core/lists.ts";
import { merged } from "../../../../src/formats/project/edits.ts";
import { withAnswers, withSource } from "../../../../src/formats/project/sources.ts";
import type { Table } from "../../../../src/formats/project/types.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import { labelsOf } from "../../../../src/formats/sheets/columns.ts";
import { sheetFields } from "../../../../src/formats/sheets/kind.ts";
import type { SheetOptions } from "../../../../src/formats/sheets/types.ts";
import { textIn } from "../../../../src/formats/sheets/vocabulary.ts";
import type { Choices } from "../editors/binding.ts";
import { button, select, tickBox, tickBoxes } from "../editors/controls.ts";
import type { Lab } from "../lab.ts";

/** A column with more values than this is no way to group rows. */
const MAX_VALUES = 100;

const DECIMAL_MARKS = Object.entries({ ".": "point: 1.5", ",": "comma: 1,5" });

const ENCODINGS = [
  ["utf-8", "UTF-8"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
] as const;

export function answer(lab: Lab, { source, reading }: Table, options: SheetOptions): void {
  lab.editSheets(withAnswers(lab.draft, source, options), options.sheet && `Opened the tab ${options.sheet}.`);
  if (reading.problems.length > 0) lab.toQuestion(options.side === "none" ? undefined : options.side);
}

export function chooseColumn(lab: Lab, table: Table, field: string, header: unknown): void {
  answer(lab, table, { column: { ...table.source.options?.column, [field]: String(header) } });
}

/** As a question, it has the `offered` columns first and nothing chosen, so that any answer is a change. */
export function columnChoice(lab: Lab, table: Table, field: string, offered?: readonly string[]): TemplateResult {
  const labels = labelsOf(table.reading.headers);
  const value = offered ? undefined : (labels[table.reading.columns[field]] ?? "");
  const choices = [...new Set(["", ...(offered ?? []), ...labels])].map((label) => [label, label || "none"] as const);
  const set = (header: unknown): void => chooseColumn(lab, table, field, header);
  return select({ label: `Column for ${field}`, value, set }, choices);
}

function rowFilter(lab: Lab, table: Table): TemplateResult {
  const { sheet, header, headers } = table.reading;
  const where = table.source.options?.where ?? {};
  const labels = labelsOf(headers);
  const valuesUnder = (label: string): string[] => {
    const column = labels.indexOf(label);
    const texts = (sheet?.rows.slice((header ?? 0) + 1) ?? []).map((row) => textIn(row[column]));
    return [...new Set(texts)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  };
  const keep = (label: string, values?: readonly string[]): void =>
    answer(lab, table, { where: merged(where, { [label]: values }) as SheetOptions["where"] });
  const add = (label: string): void => {
    const values = valuesUnder(label);
    if (values.length <= MAX_VALUES) keep(label, values);
    else lab.say(`${label} has more than ${MAX_VALUES} different values, which is too many to filter by.`);
  };
  const filter = ([label, value]: [string, readonly string[]]): TemplateResult => {
    const ticks = tickBoxes(
      { label, value, set: (kept: string[]) => keep(label, kept) },
      valuesUnder(label),
      (text) => text || "(blank)",
    );
    return html`<fieldset class="ticks line"><legend>${label}</legend>${ticks}${button("Remove filter", () => keep(label), "plain")}</fieldset>`;
  };
  const unused = labels.filter((label) => !Object.hasOwn(where, label));
  return html`<label>Play only rows by
      ${select({ label: "Play only rows by", value: undefined, set: (label) => add(String(label)) }, unused)}</label>
    ${Object.entries(where).map(filter)}`;
}

export function sheetOptions(lab: Lab, table: Table): TemplateResult {
  const { list, source, reading } = table;
  const fields = sheetFields(lab.game, list);
  const choice = (label: string, option: keyof SheetOptions, value: unknown, choices: Choices): TemplateResult => {
    const set = (chosen: unknown): void => answer(lab, table, { [option]: chosen });
    return html`<label>${label} ${select({ label, value, set, placeholder: option === "sheet" ? "" : "detect" }, choices)}</label>`;
  };
  const infer = (inferSlots: boolean): void => answer(lab, table, { inferSlots });
  const move = (to: unknown): void => {
    lab.tab = String(to);
    const options = { ...source.options, column: {} };
    lab.editSheets(withSource(lab.draft, source, { list: lab.tab, options }), `Moved ${source.name}.`);
  };
  const ofColumns = (): TemplateResult =>
    html`${fields.map((field) => html`<label>${titleOf(field)} ${columnChoice(lab, table, field)}</label>`)}
      ${choice("Decimal mark", "decimal", source.options?.decimal, DECIMAL_MARKS)}
      ${reading.sheet?.encoding ? choice("Encoding", "encoding", source.options?.encoding, ENCODINGS) : nothing}
      ${rowFilter(lab, table)}
      ${list === ITEMS && lab.game.fields.slots?.stats ? tickBox("Take the slots from the sheet", source.options?.inferSlots === true, infer) : nothing}`;
  return html`<div class="options">
    <label>Table ${select({ label: "Table", value: source.list, set: move }, Object.keys(lab.opened.rows))}</label>
    ${reading.tabs.length > 1 ? choice("Tab", "sheet", reading.sheet?.tab, reading.tabs) : nothing}
    ${reading.header === null ? nothing : ofColumns()}
  </div>`;
}
