/** The box above the report: what the run is doing, or else one sentence and the button for what a designer would do next. */
import { html, nothing, type TemplateResult } from "lit";
import { OPTION, withEdits } from "../../../../src/domain/core/cells.ts";
import { PLAYERS } from "../../../../src/domain/core/lists.ts";
import { formatList, formatPercent, pluralize } from "../../../../src/domain/core/text.ts";
import type { PlayedBuilds } from "../../../../src/domain/lab/builds/result.ts";
import { possessive } from "../../../../src/domain/lab/findings/phrases.ts";
import type { PlayedTuning } from "../../../../src/domain/lab/tuning/result.ts";
import { progressText } from "../../../../src/domain/plan.ts";
import type { PlayedTournament } from "../../../../src/domain/tournament-result.ts";
import {
  confirmed,
  kept,
  reverted,
  withAdded,
  withRules,
  withSettings,
} from "../../../../src/formats/project/draft.ts";
import { editedParts } from "../../../../src/formats/project/write.ts";
import { isBuilds, isTuning } from "../../../../src/formats/report/report.ts";
import { ApiError } from "../../../elements/api.ts";
import { type Actions, button } from "../editors/controls.ts";
import { bar, submitted } from "../editors/form.ts";
import type { Lab } from "../lab.ts";
import { rulesWarning } from "../model/changes.ts";
import { withTuning } from "../model/opening.ts";
import { isSearch, type Question, variesIn } from "../model/requests.ts";
import { inTermsOfBoxes, labelOf } from "../model/wording.ts";
import { downloadSheets } from "../sheets/files.ts";
import { unplacedError } from "../tabs.ts";

const SEARCH_ADVICE = "Edit a cell, or let the tuner search.";

function step(headline: string, more: string, ...actions: Actions[]): TemplateResult {
  return bar(html`<b>${headline}</b> ${more}`, Object.assign({}, ...actions));
}

const asking = (lab: Lab, text: string, question: Question): Actions => ({ [text]: () => lab.ask(question) });
const findFix = (lab: Lab): Actions => asking(lab, "Find a fix", "tune");
const setGoal = (lab: Lab): Actions => ({ "Set a goal": () => lab.show("goals", ".controls input") });

function downloads(lab: Lab): Actions {
  const { length } = editedParts(lab.draft, lab.opened.now);
  return length > 0 ? { [`Download the edited ${length > 1 ? "files" : "file"}`]: () => downloadSheets(lab) } : {};
}

function afterTuning(lab: Lab, tuning: PlayedTuning): TemplateResult {
  const edits = pluralize(tuning.edits.length, "edit");
  const widen = { "Let it change more": () => lab.show("goals", ".ticks input") };
  const apply = { "Apply the edits": () => lab.editAndRun(withTuning(lab.opened, tuning), `Applied ${edits}.`) };
  if (tuning.edits.length === 0) {
    return tuning.found
      ? step("Nothing needs to change.", "", asking(lab, "Back to the report", "run"))
      : step("Tuning found nothing better.", "", widen);
  }
  if (tuning.found) return step(`${edits} will meet your bands.`, "", apply);
  return tuning.after.bands.verdict === "undecided"
    ? step("These edits may meet your bands.", "A longer run will tell.", apply, widen)
    : step("Nothing that was tried meets every band.", "The closest is below.", widen, apply);
}

function afterBuilds(lab: Lab, { bands }: PlayedBuilds): TemplateResult {
  if (!bands) return step("How strong may the best build be?", "", setGoal(lab));
  if (bands.verdict === "inside") return step("The best builds are inside your band.", "", downloads(lab));
  const where = bands.verdict === "outside" ? "outside" : "at the edge of";
  return step(`A best build is ${where} your band.`, SEARCH_ADVICE, findFix(lab));
}

/** Makes an entrant of any build that a search found. */
export function buildAdder(lab: Lab, { best, equilibrium = [] }: PlayedBuilds): TemplateResult {
  const builds = [...best, ...(equilibrium.length > 1 ? equilibrium : [])];
  const add = (chosen: string): void => {
    const { player } = builds[Number(chosen)];
    lab.edit(withAdded(lab.draft, PLAYERS, { ...player }), `Added ${player.name} as an entrant.`);
    lab.show(PLAYERS);
  };
  return html`<form class="build-adder line" @submit=${submitted("build", add)}>
    <select class="field" name="build" aria-label="Build to add">
      ${builds.map(({ player, about }, at) => html`<option value=${at}>${player.name}: ${about}</option>`)}
    </select>
    <button class="button">Add as an entrant</button>
  </form>`;
}

