/** The buttons that hand a report, or one of its battles, to someone else. */

import { strToU8, zipSync } from "fflate";
import { html, nothing, type TemplateResult } from "lit";
import { toCsv } from "../../../../src/formats/csv.ts";
import { reportPage } from "../../../../src/formats/report/page.ts";
import { isTuning, type Reported } from "../../../../src/formats/report/report.ts";
import { replaysOf } from "../../../../src/formats/report/sections/figures.ts";
import { tablesOf } from "../../../../src/formats/tables.ts";
import { post } from "../../../elements/api.ts";
import { download } from "../../../elements/dom.ts";
import { battleLink, copyText, curlCommand, embedSnippet } from "../../frame/share.ts";
import { jobLink, reportLink } from "../address.ts";
import type { Lab } from "../lab.ts";
import type { Report } from "../runner.ts";

type Texts = readonly [link: () => string, embed: () => string, curl: () => string];

const WHAT = ["link", "embed", "curl"];

const TRANSCRIPT_WAIT_MS = 5000;

/** Where the API does not answer, the report is saved without its transcripts. */
async function reportFile(result: Reported): Promise<string> {
  const signal = AbortSignal.timeout(TRANSCRIPT_WAIT_MS);
  const battles = replaysOf(result).map(({ request }) =>
    post<{ transcript: string[] }>("/v1/battles", request, { signal }).catch(() => undefined),
  );
  return reportPage(result, { transcripts: (await Promise.all(battles)).map((battle) => battle?.transcript) });
}

export class Exports {
  /** The text is shown too, for a browser that will not copy. */
  private copied?: { readonly of: object; readonly text: string; readonly worked: boolean };

  constructor(private readonly lab: Lab) {}

  private async copy(of: object, text: string): Promise<void> {
    this.copied = { of, text, worked: await copyText(text) };
    this.lab.redraw();
  }

  private buttons(of: object, noun: string, texts: Texts, extra: unknown = nothing): TemplateResult {
    const copied = this.copied?.of === of ? this.copied : undefined;
    return html`<div class="exports line" role="group" aria-label="Share this ${noun}">
      ${texts.map((text, index) => html`<button class="plain" @click=${() => this.copy(of, text())}>Copy ${WHAT[index]}</button>`)}
      ${extra}
      <small role="status">${copied ? (copied.worked ? "Copied." : "The browser would not copy, so here it is.") : ""}</small>
      ${copied ? html`<textarea class="field" readonly rows="2" aria-label="The text to copy" .value=${copied.text}></textarea>` : nothing}
    </div>`;
  }

  battle(request: { readonly game: string }): TemplateResult {
    return this.buttons(request, "battle", [
      () => battleLink(request),
      () => embedSnippet("evenmatch-battle", { autoplay: "" }, request),
      () => curlCommand("/v1/battles", request),
    ]);
  }

  report({ result, job }: Report): TemplateResult {
    const { request } = result;
    const jobUrl = `${location.origin}/v1/jobs/${job?.id}`;
    const texts: Texts = job
      ? [
          () => jobLink(request.game, job.id),
          () =>
            job.status !== "failed"
              ? embedSnippet("evenmatch-report", { src: jobUrl })
              : embedSnippet("evenmatch-report", {}, result),
          () => `curl ${jobUrl}`,
        ]
      : [
          () => reportLink(request),
          () => embedSnippet("evenmatch-report", {}, isTuning(result) ? result : request),
          () => curlCommand(isTuning(result) ? "/v1/tunings" : "/v1/tournaments", request),
        ];
    const tables = () =>
      zipSync(Object.fromEntries(tablesOf(result).map((table) => [`${table.name}.csv`, strToU8(toCsv(table))])));
    const files: [string, string, () => unknown][] = [
      ["Save report", "report.html", () => reportFile(result)],
      ["Save tables", "tables.zip", tables],
      ["Save request", "request.json", () => `${JSON.stringify(request, null, 2)}\n`],
    ];
    const saves = files.map(([text, name, content]) => {
      const save = async (): Promise<void> =>
        download(`${request.game}-${name}`, (await content()) as BlobPart, "application/octet-stream");
      return html`<button class="plain" @click=${save}>${text}</button>`;
    });
    return this.buttons(result, "report", texts, saves);
  }
}
