/** Turns one formula into instructions, with its functions written out and its skill's fields as constants. */
import { OPERATORS, type Operator } from "../../../formulas/operators.ts";
import type { Assignment } from "../../../formulas/tree.ts";
import type { Stats } from "../../../formulas/vocabulary.ts";
import { PARTY_LIMITS } from "../language/limits.ts";
import type { CallNode, DerivedNode, Expression, PartyNode, Pass, StatNode, Step } from "../language/tree.ts";
import { NO_ROW } from "../model/model.ts";
import { placeOf } from "../rules/rolls.ts";
import { at, Emitter, type Instruction, isConstant, Label, type Operand, type Stored } from "./emitter.ts";
import { NAME, type Symbols } from "./symbols.ts";

type Node<Kind> = Expression & { readonly kind: Kind };

/** The doubles that a list of fighters takes, and a score for each of them. */
const LIST = 10;
const SCORES = 16;

const ARITHMETIC: Partial<Record<Operator, string>> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
};

/** By operator: the test that it is, whether that has to hold, and whether its operands change places. */
const COMPARISONS: Partial<Record<Operator, readonly [test: string, holds: boolean, isSwapped: boolean]>> = {
  "<": ["Less", true, false],
  ">": ["Less", true, true],
  ">=": ["Less", false, false],
  "<=": ["Less", false, true],
  "==": ["Equal", true, false],
  "!=": ["Equal", false, false],
};

/** By operator: the second operand that leaves the first as it is. */
const NEUTRAL: Partial<Record<Operator, number>> = { "+": 0, "-": 0, "*": 1, "/": 1 };

/** The formula itself, a function that it calls, or a derived stat. */
interface Frame {
  /** The cell of its `a`. */
  readonly a: number;
  /** By slot: the registers of those that it assigns, and the values of the others. */
  readonly locals: ReadonlyMap<number, number>;
  readonly values: Map<number, Operand>;
  /** By slot: a fighter's cell, or a list's address. */
  readonly held: Map<number, number>;
  readonly returned: number;
  readonly end: Label;
}

function assignedIn(steps: readonly Step[], slots = new Set<number>()): Set<number> {
  for (const step of steps) {
    if (step.kind === "assignment" && step.target.kind === "local") slots.add(step.target.slot);
    else if (step.kind === "if") assignedIn(step.alternate, assignedIn(step.consequent, slots));
    else if (step.kind === "party.for" || step.kind === "party.times") assignedIn(step.pass.body, slots);
  }
  return slots;
}

function isTest(node: Expression): boolean {
  if (node.kind === "operation") return node.operator === "!" || node.operator in COMPARISONS;
  return node.kind === "roll" ? node.roll === "chance" : ["and", "or", "party.some", "party.every"].includes(node.kind);
}

function isText(operand: Operand): boolean {
  return typeof operand === "object" ? operand.isText === true : typeof operand === "string";
}

function inCell(cell: number): Stored {
  return { cell, offset: 0 };
}

export class Compiler {
  readonly out: Emitter;
  /** What its rolls' places are salted with. */
  salt = 0;
  private frame: Frame;

  /** Without `skill`, its fields are read as the fight goes. */
  constructor(
    private readonly symbols: Symbols,
    private readonly skill: Stats | null,
    private readonly isStart = false,
  ) {
    this.out = new Emitter(symbols.firstRegister(isStart));
    this.frame = this.frameOf(symbols.cell("a"), []);
  }

  /** Gives the label that it goes to unless all of them hold. */
  asTests(tests: readonly { readonly body: Expression; readonly salt: number }[]): Label {
    const fails = new Label();
    for (const { body, salt } of tests) {
      this.salt = salt;
      this.branch(body, false, fails);
    }
    return fails;
  }

  asSteps(body: readonly Step[]): void {
    this.perform(this.frameOf(this.frame.a, body), body);
  }

