import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function dieOf(signal: NodeJS.Signals): never {
  // Windows cannot raise these signals, so it gets the exit code that stands for them.
  if (process.platform !== "win32") process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

/** Runs `work`. If a signal comes first, runs `tidyUp` and then dies of that signal, as a shell expects. */
export async function interruptible<Result>(
  work: () => Promise<Result>,
  tidyUp: (signal: NodeJS.Signals) => void | Promise<void>,
): Promise<Result> {
  let onSignal: (signal: NodeJS.Signals) => void = () => {};
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    onSignal = resolve;
  });
  // The listeners stay while tidying up, because under npx one Ctrl-C arrives twice.
  for (const name of SIGNALS) process.on(name, onSignal);

  let first: { readonly result: Result } | NodeJS.Signals;
  try {
    first = await Promise.race([work().then((result) => ({ result })), signalled]);
    if (typeof first !== "string") return first.result;
    await tidyUp(first);
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
  }
  return dieOf(first);
}
