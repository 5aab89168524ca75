/** Runs a list of instructions, each across all the lanes. A mask is a lane of all ones or all zeros. */
import { pow } from "../../../core/assembly/power";
import { GROUP, Instruction, KEEPS_LOWEST, KEPT, MAX_EXPLOSIONS } from "layout";
import { GROUP_BYTES, setWord, word } from "./lanes";
import { below as faceBelow, DIE_STRIDE, highFractions, lowFractions, MOMENT_STRIDE, MOMENTS_PER_TURN, wordsAt } from "./rolls";

/** ../kernel/ranges.ts says what each of them works out. */
export enum Op {
  stop,
  copy,
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  abs,
  floor,
  ceil,
  round,
  sqrt,
  less,
  atMost,
  equal,
  unequal,
  and,
  keep,
  or,
  andNot,
  select,
  remainder,
  pow,
  at,
  search,
  gather,
  rekey,
  chance,
  uniform,
  rand,
  dice,
  /** `dice`, where some may have so many sides that one word does not draw evenly among them. */
  wideDice,
  pool,
}

/** Addresses from this one on hold one group that all lanes share. */
export let firstShared: usize = 0;

/** Work that depends on the values: dice, with those that a lane waited for, and the bits of long division. */
export let loopSteps: f64 = 0;

@inline
function stride(address: usize): usize {
  return address < firstShared ? GROUP_BYTES : 0;
}

@inline
export function round(x: v128): v128 {
  const down = f64x2.floor(x);
  return f64x2.add(down, v128.and(f64x2.ge(f64x2.sub(x, down), f64x2.splat(0.5)), f64x2.splat(1)));
}

/** `op` is a constant wherever this is inlined, so one line of it remains, and only the loads that it needs. */
@inline
function vectorOf(op: Op, x: usize, y: usize, z: usize): v128 {
  if (op == Op.add) return f64x2.add(v128.load(x), v128.load(y));
  if (op == Op.subtract) return f64x2.sub(v128.load(x), v128.load(y));
  if (op == Op.multiply) return f64x2.mul(v128.load(x), v128.load(y));
  if (op == Op.divide) return f64x2.div(v128.load(x), v128.load(y));
  if (op == Op.min) return f64x2.pmin(v128.load(x), v128.load(y));
  if (op == Op.max) return f64x2.pmax(v128.load(x), v128.load(y));
  if (op == Op.abs) return f64x2.abs(v128.load(x));
  if (op == Op.floor) return f64x2.floor(v128.load(x));
  if (op == Op.ceil) return f64x2.ceil(v128.load(x));
  if (op == Op.round) return round(v128.load(x));
  if (op == Op.sqrt) return f64x2.sqrt(v128.load(x));
  if (op == Op.less) return f64x2.lt(v128.load(x), v128.load(y));
  if (op == Op.atMost) return f64x2.le(v128.load(x), v128.load(y));
  if (op == Op.equal) return f64x2.eq(v128.load(x), v128.load(y));
  if (op == Op.unequal) return f64x2.ne(v128.load(x), v128.load(y));
  if (op == Op.and) return v128.and(v128.load(x), v128.load(y));
  if (op == Op.or) return v128.or(v128.load(x), v128.load(y));
  if (op == Op.andNot) return v128.andnot(v128.load(x), v128.load(y));
  if (op == Op.select) return v128.bitselect(v128.load(y), v128.load(z), v128.load(x));
  if (op == Op.rekey) {
    const moments = i64x2.extend_low_i32x4_u(i32x4.trunc_sat_f64x2_s_zero(v128.load(y)));
    return i32x4.add(v128.load(x), i32x4.mul(moments, i32x4.splat(MOMENT_STRIDE)));
  }
  return v128.load(x);
}

@inline
function vectors(op: Op, instruction: Instruction, end: usize): void {
  let x = instruction.x;
  let y = instruction.y;
  let z = instruction.z;
  const xStride = stride(x);
  const yStride = stride(y);
  const zStride = stride(z);
  for (let out = instruction.out; out < end; out += GROUP_BYTES, x += xStride, y += yStride, z += zStride) {
    v128.store(out, vectorOf(op, x, y, z));
    v128.store(out, vectorOf(op, x + 16, y + 16, z + 16), 16);
    v128.store(out, vectorOf(op, x + 32, y + 32, z + 32), 32);
    v128.store(out, vectorOf(op, x + 48, y + 48, z + 48), 48);
  }
}

