import { css } from "lit";

export const styles = css`
  .table { position: relative; display: grid; grid-template-columns: minmax(0, 1fr) 272px; }
  .nobody { --seat: #a8a49c; }

  .play {
    display: grid; grid-template-columns: 100%; grid-template-rows: auto 1fr auto;
    background: radial-gradient(ellipse at 50% 45%, light-dark(#fffaf0, #3a3654), light-dark(#e9dbbd, #15141f) 85%);
  }
  .top, .supply, .tools, .modes, .headline { display: flex; align-items: center; gap: 8px; }
  .top { justify-content: space-between; min-height: 54px; padding: 10px 12px 0; }
  .headline { min-width: 0; gap: 10px; }
  .headline p { min-width: 0; }
  .headline :is(b, small), .who * { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .headline b { font: 700 20px / 1.2 var(--display); }
  .headline .emblem { width: 28px; height: 28px; }
  .headline .button { flex: none; }
  small { color: var(--muted); font-size: 12.5px; }
  kbd { padding: 0 5px; border: 1px solid; border-radius: 4px; font: 11px / 15px var(--mono); text-transform: uppercase; }
  .supply { flex-wrap: wrap; padding: 0 12px 14px; }
  .piece { min-height: 42px; padding-inline: 8px 12px; white-space: nowrap; }
  .modes { gap: 0; margin-inline-start: auto; }
  .modes small { margin-inline-end: 8px; }
  .modes button:first-of-type { border-radius: 9px 0 0 9px; }
  .modes button:last-of-type { border-radius: 0 9px 9px 0; margin-inline-start: -2px; }

  .board { position: relative; container-type: size; min-height: clamp(280px, 50cqi, 600px); overflow: clip; user-select: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; touch-action: pan-y; cursor: grab; }
  canvas:focus-visible { outline-offset: -4px; border-radius: 10px; }
  .tiles { --unit: 1px; }
  .tiles button {
    position: absolute; width: 24px; height: 24px; margin: -12px; padding: 0; border: 0; border-radius: 50%;
    left: calc(50% + var(--x, 0) * var(--unit)); top: calc(50% + var(--y, 0) * var(--unit));
    background: none; pointer-events: none;
  }
  .trouble {
    position: absolute; inset: 8px 12px auto; display: flex; align-items: center; justify-content: space-between;
    gap: 10px; padding: 8px 10px; border-color: var(--bad); overflow-wrap: anywhere; user-select: text;
  }
  .trouble .button { flex: none; }

  .emblem { flex: none; width: 16px; height: 16px; color: var(--seat); fill: currentColor; }
  .piece-icon { flex: none; width: 28px; height: 28px; }
  .body { fill: var(--seat); stroke: #26213a; stroke-width: 7; stroke-linejoin: round; paint-order: stroke; }
  .details { fill: #26213a; }
  .badge { fill: light-dark(#fff, #26213a); }

  .side { display: grid; grid-template: auto auto 1fr / 100%; border-inline-start: 2px solid var(--edge); }
  .scores { display: grid; gap: 2px; padding: 8px; }
  .scores li { display: flex; align-items: center; gap: 9px; min-width: 0; padding: 4px 8px; border: 2px solid transparent; border-radius: 9px; }
  .scores [aria-current="true"] { border-color: var(--seat); background: color-mix(in srgb, var(--seat) 8%, transparent); }
  .scores .emblem { width: 20px; height: 20px; }
  .who { flex: 1; min-width: 0; line-height: 1.2; }
  .who b { font: 700 16px / 1.2 var(--display); }
  .count { position: relative; display: flex; align-items: baseline; font-variant-numeric: tabular-nums; }
  .count b { font-size: 20px; }
  .count .piece-icon { align-self: center; width: 22px; height: 22px; margin-inline-end: 5px; }

  .inspector {
    display: grid; align-content: start; gap: 4px; height: 124px; padding: 9px 14px; overflow: clip;
    border-block: 1px solid var(--line); background: var(--paper); font-size: 13px;
  }
  .heading { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .heading b { margin-inline-end: 4px; font: 700 16px var(--display); }
  .strengths { display: flex; flex-wrap: wrap; gap: 0 10px; }
  .strength { position: relative; display: flex; align-items: center; gap: 3px; font-weight: 700; }

  /* A reversed column scrolls from its end, so it stays there through any resize. */
  .log {
    display: flex; flex-direction: column-reverse; contain: size; min-height: 120px; padding: 8px 14px;
    overflow-y: auto; overflow-wrap: anywhere; font-size: 12.5px; outline-offset: -3px;
  }
  .log ol { margin-bottom: auto; }
  .log li { padding: 2px 0; }
  .log .change { margin-block: 2px; padding-inline-start: 8px; border-inline-start: 3px solid var(--accent); font-weight: 600; }
  .log .note { color: var(--muted); font-style: italic; }
  .log .fault { color: var(--bad); }

  @container (width < 800px) {
    .table { grid-template-columns: 100%; }
    .board { min-height: min(82cqi, 520px); }
    .side { border-inline-start: 0; border-top: 2px solid var(--edge); }
    .scores { grid-template-columns: 1fr 1fr; }
    .inspector { height: 104px; }
  }
  @container (width < 540px) {
    kbd, .count .piece-icon, .headline:has(.button) + .tools [aria-haspopup] { display: none; }
    .headline b { font-size: 17px; }
    .headline .emblem { width: 20px; height: 20px; }
    .tools .button, .modes .button { padding-inline: 8px; font-size: 13px; }
    .piece { flex: 1 1 40%; }
    .modes { flex: 1 1 100%; justify-content: center; }
  }
`;
