/** One battle as it goes on: opening it, the playhead, a person's moves, undo, and changes of seat. */

import type { ReactiveController, ReactiveElement } from "lit";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { BattleContext } from "../../../src/domain/core/game.ts";
import { contextOf } from "../../../src/domain/replay.ts";
import type { GameListing } from "../api.ts";
import { emit } from "../dom.ts";
import { emitFailure } from "../frame.ts";
import { type Fetch, Loader } from "../loader.ts";
import {
  type BattleSource,
  battleFrom,
  DEFAULT_GAME,
  listingOf,
  type Players,
  playBattle,
  savedResult,
  type UncheckedRequest,
} from "./source.ts";
import type { BattleView, ViewModel, ViewOptions } from "./view.ts";
import { loadView } from "./views.ts";
import { Visibility } from "./visibility.ts";

type Host = ReactiveElement & BattleSource & ViewOptions & { readonly autoplay: boolean };

/** A battle, with the view that shows it. */
export interface Shown {
  readonly battle: PlayedBattle;
  readonly context: BattleContext;
  readonly view: BattleView;
}

/** What `play`, `pause` and `seek` ask of a battle that has not arrived yet. */
interface PendingPlayback {
  playing?: boolean;
  step?: number;
}

export class Session implements ReactiveController {
  readonly loader = new Loader(this.host);
  shown?: Shown;
  step = 0;
  steps = 0;
  playing = false;
  /** The game's bots and seats. Without them the battle still shows, with no choice of seats. */
  listing?: GameListing;
  announcement = "";

  private readonly visibility = new Visibility(this.host);
  /** Counts the playhead's jumps, so that a view can tell them from progress. */
  private jumps = 0;
  /** Moves a turn-based battle along. */
  private timer?: ReturnType<typeof setTimeout>;
  /** Whether the battle came from `src` or `result`. */
  private saved = false;
  /** Present while another battle is on its way. */
  private pending?: PendingPlayback;
  private lastEmitted = { step: -1, ended: false };

  /** The second click of a double click must not land on the battle that the first one brought. */
  readonly doubleClickGuard = {
    capture: true,
    jumps: 0,
    handleEvent: (click: MouseEvent): void => {
      if (click.detail <= 1) this.doubleClickGuard.jumps = this.jumps;
      else if (this.doubleClickGuard.jumps !== this.jumps) click.stopPropagation();
    },
  };

  constructor(private readonly host: Host) {
    host.addController(this);
  }

  /** Whether another battle is on its way. */
  get opening(): boolean {
    return this.pending !== undefined && this.loader.busy;
  }

  private get ended(): boolean {
    return this.step >= this.steps && Boolean(this.shown?.battle.outcome);
  }

  private get waiting(): boolean {
    return this.step >= this.steps && !this.ended && !this.loader.busy;
  }

  setPlaying(playing: boolean): void {
    if (this.pending) this.pending.playing = playing;
    else if (playing && this.ended) this.jump(0);
    this.playing = playing;
    this.host.requestUpdate();
  }

  seek(step: number): void {
    if (this.pending) this.pending.step = step;
    else this.jump(step);
  }

  /** Moves the playhead as play does. */
  reach(step: number): void {
    this.stopTimer();
    this.step = step;
    this.steps = Math.max(this.steps, step);
    this.host.requestUpdate();
  }