/** The place of `value` among `length` rising keys, or `length` if it is none of them. */
@inline
function search(keys: usize, length: i32, value: f64): i32 {
  let place = 0;
  for (let left = length; left > 1; left -= left >> 1) {
    const middle = place + (left >> 1);
    place = select(middle, place, load<f64>(keys + (<usize>middle << 3)) <= value);
  }
  return select(place, length, load<f64>(keys + (<usize>place << 3)) == value);
}

@inline
function exponentOf(value: f64): i32 {
  return <i32>(reinterpret<u64>(abs(value)) >> 52);
}

function remainder(x: f64, y: f64): f64 {
  const wholeX = <i32>x;
  const wholeY = <i32>y;
  if (<f64>wholeX == x && <f64>wholeY == y && wholeY > 0) return <f64>(wholeX % wholeY);
  loopSteps += <f64>max(0, exponentOf(x) - exponentOf(y));
  return x % y;
}

@inline
function scalars(op: Op, instruction: Instruction, end: usize): void {
  let x = instruction.x;
  let y = instruction.y;
  const xStride = stride(x) / GROUP;
  const yStride = stride(y) / GROUP;
  const table = <usize>instruction.detail;
  const length = instruction.limit;
  for (let out = instruction.out; out < end; out += 8, x += xStride, y += yStride) {
    if (op == Op.remainder) store<f64>(out, remainder(load<f64>(x), load<f64>(y)));
    if (op == Op.pow) store<f64>(out, pow(load<f64>(x), load<f64>(y)));
    if (op == Op.search) store<f64>(out, <f64>search(table, length, load<f64>(x)));
    if (op == Op.at) {
      const index = min(<u32><i32>load<f64>(x), <u32>length - 1);
      store<u64>(out, load<u64>(table + (<usize>index << 3)));
    }
  }
}

@inline
function entriesAt(table: usize, indexes: usize, first: i32): v128 {
  const low = v128.load64_zero(table + (<usize>word(indexes, first) << 3));
  return v128.load64_lane(table + (<usize>word(indexes, first + 1) << 3), low, 1);
}

/** Adds to `y` the entries of a table that a list of words picks. The list must fill its last group. */
@inline
function gather(instruction: Instruction, end: usize): void {
  const table = <usize>instruction.detail;
  let x = instruction.x;
  let y = instruction.y;
  const yStride = stride(y);
  for (let out = instruction.out; out < end; out += GROUP_BYTES, x += GROUP * 4, y += yStride) {
    v128.store(out, f64x2.add(v128.load(y), entriesAt(table, x, 0)));
    v128.store(out, f64x2.add(v128.load(y, 16), entriesAt(table, x, 2)), 16);
    v128.store(out, f64x2.add(v128.load(y, 32), entriesAt(table, x, 4)), 32);
    v128.store(out, f64x2.add(v128.load(y, 48), entriesAt(table, x, 6)), 48);
  }
}

@inline
function areWide(bounds: v128): v128 {
  return f64x2.gt(bounds, f64x2.splat(1048576));
}

/** `below` of ../../../formulas/rolling.ts, for the first or the last two of the four lanes whose keys are at `keys`. */
@inline
function below(bounds: v128, hasWide: bool, fractions: v128, keys: usize, offset: v128, site: v128, isHigh: bool): v128 {
  if (hasWide) {
    const words = wordsAt(keys, i32x4.add(offset, i32x4.splat(1024 * DIE_STRIDE)), site);
    const fine = f64x2.floor(f64x2.mul(isHigh ? highFractions(words) : lowFractions(words), f64x2.splat(2097152)));
    fractions = f64x2.add(fractions, v128.and(areWide(bounds), f64x2.mul(fine, f64x2.splat(f64.EPSILON / 2))));
  }
  return f64x2.floor(f64x2.mul(fractions, bounds));
}

