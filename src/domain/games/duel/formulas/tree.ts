/** A formula once it is checked and every name in it is resolved. */
import type { Operator } from "./operators.ts";

/** Offsets into a formula's text. `end` is just past the last character. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type Owner = "a" | "b" | "item";

export type Roll = "chance" | "rand" | "uniform" | "dice";

export type Counter = "turn" | "strike" | "time";

export type Stat = Span & { readonly kind: "stat"; readonly owner: Owner; readonly name: string };

export type Local = Span & { readonly kind: "local"; readonly name: string };

type Operands = { readonly operands: readonly Expression[] };

/** `site` tells a place that rolls from every other one in the rules. */
type Site = { readonly site: number };

export type Expression =
  | Stat
  | Local
  | (Span &
      (
        | { readonly kind: "literal"; readonly value: number | string }
        | { readonly kind: "option"; readonly name: string }
        | { readonly kind: "counter"; readonly name: Counter }
        | ({ readonly kind: "operation"; readonly operator: Operator } & Operands)
        | ({ readonly kind: "and" | "or" | "conditional" } & Operands)
        | ({ readonly kind: "lookup"; readonly table: string } & Operands)
        | ({ readonly kind: "roll"; readonly roll: Roll } & Operands & Site)
        | ({ readonly kind: "statRoll"; readonly stat: Stat } & Site)
      ));

export type Assignment = Span & {
  readonly kind: "assignment";
  readonly target: Stat | Local;
  /** For `+=` and its like. */
  readonly operator: Operator | null;
  readonly value: Expression;
};

export type Step =
  | Assignment
  | {
      readonly kind: "if";
      readonly test: Expression;
      readonly consequent: readonly Step[];
      readonly alternate: readonly Step[];
    };

/** The formulas of a config, by their path in it. */
export type FormulaName =
  "start" | "strike" | "damage" | "turnEnd" | "canUse" | "order/strikes" | "order/priority" | "order/wait";

/** A formula as a request gives it. */
export type Written = string | number | boolean | readonly string[];

export interface Formula<Body> {
  readonly name: FormulaName;
  readonly written: Written;
  readonly text: string;
  readonly body: Body;
  /** How many values and operations it is made of. */
  readonly size: number;
  /** The options that it reads. */
  readonly options: ReadonlySet<string>;
}

export function textOf(written: Written): string {
  return typeof written === "object" ? written.join("\n") : String(written);
}
