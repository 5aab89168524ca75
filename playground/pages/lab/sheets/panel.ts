/** The box above a table: where its rows came from, and how to bring others. */
import { html, nothing, type TemplateResult } from "lit";
import { pluralize } from "../../../../src/domain/core/text.ts";
import type { Lab } from "../lab.ts";
import type { ListName, SheetUse } from "../model/draft.ts";
import { readingOf, rowsFrom, type SheetFile, withSheetChanged } from "../model/sheet.ts";
import { compareWith, openSheets, readFiles } from "./files.ts";
import { sheetOptions } from "./options.ts";
import { sheetProblems } from "./problems.ts";

function picker(lab: Lab, text: string, look: string, open: (files: SheetFile[]) => void): TemplateResult {
  const picked = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    const files = await readFiles(lab, [...(input.files ?? [])]);
    input.value = "";
    if (files.length > 0) open(files);
  };
  return html`<label class="picker ${look}">${text}
    <input class="unseen" type="file" multiple accept=".csv,.tsv,.txt,.xlsx,.xlsm,.json,.yaml,.yml" @change=${picked}></label>`;
}

function comparing(lab: Lab, list: ListName, sheet?: SheetUse): TemplateResult {
  return html`<details><summary>Compare with a file</summary>
    <p class="hint">Rows are matched by their id, or else by name, and both versions play the same deals. A newer file takes this one's place.</p>
    <div class="line">
      ${picker(lab, "An older file", "button", ([file]) => compareWith(lab, list, file, "older", sheet))}
      ${picker(lab, "A newer file", "button", ([file]) => compareWith(lab, list, file, "newer", sheet))}
    </div>
  </details>`;
}

/** The file whose options are open. Only those are drawn: a large sheet's columns are slow to list on every key press. */
let optionsOpen: Uint8Array | undefined;

function sheetEntry(lab: Lab, list: ListName, use: SheetUse): TemplateResult {
  const { rows, sheets } = lab.draft[list];
  const open = { lab, list, use, reading: readingOf(lab.game, list, use) };
  const isOpen = optionsOpen === use.bytes;
  const toggled = (event: Event): void => {
    if ((event.target as HTMLDetailsElement).open) optionsOpen = use.bytes;
    else if (isOpen) optionsOpen = undefined;
    lab.redraw();
  };
  const remove = (): void => {
    lab.edit(withSheetChanged(lab.game, lab.draft, list, use), `Removed ${use.name}.`);
    lab.runIfQuick();
  };
  return html`<div class="file" role="group" aria-label=${use.name}>
    <p><b>${use.name}</b> <small>${pluralize(rowsFrom(use, rows).length, "row")}</small>
      ${sheets.length > 1 ? html`<button class="plain" aria-label="Remove ${use.name}" @click=${remove}>Remove</button>` : nothing}</p>
    <ul class="notes">${open.reading.notes.map((note) => html`<li>${note}</li>`)}</ul>
    <details .open=${isOpen} @toggle=${toggled}>
      <summary>Columns and row filter</summary>${isOpen ? sheetOptions(open) : nothing}
    </details>
    ${open.reading.problems.length > 0 ? sheetProblems(open) : comparing(lab, list, use)}
  </div>`;
}

export function sheetPanel(lab: Lab, list: ListName): TemplateResult {
  const { sheets } = lab.draft[list];
  if (sheets.length === 0) {
    return html`<div class="sheet empty line">
      <p><b>Drop or paste your own ${list}</b> <small>CSV, TSV, xlsx, JSON or YAML, with a header row</small></p>
      ${picker(lab, "Choose files", "button", (files) => openSheets(lab, files))}
      ${lab.draft[list].rows.length > 0 && !lab.draft.provisional ? comparing(lab, list) : nothing}
    </div>`;
  }
  return html`<div class="sheet line">
    ${sheets.map((use) => sheetEntry(lab, list, use))}
    <div class="line">
      ${picker(lab, "Replace", "plain", (files) => openSheets(lab, files))}
      ${picker(lab, "Add a file", "plain", (files) => openSheets(lab, files, list))}
    </div>
  </div>`;
}
