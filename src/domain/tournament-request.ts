/** Reads a tournament's request, and refuses one whose fields are each sound but cannot be played together. */

import * as v from "valibot";
import { type Problem, pointerTo, problemsIn, refuse, refuseAny } from "./core/errors.ts";
import { type Game, type Player, playerCount } from "./core/game.ts";
import { DEFAULT_ROUNDS, DEFAULT_WORK_BUDGET, LIMITS } from "./core/limits.ts";
import { findRow, repeatedIds } from "./core/lists.ts";
import { botSchema, expected, integer, list, oneOf, optional, parse, strictObject } from "./core/schema.ts";
import { isCooperative } from "./core/sides.ts";
import { unknownName } from "./core/suggest.ts";
import { formatList, formatNumber, pluralize, quoted } from "./core/text.ts";
import { metricsOf } from "./engine/means.ts";
import { stagesOf } from "./engine/staging.ts";
import { bandsIn } from "./lab/bands.ts";
import { effectChangesAnalysis } from "./lab/effects.ts";
import { incompleteProblems } from "./lab/incomplete.ts";
import { yardstickOf } from "./lab/measure.ts";
import { resolvedConfig } from "./lab/patch.ts";
import { affordablePlayouts, firstRunWork } from "./lab/play/affordable.ts";
import { playAnalyses, playProblems } from "./lab/play/index.ts";
import { roundsEnoughFor } from "./lab/precision.ts";
import { standingGuess } from "./lab/preview.ts";
import { type FullTournamentRequest, labFields, SCHEDULES } from "./lab/request.ts";
import { sweepAnalysis } from "./lab/sweep.ts";
import { groupingProblems, TEAM_LISTS, teamEffectsAnalysis } from "./lab/team-effects.ts";
import {
  battlesPerRound,
  type ResolvedTournament,
  resolveTournament,
  versionsOf,
  workPerRound,
} from "./lab/tournament.ts";
import { weightsAnalysis } from "./lab/weights.ts";
import { commonFields, headOf, opponentSchema, playerSchema, withinSizeLimit, withNames } from "./request.ts";

export function tournamentRequestSchema(game: Game) {
  const players = list(playerSchema(game, botSchema(game)), 1, LIMITS.entrants);
  const opponents = list(opponentSchema(game, botSchema(game)), 1, LIMITS.opponents);
  const seats = v.picklist(game.seats, expected(`${formatList(game.seats.map(String), "or")} seats`));
  const rounds = v.union(
    [integer(1, LIMITS.battles), v.literal("exact")],
    expected(`a whole number from 1 to ${formatNumber(LIMITS.battles)}, or "exact"`),
  );
  return strictObject({
    ...commonFields(game),
    rounds: optional('Deals to play, each in every seating. In gear, "exact" solves every deal.', rounds),
    seats: optional("Players in each battle.", seats, game.seats[0]),
    schedule: optional("In a knockout, a round is a whole bracket.", oneOf("schedule", SCHEDULES), SCHEDULES[0]),
    players: optional("The entrants. One alone plays a mirror match.", players, game.roster),
    opponents: optional(
      "Makes a gauntlet: each entrant takes seat 0 against each of these, and entrants never meet.",
      opponents,
    ),
    ...labFields,
  });
}

function defaultRounds(tournament: ResolvedTournament): number {
  const { precision } = tournament.request;
  const wanted = precision === undefined ? DEFAULT_ROUNDS : Math.max(DEFAULT_ROUNDS, 2 * roundsEnoughFor(precision));
  const work = workPerRound(tournament);
  const budget = tournament.game.abilities.search ? firstRunWork(work) : DEFAULT_WORK_BUDGET;
  return Math.max(1, Math.min(wanted, Math.floor(budget / work)));
}

/** The place of a field that needs the item effects. */
function needsEffects({ bands, ...questions }: Partial<FullTournamentRequest>): string | undefined {
  const question = (["groupBy", "cost", "compareEffects"] as const).find((field) => questions[field]);
  return bands?.itemEffect ? "/bands/itemEffect" : question && `/${question}`;
}

function withAnalyses(tournament: ResolvedTournament): ResolvedTournament {
  const { game, request, setup, original } = tournament;
  const yardstick = yardstickOf(game, setup, request.measure);
  const analyses = [
    ...(request.weights ? [weightsAnalysis(game, setup, yardstick)] : []),
    ...(request.sweep ? [sweepAnalysis(tournament, request.sweep)] : []),
    ...(request.effects && game.units
      ? TEAM_LISTS.map((list) => teamEffectsAnalysis(tournament, list, yardstick))
      : []),
    ...playAnalyses(game, request, setup),
    ...(request.compareEffects && original
      ? [effectChangesAnalysis(game, original, yardstickOf(game, original, request.measure))]
      : []),
  ];
  return { ...tournament, analyses };
}

/** The entrants as a checked request wrote them. */
type Given = Partial<Record<"players" | "opponents", readonly { readonly playouts?: number }[]>>;

