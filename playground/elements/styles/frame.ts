import { css } from "lit";

/** The box around either element, which shuts out the host page's inherited styles, and the notices in it. */
export const frameStyles = css`
  /* A size container has no width of its own. So where the page shrinks to fit, this track asks for 0 to 960px. */
  :host { display: grid; grid-template-columns: minmax(0, auto); align-content: start; width: 100%; }
  :host([hidden]) { display: none; }
  .frame {
    all: initial; direction: ltr; color-scheme: inherit; visibility: inherit; pointer-events: inherit;
    container-type: inline-size; contain-intrinsic-inline-size: 960px;
    display: block; border: 2px solid var(--edge); border-radius: var(--radius); background: var(--card); color: var(--ink);
  }
  .notice { display: grid; place-content: center; justify-items: center; gap: 10px; overflow-wrap: anywhere; }
  .notice :is(p, ul) { margin: 0; max-width: 60ch; }
  .notice strong { color: var(--bad); font: 700 18px var(--display); }
`;
