/** The queue's consumer: it claims a shard, plays it, and hands the tally to the job's ledger. */
import type { Games } from "../../src/domain/core/game.ts";
import { type Plan, planTournament } from "../../src/domain/tournament-plan.ts";
import { encodeTally } from "../../src/formats/tally.ts";
import type { Env } from "../env.ts";
import { ledgerOf } from "./queued-jobs.ts";
import type { ShardMessage } from "./record.ts";

/** Few, because a plan holds a request of up to 1 MB and its kernel's tables. */
const MAX_PLANS = 8;

/** By job id, the least recently used first. */
const plans = new Map<string, Plan>();

function remember(job: string, plan: Plan): void {
  plans.delete(job);
  plans.set(job, plan);
  const [oldest] = plans.keys();
  if (plans.size > MAX_PLANS) plans.delete(oldest);
}

async function playShard({ body: shard, attempts }: Message<ShardMessage>, env: Env, games: Games): Promise<void> {
  const ledger = ledgerOf(env, shard.job);
  const known = plans.get(shard.job);
  const claim = await ledger.claim(shard, { redelivered: attempts > 1, needsRequest: !known });
  if (!claim) return;
  const plan = known ?? planTournament(games, JSON.parse(claim.request ?? ""));
  remember(shard.job, plan);
  await ledger.merge(shard, encodeTally(plan.play(shard.from, shard.to)));
}

export async function consume({ messages }: MessageBatch<ShardMessage>, env: Env, games: Games): Promise<void> {
  for (const message of messages) {
    try {
      await playShard(message, env, games);
    } catch (error) {
      console.error(error);
      message.retry();
      // A kernel that threw may have left its buffers half written.
      plans.delete(message.body.job);
      await ledgerOf(env, message.body.job).report(message.body, String(error));
    }
  }
}
