/**
 * The lab page's state, and all that can be done to it. Views read it and call it. A draft is never changed in place,
 * and each review and report names the draft that it came from, so nothing is shown as true of another.
 */

import type { TemplateResult } from "lit";
import type { Problem } from "../../../src/domain/core/errors.ts";
import type { Field } from "../../../src/domain/core/fields.ts";
import { ITEMS, PLAYERS } from "../../../src/domain/core/lists.ts";
import type { Span } from "../../../src/domain/formulas/tree.ts";
import type { PlayedTournament } from "../../../src/domain/tournament-result.ts";
import type { Book, Game } from "../../../src/formats/project/book.ts";
import { type Draft, type Opened, open, withRules, withSettings } from "../../../src/formats/project/draft.ts";
import { difference } from "../../../src/formats/project/edits.ts";
import type { Values } from "../../../src/formats/project/types.ts";
import { isTournament } from "../../../src/formats/report/report.ts";
import { SheetError } from "../../../src/formats/sheets/problems.ts";
import { ApiError } from "../../elements/api.ts";
import { fragment, setAddress } from "./address.ts";
import type { Binding } from "./editors/binding.ts";
import type { Actions } from "./editors/controls.ts";
import { changesOf } from "./model/changes.ts";
import type { DraftStore, Saved } from "./model/draft-store.ts";
import { History } from "./model/history.ts";
import {
  type Asked,
  adviceOnTuning,
  answers,
  comparisonOf,
  planOf,
  QUICK_WORK,
  type Question,
  type Review,
  requestOf,
  reviewOf,
  tuningRequestOf,
} from "./model/requests.ts";
import { tablesOn, tabsAsking, UNSORTED } from "./model/table-tabs.ts";
import { type Report, Runner } from "./runner.ts";

/** What the boxes for a game's formulas know of it. */
export interface Language {
  /** What a formula can use besides stats. */
  readonly topics: Readonly<Record<string, string>>;
  /** The fields that the formula at this place can read, by the name that they are read after, such as `a`. */
  fieldsAt(opened: Opened, pointer: string): Readonly<Record<string, readonly string[]>>;
  mistakesIn(opened: Opened): readonly (Problem & Span)[];
  undeclaredStats?(rules: Values): readonly { name: string; type: Field["type"] }[];
}

/** With what a game whose rules are data adds to the page. Only that game's page loads it. */
export interface EditorBook extends Book {
  readonly language?: Language;
  rules?(lab: Lab): TemplateResult;
  stats?(lab: Lab): TemplateResult;
  inSheetNames?(opened: Opened): Opened;
  /** What a row's drawer has beside its cells, given the usual lines for its references, by field. */
  rowEditor?(lab: Lab, list: string, row: Binding, references: Values): unknown;
}

const TYPING_PAUSE_MS = 150;
/** How many steps can still be undone after a reload. */
const SAVED_STEPS = 20;

export class Lab {
  /** The name of a list, or "unsorted", "stats", "rules", "goals" or "measure". */
  tab: string;
  /** The tab on show, where the page went there by itself. It then says nothing of where a file is meant to go. */
  unchosen?: string;
  /** A question that waits for its answer before anything changes. */
  offered?: { readonly text: string; readonly choices: Actions };
  /** What just happened. */
  notice?: string;
  /** While the server checks an edit, this is still the review of the draft before it. */
  review: Review;
  readonly history: History<Draft>;
  readonly book: EditorBook = this.store.book;
  readonly runner = new Runner(this);
  /** The view sets these. */
  redraw = (): void => {};
  showErrors = (): void => {};
  /** The last report from before the present sheet was opened. */
  private outdated?: Report;
  private timer?: ReturnType<typeof setTimeout>;

  /** The page sets this, for a draft of another game. */
  switchTo = async (_draft: Draft, _done: string): Promise<void> => {};

  constructor(
    readonly games: readonly Game[],
    readonly store: DraftStore,
    draft: Draft,
    past: readonly Draft[] = [],
  ) {
    this.history = new History(draft, [...past]);
    const first = Object.keys(this.opened.rows).find((list) => list !== ITEMS || !this.game.declaresStats) ?? PLAYERS;
    this.tab = tabsAsking(this.opened)[0] ?? (this.book.rules && !this.isSample ? "rules" : first);
    this.unchosen = this.tab;
    this.review = { draft, problems: [] };
    this.checkSoon();
  }

  get draft(): Draft {
    return this.history.present;
  }

  get opened(): Opened {
    return open(this.book, this.draft);
  }

  /** With the fields that the draft declares, for a game that lets it. */
  get game(): Game {
    return this.opened.game;
  }

