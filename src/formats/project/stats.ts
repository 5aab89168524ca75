/** The stats that a game declares, and what a renaming of one does to a request and to the rest of a draft. */

import { type Address, valueAt } from "../../domain/core/cells.ts";
import type { Field } from "../../domain/core/fields.ts";
import { isObject } from "../../domain/core/schema.ts";
import { mapValues } from "../../domain/formulas/declarations.ts";
import { Mistake } from "../../domain/formulas/mistake.ts";
import { assignedStats } from "../../domain/formulas/names.ts";
import { withSynonyms } from "../../domain/formulas/synonyms.ts";
import { nodesOf, parseText } from "../../domain/formulas/syntax.ts";
import { type Declared, fieldOf } from "../../domain/formulas/vocabulary.ts";
import type { FullTournamentRequest } from "../../domain/lab/request.ts";
import { keyOf } from "../sheets/vocabulary.ts";
import { typesOf } from "./book.ts";
import { type Draft, inBothVersions, type Opened, open, withRules, withSettings } from "./draft.ts";
import { editedRules, isRenamedIn, isUnder, merged, withAnswerRenamed, withKeyRenamed } from "./edits.ts";
import type { Edits, Rename, RuleEdit, StatsKey, Table, Values } from "./types.ts";

/** As many as a request may give in one group. */
const MAX_ALIASES = 20;

/** The keys of formulas, or of what holds them, in the rules and in rows. */
const FORMULAS =
  /^(?:functions|start|strike|damage|turnEnd|can|pay|effect|canUse|order|on|derived|metrics|where|when|priority|weight|prefer)$/;
/** Beneath these, a key is a name of the designer's. */
const NAMED = /^(?:stats|skillStats|options|tables|tags)$/;

/** `undefined` removes it. The rows keep their values, which come back with the stat. */
export function withStat(opened: Opened, name: string, declared: unknown, key: StatsKey = "stats"): Draft {
  return withRules(opened, { [key]: merged(Object(opened.rules.now[key]), { [name]: declared }) });
}

/** Its values are read again as the new type. Of its declaration, only what any type may have stays. */
export function withStatRetyped(opened: Opened, name: string, type: Field["type"], key: StatsKey = "stats"): Draft {
  const { label, about, aliases, default: old } = fieldOf(valueAt(opened.rules.now, [key, name]) as Declared);
  const stays = typeof old === "number" && (type === "number" || type === "dice");
  return withStat(opened, name, merged({ type, label, about, aliases }, { default: stays ? old : undefined }), key);
}

/** Why there can be no new stat of this name. */
export function objectionTo({ book, rules }: Opened, name: string, type = "number", key = "stats"): string | undefined {
  const { stats, [key]: given } = rules.now;
  if (Object.hasOwn(Object(given), name)) return "There is one of that name.";
  return book.objectionTo({ stats: typesOf(stats), [key]: { ...typesOf(given), [name]: { type } } });
}

/** How a formula reads a field of this name. */
export function accessTo(name: string): string {
  return /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
}

/** Only what reads the stat is changed, and no text, comment or local of the same name. Throws `Mistake`. */
function renamedIn(text: string, [from, to, key]: Rename, tables: unknown): string {
  const reads = nodesOf(parseText(text, text.length)).flatMap((node) => {
    if (node.type !== "MemberExpression" || Object(node.property)[node.computed ? "value" : "name"] !== from) return [];
    const [owner] = text.slice(node.start).split(/\P{ID_Continue}/u, 1);
    const isStat = owner !== "Math" && !Object.hasOwn(Object(tables), owner);
    return isStat && (owner === "skill") === (key === "skillStats") ? node : [];
  });
  return reads
    .sort((a, b) => b.end - a.end)
    .reduce((next, { object, end }) => next.slice(0, object.end) + accessTo(to) + next.slice(end), text);
}

/** The old name and its synonyms still find the stat's column. A label would go on showing the old name above it. */
function withDeclarationRenamed(stats: Values, rename: Rename): Values {
  const [from] = rename;
  if (!Object.hasOwn(stats, from)) return stats;
  const written = isObject(stats[from]) ? stats[from] : { default: stats[from] };
  const [surest = [], ...others] = withSynonyms(from, written as unknown as Field).aliases ?? [];
  const aliases = [[...new Set([from, ...surest])].slice(0, MAX_ALIASES), ...others];
  return withKeyRenamed({ ...stats, [from]: merged(written, { label: undefined, aliases }) }, rename);
}

