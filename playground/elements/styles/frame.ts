import { css } from "lit";

/** The box around either element, which shuts out the host page's inherited styles, and the notices in it. */
export const frameStyles = css`
  :host { display: block; width: 100%; container-type: inline-size; }
  :host([hidden]) { display: none; }
  .frame {
    all: initial; direction: ltr; color-scheme: inherit; visibility: inherit; pointer-events: inherit;
    display: block; border: 2px solid var(--edge); border-radius: var(--radius); background: var(--card); color: var(--ink);
  }
  .notice { display: grid; place-content: center; justify-items: center; gap: 10px; overflow-wrap: anywhere; }
  .notice :is(p, ul) { margin: 0; max-width: 60ch; }
  .notice strong { color: var(--bad); font: 700 18px var(--display); }
`;
