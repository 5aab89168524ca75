/** The tables of a game of teams. There is none where the result has no such field. */

import { PLAYERS } from "../../../domain/core/lists.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { figure, PLAIN } from "../units.ts";
import { entrantNames, opponentNames } from "../wording.ts";
import {
  amounts,
  type Columns,
  data,
  details,
  figures,
  group,
  ifAny,
  interval,
  names,
  type Table,
  table,
  words,
} from "./columns.ts";
import { metricColumn } from "./figures.ts";

interface Fielded {
  readonly name: string;
  readonly side: string;
  readonly battles: number;
}

function fieldedColumns({ encounters }: PlayedTournament, title: string): Columns<Fielded> {
  return group(names(title, "name"), encounters && words("Side", "side"), details(amounts("Battles", "battles")));
}

/** The players' rows first, and on each side the highest. */
function ranked<Row extends Fielded>(rows: readonly Row[] | undefined, of: (row: Row) => number): Row[] | undefined {
  return rows?.toSorted((a, b) => Number(b.side === PLAYERS) - Number(a.side === PLAYERS) || of(b) - of(a));
}

export function unitsTable(result: PlayedTournament) {
  const rows = ranked(result.units, ({ dealt }) => dealt);
  return table(
    "Units",
    rows,
    data("unit", "name", "side", "battles", "fighters", "dealt", "taken", "healing", "falls"),
    fieldedColumns(result, "Unit"),
    rows?.some(({ fighters }) => fighters !== 1) && amounts("Fighters", "fighters", 1),
    amounts("Dealt", "dealt", 1),
    amounts("Taken", "taken", 1),
    amounts("Healing", "healing", 1),
    amounts("Falls", "falls", 2),
  );
}

export function skillsTable(result: PlayedTournament) {
  const rows = ranked(result.skills, ({ uses }) => uses);
  return table(
    "Skills",
    rows,
    data("skill", "name", "side", "battles", "uses", "damage", "healing"),
    fieldedColumns(result, "Skill"),
    figures("Uses", ({ uses }) => (uses === 0 ? "never" : figure(uses, PLAIN, 2))),
    amounts("Damage", "damage", 1),
    amounts("Healing", "healing", 1),
    details(amounts("Damage a use", ({ damage, uses }) => damage / uses || 0, 1)),
  );
}

/** The metrics that a wave's end says something new with. */
export function waveMetrics({ metrics = {} }: PlayedTournament): string[] {
  return Object.keys(metrics).filter((name) => name !== "wavesCleared");
}

export function wavesTable(result: PlayedTournament, encounters = result.encounters ?? []): Table | undefined {
  const rows = encounters.flatMap(({ entrant, opponent, waves = [] }) =>
    waves.map((wave) => ({ entrant, opponent, ...wave })),
  );

  const [entrants, opponents] = [entrantNames(result), opponentNames(result)];
  return table(
    "Waves",
    ifAny(rows),
    data("entrant", { name: ({ entrant }) => entrants[entrant] }),
    data("opponent", { opponent_name: ({ opponent }) => opponents[opponent] }, "wave", "battles"),
    entrants.length > 1 && names("Entrant", ({ entrant }) => entrants[entrant]),
    names("Opponent", ({ opponent }) => opponents[opponent]),
    figures("Wave", ({ wave }) => String(wave + 1)),
    details(amounts("Reached in", "battles")),
    interval("Cleared", "cleared", { isBrief: true }),
    ...waveMetrics(result).map((name) => metricColumn(result, name)),
  );
}
