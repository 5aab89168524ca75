/** Drives the WebAssembly kernel in ../assembly, which drafts a batch of rounds at once for the bots with a preference. */
import type { TournamentSetup } from "../../../core/game.ts";
import { itemsInPlay, SEATING_STEP } from "../../../core/items.ts";
import { type Views, viewsOf } from "../../../core/layout.ts";
import type { Scoresheet, Summary } from "../../../core/scoresheet.ts";
import { type WasmExports, wasmOf } from "../../../core/wasm.ts";
import { unamended } from "../rules/deal.ts";
import { seatsByTurn } from "../rules/draft.ts";
import { floorOf, hundredths } from "../rules/stats.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";
import { basesOf, counterOf, VERDICTS } from "./blows.ts";
import type { Tastes } from "./drafter.ts";
import { LAYOUT } from "./layout.ts";

const { BATCH, MAX_BOTS, MAX_ITEMS, MAX_ENTRANTS, MAX_BATTLES, FATES, ROW } = LAYOUT.constants;

/** The functions of ../assembly/index.ts, which describes them. */
interface Exports extends WasmExports {
  prepare(items: number): void;
  seatBots(tables: number): number;
  enterRounds(firstRound: number, stride: number, rounds: number): void;
  draftPairings(pairings: number, rounds: number): void;
  fightTables(tables: number, rounds: number, firstBattle: number): void;
  countPairings(pairings: number, rounds: number): void;
  playEach(rounds: number): void;
  redraft(rounds: number, hasTwins: boolean, firstStep: number): void;
}

type Memory = Views<typeof LAYOUT.arrays>;

/** The memory never grows, so these views last. */
let views: Memory | undefined;
/** Whose set-up the memory holds. */
let owner: SimdKernel | undefined;

function bitsFor(highest: number): number {
  return 32 - Math.clz32(highest);
}

/** Is told of a dealt item, the seat that took it, and seat 0's margin with it and with its stand-in. */
export type Redrafted = (item: number, taker: number, margin: number, without: number) => void;

/** It leaves out the battles of a bot that searches. */
export class SimdKernel {
  private constructor(
    private readonly wasm: Exports,
    private readonly memory: Memory,
    readonly setup: TournamentSetup<GearTypes>,
    readonly tastes: Tastes,
    private readonly dealt: GearConfig,
  ) {}

  /** `null` where the host has no WebAssembly, or the entrants do not suit it. `dealt` is the config without blanks. */
  static for(setup: TournamentSetup<GearTypes>, tastes: Tastes, dealt = setup.config): SimdKernel | null {
    const wasm = tastes.bots.length > 0 && wasmOf<Exports>("gear");
    if (!wasm) return null;
    views ??= viewsOf(LAYOUT.arrays, wasm);
    const fits = tastes.bots.length <= MAX_BOTS && setup.entrants.length <= MAX_ENTRANTS;
    return fits ? new SimdKernel(wasm, views, setup, tastes, dealt) : null;
  }

  play(firstRound: number, rounds: number, seatings: Int32Array, sheet: Scoresheet): Summary {
    const { wasm, memory } = this.load();
    memory.WIDEST.fill(Number.NEGATIVE_INFINITY);
    const tables = seatings.length / 2;
    memory.SEATINGS.set(seatings);
    const pairings = wasm.seatBots(tables);
    const room = Math.floor(MAX_BATTLES / tables);
    for (let start = 0; start < rounds; start += room) {
      const end = Math.min(rounds, start + room);
      for (let done = start; done < end; done += BATCH) {
        const count = Math.min(BATCH, end - done);
        wasm.enterRounds(firstRound + done, 1, count);
        wasm.draftPairings(pairings, count);
        wasm.fightTables(tables, count, (done - start) * tables);
        wasm.countPairings(pairings, count);
      }
      this.copyBattles((end - start) * tables, sheet, start * tables);
    }
    const battles = this.moveCounts(sheet.itemCounts);
    return {
      verdicts: battles.map((count, result) => [VERDICTS[result], count]),
      length: this.setup.config.poolSize,
      highestMargin: memory.WIDEST[0],
      lowestMargin: -memory.WIDEST[1],
    };
  }

