/** Turns a merged tally into the figures of a result. */

import { firstWith } from "../core/counts/battle-counts.ts";
import { type Game, playerCount, type TournamentSetup } from "../core/game.ts";
import { countersPerItem, type ItemBase, itemCounter } from "../core/items.ts";
import { ITEMS, rowsOf } from "../core/lists.ts";
import type { Metric } from "../core/metrics.ts";
import { firstSeatsOf, reasonOf } from "../core/scoresheet.ts";
import { isCooperative, rivalsOf, sidesAt, teamsAt } from "../core/sides.ts";
import type { Estimator } from "../core/statistics/estimator.ts";
import { ratings } from "../core/statistics/ratings.ts";
import { type Interval, rounded } from "../core/statistics/rounding.ts";
import {
  DRAW,
  LOSS,
  lengthShift,
  MAX_SEATS,
  pairedCount,
  pairIndex,
  pointAt,
  type RecordHolder,
  type Scoring,
  scoringOf,
  type Tally,
  TIMED_OUT,
  WIN,
} from "../core/tally.ts";
import { costsOf, hasEncounterCosts, marginIn } from "./costs.ts";
import { LENGTH_MEANS, meanOf, meanRows, metricMeanOf, metricMeans, metricsOf } from "./means.ts";
import type { Encounter, Example, Figures, Form, ItemRow, Matchup, Standing } from "./result.ts";
import { drawSample, entrantCounts, pairCounts, type ScoreCounts, seatCounts, total } from "./score-samples.ts";
import { unitsAndSkillsOf, wavesIn } from "./teams.ts";

/** The earliest battle with any verdict that passes `test`. It is as typical of its kind as any other. */
function earliest(
  { records }: Tally,
  { verdicts }: Scoring,
  test: (verdict: number) => boolean,
): RecordHolder | undefined {
  return Array.from({ length: verdicts }, (_, verdict) => (test(verdict) ? records[firstWith(verdict)] : undefined))
    .filter((holder) => holder !== undefined)
    .sort((a, b) => a.round - b.round)[0];
}

function examplesOf(tally: Tally, game: Game, seats: number): Example[] {
  const scoring = scoringOf(game);
  const { widestWin, widestLoss, longest, shortest } = tally.records;
  const firstFor = (seat: number, result: number): RecordHolder | undefined =>
    earliest(tally, scoring, (verdict) => scoring.results[verdict * MAX_SEATS + seat] === result);
  const lengthsDiffer = longest.value !== -shortest.value;
  const hasTimeouts = firstFor(0, TIMED_OUT) !== undefined;

  const isOneSide = isCooperative(game, seats);
  const teams = teamsAt(game, seats);
  const isLost = (verdict: number): boolean =>
    firstSeatsOf(verdict) === 0 && scoring.results[verdict * MAX_SEATS] === LOSS;
  const first = teams.find((team) => team.seats.includes(0))?.name ?? "Seat 0";
  const hasRivals = rivalsOf(game, seats, 0) !== 0;

  const candidates: [string, RecordHolder | false | undefined][] = [
    ...sidesAt(game, seats).map(([seat], side): [string, RecordHolder | undefined] => [
      isOneSide ? "A win" : `A win for ${teams[side]?.name ?? `seat ${seat}`}`,
      firstFor(seat, WIN),
    ]),
    [isOneSide ? "A loss" : "A loss for everyone", earliest(tally, scoring, isLost)],
    ["A draw", earliest(tally, scoring, (verdict) => scoring.drawn[verdict] === 1)],
    ["A timeout", firstFor(0, TIMED_OUT)],
    [`${first}'s widest lead`, hasRivals && widestWin.value > 0 && widestWin],
    [`${first}'s widest deficit`, hasRivals && widestLoss.value > 0 && widestLoss],
    ["The longest battle", lengthsDiffer && !hasTimeouts && longest],
    ["The shortest battle", lengthsDiffer && shortest],
  ];
  return candidates.flatMap(([about, holder]) =>
    holder ? [{ about, round: holder.round, seating: [...holder.seating] }] : [],
  );
}

