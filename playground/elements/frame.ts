/** What both elements have around their content: a box, and word of a failure, in it and in their error event. */
import { css, html, type TemplateResult } from "lit";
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

/** The box shuts out the host page's inherited styles. */
export const frameStyles = css`
  /* A size container has no width of its own. So where the page shrinks to fit, this track asks for 0 to 960px. */
  :host { display: grid; grid-template-columns: minmax(0, auto); align-content: start; width: 100%; }
  :host([hidden]) { display: none; }
  .frame {
    all: initial; direction: ltr; color-scheme: inherit; visibility: inherit; pointer-events: inherit;
    container-type: inline-size; contain-intrinsic-inline-size: 960px;
    display: block; border: 2px solid var(--edge); border-radius: var(--radius); background: var(--card); color: var(--ink);
  }
  .notice { display: grid; place-content: center; justify-items: center; gap: 10px; overflow-wrap: anywhere; }
  .notice :is(p, ul) { margin: 0; max-width: 60ch; }
  .notice strong { color: var(--bad); font: 700 18px var(--display); }
`;
