/** Sorts a design's cells into columns, and holds each against what its column expects. */
import { type Cell, type Owner, ownersOf, sizeOf, TABLES } from "../../core/cells.ts";
import { isAmount } from "../../core/dice.ts";
import type { GameFields } from "../../core/fields.ts";
import type { Design } from "../../core/game.ts";
import { isEntrants, marksOf, type Row, rowsOf } from "../../core/lists.ts";
import { ln } from "../../core/statistics/elementary.ts";
import { median } from "../../core/statistics/median.ts";
import { type Grouping, groupedBy, traitOf } from "../traits.ts";
import { Column, type Expectation, MAX_WEIGHED, type Traits } from "./column.ts";

/** The columns that say how far into a game a row belongs, beside those that the request names. */
const RANKS = /^(tier|rank|grade|rarity|level|lvl|lv|ilvl|item ?level|cr|floor|depth|stage|price|cost|gold|xp|exp)$/i;
const MAX_RANKS = 3;
const MAX_KINDS = 3;
/** A column with fewer values than this borrows peers: the field's default, or values from the rows that fight. */
const FEW = 4;
/** What an item or a status tends to add, as parts of what a fighter has, or to multiply it by. */
const BONUSES = [0.1, 0.35];
const MAX_BORROWED = 32;
const FACTORS = [0.8, 1.25];
/** Where this share of rows has a value, a row without one may have lost it. */
const DENSE = 0.8;
/** A value that this many rows of one slot and place share is taken to be meant. */
const COMMON = 4;
/** How far beyond the other rows' values one may lie, and still be that of another tier. A last boss's is further. */
const BEYOND = 1.5;

/** A cell that is put in its column. For each model, one that it is weighed on and one that it only sorts. Then one that is judged. */
const WORK = { listed: 30, weighed: 40, sorted: 2.5, judged: 400 } as const;

/** A number or dice, with what is expected of it. */
export interface Entry {
  readonly cell: Cell & { readonly value: number | string };
  readonly size: number;
  /** Its place in its column. */
  readonly at: number;
  readonly expectation: Expectation;
  /** Whether its column places the row, as a tier or a price does. */
  readonly isRank: boolean;
  /** What its row's place alone suggests, where it has one and its size would suit another. */
  readonly placed?: Expectation;
}

export function isNumeric(cell: Cell): cell is Entry["cell"] {
  const { type, choices, isEffort } = cell.description;
  return (type === "number" || type === "dice") && !choices && !isEffort && isAmount(cell.value);
}

/** Leaves out the ways to group that tell nothing, or nothing new. */
function telling(families: Traits["families"]): Traits["families"] {
  const shapes = new Map<string, readonly string[]>();
  for (const family of families) {
    const numbers = new Map([...new Set(family)].map((key, at) => [key, at]));
    if (numbers.size > 1 && numbers.size < family.length)
      shapes.set(family.map((key) => numbers.get(key)).join(), family);
  }
  return [...shapes.values()];
}

/** A row, a table or the options. */
export type Holding = Pick<Cell, "list" | "kind" | "index" | "name">;

export interface Scope {
  /** Whether it is to be looked into. */
  includes(owner: Holding): boolean;
  /** Whether this much work can still be done, in which case it is counted. */
  pay(work: number): boolean;
}

function entriesOf(cells: readonly Entry["cell"][], traits: Traits, scope: Scope, borrowed: readonly number[] = []) {
  const sizes = cells.map(({ value }) => sizeOf(value));
  const given = sizes.filter(Boolean);
  const scoped = cells.filter(scope.includes).length;
  const extra = given.length < FEW ? borrowed.filter(Boolean) : [];
  if (scoped === 0 || given.length === 0 || given.length + extra.length < 2) return [];
  const families = telling(traits.families);
  const isPlain = extra.length > 0 || given.length < 3;
  const models = isPlain ? 1 : (1 + families.length) * (1 + traits.trends.length);
  const weighing = WORK.weighed * Math.min(MAX_WEIGHED, cells.length) + WORK.sorted * cells.length;
  if (!scope.pay(models * weighing + WORK.judged * scoped)) return [];
  const column = new Column(
    [...sizes, ...extra],
    isPlain ? { families: [], trends: [] } : { ...traits, families },
    sizes.length,
  );
  const sorted = given.toSorted((a, b) => a - b);
  const isPlaced = !isPlain && traits.trends.some(({ isPlacing }) => isPlacing);
  const suitsAnother = (size: number): boolean =>
    size >= sorted[1] / BEYOND && size <= BEYOND * sorted[sorted.length - 2];
  return cells.flatMap((cell, at) => {
    if (!scope.includes(cell)) return [];
    const placed = isPlaced && suitsAnother(sizes[at]) ? column.expectationOf(at, true) : undefined;
    return { cell, at, size: sizes[at], expectation: column.expectationOf(at), placed };
  });
}

