import { html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import type { TournamentRequest, TournamentResult } from "../../../src/documents.ts";
import type { PlayedTuning } from "../../../src/domain/balance/tuning/result.ts";
import type { GameName } from "../../../src/domain/games/index.ts";
import { drawReport, type Reported } from "../../../src/formats/report/report.ts";
import { reportStyles } from "../../../src/formats/report/styles.ts";
import { ApiError } from "../api.ts";
import { emit } from "../dom.ts";
import { controls } from "../styles/controls.ts";
import { tokens } from "../styles/tokens.ts";
import { Screen } from "./screen.ts";
import { resultFrom } from "./source.ts";
import { styles } from "./styles.ts";

const SOURCES = ["game", "seed", "rounds", "api", "src", "request"];

/**
 * Shows the result of a tournament or a tuning: the findings, then charts, each with its table.
 *
 * @tag evenmatch-report
 * @fires {CustomEvent<{result: TournamentResult}>} evenmatch-load - A result is on show.
 * @fires {CustomEvent<{request: BattleRequest}>} evenmatch-example - An example's battle has been opened.
 * @fires {CustomEvent<{message: string, errors: Problem[]}>} evenmatch-error - A result could not be loaded.
 * @slot example - Shown under an example's battle while that is open.
 * @csspart frame - The box around everything.
 * @csspart findings - The conclusions at the top.
 * @csspart section - Each topic.
 * @csspart chart - Each chart.
 * @csspart table - Each table.
 * @csspart button - Each button.
 * @csspart battle - An example's battle.
 * @csspart notice - The loading or error message.
 * @cssprop --evenmatch-card - The background.
 * @cssprop --evenmatch-ink - Text and the fair line.
 * @cssprop --evenmatch-muted - Secondary text.
 * @cssprop --evenmatch-accent - The open example's button. Dark text is drawn on it.
 * @cssprop --evenmatch-seat-0 - Figures below the fair line.
 * @cssprop --evenmatch-seat-1 - Figures above the fair line.
 * @cssprop --evenmatch-font - The font family of text.
 * @cssprop --evenmatch-display-font - The font family of headings.
 * @cssprop --evenmatch-radius - The radius of the frame's corners.
 */
export class EvenmatchReport extends LitElement {
  static override styles = [tokens, controls, reportStyles, styles];

  /** `gear`, `castles` or `soccer`. */
  @property() game?: string;
  /** Decides all chance. Drawn at random when missing. */
  @property() seed?: string;
  /** How many deals to play, or `exact`. */
  @property() rounds?: string;
  /** The API's address. Defaults to the origin that served the script. */
  @property() api?: string;
  /** The address of a saved request or result, or of a finished job. */
  @property() src?: string;
  /** A tournament request. The attributes override its fields. */
  @property({ attribute: false }) request?: { [Name in GameName]: TournamentRequest<Name> }[GameName];
  /** The result on show. Set a saved one to show it without running it again. */
  @property({ attribute: false }) result?: TournamentResult<GameName> | PlayedTuning;

  @state() private error?: Error;

  private readonly screen = new Screen(this);
  private underWay?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.underWay) this.load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.underWay?.abort();
  }

  /** Each load cancels the one before, so a slow answer never replaces a newer one. */
  private async load(): Promise<void> {
    this.underWay?.abort();
    this.underWay = new AbortController();
    const { signal } = this.underWay;
    this.error = undefined;
    this.requestUpdate();
    if (!this.isConnected) return;
    try {
      const result = await resultFrom(this, signal);
      // What the host set in the meantime takes effect first, and cancels this load.
      this.performUpdate();
      if (signal.aborted) return;
      this.result = result as typeof this.result;
      this.requestUpdate("result", undefined);
    } catch (error) {
      if (!signal.aborted) this.fail(error as Error);
    }
  }

  private fail(error: Error): void {
    this.underWay = undefined;
    this.error = error;
    emit(this, "error", { message: error.message, errors: error instanceof ApiError ? error.errors : [] });
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("result") && this.result) {
      this.underWay?.abort();
      this.underWay = undefined;
      this.error = undefined;
      this.screen.closeExample();
    } else if (!this.hasUpdated || SOURCES.some((name) => changed.has(name))) {
      this.load();
    }
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has("result") && this.result && !this.error) emit(this, "load", { result: this.result });
  }

  protected override render(): TemplateResult {
    return html`<div class="frame" part="frame" aria-busy=${this.underWay !== undefined}>${this.content()}</div>`;
  }

  private content(): TemplateResult {
    if (this.error) return this.failure(this.error);
    if (!this.result) return html`<div class="notice muted" part="notice" role="status">Playing the tournament…</div>`;
    try {
      return drawReport(this.result as Reported, this.screen);
    } catch (cause) {
      this.fail(new Error("Expected the result of a tournament or a tuning, but parts of it are missing.", { cause }));
      return this.content();
    }
  }

  private failure(error: Error): TemplateResult {
    const errors = error instanceof ApiError ? error.errors : [];
    const causes = errors.map(({ pointer, detail }) => html`<li><code>${pointer}</code> ${detail}</li>`);
    return html`<div class="notice" part="notice" role="alert">
      <strong>This report could not be shown</strong>
      ${causes.length > 0 ? html`<ul>${causes}</ul>` : html`<p>${error.message}</p>`}
      <button class="button" part="button" @click=${() => this.load()}>Try again</button>
    </div>`;
  }
}
