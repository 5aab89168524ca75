/** Weights, sweeps and peers: what they cost against their charge, and whether their intervals hold on a duel. */
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { check, rate, referenceRate } from "../measure.ts";

const WORK = 4e6;
const SEEDS = 400;

const reference = await referenceRate();
const planOf = (request: object) => planTournament(BUILT_IN_GAMES, { seed: "advice", ...request });

function resultOf(request: object, rounds: number) {
  // One round short of the end, where no remedies are tried.
  const plan = planOf({ ...request, rounds: rounds + 1 });
  return plan.result(plan.play(0, rounds));
}

const crowd = Array.from({ length: 64 }, (_, attack) => ({ attack }));
const QUESTIONS: Record<string, object> = {
  "Weights, gear mirror": { players: [{}], weights: true },
  "Weights, gear, six entrants": { weights: true },
  "Weights, duel, six classes": { game: "duel", weights: true },
  "Sweep of 8, gear mirror": { players: [{}], sweep: { field: "attack", values: [0, 1, 2, 3, 4, 5, 6, 7] } },
  "Sweep of 4, gear, 64 entrants": { players: crowd, sweep: { field: "poolSize", values: [4, 8, 12, 16] } },
  "Sweep of 4, duel": { game: "duel", sweep: { field: "hp", values: [40, 80, 120, 160] } },
};
for (const [label, request] of Object.entries(QUESTIONS)) {
  const { workPerRound } = planOf(request);
  const rounds = Math.ceil(WORK / workPerRound);
  const done = await rate(() => resultOf(request, rounds).rounds * workPerRound, 2);
  check(`${label}: time against its charge`, reference / done, "times", { atMost: 2 });
}

const items = Array.from({ length: 1000 }, (_, at) => ({
  name: `Boot ${at}`,
  slot: "foot",
  attack: at % 31,
  defense: at % 37,
  tags: { price: at },
}));
const priced = planOf({ players: [{}], config: { items }, cost: "price", rounds: 20_001 });
const tally = priced.play(0, 20_000);
const judgements = await rate(() => Math.sign(priced.result(tally).peers?.length ?? 0), 2);
check("Judging 1,000 items by their peers, in units of work", reference / judgements, "battles", { atMost: 2e6 });

// The truth comes from long runs of the changed game that ask for no weights and no sweep.
const duel = {
  game: "duel",
  players: [{}],
  config: { stats: { hp: 40, atk: 8 }, order: { ties: "seat" }, damage: "a.atk + 1d8" },
};
const stronger = resultOf({ ...duel, players: [{ atk: 9 }, {}] }, 2e6).standings[0].score.estimate - 0.5;
const tougher = resultOf({ ...duel, players: [{ hp: 60 }] }, 2e6).seats[0].score.estimate;
const runs = Array.from({ length: SEEDS }, (_, seed) =>
  resultOf({ ...duel, seed, weights: true, sweep: { field: "hp", values: [60] } }, 1000),
);
const COVERAGE = [
  ["weight", stronger, runs.map(({ weights }) => weights?.find(({ stat }) => stat === "atk")?.score)],
  ["sweep", tougher, runs.map(({ sweep }) => sweep?.points[0].seats[0].score)],
] as const;
for (const [name, truth, intervals] of COVERAGE) {
  const covered = intervals.filter((each) => each && each.low <= truth && truth <= each.high).length;
  check(`A duel's ${name} interval covers the truth, of ${SEEDS} seeds`, (100 * covered) / SEEDS, "%", {
    atLeast: 93,
    atMost: 99,
  });
}
