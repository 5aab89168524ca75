/** Allows a small part of JavaScript, resolves every name in it, and keeps text and dice out of arithmetic. */
import type { AnyNode, AssignmentExpression, BinaryExpression, CallExpression, MemberExpression } from "acorn";
import { seedKey } from "../../../core/random.ts";
import { unknownName } from "../../../core/suggest.ts";
import { formatNumber, pluralize, quoted } from "../../../core/text.ts";
import { FORMULA_LIMITS } from "./limits.ts";
import { Mistake } from "./mistake.ts";
import { COUNTERS, meaningOf, OWNERS } from "./names.ts";
import { FUNCTIONS, OPERATORS, type Operator } from "./operators.ts";
import { memberOf, nodesOf, parseText, tooDeep } from "./syntax.ts";
import {
  type Counter,
  type Expression,
  type Formula,
  type FormulaName,
  type Local,
  type Owner,
  type Roll,
  type Span,
  type Stat,
  type Step,
  textOf,
  type Written,
} from "./tree.ts";

/** The names that a config gives its formulas. */
export interface Vocabulary {
  readonly stats: ReadonlyMap<string, { readonly type: string; readonly choices?: readonly unknown[] }>;
  /** What `start` assigns beside stats. */
  readonly variables: readonly string[];
  readonly options: ReadonlyMap<string, number>;
  /** `keys` are by index. */
  readonly tables: ReadonlyMap<string, { readonly keys: readonly (readonly string[])[] }>;
}

const SYNONYMS: Readonly<Record<string, Operator>> = { "===": "==", "!==": "!=", "**": "pow" };

/** A power or a remainder of extreme numbers takes as long as this many other operations. */
const SLOW_OPERATION_SIZE = 20;

const NO_LOOPS = "Formulas have no loops. For several strikes, use order.strikes, and for several dice, dice().";

/** By type of node: what to write in its place. */
const ADVICE: Partial<Record<AnyNode["type"], string>> = {
  ForStatement: NO_LOOPS,
  ForInStatement: NO_LOOPS,
  ForOfStatement: NO_LOOPS,
  WhileStatement: NO_LOOPS,
  DoWhileStatement: NO_LOOPS,
  VariableDeclaration: "A local needs no declaring. Write x = 1.",
  UpdateExpression: "Write += 1 or -= 1 in place of ++ or --.",
  AssignmentExpression: "Expected a value, but got an assignment. To compare, write ==.",
  SequenceExpression: "A comma only separates a function's values. Write decimals with a point, as in 1.5.",
  IfStatement: "Expected one value, but got steps. Write test ? x : y.",
};

function unsupported(node: AnyNode): Mistake {
  return new Mistake(node, ADVICE[node.type] ?? "Formulas do not have this part of JavaScript.");
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}

class Checker {
  size = 0;
  readonly options = new Set<string>();
  private depth = 0;
  private readonly locals = new Set<string>();
  private readonly rolls = new Map<string, number>();

