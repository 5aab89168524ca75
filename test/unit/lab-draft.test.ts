import fc from "fast-check";
import { expect, it } from "vitest";
import { changesOf } from "../../playground/pages/lab/model/changes.ts";
import { kept, reverted, withAdded, withRow, withRules } from "../../playground/pages/lab/model/draft.ts";
import { formsOf } from "../../playground/pages/lab/model/fields.ts";
import { draftOf, sampleOf, withSeats, withTuning } from "../../playground/pages/lab/model/opening.ts";
import { checked, comparisonOf, requestOf, tuningRequestOf } from "../../playground/pages/lab/model/requests.ts";
import { fileOf, readingOf, reread, withSheet } from "../../playground/pages/lab/model/sheet.ts";
import { typedNumber } from "../../playground/pages/lab/model/typed-number.ts";
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";
import { readItems } from "../../src/formats/sheets/index.ts";
import { tournament } from "../../src/index.ts";
import { sheetCase } from "../support/cases.ts";

const filled = (request) => checked(request).plan.request;
const opened = (name, options = {}) => withSheet(sampleOf("gear"), "items", { name, bytes: sheetCase(name), options });

function edited(draft, list, index, changes) {
  const { key, now } = draft[list].rows[index];
  return withRow(draft, list, key, { now: { ...now, ...changes } });
}

it.each([
  ["", undefined],
  [" 7 ", 7],
  ["−2.5", -2.5],
  ["0,125", 0.125],
  ["1,5", 1.5],
  ["1,000,000", 1e6],
  ["1e9", 1e9],
  ["0x10", "0x10"],
  ["1e999", "1e999"],
  ["-", "-"],
])("reads %j as %j", (text, value) => expect(typedNumber(text)).toBe(value));

it.each(BUILT_IN_GAMES)("has a control for every option of $name, and an unfair sample that a Worker mends", (game) => {
  const sample = sampleOf(game.name);
  const { items, ...rules } = filled(requestOf(sample)).config;
  const forms = formsOf(game);
  expect(forms.rules.map(({ key }) => key)).toEqual(expect.arrayContaining(Object.keys(rules)));
  expect(forms.rules.filter(({ kind }) => kind === "text")).toEqual([]);
  expect(forms.item !== null).toBe(items !== undefined);
  expect(tournament(requestOf(sample)).bands.verdict).toBe("outside");
  const tuning = planTuning(BUILT_IN_GAMES, tuningRequestOf(sample), DEFAULT_WORK_BUDGET).run();
  expect(tuning.found).toBe(true);
  expect(tournament(requestOf(withTuning(sample, tuning))).bands.verdict).toBe("inside");
});

it("makes a patch that turns the game as it was into the game as it is, also where names repeat", () => {
  const name = fc.constantFrom("Boot", "Boot", "Clog", "Ski", "constructor", "__proto__");
  const boot = fc.record({ name, slot: fc.constant("foot"), attack: fc.nat(9) });
  const step = fc.record({ kind: fc.constantFrom("edit", "ban", "add"), at: fc.nat(7), boot });
  const statsOf = (items) => items.map(({ name, attack }) => [name, attack]);
  const property = fc.property(
    fc.array(boot, { minLength: 8, maxLength: 8 }),
    fc.array(step, { maxLength: 5 }),
    (items, steps) => {
      const start = draftOf(filled({ seed: 1, rounds: 1, players: [{}], config: { items, poolSize: 2 } }));
      const draft = steps.reduce((next, { kind, at, boot }) => {
        if (kind === "edit") return edited(next, "items", at, boot);
        return kind === "ban" ? withRow(next, "items", at, { out: true }) : withAdded(next, "items", boot);
      }, start);
      const comparison = comparisonOf(draft);
      expect(comparison === null).toBe(changesOf(draft).length === 0);
      expect(requestOf(reverted(draft))).toEqual(requestOf(start));
      expect(comparisonOf(kept(draft))).toBeNull();
      if (!comparison) return;
      const patched = tournament(comparison).patched.config.items.filter((_, at) => !draft.items.rows[at].out);
      expect(statsOf(patched)).toEqual(statsOf(requestOf(draft).config.items));
      expect(statsOf(requestOf(draftOf(filled(comparison))).config.items)).toEqual(statsOf(patched));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

it("moves the fair band and the default supply with the seats, but not a value of the designer's", () => {
  const two = withSeats(withSeats(sampleOf("castles"), 4), 2);
  expect(requestOf(two)).toMatchObject({ seats: 2, bands: { seatScore: [0.47, 0.53] }, config: { castleSupply: 8 } });
  expect(requestOf(withSeats(two, 3))).toMatchObject({
    bands: { seatScore: [0.3, 0.36] },
    config: { castleSupply: 9 },
  });
  expect(changesOf(two)).toEqual([]);
  expect(requestOf(withSeats(withRules(two, { castleSupply: 5 }), 3)).config.castleSupply).toBe(5);
});

it("keeps edited capacities while a sheet's slots stay, and gives the old slots back after", () => {
  const inferred = opened("own-slots.csv", { inferSlots: true });
  const draft = withRules(inferred, { slots: { ...inferred.rules.now.slots, Ring: { capacity: 9 } } });
  const again = (options) => reread(draft, "items", { ...draft.items.sheet, options }).rules.now.slots;
  expect(again({ inferSlots: true, decimal: "." }).Ring).toEqual({ capacity: 9 });
  expect(again({})).toEqual(sampleOf("gear").rules.now.slots);
});

it("still reads a stored sheet after the slots have been edited", () => {
  const draft = withRules(opened("clean.csv"), { slots: { foot: {} } });
  expect(readingOf(structuredClone(draft), "items").problems).toEqual([]);
});

it("writes an untouched sheet back byte for byte, and an added row at its end", () => {
  const draft = opened("game-data.tsv");
  expect(Buffer.from(fileOf(draft, "items").content)).toEqual(sheetCase("game-data.tsv"));
  const hat = { name: "Tin Hat", slot: "head", attack: 0, defense: 2 };
  const next = withAdded(edited(draft, "items", 1, { attack: undefined, name: "Blunt Dagger" }), "items", hat);
  expect(readItems(fileOf(next, "items").content).entries).toEqual(filled(requestOf(next)).config.items);
});
