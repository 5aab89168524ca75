/** A tree of records as a sheet: a list of objects or of rows, or objects keyed by name. Each one in the file is a tab. */
import { PLAYERS } from "../../domain/core/lists.ts";
import { quoted } from "../../domain/core/text.ts";
import { fightersIn, type Joined, type Placed, placedIn } from "./groups.ts";
import { hasHitPoints, leavesOf } from "./leaves.ts";
import { checkExtent, exceeds, SHEET_LIMITS, SheetError } from "./problems.ts";
import { type Changes, changesOf, type Splice, spliced } from "./splice.ts";
import { childOf, type Path, type Setting, type Syntax, type Tree, withValues } from "./trees.ts";
import type { Candidate, Cell, Row, Sheet, TextFile } from "./types.ts";
import { listNamed } from "./vocabulary.ts";

interface RecordList {
  readonly path: Path;
  readonly tree: Tree;
  /** Where its path does not name it. */
  readonly tab?: string;
  /** Where its records are not the tree's own, but are joined from lists inside those. */
  readonly joined?: Joined;
}

/** An entry of a table, with the text that it stands in. */
interface Listed {
  readonly key?: Cell;
  readonly tree: Tree;
  readonly text: string;
}

interface Grid {
  readonly rows: readonly Row[];
  /** Each column's path in a record, where all have the same. `null` for a list of rows, whose first is its header. */
  readonly columns: readonly (Path | undefined)[] | null;
  /** The paths of the other cells, by "record column". */
  readonly paths: ReadonlyMap<string, Path>;
  readonly isKeyed: boolean;
}

/** The header of the column that holds the keys of keyed objects. */
export const KEY_HEADER = "(key)";

export const TOP_LEVEL = "(top level)";
const DEEPEST_TABLE = 3;

function valuesIn(tree: Tree): readonly Tree[] {
  return tree.entries ?? [...(tree.fields?.values() ?? [])].map(({ value }) => value);
}

/** An object with a name of its own is one entry, and what it holds belongs to that entry. */
const isEntry = ({ fields }: Tree): boolean =>
  [...(fields ?? [])].some(([key, { value }]) => /^(?:display_?)?name$/i.test(key) && typeof value.value === "string");

/** So is one that has a group of stats, and that group is no entry. */
const holdsStats = ({ fields }: Tree): boolean => fields?.get("stats")?.value.fields !== undefined;

const recordsOf = ({ path, tree, joined }: RecordList): readonly Placed[] => joined?.records ?? placedIn(tree, path);

function joinedIn(tree: Tree, path: Path): RecordList[] {
  return fightersIn(placedIn(tree, path)).map((joined) => ({
    path,
    tree,
    joined,
    tab: [...path, ...joined.steps].join("."),
  }));
}

function* tablesIn(tree: Tree, path: Path): Generator<RecordList> {
  const values = valuesIn(tree);
  if (tree.entries?.some(({ fields, entries }) => fields ?? entries)) yield* [{ path, tree }, ...joinedIn(tree, path)];
  if (tree.fields === undefined) return;
  const hasScalar = (each: Tree): boolean => valuesIn(each).some(({ value }) => value !== undefined);
  const isRecord = (each: Tree): boolean => each.fields !== undefined && hasScalar(each);
  // Rows without a header have a number in the same place, as in {"Monk": ["Ash", 10], "Thief": ["Bo", 8]}.
  const numberIn = ({ entries = [] }: Tree): number => entries.findIndex(({ value }) => typeof value === "number") + 1;
  const shapes = new Set(
    values.map((each) => (each.fields ? [...each.fields.keys()].join() : !path[1] && numberIn(each))),
  );
  const areAlike = values.length > 1 && shapes.size === 1 && [...shapes].every(Boolean);
  const keyed = areAlike || values.filter((each) => isRecord(each) || holdsStats(each)).length * 2 > values.length;
  // One object that holds further tables only wraps them, as a request's "config" does.
  const isWrapper =
    values.length === 1 && !isEntry(values[0]) && valuesIn(values[0]).some((inner) => valuesIn(inner).some(isRecord));
  if (keyed && !isWrapper && !holdsStats(tree)) yield { path, tree };
  // A lone fighter beside the lists, such as a boss or the player, is a table of one.
  const isRoster = keyed && (areAlike || values.length === 1 || values.filter(hasHitPoints).length > 1);
  for (const [key, field] of isRoster || isEntry(tree) ? [] : tree.fields) {
    const isLone =
      isRecord(field.value) &&
      hasHitPoints(field.value) &&
      (keyed ? listNamed(key) === PLAYERS : isEntry(field.value) || listNamed(key));
    if (isLone) yield { path, tree: { ...tree, fields: new Map([[key, field]]) }, tab: [...path, key].join(".") };
  }
  // The lists inside many keyed records belong to those records.
  const isLast = keyed && (values.length > 4 || values.every(isEntry));
  if (isLast || (areAlike && ![...tree.fields.keys()].some((key) => listNamed(key)))) yield* joinedIn(tree, path);
  if (isLast || path.length === DEEPEST_TABLE) return;
  for (const [key, { value }] of tree.fields) yield* tablesIn(value, [...path, key]);
}

