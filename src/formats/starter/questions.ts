import { ITEMS, isEntrants, OPPONENTS } from "../../domain/core/lists.ts";
import { median } from "../../domain/core/statistics/median.ts";
import { firstFew, printable, quoted } from "../../domain/core/text.ts";
import { groupedBy } from "../../domain/lab/traits.ts";
import { amountsOf, isNumeric, valuesOf } from "../sheets/cells.ts";
import { labelsOf } from "../sheets/columns.ts";
import { namesOf, type Source as Sheet } from "../sheets/lists.ts";
import { someOf } from "../sheets/problems.ts";
import { cellsUnder, filledUnder } from "../sheets/survey.ts";
import { type Column, type Entry, type SheetProblem, SIDES } from "../sheets/types.ts";
import { bodyPartOf, keyOf, textIn, wordsOf } from "../sheets/vocabulary.ts";
import { asking, hitPointsOf, holdsOnly, type Look } from "./looks.ts";
import { ABOUT_STATS, BONUS, isAim, isRating, type Role, roleOf, rolesIn } from "./roles.ts";
import { BOOKKEEPING, type Stat } from "./stats.ts";

/** Numbers that are neither hit points nor damage, whatever the game. */
export const NO_COMBAT =
  /\b(?:id|index|no|level|lvl?|e?xp|experience|price|cost|gold|coins|money|floors?|depth|appearing|loot|drops?|rewards?|score|tier|rank|rarity|weight|icon|sprite|colou?r|scale|(?:pos)?[xyz]|quantity|width|height|size|radius|range|angle|duration|distance|speed|time|delay|cooldown|chance|mp|mana|is|can|has|tint|offset|rotation|durability|key|type|element|stage|spawn|resist\w*)\b/;

export const HINTS = {
  hp: /^(?!.*(?:threshold|regen|mult)).*(?:hp|healt|life|hit[ _]?(?:point|di|s$)|(?<![a-z])(?:vit|(?:pv|vie|vida)$)|vitality|tough|wounds)/i,
  damage: /dmg|dam|dps|atk|att(?![eilr])|pow|\bstr|strength|hit|dice/i,
};

const DAMAGE = /(?:dmg|damage)$/i;

/** Headers that speak of a blow, and those among them that only qualify one. */
const OF_BLOWS = /dmg|damage|atk|attack/i;
const QUALIFIES = /crit|reduc|absor|mult|percent|pct|%|taken|bonus|mod|spe?e?d|rate/i;

/** A fight of more blows than this suggests that the damage is another column's, if one has far more. */
const MANY_BLOWS = 20;
const FAR_MORE = 4;

const WHOSE = "Does this add to the wearer's? If it is the weapon's own, as durability is, choose no column.";
const NO_LIFE = "Are these the hit points? Some are below 0, or most are 0. If not, choose no column.";
const WORDING = {
  hp: ["hit points", "all have the same"],
  damage: ["damage", "they have no damage of their own"],
};

type Labelled = Column & { readonly label: string };

/** By row: whether a column gives it anything. */
const givenBy = ({ sheet }: Look, { column }: Column): boolean[] =>
  cellsUnder(sheet, column).map((cell) => /[1-9]/.test(textIn(cell)));

const typicalIn = ({ sheet }: Look, { column }: Column): number => median(amountsOf(filledUnder(sheet, column)));

function labelled({ sheet: { reading } }: Look): Labelled[] {
  const labels = labelsOf(reading.headers);
  return reading.unused.map((column) => ({ ...column, label: labels[column.column] }));
}

/** The columns that say how hard a blow is, and give it to somebody. */
function powersIn(look: Look, powers: readonly Role[]): (Labelled & { readonly stat: Stat })[] {
  const taken = [...look.taken].filter(([stat]) => stat.role && powers.includes(stat.role) && !isAim(stat));
  return taken.flatMap(([stat, label]) =>
    labelled(look)
      .filter((each) => each.label === label && givenBy(look, each).includes(true))
      .map((each) => ({ ...each, stat })),
  );
}

