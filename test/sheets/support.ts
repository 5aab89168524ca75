import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect } from "vitest";
import { describeGame } from "../../src/domain/description.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { gameOf } from "../../src/domain/request.ts";
import { kindOf } from "../../src/formats/sheets/kind.ts";
import { editsBySource } from "../../src/formats/sheets/lists.ts";
import { explainProblems } from "../../src/formats/sheets/problems.ts";
import { readSheet } from "../../src/formats/sheets/read.ts";
import { editedFile } from "../../src/formats/sheets/write.ts";

export const described = (game, config?) => describeGame(gameOf(BUILT_IN_GAMES, { game, config }));
export const bytesOf = (file) => (typeof file === "string" ? new TextEncoder().encode(file) : file);
export const textOf = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
export const readItems = (bytes, game, options = { slots: undefined }) =>
  readSheet(bytes, kindOf(game, "items", options.slots), options);
export const readPlayers = (bytes, game, options = {}) => readSheet(bytes, kindOf(game, "players"), options);
export const read = (file, options?) => readItems(bytesOf(file), described("gear"), options);
export const complaints = (file, options?) => explainProblems(read(file, options));

/** The items of a file that must have no problems, as [name, slot, attack, defense]. */
export function itemsIn(file, options?) {
  const reading = read(file, options);
  expect(explainProblems(reading)).toEqual([]);
  return reading.entries.map(({ name, slot, attack, defense }) => [name, slot, attack, defense]);
}

/** Each of a list's files by name, with the edits made and checked. */
export function writtenBack(list, edits) {
  const sources = [...editsBySource(list, edits)];
  const usesOf = (name) =>
    sources.filter(([source]) => source.name === name).map(([{ read }, edits]) => ({ read, edits }));
  return new Map(list.sources.map(({ name, bytes }) => [name, editedFile(bytes, usesOf(name)).bytes]));
}

/** Saved by LibreOffice Calc: a note, the items of mirror-16.json with formulas, a title and a total, and players. */
export const libreOffice = new Uint8Array(readFileSync(new URL("fixtures/libreoffice.xlsx", import.meta.url)));

export const partsOf = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, part]) => [path, strFromU8(part)]));

export const zipped = (parts) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([path, part]) => [path, strToU8(part)])));

export const HEADER = ["name", "slot", "attack", "defense"];

/** A cell that starts with "<c" is taken as XML, with @ for its address. */
export function rowsXml(rows) {
  const cell = (value, address) => {
    if (value === "") return "";
    if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
    if (value.startsWith("<c")) return value.replace("@", address);
    return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const cells = (row, number) => row.map((value, column) => cell(value, "ABCDEFGH"[column] + number)).join("");
  return rows.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1)}</row>`).join("");
}

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const link = (id, kind, target) => `<Relationship Id="${id}" Type="${OFFICE}/${kind}" Target="${target}"/>`;

/** Each tab is rows, or {rows, data, before, after, state}. `parts` are further parts under xl/, by their kind. */
export function workbook(tabs, { parts = {}, settings = "" } = {}) {
  const named = Object.entries(tabs).map(([name, tab]) => ({ name, ...(Array.isArray(tab) ? { rows: tab } : tab) }));
  const sheets = named.map(
    ({ name, state = "visible" }, id) => `<sheet name="${name}" sheetId="${id + 1}" state="${state}" r:id="s${id}"/>`,
  );
  const links = [
    ...named.map((_, id) => link(`s${id}`, "worksheet", `worksheets/sheet${id + 1}.xml`)),
    ...Object.keys(parts).map((kind) => link(kind, kind, `/xl/${kind}.xml`)),
  ];
  return zipped({
    "[Content_Types].xml": `<Types>${Object.keys(parts).map((kind) => `<Override PartName="/xl/${kind}.xml"/>`)}</Types>`,
    "_rels/.rels": `<Relationships>${link("w", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${OFFICE}"><sheets>${sheets.join("")}</sheets>${settings}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}</Relationships>`,
    ...Object.fromEntries(Object.entries(parts).map(([kind, xml]) => [`xl/${kind}.xml`, xml])),
    ...Object.fromEntries(
      named.map(({ rows = [], data = rowsXml(rows), before = "", after = "" }, id) => [
        `xl/worksheets/sheet${id + 1}.xml`,
        `<worksheet ${MAIN}>${before}<sheetData>${data}</sheetData>${after}</worksheet>`,
      ]),
    ),
  });
}
