/** Sheets in and out: by drop, paste or picker, and by download. */
import { formatNumber, pluralize } from "../../../../src/domain/core/text.ts";
import { SHEET_LIMITS, SheetError } from "../../../../src/formats/sheets/index.ts";
import { download } from "../../../elements/download.ts";
import type { Lab } from "../lab.ts";
import type { ListName } from "../model/draft.ts";
import { fileOf, readingOf, withSheet } from "../model/sheet.ts";

/** A sheet is of players while their table is on show, and in a game without items. */
export function listOnShow({ tab, game }: Lab): ListName {
  return tab === "players" || !game.fields.item ? "players" : "items";
}

function open(lab: Lab, name: string, bytes: Uint8Array): void {
  const list = listOnShow(lab);
  const draft = withSheet(lab.game, lab.draft, list, { name, bytes, options: {} });
  const reading = readingOf(lab.game, draft, list);
  if (!reading?.sheet && !reading?.problems.some(({ choice }) => choice)) {
    lab.say(`${name} could not be opened. ${reading?.problems[0].detail}`);
    return;
  }
  lab.tab = list;
  lab.clearReport();
  lab.edit(draft, `Opened ${name}.`);
  lab.runIfQuick();
}

export async function openFile(lab: Lab, file: File): Promise<void> {
  const tooLarge = `It is ${formatNumber(file.size)} bytes, and the limit is ${formatNumber(SHEET_LIMITS.bytes)}.`;
  const content =
    file.size > SHEET_LIMITS.bytes ? tooLarge : await file.arrayBuffer().catch(() => "It is not a readable file.");
  if (typeof content === "string") lab.say(`${file.name} could not be opened. ${content}`);
  else open(lab, file.name, new Uint8Array(content));
}

/** Text of several lines is a table. Anything less is left to the box that has the cursor. */
function paste(lab: Lab, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const file = event.clipboardData?.files[0];
  const isTable = /\S.*[\t,;|].*[\r\n]+.*\S/.test(text.slice(0, 10_000));
  if (isTable) open(lab, text.includes("\t") ? "pasted.tsv" : "pasted.csv", new TextEncoder().encode(text));
  else if (file && !text) openFile(lab, file);
  else return;
  event.preventDefault();
}

export function acceptSheets(lab: Lab): void {
  const hover = (over: boolean): boolean => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    hover(false);
    if (!file) return;
    event.preventDefault();
    openFile(lab, file);
  });
  addEventListener("paste", (event) => paste(lab, event));
}

export function downloadSheet(lab: Lab, list: ListName): void {
  const { sheet, rows } = lab.draft[list];
  try {
    const { name, content } = fileOf(lab.game, lab.draft, list);
    download(name, content as BlobPart, "application/octet-stream");
    const out = sheet ? rows.filter(({ out, read }) => out && read).length : 0;
    const kept = out > 0 ? ` It still has the ${pluralize(out, "row")} that you took out of play.` : "";
    lab.say(`Downloaded ${name}${sheet ? ", with only the edited cells changed" : ""}.${kept}`);
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    lab.say(`The sheet could not be written. ${error.message}`);
  }
}