/** The columns that could be a field though no header says so, the likeliest first. */
function candidatesFor(look: Look, field: keyof typeof HINTS): Labelled[] {
  const { sheet, source } = look;
  const [roles, hint] = [rolesIn(sheet.reading.headers), HINTS[field]];
  // A value is a price, unless another column says what it is the value of.
  const isPriced = !sheet.reading.headers.some((header) => /^(?:effect|stat)(?:type)?$/.test(keyOf(header)));
  const isOpen = ({ header, column, type, label }: Labelled): boolean => {
    const isOther =
      /^(?:rate|delay|hit|strikes)$/.test(roles[column] ?? "") ||
      HINTS.hp.test(header) ||
      /(?:type|range|radius)$/i.test(header);
    const isUnknown =
      !roles[column] && !NO_COMBAT.test(wordsOf(header).join(" ")) && !(isPriced && keyOf(header) === "value");
    const isFree = isNumeric(type) && !Object.values(source.options?.column ?? {}).includes(label);
    return isFree && (hint.test(header) ? field === "hp" || !isOther : isUnknown && !isOther);
  };
  const likelihood = ({ header, column }: Column): number =>
    [
      hint.test(header),
      filledUnder(sheet, column).length * 2 > sheet.reading.body.length,
      hint.test(header) && !ABOUT_STATS.test(wordsOf(header).join(" ")),
      ...(field === "hp" ? [] : [/dmg|damage/i.test(header), DAMAGE.test(header)]),
    ].filter(Boolean).length;
  const open = labelled(look).filter((each) => isOpen(each) && givenBy(look, each).includes(true));
  return groupedBy(open, likelihood)
    .sort(([a], [b]) => likelihood(b) - likelihood(a))
    .flat();
}

function whichColumn(look: Look, field: keyof typeof HINTS): SheetProblem[] {
  const candidates = candidatesFor(look, field);
  const values = candidates.map(({ label }) => label);
  const shown = candidates.map(
    ({ label, column }) =>
      `${quoted(label)} (${printable(filledUnder(look.sheet, column).find((text) => /[1-9]/.test(text)) ?? "")})`,
  );
  if (values.length === 0) return [];
  const lack = look.sheet.reading.headers.some(Boolean) ? "No header says" : "The sheet has no header to say";
  const [what, instead] = WORDING[field];
  const detail = `${lack} which column is the ${what}. It could be ${firstFew(shown, 8, "or")}. With none, ${instead}.`;
  return [asking(field, detail, [...values, ""])];
}

/** Fighters' hit points may be mere modifiers, or what a level adds. Those that every weapon has may be its own. */
function hitPointQuestions(look: Look, isArmed: boolean, vouched: readonly (string | undefined)[]): SheetProblem[] {
  const [{ label, amounts }, { isFighters, source, sheet }] = [hitPointsOf(look), look];
  if (label !== undefined && isFighters && amounts.every((hp) => hp <= 0))
    return [asking("hp", `${quoted(label)} is above 0 in no row, so nobody could fight with these hit points.`, [""])];
  if (source.options?.column?.hp !== undefined) return [];
  if (label === undefined) return isFighters ? whichColumn(look, "hp") : [];
  if (isFighters && vouched.includes(label)) return [];
  const isMost = (some: readonly unknown[]): boolean => some.length * 2 > amounts.length;
  const roles = rolesIn(sheet.reading.headers, true);
  const larger = labelled(look).flatMap(({ column, header, label }) => {
    const words = wordsOf(header).join(" ");
    const isLife = roles[column] === "hp" || (/^\w+ (?:hp|health)$/.test(words) && !ABOUT_STATS.test(words));
    const more = cellsUnder(sheet, column).filter((cell, at) => valuesOf(textIn(cell))[0] > amounts[at]);
    return isFighters && isLife && isMost(more) ? label : [];
  });
  const rivalry = `Which column is the hit points? ${quoted(larger[0] ?? "")} has more than ${quoted(label)}.`;
  if (larger.length > 0) return [asking("hp", rivalry, [...larger, label])];
  const isDoubted = isFighters
    ? amounts.some((hp) => hp < 0) || isMost(amounts.filter((hp) => hp === 0))
    : source.list === ITEMS && isArmed && !BONUS.test(label) && amounts.every((hp) => hp > 0);
  return isDoubted ? [asking("hp", `${quoted(label)}: ${isFighters ? NO_LIFE : WHOSE}`, [label, ""])] : [];
}

