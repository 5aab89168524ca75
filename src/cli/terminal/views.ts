/** A result for the terminal: the findings, and then the tables behind them. A view with nothing to show gives `null`. */

import { firstFew, formatNumber, formatPercent, pluralize, quoted, said } from "../../domain/core/text.ts";
import type { PlayedBuilds } from "../../domain/lab/builds/result.ts";
import { LEADING_FINDINGS, MAX_NAMED } from "../../domain/lab/findings/phrases.ts";
import { reasonsIn } from "../../domain/lab/incomplete.ts";
import { TEAM_LISTS } from "../../domain/lab/team-effects.ts";
import type { PlayedTuning } from "../../domain/lab/tuning/result.ts";
import { seatsMatter, worstFirst } from "../../domain/lab/verdict.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import * as builds from "../../formats/report/tables/builds.ts";
import { figures, names, type Table, table, where } from "../../formats/report/tables/columns.ts";
import * as tables from "../../formats/report/tables/figures.ts";
import * as lab from "../../formats/report/tables/lab.ts";
import * as play from "../../formats/report/tables/play.ts";
import * as questions from "../../formats/report/tables/questions.ts";
import * as teams from "../../formats/report/tables/teams.ts";
import {
  datelineOf,
  entrantNames,
  isBuilds,
  isTuning,
  measureWording,
  NOTES_TITLE,
  notesOf,
  type Reported,
  shortfallOf,
} from "../../formats/report/wording.ts";
import { omission, paragraph, remark, section, styled, textTable } from "./layout.ts";

const VERDICT_STYLES = { outside: "red", undecided: "yellow", inside: "green" } as const;
const MAX_CHECKS = 20;
const MAX_ITEMS = 10;
const MAX_FIELDED = 20;
/** The most entrants whose grid fits 80 columns. */
const MAX_IN_GRID = 8;

type View = string | null;

function tableView(described: Table | undefined, ...remarks: string[]): View {
  return described?.rows.length ? section(described.title, textTable(described), ...remarks.map(remark)) : null;
}

function bandsView(result: Reported): View {
  const { bands } = isTuning(result) ? result.after : result;
  if (!bands?.checks.length) return null;
  const unlisted = bands.checks.length - MAX_CHECKS;
  return section(
    `Bands: ${styled(VERDICT_STYLES[bands.verdict], bands.verdict)}`,
    textTable(lab.bandsTable(worstFirst(bands.checks).slice(0, MAX_CHECKS), result)),
    ...(unlisted > 0
      ? [remark(`… ${pluralize(unlisted, "more check")}, none worse, in --csv, --html and --json`)]
      : []),
  );
}

/** A config is for copying, so it is never broken across lines. */
function suggestionsView(result: PlayedTournament): View {
  const remedies = lab.suggestionsTable(result);
  if (!remedies) return null;
  const configs = remedies.rows.map(({ config }) => `  ${JSON.stringify(config)}`);
  return section(remedies.title, textTable(remedies), remark("The same, each as a patch's config:"), ...configs);
}

function matchupsView(result: PlayedTournament): View {
  const { standings, matchups, cycles = [] } = result;
  if (standings.length < 3 || matchups.length === 0) return null;
  const labels = entrantNames(result);
  const rings = cycles.map(
    (ring) => `A cycle: ${[...ring, ring[0]].map((entrant) => labels[entrant]).join(" beats ")}.`,
  );
  if (standings.length > MAX_IN_GRID) {
    const elsewhere = `--csv, --html and --json have all ${pluralize(matchups.length, "pair")}.`;
    return section("Matchups", ...[elsewhere, ...rings].map(remark));
  }
  const scoreOf = (one: number, other: number): string => {
    const met = matchups.find(({ entrants }) => one !== other && entrants.includes(one) && entrants.includes(other));
    return met ? formatPercent(met.entrants[0] === one ? met.score.estimate : 1 - met.score.estimate, 0) : "·";
  };
  const order = standings.map(({ entrant }) => entrant);
  const ranked = names<number>("Score against", (entrant) => `${order.indexOf(entrant) + 1}. ${labels[entrant]}`);
  const columns = order.map((other, place) => figures<number>(`${place + 1}`, (entrant) => scoreOf(entrant, other)));
  return tableView(table("Matchups", order, ranked, ...columns), ...rings);
}

