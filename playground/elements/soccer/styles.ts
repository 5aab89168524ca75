import { css } from "lit";

export const styles = css`
  .scoreboard {
    display: grid; grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr); align-items: center; gap: 0 3cqi;
    padding: 6px 12px; border-bottom: 2px solid var(--edge); font-variant-numeric: tabular-nums;
  }
  .side { display: flex; flex-direction: row-reverse; align-items: center; gap: 2px 12px; }
  .side.seat-1 { flex-direction: row; }
  .side strong, .keys strong {
    max-width: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; color: var(--seat);
  }
  .side strong { font: 700 clamp(16px, 3cqi, 24px) var(--display); }
  .role {
    flex: none; width: 76px; height: 22px; border: 2px solid transparent; border-radius: 11px;
    font-size: 12px; font-weight: 700; line-height: 18px; text-align: center;
  }
  .role.offense { border-color: var(--edge); background: var(--accent); color: var(--on-accent); }
  .role.defense { border-color: var(--line); color: var(--muted); }
  .middle { text-align: center; font-size: 12px; }
  .score { font: 800 clamp(26px, 4.4cqi, 38px) / 1.1 var(--font); font-variant-numeric: tabular-nums; }
  .score b, td { color: var(--seat); font-weight: 800; }

  .arena { position: relative; background: light-dark(#3f8449, #1a3f2c); user-select: none; -webkit-user-select: none; }
  .field-of-play { position: relative; display: grid; grid-template-columns: 100%; touch-action: manipulation; }
  .field-of-play > * { grid-area: 1 / 1; }
  .pitch { width: 100%; align-self: center; }
  .field-of-play:focus-visible { outline: 3px solid var(--accent); outline-offset: -3px; }

  .shout {
    z-index: 1; place-self: start center; margin-top: 7cqi; pointer-events: none;
    color: #fffcf4; font: 900 11cqi / 1 var(--font); animation: pop 0.25s ease-out;
    -webkit-text-stroke: 1.2cqi #1d1a2c; paint-order: stroke;
  }
  .shout[class*="seat-"] { color: oklch(from var(--seat) 0.78 c h); }
  .refocus {
    z-index: 1; place-self: end center; margin-bottom: 4cqi; padding: 4px 12px;
    border-radius: 9px; background: var(--card); font-weight: 600;
  }
  .field-of-play:focus .refocus { display: none; }

  .screen { z-index: 1; display: grid; place-items: center; grid-template-columns: 100%; padding: 6px; background: #1d1a2c55; }
  .screen .card {
    display: grid; grid-template-columns: 100%; justify-items: center; gap: clamp(4px, 1.5cqi, 14px); max-width: 100%;
    padding: clamp(8px, 2.2cqi, 20px) clamp(14px, 4cqi, 36px); box-shadow: 0 4px 0 var(--shadow);
    animation: pop 0.2s ease-out;
  }
  /* Below the players, so that people can see who they are. */
  .opening { align-items: end; padding-bottom: 2cqi; background: none; }
  .opening .card { grid-template-columns: minmax(0, auto) auto; align-items: center; gap: 6px 28px; padding: 1.2cqi 20px; }
  .opening .keys { grid-area: 1 / 1 / 3; }
  .opening .card > :not(.keys) { grid-column: 2; }
  .opening .headline { font-size: clamp(15px, 2cqi, 22px); }
  .headline {
    display: flex; align-items: center; gap: 0.35em; overflow-wrap: anywhere;
    color: var(--seat, var(--ink)); font: 700 clamp(18px, 3.4cqi, 30px) / 1.15 var(--display);
  }
  .trophy { flex: none; width: 1.6em; fill: var(--accent); stroke: var(--edge); stroke-width: 2.5; stroke-linejoin: round; }
  .handles { fill: none; }
  table { border-spacing: 16px 0; text-align: center; font-variant-numeric: tabular-nums; }
  th { color: var(--muted); font-weight: 400; }
  .actions { display: flex; align-items: center; gap: 10px; }
  .aside { font-size: 12px; }
  .keys { display: flex; gap: 32px; max-width: 100%; }
  .keys > div { display: grid; grid-template-columns: 100%; justify-items: center; gap: 4px; min-width: 0; }
  .keys div div { display: flex; align-items: end; gap: 12px; }
  .caps { display: grid; grid-template-columns: repeat(3, 26px); gap: 3px; }
  kbd {
    grid-row: 2; border: 1.5px solid var(--seat); border-bottom-width: 3px; border-radius: 6px;
    font: 700 12px / 21px var(--font); text-align: center;
  }
  kbd:first-child { grid-area: 1 / 2; }

  .sticks { display: none; justify-content: space-between; padding: 6px 14px 14px; pointer-events: none; }
  .stick {
    position: relative; width: 124px; height: 124px; border: 2px solid #fffcf4aa; border-radius: 50%;
    background: #1d1a2c44; touch-action: none; pointer-events: auto;
  }
  .stick.seat-1 { margin-left: auto; }
  .stick svg { display: block; fill: none; stroke: #fffcf4; stroke-width: 3; stroke-linecap: round; }
  .stick span {
    position: absolute; inset: 28%; border: 2px solid #1d1a2c; border-radius: 50%;
    background: oklch(from var(--seat) 0.66 calc(c * 1.2) h);
    translate: calc(var(--across, 0) * 60%) calc(var(--down, 0) * 60%);
  }

  @keyframes pop { from { scale: 0.7; } }
  @media (any-pointer: coarse) { .sticks { display: flex; } }
  @media (pointer: coarse) { .keys, .aside, .refocus { display: none; } .opening .card { column-gap: 0; } }
  /* A phone on its side has no room below the pitch. */
  @media (height < 520px) {
    @container (width >= 520px) { .sticks { position: absolute; inset: auto 0 0; opacity: 0.7; } }
  }
  /* So small a pitch has no room for the card. */
  @container (width < 600px) {
    .opening { grid-row: 2; }
    .opening .card { grid-template-columns: 100%; }
    .opening .keys, .opening .card > :not(.keys) { grid-area: auto; }
  }
  @container (width < 520px) {
    .side { flex-direction: column; align-items: end; }
    .side.seat-1 { flex-direction: column; align-items: start; }
    .aside { display: none; }
  }
`;
