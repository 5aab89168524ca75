/** From bytes to one sheet. The format is told from the content, since pasted and piped text has no file name. */
import { cached, remembered } from "../../domain/core/cache.ts";
import { unknownName } from "../../domain/core/suggest.ts";
import { quoted } from "../../domain/core/text.ts";
import { JsonError } from "../json.ts";
import { delimitedCandidates } from "./delimited.ts";
import { openText } from "./encoding.ts";
import { folderCandidates, isFolder } from "./folder.ts";
import { godotSyntax } from "./godot.ts";
import { findHeader } from "./headers.ts";
import type { Kind } from "./kind.ts";
import { exceeds, SHEET_LIMITS, SheetError, someOf } from "./problems.ts";
import { hasTable, recordCandidates } from "./records.ts";
import { JSON_SYNTAX, YAML_SYNTAX } from "./syntaxes.ts";
import type { Candidate, SheetOptions } from "./types.ts";
import { keyOf, listNamed } from "./vocabulary.ts";
import { openArchive, repacked } from "./xlsx/archive.ts";
import { workbookCandidates } from "./xlsx/index.ts";

const OTHER_BINARIES = [
  ["\xd0\xcf\x11\xe0", "an old xls workbook, or one with a password"],
  ["%PDF", "a PDF"],
  ["\x1f\x8b", "compressed with gzip"],
  ["\xff\xfe\0\0", "UTF-32 text"],
  ["\0\0\xfe\xff", "UTF-32 text"],
  ["SQLite format", "an SQLite database"],
  ["\x04\x08", "Ruby data, as RPG Maker XP and VX save it"],
  ["\x89PNG", "a picture"],
];

