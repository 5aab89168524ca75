/** A tournament played on this machine. */

import type { Games } from "../../domain/core/game.ts";
import { EMPTY_TALLY, type Tally } from "../../domain/core/tally.ts";
import { planTournament } from "../../domain/tournament-plan.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import type { GameModule } from "../game-module.ts";
import { interruptible } from "../interruption.ts";
import { Progress } from "../terminal/progress.ts";
import { playPlan } from "./play-plan.ts";

interface Options {
  readonly threads?: number;
  readonly checkpoint?: string;
  readonly module?: GameModule;
}

export async function playLocally(
  games: Games,
  document: unknown,
  { threads, checkpoint, module }: Options,
): Promise<PlayedTournament> {
  const run = checkpoint
    ? (await import("./checkpoint.ts")).resume(games, checkpoint, document, module?.sha256)
    : { plan: planTournament(games, document), tally: EMPTY_TALLY };
  const { plan } = run;
  const progress = new Progress();
  const writer = checkpoint
    ? new (await import("./checkpoint-writer.ts")).CheckpointWriter(checkpoint, run, progress)
    : null;

  const onTally = (tally: Tally): void => {
    writer?.note(tally);
    progress.show({ done: tally.rounds, total: plan.rounds, isCap: plan.request.precision !== undefined });
  };
  const play = async (): Promise<Tally> => {
    writer?.begin();
    try {
      return await playPlan(plan, { threads, module, start: run.tally, onTally });
    } finally {
      progress.clear();
      writer?.save();
    }
  };
  const tally = await interruptible(play, () => {
    progress.clear();
    writer?.stop();
  });
  return plan.result(tally);
}
