/** What the run is doing: waiting, a job's progress, a request for a token, or a failure. */

import { html, nothing, type TemplateResult } from "lit";
import { formatNumber, formatPercent, pluralize } from "../../../../src/domain/core/text.ts";
import type { JobSummary } from "../../../../worker/jobs/status.ts";
import { ApiError } from "../../../elements/api.ts";
import { submitted } from "../editors/form.ts";
import type { Lab } from "../lab.ts";
import type { Runner } from "../runner.ts";
import { nextStep } from "./next-step.ts";

const WAITING = {
  running: "Playing the tournament…",
  tuning: "Searching for the smallest change that meets the bands…",
  starting: "This is too large for one request, so it is starting as a job…",
};

function tokenForm(runner: Runner, refused: boolean): TemplateResult {
  return html`<form class="step line" @submit=${submitted("token", (token) => runner.answer(token))}>
    <p role="alert"><b>${refused ? "That token was refused." : "This server needs its token to start or cancel a job."}</b>
      It is the Worker's EVENMATCH_TOKEN secret, and is forgotten when you leave this page.</p>
    <input class="field" type="password" name="token" aria-label="Token" autocomplete="off" required pattern="[ -~]+">
    <button class="button primary">Continue</button>
  </form>`;
}

function jobBar({ runner, report }: Lab, offline: boolean): TemplateResult {
  const { done = 0, total = 1 } = runner.job?.progress ?? {};
  const count = runner.job
    ? `${formatPercent(done / total, 0)}: ${formatNumber(done)} of ${pluralize(total, "round")}.`
    : "";
  const remark = offline
    ? "The server is not answering. Trying again…"
    : "You can close this page, and come back by its link.";
  return html`<div class="step line">
    <p><b>Running as a job.</b> ${runner.job?.warning} <span aria-live="off">${count}</span> <small>${remark}${report ? " Below are the estimates so far." : ""}</small></p>
    <button class="button" ?disabled=${!runner.job} @click=${() => runner.cancel()}>Cancel</button>
    <progress aria-label="Rounds played" max=${total} value=${done}></progress>
    ${runner.refusal ? html`<p class="error" role="alert">${runner.refusal}</p>` : nothing}
  </div>`;
}

function stopped({ status, progress, error }: JobSummary): TemplateResult {
  return html`<div class="step line" role="alert"><p>
    <b>The job ${status === "failed" ? "failed" : "was cancelled"}</b> after ${formatNumber(progress.done)} of
    ${pluralize(progress.total, "round")}. ${error}
  </p></div>`;
}

function failure(lab: Lab, error: Error): TemplateResult {
  const causes =
    error instanceof ApiError && error.errors.length > 0 ? error.errors : [{ pointer: "", detail: error.message }];
  const place = (pointer: string): string => (pointer ? `${pointer.slice(1).replaceAll("/", " › ")}: ` : "");
  return html`<div class="step bad line" role="alert">
    <p><b>That did not run.</b> ${causes.map(({ pointer, detail }) => html`<span class="cause">${place(pointer)}${detail}</span>`)}</p>
    <button class="button" @click=${() => lab.ask(lab.question)}>Try again</button>
  </div>`;
}

/** With nothing under way, it is the next step. */
export function progress(lab: Lab): TemplateResult {
  const { runner } = lab;
  const { activity, challenge, job } = runner;
  const asking = challenge ? tokenForm(runner, challenge.refused) : null;
  switch (activity.is) {
    case "following":
      return html`${asking}${jobBar(lab, activity.offline)}`;
    case "failed":
      return html`${failure(lab, activity.error)}${lab.report && !lab.isCurrent(lab.report) ? html`<p class="hint">The report below is of an earlier version.</p>` : nothing}`;
    case "idle":
      return asking ?? html`${job && job.status !== "done" ? stopped(job) : nothing}${nextStep(lab)}`;
    default:
      return html`<div class="step line">
        <p>${WAITING[activity.is]}</p>
        ${runner.committed ? nothing : html`<button class="button" @click=${() => runner.cancel()}>Cancel</button>`}
        <progress aria-label="Working"></progress>
      </div>`;
  }
}
