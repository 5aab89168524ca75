import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { PlayedBattle } from "../../../src/domain/battle-plan.ts";
import type { Player } from "../../../src/domain/core/game.ts";
import type { GameListing } from "../api.ts";
import { PERSON, seated } from "./source.ts";

type Reseat = (players: readonly Partial<Player>[]) => void;

function chosen(event: Event): string {
  return (event.target as HTMLSelectElement).value;
}

function seatCount(listing: GameListing, players: readonly Player[], reseat: Reseat): TemplateResult {
  return html`<select class="field" aria-label="Number of players"
    @change=${(event: Event) => reseat(seated(listing, players, Number(chosen(event))))}>
    ${listing.seats.map(
      (count) => html`<option value=${count} .selected=${live(count === players.length)}>${count} players</option>`,
    )}
  </select>`;
}

/** A choice of person or bot for each seat. */
export function seating(listing: GameListing, { request, patched }: PlayedBattle, reseat: Reseat): TemplateResult {
  const { players } = request;
  const seats = (patched ?? request).players.map((player, seat) => {
    const choose = (event: Event): void =>
      reseat(players.with(seat, { ...players[seat], bot: chosen(event) === PERSON ? null : chosen(event) }));
    return html`<label class="seat-${seat}">
      <span>${player.name}</span>
      <select class="field" @change=${choose}>
        <option value=${PERSON} .selected=${live(player.bot === null)}>a person</option>
        ${listing.bots.map(
          ({ name, about }) =>
            html`<option value=${name} title=${about} .selected=${live(name === player.bot)}>${name} bot</option>`,
        )}
      </select>
    </label>`;
  });
  return html`${seats}${listing.seats.length > 1 ? seatCount(listing, players, reseat) : nothing}`;
}
