/** Works out a formula, one node at a time. This is what formulas mean: the kernel is tested against it. */
import { type Dice, diceOf, plainDice } from "../core/dice.ts";
import { noteChance, noteFloor, noteHp } from "../core/signs.ts";
import { printable } from "../core/text.ts";
import { objectionTo } from "./check.ts";
import { Mistake } from "./mistake.ts";
import { OPERATORS, type Operator } from "./operators.ts";
import { below, type Roller, rollDice } from "./rolling.ts";
import type { Assignment, Expression, Local, OwnNode, Roll, Span, Stat, Step } from "./tree.ts";
import type { Stats, Vocabulary } from "./vocabulary.ts";
import { shown, type Working } from "./working.ts";

/** What one run of a formula can see. */
export interface Surroundings {
  readonly vocabulary: Pick<Vocabulary, "options" | "tables">;
  readonly owners: Readonly<Record<string, Stats>>;
  readonly counters: Readonly<Record<string, number>>;
  readonly working?: Working;
  readonly roll: Roller;
}

type Named = Extract<Expression, { name: string }>;

interface Write {
  readonly owner: string;
  readonly stat: string;
  readonly from: number;
}

function finite(value: number, span: Span, operator: string, operands: readonly number[]): number {
  if (Number.isFinite(value)) return value;
  if ((operator === "/" || operator === "%") && operands[1] === 0) throw new Mistake(span, "This divides by zero.");
  const values = operands.map(shown);
  const sum = operator.length === 1 ? values.join(` ${operator} `) : `${operator}(${values.join(", ")})`;
  throw new Mistake(span, `${sum} gives no finite number.`);
}

export function operate(operator: Operator, operands: readonly number[], span: Span): number {
  const operation: (...operands: number[]) => number = OPERATORS[operator];
  return finite(operation(...operands), span, operator, operands);
}

/** A `max` of a written number and something else is a floor. A value that is just at it, such as a miss, needs none. */
function watchFloor(written: readonly { readonly kind: string }[], operands: readonly number[], value: number): void {
  const bound = written.findIndex(({ kind }) => kind === "literal");
  if (bound < 0 || operands.length !== 2 || (operands[bound] === 0 && operands[1 - bound] >= 0)) return;
  noteFloor(value > operands[1 - bound]);
}

/** A game with more to its language extends this. Its methods throw `Mistake`. */
export class Evaluator<Own extends OwnNode = never> {
  /** Each stat that the steps assigned, with its value from before them. */
  readonly writes: Write[] = [];
  protected readonly locals: (number | string)[] = [];

  constructor(protected readonly surroundings: Surroundings) {}

  run(steps: readonly Step<Own>[]): void {
    for (const step of steps) {
      if (step.kind === "assignment") this.assign(step);
      else {
        const holds = this.number(step.test) !== 0;
        this.surroundings.working?.tested(step.test, holds);
        this.run(holds ? step.consequent : step.alternate);
      }
    }
  }

  /** The checks see to it that text reaches only what can take it: `==`, `!=`, `? :` and tables. */
  number(expression: Expression<Own>): number {
    return this.value(expression) as number;
  }

  protected assign(step: Assignment<Own>): void {
    const { target, operator } = step;
    const right = this.number(step.value);
    const from = this.read(target as Stat | Local) as number;
    const to = operator ? operate(operator, [from, right], step) : right;
    this.surroundings.working?.assigned(step, right);
    if (target.kind === "local") this.locals[target.slot] = to;
    else if (target.kind === "stat") {
      const { owner, name } = target;
      if (!this.writes.some((write) => write.owner === owner && write.stat === name)) {
        this.writes.push({ owner, stat: name, from });
      }
      if (name === "hp") noteHp(from, to);
      this.surroundings.owners[owner][name] = to;
    }
  }

  protected value(expression: Expression<Own>): number | string {
    switch (expression.kind) {
      case "literal":
        return expression.value;
      case "operation": {
        const operands = this.numbers(expression.operands);
        const value = operate(expression.operator, operands, expression);
        if (expression.operator === "max") watchFloor(expression.operands, operands, value);
        return value;
      }
      case "and":
        return Number(expression.operands.every((operand) => this.number(operand) !== 0));
      case "or":
        return Number(expression.operands.some((operand) => this.number(operand) !== 0));
      case "conditional": {
        const [test, consequent, alternate] = expression.operands;
        return this.value(this.number(test) !== 0 ? consequent : alternate);
      }
      case "lookup": {
        const entry = this.lookUp(expression.table, expression.operands, expression);
        this.surroundings.working?.lookedUp(expression, entry);
        return entry;
      }
      case "roll": {
        const rolled = this.roll(expression.roll, this.numbers(expression.operands), expression);
        this.surroundings.working?.rolled(expression, rolled, expression.roll === "chance");
        return rolled;
      }
      case "statRoll": {
        const rolled = this.rollDice(diceOf(this.value(expression.stat)), expression.site);
        this.surroundings.working?.rolled(expression, rolled, false);
        return rolled;
      }
      default: {
        const value = this.read(expression as Named);
        this.surroundings.working?.read(expression, value);
        return value;
      }
    }
  }

  private numbers(operands: readonly Expression<Own>[]): number[] {
    return operands.map((operand) => this.number(operand));
  }

  private read(name: Named): number | string {
    if (name.kind === "stat") return this.surroundings.owners[name.owner][name.name];
    if (name.kind === "counter") return this.surroundings.counters[name.name];
    return (name.kind === "local" ? this.locals[name.slot] : this.surroundings.vocabulary.options.get(name.name)) ?? 0;
  }

  private lookUp(name: string, indexes: readonly Expression<Own>[], span: Span): number {
    const table = this.surroundings.vocabulary.tables.get(name);
    const keys = indexes.map((index) => this.value(index));
    let found: unknown = table?.rows;
    for (const key of keys) found = Object.hasOwn(Object(found), key) ? Object(found)[key] : undefined;
    const entry = found ?? table?.default;
    if (typeof entry === "number") return entry;
    throw new Mistake(span, `The table has no default, and no entry for ${printable(keys.map(shown).join(" and "))}.`);
  }

  private roll(roll: Roll, operands: readonly number[], at: Span & { readonly site: number }): number {
    const objection = objectionTo(roll, operands);
    if (objection) throw new Mistake(at, objection);
    const [first, second] = operands;
    if (roll === "dice") {
      return finite(this.rollDice(plainDice(Math.max(0, Math.floor(first)), second), at.site), at, roll, operands);
    }
    const fractions = this.surroundings.roll(at.site, 0);
    if (roll === "chance") {
      noteChance(first);
      return Number(fractions(0) < first);
    }
    const above = roll === "rand" ? below(second - first + 1, fractions, 0) : fractions(0) * (second - first);
    return finite(first + above, at, roll, operands);
  }

  protected rollDice(dice: Dice, site: number): number {
    return rollDice(dice, site, this.surroundings.roll);
  }
}
