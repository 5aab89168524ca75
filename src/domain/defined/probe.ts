/** Seeded battles that learn how a game comes by its items. They depend on nothing but the config and the entrants. */
import type { TournamentSetup } from "../core/game.ts";
import { type ItemConfig, itemsInPlay, withBan } from "../core/items.ts";
import { isSameJson } from "../core/json.ts";
import { openStream, Purpose, seedKey } from "../core/random.ts";
import { meanOf, spend, sumOf } from "../core/work.ts";
import type { Program } from "./definition.ts";
import type { DefinedTypes } from "./position.ts";
import {
  type Context,
  configUnder,
  type Deal,
  dealOf,
  keepsDraws,
  REMEDIES,
  type Remedy,
  replayUnder,
} from "./remedies.ts";
import { standIns, tableOf } from "./trial.ts";
import { type Variation, varied } from "./variation.ts";

const KEY = seedKey("probe");
const ROUNDS = { fewest: 40, usual: 200, most: 800 } as const;

/** Past its fewest rounds, a test ends once it has done this much. */
const TEST_WORK = 500_000;

/** What a battle costs beyond its play, since each has a config and a runner of its own. */
const DEAL_WORK = 100;

/** In standard errors. Chance alone hardly ever reaches it. */
const CLEAR = 4;

/** The test of new orders keeps so few items that it sees them all, and reads this many places of each hand. */
const REORDERING = { items: 8, rounds: 12, orders: 48, retries: 12, places: 3, strays: 0.2 } as const;

/** With half of the items banned, hands that keep less than this of their size got nothing in their place. */
const KEPT_BY_REPLACEMENT = 0.75;

/** Differences between paired battles, which have a mean of 0 unless something is amiss. */
class Differences {
  sum = 0;
  private squares = 0;

  add(difference: number): void {
    this.sum += difference;
    this.squares += difference * difference;
  }

  get isClear(): boolean {
    return Math.abs(this.sum) > CLEAR * Math.sqrt(this.squares);
  }
}

interface TracedDeal extends Deal {
  /** Of the lists that were drawn from, other than `config.items`. */
  readonly lengths: readonly number[];
}

/** A list is drawn from fairly wherever a ban changes its length. */
function isDealtAfresh(before: TracedDeal, after: TracedDeal): boolean {
  return after.lengths.some((length, at) => length !== (before.lengths[at] ?? length));
}

/** How long a seat's hand is, where the items that it draws decide that. */
export interface Earning {
  readonly mean: number;
  readonly most: number;
  /** Whether a hand lists its items in the order in which they came. */
  readonly isInOrder: boolean;
}

/** Pearson's test that each list has its own items equally often. */
function areEven(lists: readonly (readonly number[])[]): boolean {
  const cells = new Map<number, { seen: number; expected: number }>();
  for (const list of lists) {
    const items = new Set(list);
    for (const item of items) {
      const { seen = 0, expected = 0 } = cells.get(item) ?? {};
      cells.set(item, {
        seen: seen + sumOf(list, (each) => Number(each === item)),
        expected: expected + list.length / items.size,
      });
    }
  }
  const statistic = sumOf(
    [...cells.values()],
    ({ seen, expected }) => ((seen - expected) * (seen - expected)) / expected,
  );
  return statistic <= cells.size + CLEAR * Math.sqrt(2 * cells.size);
}

/** The config with all but this many of its items banned, by lot. */
function thinned(context: Context, count: number): ItemConfig {
  const inPlay = itemsInPlay(context.config as ItemConfig);
  openStream(context, Purpose.effects).shuffle(inPlay);
  return inPlay.slice(count).reduce(withBan, context.config as ItemConfig);
}

/** A hand that is sorted has no two items in both orders, and yet moves an item from place to place. */
function areSorted(hands: readonly (readonly number[])[]): boolean {
  const neighbours = new Set(hands.flatMap((hand) => hand.slice(1).map((item, at) => `${hand[at]} ${item}`)));
  const isReversed = (hand: readonly number[]): boolean =>
    hand.some((item, at) => at > 0 && item !== hand[at - 1] && neighbours.has(`${item} ${hand[at - 1]}`));
  const places = new Set(hands.flatMap((hand) => hand.map((item, at) => `${item} ${at}`)));
  return !hands.some(isReversed) && places.size > new Set(hands.flat()).size;
}

export class Probe {
  /** All that it has spent. */
  work = 0;

  constructor(
    private readonly program: Program,
    private readonly setup: TournamentSetup<DefinedTypes>,
    private readonly battleWork: number,
  ) {}

