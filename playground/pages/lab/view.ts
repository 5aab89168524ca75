/** The page: the game on one side, and what the lab says of it on the other. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { formatNumber, pluralize } from "../../../src/domain/core/text.ts";
import { mapValues } from "../../../src/domain/formulas/declarations.ts";
import { inPlay, kept, reverted } from "../../../src/formats/project/draft.ts";
import { isBuilds } from "../../../src/formats/report/report.ts";
import { titleOf } from "../../../src/formats/report/wording.ts";
import { download } from "../../elements/dom.ts";
import { type Actions, button, buttons } from "./editors/controls.ts";
import { bar } from "./editors/form.ts";
import { goalsEditor } from "./editors/goals.ts";
import { ListEditor } from "./editors/list.ts";
import { measureEditor } from "./editors/measure.ts";
import { optionRows } from "./editors/rules.ts";
import type { Lab } from "./lab.ts";
import { recordText, savedFrom } from "./model/draft-store.ts";
import { sampleOf } from "./model/opening.ts";
import { planOf, type Question, variesIn } from "./model/requests.ts";
import { rowsOn } from "./model/table-tabs.ts";
import { inPageWords } from "./model/wording.ts";
import { battleExports, reportExports } from "./results/exports.ts";
import { buildAdder, progress } from "./results/next-step.ts";
import type { Report } from "./runner.ts";
import { downloadSheets } from "./sheets/files.ts";
import { duelOffer, sheetPanel, unsortedPanel, welcome } from "./sheets/panel.ts";
import { errorsIn, tabGroupsOf, tabsOf } from "./tabs.ts";

const warning = (text: string, actions?: Actions): TemplateResult => bar(text, actions, "bad", "alert");

/** What the page says of a draft that it could not save. */
function storageWarning(lab: Lab): TemplateResult | typeof nothing {
  const { status, obstacle } = lab.store;
  if (status === "failed") return warning("This browser will not store your edits. Download them before you leave.");
  if (obstacle === undefined) return nothing;
  const overwrite = (): void => void lab.save({ overwrite: true });
  const theirs = savedFrom(lab.book, obstacle);
  if (theirs) {
    return warning("Another tab has changed this game, so the edits here are not being saved.", {
      "Keep this tab's": overwrite,
      "Take the other tab's": () => lab.takeOver(lab.store.accept(theirs)),
    });
  }
  const text =
    "Your saved draft could not be read. It is untouched, and edits here are not saved until you replace it.";
  const save = (): void => download(`${lab.game.name}-draft.json`, recordText(obstacle), "application/json");
  return warning(text, { "Download it": save, "Replace it": overwrite });
}

function offered(lab: Lab): TemplateResult | typeof nothing {
  if (!lab.offered) return nothing;
  const { text, choices } = lab.offered;
  const answers = mapValues({ ...choices, Cancel: () => {} }, (act) => () => {
    lab.offered = undefined;
    act();
    lab.focusTab();
  });
  return html`<div class="offered step line" role="alertdialog" aria-label=${text}><p>${text}</p>${buttons(answers)}</div>`;
}

/** A step's button gives way to the next at once, so the second click of a double one would press that, as Cancel. */
const ONCE = {
  capture: true,
  handleEvent: (event: MouseEvent): unknown => event.detail > 1 && event.stopPropagation(),
};

const MAX_LISTED = 100;
/** With more stats than this, the tables get half of the page. */
const MAX_NARROW_STATS = 4;
const SAVING: Readonly<Record<string, string>> = { saving: "Saving…", saved: "Saved in this browser." };

export class LabView {
  private readonly lists = mapValues(this.lab.opened.rows, (_, list) => new ListEditor(this.lab, list));
  /** The request of the example that was last opened. */
  private example?: { readonly game: string };

  constructor(private readonly lab: Lab) {
    lab.showErrors = () => this.showErrors();
  }

