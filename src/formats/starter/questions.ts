import { ITEMS, isEntrants, OPPONENTS } from "../../domain/core/lists.ts";
import { firstFew, quoted } from "../../domain/core/text.ts";
import { isNumeric, valuesOf } from "../sheets/cells.ts";
import { columnNamed, labelsOf } from "../sheets/columns.ts";
import type { Source as Sheet } from "../sheets/lists.ts";
import { someOf } from "../sheets/problems.ts";
import { cellsUnder, filledUnder } from "../sheets/survey.ts";
import { type Column, type SheetProblem, SIDES } from "../sheets/types.ts";
import { keyOf, textIn, wordsOf } from "../sheets/vocabulary.ts";
import { asking, hasRole, hitPointsOf, holdsOnly, type Look } from "./looks.ts";
import { ABOUT_STATS, BONUS, isRating, type Role, rolesIn } from "./roles.ts";
/** Numbers that are neither hit points nor damage, whatever the game. */
export const NO_COMBAT =
  /\b(?:id|index|no|level|lvl?|e?xp|experience|price|cost|gold|coins|money|floors?|depth|appearing|loot|drops?|rewards?|score|tier|rank|rarity|weight|icon|sprite|colou?r|scale|(?:pos)?[xyz]|quantity|width|height|size|radius|range|distance|speed|time|delay|cooldown|chance|mp|mana|is|can|has|tint|offset|rotation|durability|key|type|element|stage|spawn|resist\w*)\b/;

export const HINTS = {
  hp: /^(?!.*(?:threshold|regen|mult)).*(?:hp|healt|life|hit[ _]?(?:point|di|s$)|(?<![a-z])vit|vitality|tough)/i,
  damage: /dmg|dam|dps|at[tk]|pow|\bstr|strength|hit|dice/i,
};

const DAMAGE = /(?:dmg|damage)$/i;

const WHOSE = "Does this add to the wearer's? If it is the weapon's own, as durability is, choose no column.";
const NO_LIFE = "Are these the hit points? Some are below 0, or most are 0. If not, choose no column.";
const WORDING = {
  hp: ["hit points", "all have the same"],
  damage: ["damage", "they have no damage of their own"],
};

/** A column of zeros gives nobody anything. */
const hasAmounts = (sheet: Sheet, column: number): boolean => /[1-9]/.test(cellsUnder(sheet, column).join());

const isArmed = ({ sheet, taken }: Look, powers: readonly Role[]): boolean =>
  [...taken].some(
    ([{ role }, label]) =>
      role && powers.includes(role) && hasAmounts(sheet, Number(columnNamed(sheet.reading.headers, label))),
  );

/** Fighters' hit points may be mere modifiers, or what a level adds. Those that every weapon has may be its own. */
function doubtedHitPoints(look: Look, powers: readonly Role[]): SheetProblem[] {
  const { label, amounts } = hitPointsOf(look);
  if (label === undefined) return [];
  if (look.isFighters && amounts.every((hp) => hp <= 0))
    return [asking("hp", `${quoted(label)} is above 0 in no row, so nobody could fight with these hit points.`, [""])];
  if (look.source.options?.column?.hp) return [];
  const { headers } = look.sheet.reading;
  const [labels, roles] = [labelsOf(headers), rolesIn(headers, true)];
  const isLarger = (column: number): boolean =>
    cellsUnder(look.sheet, column).filter((cell, at) => valuesOf(textIn(cell))[0] > amounts[at]).length * 2 >
    amounts.length;
  const larger = labels.filter((_, column) => look.isFighters && roles[column] === "hp" && isLarger(column));
  if (larger.length > 0)
    return [
      asking("hp", `Which column is the hit points? ${quoted(larger[0])} has more than ${quoted(label)}.`, [
        ...larger,
        label,
      ]),
    ];
  const isDoubted = look.isFighters
    ? amounts.some((hp) => hp < 0) || amounts.filter((hp) => hp === 0).length * 2 > amounts.length
    : look.source.list === ITEMS && isArmed(look, powers) && !BONUS.test(label) && amounts.every((hp) => hp > 0);
  return isDoubted ? [asking("hp", `${quoted(label)}: ${look.isFighters ? NO_LIFE : WHOSE}`, [label, ""])] : [];
}

function columnQuestions({ sheet, source }: Look, field: keyof typeof HINTS): SheetProblem[] {
  const [{ headers, unused, body }, given] = [sheet.reading, source.options?.column ?? {}];
  const [labels, roles, hint] = [labelsOf(headers), rolesIn(headers), HINTS[field]];
  const isOpen = ({ header, column, type }: Column): boolean => {
    const isOther =
      /^(?:rate|delay|hit)$/.test(roles[column] ?? "") ||
      HINTS.hp.test(header) ||
      /(?:type|range|radius)$/i.test(header);
    const isUnknown = !roles[column] && !NO_COMBAT.test(wordsOf(header).join(" ")) && keyOf(header) !== "value";
    return isNumeric(type) && (hint.test(header) ? field === "hp" || !isOther : isUnknown && !isOther);
  };
  const likelihood = ({ header, column }: Column): number =>
    [
      hint.test(header),
      filledUnder(sheet, column).length * 2 > body.length,
      hint.test(header) && !ABOUT_STATS.test(wordsOf(header).join(" ")),
      ...(field === "hp" ? [] : [/dmg|damage/i.test(header), DAMAGE.test(header)]),
    ].filter(Boolean).length;
  const values = unused
    .filter((each) => isOpen(each) && hasAmounts(sheet, each.column))
    .map((column) => ({ label: labels[column.column], weight: likelihood(column) }))
    .sort((a, b) => b.weight - a.weight)
    .flatMap(({ label }) => (Object.values(given).includes(label) ? [] : label));
  if (values.length === 0 || given[field] !== undefined) return [];
  const [lack, [what, instead]] = [
    headers.some(Boolean) ? "No header says" : "The sheet has no header to say",
    WORDING[field],
  ];
  const detail = `${lack} which column is the ${what}. It could be ${firstFew(values.map(quoted), 8, "or")}. With none, ${instead}.`;
  return [asking(field, detail, [...values, ""])];
}

