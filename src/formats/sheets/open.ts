/** From bytes to one sheet. The format is told from the content, since pasted and piped text has no file name. */
import { unknownName } from "../../domain/core/suggest.ts";
import { formatNumber, quoted } from "../../domain/core/text.ts";
import { JsonError } from "../json.ts";
import { decodeText } from "../text.ts";
import { findHeader } from "./columns.ts";
import { delimitedCandidates } from "./delimited.ts";
import { JSON_SYNTAX } from "./json.ts";
import type { Kind } from "./kind.ts";
import { SHEET_LIMITS } from "./limits.ts";
import { SheetError, someOf } from "./problems.ts";
import { recordCandidates } from "./records.ts";
import type { Candidate, SheetOptions } from "./types.ts";
import { keyOf } from "./vocabulary.ts";
import { workbookCandidates } from "./xlsx/index.ts";

const OTHER_FORMATS = [
  ["\xd0\xcf\x11\xe0", "an old xls workbook, or one with a password"],
  ["%PDF", "a PDF"],
  ["\x1f\x8b", "compressed with gzip"],
  ["\xff\xfe\0\0", "UTF-32 text"],
  ["\0\0\xfe\xff", "UTF-32 text"],
];

/** A title such as "[Draft] Items" opens with a bracket too. */
const JSON_OPENING = /^\s*(?:(?:\/[/*]|```).*\s+)?(?:\{\s*(?:["'}/]|\w+\s*:|$)|\[\s*(?:[[{\]"/]|$))/;

function unreadable(what: string): never {
  throw new SheetError(`The file is ${what}. Save the sheet as xlsx, CSV or JSON.`);
}

export function candidatesIn(bytes: Uint8Array): Candidate[] {
  if (bytes.length > SHEET_LIMITS.bytes) {
    throw new SheetError(`The file has more than ${formatNumber(SHEET_LIMITS.bytes)} bytes, which is the limit.`);
  }
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (magic === "PK\x03\x04") return workbookCandidates(bytes);
  for (const [opening, what] of OTHER_FORMATS) if (magic.startsWith(opening)) unreadable(what);

  const { text, encoding } = decodeText(bytes);
  const opening = text.slice(0, 1000);
  // One stray NUL is only the padding of an export.
  if (opening.replace(/[\P{Cc}\s]/gu, "").length * 16 > opening.length) unreadable("not text");
  if (/^\s*<(?:[?!]|html|table)/i.test(opening)) unreadable("a web page or XML");
  try {
    return JSON_OPENING.test(opening)
      ? recordCandidates(text, encoding, JSON_SYNTAX)
      : delimitedCandidates(text, encoding);
  } catch (error) {
    throw error instanceof JsonError ? new SheetError(error.message) : error;
  }
}

export function tabsOf(candidates: readonly Candidate[]): string[] {
  return candidates.flatMap(({ tab }) => tab ?? []);
}

function tabNamed(candidates: readonly Candidate[], wanted: string): Candidate {
  const tabs = tabsOf(candidates);
  const loose = tabs.filter((tab) => keyOf(tab) === keyOf(wanted));
  const name = tabs.includes(wanted) ? wanted : loose.length === 1 ? loose[0] : tabs[Number(wanted) - 1];
  if (name === undefined) throw new SheetError(unknownName("tab", wanted, tabs), { option: "sheet", values: tabs });
  return candidates[tabs.indexOf(name)];
}

/** The tab that was asked for, or else the one tab, or the separator, that gives the header wanted. */
export function chooseCandidate(candidates: readonly Candidate[], kind: Kind, options: SheetOptions): Candidate {
  const tabbed = tabsOf(candidates).length > 0;
  if (tabbed && options.sheet !== undefined) return tabNamed(candidates, options.sheet);
  let scored = candidates.flatMap((candidate) => {
    const header = findHeader(candidate.top(), kind, options);
    return header ? [{ candidate, ...header }] : [];
  });
  if (scored.length === 0) {
    throw new SheetError(`The sheet is empty, or has no header in its first ${SHEET_LIMITS.headerRows} rows.`);
  }
  const narrow = (keep: (entry: (typeof scored)[number]) => boolean): boolean => {
    const kept = scored.filter(keep);
    if (kept.length > 0) scored = kept;
    return kept.length > 0;
  };
  if (tabbed && narrow(({ known }) => known >= kind.minKnown)) {
    narrow(({ candidate }) => !candidate.hidden);
    narrow(({ candidate }) => !kind.otherTabs.test(candidate.tab ?? ""));
    const values = tabsOf(scored.map(({ candidate }) => candidate));
    if (values.length > 1) {
      const detail = `More than one tab could hold the ${kind.noun}s: ${someOf(values.map(quoted))}.`;
      throw new SheetError(detail, { option: "sheet", values });
    }
  }
  return scored.sort((a, b) => b.known - a.known || b.filled - a.filled)[0].candidate;
}
