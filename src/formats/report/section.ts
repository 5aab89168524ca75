import { html, type TemplateResult } from "lit";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import type { Part } from "./markup.ts";
import type { RenderTarget } from "./render-target.ts";

/** One part of the report. It draws `nothing` where the result has nothing for it. */
export type Section = (result: PlayedTournament, target: RenderTarget) => Part;

/** `topic` names the part, and `question` is what a designer would ask of it. */
export function section(topic: string, question: string, content: unknown): TemplateResult {
  return html`<section part="section">
    <h3>${topic} <span>${question}</span></h3>
    ${content}
  </section>`;
}
