import { readFileSync } from "node:fs";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { type TournamentRequest, tournament, tune } from "../../src/index.ts";
import { check, figure, MIRROR_30, rate, referenceRate } from "../measure.ts";

const MIRROR_16: TournamentRequest = JSON.parse(readFileSync("test/cases/mirror-16.json", "utf8"));

function roundsASecond(changes: TournamentRequest, runs = 3): Promise<number> {
  return rate(() => tournament({ ...MIRROR_30, ...changes }).rounds, runs);
}

const plain = await referenceRate();
const exact = await roundsASecond({ rounds: "exact" }, 2);
figure("Exact mode, all 30,045,015 deals of 30 items", exact, "deals/s");
check("Exact mode's time, against as many of the reference's battles", plain / exact, "times", { atMost: 3 });

const FEATURES: Record<string, TournamentRequest> = {
  "The six default entrants": { rounds: 300_000, players: undefined, config: undefined },
  "A patch of one stat": { rounds: 1_000_000, patch: { edit: { "Blazing Axe": { attack: 8 } } } },
  "A patch that bans an item": { rounds: 1_000_000, patch: { ban: ["Blazing Axe"] } },
  "Item effects": { rounds: 400_000, effects: true },
  "A knockout of 16": { rounds: 50_000, schedule: "knockout", players: Array.from({ length: 16 }, () => ({})) },
};
for (const [label, changes] of Object.entries(FEATURES)) {
  const rounds = await roundsASecond(changes);
  const { workPerRound } = planTournament(BUILT_IN_GAMES, { ...MIRROR_30, ...changes });
  figure(label, rounds, "rounds/s");
  check("  Its time, against the work that it is charged", plain / rounds / workPerRound, "times", { atMost: 0.5 });
}

const fair = { ...MIRROR_16, bands: { seatScore: [0.48, 0.52] } };
const tuning = tune(fair);
const tunings = await rate(() => Number(tune(fair).found), 2);
const tuned = tournament({ ...tuning.tuned, rounds: "exact" }).seats[0].score.estimate;
figure("Tuning 16 items from 0.862 into 0.48 to 0.52", 1 / tunings, "s");
figure("Its edits", tuning.steps, "steps");
check("Its time, in units of work", plain / tunings, "battles", { atMost: 1e8 });
check("Seat 0's exact score after it, away from a half", Math.abs(tuned - 0.5), "points", { atMost: 0.02 });
