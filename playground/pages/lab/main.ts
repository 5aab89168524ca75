import { render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import "../../elements/index.ts";
import type { Lab } from "./lab.ts";
import { acceptSheets } from "./sheets/files.ts";
import { openLab, openOn } from "./start.ts";
import { LabView } from "./view.ts";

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
