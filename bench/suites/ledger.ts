/** How many consumers one ledger keeps up with, for the largest roster. It leaves out SQLite, which Node lacks. */
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import type { Run } from "../../src/domain/plan.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { encodePlayed } from "../../src/formats/played.ts";
import { DEPLOYED_PACE } from "../../worker/jobs/pace.ts";
import { pack, unpack } from "../../worker/jobs/packing.ts";
import { type JobRecord, openShards, resizeShards } from "../../worker/jobs/record.ts";
import { check, figure } from "../measure.ts";

/** Enough for their size to settle. */
const SHARDS = 4;

const players = Array.from({ length: 256 }, (_, index) => ({ attack: index % 17, defense: index % 15 }));
const plan = planTournament(BUILT_IN_GAMES, { seed: "bench", rounds: 15_000_000, players });
const record: JobRecord = {
  version: 1,
  kind: "tournament",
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

const run: Run = plan.start();
run.add(plan.play(0, 1));
const shards = Array.from({ length: SHARDS }, () => {
  record.open = [];
  const [{ from, to }, ...others] = openShards(record, run);
  const [packed, playMs] = timed(() => pack(plan.play(from, to)));
  const [stored, mergeMs] = timed(() => {
    run.add(unpack(packed));
    return JSON.stringify(encodePlayed(run.played));
  });
  record.tallyBytes = stored.length;
  resizeShards(record, run.workOf({ from, to }), playMs, DEPLOYED_PACE.playToMerge);
  return { playMs, mergeMs, window: others.length + 1 };
});
const { playMs, mergeMs, window } = shards[SHARDS - 1];

figure("The first shard of 256 entrants", shards[0].playMs, "ms");
figure("A grown shard", playMs, "ms");
figure("Its merge", mergeMs, "ms");
check("That shard against its merge", playMs / mergeMs, "times", { atLeast: 25 });
check("Shards out at once", window, "shards", { atLeast: 25 });
