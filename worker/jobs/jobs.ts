/** What the routes need from whatever runs jobs. */
import type { FullTournamentRequest } from "../../src/domain/lab/request.ts";

interface Submission {
  readonly request: FullTournamentRequest;
  /** False where the seed was drawn here, so that a retry adopts the first attempt's. */
  readonly seedGiven: boolean;
  readonly key: string | undefined;
}

/** A `JobStatus` comes as JSON text, because a result can be megabytes that nothing here needs to parse. */
export interface Jobs {
  /** Whether starting and stopping a job take a token. */
  readonly access: "open" | "token";
  /** Throws unless the request may start, cancel or delete a job. */
  authorize(request: Request): Promise<void>;
  /** `null` where the key belongs to another request. */
  start(submission: Submission): Promise<{ readonly id: string; readonly status: string } | null>;
  /** `null`, here and below, for an unknown id. */
  read(id: string, withEstimate: boolean): Promise<string | null>;
  /** Cancels a running job. A finished one is deleted, unless `keep` is set. */
  stop(id: string, keep: boolean): Promise<{ readonly status: string } | "deleted" | null>;
}
