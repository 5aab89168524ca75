/** Every command that has a plan: it gets its result on this machine or from a job, and delivers it. */

import type { Games } from "../../domain/core/game.ts";
import type { Played, Range } from "../../domain/plan.ts";
import { type Kind, type Order, planOf, type ResultOf } from "../../domain/plans.ts";
import { UsageError } from "../failure.ts";
import { checkDestinations, type Delivery, deliver, exportsOf, type OutputFlags } from "../files/output.ts";
import type { Remote } from "../flags.ts";
import { interruptible } from "../interruption.ts";
import { type Input, inputFrom, inputPaths, type RequestFlags } from "../request.ts";
import { Progress } from "../terminal/progress.ts";
import { print, printJson } from "../terminal/streams.ts";
import { playPlan } from "./play-plan.ts";

export interface PlanFlags extends RequestFlags, OutputFlags {
  readonly threads?: number;
  readonly checkpoint?: string;
  readonly remote?: Remote;
  readonly workBudget?: number;
}

/** What a command makes of its input: the request, and what to do with the result beyond the usual. */
export interface Prepared<K extends Kind> {
  readonly request: unknown;
  deliveries?(result: ResultOf<K>): Delivery[];
}

/** The flags that say only where a result goes. */
const OUTPUTS = ["json", "csv", "html", "markdown", "save"];

async function playLocally(
  games: Games,
  order: Order<Kind>,
  { threads, checkpoint, module }: PlanFlags,
): Promise<unknown> {
  const progress = new Progress();
  const saved = checkpoint && (await import("./checkpoint.ts")).resume(games, checkpoint, order, module?.sha256);
  const writer = saved ? new (await import("./checkpoint-writer.ts")).CheckpointWriter(saved, progress) : null;
  const plan = saved ? saved.plan : planOf(games, order);
  const run = saved ? saved.run : plan.start();

  const onShard = (range: Range, played: Played): void => {
    writer?.note(range, played);
    progress.show(plan.kind, run.progress, plan.mayEndEarly);
  };
  const play = async (): Promise<void> => {
    writer?.begin();
    try {
      await playPlan(plan, run, { threads, module, onShard });
    } finally {
      progress.clear();
      writer?.save();
    }
  };
  await interruptible(play, () => {
    progress.clear();
    writer?.stop();
  });
  return run.result();
}

/** `kept` are further files that no output may replace. */
export async function carryOut<K extends Kind>(
  kind: K,
  games: Games,
  file: string | undefined,
  flags: PlanFlags,
  prepare: (input: Input) => Prepared<K> | Promise<Prepared<K>>,
  kept: readonly string[] = [],
): Promise<ResultOf<K>> {
  const { remote, workBudget, json, csv, html, markdown, save, checkpoint } = flags;
  await checkDestinations([...inputPaths(file, flags), ...kept], { csv, html, markdown, save, checkpoint });
  if (
    remote?.isJob &&
    (file !== undefined || Object.keys(flags).some((flag) => !["remote", ...OUTPUTS].includes(flag)))
  ) {
    throw new UsageError(
      "--remote: A job has its request already. Give only flags for its result with it, such as --json or --html.",
    );
  }
  const input = remote?.isJob ? undefined : await inputFrom(games, file, flags);
  const { request, deliveries } = (input && (await prepare(input))) ?? {};
  const order = { kind, request, workBudget };
  const playing = remote
    ? (await import("../remote/job.ts")).playRemotely(games, remote, order)
    : playLocally(games, order, flags);
  const result = (await playing) as ResultOf<K>;
  await deliver([
    async () => (json ? printJson(result) : print((await import("../terminal/views.ts")).viewOf(result))),
    ...exportsOf(games, result, flags, input?.sheets?.notes),
    ...(deliveries?.(result) ?? []),
  ]);
  return result;
}
