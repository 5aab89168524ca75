/** A sheet of entrants, for any game. */

import type { Game } from "../../domain/core/game.ts";
import { LIMITS } from "../../domain/core/limits.ts";
import { botSchema } from "../../domain/core/schema.ts";
import { type PlayerEntry, playerSchema } from "../../domain/request.ts";
import { fieldsOf, type Kind } from "./kind.ts";
import { draft, finish } from "./read.ts";
import { KEY_HEADER } from "./records.ts";
import type { Reading, SheetOptions } from "./types.ts";
import { keyOf } from "./vocabulary.ts";

function kindFor(game: Game): Kind {
  const text = (name: string) => ({ name, required: false, numeric: false });
  return {
    noun: "player",
    fields: [text("id"), text("name"), ...fieldsOf(game.schemas.player), text("bot")],
    most: LIMITS.entrants,
    nameWords: [
      ["player", "players", "entrant", "character", "hero", "fighter"],
      ["class", "unit", "team"],
      [keyOf(KEY_HEADER)],
    ],
    otherTabs: /(?:^|\.)(?:items?|gear|equipment|weapons|armou?r|add|seatBonus)$/i,
    telling: 2,
  };
}

export function playerFields(game: Game): string[] {
  return kindFor(game).fields.map(({ name }) => name);
}

export function readPlayers(bytes: Uint8Array, game: Game, options: SheetOptions = {}): Reading<PlayerEntry> {
  const drafted = draft(bytes, kindFor(game), options);
  for (const { values } of drafted.drafts) {
    const bot = Object.keys(game.bots).find((name) => keyOf(name) === keyOf(String(values.bot)));
    if (bot !== undefined) values.bot = bot;
  }
  return finish(drafted, playerSchema(game, botSchema(game)));
}
