/** What a step did in words, with the arithmetic behind it, and how the fight ended. */
import { html, nothing, type TemplateResult } from "lit";
import { type Outcome, type Seat, TIMEOUT } from "../../../src/domain/core/outcome.ts";
import { pluralize, seatNames } from "../../../src/domain/core/text.ts";
import type { DuelContext, FightEvent } from "../../../src/domain/games/duel/rules/types.ts";
import { amount } from "./sheet.ts";
import type { Step } from "./steps.ts";

function who({ players }: DuelContext, seat: Seat): TemplateResult {
  return html`<b class="who seat-${seat}">${seatNames(players)[seat]}</b>`;
}

function deed(context: DuelContext, { kind, seat, missed, damage, changes }: FightEvent): TemplateResult {
  const [attacker, defender] = [who(context, seat), who(context, 1 - seat)];
  if (kind !== "strike") {
    const effects = changes.map(
      (change) =>
        html` ${who(context, change.seat)}’s ${change.stat} goes from ${amount(change.from)} to <b>${amount(change.to)}</b>.`,
    );
    return html`The turn ends.${effects}`;
  }
  if (missed) return html`${attacker} misses ${defender}.`;
  if (damage < 0) return html`${attacker} heals ${defender} by <b>${amount(-damage)}</b>.`;
  return html`${attacker} hits ${defender} for <b>${amount(damage)}</b>.`;
}

export function commentary(context: DuelContext, { turn, events }: Step): TemplateResult | TemplateResult[] {
  if (turn === 0) return html`<p class="deed">${who(context, 0)} faces ${who(context, 1)}.</p>`;
  if (events.length === 0) return html`<p class="deed">Turn ${turn} passes.</p>`;
  return events
    .filter(({ kind, changes }) => kind === "strike" || changes.length > 0)
    .map(
      (event) => html`<div>
        <p class="deed">${deed(context, event)}</p>
        ${event.working.length > 0 ? html`<pre>${event.working.join("\n")}</pre>` : nothing}
      </div>`,
    );
}

export function result(context: DuelContext, { turn }: Step, outcome: Outcome, rematch: () => void): TemplateResult {
  const { winner, scores, reason } = outcome;
  const draw = reason === TIMEOUT ? "Time is up" : "It is a draw";
  const left = winner === null ? "" : `, with ${amount(scores[winner])} hp left`;
  return html`<div class="result" part="result">
    <p class="verdict">
      <strong>${winner === null ? draw : html`${who(context, winner)} wins`}</strong>
      <span class="muted">after ${pluralize(turn, "turn")}${left}</span>
    </p>
    <button class="button" part="button" @click=${rematch}>Fight again</button>
  </div>`;
}
