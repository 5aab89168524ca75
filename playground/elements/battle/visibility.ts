import type { ReactiveController, ReactiveElement } from "lit";

/** Whether anyone can see the host, and whether they want it to move. */
export class Visibility implements ReactiveController {
  private onScreen = false;
  private watching?: AbortController;
  private motionQuery?: MediaQueryList;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get isHidden(): boolean {
    return !this.onScreen || document.hidden;
  }

  get reducedMotion(): boolean {
    return this.motionQuery?.matches ?? false;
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
    this.motionQuery = matchMedia("(prefers-reduced-motion: reduce)");
    this.motionQuery.addEventListener("change", update, { signal });
    // A 3D board reads its colours from the styles.
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, { signal });
    document.addEventListener("visibilitychange", update, { signal });
  }

  hostDisconnected(): void {
    this.watching?.abort();
    this.onScreen = false;
    this.host.requestUpdate();
  }
}
