/** How much good play matters: the ladder, the moves and the drama. */
import { nothing } from "lit";
import { formatPercent } from "../../../domain/core/text.ts";
import { sumOf } from "../../../domain/core/work.ts";
import type { MoveRow } from "../../../domain/lab/play-schema.ts";
import { sideRows, sideTitle } from "../../../domain/lab/sides.ts";
import { intervalChart } from "../charts/interval-chart.ts";
import { lineChart } from "../charts/plot.ts";
import { aside, foldedTable, htmlTable, type Part, type Section, section } from "../layout.ts";
import * as tables from "../tables/play.ts";
import { SHARE } from "../units.ts";
import { tellingSeats } from "../wording.ts";

export const ladder: Section = (result, target) => {
  const { ladder: rungs, seats, skillTrace } = result;
  if (!rungs) return nothing;
  const isAlone = tables.climbsAlone(result);
  const even = 1 / sideRows(result, seats).length;
  const scores = intervalChart({
    measure: isAlone ? "The players' score at each rung." : "Each rung's score against a table of the rung below.",
    line: isAlone ? { at: rungs[0].score?.estimate ?? 0, label: rungs[0].bot } : { at: even, label: "even" },
    rows: rungs.flatMap((rung) => (rung.score ? { label: tables.rungName(rung), interval: rung.score } : [])),
  });
  const sides = tellingSeats(result, seats).map(({ seat }) => ({
    name: sideTitle(result, seat),
    points: rungs.map((rung) => rung.seats[seat].score),
  }));
  const subject = sides.length > 1 ? "Each side's score" : `${sides[0].name}'s score`;
  const frame = { caption: `${subject} between equals.`, unit: SHARE, across: "Bot, or playouts", line: even };
  const steps = rungs.map(({ bot, playouts }) => String(playouts ?? bot));
  return section("Skill ladder", "Does better play win?", [
    scores,
    aside(
      skillTrace !== undefined &&
        `The skill trace is ${skillTrace.toFixed(2)}, where 0 means that more search gains nothing, and 1 that it always wins.`,
    ),
    isAlone ? nothing : lineChart(frame, steps, sides),
    foldedTable(target, tables.ladderTable(result)),
  ]);
};

function choiceChart(kinds: readonly MoveRow[]): Part {
  return intervalChart({
    measure: "How often a kind of move is chosen when it is open. The other mark is what random play would give.",
    line: { at: 0, label: "never" },
    rows: kinds
      .toSorted((a, b) => b.rate.estimate - a.rate.estimate)
      .map(({ name, rate, byChance }) => ({ label: name, interval: rate, was: byChance })),
  });
}

export const moves: Section = (result, target) => {
  if (!result.moves) return nothing;
  const { kinds, openings } = result.moves;
  const rows = openings.flatMap(({ name, score }) => (score ? { label: name, interval: score } : []));
  const taken = sumOf(openings, ({ chosen, score }) => chosen * (score?.estimate ?? 0));
  const line = { at: taken / sumOf(openings, ({ chosen }) => chosen), label: "average" };
  return section("Moves", "What do players choose, and does it pay?", [
    choiceChart(kinds),
    foldedTable(target, tables.movesTable(result)),
    intervalChart({ measure: "Each opening's score for its chooser.", line, rows }),
    foldedTable(target, tables.openingsTable(result)),
  ]);
};

export const drama: Section = (result, target) => {
  if (!result.drama) return nothing;
  const { leaderWins, by } = result.drama;
  const frame = {
    caption: `How often a side that leads goes on to win. The lead comes from ${by === "playouts" ? by : "the game's own evaluation"}.`,
    unit: SHARE,
    across: "Moves played",
  };
  const points = leaderWins.map(({ share }) => share);
  const tenths = leaderWins.map(({ at }) => formatPercent(at, 0));
  return section("Drama", "How long does a battle stay open?", [
    points.some(Boolean) ? lineChart(frame, tenths, [{ name: "Leader", points }]) : nothing,
    htmlTable(tables.dramaTable(result)),
    foldedTable(target, tables.leaderWinsTable(result)),
  ]);
};
