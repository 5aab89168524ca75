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
  root.replaceChildren();
  redraw();
});
