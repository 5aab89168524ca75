/** Works out a formula, one node at a time. This is what formulas mean: the kernel is tested against it. */
import { type Dice, diceOf } from "../../../core/dice.ts";
import { printable } from "../../../core/text.ts";
import { objectionTo } from "../formulas/check.ts";
import { Mistake } from "../formulas/mistake.ts";
import { OPERATORS, type Operator } from "../formulas/operators.ts";
import type { Assignment, Counter, Expression, Owner, Roll, Span, Step } from "../formulas/tree.ts";
import type { Rolls } from "./rolls.ts";
import type { Rules } from "./rules.ts";
import type { Stats } from "./types.ts";
import { shown, type Working } from "./working.ts";

/** What one run of a formula can see. */
export interface Scope {
  readonly rules: Rules;
  readonly owners: Readonly<Record<Owner, Stats>>;
  readonly counters: Readonly<Record<Counter, number>>;
  readonly rolls: Rolls;
  /** See `momentOf`. */
  readonly moment: number;
  readonly working?: Working;
  /** Is told of dice before they are rolled. */
  count(dice: number): void;
}

export interface Write {
  readonly owner: Owner;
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

function operate(operator: Operator, operands: readonly number[], span: Span): number {
  const operation: (...operands: number[]) => number = OPERATORS[operator];
  return finite(operation(...operands), span, operator, operands);
}

/** Its methods throw `Mistake`. */
export class Evaluator {
  /** Each stat that the steps assigned, with its value from before them. */
  readonly writes: Write[] = [];
  private readonly locals = new Map<string, number>();

  constructor(private readonly scope: Scope) {}

  run(steps: readonly Step[]): void {
    for (const step of steps) {
      if (step.kind === "assignment") this.assign(step);
      else {
        const holds = this.number(step.test) !== 0;
        this.scope.working?.tested(step.test, holds);
        this.run(holds ? step.consequent : step.alternate);
      }
    }
  }

  /** The checks see to it that text reaches only what can take it: `==`, `!=`, `? :` and tables. */
  number(expression: Expression): number {
    return this.value(expression) as number;
  }

  private assign(step: Assignment): void {
    const { target, operator } = step;
    const right = this.number(step.value);
    const from = this.read(target) as number;
    const to = operator ? operate(operator, [from, right], step) : right;
    this.scope.working?.assigned(step, right);
    if (target.kind === "local") this.locals.set(target.name, to);
    else {
      const { owner, name } = target;
      if (!this.writes.some((write) => write.owner === owner && write.stat === name)) {
        this.writes.push({ owner, stat: name, from });
      }
      this.scope.owners[owner][name] = to;
    }
  }

  private value(expression: Expression): number | string {
    switch (expression.kind) {
      case "literal":
        return expression.value;
      case "operation":
        return operate(expression.operator, this.numbers(expression.operands), expression);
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
        this.scope.working?.lookedUp(expression, entry);
        return entry;
      }
      case "roll":
      case "statRoll": {
        const rolled =
          expression.kind === "roll"
            ? this.roll(expression.roll, this.numbers(expression.operands), expression)
            : this.rollDice(diceOf(this.value(expression.stat)), expression.site);
        this.scope.working?.rolled(expression, rolled);
        return rolled;
      }
      default: {
        const value = this.read(expression);
        this.scope.working?.read(expression, value);
        return value;
      }
    }
  }

  private numbers(operands: readonly Expression[]): number[] {
    return operands.map((operand) => this.number(operand));
  }

  private read(name: Extract<Expression, { name: string }>): number | string {
    if (name.kind === "stat") return this.scope.owners[name.owner][name.name];
    if (name.kind === "counter") return this.scope.counters[name.name];
    return (name.kind === "local" ? this.locals : this.scope.rules.options).get(name.name) ?? 0;
  }

  private lookUp(name: string, indexes: readonly Expression[], span: Span): number {
    const table = this.scope.rules.tables.get(name);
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
    const { rolls, moment } = this.scope;
    const [first, second] = operands;
    if (roll === "chance") return Number(rolls.fraction(at.site, moment) < first);
    const rolled =
      roll === "dice"
        ? this.rollDice({ count: Math.max(0, Math.floor(first)), sides: second, bonus: 0 }, at.site)
        : roll === "rand"
          ? first + rolls.below(second - first + 1, at.site, moment)
          : first + rolls.fraction(at.site, moment) * (second - first);
    return finite(rolled, at, roll, operands);
  }

  private rollDice({ count, sides, bonus }: Dice, site: number): number {
    const { rolls, moment } = this.scope;
    this.scope.count(count);
    let sum = count;
    for (let die = 0; die < count; die++) sum += rolls.below(sides, site, moment, die);
    return sum + bonus;
  }
}
