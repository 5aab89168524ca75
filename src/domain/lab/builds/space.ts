/** The builds that one entrant can have. A build is a row of places, each with the number of a part or with none. */
import type { Player } from "../../core/game.ts";
import type { Offer, Rack } from "../../core/loadouts.ts";
import type { Stream } from "../../core/random.ts";
import { rounded } from "../../core/statistics/rounding.ts";
import { formatList } from "../../core/text.ts";
import type { Catalogue } from "./catalogue.ts";

export const NONE = -1;

/** Within a rack the parts are in rising order and come first, so that equal builds are equal lists. */
export type Build = readonly number[];

export const keyOf = (build: Build): string => String.fromCharCode(...build.map((part) => part + 1));

export function distinct(builds: readonly (Build | null)[]): Build[] {
  const byKey = new Map<string, Build>();
  for (const build of builds) if (build) byKey.set(keyOf(build), build);
  return [...byKey.values()];
}

/** An offer, in parts. */
interface Shelf {
  readonly parts: readonly number[];
  readonly has: ReadonlySet<number>;
  readonly room: number;
  readonly own: readonly number[];
  readonly ownCost: number;
}

interface Section extends Rack {
  /** Its places. */
  readonly start: number;
  readonly end: number;
  /** The place of the member that decides its shelf. */
  readonly leader?: number;
  /** By that member's part, or else under `NONE`. */
  readonly shelves: ReadonlyMap<number, Shelf>;
}

/** How often a build that is over its budget is made cheaper and fitted again. */
const MENDS = 4;
/** Random cuts for each place, in each of those. */
const CUTS = 6;

export class Space {
  /** By place: the parts that it can ever hold, the cheapest first, and `NONE` where it may be left empty. */
  readonly options: (readonly number[])[] = [];
  /** The places of the line-up's members. Each member's gear follows it. */
  readonly lineup: readonly number[];
  private readonly sections: Section[] = [];
  /** By part. */
  private readonly sizes: number[];
  private readonly kinds: number[];

  constructor(
    readonly catalogue: Catalogue,
    racks: readonly Rack[],
    private readonly make: (rows: number[][]) => Player,
  ) {
    this.sizes = catalogue.parts.map(() => 1);
    this.kinds = catalogue.parts.map(({ row }) => row);
    const known = new Map<Offer, Shelf>();
    for (const rack of racks) {
      const leader = typeof rack.wearer === "number" ? this.sections[rack.wearer].start : undefined;
      const shelves = new Map<number, Shelf>();
      for (const member of leader === undefined ? [NONE] : this.options[leader]) {
        const offer = rack.offer(catalogue.parts[member]?.row ?? NONE);
        if (!known.has(offer)) known.set(offer, this.shelfOf(rack.list, offer));
        shelves.set(member, known.get(offer) as Shelf);
      }
      const all = [...new Set(shelves.values())];
      const width = Math.max(
        0,
        ...all.map(({ room, parts }) => Math.min(room, parts.length * (rack.repeats ? room : 1))),
      );
      const parts = [...new Set(all.flatMap((shelf) => shelf.parts)), ...(rack.isOptional ? [NONE] : [])];
      parts.sort((a, b) => this.priceOf(a) - this.priceOf(b));
      const start = this.options.length;
      for (let place = 0; place < width; place++) this.options.push(parts);
      this.sections.push({ ...rack, start, end: start + width, leader, shelves });
    }
    this.lineup = this.sections.flatMap(({ isInLineup, start, end }) => (isInLineup && end > start ? start : []));
  }

  private shelfOf(list: string, { rows, room, places, kinds, own = [] }: Offer): Shelf {
    const { catalogue } = this;
    const parts = rows.map((row) => catalogue.partOf(list, row)).filter((part) => catalogue.parts[part].isAllowed);
    for (const part of parts) {
      const { row } = catalogue.parts[part];
      [this.sizes[part], this.kinds[part]] = [places?.[row] ?? 1, kinds?.[row] ?? row];
    }
    const worn = own.map((row) => catalogue.partOf(list, row));
    const ownCost = worn.reduce((sum, part) => sum + this.priceOf(part), 0);
    return { parts, has: new Set(parts), room, own: worn, ownCost };
  }

