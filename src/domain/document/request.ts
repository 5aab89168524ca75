/** The fields that battle and tournament requests share. */
import * as v from "valibot";
import type { Game, Player } from "../game.ts";
import { LIMITS, VERSION } from "../limits.ts";
import { freshSeed } from "../random/seed.ts";
import { grouped, quoted } from "../words.ts";
import { type Problem, refuse } from "./input-error.ts";
import { about, expected, fields, label, name, oneOf, type Schema } from "./schema.ts";

/** A player as a request gives one: the name may be missing. */
export type Entered = Omit<Player, "name"> & { readonly name?: string };

export function commonFields(game: Game) {
  return {
    version: v.optional(v.literal(VERSION, expected(`format version ${VERSION}`)), VERSION),
    game: v.optional(about("The game to play.", v.literal(game.name)), game.name),
    seed: v.optional(about("Decides all chance. Drawn at random when missing.", label(LIMITS.seedLength))),
    config: v.optional(game.schemas.config, {}),
  };
}

export function botSchema(game: Game): Schema<string> {
  return oneOf("bot", Object.keys(game.bots));
}

export function playerSchema(game: Game, bot: Schema<string | null>): Schema<Entered, unknown> {
  return fields({
    id: v.optional(about("A unique handle, for patches.", label(LIMITS.nameLength))),
    name: v.optional(name()),
    ...game.schemas.player,
    bot: v.optional(bot, game.defaultBot),
  });
}

export function named(players: readonly Entered[]): Player[] {
  return players.map((player, index) => {
    const { id, name = `Player ${index + 1}`, ...rest } = player;
    return { ...(id === undefined ? {} : { id }), name, ...rest };
  });
}

export function seeded(seed: string | undefined): string {
  return seed ?? freshSeed();
}

export function repeatedIds(entries: readonly { readonly id?: string }[], at: string): Problem[] {
  const firstUse = new Map<string, number>();
  return entries.flatMap(({ id }, index) => {
    if (id === undefined) return [];
    if (!firstUse.has(id)) {
      firstUse.set(id, index);
      return [];
    }
    const detail = `Expected a unique id, but ${quoted(id)} is also at ${at}/${firstUse.get(id)}.`;
    return [{ pointer: `${at}/${index}/id`, detail }];
  });
}

/** A result's `request` must be fit to send again, so the size limit applies to the filled form. */
export function withinSizeLimit<Request>(request: Request): Request {
  const bytes = new TextEncoder().encode(JSON.stringify(request)).length;
  if (bytes <= LIMITS.requestBytes) return request;
  return refuse(
    "",
    `With its defaults filled in, the request is ${grouped(bytes)} bytes, and the limit is ${grouped(LIMITS.requestBytes)}.`,
  );
}
