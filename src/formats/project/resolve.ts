/** sources + answers + rules + edits by address -> request, questions, notes */
import type { Field } from "../../domain/core/fields.ts";
import { isEntrants, listsOf, OPPONENTS, withRows } from "../../domain/core/lists.ts";
import { isObject } from "../../domain/core/schema.ts";
import { type Guess as Marked, standingGuess } from "../../domain/lab/preview.ts";
import { withEncounterBands } from "../sheets/encounters.ts";
import { notesOf, type Source as Sheet } from "../sheets/lists.ts";
import { survey, typeInSheets } from "../sheets/survey.ts";
import type { SheetProblem, Slots } from "../sheets/types.ts";
import { editedRules, merged, NO_EDITS, withAnswerRenamed } from "./edits.ts";
import { rowsIn } from "./rows.ts";
import { corrected, groupingColumns, readTables, remembered } from "./tables.ts";
import type { Guess, Project, Rename, Resolved, Row, Rulebook, Source, Table, Values } from "./types.ts";

/** An edit of one of these, or of a rule that the guess marks, makes guessed rules the designer's own. */
const GUESSED_RULES = ["damage", "strike", "effect"];

/** The request and the sources to go on from: the project's own, or else the guess's. */
function started(book: Rulebook, { request, sources, guess, renames = [] }: Project): Guess {
  const ready = sources.map((source) => corrected(book, source, request.config));
  const make = sources.some(({ list }) => list === undefined) ? book.readWholeGame : book.guess;
  const made = guess && make && remembered(book, ["guess", ready, guess], () => make(ready, guess));
  const start = made ? { ...made, request: { ...made.request, ...request } } : { request, sources: ready };
  const withRenamed = (now: Guess, rename: Rename): Guess => ({
    ...now,
    request: book.renameStat?.(now.request, rename, Object(now.request.config).tables) ?? now.request,
    sources: made ? now.sources.map((source) => withAnswerRenamed(source, rename)) : now.sources,
  });
  return renames.reduce(withRenamed, start);
}

/** A stat that the rules name and a sheet has needs no declaring, in a game whose stats come from its request. */
function withStatsDeclared(book: Rulebook, config: unknown, grouping: string[], sources: readonly Source[]): unknown {
  const surveys = new Map<Source, Sheet>();
  const sheetsOf = (lists?: readonly string[]): Sheet[] =>
    sources.flatMap((source) => {
      if (!source.list || (lists && !lists.includes(source.list))) return [];
      const sheet = surveys.get(source) ?? survey(source, source.list, book.describe({ stats: { hp: 1 } }));
      surveys.set(source, sheet);
      return sheet;
    });
  const rowsOf = (list: string): object[] => sheetsOf([list]).flatMap(({ reading }) => reading.entries);
  const typeOf = (name: string, field: Field, lists?: readonly string[]): Field["type"] | undefined => {
    const sheets = sheetsOf(lists);
    // A file that cannot be opened may well have it, and that is then the thing to say.
    const isTaken =
      sheets.some(({ reading }) => !reading.sheet) || sources.some(({ options }) => options?.column?.[name]);
    return typeInSheets(sheets, name, field) ?? (isTaken ? field.type : undefined);
  };
  return book.declareStats ? book.declareStats(config, grouping, typeOf, rowsOf) : config;
}

