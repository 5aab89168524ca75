import { planBattle } from "../../domain/battle-plan.ts";
import type { Games } from "../../domain/core/game.ts";
import { isObject } from "../../domain/core/schema.ts";
import { pluralize, printable, quoted, said } from "../../domain/core/text.ts";
import { guessFindings, standingGuess } from "../../domain/lab/preview.ts";
import { labFields } from "../../domain/lab/request.ts";
import { exampleRequest } from "../../domain/replay.ts";
import { UsageError, withSeedTold } from "../failure.ts";
import { inputFrom, type RequestFlags } from "../request.ts";
import { print, printJson } from "../terminal/streams.ts";

/** A request with one of these is a tournament's. */
const TOURNAMENT_FIELDS = [
  "rounds",
  "seats",
  "schedule",
  ...Object.keys(labFields).filter((field) => field !== "patch"),
];

interface BattleFlags extends RequestFlags {
  readonly round?: number;
  readonly seating?: number[];
  readonly json?: boolean;
}

async function replayOf(games: Games, tournament: unknown, round: number, given?: number[]): Promise<unknown> {
  const { planTournament } = await import("../../domain/tournament-plan.ts");
  const { request } = planTournament(games, tournament);
  const { players, opponents = [], seats } = request;
  const [last, lastOpponent] = [players.length - 1, players.length + opponents.length - 1];
  const isGauntlet = opponents.length > 0;
  const seating =
    given ?? Array.from({ length: seats }, (_, seat) => (isGauntlet ? seat * players.length : seat % players.length));
  const fits = (index: number, seat: number): boolean =>
    isGauntlet && seat === 1 ? index > last && index <= lastOpponent : index <= last;
  if (seating.length !== seats || !seating.every(fits)) {
    const wanted = isGauntlet
      ? `a player from 0 to ${last} and then an opponent from ${last + 1} to ${lastOpponent}`
      : `${pluralize(seats, "index", "indexes")} from 0 to ${last}`;
    throw new UsageError(`--seating: Expected ${wanted}, but got ${seating.join(",")}.`);
  }
  return exampleRequest(request, { round, seating });
}

export async function battle(games: Games, file: string | undefined, flags: BattleFlags): Promise<void> {
  const { round, seating, json } = flags;
  const { document } = await inputFrom(games, file, flags);
  const { players = [], opponents, config, guess } = Object(document);
  const isTournament =
    isObject(document) &&
    !("moves" in document && Array.isArray(document.moves)) &&
    (TOURNAMENT_FIELDS.some((field) => field in document) ||
      guess !== undefined ||
      (document.notes !== undefined && players.length + (opponents?.length ?? 0) !== 2));
  const single = isObject(document) && round !== undefined ? { ...document, round } : document;
  const replay = seating || isTournament ? await replayOf(games, document, round ?? 0, seating) : undefined;
  const plan = planBattle(games, replay ?? single);
  const result = withSeedTold(plan.request.seed, plan.play);
  if (json) return printJson(result);

  const { request, transcript, outcome } = result;
  const standing = standingGuess(guess, config);
  const opening = standing ? [...guessFindings(standing).slice(0, -1), ""] : [];
  const pause = said(
    !outcome && 'A person is to move. --json lists the legal moves, and the request takes them in "moves".',
  );
  const lines = [...opening, ...transcript].map(printable);
  return print([...lines, "", ...pause, `Seed ${quoted(request.seed)}, round ${request.round}.`].join("\n"));
}