/** Whether an object holds a table of several entries, or the players' own. */
export function hasTable(tree: Tree): boolean {
  return [...tablesIn(tree, [])].some(
    ({ path, tree, tab = "" }) =>
      listNamed(tab) === PLAYERS || (path.length > 0 && valuesIn(tree).filter(({ fields }) => fields).length > 1),
  );
}

/** CastleDB lists its sheets, each with a name and its lines. */
function castleTables(root: Tree): RecordList[] {
  return (root.fields?.get("sheets")?.value.entries ?? []).flatMap(({ fields }, at) => {
    const [tab, tree] = [String(fields?.get("name")?.value.value), fields?.get("lines")?.value];
    return tree?.entries?.length ? { path: ["sheets", at, "lines"], tree, tab } : [];
  });
}

/** A name such as 007 says more than its value does. */
function cellAt(text: string, { value, source = "", fields, entries, start, end }: Tree): Cell {
  if (value === null || (fields?.size ?? entries?.length) === 0) return "";
  if (typeof value !== "number") return String(value ?? text.slice(start, end));
  return /^\d+$/.test(source) && source !== String(value) ? source : value;
}

export function gridOf(all: readonly Listed[], most = Infinity): Grid {
  const records = all.slice(0, most);
  const isKeyed = all.some(({ key }) => key !== undefined);
  const listed = !isKeyed && records.some(({ tree }) => tree.entries) && !records.some(({ tree }) => tree.fields);
  const indexes = new Map<string, number>(isKeyed ? [[KEY_HEADER, 0]] : []);
  const [columns, paths]: [(Path | undefined)[], Map<string, Path>] = [isKeyed ? [[KEY_HEADER]] : [], new Map()];
  let cells = 0;
  const rows = records.map(({ key, tree, text }, index) => {
    const row = listed ? (tree.entries ?? []).map((entry) => cellAt(text, entry)) : isKeyed ? [key ?? ""] : [];
    for (const { path, label, tree: value } of tree.fields || (isKeyed && tree.entries) ? leavesOf(tree) : []) {
      const header = (label ?? path).join(".").replace(/<(\w+)>k__BackingField/g, "$1");
      const column = indexes.get(header) ?? columns.push(label ? undefined : path) - 1;
      indexes.set(header, column);
      if (label) paths.set(`${index} ${column}`, path);
      row[column] = cellAt(text, value);
      if (row.length > SHEET_LIMITS.columns) break;
    }
    // A stray value is kept in sight, to be reported like any other bad row. Among keys it is a remark or a version.
    if (!tree.fields && !(tree.entries && (listed || row.length > 1))) row[0] = isKeyed ? "" : cellAt(text, tree);
    cells += row.length;
    if (most === Infinity) checkExtent(index + 1, row.length, cells);
    return Array.from(row.slice(0, SHEET_LIMITS.columns), (cell) => cell ?? "");
  });
  return { rows: listed ? rows : [[...indexes.keys()], ...rows], columns: listed ? null : columns, paths, isKeyed };
}

