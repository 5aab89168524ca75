/**
 * Measures items by drafting a deal again with one of them replaced. For an item's effect, a stand-in that was not dealt
 * takes its place. For the forecast of an edit, the edited item joins the catalogue as a twin that is never dealt, and
 * takes the original's place in every deal that has it, so that one pass tries many edits.
 */

import { BATTLES_PER_BLOCK } from "../../../core/accumulator.ts";
import type { Effects, Forecasts, ItemEdit, TournamentSetup } from "../../../core/game.ts";
import { drawSeating, itemsInPlay, SEATING_STEP } from "../../../core/items.ts";
import { Purpose, Stream } from "../../../core/random.ts";
import { Draft, Drafter, Tastes } from "../kernel/drafter.ts";
import { type Redrafted, SimdKernel } from "../kernel/simd.ts";
import { amendWork, dealerFor, undealtItem } from "../rules/deal.ts";
import { GEAR_LIMITS } from "../rules/schema.ts";
import type { GearConfig, GearTypes } from "../rules/types.ts";
import { redraftWork } from "../rules/work.ts";

/** Where every item is dealt, none is left to stand in, so each slot gets a blank, after the last item. */
function withBlanks(config: GearConfig): GearConfig {
  const blanks = Object.keys(config.slots).map((slot) => ({ name: "Blank", slot, attack: 0, defense: 0 }));
  return { ...config, items: [...config.items, ...blanks] };
}

function measurer(setup: TournamentSetup<GearTypes>): ReturnType<Effects<GearTypes>["measurer"]> {
  const { key, config } = setup;
  const inPlay = Int32Array.from(itemsInPlay(config));
  const needsBlanks = inPlay.length === config.poolSize;
  const drafting = needsBlanks ? { ...setup, config: withBlanks(config) } : setup;
  const tastes = new Tastes(drafting);
  const simd = SimdKernel.for(drafting, tastes, config);
  const drafter = new Drafter(drafting, tastes);
  const deal = dealerFor(config, key);
  const plain = new Draft(config.poolSize);
  const stream = new Stream();

  function measure(round: number, first: number, second: number, visit: Redrafted): void {
    const pool = deal(round);
    const margin = drafter.margin(pool, round, first, second, plain);
    stream.enter(key, round);
    plain.takers.forEach((taker, place) => {
      const item = pool[place];
      stream.open(Purpose.effects, SEATING_STEP + 1 + item);
      pool[place] = needsBlanks ? config.items.length + tastes.slotOf[item] : undealtItem(inPlay, pool, stream);
      const without = drafter.margin(pool, round, first, second);
      pool[place] = item;
      visit(item, taker, margin, without);
    });
  }

  return (firstRound, rounds, seatings, log) => {
    const visit: Redrafted = (item, taker, margin, without) => {
      const side = 1 - 2 * taker;
      const turned = +(margin > 0) - +(margin < 0) - +(without > 0) + +(without < 0);
      log.add(item, side * turned, side * (margin - without));
    };
    simd?.redraft(firstRound, rounds, seatings, visit);
    for (let round = 0; round < rounds; round++) {
      const [first, second] = [seatings[2 * round], seatings[2 * round + 1]];
      if (!simd || !tastes.coverTable(first, second)) measure(firstRound + round, first, second, visit);
    }
  };
}

export const effects: Effects<GearTypes> = {
  work: (setup) => (setup.config.poolSize + 1) * redraftWork(setup) + amendWork(setup.config),
  measurer,
};

/** The kernel has no room for more than the longest catalogue, so a longer one than this is met a part at a time. */
const MAX_ORIGINALS = GEAR_LIMITS.items / 2;
/** The deals that tell how large a margin usually is, and the share of that within which a win counts in part. */
const SIZING_DEALS = 64;
const SOFTNESS = 0.5;
/** What it costs to rank one item for one bot. */
const RANKING_WORK = 15;
/** WebAssembly redrafts every item, edited or not. That pays until it makes this many times as many drafts. */
const MAX_WASTE = 8;

interface Pass {
  /** The items that are dealt, by their index in the whole catalogue. */
  readonly originals: readonly number[];
  /** Indexes of edits. */
  readonly edits: readonly number[];
}

function passesFor(items: number, edits: readonly ItemEdit[]): Pass[] {
  const parts = Math.ceil(items / MAX_ORIGINALS);
  // Scattered, so that neither part is one slot or one tier of a sorted sheet.
  const partOf = (item: number): number => (item + (item >> 1) + (item >> 3)) % parts;
  return Array.from({ length: parts }).flatMap((_, part) => {
    const originals = Array.from({ length: items }, (_, item) => item).filter((item) => partOf(item) === part);
    const own = edits.flatMap(({ item }, edit) => (partOf(item) === part ? edit : []));
    const room = GEAR_LIMITS.items - originals.length;
    return Array.from({ length: Math.ceil(own.length / room) }, (_, pass) => ({
      originals,
      edits: own.slice(pass * room, (pass + 1) * room),
    }));
  });
}

