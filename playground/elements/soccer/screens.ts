/** What the match tells in words: the scoreboard, and what is laid over the pitch when the ball is not in play. */

import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Outcome, Seat } from "../../../src/domain/core/outcome.ts";
import { seatNames } from "../../../src/domain/core/text.ts";
import { clock, type SoccerContext, type SoccerState } from "../../../src/domain/games/soccer/view.ts";
import type { Recording } from "./recording.ts";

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

interface Actions {
  play(): void;
  rematch(): void;
  save(): void;
}

const KEY_CAPS = ["WASD", "↑←↓→"];

function keyCaps(caps: string): TemplateResult {
  return html`<span class="caps">${[...caps].map((cap) => html`<kbd>${cap}</kbd>`)}</span>`;
}

function keyGuide({ players }: SoccerContext, people: readonly Seat[]): TemplateResult {
  const guides = people.map(
    (seat) => html`<div class="seat-${seat}">
      <strong>${players[seat].name}</strong>
      <div>${people.length > 1 ? keyCaps(KEY_CAPS[seat]) : html`${keyCaps(KEY_CAPS[0])} or ${keyCaps(KEY_CAPS[1])}`}</div>
    </div>`,
  );
  return html`<div class="keys">${guides}</div>`;
}

function saveButton({ save }: Actions): TemplateResult {
  return html`<button class="button" @click=${save}>Save replay</button>`;
}

/** Before a person's first kick-off, and whenever they pause. */
export function readyScreen({ context, state }: Recording, people: readonly Seat[], actions: Actions): TemplateResult {
  const { tick } = state;
  return html`<div class="screen ${tick === 0 ? "opening" : ""}"><div class="card">
    <p class="headline">${tick === 0 ? "Run into the ball to shoot" : "Paused"}</p>
    ${keyGuide(context, people)}
    <div class="actions">
      <button class="button primary" @click=${actions.play}>${tick === 0 ? "Kick off" : "Resume"}</button>
      ${tick === 0 ? html`<span class="muted aside">Space pauses</span>` : saveButton(actions)}
    </div>
  </div></div>`;
}

const TROPHY = html`<svg class="trophy" viewBox="0 0 48 48" aria-hidden="true">
  <path class="handles" d="M13 10H5q0 12 11 13M35 10h8q0 12-11 13" />
  <path d="M13 5h22v12q0 11-8 13v6h7v7H14v-7h7v-6q-8-2-8-13z" />
</svg>`;

export function resultScreen({ context, state }: Recording, { winner }: Outcome, actions: Actions): TemplateResult {
  const { players } = state;
  const names = seatNames(context.players);
  const row = (label: string, count: "goals" | "shots" | "blocks"): TemplateResult =>
    html`<tr><td class="seat-0">${players[0][count]}</td><th scope="row">${label}</th><td class="seat-1">${players[1][count]}</td></tr>`;
  return html`<div class="screen"><div class="card" part="result">
    <p class="headline ${winner === null ? "" : `seat-${winner}`}">
      ${winner === null ? "Time is up. Nobody wins." : html`${TROPHY}<span>${names[winner]} wins</span>`}
    </p>
    <table>${row("Goals", "goals")}${row("Shots", "shots")}${row("Blocks", "blocks")}</table>
    <div class="actions">
      <button class="button primary" @click=${actions.rematch}>Rematch</button>${saveButton(actions)}
    </div>
  </div></div>`;
}

/** A word or a number across the pitch. A new one is a new element, so that it pops in afresh. */
export function shout(text: string, seat?: Seat): TemplateResult {
  const kind = seat === undefined ? "" : `seat-${seat}`;
  return html`${keyed(text, html`<div class="shout ${kind}" aria-hidden="true">${text}</div>`)}`;
}
