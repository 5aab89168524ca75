#!/usr/bin/env node
import { exitCodeFor } from "./failure.ts";
import { program } from "./program.ts";

// A reader such as `head` may leave early. The run still ends with its own exit code.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program().parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
