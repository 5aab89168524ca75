/** The tables of what a request asked the lab for. There is none where the result has no such field. */

import { ITEMS, nounOf } from "../../../domain/core/lists.ts";
import { type Interval, rounded } from "../../../domain/core/statistics/rounding.ts";
import { firstFew } from "../../../domain/core/text.ts";
import type { Measured } from "../../../domain/lab/effects.ts";
import { reasonsIn } from "../../../domain/lab/incomplete.ts";
import type { BandCheck, Change, Effect, Suggestion } from "../../../domain/lab/result.ts";
import { fairScore, sideRows, sideTitle } from "../../../domain/lab/sides.ts";
import type { Suspect } from "../../../domain/lab/suspect-schema.ts";
import { MEASURED } from "../../../domain/lab/team-effects.ts";
import type { PlayedTuning } from "../../../domain/lab/tuning/result.ts";
import { areEven, rangeOf, seatsMatter } from "../../../domain/lab/verdict.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { AMOUNT, decimalsFor, figure, POINTS, SHARE, span } from "../units.ts";
import {
  bandTitle,
  bandUnit,
  entrantNames,
  FLAGS,
  inWords,
  isTuning,
  measureWording,
  metricTitle,
  metricUnit,
  type Reported,
  sentenceCase,
  tellingSeats,
  titleOf,
} from "../wording.ts";
import {
  amounts,
  type Columns,
  data,
  details,
  figures,
  ifAny,
  interval,
  intervalData,
  mixedInterval,
  names,
  type Table,
  table,
  words,
} from "./columns.ts";

/** A check's band, as it was written. */
export function wantedText(result: Reported, check: BandCheck): string {
  const { factor, suffix } = bandUnit(result, check);
  return rangeOf(result.request.bands, check)
    .map((end) => `${rounded(end * factor)}${suffix}`)
    .join(" to ");
}

/** A tuning's table also has what each figure was before the edits. */
export function bandsTable(checks: readonly BandCheck[], result: Reported): Table {
  const keyOf = ({ band, metric, index, name }: BandCheck): string => JSON.stringify([band, metric, index, name]);
  const earlier = new Map((isTuning(result) ? result.before.bands.checks : []).map((was) => [keyOf(was), was.value]));
  const hasMetrics = result.request.bands?.metrics !== undefined || checks.some(({ metric }) => metric);
  return table(
    "Bands",
    checks,
    data("band", "index", "name"),
    intervalData("value", ({ value }) => value),
    data("verdict"),
    hasMetrics && data({ metric: ({ metric }) => metric ?? null }),
    names("For", "name"),
    names("Band", (check) => bandTitle(result, check)),
    words("Verdict", "verdict"),
    figures("Was", (check) => {
      const was = earlier.get(keyOf(check));
      return was && figure(was.estimate, bandUnit(result, check));
    }),
    figures("Measured", (check) => {
      const [{ value }, unit] = [check, bandUnit(result, check)];
      return value.low === value.high ? figure(value.estimate, unit, 3) : span(value, unit, decimalsFor(value, unit));
    }),
    figures("Wanted", (check) => wantedText(result, check)),
  );
}

export interface PatchRow extends Change {
  readonly figure: "seatScore" | "playerScore" | "drawRate";
  readonly index: number | null;
  readonly name: string;
}

export function patchTable(result: PlayedTournament): Table<PatchRow> | undefined {
  const { patch } = result;
  if (!patch) return undefined;
  const rows: PatchRow[] = [
    ...sideRows(result, patch.seats).map((row) => ({
      ...row,
      figure: "seatScore" as const,
      index: row.seat,
      name: sideTitle(result, row.seat),
    })),
    ...patch.standings.map((row) => ({ ...row, figure: "playerScore" as const, index: row.entrant })),
    { ...patch.drawRate, figure: "drawRate", index: null, name: "Draw rate" },
  ];
  return table(
    "Scores before and after",
    rows,
    data("figure", "index", "name"),
    names("Of", "name"),
    interval("Before", "before", { isBrief: true }),
    interval("After", "after", { isBrief: true }),
    interval("Change", "change", { unit: POINTS }),
  );
}

/** The rows of a patch that are worth reading: the entrants by how much they gained, and the seats where they matter. */
export function scoreChangesTable(result: PlayedTournament): Table<PatchRow> | undefined {
  const all = patchTable(result);
  if (!all) return undefined;
  const labels = entrantNames(result);
  const [seats, entrants, draws] = ["seatScore", "playerScore", "drawRate"].map((kind) =>
    all.rows.filter((row) => row.figure === kind),
  );
  const hasMoved = !result.encounters && seats.some(({ change }) => change.low > 0);
  const telling = seats.filter(({ index }) => tellingSeats(result, result.seats).some(({ seat }) => seat === index));
  const rows = [
    ...(hasMoved || result.winRate || seatsMatter(result, result.request.bands) ? telling : []),
    ...draws,
    ...(labels.length > 1 || result.encounters ? entrants : [])
      .map((row) => ({ ...row, name: labels[Number(row.index)] }))
      .sort((a, b) => b.change.estimate - a.change.estimate),
  ];
  return { ...all, rows };
}

