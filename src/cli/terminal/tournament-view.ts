/** A tournament result for the terminal: the findings, and then the tables behind them. */

import { formatNumber, formatPercent, pluralize, quoted } from "../../domain/core/text.ts";
import type { Form } from "../../domain/engine/result.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { count, SHARE } from "../../formats/report/units.ts";
import { counts, estimated } from "./figures.ts";
import { bandsView, effectsView, knockoutView, patchView, precisionView, suggestionsView } from "./lab-view.ts";
import { type Column, figure, findingsView, names, page, remark, section, table, words } from "./layout.ts";

/** The most entrants whose grid fits 80 columns. */
const MAX_IN_GRID = 8;

function formColumns<Row extends Form>(rows: readonly Row[]): Column<Row>[] {
  return [
    counts("Wins", rows, ({ wins }) => wins),
    counts("Draws", rows, ({ draws }) => draws),
    counts("Losses", rows, ({ losses }) => losses),
    counts("Timeouts", rows, ({ timeouts }) => timeouts),
  ];
}

function seatsView({ seats }: PlayedTournament): string {
  const score = estimated("Score", SHARE, seats, (row) => row.score);
  return section("Seats", table(seats, [words("Seat", ({ seat }) => `${seat}`), ...score, ...formColumns(seats)]));
}

function standingsView({ standings, equilibrium = [] }: PlayedTournament): string | null {
  if (standings.length < 2) return null;
  const shares = new Map(equilibrium.map(({ entrant, share }) => [entrant, formatPercent(share, 0)]));
  return section(
    "Standings",
    table(standings, [
      figure("#", (row) => `${standings.indexOf(row) + 1}`),
      names("Entrant", ({ name }) => name),
      ...estimated("Score", SHARE, standings, (row) => row.score),
      figure("Rating", ({ rating }) => rating.toFixed(0)),
      figure("Equilibrium", ({ entrant }) => shares.get(entrant) ?? ""),
    ]),
  );
}

function matchupsView({ standings, matchups, cycles = [], request, patched }: PlayedTournament): string | null {
  if (standings.length < 3) return null;
  const { players } = patched ?? request;
  const rings = cycles.map((ring) =>
    remark(`A cycle: ${[...ring, ring[0]].map((entrant) => players[entrant].name).join(" beats ")}.`),
  );
  if (standings.length > MAX_IN_GRID) {
    return section(
      "Matchups",
      remark(`--csv, --html and --json have all ${pluralize(matchups.length, "pair")}.`),
      ...rings,
    );
  }
  const scoreOf = (one: number, other: number): string => {
    const met = matchups.find(({ entrants }) => one !== other && entrants.includes(one) && entrants.includes(other));
    return met ? formatPercent(met.entrants[0] === one ? met.score.estimate : 1 - met.score.estimate, 0) : "·";
  };
  const grid = table(standings, [
    figure("#", (row) => `${standings.indexOf(row) + 1}`),
    names("Score against", ({ name }) => name),
    ...standings.map(({ entrant: other }, place) =>
      figure(`${place + 1}`, ({ entrant }: { entrant: number }) => scoreOf(entrant, other)),
    ),
  ]);
  return section("Matchups", grid, ...rings);
}

/** Left out beside the effects, which answer the same question better. */
function itemsView({ items, effects, battles }: PlayedTournament): string | null {
  if (!items || effects) return null;
  const dealt = items.filter((item) => item.dealt > 0).sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const rows = table(
    dealt,
    [
      names("Item", ({ name }) => name),
      names("Slot", ({ slot }) => slot),
      figure("Dealt", (item) => formatPercent(item.dealt / battles, 0)),
      figure("To seat 0", (item) => formatPercent(item.taken[0] / item.dealt, 0)),
      figure("Taker's score", ({ score }) => formatPercent(score ?? 0)),
    ],
    10,
  );
  return section("Items", rows, remark('These scores reflect the seat too. "effects": true measures the item alone.'));
}

function endingsView({ endings, length, battles, drawRate }: PlayedTournament): string {
  const { unit, mean, min, max } = length;
  const rows = Object.entries(endings).filter(([, ended]) => ended > 0);
  const lasting =
    min === max
      ? `${formatNumber(min)} ${unit}`
      : `${formatNumber(min)} to ${formatNumber(max)} ${unit}, ${mean < 100 ? mean.toFixed(1) : formatNumber(Math.round(mean))} on average`;
  return section(
    "Endings",
    table(rows, [
      words("Reason", ([reason]) => reason),
      figure("Battles", ([, ended]) => count(ended)),
      figure("Share", ([, ended]) => formatPercent(ended / battles)),
    ]),
    remark(`Battles last ${lasting}, and ${formatPercent(drawRate.estimate)} are drawn.`),
  );
}

function examplesView({ examples, request }: PlayedTournament): string | null {
  if (examples.length === 0) return null;
  const rows = table(examples, [
    words("Battle", ({ about }) => about),
    words("Replay with", ({ round, seating }) => `--round ${round} --seating ${seating.join(",")}`),
  ]);
  return section(
    "Examples",
    rows,
    remark(`Give these to evenmatch battle, with this request and the seed ${quoted(request.seed)}.`),
  );
}

export function tournamentView(result: PlayedTournament): string {
  const { request, rounds, battles, findings, patched } = result;
  const size =
    request.rounds === "exact"
      ? `all ${pluralize(rounds, "deal")}, exactly`
      : `${pluralize(battles, "battle")} in ${pluralize(rounds, "round")}`;
  const views = [
    bandsView,
    patchView,
    suggestionsView,
    seatsView,
    standingsView,
    matchupsView,
    knockoutView,
    effectsView,
    itemsView,
    endingsView,
    precisionView,
    examplesView,
  ];
  return page([
    findingsView(findings),
    ...views.map((view) => view(result)),
    `Played ${size}: ${request.game}${patched ? " as patched" : ""}, seed ${quoted(request.seed)}.`,
  ]);
}
