/** The tables of weights, sweeps, peers and comparisons. There is none where the result has no such field. */

import { ITEMS, nounOf } from "../../../domain/core/lists.ts";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { formatNumber } from "../../../domain/core/text.ts";
import { type Difference, differencesOf } from "../../../domain/lab/differences.ts";
import { type Measured, movementOf } from "../../../domain/lab/effects.ts";
import { spacedOut } from "../../../domain/lab/findings/phrases.ts";
import { changeMeasureOf, measureOf } from "../../../domain/lab/peers.ts";
import type { EffectChange, Peer, SweepPoint, Weight } from "../../../domain/lab/result.ts";
import { sideTitle } from "../../../domain/lab/sides.ts";
import { MEASURED } from "../../../domain/lab/team-effects.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { AMOUNT, briefly, figure, PLAIN, POINTS, SHARE, type Unit } from "../units.ts";
import {
  entrantNames,
  inWords,
  measureWording,
  metricTitle,
  metricUnit,
  sentenceCase,
  tellingSeats,
  titleOf,
} from "../wording.ts";
import {
  type Columns,
  data,
  details,
  figures,
  group,
  ifAny,
  interval,
  intervalData,
  mixedInterval,
  names,
  type Table,
  table,
  type Value,
  words,
} from "./columns.ts";
import { metricColumn, pairColumns } from "./figures.ts";
import { valueColumns } from "./lab.ts";

export const stepOf = ({ stat, step }: Weight): string => `+${formatNumber(step)} ${spacedOut(stat)}`;

/** How weights are written, and what they are. */
export function weightUnit(result: PlayedTournament): { readonly unit: Unit; readonly words: string } {
  return measureWording(result, result.weights) ?? { unit: POINTS, words: "one player's score, in percentage points" };
}

export function weightsTable(result: PlayedTournament): Table | undefined {
  return table(
    "Stat weights",
    result.weights,
    data("stat", "step"),
    names("Step", stepOf),
    interval("Score", "score", { unit: POINTS }),
    interval("Margin", "margin", { unit: AMOUNT, isBrief: result.measure?.by !== "margin" }),
    valueColumns(result),
  );
}

/** One figure along a sweep. */
export interface Series {
  readonly figure: "playerScore" | "seatScore" | "drawRate" | "length" | "metrics";
  readonly index: number | null;
  readonly name: string;
  readonly unit: Unit;
  /** By value. */
  readonly points: readonly (Interval | null)[];
}

/** A lone entrant's score is left out, since it says nothing. */
export function seriesOf(result: PlayedTournament): Series[] {
  const { sweep, seats, encounters, length, metrics = {} } = result;
  const entrants = result.standings.length > 1 || encounters ? entrantNames(result) : [];
  const sides = encounters ? [] : tellingSeats(result, seats);
  const series: Series[] = [];
  function add(
    kind: Series["figure"],
    index: number | null,
    name: string,
    unit: Unit,
    of: (point: SweepPoint) => Interval | null,
  ): void {
    series.push({ figure: kind, index, name, unit, points: sweep?.points.map(of) ?? [] });
  }
  for (const [at, name] of entrants.entries())
    add("playerScore", at, name, SHARE, (point) => point.standings[at].score);
  for (const { seat } of sides)
    add("seatScore", seat, sideTitle(result, seat), SHARE, (point) => point.seats[seat].score);
  add("drawRate", null, "Draw rate", SHARE, (point) => point.drawRate);
  if (length.max > 0) add("length", null, `Length in ${length.unit}`, PLAIN, (point) => point.length);
  for (const [at, key] of Object.keys(metrics).entries())
    add("metrics", at, metricTitle(result, key), metricUnit(result, key), (point) => point.metrics[key]);
  return series;
}

export function sweepTable(result: PlayedTournament): Table | undefined {
  if (!result.sweep) return undefined;
  const { field, points } = result.sweep;
  const rows = seriesOf(result).flatMap((series) =>
    points.map(({ value }, at) => ({ ...series, field, value, measured: series.points[at] })),
  );
  return table(
    "Sweep",
    rows,
    data("field", "value", "figure", "index", "name"),
    names("Of", "name"),
    figures(titleOf(field), ({ value }) => inWords(value)),
    mixedInterval("estimate", "measured"),
  );
}

/** A terminal has room for this many of a sweep's values. */
const MAX_ACROSS = 8;

/** The places of some of a sweep's points, evenly spread. */
function spreadOver(points: readonly SweepPoint[]): number[] {
  const places = Array.from({ length: MAX_ACROSS }, (_, at) =>
    Math.round((at * (points.length - 1)) / (MAX_ACROSS - 1)),
  );
  return points.length > 0 ? [...new Set(places)] : [];
}

/** Each encounter at each of a sweep's values. */
export function sweepEncountersTable(result: PlayedTournament): Table | undefined {
  const { field = "", points = [] } = result.sweep ?? {};
  const rows = points.flatMap(({ value, encounters = [] }) => encounters.map((row) => ({ ...row, field, value })));
  return table(
    "Sweep by encounter",
    ifAny(rows),
    data("field", "value"),
    pairColumns(result),
    intervalData("score", ({ score }) => score),
    data("length"),
    ...Object.keys(rows[0]?.metrics ?? {}).map((name) => metricColumn(result, name)),
  );
}

