/** Lays a program out in the kernel's memory, as the classes in ../assembly describe it, and runs it. */
import { countersPerItem } from "../../../core/items.ts";
import type { SeedKey } from "../../../core/random.ts";
import type { Scoresheet } from "../../../core/scoresheet.ts";
import { type WasmExports, wasmOf } from "../../../core/wasm.ts";
import { SWAP_SITE } from "../rules/rolls.ts";
import { LANES } from "./build.ts";
import type { Turn } from "./compile.ts";
import { COST, costOf } from "./costs.ts";
import type { Node } from "./graph.ts";
import type { Instruction, Place, Program } from "./program.ts";
import { ENTRANT_INPUTS, type Wardrobe } from "./wardrobe.ts";

type Inputs = "ROUNDS" | "ENTRANTS" | "SWAPS";
type Outputs = "DOUBTS" | "VERDICTS" | "LENGTHS" | "MARGINS" | "METRICS" | "ITEM_COUNTS";
type Addresses = Inputs | Outputs | "FREE_MEMORY" | "firstShared";
type Counters = "runCost" | "laneCost" | "loopSteps" | "itemsScanned";

type Exports = WasmExports &
  Readonly<Record<Addresses | Counters | `Op.${string}`, { value: number }>> & {
    play(program: number, fights: number, hasSwaps: boolean): void;
  };

/** Up to `LANES` fights: what they are, and then how they went. */
export interface Batch extends Pick<Scoresheet, "verdicts" | "lengths" | "margins" | "metrics"> {
  readonly rounds: Float64Array;
  /** By seat, then by fight. */
  readonly entrants: Int32Array;
  /** By fight: 2 × item + seat. */
  readonly swaps: Int32Array;
  /** -1 for a fight that the kernel leaves to the interpreter. */
  readonly doubts: Int32Array;
  /** By seat, then by place, then by fight: an item, or the number of items for none. */
  readonly worn: Int32Array;
  /** As a scoresheet's. Each batch without swaps adds to them. */
  readonly itemCounts: Int32Array;
}

/** Each seat's `hpLeft`, and `firstBlow`. */
const METRIC_COLUMNS = [0, 1, 2];

/** Makes a list of some length, where the kernel has it if there is a kernel. */
type Lister = <List>(
  kind: { new (length: number): List; new (buffer: ArrayBuffer, at: number, length: number): List },
  name: Inputs | Outputs | "worn",
  length: number,
) => List;

export function batchOf({ places, armory }: Wardrobe, list: Lister = (Kind, _name, length) => new Kind(length)): Batch {
  const metrics = list(Float64Array, "METRICS", METRIC_COLUMNS.length * LANES);
  return {
    rounds: list(Float64Array, "ROUNDS", LANES),
    entrants: list(Int32Array, "ENTRANTS", 2 * LANES),
    swaps: list(Int32Array, "SWAPS", LANES),
    doubts: list(Int32Array, "DOUBTS", LANES),
    verdicts: list(Uint8Array, "VERDICTS", LANES),
    lengths: list(Int32Array, "LENGTHS", LANES),
    margins: list(Float64Array, "MARGINS", LANES),
    metrics: METRIC_COLUMNS.map((column) => metrics.subarray(column * LANES, (column + 1) * LANES)),
    worn: list(Int32Array, "worn", 2 * places.length * LANES),
    itemCounts: list(Int32Array, "ITEM_COUNTS", armory.slotOf.length * countersPerItem(2)),
  };
}

const PAGE_BYTES = 65_536;
const CACHE_LINE = 64;
const GROUP = 8;
const PLACE_BYTES = LANES * 4;

/** The spare line keeps equal lanes of different columns from contending for one set of the cache. */
const COLUMN_BYTES = LANES * 8 + CACHE_LINE;

/** Bytes to be copied to the address `start`. Each method adds some, and gives their address. */
class Image {
  private readonly parts: [address: number, bytes: Uint8Array][] = [];
  private readonly known = new Map<unknown, number>();
  end: number;

  constructor(private readonly start: number) {
    this.end = start;
  }

  words(words: readonly number[]): number {
    return this.add(Int32Array.from(words), 4);
  }

  /** Words after their number. Equal lists are stored once. */
  list(words: readonly number[]): number {
    return this.once(words.join(), () => this.words([words.length, ...words]));
  }

  doubles(doubles: Float64Array): number {
    return this.once(doubles, () => this.add(doubles, 8));
  }

  /** A group of lanes that all have one value. */
  shared({ op, range }: Node, owner: unknown): number {
    const lanes = op === "mask" ? new Int32Array(2 * GROUP).fill(-range.low) : new Float64Array(GROUP).fill(range.low);
    return this.once(owner, () => this.add(lanes, CACHE_LINE));
  }

  bytes(): Uint8Array {
    const bytes = new Uint8Array(this.end - this.start);
    for (const [address, part] of this.parts) bytes.set(part, address - this.start);
    return bytes;
  }

  private once(key: unknown, add: () => number): number {
    const address = this.known.get(key) ?? add();
    this.known.set(key, address);
    return address;
  }