/** Lowers the `playouts` that neither the request nor the game's roster gave, where a search would take too long. */
function withAffordablePlayouts(tournament: ResolvedTournament, given: Given): ResolvedTournament {
  const { game, request } = tournament;
  const usual = game.fields.player.playouts?.default;
  const asAsked = withAnalyses(tournament);
  if (!game.abilities.search || typeof usual !== "number") return asAsked;
  const { players = game.roster, opponents = [] } = given;
  function withPlayouts(playouts: number): ResolvedTournament {
    if (playouts === usual) return asAsked;
    const lowered = (own: readonly Player[], written: readonly { readonly playouts?: number }[]): Player[] =>
      own.map((player, at) => (written[at].playouts === undefined ? { ...player, playouts } : player));
    const rivals = request.opponents && { opponents: lowered(request.opponents, opponents) };
    return withAnalyses(resolveTournament(game, { ...request, players: lowered(request.players, players), ...rivals }));
  }
  return withPlayouts(affordablePlayouts(usual, (playouts) => workPerRound(withPlayouts(playouts))));
}

export function readTournament(game: Game, document: unknown): ResolvedTournament {
  const parsed = parse(tournamentRequestSchema(game), document);
  const { seed, rounds, seats, schedule, effects, players: entrants, opponents, config, ...rest } = parsed;
  const { guess: marked, ...given } = rest;
  const guess = standingGuess(marked, config);
  const players = withNames(entrants);
  const design = { players, ...(opponents && { opponents: withNames(opponents, "Opponent") }) };
  refuseAny([...repeatedIds(players, "/players"), ...repeatedIds(design.opponents ?? [], "/opponents")]);
  const asked: FullTournamentRequest = {
    ...headOf(game, seed),
    rounds: rounds ?? DEFAULT_ROUNDS,
    seats,
    schedule,
    effects: effects ?? needsEffects(given) !== undefined,
    ...design,
    config: resolvedConfig(game, { ...design, config }, seats),
    ...given,
    ...(guess && { guess }),
  };
  refuseAny([...conflictsIn(game, asked), ...playProblems(game, asked)]);

  const resolved = resolveTournament(game, asked);
  refuseAny([
    ...bandProblems(resolved),
    ...incompleteProblems(asked),
    ...gauntletProblems(resolved),
    ...groupingProblems(resolved),
  ]);
  const draft = rounds === undefined ? withAffordablePlayouts(resolved, document as Given) : withAnalyses(resolved);
  const tournament = {
    ...draft,
    request: withinSizeLimit({ ...draft.request, rounds: rounds ?? defaultRounds(draft) }),
  };
  const excess = excessIn(tournament);
  if (excess) refuse("/rounds", excess);
  return tournament;
}

/** Exact mode takes no more work than this: a few minutes of one core. */
const MAX_EXACT_WORK = 1e10;
/** A deal cannot be split among shards, so it must be about as short as one. */
const MAX_DEAL_WORK = 3e7;

function conflictsIn(game: Game, request: FullTournamentRequest): Problem[] {
  const { rounds, schedule, effects, bands, precision, players, opponents, seats } = request;
  const isExact = rounds === "exact";
  const effectsAt = needsEffects(request) ?? "/effects";
  const name = quoted(game.name);
  const isOneSide = isCooperative(game, seats);
  const sampled = 'a number of rounds and not "exact"';
  const together = `At this table of ${name} all win or lose together`;

  return problemsIn([
    [effects && !game.items, effectsAt, `The game ${name} has no items, so it has no item effects.`],
    [isExact && !game.exact, "/rounds", `The game ${name} has no list of deals to solve. Expected a number of rounds.`],
    [isExact && effects, effectsAt, `Item effects are sampled, so they need ${sampled}.`],
    [isExact && precision, "/precision", 'With "rounds": "exact" there is no error to narrow. Remove one of the two.'],
    [isExact && schedule === "knockout", "/schedule", `A knockout is sampled, so it needs ${sampled}.`],
    [
      schedule === "knockout" && players.length < 2,
      "/players",
      "Expected at least 2 entrants for a knockout, but got 1.",
    ],
    [isOneSide && opponents, "/opponents", `${together}, so there are no opponents.`],
    [isOneSide && schedule === "knockout", "/schedule", `${together}, so nobody can be knocked out.`],
    [isOneSide && bands?.matchupScore, "/bands/matchupScore", `${together}. Use "seatScore" for the win rate.`],
    [opponents && seats !== 2, "/opponents", `A gauntlet has 2 seats, but this tournament has ${seats}.`],
    [opponents && schedule === "knockout", "/opponents", "A knockout has no opponents. Remove one of the two."],
    [
      players.length * (opponents?.length ?? 0) > LIMITS.encounters,
      "/opponents",
      `Expected at most ${formatNumber(LIMITS.encounters)} encounters, but got ${players.length} players times ${formatNumber(opponents?.length ?? 0)} opponents.`,
    ],
    [bands?.encounters && !opponents, "/bands/encounters", 'These bands need "opponents".'],
    [request.sweep?.goal !== undefined && !opponents, "/sweep/goal", 'A goal needs "opponents".'],
    [bands?.encounterScore && !opponents, "/bands/encounterScore", 'This band needs "opponents".'],
    [
      bands?.matchupScore && opponents,
      "/bands/matchupScore",
      'Entrants never meet in a gauntlet. Use "encounterScore".',
    ],
    [
      bands?.matchupScore && !opponents && players.length < 2,
      "/bands/matchupScore",
      "This band needs at least 2 entrants.",
    ],
    [effectsAt !== "/effects" && !effects, "/effects", `Expected true, since ${effectsAt} needs the effects.`],
    [isExact && request.weights, "/weights", `Weights are sampled, so they need ${sampled}.`],
    [isExact && request.sweep, "/sweep", `A sweep is sampled, so it needs ${sampled}.`],
    [request.compareEffects && !request.patch, "/compareEffects", 'This needs a "patch" to compare with.'],
    [
      bands && bandsIn(bands).length === 0,
      "/bands",
      'Expected at least one band, such as "seatScore": [0.48, 0.52], but got none.',
    ],
  ]);
}

