import * as v from "valibot";
import type { Game } from "../../src/domain/core/game.ts";
import { LIMITS, VERSION } from "../../src/domain/core/limits.ts";
import { about, parse } from "../../src/domain/core/schema.ts";
import { GAMES } from "../../src/domain/games/index.ts";

const JOB_ACCESS = ["open", "token", "none"] as const;

const limits = v.record(v.string(), v.number());

const gameSchema = v.object({
  name: about("The value of `game` in a request.", v.string()),
  title: v.string(),
  seats: about("The numbers of players that can share a battle, the default first.", v.array(v.number())),
  bots: v.array(v.object({ name: v.string(), about: v.string() })),
  defaults: v.object({
    bot: v.string(),
    players: about("A tournament's entrants. A battle seats the first of them.", v.array(v.looseObject({}))),
    config: v.looseObject({}),
  }),
  limits: about("This game's own limits.", limits),
});

export const gamesSchema = v.object({
  version: v.literal(VERSION),
  games: v.array(gameSchema),
  limits: about("The limits of every game, and this server's `workBudget`.", limits),
  jobs: about("Whether starting a job here is open, takes a token, or is not possible.", v.picklist(JOB_ACCESS)),
});

type Games = v.InferOutput<typeof gamesSchema>;

function described(game: Game): v.InferOutput<typeof gameSchema> {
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
    limits: game.limits,
  };
}

export function listGames(workBudget: number, jobs: Games["jobs"]): Games {
  return { version: VERSION, games: Object.values(GAMES).map(described), limits: { ...LIMITS, workBudget }, jobs };
}
