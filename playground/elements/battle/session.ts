/** One battle as it goes on: opening it, a person's moves, undo, and starting over with other seats. */
import type { ReactiveController, ReactiveElement } from "lit";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { Player } from "../../../src/domain/core/game.ts";
import type { GameListing } from "../api.ts";
import { emit } from "../dom.ts";
import { type Fetch, Loader, type Shown } from "./loader.ts";
import { Playhead } from "./playhead.ts";
import { Presence } from "./presence.ts";
import { battleFrom, type Draft, listingOf, playBattle, type Source, savedResult } from "./source.ts";
import type { Table, ViewOptions } from "./view.ts";
import { DEFAULT_GAME, loadView } from "./views.ts";

interface Host extends ReactiveElement, Source, ViewOptions {
  readonly autoplay: boolean;
  readonly request?: { readonly game?: string; readonly config?: object };
}

/** What `play`, `pause` and `seek` ask of a battle that has not arrived yet. */
interface Wish {
  playing?: boolean;
  step?: number;
}

export class Session implements ReactiveController {
  readonly loader: Loader;
  readonly playhead: Playhead;
  /** The game's bots and seats. Without them the battle still shows, with no choice of seats. */
  listing?: GameListing;
  announcement = "";

  private readonly presence: Presence;
  /** Whether the battle came from `src` or `result`. */
  private saved = false;
  /** Present while another battle is on its way. */
  private wish?: Wish;
  private told = { step: -1, ended: false };

  constructor(private readonly host: Host) {
    this.presence = new Presence(host);
    this.loader = new Loader(host);
    this.playhead = new Playhead(host, () => {
      const view = this.loader.shown?.view;
      return !view || view.live || this.presence.resting ? null : view.dwell();
    });
    host.addController(this);
  }

  /** Whether another battle is on its way. */
  get opening(): boolean {
    return this.wish !== undefined && this.loader.busy;
  }

  private get ended(): boolean {
    return this.playhead.atEnd && Boolean(this.loader.shown?.battle.outcome);
  }

  private get waiting(): boolean {
    return this.playhead.atEnd && !this.ended && !this.loader.busy;
  }

  play(): void {
    if (this.wish) this.wish.playing = true;
    else if (this.ended) this.playhead.jump(0);
    this.playhead.setPlaying(true);
  }

  pause(): void {
    if (this.wish) this.wish.playing = false;
    this.playhead.setPlaying(false);
  }

  seek(step: number): void {
    if (this.wish) this.wish.step = step;
    else this.playhead.jump(step);
  }

  /** Shows `result`, or else the battle that the host's attributes ask for. */
  openSource(result?: PlayedBattle): void {
    const { host } = this;
    this.saved = Boolean(result || (host.src && !host.request));
    // The view downloads while the API plays. A failure is reported when the battle needs it.
    if (!this.saved) loadView(host.game || host.request?.game || DEFAULT_GAME).catch(() => {});
    const fetch: Fetch = async (signal) => (result ? savedResult(result) : battleFrom(host, signal));
    this.open(fetch, {}, () => (this.loader.shown = undefined));
  }

  reseat(battle: PlayedBattle, players: readonly Partial<Player>[]): void {
    // A result's config holds defaults that depend on who is seated, so other seats need the config as given.
    this.restart(battle, this.saved ? { players } : { players, config: this.host.request?.config });
  }

  /** `undefined` where no person takes turns, and `null` while there is nothing to take back. */
  undoOf({ battle, match, view }: Shown): (() => void) | null | undefined {
    if (view.live || match.players.every(({ bot }) => bot !== null)) return undefined;
    const last = battle.moves.findLastIndex((_, index) => match.players[view.moverAt(index)].bot === null);
    return last < 0 ? null : () => this.resume(battle, battle.moves.slice(0, last), () => this.playhead.jump(last));
  }

  hostUpdate(): void {
    const { shown } = this.loader;
    if (!shown) {
      if (this.loader.error) this.clear();
      return;
    }
    if (shown.view.live ? this.ended : this.playhead.atEnd) this.playhead.playing = false;
    shown.view.table = this.tableOf(shown);
  }

  hostUpdated(): void {
    const { shown } = this.loader;
    if (!shown || this.wish) return;
    const { host, ended, told } = this;
    const { step, steps } = this.playhead;
    this.told = { step, ended };
    if (step !== told.step) emit(host, "step", { step, steps });
    if (ended && !told.ended) emit(host, "end", { result: shown.battle });
  }

  /** A failure that leaves no battle on show leaves nothing of the one before. */
  private clear(): void {
    this.playhead.step = this.playhead.steps = 0;
    this.playhead.playing = false;
    this.announcement = "";
  }

  private open(fetch: Fetch, wish: Wish, failed: () => void): void {
    this.wish = wish;
    this.playhead.playing = false;
    this.loader.load(fetch, (shown) => this.begin(shown, wish), failed);
  }

  /** A finished battle opens at its start. One under way opens after the moves supplied, and its bots play on. */
  private begin({ battle, view }: Shown, wish: Wish): void {
    const { host, playhead } = this;
    const { game, moves } = battle.request;
    this.wish = undefined;
    this.told = { step: -1, ended: false };
    playhead.steps = view.stepsOf(battle);
    playhead.jump(wish.step ?? (battle.outcome ? 0 : view.stepsOf({ ...battle, moves })));
    playhead.playing = wish.playing ?? (battle.outcome ? host.autoplay && !this.presence.calm : !view.live);
    listingOf(host.api, game).then(
      (listing) => {
        this.listing = listing;
        host.requestUpdate();
      },
      () => {},
    );
  }

  /** Plays a variation of the battle, which stays on show if the API refuses. */
  private restart({ request }: PlayedBattle, changes: Draft, playing?: boolean): void {
    const fetch: Fetch = (signal) => playBattle(this.host.api, { ...request, ...changes, moves: [] }, signal);
    this.open(fetch, { playing }, () => (this.wish = undefined));
  }

  /** Goes on with the same battle from other moves. */
  private resume({ request }: PlayedBattle, moves: readonly unknown[], arrived: () => void): void {
    if (this.wish) return;
    this.loader.load(
      (signal) => playBattle(this.host.api, { ...request, moves }, signal),
      ({ battle, view }) => {
        this.playhead.steps = view.stepsOf(battle);
        arrived();
      },
    );
  }

  private tableOf({ battle, match }: Shown): Table {
    const { host, playhead, waiting } = this;
    const { step, steps, cue, playing } = playhead;
    const { resting, calm } = this.presence;
    const { knight, castle, texture, flat } = host;
    return {
      ...{ battle, match, step, steps, cue, playing, waiting, resting, calm },
      options: { knight, castle, texture, flat },
      move: (entry) => {
        if (!this.waiting) return;
        this.resume(battle, [...battle.moves, entry], () => {
          playhead.reach(steps + 1);
          playhead.playing = true;
        });
      },
      announce: (text) => {
        if (text === this.announcement) return;
        this.announcement = text;
        host.requestUpdate();
      },
      play: () => this.play(),
      pause: () => this.pause(),
      rematch: () => this.restart(battle, { round: battle.request.round + 1 }, true),
      reach: (reached) => playhead.reach(reached),
      record: (moves) => this.resume(battle, moves, () => playhead.reach(playhead.step)),
    };
  }
}
