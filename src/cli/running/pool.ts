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

export function replyOf<Result>(work: () => Result): Reply<Result> {
  try {
    return { result: work() };
  } catch (error) {
    if (error instanceof UsageError) return { refusal: error.message };
    throw error;
  }
}

export function resultOf<Result>(reply: Reply<Result>): Result {
  if ("refusal" in reply) throw new UsageError(reply.refusal);
  return reply.result;
}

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
  const pool = new Tinypool({ filename, name, minThreads: threads, maxThreads: threads, workerData });
  return {
    run(piece) {
      const running = pool.run(piece).then(resultOf<Result>);
      // Pieces are awaited in order, so that the first failure is the same on any number of threads. Later ones are dropped.
      running.catch(() => {});
      return running;
    },
    close: () => pool.destroy(),
  };
}
