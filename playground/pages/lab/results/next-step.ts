/** One sentence above the report, and the button for what a designer would do next. */

import { html, type TemplateResult } from "lit";
import { pluralize } from "../../../../src/domain/core/text.ts";
import type { PlayedTuning } from "../../../../src/domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../../../../src/domain/tournament-result.ts";
import { isTuning } from "../../../../src/formats/report/report.ts";
import { button } from "../editors/controls.ts";
import type { Lab } from "../lab.ts";
import { rulesWarning } from "../model/changes.ts";
import { isOfGuess, kept, LISTS, reverted, withRules, withSettings } from "../model/draft.ts";
import { withTuning } from "../model/opening.ts";
import { difference } from "../model/values.ts";
import { downloadSheets } from "../sheets/files.ts";

type Action = readonly [text: string, act: () => void];

/** The first action is the one that is recommended. */
function step(headline: string, more: string, ...actions: Action[]): TemplateResult {
  return html`<div class="step line">
    <p><b>${headline}</b> ${more}</p>
    <div class="line">${actions.map(([text, act], index) => button(text, act, index === 0 ? "button primary" : "button"))}</div>
  </div>`;
}

function afterTuning(lab: Lab, tuning: PlayedTuning): TemplateResult {
  const widen: Action = ["Let it change more", () => lab.show("goals", ".ticks input")];
  const apply = (): void =>
    lab.editAndRun(withTuning(lab.draft, tuning), `Applied ${pluralize(tuning.edits.length, "edit")}.`);
  if (tuning.edits.length === 0) {
    return tuning.found
      ? step("Nothing needs to change.", "", ["Back to the report", () => lab.ask("run")])
      : step("Tuning found nothing better.", "", widen);
  }
  const accept: Action = ["Apply the edits", apply];
  if (tuning.found) return step(`${pluralize(tuning.edits.length, "edit")} will meet your bands.`, "", accept);
  return tuning.after.bands.verdict === "undecided"
    ? step("These edits may meet your bands.", "A longer run will tell.", accept, widen)
    : step("Nothing that was tried meets every band.", "The closest is below.", widen, accept);
}

function downloads(lab: Lab): Action[] {
  return LISTS.filter((list) =>
    lab.draft[list].rows.some(
      ({ now, was, kept, read = was }) =>
        !read || (kept && lab.draft[list].sheets.length === 0) || Object.keys(difference(read, now)).length > 0,
    ),
  ).map((list) => [`Download the edited ${list}`, () => downloadSheets(lab, list)]);
}

function afterTournament(
  lab: Lab,
  { patch, bands, suggestions = [], rounds, request }: PlayedTournament,
): TemplateResult {
  if (patch) {
    return step(
      "This is what your changes do.",
      "Both games were played on the same deals.",
      ["Keep the changes", () => lab.editAndRun(kept(lab.draft), "Kept the changes.")],
      ["Discard them", () => lab.editAndRun(reverted(lab.draft), "Discarded the changes.")],
    );
  }
  if (lab.draft.provisional && request.notes?.some(isOfGuess)) {
    return step(
      "These rules are only a first guess.",
      "Type your game's own before you trust the report.",
      ["Edit the formula", () => lab.show("rules", "textarea")],
      ["They are right", () => lab.editAndRun(withRules(lab.draft, {}))],
    );
  }
  const remedies = suggestions.slice(0, 1).map(({ about, config }): Action => {
    const attempt = (): void => {
      lab.editRules(config, "Changed the rules.");
      lab.ask("compare");
    };
    return [`Try ${about}`, attempt];
  });
  const setGoal: Action = ["Set a goal", () => lab.show("goals", ".controls input")];
  if (!bands) return step("What would be fair enough?", "", setGoal, ...remedies);
  if (bands.verdict === "outside") {
    return step(
      "The game is outside your bands.",
      "Edit a cell, or let the tuner search.",
      ["Find a fix", () => lab.ask("tune")],
      ...remedies,
    );
  }
  if (bands.verdict === "undecided" && request.rounds !== "exact") {
    const longer = (): void => lab.editAndRun(withSettings(lab.draft, { rounds: rounds * 10, precision: undefined }));
    return step("Too close to call.", "", ["Play ten times the rounds", longer], ...downloads(lab));
  }
  return step("The game is inside your bands.", rulesWarning(lab.game, lab.draft), ...downloads(lab));
}

export function nextStep(lab: Lab): TemplateResult {
  const { errors, changes, report, battles } = lab;
  const shown = report?.result;
  const run: Action = ["Run it", () => lab.ask("run")];
  // A draft may name an option that its game's code no longer has, and that has no box to show an error in.
  const lost = lab.review.problems.find(({ detail }) => detail.startsWith("Unknown field"));
  const cause = lost ? `${lost.detail} ` : "";
  if (errors > 0)
    return step(
      `${pluralize(errors, "thing")} to settle before a run.`,
      `${cause}${shown ? "The report below is of an earlier version." : ""}`,
      ["Show me", lab.showErrors],
    );
  if (!shown) return step("Ready to run.", battles ? `It is up to ${pluralize(battles, "battle")}.` : "", run);
  const again = (): void => lab.ask(report.question);
  if (lab.isCurrent(report)) {
    const isUnfinished = report.job && report.job.status !== "done";
    if (isUnfinished) return step("These estimates are from a job that did not finish.", "", ["Run it again", again]);
    return isTuning(shown) ? afterTuning(lab, shown) : afterTournament(lab, shown);
  }
  if (isTuning(shown))
    return step("The game or its goals have changed since this tuning.", "", ["Tune again", again], run);
  const compare: Action[] = changes.length > 0 ? [["Try it as a patch", () => lab.ask("compare")]] : [];
  return step("The game has changed since this report.", "", ...compare, run);
}
