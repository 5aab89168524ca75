import { render } from "lit";
import "../../elements/index.ts";
import { acceptSheets } from "./sheets/files.ts";
import { openLab } from "./start.ts";
import { LabView } from "./view.ts";

const root = document.querySelector("#lab") as HTMLElement;
const opening = root.querySelector("p") as HTMLElement;

// Another link pasted into the address bar changes only the fragment.
addEventListener("hashchange", () => location.reload());

openLab(() => (opening.textContent = "The server is not answering. Trying again…")).then(
  ({ lab, games }) => {
    const view = new LabView(lab, games);
    lab.redraw = () => render(view.draw(), root);
    acceptSheets(lab, new AbortController().signal);
    addEventListener("keydown", (event) => view.shortcut(event));
    addEventListener("focusout", () => lab.history.endGroup());
    // Another tab may have edited this game meanwhile.
    addEventListener("focus", () => lab.store.recall().then((saved) => saved && lab.takeOver(saved)));
    root.replaceChildren();
    lab.redraw();
  },
  (error: Error) => (opening.textContent = `The lab page could not be opened. ${error.message}`),
);
