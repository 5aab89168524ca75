import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { ref } from "lit/directives/ref.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import { cached } from "../../../src/domain/core/cache.ts";
import type { BattleContext } from "../../../src/domain/core/game.ts";
import type { Outcome } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import {
  type CastlesTypes,
  handovers,
  objection,
  outcome,
  type PieceKind,
  place,
  seatToMove,
} from "../../../src/domain/games/castles/view.ts";
import { BattleView } from "../battle/view.ts";
import { handleKey } from "../dom.ts";
import { Board3D } from "./board-3d.ts";
import { type BoardInput, type BoardState, CENTRES, type Position, type Preview } from "./board-state.ts";
import { flatBoard, flatStyles } from "./flat.ts";
import { inspector, spokenTile } from "./inspector.ts";
import type { Asset } from "./looks.ts";
import { Menu, menuStyles } from "./menu.ts";
import { eventLog, type Note, positionsOf } from "./replay.ts";
import { styles } from "./styles.ts";
import { CENTRE_TILE, layButtons, tileButtons } from "./tile-buttons.ts";
import { headline, scoreboard, supply, tools } from "./toolbars.ts";

const DELAY = 750;
const DELAY_AFTER_A_HANDOVER = 1400;

const MAX_NOTES = 200;

const BOARD_LABEL =
  "3D board. Arrow keys orbit, and plus and minus move nearer or farther. L moves the light, and C the camera.";

/** The table for Knights and Castles. */
export class CastlesView extends BattleView<CastlesTypes> implements BoardInput {
  static override styles = [...BattleView.styles, styles, flatStyles, menuStyles];
  static override parts = ["board", "headline", "scores", "inspector", "log", "menu"];

  @state() private selected: PieceKind | null = null;
  @state() private cursor: number | null = null;
  @state() private tabStop = CENTRE_TILE;
  /** The user's own choice of board, which overrides the `flat` attribute. */
  @state() private chosenFlat?: boolean;
  /** Why a user's file could not be used. */
  @state() private fileErrors: Partial<Record<Asset, string>> = {};
  /** A jump of the playhead clears them. */
  @state() private notes: readonly Note[] = [];

  private readonly positionsIn = cached(({ moves }: PlayedBattle<CastlesTypes>, context: BattleContext<CastlesTypes>) =>
    positionsOf(context, moves),
  );

  private readonly board3d = new Board3D(this, {
    input: this,
    loaded: (asset, text, fault) => {
      this.fileErrors = { ...this.fileErrors, [asset]: fault ? text : "" };
      this.note(text, fault ? "fault" : "note");
    },
    failed: () => {
      this.chosenFlat = true;
      this.note("This browser cannot draw the 3D board now, so here is the flat one.", "note");
    },
  });
  private readonly menu = new Menu(this, this.board3d);

  /** Replays the moves to count them, so that the element hears of an illegal one before anything is drawn. */
  override stepsOf(battle: PlayedBattle<CastlesTypes>, context: BattleContext<CastlesTypes>): number {
    return this.positionsIn(battle, context).length - 1;
  }

  override delay(): number {
    return this.position.changed.length > 1 ? DELAY_AFTER_A_HANDOVER : DELAY;
  }

  /** Worked out on demand, since the element asks for `delay` before this view has drawn a new battle. */
  private get positions(): readonly Position[] {
    return this.positionsIn(this.model.battle, this.model.context);
  }

  private get flat(): boolean {
    return this.chosenFlat ?? this.model.options.flat;
  }

  private get position(): Position {
    return this.positions[this.model.step];
  }

  private get outcome(): Outcome | null {
    return outcome(this.model.context, this.position.state);
  }

  private get moverName(): string {
    const { context } = this.model;
    return seatNames(context.players)[seatToMove(context, this.position.state)];
  }

  private previewOn(tile: number | null): Preview | null {
    const { selected: piece, model } = this;
    const { state } = this.position;
    if (tile === null || !piece || !model.waiting || objection(state, { piece, tile })) return null;
    const after = place(model.context, state, { piece, tile });
    const owner = piece === "knight" ? seatToMove(model.context, state) : null;
    return { piece: { piece, owner }, after, handovers: handovers(state, after) };
  }

  private picture(): BoardState {
    const { position, outcome, selected, cursor, isAnimated, model } = this;
    const mover = outcome ? outcome.winner : seatToMove(model.context, position.state);
    return { ...position, mover, selected, cursor, preview: this.previewOn(cursor), isAnimated };
  }

