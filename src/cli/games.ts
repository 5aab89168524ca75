/** The games that a command or one of its threads offers. The code for a user's own game is loaded only if there is one. */
import type { Games } from "../domain/core/game.ts";
import { causeOf, UsageError } from "./failure.ts";
import { isGameModule } from "./game-file.ts";
import type { GameModule } from "./game-module.ts";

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
  const [{ importGame, warnOfRejections }, { checkGames }] = await Promise.all([
    import("./game-module.ts"),
    import("../domain/description.ts"),
  ]);
  // What a game logs must stay out of a result that is piped.
  globalThis.console = new console.Console(process.stderr);
  warnOfRejections(module);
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
  const module = await (await import("./game-module.ts")).compileGameModule(choice);
  const games = await withModule(builtIn, module);
  return [games, { game: games[builtIn.length].name, module }];
}
