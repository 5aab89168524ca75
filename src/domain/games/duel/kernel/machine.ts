/** Lays a program out in the kernel's memory, as layout.ts describes it, and runs it. */
import { countersPerItem } from "../../../core/items.ts";
import { CACHE_LINE, Image, viewsOf } from "../../../core/layout.ts";
import type { SeedKey } from "../../../core/random.ts";
import type { Scoresheet } from "../../../core/scoresheet.ts";
import { copyIn, type WasmExports, wasmOf } from "../../../core/wasm.ts";
import { SWAP_SITE } from "../../../formulas/gear.ts";
import { WIDE } from "../../../formulas/rolling.ts";
import { COST, costOf } from "./costs.ts";
import { ENTRANT_INPUTS, type GearLayout } from "./gear-layout.ts";
import type { Node } from "./graph.ts";
import { GROUP, LANES, LAYOUT, PLACE_BYTES } from "./layout.ts";
import { type Instruction, isSorted, type Place, type Program } from "./program.ts";

type Addresses = "ENTRANTS" | "FREE_MEMORY" | "firstShared";
type Counters = "doubted" | "runCost" | "laneCost" | "loopSteps" | "itemsScanned";

type Exports = WasmExports &
  Readonly<Record<Addresses | Counters | `Op.${string}`, { value: number }>> & {
    play(program: number, fights: number, hasSwaps: boolean): void;
  };

type Encoded = Record<keyof typeof LAYOUT.structs.Instruction, number>;

/** Up to `LANES` fights: what they are, and then how they went, in the arrays of the layout. */
export interface Batch extends Pick<Scoresheet, "verdicts" | "lengths" | "margins" | "metrics"> {
  readonly rounds: Float64Array;
  readonly entrants: Int32Array;
  readonly swaps: Int32Array;
  readonly doubts: Int32Array;
  /** By seat, then by place, then by fight: an item, or the number of items for none. */
  readonly worn: Int32Array;
  /** As a scoresheet's. Each batch without swaps adds to them. */
  readonly itemCounts: Int32Array;
}

/** Where a batch's gear and its further metrics are in the kernel's memory. */
interface Placed {
  readonly wasm: WasmExports;
  readonly worn: number;
  readonly metrics: readonly number[];
}

const FIXED_METRICS = LAYOUT.arrays.METRICS[1] / LANES;

/** In the kernel's memory, or else in arrays of its own, with this many columns of metrics. */
export function batchOf({ places, gearRules }: GearLayout, place: Placed | number): Batch {
  const { wasm, worn = 0, metrics = [] } = typeof place === "number" ? ({} as Partial<Placed>) : place;
  const views = viewsOf(LAYOUT.arrays, wasm);
  const columns = typeof place === "number" ? place : FIXED_METRICS + metrics.length;
  const wornLength = 2 * places.length * LANES;
  return {
    rounds: views.ROUNDS,
    entrants: views.ENTRANTS,
    swaps: views.SWAPS,
    doubts: views.DOUBTS,
    verdicts: views.VERDICTS,
    lengths: views.LENGTHS,
    margins: views.MARGINS,
    metrics: Array.from({ length: columns }, (_, column) => {
      if (column < FIXED_METRICS) return views.METRICS.subarray(column * LANES, (column + 1) * LANES);
      return wasm
        ? new Float64Array(wasm.memory.buffer, metrics[column - FIXED_METRICS], LANES)
        : new Float64Array(LANES);
    }),
    worn: wasm ? new Int32Array(wasm.memory.buffer, worn, wornLength) : new Int32Array(wornLength),
    itemCounts: views.ITEM_COUNTS.subarray(0, gearRules.slotOf.length * countersPerItem(2)),
  };
}

const { structs } = LAYOUT;

/** The spare line keeps equal lanes of different columns from contending for one set of the cache. */
const COLUMN_BYTES = LANES * 8 + CACHE_LINE;

/** A group of lanes that all have one value. */
function groupOf({ op, range }: Node): ArrayBufferView {
  return op === "mask" ? new Int32Array(2 * GROUP).fill(-range.low) : new Float64Array(GROUP).fill(range.low);
}

function layOutGear(
  image: Image,
  { gearRules, byEntrant, ownPlaces, draws, places }: GearLayout,
  worn: number,
): number {
  const none = gearRules.slotOf.length;
  const lists = (each: readonly (readonly number[])[]): number => image.list(each.map((list) => image.list(list)));
  const slots = gearRules.slots.map(({ site, capacity, listed }, slot) => {
    const isOpen =
      gearRules.firstAdded === none && byEntrant.every(({ fitting }) => fitting[slot].length === listed.length);
    return image.struct(structs.Slot, {
      site,
      capacity,
      draws: draws[slot],
      listed: image.list(listed),
      isOpen: Number(isOpen),
    });
  });
  const flags = (items: readonly number[]): number => {
    const isAmong = new Array<number>(none + 1).fill(0);
    for (const item of items) isAmong[item] = 1;
    return image.list(isAmong);
  };
  const noFlags = flags([]);
  const laidOut = byEntrant.map(({ own, usable, fitting }) => {
    const items = fitting.flat();
    const padded = Array.from({ length: ownPlaces }, (_, place) => own[place] ?? none);
    return image.struct(structs.GearChoices, {
      own: image.list(padded),
      usable: lists(usable),
      fitting: lists(fitting),
      fits: items.length > 0 ? flags(items) : noFlags,
    });
  });
  return image.struct(structs.GearLayout, {
    slots: image.list(slots),
    byEntrant: image.list(laidOut),
    slotOf: image.list([...gearRules.slotOf, -1]),
    placesOf: image.list([...gearRules.placesOf, 0]),
    kindOf: image.list([...gearRules.kindOf, none]),
    firstAdded: gearRules.firstAdded,
    swapSite: SWAP_SITE,
    ownPlaces,
    places: places.length,
    worn,
  });
}

