/** The tables of the figures that every tournament has. */
import type { Quantiles } from "../../../domain/core/counts/quantiles.ts";
import type { Interval } from "../../../domain/core/statistics/rounding.ts";
import { formatPercent } from "../../../domain/core/text.ts";
import type { Encounter, Example, ItemRow, Matchup, Standing } from "../../../domain/engine/result.ts";
import type { TuningReading } from "../../../domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { AMOUNT, briefly, count, figure, PLAIN, type Unit } from "../units.ts";
import { entrantNames, metricTitle, metricUnit, opponentNames, playersOf, sentenceCase, titleOf } from "../wording.ts";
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
  RECORD,
  SCORE,
  type Table,
  table,
  words,
} from "./columns.ts";

export function teamsTable({ teams }: PlayedTournament): Table | undefined {
  return table(
    "Teams",
    teams,
    data("name", { seats: ({ seats }) => seats.join(" ") }),
    names("Team", "name"),
    words("Seats", ({ seats }) => seats.join(", ")),
    SCORE,
    RECORD,
  );
}

export function winRateTable({ winRate, seats }: PlayedTournament): Table | undefined {
  return table(
    "Difficulty",
    winRate && [seats[0]],
    interval("Win rate", () => winRate, { key: "win_rate" }),
    RECORD,
  );
}

export function seatsTable({ seats }: Pick<TuningReading, "seats">): Table {
  return table(
    "Seats",
    seats,
    data("seat"),
    words("Seat", ({ seat }) => `${seat}`),
    SCORE,
    RECORD,
  );
}

/** A tuning's standings have no request of their own, so no bots and no equilibrium. */
export function standingsTable(result: TuningReading | PlayedTournament): Table<Standing> {
  const { standings } = result;
  const whole = "request" in result ? result : undefined;
  const labels = whole && entrantNames(whole);
  const shares = new Map(whole?.equilibrium?.map(({ entrant, share }) => [entrant, formatPercent(share, 0)]));
  return table(
    "Standings",
    standings,
    data("entrant", "name"),
    names("Entrant", (row) => `${standings.indexOf(row) + 1}. ${labels?.[row.entrant] ?? row.name}`),
    details(words("Bot", ({ entrant }) => whole && playersOf(whole)[entrant].bot)),
    SCORE,
    details(RECORD),
    data("rating"),
    figures("Rating", ({ rating }) => (whole?.encounters || whole?.winRate ? "" : rating.toFixed(0))),
    figures("Equilibrium", ({ entrant }) => shares.get(entrant)),
  );
}

export function matchupsTable(result: PlayedTournament, matchups: readonly Matchup[] = result.matchups): Table {
  const rows = matchups.map(({ entrants: [entrant, opponent], ...form }) => ({ ...form, entrant, opponent }));
  return table("Matchups", rows, pairColumns(result, playersOf(result), entrantNames(result)), SCORE, RECORD);
}

/** Who meets whom. */
export function pairColumns(
  result: PlayedTournament,
  rivals = result.request.opponents ?? [],
  labels = opponentNames(result),
): Columns<Pick<Encounter, "entrant" | "opponent">> {
  const entrants = entrantNames(result);
  return group(
    data("entrant", { name: ({ entrant }) => result.request.players[entrant].name }),
    data("opponent", { opponent_name: ({ opponent }) => rivals[opponent].name }),
    names("Entrant", ({ entrant }) => entrants[entrant]),
    names("Against", ({ opponent }) => labels[opponent]),
  );
}

/** The mean of one of the game's metrics. */
export function metricColumn(result: PlayedTournament, name: string): Columns<Pick<Encounter, "metrics">> {
  const options = { key: `metric_${name}`, unit: metricUnit(result, name), isBrief: true };
  return interval(metricTitle(result, name), ({ metrics }) => metrics[name], options);
}

interface Cost {
  readonly metric: string;
  readonly mean: Interval | null;
  readonly unit: Unit;
  readonly quantiles?: Quantiles | null;
  readonly whenWon?: Interval | null;
}

/** A metric's mean, its mean among wins, and its quantiles. */
const COST: Columns<Cost> = group(
  mixedInterval("mean", "mean"),
  intervalData("when_won", ({ whenWon }) => whenWon),
  figures("When won", ({ whenWon, unit }) => whenWon && briefly(whenWon.estimate, unit)),
  ...(["p10", "p50", "p90"] as const).flatMap((key) => [
    data<Cost>({ [key]: ({ quantiles }) => quantiles?.[key] ?? null }),
    // A share's quantiles are 0 or 1, and say no more than its mean.
    figures<Cost>(key, ({ quantiles, unit }) => unit === PLAIN && quantiles && briefly(quantiles[key], unit)),
  ]),
);

