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
    model: view.model,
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
  // A game that ends without a move has nothing for a bot or a person to choose.
  const hasMoves = battle.moves.length > 0 || !battle.outcome;
  const seats =
    listing?.name === battle.request.game
      ? seating(listing, battle, (players) => session.reseat(shown, players))
      : nothing;
  return html`<div class="stage" part="stage" @click=${session.doubleClickGuard}>${view}</div>
    <div class="bar" part="bar" ?hidden=${!hasMoves && playhead.steps === 0}>
      ${buttons}${hasMoves ? html`<div class="seats" part="seats">${seats}</div>` : nothing}
    </div>`;
}

export function frame(session: Session): TemplateResult {
  const { loader, announcement } = session;
  const { shown, error, busy } = loader;
  const retry = ({ target }: Event): void => {
    // The button is about to go, and the keyboard would lose its place.
    (target as Element).closest<HTMLElement>(".frame")?.focus({ preventScroll: true });
    loader.retry();
  };
  const waiting = html`<div class="waiting" part="notice">
    Still waiting for the server… <button class="button" part="button" @click=${retry}>Ask again</button>
  </div>`;
  return html`<div class="frame" part="frame" lang="en" tabindex="-1" aria-busy=${busy}>
    ${shown ? battleBox(session, shown) : nothing}
    ${error ? failureNotice("This battle could not be played", error, retry) : nothing}
    ${shown || error ? nothing : LOADING}
    ${busy && loader.isSlow ? waiting : nothing}
    <span class="unseen" role="status">${announcement}</span>
  </div>`;
}