/** A row for each encounter, with its score at some of the values, and the first that meets the goal. */
export function reachesTable(result: PlayedTournament): Table | undefined {
  const { field = "", points = [], goal = 0, reaches } = result.sweep ?? {};
  const rows = reaches?.map((reach, place) => ({ ...reach, place, field, goal }));
  return table(
    `Score by ${spacedOut(field)}`,
    rows,
    pairColumns(result),
    data("field", "goal", "value"),
    ...spreadOver(points).map((at) =>
      figures<{ place: number }>(inWords(points[at].value), ({ place }) =>
        figure(points[at].encounters?.[place].score.estimate ?? 0, SHARE, 0),
      ),
    ),
    figures(`${figure(goal, SHARE, 0)} at`, ({ value }) => inWords(value)),
  );
}

/** The sweep at a glance, with a column for each value. */
export function sweepGrid(result: PlayedTournament): Table | undefined {
  if (!result.sweep) return undefined;
  const { field, points } = result.sweep;
  return table(
    "Sweep",
    seriesOf(result),
    names(titleOf(field), "name"),
    ...spreadOver(points).map((at) =>
      figures<Series>(inWords(points[at].value), ({ points: own, unit }) => own[at] && briefly(own[at].estimate, unit)),
    ),
  );
}

/** How peers' worths are written, and what they are. */
export function worthUnit(
  result: PlayedTournament,
  list: Measured = ITEMS,
): { readonly unit: Unit; readonly words: string } {
  const effects = result[MEASURED[list].effects] ?? [];
  const asked = measureWording(result, effects);
  if (asked) return { ...asked, words: asked.words.replace("where less is better", "counting less as more") };
  return measureOf(effects) === "margin"
    ? { unit: AMOUNT, words: "its holder's margin" }
    : { unit: POINTS, words: "its holder's score, in percentage points" };
}

export const PEER_FLAGS = { strong: "far stronger", weak: "far weaker" };

export const isNotable = ({ flag, beatenBy }: Peer): boolean => flag !== null || beatenBy !== null;

export function groupOf({ group }: Peer): string {
  return Object.entries(group)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => (key === "slot" ? value : `${spacedOut(key)} ${value}`))
    .join(", ");
}

/** Only items are compared by their stats, so only they are beaten by another. */
export function peersTable(result: PlayedTournament, list: Measured = ITEMS): Table<Peer> | undefined {
  const [peers, noun, isItems] = [result[MEASURED[list].peers], nounOf(list), list === ITEMS];
  const { unit } = worthUnit(result, list);
  const nameOf = new Map(peers?.map(({ item, name }) => [item, name]));
  const rival = ({ beatenBy }: Peer): string | null => nameOf.get(beatenBy ?? -1) ?? null;
  return table(
    isItems ? "Items against their peers" : `${sentenceCase(noun)} peers`,
    peers,
    data({ [noun]: ({ item }) => item }, "name", { group: groupOf }, "cost"),
    names(sentenceCase(noun), "name"),
    names("Peers", groupOf),
    figures(titleOf(result.request.cost ?? ""), ({ cost }) => cost !== null && formatNumber(cost)),
    interval("Worth", "worth", { unit, isBrief: true }),
    data("expected", "flag"),
    figures("Expected", ({ expected }) => expected !== null && figure(expected, unit)),
    words("Verdict", ({ flag }) => flag && PEER_FLAGS[flag]),
    isItems && group(data({ beaten_by: rival }), names("Beaten by", rival)),
    isItems && peers?.some(({ value }) => value) && intervalData("value", ({ value }) => value),
  );
}

export function differencesTable({ request, patched }: PlayedTournament): Table<Difference> | undefined {
  const plain = (value: unknown): Value =>
    value !== null && typeof value === "object" ? JSON.stringify(value) : (value as Value);
  const side = (value: unknown, { change }: Difference): string =>
    value === null && change !== "changed" ? "" : inWords(value);
  return table(
    "Changed values",
    patched && differencesOf(request, patched),
    data("kind", "change", "name", "field", { from: ({ from }) => plain(from), to: ({ to }) => plain(to) }),
    names("Of", "name"),
    words("Change", ({ field, change }) => titleOf(field ?? change)),
    names("Old", (row) => side(row.from, row)),
    names("New", (row) => side(row.to, row)),
  );
}

/** The largest move first. */
export function effectChangesTable(result: PlayedTournament): Table<EffectChange> | undefined {
  const { patch, effects = [] } = result;
  if (!patch?.effects) return undefined;
  const measure = changeMeasureOf(patch.effects, effects);
  const rows = patch.effects.toSorted((a, b) => Math.abs(movementOf(b, measure)) - Math.abs(movementOf(a, measure)));
  const side = (of: typeof measure, when: "before" | "after", unit: Unit): Columns<EffectChange> =>
    interval(`${titleOf(of)} ${when}`, (row) => row[when]?.[of], { key: `${of}_${when}`, unit, isBrief: true });
  const figuresOf = (of: typeof measure, unit: Unit) => group(side(of, "before", unit), side(of, "after", unit));
  const margins = figuresOf("margin", AMOUNT);
  return table(
    "Item effects before and after",
    rows,
    data("item", "name", "slot"),
    names("Item", "name"),
    figuresOf("score", POINTS),
    measure === "margin" ? margins : details(margins),
    measure === "value" && figuresOf("value", worthUnit(result).unit),
  );
}