  get rules(): Binding {
    const { now, was } = this.opened.rules;
    const set = (next: Values, done?: string): void => this.edit(withRules(this.opened, difference(now, next)), done);
    return { label: "Rules", value: now, was, edited: true, pointer: "/config", problems: this.review.problems, set };
  }

  get settings(): Binding {
    const value = this.opened.settings;
    const set = (next: Values, done?: string): void =>
      this.edit(withSettings(this.draft, difference(value, next)), done);
    return { label: "Settings", value, pointer: "", problems: this.review.problems, set };
  }

  get isSample(): boolean {
    return this.draft.sample !== undefined && this.draft.sources.length === 0;
  }

  get changes(): string[] {
    return changesOf(this.opened);
  }

  /** Questions about the sheets, or else errors in the tables. */
  get errors(): number {
    return this.opened.now.questions.length || this.review.problems.length;
  }

  /** The most that a run would play, once the server has said. */
  get battles(): number | undefined {
    const { plan, draft } = this.review;
    return plan && draft === this.draft ? plan.rounds * plan.battlesPerRound : undefined;
  }

  /** A running job's report, or else the latest. */
  get report(): Report | undefined {
    const { reports, committed, jobId } = this.runner;
    if (committed) return reports.find(({ job }) => job && job.id === jobId);
    return reports.at(-1) === this.outdated ? undefined : reports.at(-1);
  }

  get lastTournament(): PlayedTournament | undefined {
    return this.runner.reports.map(({ result }) => result).findLast(isTournament);
  }

  /** The last run's metrics, and those that the rules or the bands name. */
  get metrics(): string[] {
    const holders = [this.lastTournament, this.opened.rules.now, this.opened.settings.bands];
    return Object.keys(Object.assign({}, ...holders.map((each) => Object(each).metrics)));
  }

  isCurrent(report: Report): boolean {
    return answers(report, this.opened);
  }

  /** Puts away the report, which is of a game that is no longer on the table. A job runs on. */
  clearReport(): void {
    this.outdated = this.runner.reports.at(-1);
    if (!this.runner.committed) this.runner.cancel();
  }

  /** `done` says what was done. Without it, the edits typed into one box are one step to undo. */
  edit(draft: Draft, done?: string): void {
    const box = document.activeElement?.matches("input.field, .code") ? document.activeElement : undefined;
    this.history.push(draft, done ? undefined : box);
    this.moved(done);
  }

  /** Edits, and runs the outcome. */
  editAndRun(draft: Draft, done?: string, question: Question = "run"): void {
    this.edit(draft, done);
    this.ask(question);
  }

  /** The same, for what changes how the sheets are read. */
  editSheets(draft: Draft, done?: string): void {
    this.edit(draft, done);
    this.runIfQuick();
  }

  /** Puts a whole other game on the table. Undo brings back the one before. */
  async startOn(draft: Draft, done: string): Promise<void> {
    if (draft.request.game !== this.game.name) return this.switchTo(draft, done);
    this.clearReport();
    this.editSheets(draft, done);
    this.toQuestion();
  }

  /** The same, for a draft that the server has yet to fill in. */
  async restart(coming: Promise<Draft>, done: string): Promise<void> {
    this.say("Opening…");
    await coming.then(
      (draft) => this.startOn(draft, done),
      (error: Error) => this.say(`It could not be opened. ${error.message}`),
    );
  }

  /** A draft comes back with its last report, if that is still kept. */
  travel(direction: "undo" | "redo"): void {
    if (!this.history.move(direction)) return;
    const own = this.runner.reports.findLast((report) => this.isCurrent(report));
    if (own) {
      this.runner.show(own);
      this.outdated = undefined;
    }
    this.moved(direction === "undo" ? "Undone." : "Redone.");
  }

  /** Goes on from what another tab has saved. */
  takeOver({ draft }: Saved): void {
    this.history.push(draft);
    this.moved("Loaded the edits from another tab.", false);
  }

  async save({ overwrite = false } = {}): Promise<void> {
    const { draft, runner, store } = this;
    if (store.copy) setAddress(this.game.name, { request: undefined, copy: store.copy });
    const past = this.history.past.slice(-SAVED_STEPS);
    await store.save({ draft, past, job: runner.jobId, start: runner.start }, { overwrite });
    this.redraw();
  }

  say(text: string): void {
    this.notice = text;
    this.redraw();
  }

