/** Sheets in and out: by drop, paste or picker, and by download. */
import { isEntrants } from "../../../../src/domain/core/lists.ts";
import { formatList, formatNumber, pluralize } from "../../../../src/domain/core/text.ts";
import { groupedBy } from "../../../../src/domain/lab/traits.ts";
import { BLANK, type Draft, open, withSettings } from "../../../../src/formats/project/draft.ts";
import { merged } from "../../../../src/formats/project/edits.ts";
import { partyListOf } from "../../../../src/formats/project/party-sorting.ts";
import { withPast } from "../../../../src/formats/project/past.ts";
import { listByName } from "../../../../src/formats/project/signs.ts";
import { holdsParty, sorted } from "../../../../src/formats/project/sorting.ts";
import { lookalikeOf, withNewer, withSources } from "../../../../src/formats/project/sources.ts";
import type { Source, Table } from "../../../../src/formats/project/types.ts";
import { updated } from "../../../../src/formats/project/update.ts";
import { editedParts, writtenFile } from "../../../../src/formats/project/write.ts";
import { baseName, isRpgMaker } from "../../../../src/formats/rpg-maker/files.ts";
import { DATA_FILE, UNSEEN_FILE } from "../../../../src/formats/sheets/folder.ts";
import { SHEET_LIMITS, SheetError, someOf } from "../../../../src/formats/sheets/problems.ts";
import type { SheetFile } from "../../../../src/formats/sheets/types.ts";
import { download } from "../../../elements/dom.ts";
import type { Lab } from "../lab.ts";
import { changesOf, rulesWarning } from "../model/changes.ts";
import { tabOfTable, UNSORTED } from "../model/table-tabs.ts";
import { loadDetector } from "./detector.ts";

/** More than this can take seconds to sort. */
const MANY_FILES = 20;

/** A file that was found in a folder has its path there. */
interface Picked {
  readonly file: File;
  readonly path?: string;
}

async function pickedIn(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found;
    for (const inner of entries.filter(({ name }) => !UNSEEN_FILE.test(name))) found.push(...(await pickedIn(inner)));
  }
}

/** Says why, and gives nothing, if any of them is too large or unreadable. */
export function readFiles(lab: Lab, picked: readonly Picked[]): Promise<SheetFile[]> {
  const isData = (path: string, { size }: File): boolean =>
    (DATA_FILE.test(path) || /\.(?:gd|js)$/.test(path)) &&
    size <= SHEET_LIMITS.bytes &&
    !path.split("/").some((part) => UNSEEN_FILE.test(part));
  const files = picked.filter(({ file, path }) => !path || isData(path, file));
  files.sort(({ path: a = "" }, { path: b = "" }) => Number(a > b) - Number(a < b));
  if (files.length === 0 && picked.length > 0) lab.say("The folder has no sheets or records.");
  if (files.length > MANY_FILES) lab.say(`Reading ${pluralize(files.length, "file")}…`);
  const read = async ({ file, path }: Picked): Promise<SheetFile> => {
    const limit = `It is ${formatNumber(file.size)} bytes, and the limit is ${formatNumber(SHEET_LIMITS.bytes)}.`;
    const content =
      file.size > SHEET_LIMITS.bytes ? limit : await file.arrayBuffer().catch(() => "It is not a readable file.");
    if (typeof content === "string") throw new Error(`${file.name} could not be opened. ${content}`);
    await loadDetector();
    return { name: path || file.name, bytes: new Uint8Array(content), ...(path && { isFound: true }) };
  };
  return Promise.all(files.map(read)).catch((error: Error) => {
    lab.say(error.message);
    return [];
  });
}

const namesOf = (files: readonly SheetFile[]): string => someOf([...new Set(files.map(({ name }) => name))]);

function areOfParty({ games }: Lab, files: readonly SheetFile[]): boolean {
  const party = games.find(({ name }) => name === "party");
  return party ? holdsParty(files, party) : files.some(isRpgMaker);
}

