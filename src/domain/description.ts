/** All that a program without a game's code can know of it. `/v1/games` serves this. */
import * as v from "valibot";
import type { GameFields } from "./core/fields.ts";
import type { Game, Games } from "./core/game.ts";
import { about, parse } from "./core/schema.ts";
import { MAX_ENDINGS, MAX_SEATS } from "./core/tally.ts";
import { quoted } from "./core/text.ts";

export const gameSchema = v.object({
  name: about("The value of `game` in a request.", v.string()),
  title: v.string(),
  seats: about("The numbers of players that can share a battle, the default first.", v.array(v.number())),
  bots: v.array(v.object({ name: v.string(), about: v.string() })),
  defaults: v.object({
    bot: v.string(),
    players: about("A tournament's entrants. A battle seats the first of them.", v.array(v.looseObject({}))),
    config: v.looseObject({}),
  }),
  limits: about("This game's own limits.", v.record(v.string(), v.number())),
  fields: about("Its `options`, and the stats of a `player` and of an `item`, each by name.", v.unknown()),
  exact: about('Whether it takes `"rounds": "exact"`.', v.boolean()),
});

export interface GameDescription extends Omit<v.InferOutput<typeof gameSchema>, "fields"> {
  readonly fields: GameFields;
}

export function describeGame(game: Game): GameDescription {
  return {
    name: game.name,
    title: game.title,
    seats: [...game.seats],
    bots: Object.entries(game.bots).map(([name, bot]) => ({ name, about: bot.about })),
    defaults: {
      bot: game.defaultBot,
      players: game.roster.map((player) => ({ ...player })),
      config: { ...parse(game.schemas.config, {}) },
    },
    limits: { ...game.limits, ...(game.items && { items: game.items.max }) },
    fields: game.fields,
    exact: game.exact !== undefined,
  };
}

/** Refuses games that requests could not tell apart, or whose battles a tally has no room for. */
export function checkGames(games: Games): void {
  games.forEach(({ name, seats, endings }, index) => {
    const fault =
      (games.findIndex((other) => other.name === name) < index && "has the name of another game") ||
      (seats.some((count) => count < 2 || count > MAX_SEATS) && `must have 2 to ${MAX_SEATS} seats`) ||
      (endings.length > MAX_ENDINGS && `may have at most ${MAX_ENDINGS} endings`);
    if (fault) throw new TypeError(`The game ${quoted(name)} ${fault}.`);
  });
}
