/** All that a program without a game's code can know of it. `/v1/games` serves this. */
import * as v from "valibot";
import type { Fields, GameFields } from "./core/fields.ts";
import type { Game, Games } from "./core/game.ts";
import { ITEMS } from "./core/lists.ts";
import { about, optional, parse } from "./core/schema.ts";
import { MAX_ENDINGS, MAX_SEATS } from "./core/tally.ts";
import { quoted } from "./core/text.ts";

export const gameSchema = v.object({
  name: about("The value of `game` in a request.", v.string()),
  title: v.string(),
  seats: about("The numbers of players that can share a battle, the default first.", v.array(v.number())),
  cooperative: optional("Whether all the seats win or lose together.", v.boolean()),
  teams: optional(
    'Its fixed teams, or "dealt" where each battle makes its own.',
    v.union([v.array(v.object({ name: v.string(), seats: v.array(v.number()) })), v.literal("dealt")]),
  ),
  bots: v.array(v.object({ name: v.string(), about: v.string() })),
  defaults: v.object({
    bot: v.string(),
    players: about("A tournament's entrants. A battle seats the first of them.", v.array(v.looseObject({}))),
    config: v.looseObject({}),
  }),
  limits: about("This game's own limits.", v.record(v.string(), v.number())),
  fields: about("Its `options`, the stats of a `player` and of an `item`, and its `lists`, each by name.", v.unknown()),
  moves: about("Whether its players have choices, so that a person can take a seat.", v.boolean()),
  search: about("Whether a bot can search it, so that it takes `ladder`, `moves` and `drama`.", v.boolean()),
  builds: about(
    "What a search for builds can vary, beside a player's fields that have `choices`.",
    v.array(v.string()),
  ),
  declaresStats: about("Whether its stats and options come from the request.", v.boolean()),
  exact: about('Whether it takes `"rounds": "exact"`.', v.boolean()),
});

export interface GameDescription extends Omit<v.InferOutput<typeof gameSchema>, "fields"> {
  readonly fields: GameFields & { readonly item?: Fields };
}

export function describeGame(game: Game): GameDescription {
  const { cooperative, teams } = game;
  const items = game.fields.lists?.[ITEMS];
  return {
    name: game.name,
    title: game.title,
    seats: [...game.seats],
    ...(cooperative && { cooperative }),
    ...(teams && { teams: teams === "dealt" ? teams : teams.map(({ name, seats }) => ({ name, seats: [...seats] })) }),
    bots: Object.entries(game.bots).map(([name, bot]) => ({ name, about: bot.about })),
    defaults: {
      bot: game.defaultBot,
      players: game.roster.map((player) => ({ ...player })),
      config: { ...parse(game.schemas.config, {}) },
    },
    limits: { ...game.limits, ...(items && { items: items.max }) },
    fields: { ...game.fields, ...(items && { item: items.fields }) },
    ...game.abilities,
    builds: [...(game.outfitter?.varies ?? [])],
  };
}

/** Refuses games that requests could not tell apart, or whose battles a tally has no room for. */
export function checkGames(games: Games): void {
  games.forEach(({ name, seats, endings }, index) => {
    const fault =
      (games.findIndex((other) => other.name === name) < index && "has the name of another game") ||
      (seats.some((count) => count < 1 || count > MAX_SEATS) && `must have 1 to ${MAX_SEATS} seats`) ||
      (endings.length > MAX_ENDINGS && `may have at most ${MAX_ENDINGS} endings`);
    if (fault) throw new TypeError(`The game ${quoted(name)} ${fault}.`);
  });
}