  private frameOf(a: number, body: readonly Step[]): Frame {
    const { out } = this;
    const locals = new Map(Array.from(assignedIn(body), (slot) => [slot, out.register()]));
    for (const local of locals.values()) out.assign(local, 0);
    return { a, locals, values: new Map(), held: new Map(), returned: out.register(), end: new Label() };
  }

  private inside<Result>(frame: Frame, compile: () => Result): Result {
    const outer = this.frame;
    this.frame = frame;
    const result = compile();
    this.frame = outer;
    return result;
  }

  private perform(frame: Frame, body: readonly Step[]): void {
    this.inside(frame, () => this.steps(body));
    this.out.assign(frame.returned, 0);
    this.out.place(frame.end);
    this.out.forget(frame.locals.values());
  }

  private call({ routine, operands }: CallNode, isStep = false): Operand {
    const { out } = this;
    const frame = this.frameOf(this.frame.a, routine.body);
    routine.holds.forEach((holds, slot) => {
      const [operand, local] = [operands[slot], frame.locals.get(slot)];
      if (holds !== "value") frame.held.set(slot, holds === "list" ? this.list(operand) : this.fighter(operand));
      else if (local) out.assign(local, this.value(operand));
      else frame.values.set(slot, this.settled(this.value(operand)));
    });
    this.perform(frame, routine.body);
    const returned = isStep ? 0 : out.read(frame.returned);
    out.forget([frame.returned]);
    return returned;
  }

  /** The value in a place where nothing changes it. */
  private settled(value: Operand): Operand {
    return isConstant(value) || value.cell === 0 ? value : this.write({ op: "copy", x: value }, 0, isText(value));
  }

  private steps(steps: readonly Step[]): void {
    for (const step of steps) if (this.out.isReached) this.step(step);
  }

  private step(step: Step): void {
    const { out, frame } = this;
    this.symbols.countNodes();
    if (step.kind === "assignment") this.assign(step);
    else if (step.kind === "if") {
      const [otherwise, end] = [new Label(), new Label()];
      this.branch(step.test, false, otherwise);
      this.steps(step.consequent);
      if (step.alternate.length > 0) out.jump(end);
      out.place(otherwise);
      this.steps(step.alternate);
      out.place(end);
    } else if (step.kind === "party.for" || step.kind === "party.times") {
      const over = step.kind === "party.for" ? this.list(step.of) : { times: this.value(step.count) };
      const assigned = Array.from(assignedIn(step.pass.body), (slot) => frame.locals.get(slot) as number);
      out.spill(assigned);
      this.loop(over, step.pass, () => {
        this.steps(step.pass.body);
        out.spill(assigned);
      });
    } else if (step.kind === "party.return") {
      out.assign(frame.returned, step.value ? this.value(step.value, frame.returned) : 0);
      out.jump(frame.end);
    } else if (step.kind === "party.call") this.call(step, true);
    else this.deed(step);
  }

  /** `body` takes the address of the loop's variable. */
  private loop(over: number | { times: Operand }, { slot, size }: Pass<unknown>, body: (each: number) => void): void {
    const { out, frame } = this;
    const [each, end] = [out.register(2), new Label()];
    const [kind, x] = typeof over === "number" ? ["Fighter", at(over)] : ["Time", over.times];
    if (typeof over === "number") frame.held.set(slot, each);
    else frame.values.set(slot, at(each));
    out.emit({ op: `first${kind}`, out: end, x, y: at(each), detail: size });
    const head = out.head();
    body(each);
    out.emit({ op: `next${kind}`, out: head, x, y: at(each) });
    out.place(end);
  }

  private deed(step: Extract<Step, { kind: "party.give" | "party.clear" | "party.summon" | "party.restart" }>): void {
    const { out, symbols } = this;
    if (step.kind === "party.summon") {
      const y = this.value(step.unit);
      if (symbols.reach("unit", y) !== NO_ROW) this.change({ op: "summon", y });
      return;
    }
    const x = inCell(this.fighter(step.of));
    if (step.kind === "party.restart") {
      this.change({ op: "restart", x });
      return;
    }
    const name = out.hold(this.value(step.status));
    const turns = step.kind === "party.give" && step.turns ? this.value(step.turns) : null;
    const y = name();
    if (step.kind === "party.clear") this.change({ op: "clear", x, y });
    else if (symbols.reach("status", y) === NO_ROW) return;
    else if (turns === null) this.change({ op: "give", x, y, ...this.rollAt(step.site, PARTY_LIMITS.terms) });
    else {
      const register = out.register();
      out.copy(register, turns);
      this.change({ op: "giveFor", out: register, x, y });
    }
  }

