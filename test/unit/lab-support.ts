import { draftOf, sampleOf } from "../../playground/pages/lab/model/opening.ts";
import { requestOf } from "../../playground/pages/lab/model/requests.ts";
import { describeGame } from "../../src/domain/description.ts";
import { shapeOf as duelShape } from "../../src/domain/games/duel/editor.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { shapeOf } from "../../src/domain/games/party/editor.ts";
import { planTournament } from "../../src/domain/tournament-plan.ts";
import { bookOf } from "../../src/formats/project/book.ts";
import { open, withCells } from "../../src/formats/project/draft.ts";
import { sorted } from "../../src/formats/project/sorting.ts";
import { withSources } from "../../src/formats/project/sources.ts";
import { inSheetNames, renameStat } from "../../src/formats/project/stats.ts";
import { updated } from "../../src/formats/project/update.ts";
import { writtenFile } from "../../src/formats/project/write.ts";
import { guessDuel } from "../../src/formats/starter/index.ts";
import { guessParty } from "../../src/formats/starter/party.ts";

export const GAMES = BUILT_IN_GAMES.map(describeGame);
const duelBook = (duel) =>
  bookOf(duel, { shapeOf: duelShape, renameStat, guess: (sources) => guessDuel(duel, sources) });
function partyBook(party) {
  const describe = (config) => ({ ...party, fields: shapeOf(config).fields });
  return bookOf(party, { shapeOf, renameStat, guess: (sources) => guessParty(describe, sources) });
}
export const BOOKS = Object.fromEntries(
  GAMES.map((game) => [game.name, ({ duel: duelBook, party: partyBook }[game.name] ?? bookOf)(game)]),
);

export const planOf = async (request) => planTournament(BUILT_IN_GAMES, request);
export const filled = (request) => planTournament(BUILT_IN_GAMES, request).request;
export const sample = (name) => sampleOf(BOOKS[name].game, planOf);
export const linked = (request) => draftOf(filled({ seed: 1, rounds: 20, ...request }));

export const opened = (draft) => open(BOOKS[draft.request.game], draft);
export const played = (draft) => requestOf(opened(draft));
export const file = (name, content) => ({ name, bytes: Buffer.from(content) });
export const rowNamed = (draft, list, name) => opened(draft).rows[list].find(({ now }) => now.name === name);
export const edited = (draft, list, name, changes) => withCells(draft, list, rowNamed(draft, list, name), changes);

export function written(given, name) {
  const { draft, now } = inSheetNames(opened(given));
  return Buffer.from(writtenFile(draft, now, name).bytes);
}

/** What dropping these files on the page leads to. */
export function update(draft, ...files) {
  const before = opened(draft);
  return updated(before, withSources(before, sorted(files, before.game, draft.sources)));
}

export const dropped = (draft, ...files) => update(draft, ...files).mine;
