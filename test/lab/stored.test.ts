/** Documents of format version 1. A later release may word its findings better, or search better, but not count differently. */
import { readFileSync } from "node:fs";
import * as v from "valibot";
import { expect, test } from "vitest";
import { planTuning } from "../../src/domain/balance/tuning/plan.ts";
import { tuningResultSchema } from "../../src/domain/balance/tuning/result.ts";
import { tournamentResultSchema } from "../../src/domain/tournament/result.ts";
import { tournament } from "../../src/index.ts";

const stored = (path: string) =>
  JSON.parse(readFileSync(new URL(`../fixtures/v1/${path}.json`, import.meta.url), "utf8"));

test.each(["round-robin", "knockout", "exact"])("a stored %s request gives its stored figures", (name) => {
  const result = stored(`lab-result/${name}`);
  expect(v.parse(tournamentResultSchema, result)).toEqual(result);
  const { findings: _findings, suggestions: _suggestions, ...figures } = result;
  expect(tournament(stored(`lab-request/${name}`))).toMatchObject(figures);
  expect(tournament(result.request)).toMatchObject(figures);
});

test("a stored tuning still opens, and its tuned request gives its figures", () => {
  const tuning = stored("tuning/mirror");
  expect(v.parse(tuningResultSchema, tuning)).toEqual(tuning);
  expect(planTuning(tuning.request).request).toEqual(tuning.request);
  expect(tournament({ ...tuning.tuned, rounds: tuning.after.rounds })).toMatchObject(tuning.after);
});
