import { defineGame } from "evenmatch";

/** Players take one to three stones in turn, and whoever takes the last one wins. */
export default defineGame({
  name: "nim",
  // Change this with the rules, so that a running job never mixes two versions of them.
  revision: 1,
  options: { stones: { default: 21, min: 1, max: 200, integer: true } },
  start: ({ config }) => ({ stones: config.stones, seat: 0 }),
  legal: ({ stones }) => [1, 2, 3].filter((take) => take <= stones),
  step: ({ stones, seat }, take) => ({ stones: stones - take, seat: 1 - seat }),
  outcome: ({ stones, seat }) => (stones === 0 ? { winner: 1 - seat } : null),
});
