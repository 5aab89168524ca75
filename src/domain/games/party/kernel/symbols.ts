/** What the compiled formulas refer to. Only what one of them names gets a place in memory. */
import { remembered } from "../../../core/cache.ts";
import { bytesOf, Image, offsetsOf } from "../../../core/layout.ts";
import { spend } from "../../../core/work.ts";
import { fieldOf, type Stats } from "../../../formulas/vocabulary.ts";
import type { Column, Role } from "../language/tree.ts";
import type { Model } from "../model/model.ts";
import { isConstant, type Late, type Operand, type Stored, TooLarge } from "./emitter.ts";
import { COUNTER_BYTES, LAYOUT, REGISTERS, STACKS } from "./layout.ts";

const { structs } = LAYOUT;
const [CAST, FIGHT, FIGHTER] = [offsetsOf(structs.Cast), offsetsOf(structs.Fight), offsetsOf(structs.Fighter)];

/** A fighter's `name` is kept like a stat. */
export const NAME: Column = { ...fieldOf(""), name: "name", index: -1, isCarried: false };

/** Bounds the time and the memory of compiling, where a long function is written out for very many skills. */
export const MAX_NODES = 400_000;

/** What compiling and linking a node costs. */
export const NODE_WORK = 16;

export type Addresses = Readonly<Record<"CAST" | "FIGHT" | "REGISTERS" | "FREE_MEMORY", number>>;

/** The offsets are from a fighter's address. */
export interface Placed {
  readonly base: Late;
  readonly shown: Late;
  readonly isCarried: () => boolean;
  /** Of its `Column`. */
  readonly address: Late;
  isAssigned: boolean;
}

/** How an index of a table is given: as one constant, or as any text or any number. */
type Index = { readonly key: string } | { readonly isText: boolean };

interface Table {
  /** The rising keys of each index that is no constant. A place after the last stands for any other key. */
  readonly axes: readonly ({ readonly address: number; readonly length: number } | null)[];
  /** NaN where the table has neither the entry nor a default. */
  readonly entries: Float64Array;
  readonly address: number;
}

export function once<Result>(make: () => Result): () => Result {
  let made: { result: Result } | undefined;
  return () => {
    made ??= { result: make() };
    return made.result;
  };
}

function holdsText({ type }: { readonly type: string }): boolean {
  return type === "text" || type === "dice";
}

export class Symbols {
  readonly image: Image;
  /** Each text, and each value of dice, stands as its code. */
  readonly texts = new Map<string, number>();
  readonly columns = new Map<Column, Placed>();
  /** The fields of skills that are read as the fight goes, each with its index. */
  readonly skillFields = new Map<string, number>();
  /** By place: the index of its count of rolls. */
  private readonly counters = new Map<number, number>();
  /** The rows that can be summoned or given, and whether a name of one is worked out in the fight. */
  readonly reached = { unit: new Set<number>(), status: new Set<number>() };
  readonly isWorkedOut = { unit: false, status: false };
  countersUsed = 0;
  nodes = 0;
  /** Where a fighter's counts of rolls begin. It is set once all is compiled. */
  countersAt = 0;
  private readonly tables = new Map<string, Table>();

  constructor(
    readonly model: Model,
    private readonly addresses: Addresses,
  ) {
    this.image = new Image(addresses.FREE_MEMORY);
  }

  /** In the config's order. This and `offsets` are asked for only once all is compiled. */
  readonly statuses = once(() => [...this.reached.status].sort((one, other) => one - other));

  /** Columns that a fight can change follow the header, and the others precede it. */
  readonly offsets = once(() => {
    let [first, end] = [0, Math.ceil(bytesOf(structs.Fighter) / 8) * 8];
    function next(changes: boolean): number {
      if (changes) end += 8;
      else first -= 8;
      return changes ? end - 8 : first;
    }
    const byColumn = new Map<Column, { base: number; shown: number }>();
    for (const [column, { isAssigned, isCarried }] of this.columns) {
      const base = column.index === this.model.hp ? FIGHTER.hp : next(isAssigned);
      byColumn.set(column, { base, shown: isCarried() ? next(true) : base });
    }
    return { byColumn, first, end };
  });

  countNodes(count = 1): void {
    this.nodes += Math.ceil(count);
    spend(Math.ceil(count) * NODE_WORK);
    if (this.nodes > MAX_NODES) throw new TooLarge();
  }

  firstRegister(isStart: boolean): number {
    return this.addresses.REGISTERS + (isStart ? 8 * REGISTERS : 0);
  }