/** An entry's peers may be its row, its column, or those whose mirror entry is the same as its own. */
function tableEntries(table: Owner, scope: Scope): Entry[] {
  const all = table.cells().filter(isNumeric);
  if (!scope.pay(WORK.listed * all.length)) return [];
  const values = new Map(all.map(({ field, value }) => [field, value]));
  const cells = all.filter(({ value }) => value !== 0);
  const keys = cells.map(({ path }) => path.slice(4).map(String));
  const places = new Map([...new Set(keys.map((each) => each.at(-1)))].map((key, place) => [key, place]));
  const families = [
    keys.map((each) => each.slice(0, -1).join()),
    keys.map((each) => String(each.at(-1))),
    keys.map(([row, column]) => (row === column ? "itself" : String(values.get(`${column}.${row}`)))),
  ];
  const order = keys.map((each) => Number(places.get(each.at(-1))));
  const trends = [{ ranks: order }, { ranks: order.map((place) => ln(1 + place)) }];
  return entriesOf(cells, { families, trends }, scope).map((entry) => ({ ...entry, isRank: false }));
}

/** Words such as "common" and "rare" are ranked as they first appear. */
function numbered(values: readonly unknown[], isOrdered: boolean): number[] {
  const words = [...new Set(values)];
  const areWords = isOrdered && words.every((value) => typeof value === "string" && Number.isNaN(Number(value)));
  return values.map((value) => (areWords ? 1 + words.indexOf(value) : Number(value)));
}

/** How all the stats rise with a rank, between rows of one pattern. It serves a column that is too short to show that. */
function sharedSlope(
  grid: readonly Cell[][],
  patterns: readonly string[],
  ranks: readonly number[],
  isStat: (field: string) => boolean,
): number {
  const slopes = groupedBy([...grid.keys()], (row) => patterns[row]).flatMap((members) =>
    members.slice(1).flatMap((row, at) =>
      grid[row].flatMap((cell, column) => {
        const [ratio, run] = [
          sizeOf(cell.value) / sizeOf(grid[members[at]][column].value),
          ranks[row] - ranks[members[at]],
        ];
        return isStat(cell.field) && ratio > 0 && Number.isFinite(ratio) && run !== 0 ? ln(ratio) / run : [];
      }),
    ),
  );
  return median(slopes);
}

/** By name: the rows' values in the columns that place them. */
function ranksOf(rows: readonly Row[], { groupBy = [], cost }: Grouping): Map<string, number[]> {
  const names = Object.keys({ ...rows[0], ...Object(rows[0].tags) }).filter((name) => RANKS.test(name));
  const columns = [...new Set([...groupBy, ...(cost ? [cost] : []), ...names])]
    .map(
      (name) =>
        [
          name,
          numbered(
            rows.map((row) => traitOf(row, name)),
            RANKS.test(name),
          ),
        ] as const,
    )
    .filter(([, values]) => values.every((value) => value >= 0) && new Set(values).size > 1);
  return new Map(columns.slice(0, MAX_RANKS) as [string, number[]][]);
}

/** `fighters` are the rows of other lists that have all their stats. */
function borrowedFor({ field, description }: Cell, fighters: readonly Owner[]): number[] {
  const theirs = fighters.slice(0, MAX_BORROWED).flatMap((row) => row.cells(field).map(({ value }) => sizeOf(value)));
  const { stack } = description as { stack?: string };
  if (stack === "multiply") return FACTORS;
  if (stack === "add") return BONUSES.map((share) => share * median(theirs.filter(Boolean)));
  return [sizeOf(description.default), ...theirs.filter(Boolean).slice(0, FEW)];
}