function formOf({ results, sample }: ScoreCounts, estimator: Estimator): Form {
  const [wins, draws, losses, timeouts] = results.map(estimator.count);
  return { wins, draws, losses, timeouts, score: estimator.score(sample) };
}

function matchupsOf(tally: Tally, setup: TournamentSetup, estimator: Estimator): Matchup[] {
  const [matchups, size]: [Matchup[], number] = [[], setup.entrants.length];
  for (let earlier = 0; earlier < playerCount(setup); earlier++) {
    for (let later = earlier + 1; later < size; later++) {
      const counts = pairCounts(tally, pairIndex(earlier, later, size));
      if (counts.sample.offered > 0n) matchups.push({ entrants: [earlier, later], ...formOf(counts, estimator) });
    }
  }
  return matchups;
}

function standingsOf(
  tally: Tally,
  scoring: Scoring,
  { entrants, opponents = 0 }: TournamentSetup,
  matchups: readonly Matchup[],
  estimator: Estimator,
): Standing[] {
  const paired = pairedCount(entrants.length, opponents);
  const points = entrants.map((_, entrant) => new Float64Array(entrant < paired ? entrants.length : paired));
  for (const { entrants: pair, wins, draws, losses, timeouts } of matchups) {
    points[pair[0]][pair[1]] = wins + (draws + timeouts) / 2;
    points[pair[1]][pair[0]] = losses + (draws + timeouts) / 2;
  }
  const rating = ratings(points, paired);
  return entrants
    .slice(0, entrants.length - opponents)
    .map(({ name }, entrant) => ({
      entrant,
      name,
      ...formOf(entrantCounts(tally, scoring, entrant), estimator),
      rating: rating[entrant],
    }))
    .sort((a, b) => b.score.estimate - a.score.estimate);
}

function lengthOf(
  { sums, records }: Tally,
  game: Game,
  { config, entrants }: TournamentSetup,
  estimator: Estimator,
): Figures["length"] {
  const width = 1 << lengthShift(game.length.most(config, entrants));
  const [min, max] = [0 - records.shortest.value, records.longest.value];
  const histogram = sums.lengths
    .map((battles, bin) => ({ from: bin * width, to: (bin + 1) * width - 1, battles: estimator.count(battles) }))
    .filter(({ from, to }) => to >= min && from <= max);
  const mean = rounded(Number(sums.steps[0]) / Number(total(sums.lengths)), 1e4);
  return { unit: game.length.unit, mean, min, max, histogram };
}

function itemRowsOf(items: readonly ItemBase[], counts: readonly number[], seats: number): ItemRow[] {
  const sum = (values: readonly number[]): number => values.reduce((all, each) => all + each);
  return items.map(({ name, slot = "" }, item) => {
    const first = item * countersPerItem(seats);
    const taken = Array.from({ length: seats }, (_, seat) => sum(counts.slice(first + seat * 3, first + seat * 3 + 3)));
    const dealt = sum(taken);
    const [wins, draws, losses] = [WIN, DRAW, LOSS].map((result) =>
      sum(taken.map((_, seat) => counts[itemCounter(item, seat, result, seats)])),
    );
    const points = seats === 2 ? wins + draws / 2 : counts[(item + 1) * countersPerItem(seats) - 1] / pointAt(seats);
    const score = dealt === 0 ? null : rounded(points / dealt);
    return { item, name, slot, dealt, taken, wins, draws, losses, score };
  });
}

function metricFiguresOf(
  tally: Tally,
  metrics: readonly Metric[],
  costs: ReturnType<typeof costsOf>,
  setup: TournamentSetup,
  estimator: Estimator,
): Figures["metrics"] {
  const { overall, first, size } = meanRows(setup);
  const figures = metrics.map((metric, index) => {
    const { name, perSeat, ...wording } = metric;
    const means = (from: number, length: number): (Interval | null)[] =>
      Array.from({ length }, (_, row) => metricMeanOf(tally, metric, metricMeans(index), from + row, estimator));
    const bySeat = perSeat && { seats: means(0, setup.seats) };
    const byEntrant = size > first && !setup.opponents && { entrants: means(first, size - first) };
    return [name, { ...wording, mean: means(overall, 1)[0], ...costs[index](), ...bySeat, ...byEntrant }];
  });
  return Object.fromEntries(figures);
}

