/** The columns that give a row more than its fields: the rows that it names, and its formulas. */
import { nounOf } from "../../domain/core/lists.ts";
import { isObject } from "../../domain/core/schema.ts";
import { unknownName } from "../../domain/core/suggest.ts";
import { quoted } from "../../domain/core/text.ts";
import { booleanIn, columnType, diceIn, isNumeric, valuesOf } from "./cells.ts";
import { extraFields, type Kind } from "./kind.ts";
import { attempt, type Draft, type ExtraColumn, type HeadedSheet, type Layout, sampleOf } from "./layout.ts";
import { counted, type Member, MemberReader, namesIn, referencesText } from "./members.ts";
import { SheetError } from "./problems.ts";
import type { Cell } from "./types.ts";
import { isBlank, keyOf, textIn, wordsOf } from "./vocabulary.ts";

type Values = Readonly<Record<string, unknown>>;

const WAVES = "waves";

/** By field: the other headers for it. A singular that could head the rows' own names needs a number, as in "Enemy 2". */
const HEADERS: Readonly<Record<string, RegExp>> = {
  units:
    /^(?:(?:party|team|troop)?members?|enemies|monsters|mobs|foes|creatures|heroes|characters|fighters|line?up|composition|roster)\d*$|^(?:unit|enemy|monster|mob|hero|character|slot)\d+$/,
  waves: /^wave\d*$/,
  skills: /^(?:skill|abilit(?:y|ies)|moves|spells?|actions|attacks|skill(?:set|list)|moveset)\d*$|^(?:move|action)\d+$/,
  effect: /^(?:effects|(?:effect)?formula|script|steps)\d*$/,
  when: /^(?:conditions?|usewhen|requires)$/,
  where: /^(?:targetcondition|targetfilter)$/,
  priority: /^(?:aipriority|prio)$/,
  prefer: /^(?:prefers|preference|targetpreference)$/,
};

const COUNT = /(?:^| )(?:count|qty|quantity|amount|number)(?: \d+)?$/;

/** What prose such as "Deals 20 damage (fire)" lacks. */
const CODE = /\b[a-z]+\.[a-z]{2}|\w\((?!s\))|[<>=]/;

/** A record has its members as "units.0.unit". */
const keyIn = (header: string): string => keyOf(header.replace(/(?<=\.\d+)\.(?:unit|name)$/, ""));

const isOwnHeader = (header: string, field: string): boolean => keyIn(header).replace(/\d+$/, "") === keyOf(field);

/** The reference or formula that a header would plainly head. A field's own name stays that field's. */
export function extraFieldOf(header: string, kind: Kind): string | undefined {
  const fields = extraFields(kind);
  const isMeant = (field: string): boolean => Object.hasOwn(HEADERS, field) && HEADERS[field].test(keyIn(header));
  const own = fields.find((field) => isOwnHeader(header, field));
  return own ?? (kind.fields.some(({ name }) => keyOf(name) === keyOf(header)) ? undefined : fields.find(isMeant));
}