function listEntries(
  owners: readonly Owner[],
  others: readonly Owner[],
  design: Design,
  grouping: Grouping,
  scope: Scope,
): Entry[] {
  if (!scope.pay(WORK.listed * owners.length * owners[0].cells().length)) return [];
  const rows = owners.map(({ list, index }) => rowsOf(design, String(list))[Number(index)]);
  const grid = owners.map((owner) => owner.cells());
  const ranks = ranksOf(rows, grouping);
  const traits = (names: readonly string[]): string[] =>
    rows.map((row) => names.map((name) => traitOf(row, name)).join());
  const kinds = telling(
    grid[0].filter(({ description }) => description.type === "text").map(({ field }) => traits([field])),
  );
  const slots = traits(["slot"]);
  const patterns = grid.map((cells, at) => `${slots[at]} ${cells.map((cell) => Number(isTyped(cell))).join("")}`);
  const families = [slots, patterns, traits(["slot", ...(grouping.groupBy ?? [])]), ...kinds.slice(0, MAX_KINDS)];
  const isRank = (field: string): boolean =>
    ranks.has(field) || field === grouping.cost || grouping.groupBy?.includes(field) === true;
  const trends = [...ranks].flatMap(([name, values]) => {
    const logs = values.map((value) => ln(value || 0.5));
    const slope = sharedSlope(grid, patterns, logs, (field) => !isRank(field));
    const each = [{ ranks: logs }, { ranks: logs, slope }, ...(name === grouping.cost ? [] : [{ ranks: values }])];
    return each.map((trend) => ({ ...trend, name, isPlacing: true }));
  });

  const places = traits(["slot", ...(grouping.groupBy ?? []), ...ranks.keys()]);

  return grid[0].flatMap(({ field }, at) => {
    const numeric = [...grid.keys()].filter((row) => isNumeric(grid[row][at]));
    const given = numeric.filter((row) => grid[row][at].value !== 0);
    const used = given.length >= Math.max(FEW, DENSE * rows.length) ? numeric : given;
    const pick = <Value>(values: readonly Value[]): Value[] => used.map((row) => values[row]);
    const own = trends.filter(({ name }) => name !== field).map((trend) => ({ ...trend, ranks: pick(trend.ranks) }));
    const alike = groupedBy(used, (row) => `${places[row]} ${grid[row][at].value}`);
    const rare = new Set<Holding>(
      alike.flatMap((rows) => (rows.length < COMMON ? rows.map((row) => grid[row][at]) : [])),
    );
    const entries = entriesOf(
      used.map((row) => grid[row][at] as Entry["cell"]),
      { families: families.map(pick), trends: [...own, { ranks: used }] },
      { ...scope, includes: (cell) => rare.has(cell) && scope.includes(cell) },
      given.length < FEW ? borrowedFor(grid[0][at], others) : [],
    );
    return entries.map((entry) => ({ ...entry, isRank: isRank(field) }));
  });
}

/** Whether somebody gave the value. An option that a request declares has no default but its value. */
export function isTyped({ value, description }: Cell): boolean {
  return value !== null && (value !== description.default || description.within !== undefined);
}

/** Every cell that has peers, which an option has not. Banned rows are out of the game. */
export function entriesIn(fields: GameFields, design: Design, grouping: Grouping, scope: Scope): Entry[] {
  const lists = new Map<string, Owner[]>();
  const entries: Entry[][] = [];
  for (const owner of ownersOf(fields, design)) {
    const { list, index } = owner;
    if (list === TABLES) entries.push(scope.includes(owner) ? tableEntries(owner, scope) : []);
    else if (list !== null && !marksOf(design.config, list).banned?.includes(Number(index))) {
      lists.get(list)?.push(owner) ?? lists.set(list, [owner]);
    }
  }
  const isFighters = (list: string): boolean =>
    isEntrants(list) || (Object.values(fields.references ?? {}).includes(list) && !fields.lists?.[list].isSparse);
  for (const [list, owners] of lists) {
    const others = [...lists].flatMap(([name, rows]) =>
      name !== list && isFighters(name) && (isFighters(list) || fields.lists?.[list]?.isSparse) ? rows : [],
    );
    if (owners.some(scope.includes)) entries.push(listEntries(owners, others, design, grouping, scope));
  }
  return entries.flat();
}
