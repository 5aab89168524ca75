/** The gear kernel's exports. Each takes at most `BATCH` rounds, and chooses the type of lane that the pool needs. */
import * as battles from "./battles";
import { prepareDeals } from "./deal";
import { NO_STAND_IN } from "./ties";
import { redraftEach } from "./redraft";
import { countItems } from "./scoring";
import { poolSize } from "./setup";
import { spreadTraits } from "./views";

export * from "layout";
export { fightTables } from "./battles";
export { enterRounds } from "./deal";
export * from "./setup";

@inline
function isNarrow(): bool {
  return poolSize <= 16;
}

/** Call once the set-up is written. `items` counts the blanks too. */
export function prepare(items: i32): void {
  prepareDeals();
  if (isNarrow()) spreadTraits<i16>(items);
  else spreadTraits<i32>(items);
}

export function seatBots(tables: i32): i32 {
  return isNarrow() ? battles.seatBots<i16>(tables) : battles.seatBots<i32>(tables);
}

export function draftPairings(pairings: i32, rounds: i32): void {
  if (isNarrow()) battles.draftPairings<i16>(pairings, rounds);
  else battles.draftPairings<i32>(pairings, rounds);
}

export function countPairings(pairings: i32, rounds: i32): void {
  for (let rest = pairings; rest; rest &= rest - 1) {
    if (isNarrow()) countItems<i16>(ctz(rest), rounds);
    else countItems<i32>(ctz(rest), rounds);
  }
}

function playEachIn<T>(rounds: i32): void {
  battles.dealEach<T>(rounds);
  battles.draftEach<T>(rounds, NO_STAND_IN);
  battles.fightEach(rounds);
  countItems<T>(0, rounds);
}

export function playEach(rounds: i32): void {
  if (isNarrow()) playEachIn<i16>(rounds);
  else playEachIn<i32>(rounds);
}

export function redraft(rounds: i32, hasTwins: bool, firstStep: i32): void {
  if (isNarrow()) redraftEach<i16>(rounds, hasTwins, firstStep);
  else redraftEach<i32>(rounds, hasTwins, firstStep);
}
