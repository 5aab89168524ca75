/** The slips that a design may hold, going by its numbers alone. It takes play to make a suspect of one. */
import * as v from "valibot";
import { type Cell, OPTION, ownersOf, sizeOf, TABLES } from "../../core/cells.ts";
import { diceOf, loneTerm, meanRoll, shiftedDice } from "../../core/dice.ts";
import { type GameFields, valueSchema } from "../../core/fields.ts";
import type { Design } from "../../core/game.ts";
import { rowsOf } from "../../core/lists.ts";
import { sumOf } from "../../core/work.ts";
import { ownerOf } from "../owners.ts";
import type { Grouping } from "../traits.ts";
import { grainOf } from "./column.ts";
import { type Entry, entriesIn, isNumeric, isTyped, type Scope } from "./oddness.ts";
import { type Meaning, meaningsOf, SHAPES, type Shape } from "./typos.ts";

export interface Repair extends Omit<Cell, "description"> {
  readonly value: number | string;
  readonly to: number | string;
  /** What its peers suggest, where it has any. */
  readonly usual?: number;
}

/** One slip, and what would undo it. */
export interface Lead {
  readonly shape: Shape;
  readonly repairs: readonly (Repair & Cell)[];
  /** The logarithm of how much better it explains the numbers than that they are meant. */
  readonly odds: number;
}

/** A cell is looked into where the likeliest value fits this much better than its own. */
const MIN_ODDNESS = 0.5;
/** Only the oddest cells are, so that the work does not grow with the design. */
const MAX_ODD = 48;
/** Weighing all the meanings of one cell. */
const ODD_WORK = 2000;
const MEANINGS_TRIED = 3;
/** How much the plain spread of a column counts. It tells a wrong price from a wrong stat, which trends cannot. */
const LOOSE_SHARE = 0.25;
/** Against a value that may never have been typed, since it is the default. */
const UNTYPED = 2.5;
/** Against a cell, for each other cell of its row that is odd in the same direction, as a boss's are. */
const IN_COMPANY = 1.5;
const COMPANY_GAP = 1.5;
/** Against a meaning that has more decimals than the value and its peers, and for one that a peer has too. */
const FINER = 2;
const IN_USE = 0.8;
/** Against a swap between two rows, which has many more pairs to happen to than one within a row. */
const ACROSS_ROWS = 2;
/** The cells of a row do not err apart, so together they count for less than their sum. */
const ROW_SHARE = 0.8;
/** Another tier's number is at least this many times, or parts of, the right one. */
const TIER_GAP = 1.15;
/** An option has no peers to make it odd, and a swap within a table leaves nothing odd. */
const PEERLESS = 1.5;
const OPTION_SHAPES: readonly Shape[] = ["repeated", "point", "percent", "extra"];
/**
 * The best fit that a meaning is credited with, where its shape could have given many others. One that is picked for
 * its fit is no evidence, however well it fits.
 */
const BEST_FITS: Partial<Record<Shape, number>> = { stray: 0, tier: 0.5, digit: 0.7, dropped: 1.2 };
/** For a meaning that is a share or a whole number as its peers are, where the value is not. */
const SAME_FORM = 2.5;
/** For a row that has the very numbers of one in another place. */
const COPIED = 2.5;
const FINEST_OPTION = 0.001;
const MAX_MIRRORED = 12;

interface Odd extends Entry {
  readonly usual: number;
  readonly oddness: number;
}

/** Beyond its limit a score still ranks, but adds little. */
export function tempered(score: number, limit: number): number {
  return score > limit ? limit + (score - limit) / 3 : score;
}

const ratioOf = ({ size, usual }: Odd): number => Math.max(size / usual, usual / size);

function withOddness(entry: Entry): Odd {
  const { expectation, size } = entry;
  const usual = expectation.likeliest;
  return { ...entry, usual, oddness: expectation.fit(usual) - expectation.fit(size) };
}

function gainOf({ expectation, size }: Entry, meant: number, best = Number.POSITIVE_INFINITY): number {
  const loose = expectation.looseFit(meant) - expectation.looseFit(size);
  return tempered(expectation.fit(meant), best) - expectation.fit(size) + LOOSE_SHARE * loose;
}

const repairOf = ({ cell, usual }: Odd, to: number | string): Repair & Cell => ({ ...cell, to, usual });

const isFiner = (meant: number | string, value: number | string, grain = 1): boolean =>
  typeof meant === "number" && grainOf(meant) < Math.min(grain, grainOf(Number(value)));

