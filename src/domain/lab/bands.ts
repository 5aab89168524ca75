/** Whether the figures lie where the designer wants them. */

import { playerCount, type TournamentSetup } from "../core/game.ts";
import { ITEMS, matchingRows, rowsInPlay, rowsOf } from "../core/lists.ts";
import { MAX_METRIC, type Metric } from "../core/metrics.ts";
import { placeOf } from "../core/order.ts";
import { firstSeatsOf } from "../core/scoresheet.ts";
import { isCooperative, sidesAt, teamsAt } from "../core/sides.ts";
import { certainly, type Estimator } from "../core/statistics/estimator.ts";
import { complementOf, type ScoreSample } from "../core/statistics/intervals.ts";
import { type Interval, rounded } from "../core/statistics/rounding.ts";
import { pairIndex, scoringOf, type Tally, TIMED_OUT } from "../core/tally.ts";
import { distinctNames } from "../core/text.ts";
import { LENGTH_MEANS, meanOf, meanRows, metricMeanOf, metricMeans, metricsOf, neverVaries } from "../engine/means.ts";
import { drawSample, entrantCounts, pairCounts, type ScoreCounts, seatCounts, total } from "../engine/score-samples.ts";
import { itemEffect } from "./effects.ts";
import { isIncomplete } from "./incomplete.ts";
import { yardstickOf } from "./measure.ts";
import type { Bands, Range } from "./request.ts";
import type { Balance, BandCheck } from "./result.ts";
import { defaultTimeoutBand, excessTimeouts, timeoutSample } from "./timeouts.ts";
import type { ResolvedTournament } from "./tournament.ts";
import { byBand, verdictOn, worstVerdict } from "./verdict.ts";
import { bestWatched } from "./watched-builds.ts";

/** One band of a request. Each metric's is a band of its own. */
export interface Band extends Pick<BandCheck, "band" | "metric"> {
  readonly range: Range;
  /** The id or name of the one opponent that it is for. */
  readonly opponent?: string;
}

interface Subject extends Pick<BandCheck, "index" | "name" | "metric"> {
  read(estimator: Estimator, range?: Range): Interval;
  /** For a share of points or battles. */
  readonly sample?: ScoreSample;
  /** For a score: the share of its battles that timed out. */
  readonly timeouts?: number;
}

function shareSubject(index: number | null, name: string, sample: ScoreSample): Subject {
  return { index, name, sample, read: (estimator) => estimator.score(sample) };
}

function scoreSubject(index: number, name: string, { sample, results }: ScoreCounts): Subject {
  return { ...shareSubject(index, name, sample), timeouts: Number(results[TIMED_OUT]) / Number(total(results)) };
}

/** Each player against each opponent, or with none against each later player, in the order of the result's rows. */
export function pairsOf(setup: TournamentSetup): { name: string; pair: [number, number] }[] {
  const { entrants, opponents } = setup;
  const players = playerCount(setup);
  const names = [entrants.slice(0, players), entrants.slice(players)].flatMap(distinctNames);
  return names
    .slice(0, players)
    .flatMap((own, first) =>
      names.flatMap((rival, second) =>
        second >= (opponents ? players : first + 1) ? { name: `${own} against ${rival}`, pair: [first, second] } : [],
      ),
    );
}

function pairSubjects(setup: TournamentSetup, tally: Tally, [least, most]: Range): Subject[] {
  const { entrants, opponents } = setup;
  const met = pairsOf(setup)
    .map(({ name, pair }) => ({ name, pair, ...pairCounts(tally, pairIndex(...pair, entrants.length)) }))
    .filter(({ sample }) => sample.offered > 0n);
  // One side of a matchup has what the other leaves, so a band around a half needs only one of them checked.
  const isOneSided = opponents || rounded(least + most) === 1;
  return met.flatMap(({ name, pair: [first, second], sample, results }, index) => {
    const own = scoreSubject(index, name, { sample, results });
    if (isOneSided) return own;
    const reversed = `${entrants[second].name} against ${entrants[first].name}`;
    return [own, scoreSubject(index, reversed, { sample: complementOf(sample), results })];
  });
}

