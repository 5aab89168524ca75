/** What surrounds a game's view: the controls, the seats, and word of loading or failure. */
import { html, nothing, type TemplateResult } from "lit";
import { failureNotice } from "../failure.ts";
import type { Shown } from "./loader.ts";
import { seating } from "./seating.ts";
import type { Session } from "./session.ts";
import { transport } from "./transport.ts";

const LOADING = html`<div class="notice muted" part="notice">Setting the table…</div>`;

function battleBox(session: Session, shown: Shown): TemplateResult {
  const { battle, view } = shown;
  const { listing, playhead } = session;
  const buttons = transport({
    table: view.table,
    clock: view.clock(),
    stepwise: !view.live,
    seek: (step) => {
      session.pause();
      session.seek(step);
    },
    forward: () => {
      session.pause();
      playhead.reach(playhead.step + 1);
    },
    undo: session.undoOf(shown),
  });
  const seats =
    listing?.name === battle.request.game
      ? seating(listing, battle, (players) => session.reseat(battle, players))
      : nothing;
  return html`<div class="stage" part="stage">${view}</div>
    <div class="bar" part="bar">${buttons}<div class="seats" part="seats">${seats}</div></div>`;
}

export function frame(session: Session): TemplateResult {
  const { loader, announcement } = session;
  const { shown, error, busy } = loader;
  return html`<div class="frame" part="frame" lang="en" aria-busy=${busy}>
    ${shown ? battleBox(session, shown) : nothing}
    ${error ? failureNotice("This battle could not be played", error, () => loader.retry()) : nothing}
    ${shown || error ? nothing : LOADING}
    <span class="unseen" role="status">${announcement}</span>
  </div>`;
}
