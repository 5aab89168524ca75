import { css } from "lit";

/** Controls and helpers that the site and the elements share. Needs the tokens. */
export const controls = css`
  *, ::before, ::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 3px solid var(--seat-1); outline-offset: 2px; }
  button, input, select, textarea { font: inherit; color: inherit; }
  .button {
    display: inline-flex; align-items: center; justify-content: center; gap: 0.45em;
    min-height: 36px; min-width: 36px; padding: 0 0.85em;
    border: 2px solid var(--edge); border-radius: 9px; box-shadow: 0 2px 0 var(--shadow);
    background: var(--card); color: var(--ink); font-weight: 600; text-decoration: none; cursor: pointer;
  }
  .button:hover { background: color-mix(in srgb, var(--accent) 22%, var(--card)); }
  .button:active { translate: 0 2px; box-shadow: none; }
  .button.primary, .button[aria-pressed="true"] { background: var(--accent); color: var(--on-accent); }
  .button.square { padding: 0; flex: none; }
  .button:is(:disabled, [aria-disabled="true"]) { opacity: 0.45; box-shadow: none; translate: none; cursor: default; }
  .field {
    min-height: 36px; max-width: 100%; padding: 0.2em 0.55em;
    border: 1.5px solid var(--muted); border-radius: 8px; background: var(--card); color: var(--ink);
  }
  .field[aria-invalid="true"] { border-color: var(--bad); box-shadow: 0 0 0 1px var(--bad); }
  .card { border: 2px solid var(--edge); border-radius: var(--radius); background: var(--card); }
  .icon {
    width: 18px; height: 18px; flex: none;
    fill: none; stroke: currentColor; stroke-width: 2.2; stroke-linecap: round; stroke-linejoin: round;
  }
  .muted { color: var(--muted); }
  .seat-0 { --seat: var(--seat-0); }
  .seat-1 { --seat: var(--seat-1); }
  .seat-2 { --seat: var(--seat-2); }
  .seat-3 { --seat: var(--seat-3); }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  @media (prefers-reduced-motion: reduce) {
    *, ::before, ::after { animation: none !important; transition: none !important; }
  }
`;