/** The effects answer the same question as the picks, and better. */
function itemsView(result: PlayedTournament): View {
  const picks = tables.itemsTable(result);
  const asked = measureWording(result, result.effects);
  const adds = "What an item adds for its holder: percentage points of score, and margin.";
  if (!picks || result.effects)
    return tableView(lab.effectsTable(result), adds, ...said(asked && `They are ranked by ${asked.words}.`));
  const rows = picks.rows.filter(({ dealt }) => dealt > 0).sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  if (rows.length === 0) return null;
  const caution = remark("These scores also reflect who had the item. --effects measures the item alone.");
  return section(picks.title, textTable({ ...picks, rows }, MAX_ITEMS), caution);
}

/** The first rows of a table that has the most telling first. */
function topView(described: Table | undefined, most: number, explanation: string): View {
  if (!described) return null;
  const rest = described.rows.length - most;
  const remarks = rest > 0 ? [omission(rest), explanation] : [explanation];
  return tableView({ ...described, rows: described.rows.slice(0, most) }, ...remarks);
}

/** Where outliers are many, all of them are listed. */
function peersView(result: PlayedTournament): View {
  const peers = questions.peersTable(result);
  if (!peers) return null;
  const rows = [...new Set([...peers.rows.filter(questions.isNotable), ...peers.rows])];
  const explanation = `Worth is what an item adds to ${questions.worthUnit(result).words}.`;
  return topView({ ...peers, rows }, Math.max(MAX_ITEMS, peers.rows.filter(({ flag }) => flag).length), explanation);
}

function ladderView(result: PlayedTournament): View {
  const { skillTrace } = result;
  const meaning = play.climbsAlone(result)
    ? "Gain is over the rung below, in percentage points."
    : "Gain is over an even score, in percentage points. The last columns are each rung's mirror match.";
  const trace = skillTrace === undefined ? "" : ` The skill trace is ${skillTrace.toFixed(2)}.`;
  return tableView(play.ladderTable(result), meaning + trace);
}

function teamViews(result: PlayedTournament): View[] {
  const ends = "The metrics are those at a wave's end, in the battles that reach it.";
  const means = "Means for a side that has it, in one battle. Damage leaves overkill out.";
  const loss = "What a side loses without it: percentage points of score, and margin.";
  return [
    topView(teams.wavesTable(result), MAX_FIELDED, ends),
    topView(teams.unitsTable(result), MAX_FIELDED, means),
    topView(teams.skillsTable(result), MAX_FIELDED, means),
    ...TEAM_LISTS.flatMap((list) => [
      topView(questions.peersTable(result, list), MAX_ITEMS, "The furthest from its peers first."),
      topView(lab.effectsTable(result, list), MAX_FIELDED, loss),
    ]),
  ];
}

function metricsView(result: PlayedTournament): View {
  const bySeat = seatsMatter(result, result.request.bands);
  // A metric that is always 0 needs one row. In a gauntlet the overall row is seat 0's already.
  const telling = where(tables.metricsTable(result), ({ kind, index, metric }) => {
    if (kind === "all") return true;
    if (result.metrics?.[metric].mean?.estimate === 0)
      return kind === "seat" && result.metrics[metric].seats?.[0]?.estimate !== 0;
    return kind === "entrant" || (result.encounters ? index === 1 : bySeat);
  });
  return tableView(telling);
}

function endingsView(result: PlayedTournament): View {
  const { unit, mean, min, max } = result.length;

  const average = mean < 100 ? mean.toFixed(1) : formatNumber(Math.round(mean));
  const lasting = `${formatNumber(min)} ${min === max ? unit : `to ${formatNumber(max)} ${unit}, ${average} on average`}`;
  const drawn = `${max > 0 ? `Battles last ${lasting}, and` : "Of all battles,"} ${formatPercent(result.drawRate.estimate)} are drawn${result.endings.timeout > 0 ? ", besides those that time out" : ""}.`;
  const ended = where(tables.endingsTable(result), ({ battles }) => battles > 0);
  return tableView(ended, ...said(result.winRate ? max > 0 && `Battles last ${lasting}.` : drawn));
}

function incompleteView({ request }: PlayedTournament): View {
  const reasons = reasonsIn(request).map(({ reason, names: own }) => `${firstFew(own, MAX_NAMED)}: ${reason}`);
  const rest = reasons.length - MAX_CHECKS;
  return findingsView("Incomplete encounters", [...reasons.slice(0, MAX_CHECKS), ...said(rest > 0 && omission(rest))]);
}

