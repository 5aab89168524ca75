/** The fields that battle and tournament requests share. */
import * as v from "valibot";
import { refuse } from "./core/errors.ts";
import { opponentEntries } from "./core/fields.ts";
import type { Game, Games, Player } from "./core/game.ts";
import { LIMITS, VERSION } from "./core/limits.ts";
import { freshSeed } from "./core/random.ts";
import {
  about,
  expected,
  isObject,
  label,
  list,
  name,
  oneOf,
  optional,
  parse,
  type Schema,
  strictObject,
} from "./core/schema.ts";
import { formatNumber, quoted } from "./core/text.ts";
import { guessSchema } from "./lab/preview.ts";

const MAX_NOTES = 1000;
const MAX_NOTE_LENGTH = 10_000;

/** A player as a request gives one: the name may be missing. */
export type PlayerEntry = Omit<Player, "name"> & { readonly name?: string };

function revisionSchema({ name, revision }: Game): Schema<string, string | number> {
  const has = revision === undefined ? "has no revision" : `is at revision ${quoted(revision)}`;
  const isCurrent = v.check<string, v.ErrorMessage<v.CheckIssue<string>>>(
    (given) => given === revision,
    ({ input }) => `This is for revision ${quoted(input)} of the rules, and the game ${quoted(name)} ${has}.`,
  );
  return about("For a game that has a `revision`. Any other is refused.", v.pipe(label(LIMITS.nameLength), isCurrent));
}

export function commonFields(game: Game) {
  return {
    version: v.optional(v.literal(VERSION, expected(`format version ${VERSION}`)), VERSION),
    game: optional("The game to play.", v.literal(game.name), game.name),
    revision: v.optional(revisionSchema(game), game.revision),
    seed: optional("Decides all chance. Drawn at random when missing.", label(LIMITS.seedLength)),
    config: v.optional(game.schemas.config, {}),
    guess: guessSchema,
    notes: optional(
      "What was assumed or left out in making the request. Reports show it, and play ignores it.",
      list(label(MAX_NOTE_LENGTH), 0, MAX_NOTES),
    ),
  };
}

/** What a checked request starts with. */
export function headOf({ name, revision }: Pick<Game, "name" | "revision">, seed = freshSeed()) {
  return { version: VERSION, game: name, ...(revision !== undefined && { revision }), seed } as const;
}

/** `more` are the fields that it has beside a player's. */
export function playerSchema(
  game: Game,
  bot: Schema<string | null>,
  more: v.ObjectEntries = {},
): Schema<PlayerEntry, unknown> {
  return strictObject({
    id: optional("A unique handle, for patches.", label(LIMITS.nameLength)),
    name: v.optional(name()),
    ...game.schemas.player,
    bot: v.optional(bot, game.defaultBot),
    ...more,
  });
}

export function opponentSchema(game: Game, bot: Schema<string | null>): Schema<PlayerEntry, unknown> {
  return playerSchema(game, bot, opponentEntries(game.fields));
}

export function withNames(players: readonly PlayerEntry[], noun = "Player"): Player[] {
  return players.map((player, index) => {
    const { id, name = `${noun} ${index + 1}`, ...rest } = player;
    return { ...(id === undefined ? {} : { id }), name, ...rest };
  });
}

/** A result's `request` must be fit to send again, so the size limit applies to the filled form. */
export function withinSizeLimit<Request>(request: Request): Request {
  const bytes = new TextEncoder().encode(JSON.stringify(request)).length;
  if (bytes <= LIMITS.requestBytes) return request;
  return refuse(
    "",
    `With its defaults filled in, the request is ${formatNumber(bytes)} bytes, and the limit is ${formatNumber(LIMITS.requestBytes)}.`,
  );
}

/** The game that a request asks for, which decides how the rest of it is read. */
export function gameOf(games: Games, request: unknown): Game {
  const given = parse(v.custom<Record<string, unknown>>(isObject, expected("a request object")), request);
  const names = games.map((game) => game.name);
  const game = games[names.indexOf(parse(v.optional(oneOf("game", names), names[0]), given.game, "/game"))];
  return game.specialize?.(given.config) ?? game;
}