  /** Boxes whose text is not yet part of the draft keep the browser's own undo. */
  shortcut(event: KeyboardEvent): void {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (!["z", "y"].includes(key) || (event.target as Element).closest("form, .filters, .cells, .on-enter")) return;
    event.preventDefault();
    this.lab.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  private showErrors(): void {
    const { lab } = this;
    const tab = tabsOf(lab).find((each) => errorsIn(lab, each) > 0) ?? lab.tab;
    this.lists[tab]?.showErrors();
    lab.show(tab, ":is(.sheet-problems .button, [aria-invalid=true], .error)");
  }

  private tabs(): TemplateResult {
    const { lab } = this;
    const tabs = tabsOf(lab);
    const step = (event: KeyboardEvent): void => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by) return;
      lab.show(tabs[(tabs.indexOf(lab.tab) + by + tabs.length) % tabs.length]);
      lab.focusTab();
    };
    const button = (tab: string): TemplateResult => {
      const errors = errorsIn(lab, tab);
      const rows = tab in lab.opened.rows && rowsOn(lab.opened, tab);
      const size = rows ? html`<small>${formatNumber(inPlay(rows).length)}</small>` : nothing;
      return html`<button role="tab" id="tab-${tab}" aria-controls="editor" aria-selected=${tab === lab.tab}
        tabindex=${tab === lab.tab ? 0 : -1} @click=${() => lab.show(tab)}>${titleOf(tab)}
        ${errors > 0 ? html`<small class="count">${errors}<span class="unseen"> to settle</span></small>` : size}</button>`;
    };
    return html`<div class="line" role="tablist" aria-label="Parts of the game" @keydown=${step}>
      ${tabGroupsOf(lab).map((group) => html`<div class="line">${group.map(button)}</div>`)}
    </div>`;
  }

  private panel(): TemplateResult {
    const { lab } = this;
    const { tab, book } = lab;
    const list = this.lists[tab];
    const editors = { unsorted: unsortedPanel, rules: optionRows, goals: goalsEditor, measure: measureEditor, ...book };
    const restart = (): Promise<void> => lab.restart(sampleOf(book.game, planOf), "Started again from the sample.");
    return html`<div id="editor" role="tabpanel" tabindex="-1" aria-labelledby="tab-${tab}"><div class="panel">
      <h2 class="unseen">${titleOf(tab)}</h2>
      ${list ? [sheetPanel(lab, tab), list.draw()] : editors[tab as "rules"](lab)}
      <p class="footing line"><span>${SAVING[lab.store.status]}</span>
        ${button("Start again from the sample", restart, "plain")}</p>
    </div></div>`;
  }

  private changes(): TemplateResult {
    const { lab } = this;
    const { changes, history } = lab;
    const travel = (direction: "undo" | "redo", steps: readonly unknown[]): TemplateResult =>
      html`<button class="plain" aria-disabled=${steps.length === 0} @click=${() => lab.travel(direction)}>${titleOf(direction)}</button>`;
    const pending = html`<details><summary>${pluralize(changes.length, "change")}</summary>
        <ul tabindex="0">${changes.slice(0, MAX_LISTED).map((change) => html`<li>${change}</li>`)}
          ${changes.length > MAX_LISTED ? html`<li>and ${formatNumber(changes.length - MAX_LISTED)} more</li>` : nothing}</ul>
      </details>
      ${button("Keep", () => lab.edit(kept(lab.draft), "Kept the changes."), "plain")}
      ${button("Discard", () => lab.edit(reverted(lab.draft), "Discarded the changes."), "plain")}`;
    return html`<div class="changes line">
      ${changes.length > 0 ? pending : html`<span class="muted">No changes to compare</span>`}
      ${travel("undo", history.past)}${travel("redo", history.future)}
    </div>`;
  }

  private actions(): TemplateResult {
    const { lab } = this;
    const { notice, errors, changes, runner } = lab;
    const ask = (question: Question, text: string, look = "", idle = false): TemplateResult => {
      const press = (): void => {
        lab.ask(question);
        if (lab.errors === 0) document.querySelector("#next")?.scrollIntoView({ block: "nearest" });
      };
      return html`<button class="button ${look}" aria-disabled=${idle || errors > 0 || runner.committed} @click=${press}>${text}</button>`;
    };
    const isBlocked =
      lab.opened.now.questions.length > 0 || Object.keys(lab.opened.rows).some((list) => errorsIn(lab, list) > 0);
    return html`<div class="actions">
      <p class="notice" role="status">${notice}</p>
      ${this.changes()}
      <div class="line">
        ${ask("run", "Run", "primary")}${ask("compare", "Compare", "", changes.length === 0)}${ask("tune", "Tune")}
        ${variesIn(lab.opened).length > 0 ? ask("builds", "Builds") : nothing}
        <button class="button last" aria-disabled=${isBlocked}
          @click=${() => (isBlocked ? this.showErrors() : downloadSheets(lab))}>Download</button>
      </div>
    </div>`;
  }

  private report(report: Report): TemplateResult {
    const { lab, example } = this;
    const { result } = report;
    const opened = ({ detail }: CustomEvent): void => {
      this.example = detail.request;
      lab.redraw();
    };
    return html`${isBuilds(result) ? buildAdder(lab, result) : nothing}${reportExports(lab, report)}
      <evenmatch-report .result=${guard([result], () => ({ ...result, findings: result.findings.map(inPageWords) }))} @evenmatch-example=${opened}>
        <div slot="example">${example ? battleExports(lab, example) : nothing}</div>
      </evenmatch-report>`;
  }

  draw(): TemplateResult {
    const { lab } = this;
    const game = lab.game.name;
    const games = lab.games.map(
      ({ name, title }) => html`<a href="?game=${name}" aria-current=${name === game && !lab.store.copy}>${title}</a>`,
    );
    return html`<nav class="games line" aria-label="Game to test">${games}</nav>
      <section class="game card ${lab.book.rules || Object.keys(lab.game.fields.player).length > MAX_NARROW_STATS ? "wide" : ""}" aria-label="The game">
        ${lab.store.copy ? html`<p class="copy">This game came from a link. <a href="?game=${game}">Your own</a> is untouched.</p>` : nothing}
        ${storageWarning(lab)}
        ${offered(lab)}${welcome(lab)}
        ${this.tabs()}
        ${keyed(lab.tab, this.panel())}
        ${this.actions()}
      </section>
      <section class="results" aria-label="Results">
        <div id="next" aria-live="polite" tabindex="-1"><div @click=${ONCE}>${progress(lab)}${duelOffer(lab)}</div></div>
        ${lab.report ? this.report(lab.report) : nothing}
      </section>`;
  }
}
