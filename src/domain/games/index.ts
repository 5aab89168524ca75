/** The registry: the one place in the domain that names the games. */
import * as v from "valibot";
import type { Game } from "../core/game.ts";
import { expected, isObject, oneOf, parse } from "../core/schema.ts";
import { castles } from "./castles/index.ts";
import { gear } from "./gear/index.ts";
import { soccer } from "./soccer/index.ts";

const REGISTRY = { gear, castles, soccer };

export type Registry = typeof REGISTRY;
export type GameName = keyof Registry;

export const GAMES: Readonly<Record<GameName, Game>> = REGISTRY;

const DEFAULT_GAME = "gear" satisfies GameName;
export type DefaultGame = typeof DEFAULT_GAME;

const gameName = v.optional(oneOf("game", Object.keys(GAMES) as GameName[]), DEFAULT_GAME);

/** The game that a request asks for, which decides how the rest of it is read. */
export function gameOf(request: unknown): Game {
  const { game } = parse(v.custom<Record<string, unknown>>(isObject, expected("a request object")), request);
  return GAMES[parse(gameName, game, "/game")];
}
