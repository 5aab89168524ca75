import type { TemplateResult } from "lit";

/** A battle that the report offers for replay. */
export interface Replay {
  readonly about: string;
  /** Who sat where, and in which round. */
  readonly detail: string;
  readonly request: object;
}

/** The few things that a live element and a file without script must do each in its own way. */
export interface RenderTarget {
  /** What it calls a result that lacks some of its rounds. On a page more may still come, but never in a file. */
  readonly unfinished: string;
  /** Content behind a summary, which is unique within a report. */
  fold(summary: string, content: () => TemplateResult): TemplateResult;
  /** Draws one of several options. A file draws the first. */
  choice(label: string, options: readonly string[], draw: (option: number) => TemplateResult): TemplateResult;
  replays(replays: readonly Replay[]): TemplateResult;
}
