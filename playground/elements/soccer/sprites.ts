/** Everything that moves. Lit draws it once, and each frame then only sets a few attributes. */
import { html, type ReactiveElement, svg, type TemplateResult } from "lit";
import type { Seat } from "../../../src/domain/game.ts";
import { BALL_RADIUS, HALF_WIDTH } from "../../../src/domain/games/soccer/pitch.ts";
import { SEATS } from "../../../src/domain/games/soccer/rules.ts";
import type { Body, Footballer, SoccerState } from "../../../src/domain/games/soccer/types.ts";
import { NET_DEPTH, VIEW_BOX } from "./ground.ts";
import type { Playback } from "./playback.ts";

/** The radius that the footballer is drawn at, before being scaled to their own. */
const DRAWN_RADIUS = 26;
const UNITS_A_STRIDE = 16;
const MILLISECONDS_A_TURN = 45;
const TRAIL_TICKS = 11;
/** The ball settles in the net within this part of the celebration. */
const SETTLING = 0.2;

type Point = Pick<Body, "x" | "y">;

/** Seen from above, facing right. The ring is exactly what the ball bounces off. */
function footballer(seat: Seat, { radius }: Footballer, isOnOffense: boolean): TemplateResult {
  return svg`<g class="footballer seat-${seat} ${isOnOffense ? "offense" : ""}">
    <circle class="halo" r=${radius + 6} /><circle class="ring" r=${radius} />
    <g transform="scale(${radius / DRAWN_RADIUS})"><g class="figure">
      <g class="swing"><rect class="boot" x="-3" y="-12" width="19" height="9" rx="4.5" /></g>
      <g class="swing back"><rect class="boot" x="-3" y="3" width="19" height="9" rx="4.5" /></g>
      <g class="swing back"><rect class="skin" x="-3" y="-24" width="16" height="8" rx="4" /></g>
      <g class="swing"><rect class="skin" x="-3" y="16" width="16" height="8" rx="4" /></g>
      <rect class="shirt" x="-13" y="-23" width="20" height="46" rx="10" />
      <path class="trim" d="M-11-16H5M-11 16H5" />
      <circle class="skin" cx="12" r="3" /><circle class="skin" cx="1" r="11" />
      <path class="hair" d="M5-10.3A11.3 11.3 0 1 0 5 10.3Q1 6 6 2Q1-3 5-10.3z" />
    </g></g>
    <g class="tag"><rect x="-42" y="-11" width="84" height="22" rx="11" /><text y="5">OFFENSE</text></g>
  </g>`;
}

export function sprites({ players, offense }: SoccerState): TemplateResult {
  return html`<svg class="sprites" viewBox=${VIEW_BOX} aria-hidden="true">
    <path class="trail ${offense === null ? "" : `seat-${offense} shot`}" />
    ${SEATS.map((seat) => footballer(seat, players[seat], offense === seat))}
    <g class="ball">
      <circle class="shade" cx="2" cy="3" r=${BALL_RADIUS + 1} /><circle class="leather" r=${BALL_RADIUS} />
      <path class="patches" d="M0-3.8 3.6-1.2 2.2 3.1H-2.2L-3.6-1.2zM0-6.4l2.8-2.2H-2.8zM6.1-2l3 2-1.8-5.3zM3.8 5.2 2.8 8.6l4.5-3.3zM-3.8 5.2l1 3.4-4.5-3.3zM-6.1-2l-3 2 1.8-5.3z" />
    </g>
  </svg>`;
}

function between(from: Point, to: Point, part: number): Point {
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

/** The rules leave a scored ball on the line. Here it rolls on into the net. */
function inTheNet({ x, y, dy }: Body, goalWidth: number, celebrated: number): Point {
  const depth = Math.sqrt(Math.min(1, celebrated / SETTLING));
  const restY = Math.max(-goalWidth / 2, Math.min(goalWidth / 2, y + 4 * dy));
  return between({ x, y }, { x: x + Math.sign(x) * (NET_DEPTH - BALL_RADIUS - 4), y: restY }, depth);
}

/** Moves the sprites to where they are between two ticks. */
export class Animator {
  /** By seat, in radians. */
  private readonly facing = [0, Math.PI];
  private trail: Point[] = [];
  private trailTick = -1;

  constructor(private readonly host: ReactiveElement) {}

  /** `elapsed` is the time since the last frame. It is infinite for a still picture. */
  draw({ recording, ahead, celebrated }: Playback, elapsed: number, calm: boolean): void {
    const { state, match } = recording;
    const previous = recording.previous.scorer === null ? recording.previous : state;
    const ball =
      state.scorer === null
        ? between(state.ball, previous.ball, ahead)
        : inTheNet(state.ball, match.config.goalWidth, celebrated);
    this.move(".ball", `translate(${ball.x} ${ball.y})`);
    this.move(".patches", `rotate(${calm ? 0 : 3 * (ball.x + ball.y)})`);
    this.drawTrail(state, ball, !calm && state.scorer === null);

    for (const seat of SEATS) {
      const player = state.players[seat];
      const { x, y } = between(player, previous.players[seat], ahead);
      const isRunning = (player.dx !== 0 || player.dy !== 0) && state.scorer === null;
      const goal = isRunning ? Math.atan2(player.dy, player.dx) : Math.atan2(ball.y - y, ball.x - x);
      const turn = Math.atan2(Math.sin(goal - this.facing[seat]), Math.cos(goal - this.facing[seat]));
      this.facing[seat] += turn * (1 - Math.exp(-elapsed / MILLISECONDS_A_TURN));
      const swing = isRunning && !calm ? 10 * Math.sin(((state.tick - ahead) * player.stride) / UNITS_A_STRIDE) : 0;
      const tagOffset = player.radius + 24;

      const own = `.footballer.seat-${seat}`;
      this.move(own, `translate(${x} ${y})`);
      this.move(`${own} .figure`, `rotate(${(this.facing[seat] * 180) / Math.PI})`);
      this.move(`${own} .swing:not(.back)`, `translate(${swing})`);
      this.move(`${own} .swing.back`, `translate(${-swing})`);
      this.move(`${own} .tag`, `translate(0 ${y - tagOffset < -HALF_WIDTH ? tagOffset : -tagOffset})`);
    }
  }

  private drawTrail({ tick }: SoccerState, ball: Point, isShown: boolean): void {
    if (!isShown || tick < this.trailTick || tick > this.trailTick + TRAIL_TICKS) this.trail = [];
    if (tick !== this.trailTick) this.trail = [ball, ...this.trail.slice(0, TRAIL_TICKS)];
    this.trailTick = tick;
    const course = [ball, ...this.trail].map(({ x, y }) => `${x} ${y}`);
    this.host.renderRoot.querySelector(".trail")?.setAttribute("d", isShown ? `M${course.join("L")}` : "");
  }

  private move(selector: string, transform: string): void {
    for (const element of this.host.renderRoot.querySelectorAll(selector)) element.setAttribute("transform", transform);
  }
}
