/** Any JSON, laid out for a person to read. */
import { html, type TemplateResult } from "lit";
import { formatNumber } from "../../../src/domain/core/text.ts";

/** A state can be megabytes, which would freeze the page. */
const MAX_ENTRIES = 200;
const MAX_DEPTH = 6;

function isScalar(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

function isRow(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.every(isScalar);
}

function cells(row: readonly unknown[]): TemplateResult {
  const hidden = row.length - MAX_ENTRIES;
  return html`<span class="cells">${row.slice(0, MAX_ENTRIES).map((cell) => html`<span class="cell">${cell === null ? "·" : String(cell)}</span>`)}
    ${hidden > 0 ? `and ${formatNumber(hidden)} more` : ""}</span>`;
}

export function valueView(value: unknown, depth = 0): TemplateResult {
  if (isScalar(value)) return html`<span class="scalar">${String(value)}</span>`;
  const entries = Object.entries(value as object);
  if (entries.length === 0) return html`<span class="muted">empty</span>`;
  if (isRow(value)) return cells(value);
  if (depth >= MAX_DEPTH) return html`<span class="muted">…</span>`;
  const hidden = entries.length - MAX_ENTRIES;
  const rows = entries
    .slice(0, MAX_ENTRIES)
    .map(([key, inner]) => html`<dt>${key}</dt><dd>${valueView(inner, depth + 1)}</dd>`);
  return html`<dl>${rows}</dl>${hidden > 0 ? html`<span class="muted">and ${formatNumber(hidden)} more</span>` : ""}`;
}

/** `{"move": "take", "args": [2]}` reads as `move: take, args: [2]`. */
export function moveLabel(move: unknown): string {
  if (isScalar(move)) return String(move);
  const inner = (value: unknown): string => (isScalar(value) ? String(value) : JSON.stringify(value));
  const parts = Array.isArray(move)
    ? move.map(inner)
    : Object.entries(move as object).map(([key, value]) => `${key}: ${inner(value)}`);
  return parts.join(", ") || JSON.stringify(move);
}
