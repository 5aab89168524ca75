/** An unseen button over each tile of either board, for the keyboard and for screen readers. */
import { html, type TemplateResult } from "lit";
import { SPOTS, TILE_COUNT, TILES } from "../../../src/domain/games/castles/board.ts";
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

const STEPS: Readonly<Record<string, (from: number) => number>> = {
  ArrowLeft: (from) => Math.max(0, from - 1),
  ArrowRight: (from) => Math.min(TILE_COUNT - 1, from + 1),
  ArrowUp: (from) => tileInRow(from, -1),
  ArrowDown: (from) => tileInRow(from, 1),
  Home: () => 0,
  End: () => TILE_COUNT - 1,
};

export function isPlain({ altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return !(altKey || ctrlKey || metaKey);
}

function roam(event: KeyboardEvent, from: number): void {
  if (!isPlain(event) || !Object.hasOwn(STEPS, event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  const buttons = (event.currentTarget as HTMLElement).parentElement?.querySelectorAll("button");
  buttons?.[STEPS[event.key](from)].focus();
}

export interface TileButtons {
  /** The one tile that Tab stops at. */
  readonly stop: number;
  readonly input: BoardInput;
  describe(tile: number): string;
  focused(tile: number): void;
}

export function tileButtons({ stop, input, describe, focused }: TileButtons): TemplateResult {
  return html`<div class="tiles" role="group" aria-label="Tiles. Arrow keys move, and Enter places the selected piece.">
    ${TILES.map(
      (tile) => html`<button tabindex=${tile === stop ? 0 : -1} aria-label=${describe(tile)}
        @focus=${() => focused(tile)} @blur=${() => input.point(null)}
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
