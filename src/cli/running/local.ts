/** A tournament played on this machine. */

import type { Games } from "../../domain/core/game.ts";
import { EMPTY_TALLY, type Tally } from "../../domain/core/tally.ts";
import { formatNumber, pluralize } from "../../domain/core/text.ts";
import { planTournament } from "../../domain/tournament-plan.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { causeOf, UsageError } from "../failure.ts";
import type { GameModule } from "../game-module.ts";
import { interruptible } from "../interruption.ts";
import { Progress } from "../terminal/progress.ts";
import { tell } from "../terminal/streams.ts";
import { type Run, resume, writeCheckpoint } from "./checkpoint.ts";
import { playPlan } from "./play-plan.ts";

const SAVE_MILLISECONDS = 1000;
/** A large tally or a slow disk is saved less often, so that saving takes at most this share of the time. */
const MAX_SAVING_SHARE = 0.02;

/** Keeps a checkpoint up to date. A save that fails in mid-run is reported, and the run goes on. */
class CheckpointWriter {
  #tally: Tally;
  #savedRounds: number;
  #nextSave = performance.now() + SAVE_MILLISECONDS;
  #isFailing = false;

  constructor(
    private readonly path: string,
    private readonly run: Run,
    private readonly progress: Progress,
  ) {
    this.#tally = run.tally;
    this.#savedRounds = run.tally.rounds;
  }

  /** A new run is saved at once, which keeps its seed and shows that the file can be written. */
  begin(): void {
    try {
      if (this.#savedRounds === 0) writeCheckpoint(this.path, this.run);
      else tell(`Resuming ${this.#state()}.`);
    } catch (error) {
      throw new UsageError(`--checkpoint: Cannot write to ${this.path}: ${causeOf(error)}.`);
    }
  }

  note(tally: Tally): void {
    this.#tally = tally;
    if (performance.now() >= this.#nextSave) this.save();
  }

  save(): void {
    if (this.#tally.rounds <= this.#savedRounds) return;
    const start = performance.now();
    try {
      this.#savedRounds = writeCheckpoint(this.path, { ...this.run, tally: this.#tally });
      this.#isFailing = false;
    } catch (error) {
      this.progress.clear();
      if (!this.#isFailing) tell(`warning: Cannot save to ${this.path}: ${causeOf(error)}.`);
      this.#isFailing = true;
    }
    const end = performance.now();
    this.#nextSave = end + Math.max(SAVE_MILLISECONDS, (end - start) / MAX_SAVING_SHARE);
  }

  stop(): void {
    this.save();
    tell(`Stopped. The same command resumes ${this.#state()}.`);
  }

  #state(): string {
    return `from ${this.path}, with ${formatNumber(this.#savedRounds)} of ${pluralize(this.run.plan.rounds, "round")} played`;
  }
}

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
    ? resume(games, checkpoint, document, module?.sha256)
    : { plan: planTournament(games, document), tally: EMPTY_TALLY };
  const { plan } = run;
  const progress = new Progress();
  const writer = checkpoint ? new CheckpointWriter(checkpoint, run, progress) : null;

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