/** Dice of one kind keep their sides, and take the count that comes nearest. Others are shifted. */
function usualValue({ cell: { value }, usual }: Odd): number | string {
  if (typeof value === "number") return usual;
  const [{ sides = 0 } = {}, { bonus }] = [loneTerm(value), diceOf(value)];
  if (sides === 0) return shiftedDice(value, Math.round(usual - meanRoll(value)));
  return value.replace(/\d*(?=\s*d)/i, String(Math.max(1, Math.round((2 * (usual - bonus)) / (sides + 1)))));
}

/** What the way in which a meaning is written says for it. */
function formOf({ cell, size, expectation }: Odd, { value, shape }: Meaning): number {
  const { grain, isOfShares } = expectation;
  const isScaled = shape === "point" || shape === "percent";
  const [was, meant] = [size, sizeOf(value)].map(Math.abs);
  const isMended = isOfShares ? was > 1 && meant < 1 : grain === 1 && was < 1 && Number.isInteger(meant);
  return (
    (expectation.isInUse(sizeOf(value)) ? IN_USE : 0) +
    (isScaled && isMended ? SAME_FORM : 0) -
    (isFiner(value, cell.value, grain) && (!isScaled || grain === 1) ? FINER : 0)
  );
}

function cellLeads(odd: Odd, row: readonly Odd[]): Lead[] {
  const { cell, size, usual, placed, isRank } = odd;
  const isAlike = (other: Odd): boolean =>
    other !== odd &&
    other.oddness > 1 &&
    ratioOf(other) > COMPANY_GAP &&
    other.size > other.usual === size > usual &&
    !other.isRank;
  const company = cell.list === TABLES || isRank ? 0 : Math.min(2, row.filter(isAlike).length);
  const doubt = IN_COMPANY * company + (isTyped(cell) ? 0 : UNTYPED);
  const stray = { value: usualValue(odd), shape: placed && !isRank ? "tier" : "stray" } as const;
  const leads = [...meaningsOf(cell.value), stray].map(({ value, shape }): Lead => {
    const odds = SHAPES[shape] + gainOf(odd, sizeOf(value), BEST_FITS[shape]) + formOf(odd, { value, shape }) - doubt;
    return { shape, repairs: [repairOf(odd, value)], odds };
  });
  const seen = new Set([cell.value]);
  return leads
    .sort((a, b) => b.odds - a.odds)
    .filter(({ repairs: [{ to }] }) => !seen.has(to) && seen.add(to))
    .slice(0, MEANINGS_TRIED);
}

function swapLead(one: Odd, other: Odd): Lead[] {
  if (typeof one.cell.value !== typeof other.cell.value || one.size === other.size) return [];
  // In one column, each of the two would vouch for the other's new value.
  const isColumn = one.cell.field === other.cell.field || one.cell.list === TABLES;
  const gainFrom = (odd: Odd, { at, size }: Odd): number =>
    gainOf(isColumn ? { ...odd, expectation: odd.expectation.without(at) } : odd, size);
  const gains = [gainFrom(one, other), gainFrom(other, one)];
  const odds = SHAPES.swapped + sumOf(gains) - (isColumn ? ACROSS_ROWS : 0);
  const repairs = [repairOf(one, other.cell.value), repairOf(other, one.cell.value)];
  return Math.min(...gains) > MIN_ODDNESS ? [{ shape: "swapped", repairs, odds }] : [];
}

/** A row whose numbers are all too high or all too low for its place, and would suit another. */
function tierLead(row: readonly Odd[], design: Design): Lead[] {
  const off = row
    .flatMap(({ placed, ...odd }) =>
      placed && !odd.isRank && odd.size !== 0 ? withOddness({ ...odd, expectation: placed }) : [],
    )
    .filter((odd) => ratioOf(odd) > TIER_GAP && usualValue(odd) !== odd.cell.value)
    .sort((a, b) => b.oddness - a.oddness);
  const isHigh = ({ size, usual }: Odd): boolean => Math.abs(size) > Math.abs(usual);
  const alike = off.filter((odd) => isHigh(odd) === isHigh(off[0]));
  if (alike.length < 2) return [];
  const { list, index } = alike[0].cell;
  const isCopy = rowsOf(design, String(list)).some(
    (other, at) => at !== index && alike.every(({ cell }) => other[cell.field] === cell.value),
  );
  const moved = isCopy ? alike : alike.filter(({ oddness }) => oddness > MIN_ODDNESS);
  const gains = sumOf(moved, (odd) =>
    Math.max(0, odd.oddness - Math.max(0, odd.expectation.fit(odd.usual) - Number(BEST_FITS.tier))),
  );
  const odds = SHAPES.tier + ROW_SHARE * gains + (isCopy ? COPIED : 0);
  return moved.length > 1 ? [{ shape: "tier", repairs: moved.map((odd) => repairOf(odd, usualValue(odd))), odds }] : [];
}

