/** Workbooks are read and changed here, not by a library, so that an edit leaves every other part as it was. */
import { changesOf } from "../splice.ts";
import type { Candidate, Sheet } from "../types.ts";
import type { Archive } from "./archive.ts";
import { gridOf } from "./cells.ts";
import { formulasOf } from "./formulas.ts";
import { patched } from "./patch.ts";
import { openWorkbook, xmlAt } from "./workbook.ts";

export function workbookCandidates(bytes: Uint8Array, archive: Archive): Candidate[] {
  const workbook = openWorkbook(archive);
  return workbook.tabs.map((tab) => ({
    tab: tab.name,
    hidden: tab.hidden,
    top: () => gridOf(xmlAt(archive, tab.path), workbook, true),
    open() {
      const xml = xmlAt(archive, tab.path);
      const rows = gridOf(xml, workbook, false);
      const edited: Sheet["edited"] = (edits) => {
        const changes = changesOf(rows, edits);
        return changes.size === 0 ? bytes : patched(workbook, tab, rows, changes);
      };
      return { format: "xlsx", tab: tab.name, rows, formulas: formulasOf(workbook, tab.name, xml), edited };
    },
  }));
}