/** What each encounter costs, by each metric. */
export function costsTable(result: PlayedTournament): Table | undefined {
  const rows = (result.encounters ?? []).flatMap(({ entrant, opponent, metrics, quantiles, whenWon }) =>
    Object.entries(whenWon ?? {}).map(([metric, won]) => ({
      entrant,
      opponent,
      metric,
      mean: metrics[metric],
      unit: metricUnit(result, metric),
      quantiles: quantiles?.[metric],
      whenWon: won,
    })),
  );
  return table(
    "Costs",
    ifAny(rows),
    pairColumns(result),
    data("metric"),
    names("Metric", ({ metric }) => metricTitle(result, metric)),
    COST,
  );
}

export function encountersTable(result: PlayedTournament, rows = result.encounters): Table | undefined {
  const [first, ...others] = Object.keys(result.metrics ?? {}).map((name) => metricColumn(result, name));
  return table(
    "Encounters",
    rows,
    pairColumns(result),
    SCORE,
    details(RECORD),
    data("length"),
    figures(sentenceCase(result.length.unit), ({ length }) => result.length.max > 0 && figure(length, PLAIN)),
    first,
    details(...others, interval<Encounter>("Margin", "margin", { unit: AMOUNT })),
  );
}

interface MetricRow extends Cost {
  readonly kind: "all" | "seat" | "entrant";
  readonly index: number | null;
  readonly name: string;
  readonly mean: Interval;
}

export function metricsTable(result: PlayedTournament): Table<MetricRow> | undefined {
  const labels = entrantNames(result);
  const sides = result.encounters && ["Players", "Opponents"];
  const rows = Object.entries(result.metrics ?? {}).flatMap(([metric, { mean, quantiles, whenWon, ...by }]) => {
    const about = { metric, unit: metricUnit(result, metric) };
    const rowsOf = (
      kind: MetricRow["kind"],
      means: readonly (Interval | null)[] = [],
      nameOf: (index: number) => string,
    ) => means.flatMap((own, index) => (own ? { ...about, kind, index, name: nameOf(index), mean: own } : []));
    return [
      ...rowsOf("all", [mean], () => sides?.[0] ?? "All battles").map((row) => ({
        ...row,
        index: null,
        quantiles,
        whenWon,
      })),
      ...rowsOf("seat", by.seats, (seat) => sides?.[seat] ?? `Seat ${seat}`),
      ...rowsOf("entrant", by.entrants, (entrant) => labels[entrant]),
    ];
  });
  return table(
    "Metrics",
    result.metrics && rows,
    data("metric", "kind", "index", "name"),
    names("Metric", ({ metric }) => metricTitle(result, metric)),
    names("Of", "name"),
    COST,
  );
}

export function endingsTable({ endings, battles: all }: PlayedTournament) {
  const rows = Object.entries(endings).map(([reason, battles]) => ({ reason, battles }));
  return table(
    "Endings",
    rows,
    data("reason", "battles"),
    words("Ending", ({ reason }) => titleOf(reason)),
    figures("Battles", ({ battles }) => count(battles)),
    figures("Share", ({ battles }) => formatPercent(battles / all)),
  );
}

export function lengthTable({ length: { unit, histogram } }: PlayedTournament): Table {
  return table(
    "Battle length",
    histogram,
    data({ unit: () => unit }, "from", "to", "battles"),
    words(`Length in ${unit}`, ({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`)),
    figures("Battles", ({ battles }) => count(battles)),
  );
}

export function itemsTable({ items, seats }: PlayedTournament): Table<ItemRow> | undefined {
  return table(
    "Items",
    items,
    data("item", "name", "slot", "dealt"),
    names("Item", "name"),
    names("Slot", "slot"),
    figures("Dealt", ({ dealt }) => count(dealt)),
    ...seats.flatMap(({ seat }) => [
      data<ItemRow>({ [`taken_by_seat_${seat}`]: ({ taken }) => taken[seat] }),
      figures<ItemRow>(`To seat ${seat}`, ({ taken, dealt }) => (dealt ? formatPercent(taken[seat] / dealt) : "")),
    ]),
    data("wins", "draws", "losses", "score"),
    figures("Holder's score", ({ score }) => (score === null ? "" : formatPercent(score))),
  );
}

export function examplesTable(result: PlayedTournament): Table {
  const players = playersOf(result);
  return table(
    "Examples",
    result.examples,
    data("about", "round"),
    ...result.seats.map(({ seat }) => data<Example>({ [`seat_${seat}`]: (row) => players[row.seating[seat]].name })),
    words("Battle", "about"),
    words("Replay with", ({ round, seating }) => `--round ${round} --seating ${seating.join(",")}`),
  );
}
