/** Runs one tournament or search at a time, in a request or in a job. */
import type { Problem } from "../../../src/domain/core/errors.ts";
import { isSameJson } from "../../../src/domain/core/json.ts";
import type { Reported } from "../../../src/formats/report/report.ts";
import type { JobStatus, JobSummary } from "../../../worker/jobs/status.ts";
import { ApiError, fetchJson, post } from "../../elements/api.ts";
import type { JobStart } from "./model/draft-store.ts";
import { draftOf } from "./model/opening.ts";
import { type Asked, isSearch, type Question, questionOf, routeOf } from "./model/requests.ts";

const POLL_MS = 500;
/** Estimates cost the server more than progress does, so only one poll in this many asks for them. */
const POLLS_PER_ESTIMATE = 4;
const START_ATTEMPTS = 4;
/** How many reports are kept, for undo to bring back with their drafts. */
const MAX_REPORTS = 12;

type Activity = "idle" | "running" | "tune" | "builds" | "starting" | "following" | "offline";

/** A result, and the draft and the job that it came from. */
export interface Report extends Asked {
  readonly result: Reported;
  readonly job?: JobSummary;
}

function pause(milliseconds = POLL_MS): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function isPassing(error: unknown): boolean {
  return error instanceof ApiError && [0, 429, 500, 502, 503, 504].includes(error.status);
}

/** Only a job can tell its progress, so a search is one wherever that needs no token. */
async function areJobsOpen(signal: AbortSignal): Promise<boolean> {
  return (await fetchJson<{ jobs: string }>("/v1/games", { signal })).jobs === "open";
}

interface Host {
  redraw(): void;
  /** Stores `jobId` and `start`. */
  rememberJob(): Promise<void>;
  refused(asked: Asked, problems: readonly Problem[]): void;
}

export class Runner {
  /** `offline` is following a job while the server does not answer. */
  activity: Activity = "idle";
  failure?: Error;
  /** What Try again asks, of the draft as it then is. */
  question: Question = "run";
  /** The latest last. */
  reports: readonly Report[] = [];
  /** The job that is followed, or was until the last run, and how far it is. */
  jobId?: string;
  job?: JobSummary;
  /** What that job was started with. It is set before the server is asked, and stays if no answer comes. */
  start?: JobStart;
  /** Set while the server wants a token. `retry` does again what it refused. */
  challenge?: { readonly refused: boolean; retry(): void };
  /** Why the job could not be cancelled. */
  refusal?: string;
  /** The token is a secret, so it is never stored. */
  private authorization: Record<string, string> = {};
  private underWay?: AbortController;

  constructor(private readonly host: Host) {}

  /** A job spends until it is cancelled, so nothing else may take its place. */
  get committed(): boolean {
    return ["starting", "following", "offline"].includes(this.activity);
  }

  /** `prepare` gives the request, or nothing where there is none to send. */
  run(asked: Asked, prepare: () => Promise<object | undefined>, { jobs = true } = {}): void {
    if (this.committed) return;
    const search = isSearch(asked.question) && asked.question;
    const unanswered = this.jobId ? undefined : this.start;
    this.question = asked.question;
    this.attempt(search || "running", async (signal) => {
      const request = await prepare();
      if (!request || signal.aborted) return;
      // With the same key, a job that did start is found again and not started twice.
      const isRepeat = unanswered?.question === asked.question && isSameJson(unanswered.request, request);
      const key = isRepeat ? unanswered.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
      if (search && jobs && (await areJobsOpen(signal))) return this.startJob({ ...asked, request, key });
      try {
        const result = await post<Reported>(routeOf(asked.question), request, { signal });
        this.show({ ...asked, result });
        await this.track();
      } catch (error) {
        const isTooLarge = error instanceof ApiError && (search ? "work" : "roundsThatFit") in error.problem;
        if (!isTooLarge && error instanceof ApiError) this.host.refused(asked, error.errors);
        if (!isTooLarge) throw error;
        if (jobs) this.startJob({ ...asked, request, key });
      }
    });
  }

  startJob(start: JobStart): void {
    this.attempt("starting", async (signal) => {
      await this.track(undefined, start);
      const headers = { ...this.authorization, "Idempotency-Key": start.key };
      const url = isSearch(start.question) ? `/v1/jobs?kind=${start.question}` : "/v1/jobs";
      for (let attempt = 1; ; attempt++) {
        try {
          return this.follow((await post<JobSummary>(url, start.request, { headers, signal })).id, start);
        } catch (error) {
          if (!isPassing(error)) await this.track();
          if (this.challenged(error, () => this.startJob(start))) return;
          if (error instanceof ApiError) this.host.refused(start, error.errors);
          if (!isPassing(error) || attempt === START_ATTEMPTS) throw error;
          await pause(attempt * 1000);
        }
      }
    });
  }

  follow(id: string, start?: JobStart): void {
    this.attempt("following", async (signal) => {
      await this.track(id, start);
      for (let polls = 0; ; polls++) {
        try {
          const wanted = this.reports.at(-1)?.job?.id !== id || polls % POLLS_PER_ESTIMATE === 0;
          if (await this.poll(id, wanted && !isSearch(this.job?.kind), signal)) return;
          this.become("following");
        } catch (error) {
          if (!isPassing(error)) return this.track().then(() => Promise.reject(error));
          this.become("offline");
        }
        await pause();
      }
    });
  }

  /** Makes it the latest. A job has one report, which each estimate replaces. */
  show(report: Report): void {
    const others = this.reports.filter((other) => other !== report && !(other.job && other.job.id === report.job?.id));
    this.reports = [...others, report].slice(-MAX_REPORTS);
  }

  async cancel(): Promise<void> {
    this.challenge = this.refusal = undefined;
    if (!this.committed) return this.attempt("idle", async () => {});
    try {
      await fetchJson(`/v1/jobs/${this.jobId}?only=cancel`, { method: "DELETE", headers: this.authorization });
    } catch (error) {
      if (!this.challenged(error, () => this.cancel())) this.refusal = (error as Error).message;
    }
    this.host.redraw();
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
    this.host.redraw();
  }

  private async track(jobId?: string, start?: JobStart): Promise<void> {
    if (jobId === this.jobId && start === this.start) return;
    [this.jobId, this.start] = [jobId, start];
    await this.host.rememberJob();
  }

  private async attempt(activity: Activity, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.underWay?.abort();
    this.underWay = new AbortController();
    const { signal } = this.underWay;
    this.job = this.challenge = this.refusal = this.failure = undefined;
    this.become(activity);
    const failure = await work(signal).catch((error: Error) => error);
    if (signal.aborted) return;
    this.failure = failure || undefined;
    this.become("idle");
  }

  /** Whether the job is over. */
  private async poll(id: string, withEstimate: boolean, signal: AbortSignal): Promise<boolean> {
    const url = `/v1/jobs/${encodeURIComponent(id)}?estimate=${withEstimate}`;
    const { estimate, result = estimate, ...job } = await fetchJson<JobStatus>(url, { signal });
    if (!withEstimate && !result && job.status !== "running") return this.poll(id, true, signal);
    this.job = job;
    if (result) {
      const { question, draft } = this.start ?? {
        question: isSearch(job.kind) ? job.kind : questionOf(result.request, false),
        draft: draftOf(result.request),
      };
      this.show({ question, draft, result, job });
    }
    return job.status !== "running";
  }
}
