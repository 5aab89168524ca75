/** The flat board, in SVG. A tile's radius is 100 units. */
import { css, html, nothing, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { TILES } from "../../../src/domain/games/castles/view.ts";
import { type BoardInput, type BoardState, CENTRES, polygon, SHADES } from "./board-state.ts";
import { figure, pointsOf, seatClass } from "./figures.ts";

const TILE = pointsOf(polygon(6, 93));
const RING = pointsOf(polygon(6, 84));
const RIM = pointsOf(polygon(6, 690, 1 / 12));
const INLAY = pointsOf(polygon(6, 664, 1 / 12));
const SHARDS = polygon(10, 1).map(([x, y]) => `M${pointsOf([[x, y]], 45)}L${pointsOf([[x, y]], 80)}`);

function centredOn(tile: number): string {
  return `translate(${pointsOf([CENTRES[tile]], 100)})`;
}

function ground({ state, latest }: BoardState, input: BoardInput, tile: number): SVGTemplateResult {
  const held = state.tiles[tile];
  const owner = held?.piece === "castle" && held.owner !== null ? `held ${seatClass(held.owner)}` : "";
  return svg`<g transform=${centredOn(tile)} @click=${() => input.place(tile)}
    @pointerenter=${() => input.point(tile)} @pointerleave=${() => input.point(null)}>
    <polygon class="tile shade-${SHADES[tile]} ${owner}" points=${TILE} />
    ${tile === latest ? svg`<polygon class="latest" points=${RING} />` : nothing}
    <text y=${held ? 76 : 12} class=${held ? "small" : ""}>${tile}</text>
  </g>`;
}

function standing({ state, isAnimated, latest, changed }: BoardState, tile: number): unknown {
  const held = state.tiles[tile];
  if (!held) return nothing;
  const arrives = isAnimated && changed.includes(tile);
  const burst = arrives && tile !== latest ? svg`<path class="burst" d=${SHARDS.join("")} />` : nothing;
  // A new key makes new nodes, whose animations then run once.
  return keyed(
    `${held.piece} ${held.owner}`,
    svg`<g transform="${centredOn(tile)} translate(0 -4) scale(1.25)">
      <g class=${arrives ? "arriving" : ""}>${figure(held)}</g>${burst}
    </g>`,
  );
}

function hints({ cursor, preview }: BoardState): SVGTemplateResult | typeof nothing {
  if (cursor === null) return nothing;
  return svg`<g transform=${centredOn(cursor)}>
      <polygon class="cursor" points=${RING} /><g class="ghost" transform="translate(0 -4) scale(1.25)">${preview && figure(preview.piece)}</g>
    </g>
    ${preview?.handovers.map(
      ({ tile, to }) => svg`<polygon class="changing ${seatClass(to)}" transform=${centredOn(tile)} points=${RING} />`,
    )}`;
}

export function flatBoard(picture: BoardState, input: BoardInput): TemplateResult {
  return html`<svg class="flat" viewBox="-720 -630 1440 1260" aria-hidden="true">
    <polygon class="rim under" transform="translate(0 14)" points=${RIM} />
    <polygon class="rim" points=${RIM} /><polygon class="inlay" points=${INLAY} />
    ${TILES.map((tile) => ground(picture, input, tile))}
    <g class="above">
      ${TILES.map((tile) => standing(picture, tile))}
      ${hints(picture)}
    </g>
  </svg>`;
}

export const flatStyles = css`
  .flat { position: absolute; inset: 0; width: 100%; height: 100%; stroke-linejoin: round; }
  /* A container of its own, since Chromium gives one that only flex and min-height make tall a height of 0. */
  .flat ~ .tiles {
    position: absolute; inset: 0; container-type: size; pointer-events: none;
    --unit: min(100cqw / 14.4, 100cqh / 12.6);
  }
  .rim { fill: #8a5a36; stroke: #26213a; stroke-width: 6; }
  .rim.under { fill: #4d301d; }
  .inlay { fill: #6f4528; stroke: #e2bd7d; stroke-width: 4; }
  .tile { fill: var(--shade); stroke: #26213a; stroke-width: 4; cursor: pointer; }
  .shade-0 { --shade: #f8efd9; }
  .shade-1 { --shade: #eddfbf; }
  .shade-2 { --shade: #e0cda5; }
  .tile.held { fill: color-mix(in srgb, var(--seat) 32%, #fff); }
  .flat text { fill: #6b5a3c; font: 600 34px var(--font); text-anchor: middle; pointer-events: none; }
  .flat text.small { font-size: 24px; }
  .above, .latest { pointer-events: none; }
  .latest, .cursor, .changing, .burst { fill: none; stroke-width: 12; }
  .latest { stroke: #f0a818; }
  .cursor { stroke: #26213a; stroke-width: 9; }
  .changing { stroke: var(--seat); stroke-dasharray: 26 16; }
  .ghost { opacity: 0.55; }
  .arriving { animation: arrive 0.4s cubic-bezier(0.3, 1.6, 0.6, 1); }
  .burst { stroke: #ff8a1e; stroke-linecap: round; opacity: 0; animation: burst 0.6s ease-out; }
  @keyframes arrive { from { scale: 0.2; opacity: 0; } }
  @keyframes burst { from { scale: 0.3; opacity: 1; } 60% { opacity: 1; } to { scale: 1.5; } }
`;