function bandProblems({ game, request, setup }: ResolvedTournament): Problem[] {
  const { bands = {}, opponents = [] } = request;
  const keys = Object.keys(bands.encounters ?? {});
  const rows = keys.map((key) => findRow("opponent", opponents, key, pointerTo("bands", "encounters", key)));
  const repeats = keys.flatMap((key, at) => {
    const first = keys[rows.indexOf(rows[at])];
    const detail = `This is the same opponent as ${quoted(first)}. Give its bands in one place.`;
    return first === key ? [] : { pointer: pointerTo("bands", "encounters", key), detail };
  });
  const unknown = bandsIn(bands).flatMap(({ metric, opponent }) => {
    if (metric === undefined) return [];
    const known = metricsOf(game, setup).map(({ name }) => name);
    if (known.includes(metric)) return [];
    return {
      pointer: pointerTo("bands", ...(opponent === undefined ? [] : ["encounters", opponent]), "metrics", metric),
      detail: known.length > 0 ? unknownName("metric", metric, known) : `The game ${quoted(game.name)} has no metrics.`,
    };
  });
  const ends = (yardstickOf(game, setup, request.measure)?.gauge ? [] : (bands.itemEffect ?? [])).flatMap((end, at) => {
    const detail = `Expected a number from -1 to 1, but got ${end}.`;
    return Math.abs(end) > 1 ? { pointer: `/bands/itemEffect/${at}`, detail } : [];
  });
  return [...repeats, ...unknown, ...ends];
}

/** A kernel is given each player once for each different `playersAt`. */
const MAX_STAGED_PLAYERS = 2048;

/** Encounters times metrics, where those come from the request. A result with more would not fit a Worker's memory. */
const MAX_ENCOUNTER_METRICS = 65_536;

function gauntletProblems(tournament: ResolvedTournament): Problem[] {
  const { game } = tournament;
  return versionsOf(tournament).flatMap((setup) => {
    const [players, { opponents = 0 }] = [playerCount(setup), setup];
    const metrics = game.abilities?.declaresStats ? metricsOf(game, setup).length : 0;
    const sizes = [
      [MAX_STAGED_PLAYERS, 'players times different "playersAt"', players, stagesOf(setup).count],
      [MAX_ENCOUNTER_METRICS, "encounters times metrics", players * opponents, metrics],
    ] as const;
    return sizes.flatMap(([most, what, one, other]) => {
      const detail = `Expected at most ${formatNumber(most)} ${what}, but got ${formatNumber(one)} times ${other}.`;
      return one * other > most ? { pointer: "/opponents", detail } : [];
    });
  });
}

/** Why there are too many rounds, or too many deals to solve, if there are. */
function excessIn(tournament: ResolvedTournament): string | undefined {
  const { game, request } = tournament;
  const battles = battlesPerRound(tournament);
  const mostRounds = Math.floor(LIMITS.battles / battles);
  if (request.rounds !== "exact" && request.rounds > mostRounds) {
    return `Expected at most ${formatNumber(mostRounds)}, but got ${formatNumber(request.rounds)}. A round here is ${pluralize(battles, "battle")}, and the limit is ${formatNumber(LIMITS.battles)} battles.`;
  }
  if (request.rounds !== "exact" || !game.exact) return;
  for (const setup of versionsOf(tournament)) {
    const [deals, work] = [game.exact.deals(setup.config), game.exact.work(setup)];
    if (work > MAX_DEAL_WORK) {
      return `With these bots and rules one deal is ${formatNumber(Math.ceil(work))} units of work, and the limit of exact mode is ${formatNumber(MAX_DEAL_WORK)} a deal. Give a number of rounds, or use a smaller pool.`;
    }
    const most = Math.min(Math.floor(MAX_EXACT_WORK / work), mostRounds);
    if (deals <= most) continue;
    return `There are ${formatNumber(deals)} deals, and with these bots and rules exact mode solves at most ${formatNumber(most)}. Give a number of rounds, or use fewer items or a smaller pool.`;
  }
}
