import type { ReactiveController, ReactiveElement } from "lit";
import { PATIENCE_MILLISECONDS } from "./api.ts";

export type Fetch<Answer> = (signal: AbortSignal) => Promise<Answer>;

/**
 * Makes an element's requests one at a time: each cancels the one before, so a slow answer never replaces a newer one.
 * A request waits while the element is detached.
 */
export class Loader implements ReactiveController {
  error?: Error;
  /** Whether the request under way has kept the user waiting. */
  isSlow = false;
  /** Makes the latest request again. */
  retry?: () => void;
  private inFlight?: AbortController;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get busy(): boolean {
    return this.inFlight !== undefined;
  }

  /** `failed` also hears of what `arrived` throws. */
  async load<Answer>(
    fetch: Fetch<Answer>,
    arrived: (answer: Answer) => void,
    failed: (error: Error) => void,
  ): Promise<void> {
    this.cancel();
    this.inFlight = new AbortController();
    const { signal } = this.inFlight;
    this.retry = () => this.load(fetch, arrived, failed);
    if (!this.host.isConnected) return;
    const patience = setTimeout(() => {
      this.isSlow = true;
      this.host.requestUpdate();
    }, PATIENCE_MILLISECONDS);
    signal.onabort = () => clearTimeout(patience);
    try {
      const answer = await fetch(signal);
      if (signal.aborted) return;
      this.inFlight = undefined;
      this.host.requestUpdate();
      arrived(answer);
    } catch (error) {
      if (signal.aborted) return;
      this.inFlight = undefined;
      this.error = error instanceof Error ? error : new Error(String(error));
      this.host.requestUpdate();
      failed(this.error);
    } finally {
      clearTimeout(patience);
    }
  }

  /** Calls off the request under way, and forgets how the last one failed. */
  cancel(): void {
    this.inFlight?.abort();
    this.inFlight = this.error = undefined;
    this.isSlow = false;
    this.host.requestUpdate();
  }

  hostConnected(): void {
    if (this.busy) this.retry?.();
  }

  hostDisconnected(): void {
    this.inFlight?.abort();
  }
}
