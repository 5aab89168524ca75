/** The box above a table: where its rows came from, and how to bring others. */
import { html, nothing, type TemplateResult } from "lit";
import type { Lab } from "../lab.ts";
import type { ListName } from "../model/draft.ts";
import { readingOf } from "../model/sheet.ts";
import { openFile } from "./files.ts";
import { sheetOptions } from "./options.ts";
import { sheetProblems } from "./problems.ts";

function picker(lab: Lab, text: string, look: string): TemplateResult {
  const picked = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    if (input.files?.[0]) await openFile(lab, input.files[0]);
    input.value = "";
  };
  return html`<label class=${look}>${text}
    <input class="unseen" type="file" accept=".csv,.tsv,.txt,.xlsx,.xlsm,.json" @change=${picked}></label>`;
}

/** Drawn only while open: a large sheet's columns are slow to list on every key press. */
let optionsOpen = false;

export function sheetPanel(lab: Lab, list: ListName): TemplateResult {
  const use = lab.draft[list].sheet;
  const reading = readingOf(lab.game, lab.draft, list);
  if (!use || !reading) {
    return html`<div class="sheet empty">
      <p><b>Drop or paste your own ${list}</b> <small>CSV, TSV, xlsx or JSON, with a header row</small></p>
      ${picker(lab, "Choose a file", "button")}
    </div>`;
  }
  const open = { lab, list, use, reading };
  const toggled = (event: Event): void => {
    optionsOpen = (event.target as HTMLDetailsElement).open;
    lab.redraw();
  };
  return html`<div class="sheet">
    <p><b>${use.name}</b></p>
    ${picker(lab, "Replace", "plain")}
    <ul class="notes">${reading.notes.map((note) => html`<li>${note}</li>`)}</ul>
    <details ?open=${optionsOpen} @toggle=${toggled}>
      <summary>Columns and row filter</summary>${optionsOpen ? sheetOptions(open) : nothing}
    </details>
    ${sheetProblems(open)}
  </div>`;
}
