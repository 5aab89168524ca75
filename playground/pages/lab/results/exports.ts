/** The buttons that hand a report, or one of its battles, to someone else. */
import { strToU8, zipSync } from "fflate";
import { html, nothing, type TemplateResult } from "lit";
import { toCsv } from "../../../../src/formats/csv.ts";
import { reportPage } from "../../../../src/formats/report/page.ts";
import { isBuilds, isTournament, isTuning, type Reported } from "../../../../src/formats/report/report.ts";
import { replaysOf } from "../../../../src/formats/report/sections/figures.ts";
import { tablesOf } from "../../../../src/formats/tables.ts";
import { post } from "../../../elements/api.ts";
import { download } from "../../../elements/dom.ts";
import { battleLink, copyText, curlCommand, embedSnippet, labPath } from "../../frame/share.ts";
import { button } from "../editors/controls.ts";
import type { Lab } from "../lab.ts";
import { routeOf } from "../model/requests.ts";
import type { Report } from "../runner.ts";

type Texts = Readonly<Record<"link" | "embed" | "curl", () => string>>;

const TRANSCRIPT_WAIT_MS = 5000;

/** Where the API does not answer, the report is saved without its transcripts. */
async function reportFile(result: Reported): Promise<string> {
  const signal = AbortSignal.timeout(TRANSCRIPT_WAIT_MS);
  const battles = replaysOf(result).map(({ request }) =>
    post<{ transcript: string[] }>("/v1/battles", request, { signal }).catch(() => undefined),
  );
  return reportPage(result, { transcripts: (await Promise.all(battles)).map((battle) => battle?.transcript) });
}

/** The text is shown too, for a browser that will not copy. */
let copied: { readonly of: object; readonly text: string; readonly worked: boolean } | undefined;

function sharing(lab: Lab, of: object, noun: string, texts: Texts, extra?: unknown): TemplateResult {
  async function copy(text: string): Promise<void> {
    copied = { of, text, worked: await copyText(text) };
    lab.redraw();
  }
  const own = copied?.of === of ? copied : undefined;
  return html`<div class="exports line" role="group" aria-label="Share this ${noun}">
    ${Object.entries(texts).map(([what, text]) => button(`Copy ${what}`, () => copy(text()), "plain"))}
    ${extra}
    <small role="status">${own ? (own.worked ? "Copied." : "The browser would not copy, so here it is.") : ""}</small>
    ${own ? html`<textarea class="field" readonly rows="2" aria-label="The text to copy" .value=${own.text}></textarea>` : nothing}
  </div>`;
}

export function battleExports(lab: Lab, request: { readonly game: string }): TemplateResult {
  return sharing(lab, request, "battle", {
    link: () => battleLink(request),
    embed: () => embedSnippet("evenmatch-battle", { autoplay: "" }, request),
    curl: () => curlCommand("/v1/battles", request),
  });
}

export function reportExports(lab: Lab, { result, job }: Report): TemplateResult {
  const { request } = result;
  const src = `${location.origin}/v1/jobs/${job?.id}`;
  const whole = !job && isTournament(result) ? request : result;
  const route = routeOf(isTuning(result) ? "tune" : isBuilds(result) ? "builds" : "run");
  const texts = {
    link: () => location.origin + (job ? `/lab/?game=${request.game}#job=${job.id}` : labPath(request)),
    embed: () => embedSnippet("evenmatch-report", { src }, job && job.status !== "failed" ? undefined : whole),
    curl: () => (job ? `curl ${src}` : curlCommand(route, request)),
  };
  const tables = () =>
    zipSync(Object.fromEntries(tablesOf(result).map((table) => [`${table.name}.csv`, strToU8(toCsv(table))])));
  const save = (text: string, name: string, content: () => unknown): TemplateResult => {
    const click = async (): Promise<void> =>
      download(`${request.game}-${name}`, (await content()) as BlobPart, "application/octet-stream");
    return button(text, click, "plain");
  };
  return sharing(lab, result, "report", texts, [
    save("Save report", "report.html", () => reportFile(result)),
    save("Save tables", "tables.zip", tables),
    save("Save request", "request.json", () => `${JSON.stringify(request, null, 2)}\n`),
  ]);
}
