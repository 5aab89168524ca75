import { html, type TemplateResult } from "lit";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import type { Part } from "./markup.ts";
import type { Medium } from "./medium.ts";

/** One part of the report. It draws `nothing` where the result has nothing for it. */
export type Section = (result: PlayedTournament, medium: Medium) => Part;

/** `topic` names the part, and `question` is what a designer would ask of it. */
export function section(topic: string, question: string, content: unknown): TemplateResult {
  return html`<section part="section">
    <h3>${topic} <span>${question}</span></h3>
    ${content}
  </section>`;
}

/** Entrants' names, numbered where two are the same. */
export function entrantNames({ request, patched }: PlayedTournament): string[] {
  const { players } = patched ?? request;
  const uses = new Map<string, number>();
  for (const { name } of players) uses.set(name, (uses.get(name) ?? 0) + 1);
  return players.map(({ name, id }, index) => (uses.get(name) === 1 ? name : `${name} (${id ?? `#${index + 1}`})`));
}