  /** A costly game gets fewer rounds. */
  private *rounds(config: object, count: number = ROUNDS.usual): Generator<Context> {
    const limit = this.work + TEST_WORK;
    for (let round = 0; round < count && (round < ROUNDS.fewest || this.work < limit); round++) {
      yield { key: KEY, round, config, players: standIns(this.program, tableOf(this.setup, round)) };
    }
  }

  private deal(context: Context, variation: Variation = {}): TracedDeal {
    const lengths: number[] = [];
    spend(this.battleWork + DEAL_WORK);
    this.work += this.battleWork + DEAL_WORK;
    return {
      ...dealOf(this.program, { ...context, config: varied(context.config, { ...variation, lengths }) }),
      lengths,
    };
  }

  /** An item that had no part in a round, and the round without it. */
  private idleIn(context: Context, { hands }: Deal): { item: number; banned: Context } {
    const inPlay = itemsInPlay(context.config as ItemConfig);
    const unused = inPlay.filter((item) => !hands.some((hand) => hand.includes(item)));
    const item = openStream(context, Purpose.effects).pick(unused.length > 0 ? unused : inPlay);
    return { item, banned: { ...context, config: withBan(context.config as ItemConfig, item) } };
  }

  /** A round with an item that no lot draws and no seat gets, and without it. Paired draws make the two the same. */
  private placebo(context: Context, usual = this.deal(context)): [TracedDeal, TracedDeal] | null {
    const { item, banned } = this.idleIn(context, usual);
    const pair: [TracedDeal, TracedDeal] = [this.deal(context, { last: item }), this.deal(banned)];
    return pair.every(({ hands }) => hands.length > 0 && !hands.flat().includes(item)) ? pair : null;
  }

  /**
   * Where lists are dealt afresh, a placebo changes the hands with or without an index. So this makes the fair draws
   * afresh in any case, and gives how many more items the seats lose to a ban, and to new draws of every kind.
   */
  private losses(remedy: Remedy, context: Context, usual: TracedDeal): number[] {
    const { item: ban, banned } = this.idleIn(context, usual);
    const had = usual.hands.flatMap((hand, seat) => (hand.includes(ban) ? [] : hand.map((item) => ({ item, seat }))));
    const lost = ({ hands }: Deal): number => had.filter(({ item, seat }) => !hands[seat]?.includes(item)).length;
    const [whole, short] = [context, banned].map((each, salt) => replayUnder(remedy, each, salt));
    const plain = this.deal(short);
    if (had.length === 0 || plain.hands.length === 0) return [0, 0];
    const salts = { lotSalt: 1, listSalt: isDealtAfresh(usual, plain) ? 1 : 0 };
    const byFairDraws = lost(this.deal(whole, salts));
    return [this.deal(short, salts), this.deal(replayUnder("redraw", context, 3))].map(
      (deal) => lost(deal) - byFairDraws,
    );
  }

  private dealsByIndex(remedy: Remedy): boolean {
    const [shifts, byBan, byOtherDraws] = [new Differences(), new Differences(), new Differences()];
    for (const context of this.rounds(configUnder(remedy, this.setup.config), ROUNDS.most)) {
      const usual = this.deal(context);
      const pair = keepsDraws(remedy) && this.placebo(context, usual);
      shifts.add(pair && !isDealtAfresh(...pair) && !isSameJson(pair[0].hands, pair[1].hands) ? 1 : 0);
      const [toBan, toOtherDraws] = this.losses(remedy, context, usual);
      byBan.add(toBan);
      byOtherDraws.add(toOtherDraws);
      if (shifts.isClear || [byBan, byOtherDraws].every(({ isClear, sum }) => isClear && sum > 0)) return true;
      if (context.round >= ROUNDS.usual / 2 && shifts.sum === 0 && Math.min(byBan.sum, byOtherDraws.sum) <= 0) break;
    }
    return false;
  }

  /** Whether the order of the items is a part of the rules, as where everyone starts with the first of them. */
  private needsOrder(): boolean {
    const score = new Differences();
    const uses = (this.setup.config as ItemConfig).items.map(() => new Differences());
    for (const context of this.rounds(this.setup.config)) {
      const deals = [context, replayUnder("reorder", context, 0)].map((each) => this.deal(each));
      const [before, after] = deals.map(({ hands }) => hands.flat());
      const timesIn = (dealt: number[], item: number): number => dealt.filter((each) => each === item).length;
      for (const item of new Set([...before, ...after])) uses[item].add(timesIn(before, item) - timesIn(after, item));
      score.add((deals[0].shares[0] ?? 0) - (deals[1].shares[0] ?? 0));
    }
    return [score, ...uses].some(({ isClear }) => isClear);
  }

