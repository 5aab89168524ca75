/** Compiles formulas, and writes each as a `Code` or a `Test` of layout.ts once the places of the columns are known. */
import { remembered } from "../../../core/cache.ts";
import { bytesOf, offsetsOf } from "../../../core/layout.ts";
import type { Stats } from "../../../formulas/vocabulary.ts";
import type { Steps, Value } from "../model/reader.ts";
import { OPERATIONS } from "../rules/operations.ts";
import { Compiler } from "./compile.ts";
import { type Instruction, isConstant, Label, type Late, type Operand, resolved, type Stored } from "./emitter.ts";
import { LAYOUT } from "./layout.ts";
import { once, type Symbols } from "./symbols.ts";

const { structs } = LAYOUT;
const INSTRUCTION_BYTES = bytesOf(structs.Instruction);
const BOUND = offsetsOf(structs.Bound);

type Lines = readonly (Instruction | Label)[];

interface Bound {
  readonly least: number;
  readonly most: number;
  readonly value: Stored;
}

/** What the interpreter counts for running them. */
function operationsOf(codes: readonly (Value | Steps)[]): number {
  const counted = codes.filter(({ body }) => ("kind" in body ? body.kind !== "literal" : body.length > 0));
  return counted.reduce((sum, { size }) => sum + OPERATIONS.run + size, 0);
}

function neededOf(lines: Lines): Lines {
  return lines.filter((line) => line instanceof Label || (line.isNeeded?.() ?? true));
}

/** The range that a value has to lie in, where the line does nothing but fail outside one. */
function boundOf(line: Instruction | Label | undefined, fails: Label): Bound | null {
  if (!line || line instanceof Label || line.out !== fails) return null;
  const { op, x, y } = line;
  const [value, limit] = typeof x === "object" ? [x, y] : [y, x];
  if (typeof value !== "object" || typeof limit !== "number") return null;
  if (op === "unlessEqual") return { value, least: limit, most: limit };
  if (op !== "ifLess") return null;
  return value === x
    ? { value, least: limit, most: Number.MAX_VALUE }
    : { value, least: -Number.MAX_VALUE, most: limit };
}

export class Assembler {
  private readonly codes = new Map<Value | Steps, Late>();

  constructor(
    private readonly symbols: Symbols,
    private readonly opcode: (name: string) => number,
  ) {}

  /** Without `skill`, its fields are read as the fight goes. */
  code(code: Value | Steps | null | undefined, skill: Stats | null = null): Late {
    if (!code) return () => 0;
    return remembered(this.codes, code, () => {
      const { body } = code;
      const compiler = new Compiler(this.symbols, skill, code === this.symbols.model.start);
      compiler.salt = code.salt;
      const result = "kind" in body ? compiler.value(body) : compiler.asSteps(body);
      const lines = this.linesOf(compiler);
      return once(() => {
        const [cell, offset] = this.operand(result ?? 0);
        const fields = { ...this.assemble(neededOf(lines)), cell, offset, operations: operationsOf([code]) };
        return this.symbols.image.struct(structs.Code, fields);
      });
    });
  }

  /** Whether all of them hold. */
  test(codes: readonly Value[], skill: Stats): Late {
    const { image } = this.symbols;
    const compiler = new Compiler(this.symbols, skill);
    const fails = compiler.asTests(codes);
    const lines = this.linesOf(compiler);
    return once(() => {
      const [needed, bounds] = [neededOf(lines), [] as Bound[]];
      for (let bound = boundOf(needed[0], fails); bound; bound = boundOf(needed[bounds.length], fails))
        bounds.push(bound);
      const code = this.assemble(needed.slice(bounds.length));
      const written = new DataView(new ArrayBuffer(bounds.length * bytesOf(structs.Bound)));
      bounds.forEach(({ least, most, value }, index) => {
        const at = index * bytesOf(structs.Bound);
        written.setFloat64(at + BOUND.least, least, true);
        written.setFloat64(at + BOUND.most, most, true);
        written.setInt32(at + BOUND.cell, value.cell, true);
        written.setInt32(at + BOUND.offset, resolved(value.offset), true);
      });
      const first = image.array(written);
      const fields = { ...code, bounds: first, boundsEnd: first + written.byteLength, operations: operationsOf(codes) };
      return image.struct(structs.Test, fields);
    });
  }

  /** A text that is copied may come to name a row, so it gets its code while rows can still be reached. */
  private linesOf({ out: { lines } }: Compiler): Lines {
    for (const line of lines) if (!(line instanceof Label) && typeof line.x === "string") this.symbols.code(line.x);
    return lines;
  }

  private operand(operand: Operand = 0): [cell: number, offset: number] {
    return isConstant(operand) ? [0, this.symbols.constant(operand)] : [operand.cell, resolved(operand.offset)];
  }

  /** A label that is not among the lines is the one past the end, at which a test fails. */
  private assemble(lines: Lines): { first: number; end: number } {
    const instructions: Instruction[] = [];
    const labels = new Map<Label, number>();
    for (const line of lines) {
      if (line instanceof Label) labels.set(line, instructions.length);
      else instructions.push(line);
    }
    // The image keeps a view of these words, so they can be filled in once their address is known.
    const words = new Int32Array((instructions.length * INSTRUCTION_BYTES) / 4);
    const first = this.symbols.image.array(words, INSTRUCTION_BYTES);
    instructions.forEach(({ op, out = 0, x, y, detail = 0, counter = 0 }, index) => {
      const to = out instanceof Label ? first + INSTRUCTION_BYTES * (labels.get(out) ?? instructions.length + 1) : out;
      const operands = [...this.operand(x), ...this.operand(y)];
      const encoded = [this.opcode(op), to, ...operands, resolved(detail), resolved(counter)];
      words.set(encoded, index * encoded.length);
    });
    return { first, end: first + words.byteLength };
  }
}
