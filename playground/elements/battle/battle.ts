import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";
import type { BattleRequest, BattleResult } from "../../../src/documents.ts";
import type { GameName } from "../../../src/domain/games/index.ts";
import { tokens } from "../../../src/formats/theme.ts";
import { controls } from "../controls.ts";
import { failureNotice, frameStyles } from "../frame.ts";
import { bar, barStyles } from "./bar.ts";
import { Session } from "./session.ts";

/** A change to any of these asks for another battle. */
const SOURCES = ["game", "seed", "round", "seats", "bots", "api", "src", "request"];

const styles = css`
  .frame { position: relative; isolation: isolate; overflow: clip; font: 14px / 1.35 var(--font); }
  .stage > * { display: block; }
  .notice { padding: 20px; }
  .notice:first-of-type { min-height: min(420px, 100cqi); }
  .bar + .notice { position: sticky; bottom: 0; z-index: 9; border-top: 2px solid var(--edge); background: var(--card); }
  .waiting {
    position: sticky; bottom: 0; z-index: 9; display: flex; align-items: center; justify-content: center; gap: 12px;
    padding: 8px 12px; border-top: 2px solid var(--edge); background: var(--card); font-weight: 600; cursor: progress;
  }
`;

/**
 * Shows or plays one battle of any game.
 *
 * @tag evenmatch-battle
 * @fires {CustomEvent<{result: BattleResult}>} evenmatch-load - A battle has arrived, also after each move of a person.
 * @fires {CustomEvent<{step: number, steps: number}>} evenmatch-step - The playhead has moved.
 * @fires {CustomEvent<{result: BattleResult}>} evenmatch-end - The playhead has reached the end of a finished battle.
 * @fires {CustomEvent<{seat: number}>} evenmatch-goal - Soccer: play has come to a goal.
 * @fires {CustomEvent<{message: string, errors: Problem[]}>} evenmatch-error - A battle could not be loaded.
 * @csspart frame - The box around everything.
 * @csspart stage - The game's view.
 * @csspart bar - The strip that holds the controls and the seats.
 * @csspart controls - Play, step, scrub and undo.
 * @csspart button - Each button of the controls.
 * @csspart seats - The choice of who sits in each seat.
 * @csspart notice - The loading or error message.
 * @csspart scene - Gear, the duel and the party: the characters.
 * @csspart sheet - Gear, the duel and the party: each character's stats and gear.
 * @csspart health - The duel and the party: each health bar.
 * @csspart caption - Gear, the duel and the party: what has just happened, and why.
 * @csspart pool - Gear: the items to pick from.
 * @csspart item - Gear: each item's card.
 * @csspart result - Gear, the duel, the party and soccer: the winner's card.
 * @csspart board - Castles: the 3D or flat board.
 * @csspart headline - Castles and other games: who is to move, or who won.
 * @csspart scores - Castles: each player's castles and knights.
 * @csspart inspector - Castles: the strengths on the tile pointed at.
 * @csspart log - Castles and other games: the log of events.
 * @csspart menu - Castles: the menu of materials.
 * @csspart scoreboard - Soccer: the names, the score and the clock.
 * @csspart pitch - Soccer: the field of play.
 * @csspart stick - Soccer: each touch stick.
 * @csspart moves - The party and other games: the buttons for the legal moves.
 * @csspart state - Other games: the state.
 * @cssprop --evenmatch-paper - The background behind cards.
 * @cssprop --evenmatch-card - The background of the frame, cards and controls.
 * @cssprop --evenmatch-ink - Text and outlines.
 * @cssprop --evenmatch-muted - Secondary text.
 * @cssprop --evenmatch-accent - The main button and highlights. Dark text is drawn on it.
 * @cssprop --evenmatch-seat-0 - The colour of seat 0.
 * @cssprop --evenmatch-seat-1 - The colour of seat 1.
 * @cssprop --evenmatch-seat-2 - The colour of seat 2.
 * @cssprop --evenmatch-seat-3 - The colour of seat 3.
 * @cssprop --evenmatch-font - The font family of text.
 * @cssprop --evenmatch-display-font - The font family of names and headings.
 * @cssprop --evenmatch-radius - The radius of the frame's corners.
 */
export class EvenmatchBattle extends LitElement {
  static override styles = [tokens, controls, frameStyles, styles, barStyles];