/**
 * Every machine on a thread shares one memory. This is the `id` of the one whose image is in it, since the machine
 * itself would keep its whole request alive.
 */
let owner: symbol | undefined;

export class Machine {
  private readonly id = Symbol();
  private readonly worn: number;
  private readonly metrics: readonly number[];
  private readonly firstShared: number;
  private readonly image: Uint8Array;
  private readonly program: number;
  private batch: Batch | null = null;

  /** `null` where there is no WebAssembly. */
  static load(program: Program, gearLayout: GearLayout, key: SeedKey, maxTurns: number): Machine | null {
    const wasm = wasmOf<Exports>("duel");
    return wasm && new Machine(wasm, program, gearLayout, key, maxTurns);
  }

  private constructor(
    private readonly wasm: Exports,
    program: Program,
    private readonly gearLayout: GearLayout,
    key: SeedKey,
    maxTurns: number,
  ) {
    const firstColumn = wasm.FREE_MEMORY.value;
    this.worn = firstColumn + program.columns * COLUMN_BYTES;
    this.firstShared = this.worn + 2 * gearLayout.places.length * PLACE_BYTES;
    const image = new Image(this.firstShared);
    const turn = image.array(new Float64Array(GROUP));

    const addressOf = (place: Place): number => {
      if (typeof place === "number") return firstColumn + place * COLUMN_BYTES;
      if (place.op !== "input") return place.op === "turn" ? turn : image.array(groupOf(place), CACHE_LINE, place);
      const input = place.detail ?? 0;
      if (input < ENTRANT_INPUTS) return wasm.ENTRANTS.value + input * PLACE_BYTES;
      return this.worn + (input - ENTRANT_INPUTS) * PLACE_BYTES;
    };
    const encoded = ({ node, out, operands }: Instruction): Encoded => {
      const [x, y = x, z = x] = operands.map(addressOf);
      const detail = node?.table ? image.array(node.table) : (node?.detail ?? 0);
      const limit = node?.table?.length ?? (node?.op === "dice" ? node.operands[1].range.high : 0);
      const op = node?.op === "dice" && node.operands[2].range.high > WIDE ? "wideDice" : (node?.op ?? "copy");
      return { op: wasm[`Op.${op}`].value, out: addressOf(out), x, y, z, detail, limit };
    };
    const stop = { op: wasm["Op.stop"].value, out: 0, x: 0, y: 0, z: 0, detail: 0, limit: 0 };
    const segment = (instructions: readonly Instruction[]): number =>
      image.struct(structs.Segment, {
        instructions: image.struct(structs.Instruction, [...instructions.map(encoded), stop]),
        cost: costOf(instructions),
      });
    const [firstTurn, laterTurn] = program.turns.map(({ begin, strike, end, maxStrikes }) =>
      image.struct(structs.Turn, { begin: segment(begin), strike: segment(strike), end: segment(end), maxStrikes }),
    );

    const { ports } = program;
    this.metrics = program.metrics.map(addressOf);
    this.program = image.struct(structs.Program, {
      seedLeft: key[0],
      seedRight: key[1],
      gearLayout: layOutGear(image, gearLayout, this.worn),
      setup: segment(program.setup),
      firstTurn,
      laterTurn,
      finish: segment(program.finish),
      maxTurns,
      safeTurns: Math.min(maxTurns, program.safeTurns),
      turn,
      keys: addressOf(ports.keys),
      firstHp: addressOf(ports.firstHp),
      secondHp: addressOf(ports.secondHp),
      firstBlow: addressOf(ports.firstBlow),
      doubt: addressOf(ports.doubt),
      pending: addressOf(ports.pending),
      strikes: isSorted(program) ? addressOf(ports.strikes) : 0,
      lasting: image.words([...program.lasting.map(addressOf), 0]),
      kept: image.words([...program.kept.flat().map(addressOf), 0]),
      finalTurn: addressOf(ports.finalTurn),
      finalDoubt: this.metrics.length > 0 ? addressOf(ports.finalDoubt) : 0,
    });
    this.image = image.bytes();
  }

  /** Takes the memory over. The batch holds until another machine does. */
  open(): Batch {
    if (owner === this.id && this.batch) return this.batch;
    const { wasm } = this;
    copyIn(wasm, this.image, this.firstShared);
    wasm.firstShared.value = this.firstShared;
    owner = this.id;
    this.batch = batchOf(this.gearLayout, { wasm, worn: this.worn, metrics: this.metrics });
    return this.batch;
  }

  /** Whether none of the fights last played is in doubt. */
  get isSure(): boolean {
    return this.wasm.doubted.value === 0;
  }

  /** Plays the first fights of the open batch, and gives what that cost. */
  play(fights: number, hasSwaps: boolean): number {
    const { runCost, laneCost, loopSteps, itemsScanned } = this.wasm;
    runCost.value = laneCost.value = loopSteps.value = itemsScanned.value = 0;
    this.wasm.play(this.program, fights, hasSwaps);
    const running = laneCost.value + runCost.value * COST.startingLanes;
    return running + loopSteps.value * COST.die + itemsScanned.value * COST.scannedItem;
  }
}
