/** Projects for the command and the library, which have their games' code, and refuse where a page would ask. */

import { InputError, pointerTo } from "../../domain/core/errors.ts";
import type { Games } from "../../domain/core/game.ts";
import { ITEMS, isEntrants, OPPONENTS } from "../../domain/core/lists.ts";
import { parse } from "../../domain/core/schema.ts";
import { formatList, quoted } from "../../domain/core/text.ts";
import { describeGame, type GameDescription } from "../../domain/description.ts";
import { gameOf } from "../../domain/request.ts";
import { readTournament } from "../../domain/tournament-request.ts";
import type { Choices } from "../rpg-maker/cast.ts";
import { asPatch } from "../sheets/baseline.ts";
import { type Difference, differencesIn } from "../sheets/compare.ts";
import { kindOf } from "../sheets/kind.ts";
import { refuseProblems } from "../sheets/lists.ts";
import { tabbedIn } from "../sheets/open.ts";
import { SheetError } from "../sheets/problems.ts";
import type { SheetFile, SheetFiles } from "../sheets/types.ts";
import { guessDuel } from "../starter/index.ts";
import { guessParty } from "../starter/party.ts";
import { merged } from "./edits.ts";
import { partyListOf } from "./party-sorting.ts";
import { resolveProject } from "./resolve.ts";
import { holdsParty, sorted } from "./sorting.ts";
import { withSides } from "./sources.ts";
import type { Guess, Project, Resolved, Rulebook, Source, Values } from "./types.ts";
import { readWholeGame } from "./whole-game.ts";

export interface FilledRequest extends Pick<Resolved, "request" | "notes" | "game" | "lists"> {
  /** With a baseline: what the request's `patch` changes. */
  readonly differences?: readonly Difference[];
}

export interface StartFiles extends Choices {
  readonly items?: readonly SheetFile[];
  readonly players?: readonly SheetFile[];
  readonly opponents?: readonly SheetFile[];
  /** Any of these makes it a party, whose players and opponents are teams. */
  readonly units?: readonly SheetFile[];
  readonly skills?: readonly SheetFile[];
  readonly statuses?: readonly SheetFile[];
  /** Files to be sorted into the lists by their names, tabs and columns, or those of an RPG Maker project. */
  readonly files?: readonly SheetFile[];
}

function rulebookOf(games: Games, request: Values): Rulebook {
  function describe(config: unknown): GameDescription {
    const rules = gameOf(games, { ...request, config });
    const game = describeGame(rules);
    if (!game.fields.slots) return game;
    const { slots } = parse(rules.schemas.config, config ?? {}, "/config") as Values;
    return { ...game, defaults: { ...game.defaults, config: { ...game.defaults.config, slots } } };
  }
  const { declareStats } = games.find(({ name }) => name === (request.game ?? games[0].name)) ?? {};
  return { describe, declareStats };
}

/** What is found in a file is kept by its bytes, which a program may fill anew between calls. */
const afresh = (file: SheetFile): SheetFile => ({ ...file, bytes: file.bytes.subarray() });

function sourcesOf(files: SheetFiles): Source[] {
  return Object.entries(files).flatMap(([list, own = []]) => own.map((file) => ({ ...afresh(file), list })));
}

function refuseQuestions(...versions: Resolved[]): void {
  const whole = versions.flatMap(({ questions }) => questions).find(({ table }) => !table);
  if (whole) throw new SheetError(whole.detail);
  refuseProblems(versions.flatMap(({ tables }) => tables));
}

/** Only the whole request shows a band to be for a name that repeats, or on a metric that the game lacks. */
function refuseBands(games: Games, { request, lists }: Resolved): void {
  const { sources = [], entries = [] } = lists[OPPONENTS] ?? {};
  if (!entries.some(({ bands }) => bands)) return;
  try {
    readTournament(gameOf(games, request), { ...request, rounds: 1 });
  } catch (error) {
    // Any other fault is told when the request is planned, and a flag may mend it before then.
    const faults = error instanceof InputError ? error.errors : [];
    const inTurn = [...entries];
    const marked = sources.map(({ reading, ...source }) => {
      const problems = inTurn.splice(0, reading.entries.length).flatMap(({ id, name = "", bands }, at) => {
        const own = pointerTo("bands", "encounters", id ?? name);
        const metrics = Object.keys(Object(Object(bands).metrics));
        return faults.flatMap(({ pointer, detail }) => {
          const metric = metrics.find((each) => pointer === own + pointerTo("metrics", each));
          const column = reading.otherColumns[`${metric} band`] ?? reading.columns.name;
          return metric || (bands && pointer === own) ? { row: reading.sources[at], column, detail } : [];
        });
      });
      return { ...source, reading: { ...reading, problems } };
    });
    refuseProblems(marked);
  }
}

