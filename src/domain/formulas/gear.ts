/** What each fighter wears, and what that makes of its stats. */
import { cached, remembered } from "../core/cache.ts";
import { type Dice, diceOf, meanRoll } from "../core/dice.ts";
import { InputError, type Problem } from "../core/errors.ts";
import { type ItemConfig, itemsInPlay } from "../core/items.ts";
import { matchingRows } from "../core/lists.ts";
import { pluralize, quoted } from "../core/text.ts";
import { spend } from "../core/work.ts";
import { type Scope, siteOf } from "./check.ts";
import { Evaluator } from "./evaluate.ts";
import { Mistake, problemOf } from "./mistake.ts";
import { type Roller, rollDice } from "./rolling.ts";
import type { Expression, Formula, Written } from "./tree.ts";
import { givenStat, type Stats, statsOf, type Vocabulary } from "./vocabulary.ts";

export interface Item {
  readonly id?: string;
  readonly name: string;
  readonly slot: string;
  /** How much of its slot it fills, if not 1. */
  readonly places?: number;
  /** Nobody draws two items of a slot that have the same word here. */
  readonly onlyOne?: string;
  readonly adjective?: string;
  readonly [stat: string]: unknown;
}

export interface GearConfig extends ItemConfig<Item> {
  readonly slots: Readonly<Record<string, { readonly capacity: number }>>;
  readonly equip: "random" | "fixed";
  readonly canUse: Written;
}

/** It carries its stats too. */
export interface Wearer {
  readonly name: string;
  /** The items that it always wears, by id or name. */
  readonly gear?: readonly string[];
}

/** A wearer's keyed chance: a fraction for each `pick` of each `draw` at a site. */
export type Lots = (site: number, draw: number, pick: number) => number;

export const SWAP_SITE = siteOf("swap");
export const HP_SITE = siteOf("hp");

/** Hit points that are rolled come to at least this, so that nobody has lost before the fight. */
export const MIN_ROLLED_HP = 1;

const withMeanHp = (stats: Stats): Stats => Object.assign(stats, { hp: meanRoll(stats.hp) });

/** What `canUse` has in its scope. */
export function canUseScope({ stats }: Vocabulary): Pick<Scope, "owners" | "counters" | "rolls"> {
  const owners = new Map(["a", "item"].map((owner) => [owner, stats]));
  return { owners, counters: [], rolls: { refusal: "What a fighter can use may not depend on chance." } };
}

export interface Slot {
  readonly name: string;
  readonly capacity: number;
  readonly site: number;
  /** Its items before any patch, so with those that are banned and without those that are added. */
  readonly listed: readonly number[];
}

/** What is settled about a wearer before any fight. */
export interface GearChoices {
  /** With the mean of `hpDice`, where it has those. */
  readonly stats: Readonly<Stats>;
  readonly hpDice?: Dice;
  /** The items that it always wears. */
  readonly own: readonly number[];
  /** By slot: the items that it may draw. They are found when first asked for, which an opponent's never are. */
  readonly usable: readonly (readonly number[])[];
}

/** For each item that a wearer may try: keeping its lists, starting `canUse`, and one operation of that. */
const TRYING_WORK = { item: 2, formula: 2, operation: 0.6 } as const;

/** A config's items, sorted into slots. */
export class GearRules {
  /** In the order in which they are filled: those that the config lists, then the rest as the items name them. */
  readonly slots: readonly Slot[];
  /** By item. */
  readonly slotOf: readonly number[];
  readonly placesOf: readonly number[];
  /** The first item that it cannot be drawn with, which may be itself. */
  readonly kindOf: readonly number[];
  readonly firstAdded: number;
  /** What finding the items that one wearer may draw costs. */
  readonly wearerWork: number;
  private readonly inPlay: ReadonlySet<number>;
  /** By item, for a `canUse` that reads them. */
  private readonly itemStats: readonly Stats[];
  private usableByAll?: number[][];

  constructor(
    private readonly config: GearConfig,
    private readonly rules: Vocabulary & { readonly canUse: Formula<Expression> },
  ) {
    const { items, slots, added = 0 } = config;
    const names = [...new Set([...Object.keys(slots), ...items.map(({ slot }) => slot)])];
    const { body, size } = rules.canUse;
    const trying = body.kind === "literal" ? 0 : TRYING_WORK.formula + TRYING_WORK.operation * size;
    this.wearerWork = rules.stats.size + items.length * (TRYING_WORK.item + trying);
    this.inPlay = new Set(itemsInPlay(config));
    this.itemStats = body.kind === "literal" ? [] : items.map((item) => withMeanHp(statsOf(rules.stats, item)));
    this.firstAdded = items.length - added;
    this.slotOf = items.map(({ slot }) => names.indexOf(slot));
    this.placesOf = items.map(({ places = 1 }) => places);
    const firsts = new Map<string, number>();
    this.kindOf = items.map(({ onlyOne }, item) =>
      onlyOne === undefined ? item : remembered(firsts, `${this.slotOf[item]} ${onlyOne}`, () => item),
    );
    this.slots = names.map((name) => ({
      name,
      capacity: Object.hasOwn(slots, name) ? slots[name].capacity : 1,
      site: siteOf(`gear ${name}`),
      listed: items.slice(0, this.firstAdded).flatMap(({ slot }, item) => (slot === name ? item : [])),
    }));
  }

