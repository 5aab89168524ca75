import fc from "fast-check";
import { expect, it } from "vitest";
import { changesOf } from "../../playground/pages/lab/model/changes.ts";
import { savedFrom } from "../../playground/pages/lab/model/draft-store.ts";
import { entryFields } from "../../playground/pages/lab/model/forms.ts";
import { draftOf, withSeats, withTuning } from "../../playground/pages/lab/model/opening.ts";
import { comparisonOf, requestOf, tuningRequestOf } from "../../playground/pages/lab/model/requests.ts";
import { bookOf as partyBookOf } from "../../playground/pages/lab/party/index.ts";
import { DEFAULT_WORK_BUDGET } from "../../src/domain/core/limits.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { planTuning } from "../../src/domain/tuning-plan.ts";
import { bookOf } from "../../src/formats/project/book.ts";
import { kept, open, reverted, withAdded, withCells, withOut, withRules } from "../../src/formats/project/draft.ts";
import { NO_EDITS } from "../../src/formats/project/edits.ts";
import { sorted } from "../../src/formats/project/sorting.ts";
import { withSources } from "../../src/formats/project/sources.ts";
import { writtenFile } from "../../src/formats/project/write.ts";
import { tournament } from "../../src/index.ts";
import { readFixture } from "../support/cases.ts";
import {
  BOOKS,
  edited,
  file,
  filled,
  GAMES,
  linked,
  opened,
  planOf,
  played,
  rowNamed,
  sample,
  written,
} from "./lab-support.ts";

const gear = await sample("gear");
const changes = (draft) => changesOf(opened(draft));

it("never deletes a row whose ban was kept, when later changes are discarded", () => {
  const added = withAdded(gear, "items", { name: "Tin Hat", slot: "head" });
  const keys = ["Soggy Bonnet", "Tin Hat"].map((name) => rowNamed(added, "items", name).key);
  const banned = kept(keys.reduce((draft, key) => withOut(draft, "items", key, true), added));
  for (const later of [edited(banned, "items", "Limp Leek", { attack: 9 }), withOut(banned, "items", keys[1], false)])
    expect(opened(reverted(later)).rows).toEqual(opened(banned).rows);
  expect(rowNamed(reverted(banned), "items", "Tin Hat").out).toBe(true);
});

it.each(GAMES.filter(({ name }) => name !== "party"))(
  "has an unfair sample of $name that a Worker mends",
  { tags: "slow" },
  async ({ name }) => {
    const draft = await sample(name);
    expect(tournament(played(draft)).bands.verdict).toBe("outside");
    const tuning = planTuning(BUILT_IN_GAMES, tuningRequestOf(opened(draft)), DEFAULT_WORK_BUDGET).run();
    expect(tuning.found).toBe(true);
    const tuned = played(withTuning(opened(draft), tuning));
    const { players, config } = tuning.tuned;
    expect(filled(tuned)).toMatchObject({ rounds: draft.request.rounds, players, config });
    expect(tournament(tuned).bands.verdict).not.toBe("outside");
  },
);

