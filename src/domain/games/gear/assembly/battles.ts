/** A batch's battles: either every table in every round, or a table of its own for each round. */
import { BATCH, MAX_BOTS, VECTOR } from "./columns";
import { deal } from "./deal";
import { draft, measureCapacity } from "./draft";
import { cell, marginOf, PAIRINGS, RESULTS, weigh } from "./scoring";
import { bareBlows, botAt, bots, MAX_BATTLES } from "./setup";
import { forgetRolls, NO_STAND_IN } from "./ties";
import { layOut, seatBot, viewAt } from "./views";

/** By battle, as on a scoresheet. */
export const MARGINS = memory.data(MAX_BATTLES * 8, 16);
export const VERDICTS = memory.data(MAX_BATTLES, 16);
/** By seat 0's result, a byte that the caller writes. */
export const VERDICT_OF = memory.data(3);

@inline
function pairingAt(table: i32): i32 {
  return (botAt(table, 0) * MAX_BOTS) | botAt(table, 1);
}

/** Gives each bot a view, and returns the set of pairings that meet at these tables. */
export function seatBots<T>(tables: i32): i32 {
  for (let bot = 0; bot < bots; bot++) {
    for (let round = 0; round < BATCH; round++) seatBot<T>(viewAt(bot), round, bot);
  }
  let pairings = 0;
  for (let table = 0; table < tables; table++) if (pairingAt(table) >= 0) pairings |= 1 << pairingAt(table);
  return pairings;
}

/** Bots pay no heed to the characters, so one draft serves all of a pairing's tables. */
export function draftPairings<T>(pairings: i32, rounds: i32): void {
  deal<T>(rounds);
  forgetRolls();
  for (let bot = 0; bot < bots; bot++) layOut<T>(viewAt(bot), rounds);
  measureCapacity<T>(viewAt(0), rounds);
  for (let pairing = 0; pairing < PAIRINGS; pairing++) {
    if (!((pairings >> pairing) & 1)) continue;
    draft<T>(viewAt(pairing / MAX_BOTS), viewAt(pairing % MAX_BOTS), rounds, NO_STAND_IN);
    weigh<T>(pairing, rounds);
  }
}

@inline
function fight(bare: v128, at: usize, battle: usize): void {
  const margin = marginOf(bare, at);
  const result = <usize>(margin <= 0) + <usize>(margin < 0);
  store<f64>(battle * 8, margin, MARGINS);
  store<u8>(battle, load<u8>(result, VERDICT_OF), VERDICTS);
  store<i32>(at + result * 4, load<i32>(at + result * 4, RESULTS) + 1, RESULTS);
}

export function fightTables(tables: i32, rounds: i32): void {
  for (let table = 0; table < tables; table++) {
    const pairing = pairingAt(table);
    if (pairing < 0) continue;
    const bare = bareBlows(table);
    const end = cell(pairing, rounds);
    for (let at = cell(pairing, 0), battle = table; at < end; at += VECTOR, battle += tables) fight(bare, at, battle);
  }
}

/** Where each round has its own table, a view is a seat's. One serves both while there is one bot. */
@inline
function seatViews(): i32 {
  return min(bots, 2);
}

export function dealEach<T>(rounds: i32): void {
  deal<T>(rounds);
  forgetRolls();
  for (let seat = 0; seat < seatViews(); seat++) {
    for (let round = 0; round < rounds; round++) seatBot<T>(viewAt(seat), round, max(0, botAt(round, seat)));
  }
}

/** Drafts each round at its own table, as pairing 0. */
export function draftEach<T>(rounds: i32, standIn: i32): void {
  for (let seat = 0; seat < seatViews(); seat++) layOut<T>(viewAt(seat), rounds);
  measureCapacity<T>(viewAt(0), rounds);
  draft<T>(viewAt(0), viewAt(seatViews() - 1), rounds, standIn);
  weigh<T>(0, rounds);
}

export function fightEach(rounds: i32): void {
  for (let round = 0; round < rounds; round++) if (pairingAt(round) >= 0) fight(bareBlows(round), cell(0, round), round);
}
