import { battle, type TournamentRequest, tournament } from "../../src/index.ts";
import { check, figure, rate, referenceRate } from "../measure.ts";

const STRIKERS: TournamentRequest<"soccer"> = { game: "soccer", seed: "bench", players: [{}], rounds: 400 };

function ticksOf(request: TournamentRequest<"soccer">): number {
  const { battles, length } = tournament(request);
  return battles * length.mean;
}

const kernel = await rate(() => ticksOf(STRIKERS));
const rules = await rate(
  () => battle({ game: "soccer", seed: "bench", config: { pointsToWin: 100, maxTicks: 108_000 } }).state.tick,
);

figure("Kernel, striker against striker", kernel, "ticks/s");
figure("Kernel, whole matches", kernel / tournament(STRIKERS).length.mean, "matches/s");
figure("Readable rules, with moves and transcript", rules, "ticks/s");
check("Kernel ticks against the reference's battles", kernel / (await referenceRate()), "times", { atLeast: 1 });
