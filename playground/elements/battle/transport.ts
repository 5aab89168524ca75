import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type IconName, icon } from "../styles/icons.ts";
import type { ViewModel } from "./view.ts";

interface Transport {
  readonly model: ViewModel;
  readonly clock: string;
  /** Whether to offer single steps. */
  readonly stepwise: boolean;
  seek(step: number): void;
  forward(): void;
  /** Missing where no person has a seat, and `null` while there is nothing to take back. */
  readonly undo?: (() => void) | null;
}

/** A button with no action stays focusable, so that reaching the end does not drop the keyboard's place. */
function button(label: string, name: IconName, action: (() => void) | null, kind = ""): TemplateResult {
  return html`<button class="button square ${kind}" part="button" title=${label} aria-label=${label}
    aria-disabled=${!action} @click=${action}>${icon(name)}</button>`;
}

function playButton({ playing, step, steps, battle, play, pause }: ViewModel, stepwise: boolean): TemplateResult {
  if (playing) return button("Pause", "pause", pause, "primary");
  if (step < steps) return button("Play", "play", play, "primary");
  return battle.outcome
    ? button("Replay", "replay", play, "primary")
    : button("Play", "play", stepwise ? null : play, "primary");
}

export function transport({ model, clock, stepwise, seek, forward, undo }: Transport): TemplateResult {
  const { step, steps } = model;
  return html`<div class="transport" part="controls">
    ${playButton(model, stepwise)}
    ${stepwise ? button("Step back", "back", step > 0 ? () => seek(step - 1) : null) : nothing}
    ${stepwise ? button("Step forward", "forward", step < steps ? forward : null) : nothing}
    <input type="range" aria-label="Position" aria-valuetext=${clock} max=${steps} .value=${live(String(step))}
      @input=${(event: Event) => seek((event.target as HTMLInputElement).valueAsNumber)}>
    <span class="clock">${clock}</span>
    ${undo === undefined ? nothing : button("Undo", "undo", undo)}
  </div>`;
}
