/** A result as plain tables. An interval takes three columns: `score`, `score_low` and `score_high`. */

import type { Form } from "../domain/engine/result.ts";
import type { BandCheck, Change } from "../domain/lab/result.ts";
import type { PlayedTuning, TuningReading } from "../domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../domain/tournament-result.ts";

type Value = string | number | boolean | null;

export interface Table {
  /** Fit for a file's name. */
  readonly name: TableName;
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Value[])[];
}

const TITLES = {
  findings: "Findings",
  summary: "Summary",
  seats: "Seats",
  standings: "Standings",
  matchups: "Matchups",
  cycles: "Cycles",
  equilibrium: "Equilibrium",
  endings: "Endings",
  length: "Battle length",
  items: "Items",
  effects: "Item effects",
  patch: "Patch",
  bands: "Bands",
  knockout: "Knockout",
  suggestions: "Suggestions",
  examples: "Examples",
  edits: "Edits",
} as const;

type TableName = keyof typeof TITLES;

export const TABLE_NAMES = Object.keys(TITLES) as readonly TableName[];

type Interval = Form["score"];

const intervalColumns = (name: string): string[] => [name, `${name}_low`, `${name}_high`];
const interval = ({ estimate, low, high }: Interval): Value[] => [estimate, low, high];

const FORM = ["wins", "draws", "losses", "timeouts", ...intervalColumns("score")];
const form = ({ wins, draws, losses, timeouts, score }: Form): Value[] => [
  wins,
  draws,
  losses,
  timeouts,
  ...interval(score),
];

/** No table where the result has no such field. */
function table(name: TableName, columns: readonly string[], rows: Table["rows"] | undefined): Table[] {
  return rows === undefined ? [] : [{ name, title: TITLES[name], columns, rows }];
}

/** A table whose rows come in stages, such as a tuning's before and after. */
function staged(tables: Readonly<Record<string, Table>>): Table {
  const [first] = Object.values(tables);
  const rows = Object.entries(tables).flatMap(([stage, { rows }]) => rows.map((row) => [stage, ...row]));
  return { ...first, columns: ["stage", ...first.columns], rows };
}

const check = ({ band, index, name, value, verdict }: BandCheck): Value[] => [
  band,
  index,
  name,
  ...interval(value),
  verdict,
];

/** The tables that a tournament and each side of a tuning have in common. */
function scoreTables({ seats, standings, bands }: TuningReading | PlayedTournament): Table[] {
  const seatRows = seats.map((row) => [row.seat, ...form(row)]);
  const standingRows = standings.map((row) => [row.entrant, row.name, ...form(row), row.rating]);
  return [
    ...table("seats", ["seat", ...FORM], seatRows),
    ...table("standings", ["entrant", "name", ...FORM, "rating"], standingRows),
    ...table("bands", ["band", "index", "name", ...intervalColumns("value"), "verdict"], bands?.checks.map(check)),
  ];
}

function summaryTable(result: TuningReading | PlayedTournament, extra: Readonly<Record<string, Value>>): Table {
  const { rounds, battles, drawRate, bands } = result;
  const columns = [...Object.keys(extra), "rounds", "battles", ...intervalColumns("draw_rate"), "verdict"];
  const row = [...Object.values(extra), rounds, battles, ...interval(drawRate), bands?.verdict ?? null];
  return table("summary", columns, [row])[0];
}

function entrantTables(result: PlayedTournament): Table[] {
  const { players } = result.patched ?? result.request;
  const { matchups, cycles, equilibrium, knockout, examples } = result;
  const named = (entrant: number): Value[] => [entrant, players[entrant].name];
  const seats = result.seats.map(({ seat }) => `seat_${seat}`);

  const pairs = matchups.map((row) => [...row.entrants.flatMap(named), ...form(row)]);
  const rings = cycles?.flatMap((ring, cycle) =>
    ring.map((entrant, place) => [cycle + 1, ...named(entrant), ...named(ring[(place + 1) % ring.length])]),
  );
  const shares = equilibrium?.map(({ entrant, name, share }) => [entrant, name, share]);
  const odds = knockout?.entrants.flatMap(({ entrant, name, reaches }) =>
    reaches.map((chance, stage) => [entrant, name, knockout.stages[stage], ...interval(chance)]),
  );
  const battles = examples.map(({ about, round, seating }) => [
    about,
    round,
    ...seating.map((entrant) => players[entrant].name),
  ]);
  return [
    ...table("matchups", ["entrant", "name", "opponent", "opponent_name", ...FORM], pairs),
    ...table("cycles", ["cycle", "entrant", "name", "beats", "beats_name"], rings),
    ...table("equilibrium", ["entrant", "name", "share"], shares),
    ...table("knockout", ["entrant", "name", "places_left", ...intervalColumns("odds")], odds),
    ...table("examples", ["about", "round", ...seats], battles),
  ];
}

