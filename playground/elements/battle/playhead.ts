import type { ReactiveController, ReactiveControllerHost } from "lit";

/** Where in a battle the element is, and the timer that moves a turn-based one along. */
export class Playhead implements ReactiveController {
  step = 0;
  steps = 0;
  /** Counts the jumps, so that a view can tell them from progress. */
  jumps = 0;
  playing = false;
  private timer?: ReturnType<typeof setTimeout>;

  /** `delay` gives the time to stay on the present step, or `null` when the timer is not to run. */
  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly delay: () => number | null,
  ) {
    host.addController(this);
  }

  get atEnd(): boolean {
    return this.step >= this.steps;
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    this.host.requestUpdate();
  }

  reach(step: number): void {
    this.stopTimer();
    this.step = step;
    this.steps = Math.max(this.steps, step);
    this.host.requestUpdate();
  }

  jump(step: number): void {
    this.jumps++;
    this.reach(Math.max(0, Math.min(Math.trunc(step) || 0, this.steps)));
  }

  hostUpdated(): void {
    const delay = this.playing && !this.atEnd ? this.delay() : null;
    if (delay === null) this.stopTimer();
    else this.timer ??= setTimeout(() => this.reach(this.step + 1), delay);
  }

  hostDisconnected(): void {
    this.stopTimer();
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
