import { GameError, InputError } from "../../domain/core/errors.ts";
import type { Games } from "../../domain/core/game.ts";
import { CHECKS, Nonconformance, type Subject } from "../checking/conformance.ts";
import { EXIT, UsageError, withoutOwnFrames } from "../failure.ts";
import { isGameModule } from "../game-file.ts";
import { compileGameModule, importGame } from "../game-module.ts";
import { withModule } from "../games.ts";
import { print } from "../terminal/streams.ts";

/** Libraries keep `Math.random` as they load, so the watch begins before the game is imported. */
function watchMathRandom(): { call?: Error } {
  const watch: { call?: Error } = {};
  const original = Math.random;
  Math.random = () => {
    watch.call ??= new Nonconformance("It calls Math.random, which no seed controls. Use the context's `random`.");
    return original();
  };
  return watch;
}

function failureLines(error: unknown, { request }: Subject): string[] {
  if (!(error instanceof GameError || error instanceof InputError || error instanceof Nonconformance)) throw error;
  const frames = withoutOwnFrames(error)
    .split("\n")
    .filter((line) => /^\s+at /.test(line));
  return [...error.message.split("\n"), ...frames, `The request was ${JSON.stringify(request)}`];
}

export async function check(builtIn: Games, path: string): Promise<void> {
  if (!isGameModule(path)) throw new UsageError(`Expected a game's .ts, .js or .mjs file, but got ${path}.`);
  const module = await compileGameModule(path);
  const watch = watchMathRandom();
  const game = (await withModule(builtIn, module))[builtIn.length];
  const subject: Subject = { game, twin: await importGame(module), notes: [] };
  // A draw as the module loads may be a library's own. If it is the game's, the two copies will differ.
  watch.call = undefined;

  for (const { title, run } of CHECKS) {
    try {
      const tried = run(subject);
      if (watch.call) throw watch.call;
      if (tried !== null) await print(`ok    ${title} (${tried})`);
    } catch (error) {
      const lines = failureLines(watch.call ?? error, subject);
      process.exitCode = EXIT.outside;
      return print([`FAIL  ${title}`, ...lines.map((line) => `      ${line}`)].join("\n"));
    }
  }
  const notes = subject.notes.map((note) => `note  ${note}`);
  return print([...notes, "", `${game.name} is ready: evenmatch tournament --game ${path}`].join("\n"));
}
