import * as v from "valibot";
import { roundsEnoughFor } from "../balance/precision.ts";
import { type Bands, labFields, type Patch, type Tuning } from "../balance/request.ts";
import { refuseAny } from "../document/input-error.ts";
import {
  botSchema,
  commonFields,
  named,
  playerSchema,
  repeatedIds,
  seeded,
  withinSizeLimit,
} from "../document/request.ts";
import { about, expected, fields, integer, list, oneOf, parse } from "../document/schema.ts";
import type { Game, Shape } from "../game.ts";
import { DEFAULT_ROUNDS, DEFAULT_WORK_BUDGET, LIMITS, type VERSION } from "../limits.ts";
import { grouped, listed } from "../words.ts";
import { conflictsIn, sizeProblems } from "./conflicts.ts";
import { type Study, studyOf, studyWork } from "./study.ts";

const SCHEDULES = ["round-robin", "knockout"] as const;

/** A tournament request with every default filled in. */
export interface FullTournamentRequest<S extends Shape = Shape> {
  readonly version: typeof VERSION;
  readonly game: string;
  readonly seed: string;
  readonly rounds: number | "exact";
  readonly seats: number;
  readonly schedule: (typeof SCHEDULES)[number];
  readonly effects: boolean;
  readonly players: readonly S["player"][];
  readonly config: S["config"];
  readonly patch?: Patch;
  readonly bands?: Bands;
  readonly precision?: number;
  readonly tuning?: Tuning;
}

export function tournamentRequestSchema(game: Game) {
  const players = list(playerSchema(game, botSchema(game)), 1, LIMITS.entrants);
  const seats = v.picklist(game.seats, expected(`${listed(game.seats.map(String), "or")} seats`));
  const rounds = v.union(
    [integer(1, LIMITS.battles), v.literal("exact")],
    expected(`a whole number from 1 to ${grouped(LIMITS.battles)}, or "exact"`),
  );
  return fields({
    ...commonFields(game),
    rounds: v.optional(about('Deals to play, each in every seating. In gear, "exact" solves every deal.', rounds)),
    seats: v.optional(about("Players in each battle.", seats), game.seats[0]),
    schedule: v.optional(
      about("In a knockout, a round is a whole bracket.", oneOf("schedule", SCHEDULES)),
      SCHEDULES[0],
    ),
    players: v.optional(about("The entrants. One alone plays a mirror match.", players), game.roster),
    ...labFields,
  });
}

function defaultRounds(study: Study): number {
  const { precision } = study.request;
  const wanted = precision === undefined ? DEFAULT_ROUNDS : Math.max(DEFAULT_ROUNDS, 2 * roundsEnoughFor(precision));
  return Math.max(1, Math.min(wanted, Math.floor(DEFAULT_WORK_BUDGET / studyWork(study))));
}

export function readStudy(game: Game, document: unknown): Study {
  const { version, seed, seats, schedule, patch, bands, precision, tuning, ...given } = parse(
    tournamentRequestSchema(game),
    document,
  );
  const players = named(given.players);
  refuseAny(repeatedIds(players, "/players"));
  const asked: FullTournamentRequest = {
    version,
    game: game.name,
    seed: seeded(seed),
    rounds: given.rounds ?? DEFAULT_ROUNDS,
    seats,
    schedule,
    effects: given.effects ?? bands?.itemEffect !== undefined,
    players,
    config: game.settle(given.config, players, seats),
    ...(patch && { patch }),
    ...(bands && { bands }),
    ...(precision && { precision }),
    ...(tuning && { tuning }),
  };
  refuseAny(conflictsIn(game, asked));

  const draft = studyOf(game, asked);
  const study = { ...draft, request: withinSizeLimit({ ...asked, rounds: given.rounds ?? defaultRounds(draft) }) };
  refuseAny(sizeProblems(study));
  return study;
}