  playEach(firstRound: number, stride: number, battles: number, seatings: Int32Array, sheet: Scoresheet): void {
    this.forEachBatch(firstRound, stride, battles, seatings, (done, count) => {
      this.wasm.playEach(count);
      this.copyBattles(count, sheet, done);
    });
    this.moveCounts(sheet.itemCounts);
  }

  /** Drafts each round at its own table, and again without each item. By default its stand-in is an undealt item. */
  redraft(firstRound: number, rounds: number, seatings: Int32Array, visit: Redrafted, twins?: readonly number[]): void {
    const { tastes } = this;
    const { REDRAFTS, TWINS } = this.memory;
    const { poolSize } = this.setup.config;
    if (twins) TWINS.set(twins);
    this.forEachBatch(firstRound, 1, rounds, seatings, (done, count) => {
      this.wasm.redraft(count, twins !== undefined, SEATING_STEP + 1);
      for (let round = 0; round < count; round++) {
        if (!tastes.coverTable(seatings[2 * (done + round)], seatings[2 * (done + round) + 1])) continue;
        for (let at = 4 * round * poolSize, end = at + 4 * poolSize; at < end; at += 4) {
          visit(REDRAFTS[at] | 0, REDRAFTS[at + 1] | 0, REDRAFTS[at + 2], REDRAFTS[at + 3]);
        }
      }
    });
  }

  /**
   * Drafts every pairing of bots, and leaves the battles to `judge`. That is given, by pairing, what the gear adds to seat
   * 0's margin, and answers with the round's battles by `pairing * 4 + result`. It must not play this or another kernel.
   */
  playLeads(
    firstRound: number,
    rounds: number,
    itemCounts: Float64Array,
    judge: (round: number, leads: Float64Array) => Int32Array,
  ): void {
    const { wasm, memory } = this.load();
    const { BLOWS, RESULTS } = memory;
    const { bots } = this.tastes;
    const pairings = bots.flatMap((_, first) => bots.map((_bot, second) => first * MAX_BOTS + second));
    const all = pairings.reduce((set, pairing) => set | (1 << pairing), 0);
    const leads = new Float64Array(MAX_BOTS * MAX_BOTS);
    wasm.seatBots(0);
    for (let done = 0; done < rounds; done += BATCH) {
      const count = Math.min(BATCH, rounds - done);
      wasm.enterRounds(firstRound + done, 1, count);
      wasm.draftPairings(all, count);
      for (let round = 0; round < count; round++) {
        for (const pairing of pairings) {
          leads[pairing] = BLOWS[2 * (pairing * BATCH + round)] - BLOWS[2 * (pairing * BATCH + round) + 1];
        }
        const results = judge(firstRound + done + round, leads);
        for (const pairing of pairings) {
          const row = ROW * (pairing * BATCH + round);
          for (let result = 0; result < 3; result++) RESULTS[row + result] = results[pairing * ROW + result];
        }
      }
      wasm.countPairings(all, count);
      // A large roster's counts would soon pass 32 bits.
      this.moveCounts(itemCounts);
    }
  }

  /** For rounds that each have a table of their own. */
  private forEachBatch(
    firstRound: number,
    stride: number,
    rounds: number,
    seatings: Int32Array,
    play: (done: number, count: number) => void,
  ): void {
    const { wasm, memory } = this.load();
    for (let done = 0; done < rounds; done += BATCH) {
      const count = Math.min(BATCH, rounds - done);
      memory.SEATINGS.set(seatings.subarray(2 * done, 2 * (done + count)));
      wasm.enterRounds(firstRound + done * stride, stride, count);
      play(done, count);
    }
  }