/** Each changed cell by its record and its path there. A record's key has no path. */
export function* settingsOf(
  grid: Grid,
  changes: Changes,
): Generator<{ index: number; path?: Path; value: Cell | boolean | null }> {
  const { rows, columns, paths, isKeyed } = grid;
  const headers = columns === null ? undefined : changes.get(0);
  if ([...(headers?.keys() ?? [])].some((column) => column < rows[0].length)) {
    throw new SheetError("The fields of a list of objects cannot be renamed.");
  }
  for (const [row, cells] of changes) {
    const index = columns === null ? row : row - 1;
    for (const [column, cell] of index < 0 ? [] : cells) {
      const isNew = columns === null || column >= columns.length;
      const added = columns === null ? [column] : [String(headers?.get(column) ?? column + 1)];
      const path = isNew ? added : (paths.get(`${index} ${column}`) ?? columns[column]);
      if (!path)
        throw new SheetError(
          `Entry ${index + 1} has no ${quoted(String(rows[0][column]))}, which must be added in the file.`,
        );
      yield { index, ...(!(isKeyed && column === 0) && { path }), value: cell === "" ? null : cell };
    }
  }
}

function edited(text: string, syntax: Syntax, table: RecordList, grid: Grid, changes: Changes): string {
  const { path, tree, joined } = table;
  const records = recordsOf(table);
  const [settings, renamed]: [Setting[], [Path, string][]] = [[], []];
  for (const { index, path: inside, value } of settingsOf(grid, changes)) {
    const record = records.at(index);
    if (record && inside && !record.tree[typeof inside[0] === "number" ? "entries" : "fields"]) {
      throw new SheetError(`Entry ${index + 1} is not like the others, and must be mended in the file.`);
    }
    if (joined && !record) throw new SheetError("These entries stand in several lists, so add one in the file.");
    const key = tree.fields ? String(changes.get(index + 1)?.get(0) ?? `entry ${index + 1}`) : index;
    if (inside) settings.push([[...(record?.at ?? [...path, key]), ...inside], { value }]);
    else if (record) renamed.push([record.at, String(value ?? "")]);
  }
  // Keys change last, since they are what the values are found by.
  const written = withValues(text, syntax, settings);
  if (renamed.length === 0) return written;
  const root = syntax.parse(written);
  const splices = renamed.flatMap(([at, name]): Splice[] => {
    const holder = at.slice(0, -1).reduce<Tree | undefined>(childOf, root);
    const key = holder?.fields?.get(String(at.at(-1)))?.key;
    return key ? [{ ...key, text: syntax.literal(name) }] : [];
  });
  return spliced(written, splices);
}

export function recordCandidates({ text, encoding, saved }: TextFile, syntax: Syntax): Candidate[] {
  const root = syntax.parse(text);
  const tables = castleTables(root);
  for (const table of tables.length > 0 ? [] : tablesIn(root, [])) if (tables.push(table) > SHEET_LIMITS.tabs) break;
  if (tables.length === 0) throw new SheetError("The file holds no list of objects.");
  if (tables.length > SHEET_LIMITS.tabs) exceeds("The file holds", "tabs", "lists");
  // An entry whose fields are all inside one object is no table of its own.
  const isNested = ({ tree }: RecordList): boolean =>
    tree.fields?.size === 1 &&
    tables.some((other) => other.tree.fields?.size !== 1 && valuesIn(other.tree).includes(tree));
  function candidateOf(table: RecordList): Candidate {
    const own = table.path.join(".") || TOP_LEVEL;
    const tab = table.tab ?? own;
    const listed = recordsOf(table).map(({ key, tree }) => ({ key: key && cellAt(text, key), tree, text }));
    let whole: Grid | undefined;
    function top(): readonly Row[] {
      // The header of records is their fields' names, so no other row need be weighed for it.
      const { rows, columns } = whole ?? gridOf(listed, SHEET_LIMITS.headerRows);
      return rows.slice(0, columns ? 1 : SHEET_LIMITS.headerRows);
    }
    function open(): Sheet {
      const grid = whole ?? gridOf(listed);
      whole = grid;
      const save: Sheet["edited"] = (edits) => saved(edited(text, syntax, table, grid, changesOf(grid.rows, edits)));
      return { format: syntax.format, hasRecords: grid.columns !== null, tab, rows: grid.rows, encoding, edited: save };
    }
    return { tab, top, open, replaces: table.joined && [own, ...table.joined.lists.map(({ at }) => at.join("."))] };
  }
  // Lone records and joined lists come last, and so leave the lists their numbers.
  const turnOf = ({ tab, joined }: RecordList): number => (joined ? 2 : tab ? 1 : 0);
  const ordered = tables.toSorted((a, b) => turnOf(a) - turnOf(b));
  return ordered.filter((table) => !isNested(table)).map(candidateOf);
}
