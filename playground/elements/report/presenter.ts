/** All that `<evenmatch-report>` does. It is loaded on first use, so that a page of battles carries no charts. */
import { adoptStyles, css, html, type ReactiveController, type ReactiveElement, type TemplateResult } from "lit";
import { drawReport, type Reported } from "../../../src/formats/report/report.ts";
import { reportStyles } from "../../../src/formats/report/styles.ts";
import { tokens } from "../../../src/formats/theme.ts";
import { apiUrl, fetchJson, post } from "../api.ts";
import { controls } from "../controls.ts";
import { emit } from "../dom.ts";
import { emitFailure, failureNotice, frameStyles } from "../frame.ts";
import { Loader } from "../loader.ts";
import { LiveTarget } from "./live-target.ts";

const styles = css`
  .frame { padding: clamp(12px, 3.5%, 28px); font: 15px / 1.45 var(--font); }
  .frame[aria-busy="true"] { border-style: dashed; cursor: progress; }
  .frame[aria-busy="true"] > :not(.notice) { opacity: 0.5; }
  .notice { min-height: 200px; }
  .choice { display: block; margin-block: 0.4em 0.75em; }
  .examples { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 16em), 1fr)); gap: 10px; margin-top: 0.6em; }
  .examples .button { justify-content: start; padding-block: 0.4em; line-height: 1.25; text-align: start; overflow-wrap: anywhere; }
  .examples small { display: block; font-weight: 400; }
  .watched { display: grid; grid-template-columns: 100%; gap: 10px; margin-top: 1em; }
`;

/** The report element, as its presenter sees it. */
interface Host extends ReactiveElement {
  readonly game?: string;
  readonly seed?: string;
  readonly rounds?: string;
  readonly api?: string;
  readonly src?: string;
  readonly request?: object;
  readonly notes?: readonly string[];
  result: { readonly request: object } | undefined;
}

/** A saved result, or a job's, is shown as it is. A request is run, with the attributes overriding its fields. */
async function resultFrom(element: Host, signal: AbortSignal): Promise<Reported> {
  const { api, src, game, seed, rounds } = element;
  const document = element.request ?? (src ? Object(await fetchJson(src, { signal })) : {});
  if ("findings" in document) return document;
  if ("progress" in document) {
    const result = document.result ?? document.estimate;
    if (result && document.status !== "failed") return result;
    throw new Error(`The job has no result. Its status is ${document.status}. ${document.error ?? ""}`.trimEnd());
  }
  if ("request" in document)
    throw new Error("Expected the result of a tournament or a tuning, but it has no findings.");
  const overrides = Object.entries({ game, seed, rounds: Number(rounds) || rounds }).filter(([, value]) => value);
  return post(apiUrl(api, "/v1/tournaments"), { ...document, ...Object.fromEntries(overrides) }, { signal });
}

const LOADING = html`<div class="notice muted" part="notice" role="status">Playing the tournament…</div>`;

export class Presenter implements ReactiveController {
  readonly loader = new Loader(this.host);
  private readonly target = new LiveTarget(this.host);
  /** The host's properties as they were at its last update. */
  private sources: readonly unknown[] = [];
  private shown?: object;
  /** The latest result that the element loaded, as against one that it was given. */
  private loaded?: object;
  private asked?: string;

  constructor(private readonly host: Host) {
    adoptStyles(host.renderRoot as ShadowRoot, [tokens, controls, reportStyles, frameStyles, styles]);
    host.addController(this);
  }

  hostUpdate(): void {
    const { game, seed, rounds, api, src, request, result } = this.host;
    const sources = [game, seed, rounds, api, src, request];
    const moved = this.sources.length === 0 || sources.some((source, index) => source !== this.sources[index]);
    this.sources = sources;
    if (result && result !== this.shown) this.show(result);
    else if (moved || result !== this.shown) this.load();
    this.shown = result;
  }

  render(): TemplateResult {
    const content = this.content();
    return html`<div class="frame" part="frame" lang="en" aria-busy=${this.loader.busy}>${content}</div>`;
  }

  private show(result: { readonly request: object }): void {
    this.loader.cancel();
    // After the update, which may find it broken, and so that a listener's own changes to the element start another.
    this.host.updateComplete.then(() => this.loader.error ?? emit(this.host, "load", { result }));
    // A running job's estimates are results of one request, and its examples hold from one to the next.
    const asked = JSON.stringify(result.request);
    if (asked !== this.asked) this.target.closeExample();
    this.asked = asked;
  }

  private load(): void {
    const { host } = this;
    this.loader.load(
      (signal) => resultFrom(host, signal),
      (result) => {
        host.result = this.loaded = result;
        this.shown = undefined;
      },
      (error) => {
        host.result = this.shown = undefined;
        this.fail(error);
      },
    );
  }

  /** A given result is drawn again, since the attributes would ask for some other tournament. */
  private retry(): void {
    if (this.shown && this.shown !== this.loaded) this.shown = undefined;
    else this.load();
    this.host.requestUpdate();
  }

  private fail(error: Error): void {
    this.loader.error = error;
    queueMicrotask(() => emitFailure(this.host, error));
  }

  private content(): TemplateResult {
    const { error, busy } = this.loader;
    if (error) return failureNotice("This report could not be shown", error, () => this.retry());
    if (!this.shown) return LOADING;
    try {
      return drawReport(this.shown as Reported, this.target, this.host.notes);
    } catch (cause) {
      // Its fault has been told, and another result is on its way.
      if (busy) return LOADING;
      this.fail(new Error("Expected the result of a tournament or a tuning, but parts of it are missing.", { cause }));
      return this.content();
    }
  }
}
