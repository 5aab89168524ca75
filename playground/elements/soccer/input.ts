/** How people steer: by the keyboard, or by a touch stick. */

import { html, type TemplateResult } from "lit";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { type Direction, directionOf, STAND, STEP_X, STEP_Y } from "../../../src/domain/games/soccer/view.ts";

/** By seat, as `event.code`, which names a place on the keyboard whatever its layout. */
const KEYS = {
  up: ["KeyW", "ArrowUp"],
  left: ["KeyA", "ArrowLeft"],
  down: ["KeyS", "ArrowDown"],
  right: ["KeyD", "ArrowRight"],
};

/** What the people at the keyboard and the touch sticks are asking for. */
export class Input {
  /** By seat: where its touch stick points. */
  readonly sticks = [STAND, STAND];
  /** In the order pressed. */
  private readonly held = new Set<string>();
  /** Keys pressed since the last tick, so that a tap between two ticks still counts. */
  private readonly tapped = new Set<string>();

  /** Tells whether the key is one of the game's. */
  press(code: string): boolean {
    if (!Object.values(KEYS).flat().includes(code)) return false;
    this.held.add(code);
    this.tapped.add(code);
    return true;
  }

  release(code: string): void {
    this.held.delete(code);
  }

  releaseAll(): void {
    this.held.clear();
    this.tapped.clear();
  }

  forgetTaps(): void {
    this.tapped.clear();
  }

  /** A person who plays alone may use either set of keys. Of two opposite keys, the later one counts. */
  direction(seat: Seat, isAlone: boolean): Direction {
    const pressed = [...this.tapped, ...this.held];
    const latest = (keys: readonly string[]): number =>
      Math.max(...(isAlone ? keys : [keys[seat]]).map((code) => pressed.lastIndexOf(code)));
    const across = Math.sign(latest(KEYS.right) - latest(KEYS.left));
    const down = Math.sign(latest(KEYS.down) - latest(KEYS.up));
    return across || down ? directionOf(across, down) : this.sticks[seat];
  }
}

/** A thumb within this part of the stick's radius is at rest. */
const DEAD_ZONE = 0.2;
/** Splits the circle into eight equal sectors. */
const SECTOR_EDGE = Math.sin(Math.PI / 8);

function pointedAt(stick: Element, { clientX, clientY }: PointerEvent): Direction {
  // Measured at each event, because the page may have moved since the last.
  const { left, top, width, height } = stick.getBoundingClientRect();
  const x = (2 * (clientX - left)) / width - 1;
  const y = (2 * (clientY - top)) / height - 1;
  const length = Math.hypot(x, y);
  const along = (part: number): number => (Math.abs(part) > length * SECTOR_EDGE ? Math.sign(part) : 0);
  return length < DEAD_ZONE ? STAND : directionOf(along(x), along(y));
}

/** A thumb stick for touch screens. The keys do the same, so it is hidden from screen readers. */
export function stick(seat: Seat, input: Input): TemplateResult {
  const point = (element: HTMLElement, direction: Direction): void => {
    input.sticks[seat] = direction;
    element.style.setProperty("--across", String(STEP_X[direction]));
    element.style.setProperty("--down", String(STEP_Y[direction]));
  };
  const follow = (event: PointerEvent): void => {
    const element = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
    if (element.hasPointerCapture(event.pointerId)) point(element, pointedAt(element, event));
  };
  const letGo = (event: PointerEvent): void => point(event.currentTarget as HTMLElement, STAND);
  return html`<div class="stick seat-${seat}" part="stick" aria-hidden="true"
    @pointerdown=${follow} @pointermove=${follow} @lostpointercapture=${letGo}
    @contextmenu=${(event: Event) => event.preventDefault()}>
    <svg viewBox="-50 -50 100 100"><path d="M-6-36l6-6 6 6M-6 36l6 6 6-6M-36-6l-6 6 6 6M36-6l6 6-6 6" /></svg>
    <span></span>
  </div>`;
}