/** The old version as the game, and the new one as its patch. */
function compared(filled: FilledRequest, { request: older, lists: olds }: Resolved): FilledRequest {
  const { request, lists } = filled;
  if (request.patch !== undefined)
    throw new SheetError("A baseline makes the request's patch, but it has one already.");
  const differences = Object.keys(lists).flatMap((list) =>
    olds[list] ? differencesIn(list, olds[list].entries, lists[list].entries) : [],
  );
  const notes = [...filled.notes];
  const fates = { added: "New, and so played in both versions", removed: "Removed, and so played in neither version" };
  for (const [kind, fate] of Object.entries(fates)) {
    const entrants = differences.filter((each) => isEntrants(each.list) && each.kind === kind);
    if (entrants.length > 0) notes.push(`${fate}: ${formatList(entrants.map(({ name }) => quoted(name)))}.`);
  }
  return { ...filled, request: asPatch(filled.game.fields, older, request), notes, differences };
}

/** With a `baseline`, the request plays those older sheets, and its patch makes them the new. Throws `SheetError`. */
export function fillRequest(games: Games, request: Values, files: SheetFiles, baseline?: SheetFiles): FilledRequest {
  const book = rulebookOf(games, request);
  // An id column tells a renamed row from a new one.
  const withIds = (source: Source): Source =>
    baseline?.[source.list ?? ""] ? { ...source, options: { ids: true, ...source.options } } : source;
  const filled = resolveProject(book, { request, sources: sourcesOf(files).map(withIds) });
  // A list that the game lacks is refused.
  for (const { list = "" } of sourcesOf(files)) kindOf(filled.game, list);
  if (filled.questions.length === 0) refuseBands(games, filled);
  if (!baseline) {
    refuseQuestions(filled);
    return filled;
  }
  // The older sheets are read by the newer's stats, but bring their own slots.
  const config = { ...Object(filled.request.config), slots: Object(request.config).slots };
  const project = { request: { ...filled.request, config }, sources: sourcesOf(baseline).map(withIds) };
  const older = resolveProject({ describe: () => filled.game }, project, filled.lists[ITEMS]?.slots);
  refuseQuestions(filled, older);
  const slots = older.rules.slots ?? filled.rules.slots;
  return compared(filled, {
    ...older,
    request: { ...older.request, config: merged(Object(older.request.config), { slots }) },
  });
}

/** The project of some files: a duel, or a party where they have skills or troops or are a whole game's. */
export function projectOf(games: Games, start: StartFiles): { book: Rulebook; project: Project } {
  const { files = [], level, party, trust, ...lists } = start;
  const [given, found] = [sourcesOf(lists), files.map(afresh)];
  const sample = rulebookOf(games, { game: "party" }).describe({});
  // Groups that spell out their fighters name no units.
  const hasGroups = ({ bytes, options }: Source): boolean =>
    tabbedIn(bytes, options?.encoding).some((tab) => tab.replaces);
  const isOfParty = (source: Source): boolean =>
    isEntrants(source.list ?? "")
      ? !hasGroups(source) && isEntrants(partyListOf(source, sample) ?? "")
      : source.list !== ITEMS;
  const isParty = given.some(isOfParty) || holdsParty(found, sample);
  const request = { game: isParty ? "party" : "duel" };
  const { describe } = rulebookOf(games, request);
  const game = describe({});
  const sources = withSides([...given, ...sorted(found, game, [], given)]);
  const guess = (ready: readonly Source[]): Guess => (isParty ? guessParty(describe, ready) : guessDuel(game, ready));
  const book = { describe, readWholeGame, guess };
  return { book, project: { request, sources, guess: { level, party, trust } } };
}

export type Started = Values & { game: string; notes: string[] };

/** The request of such a project, whose `notes` say what was assumed. Throws `SheetError` for any question. */
export function startedBy(resolved: Resolved): Started {
  refuseQuestions(resolved);
  const { request, notes } = resolved;
  return { ...request, game: String(request.game), notes: [...(request.notes as string[]), ...notes] };
}

export function startGame(games: Games, start: StartFiles): Started {
  const { book, project } = projectOf(games, start);
  return startedBy(resolveProject(book, project));
}
