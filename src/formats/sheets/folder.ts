/**
 * A folder of records, one a file: JSON, YAML, Unity's assets or Godot's resources. It is kept as a zip, and so is one
 * file like a workbook, with a tab for each kind of record.
 */
import { quoted, said } from "../../domain/core/text.ts";
import { SLOT_ALIASES } from "../../domain/formulas/synonyms.ts";
import { groupedBy } from "../../domain/lab/traits.ts";
import { JsonError } from "../json.ts";
import { openText } from "./encoding.ts";
import { godotSyntax, lineageOf, type Scripts } from "./godot.ts";
import { areGroups } from "./groups.ts";
import { anyOf, hasHitPoints, type Leaf, leavesOf } from "./leaves.ts";
import { exceeds, SHEET_LIMITS, SheetError, someOf } from "./problems.ts";
import { gridOf, hasTable, settingsOf, TOP_LEVEL } from "./records.ts";
import { changesOf } from "./splice.ts";
import { JSON_SYNTAX, YAML_SYNTAX } from "./syntaxes.ts";
import { type Path, type Setting, type Syntax, type Tree, withValues } from "./trees.ts";
import type { Candidate, CellEdit, Sheet, SheetFile, TextFile } from "./types.ts";
import { bodyPartOf, isAside, isUnworn, listNamed, wordsOf } from "./vocabulary.ts";
import { type Archive, repacked } from "./xlsx/archive.ts";

export const DATA_FILE = /\.(?:csv|tsv|xlsx|json|ya?ml|cdb|asset|tres)$/i;

/** Hidden files, a spreadsheet's locks, and what tools keep for themselves. */
export const UNSEEN_FILE = /^[.~]|^(?:node_modules|Library|ProjectSettings|Packages|addons)$/;

export const RECORD_FILE = /\.(?:json|ya?ml|asset|tres)$/i;
export const SCRIPT_FILE = /\.gd$/;

/** What the engines write into every record. */
const ENGINE_FIELD =
  /^(?:m_(?:ObjectHideFlags|CorrespondingSourceObject|Prefab\w+|GameObject|Enabled|Editor\w+|Script|Name)|script|resource_(?:local_to_scene|path)|metadata\/.*|serializedVersion)$/;

/** Keys that only wrap a record, and do not name it. */
const WRAPPER = /^(?:(?:base_?)?stats|data|config|attributes|properties|record|entity|unit|MonoBehaviour)$/i;

interface RecordFile {
  readonly path: string;
  readonly file: TextFile;
  readonly syntax: Syntax;
  /** The record, and its place in the file. */
  readonly tree: Tree;
  readonly at: Path;
  /** For an engine's record, the script that gives it its fields. Or else "". */
  readonly script: string;
  readonly name: string;
}

const partsOf = (path: string): string[] => path.split(/[/\\]/);
const stemOf = (path: string): string => path.replace(/^.*[/\\]|\.\w+$/g, "");
const fieldIn = (tree: Tree | undefined, name: string): Tree | undefined => tree?.fields?.get(name)?.value;

/** The steps to the deepest folder that has all of these files. */
function commonFolder(paths: readonly string[]): string[] {
  const first = partsOf(paths[0]).slice(0, -1);
  const depth = first.findIndex((part, at) => paths.some((path) => partsOf(path)[at] !== part));
  return first.slice(0, depth < 0 ? undefined : depth);
}

function haveLikeFields({ fields: ours = new Map() }: Tree, { fields: theirs = new Map() }: Tree): boolean {
  return [...ours.keys()].filter((key) => theirs.has(key)).length * 2 > Math.min(ours.size, theirs.size);
}

/** A script is found by the end of its path, since a project's root need not be the folder's. */
function scriptsIn(files: Archive): Scripts {
  const texts = [...files].flatMap(([path, bytes]) =>
    SCRIPT_FILE.test(path) ? { path, text: new TextDecoder().decode(bytes) } : [],
  );
  return (name) => {
    const alike = texts.filter(({ path }) => partsOf(path).at(-1) === partsOf(name).at(-1));
    const found = alike.length === 1 ? alike[0] : alike.find(({ path }) => path.endsWith(name.replace("res://", "")));
    return (found ?? texts.find(({ text }) => /^class_name\s+(\w+)/m.exec(text)?.[1] === name))?.text;
  };
}

