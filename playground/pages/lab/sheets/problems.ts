/** What stands between a sheet and a run, each with the control that settles it. */

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { pluralize } from "../../../../src/domain/core/text.ts";
import { labelsOf } from "../../../../src/formats/sheets/columns.ts";
import { type Choice, SheetError, type SheetProblem } from "../../../../src/formats/sheets/index.ts";
import { rowsNamed } from "../../../../src/formats/sheets/problems.ts";
import { button, textOf, unlessTyping } from "../editors/controls.ts";
import { withSheetChanged } from "../model/sheet.ts";
import { startDuelFromOpenSheets } from "./duel-start.ts";
import { changeOptions, chooseColumn, columnChoice, type OpenSheet } from "./options.ts";

const MAX_SHOWN = 20;
const MAX_BUTTONS = 8;

function remedy(open: OpenSheet, choice: Choice): unknown {
  switch (choice.option) {
    case "inferSlots":
      return button("Take the slots from the sheet", () => changeOptions(open, { inferSlots: true }));
    case "decimal":
      return choice.values.map((decimal) =>
        button(`The decimal mark is a ${decimal === "." ? "point" : "comma"}`, () => changeOptions(open, { decimal })),
      );
    case "duel":
      return button("Start a duel from your sheets", () => startDuelFromOpenSheets(open.lab));
    case "where":
      return html`<small>Open “Columns and row filter” to play fewer rows.</small>`;
    case "sheet":
      return choice.values.map((sheet) => button(sheet, () => changeOptions(open, { sheet })));
    case "column":
      return choice.likely && choice.values.length <= MAX_BUTTONS
        ? choice.values.map((header) =>
            button(header ? `Use ${header}` : "Use no column", () => chooseColumn(open, choice.field, header)),
          )
        : columnChoice(open, choice.field);
  }
}

function fix({ lab, list, use }: OpenSheet, row: number, column: number, value: string): void {
  const fixes = [...use.fixes.filter((each) => each.row !== row || each.column !== column), { row, column, value }];
  try {
    lab.edit(withSheetChanged(lab.game, lab.draft, list, use, { fixes }));
    lab.runIfQuick();
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    lab.say(`The cell could not be changed. ${error.message}`);
  }
}

/** A row that could not be read, with its cells as the file has them. */
function badRow(open: OpenSheet, row: number, labels: readonly string[]): TemplateResult {
  const { sheet, columns, problems } = open.reading;
  const own = problems.filter((problem) => problem.row === row);
  const place = sheet ? rowsNamed(sheet, [row]) : "";
  const cell = (column: number): TemplateResult => {
    const bad = own.some((problem) => problem.column === column);
    // The cell changes only on Enter or on leaving it, so a redraw before then must keep whatever is typed.
    const text = String(sheet?.rows[row][column] ?? "");
    return html`<label class="cell">${labels[column]}
      <input class="field" aria-label="${labels[column]} in ${place}" aria-invalid=${bad}
        aria-describedby=${bad ? `sheet-row-${open.use.firstKey + row}` : nothing} .value=${unlessTyping(text, () => true)}
        @change=${(event: Event) => fix(open, row, column, textOf(event))}></label>`;
  };
  const shown = [...new Set([...Object.values(columns), ...own.flatMap(({ column }) => column ?? [])])];
  return html`<li><b>${place}</b>
    <div class="cells">${shown.sort((a, b) => a - b).map(cell)}</div>
    <p class="error" id="sheet-row-${open.use.firstKey + row}">${own.map(({ detail }) => detail).join(" ")}</p>
  </li>`;
}

export function sheetProblems(open: OpenSheet): TemplateResult | typeof nothing {
  const { problems } = open.reading;
  if (problems.length === 0) return nothing;
  const rows = [...new Set(problems.flatMap(({ row }) => row ?? []))];
  const whole = ({ detail, choice }: SheetProblem): TemplateResult =>
    html`<p class="error">${detail}</p>${choice ? html`<div class="line">${remedy(open, choice)}</div>` : nothing}`;
  const remedies = new Map(
    problems.flatMap(({ row, choice }) => (choice && row !== undefined ? [[choice.option, choice]] : [])),
  );
  const labels = labelsOf(open.reading.headers);
  return html`<div class="sheet-problems">
    ${problems.filter(({ row }) => row === undefined).map(whole)}
    ${
      rows.length === 0
        ? nothing
        : html`<p><b>${pluralize(rows.length, "row")} could not be read.</b>
              Correct ${rows.length === 1 ? "it" : "them"} here${remedies.size > 0 ? ", or:" : "."}</p>
            <div class="line">${[...remedies.values()].map((choice) => remedy(open, choice))}</div>
            <ul>${repeat(rows.slice(0, MAX_SHOWN), String, (row) => badRow(open, row, labels))}</ul>
            ${rows.length > MAX_SHOWN ? html`<p class="hint">${pluralize(rows.length - MAX_SHOWN, "more row")} will follow.</p>` : nothing}`
    }
  </div>`;
}