/** The guess's questions come before a table's own, and a bad cell gets a way past it. Own rules need no damage column. */
function withQuestions(
  table: Table,
  asked: readonly SheetProblem[] = [],
  hasOwnRules: boolean,
  hasOthers: boolean,
): Table {
  const { problems, columns, entries } = table.reading;
  const due = asked.filter(({ choice }) => !(hasOwnRules && choice?.option === "column" && choice.field === "damage"));
  const passable = problems
    .filter(({ choice, row }) => choice?.option !== "duel" || row !== undefined)
    .map((problem): SheetProblem => {
      const field = Object.keys(columns).find(
        (name) => columns[name] === problem.column && !["id", "name", entries.length > 0 && "hp"].includes(name),
      );
      const isSettled = problem.row === undefined || (problem.choice && problem.choice.option !== "duel");
      // Skipping every row would leave nothing to go on with.
      if (!isSettled && entries.length === 0)
        return field ? { ...problem, choice: { option: "column", field, values: [""] } } : problem;
      return isSettled || table.options.skipBadRows
        ? problem
        : { ...problem, choice: { option: "skipBadRows", field } };
    });
  // A file that was only found in a folder must not stop the rest.
  const without = table.source.isFound && hasOthers && ({ choice: { option: "side", values: ["none"] } } as const);
  const open = (due.length > 0 ? due : passable).map((problem) => ({ ...without, ...problem }));
  return { ...table, reading: { ...table.reading, problems: open } };
}

/** Of a sheet's other columns, a request has only those that it names. */
function entryOf({ values, table }: Row, grouping: readonly string[]): Values {
  if (!table || !isObject(values.tags)) return values;
  const tags = Object.entries(values.tags).filter(([name]) =>
    [...grouping, ...(table.options.tags ?? [])].includes(name),
  );
  return merged(values, { tags: tags.length > 0 ? Object.fromEntries(tags) : undefined });
}

/** `earlier` are the slots of another version, whose spelling is to be kept. Throws only what `book` throws. */
export function resolveProject(book: Rulebook, project: Project, earlier?: Slots): Resolved {
  const { sources, edits = NO_EDITS } = project;
  const { request: start, sources: ready, questions: asked = [], obstacle, wholeGame } = started(book, project);
  const grouping = groupingColumns(start);
  const replaced = Object.fromEntries(ready.map(({ list }) => [list, undefined]));
  const given = isObject(start.config) ? merged(start.config, replaced) : start.config;
  const config = withStatsDeclared(book, editedRules(given as Values, edits.rules), grouping, ready);
  const game = book.describe(config);

  const marked = [...GUESSED_RULES, ...Object.keys(Object(start.guess).rules ?? {})];
  const isOwn = edits.rules.some(({ path }) => marked.includes(path[0]));
  const { lists, tables: read } = readTables(book, game, { sources, ready, config }, grouping, earlier);
  const tables = project.guess
    ? read.map((table) => withQuestions(table, asked[sources.indexOf(table.source)], isOwn, read.length > 1))
    : read;
  const rows = rowsIn(book, game, { ...project, request: start, edits }, { lists, tables });
  const slots = Object.values(lists).find((list) => list.slots)?.slots;
  const all = listsOf(game.fields).map(({ name }) => name);
  const bare = merged(Object(config), Object.fromEntries(all.map((list) => [list, undefined])));
  const rules = slots ? editedRules({ ...bare, slots }, edits.rules) : bare;

  const guess = isOwn ? undefined : standingGuess(start.guess as Marked | undefined, config);
  let request = merged(start, { guess, config: slots ? { ...Object(config), ...rules } : config });
  // A list that nothing has touched stays as the request has it, right or wrong.
  const isTouched = (list: string): unknown => lists[list] || edits.rows[list] || (project.edits && rows[list].length);
  for (const list of all.filter(isTouched)) {
    const entries = rows[list].filter(({ isOut }) => !isOut).map((row) => entryOf(row, grouping));
    request = withRows(request, list, entries);
    if (list === OPPONENTS && entries.length === 0) request = merged(request, { [list]: undefined });
  }

  const problems = tables.flatMap((table) => table.reading.problems.map((problem) => ({ ...problem, table })));
  return {
    request: withEncounterBands(request),
    questions: obstacle === undefined ? problems : [{ detail: obstacle }],
    notes: [
      ...sources.flatMap(({ note }) => note ?? []),
      // What a guess starts from is told first.
      ...notesOf(
        tables.toSorted((a, b) => (project.guess ? Number(isEntrants(b.list)) - Number(isEntrants(a.list)) : 0)),
      ),
    ],
    wholeGame,
    game,
    rules,
    rows,
    tables,
    lists,
  };
}
