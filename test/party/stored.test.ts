/** @module-tag slow */
/** These pin the party's streams, arithmetic and bots. A stored request must keep its figures, so never regenerate them. */
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { battle, tournament } from "../../src/index.ts";
import { readFixture } from "../support/cases.ts";
import { readJson } from "./support.ts";

const FOLDER = "test/fixtures/v3/party";

test.each(readdirSync(FOLDER))("%s keeps its tournament's figures and its battle's moves", (file) => {
  const { request, figures, replay } = readJson(`${FOLDER}/${file}`);
  expect(tournament(request)).toMatchObject(figures);
  expect(battle(replay.request)).toMatchObject({ moves: replay.moves, outcome: replay.outcome });
});

test.each(["party", "party-plan"])(
  "a person's unfinished battle in %s.json comes back to the same position",
  (name) => {
    const { transcript: _, ...stored } = readFixture(`v3/replay/${name}.json`);
    expect(battle(stored.request)).toMatchObject(stored);
  },
);
