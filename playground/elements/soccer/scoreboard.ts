import { html, type TemplateResult } from "lit";
import type { Seat } from "../../../src/domain/core/outcome.ts";
import { clock } from "../../../src/domain/games/soccer/transcript.ts";
import type { SoccerContext, SoccerState } from "../../../src/domain/games/soccer/types.ts";

function side({ players }: SoccerContext, { offense, scorer }: SoccerState, seat: Seat): TemplateResult {
  const role = offense === null || scorer !== null ? "" : offense === seat ? "Offense" : "Defense";
  return html`<div class="side seat-${seat}">
    <strong>${players[seat].name}</strong><span class="role ${role.toLowerCase()}">${role}</span>
  </div>`;
}

export function scoreboard(context: SoccerContext, state: SoccerState): TemplateResult {
  const [left, right] = state.players;
  return html`<div class="scoreboard" part="scoreboard">
    ${side(context, state, 0)}
    <div class="middle">
      <div class="score"><b class="seat-0">${left.goals}</b> – <b class="seat-1">${right.goals}</b></div>
      <span class="muted">${clock(state.tick)} · first to ${context.config.pointsToWin}</span>
    </div>
    ${side(context, state, 1)}
  </div>`;
}
