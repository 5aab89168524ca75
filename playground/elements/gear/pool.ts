import { html, nothing, type TemplateResult } from "lit";
import { placesLeft, seatAt } from "../../../src/domain/games/gear/rules/draft.ts";
import type { GearState, GearTypes } from "../../../src/domain/games/gear/rules/types.ts";
import type { ViewModel } from "../battle/view.ts";
import { portrait } from "./outfit.ts";
import { bonuses } from "./sheet.ts";

function card({ context, waiting, move }: ViewModel<GearTypes>, { picks }: GearState, index: number): TemplateResult {
  const { config, players } = context;
  const item = config.items[index];
  const turn = picks.findIndex((pick) => pick.item === index);
  const taken = turn >= 0;
  const open = waiting && !taken;
  const full = open && placesLeft(config, picks, seatAt(picks.length, config.order), item.slot) === 0;
  const stamp = html`<span class="stamp"><span class="unseen">taken on turn</span> ${turn + 1}</span>`;
  const face = html`${portrait(item)}<span class="label" title=${item.name}>${item.name}</span>
    <span class="facts">${bonuses(item)}<small>${full ? html`<mark>${item.slot} full</mark>` : item.slot}</small></span>
    ${taken ? stamp : nothing}`;
  const kind = `item ${taken ? `taken seat-${picks[turn].seat}` : ""} ${taken && turn === picks.length - 1 ? "latest" : ""}`;
  if (players.every(({ bot }) => bot !== null)) return html`<li><div class=${kind} part="item">${face}</div></li>`;
  // A taken card stays a button, so that the keyboard keeps its place in the pool.
  return html`<li><button class=${kind} part="item" aria-disabled=${!open} tabindex=${taken ? -1 : 0}
    @click=${open ? () => move(index) : null}>${face}</button></li>`;
}

/** Every card keeps its place when others are taken, so that nothing moves under a person's pointer. */
export function pool(model: ViewModel<GearTypes>, dealt: readonly number[], state: GearState): TemplateResult {
  return html`<ul class="pool" part="pool" aria-label="The pool" tabindex="-1" data-takes-focus ?inert=${state.pool.length === 0}>
    ${dealt.map((index) => card(model, state, index))}
  </ul>`;
}
