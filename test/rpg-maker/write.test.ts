import { expect, test } from "vitest";
import { bookOf } from "../../playground/pages/lab/party/index.ts";
import { open, withCells, withOut } from "../../src/formats/project/draft.ts";
import { NO_EDITS } from "../../src/formats/project/edits.ts";
import { sorted } from "../../src/formats/project/sorting.ts";
import { editedParts, writtenFile } from "../../src/formats/project/write.ts";
import { fromRpgMaker } from "../../src/formats/rpg-maker/index.ts";
import { editedFiles } from "../../src/formats/rpg-maker/write.ts";
import { initParty } from "../../src/sheets.ts";
import { GAMES } from "../unit/lab-support.ts";
import { filesOf } from "./support.ts";

const files = filesOf();
const textOf = ({ bytes }) => Buffer.from(bytes).toString();
const original = (name) => textOf(files.find((file) => file.name === name));

function written(...edits) {
  const edited = editedFiles(
    fromRpgMaker(files),
    edits.map(([list, row, field, to]) => ({ list, row, field, to })),
  );
  return Object.fromEntries(edited.map((file) => [file.name, textOf(file)]));
}

test("only the edited numbers change, also inside a formula", () => {
  const edits = [
    ["units", "enemy 3", "hp", 1234],
    ["skills", "skill 4", "base", 105],
    ["skills", "skill 4", "power", 2.25],
  ];
  expect(written(...edits)).toEqual({
    "data/Enemies.json": original("data/Enemies.json").replace("1500", "1234"),
    "data/Skills.json": original("data/Skills.json").replace("80 + a.mat * 3", "105 + a.mat * 2.25"),
  });
});

test("a hero's rate goes to its actor, and leaves its class alone", () => {
  const texts = written(["units", "actor 1", "eva", 0.2], ["units", "actor 1", "hit", 1]);
  expect(Object.keys(texts)).toEqual(["data/Actors.json"]);
  expect(JSON.parse(texts["data/Actors.json"])[1].traits).toEqual([
    { code: 22, dataId: 1, value: 0.15 },
    { code: 22, dataId: 0, value: 0.05 },
  ]);
});

test("turns and curves have their places", () => {
  const texts = written(["statuses", "state 4", "turns", "1-2"], ["tables", "attackCurve", "Warden.4", 77]);
  expect(JSON.parse(texts["data/States.json"])[4]).toMatchObject({ minTurns: 1, maxTurns: 2 });
  expect(JSON.parse(texts["data/Classes.json"])[1].params[2][4]).toBe(77);
});

test("an edit that would not be read back is refused", () => {
  expect(() => written(["statuses", "state 4", "turns", "2d6"])).toThrow("would be read as 2-4, and not as 2d6");
});

test("the lab plays dropped files as init does, and downloads their edits", { tags: "slow" }, () => {
  const book = bookOf(GAMES.find(({ name }) => name === "party"));
  const sources = sorted(files, book.game);
  const draft = { request: { game: "party" }, guess: {}, sources, edits: NO_EDITS, kept: NO_EDITS, limits: {} };
  const opened = open(book, draft);
  const { config, players, opponents } = initParty({ files });
  expect(opened.now.request).toMatchObject({ config, players, opponents });
  expect(editedParts(draft, opened.now)).toEqual([]);

  const mend = opened.rows.skills.find(({ now }) => now.name === "Mend");
  const edited = withCells(draft, "skills", mend, { mpCost: 9 });
  const { now } = open(book, edited);
  expect(editedParts(edited, now)).toEqual(["data/Skills.json"]);
  expect(JSON.parse(textOf(writtenFile(edited, now, "data/Skills.json")))[4].mpCost).toBe(9);

  // A ban is no edit, and takes none away.
  expect(editedParts(draft, open(book, withOut(draft, "skills", mend.key, true)).now)).toEqual([]);
  const banned = withOut(edited, "skills", mend.key, true);
  expect(editedParts(banned, open(book, banned).now)).toEqual(["data/Skills.json"]);
  expect(writtenFile(banned, open(book, banned).now, "data/Skills.json")).toEqual(
    writtenFile(edited, now, "data/Skills.json"),
  );

  const unplaced = withCells(draft, "skills", mend, { cooldown: 2 });
  expect(editedParts(unplaced, open(book, unplaced).now)).toEqual(["skills.csv"]);
});
