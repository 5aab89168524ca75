import * as v from "valibot";
import { refuse } from "./core/errors.ts";
import type { Game, GameTypes } from "./core/game.ts";
import { LIMITS } from "./core/limits.ts";
import { about, botSchema, expected, integer, list, optional, parse, strictObject } from "./core/schema.ts";
import { formatList } from "./core/text.ts";
import { resolvedConfig } from "./lab/patch.ts";
import { type FullRequest, patchSchema } from "./lab/request.ts";
import { commonFields, headOf, opponentSchema, playerSchema, withinSizeLimit, withNames } from "./request.ts";

/** A battle request with every default filled in. */
export interface FullBattleRequest<S extends GameTypes = GameTypes> extends FullRequest<S> {
  readonly round: number;
  readonly moves: readonly S["entry"][];
  readonly upTo?: number;
}

export function battleRequestSchema(game: Game) {
  const bot = about("`null` seats a person.", v.nullable(botSchema(game)));
  const players = list(playerSchema(game, bot), 0, LIMITS.entrants);
  const seated = (): object[] =>
    Array.from({ length: game.seats[0] }, (_, seat) => game.roster[seat % game.roster.length]);
  const moves = v.array(game.schemas.entry, expected("a list of moves"));
  return strictObject({
    ...commonFields(game),
    round: optional("Which of the seed's deals to play.", integer(0, Number.MAX_SAFE_INTEGER), 0),
    players: optional("By seat.", players, seated),
    opponents: optional(
      "One of a gauntlet's opponents, who takes seat 1 against one player.",
      list(opponentSchema(game, bot), 1, 1),
    ),
    patch: optional("A tournament's patch. Players that it names need not be seated.", patchSchema),
    moves: optional("Played first. Bots then play on.", moves, () => []),
    upTo: optional(
      "Looks back: the result is the position after this many entries of its `moves`.",
      integer(0, Number.MAX_SAFE_INTEGER),
    ),
  });
}

export function readBattleRequest<S extends GameTypes>(game: Game<S>, document: unknown): FullBattleRequest<S> {
  const { seed, round, patch, moves, upTo, ...given } = parse(battleRequestSchema(game), document);
  const opponents = given.opponents && withNames(given.opponents, "Opponent");
  const isDefault = (document as { players?: unknown }).players === undefined;
  const players = withNames(opponents && isDefault ? given.players.slice(0, 1) : given.players);
  const seats = players.length + (opponents?.length ?? 0);
  if (opponents && seats !== 2)
    refuse("/players", `Expected 1 player to meet the opponent, but got ${players.length}.`);
  if (!game.seats.includes(seats)) {
    refuse("/players", `Expected ${formatList(game.seats.map(String), "or")} players, but got ${seats}.`);
  }
  const config = resolvedConfig(game, { players, opponents, config: given.config }, seats);
  return withinSizeLimit({
    ...headOf(game, seed),
    round,
    players,
    ...(opponents && { opponents }),
    config,
    ...(patch && { patch }),
    moves,
    ...(upTo !== undefined && { upTo }),
  });
}
