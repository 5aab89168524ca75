/** The strips above and below the board. */
import { html, nothing, type TemplateResult } from "lit";
import type { Outcome } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import type { Ending } from "../../../src/domain/games/castles/rules.ts";
import type { CastlesTypes, PieceKind } from "../../../src/domain/games/castles/types.ts";
import type { Table } from "../battle/view.ts";
import type { Diorama } from "./diorama.ts";
import { emblem, pieceIcon } from "./figures.ts";
import type { Mode } from "./looks.ts";
import type { Menu } from "./menu.ts";
import type { Hand, Picture } from "./picture.ts";

function prompt({ waiting }: Table<CastlesTypes>, { selected, state }: Picture): string {
  if (!waiting) return `Turn ${state.turn + 1}`;
  return selected ? `Place the ${selected}` : "Select a piece";
}

const ENDING_LINES: Readonly<Record<Ending, string>> = {
  "early-win": "Enough castles",
  "most-castles": "Most castles",
  "most-knights": "Most knights",
  draw: "Level on castles and knights",
};

export function headline(table: Table<CastlesTypes>, picture: Picture, outcome: Outcome | null): TemplateResult {
  const { mover } = picture;
  const name = mover === null ? "" : seatNames(table.match.players)[mover];
  const title = mover === null ? "A draw" : `${name} ${outcome ? "wins" : "to move"}`;
  return html`<div class="headline" part="headline">
    ${mover === null ? nothing : emblem(mover)}
    <p><b>${title}</b><small>${outcome ? ENDING_LINES[outcome.reason as Ending] : prompt(table, picture)}</small></p>
    ${outcome ? html`<button class="button primary" @click=${() => table.rematch()}>Play again</button>` : nothing}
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

function modes(diorama: Diorama): TemplateResult {
  const button = (mode: Mode, label: string): TemplateResult =>
    html`<button class="button" aria-pressed=${diorama.mode === mode} aria-keyshortcuts=${mode[0]}
      @click=${() => diorama.setMode(mode)}>${label}<kbd aria-hidden="true">${mode[0]}</kbd></button>`;
  return html`<div class="modes" role="group" aria-label="What dragging moves">
    <small aria-hidden="true">Drag to move</small>${button("camera", "Camera")}${button("light", "Light")}
  </div>`;
}

export interface Supply {
  readonly picture: Picture;
  readonly hand: Hand;
  readonly waiting: boolean;
  /** `null` beside the flat board. */
  readonly diorama: Diorama | null;
}

export function supply({ picture, hand, waiting, diorama }: Supply): TemplateResult {
  const { selected, mover, state } = picture;
  const button = (piece: PieceKind, key: number, label: string, stocked: boolean): TemplateResult =>
    html`<button class="button piece" aria-pressed=${selected === piece} aria-disabled=${!waiting || !stocked}
      aria-keyshortcuts=${key} @click=${() => hand.select(piece)}>
      ${pieceIcon({ piece, owner: piece === "knight" ? mover : null })}${label}<kbd aria-hidden="true">${key}</kbd>
    </button>`;
  return html`<div class="supply">
    ${button("knight", 1, "Knight", true)}
    ${button("castle", 2, `Castle, ${state.castlesLeft} left`, state.castlesLeft > 0)}
    ${diorama ? modes(diorama) : nothing}
  </div>`;
}
