/** Seeded requests for the search in suites/limits.ts. To search another game, add its shapes to `GAMES`. */
import { Stream, seedKey } from "../../src/domain/core/random.ts";
import { duelShape } from "./duel.ts";
import { gearShape } from "./gear.ts";
import { listOf, type Shape, sometimes } from "./lots.ts";
import { partyShape } from "./party.ts";

export const GAMES: Readonly<Record<string, (stream: Stream) => Shape>> = {
  gear: gearShape,
  duel: duelShape,
  party: partyShape,
};

export type Route = "battles" | "tournaments" | "plans" | "tunings" | "builds";

const ROUTES: readonly Route[] = ["battles", "plans", "tunings", ...listOf(5, (): Route => "tournaments")];

const metricsOf = (count: number): object =>
  Object.fromEntries(listOf(count, (metric) => [`m${metric}`, `turn * ${metric + 1}.37`]));

/** Most are within the limits, and the rest must be refused quickly. */
export function requestAt(game: string, seed: string, index: number): [Route, object] {
  const stream = new Stream().enter(seedKey(seed), index).open(0, 0);
  const { request, stat } = GAMES[game](stream);
  if (game !== "gear" && index % 4 === 1)
    Object.assign(Object(request.config), { metrics: metricsOf([1, 2, 16][index % 3]) });
  const { players, config, rounds } = request;
  const drawn = stream.pick(ROUTES);
  const route = drawn === "tournaments" && game !== "gear" && index % 5 === 0 ? "builds" : drawn;
  if (route === "battles") return [route, { game, seed: index, players: [players[0], players.at(-1)], config }];
  if (rounds === "exact" && route !== "tunings") return [route, { ...request, seed: index }];

  const half = players.length >> 1;
  const schedule = stream.pick([
    {},
    {},
    { schedule: "knockout" },
    { players: players.slice(half), opponents: players.slice(0, half) },
  ]);
  const tournament = { ...request, seed: index, rounds: 1, ...(half > 0 && schedule) };
  if (route === "builds") {
    const vary = game === "party" ? stream.pick([["gear"], ["units"], ["units", "gear"]]) : undefined;
    const few = { players: players.slice(0, stream.pick([1, 1, 3, players.length])) };
    return [route, { ...tournament, ...few, builds: { vary, repeats: sometimes(stream, 2) } }];
  }
  if (route === "tunings") {
    const bands = stream.pick([{ playerScore: [0.45, 0.55] }, { seatScore: [0.49, 0.51] }, { itemEffect: [0, 0.01] }]);
    return [route, { ...tournament, patch: undefined, bands }];
  }
  const sweep = { field: stat, values: listOf(stream.pick([3, 32]), (value) => 10 + value) };
  return [
    route,
    { ...tournament, ...(sometimes(stream, 4) && { weights: true }), ...(sometimes(stream, 4) && { sweep }) },
  ];
}
