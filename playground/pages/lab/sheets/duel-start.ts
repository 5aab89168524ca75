/** Starts a duel from a designer's own sheets, as `evenmatch init` does. */

import { html, nothing, type TemplateResult } from "lit";
import { SheetError } from "../../../../src/formats/sheets/index.ts";
import { someOf } from "../../../../src/formats/sheets/problems.ts";
import { GUESS_ADVICE } from "../../../../src/formats/starter/guess.ts";
import type { StartFiles } from "../../../../src/formats/starter/index.ts";
import type { Lab } from "../lab.ts";
import { type Draft, LISTS, withSettings } from "../model/draft.ts";
import type { Game } from "../model/forms.ts";
import { startingDraftOf } from "../model/opening.ts";
import { planOf } from "../model/requests.ts";
import { unusedColumns, withFiles } from "../model/sheet.ts";

/** Numbers that no fight reads. */
const BOOKKEEPING = /^(id|no|tier|rarity|level|price|cost|value|gold)$/i;

async function draftFrom(duel: Game, files: StartFiles): Promise<Draft> {
  const [{ startDuel }, { specialize }] = await Promise.all([
    import("../../../../src/formats/starter/index.ts"),
    import("../duel/index.ts"),
  ]);
  const { request, sheets } = startDuel(duel, files);
  const start = await startingDraftOf(request, planOf);
  const game = specialize(duel, start.rules.now);
  const draft = LISTS.reduce(
    (next, list) => (sheets[list]?.length ? withFiles(game, next, list, sheets[list]) : next),
    start,
  );
  // Each sheet keeps its own notes, which change with the way it is read.
  const ofSheets = LISTS.flatMap((list) => draft[list].sheets.flatMap(({ notes }) => notes));
  const notes = request.notes.filter((note) => !ofSheets.some((own) => note.endsWith(own)));
  // Here the note on the guessed formula goes by itself, once that is edited.
  const worded = notes.map((note) => note.replace(GUESS_ADVICE, "Put the game's own under Rules."));
  return { ...withSettings(draft, { notes: worded }), provisional: true };
}

/** The sheets that are open, each in its list. */
export function openFilesOf(draft: Draft): StartFiles {
  const plain = ({ name, bytes, options: { sheet, where, decimal, encoding } }: Draft["items"]["sheets"][number]) => ({
    name,
    bytes,
    options: Object.fromEntries(Object.entries({ sheet, where, decimal, encoding }).filter(([, value]) => value)),
  });
  return Object.fromEntries(LISTS.map((list) => [list, draft[list].sheets.map(plain)]));
}

/** Gives the cause where it could not. */
export async function startDuelFrom(lab: Lab, files: StartFiles): Promise<string | undefined> {
  const duel = lab.games.find(({ name }) => name === "duel");
  if (!duel) return "This server has no duel.";
  try {
    const draft = await draftFrom(duel, files);
    const sheets = LISTS.flatMap((list) => draft[list].sheets.map(({ name }) => `${name} as ${list}`));
    await lab.startOn(draft, `Started a duel from ${sheets.length > 0 ? someOf(sheets) : "your files"}.`);
    return undefined;
  } catch (error) {
    return error instanceof SheetError ? error.message.split("\n").slice(0, 2).join(" ") : (error as Error).message;
  }
}

export async function startDuelFromOpenSheets(lab: Lab): Promise<void> {
  // A file lands among the items unless something says otherwise, so the duel sorts those again.
  const { items, ...others } = openFilesOf(lab.draft);
  const cause = await startDuelFrom(lab, { ...others, files: items });
  if (cause) lab.say(`A duel could not be started. ${cause}`);
}

/** A game whose slots give fixed stats would judge a richer sheet by a part of it, and may get it backwards. */
export function duelOffer(lab: Lab): TemplateResult | typeof nothing {
  const { game, games, draft } = lab;
  if (!game.fields.slots?.stats || !games.some(({ name }) => name === "duel")) return nothing;
  const stats = new Set(
    unusedColumns(game, draft)
      .filter(({ type, header }) => (type === "number" || type === "dice") && !BOOKKEEPING.test(header))
      .map(({ header }) => header),
  );
  if (stats.size === 0) return nothing;
  return html`<div class="step offer line">
    <p><b>This game ignores ${someOf([...stats])}.</b> If that matters in a fight, a duel can play every stat, by your own formulas.</p>
    <button class="button" @click=${() => startDuelFromOpenSheets(lab)}>Start a duel from your sheets</button>
  </div>`;
}
