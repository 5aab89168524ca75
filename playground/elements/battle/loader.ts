import type { ReactiveController, ReactiveElement } from "lit";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { BattleContext } from "../../../src/domain/core/game.ts";
import { contextOf } from "../../../src/domain/replay.ts";
import { PATIENCE_MILLISECONDS } from "../api.ts";
import { emit } from "../dom.ts";
import { emitFailure } from "../frame.ts";
import type { BattleView } from "./view.ts";
import { loadView } from "./views.ts";

/** A battle, with the view that shows it. */
export interface Shown {
  readonly battle: PlayedBattle;
  readonly context: BattleContext;
  readonly view: BattleView;
}

export type Fetch = (signal: AbortSignal) => Promise<PlayedBattle>;

/** Fetches battles one at a time: each request cancels the one before, so a slow answer never replaces a newer one. */
export class Loader implements ReactiveController {
  shown?: Shown;
  error?: Error;
  /** Whether the request under way has kept the user waiting. */
  isSlow = false;
  private inFlight?: AbortController;
  private latest?: () => void;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get busy(): boolean {
    return this.inFlight !== undefined;
  }

  /** Calls `arrived` once the battle is the one shown, or else `failed`. */
  async load(fetch: Fetch, arrived: (shown: Shown) => void, failed?: () => void): Promise<void> {
    this.inFlight?.abort();
    this.inFlight = new AbortController();
    const { signal } = this.inFlight;
    this.latest = () => this.load(fetch, arrived, failed);
    this.error = undefined;
    this.isSlow = false;
    this.host.requestUpdate();
    if (!this.host.isConnected) return;
    const patience = setTimeout(() => {
      this.isSlow = true;
      this.host.requestUpdate();
    }, PATIENCE_MILLISECONDS);
    signal.onabort = () => clearTimeout(patience);
    try {
      const battle = await fetch(signal);
      const { game } = battle.request;
      const makeView = await loadView(game);
      if (signal.aborted) return;
      const view = this.shown?.battle.request.game === game ? this.shown.view : makeView();
      this.shown = { battle, context: contextOf(battle.request, battle.patched), view };
      this.inFlight = undefined;
      arrived(this.shown);
      this.host.requestUpdate();
      emit(this.host, "load", { result: battle });
    } catch (error) {
      if (signal.aborted) return;
      this.inFlight = undefined;
      failed?.();
      this.fail(error);
    } finally {
      clearTimeout(patience);
    }
  }

  retry(): void {
    this.latest?.();
  }

  /** A saved result is shown unchecked, so its view may be the first to find it broken. */
  hostUpdated(): void {
    const { shown } = this;
    shown?.view.updateComplete.catch((cause) => {
      if (this.shown !== shown) return;
      this.shown = undefined;
      this.fail(new Error("The game's view could not draw it.", { cause }));
    });
  }

  private fail(cause: unknown): void {
    this.error = cause instanceof Error ? cause : new Error(String(cause));
    this.host.requestUpdate();
    emitFailure(this.host, this.error);
  }

  hostConnected(): void {
    if (this.busy) this.retry();
  }

  hostDisconnected(): void {
    this.inFlight?.abort();
  }
}
