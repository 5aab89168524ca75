/** What the table says about the tile under the cursor, on the page and to screen readers. */
import { html, nothing, type TemplateResult } from "lit";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import { type CastlesState, knightStrength, type Match, strengthsOn } from "../../../src/domain/games/castles/view.ts";
import type { BoardState, Preview } from "./board-state.ts";
import { emblem } from "./figures.ts";

function nameOf({ players }: Match, seat: Seat | null): string {
  return seat === null ? "nobody" : seatNames(players)[seat];
}

function occupant(match: Match, { tiles }: CastlesState, tile: number): string {
  const held = tiles[tile];
  if (!held) return "empty";
  const piece = `${nameOf(match, held.owner)}'s ${held.piece}`;
  return held.piece === "knight" ? `${piece}, strength ${knightStrength(match.config, tiles, tile)}` : piece;
}

/** What a move would change, a sentence at a time. */
function forecast(match: Match, { piece: { piece }, after, handovers }: Preview, tile: number): string[] {
  const changes = handovers.map(({ tile: changed, from, to }) => {
    const castle = changed === tile ? "the new castle" : `castle ${changed}`;
    return to === null ? `${nameOf(match, from)} would lose ${castle}.` : `${nameOf(match, to)} would take ${castle}.`;
  });
  if (changes.length === 0) changes.push("No castle would change hands.");
  if (piece === "castle") return changes;
  return [`A knight here has strength ${knightStrength(match.config, after.tiles, tile)}.`, ...changes];
}

/** All that hovering shows of a tile, as one label. */
export function spokenTile(match: Match, state: CastlesState, tile: number, preview: Preview | null): string {
  const strengths = strengthsOn(match, state.tiles, tile).flatMap((strength, seat) =>
    strength > 0 ? [`${nameOf(match, seat)} has strength ${strength}.`] : [],
  );
  const changes = preview ? forecast(match, preview, tile) : [];
  return [`Tile ${tile}, ${occupant(match, state, tile)}.`, ...strengths, ...changes].join(" ");
}

function tileFacts(match: Match, { state, preview }: BoardState, tile: number): TemplateResult {
  const names = seatNames(match.players);
  const after = preview && strengthsOn(match, preview.after.tiles, tile);
  return html`<p class="heading"><b>Tile ${tile}</b> ${occupant(match, state, tile)}</p>
    <p class="strengths"><span class="muted">Strength</span>
      ${strengthsOn(match, state.tiles, tile).map(
        (strength, seat) => html`<span class="strength">
          ${emblem(seat)}<span class="unseen">${names[seat]}</span>
          ${strength}${after && after[seat] !== strength ? `→${after[seat]}` : nothing}
        </span>`,
      )}
    </p>
    <p>${preview ? forecast(match, preview, tile).join(" ") : nothing}</p>`;
}

function rulesInBrief({ config }: Match): TemplateResult {
  return html`<p class="muted">
    A knight lends ${config.knightStrength} strength to each tile beside it, less 1 for each castle it touches. The
    strongest player holds a castle, from strength ${config.controlStrength}. Point at a tile to weigh it.
  </p>`;
}

export function inspector(match: Match, picture: BoardState): TemplateResult {
  return html`<div class="inspector" part="inspector">
    ${picture.cursor === null ? rulesInBrief(match) : tileFacts(match, picture, picture.cursor)}
  </div>`;
}