  private copyBattles(battles: number, sheet: Scoresheet, at: number): void {
    sheet.verdicts.set(this.memory.VERDICTS.subarray(0, battles), at);
    sheet.margins.set(this.memory.MARGINS.subarray(0, battles), at);
  }

  /** Returns the battles that were counted, by result. */
  private moveCounts(itemCounts: Float64Array): number[] {
    const { ITEM_COUNTS } = this.memory;
    const { items, poolSize } = this.setup.config;
    const battles = [0, 1, 2].map((result) => {
      let picks = 0;
      for (let row = 0; row < items.length * FATES; row++) {
        itemCounts[counterOf(row >> 2, (row >> 1) & 1) + result] += ITEM_COUNTS[row * ROW + result];
        picks += ITEM_COUNTS[row * ROW + result];
      }
      return picks / poolSize;
    });
    ITEM_COUNTS.fill(0, 0, items.length * FATES * ROW);
    return battles;
  }

  /** Writes the set-up, unless it is still there. */
  private load(): { wasm: Exports; memory: Memory } {
    const { wasm, memory, setup, tastes, dealt } = this;
    if (owner === this) return { wasm, memory };
    owner = this;
    const { key, config } = setup;
    const { bots, capacities } = tastes;
    const inPlay = itemsInPlay(dealt);
    const slotBits = bitsFor(capacities.length - 1);
    const setOfBots = (has: (bot: (typeof bots)[number]) => boolean): number =>
      bots.reduce((set, bot, index) => set | (Number(has(bot)) << index), 0);

    // The variables of ../assembly/setup.ts.
    const settings = {
      keyLeft: key[0],
      keyRight: key[1],
      poolSize: config.poolSize,
      items: dealt.items.length,
      originalItems: unamended(dealt).items.length,
      itemsInPlay: inPlay.length,
      seatsByTurn: seatsByTurn(config),
      slots: capacities.length,
      slotBits,
      discards: config.overflow === "discard",
      minDamage: floorOf(config),
      bots: bots.length,
      likingBits: bitsFor(Math.max(...bots.map(({ likings }) => Math.max(...likings)))),
      ignoringRoom: setOfBots(({ mindsRoom }) => !mindsRoom),
      keepingPlaces: setOfBots(({ keepsPlaces }) => keepsPlaces),
    };
    for (const [name, value] of Object.entries(settings)) Reflect.get(wasm, name).value = value;
    memory.VERDICT_OF.set(VERDICTS);
    memory.CAPACITIES.set(capacities);
    memory.BOT_OF.set(tastes.botOf);
    memory.IN_PLAY.set(inPlay);
    memory.IS_BANNED.fill(0);
    for (const item of config.banned ?? []) memory.IS_BANNED[item] = 1;
    this.loadStats(slotBits);
    wasm.prepare(config.items.length);
    return { wasm, memory };
  }

  private loadStats(slotBits: number): void {
    const { ITEM_BLOWS, ENTRANT_BLOWS, TRAITS } = this.memory;
    const { bots, slotOf } = this.tastes;
    const bases = basesOf(this.setup);
    for (let at = 0; at < bases.length; at += 4) {
      ENTRANT_BLOWS.set([bases[at], -bases[at + 1], -bases[at + 3], bases[at + 2]], at);
    }
    this.setup.config.items.forEach(({ attack, defense }, item) => {
      const at = item * FATES * 2;
      ITEM_BLOWS[at] = ITEM_BLOWS[at + 5] = hundredths(attack);
      ITEM_BLOWS[at + 1] = ITEM_BLOWS[at + 4] = -hundredths(defense);
      for (let bot = 0; bot < bots.length; bot++) {
        TRAITS[bot * MAX_ITEMS + item] = (bots[bot].likings[item] << slotBits) | slotOf[item];
      }
    });
  }
}