/** The file's one record: an object with a number of its own. A file of several is a sheet instead. Throws `SheetError`. */
function recordIn(path: string, file: TextFile, godot: Syntax): RecordFile | undefined {
  const { text } = file;
  const syntax = text.startsWith("[gd_resource") ? godot : /\.json$/i.test(path) ? JSON_SYNTAX : YAML_SYNTAX;
  const root = syntax.parse(text);
  // An asset's main object may follow those that are embedded in it.
  const marks = root.layout === "documents" ? text.match(/^--- !u!.*/gm) : null;
  const main = marks ? marks.indexOf(marks.find((line) => line.includes("&11400000")) ?? marks[0]) : undefined;
  const document = main === undefined ? root : root.entries?.[main];
  const [[key, { value: inner }] = ["", { value: undefined }]] = document?.fields?.size === 1 ? document.fields : [];
  const whole = inner?.fields ? inner : document;
  if (!whole?.fields || (main !== undefined && key !== "MonoBehaviour")) return undefined;
  const script = syntax === godot ? fieldIn(whole, "script") : fieldIn(fieldIn(whole, "m_Script"), "guid");
  const isEngines = syntax === godot || key === "MonoBehaviour";
  const fields = new Map([...whole.fields].filter(([name]) => !isEngines || !ENGINE_FIELD.test(name)));
  const tree = { ...whole, fields };
  const isOwnNumber = ({ path: own, label: place = own, tree: { value } }: Leaf): boolean =>
    /^-?\d[\dd.+ -]*$/.test(String(value)) &&
    place.every((step) => typeof step === "string" && !/version|schema|format/i.test(step));
  const values = [...fields.values()].map(({ value }) => value);
  // Entries under their keys are a table, whatever settings stand beside them.
  const entries = values.filter(
    (each) => each.fields && haveLikeFields(each, values.find((one) => one.fields) ?? each),
  );
  const isOne = values.some(({ value }) => value !== undefined) && entries.length <= Math.max(1, values.length / 2);
  if (isEngines ? !script && fields.size === 0 : !(isOne || fields.has("stats")) || !anyOf(leavesOf(tree), isOwnNumber))
    return undefined;
  const at = [...(main === undefined ? [] : [main]), ...(inner?.fields ? [key] : [])];
  const name = String(fieldIn(whole, "m_Name")?.value ?? stemOf(path));
  return { path, file, syntax, tree, at, name, script: String((isEngines && script?.value) || "") };
}

interface Kinds {
  /** By tab. */
  readonly kinds: Map<string, RecordFile[]>;
  /** By path: why each of the other files is no record. */
  readonly others: Map<string, string>;
}

/** Fields that any record may have. They can be most of a small one, and do not make a map of a pet in another folder. */
const LABEL = /^(?:id|key|(?:display_?)?name|desc(?:ription)?|type|tier|level|rarity|icon|tags)$/i;

function areAlike(one: RecordFile, other: RecordFile): boolean {
  if (one.script || other.script) return one.script === other.script;
  const [here, there] = [one, other].map(({ path }) => partsOf(path).slice(0, -1).join("/"));
  const isShared = (key: string): boolean => !LABEL.test(key) && fieldIn(other.tree, key) !== undefined;
  return (
    haveLikeFields(one.tree, other.tree) && (here === there || [...(one.tree.fields?.keys() ?? [])].some(isShared))
  );
}

/** A file such as "enemies.json" is a list of its own, though it has only one entry so far. "Armor of heroes" is none. */
function isListName(name: string): boolean {
  const [first] = wordsOf(name).filter((word) => listNamed(word));
  return first === wordsOf(name).at(-1) && /[^s]s$|^party$/.test(first ?? "");
}

