import type { Seat } from "../../../src/domain/core/outcome.ts";
import { directionOf, STAND } from "../../../src/domain/games/soccer/pitch.ts";
import type { Direction } from "../../../src/domain/games/soccer/types.ts";

interface Key {
  readonly seat: Seat;
  readonly across: number;
  readonly down: number;
}

/** By `event.code`, which names a place on the keyboard whatever its layout. */
const KEYS: ReadonlyMap<string, Key> = new Map([
  ["KeyW", { seat: 0, across: 0, down: -1 }],
  ["KeyA", { seat: 0, across: -1, down: 0 }],
  ["KeyS", { seat: 0, across: 0, down: 1 }],
  ["KeyD", { seat: 0, across: 1, down: 0 }],
  ["ArrowUp", { seat: 1, across: 0, down: -1 }],
  ["ArrowLeft", { seat: 1, across: -1, down: 0 }],
  ["ArrowDown", { seat: 1, across: 0, down: 1 }],
  ["ArrowRight", { seat: 1, across: 1, down: 0 }],
]);

/** What the people at the keyboard and the touch sticks are asking for. */
export class Input {
  /** By seat: where its touch stick points. */
  readonly sticks = [STAND, STAND];
  /** In the order pressed. */
  private readonly held = new Set<Key>();
  /** Keys pressed since the last tick, so that a tap between two ticks still counts. */
  private readonly tapped = new Set<Key>();

  /** Tells whether the key is one of the game's. */
  press(code: string): boolean {
    const key = KEYS.get(code);
    if (!key) return false;
    this.held.add(key);
    this.tapped.add(key);
    return true;
  }

  release(code: string): void {
    const key = KEYS.get(code);
    if (key) this.held.delete(key);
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
    const keys = [...this.tapped, ...this.held].filter((key) => isAlone || key.seat === seat);
    const across = keys.findLast((key) => key.across !== 0)?.across ?? 0;
    const down = keys.findLast((key) => key.down !== 0)?.down ?? 0;
    return keys.length > 0 ? directionOf(across, down) : this.sticks[seat];
  }
}
