/** What stands between a sheet and a run, each with the control that settles it. */

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { meanRoll } from "../../../../src/domain/core/dice.ts";
import { pluralize } from "../../../../src/domain/core/text.ts";
import { open } from "../../../../src/formats/project/draft.ts";
import { withFixes } from "../../../../src/formats/project/sources.ts";
import type { Table } from "../../../../src/formats/project/types.ts";
import { diceIn } from "../../../../src/formats/sheets/cells.ts";
import { labelsOf } from "../../../../src/formats/sheets/columns.ts";
import { rowsNamed } from "../../../../src/formats/sheets/problems.ts";
import type { CellEdit, Choice, SheetOptions, SheetProblem } from "../../../../src/formats/sheets/types.ts";
import { textIn } from "../../../../src/formats/sheets/vocabulary.ts";
import { button, textOf, unlessTyping } from "../editors/controls.ts";
import type { Lab } from "../lab.ts";
import { inPageWords } from "../model/wording.ts";
import { startDuel } from "./files.ts";
import { answer, chooseColumn, columnChoice } from "./options.ts";

const MAX_SHOWN = 20;
const MAX_BUTTONS = 8;

function rowChoice(lab: Lab, table: Table, key: string, values: readonly string[]): TemplateResult {
  const keep = (event: SubmitEvent): void => {
    event.preventDefault();
    const kept = new FormData(event.target as HTMLFormElement).getAll("kept").map(String);
    if (kept.length === 0) lab.say("Tick at least one kind of row.");
    else answer(lab, table, { where: { ...table.source.options?.where, [key]: kept } });
  };
  return html`<form @submit=${keep}><fieldset class="ticks line"><legend>${key}</legend>
    ${values.map((value) => html`<label><input type="checkbox" name="kept" .value=${value}> ${value}</label>`)}
    <button class="button">Play these rows</button></fieldset></form>`;
}

function remedy(lab: Lab, table: Table, choice: Choice): unknown {
  const answering = (text: string, options: SheetOptions): TemplateResult =>
    button(text, () => answer(lab, table, options));
  const using = (text: string, field: string, header: string): TemplateResult =>
    button(text, () => chooseColumn(lab, table, field, header));
  switch (choice.option) {
    case "inferSlots":
      return answering("Take the slots from the sheet", { inferSlots: true });
    case "decimal":
      return choice.values.map((decimal) =>
        answering(`The decimal mark is a ${decimal === "." ? "point" : "comma"}`, { decimal }),
      );
    case "duel":
      return [
        averages(table).length > 0 ? button("Use the average rolls", () => fix(lab, table, averages(table))) : nothing,
        lab.game.declaresStats
          ? button("Change the stats", () => lab.show("stats", "select"))
          : button("Start a duel from your sheets", () => startDuel(lab, lab.draft.sources)),
      ];
    case "where":
      return rowChoice(lab, table, choice.key, choice.values);
    case "skipBadRows":
      return [
        answering("Leave out these rows", { skipBadRows: true }),
        choice.field && using(`Leave out ${choice.field}`, choice.field, ""),
      ];
    case "encoding":
      return choice.values.map((encoding) => answering(`Read it as ${encoding}`, { encoding }));
    case "side":
      return choice.values.map((side) => answering(side === "none" ? "Leave them out" : `They are ${side}`, { side }));
    case "sheet":
      return choice.values.map((sheet) => answering(sheet, { sheet }));
    case "column":
      if (!choice.likely && choice.values[0] === "") return using(`Leave out ${choice.field}`, choice.field, "");
      return choice.likely && choice.values.length <= MAX_BUTTONS
        ? choice.values.map((header) => using(`Use ${header || "no column"}`, choice.field, header))
        : columnChoice(lab, table, choice.field, choice.values);
  }
}

function fix(lab: Lab, table: Table, cells: readonly CellEdit[]): void {
  lab.attempt("The cell could not be changed.", () =>
    lab.editSheets(open(lab.book, withFixes(lab.draft, table, cells)).draft),
  );
}

/** For the cells that hold dice where a number is needed, as hit points are. */
function averages({ reading: { sheet, problems } }: Table): CellEdit[] {
  return problems.flatMap(({ row = -1, column = -1 }) => {
    const dice = diceIn(textIn(sheet?.rows[row]?.[column]));
    return dice ? { row, column, value: meanRoll(dice) } : [];
  });
}

/** A row that could not be read, with its cells as the file has them. */
function badRow(lab: Lab, table: Table, row: number): TemplateResult {
  const { sheet, columns, problems, headers } = table.reading;
  const labels = labelsOf(headers);
  const own = problems.filter((problem) => problem.row === row);
  const id = `sheet-${lab.draft.sources.indexOf(table.source)}-row-${row}`;
  const place = sheet ? rowsNamed(sheet, [row]) : "";
  const cell = (column: number): TemplateResult => {
    const bad = own.some((problem) => problem.column === column);
    // The cell changes only on Enter or on leaving it, so a redraw before then must keep whatever is typed.
    const text = String(sheet?.rows[row][column] ?? "");
    return html`<label>${labels[column]}
      <input class="field" aria-label="${labels[column]} in ${place}" aria-invalid=${bad}
        aria-describedby=${bad ? id : nothing} ${unlessTyping(text, () => true)}
        @change=${(event: Event) => fix(lab, table, [{ row, column, value: textOf(event) }])}></label>`;
  };
  const shown = [...new Set([...Object.values(columns), ...own.flatMap(({ column }) => column ?? [])])];
  return html`<li><b>${place}</b>
    <div class="cells">${shown.sort((a, b) => a - b).map(cell)}</div>
    <p class="error" id=${id}>${own.map(({ detail }) => detail).join(" ")}</p>
  </li>`;
}

function badRows(lab: Lab, table: Table, problems: readonly SheetProblem[]): TemplateResult {
  const rows = [...new Set(problems.flatMap(({ row }) => row ?? []))];
  const remedies = new Map(problems.flatMap(({ choice }) => (choice ? [[choice.option, choice]] : [])));
  return html`<p><b>${pluralize(rows.length, "row")} could not be read.</b>
      Correct ${rows.length === 1 ? "it" : "them"} here${remedies.size > 0 ? ", or:" : "."}</p>
    <div class="line">${[...remedies.values()].map((choice) => remedy(lab, table, choice))}</div>
    <ul>${repeat(rows.slice(0, MAX_SHOWN), String, (row) => badRow(lab, table, row))}</ul>
    ${rows.length > MAX_SHOWN ? html`<p class="hint">${pluralize(rows.length - MAX_SHOWN, "more row")} will follow.</p>` : nothing}`;
}

export function sheetProblems(lab: Lab, table: Table): TemplateResult {
  const inRows = table.reading.problems.filter(({ row }) => row !== undefined);
  const whole = ({ detail, choice }: SheetProblem): TemplateResult =>
    html`<p class="error">${inPageWords(detail)}</p>${choice ? html`<div class="line">${remedy(lab, table, choice)}</div>` : nothing}`;
  return html`<div class="sheet-problems">
    ${table.reading.problems.filter(({ row }) => row === undefined).map(whole)}
    ${inRows.length > 0 ? badRows(lab, table, inRows) : nothing}
  </div>`;
}
