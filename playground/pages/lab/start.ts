/** Opens the lab on what the address asks for. */
import { BUILT_IN_GAMES, type GameName } from "../../../src/domain/games/index.ts";
import type { FullTournamentRequest } from "../../../src/domain/lab/request.ts";
import { gameOf } from "../../../src/domain/request.ts";
import { planTournament } from "../../../src/domain/tournament-plan.ts";
import type { JobStatus } from "../../../worker/jobs/status.ts";
import { ApiError, fetchJson } from "../../elements/api.ts";
import { unpack } from "../frame/share.ts";
import { fragment, setAddress } from "./address.ts";
import { Lab } from "./lab.ts";
import type { Draft } from "./model/draft.ts";
import { draftOf, sampleOf } from "./model/opening.ts";
import { Shelf } from "./model/shelf.ts";

function askedGame(): GameName {
  const game = new URLSearchParams(location.search).get("game") ?? "";
  return gameOf(BUILT_IN_GAMES, BUILT_IN_GAMES.some(({ name }) => name === game) ? { game } : {}).name as GameName;
}

function runIfQuick(lab: Lab): Lab {
  lab.runIfQuick();
  return lab;
}

function following(lab: Lab, job: string): Lab {
  lab.job = job;
  setAddress(lab.draft.game, { job });
  lab.runner.follow(job);
  return lab;
}

function copyOf(draft: Draft, redraw: () => void): Lab {
  const [name] = crypto.getRandomValues(new Uint32Array(1));
  return new Lab(draft, new Shelf(draft.game, name.toString(36)), redraw);
}

function linked(request: FullTournamentRequest, redraw: () => void): Lab {
  const lab = copyOf(draftOf(request), redraw);
  lab.linked = lab.draft;
  return lab;
}

/** A link alone never starts a job: that spends, so the reader is left to press Run. */
function fromRequest(packed: string, redraw: () => void): Lab {
  const { request } = planTournament(BUILT_IN_GAMES, unpack(packed));
  const lab = linked(request, redraw);
  if (request.tuning && request.bands) lab.tune();
  else lab.runner.run(request, { jobs: false });
  return lab;
}

/** A job tells its request with its first estimate. */
async function fromJob(id: string, redraw: () => void): Promise<Lab> {
  for (;;) {
    const { result, estimate = result, status } = await fetchJson<JobStatus>(`/v1/jobs/${encodeURIComponent(id)}`);
    if (estimate) return following(linked(estimate.request, redraw), id);
    if (status !== "running") return following(copyOf(sampleOf(askedGame()), redraw), id);
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

export async function openLab(redraw: () => void): Promise<Lab> {
  const { request, job, copy } = Object.fromEntries(fragment());
  const game = askedGame();
  const shelf = new Shelf(game, copy);
  const saved = await shelf.recall();
  const own = (): Lab => new Lab(saved?.draft ?? sampleOf(game), shelf, redraw);
  try {
    if (request) return fromRequest(request, redraw);
    if (job && job !== saved?.job) return await fromJob(job, redraw);
  } catch (error) {
    setAddress(game, { request: undefined, job: undefined });
    const lab = runIfQuick(own());
    const kind = error instanceof ApiError ? "job" : "link";
    lab.say(`That ${kind} could not be opened. ${(error as Error).message}`);
    return lab;
  }
  const lab = saved?.job ? following(own(), saved.job) : runIfQuick(own());
  if (copy && !saved && shelf.obstacle === undefined)
    lab.say(
      "This address names edits that are kept in another browser, so here is the sample. Copy link shares a game.",
    );
  return lab;
}