/** It names the cells of the likeliest one. */
function afterSlip(lab: Lab, { request, bands, suspects = [] }: PlayedTournament): TemplateResult {
  const slip = suspects.filter(({ why }) => why === suspects[0].why).map((each) => ({ ...each, to: each.suggested }));
  const meant = formatList(slip.map(({ to }) => String(to)));
  const cells = formatList(
    slip.map(({ kind, name, field }) => (kind === OPTION ? "" : `${possessive(name)} `) + field),
  );
  const tuned = withEdits(lab.game.fields, request, slip);
  const repair = (): void => lab.editAndRun(withTuning(lab.opened, { request, tuned }), `Set ${cells} to ${meant}.`);
  const search = bands?.verdict === "outside" ? findFix(lab) : {};
  return step(`Check ${cells}.`, "It looks like a slip.", { [`Use ${meant}`]: repair }, search, downloads(lab));
}

function afterGuess(lab: Lab, withheld: string, question?: Question): TemplateResult {
  return step("These rules are only a first guess.", `${withheld} until you type your game's own or confirm these.`, {
    "Edit the formula": () => lab.show("rules", ".code"),
    "They are right": () => lab.editAndRun(confirmed(lab.opened), undefined, question),
  });
}

function afterTournament(lab: Lab, played: PlayedTournament): TemplateResult {
  const { patch, bands, suspects = [], suggestions: [suggestion] = [], rounds, request } = played;
  if (patch) {
    return step("This is what your changes do.", "Both games were played on the same deals.", {
      "Keep the changes": () => lab.editAndRun(kept(lab.draft), "Kept the changes."),
      "Discard them": () => lab.editAndRun(reverted(lab.draft), "Discarded the changes."),
    });
  }
  if (lab.opened.now.request.guess) return afterGuess(lab, "The report is a preview, and judges nothing");
  if (suspects.length > 0) return afterSlip(lab, played);
  const attempt = (): void => lab.editAndRun(withRules(lab.opened, suggestion.config), "Changed the rules.", "compare");
  const remedy = suggestion ? { [`Try ${suggestion.about}`]: attempt } : {};
  const search = asking(lab, "Find the best builds", "builds");
  const offer = request.effects && variesIn(lab.opened).length > 0 ? search : {};
  if (!bands) return step("What would be fair enough?", "", setGoal(lab), remedy, offer);
  if (bands.verdict === "outside") return step("The game is outside your bands.", SEARCH_ADVICE, findFix(lab), remedy);
  if (request.bands?.buildScore) return step("The best build is still to be checked.", "", search, downloads(lab));
  if (bands.verdict === "undecided" && request.rounds !== "exact") {
    const longer = (): void => lab.editAndRun(withSettings(lab.draft, { rounds: rounds * 10, precision: undefined }));
    return step("Too close to call.", "", { "Play ten times the rounds": longer }, downloads(lab));
  }
  return step("The game is inside your bands.", rulesWarning(lab.opened), downloads(lab));
}

function nextStep(lab: Lab): TemplateResult {
  const { errors, changes, report, battles } = lab;
  const run = asking(lab, "Run it", "run");
  if (errors > 0) {
    const more = [unplacedError(lab), report && "The report below is of an earlier version."].join(" ");
    return step(`${pluralize(errors, "thing")} to settle before a run.`, more, { "Show me": lab.showErrors });
  }
  if (!report) return step("Ready to run.", battles ? `It is up to ${pluralize(battles, "battle")}.` : "", run);
  const { result, job, question } = report;
  const again = (text: string): Actions => asking(lab, text, question);
  if (lab.isCurrent(report)) {
    const isUnfinished = job && job.status !== "done";
    if (isUnfinished) return step("These estimates are from a job that did not finish.", "", again("Run it again"));
    if (isBuilds(result)) return afterBuilds(lab, result);
    return isTuning(result) ? afterTuning(lab, result) : afterTournament(lab, result);
  }
  if (isBuilds(result)) return step("The game has changed since this search.", "", again("Search again"), run);
  if (isTuning(result))
    return step("The game or its goals have changed since this tuning.", "", again("Tune again"), run);
  const compare = changes.length > 0 ? asking(lab, "Try it as a patch", "compare") : {};
  return step("The game has changed since this report.", "", compare, run);
}

