/** The API reference, drawn from the server's own OpenAPI document. */

import { html, nothing, render, type TemplateResult } from "lit";
import type { Answer, OpenApi } from "../../../worker/openapi/types.ts";
import { fetchJson } from "../../elements/api.ts";
import { field, fieldsOf, prose, schemaAnchor, typeOf } from "./fields.ts";
import { type Route, trial } from "./trial.ts";

function routesOf(paths: OpenApi["paths"]): Route[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
}

function routeLabel({ method, path }: Route): TemplateResult {
  return html`<span class="method ${method.toLowerCase()}">${method}</span> <code>${path}</code>`;
}

function answer([status, { description, content }]: [string, Answer]): TemplateResult {
  const schema = (content?.["application/json"] ?? content?.["application/problem+json"])?.schema;
  return html`
    <dt><code>${status}</code></dt>
    <dd>${schema && html`<div class="muted">${typeOf(schema)}</div>`}${prose(description)}</dd>`;
}

function routeSection(route: Route): TemplateResult {
  const { operationId, summary, description, security, parameters = [], requestBody, responses } = route;
  const body = requestBody?.content["application/json"].schema;
  const inputs = [
    ...parameters.map(({ name, schema, description, required }) => field(name, { ...schema, description }, !required)),
    ...(body ? [field("body", body, false)] : []),
  ];
  return html`
    <section class="card" id=${operationId}>
      <h2>${summary}</h2>
      <p>${routeLabel(route)}</p>
      <p>
        ${prose(description)}
        ${security && html`A deployment needs <code>Authorization: Bearer TOKEN</code>.`}
      </p>
      ${inputs.length > 0 ? html`<h3>Request</h3><dl class="fields">${inputs}</dl>` : nothing}
      <h3>Responses</h3>
      <dl class="fields">${Object.entries(responses).map(answer)}</dl>
      ${trial(route)}
    </section>`;
}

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

function failure({ message }: Error): TemplateResult {
  return html`<p class="introduction" role="alert">The reference could not be loaded. ${message}</p>`;
}

const box = document.getElementById("reference") as HTMLElement;
render(html`<p class="introduction muted">Loading the reference…</p>`, box);
render(await fetchJson<OpenApi>("/v1/openapi.json").then(reference).catch(failure), box);
// The browser looked for the link's target before it was drawn.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
