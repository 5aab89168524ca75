/** What the tests of a start share. */
import { initDuel, readSheets } from "../../../src/sheets.ts";
import { bytesOf } from "../support.ts";

export const files = (texts, options?) =>
  Object.entries(texts).map(([name, text]) => ({ name, bytes: bytesOf(text), options }));
export const duelOf = (texts, options?, config?) =>
  readSheets({ game: "duel", config: { damage: "roll(a.attack)", ...config } }, { items: files(texts, options) })
    .request.config;
export const started = (texts) => initDuel({ files: files(texts) });
export const inFolder = (texts) => initDuel({ files: files(texts).map((file) => ({ ...file, isFound: true })) });
export const inDocuments = (documents) => {
  const texts = Object.fromEntries(Object.entries(documents).map(([name, value]) => [name, JSON.stringify(value)]));
  return inFolder(texts);
};
export const slotsOf = ({ items }) => items.map(({ slot }) => slot);
export const heroes = "Name,HP,Attack,Attack Speed\nAda,30,8,1\nBo,20,9,1.5\n";
export const monsters = { "monsters.csv": "Name,HP,Attack\nAsp,9,3\nImp,9,4\n" };
export const weapons = (atk) => [
  { name: "Pole", atk },
  { name: "Club", atk: 4 },
];
export const INFER = { inferSlots: true };
