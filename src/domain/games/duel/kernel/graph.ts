/** A fight as a graph of operations on columns, with no branches. Each is simplified as it is added, and made once. */
import { remembered } from "../../../core/cache.ts";
import { spend } from "../../../core/work.ts";
import { type Operation, RANGES, type Range, rangeOf } from "./ranges.ts";

/** How often a value changes. Whatever does not change within a fight is worked out once, before it. */
export const Pace = {
  never: 0,
  byFight: 1,
  /** It follows from the turn's number and its rolls. */
  byTurn: 2,
  /** It depends on how the fight has gone. */
  byState: 3,
} as const;

/** A column that segments of the program write, for later ones to read. */
export interface Cell {
  /** Whether it is needed only within a turn. */
  readonly isScratch: boolean;
}

/** The operations that read a table: by a number, and for a number's place in it. */
type TableOperation = "at" | "search";

export interface Node {
  readonly id: number;
  readonly op: Operation | TableOperation | "gather" | "number" | "mask" | "turn" | "cell" | "input";
  readonly operands: readonly Node[];
  readonly range: Range;
  readonly pace: number;
  /** Whether all lanes have the same value. */
  readonly isShared: boolean;
  /** A roll's site, or the number of an input. */
  readonly detail?: number;
  readonly table?: Float64Array;
  readonly cell?: Cell;
}

const MASKS: readonly string[] = ["less", "atMost", "equal", "unequal", "and", "or", "andNot", "chance"];

/** What compiling costs: a node, with its instruction; asking for an operation, which may need none; reading a value. */
const COMPILING_WORK = { node: 60, operation: 4, value: 0.1 } as const;

/** More would take longer to compile than a request may, so the interpreter plays such a game. */
const MAX_COMPILING_WORK = 3_000_000;

export class TooLarge extends Error {}

function is({ op, range }: Node, value: number): boolean {
  return (op === "number" || op === "mask") && range.low === value;
}

export class Graph {
  /** What compiling has cost so far. */
  work = 0;
  private size = 0;
  private readonly known = new Map<string, Node>();
  readonly no = this.constant("mask", 0);
  readonly yes = this.constant("mask", 1);
  /** The pace of a roll. Those of `start` are made once a fight. */
  rollPace: number = Pace.byFight;
  /**
   * While `a` is seat 0 in some lanes and seat 1 in others: the mask that chooses, and the quickest pace at which an
   * operation is worked out for both seats before the choice. That lets `a.atk - b.def` be worked out once a fight.
   */
  sides: { readonly mask: Node; readonly pace: number } | null = null;

  number(value: number): Node {
    return this.constant("number", value);
  }

  /** A value that comes from outside the graph. */
  leaf(op: "turn" | "cell" | "input", pace: number, range: Range, about: Pick<Node, "cell" | "detail"> = {}): Node {
    return this.add({ op, operands: [], range, pace, isShared: op === "turn", ...about });
  }

  /** `range` covers the entries that `index` can reach. */
  read(op: TableOperation, table: Float64Array, index: Node, range: Range): Node {
    if (range.low === range.high) return this.number(range.low);
    const sided = this.bySides([index], Pace.never, ([side]) => this.read(op, table, side, range));
    return sided ?? this.add({ op, operands: [index], range, pace: index.pace, isShared: index.isShared, table });
  }

  /** `base` plus the entry that an input picks. `range` covers the entries that it can pick. */
  gather(table: Float64Array, input: Node, range: Range, base = this.number(0)): Node {
    if (range.low === range.high) return this.op("add", base, this.number(range.low));
    const sum = RANGES.add(base.range, range);
    return this.add({ op: "gather", operands: [input, base], range: sum, pace: Pace.byFight, isShared: false, table });
  }

  op(op: Operation, ...operands: Node[]): Node {
    this.count(COMPILING_WORK.operation);
    return this.simplified(op, operands) ?? this.operation(op, operands, Pace.never);
  }

  roll(op: "chance" | "uniform" | "rand" | "dice" | "pool", site: number, ...operands: Node[]): Node {
    return this.operation(op, operands, this.rollPace, site);
  }

  not(mask: Node): Node {
    return this.op("andNot", this.yes, mask);
  }

  /** Where a number is not 0. */
  truthOf(value: Node): Node {
    return this.op("unequal", value, this.number(0));
  }

  /** A mask as 1 or 0. */
  numberOf(mask: Node): Node {
    return this.op("keep", mask, this.number(1));
  }

  /** The range of a list that may be long. */
  rangeOf(values: Float64Array | readonly number[]): Range {
    this.count(COMPILING_WORK.value * values.length);
    return rangeOf(values);
  }

