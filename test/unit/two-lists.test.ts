/** @module-tag slow */
/** A game with two lists of its own, which nothing outside this file has heard of, gets the whole lab and the command. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { program } from "../../src/cli/program.ts";
import { withDefaults } from "../../src/domain/core/defaults.ts";
import { matchingRows, rowsInPlay } from "../../src/domain/core/lists.ts";
import { outcomeOf } from "../../src/domain/core/outcome.ts";
import { openStream, Purpose } from "../../src/domain/core/random.ts";
import { createEvenmatch } from "../../src/index.ts";
import { readSheets } from "../../src/sheets.ts";

const number = { type: "number", default: 0, step: 1 };

/** A cook scores a twenty-sided die, the flavour of each dish, and the heat of each dish's spices. */
const cookOff = withDefaults({
  name: "cook-off",
  fields: {
    references: { dishes: "dishes" },
    lists: {
      dishes: { fields: { flavour: number }, max: 20, references: { spices: "spices" } },
      spices: { fields: { heat: number }, max: 20 },
    },
  },
  price: () => ({ battle: 10, alone: () => 10 }),
  start(context) {
    const { config, players } = context;
    const sum = (list, keys = [], worth) =>
      keys
        .map((key) => matchingRows(config[list], key)[0])
        .filter((index) => rowsInPlay(config, list).includes(index))
        .reduce((total, index) => total + worth(config[list][index]), 0);
    const dice = openStream(context, Purpose.deal);
    const taste = ({ flavour, spices }) => flavour + sum("spices", spices, ({ heat }) => heat);
    return players.map(({ dishes }) => dice.below(20) + sum("dishes", dishes, taste));
  },
  step: (_context, scores) => scores,
  outcome(_context, scores) {
    const first = [0, 1].filter((seat) => scores[seat] === Math.max(...scores));
    return outcomeOf(first, scores, first.length === 1 ? "win" : "draw");
  },
  length: { unit: "courses", most: () => 1 },
});

const SHEETS = {
  dishes: "Dish,Flavour,Spices,Note\nCurry,5,Chili,keep me\nStew,5,Thyme,\n",
  spices: "Name;HEAT\nChili;11\nThyme;1\n",
  players: "Name,Dishes\nAda,Curry\nBo,Stew\n",
};
const files = (sheets) =>
  Object.fromEntries(
    Object.entries(sheets).map(([list, text]) => [list, [{ name: `${list}.csv`, bytes: Buffer.from(text) }]]),
  );
const base = { game: "cook-off", seed: "toy", rounds: 400 };
const { request } = readSheets(base, files(SHEETS), { games: [cookOff] });
const { tournament } = createEvenmatch({ games: [cookOff] });
const ada = ({ standings }) => standings.find(({ name }) => name === "Ada").score.estimate;

const folder = mkdtempSync(join(tmpdir(), "evenmatch-"));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (name) => join(folder, `${name}.csv`);

async function command(...words) {
  for (const [list, text] of Object.entries(SHEETS)) writeFileSync(at(list), text);
  const printed = [];
  const [out, err] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockImplementation((text, done) => {
      if (stream === process.stdout) printed.push(text);
      done?.();
      return true;
    }),
  );
  const sheets = Object.keys(SHEETS).flatMap((list) => [`--${list}`, at(list)]);
  const flags = ["--seed", "toy", "--rounds", "400", "--threads", "1", "--json"];
  try {
    await program([cookOff]).parseAsync([...words, ...sheets, ...flags], { from: "user" });
  } finally {
    for (const spy of [out, err]) spy.mockRestore();
  }
  return JSON.parse(printed.join(""));
}

test("sheets give both lists, and the references between them", () => {
  expect(request.config).toEqual({
    dishes: [
      { name: "Curry", flavour: 5, spices: ["Chili"] },
      { name: "Stew", flavour: 5, spices: ["Thyme"] },
    ],
    spices: [
      { name: "Chili", heat: 11 },
      { name: "Thyme", heat: 1 },
    ],
  });
  expect(ada(tournament(request))).toBeCloseTo(0.875, 1);
});

test.each([
  { spices: { edit: { Chili: { heat: 1 } } } },
  { spices: { ban: ["Chili", "Thyme"] } },
  { dishes: { edit: { Stew: { flavour: 15, name: "Ragout" } } } },
  { spices: { add: [{ name: "Pepper", heat: 11 }] }, dishes: { edit: { Stew: { spices: ["Pepper"] } } } },
])("the patch %j evens the cooks", (lists) => {
  expect(ada(tournament({ ...request, patch: { lists } }))).toBe(0.5);
});

test("older sheets become a patch of both lists", () => {
  const newer = {
    ...SHEETS,
    spices: SHEETS.spices.replace("11", "3"),
    dishes: SHEETS.dishes.replace("Stew,5", "Stew,7"),
  };
  expect(readSheets(base, files(newer), { games: [cookOff], baseline: files(SHEETS) }).request.patch).toEqual({
    lists: { dishes: { edit: { Stew: { flavour: 7 } } }, spices: { edit: { Chili: { heat: 3 } } } },
  });
});

test.each([
  ["spices.Chili.heat", 1, 21],
  ["dishes.Curry.flavour", -5, 15],
])("%s is swept and set", async (address, even, sure) => {
  const { sweep } = await command("tournament", "--sweep", `${address}=${even},${sure}`);
  expect(sweep.points.map(ada)).toEqual([0.5, 1]);
  expect(ada(await command("tournament", "--set", `${address}=${even}`))).toBe(0.5);
});

test.each([
  ["spices", { kind: "spice", name: "Chili", field: "heat" }, "Chili;11", "Chili;"],
  ["dishes", { kind: "dish", name: "Stew", field: "flavour" }, "Stew,5", "Stew,"],
])("a tuning of the %s is written back to their sheet", async (list, edit, old, start) => {
  const tuning = JSON.stringify({ vary: [{ list, row: edit.name }] });
  const settings = ["--set", "bands.playerScore=[0.4,0.6]", "--set", `tuning=${tuning}`, "--work-budget", "1e6"];
  const { found, edits } = await command("tune", ...settings, `--write-${list}`, at(list));
  expect({ found, edits }).toMatchObject({ found: true, edits: [edit] });
  expect(readFileSync(at(list), "utf8")).toBe(SHEETS[list].replace(old, start + edits[0].to));
});