/** Opens a duel with stats from these files' columns, or a party where they hold one. The draft on show stays as it is. */
export function startDuel(lab: Lab, files: readonly Source[]): void {
  const wanted = areOfParty(lab, files) ? "party" : "duel";
  const game = lab.games.find(({ name }) => name === wanted);
  if (!game) return void lab.say(`This server has no ${wanted}.`);
  // A file has landed among the items unless something said otherwise, so the game sorts those again.
  const unanswered = { column: undefined, inferSlots: undefined };
  const fresh = files.map((file) => ({ ...file, options: merged({ ...file.options }, unanswered) }));
  const again = (source: Source) => (isEntrants(source.list ?? "") ? source : sorted([source], game, files));
  const sources = wanted === "party" || fresh.every(({ list }) => !list) ? sorted(fresh, game) : fresh.flatMap(again);
  const draft = { ...BLANK, request: { game: game.name, seed: "lab" }, guess: {}, sources };
  lab.startOn(draft, `Started a ${wanted} from ${namesOf(sources)}.`);
}

/** Goes on to `next` with the draft, after asking where its files now disagree with edits that were made here. */
function settle(lab: Lab, draft: Draft, name: string, next: (settled: Draft) => void): void {
  const { clashes, mine, theirs } = updated(lab.opened, draft);
  if (clashes.length === 0) return void next(mine);
  lab.offer(`${name} has other values than your edits for ${someOf(clashes)}, or no longer has that row.`, {
    "Keep my edits": () => next(mine),
    "Go by the file": () => next(theirs),
  });
}

const tablesOf = ({ book }: Lab, draft: Draft, files: readonly SheetFile[]): Table[] =>
  open(book, draft).now.tables.filter(({ name }) => files.some((file) => file.name === name));

/** Such as "axes.csv and gear.xlsx (2 tables) as items; imps.csv as opponents". */
function placesOf(tables: readonly Table[]): string {
  const nameOf = ([{ source, reading }, ...others]: readonly Table[]): string => {
    const part = others.length > 0 ? `${others.length + 1} tables` : reading.tabs.length > 1 && reading.sheet?.tab;
    return baseName(source) + (part ? ` (${part})` : "");
  };
  const place = (alike: readonly Table[]): string => {
    const tab = tabOfTable(alike[0]);
    return `${someOf(groupedBy(alike, ({ name }) => name).map(nameOf))}${tab === UNSORTED ? ", still unsorted" : ` as ${tab}`}`;
  };
  return groupedBy(tables, tabOfTable).map(place).join("; ");
}

function show(lab: Lab, draft: Draft, files: readonly SheetFile[], done: string): void {
  const own = tablesOf(lab, draft, files);
  const unread = own.find(({ reading }) => !reading.sheet && !reading.problems.some(({ choice }) => choice));
  if (unread) return void lab.say(`${unread.name} could not be opened. ${unread.reading.problems[0].detail}`);
  settle(lab, draft, namesOf(files), (settled) => {
    lab.clearReport();
    lab.editSheets(settled, done);
    lab.toQuestion(own[0] && tabOfTable(own[0]));
  });
}

const hasFile = ({ draft }: Lab, name: string): boolean => draft.sources.some((source) => source.name === name);

function openSources(lab: Lab, sources: readonly Source[]): void {
  const draft = withSources(lab.opened, sources);
  const isKnown = sources.every(({ name }) => hasFile(lab, name));
  const places = placesOf(tablesOf(lab, draft, sources)) || namesOf(sources);
  const join = (): void => show(lab, draft, sources, `${isKnown ? "Updated" : "Opened"} ${places}.`);
  const [file] = sources;
  const twin = sources.length === 1 && !isKnown && lookalikeOf(open(lab.book, draft), file.name);
  if (!twin) return void join();
  const replaced = withNewer(lab.opened, twin.list, file, twin.source);
  lab.offer(`${file.name} has mostly the same ${twin.list} as ${twin.name}.`, {
    [`Replace ${twin.name}`]: () => show(lab, replaced, sources, `Opened ${file.name} in place of ${twin.name}.`),
    "Play both": join,
  });
}

