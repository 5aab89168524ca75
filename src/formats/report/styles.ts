import { css } from "lit";
import { chartStyles } from "./charts/styles.ts";

export const reportStyles = css`
  .report {
    --high: var(--seat-1);
    --low: var(--seat-0);
    container-type: inline-size;
    color: var(--ink);
    line-height: 1.45;
    font-variant-numeric: tabular-nums;
  }
  .report h2, .report h3 { font-family: var(--display); margin: 0; }
  .findings { padding-bottom: 1.25em; overflow-wrap: anywhere; font-variant-numeric: normal; }
  .findings h2 { font-size: clamp(1.2em, 0.95em + 1.5cqi, 1.65em); line-height: 1.25; text-wrap: pretty; }
  .findings ul { margin: 0.75em 0 0; padding-inline-start: 1.1em; max-width: 46em; }
  .findings li { margin-top: 0.35em; }
  .findings b { font-weight: 600; }
  .findings li::marker { color: var(--muted); }
  .findings details { margin-top: 0.4em; }
  .findings details ul { margin-top: 0; }
  .shortfall, .notes {
    margin: 0 0 1em; padding: 0.5em 0.8em; border-inline-start: 3px solid var(--accent); font-size: 0.875em;
    background: color-mix(in srgb, var(--accent) 12%, transparent); overflow-wrap: anywhere;
  }
  .notes ul { margin: 0.2em 0 0; padding-inline-start: 1.1em; }
  .dateline, .method, .aside { color: var(--muted); font-size: 0.8125em; }
  .dateline { margin: 0 0 0.5em; }
  .method { border-top: 1px solid var(--line); margin: 0; padding-top: 1em; }
  .report section { border-top: 1px solid var(--line); padding-block: 1em 1.25em; }
  .report h3 { display: flex; flex-wrap: wrap; align-items: baseline; column-gap: 0.5em; font-size: 1.125em; margin-bottom: 0.2em; }
  .report h3 span { color: var(--muted); font: 400 0.85em var(--font); }
  .report h4 { margin: 1em 0 0.1em; font-size: 0.9375em; }
  .aside { margin: 0 0 0.5em; font-size: 0.875em; overflow-wrap: anywhere; }
  .cycles { margin: 0 0 0.75em; padding-inline-start: 1.1em; font-size: 0.875em; overflow-wrap: anywhere; }
  .verdicts {
    display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 15em), 1fr)); gap: 0.5em;
    margin: 0.6em 0; padding: 0; list-style: none;
  }
  .verdicts li {
    display: grid; padding: 0.45em 0.75em; border-radius: 8px; overflow-wrap: anywhere;
    background: color-mix(in srgb, var(--verdict) 9%, transparent);
  }
  .verdicts strong { color: var(--verdict); }
  .verdicts small { color: var(--muted); }
  .inside { --verdict: var(--good); }
  .outside { --verdict: var(--bad); }
  .undecided { --verdict: var(--muted); }
  .paths .bar { height: 0.35em; min-width: 3.5em; background: var(--line); }
  .paths thead th { white-space: nowrap; }
  .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 16em), 1fr)); gap: 0.5em 2.5em; }

  summary { cursor: pointer; padding-block: 0.3em; color: var(--muted); font-size: 0.875em; }
  summary:hover { color: var(--ink); }
  .scroll { position: relative; overflow: auto; }
  .scroll + figure, details + figure { margin-top: 1em; }
  details .scroll { max-height: 28em; margin-block: 0.25em 0.75em; }
  .figures { border-collapse: collapse; width: 100%; font-size: 0.875em; }
  .figures th, .figures td { padding: 0.35em 0.6em; border-bottom: 1px solid var(--line); text-align: start; }
  .figures th:first-child { padding-inline-start: 0; min-width: 7em; }
  .figures thead th { position: sticky; top: 0; background: var(--card); color: var(--muted); }
  .figures tbody th { font-weight: 400; overflow-wrap: anywhere; }
  .figures .figures { text-align: end; white-space: nowrap; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  ${chartStyles}
`;

export const pageStyles = css`
  :root { color-scheme: light dark; }
  body { margin: 0; background: var(--card); color: var(--ink); font-family: var(--font); }
  main { max-width: 52em; margin-inline: auto; padding: 1.5em 1em 3em; }
  h1 { font: 700 1.125em var(--display); margin: 0 0 1.25em; padding-bottom: 0.5em; border-bottom: 2px solid; }
  h1 span { font-weight: 400; }
  pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.8125em; }
  .transcript b { color: var(--ink); }
`;