/** The path up to the last folder whose name says what it holds. Under "Weapons", "Axes" says nothing more. */
function tellingFolder(folders: readonly string[]): string {
  const places = folders.map((name) => bodyPartOf(name, SLOT_ALIASES));
  const tells = (name: string, at: number): unknown =>
    listNamed(name) || isUnworn(name) || isAside(name) || (places[at] && places.indexOf(places[at]) === at);
  return folders.slice(0, folders.findLastIndex(tells) + 1).join("/");
}

/** Records are of one kind where they have one script or mostly the same fields, and no folder's name parts them. */
function kindsIn(files: Archive, encoding?: string): Kinds {
  const godot = godotSyntax(scriptsIn(files));
  const [byFolder, others] = [new Map<string, RecordFile[][]>(), new Map<string, string>()];
  for (const [path, bytes] of [...files].filter(([name]) => !SCRIPT_FILE.test(name))) {
    try {
      const record = (path === "" || RECORD_FILE.test(path)) && recordIn(path, openText(bytes, encoding), godot);
      if (!record) throw new SheetError("It is not one record.");
      const folder = tellingFolder([...partsOf(path).slice(0, -1), ...(isListName(record.name) ? [record.name] : [])]);
      const kinds = byFolder.get(folder) ?? [];
      const kind = kinds.find(([first]) => areAlike(first, record)) ?? kinds[kinds.push([]) - 1];
      kind.push(record);
      byFolder.set(folder, kinds);
    } catch (error) {
      if (!(error instanceof SheetError || error instanceof JsonError)) throw error;
      others.set(path, error.message);
    }
  }
  const kinds = new Map<string, RecordFile[]>();
  for (const [folder, all] of byFolder) {
    for (const records of all.sort((a, b) => b.length - a.length)) {
      const [[{ path, script }], shared] = [records, commonFolder(records.map((record) => record.path))];
      // Among several kinds, each is told by its script, its one file, or the folder that it has to itself.
      const own = script.endsWith(".gd")
        ? stemOf(script)
        : records.length === 1
          ? stemOf(path)
          : (shared.at(-1) ?? partsOf(path).at(-2));
      const name =
        [folder, (all.length > 1 || !folder) && own !== partsOf(folder).at(-1) && own].filter(Boolean).join("/") ||
        TOP_LEVEL;
      let tab = name;
      for (let copy = 2; kinds.has(tab); copy++) tab = `${name} ${copy}`;
      kinds.set(tab, records);
    }
  }
  return { kinds, others };
}

/**
 * Records that each stand under a key of their own are named by it, and others by their files. Where each has a folder
 * of its own, and the files have one name, the folders tell them apart.
 */
function namesOf(records: readonly RecordFile[]): string[] {
  const keys = records.flatMap(({ at: [key], name }) =>
    typeof key === "string" && !WRAPPER.test(key) && (listNamed(name) || !listNamed(key)) ? key : [],
  );
  if (new Set(keys).size === records.length) return keys;
  const isShared = records.length > 1 && records.every(({ name }) => name === records[0].name);
  return records.map(({ name, path }) => (isShared ? (partsOf(path).at(-2) ?? name) : name));
}

/** Gives the whole folder again, with some files replaced. */
type Saver = (files: Archive) => Uint8Array;

function sheetOf(tab: string, records: readonly RecordFile[], notes: readonly string[], save: Saver): Sheet {
  const names = namesOf(records);
  const grid = gridOf(records.map(({ tree, file }, at) => ({ key: names[at], tree, text: file.text })));
  function edited(edits: readonly CellEdit[]): Uint8Array {
    const changes = [...settingsOf(grid, changesOf(grid.rows, edits))];
    if (changes.some(({ index, path }) => !records[index] || !path))
      throw new SheetError("Each entry here is a file, so add or rename it in the folder.");
    const written = groupedBy(changes, ({ index }) => index).map((own): [string, Uint8Array] => {
      const { path, file, syntax, at } = records[own[0].index];
      const settings = own.map(({ path: inside = [], value }): Setting => [[...at, ...inside], { value }]);
      return [path, file.saved(withValues(file.text, syntax, settings))];
    });
    return save(new Map(written));
  }
  const [[{ syntax, file }], files] = [records, records.map(({ path }) => path)];
  return {
    format: syntax.format,
    hasRecords: true,
    tab,
    rows: grid.rows,
    files,
    encoding: file.encoding,
    notes,
    edited,
  };
}

