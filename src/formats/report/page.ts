/** The report as one HTML file, with no script and no requests. */
import { html, nothing, type TemplateResult } from "lit";
import { tokens } from "../theme.ts";
import type { RenderTarget, Replay } from "./layout.ts";
import { drawReport, type Reported } from "./report.ts";
import { pageStyles, reportStyles } from "./styles.ts";

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function isTemplate(value: unknown): value is TemplateResult {
  return typeof value === "object" && value !== null && "_$litType$" in value;
}

/**
 * Writes Lit templates as text, so that the file and the element share one set of templates. It knows bindings in text
 * and in attributes, which is all that a report without script can use.
 */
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

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** By example, in the order of `replaysOf`. The caller has the games, or an API that does. */
type Transcripts = readonly (readonly string[] | undefined)[];

function example({ about, detail, request }: Replay, transcript?: readonly string[]): TemplateResult {
  return html`<details class="transcript">
    <summary><b>${about}</b> <span>${detail}</span></summary>
    <pre>${transcript?.join("\n") ?? `This battle request replays it:\n${JSON.stringify(request)}`}</pre>
  </details>`;
}

interface Extras {
  readonly transcripts?: Transcripts;
  /** What the sheets left unused, or assumed. */
  readonly notes?: readonly string[];
}

export function reportPage(result: Reported, { transcripts = [], notes }: Extras = {}): string {
  const paper: RenderTarget = {
    unfinished: "This run was cut short",
    fold: (summary, content) => html`<details><summary>${summary}</summary>${content()}</details>`,
    choice: (label, options, draw) => html`<p>${label} ${options[0]}. The CSV tables have the others.</p>${draw(0)}`,
    replays: (replays) => html`${replays.map((replay, index) => example(replay, transcripts[index]))}`,
  };
  const title = `Balance report: ${result.request.game}`;
  const head = html`<meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content=${POLICY}>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title}</title>`;
  const body = html`<main>
    <h1>Evenmatch <span>balance report</span></h1>
    ${drawReport(result, paper, notes)}
    ${paper.fold("The request that reproduces this report", () => html`<pre>${JSON.stringify(result.request)}</pre>`)}
  </main>`;
  return [
    '<!doctype html>\n<html lang="en">',
    `<head>${markupOf(head)}<style>${tokens}${reportStyles}${pageStyles}</style></head>`,
    `<body>${markupOf(body)}</body>`,
    "</html>\n",
  ].join("\n");
}
