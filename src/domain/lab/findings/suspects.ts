/** Sentences about the cells that look like slips: the cause first, and then what it does. */
import { OPTION, TABLES } from "../../core/cells.ts";
import { formatList, formatNumber, formatPercent, pluralize, said } from "../../core/text.ts";
import type { Suspect } from "../suspect-schema.ts";
import type { Change, Slip } from "../suspects/index.ts";
import type { Repair } from "../suspects/leads.ts";
import type { Symptom } from "../suspects/symptoms.ts";
import type { Shape } from "../suspects/typos.ts";
import { possessive, roughly, signed, spacedOut } from "./phrases.ts";

const CAUSES: Readonly<Record<Shape, string | undefined>> = {
  repeated: "A digit may have been typed twice.",
  point: "It may be off by a factor of ten.",
  percent: "A percentage and a share may have been mixed up.",
  sign: "Its sign may be wrong.",
  dice: "The count and the sides may have changed places.",
  swapped: "The two may have changed places.",
  extra: "It may have a digit too many.",
  dropped: "A digit may have been dropped.",
  transposed: "Two digits may have changed places.",
  tier: undefined,
  digit: "A digit may be wrong.",
  stray: undefined,
};

/** A symptom is gone where this share of it is left, or less. */
const GONE = 0.25;
/** A figure can come into line because its peers move. It shows the reader something only if it moves by this share itself. */
const TELLING = 0.1;

export function isCured({ before, after }: Change): boolean {
  return before.size > 0 && after.size <= GONE * before.size;
}

const written = (value: number | string): string => (typeof value === "number" ? formatNumber(value) : value);

/** Such as "Knight's hp", "critBonus" or "chart[fire][grass]". */
function cellText({ kind, list, name, field, path }: Repair): string {
  if (kind === OPTION) return field;
  if (list !== TABLES) return `${possessive(name)} ${field}`;
  return path.length > 4 ? `${name}[${path.slice(4).join("][")}]` : `${possessive(name)} default`;
}

const twoDigits = (value: number): string => formatNumber(Number(value.toPrecision(2)));
const share = (value: number, decimals?: number): string => formatPercent(Math.min(1, Math.max(0, value)), decimals);

/** An opponent's own figures are those of everyone who meets it. */
function subjectOf({ name, owners, check }: Symptom): string {
  return !check && owners[0]?.startsWith("opponent ") ? `the entrants against ${name}` : name;
}

/** A short trial gave the second figure, so it has fewer digits. */
function changeText({ before, after }: Change): string {
  const { figure, check } = before;
  const name = subjectOf(before);
  const [from, to] = [before.value, after.value];
  const shares = `from ${share(from)} to about ${share(to, 0)}`;
  const means = `from ${roughly(from)} to about ${twoDigits(figure === "value" || from < 0 ? to : Math.max(0, to))}`;
  const whose = check?.index === null ? "" : ` for ${name}`;
  switch (check?.band ?? figure) {
    case "worth":
      return `${possessive(name)} worth goes from ${signed(100 * from, 1)} to about ${signed(100 * to, 0)} percentage points`;
    case "margin":
      return `${possessive(name)} worth goes from ${signed(from, 1)} to about ${signed(to, 0)} in margin`;
    case "value":
      return `${possessive(name)} effect on the measure goes ${means}`;
    case "length":
      return `the mean length${whose} goes ${means}`;
    case "left":
      return `the hit points left${whose} go ${means}`;
    case "metrics":
      return `the mean of ${spacedOut(String(check?.metric))}${whose} goes ${means}`;
    case "abrupt":
      return `the share of battles that end at once goes ${shares}`;
    case "timeouts":
    case "timeoutRate":
      return `the share of timeouts${check ? whose : ""} goes ${shares}`;
    case "drawRate":
      return `the draw rate goes ${shares}`;
    default:
      return `the score of ${check?.band === "seatScore" ? name.toLowerCase() : name} goes ${shares}`;
  }
}

function priceText({ value, usual = value }: Symptom): string {
  return `It is too ${value < usual ? "cheap" : "dear"}: items that are worth as much cost about ${twoDigits(usual)}.`;
}

/** The symptom that is told is the row's own where it has one, and then the one that shrinks most. */
function effectTexts({ repairs, changes }: Slip): string[] {
  const isOwn = ({ before }: Change): boolean =>
    before.owners.length === 1 && repairs.some(({ kind, index }) => before.owners[0] === `${kind} ${index}`);
  const eased = changes
    .filter(({ before, after }) => after.size < before.size)
    .sort((a, b) => b.before.size - b.after.size - (a.before.size - a.after.size));
  const played = eased.filter(({ before, after }) => before.figure !== "cost" && before.value !== after.value);
  const telling = played.filter(
    ({ before, after }) => Math.abs(after.value - before.value) > TELLING * Math.abs(before.value),
  );
  const told = played.find(isOwn) ?? telling[0] ?? played[0];
  if (!told)
    return eased
      .filter(isOwn)
      .slice(0, 1)
      .map(({ before }) => priceText(before));
  const others = new Set(played.filter(isCured).map(({ before }) => subjectOf(before)));
  others.delete(subjectOf(told.before));
  const rest =
    others.size > 0 ? `, and ${pluralize(others.size, "more figure comes", "more figures come")} back into line` : "";
  return [`With that put right, on the same rolls, ${changeText(told)}${rest}.`];
}

function whyOf(slip: Slip): string {
  const { shape, repairs, signs } = slip;
  const [{ usual, to }] = repairs;
  const isGuess = shape === "stray" || shape === "tier";
  return said(
    CAUSES[shape],
    shape === "tier" && repairs.length > 1 && "The row seems to have another tier's numbers.",
    repairs.length === 1 && isGuess && "It is far from what its peers suggest.",
    repairs.length === 1 &&
      !isGuess &&
      typeof to === "number" &&
      usual !== undefined &&
      `Its peers suggest about ${twoDigits(usual)}.`,
    signs.chance !== undefined && `In play, chance() is given ${roughly(signs.chance)}, where 1 is certain.`,
    signs.blow !== undefined &&
      `In play, one blow takes ${twoDigits(signs.blow)} times the most hit points that anyone had.`,
    signs.floor !== undefined && `In a few battles, max() floored ${formatPercent(signs.floor, 0)} of its values.`,
    ...effectTexts(slip),
  ).join(" ");
}

/** The likeliest first. */
export function likeliestFirst(slips: readonly Slip[]): Slip[] {
  return slips.toSorted((a, b) => b.odds + b.evidence - (a.odds + a.evidence));
}

export function suspectsOf(slip: Slip): Suspect[] {
  const why = whyOf(slip);
  return slip.repairs.map(({ kind, index, name, field, value, to }) => ({
    kind,
    index,
    name,
    field,
    value,
    suggested: to,
    why,
  }));
}

export function slipFinding(slip: Slip): string {
  const { repairs } = slip;
  const isOneRow = repairs.every(({ name, list }) => name === repairs[0].name && list !== TABLES);
  const given = repairs.map(
    (repair, at) => `${at > 0 && isOneRow ? `its ${repair.field}` : cellText(repair)} is ${written(repair.value)}`,
  );
  return `${formatList(given)}; did you mean ${formatList(repairs.map(({ to }) => written(to)))}? ${whyOf(slip)}`;
}
