/** What the page says of a draft that it could not save. */

import { html, nothing, type TemplateResult } from "lit";
import { download } from "../../elements/dom.ts";
import { button } from "./editors/controls.ts";
import type { Lab } from "./lab.ts";
import { recordText, savedFrom } from "./model/draft-store.ts";

function warning(text: string, ...buttons: TemplateResult[]): TemplateResult {
  return html`<div class="unsaved line" role="alert"><p>${text}</p>${buttons}</div>`;
}

export function storageWarning(lab: Lab): TemplateResult | typeof nothing {
  const { status, obstacle } = lab.store;
  if (status === "failed") return warning("This browser will not store your edits. Download them before you leave.");
  if (obstacle === undefined) return nothing;
  const overwrite = (): void => void lab.save({ overwrite: true });
  const theirs = savedFrom(lab.game, obstacle);
  if (theirs) {
    return warning(
      "Another tab has changed this game, so the edits here are not being saved.",
      button("Keep this tab's", overwrite),
      button("Take the other tab's", () => lab.takeOver(lab.store.accept(theirs))),
    );
  }
  return warning(
    "Your saved draft could not be read. It is untouched, and edits here are not saved until you replace it.",
    button("Download it", () => download(`${lab.draft.game}-draft.json`, recordText(obstacle), "application/json")),
    button("Replace it", overwrite),
  );
}