function battleTables({ endings, length, items, seats }: PlayedTournament): Table[] {
  const taken = seats.map(({ seat }) => `taken_by_seat_${seat}`);
  const spans = length.histogram.map(({ from, to, battles }) => [length.unit, from, to, battles]);
  const picks = items?.map((row) => [
    row.item,
    row.name,
    row.slot,
    row.dealt,
    ...row.taken,
    row.wins,
    row.draws,
    row.losses,
    row.score,
  ]);
  return [
    ...table("endings", ["reason", "battles"], Object.entries(endings)),
    ...table("length", ["unit", "from", "to", "battles"], spans),
    ...table("items", ["item", "name", "slot", "dealt", ...taken, "wins", "draws", "losses", "score"], picks),
  ];
}

function labTables({ effects, patch, suggestions }: PlayedTournament): Table[] {
  const change = (row: Change): Value[] => [row.before, row.after, row.change].flatMap(interval);
  const worth = effects?.map((row) => [
    row.item,
    row.name,
    row.slot,
    row.rounds,
    ...[row.score, row.margin].flatMap(interval),
    row.flag,
  ]);
  const changes = patch && [
    ...patch.seats.map((row) => ["seatScore", row.seat, `Seat ${row.seat}`, ...change(row)]),
    ...patch.standings.map((row) => ["playerScore", row.entrant, row.name, ...change(row)]),
    ["drawRate", null, "Draw rate", ...change(patch.drawRate)],
  ];
  const options = suggestions?.map(({ config, score }) => [JSON.stringify(config), ...interval(score)]);
  return [
    ...table(
      "effects",
      ["item", "name", "slot", "rounds", ...["score", "margin"].flatMap(intervalColumns), "flag"],
      worth,
    ),
    ...table("patch", ["figure", "index", "name", ...["before", "after", "change"].flatMap(intervalColumns)], changes),
    ...table("suggestions", ["config", ...intervalColumns("score")], options),
  ];
}

function tournamentTables(result: PlayedTournament): Table[] {
  const { request, precision } = result;
  const stopping: Record<string, Value> = precision
    ? { precision_met: String(precision.met), half_width: precision.halfWidth }
    : {};
  return [
    summaryTable(result, { game: request.game, seed: request.seed, ...stopping }),
    ...[scoreTables, entrantTables, battleTables, labTables].flatMap((tables) => tables(result)),
  ];
}

function tuningTables({ request, edits, before, after }: PlayedTuning): Table[] {
  const [first, second] = [before, after].map((side) => [
    summaryTable(side, { game: request.game }),
    ...scoreTables(side),
  ]);
  const rows = edits.map(({ kind, index, name, field, from, to, steps }) => [
    kind,
    index,
    name,
    field,
    from,
    to,
    steps,
  ]);
  return [
    ...table("edits", ["kind", "index", "name", "field", "from", "to", "steps"], rows),
    ...first.map((earlier, index) => staged({ before: earlier, after: second[index] })),
  ];
}

/** In the order of `TABLE_NAMES`. */
export function tablesOf(result: PlayedTournament | PlayedTuning): Table[] {
  const findings = result.findings.map((finding) => [finding]);
  const figures = "tuned" in result ? tuningTables(result) : tournamentTables(result);
  return [...table("findings", ["finding"], findings), ...figures].sort(
    (a, b) => TABLE_NAMES.indexOf(a.name) - TABLE_NAMES.indexOf(b.name),
  );
}