/** Of the length, or else of the metric at this index. */
function meanSubjects(setup: TournamentSetup, tally: Tally, metric?: Metric & { readonly index: number }): Subject[] {
  const { overall, first } = meanRows(setup);
  const column = metric ? metricMeans(metric.index) : LENGTH_MEANS;
  function subject(index: number | null, name: string, row: number): Subject {
    function read(estimator: Estimator, [least, most]: Range = []): Interval {
      const mean = metric ? metricMeanOf(tally, metric, column, row, estimator) : meanOf(tally, column, row, estimator);
      if (!mean) return { estimate: 0, low: -MAX_METRIC, high: MAX_METRIC };
      if (!neverVaries(tally, column, row)) return mean;
      // A figure that never leaves the very end of its band is at a bound of its own, such as no first blows at all.
      const { estimate, low, high } = mean;
      return { estimate, low: estimate === least ? least : low, high: estimate === most ? most : high };
    }
    return { index, name, read };
  }
  if (setup.opponents) return pairsOf(setup).map(({ name }, index) => subject(index, name, first + index));
  if (!metric?.perSeat) return [subject(null, "All battles", overall)];
  return Array.from({ length: setup.seats }, (_, seat) => subject(seat, `Seat ${seat}`, seat));
}

/** A band on the seats holds for the places in the order of play too, where a metric is the score of one. */
function placeSubjects(setup: TournamentSetup, tally: Tally, metric: Metric, index: number): Subject[] {
  const name = placeOf(metric.name)?.mover.replace("the", "The");
  const read = (estimator: Estimator): Interval =>
    metricMeanOf(tally, metric, metricMeans(index), meanRows(setup).overall, estimator) ?? {
      estimate: 0,
      low: 0,
      high: 1,
    };
  return name ? [{ index: null, name, read }] : [];
}

function timeoutSubjects({ game, request, setup }: ResolvedTournament, tally: Tally): Subject[] {
  const subject = (index: number | null, name: string, counts: ScoreCounts): Subject =>
    shareSubject(index, name, timeoutSample(counts, tally.rounds));
  if (!setup.opponents) return [subject(null, "All battles", seatCounts(tally, scoringOf(game), 0))];
  return pairsOf(setup).flatMap(({ name, pair }, index) =>
    isIncomplete(request, index)
      ? []
      : subject(index, name, pairCounts(tally, pairIndex(...pair, setup.entrants.length))),
  );
}

function subjectsOf({ band, metric, range }: Band, tournament: ResolvedTournament, tally: Tally): Subject[] {
  const { game, setup } = tournament;
  const { seats, entrants, config } = setup;
  const scoring = scoringOf(game);
  const isLost = (battles: bigint, verdict: number): boolean => battles > 0n && firstSeatsOf(verdict) === 0;
  const isAllShared = !isCooperative(game, seats) && game.teams !== "dealt" && !tally.sums.verdicts.some(isLost);
  switch (band) {
    case "seatScore":
      // Of two sides, the second only has what the first leaves.
      return [
        sidesAt(game, seats).map(([seat], side) => {
          const name = isCooperative(game, seats) ? "The table" : (teamsAt(game, seats)[side]?.name ?? `Seat ${seat}`);
          return scoreSubject(seat, name, seatCounts(tally, scoring, seat));
        }),
        metricsOf(game, setup).flatMap((each, index) => placeSubjects(setup, tally, each, index)),
      ].flatMap((subjects) => subjects.slice(0, subjects.length === 2 && isAllShared ? 1 : seats));
    case "playerScore":
      if (entrants.length === 1 && isAllShared && !game.teams)
        return [{ index: 0, name: entrants[0].name, read: () => certainly(1 / seats) }];
      return entrants
        .slice(0, playerCount(setup))
        .map(({ name }, index) => scoreSubject(index, name, entrantCounts(tally, scoring, index)));
    case "itemEffect": {
      const yardstick = yardstickOf(game, setup, tournament.request.measure);
      const effectOf = itemEffect(tally, setup, yardstick);
      return rowsInPlay(config, ITEMS).map((index) => ({
        index,
        name: rowsOf(setup, ITEMS)[index].name,
        ...(yardstick?.gauge && { metric: yardstick.measure.by }),
        read: (estimator) => effectOf(index, estimator),
      }));
    }
    case "buildScore":
      return bestWatched(game, setup, tally, tournament.request.watched).map((sample, index) =>
        shareSubject(index, entrants[index].name, sample),
      );
    case "drawRate":
      return [shareSubject(null, "Draw rate", drawSample(tally, scoring))];
    case "timeoutRate":
      return timeoutSubjects(tournament, tally);
    case "matchupScore":
    case "encounterScore":
      return pairSubjects(setup, tally, range);
    case "length":
      return meanSubjects(setup, tally);
    case "metrics": {
      const metrics = metricsOf(game, setup);
      const index = metrics.findIndex(({ name }) => name === metric);
      return meanSubjects(setup, tally, { ...metrics[index], index });
    }
  }
}

/** The bands that are set: the general ones, and then each opponent's own. */
export function bandsIn({ metrics = {}, encounters = {}, ...others }: Bands): Band[] {
  const own = Object.entries(encounters).flatMap(([opponent, { score, ...means }]) =>
    bandsIn({ encounterScore: score, ...means }).map((band) => ({ ...band, opponent })),
  );
  return [
    ...Object.entries(others).flatMap(([band, range]) => (range ? { band: band as Band["band"], range } : [])),
    ...Object.entries(metrics).map(([metric, range]): Band => ({ band: "metrics", metric, range })),
    ...own,
  ];
}

