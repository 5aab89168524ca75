import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { opening, outcome, SEATS, seatAt, take } from "../../../src/domain/games/gear/rules/draft.ts";
import type { GearState, GearTypes } from "../../../src/domain/games/gear/rules/types.ts";
import { BattleView, type Table } from "../battle/view.ts";
import { controls } from "../styles/controls.ts";
import { blow, pickCaption, prompt } from "./commentary.ts";
import { flyToWearer, motion } from "./motion.ts";
import { pool } from "./pool.ts";
import { BACKDROP, scene, tiltOf } from "./scene.ts";
import { sheet } from "./sheet.ts";
import { styles } from "./styles.ts";

/** The position before each pick, and after the last. */
function positionsOf({ battle: { state, moves }, match }: Table<GearTypes>): GearState[] {
  const positions = [
    opening(
      match,
      [...state.pool, ...moves].sort((a, b) => a - b),
    ),
  ];
  for (const [turn, item] of moves.entries()) positions.push(take(match, positions[turn], item));
  return positions;
}

export class GearView extends BattleView<GearTypes> {
  static override styles = [controls, styles, motion];
  static override parts = ["scene", "sheet", "caption", "pool", "item", "result", "button"];

  private positions: readonly GearState[] = [];
  /** Whether play led to this position, which is then animated. A jump shows it at once. */
  private played = false;

  override dwell(): number {
    const { step, match } = this.table;
    return step === 0 ? 1000 : match.players.some(({ bot }) => bot === null) ? 1200 : 1800;
  }

  override moverAt(turn: number): Seat {
    return seatAt(turn, this.table.match.config.order);
  }

  override clock(): string {
    return `Turn ${this.table.step} of ${this.table.match.config.poolSize}`;
  }

  private hasMovedSince(before: Table | undefined): boolean {
    return before?.step !== this.table.step || before.cue !== this.table.cue;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const before = changed.get("table");
    const { battle, cue, calm, resting } = this.table;
    if (before?.battle !== battle) this.positions = positionsOf(this.table);
    if (this.hasMovedSince(before)) this.played = before?.cue === cue && !calm;
    if (resting) this.played = false;
  }

  protected override render(): TemplateResult {
    const { table, positions } = this;
    const { match, step, waiting } = table;
    const state = positions[step];
    const result = outcome(state);
    return html`<div class="gear ${this.played ? "played" : ""} ${result ? "over" : ""}">
      ${BACKDROP}${scene(match, state)}${SEATS.map((seat) => sheet(match, state, seat))}
      <div class="caption" part="caption">
        <div class="told">${pickCaption(match, positions[step - 1], state)}</div>
        ${prompt(match, state, waiting)}
      </div>
      ${pool(table, positions[0].pool, state)}${result ? blow(match, state, result, table.rematch) : nothing}
    </div>`;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const before = changed.get("table");
    const { step, match, waiting, announce } = this.table;
    if (!this.hasMovedSince(before) && before?.waiting === waiting) return;
    const state = this.positions[step];
    const spoken = this.renderRoot.querySelectorAll(".told, .yours, .sum, .verdict");
    announce(
      Array.from(spoken, ({ textContent }) => textContent)
        .join(" ")
        .replace(/\s+/g, " ")
        .trim(),
    );
    if (!this.hasMovedSince(before)) return;
    this.renderRoot.querySelector<SVGElement>(".scene")?.style.setProperty("--tilt", `${tiltOf(state)}deg`);
    const pick = state.picks.at(-1);
    const discarded = pick?.overflow && match.config.overflow === "discard";
    if (this.played && pick && !discarded) flyToWearer(this.renderRoot, pick.seat);
  }
}
