import { css } from "lit";

export const styles = css`
  .duel {
    display: grid; overflow-wrap: anywhere;
    grid-template: "health0 health1" "scene scene" "caption caption" "sheet0 sheet1" / 50% 50%;
  }
  .backdrop { grid-area: 1 / 1 / 3 / -1; width: 100%; height: 0; min-height: 100%; background: light-dark(#cfeaf0, #38386b); }
  .wall { fill: light-dark(#ead9bd, #55527f); }
  .arches { fill: light-dark(#d9c3a0, #45436e); }
  .pennants { fill: light-dark(#f0a48e, #77639a); }
  .sand { fill: light-dark(#f6e3a8, #7a6f86); }
  .scene, .art { overflow: visible; stroke: #26213a; stroke-width: 2.6; stroke-linecap: round; stroke-linejoin: round; }
  .scene { grid-area: scene; width: 100%; max-height: 270px; pointer-events: none; }
  .fighter.dazed { transform: translate(-6px, -8px) rotate(-24deg); }
  .unhurt { display: none; }
  .number { stroke-width: 6; paint-order: stroke; fill: #fffcf4; font: 800 30px var(--font); text-anchor: middle; }
  .number.loss { fill: #ff8f73; }
  .number.gain { fill: #96e08a; }

  .health {
    grid-area: health0; display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: baseline; gap: 3px 8px;
    margin: 14px 5cqi 0 14px; padding: 5px 10px 9px; border: 2px solid var(--edge); border-radius: 10px;
    background: var(--card); box-shadow: 0 3px 0 var(--shadow); font-variant-numeric: tabular-nums;
  }
  .health.seat-1 { grid-area: health1; margin-inline: 5cqi 14px; }
  .health b { overflow: hidden; color: var(--seat); font: 700 clamp(15px, 2cqi, 20px) var(--display); text-overflow: ellipsis; white-space: nowrap; }
  .health svg { grid-column: 1 / -1; width: 100%; height: 14px; border-radius: 7px; background: var(--line); fill: var(--seat); }
  .health.seat-1 svg { scale: -1 1; }
  .lost { fill: var(--accent); }

  .caption { grid-area: caption; display: flex; align-items: center; gap: 0 16px; border-top: 2px solid var(--edge); }
  .told { flex: 1; display: flex; gap: 8px 24px; min-width: 0; height: 112px; overflow: auto; padding: 10px 14px; outline-offset: -3px; }
  .told > * { flex: 1; min-width: 0; }
  .deed { font-size: 16px; }
  .who { color: var(--seat); }
  pre { margin-top: 4px; color: var(--muted); font: 12px / 1.45 var(--mono); white-space: pre-wrap; }
  .result { display: flex; align-items: center; gap: 8px 16px; max-width: 50%; padding: 8px 14px; }
  .result .button { flex: none; }
  .verdict { display: grid; }
  .verdict strong { font: 700 clamp(20px, 2.6cqi, 28px) / 1.1 var(--display); }

  .sheet { grid-area: sheet0; display: grid; align-content: start; gap: 8px; padding: 10px 14px; border-top: 3px solid var(--seat); background: var(--paper); font-size: 13px; }
  .sheet.seat-1 { grid-area: sheet1; }
  .sheet ul { display: flex; flex-wrap: wrap; gap: 4px; }
  .stats li { padding: 1px 8px; border: 1px solid var(--line); border-radius: 11px; background: var(--card); }
  .stats .changed { background: var(--accent); color: var(--on-accent); }
  .kit li { display: flex; align-items: center; gap: 6px; margin-right: 10px; font-weight: 600; }
  .art { flex: none; width: 34px; height: 34px; padding: 2px; border-radius: 50%; background: light-dark(#e9dcbd, #56547e); }

  .played .health rect { transition: width 0.15s 0.25s; }
  .played .health .lost { transition: width 0.4s 0.6s; }
  .played .takes-loss { animation: recoil 0.35s 0.25s; }
  .played .takes-miss { animation: dodge 0.5s 0.1s; }
  .played .strikes { animation: lunge 0.55s; }
  .played .dazed:not(.strikes) { animation: fall 0.4s 0.25s backwards; }
  .played .number { animation: rise 0.4s 0.25s backwards; }
  @keyframes lunge { 20% { transform: translateX(-12px) rotate(-7deg); } 45% { transform: translate(78px, -16px) rotate(15deg); } }
  @keyframes recoil { 30% { transform: translateX(-16px) rotate(-9deg); } }
  @keyframes dodge { 50% { transform: translate(-34px, -14px); } }
  @keyframes fall { from { transform: none; } }
  @keyframes rise { from { opacity: 0; translate: 0 24px; } }

  @container (width < 640px) {
    .health { grid-template-columns: 100%; gap: 1px; margin: 8px 4px 0 8px; padding: 3px 8px 7px; }
    .health.seat-1 { margin-inline: 4px 8px; }
    .caption { flex-direction: column-reverse; align-items: stretch; }
    .told { flex: none; flex-direction: column; height: 132px; padding-inline: 10px; }
    .told > * { flex: none; }
    .deed { font-size: 14px; }
    .result { justify-content: space-between; max-width: none; padding-inline: 10px; border-bottom: 1px solid var(--line); }
    .sheet { padding: 8px; font-size: 12px; }
    .sheet ul { gap: 2px 4px; }
    .stats li { padding: 0 2px; border: 0; border-radius: 3px; background: none; }
    .art { width: 26px; height: 26px; }
  }
`;
