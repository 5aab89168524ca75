/** The strips above and below the board. */
import { html, nothing, type TemplateResult } from "lit";
import type { Outcome } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import type { Ending } from "../../../src/domain/games/castles/rules.ts";
import type { CastlesTypes, PieceKind } from "../../../src/domain/games/castles/types.ts";
import type { ViewModel } from "../battle/view.ts";
import type { Board3D } from "./board-3d.ts";
import type { BoardInput, BoardState } from "./board-state.ts";
import { emblem, pieceIcon } from "./figures.ts";
import type { Mode } from "./looks.ts";
import type { Menu } from "./menu.ts";

function prompt({ waiting }: ViewModel<CastlesTypes>, { selected, state }: BoardState): string {
  if (!waiting) return `Turn ${state.turn + 1}`;
  return selected ? `Place the ${selected}` : "Select a piece";
}

const ENDING_LINES: Readonly<Record<Ending, string>> = {
  "early-win": "Enough castles",
  "most-castles": "Most castles",
  "most-knights": "Most knights",
  draw: "Level on castles and knights",
};

export function headline(model: ViewModel<CastlesTypes>, picture: BoardState, outcome: Outcome | null): TemplateResult {
  const { mover } = picture;
  const name = mover === null ? "" : seatNames(model.context.players)[mover];
  const title = mover === null ? "A draw" : `${name} ${outcome ? "wins" : "to move"}`;
  return html`<div class="headline" part="headline" tabindex="-1" data-takes-focus>
    ${mover === null ? nothing : emblem(mover)}
    <p><b>${title}</b><small>${outcome ? ENDING_LINES[outcome.reason as Ending] : prompt(model, picture)}</small></p>
    ${outcome ? html`<button class="button primary" @click=${() => model.rematch()}>Play again</button>` : nothing}
  </div>`;
}

export interface Tools {
  readonly flat: boolean;
  readonly menu: Menu;
  setFlat(flat: boolean): void;
}

export function tools({ flat, menu, setFlat }: Tools): TemplateResult {
  const toggleMenu = (event: Event): void => {
    const button = event.currentTarget as HTMLElement;
    const { left, bottom } = button.getBoundingClientRect();
    if (menu.isOpen) menu.close();
    else menu.open([left, bottom + 6], button);
  };
  const materials = html`<button class="button" aria-haspopup="menu" aria-expanded=${menu.isOpen} @click=${toggleMenu}>
    Materials
  </button>`;
  return html`<div class="tools">
    ${flat ? nothing : materials}
    <button class="button" aria-pressed=${flat} @click=${() => setFlat(!flat)}>Flat</button>
  </div>`;
}

function modes(board3d: Board3D): TemplateResult {
  const button = (mode: Mode, label: string): TemplateResult =>
    html`<button class="button" aria-pressed=${board3d.mode === mode} aria-keyshortcuts=${mode[0]}
      @click=${() => board3d.setMode(mode)}>${label}<kbd aria-hidden="true">${mode[0]}</kbd></button>`;
  return html`<div class="modes" role="group" aria-label="What dragging moves">
    <small aria-hidden="true">Drag to move</small>${button("camera", "Camera")}${button("light", "Light")}
  </div>`;
}

export interface Supply {
  readonly picture: BoardState;
  readonly input: BoardInput;
  readonly waiting: boolean;
  /** `null` beside the flat board. */
  readonly board3d: Board3D | null;
}

export function supply({ picture, input, waiting, board3d }: Supply): TemplateResult {
  const { selected, mover, state } = picture;
  const button = (piece: PieceKind, key: number, label: string, stocked: boolean): TemplateResult =>
    html`<button class="button piece" aria-pressed=${selected === piece} aria-disabled=${!waiting || !stocked}
      aria-keyshortcuts=${key} @click=${() => input.select(piece)}>
      ${pieceIcon({ piece, owner: piece === "knight" ? mover : null })}${label}<kbd aria-hidden="true">${key}</kbd>
    </button>`;
  return html`<div class="supply">
    ${button("knight", 1, "Knight", true)}
    ${button("castle", 2, `Castle, ${state.castlesLeft} left`, state.castlesLeft > 0)}
    ${board3d ? modes(board3d) : nothing}
  </div>`;
}
