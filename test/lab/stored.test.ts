/** Stored documents. A later release may word its findings better, or search better, but not count differently. */
import { readdirSync } from "node:fs";
import * as v from "valibot";
import { expect, test } from "vitest";
import { planBuilds } from "../../src/domain/builds-plan.ts";
import { mergeTallies } from "../../src/domain/core/tally.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { buildsResultSchema } from "../../src/domain/lab/builds/result.ts";
import { tuningResultSchema } from "../../src/domain/lab/tuning/result.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { tournamentResultSchema } from "../../src/domain/tournament-result.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";
import { reportPage } from "../../src/formats/report/page.ts";
import { tablesOf } from "../../src/formats/tables.ts";
import { decodeTally } from "../../src/formats/tally.ts";
import { tournament } from "../../src/index.ts";
import { fixturePath, readFixture } from "../support/cases.ts";
import { STORED_GAMES } from "../support/stored-games.ts";

test.each(["round-robin", "knockout", "exact"])("a stored %s request gives its stored figures", (name) => {
  const result = readFixture(`v1/lab-result/${name}.json`);
  expect(v.parse(tournamentResultSchema, result)).toEqual(result);
  const { findings: _findings, suggestions: _suggestions, ...figures } = result;
  expect(tournament(readFixture(`v1/lab-request/${name}.json`))).toMatchObject(figures);
  expect(tournament(result.request)).toMatchObject(figures);
});

test("a stored tuning still opens, and its tuned request gives its figures", () => {
  const tuning = readFixture("v1/tuning/mirror.json");
  expect(v.parse(tuningResultSchema, tuning)).toEqual(tuning);
  expect(planTuning(BUILT_IN_GAMES, tuning.request).request).toEqual(tuning.request);
  expect(tournament({ ...tuning.tuned, rounds: tuning.after.rounds })).toMatchObject(tuning.after);
});

test.each([
  "v2/tally/questions",
  "v3/tally/costs",
  "v3/tally/party",
  "v3/tally/patched-effects",
  "v3/tally/patched-knockout",
])("the stored %s goes on to its stored answers", (name) => {
  const { request, tally, answers } = readFixture(`${name}.json`);
  const plan = planTournament(BUILT_IN_GAMES, request);
  const whole = mergeTallies(decodeTally(tally), plan.play(tally.rounds, plan.rounds));
  expect(plan.result(whole)).toMatchObject(answers);
});

const GAMES = [...BUILT_IN_GAMES, ...STORED_GAMES];

const storedIn = (folder: string) => readdirSync(fixturePath(folder)).map((file) => `${folder}/${file}`);

/** It loses no field, its request is taken as it stands, and its report and tables can be made. */
function opened(name: string, schema, plan) {
  const result = readFixture(name);
  expect(v.parse(schema, result)).toEqual(result);
  expect(plan(GAMES, result.request).request).toMatchObject(result.request);
  expect([reportPage(result).includes("</html>"), tablesOf(result).length > 0]).toEqual([true, true]);
  return result;
}

const ADVICE = ["findings", "suggestions", "suspects", "flag", "fairCost", "about", "label"];
const withoutAdvice = (result) =>
  JSON.parse(JSON.stringify(result, (key, value) => (ADVICE.includes(key) ? undefined : value)));

test.each(storedIn("v3/result"))("%s opens whole, and its request gives its figures", { tags: "slow" }, (name) => {
  const result = opened(name, tournamentResultSchema, planTournament);
  expect(planTournament(GAMES, result.request).run()).toMatchObject(withoutAdvice(result));
});

test.each(storedIn("v3/tuning"))(
  "%s opens whole, and its tuned request gives its figures",
  { tags: "slow" },
  (name) => {
    const { tuned, after } = opened(name, tuningResultSchema, planTuning);
    expect(planTournament(GAMES, { ...tuned, rounds: after.rounds }).run()).toMatchObject(after);
  },
);

test.each(storedIn("v3/builds"))("%s opens whole, and its best build can be entered", (name) => {
  const { request, best } = opened(name, buildsResultSchema, planBuilds);
  const players = [best[0].player];
  const { game, opponents = request.players, config } = request;
  const { standings } = tournament({ game, seed: 1, rounds: 500, config, players, opponents });
  expect(Math.abs(standings[0].score.estimate - best[0].score.estimate)).toBeLessThan(0.08);
});
