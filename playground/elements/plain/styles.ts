import { css } from "lit";

export const styles = css`
  :host { overflow-wrap: anywhere; }
  .players { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(45%, 200px), 1fr)); gap: 10px; padding: 14px; background: var(--paper); }
  .players li { display: grid; overflow: clip; border: 2px solid var(--edge); border-radius: 10px; background: var(--card); box-shadow: 0 3px 0 var(--shadow); }
  .players b { overflow: hidden; padding: 6px 10px; background: var(--seat); color: var(--card); font: 700 17px var(--display); text-overflow: ellipsis; white-space: nowrap; }
  .players span { padding: 4px 10px; color: var(--muted); }
  .players .winner span { background: var(--accent); color: var(--on-accent); }

  .turn { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 20px; min-height: 68px; padding: 12px 14px; border-block: 2px solid var(--edge); outline: none; }
  .headline { font: 700 22px / 1.15 var(--display); }
  .moves { flex: 1 1 260px; display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
  .moves .button { min-width: 44px; min-height: 40px; }
  .trouble { width: 100%; color: var(--bad); }

  .panels { display: flex; }
  .panels > * { flex: 1 1 0; min-width: 0; }
  .panels[aria-busy="true"] { opacity: 0.6; transition: opacity 0.2s 0.7s; cursor: progress; }
  details { border-left: 1px solid var(--line); }
  details:not([open]) { flex: none; }
  .title { padding: 10px 14px 6px; color: var(--muted); font-size: 12px; font-weight: 700; letter-spacing: 0.06em; text-transform: uppercase; }
  summary { cursor: pointer; }
  .log, .state { height: 260px; overflow: auto; padding: 0 14px 12px; outline-offset: -3px; }
  .log li { padding: 2px 8px; border-left: 3px solid transparent; white-space: pre-wrap; }
  .log .latest { border-color: var(--accent); background: color-mix(in srgb, var(--accent) 16%, transparent); }
  dl { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); align-items: baseline; gap: 5px 12px; }
  dd dl { padding-left: 8px; border-left: 2px solid var(--line); }
  dt { color: var(--muted); overflow-wrap: break-word; }
  .scalar { font-weight: 600; white-space: pre-wrap; }
  .cells { display: flex; flex-wrap: wrap; align-items: center; gap: 3px; }
  .cell { min-width: 26px; min-height: 24px; padding: 1px 5px; border: 1px solid var(--line); border-radius: 5px; background: var(--paper); font-weight: 600; text-align: center; }
  .board { display: grid; gap: 3px; }
  .board .cells { flex-wrap: nowrap; }
  .board .cell { flex: none; min-width: 34px; line-height: 30px; }

  @container (width < 600px) {
    .players { padding: 8px; }
    .panels { flex-direction: column-reverse; }
    .panels > * { flex: none; }
    details { border-left: 0; border-bottom: 1px solid var(--line); }
    .log { height: 180px; }
    .state { height: auto; max-height: 260px; }
  }
`;