  private change(instruction: Instruction): void {
    this.out.changes++;
    this.out.emit(instruction);
  }

  private assign({ target, operator, value }: Assignment<PartyNode>): void {
    const { out, symbols, isStart } = this;
    if (target.kind === "local") {
      const local = this.frame.locals.get(target.slot) as number;
      const right = this.value(value, operator ? 0 : local);
      out.assign(local, operator ? this.operate(operator, out.read(local), right, local) : right);
      return;
    }
    const held = out.hold(this.value(value));
    this.eachCase(target as Node<"party.stat" | "party.pick">, (reading) => {
      const { of, column } = reading as StatNode;
      const [cell, right] = [this.fighter(of), held()];
      if (operator && NEUTRAL[operator] === right) return;
      const placed = symbols.column(column, !isStart);
      const x = { cell, offset: placed.base };
      const isHp = column.index === symbols.model.hp && !isStart;
      const fused = operator === "-" ? "decrease" : operator === "+" && !isHp && "increase";
      const y = operator && !fused ? this.operate(operator, x, right) : right;
      this.change({ op: (fused || "assign") + (isHp ? "Hp" : ""), x, y });
      out.emit({ op: "restate", x, detail: placed.address, isNeeded: placed.isCarried });
    });
  }

  /** Compiles a reading of a stat, or the one that a skill's text picks. */
  private eachCase(node: Node<"party.stat" | "party.pick">, compile: (reading: StatNode | DerivedNode) => void): void {
    if (node.kind === "party.stat") {
      compile(node);
      return;
    }
    const { out } = this;
    const [text, end] = [this.field(node.field), new Label()];
    for (const [name, reading] of node.cases) {
      if (isConstant(text) && text !== name) continue;
      const next = new Label();
      this.compare("==", text, name, false, next);
      compile(reading);
      out.jump(end);
      out.place(next);
    }
    // The text names no stat, and this puts the fight in doubt.
    this.operate("/", 1, 0);
    out.place(end);
  }

  private field(name: string): Operand {
    return this.skill ? this.symbols.fieldValue(this.skill, name) : this.symbols.skillField(name);
  }

  private rollAt(site: number, terms = 1): Pick<Instruction, "detail" | "counter"> {
    const place = placeOf(site, this.salt);
    return { detail: place, counter: this.symbols.counter(place, terms) };
  }

  /** Jumps to `to` where whether the expression holds is `when`. */
  private branch(node: Expression, when: boolean, to: Label): void {
    const { out } = this;
    if (!out.isReached) return;
    this.symbols.countNodes();
    const past = new Label();
    if (!isTest(node)) this.compare("!=", this.value(node), 0, when, to);
    else if (node.kind === "operation") {
      if (node.operator === "!") this.branch(node.operands[0], !when, to);
      else this.compare(node.operator, ...(this.values(node.operands) as [Operand, Operand]), when, to);
    } else if (node.kind === "roll") {
      const x = this.value(node.operands[0]);
      out.emit({ op: when ? "ifChance" : "unlessChance", out: to, x, ...this.rollAt(node.site) });
    } else if (node.kind === "and" || node.kind === "or") {
      const decides = node.kind === "or";
      node.operands.forEach((operand, index, { length }) => {
        if (index === length - 1 || when === decides) this.branch(operand, when, to);
        else this.branch(operand, decides, past);
      });
    } else if (node.kind === "party.some" || node.kind === "party.every") {
      const decides = node.kind === "party.some";
      this.loop(this.list(node.of), node.pass, () =>
        this.branch(node.pass.body, decides, when === decides ? to : past),
      );
      if (when !== decides) out.jump(to);
    }
    out.place(past);
  }

