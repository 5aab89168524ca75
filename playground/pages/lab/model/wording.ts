/** Messages speak of requests and flags. The page has boxes, with names of their own. */
import { valueAt } from "../../../../src/domain/core/cells.ts";
import type { Problem } from "../../../../src/domain/core/errors.ts";
import { formatNumber } from "../../../../src/domain/core/text.ts";
import { BUILDS_COMMAND } from "../../../../src/domain/lab/findings/build-advice.ts";
import type { Opened } from "../../../../src/formats/project/draft.ts";
import { titleOf } from "../../../../src/formats/report/wording.ts";
import { measureIn } from "./forms.ts";
import { scaled } from "./values.ts";

/** By a request's field. */
const LABELS: Readonly<Record<string, string>> = {
  groupBy: "Group by",
  keepOrder: "Keep order",
  maxEdits: "Most edits",
  maxChange: "Largest change",
  vary: "May change",
  weights: "What stats are worth",
  effects: "Item effects",
  compareEffects: "Item effects",
  measure: "Judge by",
  ladder: "Skill ladder",
};

export const labelOf = (key: string): string => (Object.hasOwn(LABELS, key) ? LABELS[key] : titleOf(key));

const ADVICE: readonly (readonly [string | RegExp, string])[] = [
  [/use --column \w+= to leave it out/, "choose no column for it"],
  [`Use ${BUILDS_COMMAND}`, "Press Builds"],
  [/ \(--(?:encoding|where)\)/, ""],
  ["(--column slot=)", "under “Columns and filter”"],
  ["in tuning.ranges", "in its row"],
  ["Edit config.strike.", "Edit the strike under Rules."],
];

const FIELD_NAME =
  /["`]?\b(?:(?:tuning|bands|config)\.)?(groupBy|keepOrder|poolSize|maxEdits|maxChange|(?<=["`.])vary)\b["`]?/g;

export function inPageWords(text: string): string {
  const advised = ADVICE.reduce((now, [from, to]) => now.replace(from, to), text);
  return advised.replace(FIELD_NAME, (_, name: string) => `“${labelOf(name)}”`);
}

const FRACTIONS = /^\/(bands\/(?!(encounters\/[^/]+\/)?(length|metrics))|precision|tuning\/maxChange)/;
const END_OF_BAND = /^\/bands\/.+\/[01]$/;
const QUOTATION_OR_NUMBER = /".*"|-?\d+(,\d{3})*(\.\d+)?(e[+-]\d+)?/g;

/** An error speaks of the request. The boxes show percentages where that has fractions, and are empty where it has null. */
export function inTermsOfBoxes({ now: { request } }: Opened, { pointer, detail: given }: Problem): Problem {
  const detail = inPageWords(given);
  const keys = pointer.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const value = valueAt(request, keys.slice(1));
  if (END_OF_BAND.test(pointer) && value === undefined)
    return { pointer, detail: "A band needs both its ends, but this box is empty." };
  // What is said of a band whose ends are in order is not about its numbers.
  const isMeasured = pointer.startsWith("/bands/itemEffect") && (measureIn(request).by ?? "score") !== "score";
  const isPlain = !FRACTIONS.test(pointer) || isMeasured || (Array.isArray(value) && value[0] <= value[1]);
  const inPercent = (text: string): string =>
    isPlain || text.startsWith('"') ? text : formatNumber(scaled(Number(text.replaceAll(",", "")), 100));
  return { pointer, detail: detail.replace(QUOTATION_OR_NUMBER, inPercent) };
}