/** Changes all but the cells of rows. A formula that cannot be read stays as it is, and `unread` hears of it. */
export function renameStat<Given>(given: Given, rename: Rename, tables: unknown, unread?: () => void): Given {
  const [from, to, declaring = "stats"] = rename;
  function inFormula(text: string): string {
    try {
      return /[.[]/.test(text) ? renamedIn(text, rename, tables) : text;
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      unread?.();
      return text;
    }
  }
  function inPart(part: unknown, key: string, isFormula: boolean): unknown {
    if (!isFormula && NAMED.test(key))
      return key === declaring && isObject(part) ? withDeclarationRenamed(part, rename) : part;
    if (typeof part === "string") return isFormula ? inFormula(part) : key === "unread" && part === from ? to : part;
    if (Array.isArray(part)) {
      const isLines = isFormula && typeof part[0] === "string";
      return isLines ? inFormula(part.join("\n")).split("\n") : part.map((each) => inPart(each, key, false));
    }
    if (!isObject(part)) return part;
    // A team's member may have stats in place of its unit's, and an opponent in place of the players'.
    const hasStats = declaring === "stats" && ("unit" in part || key === "playersAt");
    return mapValues(hasStats ? withKeyRenamed(part, rename) : part, (inner, name) =>
      inPart(inner, name, isFormula || FORMULAS.test(name)),
    );
  }
  return inPart(given, "", false) as Given;
}

export function objectionToRenaming(opened: Opened, [from, to, key = "stats"]: Rename): string | undefined {
  const { now, was, rules, rows } = opened;
  if (now.wholeGame) return "Edits are written back to the game's own files, which know it by its name.";
  const makes = ({ start, derived }: Values): boolean => assignedStats(start).includes(to) || to in Object(derived);
  if (key === "stats" && [rules.now, rules.was].some(makes)) return "The rules make a variable of that name.";
  // A formula may read `b[skill.element]`. Such a text cannot follow, since it may be a table's key as well.
  const texts = Object.entries<Declared>(Object(key === "stats" && rules.now.skillStats));
  const naming = texts.find(([name, field]) =>
    rows.skills.some((row) => (row.now[name] ?? fieldOf(field).default) === from),
  );
  if (naming) return `Some skills name it as their ${naming[0]}, which would not follow.`;
  let objection = objectionTo(opened, to, "number", key);
  renameStat([now.request, was.request], [to, to, key], {}, () => {
    objection = "A formula cannot be read, so mend that first, and keep the change.";
  });
  return objection;
}

/** The formulas, the edits, the answers and the settings follow, and the sheets keep their headers. */
export function withStatRenamed(opened: Opened, from: string, to: string, key: StatsKey = "stats"): Draft {
  const { draft, book, settings, rules } = opened;
  const rename: Rename = [from, to, key];
  const name = (each: string): string => (each === from && key === "stats" ? to : each);
  const cells = (list: string, values: Values = {}): Values =>
    isRenamedIn(list, rename) ? withKeyRenamed(values, rename) : values;
  function inRule(edit: RuleEdit): RuleEdit {
    const path = isUnder(edit, [key, from]) ? edit.path.with(1, to) : edit.path;
    return { path, value: valueAt(renameStat(editedRules({}, [edit]), rename, rules.now.tables), path) };
  }
  const inEdits = (edits: Edits): Edits => ({
    rules: edits.rules.filter((edit) => !isUnder(edit, [key, to])).map(inRule),
    rows: mapValues(renameStat(edits.rows, rename, rules.now.tables), (rows, list) =>
      mapValues(rows, (edit) => ({ ...edit, values: cells(list, edit.values) })),
    ),
  });
  const isOfStat = ({ list, field }: Address): boolean =>
    field === from && isRenamedIn(list, rename) && (list !== undefined || !(from in book.game.fields.options));
  const inAddress = <Part extends string | Address>(part: Part): Part =>
    typeof part !== "string" && isOfStat(part) ? ({ ...(part as Address), field: to } as Part) : part;
  const { groupBy, cost, sweep, tuning } = settings as Partial<FullTournamentRequest>;
  const { keepOrder, vary, lock } = tuning ?? {};
  const search = { keepOrder: keepOrder && name(keepOrder), vary: vary?.map(inAddress), lock: lock?.map(inAddress) };
  return {
    ...withSettings(inBothVersions(draft, inEdits), {
      groupBy: groupBy?.map(name),
      cost: cost && name(cost),
      sweep: sweep && inAddress(sweep),
      tuning: tuning && merged(tuning, search),
    }),
    renames: [...(draft.renames ?? []), rename],
    limits: mapValues(draft.limits, (rows, list) =>
      mapValues(rows, (row) => ({ ...row, ranges: row.ranges && cells(list, row.ranges) })),
    ),
    // A guess goes by the names that it gave, and the project renames its answers.
    sources: draft.guess ? draft.sources : draft.sources.map((source) => withAnswerRenamed(source, rename)),
  };
}

/** Takes back the renamings that the sheets' headers lack, so that what is written to them agrees with those. */
export function inSheetNames(opened: Opened): Opened {
  return (opened.draft.renames ?? []).reduceRight((next, rename) => {
    const [from, to, key] = rename;
    const isBehind = ({ list, reading: { headers, columns } }: Table): boolean =>
      isRenamedIn(list, rename) && to in columns && keyOf(headers[columns[to]] ?? "") !== keyOf(to);
    const isDue = next.now.tables.some(isBehind) && !objectionTo(next, from, "number", key);
    return isDue ? open(next.book, withStatRenamed(next, to, from, key)) : next;
  }, opened);
}