  cell(role: Role): number {
    return this.addresses.CAST + CAST[role];
  }

  counterNamed(name: string): number {
    const { addresses } = this;
    if (name === "amount" || name === "depth") return addresses.CAST + CAST[name];
    return addresses.FIGHT + FIGHT[name as "wave" | "turn" | "time"];
  }

  /** Where a fighter counts its rolls at a place. Dice have a count for each of their terms, one after another. */
  counter(place: number, terms: number): Late {
    const index = remembered(this.counters, place, () => this.countersUsed);
    this.countersUsed = Math.max(this.countersUsed, index + terms);
    return () => this.countersAt + index * COUNTER_BYTES;
  }

  code(value: number | string): number {
    return typeof value === "number" ? value : remembered(this.texts, value, () => this.texts.size);
  }

  /** The address of a constant. */
  constant(value: number | string): number {
    const number = this.code(value);
    return this.image.array(Float64Array.of(number), 8, number);
  }

  /** A column's value as the kernel holds it. Dice may be written as a number. */
  coded(column: Column, value: number | string): number {
    return this.code(holdsText(column) ? String(value) : value);
  }

  header(cell: number, field: "id" | "seat"): Stored {
    return { cell, offset: FIGHTER[field] };
  }

  stat(cell: number, column: Column): Stored {
    return { cell, offset: this.column(column).shown, isText: holdsText(column) };
  }

  column(column: Column, isAssigned = false): Placed {
    const placed = remembered(this.columns, column, (): Placed => {
      const given = once(() => this.statuses().map((status) => this.model.statuses[status].gives[column.index]));
      const offsets = () => this.offsets().byColumn.get(column) as { base: number; shown: number };
      const address = once(() => {
        const values = Float64Array.from(given(), (value) =>
          value === undefined ? Number.NaN : this.coded(column, value),
        );
        const stack = STACKS.indexOf(column.stack);
        return this.image.struct(structs.Column, { ...offsets(), stack, given: this.image.array(values) });
      });
      const isCarried = once(() => given().some((value) => value !== undefined));
      return { base: () => offsets().base, shown: () => offsets().shown, isCarried, address, isAssigned };
    });
    placed.isAssigned ||= isAssigned;
    return placed;
  }

  fieldValue(skill: Stats, name: string): number | string {
    return this.isTextField(name) ? String(skill[name]) : skill[name];
  }

  skillField(name: string): Stored {
    const index = remembered(this.skillFields, name, () => this.skillFields.size);
    return { cell: this.addresses.CAST + CAST.skill, offset: 8 * index, isText: this.isTextField(name) };
  }

  private isTextField(name: string): boolean {
    return holdsText(this.model.reader.names.skillFields.get(name) ?? NAME);
  }

  /** Notes that a row is summoned or given, and gives it where its name is a constant that has one. */
  reach(kind: "unit" | "status", name: Operand): number | undefined {
    if (!isConstant(name)) {
      this.isWorkedOut[kind] = true;
      return undefined;
    }
    const row = (kind === "unit" ? this.model.unitNamed : this.model.statusNamed).get(String(name));
    if (row !== undefined && row >= 0) this.reached[kind].add(row);
    return row;
  }

  table(name: string, indexes: readonly Index[]): Table {
    return remembered(this.tables, JSON.stringify([name, indexes]), () => {
      const { rows, keys = [], default: fallback = Number.NaN } = this.model.tables.get(name) ?? {};
      const axes = indexes.map((index, at) => {
        if ("key" in index) return null;
        const known = index.isText ? keys[at] : keys[at].filter((key) => String(Number(key)) === key && key !== "NaN");
        const coded = known.map((key) => ({ key, code: index.isText ? this.code(key) : Number(key) }));
        return coded.sort((one, other) => one.code - other.code);
      });
      const cells = indexes.reduce(
        (found: readonly unknown[], index, at) => {
          const along = "key" in index ? [index.key] : [...(axes[at] ?? []).map(({ key }) => key), null];
          const cellOf = (row: object, key: string | null) =>
            key !== null && Object.hasOwn(row, key) ? Reflect.get(row, key) : null;
          return found.flatMap((row) => along.map((key) => cellOf(Object(row), key)));
        },
        [rows],
      );
      const entries = Float64Array.from(cells, (cell) => Number(cell ?? fallback));
      this.countNodes(entries.length / 16);
      return {
        axes: axes.map(
          (axis) =>
            axis && { address: this.image.array(Float64Array.from(axis, ({ code }) => code)), length: axis.length },
        ),
        entries,
        address: this.image.array(entries),
      };
    });
  }
}