  private note(text: string, kind: Note["kind"]): void {
    this.notes = [...this.notes.slice(1 - MAX_NOTES), { text, kind, step: this.model.step }];
    this.model.announce(text);
  }

  /** Why no person can move now, or `null` if one can. */
  private whyNoMove(): string | null {
    const { waiting, playing, step, steps, context } = this.model;
    if (waiting) return null;
    if (this.outcome) return "The game is over.";
    if (context.players.every(({ bot }) => bot !== null))
      return "Bots hold every seat. Choose a person for one to play.";
    if (step === steps) return "The last move is still on its way.";
    return playing ? `It is ${this.moverName}'s turn.` : "This is an earlier turn. Play on to the latest, or undo.";
  }

  readonly point = (tile: number | null): unknown => (this.cursor = tile);
  readonly focusOn = (tile: number): unknown => (this.cursor = this.tabStop = tile);

  select(piece: PieceKind): void {
    const spent = piece === "castle" && this.position.state.castlesLeft === 0;
    const cause = this.whyNoMove() ?? (spent ? "There are no castles left in the supply." : null);
    if (!cause) this.selected = piece;
    this.note(cause ?? `${this.moverName} selects a ${piece}.`, cause ? "fault" : "note");
  }

  place(tile: number): void {
    const { selected: piece } = this;
    const cause =
      this.whyNoMove() ??
      (piece ? objection(this.position.state, { piece, tile }) : "Select the knight or the castle first.");
    if (cause) this.note(`Invalid move. ${cause}`, "fault");
    else if (piece) this.model.move({ piece, tile });
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    handleKey(event, { 1: () => this.select("knight"), 2: () => this.select("castle") });
    if (!this.flat)
      handleKey(event, { l: () => this.board3d.setMode("light"), c: () => this.board3d.setMode("camera") });
  };

  private readonly onContextMenu = (event: MouseEvent): void => {
    if (this.flat) return;
    event.preventDefault();
    this.menu.open([event.clientX, event.clientY], event.target as HTMLElement);
  };

  protected override willUpdate(changed: PropertyValues<this>): void {
    const before = changed.get("model");
    if (before && before.options.flat !== this.model.options.flat) this.chosenFlat = undefined;
    if (before && before.jumps !== this.model.jumps) this.notes = [];
    if (this.outcome || (this.selected === "castle" && this.position.state.castlesLeft === 0)) this.selected = null;
  }

  protected override updated(changed: PropertyValues): void {
    const { model, position } = this;
    const hasMoved = changed.has("model") && this.hasMovedSince(changed.get("model"));
    this.board3d.show(this.picture());
    if (this.flat) layButtons(this.renderRoot, CENTRES);
    if (hasMoved && model.step > 0) model.announce(position.lines.map((line) => line.trim()).join(" "));
    // The log scrolls from its end.
    if (hasMoved || changed.has("notes")) this.renderRoot.querySelector(".log")?.scrollTo(0, 0);
  }

  protected override render(): TemplateResult {
    const { model, flat, board3d, menu } = this;
    const picture = this.picture();
    const describe = (tile: number): string => spokenTile(model.context, picture.state, tile, this.previewOn(tile));
    const past = this.positions.slice(0, model.step + 1);
    const canvas = html`<canvas tabindex="0" role="application" aria-label=${BOARD_LABEL} ${ref(board3d.mount)}></canvas>`;
    return html`<div class="table">
      <div class="play" @keydown=${this.onKey}>
        <div class="top">
          ${headline(model, picture, this.outcome)}
          ${tools(menu, flat, (chosen) => (this.chosenFlat = chosen))}
        </div>
        <div class="board" part="board" @contextmenu=${this.onContextMenu}>
          ${flat ? flatBoard(picture, this) : canvas}${tileButtons(this, this.tabStop, describe)}${this.fileErrorNotice()}
        </div>
        ${supply(picture, this, model.waiting, flat ? undefined : board3d)}
      </div>
      <div class="side">
        ${scoreboard(model.context, picture)}${inspector(model.context, picture)}${eventLog(past, this.notes)}
      </div>
      <input type="file" hidden />${menu.render()}
    </div>`;
  }

  private fileErrorNotice(): TemplateResult | typeof nothing {
    const trouble = Object.values(this.fileErrors).join(" ").trim();
    if (!trouble) return nothing;
    return html`<p class="trouble card">
      <span>${trouble}</span><button class="button" @click=${() => (this.fileErrors = {})}>Dismiss</button>
    </p>`;
  }
}
