import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import {
  clock,
  narrate,
  type Run,
  SEATS,
  type SoccerContext,
  type SoccerTypes,
} from "../../../src/domain/games/soccer/view.ts";
import { BattleView, type ViewModel } from "../battle/view.ts";
import { download, emit } from "../dom.ts";
import { ground } from "./ground.ts";
import { Input, stick } from "./input.ts";
import { pitchStyles } from "./pitch-styles.ts";
import { Playback } from "./playback.ts";
import { checkedTicks, Recording } from "./recording.ts";
import { readyScreen, resultScreen, scoreboard, shout } from "./screens.ts";
import { pose, sprites } from "./sprites.ts";
import { styles } from "./styles.ts";

/** How often the element hears where the clock is. */
const TICKS_PER_REPORT = 6;

/** Plays a soccer match in the page, by the same rules as the API: the recorded moves first, and then people's. */
export class SoccerView extends BattleView<SoccerTypes> {
  static override styles = [...BattleView.styles, styles, pitchStyles];
  static override parts = ["scoreboard", "pitch", "stick", "result"];

  override readonly live = true;

  private readonly input = new Input();
  private playback!: Playback;
  /** The most ticks that the element has been given. */
  private handedOver = 0;
  private neededKeys = false;
  private frame?: number;
  private lastFrameAt?: number;

  private readonly save = (): void => {
    const replay = JSON.stringify({ ...this.model.battle.request, moves: this.movesPlayed() });
    download("soccer-replay.json", replay, "application/json");
  };

  override stepsOf(battle: PlayedBattle<SoccerTypes>, context: SoccerContext): number {
    return checkedTicks(context, battle.moves);
  }

  override movesPlayed(ticks?: number): Run[] {
    // The recording is still the last battle's until a new model has been taken in.
    this.performUpdate();
    return this.playback.recording.runs(ticks);
  }

  override clock(): string {
    return `${clock(this.model.step)} / ${clock(this.model.steps)}`;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopFrames();
    this.input.releaseAll();
  }

  private get people(): Seat[] {
    return SEATS.filter((seat) => this.model.context.players[seat].bot === null);
  }

  private get field(): HTMLElement | null {
    return this.renderRoot.querySelector(".field-of-play");
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("model")) return;
    const before: ViewModel<SoccerTypes> | undefined = changed.get("model");
    const { battle, context, jumps, step, playing } = this.model;
    const jumped = jumps !== before?.jumps;
    if (jumped && battle !== before?.battle) {
      const recording = new Recording(context, battle.moves);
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

  protected override updated(): void {
    const { playing, isHidden, reducedMotion, pause } = this.model;
    const { isLive, result } = this.playback;
    if (playing && isHidden && isLive) pause();
    if (playing && !isHidden && !result && this.isConnected) this.frame ??= requestAnimationFrame(this.onFrame);
    else this.stopFrames();
    if (this.lastFrameAt === undefined) pose(this.renderRoot, this.playback, reducedMotion);
    if (playing && result) this.handOver();

    // Also when play runs on from an earlier tick into the present, with the focus still on the controls.
    const needsKeys = playing && isLive;
    const controlsHaveFocus = (this.getRootNode() as ShadowRoot).activeElement;
    if (needsKeys && !this.neededKeys && controlsHaveFocus) this.field?.focus({ preventScroll: true });
    this.neededKeys = needsKeys;
  }

  private stopFrames(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.lastFrameAt = undefined;
  }

  private readonly onFrame = (now: number): void => {
    const { playback, model } = this;
    const { recording, count } = playback;
    const before = recording.state;
    const elapsed = now - (this.lastFrameAt ?? now);
    this.lastFrameAt = now;
    this.frame = requestAnimationFrame(this.onFrame);
    playback.pass(elapsed);
    pose(this.renderRoot, playback, model.reducedMotion);

    const { state, context } = recording;
    if (state !== before || count !== null) this.input.forgetTaps();
    if (state !== before || count !== playback.count || playback.result) this.requestUpdate();
    const news = state === before ? [] : narrate(context, before, state);
    if (news.length > 0) model.announce(news.join(" "));
    if (state !== before && state.scorer !== null) emit(this, "goal", { seat: state.scorer });
    // The element stops play at the last tick, so it hears of a goal only once that has been celebrated.
    if (state.scorer === null && state.tick >= model.step + TICKS_PER_REPORT) model.reach(state.tick);
  };

  /** Tells the element exactly where the clock is, and gives it any moves that it lacks. */
  private handOver(): void {
    const { recording } = this.playback;
    // With no parent, the element has gone on to another game.
    if (!this.parentNode) return;
    if (this.model.step !== recording.state.tick) this.model.reach(recording.state.tick);
    if (recording.length <= this.handedOver) return;
    this.handedOver = recording.length;
    this.model.record(recording.runs());
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // The browser's shortcuts stay its own, and macOS sends no keyup while Command is down.
      this.input.releaseAll();
      return;
    }
    const { playing, play, pause } = this.model;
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
    const { context, state } = recording;
    const { people, input } = this;
    const help = people.length > 0 ? "W, A, S and D or the arrow keys run, and Space pauses" : "Space plays and pauses";
    return html`${scoreboard(context, state)}
      <div class="arena">
        <div class="field-of-play" part="pitch" tabindex="0" role="application" aria-label="Soccer pitch. ${help}."
          data-takes-focus @keydown=${this.onKeyDown} @keyup=${({ code }: KeyboardEvent) => input.release(code)}
          @focusout=${() => input.releaseAll()}>
          <div class="pitch">
            ${guard([context.config.goalWidth], () => ground(context.config.goalWidth))}${sprites(state, people.length === 1 ? people[0] : null)}
          </div>
          ${this.overlay()}
          ${isLive && this.model.playing ? html`<p class="refocus">Click the pitch to use the keys</p>` : nothing}
        </div>
        ${people.length > 0 ? html`<div class="sticks">${people.map((seat) => stick(seat, input))}</div>` : nothing}
      </div>`;
  }

  private overlay(): TemplateResult | typeof nothing {
    const { recording, result, count, isLive } = this.playback;
    const { scorer } = recording.state;
    const actions = { ...this.model, save: this.save };
    if (result) return resultScreen(recording, result, actions);
    if (isLive && !this.model.playing) return readyScreen(recording, this.people, actions);
    if (count !== null) return shout(String(count));
    return scorer === null ? nothing : shout("Goal!", scorer);
  }
}