@inline
function rollOf(op: Op, words: v128, y: usize, z: usize, keys: usize, offset: v128, site: v128, isHigh: bool): v128 {
  const fractions = isHigh ? highFractions(words) : lowFractions(words);
  if (op == Op.chance) return f64x2.lt(fractions, v128.load(y));
  const spans = v128.load(z);
  if (op == Op.uniform) return f64x2.add(v128.load(y), f64x2.mul(fractions, spans));
  return f64x2.add(v128.load(y), below(spans, v128.any_true(areWide(spans)), fractions, keys, offset, site, isHigh));
}

@inline
function rolls(op: Op, instruction: Instruction, end: usize, turn: i32): void {
  const site = i32x4.splat(instruction.detail);
  const offset = i32x4.splat(instruction.detail + turn * MOMENTS_PER_TURN * MOMENT_STRIDE);
  let keys = instruction.x;
  let y = instruction.y;
  let z = instruction.z;
  const yStride = stride(y);
  const zStride = stride(z);
  for (let out = instruction.out; out < end; out += GROUP_BYTES, keys += GROUP_BYTES, y += yStride, z += zStride) {
    const first = wordsAt(keys, offset, site);
    const second = wordsAt(keys + 32, offset, site);
    v128.store(out, rollOf(op, first, y, z, keys, offset, site, false));
    v128.store(out, rollOf(op, first, y + 16, z + 16, keys, offset, site, true), 16);
    v128.store(out, rollOf(op, second, y + 32, z + 32, keys + 32, offset, site, false), 32);
    v128.store(out, rollOf(op, second, y + 48, z + 48, keys + 32, offset, site, true), 48);
  }
}

/** `hasWide` is a constant wherever this is inlined, so that ordinary dice pay nothing for wide ones. */
@inline
function dice(instruction: Instruction, end: usize, turn: i32, hasWide: bool): void {
  const site = i32x4.splat(instruction.detail);
  const firstOffset = i32x4.splat(instruction.detail + turn * MOMENTS_PER_TURN * MOMENT_STRIDE);
  const most = instruction.limit;
  const countStride = stride(instruction.y) >> 1;
  const sidesStride = stride(instruction.z) >> 1;
  let keys = instruction.x;
  let counts = instruction.y;
  let sides = instruction.z;
  let rolled = 0;
  for (let out = instruction.out; out < end; out += 32, keys += 32, counts += countStride, sides += sidesStride) {
    const lowCounts = v128.load(counts);
    const highCounts = v128.load(counts, 16);
    let lowSum = lowCounts;
    let highSum = highCounts;
    let offset = firstOffset;
    let die = 0;
    for (; die < most; die++, offset = i32x4.add(offset, i32x4.splat(DIE_STRIDE))) {
      const lowRolls = f64x2.lt(f64x2.splat(<f64>die), lowCounts);
      const highRolls = f64x2.lt(f64x2.splat(<f64>die), highCounts);
      // For a few dice, rolling them all costs less than a branch that cannot be foreseen.
      if (most > 4 && !v128.any_true(v128.or(lowRolls, highRolls))) break;
      const words = wordsAt(keys, offset, site);
      const low = below(v128.load(sides), hasWide, lowFractions(words), keys, offset, site, false);
      const high = below(v128.load(sides, 16), hasWide, highFractions(words), keys, offset, site, true);
      lowSum = f64x2.add(lowSum, v128.and(lowRolls, low));
      highSum = f64x2.add(highSum, v128.and(highRolls, high));
    }
    rolled += die;
    v128.store(out, lowSum);
    v128.store(out, highSum, 16);
  }
  loopSteps += <f64>rolled * 4;
}

/** A pool's dice, in falling order. There is room for as many as a rule can keep. */
const FACES = memory.data(KEEPS_LOWEST / KEPT * 4, 4);

