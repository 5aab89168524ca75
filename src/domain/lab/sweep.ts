/** Plays the tournament again for each value of one option or stat, on the same deals. */

import { type RoundRunner, runInBlocks } from "../core/accumulator.ts";
import { type Cell, cellsAt, ownersOf, TABLES, withValue } from "../core/cells.ts";
import { SUMS_WIDTH } from "../core/counts/round-sums.ts";
import { InputError, refuse } from "../core/errors.ts";
import { valueSchema } from "../core/fields.ts";
import { type Design, type Game, playerCount, type TournamentSetup } from "../core/game.ts";
import { listsOf, PLAYERS, rowsOf } from "../core/lists.ts";
import { parse } from "../core/schema.ts";
import type { Estimator } from "../core/statistics/estimator.ts";
import { rounded } from "../core/statistics/rounding.ts";
import { unknownName } from "../core/suggest.ts";
import { PAIR, pairIndex, scoringOf, type Tally, unprefixed } from "../core/tally.ts";
import { printable, quoted } from "../core/text.ts";
import { MAX_KEPT_SET_UP, sumOf } from "../core/work.ts";
import { LENGTH_MEANS, meanOf, meanRows, metricMeanOf, metricMeans, metricsOf, withMeans } from "../engine/means.ts";
import { drawRow, entrantRow, pairCounts, rowSample } from "../engine/score-samples.ts";
import { setUpWork } from "../engine/work.ts";
import { type Analysis, playChanged } from "./analysis.ts";
import { pairsOf } from "./bands.ts";
import { isIncomplete } from "./incomplete.ts";
import { SCORE_COLUMNS } from "./pairing.ts";
import { changedRow, resolvedConfig } from "./patch.ts";
import type { Sweep } from "./request.ts";
import type { Balance, SweepPoint } from "./result.ts";
import { scheduleFor } from "./round-runner.ts";
import { inOrderOfReach } from "./sweep-order.ts";
import { designOf, type ResolvedTournament, scheduleWork, setupOf } from "./tournament.ts";

/** The counting of a battle's length and metrics. */
const MEANS_WORK = 0.25;

/** Making room for the battles and the means of one value, and reading its tally. */
const POINT_WORK = 10_000;

const DEFAULT_GOAL = 0.9;

/** Values times encounters times figures: the score, the length and each metric. A tally has sums for each. */
const MAX_GRID = 32_768;

/** With no list, an option wins over a stat of the same name. A stat is set for every player, and opponents keep their own. */
function cellsFor({ fields }: Game, design: Design, sweep: Sweep): Cell[] {
  const { options, player } = fields;
  const isPlain = sweep.list === undefined && sweep.row === undefined && !Object.hasOwn(options, sweep.field);
  if (isPlain && !Object.hasOwn(player, sweep.field)) {
    refuse("/sweep/field", unknownName("option or stat", sweep.field, Object.keys({ ...options, ...player })));
  }
  return cellsAt(ownersOf(fields, design), isPlain ? { ...sweep, list: PLAYERS } : sweep, (part) => `/sweep/${part}`);
}

/** A sweep of the players' stat takes the place of the opponents' `playersAt` for it. */
function unstaged(design: Design, cells: readonly Cell[]): Design {
  const [{ list, field }] = cells;
  const setter = design.opponents?.find(({ playersAt }) => playersAt?.[field] !== undefined);
  if (list !== PLAYERS || !setter) return design;
  if (cells.length < design.players.length) {
    refuse(
      "/sweep/field",
      `The "playersAt" of ${quoted(setter.name)} sets ${quoted(field)} for every player, so sweep it for all of them.`,
    );
  }
  const opponents = design.opponents?.map(({ playersAt: { [field]: _swept, ...playersAt } = {}, ...opponent }) =>
    Object.keys(playersAt).length > 0 ? { ...opponent, playersAt } : opponent,
  );
  return { ...design, opponents };
}

