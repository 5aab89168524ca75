import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { changesOf } from "../../playground/pages/lab/model/changes.ts";
import { comparisonOf } from "../../playground/pages/lab/model/requests.ts";
import { kept, withAdded, withOut, withoutRow } from "../../src/formats/project/draft.ts";
import { withAnswers } from "../../src/formats/project/sources.ts";
import { editedParts } from "../../src/formats/project/write.ts";
import { dropped, edited, file, opened, planOf, played, rowNamed, sample, update, written } from "./lab-support.ts";

const [duel, party] = await Promise.all(["duel", "party"].map(sample));
const withBan = (draft, list, name, isOut = true) => withOut(draft, list, rowNamed(draft, list, name).key, isOut);
const parts = (draft) => editedParts(draft, opened(draft).now);
const text = (draft, name) => String(written(draft, name));

describe("a duel's gear", () => {
  const HEROES = 'Name,HP,Attack,Gear\nKnight,120,14,"Sword, Cap"\nRogue,80,16,Sword\nMage,70,22,\n';
  const GEAR = "Name,Slot,Attack\nSword,weapon,4\nCap,head,1\nRing,finger,2\n";
  const start = dropped(duel, file("heroes.csv", HEROES), file("items.csv", GEAR));
  const banned = withBan(start, "items", "Sword");
  const keyOf = (name) => rowNamed(start, "items", name).key;

  it("is played without a banned item, which is no edit of any file", async () => {
    expect(played(banned).players.map(({ gear }) => gear)).toEqual([["Cap"], [], undefined]);
    expect((await comparisonOf(opened(banned), planOf)).patch.ban).toEqual(["Sword"]);
    expect(changesOf(opened(banned))).toEqual(["Sword: banned"]);
    for (const draft of [banned, kept(banned)])
      expect([parts(draft), text(draft, "heroes.csv"), text(draft, "items.csv")]).toEqual([[], HEROES, GEAR]);
  });

  it("keeps a banned item through an edit of its wearer's other gear", () => {
    const draft = edited(banned, "players", "Knight", {
      gear: [...rowNamed(banned, "players", "Knight").now.gear, keyOf("Ring")],
    });
    expect(text(draft, "heroes.csv")).toBe(HEROES.replace("Sword, Cap", "Sword, Cap, Ring"));
    expect(played(draft).players[0].gear).toEqual(["Cap", "Ring"]);
    expect(played(withBan(draft, "items", "Sword", false)).players[0].gear).toEqual(["Sword", "Cap", "Ring"]);
  });

  it("loses an added item that is deleted, and does not get the next one in its place", () => {
    const added = withAdded(start, "items", { name: "Fan", slot: "head" });
    const { key } = rowNamed(added, "items", "Fan");
    const deleted = withoutRow(edited(added, "players", "Knight", { gear: [keyOf("Sword"), key] }), "items", key);
    for (const draft of [deleted, withAdded(deleted, "items", { name: "Wig", slot: "head" })]) {
      expect(played(draft).players[0].gear).toEqual(["Sword"]);
      expect(text(draft, "heroes.csv")).not.toMatch(/\+|Wig/);
    }
  });

  it("follows a banned item through a renaming", () => {
    const draft = edited(banned, "items", "Sword", { name: "Sabre" });
    expect(text(draft, "heroes.csv")).toBe(HEROES.replaceAll("Sword", "Sabre"));
  });

  it("writes an added item that is then banned, and its wearer", () => {
    const added = withAdded(start, "items", { name: "Orb", slot: "weapon", attack: 3 });
    const draft = withBan(edited(added, "players", "Mage", { gear: ["+1"] }), "items", "Orb");
    expect(text(draft, "items.csv")).toBe(`${GEAR}Orb,weapon,3\n`);
    expect(text(draft, "heroes.csv")).toBe(HEROES.replace("22,", "22,Orb"));
  });

  it("does not take a ban for an edit that clashes with a new version of the wearer", () => {
    const draft = edited(banned, "players", "Knight", { hp: 99 });
    expect(update(draft, file("heroes.csv", HEROES.replace("Sword, Cap", "Sword, Ring"))).clashes).toEqual([]);
  });

  it.each([
    ["items", "Ring"],
    ["players", "Mage"],
  ])("is written by name where a filter of the %s leaves out %s", (list, name) => {
    const worn = edited(start, "players", "Mage", { gear: [keyOf("Ring")] });
    const source = worn.sources.find((each) => each.list === list);
    const draft = withAnswers(worn, source, { where: { "Name!=": [name] } });
    expect(rowNamed(draft, list, name)).toBeUndefined();
    expect(text(draft, "heroes.csv")).toBe(HEROES.replace("22,", "22,Ring"));
  });
});

it("leaves a party's sheets as they were, whichever row is out", { tags: "slow" }, () => {
  const names = ["skills.csv", "statuses.csv", "troops.csv", "units.csv"];
  const originals = names.map((name) => readFileSync(`examples/quest/${name}`, "utf8"));
  const start = dropped(party, ...names.map((name, at) => file(name, originals[at])));
  const rows = Object.entries(opened(start).rows).flatMap(([list, all]) => all.map(({ key }) => [list, key]));
  expect(rows.length).toBeGreaterThan(20);
  for (const [list, key] of rows) {
    const draft = withOut(start, list, key, true);
    expect([parts(draft), ...names.map((name) => text(draft, name))], key).toEqual([[], ...originals]);
  }
});

it("keeps a banned row, and what names it, in tables that came from no file", () => {
  const draft = withBan(party, "skills", opened(party).rows.skills[1].now.name);
  for (const name of ["skills.csv", "units.csv"]) expect(text(draft, name)).toBe(text(party, name));
});
