/** The duel's kernel: plays a batch of fights by a program that ../kernel/machine.ts has put in memory. */
import { DOUBTS, GROUP, LANES, LENGTHS, Program, Segment } from "layout";
import { equip } from "./gear";
import { setWord, word } from "./lanes";
import { run } from "./operations";
import { countItems, HP, reportFirstBlow, score } from "./results";
import { enterRounds, MOMENTS_PER_TURN } from "./rolls";

export * from "layout";
export { itemsScanned } from "./gear";
export { doubted } from "./results";
export { loopSteps, firstShared, Op } from "./operations";

export const FREE_MEMORY: usize = (__heap_base + 63) & ~63;

/** The cost of the segments that have been run: once for each run, and once for each lane of it. */
export let runCost: f64 = 0;
export let laneCost: f64 = 0;

/** By lane: which fight of the batch is in it. */
const FIGHTS = memory.data(LANES * 4, 64);
const STARTS = memory.data((MOMENTS_PER_TURN + 2) * 4, 64);
const UNSORTED = memory.data(LANES * 8, 64);
const ENDED = memory.data((LANES + GROUP) * 4, 64);

@inline
function runSegment(segment: Segment, lanes: i32, turn: i32): void {
  run(segment.instructions, lanes, turn);
  runCost += <f64>segment.cost;
  laneCost += <f64>segment.cost * <f64>lanes;
}

/** How many of the first lanes it takes to hold all that have a strike pending. */
function pendingLanes(pending: usize, lanes: i32): i32 {
  while (lanes > 0 && !load<i32>(pending + (<usize>(lanes - 1) << 3))) lanes--;
  return lanes;
}

/** A counting sort of the lanes by their strikes, the most first. */
function sortLanes(program: Program, lanes: i32): void {
  memory.fill(STARTS, 0, (MOMENTS_PER_TURN + 2) * 4);
  for (let lane = 0; lane < lanes; lane++) {
    const strikes = min(<u32>i32x4.extract_lane(i32x4.trunc_sat_f64x2_s_zero(v128.load64_zero(program.strikes + (<usize>lane << 3))), 0), <u32>MOMENTS_PER_TURN);
    const rank = MOMENTS_PER_TURN - <i32>strikes;
    setWord(ENDED, lane, rank);
    setWord(STARTS, rank + 1, word(STARTS, rank + 1) + 1);
  }
  for (let rank = 0; rank < MOMENTS_PER_TURN; rank++) setWord(STARTS, rank + 1, word(STARTS, rank + 1) + word(STARTS, rank));
  for (let lane = 0; lane < lanes; lane++) {
    const place = word(STARTS, word(ENDED, lane));
    setWord(STARTS, word(ENDED, lane), place + 1);
    setWord(FIGHTS, place, lane);
  }
  for (let next = program.lasting; load<usize>(next); next += 4) {
    const column = load<usize>(next);
    memory.copy(UNSORTED, column, <usize>lanes << 3);
    for (let lane = 0; lane < lanes; lane++) {
      store<u64>(column + (<usize>lane << 3), load<u64>(UNSORTED + (<usize>word(FIGHTS, lane) << 3)));
    }
  }
}

@inline
function report(program: Program, lane: i32, turns: i32, doubt: i32): void {
  const fight = word(FIGHTS, lane);
  const at = <usize>lane << 3;
  store<u64>(HP + (<usize>fight << 3), load<u64>(program.firstHp + at));
  store<u64>(HP + (<usize>fight << 3), load<u64>(program.secondHp + at), LANES * 8);
  setWord(LENGTHS, fight, turns);
  setWord(DOUBTS, fight, doubt | load<i32>(program.doubt + at));
  reportFirstBlow(fight, load<u64>(program.firstBlow + at));
  for (let pair = program.kept; load<usize>(pair); pair += 8) {
    store<u64>(load<usize>(pair, 4) + (<usize>fight << 3), load<u64>(load<usize>(pair) + at));
  }
}