/** In a gauntlet the pairs that met are the encounters, in their order. */
function encountersOf(
  tally: Tally,
  met: readonly Matchup[],
  metrics: readonly Metric[],
  costs: ReturnType<typeof costsOf>,
  wavesOf: ReturnType<typeof wavesIn>,
  setup: TournamentSetup,
  estimator: Estimator,
): Encounter[] {
  const { first } = meanRows(setup);
  const hasCosts = hasEncounterCosts(setup, metrics);
  return met.map(({ entrants: [entrant, rival], ...form }, index) => {
    const own = hasCosts && costs.map((costIn) => costIn(index));
    const byName = <Figure>(of: (at: number) => Figure): Record<string, Figure> =>
      Object.fromEntries(metrics.map(({ name }, at) => [name, of(at)]));
    return {
      entrant,
      opponent: rival - playerCount(setup),
      ...form,
      length: rounded(meanOf(tally, LENGTH_MEANS, first + index, estimator)?.estimate ?? 0, 1e4),
      metrics: byName((at) => metricMeanOf(tally, metrics[at], metricMeans(at), first + index, estimator)),
      margin: marginIn(tally, setup, index, estimator),
      ...(own && { quantiles: byName((at) => own[at].quantiles), whenWon: byName((at) => own[at].whenWon) }),
      ...wavesOf(index),
    };
  });
}

/** The tally must hold at least one round. */
export function figuresOf(tally: Tally, game: Game, setup: TournamentSetup, estimator: Estimator): Figures {
  const { verdicts, census } = tally.sums;
  const scoring = scoringOf(game);
  const matchups = matchupsOf(tally, setup, estimator);
  const metrics = metricsOf(game, setup);
  const costs = costsOf(tally, metrics, setup, estimator);
  const wavesOf = wavesIn(tally, game, setup, estimator);
  const endings = new Map(game.endings.map((reason) => [reason, 0n]));
  verdicts.forEach((battles, verdict) => {
    const reason = reasonOf(verdict, game.endings);
    if (battles > 0n) endings.set(reason, (endings.get(reason) ?? 0n) + battles);
  });
  const seatForm = (seat: number): Form => formOf(seatCounts(tally, scoring, seat), estimator);
  const teams = teamsAt(game, setup.seats).map(({ name, seats }) => ({
    name,
    seats: [...seats],
    ...seatForm(seats[0]),
  }));
  return {
    rounds: tally.rounds,
    battles: estimator.count(total(verdicts)),
    seats: Array.from({ length: setup.seats }, (_, seat) => ({ seat, ...seatForm(seat) })),
    ...(teams.length > 0 && { teams }),
    ...(isCooperative(game, setup.seats) && { winRate: seatForm(0).score }),
    drawRate: estimator.score(drawSample(tally, scoring)),
    standings: standingsOf(tally, scoring, setup, matchups, estimator),
    matchups: setup.opponents ? [] : matchups,
    endings: Object.fromEntries([...endings].map(([reason, battles]) => [reason, estimator.count(battles)])),
    length: lengthOf(tally, game, setup, estimator),
    ...(metrics.length > 0 && { metrics: metricFiguresOf(tally, metrics, costs, setup, estimator) }),
    ...(setup.opponents && { encounters: encountersOf(tally, matchups, metrics, costs, wavesOf, setup, estimator) }),
    ...(game.items && { items: itemRowsOf(rowsOf(setup, ITEMS), census.map(estimator.count), setup.seats) }),
    ...unitsAndSkillsOf(tally, setup),
    examples: examplesOf(tally, game, setup.seats),
  };
}
