import { seatNames } from "../../../core/text.ts";
import { outcome, SEATS } from "./draft.ts";
import { reasonFor } from "./preferences.ts";
import { exactSum } from "./stats.ts";
import type { GearContext, GearState, Piece, Stats } from "./types.ts";

function statsText({ attack, defense }: Stats): string {
  return `attack ${attack}, defense ${defense}`;
}

function pieceText(piece: Piece): string {
  return `${piece.name} (${piece.slot}: ${statsText(piece)})`;
}

function lineUp(names: readonly string[], { players }: GearState): string[] {
  return players.map(
    (fighter, seat) =>
      `  ${names[seat]}: ${statsText(fighter)}, wearing ${fighter.gear.map(pieceText).join("; ") || "nothing"}`,
  );
}

function pickLine(context: GearContext, names: readonly string[], before: GearState, after: GearState): string {
  const { config, players } = context;
  const { seat, item, overflow } = after.picks[before.picks.length];
  const picked = config.items[item];
  const inSlot = (state: GearState): Piece | undefined =>
    state.players[seat].gear.find(({ slot }) => slot === picked.slot);
  const reason = reasonFor(players[seat].bot, config, before, seat, item);
  const line = `Turn ${after.picks.length}: ${names[seat]} takes ${pieceText(picked)}: ${reason}.`;

  if (!overflow) return inSlot(before) ? `${line} It combines into ${inSlot(after)?.name}.` : line;
  const fate = config.overflow === "discard" ? "it is discarded" : `it fuses into ${inSlot(after)?.name}`;
  return `${line} Overflow: the ${picked.slot} slot is full, so ${fate}.`;
}

function blowLines(names: readonly string[], state: GearState): string[] {
  const result = outcome(state);
  if (!result) return [];
  const blows = SEATS.map((seat) => {
    const { damage, defense } = state.players[seat];
    const { attack } = state.players[1 - seat];
    const floored = damage === exactSum(attack, -defense) ? "" : ", raised to the minimum";
    return `${names[seat]} takes ${damage} damage (attack ${attack} less defense ${defense}${floored}).`;
  });
  return [...blows, result.winner === null ? "It is a tie." : `${names[result.winner]} wins.`];
}

export function narrate(context: GearContext, before: GearState | null, after: GearState): string[] {
  const names = seatNames(context.players);
  if (before) return [pickLine(context, names, before, after), ...lineUp(names, after), ...blowLines(names, after)];
  const pool = after.pool.map((item) => `  ${pieceText(context.config.items[item])}`);
  return [`${names[0]} faces ${names[1]}.`, ...lineUp(names, after), "The pool:", ...pool];
}