function precisionView({ precision, request }: PlayedTournament): View {
  if (!precision) return null;
  const widths = `The widest interval is ±${Number(precision.halfWidth.toPrecision(3))}, and ±${request.precision} was asked for.`;
  return precision.met
    ? section("Precision: met", remark(widths))
    : section(`Precision: ${styled("yellow", "not met")}`, remark(`${widths} Allow more rounds.`));
}

function findingsView(title: string, findings: readonly string[]): View {
  return findings.length > 0 ? section(title, ...findings.map((finding) => paragraph(finding, "  • "))) : null;
}

function page(result: Reported, views: readonly View[]): string {
  const { findings } = result;
  const shortfall = shortfallOf(result);
  return [
    shortfall ? section(styled("yellow", "Cut short"), remark(shortfall)) : null,
    findingsView("Findings", findings.slice(0, LEADING_FINDINGS)),
    tableView(lab.suspectsTable(result)),
    ...views,
    findingsView("More findings", findings.slice(LEADING_FINDINGS)),
    findingsView(NOTES_TITLE, notesOf(result, [])),
    paragraph(datelineOf(result), ""),
  ]
    .filter((view) => view !== null)
    .join("\n\n");
}

function tournamentView(result: PlayedTournament): string {
  const replay = `Give these to evenmatch battle, with this request and the seed ${quoted(result.request.seed)}.`;
  return page(result, [
    bandsView(result),
    tableView(questions.differencesTable(result)),
    tableView(
      lab.scoreChangesTable(result),
      "Both versions played the same deals. The change is in percentage points.",
    ),
    tableView(lab.metricChangesTable(result)),
    topView(questions.effectChangesTable(result), MAX_ITEMS, "What each adds for its holder, the largest move first."),
    peersView(result),
    tableView(questions.weightsTable(result), `What one step adds to ${questions.weightUnit(result).words}.`),
    tableView(questions.sweepGrid(result), "--csv, --html and --json have every value, with its intervals."),
    tableView(questions.reachesTable(result)),
    ladderView(result),
    topView(
      play.movesTable(result),
      MAX_ITEMS,
      "Score is the chooser's. Otherwise is that of a mover who passed the move over.",
    ),
    topView(play.openingsTable(result), MAX_ITEMS, "Each is a battle's first choice, the best first."),
    tableView(play.dramaTable(result)),
    tableView(tables.winRateTable(result)),
    suggestionsView(result),
    seatsMatter(result, result.request.bands)
      ? tableView(tables.teamsTable(result) ?? tables.seatsTable(result))
      : null,
    result.standings.length > 1 ? tableView(tables.standingsTable(result)) : null,
    tableView(tables.encountersTable(result)),
    incompleteView(result),
    matchupsView(result),
    tableView(lab.bracketTable(result)),
    ...teamViews(result),
    result.peers || result.patch?.effects ? null : itemsView(result),
    endingsView(result),
    metricsView(result),
    precisionView(result),
    tableView(tables.examplesTable(result), replay),
  ]);
}

function buildsView(result: PlayedBuilds): string {
  const { BUILD_NOTES } = builds;
  const [choices, mixture] = [builds.choicesTable(result), builds.mixtureTable(result)];
  return page(result, [
    bandsView(result),
    tableView(builds.bestTable(result), BUILD_NOTES.best),
    tableView(builds.pairsTable(result), BUILD_NOTES.pairs),
    choices.rows.length > 0
      ? section(choices.title, textTable(choices, 2 * MAX_ITEMS), remark(BUILD_NOTES.choices))
      : null,
    mixture && mixture.rows.length > 1 ? tableView(mixture, BUILD_NOTES.mixture) : null,
  ]);
}

function tuningView(result: PlayedTuning): string {
  const { edits, steps, found } = result;
  const title = `${found ? "Edits" : "The closest edits"}: ${pluralize(steps, "step")}`;
  return page(result, [
    edits.length > 0 ? section(title, textTable(lab.editsTable(result), edits.length)) : null,
    tableView(lab.movementsTable(result), "Both come from a seed that the search did not use."),
    bandsView(result),
  ]);
}

export function viewOf(result: Reported): string {
  return isTuning(result) ? tuningView(result) : isBuilds(result) ? buildsView(result) : tournamentView(result);
}
