import * as v from "valibot";
import type { Bands, Patch, Tuning } from "../balance/request.ts";
import { refuse, refuseAny } from "../document/input-error.ts";
import {
  botSchema,
  commonFields,
  named,
  playerSchema,
  repeatedIds,
  seeded,
  withinSizeLimit,
} from "../document/request.ts";
import { about, expected, fields, integer, list, parse } from "../document/schema.ts";
import type { Game, Shape } from "../game.ts";
import { DEFAULT_ROUNDS, DEFAULT_WORK_BUDGET, LIMITS, type VERSION } from "../limits.ts";
import { counted, grouped, listed } from "../words.ts";
import { tableCount } from "./schedule.ts";
import { roundWork } from "./work.ts";

/** A tournament request with every default filled in. */
export interface FullTournamentRequest<S extends Shape = Shape> {
  readonly version: typeof VERSION;
  readonly game: string;
  readonly seed: string;
  readonly rounds: number | "exact";
  readonly seats: number;
  readonly players: readonly S["player"][];
  readonly config: S["config"];
  readonly schedule?: "round-robin" | "knockout";
  readonly effects?: boolean;
  readonly patch?: Patch;
  readonly bands?: Bands;
  readonly precision?: number;
  readonly tuning?: Tuning;
}

export function tournamentRequestSchema(game: Game) {
  const players = list(playerSchema(game, botSchema(game)), 1, LIMITS.entrants);
  const seats = v.picklist(game.seats, expected(`${listed(game.seats.map(String), "or")} seats`));
  return fields({
    ...commonFields(game),
    rounds: v.optional(about("Deals to play, each in every seating.", integer(1, LIMITS.battles))),
    seats: v.optional(about("Players in each battle.", seats), game.seats[0]),
    players: v.optional(about("The entrants. One alone plays a mirror match.", players), game.roster),
  });
}

export function readTournamentRequest<S extends Shape>(game: Game<S>, document: unknown): FullTournamentRequest<S> {
  const { version, seed, seats, ...given } = parse(tournamentRequestSchema(game), document);
  const players = named(given.players);
  refuseAny(repeatedIds(players, "/players"));
  const config = game.settle(given.config, players, seats);

  const affordable = Math.floor(DEFAULT_WORK_BUDGET / roundWork(game, config, players, seats));
  const rounds = given.rounds ?? Math.max(1, Math.min(DEFAULT_ROUNDS, affordable));
  const tables = tableCount(players.length, seats);
  const most = Math.floor(LIMITS.battles / tables);
  if (rounds > most) {
    refuse(
      "/rounds",
      `Expected at most ${grouped(most)}, but got ${grouped(rounds)}. A round here is ${counted(tables, "battle")}, and the limit is ${grouped(LIMITS.battles)} battles.`,
    );
  }
  return withinSizeLimit({ version, game: game.name, seed: seeded(seed), rounds, seats, players, config });
}
