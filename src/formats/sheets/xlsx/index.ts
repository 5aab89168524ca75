/** Workbooks are read and changed here, not by a library, so that an edit leaves every other part as it was. */
import { changesOf } from "../splice.ts";
import type { Candidate, Sheet } from "../types.ts";
import type { Archive } from "./archive.ts";
import { gridOf } from "./cells.ts";
import { formulasOf } from "./formulas.ts";
import { patched } from "./patch.ts";
import { openWorkbook, type Tab, type Workbook, xmlAt } from "./workbook.ts";

function openTab(bytes: Uint8Array, workbook: Workbook, tab: Tab): Sheet {
  const xml = xmlAt(workbook.archive, tab.path);
  const rows = gridOf(xml, workbook, false);
  return {
    format: "xlsx",
    tab: tab.name,
    rows,
    formulas: formulasOf(workbook, tab.name, xml),
    edited(edits) {
      const changes = changesOf(rows, edits);
      return changes.size === 0 ? bytes : patched(workbook, tab, rows, changes);
    },
  };
}

export function workbookCandidates(bytes: Uint8Array, archive: Archive): Candidate[] {
  const workbook = openWorkbook(archive);
  return workbook.tabs.map((tab) => ({
    tab: tab.name,
    hidden: tab.hidden,
    top: () => gridOf(xmlAt(workbook.archive, tab.path), workbook, true),
    open: () => openTab(bytes, workbook, tab),
  }));
}
