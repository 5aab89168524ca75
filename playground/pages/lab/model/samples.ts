/** What the lab opens on. Each sample is quick to play and has something wrong with it. */
import type { TournamentRequest } from "../../../../src/documents.ts";
import type { GameName } from "../../../../src/domain/games/index.ts";

/** Changes to the game's defaults, and to a band around the fair seat score. A game needs none. */
export const SAMPLES: { readonly [Name in GameName]?: TournamentRequest<Name> } = {
  gear: { effects: true },
  castles: { seats: 3, players: [{ name: "Aldric" }] },
  soccer: {
    players: [
      { name: "Sprinter", speed: 380, radius: 20 },
      { name: "Giant", speed: 240, radius: 36 },
    ],
    config: { pointsToWin: 1, maxTicks: 3000 },
    bands: { playerScore: [0.4, 0.6] },
  },
};
