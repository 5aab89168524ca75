import { verdictOf } from "../../../core/scoresheet.ts";
import { ENDINGS } from "../rules/draft.ts";

/** The census's `WON`, `TIED` or `LOST` for seat 0's margin, without a branch that would be mispredicted. */
export function resultOf(margin: number): number {
  return +(margin <= 0) + +(margin < 0);
}

/** By result. */
export const VERDICTS = Uint8Array.of(
  verdictOf(0b01, ENDINGS.indexOf("less-damage")),
  verdictOf(0b11, ENDINGS.indexOf("tie")),
  verdictOf(0b10, ENDINGS.indexOf("less-damage")),
);