export function metricChangesTable(result: PlayedTournament): Table | undefined {
  const rows = Object.entries(result.patch?.metrics ?? {}).map(([metric, change]) => {
    const own = metricUnit(result, metric);
    return { ...change, metric, own, unit: own === SHARE ? POINTS : AMOUNT };
  });
  return table(
    "Metrics before and after",
    ifAny(rows),
    data("metric"),
    names("Mean of", ({ metric }) => metricTitle(result, metric)),
    intervalData("before", ({ before }) => before),
    figures("Before", ({ before, own }) => figure(before.estimate, own, 2)),
    intervalData("after", ({ after }) => after),
    figures("After", ({ after, own }) => figure(after.estimate, own, 2)),
    mixedInterval("change", "change"),
  );
}

/** The rows' `value`, where they have one. People see it only where no other column has the same. */
export function valueColumns(result: PlayedTournament): Columns<Pick<Effect, "value">> {
  return (rows) => {
    const wording = measureWording(result, rows);
    if (!wording) return [];
    const columns = interval<Pick<Effect, "value">>(wording.title, "value", wording)(rows);
    return ["score", "margin"].includes(result.measure?.by ?? "")
      ? columns.filter((column) => "key" in column)
      : columns;
  };
}

/** What items, skills or units add. Only items have slots, and a band by which to be too strong or dead. */
export function effectsTable(result: PlayedTournament, list: Measured = ITEMS): Table | undefined {
  const [noun, isItems] = [nounOf(list), list === ITEMS];
  return table(
    `${sentenceCase(noun)} effects`,
    result[MEASURED[list].effects],
    data({ [noun]: ({ item }) => item }, "name"),
    isItems && data("slot"),
    data("rounds"),
    names(sentenceCase(noun), "name"),
    names("Slot", "slot"),
    interval("Score", "score", { unit: POINTS }),
    interval("Margin", "margin", { unit: AMOUNT, isBrief: true }),
    details(amounts("Rounds", "rounds")),
    data("flag"),
    valueColumns(result),
    words("Verdict", ({ flag }) => isItems && !result.peers && flag && FLAGS[flag]),
  );
}

export function suggestionsTable({ suggestions }: PlayedTournament): Table<Suggestion> | undefined {
  return table(
    "Tested remedies",
    suggestions,
    data({ config: ({ config }) => JSON.stringify(config) }),
    names("Change", ({ about }) => sentenceCase(about)),
    interval("Score", "score"),
  );
}

const STAGES: Record<number, string> = { 1: "Cup", 2: "Final", 4: "Semi-final", 8: "Quarter-final" };

export const stageTitle = (places: number): string => STAGES[places] ?? `Last ${places}`;

/** People read a column for each stage. CSV has a row for each, in `tablesOf`. */
export function bracketTable(result: PlayedTournament): Table | undefined {
  const { stages = [], entrants } = result.knockout ?? {};
  const labels = entrantNames(result);
  return table(
    "Bracket odds",
    entrants,
    names("Entrant", ({ entrant }) => labels[entrant]),
    ...stages.map((places, stage) =>
      interval<{ reaches: Interval[] }>(stageTitle(places), ({ reaches }) => reaches[stage], { isBrief: places > 1 }),
    ),
  );
}

export function editsTable({ edits }: PlayedTuning): Table {
  return table(
    "Edits",
    edits,
    data("kind", "index", "name", "field", "from", "to", "steps"),
    names("Of", "name"),
    words("Field", ({ field }) => titleOf(field)),
    figures("From", ({ from }) => inWords(from)),
    figures("To", ({ to }) => inWords(to)),
    amounts("Steps", "steps"),
  );
}

interface Movement {
  readonly kind: string;
  readonly label: string;
  readonly before: Interval;
  readonly after: Interval;
}

/** A tuning's scores before and after its edits. */
export function movementsTable({ request, before, after }: PlayedTuning): Table<Movement> {
  const { opponents, bands } = request;
  const areFair = !after.winRate && areEven([...before.seats, ...after.seats], fairScore(after));
  const seats = bands?.seatScore || !(opponents || areFair) ? after.seats : [];
  const was = new Map(before.standings.map(({ entrant, score }) => [entrant, score]));
  const entrants = after.standings.length > 1 || opponents ? after.standings : [];
  const move = (kind: string, label: string, from: Interval, to: Interval) => ({
    kind,
    label,
    before: from,
    after: to,
  });
  const rows = [
    ...tellingSeats(after, seats).map(({ seat, score }) =>
      move("seat", sideTitle(after, seat), before.seats[seat].score, score),
    ),
    ...entrants.map(({ entrant, name, score }) => move("entrant", name, was.get(entrant) ?? score, score)),
    move("draws", "Draw rate", before.drawRate, after.drawRate),
  ];
  return table(
    "Scores before and after",
    rows,
    names("Of", "label"),
    interval("Before", "before"),
    interval("After", "after"),
  );
}

/** The findings tell why, so only CSV says that again. */
export function suspectsTable(result: Reported): Table<Suspect> | undefined {
  return table(
    "Suspects",
    ifAny("suspects" in result ? result.suspects : []),
    data("kind", "index", "name", "field", "value", "suggested", "why"),
    names("Of", "name"),
    names("Field", "field"),
    figures("Is", ({ value }) => inWords(value)),
    figures("Suggested", ({ suggested }) => inWords(suggested)),
  );
}

const MAX_NAMED = 4;

export function incompleteTable({ request }: Reported): Table | undefined {
  return table(
    "Incomplete encounters",
    ifAny(reasonsIn(request)),
    data("reason", { opponents: (row) => row.names.join("; ") }),
    names("Against", (row) => firstFew(row.names, MAX_NAMED)),
    names("Why", "reason"),
  );
}