/** Each is matched against the first lines that are neither blank nor comments. */
const OTHER_TEXTS: readonly (readonly [RegExp, string])[] = [
  [/^<(?:[?!]|\w[^<>\n]*>\s*<)/, "a web page or XML"],
  [/^\[gd_scene/, "a Godot scene"],
  [/^\{.*\}[ \t]*\n\{/, "JSON Lines"],
  [/^(?:[\w.-]+ ?= ?.*\n)*\[\[?[\w. "-]+\]\]?[ \t]*\n[\w."-]+ *=/, "TOML or INI"],
  [
    /^(?:(?:local|export|const|var|let) .*=|return ?\{|import .*from|[\w.]+ ?= ?[[{])/,
    "source code, such as Lua or JavaScript",
  ],
  [/^(?:CREATE TABLE|INSERT INTO) /i, "SQL"],
];

const OPENING_LENGTH = 4000;

/** A title such as "[Draft] Items" opens with a bracket too. */
const JSON_OPENING = /^(?:\{\s*(?:["'}/]|\w+\s*:|$)|\[\s*(?:[[{\]"/]|null\b|$))/;

/** A key, an entry of a list, or a document's mark. A title such as "Version: 2" is one too, so all lines must be. */
const YAML_LINE = /^(?:---|\.\.\.|%YAML|%TAG|- |-$|(?:"[^"]*"|'[^']*'|[^,;|\t"]+):(?: |$))/;

function isYaml(opening: string): boolean {
  const lines = opening.split("\n").slice(0, -1);
  const unindented = lines.filter((line) => /^\S/.test(line));
  // Keys with nothing under any of them are rows that end in a colon.
  if (lines.every((line) => /^(?:\S.*:\S*:)?$/.test(line))) return false;
  return (unindented.length > 0 ? unindented : [lines[0].trim()]).every((line) => YAML_LINE.test(line));
}

function unreadable(what: string): never {
  throw new SheetError(`The file is ${what}. Save the sheet as CSV, xlsx, JSON or YAML.`);
}

function opened(bytes: Uint8Array, label?: string): Candidate[] {
  if (bytes.length > SHEET_LIMITS.bytes) exceeds("The file has", "bytes");
  const magic = String.fromCharCode(...bytes.subarray(0, 16));
  if (magic.startsWith("PK\x03\x04")) {
    const archive = openArchive(bytes);
    return isFolder(archive)
      ? folderCandidates(archive, label, (files) => repacked(new Map([...archive, ...files])))
      : workbookCandidates(bytes, archive);
  }
  for (const [start, what] of OTHER_BINARIES) if (magic.startsWith(start)) unreadable(what);

  const file = openText(bytes, label);
  const { text } = file;
  const start = text.slice(0, 1000);
  // One stray NUL is only the padding of an export.
  if (start.replace(/[\P{Cc}\s]/gu, "").length * 16 > start.length) unreadable("not text");
  const comments =
    /^(?:\s*(?:(?:#|\/\/|```|-- ).*|\/\*[\s\S]*?\*\/))*\s*/.exec(text.slice(0, 25 * OPENING_LENGTH))?.[0].length ?? 0;
  const opening = `${text}\n`
    .slice(comments, comments + OPENING_LENGTH)
    .replace(/\r\n?/g, "\n")
    .replace(/^(?:#|```).*\n/gm, "");
  for (const [pattern, what] of OTHER_TEXTS) if (pattern.test(opening)) unreadable(what);
  try {
    const isEngines = /^(?:\[gd_resource|%YAML 1\.1\s+%TAG !u!)/.test(text);
    const syntax = text.startsWith("[gd") ? godotSyntax(() => undefined) : YAML_SYNTAX;
    if (isEngines && !hasTable(syntax.parse(text)))
      return folderCandidates(new Map([["", bytes]]), label, (files) => files.get("") ?? bytes);
    if (isEngines) return recordCandidates(file, syntax);
    if (JSON_OPENING.test(opening)) return recordCandidates(file, JSON_SYNTAX);
    return isYaml(opening) ? recordCandidates(file, YAML_SYNTAX) : delimitedCandidates(file);
  } catch (error) {
    throw error instanceof JsonError ? new SheetError(error.message) : error;
  }
}

/** A file is looked at several times before it is read, and a folder's has thousands of records to parse. */
const byEncoding = cached((_: Uint8Array) => new Map<string | undefined, Candidate[]>());

export function candidatesIn(bytes: Uint8Array, label?: string): Candidate[] {
  return remembered(byEncoding(bytes), label, () => opened(bytes, label));
}

export function tabsOf(candidates: readonly Candidate[]): string[] {
  return candidates.flatMap(({ tab }) => tab ?? []);
}

/** The file's tabs. None for a file that cannot be read, whose reading will say why. */
export function tabbedIn(bytes: Uint8Array, encoding?: string): Candidate[] {
  try {
    return candidatesIn(bytes, encoding).filter(({ tab }) => tab !== null);
  } catch (error) {
    if (error instanceof SheetError) return [];
    throw error;
  }
}

export const tabsIn = (bytes: Uint8Array, encoding?: string): string[] => tabsOf(tabbedIn(bytes, encoding));

/** Groups of fighters and those fighters are one table read two ways. Only a game with teams has a use for the groups. */
export function readOneWay(candidates: readonly Candidate[], keepsGroups: boolean): Candidate[] {
  const replaced = new Set(candidates.flatMap(({ replaces = [] }) => replaces.slice(keepsGroups ? 1 : 0)));
  return candidates.filter(({ tab, replaces }) => !(keepsGroups && replaces) && !replaced.has(tab ?? ""));
}

function tabNamed(candidates: readonly Candidate[], wanted: string): Candidate {
  const tabs = tabsOf(candidates);
  const loose = tabs.filter((tab) => keyOf(tab) === keyOf(wanted));
  const name = tabs.includes(wanted) ? wanted : loose.length === 1 ? loose[0] : tabs[Number(wanted) - 1];
  if (name === undefined) throw new SheetError(unknownName("tab", wanted, tabs), { option: "sheet", values: tabs });
  return candidates[tabs.indexOf(name)];
}

/** The tab that was asked for, or else the one tab, or the separator, that gives the header wanted. */
export function chooseCandidate(candidates: readonly Candidate[], kind: Kind, options: SheetOptions): Candidate {
  const tabbed = tabsOf(candidates).length > 0;
  if (tabbed && options.sheet !== undefined) return tabNamed(candidates, options.sheet);
  let scored = readOneWay(candidates, Boolean(kind.slots ?? kind.counted?.[0])).flatMap((candidate) => {
    const header = findHeader(candidate.top(), kind, options);
    return header ? [{ candidate, ...header }] : [];
  });
  if (scored.length === 0) {
    throw new SheetError(`The sheet is empty, or has no header in its first ${SHEET_LIMITS.headerRows} rows.`);
  }
  const narrow = (keep: (entry: (typeof scored)[number]) => boolean): boolean => {
    const kept = scored.filter(keep);
    if (kept.length > 0) scored = kept;
    return kept.length > 0;
  };
  // Armour has fewer of the columns than weapons do, and must not be passed over for that.
  const isNamed = ({ tab }: Candidate): boolean => listNamed(tab ?? "") !== undefined;
  const least = Math.max(1, Math.min(kind.minKnown, Math.max(...scored.map(({ known }) => known))));
  if (tabbed && narrow(({ candidate, known }) => known >= (isNamed(candidate) ? Math.min(least, 2) : least))) {
    narrow(({ candidate }) => !candidate.hidden);
    narrow(({ candidate }) => !kind.isOtherTab(candidate.tab ?? ""));
    narrow(({ candidate }) => !candidate.replaces);
    const values = tabsOf(scored.map(({ candidate }) => candidate));
    if (values.length > 1) {
      const detail = `More than one tab could hold the ${kind.noun}s: ${someOf(values.map(quoted))}.`;
      throw new SheetError(detail, { option: "sheet", values });
    }
  }
  return scored.sort((a, b) => b.known - a.known || b.filled - a.filled)[0].candidate;
}
