/** The table of one of the game's lists. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { isEntrants, nounOf, OPPONENTS } from "../../../../src/domain/core/lists.ts";
import { formatNumber, pluralize } from "../../../../src/domain/core/text.ts";
import { inPlay, open, withAdded } from "../../../../src/formats/project/draft.ts";
import { flattened } from "../../../../src/formats/project/edits.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import type { Lab } from "../lab.ts";
import { rowChanges } from "../model/changes.ts";
import { entryFields, type FormField } from "../model/forms.ts";
import { rowsOn } from "../model/table-tabs.ts";
import { pointerOfList, tabsOf } from "../tabs.ts";
import { isUnder } from "./binding.ts";
import { button, select, textBox } from "./controls.ts";
import { flagsOf, suspectsIn } from "./flags.ts";
import { aside, errorLines, glossary } from "./form.ts";
import { moveBetweenRows, pasteCells, type RowTable, type RowView, rowLines } from "./row.ts";

const PAGE = 50;
/** A table with more fields than this scrolls sideways, so those in use come first. */
const MAX_IN_ORDER = 6;

const FILTERS: Readonly<Record<string, (view: RowView, table: RowTable) => unknown>> = {
  "All rows": () => true,
  Edited: ({ row }, { lab, list }) => rowChanges(lab.game, list, row).length > 0,
  "With errors": ({ problems }) => problems?.length,
  Flagged: ({ flag, suspects }) => flag || suspects.length > 0,
};

function helpOn(lab: Lab, list: string): unknown[] {
  if (list === OPPONENTS)
    return [html`<p class="hint">With opponents, each player fights each of them, and the players never meet.</p>`];
  const bots = lab.game.bots.map(({ name, about }) => [name, about.replaceAll("`", "")] as const);
  const mayOppose = !tabsOf(lab).includes(OPPONENTS) && lab.opened.settings.seats === 2;
  const mirror = html`<p class="hint">One player alone plays a mirror match, the cleanest test of the seats.</p>`;
  return [
    inPlay(lab.opened.rows[OPPONENTS]).length > 0 ? nothing : mirror,
    mayOppose ? aside("Play against a list of opponents instead", () => lab.show(OPPONENTS)) : nothing,
    bots.length > 1 ? glossary("How the bots play", bots) : nothing,
  ];
}

export class ListEditor implements RowTable {
  private text = "";
  private kind = "All rows";
  private most = PAGE;
  opened?: string;
  /** The row being typed in stays, although the edit may mean that it no longer passes the filter. */
  focused?: string;

  constructor(
    readonly lab: Lab,
    readonly list: string,
  ) {}

  /** Brings errors into view, wherever they are: far down, filtered out, or in a drawer. */
  showErrors(): void {
    const { pointer, problems = [], row } = this.views().find(({ problems }) => problems?.length) ?? {};
    const cells = this.fields().flatMap(({ key, seldom }) => (seldom ? [] : `${pointer}/${key}`));
    if (problems.some((problem) => !cells.includes(problem.pointer))) this.opened = row?.key;
    this.filter(row && this.lab.opened.rows[this.list].length > PAGE ? "With errors" : "All rows");
  }

  private filter(kind: string, text = ""): void {
    this.kind = kind;
    this.text = text;
    this.most = PAGE;
    this.focused = undefined;
    this.lab.redraw();
  }

  /** What is typed does not count as use, or a column would move under the cursor. */
  private fields(): readonly FormField[] {
    const fields = entryFields(this.lab.opened, this.list);
    const given = this.lab.opened.rows[this.list].map(({ was, read }) => was ?? read ?? {});
    const isUsed = ({ key, isTag, default: blank }: FormField): boolean =>
      isTag || key === "name" || given.some((row) => (row[key] ?? blank) !== blank);
    return fields.length > MAX_IN_ORDER
      ? [...fields.filter(isUsed), ...fields.filter((each) => !isUsed(each))]
      : fields;
  }

