/** What the lab opens on. Each sample is quick to play and has a fault that one request's tuning mends. */

import type { Values } from "./values.ts";

/** Changes to a built-in game's defaults, to a band around the fair seat score, and to measuring its items. A game needs none. */
export const SAMPLES: ReadonlyMap<string, Values> = new Map(
  Object.entries({
    duel: { effects: false, bands: { playerScore: [0.48, 0.52] } },
    castles: {
      seats: 2,
      players: [{ name: "Aldric" }],
      config: { knightStrength: 3 },
      bands: { seatScore: [0.47, 0.53] },
    },
    soccer: {
      players: [
        { name: "Sprinter", speed: 360, radius: 24 },
        { name: "Giant", speed: 240, radius: 32 },
      ],
      config: { pointsToWin: 1, maxTicks: 3000 },
      bands: { playerScore: [0.4, 0.6] },
    },
  }),
);
