import { createEvenmatch, defineGame } from "../../src/index.ts";

/** The library's three functions, with the game and a seed filled in. */
export function labOf(game) {
  const evenmatch = createEvenmatch({ games: [game] });
  const filled = (request) => ({ game: game.name, seed: "own", ...request });
  return {
    battle: (request = {}) => evenmatch.battle(filled(request)),
    tournament: (request = {}) => evenmatch.tournament(filled(request)),
    tune: (request, options?) => evenmatch.tune(filled(request), options),
  };
}

export const NIM = {
  name: "nim",
  options: { stones: { default: 21, min: 1, integer: true } },
  start: ({ config }) => ({ stones: config.stones }),
  legal: ({ stones }) => [1, 2, 3].filter((take) => take <= stones),
  step: ({ stones }, take) => ({ stones: stones - take }),
  outcome: ({ stones }, { seat }) => (stones === 0 ? { winner: seat } : null),
};

export const nimWith = (changes) => labOf(defineGame({ ...NIM, ...changes }));

export const simulation = (play, rest = {}) => labOf(defineGame({ name: "sim", play, ...rest }));

/** How many standard errors a share of `count` trials lies from the chance that it should have. */
export function errorsFrom(chance: number, share: number, count: number) {
  return Math.abs(share - chance) / Math.sqrt((chance * (1 - chance)) / count);
}
