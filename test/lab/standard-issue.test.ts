import { expect, test } from "vitest";
import { tournament } from "../../src/index.ts";

const SWORD = { name: "Sword", slot: "hand", atk: 3 };
const ARMED = ["Ada", "Bo"].map((name) => ({ name, gear: ["Sword"] }));

function judged(request: object, items = [SWORD]) {
  const config = { stats: { hp: 30, atk: 5 }, damage: "a.atk + 1d6", equip: "fixed", items } as const;
  const { effects, findings } = tournament({ game: "duel", seed: 1, rounds: 400, effects: true, config, ...request });
  return [effects[0].flag, findings.some((finding) => finding.includes("Sword is too strong"))];
}

test.each([{}, { opponents: [{ name: "Rat", atk: 7 }] }])("a lone item that everyone wears is no fault: %j", (more) => {
  expect(judged({ players: ARMED, ...more })).toEqual([null, false]);
});

test("it is still too strong where someone goes without, or where the request has a band for it", () => {
  expect(judged({ players: [ARMED[0], { name: "Bo" }] })).toEqual(["strong", true]);
  expect(judged({ players: ARMED, bands: { itemEffect: [-0.1, 0.1] } })[0]).toBe("strong");
});