  constructor(
    private readonly name: FormulaName,
    private readonly text: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  value(): Expression {
    const [only, extra] = parseText(this.text).body.filter(({ type }) => type !== "EmptyStatement");
    if (!only) throw new Mistake({ start: 0, end: 0 }, "The formula is empty.");
    if (only.type !== "ExpressionStatement") throw unsupported(only);
    const value = this.number(only.expression);
    if (extra) throw new Mistake(extra, "Expected one value, but here is a second. An operator may be missing.");
    return value;
  }

  allSteps(): Step[] {
    const program = parseText(this.text);
    for (const node of nodesOf(program)) {
      if (node.type !== "AssignmentExpression" || node.left.type !== "Identifier") continue;
      // `hp -= 5` is a slip for `b.hp -= 5`, and would silently change a local.
      if (node.operator === "=" || !this.isStat(node.left.name)) this.locals.add(node.left.name);
    }
    return program.body.flatMap((node) => this.steps(node));
  }

  private nested<T>(node: AnyNode, check: () => T): T {
    if (++this.depth > FORMULA_LIMITS.formulaDepth) throw tooDeep(node);
    const checked = check();
    this.depth--;
    this.size++;
    return checked;
  }

  private steps(node: AnyNode): Step[] {
    return this.nested(node, () => {
      if (node.type === "EmptyStatement") return [];
      if (node.type === "BlockStatement") return node.body.flatMap((inner) => this.steps(inner));
      if (node.type === "IfStatement") {
        const test = this.number(node.test);
        const consequent = this.steps(node.consequent);
        return [{ kind: "if", test, consequent, alternate: node.alternate ? this.steps(node.alternate) : [] }];
      }
      if (node.type !== "ExpressionStatement") throw unsupported(node);
      if (node.expression.type === "AssignmentExpression") return [this.assignment(node.expression)];
      this.expression(node.expression);
      const hint = this.name === "strike" ? ' A formula for the damage alone goes in "damage".' : "";
      throw new Mistake(node, `This value changes nothing. Expected a step, such as b.hp -= 5.${hint}`);
    });
  }

  private assignment(node: AssignmentExpression): Step {
    if (!["=", "+=", "-=", "*=", "/="].includes(node.operator)) {
      throw new Mistake(this.operatorSpan(node), "Expected =, +=, -=, *= or /=.");
    }
    const operator = (node.operator.slice(0, -1) || null) as Operator | null;
    const target = this.target(node.left);
    return { kind: "assignment", ...spanOf(node), target, operator, value: this.number(node.right) };
  }

  private target(node: AnyNode): Stat | Local {
    if (node.type === "Identifier") {
      const { options, tables } = this.vocabulary;
      const meaning = options.has(node.name) ? "an option" : tables.has(node.name) ? "a table" : meaningOf(node.name);
      if (meaning) throw new Mistake(node, `${quoted(node.name)} is ${meaning}. Give this local another name.`);
    }
    const target = this.expression(node);
    if (target.kind !== "stat" && target.kind !== "local") throw new Mistake(node, "This cannot be assigned.");
    if (this.typeOf(target) !== "number") throw new Mistake(node, "Text and dice stats cannot be assigned.");
    return target;
  }

  private typeOf(expression: Expression): string {
    if (expression.kind === "literal") return typeof expression.value === "string" ? "text" : "number";
    if (expression.kind === "conditional") return this.typeOf(expression.operands[1]);
    const type = expression.kind === "stat" && this.vocabulary.stats.get(expression.name)?.type;
    return type === "text" || type === "dice" ? type : "number";
  }

  private numberOrText(node: AnyNode): Expression {
    const expression = this.expression(node);
    if (this.typeOf(expression) !== "dice") return expression;
    throw new Mistake(node, `This stat holds dice. Write roll(${this.text.slice(expression.start, expression.end)}).`);
  }

  private number(node: AnyNode): Expression {
    const expression = this.numberOrText(node);
    if (this.typeOf(expression) === "number") return expression;
    throw new Mistake(node, "Expected a number, but got text. Text can be compared with == or !=, or index a table.");
  }

  /** Two numbers or two texts. */
  private alike(first: AnyNode, second: AnyNode): Expression[] {
    const operands = [this.numberOrText(first), this.numberOrText(second)];
    const [expected, got] = operands.map((operand) => (this.typeOf(operand) === "text" ? "text" : "a number"));
    if (expected !== got) throw new Mistake(second, `Expected ${expected}, as on the other side, but got ${got}.`);
    return operands;
  }

  private expression(node: AnyNode): Expression {
    return this.nested(node, (): Expression => {
      const span = spanOf(node);
      switch (node.type) {
        case "ParenthesizedExpression":
          return this.expression(node.expression);
        case "Literal": {
          const value = typeof node.value === "boolean" ? Number(node.value) : node.value;
          if (typeof value !== "string" && typeof value !== "number") throw unsupported(node);
          if (value === Number.POSITIVE_INFINITY) throw new Mistake(node, "This number is too large.");
          return { kind: "literal", ...span, value };
        }
        case "Identifier":
          return this.bareName(span, node.name);
        case "MemberExpression":
          return this.member(node);
        case "CallExpression":
          return this.call(node);
        case "BinaryExpression":
          return this.binary(node);
        case "UnaryExpression": {
          if (!["-", "+", "!"].includes(node.operator)) throw unsupported(node);
          const operand = this.number(node.argument);
          if (node.operator === "+") return operand;
          return { kind: "operation", ...span, operator: node.operator === "!" ? "!" : "negate", operands: [operand] };
        }
        case "LogicalExpression": {
          if (node.operator === "??") throw unsupported(node);
          const operands = [this.number(node.left), this.number(node.right)];
          return { kind: node.operator === "&&" ? "and" : "or", ...span, operands };
        }
        case "ConditionalExpression": {
          const operands = [this.number(node.test), ...this.alike(node.consequent, node.alternate)];
          return { kind: "conditional", ...span, operands };
        }
        default:
          throw unsupported(node);
      }
    });
  }

  private operatorSpan({ left, operator }: BinaryExpression | AssignmentExpression): Span {
    const start = this.text.indexOf(operator, left.end);
    return { start, end: start + operator.length };
  }

  private binary(node: BinaryExpression): Expression {
    const operator = SYNONYMS[node.operator] ?? node.operator;
    if (!Object.hasOwn(OPERATORS, operator)) {
      const meant = { "^": "For a power, write **.", "&": "Write &&.", "|": "Write ||." }[node.operator as string];
      throw new Mistake(this.operatorSpan(node), `Formulas have no ${node.operator}. ${meant ?? ""}`.trim());
    }
    const compares = operator === "==" || operator === "!=";
    const operands = compares ? this.alike(node.left, node.right) : [this.number(node.left), this.number(node.right)];
    for (const [stat, text] of [operands, operands.toReversed()]) {
      const choices = stat.kind === "stat" && this.vocabulary.stats.get(stat.name)?.choices;
      if (choices && text.kind === "literal" && typeof text.value === "string" && !choices.includes(text.value)) {
        throw new Mistake(text, unknownName("choice", text.value, choices.map(String)));
      }
    }
    return this.operation(spanOf(node), operator, operands);
  }

  private isStat(name: string): boolean {
    return this.vocabulary.stats.has(name) || (this.name !== "canUse" && this.vocabulary.variables.includes(name));
  }

  private bareName(span: Span, name: string): Expression {
    const { options, tables } = this.vocabulary;
    if (options.has(name)) {
      this.options.add(name);
      return { kind: "option", ...span, name };
    }
    if (COUNTERS.includes(name) && this.name !== "canUse") return { kind: "counter", ...span, name: name as Counter };
    if (this.locals.has(name)) return { kind: "local", ...span, name };

    const written = this.text.slice(span.start, span.end);
    const dice = /^(\d*)[dD](\d+)$/.exec(written);
    if (dice && !this.isStat(name)) {
      const numbers = [Number(dice[1] || 1), Number(dice[2])];
      if (!Number.isFinite(numbers[1])) throw new Mistake(span, "This number is too large.");
      return this.roll(
        span,
        "dice",
        numbers.map((value) => ({ kind: "literal", ...span, value })),
      );
    }
    if (this.isStat(name)) throw new Mistake(span, `Say whose stat this is: a.${name} or b.${name}.`);
    if (tables.has(name)) throw this.wrongIndexes(span, name);
    if (OWNERS.includes(name)) throw new Mistake(span, `Expected a stat, such as ${name}.hp.`);
    if (Object.hasOwn(FUNCTIONS, name)) throw new Mistake(span, `This is a function. Write ${name}(...).`);
    const counters = this.name === "canUse" ? [] : COUNTERS;
    throw new Mistake(span, unknownName("name", written, [...this.locals, ...options.keys(), ...counters]));
  }

  private wrongIndexes(span: Span, table: string): Mistake {
    const form = this.vocabulary.tables.get(table)?.keys.length === 2 ? "[row][column]" : "[row]";
    return new Mistake(span, `This table is read as ${table}${form}.`);
  }

  /** True and false are numbers, but a table may name its rows after them. */
  private key(node: AnyNode, keys: readonly string[]): Expression {
    const key = this.numberOrText(node);
    if (this.typeOf(key) === "text" || !(keys.includes("true") || keys.includes("false"))) return key;
    const words = ["true", "false"].map((value): Expression => ({ kind: "literal", ...spanOf(node), value }));
    return { kind: "conditional", ...spanOf(node), operands: [key, ...words] };
  }

  private member(node: MemberExpression): Expression {
    const indexes: MemberExpression[] = [];
    let root: AnyNode = node;
    for (; root.type === "MemberExpression"; root = root.object) indexes.unshift(root);
    if (root.type !== "Identifier") throw unsupported(node);

    const { stats, variables, tables } = this.vocabulary;
    const table = tables.get(root.name);
    if (table) {
      if (indexes.length !== table.keys.length || indexes.some(({ computed }) => !computed)) {
        throw this.wrongIndexes(node, root.name);
      }
      const operands = indexes.map(({ property }, index) => this.key(property, table.keys[index]));
      return { kind: "lookup", ...spanOf(node), table: root.name, operands };
    }

    const owners = this.name === "canUse" ? ["a", "item"] : ["a", "b"];
    if (root.name === "Math") throw new Mistake(node, "Only functions may follow Math, as in Math.floor(x).");
    if (!owners.includes(root.name)) {
      throw new Mistake(root, unknownName("name", root.name, [...owners, ...tables.keys()]));
    }
    const name = memberOf(indexes[0])?.name;
    if (name === undefined) throw new Mistake(node, `Expected a stat, such as ${root.name}.hp.`);
    if (!this.isStat(name)) {
      const known = [...stats.keys(), ...(this.name === "canUse" ? [] : variables)];
      throw new Mistake(indexes[0].property, unknownName("stat", name, known));
    }
    if (indexes.length > 1) throw new Mistake(indexes[1].property, "A stat has no parts.");
    return { kind: "stat", ...spanOf(node), owner: root.name as Owner, name };
  }

  private call(node: CallExpression): Expression {
    const { callee } = node;
    const member = memberOf(callee);
    const written = member?.owner === "Math" ? member.name : this.text.slice(callee.start, callee.end);
    if (written === "random") throw new Mistake(callee, "Write uniform(0, 1) for a random fraction.");
    if (!Object.hasOwn(FUNCTIONS, written)) {
      throw new Mistake(callee, unknownName("function", written, Object.keys(FUNCTIONS)));
    }
    const name = written as keyof typeof FUNCTIONS;
    const given = node.arguments.length;
    if (given !== (FUNCTIONS[name] ?? Math.max(given, 1))) {
      const wanted = FUNCTIONS[name] === null ? "at least 1 value" : pluralize(FUNCTIONS[name], "value");
      throw new Mistake(node, `Expected ${wanted} for ${name}, but got ${given}.`);
    }

    const span = spanOf(node);
    if (name === "roll") {
      const stat = this.expression(node.arguments[0]);
      const type = this.typeOf(stat);
      if (type === "number") return stat;
      if (type === "dice" && stat.kind === "stat")
        return { kind: "statRoll", ...span, stat, site: this.site(span, name) };
      throw new Mistake(stat, 'Expected a dice stat. Declare one as {"type": "dice", "default": "1d6"}.');
    }
    const operands = node.arguments.map((argument) => this.number(argument));
    if (name === "chance" || name === "rand" || name === "uniform" || name === "dice") {
      return this.roll(span, name, operands);
    }
    return this.operation(span, name, operands);
  }

  private operation(span: Span, operator: Operator, operands: Expression[]): Expression {
    if (operator === "pow" || operator === "%") this.size += SLOW_OPERATION_SIZE;
    return { kind: "operation", ...span, operator, operands };
  }

  private roll(span: Span, roll: Roll, operands: Expression[]): Expression {
    const numbers = operands.flatMap((operand) => (operand.kind === "literal" ? Number(operand.value) : []));
    const objection = numbers.length === operands.length && objectionTo(roll, numbers);
    if (objection) throw new Mistake(span, objection);
    return { kind: "roll", ...span, roll, operands, site: this.site(span, roll) };
  }

  /** A site goes by its formula, its function and its turn among that function's calls, so few edits move it. */
  private site(span: Span, roll: string): number {
    if (this.name === "canUse") throw new Mistake(span, "What a fighter can use may not depend on chance.");
    const earlier = this.rolls.get(roll) ?? 0;
    this.rolls.set(roll, earlier + 1);
    return siteOf(`${this.name === "damage" ? "strike" : this.name} ${roll} ${earlier}`);
  }
}

export function siteOf(name: string): number {
  return seedKey(name)[0];
}

/** Why these values cannot be rolled, or `null`. */
export function objectionTo(roll: Roll, [first, second]: readonly number[]): string | null {
  if (roll === "rand" && !(Number.isInteger(first) && Number.isInteger(second) && first <= second)) {
    return `Expected two whole numbers with the lower first, but got ${first} and ${second}.`;
  }
  if (roll !== "dice") return null;
  if (!Number.isInteger(second) || second < 1) return `Expected a whole number of sides from 1, but got ${second}.`;
  const { dice } = FORMULA_LIMITS;
  return Math.floor(first) > dice
    ? `Expected at most ${formatNumber(dice)} dice, but got ${formatNumber(first)}.`
    : null;
}

/** Throws `Mistake`. */
export function checkValue(name: FormulaName, written: Written, vocabulary: Vocabulary): Formula<Expression> {
  const text = textOf(written);
  const checker = new Checker(name, text, vocabulary);
  return { name, written, text, body: checker.value(), size: checker.size, options: checker.options };
}

/** Throws `Mistake`. */
export function checkSteps(name: FormulaName, written: Written, vocabulary: Vocabulary): Formula<readonly Step[]> {
  const text = textOf(written);
  const checker = new Checker(name, text, vocabulary);
  return { name, written, text, body: checker.allSteps(), size: checker.size, options: checker.options };
}