/** Works out the further metrics of all the fights, which are in their first order again. */
function finish(program: Program, fights: i32): void {
  for (let fight = 0; fight < fights; fight++) {
    store<f64>(program.finalTurn + (<usize>fight << 3), <f64>word(LENGTHS, fight));
  }
  runSegment(program.finish, fights, 0);
  for (let fight = 0; fight < fights; fight++) {
    setWord(DOUBTS, fight, word(DOUBTS, fight) | load<i32>(program.finalDoubt + (<usize>fight << 3)));
  }
}

/** Lists the lanes whose fights are over, and gives their number. It has no branch, since none could be foreseen. */
@inline
function findEnded(program: Program, lanes: i32): i32 {
  const firstHp = program.firstHp;
  const secondHp = program.secondHp;
  const doubt = program.doubt;
  let count = 0;
  for (let lane = 0; lane < lanes; lane += 2) {
    const at = <usize>lane << 3;
    const lowest = f64x2.pmin(v128.load(firstHp + at), v128.load(secondHp + at));
    const ended = i64x2.bitmask(v128.or(f64x2.le(lowest, f64x2.splat(0)), v128.load(doubt + at)));
    setWord(ENDED, count, lane);
    count += ended & 1;
    setWord(ENDED, count, lane + 1);
    count += ended >> 1;
  }
  return count > 0 && word(ENDED, count - 1) == lanes ? count - 1 : count;
}

/** Reports the fights that are over, and moves the last lanes into their places. Gives the lanes that are left. */
function retire(program: Program, lanes: i32, turns: i32): i32 {
  const count = findEnded(program, lanes);
  if (count == 0) return lanes;
  for (let index = count - 1, last = lanes - 1; index >= 0; index--, last--) {
    const lane = word(ENDED, index);
    report(program, lane, turns, 0);
    setWord(FIGHTS, lane, word(FIGHTS, last));
  }
  if (count == lanes) return 0;
  for (let next = program.lasting; load<usize>(next); next += 4) {
    const column = load<usize>(next);
    for (let index = count - 1, last = column + (<usize>(lanes - 1) << 3); index >= 0; index--, last -= 8) {
      store<u64>(column + (<usize>word(ENDED, index) << 3), load<u64>(last));
    }
  }
  return lanes - count;
}

function playTurn(program: Program, lanes: i32, turn: i32): void {
  const parts = turn == 0 ? program.firstTurn : program.laterTurn;
  for (let lane: usize = 0; lane < <usize>GROUP; lane++) store<f64>(program.turn + (lane << 3), <f64>turn);
  runSegment(parts.begin, lanes, turn);
  for (let strikes = 0, pending = lanes; strikes < parts.maxStrikes && pending > 0; strikes++) {
    runSegment(parts.strike, pending, turn);
    pending = pendingLanes(program.pending, pending);
  }
  runSegment(parts.end, lanes, turn);
}

export function play(address: usize, fights: i32, hasSwaps: bool): void {
  const program = changetype<Program>(address);
  enterRounds(program.keys, fights, program.seedLeft, program.seedRight);
  equip(program.gearLayout, program.keys, fights, hasSwaps);
  for (let lane = 0; lane < fights; lane++) setWord(FIGHTS, lane, lane);
  runSegment(program.setup, fights, 0);
  if (program.strikes) sortLanes(program, fights);

  let turn = 0;
  let lanes = retire(program, fights, 0);
  while (lanes > 0 && turn < min(program.maxTurns, program.safeTurns)) {
    playTurn(program, lanes, turn++);
    lanes = retire(program, lanes, turn);
  }
  for (let lane = 0; lane < lanes; lane++) report(program, lane, turn, turn < program.maxTurns ? -1 : 0);
  if (program.finalDoubt) finish(program, fights);
  score(fights);
  if (!hasSwaps) countItems(program.gearLayout, fights);
}