  private jump(step: number): void {
    this.jumps++;
    this.reach(Math.max(0, Math.min(Math.trunc(step) || 0, this.steps)));
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** Shows `result`, or else the battle that the host's attributes ask for. */
  openSource(result?: PlayedBattle): void {
    const { host } = this;
    this.saved = Boolean(result || (host.src && !host.request));
    // The view downloads while the API plays. A failure is reported when the battle needs it.
    if (!this.saved) loadView(host.game || host.request?.game || DEFAULT_GAME).catch(() => {});
    const fetch: Fetch<PlayedBattle> = async (signal) => (result ? savedResult(result) : battleFrom(host, signal));
    this.open(fetch, {}, () => (this.shown = undefined));
  }

  /** Whoever is newly seated takes over the game so far. */
  reseat(shown: Shown, players: Players): void {
    const { battle, context, view } = shown;
    const moves = this.movesKept(shown, players);
    // A result's config holds defaults that depend on who is seated, so other seats need the config as given.
    const config = this.saved ? battle.request.config : this.host.request?.config;
    const playing = !view.live || players.every(({ bot }) => bot !== null);
    const pending = moves.length > 0 ? { playing, step: view.stepsOf({ ...battle, moves }, context) } : {};
    this.vary(battle, { players, config, moves }, pending);
  }

  /** All of an unfinished game, or a finished one up to the playhead. Other bots alone play a battle of bots afresh. */
  private movesKept({ battle, view }: Shown, players: Players): readonly unknown[] {
    const { request, outcome } = battle;
    if (players.length !== request.players.length || this.ended) return [];
    if (!outcome) return view.movesPlayed();
    const isBotsOnly = request.moves.length === 0 && players.every(({ bot }) => bot !== null);
    return isBotsOnly ? [] : view.movesPlayed(this.step);
  }

  /** `undefined` where no person takes turns, and `null` while there is nothing to take back. */
  undoOf({ battle, context, view }: Shown): (() => void) | null | undefined {
    if (view.live || context.players.every(({ bot }) => bot !== null)) return undefined;
    const last = battle.moves.findLastIndex((_, index) => view.isPersonsMove(index));
    return last < 0 ? null : () => this.resume(battle, battle.moves.slice(0, last), () => this.jump(last));
  }

  hostUpdate(): void {
    const { shown } = this;
    if (shown) {
      if (shown.view.live ? this.ended : this.step >= this.steps) this.playing = false;
      shown.view.model = this.modelOf(shown);
    } else if (this.loader.error) {
      // A failure that leaves no battle on show leaves nothing of the one before.
      this.step = this.steps = 0;
      this.playing = false;
      this.announcement = "";
    }
  }

  hostUpdated(): void {
    const { host, shown, step, steps, ended, lastEmitted } = this;
    const isMoving = shown && !shown.view.live && this.playing && step < steps && !this.visibility.isHidden;
    const delay = isMoving ? shown.view.delay() : null;
    if (delay === null) this.stopTimer();
    else this.timer ??= setTimeout(() => this.reach(this.step + 1), delay);

    // A saved result is shown unchecked, so its view may be the first to find it broken.
    shown?.view.updateComplete.catch((cause) => {
      if (this.shown !== shown) return;
      this.shown = undefined;
      this.loader.error = new Error("The game's view could not draw it.", { cause });
      host.requestUpdate();
      emitFailure(host, this.loader.error);
    });

    if (!shown || this.pending) return;
    this.lastEmitted = { step, ended };
    if (step !== lastEmitted.step) emit(host, "step", { step, steps });
    if (ended && !lastEmitted.ended) emit(host, "end", { result: shown.battle });
  }

  hostDisconnected(): void {
    this.stopTimer();
  }

  /** Calls `arrived` once the battle is the one shown, or else `failed`. */
  private load(fetch: Fetch<PlayedBattle>, arrived: (shown: Shown) => void, failed?: () => void): void {
    this.loader.load(
      async (signal) => {
        const battle = await fetch(signal);
        return { battle, makeView: await loadView(battle.request.game) };
      },
      ({ battle, makeView }) => {
        const context = contextOf(battle.request, battle.patched);
        const view = this.shown?.battle.request.game === battle.request.game ? this.shown.view : makeView();
        this.shown = { battle, context, view };
        this.steps = view.stepsOf(battle, context);
        arrived(this.shown);
        emit(this.host, "load", { result: battle });
      },
      (error) => {
        failed?.();
        emitFailure(this.host, error);
      },
    );
  }

  private open(fetch: Fetch<PlayedBattle>, pending: PendingPlayback, failed: () => void): void {
    this.pending = pending;
    this.playing = false;
    this.load(fetch, (shown) => this.begin(shown, pending), failed);
  }

  /** A finished battle opens at its start. One under way opens after the moves supplied, and its bots play on. */
  private begin({ battle, context, view }: Shown, pending: PendingPlayback): void {
    const { host } = this;
    const { game, moves } = battle.request;
    this.pending = undefined;
    this.lastEmitted = { step: -1, ended: false };
    this.jump(pending.step ?? (battle.outcome ? 0 : view.stepsOf({ ...battle, moves }, context)));
    this.playing = pending.playing ?? (battle.outcome ? host.autoplay && !this.visibility.reducedMotion : !view.live);
    listingOf(host.api, game).then(
      (listing) => {
        this.listing = listing;
        host.requestUpdate();
      },
      () => {},
    );
  }

  /** Plays a variation of the battle, which stays on show if the API refuses. */
  private vary({ request }: PlayedBattle, changes: UncheckedRequest, pending: PendingPlayback): void {
    const fetch: Fetch<PlayedBattle> = (signal) => playBattle(this.host.api, { ...request, ...changes }, signal);
    this.open(fetch, pending, () => (this.pending = undefined));
  }

  /** Goes on with the same battle from other moves. */
  private resume({ request }: PlayedBattle, moves: readonly unknown[], arrived: () => void): void {
    if (!this.pending) this.load((signal) => playBattle(this.host.api, { ...request, moves }, signal), arrived);
  }

  private modelOf({ battle, context }: Shown): ViewModel {
    const { host, step, steps, jumps, playing, waiting } = this;
    const { isHidden, reducedMotion } = this.visibility;
    const { api, knight, castle, texture, flat } = host;
    return {
      ...{ battle, context, step, steps, jumps, playing, waiting, isHidden, reducedMotion },
      options: { api, knight, castle, texture, flat },
      move: (entry) => {
        if (!this.waiting) return;
        this.resume(battle, [...battle.moves, entry], () => {
          this.reach(steps + 1);
          this.playing = true;
        });
      },
      announce: (text) => {
        if (text === this.announcement) return;
        this.announcement = text;
        host.requestUpdate();
      },
      play: () => this.setPlaying(true),
      pause: () => this.setPlaying(false),
      rematch: () => this.vary(battle, { round: battle.request.round + 1, moves: [] }, { playing: true }),
      refresh: () => host.requestUpdate(),
      reach: (reached) => this.reach(reached),
      record: (moves) => this.resume(battle, moves, () => this.reach(this.step)),
    };
  }
}
