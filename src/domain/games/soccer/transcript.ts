import type { Seat } from "../../core/outcome.ts";
import { pluralize, seatNames } from "../../core/text.ts";
import { TICKS_A_SECOND } from "./pitch.ts";
import { outcome } from "./rules.ts";
import type { SoccerContext, SoccerState } from "./schema.ts";

/** Game time as "2:05". */
export function clock(tick: number): string {
  const seconds = Math.floor(tick / TICKS_A_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function goalLine(names: readonly string[], { tick, offense, players }: SoccerState, scorer: Seat): string {
  const how = offense === null ? "a loose ball" : offense === scorer ? "a shot" : "an own goal";
  return `${clock(tick)} Goal for ${names[scorer]}, from ${how}. ${players[0].goals}-${players[1].goals}.`;
}

function resultLines(names: readonly string[], { tick, players }: SoccerState, winner: Seat | null): string[] {
  const counts = players.map(
    ({ goals, shots, blocks }, seat) =>
      `  ${names[seat]}: ${pluralize(goals, "goal")}, ${pluralize(shots, "shot")}, ${pluralize(blocks, "block")}`,
  );
  const verdict =
    winner === null
      ? `Time is up at ${players[0].goals}-${players[1].goals}. Nobody wins.`
      : `${names[winner]} wins ${players[winner].goals}-${players[1 - winner].goals}.`;
  return [`Full time, after ${clock(tick)}.`, ...counts, verdict];
}

export function narrate(context: SoccerContext, before: SoccerState | null, after: SoccerState): string[] {
  const result = outcome(context, after);
  if (before && after.scorer === null && !result) return [];
  const names = seatNames(context.players);
  if (!before) {
    const target = pluralize(context.config.pointsToWin, "goal");
    return [`${names[0]} defends the left goal, and ${names[1]} the right. The first to ${target} wins.`];
  }
  return [
    ...(after.scorer === null ? [] : [goalLine(names, after, after.scorer)]),
    ...(result ? resultLines(names, after, result.winner) : []),
  ];
}