  private compare(operator: Operator, left: Operand, right: Operand, when: boolean, to: Label): void {
    if (isConstant(left) && isConstant(right)) {
      if (Boolean(folded(operator, left, right)) === when) this.out.jump(to);
      return;
    }
    const [test, holds, isSwapped] = COMPARISONS[operator] as readonly [string, boolean, boolean];
    const [x, y] = isSwapped ? [right, left] : [left, right];
    this.out.emit({ op: (holds === when ? "if" : "unless") + test, out: to, x, y });
  }

  /** One of two values, by a test. */
  private choose(test: Expression, value: (holds: boolean, into: number) => Operand, given = 0): Operand {
    const { out } = this;
    const [otherwise, end] = [new Label(), new Label()];
    this.branch(test, false, otherwise);
    if (!otherwise.facts || !out.isReached) {
      const holds = out.isReached;
      out.place(otherwise);
      return value(holds, given);
    }
    const into = given || out.register();
    const first = value(true, into);
    out.copy(into, first);
    out.jump(end);
    out.place(otherwise);
    out.copy(into, value(false, into));
    out.place(end);
    return at(into, isText(first));
  }

  /** Gives the fighter's cell. */
  private fighter(node: Expression): number {
    if (node.kind === "party.role") return node.role === "a" ? this.frame.a : this.symbols.cell(node.role);
    if (node.kind === "party.variable") return this.frame.held.get(node.slot) as number;
    const [test, ...options] = (node as Node<"conditional">).operands;
    return (this.choose(test, (holds) => at(this.fighter(options[holds ? 0 : 1]))) as Stored).offset as number;
  }

  /** Gives the list's address. */
  private list(node: Expression): number {
    const { out, frame } = this;
    if (node.kind === "party.variable") return frame.held.get(node.slot) as number;
    const list = out.register(LIST);
    if (node.kind === "party.list") out.emit({ op: node.name, out: list, x: inCell(frame.a) });
    else if (node.kind === "party.filter") {
      const of = this.list(node.of);
      out.copy(list, 0);
      this.loop(of, node.pass, (each) => {
        const skipped = new Label();
        this.branch(node.pass.body, false, skipped);
        out.emit({ op: "append", out: list, x: inCell(each) });
        out.place(skipped);
      });
    } else if (node.kind === "party.top") {
      const { pass } = node;
      const count = out.hold(this.value(node.count));
      const [of, scores] = [this.list(node.of), pass ? out.register(SCORES) : 0];
      if (pass)
        this.loop(of, pass, (each) => out.emit({ op: "score", out: scores, x: this.value(pass.body), y: at(each) }));
      out.emit({ op: "top", out: list, x: count(), y: { cell: scores, offset: of }, ...this.rollAt(node.site) });
    }
    return list;
  }

  private values(nodes: readonly Expression[]): Operand[] {
    const { length } = nodes;
    const held = nodes.slice(0, -1).map((node) => this.out.hold(this.value(node)));
    const last = this.value(nodes[length - 1]);
    return [...held.map((read) => read()), last];
  }

  private write(instruction: Instruction, into = 0, isText = false): Stored {
    const out = into || this.out.register();
    this.out.emit({ ...instruction, out });
    return at(out, isText);
  }

  private operate(operator: Operator, x: Operand, y: Operand, into = 0): Operand {
    const constant = isConstant(x) && isConstant(y) ? folded(operator, x, y) : Number.NaN;
    if (Number.isFinite(constant)) return constant;
    if (NEUTRAL[operator] === y) return x;
    if (NEUTRAL[operator] === x && (operator === "+" || operator === "*")) return y;
    return this.write({ op: ARITHMETIC[operator] ?? operator, x, y }, into);
  }

