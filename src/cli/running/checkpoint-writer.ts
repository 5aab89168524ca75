import type { Tally } from "../../domain/core/tally.ts";
import { formatNumber, pluralize } from "../../domain/core/text.ts";
import { causeOf, UsageError } from "../failure.ts";
import type { Progress } from "../terminal/progress.ts";
import { tell } from "../terminal/streams.ts";
import { type Run, writeCheckpoint } from "./checkpoint.ts";

const SAVE_MILLISECONDS = 1000;
/** A large tally or a slow disk is saved less often, so that saving takes at most this share of the time. */
const MAX_SAVING_SHARE = 0.02;

/** Keeps a checkpoint up to date. A save that fails in mid-run is reported, and the run goes on. */
export class CheckpointWriter {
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
