/** Random work on the lab page, held to a plain model of it: clean files that the command reads, and a list of edits. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { savedFrom } from "../../playground/pages/lab/model/draft-store.ts";
import { History } from "../../playground/pages/lab/model/history.ts";
import { withAdded, withCells, withRules, withSettings } from "../../src/formats/project/draft.ts";
import { withAnswers, withFixes } from "../../src/formats/project/sources.ts";
import { withStatRenamed } from "../../src/formats/project/stats.ts";
import { editedParts } from "../../src/formats/project/write.ts";
import { initDuel } from "../../src/sheets.ts";
import { BOOKS, dropped, file, opened, played, sample, update, written } from "./lab-support.ts";

const START = await sample("duel");

/** `clean` is the file as its question is answered. */
const FILES = {
  "heroes.csv": {
    list: "players",
    rows: ["Ann", "Bob"],
    text: "Class;HP;Attack;Crit\nAnn;1.200;14;5%\nBob;800;16;25%\n",
    clean: (text) => text.replace("1.200", "1200"),
    answer: (draft, { source }) => withAnswers(draft, source, { decimal: "," }),
  },
  "monsters.csv": {
    list: "opponents",
    rows: ["Imp", "Orc", "Rat"],
    text: "Name,Health,Attack,Def\nImp,30,5,1\nOrc,8O,9,2\nRat,9,2,0\n",
    clean: (text) => text.replace("8O", "80"),
    answer: (draft, table) => withFixes(draft, table, [{ row: 2, column: 1, value: "80" }]),
  },
  "pasted.tsv": { list: "players", rows: ["Cy"], text: "Name\tHP\tAttack\tSpeed\nCy\t700\t11\t3\n" },
  "armour.yaml": { list: "items", rows: ["Cap"], text: "- name: Cap\n  slot: head\n  def: 2\n" },
  "weapons.csv": { list: "items", rows: ["Axe", "Bow"], text: "Name,Attack,Damage\nAxe,2,1d10\nBow,1,1d6\n" },
};
const NAMES = Object.keys(FILES);

/** A later version of a file, which changes one cell that may have been edited on the page. */
const REVISED = {
  name: "weapons.csv",
  row: "Axe",
  attack: 77,
  text: FILES["weapons.csv"].text.replace("Axe,2", "Axe,77"),
};
const isRevised = (draft) => draft.sources.some(({ bytes }) => Buffer.from(bytes).toString() === REVISED.text);
const isContested = (step) => ["edit", "paste"].includes(step.kind) && rowsOf(step).includes(REVISED.row);

const name = fc.constantFrom(...NAMES);
const [at, value] = [fc.nat(5), fc.integer({ min: 1, max: 60 })];
const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ kind: fc.constantFrom("drop", "drop", "answer"), name }) },
  { weight: 5, arbitrary: fc.record({ kind: fc.constantFrom("edit", "paste", "name", "add"), name, at, value }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom("rename", "rule", "seed"), value }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom("undo", "reload") }) },
  {
    weight: 2,
    arbitrary: fc.record({ kind: fc.constant("revise"), name: fc.constant(REVISED.name), keeps: fc.boolean() }),
  },
);

const attackIn = (draft) => ("might" in opened(draft).rules.now.stats ? "might" : "attack");
const tableOf = (draft, name) => opened(draft).now.tables.find((table) => table.name === name);
const isRead = (draft, name) => tableOf(draft, name)?.reading.problems.length === 0;
const rowsOf = ({ kind, name, at }) =>
  kind === "paste" ? FILES[name].rows : [FILES[name].rows[at % FILES[name].rows.length]];

/** The draft after a step, or nothing where the page would not offer that step yet. */
function after(draft, step) {
  const { kind, name, value } = step;
  if (kind === "drop") {
    const { clashes, mine } = update(
      draft,
      file(name, (name === REVISED.name && isRevised(draft) ? REVISED : FILES[name]).text),
    );
    expect(clashes).toEqual([]);
    return mine;
  }
  if (kind === "seed") return withSettings(draft, { seed: `seed ${value}` });
  if (kind === "answer")
    return tableOf(draft, name) && !isRead(draft, name) && FILES[name].answer(draft, tableOf(draft, name));
  // Monsters are opponents only once there are heroes.
  if (!isRead(draft, "heroes.csv") || (name && !isRead(draft, name))) return undefined;
  if (kind === "revise") {
    const { mine, theirs } = update(draft, file(name, REVISED.text));
    return !isRevised(draft) && (step.keeps ? mine : theirs);
  }
  if (kind === "rule") return withRules(opened(draft), { damage: `a.${attackIn(draft)} + ${value}d6` });
  if (kind === "rename") return attackIn(draft) === "attack" && withStatRenamed(opened(draft), "attack", "might");
  const { list } = FILES[name];
  if (kind === "add") {
    const slot = list === "items" && { slot: name === "weapons.csv" ? "weapons" : "head" };
    return withAdded(draft, list, { name: `New ${step.id}`, ...slot, [attackIn(draft)]: value });
  }
  return rowsOf(step).reduce((next, own) => {
    const row = opened(next).rows[list].find(({ read }) => read?.name === own);
    return withCells(next, list, row, kind === "name" ? { name: `${own} ${value}` } : { [attackIn(draft)]: value });
  }, draft);
}

