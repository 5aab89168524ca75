/** Opens the lab page on what the address asks for. */
import { render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import "../../elements/index.ts";
import { bookOf, type Game } from "../../../src/formats/project/book.ts";
import type { JobStatus } from "../../../worker/jobs/status.ts";
import { fetchJson } from "../../elements/api.ts";
import { unpack } from "../frame/share.ts";
import { fragment, setAddress } from "./address.ts";
import { type EditorBook, Lab } from "./lab.ts";
import { DraftStore, type Saved } from "./model/draft-store.ts";
import { draftOf, sampleOf } from "./model/opening.ts";
import { type Priced, planOf, questionOf } from "./model/requests.ts";
import { isPassing } from "./runner.ts";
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

/** A game from a link is a copy, which replaces no one's own. */
async function linked(games: readonly Game[], packed?: string, id = ""): Promise<Lab> {
  const job = packed ? undefined : await fetchJson<JobStatus>(`/v1/jobs/${encodeURIComponent(id)}`);
  const { request } = (job ? (job.result ?? job.estimate ?? job) : await planOf(unpack(`${packed}`))) as Priced;
  const [copy] = crypto.getRandomValues(new Uint32Array(1));
  const lab = new Lab(games, await storeOf(games, request.game, copy.toString(36)), draftOf(request));
  if (job) lab.runner.follow(id);
  // A link alone never starts a job: that spends, so the reader is left to press Run.
  else lab.runner.run({ question: questionOf(request), draft: lab.draft }, async () => request, { jobs: false });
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
    if (request || (job && job !== saved?.job)) return await linked(games, request, job);
  } catch (error) {
    if (isPassing(error)) throw error;
    setAddress(store.book.game.name, { request: undefined, job: undefined });
    notice = `That ${request ? "link" : "job"} could not be opened. ${(error as Error).message}`;
  }
  const lab = new Lab(games, store, saved?.draft ?? (await sampleOf(store.book.game, planOf)), saved?.past);
  return begin(lab, notice, saved);
}

const root = document.querySelector("#lab") as HTMLElement;
const opening = root.querySelector("p") as HTMLElement;

function mount(lab: Lab): void {
  const view = new LabView(lab);
  const mounted = new AbortController();
  const { signal } = mounted;
  lab.redraw = () => {
    const held = document.activeElement;
    const home = held?.closest<HTMLElement>("#next, #editor");
    if (!signal.aborted) render(keyed(lab, view.draw()), root);
    // A control may go once it is used, which would drop a keyboard's focus to the top of the page.
    if (!held?.isConnected) home?.focus({ preventScroll: true });
  };
  // What was saved for the other game is then one step of undo away.
  lab.switchTo = async (draft, done) => {
    if (lab.runner.committed)
      return lab.say("A job is running here. Cancel it, or wait for it, before you change games.");
    lab.runner.cancel();
    const store = await storeOf(lab.games, draft.request.game);
    const saved = await store.recall();
    const next = new Lab(lab.games, store, draft, saved && [...(saved.past ?? []), saved.draft]);
    history.pushState(null, "", `?game=${next.game.name}`);
    await begin(next, done, saved).save();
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

/** Tries until the server answers. */
function start(): void {
  fetchJson<{ games: Game[] }>("/v1/games")
    .then(({ games }) => open(games))
    .then(mount, (error: Error) => {
      const cause = `The lab page could not be opened. ${error.message}`;
      opening.textContent = isPassing(error) ? "The server is not answering. Trying again…" : cause;
      if (isPassing(error)) setTimeout(start, RETRY_MS);
    });
}

start();
