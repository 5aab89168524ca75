import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pack, unpack } from "../../playground/pages/frame/share.ts";
import { battle } from "../../src/index.ts";
import { fixturePath } from "../support/cases.ts";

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

test("a link holds any text, and cannot unfold past the request limit", () => {
  const request = { seed: "☃ 🛡 +/=&#" };
  expect(unpack(pack(request))).toEqual(request);
  expect(() => unpack(pack({ seed: "a".repeat(3_000_000) }))).toThrow("damaged");
});
