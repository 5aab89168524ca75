/** JSON Schemas as lists of fields that a person can read. */
import type { JsonSchema } from "@valibot/to-json-schema";
import { html, nothing, type TemplateResult } from "lit";
import { join } from "lit/directives/join.js";
import { formatNumber } from "../../../src/domain/core/text.ts";

/** A longer default, such as a catalogue of items, is left to `/v1/games`. */
const LONGEST_DEFAULT = 40;

export function schemaAnchor(name: string): string {
  return `schema-${name}`;
}

/** Descriptions are Markdown, of which ours use only code spans. */
export function prose(text = ""): unknown[] {
  return text.split("`").map((piece, index) => (index % 2 === 1 ? html`<code>${piece}</code>` : piece));
}

function asSchema(value: unknown): JsonSchema {
  return typeof value === "object" && value !== null ? value : {};
}

function literal(value: unknown): TemplateResult {
  return html`<code>${JSON.stringify(value)}</code>`;
}

function between(least: number | undefined, most: number | undefined, unit = ""): string {
  if (most === undefined || most === Number.MAX_SAFE_INTEGER)
    return least !== undefined && least >= 0 ? ` (at least ${formatNumber(least)}${unit})` : "";
  if (least === most) return ` (${formatNumber(most)}${unit})`;
  return ` (${least === undefined ? "at most" : `${formatNumber(least)} to`} ${formatNumber(most)}${unit})`;
}

function choicesOf(schema: JsonSchema): JsonSchema[] | undefined {
  return (schema.oneOf ?? schema.anyOf ?? schema.prefixItems)?.map(asSchema);
}

export function typeOf(schema: JsonSchema): unknown {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return html`<a href="#${schemaAnchor(name)}">${name}</a>`;
  if ("const" in schema) return literal(schema.const);
  if (schema.enum) return join(schema.enum.map(literal), " or ");
  const choices = choicesOf(schema)?.map(typeOf);
  if (choices) return schema.prefixItems ? html`[${join(choices, ", ")}]` : join(choices, " or ");
  if (schema.type === "array") {
    return html`list${between(schema.minItems, schema.maxItems)} of ${typeOf(asSchema(schema.items))}`;
  }
  if (schema.propertyNames) return html`map of ${typeOf(asSchema(schema.additionalProperties))}`;
  if (schema.type === "string") return `string${between(schema.minLength, schema.maxLength, " characters")}`;
  return `${schema.type ?? "any"}${between(schema.minimum, schema.maximum)}`;
}

/** The object inside lists, maps and choices, if there is one. */
function objectIn(schema: JsonSchema): JsonSchema | undefined {
  if (Object.keys(schema.properties ?? {}).length > 0) return schema;
  const inner = choicesOf(schema) ?? [schema.items, schema.additionalProperties].filter(Boolean).map(asSchema);
  return inner.map(objectIn).find(Boolean);
}

function defaultOf({ "x-default": value }: JsonSchema & { "x-default"?: unknown }, isOptional: boolean): unknown {
  if (value === undefined) return isOptional ? "; optional" : nothing;
  const isShort = JSON.stringify(value).length <= LONGEST_DEFAULT;
  return html`; default ${isShort ? literal(value) : html`in <a href="#listGames">the list of games</a>`}`;
}

export function field(name: string, schema: JsonSchema, isOptional: boolean): TemplateResult {
  const inner = objectIn(schema);
  return html`
    <dt><code>${name}</code></dt>
    <dd>
      <div class="muted">${typeOf(schema)}${defaultOf(schema, isOptional)}</div>
      ${prose(schema.description)}
      ${inner && html`<details><summary>Fields of <code>${name}</code></summary>${fieldsOf(inner)}</details>`}
    </dd>`;
}

export function fieldsOf({ properties = {}, required = [] }: JsonSchema): TemplateResult {
  const rows = Object.entries(properties).map(([name, value]) =>
    field(name, asSchema(value), !required.includes(name)),
  );
  return html`<dl class="fields">${rows}</dl>`;
}
