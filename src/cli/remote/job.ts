/** A tournament or a search, played as a job on a deployment. */

import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Games } from "../../domain/core/game.ts";
import { freshSeed } from "../../domain/core/random.ts";
import { isObject } from "../../domain/core/schema.ts";
import { progressText } from "../../domain/plan.ts";
import { type Kind, type Order, planOf } from "../../domain/plans.ts";
import { causeOf, Failure, UsageError } from "../failure.ts";
import type { Remote } from "../flags.ts";
import { interruptible } from "../interruption.ts";
import { tell } from "../terminal/streams.ts";
import { authorization, Client, callWithin, type JobStatus, NotFound } from "./client.ts";

const CANCEL_MILLISECONDS = 5000;
const FIRST_POLL_MILLISECONDS = 50;
const LONGEST_POLL_MILLISECONDS = 1000;

function followAdvice(address: string, kind: string): string {
  return `To follow the job again: evenmatch ${kind} --remote ${address}`;
}

function played({ kind, progress }: JobStatus): string {
  return progressText(kind, progress);
}

function resultOf(job: JobStatus): object {
  const { status, result, error } = job;
  if (status === "done" && result) return result;
  if (status === "cancelled") throw new Failure(`The job was cancelled after ${played(job)}.`);
  throw new Failure(`The job failed after ${played(job)}. ${error ?? "It has no result."}`);
}

async function follow(address: string, first: JobStatus, client: Client): Promise<object> {
  const [{ progress }, { kind }] = [client, first];
  let job: JobStatus = { ...first, warning: undefined };
  try {
    for (let pause = FIRST_POLL_MILLISECONDS; job.status === "running"; pause *= 1.5) {
      progress.show(kind, job.progress, kind !== "tournament");
      await setTimeout(Math.min(pause, LONGEST_POLL_MILLISECONDS));
      const told = job.warning;
      job = await client.call(new URL(`${address}?estimate=false`));
      if (job.warning && !told) {
        progress.clear();
        tell(`warning: ${job.warning}`);
      }
    }
  } catch (error) {
    if (error instanceof NotFound) throw new Failure(`The job is gone from the server, last seen at ${played(job)}.`);
    throw new Failure(`${causeOf(error)}\n${followAdvice(address, kind)}`);
  } finally {
    progress.clear();
  }
  return resultOf(job);
}

async function cancel(address: string, kind: Kind): Promise<void> {
  const url = new URL(`${address}?only=cancel`);
  try {
    const { status } = await callWithin(CANCEL_MILLISECONDS, url, { method: "DELETE", headers: authorization(url) });
    tell(status === "cancelled" ? "Cancelled the job." : `The job had ended already. ${followAdvice(address, kind)}`);
  } catch (error) {
    if (error instanceof NotFound) return tell("The job had been deleted already.");
    tell(`warning: The job is not cancelled, and may still be running: ${causeOf(error)}`);
    tell(`To cancel it, send DELETE to ${url}\n${followAdvice(address, kind)}`);
  }
}

/** Follows a job that is already there. Leaving does not cancel it. */
async function followJob(address: string, kind: Kind): Promise<object> {
  const client = new Client();
  const job = await client.call(new URL(`${address}?estimate=false`));
  if (job.kind !== kind) {
    throw new UsageError(`--remote: This job belongs to another command. ${followAdvice(address, job.kind)}`);
  }
  return interruptible(
    () => follow(address, job, client),
    () => client.progress.clear(),
  );
}

/** A request is checked here first, unless its game is one that only the deployment has. */
function seededRequest(games: Games, order: Order<Kind>): unknown {
  const { request: document } = order;
  const isForeign = isObject(document) && "game" in document && !games.some(({ name }) => name === document.game);
  return isForeign ? { seed: freshSeed(), ...document } : planOf(games, order).request;
}

/** Starts a job, or follows the one whose address is given. */
export async function playRemotely(
  games: Games,
  { address: jobs, isJob }: Remote,
  order: Order<Kind>,
): Promise<object> {
  const { kind, workBudget } = order;
  if (isJob) return followJob(jobs, kind);
  const url = new URL(jobs);
  if (kind !== "tournament") url.searchParams.set("kind", kind);
  if (workBudget !== undefined) url.searchParams.set("workBudget", String(workBudget));
  // With the seed drawn here and one key for every try, a submission that is repeated starts one job.
  const body = JSON.stringify(seededRequest(games, order));
  const headers = { ...authorization(url), "Content-Type": "application/json", "Idempotency-Key": randomUUID() };
  const client = new Client();
  const submitted = client.call(url, { method: "POST", headers, body });
  const addressOf = ({ id }: JobStatus): string => `${jobs}/${encodeURIComponent(id)}`;

  const play = async (): Promise<object> => {
    const job = await submitted;
    tell(`Started the job ${addressOf(job)}`);
    return follow(addressOf(job), job, client);
  };
  return interruptible(play, async (signal) => {
    client.progress.close();
    // A lost terminal is no wish to lose the run.
    if (signal === "SIGHUP") return;
    const job = await Promise.race([submitted.catch(() => null), setTimeout(CANCEL_MILLISECONDS, null)]);
    if (job) await cancel(addressOf(job), kind);
    else tell("warning: Stopped before the server answered, so a job may have started.");
  });
}
