/** The strip under a game's view: play, step, scrub and undo, and who sits in each seat. */

import { css, html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type IconName, icon } from "../controls.ts";
import type { Session, Shown } from "./session.ts";
import { PERSON, seated } from "./source.ts";
import type { BattleView } from "./view.ts";

/** A button with no action stays focusable, so that reaching the end does not drop the keyboard's place. */
function button(label: string, name: IconName, action: (() => void) | null, kind = ""): TemplateResult {
  return html`<button class="button square ${kind}" part="button" title=${label} aria-label=${label}
    aria-disabled=${!action} @click=${action}>${icon(name)}</button>`;
}

function playButton(view: BattleView): TemplateResult {
  const { playing, step, steps, battle, play, pause } = view.model;
  if (playing) return button("Pause", "pause", pause, "primary");
  if (step >= steps && battle.outcome) return button("Replay", "replay", play, "primary");
  return button("Play", "play", step < steps || view.live ? play : null, "primary");
}

function transport(session: Session, shown: Shown): TemplateResult {
  const { view } = shown;
  const { step, steps, pause } = view.model;
  const undo = session.undoOf(shown);
  const seek = (to: number): void => {
    pause();
    session.seek(to);
  };
  const forward = (): void => {
    pause();
    session.reach(session.step + 1);
  };
  return html`<div class="transport" part="controls">
    ${playButton(view)}
    ${view.live ? nothing : button("Step back", "back", step > 0 ? () => seek(step - 1) : null)}
    ${view.live ? nothing : button("Step forward", "forward", step < steps ? forward : null)}
    <input type="range" aria-label="Position" aria-valuetext=${view.clock()} max=${steps} .value=${live(String(step))}
      @input=${(event: Event) => seek((event.target as HTMLInputElement).valueAsNumber)}>
    <span class="clock">${view.clock()}</span>
    ${undo === undefined ? nothing : button("Undo", "undo", undo)}
  </div>`;
}

function chosen(event: Event): string {
  return (event.target as HTMLSelectElement).value;
}

/** A choice of person or bot for each seat. */
function seating(session: Session, shown: Shown): TemplateResult | typeof nothing {
  const { listing } = session;
  const { request, patched } = shown.battle;
  const { players } = request;
  if (listing?.name !== request.game) return nothing;
  const seats = (patched ?? request).players.map((player, seat) => {
    const choose = (event: Event): void =>
      session.reseat(
        shown,
        players.with(seat, { ...players[seat], bot: chosen(event) === PERSON ? null : chosen(event) }),
      );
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
  const seatCount = html`<select class="field" aria-label="Number of players"
    @change=${(event: Event) => session.reseat(shown, seated(listing, players, Number(chosen(event))))}>
    ${listing.seats.map(
      (count) => html`<option value=${count} .selected=${live(count === players.length)}>${count} players</option>`,
    )}
  </select>`;
  return html`${seats}${listing.seats.length > 1 ? seatCount : nothing}`;
}

export function bar(session: Session, shown: Shown): TemplateResult {
  // A game that ends without a move has nothing for a bot or a person to choose.
  const hasMoves = shown.battle.moves.length > 0 || !shown.battle.outcome;
  return html`<div class="bar" part="bar" ?hidden=${!hasMoves && session.steps === 0}>
    ${transport(session, shown)}${hasMoves ? html`<div class="seats" part="seats">${seating(session, shown)}</div>` : nothing}
  </div>`;
}

export const barStyles = css`
  .bar { display: flex; flex-wrap: wrap; gap: 10px 24px; padding: 10px 12px 12px; border-top: 2px solid var(--edge); }
  .transport { flex: 1 1 300px; display: flex; align-items: center; gap: 6px; min-width: 0; }
  input { flex: 1; width: 0; height: 28px; margin: 0 4px; accent-color: var(--ink); cursor: pointer; }
  .clock { color: var(--muted); font-variant-numeric: tabular-nums; white-space: nowrap; }
  .seats { display: flex; flex-wrap: wrap; gap: 8px 14px; min-width: 0; min-height: 36px; }
  label { display: flex; align-items: center; gap: 7px; min-width: 0; }
  label span { max-width: 17ch; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; color: var(--seat); font-weight: 600; }
  @container (width < 520px) {
    .seats { flex: 1 1 100%; display: grid; grid-template-columns: 1fr 1fr; align-items: end; }
    label { display: grid; grid-template-columns: 100%; gap: 2px; }
  }
`;