const WAITING = {
  running: "Playing the tournament…",
  tune: "Searching for the smallest change that meets the bands…",
  builds: "Searching for the best builds…",
  starting: "Starting a job…",
};

function tokenForm({ runner }: Lab): TemplateResult {
  return html`<form class="step line" @submit=${submitted("token", (token) => runner.answer(token))}>
    <p role="alert"><b>${runner.challenge?.refused ? "That token was refused." : "This server needs its token to start or cancel a job."}</b>
      It is the Worker's EVENMATCH_TOKEN secret, and is forgotten when you leave this page.</p>
    <input class="field" type="password" name="token" aria-label="Token" autocomplete="off" required pattern="[ -~]+">
    <button class="button primary">Continue</button>
  </form>`;
}

function jobBar({ runner, report }: Lab): TemplateResult {
  const { kind, warning, progress: { done = 0, total = 1 } = {} } = runner.job ?? {};
  const sought = kind === "builds" ? "the best builds" : "the smallest change";
  const count = kind && `${formatPercent(done / total, 0)}: ${progressText(kind, { done, total })}.`;
  const remark =
    runner.activity === "offline"
      ? "The server is not answering. Trying again…"
      : "You can close this page, and come back by its link.";
  return html`<div class="step line">
    <p><b>${isSearch(kind) ? `Searching for ${sought}, which may end early.` : "Running as a job."}</b> ${warning} <span aria-live="off">${count}</span> <small>${remark}${report ? " Below are the estimates so far." : ""}</small></p>
    <button class="button" ?disabled=${!runner.job} @click=${() => runner.cancel()}>Cancel</button>
    <progress aria-label=${isSearch(kind) ? "Work done" : "Rounds played"} max=${total} value=${done}></progress>
    ${runner.refusal ? html`<p class="error" role="alert">${runner.refusal}</p>` : nothing}
  </div>`;
}

function failed(lab: Lab, error: Error): TemplateResult {
  const problems = error instanceof ApiError ? error.errors : [];
  if (problems[0]?.pointer === "/guess") return afterGuess(lab, "Nothing is searched", lab.runner.question);
  const causes = (problems.length > 0 ? problems : [{ pointer: "", detail: error.message }]).map((problem) => {
    const place = problem.pointer.split("/").slice(1).map(labelOf).join(" › ");
    return html`<span class="cause">${place && `${place}: `}${inTermsOfBoxes(lab.opened, problem).detail}</span>`;
  });
  const retry = { "Try again": () => lab.ask(lab.runner.question) };
  return html`${bar(html`<b>That did not run.</b> ${causes}`, retry, "bad", "alert")}
    ${lab.report && !lab.isCurrent(lab.report) ? html`<p class="hint">The report below is of an earlier version.</p>` : nothing}`;
}

/** With nothing under way, it is the next step. */
export function progress(lab: Lab): unknown {
  const { runner } = lab;
  const { activity, challenge, job, failure } = runner;
  if (activity === "following" || activity === "offline") return [challenge && tokenForm(lab), jobBar(lab)];
  if (activity !== "idle") {
    return html`<div class="step line">
      <p>${WAITING[activity]}</p>
      ${runner.committed ? nothing : button("Cancel", () => runner.cancel())}
      <progress aria-label="Working"></progress>
    </div>`;
  }
  if (failure) return failed(lab, failure);
  if (challenge) return tokenForm(lab);
  if (!job || job.status === "done") return nextStep(lab);
  const fate = job.status === "failed" ? "failed" : "was cancelled";
  const text = html`<b>The job ${fate}</b> after ${progressText(job.kind, job.progress)}. ${job.error}`;
  return [bar(text, {}, "", "alert"), nextStep(lab)];
}