  /** Where a sheet does not allow the work, it says `refusal` and the cause. */
  attempt(refusal: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof SheetError)) throw error;
      this.say(`${refusal} ${error.message}`);
    }
  }

  offer(text: string, choices: Actions): void {
    this.offered = { text, choices };
    this.notice = undefined;
    this.focusTab();
  }

  /** Goes on to the first `box` in the tab, since on a phone the editor is a screen above the button that leads to it. */
  show(tab: string, box?: string): void {
    this.tab = tab;
    this.unchosen = undefined;
    this.redraw();
    const first = box ? document.querySelector<HTMLElement>(`#editor ${box}`) : null;
    first?.scrollIntoView({ block: "center" });
    (first?.shadowRoot?.querySelector<HTMLElement>("[contenteditable]") ?? first)?.focus();
  }

  /** Goes on to the next question about the sheets, or with none left to the tab `otherwise`. */
  toQuestion(otherwise = this.tab): void {
    const asking = tabsAsking(this.opened);
    const tab = asking.includes(this.tab) && asking[0] !== UNSORTED ? this.tab : (asking[0] ?? otherwise);
    if (tab !== this.tab) this.tab = this.unchosen = tab;
    this.redraw();
    // The control that had the focus may have gone with its tab.
    if (document.activeElement === document.body) this.focusTab();
    document.querySelector(".file:has(.sheet-problems)")?.scrollIntoView({ block: "nearest" });
  }

  /** For when the control that had the focus is gone. A question that waits keeps it. */
  focusTab(): void {
    this.redraw();
    document.querySelector<HTMLElement>(this.offered ? ".offered button" : "[role=tab][aria-selected=true]")?.focus();
  }

  ask(question: Question): void {
    const { draft, opened, runner } = this;
    const advice = question === "tune" && adviceOnTuning(opened);
    if (advice) {
      this.tab = "goals";
      return void this.say(advice);
    }
    runner.run({ question, draft }, async () => {
      const { problems, rounds } = await this.check();
      if (problems.length + opened.now.questions.length > 0) return void this.showErrors();
      if (question === "tune") return tuningRequestOf(opened);
      const request = question === "compare" ? await this.comparison(opened) : requestOf(opened);
      return request && { rounds, ...request };
    });
  }

  /** A run that nobody asked for never starts a job. */
  runIfQuick(): void {
    const { draft, opened, runner } = this;
    const prepare = async (): Promise<object | undefined> => {
      const { plan, rounds } = await this.check();
      return plan && plan.rounds * plan.workPerRound <= QUICK_WORK ? { rounds, ...requestOf(opened) } : undefined;
    };
    if (opened.now.questions.length === 0) runner.run({ question: "run", draft }, prepare, { jobs: false });
  }

  private async comparison(opened: Opened): Promise<object | undefined> {
    try {
      const comparison = await comparisonOf(opened, planOf);
      const advice = "Edit, ban or add something first. Compare then plays the game with and without it.";
      if (!comparison) this.say(this.changes.length > 0 ? "None of these changes affects a battle." : advice);
      return comparison;
    } catch (error) {
      if (!(error instanceof ApiError && error.errors.length > 0)) throw error;
      const cause = error.errors[0].detail;
      return void this.say(`The game cannot be played without your changes, so keep them or press Run. ${cause}`);
    }
  }

  /** Some mistakes in the rules show only in play, such as a division by zero. They are then marked like any other. */
  refused({ question, draft }: Asked, problems: readonly Problem[]): void {
    const inRules = problems.filter(({ pointer }) => pointer.startsWith("/config/"));
    if (question === "run" && draft === this.draft && inRules.length > 0) this.review = { draft, problems: inRules };
  }

  private moved(done?: string, save = true): void {
    this.notice = done;
    this.offered = undefined;
    if (this.tab === UNSORTED && tablesOn(this.opened, UNSORTED).length === 0)
      this.tab = this.unchosen = tabsAsking(this.opened)[0] ?? PLAYERS;
    // A failure is of the draft that was sent, and says nothing of the next.
    this.runner.failure = undefined;
    if (done) this.review = { draft: this.draft, problems: [] };
    this.checkSoon();
    if (save) this.save();
    this.redraw();
  }

  private checkSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), TYPING_PAUSE_MS);
  }

  private async check(): Promise<Review> {
    clearTimeout(this.timer);
    const review = this.review.draft === this.draft && this.review.plan ? this.review : await reviewOf(this.opened);
    if (review.draft === this.draft) this.review = review;
    this.redraw();
    return review;
  }

  /** Keeps a job in the address and beside the draft, so that a reload finds it. Reading a link's job stores nothing. */
  async rememberJob(): Promise<void> {
    const { jobId, start } = this.runner;
    setAddress(this.game.name, jobId ? { job: jobId, request: undefined } : { job: undefined });
    if (start || !this.store.copy || fragment().has("copy")) await this.save();
  }
}