  /** `gear`, `duel`, `party`, `castles`, `soccer`, or any other game that the API has. */
  @property() game?: string;
  /** Decides all chance. Drawn at random when missing. */
  @property() seed?: string;
  /** Which of the seed's deals to play. */
  @property({ type: Number }) round?: number;
  /** The number of players. */
  @property({ type: Number }) seats?: number;
  /** A bot's name or `person` for each seat, with commas between. */
  @property() bots?: string;
  /** The API's address. Defaults to the origin that served the script. */
  @property() api?: string;
  /** The address of a saved battle request or result. */
  @property() src?: string;
  /** Starts playing once loaded, unless the user asks for reduced motion. */
  @property({ type: Boolean }) autoplay = false;
  /** Castles: the address of a `.m` mesh for the knights. */
  @property() knight?: string;
  /** Castles: the address of a `.m` mesh for the castles. */
  @property() castle?: string;
  /** Castles: the address of an image for the board. */
  @property() texture?: string;
  /** Castles: draws the flat board, without WebGL. */
  @property({ type: Boolean }) flat = false;
  /** A battle request. The attributes override its fields. */
  @property({ attribute: false }) request?: { [Name in GameName]: BattleRequest<Name> }[GameName];

  private readonly session: Session = new Session(this);
  /** A result that was set, and is still to be opened. */
  private given?: BattleResult<GameName>;

  /** The battle on show. Set a saved result to show it without playing it again. */
  @property({ attribute: false })
  get result(): BattleResult<GameName> | undefined {
    return this.given ?? (this.session.shown?.battle as BattleResult<GameName> | undefined);
  }

  set result(result: BattleResult<GameName> | undefined) {
    if (result === this.result && !this.session.opening) return;
    this.given = result;
    // Lit sees no change where the battle on show is set again, to call off another.
    this.requestUpdate();
  }

  /** The request that replays the battle on show, with every move so far, even those of live play. */
  get replay(): BattleRequest<GameName> | undefined {
    const { shown } = this.session;
    if (!shown) return undefined;
    const { battle, view } = shown;
    const moves = view.live && view.hasUpdated && view.model.battle === battle ? view.movesPlayed() : battle.moves;
    return { ...battle.request, moves } as BattleRequest<GameName>;
  }

  /** Whether another battle is on its way. */
  get loading(): boolean {
    return this.currentSession().opening;
  }

  /** How many steps of the battle are on show: moves, strikes in a duel, or ticks in soccer. */
  get step(): number {
    return this.session.step;
  }

  /** How many steps the battle has so far. */
  get steps(): number {
    return this.session.steps;
  }

  get playing(): boolean {
    return this.session.playing;
  }

  /** Plays on from the playhead, or from the start when the battle is over. */
  play(): void {
    this.currentSession().setPlaying(true);
  }

  pause(): void {
    this.currentSession().setPlaying(false);
  }

  /** Shows the position after `step` steps. `Infinity` is the end. */
  seek(step: number): void {
    this.currentSession().seek(step);
  }

  /** Takes in the properties that have just been set, so that a call applies to the battle they ask for. */
  private currentSession(): Session {
    this.performUpdate();
    return this.session;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { given } = this;
    this.given = undefined;
    if (given || !this.hasUpdated || SOURCES.some((name) => changed.has(name))) this.session.openSource(given);
  }

  private retry({ target }: Event): void {
    // The button is about to go, and the keyboard would lose its place.
    (target as Element).closest<HTMLElement>(".frame")?.focus({ preventScroll: true });
    this.session.loader.retry?.();
  }

  protected override render(): TemplateResult {
    const { session } = this;
    const { shown } = session;
    const { error, busy, isSlow } = session.loader;
    const waiting = html`<div class="waiting" part="notice">
      Still waiting for the server… <button class="button" part="button" @click=${this.retry}>Ask again</button>
    </div>`;
    return html`<div class="frame" part="frame" lang="en" tabindex="-1" aria-busy=${busy}>
      ${shown && html`<div class="stage" part="stage" @click=${session.doubleClickGuard}>${shown.view}</div>${bar(session, shown)}`}
      ${error && failureNotice("This battle could not be played", error, this.retry)}
      ${shown || error ? nothing : html`<div class="notice muted" part="notice">Setting the table…</div>`}
      ${busy && isSlow ? waiting : nothing}
      <span class="unseen" role="status">${session.announcement}</span>
    </div>`;
  }
}