/** What the command makes of the clean files, with the steps' edits made in its request. */
function modelled(steps) {
  const names = [...new Set(steps.flatMap(({ kind, name }) => (kind === "drop" ? name : [])))].sort();
  const hasRevised = steps.some(({ kind }) => kind === "revise");
  const textOf = (name) => (hasRevised && name === REVISED.name ? REVISED : FILES[name]).text;
  const { notes: _, ...request } = initDuel({
    files: names.map((name) => file(name, (FILES[name].clean ?? String)(textOf(name)))),
  });
  const lists = { players: request.players, opponents: request.opponents, items: request.config.items };
  const byName = new Map(Object.values(lists).flatMap((rows = []) => rows.map((row) => [row.name, row])));
  request.seed = "lab";
  for (const step of steps) {
    const { kind, name, value, id } = step;
    if (kind === "seed") request.seed = `seed ${value}`;
    if (kind === "rule") request.config.damage = `a.attack + ${value}d6`;
    if (kind === "revise" && !(step.keeps && step.isAsked)) byName.get(REVISED.row).attack = REVISED.attack;
    if (kind === "name") byName.get(rowsOf(step)[0]).name = `${rowsOf(step)[0]} ${value}`;
    if (kind === "edit" || kind === "paste") for (const row of rowsOf(step)) byName.get(row).attack = value;
    const slot = FILES[name]?.list === "items" && { slot: name === "weapons.csv" ? "weapons" : "head" };
    if (kind === "add") lists[FILES[name].list].push({ name: `New ${id}`, ...slot, attack: value });
  }
  return request;
}

/** The game alone, with the stat under its first name. */
function gameOf(request) {
  const { notes: _, guess: _guess, ...game } = JSON.parse(JSON.stringify(request).replaceAll("might", "attack"));
  return { ...game, config: { ...game.config, stats: { ...game.config.stats, attack: 0 } } };
}

/** Steps depend on each other where they write to the same place. */
const placeOf = ({ kind, name }) =>
  ["edit", "paste", "revise"].includes(kind) ? `cells ${name}` : kind === "add" ? kind : `${kind} ${name}`;

function inAnotherOrder(steps, picks) {
  let [draft, left] = [START, steps];
  for (let turn = 0; left.length > 0; turn++) {
    const free = left.filter(
      (step) => left.find((other) => placeOf(other) === placeOf(step)) === step && after(draft, step),
    );
    const next = free[picks[turn % picks.length] % free.length];
    [draft, left] = [after(draft, next), left.filter((step) => step !== next)];
  }
  return draft;
}

/** Every row that is played, by name, with the defaults of its stats. */
function rowsPlayed({ config: { stats, items = [] }, players, opponents = [] }) {
  const zeros = Object.fromEntries(Object.keys(stats).map((stat) => [stat, 0]));
  const byName = (rows, hp) => Object.fromEntries(rows.map((row) => [row.name, { ...zeros, hp, ...row }]));
  return [byName(items, 0), ...[players, opponents].map((rows) => byName(rows, stats.hp.default ?? stats.hp))];
}

it("plays the command's game with every edit in it, in any order of the steps, and downloads that game", {
  tags: "slow",
}, () => {
  const seen = new Set();
  const property = fc.property(
    fc.array(step, { minLength: 10, maxLength: 24 }),
    fc.array(fc.nat(99), { minLength: 5 }),
    (given, picks) => {
      let history = new History(START);
      let steps = [];
      function take(step) {
        const next = after(history.present, step);
        if (!next) return;
        if (step.kind === "revise") {
          // The page asks exactly where the file would overwrite an edit.
          const typed = steps.findLast(isContested)?.value;
          step.isAsked = typed !== undefined && typed !== 2;
          expect(update(history.present, file(step.name, REVISED.text)).clashes).toHaveLength(Number(step.isAsked));
          if (step.isAsked) seen.add(step.keeps ? "kept" : "overwritten");
        }
        history.push(next);
        steps = [...steps, step];
        seen.add(step.kind);
      }
      for (const [id, step] of given.entries()) {
        if (step.kind === "undo") {
          if (history.move("undo")) seen.add("undo");
          steps = steps.slice(0, -1);
        } else if (step.kind === "reload") {
          const record = structuredClone({ version: 3, revision: 1, draft: history.present, past: history.past });
          const { draft, past } = savedFrom(BOOKS.duel, record);
          history = new History(draft, past);
          if (past.length > 0) seen.add("reload");
        } else {
          // Most steps need a file that can be read, which a designer would see to first.
          const needed = ["drop", "answer", "seed"].includes(step.kind)
            ? []
            : ["heroes.csv", step.name ?? "heroes.csv"];
          for (const name of needed) {
            if (!tableOf(history.present, name)) take({ kind: "drop", name });
            take({ kind: "answer", name });
          }
          take({ ...step, id });
        }
      }
      for (const step of [{ kind: "drop", name: "heroes.csv" }, ...NAMES.map((name) => ({ kind: "answer", name }))])
        take(step);

      const draft = history.present;
      const game = gameOf(played(draft));
      expect(game).toEqual(gameOf(modelled(steps)));
      expect(played(inAnotherOrder(steps, picks))).toEqual(played(draft));

      // The downloads give the same rows to a new page, and to this one, which then has nothing left to write.
      const files = draft.sources.map(({ name }) => file(name, written(draft, name)));
      const fresh = dropped(START, ...files);
      const reopened = opened(fresh).now.questions.reduce(
        (next, { table }) => FILES[table.name].answer(next, table),
        fresh,
      );
      expect(rowsPlayed(played(reopened))).toEqual(rowsPlayed(game));
      const { clashes, mine } = update(draft, ...files);
      expect([clashes, rowsPlayed(gameOf(played(mine)))]).toEqual([[], rowsPlayed(game)]);
      expect(editedParts(mine, opened(mine).now)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 22, numRuns: 30, endOnFailure: true });
  expect([...seen].sort()).toEqual(
    "add answer drop edit kept name overwritten paste reload rename revise rule seed undo".split(" "),
  );
});
