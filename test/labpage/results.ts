import { tournament } from "../../src/index.ts";

export const MARKUP = `<img src=x onerror="alert(1)"></title>'`;

/** A result with every section but the bracket, and markup in every text that a user gives. */
export function fullResult() {
  const items = Array.from({ length: 12 }, (_, attack) => ({ name: `${MARKUP}${attack}`, slot: MARKUP, attack }));
  return tournament({
    seed: MARKUP,
    rounds: 200,
    players: [MARKUP, "Bo", "Bo"].map((name, defense) => ({ name, defense })),
    config: { items, slots: { [MARKUP]: { capacity: 5 } } },
    patch: { edit: { [`${MARKUP}11`]: { attack: 30 } } },
    effects: true,
    bands: { seatScore: [0.48, 0.52], playerScore: [0.1, 0.9], itemEffect: [-0.05, 0.05] },
  });
}

export function largestResult() {
  const players = Array.from({ length: 256 }, (_, at) => ({
    name: `Hero ${at}`,
    attack: (at * 7) % 13,
    defense: at % 11,
  }));
  const items = Array.from({ length: 1000 }, (_, at) => ({
    name: `Boot ${at}`,
    slot: "foot",
    attack: at % 9,
    defense: at % 7,
  }));
  return tournament({ seed: "large", rounds: 40, players, config: { items }, effects: true });
}