function roundsFor({ originals }: Pass, poolSize: number, deals: number): number {
  return Math.ceil((deals * originals.length) / poolSize);
}

/** By edit of the pass: the mean change of seat 0's score in the deals that have the item. */
function measurePass(
  setup: TournamentSetup<GearTypes>,
  all: readonly ItemEdit[],
  pass: Pass,
  from: number,
  deals: number,
): number[] {
  const { key, config, entrants } = setup;
  const edits = pass.edits.map((edit) => all[edit]);
  const originals = pass.originals.map((item) => config.items[item]);
  const twins = edits.map(({ item, stat, value }) => ({ ...config.items[item], [stat]: value }));
  const editsOf = new Map(pass.originals.map((item): [number, number[]] => [item, []]));
  for (const [edit, { item }] of edits.entries()) editsOf.get(item)?.push(edit);
  const editsByItem = [...editsOf.values()];

  const dealt = { ...config, items: originals };
  const deal = dealerFor(dealt, key);
  const twinned = { ...setup, config: { ...config, items: [...originals, ...twins] } };
  const tastes = new Tastes(twinned);
  const drafter = new Drafter(twinned, tastes);
  const mostEdits = Math.max(...editsByItem.map(({ length }) => length));
  const pays = tastes.coverAll && mostEdits * originals.length <= MAX_WASTE * edits.length;
  const simd = pays ? SimdKernel.for(twinned, tastes, dealt) : null;
  const pool = deal(0);
  const lots = new Stream();
  const seating = new Int32Array(2);
  const redraft = (round: number): number => drafter.margin(pool, round, seating[0], seating[1]);
  const open = (round: number): number => {
    drawSeating(lots.enter(key, round), entrants.length, seating);
    deal(round);
    return redraft(round);
  };

  // A small edit seldom turns a battle, so a narrow win counts as part of one, and every close battle tells something.
  const sizes = Array.from({ length: SIZING_DEALS }, (_, round) => Math.abs(open(round))).sort((a, b) => a - b);
  const reach = Math.max(1, SOFTNESS * sizes[SIZING_DEALS / 2]);
  const scoreOf = (margin: number): number => Math.max(-reach, Math.min(reach, margin)) / reach / 2;

  const changes = new Float64Array(edits.length);
  const rounds = roundsFor(pass, pool.length, deals);

  function redraftOneByOne(): void {
    for (let round = from; round < from + rounds; round++) {
      const score = scoreOf(open(round));
      for (let place = 0; place < pool.length; place++) {
        const item = pool[place];
        for (const edit of editsByItem[item]) {
          pool[place] = originals.length + edit;
          changes[edit] += scoreOf(redraft(round)) - score;
        }
        pool[place] = item;
      }
    }
  }

  /** Tries every item's first edit, then every item's second, and so on. An item with none left is its own twin. */
  function redraftBlock(kernel: SimdKernel, firstRound: number, count: number): void {
    const seatings = new Int32Array(2 * count);
    for (let round = 0; round < count; round++) {
      drawSeating(lots.enter(key, firstRound + round), entrants.length, seating);
      seatings.set(seating, 2 * round);
    }
    for (let nth = 0; nth < mostEdits; nth++) {
      const twinOf = editsByItem.map((own, item) => (nth < own.length ? originals.length + own[nth] : item));
      const visit: Redrafted = (item, _taker, margin, without) => {
        if (twinOf[item] !== item) changes[twinOf[item] - originals.length] += scoreOf(without) - scoreOf(margin);
      };
      kernel.redraft(firstRound, count, seatings, visit, twinOf);
    }
  }

  if (!simd) redraftOneByOne();
  for (let done = 0; simd && done < rounds; done += BATTLES_PER_BLOCK) {
    redraftBlock(simd, from + done, Math.min(BATTLES_PER_BLOCK, rounds - done));
  }
  return Array.from(changes, (change) => change / deals);
}

export const forecasts: Forecasts<GearTypes> = {
  work(setup, edits, deals) {
    const { items, poolSize } = setup.config;
    const bots = new Set(setup.entrants.map(({ bot }) => bot)).size;
    // A redraft deals nothing, so a long catalogue makes it no costlier.
    const redraft = redraftWork({ ...setup, config: { ...setup.config, items: [] } });
    const costOf = (pass: Pass): number =>
      RANKING_WORK * bots * (pass.originals.length + pass.edits.length) +
      redraft * (SIZING_DEALS + roundsFor(pass, poolSize, deals) + pass.edits.length * deals);
    return passesFor(items.length, edits).reduce((work, pass) => work + costOf(pass), 0);
  },

  of(setup, edits, from, deals) {
    const { items, poolSize } = setup.config;
    const changes = edits.map(() => 0);
    for (const pass of passesFor(items.length, edits)) {
      measurePass(setup, edits, pass, from, deals).forEach((change, at) => {
        changes[pass.edits[at]] = (change * poolSize) / items.length;
      });
    }
    return changes;
  },
};
