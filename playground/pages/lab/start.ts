/** Opens the lab page on what the address asks for. */
import type { FullTournamentRequest } from "../../../src/domain/lab/request.ts";
import type { JobStatus } from "../../../worker/jobs/status.ts";
import { fetchJson } from "../../elements/api.ts";
import { unpack } from "../frame/share.ts";
import { fragment, setAddress } from "./address.ts";
import { Lab } from "./lab.ts";
import { DraftStore } from "./model/draft-store.ts";
import type { Game } from "./model/forms.ts";
import { draftOf, sampleOf } from "./model/opening.ts";
import { questionOf } from "./model/requests.ts";
import { planOf } from "./model/review.ts";
import { isPassing, pause } from "./runner.ts";

const RETRY_MS = 1500;

function linked(games: readonly Game[], request: FullTournamentRequest): Lab {
  const game = games.find(({ name }) => name === request.game) ?? games[0];
  const [copy] = crypto.getRandomValues(new Uint32Array(1));
  return new Lab(game, new DraftStore(game, copy.toString(36)), draftOf(request));
}

/** A link alone never starts a job: that spends, so the reader is left to press Run. */
async function fromRequest(games: readonly Game[], packed: string): Promise<Lab> {
  const { request } = await planOf(unpack(packed));
  const lab = linked(games, request);
  lab.question = questionOf(request);
  lab.runner.run({ question: lab.question, draft: lab.draft }, async () => request, { jobs: false });
  return lab;
}

/** A job tells its request with its first estimate. */
async function fromJob(games: readonly Game[], id: string): Promise<Lab> {
  for (;;) {
    const {
      result,
      estimate = result,
      status,
      error,
    } = await fetchJson<JobStatus>(`/v1/jobs/${encodeURIComponent(id)}`);
    if (estimate) {
      const lab = linked(games, estimate.request);
      lab.runner.follow(id);
      return lab;
    }
    if (status !== "running") throw new Error(error ?? "It was cancelled before it had played a round.");
    await pause();
  }
}

async function open(games: readonly Game[]): Promise<Lab> {
  const { request, job, copy } = Object.fromEntries(fragment());
  const game = games.find(({ name }) => name === new URLSearchParams(location.search).get("game")) ?? games[0];
  const store = new DraftStore(game, copy);
  const saved = await store.recall();
  let notice =
    copy && !saved && store.obstacle === undefined
      ? "This address names edits that are kept in another browser, so here is the sample. Copy link shares a game."
      : undefined;
  try {
    if (request) return await fromRequest(games, request);
    if (job && job !== saved?.job) return await fromJob(games, job);
  } catch (error) {
    if (isPassing(error)) throw error;
    setAddress(game.name, { request: undefined, job: undefined });
    notice = `That ${request ? "link" : "job"} could not be opened. ${(error as Error).message}`;
  }
  const lab = new Lab(game, store, saved?.draft ?? (await sampleOf(game, planOf)), saved?.past);
  lab.notice = notice;
  if (saved?.job) lab.runner.follow(saved.job, saved.start);
  else if (saved?.start) lab.runner.startJob(saved.start);
  else lab.runIfQuick();
  return lab;
}

/** Tries until the server answers, and calls `waiting` each time that it does not. */
export async function openLab(waiting: () => void): Promise<{ lab: Lab; games: readonly Game[] }> {
  for (;;) {
    try {
      const { games } = await fetchJson<{ games: Game[] }>("/v1/games");
      return { lab: await open(games), games };
    } catch (error) {
      if (!isPassing(error)) throw error;
      waiting();
      await pause(RETRY_MS);
    }
  }
}
