#!/usr/bin/env node
import { CommanderError } from "commander";
import { isMistake } from "../domain/core/errors.ts";
import { BUILT_IN_GAMES } from "../domain/games/index.ts";
import { accountOf, EXIT, Failure, UsageError } from "./failure.ts";
import { program } from "./program.ts";
import { tell } from "./terminal/streams.ts";

/** Says what went wrong on standard error. */
function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (isMistake(error)) return exitCodeFor(new UsageError(accountOf(error)));
  const isInput = error instanceof UsageError;
  const isForeseen = isInput || error instanceof Failure;
  const text = isForeseen ? error.message : String(error instanceof Error ? error.stack : error);
  // A remedy that names a field of the request has a flag.
  tell(`error: ${text.replace(/set (config\.\w+) to (\d+)/g, "$& with --set $1=$2")}`);
  return isInput ? EXIT.badInput : EXIT.failure;
}

// A reader such as `head` may leave early. The run still ends with its own exit code.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program(BUILT_IN_GAMES).parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
