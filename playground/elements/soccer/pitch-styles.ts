import { css } from "lit";

/** The ground and the sprites. The pitch is green in any theme, so what stands on it keeps its own ink and chalk. */
export const pitchStyles = css`
  .pitch {
    --outline: #1d1a2c; --chalk: #fffcf4;
    position: relative; margin-inline: auto; aspect-ratio: 1130 / 660;
    /* The score, the whole pitch and the controls fit one screen, below the heading of a page. */
    max-width: calc(max(280px, 100svh - 340px) * 1130 / 660);
    stroke-linejoin: round; stroke-linecap: round;
  }
  .pitch > svg { position: absolute; inset: 0; width: 100%; height: 100%; }
  .pitch [class*="seat-"] { --kit: oklch(from var(--seat) 0.66 calc(c * 1.2) h); }

  .grass { fill: light-dark(#63b35d, #2c6b43); }
  .stripes { fill: light-dark(#6fbd66, #32754a); }
  .chalk { fill: none; stroke: var(--chalk); stroke-width: 3; opacity: 0.75; }
  .spot { fill: var(--chalk); opacity: 0.75; }
  .boards { fill: none; stroke: var(--kit); stroke-width: 6; stroke-linecap: butt; }
  .frame { fill: none; stroke: var(--chalk); stroke-width: 5; }
  .edging { stroke: var(--outline); stroke-width: 10; }
  .net { fill: color-mix(in srgb, var(--kit) 45%, var(--outline)); }
  .mesh { stroke: var(--chalk); stroke-width: 1.2; opacity: 0.6; }
  .goal-line { stroke: var(--chalk); stroke-width: 8; stroke-linecap: butt; }
  .goal-line.dashes { stroke: var(--kit); stroke-dasharray: 14.3; }
  .post, .leather { fill: var(--chalk); stroke: var(--outline); stroke-width: 2; }

  /* Its own layer, so that a frame does not paint the ground again. */
  .sprites { will-change: transform; }
  .ring { fill: var(--chalk); fill-opacity: 0.3; stroke: var(--kit); stroke-width: 2.5; }
  .halo { fill: none; stroke: var(--accent); stroke-width: 7; }
  .footballer:not(.offense) .halo, .footballer:not(.offense, .you) .tag { visibility: hidden; }
  .tag rect { fill: var(--accent); stroke: var(--outline); stroke-width: 2; }
  .tag text { fill: var(--on-accent); font: 800 14px var(--font); text-anchor: middle; text-transform: uppercase; }
  .you .tag rect { fill: var(--chalk); }
  .figure { stroke: var(--outline); stroke-width: 2; }
  .boot { fill: var(--outline); }
  .shorts { fill: var(--chalk); }
  .eyes { stroke-width: 3; }
  .smile { fill: none; stroke-width: 1.5; }
  .shirt, .sock { fill: var(--kit); }
  .trim { stroke: var(--chalk); stroke-width: 3; stroke-linecap: butt; }
  .seat-0 .skin { fill: #f5c9a0; }
  .seat-0 .hair { fill: #7a3b1d; }
  .seat-1 .skin { fill: #c58b5c; }
  .seat-1 .hair { fill: #2e2842; }
  .shade { fill: var(--outline); opacity: 0.3; }
  .patches { fill: var(--outline); }
  .trail { fill: none; stroke: var(--chalk); stroke-width: 9; opacity: 0.3; }
  .trail.shot { stroke: var(--kit); stroke-width: 12; opacity: 0.8; }
  @container (width < 520px) {
    .tag > * { scale: 1.6; }
  }
`;