/** Whether a zip is a folder's, and no workbook. */
export function isFolder(files: Archive): boolean {
  return !files.has("[Content_Types].xml") && [...files.keys()].some((path) => RECORD_FILE.test(path));
}

export function folderCandidates(files: Archive, encoding: string | undefined, save: Saver): Candidate[] {
  const { kinds, others } = kindsIn(files, encoding);
  const passed = Array.from(others, ([path, why]) => `${quoted(path)} (${why.replace(/\.$/, "")})`);
  if (kinds.size === 0) throw new SheetError(others.get("") ?? `No file here is one record: ${someOf(passed)}.`);
  if (kinds.size > SHEET_LIMITS.tabs) exceeds("There are", "tabs", "kinds of record");
  const scripts = scriptsIn(files);
  return Array.from(kinds, ([tab, records]) => {
    const [{ script }] = records;
    const warning = `Warning: Godot saves no value that equals its script's default, and ${quoted(script)} is not among the files.`;
    const isLost = script.endsWith(".gd") && scripts(script) === undefined;
    const notes = said(passed.length > 0 && `Passed over ${someOf(passed)}.`, isLost && warning);
    let sheet: Sheet | undefined;
    const open = (): Sheet => (sheet ??= sheetOf(tab, records, notes, save));
    return { tab, top: () => open().rows.slice(0, 1), open };
  });
}

/** The files by their paths within `folder`, with those of the scripts that Godot's resources need. */
export function packedFolder(folder: string, files: readonly SheetFile[]): Uint8Array {
  function pathOf(name: string): string {
    const parts = partsOf(name);
    if (SCRIPT_FILE.test(name)) return parts.filter((part) => !/^\.*$/.test(part)).join("/");
    return parts.slice(partsOf(folder).filter((part, at) => part === parts[at]).length).join("/");
  }
  const all = new Map(files.map(({ name, bytes }) => [pathOf(name), bytes]));
  const [scripts, decoder] = [scriptsIn(all), new TextDecoder()];
  const named = [...all].flatMap(([path, bytes]) =>
    /\.tres$/i.test(path) ? (decoder.decode(bytes).match(/res:\/\/[^"]+\.gd/g) ?? []) : [],
  );
  const needed = new Set([...new Set(named)].flatMap((script) => lineageOf(script, scripts)));
  const kept = [...all].filter(([path, bytes]) => !SCRIPT_FILE.test(path) || needed.has(decoder.decode(bytes)));
  return repacked(new Map(kept.sort(([a], [b]) => (a < b ? -1 : 1))));
}

/** The files, with those that are one record each gathered into one, which is named after their folder or its lone file. */
export function withRecordsGathered(files: readonly SheetFile[]): SheetFile[] {
  const own = files.filter(({ name }) => RECORD_FILE.test(name) || SCRIPT_FILE.test(name));
  const { kinds } = kindsIn(new Map(own.map(({ name, bytes }) => [name, bytes])), own[0]?.options?.encoding);
  // One record that holds a table and no hit points is a game's database, with some settings beside it.
  const gathered = [...kinds.values()]
    .filter(([{ tree }, second]) => second || !hasTable(tree) || hasHitPoints(tree))
    .filter((records) => !areGroups(records.map(({ tree }) => tree)));
  const paths = new Set(gathered.flat().map(({ path }) => path));
  const records = own.filter(({ name }) => paths.has(name));
  const others = files.filter(
    ({ name, isFound }) => !paths.has(name) && (isFound ? DATA_FILE.test(name) : !SCRIPT_FILE.test(name)),
  );
  if (records.length === 0) return others;
  const folder = commonFolder(records.map(({ name }) => name)).join("/");
  const bytes = packedFolder(folder, [...records, ...own.filter(({ name }) => SCRIPT_FILE.test(name))]);
  const name = records.length === 1 ? records[0].name.replace(/\.\w+$/, "") : folder || "records";
  return [{ ...records[0], name, bytes, options: { ...records[0].options, name } }, ...others];
}
