/** What a move changed, for those who tell or show it, and the words for that. */

import type { Outcome, Seat } from "../../core/outcome.ts";
import { formatList, pluralize, seatNames } from "../../core/text.ts";
import { TILES } from "./board.ts";
import { type Ending, knightStrength, outcome, owned, seatToMove, strengthsOn } from "./rules.ts";
import type { CastlesState, Match } from "./schema.ts";

/** A castle changing hands. `null` is nobody. */
export interface Handover {
  readonly tile: number;
  readonly from: Seat | null;
  readonly to: Seat | null;
}

/** A castle that has only just been placed was nobody's. */
export function handovers(before: CastlesState, after: CastlesState): Handover[] {
  return TILES.filter((tile) => after.tiles[tile]?.piece === "castle")
    .map((tile) => ({ tile, from: before.tiles[tile]?.owner ?? null, to: after.tiles[tile]?.owner ?? null }))
    .filter(({ from, to }) => from !== to);
}

function openingLine({ config }: Match, names: readonly string[], { castlesLeft }: CastlesState): string {
  return `${formatList(names)} play for a supply of ${pluralize(castlesLeft, "castle")}. A sole lead with ${config.castlesToWin} or more wins at once.`;
}

function placementLine(match: Match, names: readonly string[], before: CastlesState, after: CastlesState): string {
  const tile = after.tiles.findIndex((held, at) => held && !before.tiles[at]);
  const piece = after.tiles[tile]?.piece;
  const remark =
    piece === "knight" ? `strength ${knightStrength(match.config, after.tiles, tile)}` : `${after.castlesLeft} left`;
  return `Turn ${after.turn}: ${names[seatToMove(match, before)]} places a ${piece} on tile ${tile} (${remark}).`;
}

function handoverLine(
  match: Match,
  names: readonly string[],
  state: CastlesState,
  { tile, from, to }: Handover,
): string {
  const strengths = strengthsOn(match, state.tiles, tile);
  const most = Math.max(...strengths);
  const castle = `the castle on tile ${tile}`;
  if (to !== null) {
    return `  ${names[to]} takes ${castle}${from === null ? "" : ` from ${names[from]}`}, with strength ${most}.`;
  }
  const { controlStrength } = match.config;
  const cause =
    most < controlStrength
      ? `nobody has strength ${controlStrength} there`
      : `${formatList(names.filter((_, seat) => strengths[seat] === most))} tie at strength ${most}`;
  return `  ${names[from as Seat]} loses ${castle}: ${cause}.`;
}

function endingLine(match: Match, names: readonly string[], state: CastlesState, result: Outcome): string {
  const first = result.shares.findIndex((share) => share > 0);
  const castles = pluralize(result.scores[first], "castle");
  const knights = pluralize(owned(match, state, "knight")[first], "knight");
  const sharers = formatList(names.filter((_, seat) => result.shares[seat] > 0));
  const lines: Record<Ending, string> = {
    "early-win": `${sharers} wins at once, with ${castles}.`,
    "most-castles": `The board is full. ${sharers} wins with the most castles: ${result.scores[first]}.`,
    "most-knights": `The board is full, and the lead is tied at ${castles}. ${sharers} wins the tie with ${knights}.`,
    draw: `The board is full. It is a draw between ${sharers}, with ${castles} and ${knights} each.`,
  };
  return lines[result.reason as Ending];
}

export function narrate(match: Match, before: CastlesState | null, after: CastlesState): string[] {
  const names = seatNames(match.players);
  if (!before) return [openingLine(match, names, after)];
  const result = outcome(match, after);
  return [
    placementLine(match, names, before, after),
    ...handovers(before, after).map((handover) => handoverLine(match, names, after, handover)),
    ...(result ? [endingLine(match, names, after, result)] : []),
  ];
}
