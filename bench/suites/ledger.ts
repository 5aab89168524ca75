/** How many consumers one ledger keeps up with, for the largest roster. It leaves out SQLite, which Node lacks. */
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { encodeTally, mergeEncoded } from "../../src/formats/tally.ts";
import { DEPLOYED_PACE } from "../../worker/jobs/pace.ts";
import { packTally, unpackTally } from "../../worker/jobs/packed-tally.ts";
import { type JobRecord, openShards, resizeShards } from "../../worker/jobs/record.ts";
import { check, figure } from "../measure.ts";

/** Enough for their size to settle. */
const SHARDS = 4;

const players = Array.from({ length: 256 }, (_, index) => ({ attack: index % 17, defense: index % 15 }));
const plan = planTournament(BUILT_IN_GAMES, { seed: "bench", rounds: 15_000_000, players });
const record: JobRecord = {
  version: 1,
  id: "",
  seed: "",
  digest: "",
  pace: { ...DEPLOYED_PACE, workBudget: DEFAULT_WORK_BUDGET },
  status: "running",
  progress: { done: 0, total: plan.rounds },
  next: 0,
  open: [],
  tallyBytes: 0,
};

function timed<Result>(work: () => Result): [Result, number] {
  const started = performance.now();
  return [work(), performance.now() - started];
}

let stored = JSON.stringify(encodeTally(plan.play(0, 1)));
const shards = Array.from({ length: SHARDS }, () => {
  Object.assign(record, { next: 0, open: [] });
  const [{ from, to }, ...others] = openShards(record, plan);
  const [packed, playMs] = timed(() => packTally(plan.play(from, to)));
  const [merged, mergeMs] = timed(() => JSON.stringify(mergeEncoded(JSON.parse(stored), unpackTally(packed))));
  stored = merged;
  record.tallyBytes = stored.length;
  resizeShards(record, (to - from) * plan.workPerRound, playMs, DEPLOYED_PACE.playToMerge);
  return { playMs, mergeMs, window: others.length + 1 };
});
const { playMs, mergeMs, window } = shards[SHARDS - 1];

figure("The first shard of 256 entrants", shards[0].playMs, "ms");
figure("A grown shard", playMs, "ms");
figure("Its merge", mergeMs, "ms");
check("That shard against its merge", playMs / mergeMs, "times", { atLeast: 25 });
check("Shards out at once", window, "shards", { atLeast: 25 });
