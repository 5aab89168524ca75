/** A pool of threads that each hold one request, and do pieces of its work. */
import { UsageError } from "../failure.ts";
import type { GameModule } from "../game-module.ts";

/** A run that is over sooner than this would only lose by starting threads. */
export const SOLO_MILLISECONDS = 250;

/** What each thread is started with. */
export interface ThreadData {
  readonly request: unknown;
  readonly module?: GameModule;
  /** For a tuning. */
  readonly workBudget?: number;
}

/** An error loses its class between threads, so a `UsageError` travels as its message. */
export type Reply<Result> = { readonly result: Result } | { readonly refusal: string };

export interface Pool<Piece, Result> {
  run(piece: Piece): Promise<Result>;
  close(): Promise<void>;
}

/** `name` is the export of thread.ts that does each piece. */
export async function openPool<Piece, Result>(
  name: "play" | "evaluate",
  threads: number,
  workerData: ThreadData,
): Promise<Pool<Piece, Result>> {
  const { Tinypool } = await import("tinypool");
  const filename = new URL("thread.js", import.meta.url).href;
  // A tuning's tasks take only milliseconds, so each thread is handed its next before it has finished the last.
  const concurrentTasksPerWorker = name === "evaluate" ? 2 : 1;
  const pool = new Tinypool({
    filename,
    name,
    concurrentTasksPerWorker,
    minThreads: threads,
    maxThreads: threads,
    workerData,
  });
  return {
    run(piece) {
      const running = pool.run(piece).then((reply: Reply<Result>) => {
        if ("refusal" in reply) throw new UsageError(reply.refusal);
        return reply.result;
      });
      // Pieces are awaited in order, so that the first failure is the same on any number of threads. Later ones are dropped.
      running.catch(() => {});
      return running;
    },
    close: () => pool.destroy(),
  };
}
