/** All of the gear view's movement. It runs only under `.played`, and ends by itself. */
import { css } from "lit";
import type { Seat } from "../../../src/domain/core/outcome.ts";

/** The item that `seat` has just taken leaps from its card to its place on the figure. */
export function flyToWearer(root: ParentNode, seat: Seat): void {
  const card = root.querySelector(".latest .art")?.getBoundingClientRect();
  const item = root.querySelector<SVGGElement>(`.fighter.seat-${seat} .newest`);
  const fromScreen = item?.getScreenCTM()?.inverse();
  if (!card || !item || !fromScreen) return;
  const { x, y } = new DOMPoint(card.x + card.width / 2, card.y + card.height / 2).matrixTransform(fromScreen);
  item.animate(
    [
      { transform: `translate(${x}px, ${y}px) scale(0.7)`, easing: "ease-out" },
      { transform: `translate(${x / 5}px, -34px) rotate(-24deg) scale(1.45)`, offset: 0.65, easing: "ease-in" },
      { transform: "none" },
    ],
    620,
  );
}

export const motion = css`
  .played :is(.plank, .upright) { transition: rotate 0.7s 0.55s cubic-bezier(0.3, 1.9, 0.5, 0.9); }
  .played .changed .piece { animation: glow 1.6s; }
  .played :is(.sheet:has(.changed) .totals b, .latest .stamp) { animation: pop 0.5s; }
  .played.over :is(.pool, .unhurt) { animation: leave 1.7s; }
  .played .blow { animation: arrive 0.4s 1.6s backwards; }
  .played .hurt { animation: arrive 0.2s 1.6s backwards; }
  .played.over .fighter { animation: lunge 1.1s 1.1s backwards; }
  .played.over .fighter.glad { animation: lunge 1.1s 1.1s backwards, cheer 0.45s 2.2s 3; }
  .played.over .burst { animation: clash 0.5s 1.55s; }
  @keyframes glow { 0%, 50% { background: color-mix(in srgb, var(--accent) 45%, transparent); } }
  @keyframes pop { 40% { scale: 1.45; } }
  @keyframes leave { 0%, 80% { opacity: 1; visibility: visible; } }
  @keyframes arrive { from { opacity: 0; translate: 0 10px; } }
  @keyframes lunge {
    0% { transform: none; }
    25% { transform: translateX(-14px) rotate(-9deg); }
    45% { transform: translate(62px, -26px) rotate(16deg); }
  }
  @keyframes cheer { 50% { translate: 0 -22px; } }
  @keyframes clash { from { opacity: 1; scale: 0.3; } 50% { opacity: 1; scale: 1.4; } to { scale: 1.6; } }
`;
