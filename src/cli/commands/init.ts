import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import type { Games } from "../../domain/core/game.ts";
import { formatNumber, said } from "../../domain/core/text.ts";
import { planTournament } from "../../domain/tournament-plan.ts";
import { projectOf, startedBy } from "../../formats/project/fill.ts";
import { resolveProject } from "../../formats/project/resolve.ts";
import { withSides } from "../../formats/project/sources.ts";
import type { Project, Resolved, Rulebook, Source } from "../../formats/project/types.ts";
import type { Choices } from "../../formats/rpg-maker/cast.ts";
import { DATA_FILE, RECORD_FILE } from "../../formats/sheets/folder.ts";
import { withOptions } from "../../formats/sheets/lists.ts";
import { tabsIn } from "../../formats/sheets/open.ts";
import { SHEET_LIMITS } from "../../formats/sheets/problems.ts";
import type { SheetFile, SheetOptions } from "../../formats/sheets/types.ts";
import { UsageError } from "../failure.ts";
import { pathsIn, scriptsFor } from "../files/folder.ts";
import { isFolder } from "../files/input.ts";
import { checkDestinations, writeOutput } from "../files/output.ts";
import { projectAt } from "../files/rpg-maker.ts";
import { type SheetFlags, sheetPaths } from "../flags.ts";
import { aimsOf, answersFor, readFile, reading, sheetsFrom, tellNotes } from "../sheets.ts";
import { answerTo, canAsk, confirmsBlow } from "../terminal/prompts.ts";
import { print, printJson } from "../terminal/streams.ts";

const fileFor = (game: string): string => `${game}.json`;

interface InitFlags extends SheetFlags, Choices {
  readonly side?: readonly string[];
  readonly save?: string;
  readonly json?: boolean;
}

/** A folder stands for all its data files, but for what `init` wrote there, and what is too large to be a sheet. */
function pathsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  const isSheet = (file: string): boolean =>
    Number(statSync(file, { throwIfNoEntry: false })?.size) <= SHEET_LIMITS.bytes &&
    // A game may have a party.json of its own.
    !(
      ["duel", "party"].map(fileFor).includes(basename(file)) &&
      /"game":\s*"(?:duel|party)"/.test(readFileSync(file, "utf8"))
    );
  const paths = pathsIn(path, DATA_FILE).filter(isSheet);
  if (paths.length > 0) return paths;
  throw new UsageError(
    `The folder ${path} has no CSV, xlsx, JSON, YAML, .cdb, .asset or .tres files within ${formatNumber(SHEET_LIMITS.bytes)} bytes.`,
  );
}

/** Whether a flag gives a list to a file of one table, or to a folder of records that has it. */
function isPlaced(path: string, placed: readonly string[]): boolean {
  const holds = (place: string): boolean =>
    resolve(path) === resolve(place)
      ? tabsIn(readFileSync(path)).length < 2
      : RECORD_FILE.test(path) && resolve(path).startsWith(resolve(place) + sep);
  return placed.some(holds);
}

const aimsAt = ({ name, list, options }: Source): string[] => said(name, basename(name), list, options?.sheet);

/** A side that is aimed at no table answers for all that would be asked about. */
function withSide(sources: readonly Source[], answer: string): Source[] {
  const [aim, side] = [answer.replace(/:?\w+$/, ""), answer.split(":").at(-1)];
  const isMeant = (source: Source): boolean => (aim ? aimsAt(source).includes(aim) : source.options?.side === "");
  if (!sources.some(isMeant))
    throw new UsageError(
      `--side ${answer} is for no table that is read. Name the file with --players, --opponents or --items.`,
    );
  return sources.map((source) => (isMeant(source) ? withOptions(source, { side } as SheetOptions) : source));
}

