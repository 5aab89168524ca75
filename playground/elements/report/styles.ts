import { css } from "lit";

export const styles = css`
  .frame { padding: clamp(12px, 3.5%, 28px); font: 15px / 1.45 var(--font); }
  .frame[aria-busy="true"] { border-style: dashed; cursor: progress; }
  .frame[aria-busy="true"] > :not(.notice) { opacity: 0.5; }
  .notice { min-height: 200px; }
  .choice { display: block; margin-block: 0.4em 0.75em; }
  .examples { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 16em), 1fr)); gap: 10px; margin-top: 0.6em; }
  .examples .button { justify-content: start; padding-block: 0.4em; line-height: 1.25; text-align: start; overflow-wrap: anywhere; }
  .examples small { display: block; font-weight: 400; }
  .watched { display: grid; grid-template-columns: 100%; gap: 10px; margin-top: 1em; }
`;
