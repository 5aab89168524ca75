/** The box above a table: where its rows came from, and how to bring others. */

import { html, nothing, type TemplateResult } from "lit";
import { pluralize } from "../../../../src/domain/core/text.ts";
import { withSource } from "../../../../src/formats/project/sources.ts";
import type { Source, Table } from "../../../../src/formats/project/types.ts";
import { labelsOf } from "../../../../src/formats/sheets/columns.ts";
import { sourceName } from "../../../../src/formats/sheets/lists.ts";
import { someOf } from "../../../../src/formats/sheets/problems.ts";
import type { SheetFile } from "../../../../src/formats/sheets/types.ts";
import { bar, remover } from "../editors/form.ts";
import type { Lab } from "../lab.ts";
import { rowsOn, tablesOn, UNSORTED } from "../model/table-tabs.ts";
import { inPageWords } from "../model/wording.ts";
import { compareWith, openSheets, readFiles, startDuel } from "./files.ts";
import { sheetOptions } from "./options.ts";
import { sheetProblems } from "./problems.ts";

/** Numbers that no fight reads. */
const BOOKKEEPING = /^(id|no|tier|rarity|level|price|cost|value|gold)$/i;

type Use = (files: SheetFile[]) => void;

function picker(lab: Lab, text: string, look: string, open: Use, isFolder = false): TemplateResult {
  const picked = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    const chosen = Array.from(input.files ?? [], (file) => ({ file, path: file.webkitRelativePath }));
    const files = await readFiles(lab, chosen);
    input.value = "";
    if (files.length > 0) open(files);
    if (!input.isConnected) lab.focusTab();
  };
  return html`<label class="picker ${look}">${text}
    <input class="unseen" type="file" multiple ?webkitdirectory=${isFolder} accept=".csv,.tsv,.txt,.xlsx,.xlsm,.json,.yaml,.yml,.cdb,.asset,.tres,.gd,.zip" @change=${picked}></label>`;
}

function comparing(lab: Lab, list: string, source?: Source): TemplateResult {
  return html`<details><summary>Compare versions</summary>
    <p class="hint">Rows are matched by their id, or else by name, and both versions play the same deals. A newer file takes this one's place.</p>
    <div class="line">
      ${picker(lab, "An older file", "button", ([file]) => compareWith(lab, list, file, false, source))}
      ${picker(lab, "A newer file", "button", ([file]) => compareWith(lab, list, file, true, source))}
    </div>
  </details>`;
}

/** The table whose options are open. Only those are drawn: a large sheet's columns are slow to list on every key press. */
let optionsOpen: string | undefined;

function tableTitle(lab: Lab, table: Table): TemplateResult {
  const name = sourceName(table);
  return html`<p><b>${name}</b> <small>${pluralize(table.reading.entries.length, "row")}</small>
    ${remover({ label: name, set: (_, done) => lab.editSheets(withSource(lab.draft, table.source), done) })}</p>`;
}

function tableEntry(lab: Lab, table: Table): TemplateResult {
  const { source, list, reading } = table;
  const id = `${list} ${lab.draft.sources.indexOf(source)}`;
  const isOpen = optionsOpen === id;
  const toggled = (event: Event): void => {
    if ((event.target as HTMLDetailsElement).open) optionsOpen = id;
    else if (isOpen) optionsOpen = undefined;
    lab.redraw();
  };
  const notes = [...(source.note ? [source.note] : []), ...reading.notes].map(inPageWords);
  const warns = notes.some((note) => note.startsWith("Warning"));
  return html`<div class="file line" role="group" aria-label=${source.name}>
    ${tableTitle(lab, table)}
    ${notes.length > 0 ? html`<details .open=${warns}><summary>${pluralize(notes.length, "note")}</summary><ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul></details>` : nothing}
    <details .open=${isOpen} @toggle=${toggled}>
      <summary>Columns and filter</summary>${isOpen ? sheetOptions(lab, table) : nothing}
    </details>
    ${reading.problems.length > 0 ? sheetProblems(lab, table) : comparing(lab, list, source)}
  </div>`;
}

export function unsortedPanel(lab: Lab): TemplateResult {
  const entry = (
    table: Table,
  ): TemplateResult => html`<div class="file line" role="group" aria-label=${table.source.name}>
    ${tableTitle(lab, table)}${sheetProblems(lab, table)}
    <p class="hint">Columns: ${someOf(labelsOf(table.reading.headers))}.</p>
  </div>`;
  return html`<div class="sheet inset line">${tablesOn(lab.opened, UNSORTED).map(entry)}</div>`;
}

/** The way in, for as long as the game is a sample. */
export function welcome(lab: Lab): TemplateResult | typeof nothing {
  if (!lab.isSample) return nothing;
  const open: Use = (files) => openSheets(lab, files);
  const stats = lab.book.guess ? "Their columns become your stats." : "Or try the sample below.";
  return html`<div class="sheet inset empty welcome line">
    <p><b>Drop or paste your game's sheets here</b> <small>CSV, xlsx, JSON, YAML or RPG Maker's data files. ${stats}</small></p>
    <div class="line">${picker(lab, "Choose files", "button primary", open)}${picker(lab, "Or a folder", "button", open, true)}</div>
  </div>`;
}

export function sheetPanel(lab: Lab, list: string): TemplateResult | typeof nothing {
  if (lab.isSample) return nothing;
  const tables = tablesOn(lab.opened, list);
  const whole = lab.draft.sources.flatMap((source) => (source.list ? [] : source.name));
  const add = (files: SheetFile[]): void => openSheets(lab, files, list);
  if (tables.length > 0) {
    return html`<div class="sheet inset line">${tables.map((table) => tableEntry(lab, table))}${picker(lab, "Add a file", "plain", add)}</div>`;
  }
  const origin =
    whole.length > 0 ? `These came from ${someOf(whole)}.` : "CSV, TSV, xlsx, JSON or YAML, with a header row";
  return html`<div class="sheet inset empty line">
    <p><b>Drop or paste your own ${list}</b> <small>${origin}</small></p>
    ${picker(lab, "Choose files", "button", add)}
    ${rowsOn(lab.opened, list).length > 0 && !lab.draft.sample ? comparing(lab, list) : nothing}
  </div>`;
}

/** A game whose slots give fixed stats would judge a richer sheet by a part of it, and may get it backwards. */
export function duelOffer(lab: Lab): TemplateResult | typeof nothing {
  const { game, games, opened } = lab;
  if (!game.fields.slots?.stats || !games.some(({ name }) => name === "duel")) return nothing;
  const unused = opened.now.tables.flatMap(({ reading }) => reading.unused);
  const stats = unused.flatMap(({ type, header }) =>
    ["number", "dice"].includes(type) && !BOOKKEEPING.test(header) ? header : [],
  );
  if (stats.length === 0) return nothing;
  const text = html`<b>This game ignores ${someOf([...new Set(stats)])}.</b> If that matters in a fight, a duel can play every stat, by your own formulas.`;
  return bar(text, { "Start a duel from your sheets": () => startDuel(lab, lab.draft.sources) }, "offer");
}
