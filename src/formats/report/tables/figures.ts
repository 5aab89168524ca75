/** The tables of the figures that every tournament has. */
import { formatPercent } from "../../../domain/core/text.ts";
import type { Example, ItemRow, Matchup, Standing } from "../../../domain/engine/result.ts";
import type { TuningReading } from "../../../domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { count } from "../units.ts";
import { entrantNames, playersOf, titleOf } from "../wording.ts";
import { data, details, figures, names, recordColumns, scoreColumns, type Table, table, words } from "./columns.ts";

export function seatsTable({ seats }: Pick<TuningReading, "seats">): Table {
  return table(
    "Seats",
    seats,
    data("seat"),
    words("Seat", ({ seat }) => `${seat}`),
    scoreColumns(seats),
    recordColumns(seats),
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
    details(words("Bot", ({ entrant }) => (whole && playersOf(whole)[entrant].bot) ?? "")),
    scoreColumns(standings),
    details(recordColumns(standings)),
    data("rating"),
    figures("Rating", ({ rating }) => rating.toFixed(0)),
    figures("Equilibrium", ({ entrant }) => shares.get(entrant) ?? ""),
  );
}

export function matchupsTable(result: PlayedTournament, rows: readonly Matchup[] = result.matchups): Table {
  const [players, labels] = [playersOf(result), entrantNames(result)];
  return table(
    "Matchups",
    rows,
    data({
      entrant: ({ entrants }) => entrants[0],
      name: ({ entrants }) => players[entrants[0]].name,
      opponent: ({ entrants }) => entrants[1],
      opponent_name: ({ entrants }) => players[entrants[1]].name,
    }),
    names("Entrant", ({ entrants }) => labels[entrants[0]]),
    names("Against", ({ entrants }) => labels[entrants[1]]),
    scoreColumns(rows),
    recordColumns(rows),
  );
}

export function endingsTable({ endings, battles }: PlayedTournament): Table<[string, number]> {
  return table(
    "Endings",
    Object.entries(endings),
    data({ reason: ([reason]) => reason, battles: ([, ended]) => ended }),
    words("Ending", ([reason]) => titleOf(reason)),
    figures("Battles", ([, ended]) => count(ended)),
    figures("Share", ([, ended]) => formatPercent(ended / battles)),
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
  if (!items) return undefined;
  return table(
    "Items",
    items,
    data("item", "name", "slot", "dealt"),
    names("Item", ({ name }) => name),
    names("Slot", ({ slot }) => slot),
    figures("Dealt", ({ dealt }) => count(dealt)),
    seats.flatMap(({ seat }) => [
      ...data<ItemRow>({ [`taken_by_seat_${seat}`]: ({ taken }) => taken[seat] }),
      ...figures<ItemRow>(`To seat ${seat}`, ({ taken, dealt }) => (dealt ? formatPercent(taken[seat] / dealt) : "")),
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
    result.seats.flatMap(({ seat }) => data<Example>({ [`seat_${seat}`]: (row) => players[row.seating[seat]].name })),
    words("Battle", ({ about }) => about),
    words("Replay with", ({ round, seating }) => `--round ${round} --seating ${seating.join(",")}`),
  );
}
