/** A result as plain tables, for CSV. */

import { SKILLS, UNITS } from "../domain/core/ledger.ts";
import type { PlayedBuilds } from "../domain/lab/builds/result.ts";
import type { PlayedTuning, TuningReading } from "../domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../domain/tournament-result.ts";
import * as builds from "./report/tables/builds.ts";
import { data, intervalData, type Table, table, type Value } from "./report/tables/columns.ts";
import * as figures from "./report/tables/figures.ts";
import * as lab from "./report/tables/lab.ts";
import { incompleteTable, suspectsTable } from "./report/tables/lab.ts";
import * as play from "./report/tables/play.ts";
import * as questions from "./report/tables/questions.ts";
import * as teams from "./report/tables/teams.ts";
import { isBuilds, playersOf, type Reported } from "./report/wording.ts";

export interface DataTable {
  /** Fit for a file's name. */
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Value[])[];
}

function findingsTable({ findings }: Reported): Table {
  return table("Findings", findings, data({ finding: (finding) => finding }));
}

function summaryTable(result: TuningReading | PlayedTournament, extra: Readonly<Record<string, Value>>): Table {
  return table(
    "Summary",
    [result],
    data(...Object.entries(extra).map(([key, value]) => ({ [key]: () => value })), "rounds", "battles"),
    intervalData("draw_rate", ({ drawRate }) => drawRate),
    data({ verdict: ({ bands }) => bands?.verdict ?? null }),
  );
}

function cyclesTable(result: PlayedTournament): Table | undefined {
  const players = playersOf(result);
  const links = result.cycles?.flatMap((ring, cycle) =>
    ring.map((entrant, place) => {
      const beats = ring[(place + 1) % ring.length];
      return { cycle: cycle + 1, entrant, name: players[entrant].name, beats, beats_name: players[beats].name };
    }),
  );
  return table("Cycles", links, data("cycle", "entrant", "name", "beats", "beats_name"));
}

function knockoutTable({ knockout }: PlayedTournament): Table | undefined {
  const rows = knockout?.entrants.flatMap(({ entrant, name, reaches }) =>
    reaches.map((odds, stage) => ({ entrant, name, places_left: knockout.stages[stage], odds })),
  );
  return table(
    "Knockout",
    rows,
    data("entrant", "name", "places_left"),
    intervalData("odds", ({ odds }) => odds),
  );
}

const TOURNAMENT_TABLES: Readonly<Record<string, (result: PlayedTournament) => Table | undefined>> = {
  findings: findingsTable,
  suspects: suspectsTable,
  incomplete: incompleteTable,
  summary(result) {
    const { request, precision } = result;
    const stopping = precision && { precision_met: String(precision.met), half_width: precision.halfWidth };
    return summaryTable(result, { game: request.game, seed: request.seed, ...stopping });
  },
  seats: figures.seatsTable,
  teams: figures.teamsTable,
  difficulty: figures.winRateTable,
  standings: figures.standingsTable,
  matchups: figures.matchupsTable,
  encounters: figures.encountersTable,
  costs: figures.costsTable,
  waves: teams.wavesTable,
  cycles: cyclesTable,
  equilibrium: ({ equilibrium }) => table("Equilibrium", equilibrium, data("entrant", "name", "share")),
  endings: figures.endingsTable,
  length: figures.lengthTable,
  metrics: figures.metricsTable,
  items: figures.itemsTable,
  effects: lab.effectsTable,
  units: teams.unitsTable,
  skills: teams.skillsTable,
  "skill-effects": (result) => lab.effectsTable(result, SKILLS),
  "unit-effects": (result) => lab.effectsTable(result, UNITS),
  "skill-peers": (result) => questions.peersTable(result, SKILLS),
  "unit-peers": (result) => questions.peersTable(result, UNITS),
  patch: lab.patchTable,
  "metric-changes": lab.metricChangesTable,
  differences: questions.differencesTable,
  "effect-changes": questions.effectChangesTable,
  peers: questions.peersTable,
  weights: questions.weightsTable,
  sweep: questions.sweepTable,
  "sweep-encounters": questions.sweepEncountersTable,
  reaches: questions.reachesTable,
  ladder: play.ladderTable,
  moves: play.movesTable,
  openings: play.openingsTable,
  drama: play.dramaTable,
  leaders: play.leaderWinsTable,
  bands: (result) => result.bands && lab.bandsTable(result.bands.checks, result),
  knockout: knockoutTable,
  suggestions: lab.suggestionsTable,
  examples: figures.examplesTable,
};

const BUILD_TABLES: Readonly<Record<string, (result: PlayedBuilds) => Table | undefined>> = {
  findings: findingsTable,
  equilibrium: builds.mixtureTable,
  bands: (result) => result.bands && lab.bandsTable(result.bands.checks, result),
  builds: builds.bestTable,
  choices: builds.choicesTable,
  pairs: builds.pairsTable,
};

export const TABLE_NAMES = [...Object.keys({ ...TOURNAMENT_TABLES, ...BUILD_TABLES }), "edits"];

function dataOf(name: string, described: Table | undefined): DataTable[] {
  if (!described) return [];
  const columns = described.columns.filter((column) => "key" in column);
  const rows = described.rows.map((row) => columns.map(({ value }) => value(row)));
  return [{ name, columns: columns.map(({ key }) => key), rows }];
}

function tuningTables(result: PlayedTuning): DataTable[] {
  const summary = (side: TuningReading): Table => summaryTable(side, { game: result.request.game });
  const bands = (side: TuningReading): Table => lab.bandsTable(side.bands.checks, result);
  const sides = { summary, seats: figures.seatsTable, standings: figures.standingsTable, bands };
  const staged = Object.entries(sides).map(([name, describe]) => {
    const [before, after] = [result.before, result.after].flatMap((side) => dataOf(name, describe(side)));
    const rows = [...before.rows.map((row) => ["before", ...row]), ...after.rows.map((row) => ["after", ...row])];
    return { name, columns: ["stage", ...before.columns], rows };
  });
  return [
    ...dataOf("findings", findingsTable(result)),
    ...dataOf("suspects", suspectsTable(result)),
    ...staged,
    ...dataOf("edits", lab.editsTable(result)),
  ];
}

/** In the order of `TABLE_NAMES`. */
export function tablesOf(result: Reported): DataTable[] {
  if (isBuilds(result))
    return Object.entries(BUILD_TABLES).flatMap(([name, describe]) => dataOf(name, describe(result)));
  if ("tuned" in result) return tuningTables(result);
  return Object.entries(TOURNAMENT_TABLES).flatMap(([name, describe]) => dataOf(name, describe(result)));
}