/** By row: whether it is expected to deal blows, as a fighter or a weapon is. */
function dealersIn({ isFighters, sheet: { reading, kind } }: Look): boolean[] {
  const slots = new Map(reading.entries.map(({ slot }, at) => [reading.sources[at], String(slot)]));
  return reading.body.map((row) => isFighters || bodyPartOf(slots.get(row) ?? "", kind.slots?.aliases) === "weapon");
}

/**
 * Asks for the damage where the columns that were taken leave it in doubt. `isCovered` says that the fighters' gear
 * gives them blows, and `isLast` that nothing else would.
 */
function damageQuestions(look: Look, powers: readonly Role[], isCovered: boolean, isLast: boolean): SheetProblem[] {
  if (powers.length === 0 || look.source.options?.column?.damage !== undefined) return [];
  const [read, dealers] = [powersIn(look, powers), dealersIn(look)];
  const rivals = candidatesFor(look, "damage").filter(({ column }) => !read.some((each) => each.column === column));
  const isPlainly = ({ header }: Column): boolean =>
    OF_BLOWS.test(header) &&
    ![QUALIFIES, NO_COMBAT, ABOUT_STATS, BOOKKEEPING].some((each) => each.test(wordsOf(header).join(" ")));
  /** The rows that should deal blows, and get none from these columns. */
  function idleUnder(columns: readonly Column[]): number[] {
    const given = columns.map((column) => givenBy(look, column));
    return [...dealers.keys()].filter((at) => dealers[at] && !given.some((each) => each[at]));
  }
  // A weapon's bonus to strength is not its damage.
  const blows = read.filter(({ stat }) => stat.role !== "strength" || stat.isAsked);
  const areWeaponsIdle = !look.isFighters && idleUnder(blows).length * 2 > dealers.filter(Boolean).length;
  const isNear = rivals.some(
    (each) => (isPlainly(each) && !roleOf(each.header)) || (areWeaponsIdle && /^max$/i.test(each.header)),
  );
  if (read.length === 0 || areWeaponsIdle)
    return isLast || (isNear && (look.isFighters || areWeaponsIdle)) ? whichColumn(look, "damage") : [];

  // Beside a power, an attack that can be below 0 may say only whether a blow lands.
  const labels = read.map(({ label }) => label);
  const isSigned = ({ column }: Column): boolean => amountsOf(filledUnder(look.sheet, column)).some((each) => each < 0);
  if (
    read.length > 1 &&
    read.every(({ stat }) => isRating(stat)) &&
    read.some((each) => each.stat.role === "attack" && isSigned(each))
  )
    return [asking("damage", `Which column is the damage? It could be ${someOf(labels.map(quoted), "or")}.`, labels)];

  const dealt = read.reduce((sum, each) => sum + (each.type === "dice" ? Infinity : typicalIn(look, each)), 0);
  const isLong = look.isFighters && median(hitPointsOf(look).amounts.filter(Boolean)) > MANY_BLOWS * dealt;
  const larger = rivals
    .filter((each) => isLong && isPlainly(each) && typicalIn(look, each) >= FAR_MORE * dealt)
    .filter((each) => idleUnder([each]).length * 2 < dealers.length);
  // Beside dice, an attack or a strength is no damage.
  const plain = read.filter(({ stat }) => !isRating(stat) || stat.type === "dice" || stat.isAsked);
  function strayIn(column: Column): number | undefined {
    const given = givenBy(look, column);
    return idleUnder(column.type === "dice" ? plain : read).find((at) => given[at]);
  }
  const strays = rivals
    .filter(({ header, type }) => look.isFighters && !isCovered && (type === "dice" || DAMAGE.test(header)))
    .filter((each) => !NO_COMBAT.test(wordsOf(each.header).join(" ")) && strayIn(each) !== undefined);
  const others = [...new Set([...strays, ...larger])].slice(0, 8).map(({ label }) => label);
  if (others.length === 0) return [];
  const name = strays[0] && cellsUnder(look.sheet, look.sheet.reading.columns.name)[strayIn(strays[0]) ?? 0];
  const cause = strays[0] ? `${quoted(textIn(name))} has some` : "there is far more";
  const detail = `Which column is the damage? The rule would read ${someOf(labels.map(quoted))}, but ${cause} in ${quoted(others[0])}.`;
  const own = read.flatMap(({ stat, label }) => (/^(?:damage|attack|strength)$/.test(stat.role ?? "") ? label : []));
  return [asking("damage", detail, [...own, ...others, ""])];
}

