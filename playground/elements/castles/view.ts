import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { BattleContext } from "../../../src/domain/core/game.ts";
import type { Outcome } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import { handovers } from "../../../src/domain/games/castles/changes.ts";
import { objection, outcome, place, seatToMove } from "../../../src/domain/games/castles/rules.ts";
import type { CastlesState, CastlesTypes, PieceKind } from "../../../src/domain/games/castles/types.ts";
import { matchOf } from "../battle/source.ts";
import { BattleView } from "../battle/view.ts";
import { controls } from "../styles/controls.ts";
import { spokenTile } from "./commentary.ts";
import { Diorama } from "./diorama.ts";
import { flatBoard, flatStyles } from "./flat.ts";
import { Journal } from "./journal.ts";
import type { Asset } from "./looks.ts";
import { Menu, menuStyles } from "./menu.ts";
import { inspector, log, scoreboard } from "./panel.ts";
import { CENTRES, type Hand, type Picture, type Preview } from "./picture.ts";
import { type Moment, momentsOf } from "./replay.ts";
import { styles } from "./styles.ts";
import { CENTRE_TILE, isPlain, layButtons, tileButtons } from "./tile-buttons.ts";
import { headline, supply, tools } from "./toolbars.ts";

const DWELL = 750;
const DWELL_AFTER_A_HANDOVER = 1400;

const BOARD_LABEL =
  "3D board. Arrow keys orbit, and plus and minus move nearer or farther. L moves the light, and C the camera.";

/** The table for Knights and Castles. */
export class CastlesView extends BattleView<CastlesTypes> {
  static override styles = [controls, styles, flatStyles, menuStyles];
  static override parts = ["board", "headline", "scores", "inspector", "log", "menu"];

  @state() private selected: PieceKind | null = null;
  @state() private cursor: number | null = null;
  @state() private tabStop = CENTRE_TILE;
  /** The user's own choice of board, which overrides the `flat` attribute. */
  @state() private chosenFlat?: boolean;
  /** Why a user's file could not be used. */
  @state() private troubles: Partial<Record<Asset, string>> = {};

  private replay?: { readonly battle: object; readonly moments: readonly Moment[] };
  private lively = false;

  private readonly hand: Hand = {
    point: (tile) => (this.cursor = tile),
    select: (piece) => this.select(piece),
    place: (tile) => this.place(tile),
  };
  private readonly journal = new Journal(this);
  private readonly diorama = new Diorama(this, {
    hand: this.hand,
    picture: () => this.picture(),
    loaded: (asset, text, fault) => {
      this.troubles = { ...this.troubles, [asset]: fault ? text : "" };
      this.journal.note(text, fault ? "fault" : "note");
    },
    failed: () => {
      this.chosenFlat = true;
      this.journal.note("This browser cannot draw the 3D board now, so here is the flat one.", "note");
    },
  });
  private readonly menu = new Menu(this, this.diorama);

  /** Replays the moves to count them, so that the shell hears of an illegal one before anything is drawn. */
  override stepsOf(battle: PlayedBattle<CastlesTypes>): number {
    return momentsOf(matchOf(battle) as BattleContext<CastlesTypes>, battle.moves).length - 1;
  }

  override dwell(): number {
    return this.stirred().length > 1 ? DWELL_AFTER_A_HANDOVER : DWELL;
  }

  /** Worked out on demand, since the shell asks for `dwell` before this view has drawn a new battle. */
  private get moments(): readonly Moment[] {
    const { battle, match } = this.table;
    if (this.replay?.battle !== battle) this.replay = { battle, moments: momentsOf(match, battle.moves) };
    return this.replay.moments;
  }

  private get flat(): boolean {
    return this.chosenFlat ?? this.table.options.flat;
  }

  private get position(): CastlesState {
    return this.moments[this.table.step].state;
  }

  private get outcome(): Outcome | null {
    return outcome(this.table.match, this.position);
  }

  private get moverName(): string {
    const { match } = this.table;
    return seatNames(match.players)[seatToMove(match, this.position)];
  }

  /** The tiles whose piece the latest move made or changed. */
  private stirred(): number[] {
    const { step } = this.table;
    const [before, after] = [this.moments[step - 1], this.moments[step]];
    if (!before || after.tile === null) return [];
    return [...new Set([after.tile, ...handovers(before.state, after.state).map(({ tile }) => tile)])];
  }