/** `aimed` is the list that a lone file was given to. Where the file's name says another, the designer is asked. */
function place(lab: Lab, found: readonly Source[], aimed?: string): void {
  const earlier = ({ name, options }: Source): Source | undefined =>
    lab.draft.sources.find(
      (source) => source.name === name && (options?.sheet ?? source.options?.sheet) === source.options?.sheet,
    );
  const sources = found.map((source) => ({ ...source, list: earlier(source)?.list ?? source.list }));
  const [file] = sources;
  if (!aimed || sources.length > 1 || !file.list) return void openSources(lab, sources);
  // To give a file to a list is to say what it holds.
  const options = merged({ ...file.options }, { side: undefined });
  const as = (list: string) => (): void => openSources(lab, [{ ...file, list, options }]);
  const isTold = earlier(file) || listByName(file, lab.game) || partyListOf(file, lab.game);
  if (file.list === aimed || !isTold) return void as(aimed)();
  lab.offer(`${file.name} looks like ${file.list}, but this is the table of ${aimed}.`, {
    [`Open it as ${file.list}`]: as(file.list),
    [`Open it as ${aimed}`]: as(aimed),
  });
}

export function openSheets(lab: Lab, files: readonly SheetFile[], aimed?: string): void {
  const { game, book, draft } = lab.opened;
  // A game's own folder is not to be judged by the fixed stats of a sample.
  if (lab.isSample && game.fields.slots?.stats && files.some(({ isFound }) => isFound))
    return void startDuel(lab, files);
  const found = sorted(files, game, draft.sources);
  if (found.length === 0) return;
  const isWhole = (sources: readonly Source[]): boolean => sources.some(({ list }) => !list);
  const isNewParty = !isWhole(found) && (game.name !== "party" || lab.isSample) && areOfParty(lab, files);
  if (isNewParty || (isWhole(found) && !isWhole(draft.sources))) {
    const start = (): void => startDuel(lab, files);
    const text = `${namesOf(found)} make a whole game, which would take the place of this one.`;
    return void (book.readWholeGame && !lab.isSample ? lab.offer(text, { "Start a new game": start }) : start());
  }
  // A party's sheets may come one by one.
  const all = [...draft.sources.filter((source) => !files.some(({ name }) => name === source.name)), ...files];
  const here = (): void => place(lab, found, aimed);
  if (game.name === "party" || !areOfParty(lab, all) || areOfParty(lab, draft.sources)) return void here();
  lab.offer(`${namesOf(all)} make a party. Your edits here stay with this game.`, {
    "Start a party": () => startDuel(lab, all),
    "Open it here": here,
  });
}

/** A newer file takes the place of `source`, or of the rows of a list that has none. */
export function compareWith(lab: Lab, list: string, file: SheetFile, isNewer: boolean, source?: Source): void {
  const { book, rows } = lab.opened;
  function date(draft: Draft): void {
    const opened = open(book, draft);
    const table = opened.now.tables.find((each) => each.list === list && each.source.bytes === file.bytes);
    if (isNewer && table?.reading.problems[0]) throw new SheetError(table.reading.problems[0].detail);
    const dated = withPast(opened, list, isNewer ? (source ?? rows[list]) : file, isNewer ? table?.source : source);
    const count = changesOf(open(book, dated)).length;
    const isPlain = isEntrants(list) || opened.settings.rounds === "exact";
    const roster = isEntrants(list) ? ` A comparison cannot add or remove ${list}.` : "";
    const done = `${isNewer ? "Opened" : "Since"} ${file.name}: ${pluralize(count, "change")}.${roster}`;
    lab.edit(isPlain ? dated : withSettings(dated, { effects: true }), done);
    if (count > 0) lab.ask("compare");
  }
  const compare = (draft: Draft): void =>
    lab.attempt(`${file.name} cannot be read as the table was.`, () => date(draft));
  if (isNewer) settle(lab, withNewer(lab.opened, list, file, source), file.name, compare);
  else compare(lab.draft);
}

