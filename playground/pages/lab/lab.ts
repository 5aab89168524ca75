/** The lab's state, and all that can be done to it. Views read it and call it. */
import { BUILT_IN_GAMES } from "../../../src/domain/games/index.ts";
import { gameOf } from "../../../src/domain/request.ts";
import { isTuning, type Reported } from "../../../src/formats/report/report.ts";
import { fragment, setAddress } from "./address.ts";
import { changesOf } from "./model/changes.ts";
import { type Draft, kept, LISTS, reverted } from "./model/draft.ts";
import { type Forms, formsOf } from "./model/fields.ts";
import { QUICK_WORK } from "./model/opening.ts";
import { type Checked, checked, comparisonOf, requestOf, tuningRequestOf } from "./model/requests.ts";
import type { Saved } from "./model/saved.ts";
import { readingOf, reread } from "./model/sheet.ts";
import type { Shelf } from "./model/shelf.ts";
import { difference, type Values } from "./model/values.ts";
import { Runner } from "./runner.ts";
import type { Tab } from "./tabs.ts";

/** What follows from a draft. */
interface Review {
  readonly check: Checked;
  readonly changes: readonly string[];
  /** Errors in the tables and in the sheets together. */
  readonly errors: number;
}

export class Lab {
  tab: Tab;
  /** What just happened, and the draft before it where that can be undone. */
  notice?: { readonly text: string; readonly undo?: Draft };
  review!: Review;
  readonly runner = new Runner(() => this.ran());
  /** The job that this draft last started, or that its link names. */
  job?: string;
  /** The draft as a link gave it. Its patch may be worded otherwise than ours, and mean the same. */
  linked?: Draft;

  constructor(
    public draft: Draft,
    readonly shelf: Shelf,
    readonly redraw: () => void,
  ) {
    this.tab = this.forms.item ? "items" : "players";
    this.adopt(draft);
  }

  get forms(): Forms {
    return formsOf(gameOf(BUILT_IN_GAMES, { game: this.draft.game }));
  }

  get canRun(): boolean {
    return this.review.errors === 0 && !this.runner.committed;
  }

  /** The most that a run would play. */
  get battles(): number {
    const { plan } = this.review.check;
    return plan ? plan.rounds * plan.battlesPerRound : 0;
  }

  /** With `done`, says what was done and offers to undo it. */
  edit(draft: Draft, done?: string): void {
    this.notice = done ? { text: done, undo: this.draft } : undefined;
    this.adopt(draft);
    this.save();
    this.redraw();
  }

  save({ overwrite = false } = {}): void {
    const { draft, job, shelf } = this;
    if (shelf.copy) setAddress(draft.game, { request: undefined, copy: shelf.copy });
    shelf.save({ draft, job }, { overwrite }).then(this.redraw);
  }

  /** Goes on from what another tab has saved. */
  takeOver({ draft }: Saved): void {
    this.notice = { text: "Loaded the edits from another tab.", undo: this.draft };
    this.adopt(draft);
    this.redraw();
  }

  say(text: string): void {
    this.notice = { text };
    this.redraw();
  }

  show(tab: Tab): void {
    this.tab = tab;
    this.redraw();
  }

  run(): void {
    if (this.canRun) this.runner.run(requestOf(this.draft));
  }

  /** A run that nobody asked for never starts a job. */
  runIfQuick(): void {
    const { plan } = this.review.check;
    if (this.canRun && plan && plan.rounds * plan.workPerRound <= QUICK_WORK)
      this.runner.run(requestOf(this.draft), { jobs: false });
  }

  /** Edits, and runs the outcome. */
  settle(draft: Draft, done?: string): void {
    this.edit(draft, done);
    this.run();
  }

  compare(): void {
    if (!this.canRun) return;
    const comparison = comparisonOf(this.draft);
    if (comparison) this.runner.run(comparison);
    else this.say("Edit, ban or add something first. Compare then plays the game with and without it.");
  }

  tune(): void {
    if (this.canRun && this.draft.settings.bands) this.runner.tune(tuningRequestOf(this.draft));
    else if (this.canRun) {
      this.tab = "goals";
      this.say("Tuning needs a goal. Set a band first.");
    }
  }

  /** Whether a result's request is what the tables would send now. */
  isCurrent(result: Reported): boolean {
    if (this.draft === this.linked) return true;
    const { request } = result;
    const tuned = isTuning(result);
    const asked = tuned ? tuningRequestOf(this.draft) : request.patch && comparisonOf(this.draft);
    const filled = (asked ? checked(asked) : this.review.check).plan?.request;
    const seed = this.draft.settings.seed === undefined ? request.seed : filled?.seed;
    return Object.keys(difference({ ...request }, { ...filled, seed })).every((key) => key === "tuning" && !tuned);
  }

  private adopt(given: Draft): void {
    const { sheet } = given.items;
    const slotsMayHelp = given.rules.now.slots !== this.draft.rules.now.slots && sheet === this.draft.items.sheet;
    let draft =
      sheet && slotsMayHelp && readingOf(given, "items")?.problems.length
        ? reread(given, "items", { ...sheet, slots: given.rules.now.slots })
        : given;
    const { step } = (draft.settings.tuning ?? {}) as Values;
    const check = checked({ ...requestOf(draft), tuning: { step } });
    // Mending a game that could not be played is no patch to it.
    if (check.plan && changesOf(draft).length > 0 && checked(requestOf(reverted(draft))).problems) draft = kept(draft);
    const inSheets = LISTS.reduce((sum, list) => sum + (readingOf(draft, list)?.problems.length ?? 0), 0);
    this.draft = draft;
    this.review = { check, changes: changesOf(draft), errors: inSheets || (check.problems?.length ?? 0) };
  }

  /** Keeps a job's id in the address and beside the draft, so that a reload finds it. */
  private ran(): void {
    const { job, activity } = this.runner;
    if (job ? job.id !== this.job : activity.is !== "following" && this.job !== undefined) {
      this.job = job?.id;
      setAddress(this.draft.game, job ? { job: job.id, request: undefined } : { job: undefined });
      if (!this.shelf.copy || fragment().has("copy")) this.save();
    }
    this.redraw();
  }
}