  /** Throws `InputError`. */
  readonly choicesOf = cached((wearer: Wearer) => this.choicesFrom(wearer, wearer));

  /** Each stat comes from the first of `rows` that gives it. Throws `InputError`. */
  choicesFrom(wearer: Wearer, ...rows: readonly object[]): GearChoices {
    spend(this.rules.stats.size);
    const given = statsOf(this.rules.stats, ...rows);
    const hpDice = typeof given.hp === "string" ? diceOf(given.hp) : undefined;
    const stats = withMeanHp(given);
    const own = (wearer.gear ?? []).map((key) => matchingRows(this.config.items, key)[0]);
    const find = (): number[][] => this.usableBy(wearer, stats);
    let usable: number[][] | undefined;
    return {
      stats,
      hpDice,
      own: own.filter((item) => this.inPlay.has(item)),
      get usable() {
        usable ??= find();
        return usable;
      },
    };
  }

  private usableBy(wearer: Wearer, stats: Stats): number[][] {
    if (this.usableByAll) return this.usableByAll;
    spend(this.wearerWork);
    const usable = this.slots.map((): number[] => []);
    for (const item of this.inPlay) if (this.canUse(wearer, stats, item)) usable[this.slotOf[item]].push(item);
    if (this.rules.canUse.body.kind === "literal") this.usableByAll = usable;
    return usable;
  }

  /** `at` is the place of the wearer's `gear` in the request. */
  overfilledSlots(wearer: Wearer, at: string): Problem[] {
    const { own } = this.choicesOf(wearer);
    return this.slots.flatMap(({ name, capacity }, slot) => {
      const taken = capacity - this.roomIn(slot, own);
      const detail = `This gear takes ${pluralize(taken, "place")} in the slot ${quoted(name)}, which holds ${capacity}.`;
      return taken > capacity ? { pointer: at, detail } : [];
    });
  }

  private canUse(wearer: Wearer, a: Stats, item: number): boolean {
    const { rules } = this;
    const { body } = rules.canUse;
    if (body.kind === "literal") return body.value !== 0;
    const owners = { a, item: this.itemStats[item] };
    try {
      return new Evaluator({ vocabulary: rules, owners, counters: {}, roll: () => () => 0 }).number(body) !== 0;
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      const { pointer, detail } = problemOf(rules.canUse, error);
      const who = `${quoted(wearer.name)} and the item ${quoted(this.config.items[item].name)}`;
      throw new InputError([{ pointer, detail: `${detail} It happens for ${who}.` }]);
    }
  }

  /** The room that `worn` leaves in a slot. It is negative where the slot is overfilled. */
  roomIn(slot: number, worn: readonly number[]): number {
    const taken = worn.reduce((places, item) => places + (this.slotOf[item] === slot ? this.placesOf[item] : 0), 0);
    return this.slots[slot].capacity - taken;
  }

  /** The items of a slot that could be put on next, or else in place of the item `leaving`. */
  fitting({ usable }: GearChoices, slot: number, worn: readonly number[], leaving = -1): number[] {
    const room = this.roomIn(slot, worn) + (leaving < 0 ? 0 : this.placesOf[leaving]);
    if (room <= 0) return [];
    const kinds = worn.flatMap((item) => (item === leaving ? [] : this.kindOf[item]));
    return usable[slot].filter(
      (item) => this.placesOf[item] <= room && item !== leaving && !kinds.includes(this.kindOf[item]),
    );
  }

  /**
   * Own gear, then even draws until nothing fits.
   *
   * A draw first picks from the slot's whole list, and falls back on a pick among what fits. That is as even as the
   * second pick alone, and a patch that bans, adds or re-weighs an item then changes only the draws that it must.
   */
  draw(choices: GearChoices, lots: Lots): number[] {
    const worn = [...choices.own];
    this.slots.forEach(({ site, listed }, slot) => {
      for (let draw = 0, fitting = this.fitting(choices, slot, worn); fitting.length > 0; draw++) {
        const first = listed[Math.floor(lots(site, draw, 0) * listed.length)];
        const second = fitting[Math.floor(lots(site, draw, 1) * fitting.length)];
        worn.push(second < this.firstAdded && fitting.includes(first) ? first : second);
        fitting = this.fitting(choices, slot, worn);
      }
    });
    return worn;
  }

  /** `worn` with another item of the same slot in place of `item`, or with none where no other fits. */
  swap(choices: GearChoices, worn: readonly number[], item: number, lots: Lots): number[] {
    const others = this.fitting(choices, this.slotOf[item], worn, item);
    const pick = Math.floor(lots(SWAP_SITE, item, 0) * others.length);
    return worn.toSpliced(worn.indexOf(item), 1, ...others.slice(pick, pick + 1));
  }

  /** A fighter's stats, with its hit points rolled and its gear on. */
  dress({ stats: bare, hpDice }: GearChoices, worn: readonly number[], roll: Roller): Stats {
    const stats = { ...bare };
    if (hpDice) stats.hp = Math.max(MIN_ROLLED_HP, rollDice(hpDice, HP_SITE, roll));
    for (const [stat, { stack }] of this.rules.stats) {
      for (const item of worn) {
        const given = givenStat(this.config.items[item], stat);
        if (given === undefined) continue;
        if (stack === "replace") stats[stat] = given;
        else stats[stat] = stack === "add" ? Number(stats[stat]) + Number(given) : Number(stats[stat]) * Number(given);
      }
    }
    return stats;
  }
}
