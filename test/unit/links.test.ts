import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pack, unpack } from "../../playground/pages/frame/share.ts";
import { battle } from "../../src/index.ts";
import { fixturePath, readFixture } from "../support/cases.ts";

test("a stored link still opens", () => {
  const [, packed] = readFileSync(fixturePath("v1/link/soccer.txt"), "utf8").trim().split("#request=");
  const { request } = battle(unpack(packed));
  expect([request.game, request.seed, ...request.players.map(({ bot }) => bot)]).toEqual([
    "soccer",
    "first",
    "random",
    "striker",
  ]);
});

test.each([
  ["party", "replay/party"],
  ["lab", "result/party"],
])("a stored link to the %s page holds the request of %s", (page, name) => {
  const [, packed] = readFileSync(fixturePath(`v3/link/${page}.txt`), "utf8")
    .trim()
    .split("#request=");
  expect(unpack(packed)).toEqual(readFixture(`v3/${name}.json`).request);
});

test("a link holds any text, and cannot unfold past the request limit", () => {
  const request = { seed: "☃ 🛡 +/=&#" };
  expect(unpack(pack(request))).toEqual(request);
  expect(() => unpack(pack({ seed: "a".repeat(3_000_000) }))).toThrow("damaged");
});