/**
 * Asks for the damage where some rows have none in the columns that were taken, but have dice or damage in others.
 * Beside dice, an attack or a strength is no damage.
 */
function strayDamage({ sheet, source, taken }: Look, powers: readonly Role[]): SheetProblem[] {
  const [{ headers, unused, columns }, labels] = [sheet.reading, labelsOf(sheet.reading.headers)];
  const filled = (column: number): boolean[] => cellsUnder(sheet, column).map((cell) => /[1-9]/.test(textIn(cell)));
  const read = [...taken].filter(([{ role }]) => role && powers.includes(role));
  const plain = read.filter(([stat]) => !isRating(stat) || stat.type === "dice" || stat.isAsked);
  const idleIn = ({ column, type }: Column): number => {
    const dealt = (type === "dice" ? plain : read).map(([, label]) => filled(Number(columnNamed(headers, label))));
    return filled(column).findIndex((has, at) => has && !dealt.some((all) => all[at]));
  };
  const strays = unused
    .filter(({ header, type }) => type === "dice" || (type === "number" && DAMAGE.test(header)))
    .filter(({ header }) => !HINTS.hp.test(header) && !NO_COMBAT.test(wordsOf(header).join(" ")))
    .filter((column) => idleIn(column) >= 0);
  if (read.length === 0 || strays.length === 0 || source.options?.column?.damage !== undefined) return [];
  const name = quoted(textIn(cellsUnder(sheet, columns.name)[idleIn(strays[0])]));
  const [usual, others] = [read.map(([, label]) => label), strays.slice(0, 8).map(({ column }) => labels[column])];
  const detail = `Which column is the damage? The rule would read ${someOf(usual.map(quoted))}, but ${name} has some in ${quoted(others[0])}.`;
  const own = read.flatMap(([{ role }, label]) => (/^(?:damage|attack|strength)$/.test(role ?? "") ? label : []));
  return [asking("damage", detail, [...own, ...others, ""])];
}

function sideQuestion(sheet: Sheet): SheetProblem {
  const names = filledUnder(sheet, sheet.reading.columns.name ?? 0).map(quoted);
  const detail = `No name tells whether these are players, opponents, items or none of those: ${firstFew(names, 4)}.`;
  return { detail, choice: { option: "side", values: SIDES } };
}

const isArmor = ({ sheet }: Look): boolean => holdsOnly(sheet, /^(?:armou?r|shield|helmet)$/);

/** By look. `powers` are the roles that say how hard a blow is. With none, no damage is asked for. */
export function questionsOf(looks: readonly Look[], powers: readonly Role[]): (readonly SheetProblem[])[] {
  // Players get their blows from their own columns or from their gear, so one sheet of those is enough.
  const armed = looks.filter(({ source: { list }, isFighters }) =>
    isFighters ? list !== OPPONENTS : !isEntrants(list),
  );
  const isSettled = armed.some((look) => isArmed(look, powers) || look.source.options?.column?.damage !== undefined);
  const open = isSettled ? [] : armed.filter((look) => !isArmor(look) && columnQuestions(look, "damage").length > 0);
  const chosen = open.find(({ sheet }) => holdsOnly(sheet, /^weapon$/)) ?? open[0];
  const [heard, isGeared] = [new Set<string>(), armed.some((look) => !look.isFighters && isArmed(look, powers))];
  return looks.map((look) => {
    if (look.source.options?.side === "") return [sideQuestion(look.sheet)];
    const { unused, problems } = look.sheet.reading;
    const lacksPower = look === chosen || (look.isFighters && !armed.includes(look) && !isArmed(look, powers));
    const asked = [
      ...look.questions,
      ...(look.isFighters && !hasRole(look, ["hp"]) ? columnQuestions(look, "hp") : []),
      ...doubtedHitPoints(look, powers),
      ...(lacksPower && powers.length > 0 ? columnQuestions(look, "damage") : []),
      ...(look.isFighters && !(isGeared && armed.includes(look)) ? strayDamage(look, powers) : []),
    ];
    // A sheet whose columns are unknown is not played by the stats of the others.
    if (asked.length === 0) return unused.length === 0 ? problems.filter(({ row }) => row === undefined) : [];
    // An answer holds for later sheets with the same header, so theirs wait for it.
    return asked.filter(({ choice }) => {
      const likeliest = choice?.option === "column" && choice.field in HINTS && `${choice.field} ${choice.values[0]}`;
      return !likeliest || heard.size < heard.add(likeliest).size;
    });
  });
}
