/** An unseen button over each tile of either board, for the keyboard and for screen readers. */

import { html, type TemplateResult } from "lit";
import { SPOTS, TILE_COUNT, TILES } from "../../../src/domain/games/castles/view.ts";
import { handleKey } from "../dom.ts";
import type { BoardInput, Point } from "./board-state.ts";

export const CENTRE_TILE = (TILE_COUNT - 1) / 2;

/** Steps zigzag, where the board allows, so that they keep to a column and up undoes down. */
function tileInRow(from: number, rows: number): number {
  const { row, column } = SPOTS[from];
  const lean = row % 2 === 0 ? 1 : -1;
  const at = (shift: number): number =>
    SPOTS.findIndex((spot) => spot.row === row + rows && spot.column === column + shift);
  return [at(lean), at(-lean)].find((tile) => tile >= 0) ?? from;
}

function roam(event: KeyboardEvent, from: number): void {
  const buttons = (event.currentTarget as HTMLElement).parentElement?.querySelectorAll("button");
  const focus = (tile: number): void => buttons?.[tile].focus();
  handleKey(event, {
    ArrowLeft: () => focus(Math.max(0, from - 1)),
    ArrowRight: () => focus(Math.min(TILE_COUNT - 1, from + 1)),
    ArrowUp: () => focus(tileInRow(from, -1)),
    ArrowDown: () => focus(tileInRow(from, 1)),
    Home: () => focus(0),
    End: () => focus(TILE_COUNT - 1),
  });
}

/** `stop` is the one tile that Tab stops at. */
export function tileButtons(input: BoardInput, stop: number, describe: (tile: number) => string): TemplateResult {
  return html`<div class="tiles" role="group" aria-label="Tiles. Arrow keys move, and Enter places the selected piece.">
    ${TILES.map(
      (tile) => html`<button tabindex=${tile === stop ? 0 : -1} aria-label=${describe(tile)}
        @focus=${() => input.focusOn(tile)} @blur=${() => input.point(null)}
        @keydown=${(event: KeyboardEvent) => roam(event, tile)} @click=${() => input.place(tile)}></button>`,
    )}
  </div>`;
}

/** `points` are by tile, from the middle of the board's box. */
export function layButtons(root: ParentNode, points: readonly Point[]): void {
  root.querySelectorAll<HTMLElement>(".tiles button").forEach(({ style }, tile) => {
    style.setProperty("--x", points[tile][0].toFixed(2));
    style.setProperty("--y", points[tile][1].toFixed(2));
  });
}
