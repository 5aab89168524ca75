/** Undo and redo over states that are never changed in place. */

const MAX_STEPS = 200;

export class History<State> {
  future: State[] = [];
  private group?: unknown;

  constructor(
    public present: State,
    public past: State[] = [],
  ) {}

  /** Steps in a row that share a `group`, such as the key presses in one box, are undone together. */
  push(state: State, group?: unknown): void {
    if (group === undefined || group !== this.group) this.past = [...this.past, this.present].slice(-MAX_STEPS);
    [this.present, this.future, this.group] = [state, [], group];
  }

  endGroup(): void {
    this.group = undefined;
  }

  /** Whether there was a step to take. */
  move(direction: "undo" | "redo"): boolean {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    if (from.length === 0) return false;
    to.push(this.present);
    [this.present, this.group] = [from.pop() as State, undefined];
    return true;
  }
}