  private previewOn(tile: number | null): Preview | null {
    const { selected: piece, position, table } = this;
    if (tile === null || !piece || !table.waiting || objection(position, { piece, tile })) return null;
    const after = place(table.match, position, { piece, tile });
    return { piece, after, handovers: handovers(position, after) };
  }

  private picture(): Picture {
    const { position, outcome, selected, cursor, lively, table } = this;
    const mover = outcome ? outcome.winner : seatToMove(table.match, position);
    const latest = this.moments[table.step].tile;
    return { state: position, mover, selected, cursor, preview: this.previewOn(cursor), latest, lively };
  }

  /** Why no person can move now, or `null` if one can. */
  private hindrance(): string | null {
    const { waiting, playing, step, steps, match } = this.table;
    if (waiting) return null;
    if (this.outcome) return "The game is over.";
    if (match.players.every(({ bot }) => bot !== null)) return "Bots hold every seat. Choose a person for one to play.";
    if (step === steps) return "The last move is still on its way.";
    return playing ? `It is ${this.moverName}'s turn.` : "This is an earlier turn. Play on to the latest, or undo.";
  }

  private select(piece: PieceKind): void {
    const spent = piece === "castle" && this.position.castlesLeft === 0;
    const cause = this.hindrance() ?? (spent ? "There are no castles left in the supply." : null);
    if (!cause) this.selected = piece;
    this.journal.note(cause ?? `${this.moverName} selects a ${piece}.`, cause ? "fault" : "note");
  }

  private place(tile: number): void {
    const { selected: piece } = this;
    const cause =
      this.hindrance() ??
      (piece ? objection(this.position, { piece, tile }) : "Select the knight or the castle first.");
    if (cause) this.journal.note(`Invalid move. ${cause}`, "fault");
    else if (piece) this.table.move({ piece, tile });
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const actions: Record<string, () => void> = {
      1: () => this.select("knight"),
      2: () => this.select("castle"),
      ...(this.flat ? {} : { l: () => this.diorama.setMode("light"), c: () => this.diorama.setMode("camera") }),
    };
    const key = event.key.toLowerCase();
    if (!isPlain(event) || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[key]();
  };

  private readonly onContextMenu = (event: MouseEvent): void => {
    if (this.flat) return;
    event.preventDefault();
    this.menu.open([event.clientX, event.clientY], event.target as HTMLElement);
  };

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { step, cue, calm, resting, options } = this.table;
    const before = changed.has("table") ? changed.get("table") : this.table;
    if (options.flat !== before?.options.flat) this.chosenFlat = undefined;
    if (cue !== before?.cue || step !== before.step) this.lively = cue === before?.cue;
    if (calm || resting) this.lively = false;
    if (this.outcome || (this.selected === "castle" && this.position.castlesLeft === 0)) this.selected = null;
  }

  protected override updated(): void {
    if (this.flat) layButtons(this.renderRoot, CENTRES);
  }

  protected override render(): TemplateResult {
    const { table, hand, flat, diorama, menu } = this;
    const picture = this.picture();
    const buttons = tileButtons({
      stop: this.tabStop,
      hand,
      describe: (tile) => spokenTile(table.match, picture.state, tile, this.previewOn(tile)),
      focused: (tile) => (this.cursor = this.tabStop = tile),
    });
    const canvas = html`<canvas tabindex="0" role="application" aria-label=${BOARD_LABEL}></canvas>`;
    return html`<div class="table">
      <div class="play" @keydown=${this.onKey}>
        <div class="top">
          ${headline(table, picture, this.outcome)}
          ${tools({ flat, menu, setFlat: (chosen) => (this.chosenFlat = chosen) })}
        </div>
        <div class="board" part="board" @contextmenu=${this.onContextMenu}>
          ${flat ? flatBoard(picture, this.stirred(), hand) : canvas}${buttons}${this.troubleNotice()}
        </div>
        ${supply({ picture, hand, waiting: table.waiting, diorama: flat ? null : diorama })}
      </div>
      <div class="side">
        ${scoreboard(table.match, picture)}${inspector(table.match, picture)}${log(this.journal.lines(this.moments))}
      </div>
      ${menu.render()}
    </div>`;
  }

  private troubleNotice(): TemplateResult | typeof nothing {
    const trouble = Object.values(this.troubles).join(" ").trim();
    if (!trouble) return nothing;
    return html`<p class="trouble card">
      <span>${trouble}</span><button class="button" @click=${() => (this.troubles = {})}>Dismiss</button>
    </p>`;
  }
}
