/** The API reference, drawn from the server's own OpenAPI document. */
import { html, render, type TemplateResult } from "lit";
import type { OpenApi } from "../../../worker/openapi/types.ts";
import { fetchJson } from "../../elements/api.ts";
import { fieldsOf, prose, schemaAnchor } from "./fields.ts";
import { routeLabel, routeSection, routesOf } from "./route.ts";

function reference({ info, paths, components }: OpenApi): TemplateResult {
  const routes = routesOf(paths);
  const schemas = Object.entries(components.schemas);
  const [lede, ...paragraphs] = info.description.split("\n\n");
  return html`
    <div class="introduction">
      <p class="lede">${prose(lede)}</p>
      ${paragraphs.map((text) => html`<p>${prose(text)}</p>`)}
    </div>
    <nav class="contents" aria-label="Contents">
      <h2>Routes</h2>
      <ul>${routes.map((route) => html`<li><a href="#${route.operationId}">${routeLabel(route)}</a></li>`)}</ul>
      <h2>Documents</h2>
      <ul>${schemas.map(([name]) => html`<li><a href="#${schemaAnchor(name)}">${name}</a></li>`)}</ul>
    </nav>
    <div class="entries">
      ${routes.map(routeSection)}
      ${schemas.map(
        ([name, schema]) => html`
          <section class="card" id=${schemaAnchor(name)}>
            <h2>${name}</h2>
            ${schema.description && html`<p>${prose(schema.description)}</p>`}
            ${fieldsOf(schema)}
          </section>`,
      )}
    </div>`;
}

async function load(): Promise<TemplateResult> {
  try {
    return reference(await fetchJson("/v1/openapi.json"));
  } catch (error) {
    return html`<p class="introduction" role="alert">The reference could not be loaded. ${(error as Error).message}</p>`;
  }
}

const box = document.getElementById("reference") as HTMLElement;
render(html`<p class="introduction muted">Loading the reference…</p>`, box);
render(await load(), box);
// The browser looked for the link's target before it was drawn.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
