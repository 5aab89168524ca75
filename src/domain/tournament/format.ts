/** What round-robin and knockout have in common: both play blocks of rounds onto a scoresheet, and count them. */
import type { Field, Game } from "../game.ts";
import { POINT } from "./layout.ts";
import type { Scoresheet } from "./scoresheet.ts";
import { EMPTY_TALLY, mergeTallies, type Tally } from "./tally.ts";

/** Few enough that a block's scoresheet stays in the processor's cache. */
export const BATTLES_A_BLOCK = 8192;

/** Plays rounds `from` up to but excluding `to`. */
export type PlayRounds = (from: number, to: number) => Tally;

/** The counts of a span of rounds. They are doubles while they grow, and BigInt in the tally. */
export interface Span {
  play(firstRound: number, rounds: number): void;
  tally(): Omit<Tally, "rounds">;
}

/** How a range of rounds is cut up. */
export interface Counting {
  /** The most rounds in one call of a span's `play`. */
  readonly block: number;
  /** The most rounds in a span, so that no count passes 2^53. */
  readonly longestSpan: number;
  open(): Span;
}

export interface Format extends Counting {
  /** Battles a round. */
  readonly tables: number;
  /** The battles of the block last played. */
  readonly sheet: Scoresheet;
  /** Who sat at them: one entrant index per seat, table after table. A shorter list repeats. */
  seatings(): Int32Array;
}

export function longestSpanOf(game: Game, { config, seats }: Field, tables: number): number {
  const mostPoints = POINT * tables * seats;
  return Math.floor(Number.MAX_SAFE_INTEGER / Math.max(mostPoints * mostPoints, game.length.most(config) * tables));
}

export function playerOf({ block, longestSpan, open }: Counting): PlayRounds {
  return (from, to) => {
    let tally = EMPTY_TALLY;
    for (let start = from; start < to; start += longestSpan) {
      const end = Math.min(to, start + longestSpan);
      const span = open();
      for (let round = start; round < end; round += block) span.play(round, Math.min(block, end - round));
      tally = mergeTallies(tally, { rounds: end - start, ...span.tally() });
    }
    return tally;
  };
}
