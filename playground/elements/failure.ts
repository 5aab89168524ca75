/** How both elements tell of a failure: on the page, and in their error event. */
import { html, type TemplateResult } from "lit";
import type { Problem } from "../../src/domain/core/errors.ts";
import { ApiError } from "./api.ts";
import { emit } from "./dom.ts";

function problemsIn(error: Error): readonly Problem[] {
  return error instanceof ApiError ? error.errors : [];
}

export function emitFailure(from: EventTarget, error: Error): void {
  emit(from, "error", { message: error.message, errors: problemsIn(error) });
}

export function failureNotice(headline: string, error: Error, retry: (event: Event) => void): TemplateResult {
  const causes = problemsIn(error).map(({ pointer, detail }) => html`<li><code>${pointer}</code> ${detail}</li>`);
  return html`<div class="notice" part="notice" role="alert">
    <strong>${headline}</strong>
    ${causes.length > 0 ? html`<ul>${causes}</ul>` : html`<p>${error.message}</p>`}
    <button class="button" part="button" @click=${retry}>Try again</button>
  </div>`;
}
