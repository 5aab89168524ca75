/** Opens the lab page on what the address asks for. */
import { render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import "../../elements/index.ts";
import type { FullTournamentRequest } from "../../../src/domain/lab/request.ts";
import { bookOf, type Game } from "../../../src/formats/project/book.ts";
import type { Draft } from "../../../src/formats/project/draft.ts";
import type { JobStatus } from "../../../worker/jobs/status.ts";
import { fetchJson } from "../../elements/api.ts";
import { unpack } from "../frame/share.ts";
import { fragment, setAddress } from "./address.ts";
import { type EditorBook, Lab } from "./lab.ts";
import { DraftStore, type Saved } from "./model/draft-store.ts";
import { draftOf, sampleOf } from "./model/opening.ts";
import { planOf, questionOf } from "./model/requests.ts";
import { isPassing, pause } from "./runner.ts";
import { acceptSheets } from "./sheets/files.ts";
import { LabView } from "./view.ts";

const RETRY_MS = 1500;

/** By game. One that has none gets its tables and its options from its description alone. */
const EDITORS = new Map<string, () => Promise<{ bookOf(game: Game): EditorBook }>>([
  ["duel", () => import("./duel/index.ts")],
  ["party", () => import("./party/index.ts")],
]);

async function storeOf(games: readonly Game[], name: unknown, copy?: string): Promise<DraftStore> {
  const game = games.find((each) => each.name === name) ?? games[0];
  return new DraftStore(((await EDITORS.get(game.name)?.())?.bookOf ?? bookOf)(game), copy);
}

async function linked(games: readonly Game[], request: FullTournamentRequest): Promise<Lab> {
  const [copy] = crypto.getRandomValues(new Uint32Array(1));
  return new Lab(games, await storeOf(games, request.game, copy.toString(36)), draftOf(request));
}

/** A link alone never starts a job: that spends, so the reader is left to press Run. */
async function fromRequest(games: readonly Game[], packed: string): Promise<Lab> {
  const { request } = await planOf(unpack(packed));
  const lab = await linked(games, request);
  lab.runner.run({ question: questionOf(request), draft: lab.draft }, async () => request, { jobs: false });
  return lab;
}

async function fromJob(games: readonly Game[], id: string): Promise<Lab> {
  const job = await fetchJson<JobStatus>(`/v1/jobs/${encodeURIComponent(id)}`);
  const lab = await linked(games, (job.result ?? job.estimate ?? job).request as FullTournamentRequest);
  lab.runner.follow(id);
  return lab;
}

/** Goes back to the draft's job, if it had one. */
function begin(lab: Lab, notice?: string, saved?: Saved): Lab {
  lab.notice = notice;
  if (saved?.job) lab.runner.follow(saved.job, saved.start);
  else if (saved?.start) lab.runner.startJob(saved.start);
  else lab.runIfQuick();
  return lab;
}

async function open(games: readonly Game[]): Promise<Lab> {
  const { request, job, copy } = Object.fromEntries(fragment());
  const store = await storeOf(games, new URLSearchParams(location.search).get("game"), copy);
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
    setAddress(store.book.game.name, { request: undefined, job: undefined });
    notice = `That ${request ? "link" : "job"} could not be opened. ${(error as Error).message}`;
  }
  const lab = new Lab(games, store, saved?.draft ?? (await sampleOf(store.book.game, planOf)), saved?.past);
  return begin(lab, notice, saved);
}

/** Tries until the server answers, and calls `waiting` each time that it does not. */
async function openLab(waiting: () => void): Promise<Lab> {
  for (;;) {
    try {
      return await open((await fetchJson<{ games: Game[] }>("/v1/games")).games);
    } catch (error) {
      if (!isPassing(error)) throw error;
      waiting();
      await pause(RETRY_MS);
    }
  }
}

/** Opens another game on this draft. What was saved for that game is then one step of undo away. */
async function openOn(games: readonly Game[], draft: Draft, done: string): Promise<Lab> {
  const store = await storeOf(games, draft.request.game);
  const saved = await store.recall();
  const lab = new Lab(games, store, draft, saved && [...(saved.past ?? []), saved.draft]);
  history.pushState(null, "", `?game=${lab.game.name}`);
  await begin(lab, done, saved).save();
  return lab;
}

const root = document.querySelector("#lab") as HTMLElement;
const opening = root.querySelector("p") as HTMLElement;

function mount(lab: Lab): void {
  const view = new LabView(lab);
  const mounted = new AbortController();
  const { signal } = mounted;
  lab.redraw = () => signal.aborted || render(keyed(lab, view.draw()), root);
  lab.switchTo = async (draft, done) => {
    if (lab.runner.committed)
      return lab.say("A job is running here. Cancel it, or wait for it, before you change games.");
    lab.runner.cancel();
    const next = await openOn(lab.games, draft, done);
    mounted.abort();
    mount(next);
  };
  acceptSheets(lab, signal);
  addEventListener("keydown", (event) => view.shortcut(event), { signal });
  addEventListener("focusout", () => lab.history.endGroup(), { signal });
  // Another tab may have edited this game meanwhile.
  addEventListener("focus", () => lab.store.recall().then((saved) => saved && lab.takeOver(saved)), { signal });
  opening.remove();
  lab.redraw();
}

// Going back, or pasting another link into the address bar, may change the address without loading the page.
addEventListener("popstate", () => location.reload());

openLab(() => (opening.textContent = "The server is not answering. Trying again…")).then(
  mount,
  (error: Error) => (opening.textContent = `The lab page could not be opened. ${error.message}`),
);
