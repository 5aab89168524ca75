/** Turns the element's attributes and properties into a result. */
import type { Reported } from "../../../src/formats/report/report.ts";
import { apiUrl, fetchJson, post } from "../api.ts";

export interface Source {
  readonly api?: string;
  readonly src?: string;
  readonly request?: object;
  readonly game?: string;
  readonly seed?: string;
  readonly rounds?: string;
}

/** A saved result, or a job's, is shown as it is. A request is run, with the attributes overriding its fields. */
export async function resultFrom(source: Source, signal: AbortSignal): Promise<Reported> {
  const { api, src, game, seed, rounds } = source;
  const document = source.request ?? (src ? Object(await fetchJson(src, { signal })) : {});
  if ("findings" in document) return document;
  if ("progress" in document) {
    const result = document.result ?? document.estimate;
    if (result && document.status !== "failed") return result;
    throw new Error(`The job has no result. Its status is ${document.status}. ${document.error ?? ""}`.trimEnd());
  }
  if ("request" in document)
    throw new Error("Expected the result of a tournament or a tuning, but it has no findings.");
  const overrides = Object.entries({ game, seed, rounds: Number(rounds) || rounds }).filter(([, value]) => value);
  return post(apiUrl(api, "/v1/tournaments"), { ...document, ...Object.fromEntries(overrides) }, { signal });
}
