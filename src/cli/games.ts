/** The games that a command or one of its threads offers. */
import { Console } from "node:console";
import type { Games } from "../domain/core/game.ts";
import { checkGames } from "../domain/description.ts";
import { causeOf, UsageError } from "./failure.ts";
import { compileGameModule, type GameModule, importGame, isGameModule } from "./game-module.ts";

/** What `--game` stands for once a user's file has been loaded. */
export interface GameChoice {
  /** The game's name. */
  readonly game?: string;
  /** Its code, for threads and checkpoints. */
  readonly module?: GameModule;
}

/** The module's game comes last. */
export async function withModule(builtIn: Games, module: GameModule | undefined): Promise<Games> {
  if (!module) return builtIn;
  // What a game logs must stay out of a result that is piped.
  globalThis.console = new Console(process.stderr);
  const games = [...builtIn, await importGame(module)];
  try {
    checkGames(games);
  } catch (error) {
    throw new UsageError(`${module.path}: ${causeOf(error)}`);
  }
  return games;
}

/** `choice` is a game's name, or the path of a file that exports a game. */
export async function chooseGame(builtIn: Games, choice: string | undefined): Promise<[Games, GameChoice]> {
  if (choice === undefined || !isGameModule(choice)) return [builtIn, {}];
  const module = await compileGameModule(choice);
  const games = await withModule(builtIn, module);
  return [games, { game: games[builtIn.length].name, module }];
}