const aimOf = ({ tab, opened, unchosen }: Lab): string | undefined =>
  tab in opened.rows && tab !== unchosen ? tab : undefined;

async function openFiles(lab: Lab, { files, items }: DataTransfer): Promise<void> {
  const entries = Array.from(items).flatMap((item) => (item.kind === "file" ? [item.webkitGetAsEntry()] : []));
  const found = Array.from(files, (file, at) => (entries[at]?.isDirectory ? pickedIn(entries[at]) : [{ file }]));
  openSheets(lab, await readFiles(lab, (await Promise.all(found)).flat()), aimOf(lab));
}

/** Text of several lines and columns is a table, unless a cell or a formula has taken it. */
function paste(lab: Lab, event: ClipboardEvent): void {
  if (event.defaultPrevented || event.target instanceof HTMLTextAreaElement || !event.clipboardData) return;
  const text = event.clipboardData.getData("text/plain");
  if (/\S.*[\t,;|].*[\r\n]+.*\S/.test(text.slice(0, 10_000))) {
    // A second paste is another table, unless its rows show it to be the same.
    const nameOf = (nth: number): string => `pasted${nth > 1 ? ` ${nth}` : ""}.${text.includes("\t") ? "tsv" : "csv"}`;
    let nth = 1;
    while (hasFile(lab, nameOf(nth))) nth++;
    const aimed = (event.target as Element).closest?.(".rows") ? lab.tab : aimOf(lab);
    readFiles(lab, [{ file: new File([text], nameOf(nth)) }]).then((files) => openSheets(lab, files, aimed));
  } else if (event.clipboardData.files.length > 0 && !text) openFiles(lab, event.clipboardData);
  else return;
  event.preventDefault();
}

export function acceptSheets(lab: Lab, signal: AbortSignal): void {
  const hover = (over: boolean): boolean => document.body.classList.toggle("dropping", over);
  const drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hover(event.type === "dragover");
    if (event.type === "drop") openFiles(lab, event.dataTransfer);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, drag, { signal });
  addEventListener("paste", (event) => paste(lab, event), { signal });
}

/** Every file that has an edit, or else those of the table on show. */
export function downloadSheets(lab: Lab): void {
  const { now, rows, draft } = lab.book.inSheetNames?.(lab.opened) ?? lab.opened;
  const list = lab.tab in rows ? lab.tab : (now.tables[0]?.list ?? Object.keys(rows)[0]);
  const own = now.tables.filter((table) => table.list === list).map(({ name }) => name);
  const names = [editedParts(draft, now), [...new Set(own)]].find(({ length }) => length > 0) ?? [`${list}.csv`];
  lab.attempt("Nothing was downloaded, as a file could not be written.", () => {
    const files = names.map((name) => writtenFile(draft, now, name));
    for (const { name, bytes } of files) {
      // A folder of records comes back as a zip.
      const isFolder = now.tables.some((table) => table.name === name && table.reading.sheet?.files?.[0]);
      const ending = isFolder && !/\.zip$/i.test(name) ? ".zip" : "";
      download(name.replace(/^.*\//, "") + ending, bytes as BlobPart, "application/octet-stream");
    }
    const cells = files.reduce((sum, file) => sum + (file.cells ?? 0), 0);
    const changed = cells > 0 ? `, with ${pluralize(cells, "cell")} changed` : ", in which nothing has changed";
    const out = Object.entries(now.rows).flatMap(([list, all]) =>
      all.filter(({ isOut, table }) => isOut && names.includes(table?.name ?? `${list}.csv`)),
    );
    const sentences = [
      `Downloaded ${formatList(names)}${files.every((file) => file.cells !== undefined) ? changed : ""}.`,
      out.length > 0 && `It still has the ${pluralize(out.length, "row")} that you took out of play.`,
      files.some(({ needsRecalculating }) => needsRecalculating) &&
        "Open it in a spreadsheet and save it, to calculate its formulas again.",
      rulesWarning(lab.opened),
    ];
    lab.say(sentences.filter(Boolean).join(" "));
  });
}