  private priceOf(part: number): number {
    return part === NONE ? 0 : this.catalogue.parts[part].cost;
  }

  private shelfIn({ shelves, leader }: Section, build: Build): Shelf {
    return shelves.get(leader === undefined ? NONE : build[leader]) as Shelf;
  }

  /** Whether one of a build's wearers has the part as gear of its own. */
  owns(build: Build, part: number): boolean {
    return this.sections.some((section) => this.shelfIn(section, build).own.includes(part));
  }

  /** With the gear that its wearers have of their own. */
  costOf(build: Build): number {
    let cost = 0;
    for (const part of build) cost += this.priceOf(part);
    for (const section of this.sections) cost += this.shelfIn(section, build).ownCost;
    return rounded(cost);
  }

  /** Whether a part may join those that are before `place`. */
  private isFree({ start, repeats, isInLineup }: Section, build: Build, place: number, part: number): boolean {
    if (repeats) return true;
    if (isInLineup) return this.lineup.every((other) => other >= place || build[other] !== part);
    for (let other = start; other < place; other++) if (this.kinds[build[other]] === this.kinds[part]) return false;
    return true;
  }

  /** The build that keeps as much of `wish` as the rules allow, with any gap that they forbid filled by lot. */
  private fitted(wish: Build, lots: Stream, kept: number): number[] {
    const build = wish.slice();
    const { sizes } = this;
    for (const section of this.sections) {
      const { start, end, isOptional } = section;
      const shelf = this.shelfIn(section, build);
      let [place, room] = [start, shelf.room];
      const first = end - start > 1 && kept !== NONE ? Math.max(start, wish.indexOf(kept, start)) : start;
      for (let step = 0; step < end - start; step++) {
        const part = wish[start + ((first - start + step) % (end - start))];
        if (!shelf.has.has(part) || sizes[part] > room || !this.isFree(section, build, place, part)) continue;
        build[place++] = part;
        room -= sizes[part];
      }
      while (!isOptional && place < end && room > 0) {
        const fitting = shelf.parts.filter((part) => sizes[part] <= room && this.isFree(section, build, place, part));
        if (fitting.length === 0) break;
        build[place] = lots.pick(fitting);
        room -= sizes[build[place++]];
      }
      if (place - start > 1) build.splice(start, place - start, ...build.slice(start, place).sort((a, b) => a - b));
      if (place < end) build.fill(NONE, place, end);
    }
    return build;
  }

  /** Takes cheaper parts, by lot, until they save `excess`. */
  private cut(build: number[], excess: number, lots: Stream, kept: number): void {
    for (let tries = CUTS * build.length, left = excess; tries > 0 && left > 0; tries--) {
      const place = lots.below(build.length);
      const [options, price] = [this.options[place], this.priceOf(build[place])];
      let cheaper = 0;
      while (cheaper < options.length && this.priceOf(options[cheaper]) < price) cheaper++;
      if (cheaper === 0 || build[place] === kept) continue;
      build[place] = options[lots.below(cheaper)];
      left -= price - this.priceOf(build[place]);
    }
  }

  /** A build near `wish` that keeps the rules and the budget, if one is found. Other parts give way to `kept`. */
  mended(wish: Build, budget: number, lots: Stream, kept = NONE): Build | null {
    let build = this.fitted(wish, lots, kept);
    for (let mends = 0; budget !== Number.POSITIVE_INFINITY && this.costOf(build) > budget; mends++) {
      if (mends === MENDS) return null;
      this.cut(build, this.costOf(build) - budget, lots, kept);
      build = this.fitted(build, lots, kept);
    }
    return build;
  }

