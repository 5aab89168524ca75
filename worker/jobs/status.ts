/** What a job tells of itself. The type and the API reference both come from this schema. */
import * as v from "valibot";
import { about, optional } from "../../src/domain/core/schema.ts";
import { KINDS, type Kind, type ResultOf } from "../../src/domain/plans.ts";
import type { PlayedTournament } from "../../src/domain/tournament-result.ts";

export const jobSummarySchema = v.object({
  id: about("Whoever has it can read the job.", v.string()),
  kind: about("What it does, by the name of the command that does the same.", v.picklist(KINDS)),
  status: v.picklist(["running", "done", "failed", "cancelled"]),
  progress: about(
    "In rounds, or for a search in work. The two are equal once the job is done, also where it ended early.",
    v.object({ done: v.number(), total: v.number() }),
  ),
  error: optional("Why the job failed.", v.string()),
  warning: optional("Why a running job is held up. It goes on by itself once the cause has passed.", v.string()),
});

export type JobSummary = v.InferOutput<typeof jobSummarySchema>;

export interface JobStatus<K extends Kind = Kind> extends JobSummary {
  /** Once the job is done. */
  readonly result?: ResultOf<K>;
  /** The result of the rounds played so far, for a tournament that is not done. */
  readonly estimate?: PlayedTournament;
  /** Until there is an estimate, which holds it too. */
  readonly request?: PlayedTournament["request"];
}