  private operation({ operator, operands }: Node<"operation">, into: number): Operand {
    const [first, ...rest] = this.values(operands);
    if (operator === "negate") return this.operate("-", 0, first, into);
    if (operator === "clamp") return this.operate("min", this.operate("max", first, rest[0]), rest[1], into);
    if (rest.length === 0) return this.operate(operator, first, first, into);
    return rest.reduce((x, y, index) => this.operate(operator, x, y, index === rest.length - 1 ? into : 0), first);
  }

  private lookUp({ table, operands }: Node<"lookup">, into: number): Operand {
    const keys = this.values(operands);
    const { axes, entries, address } = this.symbols.table(
      table,
      keys.map((key) => (isConstant(key) ? { key: String(key) } : { isText: isText(key) })),
    );
    if (entries.length === 1 && Number.isFinite(entries[0])) return entries[0];
    const position = axes.reduce((row: Operand, axis, index) => {
      if (!axis) return row;
      const place = this.write({ op: "search", x: keys[index], detail: axis.address, counter: axis.length });
      return this.operate("+", row === 0 ? 0 : this.operate("*", row, axis.length + 1), place);
    }, 0);
    return this.write({ op: "entry", x: position, detail: address }, into);
  }

  private reading(node: StatNode | DerivedNode, into: number): Operand {
    const cell = this.fighter(node.of);
    if (node.kind === "party.derived")
      return this.inside(this.frameOf(cell, []), () => this.value(node.formula.body, into));
    return this.symbols.stat(cell, node.column);
  }

  /** The value may be left in the register `into`, which is written only when all else has been read. */
  value(node: Expression, into = 0): Operand {
    const { out, symbols, frame } = this;
    symbols.countNodes();
    if (isTest(node)) return this.choose(node, Number, into);
    switch (node.kind) {
      case "literal":
        return node.value;
      case "option":
        return symbols.model.options.get(node.name) ?? 0;
      case "counter":
        return at(symbols.counterNamed(node.name));
      case "stat":
        return this.field(node.name);
      case "local": {
        const local = frame.locals.get(node.slot);
        return local ? out.read(local) : (frame.values.get(node.slot) ?? 0);
      }
      case "operation":
        return this.operation(node, into);
      case "conditional":
        return this.choose(node.operands[0], (holds, to) => this.value(node.operands[holds ? 1 : 2], to), into);
      case "lookup":
        return this.lookUp(node, into);
      case "roll": {
        const [x, y] = this.values(node.operands);
        return this.write({ op: node.roll, x, y, ...this.rollAt(node.site) }, into);
      }
      case "statRoll":
        return this.write(
          { op: "roll", x: this.value(node.stat), ...this.rollAt(node.site, PARTY_LIMITS.terms) },
          into,
        );
      case "party.stat":
      case "party.derived":
        return this.reading(node, into);
      case "party.pick": {
        const text = this.field(node.field);
        const only = isConstant(text) && node.cases.get(String(text));
        if (only) return this.reading(only, into);
        const picked = out.register();
        this.eachCase(node, (reading) => out.copy(picked, this.reading(reading, picked)));
        return at(picked);
      }
      case "party.about": {
        const cell = this.fighter(node.of);
        if (node.property === "place") return this.write({ op: "place", x: inCell(cell) }, into);
        return node.property === "name" ? symbols.stat(cell, NAME) : symbols.header(cell, "seat");
      }
      case "party.status": {
        const x = inCell(this.fighter(node.of));
        return this.write({ op: node.property, x, y: this.value(node.status) }, into);
      }
      case "party.call":
        return this.call(node);
      case "party.length":
        return this.write({ op: "length", x: at(this.list(node.of)) }, into);
      case "party.sum": {
        const [of, sum] = [this.list(node.of), out.register()];
        out.copy(sum, 0);
        this.loop(of, node.pass, () => out.copy(sum, this.operate("+", at(sum), this.value(node.pass.body), sum)));
        return at(sum);
      }
      default:
        return symbols.header(this.fighter(node), "id");
    }
  }
}

function folded(operator: Operator, x: number | string, y: number | string): number {
  return (OPERATORS[operator] as (x: unknown, y: unknown) => number)(x, y);
}