/** Asks for as long as there is a question that an answer would settle, and someone to give it. */
async function settled(book: Rulebook, project: Project): Promise<Resolved> {
  const resolved = resolveProject(book, project);
  const [question] = resolved.questions;
  const answer = question && canAsk() && (await answerTo(question));
  if (!answer) return resolved;
  const sources = project.sources.map((each) => (each === question.table?.source ? withOptions(each, answer) : each));
  return settled(book, { ...project, sources: withSides(sources) });
}

/** Indented, but with each player, item, stat and table's row on one line, as a sheet would have it. */
function compactJson(value: unknown, depth = 0): string {
  const isEntry =
    depth > 1 &&
    !Array.isArray(value) &&
    !("rows" in Object(value)) &&
    (depth > 4 || Object.keys(Object(value)).some((key) => ["name", "default", "capacity"].includes(key)));
  if (typeof value !== "object" || value === null || isEntry) return JSON.stringify(value);
  const indent = "  ".repeat(depth);
  const lines = Object.entries(value).map(
    ([key, inner]) =>
      `\n${indent}  ${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}${compactJson(inner, depth + 1)}`,
  );
  return Array.isArray(value) ? `[${lines.join(",")}\n${indent}]` : `{${lines.join(",")}\n${indent}}`;
}

export async function init(games: Games, given: readonly string[], flags: InitFlags): Promise<void> {
  const projects = await Promise.all(given.map((path) => (isFolder(path) ? projectAt(path) : [])));
  if (projects.filter(({ length }) => length > 0).length > 1)
    throw new UsageError("Give one RPG Maker project at a time.");
  // A file that is named, and also found in a folder, is read once.
  const found = given.filter((_, at) => projects[at].length === 0).flatMap(pathsAt);
  const [named, placed] = [new Set(given.map((path) => resolve(path))), sheetPaths(flags)];
  const unplaced = found.filter((path) => named.has(resolve(path)) || !isPlaced(path, placed));
  const paths = [...new Map(unplaced.map((path) => [resolve(path), path])).values()];
  const all = [...projects.flat().map(({ name }) => name), ...paths, ...placed];
  if (all.length === 0) throw new UsageError("Give one or more sheets, or a folder of a game's data.");

  const files: SheetFile[] = [...projects.flat(), ...(await scriptsFor(paths))];
  for (const path of paths) {
    const read = await readFile(path, flags, { paths: all });
    files.push(...read.map((file) => ({ ...file, isFound: !named.has(resolve(path)) })));
  }
  const { level, party, trust } = flags;
  const { book, project } = projectOf(games, { ...(await sheetsFrom(flags, paths)), files, level, party, trust });
  const save = flags.save ?? (flags.json ? undefined : fileFor(String(project.request.game)));
  if (flags.save === undefined && save && existsSync(save)) {
    throw new UsageError(`There is a ${save} already. To replace it or to write another file, use --save FILE.`);
  }
  await checkDestinations(all, { save });
  // A flag may be aimed at a tab or a list, which are known only now.
  const sided = (flags.side ?? []).reduce(withSide, project.sources);
  const aims = aimsOf([...all, ...project.sources.flatMap(aimsAt)], flags);
  const joined = (source: Source, { column, where } = answersFor(flags, aimsAt(source), aims)): Source =>
    withOptions(source, { column, where: { ...source.options?.where, ...where } });
  const sources = withSides(sided).map((source) => joined(source));
  const resolved = await settled(book, { ...project, sources });
  const started = reading(() => startedBy(resolved), sources.length);
  // What cannot be played is refused here, and not saved to fail later.
  planTournament(games, { ...started, rounds: 1 });
  tellNotes(started.notes);
  const { guess, ...confirmed } = started;
  const request = guess && started.game === "duel" && canAsk() && (await confirmsBlow(started)) ? confirmed : started;
  if (save) await writeOutput(save, `${compactJson(request)}\n`);
  if (flags.json) return printJson(request);
  const next = "guess" in request ? "Its rules are a guess. Put your own in its config, and run" : "To play it, run";
  return print(`Wrote ${save}. ${next}:\n  evenmatch tournament ${save}`);
}
