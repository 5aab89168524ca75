/** One control for each kind of field. Each shows its own error, and hands on what was typed, right or wrong. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { isSameJson } from "../../../../src/domain/core/json.ts";
import { formatNumber } from "../../../../src/domain/core/text.ts";
import { scaled, typedList, typedNumber, typedValue } from "../model/values.ts";
import type { Binding, Choices } from "./binding.ts";

/** Leaves a box alone while what is typed in it means its value, or "1.0" would turn into "1" under the cursor. */
export function unlessTyping(text: string, means: (typed: string) => boolean): unknown {
  return ref((box) => {
    if (box instanceof HTMLInputElement && (box !== document.activeElement || !means(box.value))) box.value = text;
  });
}

export function button(text: string, click: () => void, look = "button", label?: string): TemplateResult {
  return html`<button class=${look} aria-label=${label ?? nothing} @click=${click}>${text}</button>`;
}

/** By its button's text. The first is the one that is recommended. */
export type Actions = Readonly<Record<string, () => void>>;

export function buttons(actions: Actions): TemplateResult[] {
  return Object.entries(actions).map(([text, act], index) => button(text, act, index ? "button" : "button primary"));
}

export function textOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

/** The id of the element that shows the error at this place. */
export function errorId(pointer: string): string {
  return `error${pointer.replace(/[^a-z0-9]/gi, (character) => `-${character.charCodeAt(0)}-`)}`;
}

function box(binding: Binding, kind: string, read: (text: string) => unknown, face = binding.value): TemplateResult {
  const { label, value, problems: [error] = [], edited, suspect, disabled, placeholder = "", type, min = -1 } = binding;
  const shown = Number.isInteger(face) ? formatNumber(Number(face)) : String(face ?? "");
  // A phone's keypad for decimals has no minus sign.
  const mode = kind === "number" && type !== "dice" && min >= 0 ? "decimal" : "text";
  return html`<input class="field ${kind} ${edited ? "edited" : ""} ${suspect ? "suspect" : ""}" title=${suspect ? `Did you mean ${suspect.suggested}? ${suspect.why}` : nothing}
    inputmode=${mode} autocomplete="off" spellcheck="false"
    aria-label=${label} aria-invalid=${error !== undefined} aria-describedby=${error ? errorId(error.pointer) : nothing} placeholder=${placeholder}
    ?disabled=${disabled} ${unlessTyping(shown, (typed) => isSameJson(read(typed), value ?? undefined))} @input=${(event: Event) => binding.set(read(textOf(event)))}>`;
}

export function textBox(binding: Binding): TemplateResult {
  return box(binding, "text", (text) => text || undefined);
}

/** Shows a fraction as a percentage, for a place that has the sign beside it. */
export function percentBox(binding: Binding): TemplateResult {
  const shown = typeof binding.value === "number" ? scaled(binding.value, 100) : binding.value;
  return box({ min: 0, ...binding }, "number", (text) => typedNumber(text, { percent: true }), shown);
}

/** A share is written as its sheet writes it. */
function faceOf({ percent }: Binding, value: unknown): unknown {
  return percent && typeof value === "number" ? `${scaled(value, 100)}%` : value;
}

/** Several values of one field. */
export function listBox(binding: Binding): TemplateResult {
  const value = [binding.value ?? []].flat();
  const read = (text: string): unknown[] => typedList(text).map((each) => typedValue(binding, each));
  return box({ ...binding, value }, "list", read, value.map((each) => faceOf(binding, each)).join(", "));
}

/** A value that is not among the choices still shows, beside its error. */
export function select(binding: Binding, choices: Choices): TemplateResult {
  const { label, value, problems: [error] = [], edited, disabled, placeholder, set } = binding;
  const options = choices.map((choice) => (typeof choice === "object" ? choice : ([choice, String(choice)] as const)));
  if (placeholder) options.unshift([undefined, placeholder]);
  if (!options.some(([option]) => option === value)) options.unshift([value, String(value ?? "Choose…")]);
  return html`<select class="field ${edited ? "edited" : ""}" aria-label=${label} aria-invalid=${error !== undefined}
    aria-describedby=${error ? errorId(error.pointer) : nothing} ?disabled=${disabled}
    @change=${(event: Event) => set(options[(event.target as HTMLSelectElement).selectedIndex][0])}>
    ${options.map(([option, text]) => html`<option .selected=${live(option === value)}>${text}</option>`)}
  </select>`;
}

export function tickBox(text: string, ticked: boolean, set: (ticked: boolean) => void, label?: string): TemplateResult {
  return html`<label class="tick"><input type="checkbox" aria-label=${label ?? nothing} .checked=${live(ticked)}
    @change=${(event: Event) => set((event.target as HTMLInputElement).checked)}>${text}</label>`;
}

/** Its value is the list of the options that are ticked. */
export function tickBoxes<Option>(
  { label, value, set }: Binding,
  options: readonly Option[],
  titleOf: (option: Option) => string = String,
): TemplateResult {
  const chosen = (value ?? []) as Option[];
  const tick = (option: Option): TemplateResult => {
    const toggle = (on: boolean): void => set(options.filter((each) => (each === option ? on : chosen.includes(each))));
    return tickBox(titleOf(option), chosen.includes(option), toggle, `${label}: ${titleOf(option)}`);
  };
  return html`<span class="ticks line">${options.map(tick)}</span>`;
}

/** The control that a binding's field calls for. One without a type is a number. */
export function control(given: Binding): TemplateResult {
  const value = given.value ?? given.default;
  const edited = given.edited && !isSameJson(value, given.was ?? given.default);
  const binding = { placeholder: String(faceOf(given, given.default) ?? "–"), ...given, edited };
  if (given.choices) return select({ ...given, value, edited }, given.choices);
  if (given.type === "boolean") return tickBox("", value === true, given.set, given.label);
  if (given.type === "text") return textBox(binding);
  return box(binding, "number", (text) => typedValue(given, text), faceOf(given, given.value));
}

/** A range's two ends, either of which may still be missing. With both gone, so is the range. */
export function rangeBoxes(binding: Binding, draw = control): TemplateResult {
  const ends = (binding.value ?? []) as unknown[];
  function end(index: number, word: string): TemplateResult {
    function set(value: unknown): void {
      const next = [ends[0], ends[1]].with(index, value);
      binding.set(next.every((each) => each === undefined) ? undefined : next);
    }
    return draw({ ...binding, label: `${binding.label}, ${word}`, value: ends[index], placeholder: "", set });
  }
  return html`<span class="range line">${end(0, "from")} to ${end(1, "to")}</span>`;
}
