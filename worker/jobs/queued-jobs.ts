/** Jobs on Cloudflare: each call goes to the job's ledger. */
import type { Env } from "../env.ts";
import { HttpProblem } from "../problem.ts";
import { digest, isJobId, ledgerName, newJobId } from "./id.ts";
import type { Jobs } from "./jobs.ts";
import type { Ledger } from "./ledger.ts";
import type { JobRecord } from "./record.ts";

export function ledgerOf({ LEDGERS }: Env, id: string): DurableObjectStub<Ledger> {
  return LEDGERS.getByName(ledgerName(id));
}

/** The platform marks the errors that pass, such as a ledger's restart during a deployment. */
export interface PlatformError {
  readonly retryable?: boolean;
  readonly overloaded?: boolean;
}

function explain(error: PlatformError): never {
  if (!error.retryable && !error.overloaded) throw error;
  throw new HttpProblem(503, "The job's ledger is busy or restarting. Try again.", { headers: { "Retry-After": "2" } });
}

export function queuedJobs(env: Env, pace: JobRecord["pace"]): Pick<Jobs, "start" | "read" | "stop"> {
  return {
    async start({ request, seedGiven, key }) {
      const { seed, ...unseeded } = request;
      const job = { id: await newJobId(key), seed, digest: await digest(JSON.stringify(unseeded)), pace };
      return ledgerOf(env, job.id)
        .start({ ...job, request: JSON.stringify(request), seedGiven })
        .catch(explain);
    },
    async read(id, withEstimate) {
      const status = isJobId(id) ? await ledgerOf(env, id).read(id, withEstimate).catch(explain) : null;
      if (status === null || typeof status === "string") return status;
      const advice = "It is left as it was. Deploy the rules that it started with and read it again, or cancel it.";
      throw new HttpProblem(409, `This deployment cannot go on with the job. ${status.refusal} ${advice}`);
    },
    stop: async (id, keep) => (isJobId(id) ? ledgerOf(env, id).stop(id, keep).catch(explain) : null),
  };
}
