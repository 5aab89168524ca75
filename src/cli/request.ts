/** The request that a file and the flags make together. It is checked when it is planned. */
import { existsSync } from "node:fs";
import type { Games } from "../domain/core/game.ts";
import { LIMITS } from "../domain/core/limits.ts";
import { isObject } from "../domain/core/schema.ts";
import { UsageError } from "./failure.ts";
import { readJsonInput, STANDARD_INPUT } from "./files/input.ts";
import { isGameModule } from "./game-module.ts";
import type { GameChoice } from "./games.ts";
import type { SheetFlags } from "./sheets.ts";

/** The limit on a request leaves out white space, which an indented file has plenty of. */
const MAX_FILE_BYTES = 8 * LIMITS.requestBytes;
const SHEET_NAME = /\.(csv|tsv|xlsx)$/i;

export interface RequestFlags extends SheetFlags, GameChoice {
  readonly seed?: string;
}

function checkSheetFlags({ items, players, column, where, sheet, decimal, inferSlots }: SheetFlags): void {
  if (inferSlots && !items) throw new UsageError("--infer-slots needs --items.");
  const idle = Object.entries({ column, where, sheet, decimal }).find(([, value]) => value !== undefined);
  if (idle && !items && !players) throw new UsageError(`--${idle[0]} needs --items or --players.`);
}

function readRequest(games: Games, file: string): Promise<unknown> {
  if (games.some(({ name }) => name === file) && !existsSync(file)) {
    throw new UsageError(`There is no file named ${file}. To choose the game, use --game ${file}.`);
  }
  if (isGameModule(file)) throw new UsageError(`Expected a request in JSON. To play this game, use --game ${file}.`);
  const advice = SHEET_NAME.test(file) ? `\nA sheet goes after a flag: --items ${file}, or --players ${file}.` : "";
  return readJsonInput(file, MAX_FILE_BYTES, advice);
}

/** `fields` are the command's own flags that stand for fields of the request. */
export async function requestFrom(
  games: Games,
  file: string | undefined,
  flags: RequestFlags,
  fields: object,
): Promise<unknown> {
  const { game, seed, items, players } = flags;
  checkSheetFlags(flags);
  if ([file, items, players].filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new UsageError("Only one of the request, --items and --players can come from standard input.");
  }

  const document = file === undefined ? {} : await readRequest(games, file);
  if (!isObject(document)) return document;
  const given = Object.entries({ game, seed, ...fields }).filter(([, value]) => value !== undefined);
  const request = { ...document, ...Object.fromEntries(given) };
  return items || players ? (await import("./sheets.ts")).withSheets(games, request, flags) : request;
}