  private reordered(context: Context, orders: number): Deal[] {
    return Array.from({ length: orders }, (_, salt) => this.deal(replayUnder("reorder", context, salt)));
  }

  /**
   * Whether a draw that is kept picks evenly, under new orders of the list, from a set that no ban widens. It does not
   * where items have weights, since a draw near either end then finds a rare item far too often. Nor does it where the
   * game sorts the list, since the draw then keeps to one part of it.
   */
  private reordersFairly(): boolean {
    const places = Array.from({ length: this.setup.seats * REORDERING.places }, (_, at) => ({
      itemIn: ({ hands }: Deal): number | undefined =>
        hands[Math.floor(at / REORDERING.places)]?.[at % REORDERING.places],
      found: [] as number[][],
      strays: 0,
    }));
    const [first] = this.rounds(this.setup.config, 1);
    const few = thinned(first, REORDERING.items);
    for (const context of this.rounds(few, REORDERING.rounds)) {
      const deals = this.reordered(context, REORDERING.orders);
      for (const place of places) {
        const items = deals.flatMap((deal) => place.itemIn(deal) ?? []);
        if (items.length < REORDERING.orders / 2) continue;
        place.found.push(items);
        // With all but one of them banned, the draw should find that one. Where it only ever found one, that goes too.
        const set = [...new Set(items)];
        const config = set.slice(set.length > 1 ? 1 : 0).reduce(withBan, few);
        const found = this.reordered({ ...context, config }, REORDERING.retries).flatMap(
          (deal) => place.itemIn(deal) ?? [],
        );
        if (found.some((item) => item !== set[0])) place.strays++;
      }
    }
    return places.every(({ found, strays }) => areEven(found) && strays <= REORDERING.strays * found.length);
  }

  remedy(): Remedy {
    // A game that rolls for each item in turn would hand the banned item's roll to another.
    const mayReorder = (): boolean =>
      this.reordersFairly() && !this.needsOrder() && this.replacesItems(this.setup.config);
    const isSound = (remedy: Remedy): boolean =>
      remedy === "redraw" || ((remedy !== "reorder" || mayReorder()) && !this.dealsByIndex(remedy));
    return REMEDIES.find(isSound) as Remedy;
  }

  /** Whether a placebo that changes how many items a seat gets changes its score along with that. */
  private losesSelection(config: object): boolean {
    const together = new Differences();
    for (const context of this.rounds(config, ROUNDS.most)) {
      const [before, after] = this.placebo(context) ?? [];
      if (!before || !after) continue;
      const products = before.hands.map(
        (hand, seat) => (hand.length - after.hands[seat].length) * (before.shares[seat] - after.shares[seat]),
      );
      together.add(sumOf(products));
      if (together.isClear || (context.round >= ROUNDS.usual / 2 && together.sum === 0)) break;
    }
    return together.isClear;
  }

  /** Whether a seat gets another item in place of a banned one, and not just one fewer. */
  private replacesItems(config: object): boolean {
    const shortfall = new Differences();
    for (const context of this.rounds(config)) {
      const halved = thinned(context, Math.ceil(itemsInPlay(config as ItemConfig).length / 2));
      const [whole, half] = [config, halved].map((each) => this.deal({ ...context, config: each }).hands);
      if (half.length > 0) shortfall.add(KEPT_BY_REPLACEMENT * whole.flat().length - half.flat().length);
    }
    return !(shortfall.isClear && shortfall.sum > 0);
  }

  /** `null` where a replay under this remedy needs no regard for how long the hands are. */
  earning(remedy: Remedy): Earning | null {
    const config = configUnder(remedy, this.setup.config);
    if (keepsDraws(remedy) && !this.losesSelection(config)) return null;
    const deals = Array.from(this.rounds(config), (context) => this.deal(context).hands).filter(({ length }) => length);
    const varies = deals.some((hands) => hands.some((hand, seat) => hand.length !== deals[0][seat].length));
    if (!varies || !this.replacesItems(config)) return null;
    const hands = deals.flat().filter(({ length }) => length > 0);
    const sizes = hands.map(({ length }) => length);
    return { mean: meanOf(sizes), most: Math.max(...sizes), isInOrder: !areSorted(hands) };
  }

  /** The items that every seat has in most of the battles that use them. */
  staples(): Set<number> {
    const leads = new Map<number, number>();
    for (const context of this.rounds(this.setup.config, ROUNDS.fewest)) {
      const { hands } = this.deal(context);
      for (const item of new Set(hands.flat())) {
        leads.set(item, (leads.get(item) ?? 0) + (hands.every((hand) => hand.includes(item)) ? 1 : -1));
      }
    }
    return new Set([...leads.keys()].filter((item) => (leads.get(item) as number) > 0));
  }
}
