import { html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import type { TournamentRequest, TournamentResult } from "../../../src/documents.ts";
import type { GameName } from "../../../src/domain/games/index.ts";
import type { PlayedBuilds } from "../../../src/domain/lab/builds/result.ts";
import type { PlayedTuning } from "../../../src/domain/lab/tuning/result.ts";
import { emit } from "../dom.ts";
import type { Presenter } from "./presenter.ts";

type Shown = TournamentResult<GameName> | PlayedTuning | PlayedBuilds;

const NO_SCRIPT = "The report's script could not be loaded.";

/**
 * Shows the result of a tournament, a tuning or a search for builds: the findings, then charts, each with its table.
 *
 * @tag evenmatch-report
 * @fires {CustomEvent<{result: TournamentResult}>} evenmatch-load - A result is on show.
 * @fires {CustomEvent<{request: BattleRequest}>} evenmatch-example - An example's battle has been opened.
 * @fires {CustomEvent<{message: string, errors: Problem[]}>} evenmatch-error - A result could not be loaded.
 * @slot example - Shown under an example's battle while that is open.
 * @csspart frame - The box around everything.
 * @csspart findings - The conclusions at the top.
 * @csspart notes - What was assumed or left out.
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
  /** `gear`, `duel`, `party`, `castles`, `soccer`, or any other game that the API has. */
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
  /** Sentences on what the sheets behind the request left unused, or assumed. They are shown under the findings. */
  @property({ attribute: false }) notes?: readonly string[];

  @state() private presenter?: Presenter;
  @state() private failed = false;
  private held?: Shown;

  /** The result on show. Set a saved one to show it without running it again. */
  @property({ attribute: false })
  get result(): Shown | undefined {
    return this.held;
  }

  set result(result: Shown | undefined) {
    this.held = result;
    // Here, since Lit sees no change where the result on show is set again.
    if (result && this.presenter?.loader.busy) this.presenter.loader.cancel();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.loadPresenter();
  }

  private loadPresenter(): void {
    this.failed = false;
    import("./presenter.ts").then(
      ({ Presenter }) => (this.presenter ??= new Presenter(this)),
      () => {
        this.failed = true;
        emit(this, "error", { message: NO_SCRIPT, errors: [] });
      },
    );
  }

  protected override render(): unknown {
    if (this.presenter) return this.presenter.render();
    if (!this.failed) return nothing;
    return html`<p part="notice" role="alert">
      ${NO_SCRIPT} <button part="button" @click=${this.loadPresenter}>Try again</button>
    </p>`;
  }
}
