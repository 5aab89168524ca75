/** What holds for every feature, in every game. */

import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { exampleRequest } from "../../src/domain/replay.ts";
import { tournamentResultSchema } from "../../src/domain/tournament-result.ts";
import { battle, tournament } from "../../src/index.ts";
import { problemsOf } from "../support/problems.ts";
import { inShards, MIRROR_16, seeds } from "./support.ts";

const bands = { seatScore: [0.2, 0.6], playerScore: [0.2, 0.6], drawRate: [0, 0.2] };
const itemPatch = { ban: ["Heavy Mace"], add: [{ name: "Long Pike", slot: "hand", attack: 12 }] };
const rivals = (bots) => bots.map((bot, at) => ({ name: `Rival ${at}`, bot }));
const castles = {
  game: "castles",
  rounds: 40,
  players: rivals(["greedy", "random", "greedy", "random", "greedy"]),
  bands,
};
const castlesPatch = { config: { castlesToWin: 3 }, players: { "Rival 1": { bot: "greedy" } } };
const soccer = {
  game: "soccer",
  rounds: 6,
  players: rivals(["striker", "chaser", "keeper"]),
  config: { pointsToWin: 1 },
  bands,
};
const soccerPatch = { config: { goalWidth: 400 }, players: { "Rival 1": { speed: 400 } } };

const REQUESTS = {
  "gear with everything": {
    rounds: 300,
    effects: true,
    bands,
    patch: { ban: ["Limp Leek"], players: { "Granny Flint": { attack: 9 } } },
  },
  "a patched gear mirror": { ...MIRROR_16, rounds: 2000, patch: { ...itemPatch, players: { Mirror: { attack: 1 } } } },
  "a gear knockout": {
    rounds: 500,
    schedule: "knockout",
    effects: true,
    precision: 0.05,
    patch: { config: { poolSize: 6 } },
  },
  "exact gear": { ...MIRROR_16, rounds: "exact", bands, patch: { ...itemPatch, ban: ["Heavy Mace", "Woolly Hat"] } },
  "exact gear with several bots": {
    rounds: "exact",
    players: rivals(["classic", "power"]),
    config: { ...MIRROR_16.config, poolSize: 4 },
  },
  ...Object.fromEntries(
    [2, 3, 4].flatMap((seats) => [
      [`castles for ${seats}`, { ...castles, seats, patch: castlesPatch, precision: 0.2 }],
      [`a castles knockout for ${seats}`, { ...castles, seats, patch: castlesPatch, schedule: "knockout" }],
    ]),
  ),
  soccer: { ...soccer, patch: soccerPatch, precision: 0.3 },
  "a soccer knockout": { ...soccer, patch: soccerPatch, schedule: "knockout" },
};

describe.each(Object.entries(REQUESTS))("%s", (_, given) => {
  const result = tournament({ ...given, seed: "lab" });

  test("its request gives the same result again, however it is split", () => {
    const size = Math.ceil(result.rounds / 7);
    expect(inShards(result.request, [size, 1, 2 * size])).toEqual(JSON.parse(JSON.stringify(result)));
  });

  test("fits the published schema", () => {
    expect(v.parse(tournamentResultSchema, result)).toEqual(result);
  });

  test("every example replays as what it says it is", () => {
    expect(result.examples.length).toBeGreaterThan(1);
    for (const example of result.examples) {
      const { outcome } = battle(exampleRequest(result.request, example));
      const [own, ...others] = outcome.scores;
      const facts = {
        [`A win for seat ${outcome.winner}`]: true,
        "A draw": outcome.winner === null,
        "A timeout": outcome.reason === "timeout",
        "Seat 0's widest lead": own > Math.max(...others),
        "Seat 0's widest deficit": own < Math.max(...others),
      };
      if (!/longest|shortest/.test(example.about)) expect(facts[example.about], example.about).toBe(true);
    }
  });
});

test("in a knockout of three or four seats, equals in like places have like odds", () => {
  const players = seeds(6).map(() => ({ bot: "random" }));
  const { knockout } = tournament({ game: "castles", seed: 1, seats: 4, rounds: 3000, players, schedule: "knockout" });
  // Entrants 0 and 1 have byes to the final, and the other four play for its last two places.
  for (const { entrant, reaches } of knockout.entrants) {
    expect(Math.abs(reaches[1].estimate - (entrant < 2 ? 1 / 4 : 1 / 8))).toBeLessThan(0.025);
  }
});

const twins = { players: [{ name: "Ada" }, { name: "Ada", attack: 1 }] };

test.each([
  [{ rounds: "all" }, "/rounds", 'or "exact"'],
  [{ schedule: "swiss" }, "/schedule", "knockout"],
  [{ schedule: "knockout", players: [{}] }, "/players", "at least 2"],
  [{ rounds: "exact", schedule: "knockout" }, "/schedule", "sampled"],
  [{ rounds: "exact", precision: 0.01 }, "/precision", "no error"],
  [{ rounds: "exact", effects: true }, "/effects", "sampled"],
  [
    { ...MIRROR_16, rounds: "exact", patch: { ban: ["Woolly Hat"], config: { poolSize: 20 } } },
    "/patch/ban",
    "15 items",
  ],
  [{ game: "castles", rounds: "exact" }, "/rounds", "no list of deals"],
  [{ game: "castles", effects: true }, "/effects", "no items"],
  [{ game: "soccer", bands: { itemEffect: [0, 1] } }, "/bands/itemEffect", "no items"],
  [{ effects: false, bands: { itemEffect: [0, 1] } }, "/effects", "itemEffect"],
  [{ precision: 0 }, "/precision", "0.00001 to 0.5"],
  [{ bands: {} }, "/bands", "at least one"],
  [{ bands: { seatScore: [0.52, 0.48] } }, "/bands/seatScore", "lower end first"],
  [{ bands: { seatScore: [0.48, 52] } }, "/bands/seatScore/1", "0 to 1"],
  [{ bands: { seatscore: [0, 1] } }, "/bands/seatscore", '"seatScore"'],
  [{ patch: { edit: { "Limp Leak": {} } } }, "/patch/edit/Limp Leak", 'Did you mean "Limp Leek"'],
  [{ patch: { edit: { "Limp Leek": { defense: 1 } } } }, "/patch/edit/Limp Leek/defense", "gives no defense"],
  [{ patch: { edit: { "Limp Leek": { atack: 1 } } } }, "/patch/edit/Limp Leek/atack", '"attack"'],
  [{ patch: { add: [{ name: "Cape", slot: "back" }] } }, "/patch/add/0/slot", "Unknown slot"],
  [{ patch: { ban: ["Nothing"] } }, "/patch/ban/0", "Unknown item"],
  [{ patch: { players: { Nobody: {} } } }, "/patch/players/Nobody", "Unknown player"],
  [{ ...twins, patch: { players: { Ada: { attack: 1 } } } }, "/patch/players/Ada", "ambiguous"],
  [{ patch: { config: { order: "snak" } } }, "/patch/config/order", '"snake"'],
  [{ patch: { config: { items: [] } } }, "/patch/config/items", '"edit"'],
  [{ ...MIRROR_16, patch: { config: { poolSize: 17 } } }, "/patch", "at least 17 items"],
  [{ game: "castles", patch: { ban: ["Knight"] } }, "/patch/ban", "no items"],
  [{ game: "soccer", patch: { config: { ballSpeed: 200 } } }, "/patch/config/ballSpeed", "faster"],
])("refusal %#: at the right place, with the cause", (request, pointer, cause) => {
  expect(problemsOf(() => tournament(request))).toEqual([{ pointer, detail: expect.stringContaining(cause) }]);
});