  private add({ buffer, byteOffset, byteLength }: ArrayBufferView, alignment: number): number {
    const address = Math.ceil(this.end / alignment) * alignment;
    this.parts.push([address, new Uint8Array(buffer, byteOffset, byteLength)]);
    this.end = address + byteLength;
    return address;
  }
}

function layOutWardrobe(image: Image, { armory, outfits, ownPlaces, draws, places }: Wardrobe, worn: number): number {
  const none = armory.slotOf.length;
  const lists = (each: readonly (readonly number[])[]): number => image.list(each.map((list) => image.list(list)));
  const slots = armory.slots.map(({ site, capacity, listed }, slot) => {
    const isOpen = armory.firstAdded === none && outfits.every(({ fitting }) => fitting[slot].length === listed.length);
    return image.words([site, capacity, draws[slot], image.list(listed), Number(isOpen)]);
  });
  const byEntrant = outfits.map(({ own, usable, fitting }) => {
    const fits = new Array<number>(none + 1).fill(0);
    for (const item of fitting.flat()) fits[item] = 1;
    const padded = Array.from({ length: ownPlaces }, (_, place) => own[place] ?? none);
    return image.words([image.list(padded), lists(usable), lists(fitting), image.list(fits)]);
  });
  const tables = [slots, byEntrant, [...armory.slotOf, -1], [...armory.placesOf, 0]].map((list) => image.list(list));
  return image.words([...tables, armory.firstAdded, SWAP_SITE, ownPlaces, places.length, worn]);
}

/** Every machine on a thread shares one memory. This is the one whose image is in it. */
let owner: Machine | null = null;

export class Machine {
  private readonly worn: number;
  private readonly firstShared: number;
  private readonly image: Uint8Array;
  private readonly program: number;
  private batch: Batch | null = null;

  /** `null` where there is no WebAssembly. */
  static load(program: Program, wardrobe: Wardrobe, key: SeedKey, maxTurns: number): Machine | null {
    const wasm = wasmOf<Exports>("duel");
    return wasm && new Machine(wasm, program, wardrobe, key, maxTurns);
  }

  private constructor(
    private readonly wasm: Exports,
    program: Program,
    private readonly wardrobe: Wardrobe,
    key: SeedKey,
    maxTurns: number,
  ) {
    const firstColumn = wasm.FREE_MEMORY.value;
    this.worn = firstColumn + program.columns * COLUMN_BYTES;
    this.firstShared = this.worn + 2 * wardrobe.places.length * PLACE_BYTES;
    const image = new Image(this.firstShared);
    const turn = image.doubles(new Float64Array(GROUP));

    const addressOf = (place: Place): number => {
      if (typeof place === "number") return firstColumn + place * COLUMN_BYTES;
      if (place.op !== "input") return place.op === "turn" ? turn : image.shared(place, place);
      const input = place.detail ?? 0;
      if (input < ENTRANT_INPUTS) return wasm.ENTRANTS.value + input * PLACE_BYTES;
      return this.worn + (input - ENTRANT_INPUTS) * PLACE_BYTES;
    };
    const encoded = ({ node, out, operands }: Instruction): number[] => {
      const [x, y = x, z = x] = operands.map(addressOf);
      const detail = node?.table ? image.doubles(node.table) : (node?.detail ?? 0);
      const limit = node?.table?.length ?? (node?.op === "dice" ? node.operands[1].range.high : 0);
      return [wasm[`Op.${node?.op ?? "copy"}`].value, addressOf(out), x, y, z, detail, limit];
    };
    const segment = (instructions: readonly Instruction[]): number =>
      image.words([image.words([...instructions.flatMap(encoded), wasm["Op.stop"].value, 0]), costOf(instructions)]);
    const turnOf = ({ begin, strike, end, maxStrikes }: Turn<readonly Instruction[]>): number =>
      image.words([segment(begin), segment(strike), segment(end), maxStrikes]);

    const { keys, firstHp, secondHp, firstBlow, doubt, pending } = program.ports;
    this.program = image.words([
      ...key,
      layOutWardrobe(image, wardrobe, this.worn),
      segment(program.setup),
      ...program.turns.map(turnOf),
      maxTurns,
      Math.min(maxTurns, program.safeTurns),
      turn,
      ...[keys, firstHp, secondHp, firstBlow, doubt, pending].map(addressOf),
      image.words([...program.lasting.map(addressOf), 0]),
    ]);
    this.image = image.bytes();
  }

  /** Takes the memory over. The batch holds until another machine does. */
  open(): Batch {
    if (owner === this && this.batch) return this.batch;
    const { wasm } = this;
    const missing = this.firstShared + this.image.length - wasm.memory.buffer.byteLength;
    if (missing > 0) wasm.memory.grow(Math.ceil(missing / PAGE_BYTES));
    const { buffer } = wasm.memory;
    new Uint8Array(buffer).set(this.image, this.firstShared);
    wasm.firstShared.value = this.firstShared;
    owner = this;
    this.batch = batchOf(
      this.wardrobe,
      (Kind, name, length) => new Kind(buffer, name === "worn" ? this.worn : wasm[name].value, length),
    );
    return this.batch;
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
