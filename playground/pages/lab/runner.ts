/** Runs one tournament or tuning at a time, in a request where it fits and in a job where it does not. */
import type { Reported } from "../../../src/formats/report/report.ts";
import type { JobStatus } from "../../../worker/jobs/status.ts";
import { ApiError, fetchJson, post } from "../../elements/api.ts";

const POLL_MS = 500;
/** Estimates cost the server more than progress does, so only one poll in this many asks for them. */
const POLLS_AN_ESTIMATE = 4;
const START_ATTEMPTS = 4;

export type Activity =
  | { readonly is: "idle" | "running" | "tuning" | "starting" }
  | { readonly is: "following"; readonly offline: boolean }
  | { readonly is: "failed"; readonly error: Error };

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function isPassing(error: unknown): boolean {
  return error instanceof ApiError && [0, 429, 500, 502, 503, 504].includes(error.status);
}

export class Runner {
  activity: Activity = { is: "idle" };
  /** The last result, or a job's estimate so far. */
  shown?: Reported;
  job?: JobStatus;
  /** Set while the server wants a token. `retry` does again what it refused. */
  challenge?: { readonly refused: boolean; retry(): void };
  /** Why the job could not be cancelled. */
  refusal?: string;
  /** Does the last thing again, after it failed. */
  retry = (): void => {};
  /** The token is a secret, so it is never stored. */
  private authorization: Record<string, string> = {};
  private underWay?: AbortController;

  constructor(private readonly changed: () => void) {}

  /** A job spends until it is cancelled, so nothing else may take its place. */
  get committed(): boolean {
    return this.activity.is === "starting" || this.activity.is === "following";
  }

  run(request: object, { jobs = true } = {}): void {
    this.attempt({ is: "running" }, async (signal) => {
      try {
        this.shown = await post("/v1/tournaments", request, { signal });
      } catch (error) {
        if (!(error instanceof ApiError && "roundsThatFit" in error.problem)) throw error;
        if (jobs) await this.start(request, signal);
      }
    });
  }

  tune(request: object): void {
    this.attempt({ is: "tuning" }, async (signal) => {
      this.shown = await post("/v1/tunings", request, { signal });
    });
  }

  follow(id: string): void {
    this.attempt({ is: "following", offline: false }, (signal) => this.poll(id, signal));
  }

  /** Puts away the result, which is of a game that is no longer on the table. A job runs on. */
  clear(): void {
    if (this.committed) return;
    this.shown = undefined;
    this.cancel();
  }

  async cancel(): Promise<void> {
    this.challenge = this.refusal = undefined;
    if (!this.committed) return this.attempt({ is: "idle" }, async () => {});
    try {
      await fetchJson(`/v1/jobs/${this.job?.id}?only=cancel`, { method: "DELETE", headers: this.authorization });
    } catch (error) {
      if (!this.challenged(error, () => this.cancel())) this.refusal = (error as Error).message;
    }
    this.changed();
  }

  answer(token: string): void {
    this.authorization = { Authorization: `Bearer ${token}` };
    this.challenge?.retry();
  }

  private challenged(error: unknown, retry: () => void): boolean {
    if (!(error instanceof ApiError && error.status === 401)) return false;
    this.challenge = { refused: "Authorization" in this.authorization, retry };
    this.authorization = {};
    return true;
  }

  private become(activity: Activity): void {
    this.activity = activity;
    this.changed();
  }

  private async attempt(activity: Activity, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.underWay?.abort();
    this.underWay = new AbortController();
    const { signal } = this.underWay;
    this.retry = () => this.attempt(activity, work);
    // An estimate must never outlive the notice that says it is one.
    if (this.job && !this.job.result) this.shown = undefined;
    this.job = this.challenge = this.refusal = undefined;
    this.become(activity);
    try {
      await work(signal);
      if (!signal.aborted) this.become({ is: "idle" });
    } catch (error) {
      if (!signal.aborted) this.become({ is: "failed", error: error as Error });
    }
  }

  private async start(request: object, signal: AbortSignal): Promise<void> {
    this.become({ is: "starting" });
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const headers = { ...this.authorization, "Idempotency-Key": key };
    for (let attempt = 1; !this.job; attempt++) {
      try {
        this.job = await post<JobStatus>("/v1/jobs", request, { headers, signal });
      } catch (error) {
        if (this.challenged(error, () => this.run(request))) return;
        if (!isPassing(error) || attempt === START_ATTEMPTS) throw error;
        await pause(attempt * 1000);
      }
    }
    this.shown = undefined;
    this.become({ is: "following", offline: false });
    await this.poll(this.job.id, signal);
  }

  private async poll(id: string, signal: AbortSignal): Promise<void> {
    const url = `/v1/jobs/${encodeURIComponent(id)}`;
    for (let polls = 0; ; polls++) {
      try {
        const wanted = !this.shown || polls % POLLS_AN_ESTIMATE === 0;
        let job = await fetchJson<JobStatus>(`${url}?estimate=${wanted}`, { signal });
        if (!wanted && job.status !== "running" && !job.result) job = await fetchJson(url, { signal });
        this.job = job;
        this.shown = ((job.result ?? job.estimate) as Reported | undefined) ?? this.shown;
        if (job.status !== "running") return;
        this.become({ is: "following", offline: false });
      } catch (error) {
        if (!isPassing(error)) throw error;
        this.become({ is: "following", offline: true });
      }
      await pause(POLL_MS);
    }
  }
}
