/** The controls for how a sheet is read: its tab, columns, decimal mark, slots and row filter. */

import { html, nothing, type TemplateResult } from "lit";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import { labelsOf } from "../../../../src/formats/sheets/columns.ts";
import { type Reading, type SheetOptions, sheetFields } from "../../../../src/formats/sheets/index.ts";
import { textIn } from "../../../../src/formats/sheets/vocabulary.ts";
import { type Choices, select, tickBox } from "../editors/controls.ts";
import type { Lab } from "../lab.ts";
import type { ListName, SheetUse } from "../model/draft.ts";
import { freeKey, withSheetChanged, withSheets } from "../model/sheet.ts";
import { merged } from "../model/values.ts";

/** A column with more values than this is no way to group rows. */
const MAX_VALUES = 100;

const DECIMAL_MARKS = [
  [undefined, "detect"],
  [".", "point: 1.5"],
  [",", "comma: 1,5"],
] as const;

const ENCODINGS = [
  [undefined, "detect"],
  ["utf-8", "UTF-8"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
] as const;

export interface OpenSheet {
  readonly lab: Lab;
  readonly list: ListName;
  readonly use: SheetUse;
  readonly reading: Reading;
}

export function changeOptions({ lab, list, use }: OpenSheet, options: SheetOptions): void {
  const { game, draft } = lab;
  const changed = (sheet: SheetUse): SheetUse => ({ ...sheet, options: { ...sheet.options, ...options } });
  if (options.sheet !== undefined) {
    // Another tab has other rows and columns, so nothing of this one carries over.
    const fresh = { options, firstKey: freeKey(draft, list), fixes: [], aside: [] };
    lab.edit(withSheetChanged(game, draft, list, use, fresh), `Opened the tab ${options.sheet}.`);
  } else if (options.inferSlots === undefined) lab.edit(withSheetChanged(game, draft, list, use, changed(use)));
  else lab.edit(withSheets(game, draft, list, draft[list].sheets.map(changed)));
  lab.runIfQuick();
}

export function chooseColumn(open: OpenSheet, field: string, header: unknown): void {
  changeOptions(open, { column: { ...open.use.options.column, [field]: String(header) } });
}

export function columnChoice(open: OpenSheet, field: string): TemplateResult {
  const labels = labelsOf(open.reading.headers);
  const value = labels[open.reading.columns[field]] ?? "";
  const set = (header: unknown): void => chooseColumn(open, field, header);
  return select({ label: `Column for ${field}`, value, set }, [["", "none"], ...labels]);
}

function rowFilter(open: OpenSheet): TemplateResult {
  const { sheet, header } = open.reading;
  const where = open.use.options.where ?? {};
  const labels = labelsOf(open.reading.headers);
  const valuesUnder = (label: string): string[] => {
    const column = labels.indexOf(label);
    const texts = (sheet?.rows.slice((header ?? 0) + 1) ?? []).map((row) => textIn(row[column]));
    return [...new Set(texts)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  };
  const keep = (label: string, values?: readonly string[]): void =>
    changeOptions(open, { where: merged(where, { [label]: values }) as SheetOptions["where"] });
  const add = (label: string): void => {
    const values = valuesUnder(label);
    if (values.length <= MAX_VALUES) keep(label, values);
    else open.lab.say(`${label} has more than ${MAX_VALUES} different values, which is too many to filter by.`);
  };
  const filter = ([label, kept]: [string, readonly string[]]): TemplateResult => {
    const tick = (value: string): TemplateResult =>
      tickBox(value || "(blank)", kept.includes(value), (on) =>
        keep(label, on ? [...kept, value] : kept.filter((each) => each !== value)),
      );
    return html`<fieldset class="ticks line"><legend>${label}</legend>${valuesUnder(label).map(tick)}
      <button class="plain" @click=${() => keep(label)}>Remove filter</button></fieldset>`;
  };
  const unused = labels.filter((label) => !Object.hasOwn(where, label));
  return html`<label>Play only rows by
      ${select({ label: "Play only rows by", value: undefined, set: (label) => add(String(label)) }, unused)}</label>
    ${Object.entries(where).map(filter)}`;
}

export function sheetOptions(open: OpenSheet): TemplateResult {
  const { lab, list, use, reading } = open;
  const fields = sheetFields(lab.game, list);
  const choice = (label: string, option: keyof SheetOptions, value: unknown, choices: Choices): TemplateResult => {
    const set = (chosen: unknown): void => changeOptions(open, { [option]: chosen });
    return html`<label>${label} ${select({ label, value, set }, choices)}</label>`;
  };
  const infer = (inferSlots: boolean): void => changeOptions(open, { inferSlots });
  return html`<div class="options">
    ${reading.tabs.length > 1 ? choice("Tab", "sheet", reading.sheet?.tab, reading.tabs) : nothing}
    ${
      reading.header === null
        ? nothing
        : html`${fields.map((field) => html`<label>${titleOf(field)} ${columnChoice(open, field)}</label>`)}
            ${choice("Decimal mark", "decimal", use.options.decimal, DECIMAL_MARKS)}
            ${reading.sheet?.encoding ? choice("Encoding", "encoding", use.options.encoding, ENCODINGS) : nothing}
            ${rowFilter(open)}
            ${list === "items" && lab.game.fields.slots?.stats ? tickBox("Take the slots from the sheet", use.options.inferSlots === true, infer) : nothing}`
    }
  </div>`;
}
