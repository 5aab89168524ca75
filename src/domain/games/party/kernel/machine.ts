/** Runs a program on the kernel, one fight at a time. */
import { InputError } from "../../../core/errors.ts";
import { type Views, viewsOf } from "../../../core/layout.ts";
import type { Ledger } from "../../../core/ledger.ts";
import type { Seat } from "../../../core/outcome.ts";
import type { SeedKey } from "../../../core/random.ts";
import { copyIn, type WasmExports, wasmOf } from "../../../core/wasm.ts";
import { spend, unspent } from "../../../core/work.ts";
import type { FightOptions } from "../rules/field.ts";
import type { PartyRoster } from "../rules/state.ts";
import { TooLarge } from "./emitter.ts";
import { LAYOUT, RESULT } from "./layout.ts";
import { type Program, programOf } from "./program.ts";
import { type Addresses, MAX_NODES, NODE_WORK } from "./symbols.ts";

/** See ../assembly/index.ts. */
type Exports = WasmExports &
  Readonly<Record<keyof Addresses | "isInDoubt" | `${"Op" | "Phase"}.${string}`, { value: number }>> & {
    install(program: number, fighters: number): void;
    begin(seedLeft: number, seedRight: number, round: number, first: number, second: number, allowance: number): void;
    /** Each of the three is an index, or -1. */
    handicap(seat: number, swap: number, skill: number, unit: number): void;
    play(hasLedger: boolean): number;
    pilot(firstBots: number, secondBots: number): number;
    effortTaken(): number;
    effortMeasuring(): number;
    enlist(seat: number, member: number, serial: number, hasLeft: boolean): number;
    equip(fighter: number, item: number): void;
    hold(fighter: number, status: number, giver: number, stacks: number, turns: number, isFresh: boolean): void;
    plan(fighter: number, skill: number): void;
    lineUp(fighter: number): void;
    advise(firstMade: number, secondMade: number): number;
    aim(): number;
  };

export type Handicaps = Pick<FightOptions, "ledger" | "swap" | "without">;

/** What `play` gives for a fight that the interpreter is to play. */
export const IN_DOUBT = -1;

/** The kernel's instructions in one unit of work, and what handing it a fight takes. */
export const EFFORT_PER_WORK = 60;
const HANDLING_WORK = 3;

/**
 * Every machine on a thread shares one memory. This is the `id` of the one whose program is in it, since the machine
 * itself would keep its whole request alive.
 */
let owner: symbol | undefined;

export class Machine {
  private readonly id = Symbol();
  /** What the last fight gave. They hold until another machine plays. */
  views: Views<typeof LAYOUT.arrays>;

  constructor(
    readonly wasm: Exports,
    readonly program: Program,
  ) {
    this.views = viewsOf(LAYOUT.arrays, wasm);
  }

  private open(): void {
    const { wasm, program } = this;
    copyIn(wasm, new Uint8Array(0), program.end);
    copyIn(wasm, program.bytes, wasm.FREE_MEMORY.value);
    wasm.install(program.address, program.fighters);
    this.views = viewsOf(LAYOUT.arrays, wasm);
    owner = this.id;
  }

  /** Seats two of the entrants. Their fight is in doubt once it has taken `most` work. */
  begin(key: SeedKey, round: number, first: number, second: number, most = unspent()): void {
    if (owner !== this.id) this.open();
    this.wasm.begin(key[0], key[1], round, first, second, most * EFFORT_PER_WORK);
  }

  /** Gives what a call of the kernel gives, or `IN_DOUBT`. What it counts goes to the ledger, unless it is in doubt. */
  run(call: () => number, ledger?: Ledger): number {
    let result = IN_DOUBT;
    try {
      result = call();
    } catch (error) {
      if (!this.wasm.isInDoubt.value) throw error;
    }
    if (ledger) this.collect(result === IN_DOUBT ? null : ledger);
    return result;
  }

  /** What the kernel has done since `begin`. */
  get work(): number {
    return HANDLING_WORK + this.wasm.effortTaken() / EFFORT_PER_WORK;
  }

  pay(): void {
    spend(this.work);
  }

  /** Gives a bit for each seat that stands at the end, or `IN_DOUBT`. */
  play(key: SeedKey, round: number, first: number, second: number, options: Handicaps = {}): number {
    const { wasm } = this;
    const { ledger, swap, without } = options;
    this.begin(key, round, first, second);
    if (swap) wasm.handicap(swap.seat, swap.item, -1, -1);
    if (without) wasm.handicap(without.seat, -1, without.skill ?? -1, without.unit ?? -1);
    const standing = this.run(() => wasm.play(ledger !== undefined), ledger);
    this.pay();
    return standing;
  }

  /** The items that a seat's fighters wore in the last fight. */
  wornBy(seat: Seat): number[] {
    const { WORN } = this.views;
    const list = seat * (WORN.length >> 1);
    const items: number[] = [];
    for (let at = 1; at <= WORN[list]; at++) items.push(WORN[list + at]);
    return items;
  }

  private collect(ledger: Ledger | null): void {
    const { COUNTS, TOUCHED } = this.views;
    for (let at = this.views.RESULT[RESULT.touched] - 1; at >= 0; at--) {
      const cell = TOUCHED[at];
      if (ledger) ledger.counts[cell] += COUNTS[cell];
      COUNTS[cell] = 0;
    }
  }
}

function load(build: Build, hasSwaps: boolean): Machine | null {
  const wasm = wasmOf<Exports>("party");
  if (!wasm) return null;
  const { CAST, FIGHT, REGISTERS, FREE_MEMORY } = wasm;
  const addresses = {
    CAST: CAST.value,
    FIGHT: FIGHT.value,
    REGISTERS: REGISTERS.value,
    FREE_MEMORY: FREE_MEMORY.value,
  };
  try {
    const program = programOf(build.setup, { ...addresses, opcode: (op) => wasm[`Op.${op}`].value }, hasSwaps);
    if (!hasSwaps) build.work = program.work;
    return new Machine(wasm, program);
  } catch (error) {
    // A member that cannot be made is an error only in a fight that has it.
    if (!(error instanceof TooLarge || error instanceof InputError)) throw error;
    build.work = MAX_NODES * NODE_WORK;
    return null;
  }
}

/** What has been worked out for some entrants under a config, whatever the seed. */
export interface Build {
  readonly setup: PartyRoster;
  readonly machines: (Machine | null | undefined)[];
  /** What compiling cost. */
  work: number;
}

/** A plan asks several times. By config: its last entrants. */
const tournaments = new WeakMap<object, Build>();

export function buildOf(setup: PartyRoster, latest = tournaments): Build {
  const { config, entrants, opponents } = setup;
  const last = latest.get(config);
  const isSame =
    last?.setup.entrants.length === entrants.length && last.setup.entrants.every((each, at) => each === entrants[at]);
  const build = isSame && last.setup.opponents === opponents ? last : { setup, machines: [], work: 0 };
  latest.set(config, build);
  return build;
}

/** `null` where there is no WebAssembly, or the program is too large for it. */
export function machineOf(build: Build, hasSwaps = false): Machine | null {
  const [{ machines }, at] = [build, Number(hasSwaps)];
  if (machines[at] === undefined) machines[at] = load(build, hasSwaps);
  return machines[at];
}