  private views(): RowView[] {
    const { lab, list } = this;
    const checked = inPlay(open(lab.book, lab.review.draft).rows[list]);
    const places = new Map(checked.map(({ key }, index) => [key, `${pointerOfList(list)}/${index}`]));
    const flags = flagsOf(lab, list);
    const suspectsOf = suspectsIn(lab, list);
    return rowsOn(lab.opened, list).map((row): RowView => {
      const pointer = places.get(row.key);
      const problems = lab.review.problems.filter((problem) => isUnder(problem, pointer));
      return { row, pointer, problems, flag: flags.get(row.key), suspects: suspectsOf(row) };
    });
  }

  private matches(view: RowView): unknown {
    const text = this.text && Object.values(flattened(view.row.now)).join(" ").toLowerCase();
    const words = this.text.toLowerCase().split(/\s+/);
    return FILTERS[this.kind](view, this) && words.every((word) => text.includes(word));
  }

  private add(): void {
    const { lab, list } = this;
    const rows = lab.opened.rows[list];
    // It starts like the row above it, so that it belongs in that row's file.
    const required = this.fields().filter((field) => field.required);
    const first = required.map(({ key, choices }) => [key, rows.at(-1)?.now[key] ?? choices?.[0] ?? key]);
    const name = `${titleOf(nounOf(list))} ${rows.length + 1}`;
    // In a long table the new row is shown among the edited ones, rather than a thousand rows down.
    this.filter(rows.length < PAGE ? "All rows" : "Edited");
    lab.edit(withAdded(lab.draft, list, { ...Object.fromEntries(first), name }));
    const box = document.querySelector<HTMLInputElement>(".rows tbody:last-of-type input");
    box?.focus();
    box?.select();
  }

  private table(views: RowView[]): TemplateResult {
    const fields = this.fields();
    const columns = fields.filter((field) => !field.seldom);
    // A row is drawn again only when it may look different, which keeps typing quick in a long table.
    const shape = JSON.stringify(columns);
    const looksOf = ({ row: { table: _, ...row }, flag, suspects, problems }: RowView): unknown =>
      [this.opened, this.focused].includes(row.key) ? {} : shape + JSON.stringify([row, flag, suspects, problems]);
    const draw = (view: RowView): unknown => guard([looksOf(view)], () => rowLines(this, fields, view));
    return html`<table class="rows" aria-label=${this.list} @paste=${(event: ClipboardEvent) => pasteCells(event, this, columns, views)} @keydown=${moveBetweenRows}>
      <thead><tr>
        ${columns.map((field) => html`<th scope="col" class="heading ${field.choices ? "choice" : field.type}" title=${field.about ?? nothing}>${field.label}</th>`)}
        <th scope="col" class="heading more"><span class="unseen">More</span></th>
      </tr></thead>
      ${repeat(views.slice(0, this.most), ({ row }) => row.key, draw)}
    </table>`;
  }

  draw(): TemplateResult | typeof nothing {
    const { lab, list, text, kind } = this;
    const rows = rowsOn(lab.opened, list);
    const unread = lab.opened.now.questions.some(({ table }) => table?.list === list);
    if (unread && rows.length === 0) return nothing;
    const views = this.views().filter((view) => view.row.key === this.focused || this.matches(view));
    const shown = Math.min(views.length, this.most);
    const more = (): void => {
      this.most += 4 * PAGE;
      lab.redraw();
    };
    const noun = nounOf(list);
    const find = `Find ${list}`;
    const ofList = lab.review.problems.filter(({ pointer }) => pointer === pointerOfList(list));
    const table = html`<div class="line filters">
        ${textBox({ label: find, placeholder: find, value: text, set: (typed) => this.filter(kind, String(typed ?? "")) })}
        ${select({ label: "Rows to show", value: kind, set: (chosen) => this.filter(String(chosen), text) }, Object.keys(FILTERS))}
      </div>
      ${shown > 0 ? this.table(views) : html`<p class="hint">No rows match.</p>`}`;
    return html`${unread ? nothing : errorLines({ problems: ofList })}
      ${rows.length > 0 ? table : nothing}
      <div class="line below">
        ${button(`Add ${/^[aeio]/.test(noun) ? "an" : "a"} ${noun}`, () => this.add())}
        ${views.length > shown ? button("Show more", more) : nothing}
        <small class="muted">${shown < rows.length ? `Showing ${formatNumber(shown)} of ` : ""}${pluralize(rows.length, noun)}</small>
      </div>
      ${isEntrants(list) ? helpOn(lab, list) : nothing}`;
  }
}
