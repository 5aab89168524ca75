/** Writes Lit templates as text, so that the file and the element share one set of templates. */
import { nothing, type TemplateResult } from "lit";

export type Part = TemplateResult | typeof nothing;

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function isTemplate(value: unknown): value is TemplateResult {
  return typeof value === "object" && value !== null && "_$litType$" in value;
}

/** Knows bindings in text and in attributes, which is all that a report without script can use. */
export function markupOf(value: unknown): string {
  if (value === nothing || value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map(markupOf).join("");
  if (!isTemplate(value)) return escaped(String(value));
  return value.strings
    .map((text, index) => {
      const source = text.replace(/\n\s*/g, "\n");
      if (index === value.values.length) return source;
      const bound = markupOf(value.values[index]);
      // Lit needs no quotes around an attribute's value, but text does.
      return source.endsWith("=") ? `${source}"${bound}"` : source + bound;
    })
    .join("");
}
