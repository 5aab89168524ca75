/** The report as one HTML file, with no script and no requests. */
import { html, type TemplateResult } from "lit";
import { tokens } from "../../../playground/elements/styles/tokens.ts";
import { planBattle } from "../../domain/battle-plan.ts";
import { BUILT_IN_GAMES } from "../../domain/games/index.ts";
import { markupOf } from "./markup.ts";
import type { Medium, Replay } from "./medium.ts";
import { drawReport, type Reported } from "./report.ts";
import { pageStyles, reportStyles } from "./styles.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

function transcript({ about, detail, request }: Replay): TemplateResult {
  return html`<details class="transcript">
    <summary><b>${about}</b> <span>${detail}</span></summary>
    <pre>${planBattle(BUILT_IN_GAMES, request).play().transcript.join("\n")}</pre>
  </details>`;
}

const PAPER: Medium = {
  fold: (summary, content) => html`<details><summary>${summary}</summary>${content()}</details>`,
  choice: (label, options, draw) => html`<p>${label} ${options[0]}. The CSV tables have the others.</p>${draw(0)}`,
  replays: (replays) => html`${replays.map(transcript)}`,
};

export function reportPage(result: Reported): string {
  const title = `Balance report: ${result.request.game}`;
  const head = html`<meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content=${POLICY}>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title}</title>`;
  const body = html`<main>
    <h1>Evenmatch <span>balance report</span></h1>
    ${drawReport(result, PAPER)}
    ${PAPER.fold("The request that reproduces this report", () => html`<pre>${JSON.stringify(result.request)}</pre>`)}
  </main>`;
  return [
    '<!doctype html>\n<html lang="en">',
    `<head>${markupOf(head)}<style>${tokens}${reportStyles}${pageStyles}</style></head>`,
    `<body>${markupOf(body)}</body>`,
    "</html>\n",
  ].join("\n");
}
