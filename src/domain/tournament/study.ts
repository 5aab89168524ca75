/** What a request asks to be played, and what that costs. */
import { patchedSetup } from "../balance/patch.ts";
import type { Field, Game, Setup } from "../game.ts";
import { seedKey } from "../random/stream.ts";
import { bracketBattles } from "./bracket.ts";
import type { FullTournamentRequest } from "./request.ts";
import { tableCount } from "./schedule.ts";
import { knockoutWork, roundWork } from "./work.ts";

/** Pairing two versions' rounds costs this much for each battle and for each entrant. */
const PAIRING_WORK = 0.25;

export interface Study {
  readonly game: Game;
  readonly request: FullTournamentRequest;
  /** The version that the figures describe: with a patch, the patched one. */
  readonly field: Field;
  /** With a patch, the version without it. */
  readonly original?: Field;
}

export function fieldOf(request: FullTournamentRequest, { config, players }: Setup = request): Field {
  return { key: seedKey(request.seed), config, entrants: players, seats: request.seats };
}

export function studyOf(game: Game, request: FullTournamentRequest): Study {
  if (!request.patch) return { game, request, field: fieldOf(request) };
  const patched = patchedSetup(game, request, request.patch, request.seats);
  return { game, request, field: fieldOf(request, patched), original: fieldOf(request) };
}

export function versionsOf({ field, original }: Study): Field[] {
  return original ? [field, original] : [field];
}

/** The battles in a round of one version. */
function tablesOf({ schedule, players, seats }: FullTournamentRequest, entrants = players.length): number {
  return schedule === "knockout" ? bracketBattles(entrants, seats) : tableCount(entrants, seats);
}

export function battlesARound({ request }: Study): number {
  return tablesOf(request);
}

/** The most rounds that will be played. */
export function roundsOf({ game, request, field }: Study): number {
  return request.rounds === "exact" ? Number(game.lab?.exact.deals(field.config)) : request.rounds;
}

/** What a round costs with the first `count` entrants, counted in classic gear battles. */
export function studyWork(study: Study, count = study.field.entrants.length): number {
  const { game, request, original } = study;
  const versions = versionsOf(study).map((field) => ({ ...field, entrants: field.entrants.slice(0, count) }));
  const playing = versions.map((field) => {
    if (request.rounds === "exact" && game.lab) {
      const { deals, work } = game.lab.exact;
      return (work(field) * Number(deals(field.config))) / Number(deals(study.field.config));
    }
    return request.schedule === "knockout" ? knockoutWork(game, field) : roundWork(game, field);
  });
  const pairing = original ? PAIRING_WORK * (tablesOf(request, count) + count) : 0;
  const effects = request.effects && game.lab ? game.lab.effects.work(versions[0]) : 0;
  return playing.reduce((sum, work) => sum + work, pairing + effects);
}
