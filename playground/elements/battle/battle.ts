import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import type { BattleRequest, BattleResult } from "../../../src/documents.ts";
import type { PlayedBattle } from "../../../src/domain/battle/play.ts";
import type { Player } from "../../../src/domain/game.ts";
import type { GameName } from "../../../src/domain/games/index.ts";
import { ApiError, type GameListing } from "../api.ts";
import { emit } from "../dom.ts";
import { controls } from "../styles/controls.ts";
import { tokens } from "../styles/tokens.ts";
import { type Fetch, Loader, type Shown } from "./loader.ts";
import { Playhead } from "./playhead.ts";
import { Presence } from "./presence.ts";
import { seating } from "./seating.ts";
import { battleFrom, type Draft, listingOf, playBattle, savedResult } from "./source.ts";
import { styles } from "./styles.ts";
import { transport } from "./transport.ts";
import type { Table } from "./view.ts";
import { DEFAULT_GAME, loadView } from "./views.ts";

/** What `play`, `pause` and `seek` ask of a battle that has not arrived yet. */
interface Wish {
  playing?: boolean;
  step?: number;
}

const SOURCES = ["game", "seed", "round", "seats", "bots", "api", "src", "request"];

/**
 * Shows or plays one battle of any game.
 *
 * @tag evenmatch-battle
 * @fires {CustomEvent<{result: BattleResult}>} evenmatch-load - A battle has arrived, also after each move of a person.
 * @fires {CustomEvent<{step: number, steps: number}>} evenmatch-step - The playhead has moved.
 * @fires {CustomEvent<{result: BattleResult}>} evenmatch-end - The playhead has reached the end of a finished battle.
 * @fires {CustomEvent<{message: string, errors: Problem[]}>} evenmatch-error - A battle could not be loaded.
 * @csspart frame - The box around everything.
 * @csspart stage - The game's view.
 * @csspart bar - The strip that holds the controls and the seats.
 * @csspart controls - Play, step, scrub and undo.
 * @csspart button - Each button of the controls.
 * @csspart seats - The choice of who sits in each seat.
 * @csspart notice - The loading or error message.
 * @csspart scene - Gear: the characters on their seesaw.
 * @csspart sheet - Gear: each character's totals and slots.
 * @csspart caption - Gear: the latest pick and its reason.
 * @csspart pool - Gear: the items to pick from.
 * @csspart item - Gear: each item's card.
 * @csspart result - Gear and soccer: the winner's card.
 * @csspart board - Castles: the 3D or flat board.
 * @csspart headline - Castles: who is to move, or who won.
 * @csspart scores - Castles: each player's castles and knights.
 * @csspart inspector - Castles: the strengths on the tile pointed at.
 * @csspart log - Castles: the log of events.
 * @csspart menu - Castles: the menu of materials.
 * @csspart scoreboard - Soccer: the names, the score and the clock.
 * @csspart pitch - Soccer: the field of play.
 * @csspart stick - Soccer: each touch stick.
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
  static override styles = [tokens, controls, styles];

  /** `gear`, `castles` or `soccer`. */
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

  @state() private listing?: GameListing;
  @state() private announcement = "";

  private readonly presence = new Presence(this);
  private readonly loader = new Loader(this);
  private readonly playhead = new Playhead(this, () => {
    const view = this.loader.shown?.view;
    return !view || view.live || this.presence.resting ? null : view.dwell();
  });
  /** A result that was set, and is still to be opened. */
  private given?: PlayedBattle;
  /** Whether the battle came from `src` or `result`. */
  private saved = false;
  /** Present while another battle is on its way. */
  private wish?: Wish;
  private told = { step: -1, ended: false };

  /** The battle on show. Set a saved result to show it without playing it again. */
  @property({ attribute: false })
  get result(): BattleResult<GameName> | undefined {
    return (this.given ?? this.loader.shown?.battle) as BattleResult<GameName> | undefined;
  }

  set result(result: BattleResult<GameName> | undefined) {
    if (result !== this.result) this.given = result;
  }

  /** How many steps of the battle are on show: turns, or ticks in soccer. */
  get step(): number {
    return this.playhead.step;
  }

  /** How many steps the battle has so far. */
  get steps(): number {
    return this.playhead.steps;
  }

  get playing(): boolean {
    return this.playhead.playing;
  }

  /** Plays on from the playhead, or from the start when the battle is over. */
  play(): void {
    this.performUpdate();
    if (this.wish) this.wish.playing = true;
    else if (this.ended) this.playhead.jump(0);
    this.playhead.setPlaying(true);
  }

  pause(): void {
    this.performUpdate();
    if (this.wish) this.wish.playing = false;
    this.playhead.setPlaying(false);
  }

  /** Shows the position after `step` steps. `Infinity` is the end. */
  seek(step: number): void {
    this.performUpdate();
    if (this.wish) this.wish.step = step;
    else this.playhead.jump(step);
  }

  private get ended(): boolean {
    return this.playhead.atEnd && Boolean(this.loader.shown?.battle.outcome);
  }

  /** Starts over with another battle. */
  private open(fetch: Fetch, wish: Wish, failed: () => void): void {
    const { playhead } = this;
    this.wish = wish;
    playhead.playing = false;
    const arrived = ({ battle, view }: Shown): void => {
      const { game, moves } = battle.request;
      const underWay = !battle.outcome;
      const eager = underWay ? !view.live : this.autoplay && !this.presence.calm;
      this.wish = undefined;
      this.told = { step: -1, ended: false };
      playhead.steps = view.stepsOf(battle);
      playhead.jump(wish.step ?? (underWay ? view.stepsOf({ ...battle, moves }) : 0));
      playhead.playing = wish.playing ?? eager;
      // Without the list of bots the battle still shows, with no choice of seats.
      listingOf(this.api, game).then(
        (listing) => (this.listing = listing),
        () => (this.listing = undefined),
      );
    };
    this.loader.load(fetch, arrived, failed);
  }

  private openSource(): void {
    const { given } = this;
    this.given = undefined;
    this.saved = Boolean(given || (this.src && !this.request));
    // The view downloads while the API plays. A failure is reported when the battle needs it.
    if (!this.saved) loadView(this.game || this.request?.game || DEFAULT_GAME).catch(() => {});
    const fetch: Fetch = async (signal) => (given ? savedResult(given) : battleFrom(this, signal));
    this.open(fetch, {}, () => (this.loader.shown = undefined));
  }

  /** Plays a variation of the battle, which stays on show if the API refuses. */
  private restart({ request }: PlayedBattle, changes: Draft, playing?: boolean): void {
    const fetch: Fetch = (signal) => playBattle(this.api, { ...request, ...changes, moves: [] }, signal);
    this.open(fetch, { playing }, () => (this.wish = undefined));
  }

  private reseat(battle: PlayedBattle, players: readonly Partial<Player>[]): void {
    // A result's config holds defaults that depend on the number of seats, so a new number needs the config as given.
    const resized = players.length !== battle.request.players.length && !this.saved;
    this.restart(battle, resized ? { players, config: this.request?.config } : { players });
  }

  /** Goes on with the same battle from other moves. */
  private resume({ battle }: Shown, moves: readonly unknown[], arrived: () => void): void {
    if (this.wish) return;
    this.loader.load(
      (signal) => playBattle(this.api, { ...battle.request, moves }, signal),
      (shown) => {
        this.playhead.steps = shown.view.stepsOf(shown.battle);
        arrived();
      },
    );
  }

  private undoOf(shown: Shown): (() => void) | null | undefined {
    const { battle, match, view } = shown;
    if (view.live || match.players.every(({ bot }) => bot !== null)) return undefined;
    const last = battle.moves.findLastIndex((_, index) => match.players[view.moverAt(index)].bot === null);
    return last < 0 ? null : () => this.resume(shown, battle.moves.slice(0, last), () => this.playhead.jump(last));
  }

  private tableOf(shown: Shown): Table {
    const { playhead, presence, knight, castle, texture, flat } = this;
    const { step, steps, cue, playing } = playhead;
    const { battle, match } = shown;
    const waiting = (): boolean => playhead.atEnd && !battle.outcome && !this.loader.busy && !this.wish;
    return {
      ...{ battle, match, step, steps, cue, playing },
      waiting: waiting(),
      resting: presence.resting,
      calm: presence.calm,
      options: { knight, castle, texture, flat },
      move: (entry) => {
        if (!waiting()) return;
        this.resume(shown, [...battle.moves, entry], () => {
          playhead.reach(steps + 1);
          playhead.playing = true;
        });
      },
      announce: (text) => (this.announcement = text),
      play: () => this.play(),
      pause: () => this.pause(),
      rematch: () => this.restart(battle, { round: battle.request.round + 1 }, true),
      reach: (reached) => playhead.reach(reached),
      record: (moves) => this.resume(shown, moves, () => playhead.reach(playhead.step)),
    };
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (this.given || !this.hasUpdated || SOURCES.some((name) => changed.has(name))) this.openSource();
    const { shown } = this.loader;
    if (!shown) return;
    if (shown.view.live ? this.ended : this.playhead.atEnd) this.playhead.playing = false;
    shown.view.table = this.tableOf(shown);
  }

  protected override updated(): void {
    const { shown } = this.loader;
    if (!shown || this.wish) return;
    const { step, steps, ended, told } = this;
    this.told = { step, ended };
    if (step !== told.step) emit(this, "step", { step, steps });
    if (ended && !told.ended) emit(this, "end", { result: shown.battle });
  }

  protected override render(): TemplateResult {
    const { shown, error, busy } = this.loader;
    return html`<div class="frame" part="frame" aria-busy=${busy}>
      ${shown ? this.battleBox(shown) : nothing}
      ${error ? this.failure(error) : shown ? nothing : html`<div class="notice muted" part="notice">Setting the table…</div>`}
      <span class="unseen" role="status">${this.announcement}</span>
    </div>`;
  }

  private battleBox(shown: Shown): TemplateResult {
    const { battle, view } = shown;
    const { listing, playhead } = this;
    const buttons = transport({
      table: view.table,
      clock: view.clock(),
      stepwise: !view.live,
      seek: (step) => {
        this.pause();
        this.seek(step);
      },
      forward: () => {
        this.pause();
        playhead.reach(playhead.step + 1);
      },
      undo: this.undoOf(shown),
    });
    const seats =
      listing?.name === battle.request.game
        ? seating(listing, battle, (players) => this.reseat(battle, players))
        : nothing;
    return html`<div class="stage" part="stage">${view}</div>
      <div class="bar" part="bar">${buttons}<div class="seats" part="seats">${seats}</div></div>`;
  }

  private failure(error: Error): TemplateResult {
    const errors = error instanceof ApiError ? error.errors : [];
    const causes = errors.map(({ pointer, detail }) => html`<li><code>${pointer}</code> ${detail}</li>`);
    return html`<div class="notice" part="notice" role="alert">
      <strong>This battle could not be played</strong>
      ${causes.length > 0 ? html`<ul>${causes}</ul>` : html`<p>${error.message}</p>`}
      <button class="button" part="button" @click=${() => this.loader.retry()}>Try again</button>
    </div>`;
  }
}
