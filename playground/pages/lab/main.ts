import { render } from "lit";
import "../../elements/index.ts";
import { acceptSheets } from "./sheets/files.ts";
import { openLab } from "./start.ts";
import { LabView } from "./view.ts";

const root = document.querySelector("#lab") as HTMLElement;
let view: LabView | undefined;

function redraw(): void {
  if (view) render(view.draw(), root);
}

// Another link pasted into the address bar changes only the fragment.
addEventListener("hashchange", () => location.reload());

openLab(redraw).then((lab) => {
  view = new LabView(lab);
  acceptSheets(lab);
  // Another tab may have edited this game meanwhile.
  addEventListener("focus", async () => {
    const saved = await lab.shelf.recall();
    if (!saved) return;
    // The box that has the cursor is never redrawn.
    (document.activeElement as HTMLElement | null)?.blur();
    lab.takeOver(saved);
  });
  root.replaceChildren();
  redraw();
});
