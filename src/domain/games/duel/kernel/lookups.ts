/** In the kernel, each text is a number, its code, and a table is a flat list of its entries. */
import { remembered } from "../../../core/cache.ts";
import type { Expression } from "../../../formulas/tree.ts";
import type { Rules } from "../rules/rules.ts";
import type { Graph, Node } from "./graph.ts";
import { rangeOf } from "./ranges.ts";

/** The keys of one index. The place after the last stands for any other key. */
type Axis = readonly string[];

export class Lookups {
  private readonly codes = new Map<string, number>();
  private readonly flattened = new Map<string, { axes: readonly Axis[]; entries: Float64Array }>();
  private readonly lookups = new Map<string, Node>();

  constructor(
    private readonly graph: Graph,
    private readonly rules: Rules,
  ) {
    for (const [name, table] of rules.tables) {
      const { rows, keys: axes, default: fallback = Number.NaN } = table;
      const [, columns] = axes;
      const entries = [...Object.values(rows), undefined].flatMap((row) => {
        const cells = new Map(Object.entries(row ?? {}));
        return !columns ? Number(row ?? fallback) : [...columns.map((key) => cells.get(key) ?? fallback), fallback];
      });
      this.flattened.set(name, { axes, entries: Float64Array.from(entries) });
      // The tables' keys get the lowest codes, so that a list of places by code need not be longer than they are.
      for (const key of axes.flat()) this.codeOf(key);
    }
  }

  codeOf(text: string): number {
    return remembered(this.codes, text, () => this.codes.size);
  }

  /** NaN where the table has neither the entry nor a default. */
  lookUp(name: string, indexes: readonly Expression[], keys: readonly Node[]): Node {
    const { graph } = this;
    const { axes = [], entries = new Float64Array() } = this.flattened.get(name) ?? {};
    const areText = indexes.map((index) => this.isText(index));
    const id = JSON.stringify([name, areText, keys.map((key) => key.id)]);
    return remembered(this.lookups, id, () => {
      const position = axes.reduce((row, axis, at) => {
        const place = areText[at] ? this.placeOfText(axis, keys[at]) : this.placeOfNumber(axis, keys[at]);
        return graph.op("add", graph.op("multiply", row, graph.number(axis.length + 1)), place);
      }, graph.number(0));
      return this.at(entries, position);
    });
  }

  private isText(index: Expression): boolean {
    if (index.kind === "conditional") return this.isText(index.operands[1]);
    if (index.kind === "stat") return this.rules.stats.get(index.name)?.type === "text";
    return index.kind === "literal" && typeof index.value === "string";
  }

  /** An index past the end reads the last entry. */
  private at(list: Float64Array, index: Node): Node {
    const reached = list.subarray(Math.min(index.range.low, list.length - 1), index.range.high + 1);
    return this.graph.read("at", list, index, this.graph.rangeOf(reached));
  }

  private placeOfText(axis: Axis, code: Node): Node {
    const codes = axis.map((key) => this.codeOf(key));
    const places = new Float64Array(Math.max(-1, ...codes) + 2).fill(axis.length);
    codes.forEach((each, place) => {
      places[each] = place;
    });
    return this.at(places, code);
  }

  private placeOfNumber(axis: Axis, value: Node): Node {
    const numbers = axis.filter((key) => String(Number(key)) === key && Number.isFinite(Number(key)));
    const keys = Float64Array.from(numbers, Number).sort();
    const places = Float64Array.of(...Array.from(keys, (key) => axis.indexOf(String(key))), axis.length);
    return this.at(places, this.graph.read("search", keys, value, rangeOf([0, keys.length])));
  }
}