/** Gives a function that makes a point's version. All of them at once might not fit in memory. */
function versionsFor({ game, request, setup }: ResolvedTournament, sweep: Sweep): (point: number) => TournamentSetup {
  const cells = cellsFor(game, designOf(setup), sweep);
  const base = unstaged(designOf(setup), cells);
  const swept = cells[0].list === TABLES ? cells[0].name : sweep.field;
  if (game.ignores?.(setup, swept)) {
    refuse(
      "/sweep/field",
      `No rule reads ${quoted(swept)}, so every value would play the same. Use it in a formula first.`,
    );
  }
  const list = listsOf(game.fields).find(({ name }) => name === cells[0].list);
  return (index) => {
    const given = sweep.values[index];
    const at = `/sweep/values/${index}`;
    const value = parse(valueSchema(sweep.field, cells[0].description), given, at);
    if (sweep.values.indexOf(given) < index)
      refuse(at, `Expected each value once, but ${JSON.stringify(given)} is repeated.`);
    const design = cells.reduce((now, { path }) => withValue(now, path, value), base);
    // A row's schema may ask more of a value than its field says.
    if (list) changedRow(game, list, rowsOf(design, list.name)[Number(cells[0].index)], {}, at);
    try {
      return setupOf(request, { ...design, config: resolvedConfig(game, design, setup.seats) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return refuse(at, `This value leaves ${error.errors[0].pointer} wrong. ${error.errors[0].detail}`);
    }
  };
}

const GRID = "grid.";

const prefixOf = (point: number): string => `sweep${point}.`;

function reachesOf(
  points: readonly SweepPoint[],
  goal: number,
  design: Design,
): NonNullable<Balance["sweep"]>["reaches"] {
  return points[0].encounters?.map(({ entrant, opponent }, at) => {
    const reached = points.find(({ encounters = [] }) => encounters[at].score.low >= goal);
    return { entrant, opponent, value: reached && !isIncomplete(design, opponent) ? reached.value : null };
  });
}

export function sweepAnalysis(tournament: ResolvedTournament, sweep: Sweep): Analysis {
  const { game, setup: base } = tournament;
  const versionAt = versionsFor(tournament, sweep);
  const points = sweep.values.map((_, point) => {
    const setup = versionAt(point);
    const work = scheduleWork(tournament, setup, MEANS_WORK);
    return { work, setUp: setUpWork(game, setup), metrics: metricsOf(game, setup) };
  });
  const setUp = sumOf(points, (point) => point.setUp);
  const { values: _values, index: _index, goal = DEFAULT_GOAL, ...address } = sweep;
  const { overall, first } = meanRows(base);
  const met = base.opponents ? pairsOf(base).map(({ pair }) => pair) : [];
  const grid = met.length * points.length * (2 + points[0].metrics.length) <= MAX_GRID ? met : [];

  /**
   * Only what a point reports is kept. The columns of pairs and items would make a tally many times larger. The grid's
   * are apart from the rest, since stored tallies have none, and each counts its own battles.
   */
  function kept({ sums }: Tally, point: number): [string, readonly bigint[]][] {
    const own = Object.entries(sums).flatMap(([name, sum]): [string, readonly bigint[]][] => {
      if (SCORE_COLUMNS.includes(name)) return [[name, sum]];
      if (name === "pairs" && grid.length > 0) {
        const starts = grid.map((pair) => pairIndex(...pair, base.entrants.length) * PAIR.width);
        return [[`${GRID}pairs`, starts.flatMap((at) => sum.slice(at, at + PAIR.width))]];
      }
      if (!name.includes("Means")) return [];
      const general: [string, readonly bigint[]] = [name, sum.slice(0, first * SUMS_WIDTH)];
      return grid.length > 0 ? [general, [GRID + name, sum.slice(first * SUMS_WIDTH)]] : [general];
    });
    return own.map(([name, sum]) => [prefixOf(point) + name, sum]);
  }

  function metricsAt(tally: Tally, point: number, row: number, estimator: Estimator): SweepPoint["metrics"] {
    const means = points[point].metrics.map((metric, index) => [
      metric.name,
      metricMeanOf(tally, metric, metricMeans(index), row, estimator),
    ]);
    return Object.fromEntries(means);
  }

  function encountersAt(tally: Tally, point: number, estimator: Estimator): SweepPoint["encounters"] {
    return grid.map(([entrant, rival], row) => ({
      entrant,
      opponent: rival - playerCount(base),
      score: estimator.score(pairCounts(tally, row).sample),
      length: rounded(meanOf(tally, LENGTH_MEANS, row, estimator)?.estimate ?? 0, 1e4),
      metrics: metricsAt(tally, point, row, estimator),
    }));
  }

  function pointOf(whole: Tally, point: number, estimator: Estimator): SweepPoint {
    const tally = unprefixed(prefixOf(point), whole);
    const { seats, entrants } = base;
    const scoring = scoringOf(game);
    const score = (row: number) => estimator.score(rowSample(tally, scoring, seats, row));
    const ofGrid = unprefixed(GRID, tally);
    return {
      value: sweep.values[point],
      seats: Array.from({ length: seats }, (_, seat) => ({ seat, score: score(seat) })),
      standings: entrants
        .slice(0, playerCount(base))
        .map(({ name }, entrant) => ({ entrant, name, score: score(entrantRow(entrant, seats)) })),
      drawRate: score(drawRow(seats)),
      length: meanOf(tally, LENGTH_MEANS, overall, estimator),
      metrics: metricsAt(tally, point, overall, estimator),
      ...(ofGrid.sums.pairs && { encounters: encountersAt(ofGrid, point, estimator) }),
    };
  }

  return {
    // Each version is made once to be priced, and again to be played.
    setUpWork: 2 * setUp + POINT_WORK * points.length,
    work(narrowed) {
      const share = scheduleWork(tournament, narrowed(base), MEANS_WORK) / scheduleWork(tournament, base, MEANS_WORK);
      return share * sumOf(points, ({ work }) => work);
    },
    runner() {
      const ready: RoundRunner[] = [];
      function runnerAt(point: number): RoundRunner {
        const setup = versionAt(point);
        const run = runInBlocks(withMeans(scheduleFor(tournament, setup), game, setup, true));
        if (setUp <= MAX_KEPT_SET_UP) ready[point] = run;
        return run;
      }
      return (from, to) => {
        const columns = sweep.values.flatMap((value, point) => {
          const change = `The sweep sets ${quoted(sweep.field)} to ${printable(JSON.stringify(value))}`;
          const play = (): Tally => (ready[point] ?? runnerAt(point))(from, to);
          return kept(
            playChanged(`/sweep/values/${point}`, () => change, play),
            point,
          );
        });
        return Object.fromEntries(columns);
      };
    },
    answer(tally, estimator) {
      const played = points.map((_, point) => pointOf(tally, point, estimator));
      return {
        sweep: {
          ...address,
          points: played,
          ...(played[0].encounters && { goal, reaches: reachesOf(inOrderOfReach(played), goal, tournament.request) }),
        },
      };
    },
  };
}
