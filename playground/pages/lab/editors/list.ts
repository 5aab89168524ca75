/** The table of items, or of players. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { formatNumber, pluralize } from "../../../../src/domain/core/text.ts";
import { isTuning } from "../../../../src/formats/report/report.ts";
import { FLAGS } from "../../../../src/formats/report/sections/items.ts";
import { figure, POINTS } from "../../../../src/formats/report/units.ts";
import type { Lab } from "../lab.ts";
import { rowChanges } from "../model/changes.ts";
import { inPlay, type ListName, reverted, withAdded } from "../model/draft.ts";
import { entryFields, type FormField } from "../model/forms.ts";
import { readingOf } from "../model/sheet.ts";
import { merged } from "../model/values.ts";
import { select, textBox } from "./controls.ts";
import { errorLines, problemsUnder } from "./form.ts";
import { type RowTable, type RowView, rowLines } from "./row.ts";

const PAGE = 50;
const KINDS = ["All rows", "Edited", "With errors", "Flagged"] as const;

const POINTERS = { items: "/config/items", players: "/players" };

type RowKind = (typeof KINDS)[number];

/** What the report flags, by the key of the row that it was played from. */
function verdictsOf({ report }: Lab, list: ListName): Map<number, string> {
  if (!report || isTuning(report.result)) return new Map();
  const { bands, effects = [] } = report.result;
  // A comparison counts the rows as they were, and then those that were added.
  const before = report.question === "compare" ? inPlay(reverted(report.draft)[list]) : [];
  const keys = [...new Set([...before, ...inPlay(report.draft[list])].map(({ key }) => key))];
  if (list === "players") {
    const outside = bands?.checks.filter(({ band, verdict }) => band === "playerScore" && verdict === "outside");
    return new Map(outside?.map(({ index }) => [keys[index ?? 0], "outside its band in the last run"]));
  }
  return new Map(
    effects.flatMap(({ item, flag, score }) =>
      flag ? [[keys[item], `${FLAGS[flag]} in the last run (${figure(score.estimate, POINTS)} points)`] as const] : [],
    ),
  );
}

function botGuide({ game: { bots } }: Lab): TemplateResult {
  return html`<p class="hint">One player alone plays a mirror match, the cleanest test of the seats.</p>
    <details class="hint"><summary>How the bots play</summary>
      <dl>${bots.map(({ name, about }) => html`<dt>${name}</dt><dd>${about.replaceAll("`", "")}</dd>`)}</dl>
    </details>`;
}

export class ListEditor {
  private text = "";
  private kind: RowKind = "All rows";
  private most = PAGE;
  private opened?: number;
  /** The row being typed in stays, although the edit may mean that it no longer passes the filter. */
  private focused?: number;

  constructor(
    private readonly lab: Lab,
    private readonly list: ListName,
  ) {}

  /** Brings errors into view, wherever in a long or filtered table they are. */
  showErrors(): void {
    const inRows = problemsUnder(this.lab, POINTERS[this.list]).some(({ pointer }) => pointer !== POINTERS[this.list]);
    this.filter(inRows && this.lab.draft[this.list].rows.length > PAGE ? "With errors" : "All rows");
  }

  private filter(kind: RowKind, text = ""): void {
    this.kind = kind;
    this.text = text;
    this.most = PAGE;
    this.focused = undefined;
    this.lab.redraw();
  }

  private fields(): readonly FormField[] {
    return entryFields(this.lab.game, this.list, this.lab.draft.rules.now);
  }

  private matching(): RowView[] {
    const { lab, list } = this;
    const places = new Map(inPlay(lab.review.draft[list]).map(({ key }, index) => [key, `${POINTERS[list]}/${index}`]));
    const verdicts = verdictsOf(lab, list);
    const words = this.text.toLowerCase().split(/\s+/);
    const passes: Record<RowKind, (view: RowView) => unknown> = {
      "All rows": () => true,
      Edited: ({ row }) => rowChanges(row).length > 0,
      "With errors": ({ pointer }) => pointer && problemsUnder(lab, pointer).length > 0,
      Flagged: ({ verdict }) => verdict,
    };
    const mentions = ({ row }: RowView): boolean => {
      const text = Object.values(row.now).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return lab.draft[list].rows
      .map((row) => ({ row, pointer: places.get(row.key), verdict: verdicts.get(row.key) }))
      .filter((view) => view.row.key === this.focused || (passes[this.kind](view) && mentions(view)));
  }

  private add(): void {
    const { lab, list } = this;
    const { rows } = lab.draft[list];
    const first = (field: FormField): unknown => field.default ?? field.choices?.[0];
    const name = `${list === "items" ? "Item" : "Player"} ${rows.length + 1}`;
    const values = merged({}, { ...Object.fromEntries(this.fields().map((field) => [field.key, first(field)])), name });
    // In a long table the new row is shown among the edited ones, rather than a thousand rows down.
    this.filter(rows.length < PAGE ? "All rows" : "Edited");
    lab.edit(withAdded(lab.draft, list, values));
    document.querySelector<HTMLInputElement>(".rows tbody:last-of-type input")?.select();
  }

  private table(views: readonly RowView[]): TemplateResult {
    const { lab, list, opened } = this;
    const fields = this.fields();
    const extras = fields.filter(
      (field) =>
        field.type === "text" && field.key !== "name" && !field.required && !field.choices && !("default" in field),
    );
    const columns = fields.filter((field) => !extras.includes(field));
    const toggle = (key: number): void => {
      this.opened = opened === key ? undefined : key;
      lab.redraw();
    };
    const table: RowTable = { lab, list, columns, extras, opened, toggle, focus: (key) => (this.focused = key) };
    return html`<table class="rows" aria-label=${list}>
      <thead><tr>
        ${columns.map((field) => html`<th scope="col" class=${field.choices ? "choice" : field.type}>${field.title}</th>`)}
        <th scope="col" class="more"><span class="unseen">More</span></th>
      </tr></thead>
      ${repeat(
        views,
        ({ row }) => row.key,
        (view) => rowLines(table, view),
      )}
    </table>`;
  }

  draw(): TemplateResult | typeof nothing {
    const { lab, list, text, kind } = this;
    const { rows } = lab.draft[list];
    const unread = readingOf(lab.game, lab.draft, list)?.problems.length;
    if (unread && rows.length === 0) return nothing;
    const views = this.matching();
    const shown = views.slice(0, this.most);
    const more = (): void => {
      this.most += 4 * PAGE;
      lab.redraw();
    };
    const noun = list.slice(0, -1);
    const find = `Find ${list}`;
    const ofList = problemsUnder(lab, POINTERS[list]).filter(({ pointer }) => pointer === POINTERS[list]);
    return html`${unread ? nothing : errorLines(ofList)}
      <div class="line filters">
        ${textBox({ label: find, placeholder: find, value: text, set: (typed) => this.filter(kind, String(typed ?? "")) })}
        ${select({ label: "Rows to show", value: kind, set: (chosen) => this.filter(chosen as RowKind, text) }, KINDS)}
      </div>
      ${shown.length > 0 ? this.table(shown) : html`<p class="hint">No rows match.</p>`}
      <div class="line">
        <button class="button" @click=${() => this.add()}>Add ${list === "items" ? "an" : "a"} ${noun}</button>
        ${views.length > shown.length ? html`<button class="button" @click=${more}>Show more</button>` : nothing}
        <small class="muted">
          ${shown.length < rows.length ? `Showing ${formatNumber(shown.length)} of ` : ""}${pluralize(rows.length, noun)}
        </small>
      </div>
      ${list === "players" ? botGuide(lab) : nothing}`;
  }
}
