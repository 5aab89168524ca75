import type { ReactiveController, ReactiveElement } from "lit";

/** Whether anyone can see the host, and whether they want it to move. */
export class Presence implements ReactiveController {
  private onScreen = false;
  private watching?: AbortController;
  private reducedMotion?: MediaQueryList;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get resting(): boolean {
    return !this.onScreen || document.hidden;
  }

  get calm(): boolean {
    return this.reducedMotion?.matches ?? false;
  }

  hostConnected(): void {
    this.watching = new AbortController();
    const { signal } = this.watching;
    const update = (): void => this.host.requestUpdate();
    const observer = new IntersectionObserver((entries) => {
      this.onScreen = entries[entries.length - 1].isIntersecting;
      update();
    });
    observer.observe(this.host);
    signal.onabort = () => observer.disconnect();
    this.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.reducedMotion.addEventListener("change", update, { signal });
    document.addEventListener("visibilitychange", update, { signal });
  }

  hostDisconnected(): void {
    this.watching?.abort();
    this.onScreen = false;
    this.host.requestUpdate();
  }
}
