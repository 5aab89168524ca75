import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { SEATS } from "../../../src/domain/games/soccer/rules.ts";
import { clock, narrate } from "../../../src/domain/games/soccer/transcript.ts";
import type { SoccerContext, SoccerTypes } from "../../../src/domain/games/soccer/types.ts";
import { matchOf } from "../battle/source.ts";
import { BattleView, type Table } from "../battle/view.ts";
import { download } from "../download.ts";
import { controls } from "../styles/controls.ts";
import { ground } from "./ground.ts";
import { Input } from "./input.ts";
import { pitchStyles } from "./pitch-styles.ts";
import { Playback } from "./playback.ts";
import { Recording } from "./recording.ts";
import { scoreboard } from "./scoreboard.ts";
import { type Actions, readyScreen, resultScreen, shout } from "./screens.ts";
import { pose, sprites } from "./sprites.ts";
import { stick } from "./stick.ts";
import { styles } from "./styles.ts";
import { vettedTicks } from "./vetting.ts";

/** How often the shell hears where the clock is. */
const TICKS_A_REPORT = 6;

/** Plays a soccer match in the page, by the same rules as the API: the recorded moves first, and then people's. */
export class SoccerView extends BattleView<SoccerTypes> {
  static override styles = [controls, styles, pitchStyles];
  static override parts = ["scoreboard", "pitch", "stick", "result"];

  override readonly live = true;

  private readonly input = new Input();
  private playback!: Playback;
  /** The most ticks that the shell has been given. */
  private handedOver = 0;
  private frame?: number;
  private lastFrameAt?: number;

  private readonly actions: Actions = {
    play: () => this.withKeys(this.table.play),
    rematch: () => this.withKeys(this.table.rematch),
    save: () => {
      const { request } = this.table.battle;
      const replay = JSON.stringify({ ...request, moves: this.playback.recording.runs });
      download("soccer-replay.json", replay, "application/json");
    },
  };

  override stepsOf(battle: PlayedBattle<SoccerTypes>): number {
    return vettedTicks(matchOf(battle) as SoccerContext, battle.moves);
  }

  override clock(): string {
    return `${clock(this.table.step)} / ${clock(this.table.steps)}`;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopFrames();
    this.input.releaseAll();
  }

  private get people(): Seat[] {
    return SEATS.filter((seat) => this.table.match.players[seat].bot === null);
  }

  private get field(): HTMLElement | null {
    return this.renderRoot.querySelector(".field-of-play");
  }

  /** The button that was pressed is about to go, so the pitch takes over the focus. */
  private withKeys(action: () => void): void {
    this.field?.focus({ preventScroll: true });
    action();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("table")) return;
    const before: Table<SoccerTypes> | undefined = changed.get("table");
    const { battle, match, cue, step, playing } = this.table;
    const jumped = cue !== before?.cue;
    if (jumped && battle !== before?.battle) {
      const recording = new Recording(match, battle.moves);
      this.playback = new Playback(recording, (seat) => this.input.direction(seat, this.people.length === 1));
      this.handedOver = recording.length;
    }
    if (jumped) this.playback.recording.seek(step);
    if (!jumped && playing === before?.playing) return;

    this.playback.stop();
    if (playing) this.playback.resume();
    // A seek comes hard on the heels of its pause, and must not be undone by a report of where the clock stopped.
    else if (before?.playing) setTimeout(() => this.handOver());
  }

  protected override updated(changed: PropertyValues): void {
    const { playing, resting, calm, pause } = this.table;
    const { isLive, result } = this.playback;
    if (playing && resting && isLive) pause();
    if (playing && !resting && !result && this.isConnected) this.frame ??= requestAnimationFrame(this.onFrame);
    else this.stopFrames();
    if (this.lastFrameAt === undefined) pose(this.renderRoot, this.playback, calm);
    if (playing && result) this.handOver();

    const started = playing && changed.has("table") && !changed.get("table")?.playing;
    const shellHasFocus = (this.getRootNode() as ShadowRoot).activeElement;
    if (started && isLive && shellHasFocus) this.field?.focus({ preventScroll: true });
  }

  private stopFrames(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.lastFrameAt = undefined;
  }

  private readonly onFrame = (now: number): void => {
    const { playback, table } = this;
    const { recording, count } = playback;
    const before = recording.state;
    const elapsed = now - (this.lastFrameAt ?? now);
    this.lastFrameAt = now;
    this.frame = requestAnimationFrame(this.onFrame);
    playback.pass(elapsed);
    pose(this.renderRoot, playback, table.calm);

    const { state, match } = recording;
    if (state !== before || count !== null) this.input.forgetTaps();
    if (state !== before || count !== playback.count || playback.result) this.requestUpdate();
    const news = state === before ? [] : narrate(match, before, state);
    if (news.length > 0) table.announce(news.join(" "));
    // The shell stops play at the last tick, so it hears of a goal only once that has been celebrated.
    if (state.scorer === null && state.tick >= table.step + TICKS_A_REPORT) table.reach(state.tick);
  };

  /** Tells the shell exactly where the clock is, and gives it any moves that it lacks. */
  private handOver(): void {
    const { recording } = this.playback;
    // With no parent, the shell has gone on to another game.
    if (!this.parentNode) return;
    if (this.table.step !== recording.state.tick) this.table.reach(recording.state.tick);
    if (recording.length <= this.handedOver) return;
    this.handedOver = recording.length;
    this.table.record(recording.runs);
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // The browser's shortcuts stay its own, and macOS sends no keyup while Command is down.
      this.input.releaseAll();
      return;
    }
    const { playing, play, pause } = this.table;
    const toggles = event.code === "Space" && event.target === this.field;
    if (toggles && !event.repeat) (playing ? pause : play)();
    // Also after the final whistle, when people are still pressing them and the page must not scroll.
    const steers = this.people.length > 0 && this.input.press(event.code);
    if (!toggles && !steers) return;
    event.preventDefault();
    event.stopPropagation();
  }

  protected override render(): TemplateResult {
    const { recording, isLive } = this.playback;
    const { match, state } = recording;
    const { people, input } = this;
    const help = people.length > 0 ? "W, A, S and D or the arrow keys run, and Space pauses" : "Space plays and pauses";
    return html`${scoreboard(match, state)}
      <div class="arena">
        <div class="field-of-play" part="pitch" tabindex="0" role="application" aria-label="Soccer pitch. ${help}."
          @keydown=${this.onKeyDown} @keyup=${({ code }: KeyboardEvent) => input.release(code)}
          @focusout=${() => input.releaseAll()}>
          <div class="pitch">
            ${guard([match.config.goalWidth], () => ground(match.config.goalWidth))}${sprites(state, people.length === 1 ? people[0] : null)}
          </div>
          ${this.overlay()}
          ${isLive && this.table.playing ? html`<p class="refocus">Click the pitch to use the keys</p>` : nothing}
        </div>
        ${people.length > 0 ? html`<div class="sticks">${people.map((seat) => stick(seat, input))}</div>` : nothing}
      </div>`;
  }

  private overlay(): TemplateResult | typeof nothing {
    const { recording, result, count, isLive } = this.playback;
    const { match, state } = recording;
    if (result) return resultScreen(match, state, result, this.actions);
    if (isLive && !this.table.playing) return readyScreen(match, this.people, state.tick, this.actions);
    if (count !== null) return shout(String(count));
    return state.scorer === null ? nothing : shout("Goal!", state.scorer);
  }
}