/** Each figure with the band that it is held to. An opponent's own band takes the place of the general one. */
function heldTo(bands: Bands, tournament: ResolvedTournament, tally: Tally): { band: Band; subject: Subject }[] {
  const opponents = tournament.setup.entrants.slice(playerCount(tournament.setup));
  return byBand(bandsIn(bands)).flatMap((alike) => {
    const indexOf = ({ opponent }: Band): number =>
      opponent === undefined ? -1 : matchingRows(opponents, opponent)[0];
    const byOpponent = new Map(alike.map((band) => [indexOf(band), band]));
    return subjectsOf(alike[0], tournament, tally).flatMap((subject) => {
      const band = byOpponent.get(Number(subject.index) % opponents.length) ?? byOpponent.get(-1);
      return band && !isIncomplete({ opponents }, Number(subject.index)) ? { band, subject } : [];
    });
  });
}

function checkOf({ band, range, opponent, ...given }: Band, subject: Subject, estimator: Estimator): BandCheck {
  const { index, name, read, sample, metric = given.metric } = subject;
  let value = read(estimator, range);
  // A gate fails on "outside", so that verdict must not rest on a rare event's luck.
  if (sample && verdictOn(value, range) === "outside") {
    const cautious = estimator.cautiousScore(sample);
    if (verdictOn(cautious, range) !== "outside") value = cautious;
  }
  return {
    band,
    ...(metric !== undefined && { metric }),
    index,
    name,
    ...(opponent !== undefined && { ownBand: [...range] }),
    value,
    verdict: verdictOn(value, range),
  };
}

/** Their intervals hold together. */
function checksOf(pairs: readonly { band: Band; subject: Subject }[], estimator: Estimator): BandCheck[] {
  const corrected = estimator.corrected(pairs.length);
  return pairs.map(({ band, subject }) => checkOf(band, subject, corrected));
}

/** By how much each share that the game's default band watches is above it. There are none under a band of the request's. */
export function timeoutOverruns(tournament: ResolvedTournament, tally: Tally, estimator: Estimator): Interval[] {
  const [, most] = defaultTimeoutBand(tournament.game, tournament.request.bands) ?? [];
  if (most === undefined) return [];
  return timeoutSubjects(tournament, tally)
    .map(({ read }) => read(estimator))
    .map(({ estimate, low, high }) => ({ estimate: estimate - most, low: low - most, high: high - most }));
}

/** An entrant that times out this often fails the default band by itself, however large the field that hides it. */
const MOSTLY = 0.5;

/** Only the failures, since nobody asked for this band. It leaves the other checks' intervals as they are. */
export function defaultChecks(tournament: ResolvedTournament, tally: Tally, estimator: Estimator): BandCheck[] {
  const { game, request, setup } = tournament;
  const range = defaultTimeoutBand(game, request.bands);
  if (!range) return [];
  const failing = (subjects: readonly Subject[], least: number): BandCheck[] =>
    checksOf(
      subjects.map((subject) => ({ band: { band: "timeoutRate", range }, subject })),
      estimator,
    )
      .filter(({ value }) => value.low > least)
      .map((check) => ({ ...check, defaultBand: [...range] }));
  const failures = failing(timeoutSubjects(tournament, tally), range[1]);
  if (failures.length > 0 || setup.opponents || setup.entrants.length === 1) return failures;
  const byEntrant = setup.entrants.map(({ name }, entrant) =>
    shareSubject(entrant, name, timeoutSample(entrantCounts(tally, scoringOf(game), entrant), tally.rounds)),
  );
  return failing(byEntrant, Math.max(MOSTLY, range[1]));
}

export function checkBands(
  tournament: ResolvedTournament,
  tally: Tally,
  bands: Bands,
  estimator: Estimator,
): NonNullable<Balance["bands"]> {
  const pairs = heldTo(bands, tournament, tally);
  const [defaults, given] = [defaultChecks(tournament, tally, estimator), checksOf(pairs, estimator)];
  const { limit } = excessTimeouts([...defaults, ...given], bands);
  // A score that rests on timeouts is neither fair nor unfair.
  const judged = given.map(
    (check, at): BandCheck => ((pairs[at].subject.timeouts ?? 0) > limit ? { ...check, verdict: "undecided" } : check),
  );
  const checks = [...defaults, ...judged];
  // A gate whose one band is for a search to check has not been passed.
  return { verdict: checks.length === 0 && bands.buildScore ? "undecided" : worstVerdict(checks), checks };
}