/** Dice do not add up: the last item that has some replaces the others. `own` are the items of this look, among `all`. */
export function stackQuestions(
  look: Look,
  own: readonly Entry[],
  all: readonly Entry[],
  read: ReadonlySet<string>,
): SheetProblem[] {
  function placeOf({ slot, onlyOne, places }: Entry): string {
    const place = Number(places) > 1 ? "weapon" : String(onlyOne ?? slot);
    return bodyPartOf(place, look.sheet.kind.slots?.aliases) ?? place;
  }
  return [...look.taken].flatMap(([{ name, type, role }, label]) => {
    const places = new Set(type === "dice" && read.has(name) ? all.filter((item) => item[name]).map(placeOf) : []);
    const [main] = places.has("weapon") ? ["weapon"] : places;
    const giving = own.filter((item) => item[name]);
    const others = places.size > 1 ? giving.filter((item) => placeOf(item) !== main) : [];
    if (others.length === 0) return [];
    const detail = `${quoted(label)} is read as dice, which do not add up, so that of ${namesOf(others.slice(0, 3))} would replace the ${main}'s.`;
    const areBonuses = others.length === giving.length && others.every((item) => typeof item[name] === "number");
    return areBonuses && role !== "defense"
      ? asking("damageBonus", `${detail} Are these bonuses to the damage?`, [label])
      : asking(name, `${detail} Move those to a column of their own, such as "Damage bonus".`, [""]);
  });
}

function sideQuestion(sheet: Sheet): SheetProblem {
  const names = filledUnder(sheet, sheet.reading.columns.name ?? 0).map(quoted);
  const detail = `Are these players, opponents, items or none of those? They are ${firstFew(names, 4)}.`;
  return { detail, choice: { option: "side", values: SIDES } };
}

const isArmor = ({ sheet }: Look): boolean => holdsOnly(sheet, /^(?:armou?r|shield|helmet)$/);

/** By look. `powers` are the roles that say how hard a blow is. With none, no damage is asked for. */
export function questionsOf(looks: readonly Look[], powers: readonly Role[]): (readonly SheetProblem[])[] {
  // Players get their blows from their own columns or from their gear, so one sheet of those is enough.
  const armed = looks.filter(({ source: { list }, isFighters }) =>
    isFighters ? list !== OPPONENTS : !isEntrants(list),
  );
  const isArmed = (look: Look): boolean => powersIn(look, powers).length > 0;
  const isSettled = armed.some((look) => isArmed(look) || look.source.options?.column?.damage !== undefined);
  const open = isSettled ? [] : armed.filter((look) => !isArmor(look) && candidatesFor(look, "damage").length > 0);
  const chosen = open.find(({ sheet }) => holdsOnly(sheet, /^weapon$/)) ?? open[0];
  const vouched = looks.map(({ source }) => source.options?.column?.hp);
  const [heard, isGeared] = [new Set<string>(), armed.some((look) => !look.isFighters && isArmed(look))];
  return looks.map((look) => {
    if (look.source.options?.side === "") return [sideQuestion(look.sheet)];
    const [{ unused, problems }, isFoes] = [look.sheet.reading, look.isFighters && !armed.includes(look)];
    const asked = [
      ...look.questions,
      ...hitPointQuestions(look, isArmed(look), vouched),
      ...damageQuestions(look, powers, isGeared && !isFoes, isFoes || look === chosen),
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
