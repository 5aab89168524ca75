/** The side of the table: the score, the tile under the cursor, and the log. */
import { html, nothing, type TemplateResult } from "lit";
import { pluralize, seatNames } from "../../../src/domain/core/text.ts";
import { owned, strengthsOn } from "../../../src/domain/games/castles/rules.ts";
import type { Table } from "../../../src/domain/games/castles/types.ts";
import type { BoardState } from "./board-state.ts";
import { forecast, occupant } from "./commentary.ts";
import { emblem, pieceIcon } from "./figures.ts";

export interface LogLine {
  readonly text: string;
  readonly kind: "move" | "change" | "note" | "fault";
}

export function scoreboard(table: Table, { state, mover }: BoardState): TemplateResult {
  const castles = owned(table, state, "castle");
  const knights = owned(table, state, "knight");
  return html`<ul class="scores" part="scores" aria-label="Score">
    ${seatNames(table.players).map(
      (name, seat) => html`<li class="seat-${seat}" aria-current=${seat === mover}>
        ${emblem(seat)}
        <span class="who"><b>${name}</b><small>${pluralize(knights[seat], "knight")}</small></span>
        <span class="count">
          ${pieceIcon({ piece: "castle", owner: seat })}<b>${castles[seat]}</b><small>/${table.config.castlesToWin}</small>
          <span class="unseen">castles</span>
        </span>
      </li>`,
    )}
  </ul>`;
}

function tileFacts(table: Table, { state, preview }: BoardState, tile: number): TemplateResult {
  const names = seatNames(table.players);
  const after = preview && strengthsOn(table, preview.after.tiles, tile);
  return html`<p class="heading"><b>Tile ${tile}</b> ${occupant(table, state, tile)}</p>
    <p class="strengths"><span class="muted">Strength</span>
      ${strengthsOn(table, state.tiles, tile).map(
        (strength, seat) => html`<span class="strength">
          ${emblem(seat)}<span class="unseen">${names[seat]}</span>
          ${strength}${after && after[seat] !== strength ? `→${after[seat]}` : nothing}
        </span>`,
      )}
    </p>
    <p>${preview ? forecast(table, preview, tile).join(" ") : nothing}</p>`;
}

function rulesInBrief({ config }: Table): TemplateResult {
  return html`<p class="muted">
    A knight lends ${config.knightStrength} strength to each tile beside it, less 1 for each castle it touches. The
    strongest player holds a castle, from strength ${config.controlStrength}. Point at a tile to weigh it.
  </p>`;
}

export function inspector(table: Table, picture: BoardState): TemplateResult {
  return html`<div class="inspector" part="inspector">
    ${picture.cursor === null ? rulesInBrief(table) : tileFacts(table, picture, picture.cursor)}
  </div>`;
}

export function log(lines: readonly LogLine[]): TemplateResult {
  return html`<div class="log" part="log" role="group" tabindex="0" aria-label="Log">
    <ol>${lines.map(({ text, kind }) => html`<li class=${kind}>${text}</li>`)}</ol>
  </div>`;
}