  /** Throws `TooLarge`. */
  private count(work: number): void {
    this.work += work;
    spend(work);
    if (this.work > MAX_COMPILING_WORK) throw new TooLarge();
  }

  private constant(op: "number" | "mask", value: number): Node {
    const range = rangeOf([value + 0]);
    return remembered(this.known, `${op} ${value}`, () =>
      this.add({ op, operands: [], range, pace: Pace.never, isShared: true }),
    );
  }

  private add(node: Omit<Node, "id">): Node {
    this.count(COMPILING_WORK.node);
    return { id: this.size++, ...node };
  }

  private operation(op: Operation, operands: Node[], ownPace: number, site?: number): Node {
    const sided = this.bySides(operands, ownPace, (side) =>
      site === undefined ? this.op(op, ...side) : this.operation(op, side, ownPace, site),
    );
    if (sided) return sided;
    const bound: (...operands: Range[]) => Range = RANGES[op];
    const range = bound(...operands.map((operand) => operand.range));
    if (range.low === range.high) return this.constant(MASKS.includes(op) ? "mask" : "number", range.low);
    return remembered(this.known, `${op} ${site} ${operands.map(({ id }) => id)}`, () => {
      const pace = Math.max(Pace.byFight, ownPace, ...operands.map((operand) => operand.pace));
      return this.add({ op, operands, range, pace, isShared: operands.every((each) => each.isShared), detail: site });
    });
  }

  /** The operation made for each seat and then chosen between, where `sides` asks for that. */
  private bySides(operands: readonly Node[], ownPace: number, make: (operands: Node[]) => Node): Node | null {
    if (!this.sides) return null;
    const { mask, pace } = this.sides;
    const isChoice = (node: Node): boolean => node.op === "select" && node.operands[0] === mask;
    if (ownPace > pace || !operands.some(isChoice) || operands.includes(mask)) return null;
    const sides = [1, 2].map((side) => operands.map((node) => (isChoice(node) ? node.operands[side] : node)));
    return sides.flat().every((node) => node.pace <= pace) ? this.op("select", mask, ...sides.map(make)) : null;
  }

  /** Something cheaper that gives the same for all finite operands, or `null`. */
  private simplified(op: Operation, [x, y, z]: readonly Node[]): Node | null {
    switch (op) {
      case "add":
        return is(x, 0) ? y : is(y, 0) ? x : null;
      case "multiply":
        return is(x, 1) ? y : is(y, 1) ? x : null;
      case "subtract":
      case "rekey":
        return is(y, 0) ? x : null;
      case "divide":
        return is(y, 1) ? x : null;
      case "floor":
      case "ceil":
      case "round":
        return x.range.isWhole ? x : null;
      case "min":
        return x.range.high <= y.range.low ? x : y.range.high <= x.range.low ? y : null;
      case "max":
        return x.range.low >= y.range.high ? x : y.range.low >= x.range.high ? y : null;
      case "equal":
      case "atMost":
        return x === y ? this.yes : null;
      case "less":
        return x === y ? this.no : null;
      case "unequal":
        return x.op === "keep" && is(x.operands[1], 1) && is(y, 0) ? x.operands[0] : null;
      case "and":
        return is(x, 1) || x === y ? y : is(y, 1) ? x : null;
      case "or":
        return is(x, 0) || x === y ? y : is(y, 0) ? x : null;
      case "andNot":
        return is(y, 0) ? x : x === y ? this.no : null;
      case "keep":
        return is(x, 1) ? y : is(x, 0) ? this.number(0) : null;
      case "select":
        return this.simplifiedChoice(x, y, z);
      default:
        return null;
    }
  }

  private simplifiedChoice(mask: Node, then: Node, otherwise: Node): Node | null {
    if (is(mask, 1) || then === otherwise) return then;
    if (is(mask, 0)) return otherwise;
    const isSame = (node: Node): boolean => node.op === "select" && node.operands[0] === mask;
    if (isSame(then)) return this.op("select", mask, then.operands[1], otherwise);
    if (isSame(otherwise)) return this.op("select", mask, then, otherwise.operands[2]);
    if (mask === this.sides?.mask) return null;
    // `if (hit) hp -= damage` is `hp -= hit ? damage : 0`, whose right side may not need the state.
    if ((then.op === "add" || then.op === "subtract") && then.operands[0] === otherwise) {
      return this.op(then.op, otherwise, this.op("keep", mask, then.operands[1]));
    }
    return otherwise === this.number(0) ? this.op("keep", mask, then) : null;
  }
}
