/** Any JSON, laid out for a person to read. */
import { html, type TemplateResult } from "lit";
import { formatNumber } from "../../../src/domain/core/text.ts";

/** A state can be megabytes, which would freeze the page. */
const MAX_ENTRIES = 200;
const MAX_DEPTH = 6;

const BOARD = /board|grid|cells|squares/i;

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

/** The side of the square that a list makes, if its name says that it is a board. Otherwise 0. */
function sideOf(name: string, { length }: readonly unknown[]): number {
  const side = Math.sqrt(length);
  return BOARD.test(name) && Number.isInteger(side) && side > 2 && length <= MAX_ENTRIES ? side : 0;
}

export function valueView(value: unknown, name = "", depth = 0): TemplateResult {
  if (isScalar(value)) return html`<span class="scalar">${String(value)}</span>`;
  const entries = Object.entries(value as object);
  if (entries.length === 0) return html`<span class="muted">empty</span>`;
  if (isRow(value)) {
    const side = sideOf(name, value);
    const rows = Array.from({ length: side }, (_, row) => cells(value.slice(row * side, (row + 1) * side)));
    return side > 0 ? html`<span class="board">${rows}</span>` : cells(value);
  }
  if (depth >= MAX_DEPTH) return html`<span class="muted">…</span>`;
  const hidden = entries.length - MAX_ENTRIES;
  const rows = entries
    .slice(0, MAX_ENTRIES)
    .map(([key, inner]) => html`<dt>${key}</dt><dd>${valueView(inner, key, depth + 1)}</dd>`);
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
