/** A user's project, by file name. Its game has two files, three seats, items, hidden cards, a bot and metrics. */
import { readFileSync } from "node:fs";

const example = (path: string) => readFileSync(new URL(`../../examples/${path}`, import.meta.url), "utf8");

const RACE = `
import { defineGame } from "evenmatch";
import { stride } from "./dice.ts";

export default defineGame({
  name: "race",
  revision: 3,
  seats: [3, 2],
  options: { track: { default: 12, min: 4, max: 40, integer: true }, ground: { default: "dry", choices: ["dry", "wet"] } },
  player: { luck: 0 },
  items: { fields: { pace: 1 }, defaults: [{ name: "Mule" }, { name: "Pony", pace: 2 }, { name: "Horse", pace: 3 }, { name: "Ox" }] },
  start: ({ config, players, random }) => ({
    places: players.map(() => 0),
    mounts: random.shuffle(config.items).slice(0, players.length).map((item) => config.items.indexOf(item)),
    turns: 0,
  }),
  legal: () => [{ gait: "walk" }, { gait: "gallop" }],
  step(state, { gait }, { config, players, seat, random }) {
    const gain = players[seat].luck + (gait === "walk" ? config.items[state.mounts[seat]].pace : stride(random, config.ground));
    return { ...state, places: state.places.with(seat, state.places[seat] + gain), turns: state.turns + 1 };
  },
  outcome: ({ places, mounts, turns }, { config, seat }) =>
    places[seat] < config.track ? null : { winner: seat, scores: places, metrics: { turns }, used: mounts.map((mount) => [mount]) },
  resample: (state, { config, seat, random }) => ({
    ...state,
    mounts: state.mounts.map((mount, each) => (each === seat ? mount : random.int(0, config.items.length - 1))),
  }),
  bots: { bold: (_state, legal) => legal[1] },
});
`;

const DICE = `
import type { Random } from "evenmatch";

export const stride = (random: Random, ground: "dry" | "wet"): number => random.int(0, ground === "dry" ? 5 : 3);
`;

const REQUEST = {
  game: "race",
  seed: "own",
  rounds: 300,
  effects: true,
  players: [{ bot: "mcts", playouts: 5 }, { bot: "bold" }, { luck: 0.5 }],
  patch: { ban: ["Ox"], add: [{ name: "Camel", pace: 2 }], config: { ground: "wet" } },
};

const LIBRARY = `
import { createEvenmatch } from "evenmatch";
import race from "./race.ts";

console.log(JSON.stringify(createEvenmatch({ games: [race] }).tournament(${JSON.stringify(REQUEST)})));
`;

const TYPES = `
import { type BattleResult, createEvenmatch, defineGame } from "evenmatch";
import "./library.ts";
import "./worker.ts";
import pig from "./pig.ts";
import race from "./race.ts";

const { battle, tournament, tune } = createEvenmatch({ games: [race, pig] });
const result: BattleResult<typeof race> = battle({ game: "race", config: { ground: "wet" }, moves: [{ gait: "walk" }] });
const place: number = result.state.places[0] + result.request.config.items[0].pace;
const headStart: number = tune({ game: "pig", players: [{ holdAt: place }] }).tuned.config.headStart;
const worn: string = battle().state.players[0].gear[0].name;
// @ts-expect-error There is no such game.
tournament({ game: "chess" });
// @ts-expect-error An option of the other game.
tournament({ game: "race", config: { goal: 50 } });
// @ts-expect-error Not one of the choices.
tournament({ game: "race", config: { ground: "icy" } });
// @ts-expect-error A move is an object.
battle({ game: "race", moves: ["walk"] });
// @ts-expect-error The state has no such field.
result.state.laps;

defineGame({
  name: "wrong",
  options: { stones: 5 },
  // @ts-expect-error There is no such option.
  start: ({ config }) => ({ stones: config.stones, piles: config.piles }),
  legal: () => [1],
  // @ts-expect-error A move is a number.
  step: (state, take) => ({ ...state, stones: take.length }),
  outcome: () => null,
});
`;

export const OWN_PROJECT = {
  "race.ts": RACE,
  "dice.ts": DICE,
  "request.json": JSON.stringify(REQUEST),
  "library.ts": LIBRARY,
  "types.ts": TYPES,
  "pig.ts": example("games/pig.ts"),
  "adapted.ts": example("games/tic-tac-toe-boardgame.ts"),
  "worker.ts": example("worker/worker.ts").replaceAll("nim", "race"),
  "wrangler.toml": example("worker/wrangler.toml"),
};
