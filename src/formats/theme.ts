import { css } from "lit";

/**
 * The look of the site and the elements: ink on paper, like a rulebook. A host page sets the `--evenmatch-*`
 * variables, and its `color-scheme` chooses between light and dark.
 */
export const tokens = css`
  :host, :root {
    --paper: var(--evenmatch-paper, light-dark(#f7f0e1, #181722));
    --card: var(--evenmatch-card, light-dark(#fffcf4, #232232));
    --ink: var(--evenmatch-ink, light-dark(#26213a, #f4edde));
    --muted: var(--evenmatch-muted, light-dark(#625b70, #b6afc2));
    --accent: var(--evenmatch-accent, #ffc845);
    --seat-0: var(--evenmatch-seat-0, light-dark(#bd3720, #ff8f73));
    --seat-1: var(--evenmatch-seat-1, light-dark(#14688f, #6cc5ee));
    --seat-2: var(--evenmatch-seat-2, light-dark(#33702a, #96d47f));
    --seat-3: var(--evenmatch-seat-3, light-dark(#7d3fa6, #d3a6f5));
    --font: var(--evenmatch-font, Inter, system-ui, sans-serif);
    --display: var(--evenmatch-display-font, "Iowan Old Style", "Palatino Linotype", Georgia, serif);
    --radius: var(--evenmatch-radius, 12px);
    --mono: ui-monospace, "Cascadia Mono", Menlo, Consolas, monospace;
    --on-accent: #26213a;
    --good: light-dark(#276b35, #8fd99b);
    --bad: light-dark(#b3261e, #ff9a8f);
    --edge: light-dark(var(--ink), #6a6585);
    --line: color-mix(in srgb, var(--ink) 18%, transparent);
    --shadow: light-dark(var(--ink), #09080f);
  }
`;
