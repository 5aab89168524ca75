/** The headline workload over HTTP, for the suites that run on workerd. */
import { MIRROR_30, rate } from "./measure.ts";

export async function postMirror<Answer>(url: string, rounds: number): Promise<Answer> {
  const response = await fetch(url, { method: "POST", body: JSON.stringify({ ...MIRROR_30, rounds }) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Answer;
}

/** Battles a second within one request, from sending it to reading the result. */
export function inRequestRate(server: string): Promise<number> {
  return rate(async () => (await postMirror<{ battles: number }>(`${server}/v1/tournaments`, 20_000_000)).battles);
}