  /** The cheapest that a descent finds, which is the cheapest there is unless parts take several places. */
  cheapest(lots: Stream): Build {
    const wish = this.options.map((options) => options[0]);
    for (const { start, end, repeats, isOptional, isInLineup } of this.sections) {
      const rank = (place: number): number => (isInLineup ? this.lineup.indexOf(place) : place - start);
      if (repeats || isOptional) continue;
      for (let place = start; place < end; place++) wish[place] = this.options[place][rank(place)] ?? NONE;
    }
    let best = this.fitted(wish, lots, NONE);
    for (const [place, options] of [...this.options.entries(), ...this.options.entries()]) {
      for (const part of options) {
        const build = this.fitted(best.with(place, part), lots, part);
        if (this.costOf(build) < this.costOf(best)) best = build;
      }
    }
    return best;
  }

  /** Every build within the budget, or `null` if there are more than `most` or it would take too long to tell. */
  all(budget: number, most: number): Build[] | null {
    const { sections, sizes } = this;
    const found: Build[] = [];
    const build = this.options.map(() => NONE);
    // A part with a negative price could bring a build back within its budget.
    const refund = this.options.reduce((sum, [cheapest]) => sum + Math.min(0, this.priceOf(cheapest)), 0);
    let steps = 8 * (most + 1) + sections.length;

    const enter = (rack: number, cost: number): void => {
      if (rack < sections.length) {
        const { room, ownCost } = this.shelfIn(sections[rack], build);
        fill(rack, sections[rack].start, room, cost + ownCost);
      } else if (rounded(cost) <= budget) found.push(build.slice());
    };
    const fill = (rack: number, place: number, room: number, cost: number): void => {
      if (--steps < 0 || found.length > most || rounded(cost + refund) > budget) return;
      const section = sections[rack];
      const fitting = (place < section.end ? this.shelfIn(section, build).parts : []).filter(
        (part) => sizes[part] <= room && this.isFree(section, build, place, part),
      );
      for (const part of fitting) {
        if (place > section.start && part < build[place - 1]) continue;
        build[place] = part;
        fill(rack, place + 1, room - sizes[part], cost + this.priceOf(part));
        build[place] = NONE;
      }
      if (section.isOptional || fitting.length === 0) enter(rack + 1, cost);
    };
    enter(0, 0);
    return steps < 0 || found.length > most ? null : found;
  }

  /** The members at these places of the line-up, in this order, each with its gear. */
  reordered(build: Build, order: readonly number[]): Build {
    const width = (this.lineup[1] ?? 0) - this.lineup[0];
    const moved = build.slice();
    order.forEach(
      (from, to) =>
        void moved.splice(this.lineup[to], width, ...build.slice(this.lineup[from], this.lineup[from] + width)),
    );
    return moved;
  }

  playerOf(build: Build): Player {
    const { parts } = this.catalogue;
    return this.make(
      this.sections.map(({ start, end }) => {
        const rows: number[] = [];
        for (let place = start; place < end && build[place] !== NONE; place++) rows.push(parts[build[place]].row);
        return rows;
      }),
    );
  }

  namesOf(build: Build): string[] {
    return build.flatMap((part) => (part === NONE ? [] : this.catalogue.parts[part].name));
  }

  /** Such as "Knight (Sword, Mail) and Cleric". */
  describe(build: Build): string {
    const groups: { head: string; worn: string[] }[] = [];
    this.sections.forEach(({ start, end, wearer }, rack) => {
      const names = this.namesOf(build.slice(start, end));
      if (wearer === undefined) groups.push(...names.map((head) => ({ head, worn: [] })));
      else if (typeof wearer === "object" && wearer !== this.sections[rack - 1]?.wearer)
        groups.push({ head: wearer.name, worn: names });
      else groups.at(-1)?.worn.push(...names);
    });
    const phrases = groups.map(({ head, worn }) => (worn.length > 0 ? `${head} (${worn.join(", ")})` : head));
    return formatList(phrases) || "nothing";
  }
}