/** A number, true or false, or else the formula's text. */
function formulaIn(cell: Cell): Cell | boolean {
  // An apostrophe keeps a spreadsheet from running "-b.hp" itself, and a word processor curls a text's quotes.
  const text = textIn(cell)
    .replace(/^'(?=[-+])/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
  const numbers = valuesOf(text);
  return typeof cell === "number" ? cell : numbers.length === 1 ? numbers[0] : (booleanIn(text) ?? text);
}

/** `asked` gives the column that an answer names. A column of prose under "Effect" is no formula, and stays unused. */
export function extraColumns(table: HeadedSheet, asked: Readonly<Record<string, number | string>>): ExtraColumn[] {
  const { sheet, headers, kind } = table;
  function fits(field: string, column: number): boolean {
    const cells = sampleOf(table, column);
    if (!kind.formulas?.includes(field)) {
      // Names may be ids, but a number under "Actions" or "Wave" is no name.
      return isOwnHeader(headers[column], field) || (columnType(cells) ?? "text") === "text";
    }
    const isSteps = field === "effect" || field.startsWith("on.");
    const isCode = (text: Cell | boolean): boolean =>
      typeof text === "string" ? CODE.test(text) || (!isSteps && Boolean(diceIn(text))) : !isSteps;
    return cells.length === 0 || cells.map(formulaIn).some(isCode);
  }
  const found = headers.flatMap((title, column) => {
    const [answered] = Object.keys(asked).filter((field) => asked[field] === column);
    const field = answered ?? extraFieldOf(title, kind);
    if (field === undefined || !extraFields(kind).includes(field)) return [];
    if (!answered && (Object.hasOwn(asked, field) || !fits(field, column))) return [];
    const next = wordsOf(headers[column + 1] ?? "").join(" ");
    const isBeside = COUNT.test(next) && !sheet.hasRecords && isNumeric(columnType(sampleOf(table, column + 1)));
    const count = isBeside ? column + 1 : headers.indexOf(`${title.replace(/\.(?:unit|name)$/, "")}.count`);
    return { column, field, ...(count >= 0 && kind.counted?.includes(field) && { count }) };
  });
  // Beside a column with the field's own name, one that only could mean it means something else.
  const isOwn = ({ column, field }: ExtraColumn): boolean => isOwnHeader(headers[column], field);
  const kept = found.filter(
    (each) => isOwn(each) || !found.some((other) => other.field === each.field && isOwn(other)),
  );
  if (sheet.hasRecords)
    kept.sort((a, b) => headers[a.column].localeCompare(headers[b.column], "en", { numeric: true }));
  return kept;
}

/** The columns that are read, but for those of the fields and the tags. */
export const columnsIn = ({ extras, meeting }: Pick<Layout, "extras" | "meeting">): number[] =>
  [...extras, ...meeting].flatMap((use) => ("count" in use ? [use.column, Number(use.count)] : use.column));

/** A cell's waves, with the count of the column beside it. */
function wavesUnder(reader: MemberReader, cells: readonly Cell[], { column, count, field }: ExtraColumn): Member[][] {
  const waves = reader.wavesIn(textIn(cells[column]).normalize("NFC"), field === WAVES);
  const many = count === undefined ? "" : textIn(cells[count]);
  if (isBlank(many)) return waves;
  const [unit, ...others] = waves.flat();
  if (typeof unit === "string" && others.length === 0 && /^[1-9]\d*$/.test(many))
    return [[counted(unit, Number(many))]];
  throw new SheetError(`Expected one unit and a whole number of it, but the count beside this is ${quoted(many)}.`);
}

/** Gives each draft its references and its formulas. */
export function extrasOf({ sheet, headers, extras: columns, kind, options }: Layout, drafts: readonly Draft[]): void {
  const { units = [], known = {}, otherwise = {} } = options;
  const reader = new MemberReader(units);
  const spellings = new Map(Object.entries(known).map(([list, names]) => [list, new MemberReader(names)]));
  function checked(field: string, member: Member): Member {
    const list = kind.references?.[field] ?? "";
    const name = typeof member === "string" ? member : member.unit;
    const [spelt, other] = spellings.get(list)?.spelt(name) ?? [name];
    if (spelt === undefined || other) throw new SheetError(unknownName(nounOf(list), name, known[list]));
    return typeof member === "string" ? spelt : member;
  }
  for (const draft of drafts) {
    const [{ extras }, cells, waves] = [draft, sheet.rows[draft.row], new Map<string, Member[]>()];
    function read(use: ExtraColumn): void {
      const { column, field } = use;
      const [[, event], check] = [field.split("."), (member: Member): Member => checked(field, member)];
      if (kind.formulas?.includes(field)) {
        const [formula, before] = [formulaIn(cells[column]), event ? Object(extras.on)[event] : extras[field]];
        const whole = before === undefined ? formula : `${before}\n${formula}`;
        Object.assign(extras, event ? { on: { ...Object(extras.on), [event]: whole } } : { [field]: whole });
      } else if (kind.counted?.includes(field)) {
        for (const [at, members] of wavesUnder(reader, cells, use).entries()) {
          // Columns of members stand side by side in one wave, and columns of waves follow each other by their numbers.
          const key = `${field === WAVES ? Number(/\d+/.exec(headers[column])) : ""} ${at}`;
          waves.set(key, [...(waves.get(key) ?? []), ...members.map(check)]);
        }
      } else extras[field] = [extras[field] ?? [], namesIn(textIn(cells[column]).normalize("NFC")).map(check)].flat();
    }
    for (const use of columns) if (!isBlank(textIn(cells[use.column]))) attempt(draft, use.column, () => read(use));
    const lineups = [...waves.values()];
    if (lineups.length > 0) Object.assign(extras, lineups.length > 1 ? { waves: lineups } : { units: lineups[0] });
    for (const [field, names] of Object.entries(otherwise)) extras[field] ??= names;
  }
}

/** A row's values with its references and handlers as cells, under headers that `extraColumns` knows. */
export function withExtraCells(values: Values, kind: Kind): Values {
  const cells = Object.entries(values).flatMap(([field, value]): [string, unknown][] => {
    if (field === "on" && isObject(value)) return Object.entries(value).map(([event, steps]) => [`on.${event}`, steps]);
    if (!Object.hasOwn(kind.references ?? {}, field) || !Array.isArray(value)) return [[field, value]];
    // Waves go in the cell of the members.
    return [[kind.counted?.includes(field) ? kind.counted[0] : field, referencesText(value)]];
  });
  return Object.fromEntries(cells);
}

/** Where a sheet has those cells already. */
export function extraCellColumns({ extras, kind: { counted = [] } }: Layout): Record<string, number> {
  const cells = extras.map(({ field, column }) => [counted.includes(field) ? counted[0] : field, column]);
  return Object.fromEntries(cells.reverse());
}
