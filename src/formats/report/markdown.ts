/** A short report in GitHub's Markdown, for a pull request or a CI job's summary. */

import { pluralize, printable } from "../../domain/core/text.ts";
import type { PlayedBuilds } from "../../domain/lab/builds/result.ts";
import { hardestFirst } from "../../domain/lab/curve.ts";
import { LEADING_FINDINGS } from "../../domain/lab/findings/phrases.ts";
import { isIncomplete } from "../../domain/lab/incomplete.ts";
import { TEAM_LISTS } from "../../domain/lab/team-effects.ts";
import { worstFirst } from "../../domain/lab/verdict.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { bestTable, choicesTable, mixtureTable, pairsTable } from "./tables/builds.ts";
import { type Table, textColumns, where } from "./tables/columns.ts";
import { encountersTable, metricsTable, standingsTable, teamsTable } from "./tables/figures.ts";
import {
  bandsTable,
  editsTable,
  effectsTable,
  incompleteTable,
  metricChangesTable,
  movementsTable,
  scoreChangesTable,
  suspectsTable,
} from "./tables/lab.ts";
import { dramaTable, ladderTable, movesTable, openingsTable } from "./tables/play.ts";
import {
  differencesTable,
  effectChangesTable,
  isNotable,
  peersTable,
  reachesTable,
  sweepGrid,
  weightsTable,
} from "./tables/questions.ts";
import { skillsTable, unitsTable, wavesTable } from "./tables/teams.ts";
import { datelineOf, isBuilds, isTuning, NOTES_TITLE, notesOf, type Reported, shortfallOf } from "./wording.ts";

const MAX_ROWS = 10;
/** The changed values are what a reviewer came for. With these limits a report fits a comment's 65,536 characters. */
const MAX_DIFFERENCES = 40;
const MAX_CELL = 120;
const WORD_JOINER = "\u2060";

/** Text stays text: it makes no markup and no link, and mentions nobody. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|~&$]|:(?=\S)|(?<=www)\./gi, "\\$&")
    .replace(/[@#]/g, `$&${WORD_JOINER}`);
}

/** At the start of a line, a few more characters would begin a list or a heading. */
function list(lines: readonly string[]): string {
  return lines.map((line) => `- ${escaped(line.trimStart()).replace(/^[-+]|(?<=^\d+)[.)](?=\s)/, "\\$&")}`).join("\n");
}

function tableText(table: Table | undefined, most = MAX_ROWS): string[] {
  if (!table?.rows.length) return [];
  const rows = table.rows.slice(0, most);
  const columns = textColumns({ ...table, rows }).filter(({ isDetail }) => !isDetail);
  const clipped = (text: string): string =>
    escaped(text.length > MAX_CELL ? `${[...text].slice(0, MAX_CELL).join("")}…` : text);
  const lines = [
    columns.map(({ title }) => clipped(title)),
    columns.map(({ kind }) => (kind === "figures" ? "--:" : "---")),
    ...rows.map((row) => columns.map(({ cell }) => clipped(cell(row)))),
  ];
  const rest = table.rows.length - rows.length;
  return [
    `### ${table.title}`,
    lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n"),
    ...(rest > 0 ? [`The full report has ${pluralize(rest, "more row")}.`] : []),
  ];
}

function tournamentTables(result: PlayedTournament): string[] {
  const hardest =
    result.encounters &&
    hardestFirst(result.encounters.filter(({ opponent }) => !isIncomplete(result.request, opponent)));
  const encounters = encountersTable(result, hardest);
  return [
    ...tableText(differencesTable(result), MAX_DIFFERENCES),
    ...[
      scoreChangesTable(result),
      metricChangesTable(result),
      effectChangesTable(result),
      where(peersTable(result), isNotable),
      weightsTable(result),
      sweepGrid(result),
      ...[ladderTable, movesTable, openingsTable, dramaTable, teamsTable].map((describe) => describe(result)),
      reachesTable(result),
      result.patch || result.standings.length < 2 ? undefined : standingsTable(result),
      encounters && { ...encounters, title: "The hardest encounters" },
      wavesTable(result, hardest),
      ...TEAM_LISTS.map((list) => peersTable(result, list) ?? effectsTable(result, list)),
      unitsTable(result),
      skillsTable(result),
      where(metricsTable(result), ({ kind }) => kind === "all"),
    ].flatMap((table) => tableText(table)),
  ];
}

function buildTables(result: PlayedBuilds): string[] {
  const others = [pairsTable(result), where(choicesTable(result), ({ flag }) => flag), mixtureTable(result)];
  return [...tableText(bestTable(result), MAX_DIFFERENCES), ...others.flatMap((table) => tableText(table))];
}

export function reportMarkdown(result: Reported, given: readonly string[] = []): string {
  const { bands } = isTuning(result) ? result.after : result;
  const failing = worstFirst(bands?.checks ?? []).filter(({ verdict }) => verdict !== "inside");
  const verdicts = { inside: "inside the bands", outside: "outside a band", undecided: "undecided" };
  const folded = (summary: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`<details><summary>${summary}</summary>`, list(lines), "</details>"] : [];
  const shortfall = shortfallOf(result);
  const notes = notesOf(result, given);
  return `${[
    `## Balance report${bands ? `: ${verdicts[bands.verdict]}` : ""}`,
    ...(shortfall ? [`**Cut short.** ${shortfall}`] : []),
    list(result.findings.slice(0, LEADING_FINDINGS)),
    ...folded("More findings", result.findings.slice(LEADING_FINDINGS)),
    ...folded(NOTES_TITLE, notes),
    ...tableText(suspectsTable(result)),
    ...tableText(incompleteTable(result)),
    ...tableText(bandsTable(failing, result)),
    ...(isTuning(result)
      ? [...tableText(editsTable(result), MAX_DIFFERENCES), ...tableText(movementsTable(result))]
      : isBuilds(result)
        ? buildTables(result)
        : tournamentTables(result)),
    `<sub>Evenmatch · ${escaped(datelineOf(result))} · changes of score are in percentage points</sub>`,
  ].join("\n\n")}\n`;
}