it("makes a patch that turns the game as it was into the game as it is, also where names repeat", {
  tags: "slow",
}, async () => {
  const name = fc.constantFrom("Boot", "Boot", "Clog", "Ski", "constructor", "__proto__");
  const boot = fc.record({ name, slot: fc.constant("foot"), attack: fc.nat(9) });
  const step = fc.record({ kind: fc.constantFrom("edit", "ban", "add"), at: fc.nat(7), boot });
  const statsOf = (items) => items.map(({ name, attack }) => [name, attack]);
  const property = fc.asyncProperty(
    fc.array(boot, { minLength: 8, maxLength: 8 }),
    fc.array(step, { maxLength: 5 }),
    async (items, steps) => {
      const start = linked({ rounds: 1, players: [{}], config: { items, poolSize: 2 } });
      const draft = steps.reduce((next, { kind, at, boot }) => {
        const row = opened(next).rows.items[at];
        if (kind === "edit") return withCells(next, "items", row, boot);
        return kind === "ban" ? withOut(next, "items", row.key, true) : withAdded(next, "items", boot);
      }, start);
      const comparison = await comparisonOf(opened(draft), planOf);
      expect(comparison === undefined).toBe(changes(draft).length === 0);
      expect(played(reverted(draft))).toEqual(played(start));
      expect(await comparisonOf(opened(kept(draft)), planOf)).toBeUndefined();
      if (!comparison) return;
      const patched = tournament(comparison).patched.config.items.filter((_, at) => !opened(draft).rows.items[at].out);
      expect(statsOf(patched)).toEqual(statsOf(played(draft).config.items));
      expect(statsOf(played(draftOf(filled(comparison))).config.items)).toEqual(statsOf(patched));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it("moves the fair band and the default supply with the seats, but not a value of the designer's", async () => {
  const defaultsFor = (seats) => filled({ game: "castles", seats }).config;
  const seated = (draft, seats) =>
    withSeats(opened(draft), seats, defaultsFor(draft.request.seats), defaultsFor(seats));
  const two = seated(seated(await sample("castles"), 4), 2);
  expect(played(two)).toMatchObject({ seats: 2, bands: { seatScore: [0.47, 0.53] }, config: { castleSupply: 8 } });
  expect(played(seated(two, 3))).toMatchObject({ bands: { seatScore: [0.3, 0.36] }, config: { castleSupply: 9 } });
  expect(changes(two)).toEqual([]);
  expect(played(seated(withRules(opened(two), { castleSupply: 5 }), 3)).config.castleSupply).toBe(5);
});

const ARMED = {
  game: "duel",
  players: [{ name: "Ann", gear: ["Axe", "Cap"] }, { name: "Bob" }],
  config: {
    stats: { hp: 20, atk: 2 },
    damage: 'a.atk * chart["fire"] + 1d4',
    tables: { chart: { rows: { fire: 2 } } },
    items: [
      { name: "Axe", slot: "hand", atk: 3 },
      { name: "Cap", slot: "head", hp: 2 },
    ],
  },
};

it("lets an item that is worn be renamed or banned, in a run and in a comparison", async () => {
  const renamed = edited(edited(linked(ARMED), "items", "Axe", { name: "Ax" }), "items", "Ax", { name: "Pike" });
  const draft = withOut(renamed, "items", rowNamed(renamed, "items", "Cap").key, true);
  expect(filled(played(draft)).players[0].gear).toEqual(["Pike"]);
  const compared = tournament(await comparisonOf(opened(draft), planOf));
  expect(compared.standings).toEqual(tournament(played(draft)).standings);
  expect(played(reverted(draft)).players[0].gear).toEqual(["Axe", "Cap"]);
});

it("keeps the cells that a request varies, locks and sweeps, and follows their rows through a renaming", () => {
  const [axe, cap] = [
    { list: "items", row: "Axe", field: "atk" },
    { list: "items", row: "Cap", field: "hp" },
  ];
  const tuning = { vary: ["chart", axe], lock: ["Bob", cap], ranges: { config: { maxTurns: [5, 9] } } };
  const draft = linked({ ...ARMED, tuning, sweep: { ...axe, values: [1, 2] } });
  expect(tuningRequestOf(opened(draft))).toMatchObject({ tuning, sweep: axe });
  const { sweep, tuning: next } = tuningRequestOf(opened(edited(draft, "items", "Axe", { name: "Pike" })));
  expect([sweep.row, next.vary[1].row]).toEqual(["Pike", "Pike"]);
});

it("opens a patch of a table's entry as a change", () => {
  const draft = linked({ ...ARMED, patch: { lists: { tables: { edit: { chart: { fire: 3 } } } } } });
  expect([draft, reverted(draft)].map((each) => played(each).config.tables.chart.rows.fire)).toEqual([3, 2]);
});

it("gives any list that a game declares its rows, columns, sheets and references", () => {
  const number = { type: "number", default: 0 };
  const lists = {
    units: { fields: { hp: number }, max: 500, references: { skills: "skills" } },
    skills: { fields: { power: number }, max: 500 },
  };
  const book = bookOf({
    ...BOOKS.castles.game,
    fields: { options: {}, player: {}, references: { units: "units" }, lists },
  });
  const request = { game: "castles", players: [{ name: "Team", units: [{ unit: "Imp", count: 2 }, "Ogre"] }] };
  const empty = open(book, { request, sources: [], edits: NO_EDITS, kept: NO_EDITS, limits: {} });
  const files = [
    file("units.csv", 'name,hp,skills\nImp,5,"Bite, Hex"\nOgre,9,Bite\n'),
    file("skills.csv", "name,power\nBite,1\nHex,2\n"),
  ];
  const start = open(book, withSources(empty, sorted(files, book.game)));
  expect(entryFields(start, "skills").map(({ key }) => key)).toEqual(["name", "id", "power"]);
  const [[imp, ogre], [bite]] = [start.rows.units, start.rows.skills];
  const renamed = withCells(withCells(start.draft, "skills", bite, { name: "Maul" }), "units", ogre, { name: "Troll" });
  const { players, config } = requestOf(open(book, withOut(renamed, "units", imp.key, true)));
  expect([players[0].units, config.units]).toEqual([["Troll"], [{ name: "Troll", hp: 9, skills: ["Maul"] }]]);
});

function stored(name) {
  const inBytes = (key, value) => (key === "bytes" ? new Uint8Array(Buffer.from(value, "base64")) : value);
  return JSON.parse(JSON.stringify(readFixture(name)), inBytes);
}

it.each(["v1", "v2"])("plays a draft of %s as it was played, and stores it anew without loss", (version) => {
  const record = stored(`${version}/draft/gear.json`);
  const saved = savedFrom(BOOKS.gear, record);
  const { config, players } = played(saved.draft);
  const inPlay = ({ rows }) => rows.filter(({ out }) => !out).map(({ now }) => now);
  expect([config, players]).toEqual([
    { ...record.draft.rules.now, items: inPlay(record.draft.items) },
    inPlay(record.draft.players),
  ]);
  expect(opened(saved.draft).rules.was).toEqual(record.draft.rules.was);
  expect(played(savedFrom(BOOKS.gear, structuredClone(saved)).draft)).toEqual(played(saved.draft));
});

it("opens a draft of version 3 whole", () => {
  const { draft, past } = savedFrom(BOOKS.duel, stored("v3/draft/duel.json"));
  expect(tuningRequestOf(opened(draft))).toMatchObject({
    seed: "mine",
    players: [
      { name: "Knight", hp: 120, might: 15, gear: ["Blade"] },
      { name: "Rogue", hp: 80 },
    ],
    config: { damage: "a.might + 1d6", items: [{ name: "Blade", might: 4 }, { name: "Club" }] },
    tuning: { lock: ["Rogue"] },
  });
  expect([changes(draft), past.length]).toEqual([["Axe: banned", "Club: added", "Knight: might 14 → 15"], 1]);
});

it("opens a party's draft in which a stat and a field of skills were renamed", () => {
  const { config } = filled(played(savedFrom(BOOKS.party, stored("v3/draft/party.json")).draft));
  expect(config).toMatchObject({
    units: [{ name: "Imp", mana: 3 }],
    skills: [{ name: "Hex", cost: 2, effect: "b.hp -= a.mana + skill.cost" }],
  });
});

it("opens a party's draft with its bans, its limits and the job that it started", { tags: "slow" }, () => {
  const record = stored("v3/draft/job.json");
  const { draft, past, job, start } = savedFrom(BOOKS.party, record);
  expect([past.length, job, start.key]).toEqual([1, record.job, "1-2-3-4"]);
  const { players, opponents, config, bands, tuning } = start.request;
  const { units, skills, statuses, effect, maxTurns } = config;
  for (const each of [draft, start.draft]) {
    expect(tuningRequestOf(opened(each))).toMatchObject({
      players,
      opponents,
      bands,
      tuning,
      config: { units, skills, statuses, effect, maxTurns },
    });
  }
  expect(played(draft).config).not.toHaveProperty("pay");
  expect(changes(draft)).toEqual(expect.arrayContaining(["Venom: banned", "Kick: added", "Knight: skills edited"]));
});

it("opens a draft with every answer about a sheet", () => {
  const { draft } = savedFrom(BOOKS.gear, stored("v3/draft/answers.json"));
  const { items, poolSize } = played(draft).config;
  expect([poolSize, items.map(({ name, slot, attack }) => `${name} ${slot} ${attack}`)]).toEqual([
    4,
    ["Épée blade 3.5", "Axe blade 6", "Cap hat 0", "Helm hat 0", "Ski boot 2"],
  ]);
  expect(written(draft, "kit.csv").toString("latin1")).toContain("Épée;blade;3,5;0;1\nAxe;blade;6;0;3\n");
});

it("opens a draft whose workbook gives three lists", () => {
  expect(played(savedFrom(BOOKS.duel, stored("v3/draft/workbook.json")).draft)).toMatchObject({
    players: [{ name: "Ada", hp: 30 }],
    opponents: [{ name: "Rat" }, { name: "Orc" }],
    config: {
      items: [
        { name: "Axe", attack: 4 },
        { name: "Bow", attack: 2 },
      ],
    },
  });
});

it("opens a draft of an RPG Maker project, and writes its edit back", () => {
  const book = partyBookOf(BOOKS.party.game);
  const { draft } = savedFrom(book, stored("v3/draft/rpg-maker.json"));
  const project = open(book, draft);
  const { bytes } = writtenFile(draft, project.now, "data/Skills.json");
  expect([changesOf(project).length, JSON.parse(Buffer.from(bytes).toString())[4]]).toMatchObject([
    1,
    { name: "Mend", mpCost: 9 },
  ]);
});
