import { html, nothing, type TemplateResult } from "lit";
import type { Answer, Operation, Paths } from "../../../worker/openapi/types.ts";
import { field, prose, typeOf } from "./fields.ts";
import { trial } from "./trial.ts";

export interface Route extends Operation {
  readonly method: string;
  readonly path: string;
}

export function routesOf(paths: Paths): Route[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
}

export function routeLabel({ method, path }: Route): TemplateResult {
  return html`<span class="method ${method.toLowerCase()}">${method}</span> <code>${path}</code>`;
}

function answer([status, { description, content }]: [string, Answer]): TemplateResult {
  const schema = (content?.["application/json"] ?? content?.["application/problem+json"])?.schema;
  return html`
    <dt><code>${status}</code></dt>
    <dd>${schema && html`<div class="muted">${typeOf(schema)}</div>`}${prose(description)}</dd>`;
}

export function routeSection(route: Route): TemplateResult {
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
