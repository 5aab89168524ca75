/** The form that sends a route's request to this server, and shows the answer and the same request for curl. */

import { html, nothing, render, type TemplateResult } from "lit";
import { formatNumber } from "../../../src/domain/core/text.ts";
import type { Operation } from "../../../worker/openapi/types.ts";
import { shellWord } from "../frame/share.ts";

/** A result can be megabytes, which would freeze the page. */
const MAX_SHOWN = 100_000;

export interface Route extends Operation {
  readonly method: string;
  readonly path: string;
}

interface Call {
  readonly method: string;
  readonly url: URL;
  readonly headers: Record<string, string>;
  readonly body?: string;
}

function callOf({ method, path, parameters = [] }: Route, form: HTMLFormElement): Call {
  const data = new FormData(form);
  const typed = (name: string): string => String(data.get(name) ?? "").trim();
  const filled = path.replace(/\{(\w+)\}/, (_, name) => encodeURIComponent(typed(name)));
  const url = new URL(filled, location.origin);
  const headers: Record<string, string> = typed("token") ? { Authorization: `Bearer ${typed("token")}` } : {};
  for (const parameter of parameters.filter(({ name }) => typed(name) !== "")) {
    if (parameter.in === "query") url.searchParams.set(parameter.name, typed(parameter.name));
    if (parameter.in === "header") headers[parameter.name] = typed(parameter.name);
  }
  return { method, url, headers, body: data.has("body") ? typed("body") : undefined };
}

/** The token stays out of the command, which may be pasted anywhere. */
function curlOf({ method, url, headers, body }: Call): string {
  const flags = Object.entries(headers).map(([name, value]) =>
    name === "Authorization" ? '-H "Authorization: Bearer $EVENMATCH_TOKEN"' : `-H ${shellWord(`${name}: ${value}`)}`,
  );
  if (method === "DELETE") flags.unshift("-X DELETE");
  if (body !== undefined) flags.push(`-d ${shellWord(body.replace(/\n\s*/g, " "))}`);
  return ["curl", shellWord(url.href), ...flags].join(" ");
}

/** A transcript, a CSV file or a proxy's error page is shown as it came. */
function readable(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

function shown(text: string): string {
  const indented = readable(text);
  const hidden = indented.length - MAX_SHOWN;
  return hidden > 0 ? `${indented.slice(0, MAX_SHOWN)}\n… and ${formatNumber(hidden)} more characters` : indented;
}

/** So that the job just started can be read and stopped without copying its id. */
function offerJob(response: Response): void {
  const id = response.headers.get("Location")?.split("/").at(-1);
  for (const input of document.querySelectorAll<HTMLInputElement>('input[name="id"]')) input.value = id ?? input.value;
}

async function send(route: Route, form: HTMLFormElement, isLatest: () => boolean): Promise<void> {
  const status = form.querySelector("output") as HTMLOutputElement;
  const exchange = form.querySelector(".exchange") as HTMLElement;
  const call = callOf(route, form);
  status.value = "Sending…";
  render(nothing, exchange);
  try {
    const response = await fetch(call.url, call);
    const text = await response.text();
    if (!isLatest()) return;
    offerJob(response);
    render(
      html`
        <pre class="command">${curlOf(call)}</pre>
        ${text && html`<pre tabindex="0" role="region" aria-label="Response to ${route.summary}">${shown(text)}</pre>`}`,
      exchange,
    );
    status.value = `${response.status} ${response.statusText}`;
  } catch (error) {
    if (isLatest()) status.value = `The request failed. ${(error as Error).message}`;
  }
}

function bodyEditor({ requestBody }: Route): TemplateResult | typeof nothing {
  const examples = Object.values(requestBody?.content["application/json"].examples ?? {});
  if (examples.length === 0) return nothing;
  const textOf = (index: number): string => JSON.stringify(examples[index].value, null, 2);
  const choose = ({ target }: Event): void => {
    const { form, selectedIndex } = target as HTMLSelectElement;
    (form?.elements.namedItem("body") as HTMLTextAreaElement).value = textOf(selectedIndex);
  };
  const options = examples.map(({ summary }) => html`<option>${summary}</option>`);
  return html`
    ${options.length > 1 ? html`<label>Example <select class="field" @change=${choose}>${options}</select></label>` : nothing}
    <label class="wide">Body
      <textarea class="field" name="body" rows="8" spellcheck="false" .value=${textOf(0)}></textarea>
    </label>`;
}

export function trial(route: Route): TemplateResult {
  let latest: SubmitEvent | undefined;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    latest = event;
    void send(route, event.target as HTMLFormElement, () => latest === event);
  };
  const inputs = (route.parameters ?? []).map(
    ({ name, required }) => html`<label>${name} <input class="field" name=${name} ?required=${required}></label>`,
  );
  return html`
    <details class="trial">
      <summary>Try it</summary>
      <form autocomplete="off" @submit=${submit}>
        ${inputs}
        ${route.security && html`<label>Token <input class="field" name="token" type="password" autocomplete="off"></label>`}
        ${bodyEditor(route)}
        <div class="wide sending"><button class="button primary">Send</button> <output></output></div>
        <div class="wide exchange"></div>
      </form>
    </details>`;
}
