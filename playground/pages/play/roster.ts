/** In a game without moves, what is left to choose is who meets whom. */
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Player } from "../../../src/domain/core/game.ts";

export function rosterPickers(
  roster: readonly Player[],
  players: readonly Player[],
  seat: (players: readonly Player[]) => void,
): TemplateResult[] {
  return players.map((player, index) => {
    const choices = roster.some(({ name }) => name === player.name) ? roster : [player, ...roster];
    const choose = ({ target }: Event): void =>
      seat(players.with(index, choices[(target as HTMLSelectElement).selectedIndex]));
    return html`<select class="field" aria-label="Seat ${index}" @change=${choose}>
      ${choices.map(({ name }) => html`<option .selected=${live(name === player.name)}>${name}</option>`)}
    </select>`;
  });
}
