/** A game's moves, played again: the position after each, and the log that tells of them. */
import { html, type TemplateResult } from "lit";
import { refuse } from "../../../src/domain/core/errors.ts";
import {
  type CastlesState,
  handovers,
  type Match,
  narrate,
  objection,
  opening,
  outcome,
  type Placement,
  place,
  TILES,
} from "../../../src/domain/games/castles/view.ts";
import type { Position } from "./board-state.ts";

/** A saved result has not been through the API, so its moves may be anything. */
function faultOf(match: Match, state: CastlesState, move: Placement | null): string | null {
  if (outcome(match, state)) return "The game is over, so no move can follow.";
  const isPlacement = (move?.piece === "knight" || move?.piece === "castle") && TILES.includes(move.tile);
  return isPlacement ? objection(state, move) : `Expected a knight or a castle, on a tile from 0 to ${TILES.at(-1)}.`;
}

/** The opening, and the position after each move. Throws `InputError` for an illegal move. */
export function positionsOf(match: Match, moves: readonly Placement[]): Position[] {
  let state = opening(match);
  const positions: Position[] = [{ state, latest: null, changed: [], lines: narrate(match, null, state) }];
  for (const [index, move] of moves.entries()) {
    const fault = faultOf(match, state, move);
    if (fault) refuse(`/moves/${index}`, `Illegal move. ${fault}`);
    const before = state;
    state = place(match, before, move);
    const changed = [...new Set([move.tile, ...handovers(before, state).map(({ tile }) => tile)])];
    positions.push({ state, latest: move.tile, changed, lines: narrate(match, before, state) });
  }
  return positions;
}

/** A remark of the table's own, which follows the transcript's lines of its step. */
export interface Note {
  readonly text: string;
  readonly kind: "note" | "fault";
  readonly step: number;
}

/** The transcript of these positions, with the notes between its lines. */
export function eventLog(past: readonly Position[], notes: readonly Note[]): TemplateResult {
  const all = past.flatMap(({ lines }, step) => [
    ...lines.map((text, index) => ({ text: text.trim(), kind: index === 0 ? "move" : "change" })),
    ...notes.filter((note) => note.step === step),
  ]);
  return html`<div class="log" part="log" role="group" tabindex="0" aria-label="Log">
    <ol>${all.map(({ text, kind }) => html`<li class=${kind}>${text}</li>`)}</ol>
  </div>`;
}