/** `rollPool` of ../../../formulas/rolling.ts, for the lane whose key is at `key`. */
function pool(key: usize, offset: i32, site: v128, count: i32, rule: i32): i32 {
  const sides = rule % KEPT;
  const kept = (rule % KEEPS_LOWEST) / KEPT;
  for (let die = 0; die < count; die++) {
    let sum = 0;
    for (let explosions = 0; ; explosions++) {
      const words = wordsAt(key, i32x4.splat(offset + (die + explosions * 2048) * DIE_STRIDE), site);
      const face = 1 + faceBelow(i32x4.extract_lane(words, 0), sides);
      sum += face;
      if (kept > 0 || face < sides || explosions == MAX_EXPLOSIONS) break;
    }
    let at = die;
    for (; at > 0 && word(FACES, at - 1) < sum; at--) setWord(FACES, at, word(FACES, at - 1));
    setWord(FACES, at, sum);
  }
  const first = rule >= KEEPS_LOWEST ? count - kept : 0;
  let total = 0;
  for (let at = first; at < first + (kept > 0 ? kept : count); at++) total += word(FACES, at);
  loopSteps += <f64>count * 4;
  return total;
}

function pools(instruction: Instruction, end: usize, turn: i32): void {
  const site = i32x4.splat(instruction.detail);
  const offset = instruction.detail + turn * MOMENTS_PER_TURN * MOMENT_STRIDE;
  const countStride = stride(instruction.y) / GROUP;
  const ruleStride = stride(instruction.z) / GROUP;
  let key = instruction.x;
  let counts = instruction.y;
  let rules = instruction.z;
  for (let out = instruction.out; out < end; out += 8, key += 8, counts += countStride, rules += ruleStride) {
    // The spare lanes of a group may hold anything.
    const count = min(<i32>load<f64>(counts), KEEPS_LOWEST / KEPT);
    const rule = <i32>load<f64>(rules) & (2 * KEEPS_LOWEST - 1);
    store<f64>(out, count > 0 ? <f64>pool(key, offset, site, count, rule) : 0);
  }
}

export function run(program: usize, lanes: i32, turn: i32): void {
  for (; ; program += offsetof<Instruction>()) {
    const instruction = changetype<Instruction>(program);
    const end = instruction.out + (stride(instruction.out) ? <usize>lanes << 3 : GROUP_BYTES);
    switch (instruction.op) {
      case Op.stop: return;
      case Op.copy: vectors(Op.copy, instruction, end); break;
      case Op.add: vectors(Op.add, instruction, end); break;
      case Op.subtract: vectors(Op.subtract, instruction, end); break;
      case Op.multiply: vectors(Op.multiply, instruction, end); break;
      case Op.divide: vectors(Op.divide, instruction, end); break;
      case Op.min: vectors(Op.min, instruction, end); break;
      case Op.max: vectors(Op.max, instruction, end); break;
      case Op.abs: vectors(Op.abs, instruction, end); break;
      case Op.floor: vectors(Op.floor, instruction, end); break;
      case Op.ceil: vectors(Op.ceil, instruction, end); break;
      case Op.round: vectors(Op.round, instruction, end); break;
      case Op.sqrt: vectors(Op.sqrt, instruction, end); break;
      case Op.less: vectors(Op.less, instruction, end); break;
      case Op.atMost: vectors(Op.atMost, instruction, end); break;
      case Op.equal: vectors(Op.equal, instruction, end); break;
      case Op.unequal: vectors(Op.unequal, instruction, end); break;
      case Op.and:
      case Op.keep: vectors(Op.and, instruction, end); break;
      case Op.or: vectors(Op.or, instruction, end); break;
      case Op.andNot: vectors(Op.andNot, instruction, end); break;
      case Op.select: vectors(Op.select, instruction, end); break;
      case Op.rekey: vectors(Op.rekey, instruction, end); break;
      case Op.remainder: scalars(Op.remainder, instruction, end); break;
      case Op.pow: scalars(Op.pow, instruction, end); break;
      case Op.at: scalars(Op.at, instruction, end); break;
      case Op.search: scalars(Op.search, instruction, end); break;
      case Op.gather: gather(instruction, end); break;
      case Op.chance: rolls(Op.chance, instruction, end, turn); break;
      case Op.uniform: rolls(Op.uniform, instruction, end, turn); break;
      case Op.rand: rolls(Op.rand, instruction, end, turn); break;
      case Op.dice: dice(instruction, end, turn, false); break;
      case Op.wideDice: dice(instruction, end, turn, true); break;
      case Op.pool: pools(instruction, end, turn); break;
    }
  }
}
