import { css } from "lit";

export const styles = css`
  .frame { position: relative; isolation: isolate; overflow: clip; font: 14px / 1.35 var(--font); }
  .stage > * { display: block; }
  .notice { padding: 20px; }
  .notice:first-of-type { min-height: min(420px, 100cqi); }
  .bar + .notice { position: sticky; bottom: 0; z-index: 9; border-top: 2px solid var(--edge); background: var(--card); }
  .waiting {
    position: sticky; bottom: 0; z-index: 9; display: flex; align-items: center; justify-content: center; gap: 12px;
    padding: 8px 12px; border-top: 2px solid var(--edge); background: var(--card); font-weight: 600; cursor: progress;
  }
  .bar { display: flex; flex-wrap: wrap; gap: 10px 24px; padding: 10px 12px 12px; border-top: 2px solid var(--edge); }
  .transport { flex: 1 1 300px; display: flex; align-items: center; gap: 6px; min-width: 0; }
  input { flex: 1; width: 0; height: 28px; margin: 0 4px; accent-color: var(--ink); cursor: pointer; }
  .clock { color: var(--muted); font-variant-numeric: tabular-nums; white-space: nowrap; }
  .seats { display: flex; flex-wrap: wrap; gap: 8px 14px; min-width: 0; min-height: 36px; }
  label { display: flex; align-items: center; gap: 7px; min-width: 0; }
  label span { max-width: 17ch; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; color: var(--seat); font-weight: 600; }
  @container (width < 520px) {
    .seats { flex: 1 1 100%; display: grid; grid-template-columns: 1fr 1fr; align-items: end; }
    label { display: grid; grid-template-columns: 100%; gap: 2px; }
  }
`;