/** `fire.grass` typed where `grass.fire` belongs, and the other way round. */
function mirrorLeads(entries: readonly Odd[]): Lead[] {
  const inTables = entries.filter(({ cell }) => cell.list === TABLES && cell.path.length === 6);
  const byKeys = new Map(inTables.map((odd) => [odd.cell.path.slice(2).join(), odd]));
  const leads = inTables.flatMap((one): Lead[] => {
    const [, , table, rows, row, column] = one.cell.path;
    const other = byKeys.get([table, rows, column, row].join());
    if (!other || other.size >= one.size) return [];
    const repairs = [repairOf(one, other.cell.value), repairOf(other, one.cell.value)];
    return [{ shape: "swapped", repairs, odds: SHAPES.swapped }];
  });
  return leads.length <= MAX_MIRRORED ? leads : [];
}

function optionLeads(fields: GameFields, design: Design): Lead[] {
  const cells =
    ownersOf(fields, design)
      .find(({ kind }) => kind === OPTION)
      ?.cells() ?? [];
  return cells
    .filter(isNumeric)
    .filter(isTyped)
    .flatMap((cell) =>
      meaningsOf(cell.value)
        .filter(({ value, shape }) => OPTION_SHAPES.includes(shape) && (shape !== "percent" || isPercent(cell, value)))
        .filter(({ value }) => !isFiner(value, cell.value, FINEST_OPTION))
        .map(({ value, shape }) => {
          const isUnshared = shape === "point" && Number(cell.value) < 1 && Number(value) > 1;
          const doubt = isUnshared ? FINER : shape !== "percent" && isFiner(value, cell.value) ? FINER / 3 : 0;
          const odds = PEERLESS + SHAPES[shape] - doubt;
          return { shape, repairs: [{ ...cell, to: value }], odds };
        }),
    );
}

/** Whether the smaller of the two could be a share, or a multiplier such as 150%. */
function isPercent({ value }: Cell, meant: number | string): boolean {
  const share = Math.min(Math.abs(Number(value)), Math.abs(Number(meant)));
  return share <= 3 && Number.isInteger(Number(`${share}e2`));
}

function isAllowed({ field, description, to }: Repair & Cell): boolean {
  return v.is(valueSchema(field, description), to);
}

/** The likeliest first. */
export function leadsIn(fields: GameFields, design: Design, grouping: Grouping, scope: Scope): Lead[] {
  const entries = entriesIn(fields, design, grouping, scope).map(withOddness);
  const rows = new Map<string, Odd[]>();
  for (const odd of entries) rows.get(ownerOf(odd.cell))?.push(odd) ?? rows.set(ownerOf(odd.cell), [odd]);
  const rowOf = ({ cell }: Odd): Odd[] => rows.get(ownerOf(cell)) ?? [];
  const oddest = entries
    .filter(({ oddness }) => oddness > MIN_ODDNESS)
    .sort((a, b) => b.oddness - a.oddness)
    .slice(0, MAX_ODD)
    .filter(() => scope.pay(ODD_WORK));
  // A cursed item is meant to do harm.
  const isDrawback = ({ list, value, to }: Repair): boolean =>
    fields.lists?.[String(list)]?.isSparse === true && sizeOf(value) * sizeOf(to) < 0;
  const areInLine = ({ cell: one }: Odd, { cell: other }: Odd): boolean =>
    ownerOf(one) === ownerOf(other) || (one.list === other.list && one.index !== null && one.field === other.field);
  return [
    ...oddest.flatMap((odd) => cellLeads(odd, rowOf(odd))),
    ...oddest.flatMap((one, at) =>
      oddest.slice(at + 1).flatMap((other) => (areInLine(one, other) ? swapLead(one, other) : [])),
    ),
    ...[...new Set(oddest.map(rowOf))].flatMap((row) => tierLead(row, design)),
    ...mirrorLeads(entries),
    ...optionLeads(fields, design).filter(({ repairs }) => repairs.every(scope.includes)),
  ]
    .filter(({ repairs }) => repairs.every(isAllowed) && !repairs.some(isDrawback))
    .sort((a, b) => b.odds - a.odds);
}
