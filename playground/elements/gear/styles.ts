import { css } from "lit";

export const styles = css`
  small { color: var(--muted); font-size: 11px; }
  mark { padding: 0 4px; border-radius: 4px; background: var(--accent); color: var(--on-accent); font-weight: 600; }
  .gear {
    display: grid; overflow-wrap: anywhere;
    grid-template: "left scene right" "caption caption caption" "pool pool pool" / minmax(200px, 1fr) 2fr minmax(200px, 1fr);
  }
  .backdrop { grid-area: 1 / 1 / 2 / -1; width: 100%; height: 0; min-height: 100%; background: light-dark(#cfeaf0, #38386b); }
  .sun { fill: light-dark(#fff3c4, #55548c); }
  .cloud { fill: light-dark(#fff, #4a4980); }
  .far { fill: light-dark(#aed8c8, #3f5578); }
  .near { fill: light-dark(#b5d98a, #48756e); }
  .scene, .art { overflow: visible; stroke: #26213a; stroke-width: 2.6; stroke-linecap: round; stroke-linejoin: round; }
  .scene { grid-area: scene; z-index: 2; align-self: end; width: 100%; max-height: 340px; pointer-events: none; }
  .plank { rotate: var(--tilt); }
  .upright { rotate: calc(var(--tilt) * -0.6); }
  .dazed { transform: rotate(-9deg); }
  .burst, .unhurt { opacity: 0; }

  .sheet { grid-area: left; align-self: start; margin: 14px; border: 2px solid var(--edge); border-radius: 10px; overflow: clip; background: var(--card); box-shadow: 0 3px 0 var(--shadow); }
  .sheet.seat-1 { grid-area: right; }
  .name { overflow: hidden; padding: 6px 10px; background: var(--seat); color: var(--card); font: 700 clamp(15px, 1.75cqi, 18px) var(--display); text-overflow: ellipsis; white-space: nowrap; }
  .totals { display: flex; flex-wrap: wrap; align-items: center; gap: 0 12px; padding: 5px 10px; font: 24px var(--display); }
  .totals small { margin-left: auto; font-family: var(--font); }
  .stats, .stat { display: inline-flex; align-items: center; gap: 0.2em; }
  .stats { flex-wrap: wrap; gap: 0 6px; }
  .icon { width: 1em; height: 1em; stroke-width: 1.8; }
  .attack { fill: light-dark(#ffc845, #a87d14); }
  .defense { fill: light-dark(#b9c9e0, #5d6c8f); }
  .kit li { display: flex; flex-wrap: wrap; align-content: start; justify-content: space-between; min-height: 52px; padding: 5px 10px; border-top: 1px solid var(--line); font-size: 13px; }
  .piece, .bare { width: 100%; border-radius: 4px; font-weight: 600; }
  .bare { color: var(--muted); font-style: italic; font-weight: 400; }

  .caption { grid-area: caption; display: flex; align-items: center; justify-content: space-between; gap: 4px 16px; min-height: 66px; padding: 8px 14px; border-top: 2px solid var(--edge); }
  .told p:first-child { font-size: 16px; }
  .who { color: var(--seat); }
  .rule, .prompt { display: inline-block; padding: 1px 10px; border-radius: 99px; font-size: 13px; font-weight: 600; }
  .rule { background: var(--ink); color: var(--card); }
  .prompt { flex: none; max-width: 45%; overflow: hidden; padding-block: 4px; color: var(--muted); text-overflow: ellipsis; white-space: nowrap; }
  .yours { background: var(--seat); color: var(--card); }

  .pool, .blow { grid-area: pool; padding: 12px 14px; outline-offset: -3px; }
  .gear::before { content: ""; grid-area: pool; border-top: 1px solid var(--line); background: var(--paper); }
  .pool { display: grid; grid-template-columns: repeat(10, minmax(0, 1fr)); gap: 8px; }
  .over .pool { opacity: 0; visibility: hidden; }
  .item { position: relative; display: grid; grid-template: auto 1fr auto / 100%; justify-items: center; gap: 3px; width: 100%; height: 100%; padding: 6px 3px 4px; border: 2px solid var(--edge); border-radius: 9px; background: var(--card); box-shadow: 0 2px 0 var(--shadow); font-size: 12px; line-height: 1.15; text-align: center; }
  .item[aria-disabled="false"] { cursor: pointer; }
  .item[aria-disabled="false"]:hover { background: color-mix(in srgb, var(--accent) 25%, var(--card)); box-shadow: 0 0 0 2px var(--edge); }
  .art { width: 54px; height: 54px; padding: 3px; border-radius: 50%; background: light-dark(#f3e9d2, #56547e); }
  .label { align-self: center; overflow: hidden; max-height: 3.45em; font-weight: 600; }
  .facts { display: grid; justify-items: center; gap: 1px; font-size: 13px; }
  .taken { border: 2px dashed var(--line); background: none; box-shadow: none; color: var(--muted); }
  .taken .art { opacity: 0.16; }
  .taken .facts { visibility: hidden; }
  .stamp { position: absolute; top: 19px; width: 28px; border-radius: 50%; background: var(--seat); color: var(--card); font: 700 15px / 28px var(--display); text-align: center; }

  .blow { display: grid; grid-template-columns: 1fr 1.2fr 1fr; place-items: center; align-content: center; gap: 12px; text-align: center; }
  .sum.seat-1 { order: 1; }
  .terms { display: flex; flex-wrap: wrap; justify-content: center; align-items: baseline; gap: 0 0.3em; font: 32px / 1.2 var(--display); }
  .terms span, .verdict { display: grid; }
  .terms small { font-family: var(--font); }
  .terms span:last-child b { color: var(--seat); }
  .finale .button { margin-top: 8px; }
  .verdict strong { font: 700 clamp(22px, 3cqi, 32px) / 1.1 var(--display); text-wrap: balance; }

  @container (width < 940px) {
    .pool { grid-template-columns: repeat(5, minmax(0, 1fr)); }
    .sheet { margin: 10px; }
  }
  @container (width < 760px) {
    .gear { grid-template: "left right" "scene scene" "caption caption" "pool pool" "kit0 kit1" / 50% 50%; }
    .backdrop { grid-row: 1 / 3; }
    .scene { max-height: 250px; }
    .sheet { display: contents; }
    .plate { grid-area: left; margin: 8px 4px 0 8px; border: 2px solid var(--edge); border-radius: 9px; overflow: clip; background: var(--card); }
    .seat-1 .plate { grid-area: right; margin-inline: 4px 8px; }
    .name { padding: 3px 8px; font-size: clamp(13px, 3cqi, 16px); }
    .totals { padding: 2px 8px; font-size: 20px; }
    .kit { grid-area: kit0; border-top: 3px solid var(--seat); }
    .seat-1 .kit { grid-area: kit1; border-left: 1px solid var(--line); }
    .blow { grid-template-columns: 1fr 1fr; gap: 20px 8px; }
    .finale { order: -1; grid-column: 1 / -1; }
    .terms { font-size: 22px; }
  }
  @container (width < 520px) {
    .totals small { width: 100%; }
    .caption { flex-direction: column; align-items: start; min-height: 112px; padding-inline: 10px; font-size: 13px; }
    .told p:first-child { font-size: 14px; }
    .prompt { max-width: 100%; padding-block: 1px; }
    .prompt:not(.yours) { padding-inline: 0; }
    .pool, .blow { padding: 8px; }
    .blow { grid-template-columns: 100%; gap: 12px; }
    .pool { grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 6px; }
    .item { grid-template: 1fr auto / auto 1fr; justify-items: start; gap: 0 5px; padding: 3px 4px; text-align: left; }
    .art { grid-row: 1 / 3; align-self: center; width: 38px; height: 38px; padding: 1px; }
    .facts { display: flex; flex-wrap: wrap; align-items: center; gap: 0 5px; font-size: 12px; }
    .stamp { top: calc(50% - 14px); left: 9px; }
  }
`;
