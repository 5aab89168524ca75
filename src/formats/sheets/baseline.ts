/** Plays an older version of the sheets, with the patch that makes it exactly the game that the newer gives alone. */
import { refuseAny } from "../../domain/core/errors.ts";
import type { GameFields } from "../../domain/core/fields.ts";
import {
  type Holder,
  ITEMS,
  isEntrants,
  listProblems,
  listsOf,
  matchingRows,
  type Named,
  OPPONENTS,
  PLAYERS,
  rowsOf,
  withReferences,
  withRows,
} from "../../domain/core/lists.ts";
import { isObject } from "../../domain/core/schema.ts";
import { quoted } from "../../domain/core/text.ts";
import { changesBetween, matchEntries } from "./compare.ts";
import { SheetError } from "./problems.ts";
import type { Entry } from "./types.ts";

/** A list's two versions. */
interface Pairing {
  readonly olds: readonly Entry[];
  readonly news: readonly Entry[];
  /** For each new row, the index of the old one. */
  readonly matches: readonly (number | null)[];
}

interface ListPatch {
  readonly ban: string[];
  readonly add: Entry[];
}

const answering = (rows: readonly Entry[], key: string): readonly number[] =>
  matchingRows(rows as readonly Named[], key);

/** What a patch can call a row of these by. */
function keyOf(rows: readonly Entry[], row: Entry, list: string): string {
  const isOnlyIts = (key: string): boolean =>
    answering(rows, key).length === 1 && rows[answering(rows, key)[0]] === row;
  const key = [row.id, row.name].find((each) => each !== undefined && isOnlyIts(each));
  if (key !== undefined) return key;
  const advice = "Give the sheets an id column, with ids that differ.";
  throw new SheetError(`Several ${list} are called ${quoted(row.name ?? "")}, and one has changed. ${advice}`);
}

/**
 * A new row's reference as the patched version must have it, or with `isOld` as it can stand in the old. A name that
 * means another row in the old version gives way to an id, and the old version cannot refer to a row that only the new has.
 */
function rekeyed({ olds, news, matches }: Pairing, key: string, isOld: boolean): string | null {
  const [at] = answering(news, key);
  const [old, known] = [olds[matches[at] ?? -1] as Entry | undefined, answering(olds, key)];
  if (known.length === 1 && known[0] === matches[at]) return key;
  if (isOld) return old?.id ?? old?.name ?? null;
  // A patch takes a name for the old row that had it, and follows that row to its new name.
  return news[at].id ?? (known.length === 1 ? old?.name : undefined) ?? key;
}

function withoutEmpty(parts: object): object {
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0));
}

/**
 * `before` and `after` are one request with the older and the newer rows. `matchesIn` gives the old index of each new row,
 * where the caller knows better than ids and names tell. Throws `SheetError` and `InputError`.
 */
export function asPatch<Request extends Holder>(
  fields: GameFields,
  before: Request,
  after: Request,
  matchesIn?: (list: string) => (number | null)[],
): Request {
  const lists = listsOf(fields);
  // A request that is not even in shape is refused when it is planned.
  if (!lists.every(({ name }) => rowsOf(after, name).every(isObject))) return after;
  // A ban would quietly mend a reference to a row that is gone.
  refuseAny(listProblems(fields, after));
  const pairings = new Map<string, Pairing>();
  for (const { name, isCounted } of lists) {
    const [given, news] = [rowsOf(before, name), rowsOf(after, name)];
    const matches = matchesIn?.(name) ?? (given === news ? [...news.keys()] : matchEntries(given, news));
    // Only the newer sheet may have ids, which its references then use.
    const olds = given.map((old, at) => {
      const id = news[matches.indexOf(at)]?.id;
      return id === undefined ? old : { id, ...old };
    });
    // A new team is played in both versions, so its new units must be in both.
    for (const [at, row] of isCounted ? news.entries() : []) matches[at] ??= olds.push(row) - 1;
    pairings.set(name, { olds, news, matches });
  }

  const [asOld, asNew] = [true, false].map((isOld) =>
    withReferences(fields, after, (list, key) => rekeyed(pairings.get(list) as Pairing, key, isOld)),
  );
  let base = before;
  const wanted = new Map<Entry, Entry>();
  const patches = new Map<string, ListPatch>();
  for (const { name, noun } of lists) {
    const { olds, news, matches } = pairings.get(name) as Pairing;
    const isKept = rowsOf(before, name) === news;
    const [patch, rows]: [ListPatch, Entry[]] = [{ ban: [], add: [] }, isEntrants(name) ? [] : [...olds]];
    for (const [at, row] of news.entries()) {
      const match = matches[at];
      let old = match === null || isKept || olds[match] === row ? rowsOf(asOld, name)[at] : olds[match];
      // Both versions have the same entrants, under the names that the request's bands know.
      if (isEntrants(name)) {
        old = { ...old, name: row.name ?? `${noun.replace(/^./, (letter) => letter.toUpperCase())} ${at + 1}` };
        rows.push(old);
      } else if (match !== null) rows[match] = old;
      if (match === null && !isEntrants(name)) patch.add.push(rowsOf(asNew, name)[at]);
      else wanted.set(old, { ...rowsOf(asNew, name)[at], name: row.name ?? old.name });
    }
    if (!isEntrants(name))
      patch.ban.push(...rows.filter((row) => !wanted.has(row)).map((row) => keyOf(rows, row, name)));
    if (rows.length > 0) base = withRows(base, name, rows);
    patches.set(name, patch);
  }

  const entrants = [...rowsOf(base, PLAYERS), ...rowsOf(base, OPPONENTS)];
  const editsOf = (rows: readonly Entry[], list: string): Record<string, object> =>
    Object.fromEntries(
      rows.flatMap((row) => {
        const changes = changesBetween(row, wanted.get(row) ?? row);
        return Object.keys(changes).length > 0 ? [[keyOf(rows, row, list), changes]] : [];
      }),
    );
  const own = lists.flatMap(({ name }) =>
    isEntrants(name) ? [] : [[name, withoutEmpty({ edit: editsOf(rowsOf(base, name), name), ...patches.get(name) })]],
  );
  const { [ITEMS]: items, ...others } = Object.fromEntries(own);
  // The old version has the slots of both, each with the larger capacity.
  const [was, now] = [base, after].map(({ config }) => Object(config).slots);
  const slots = { ...was, ...now };
  const config = was && JSON.stringify(slots) !== JSON.stringify(was) ? { slots } : {};
  const rest = withoutEmpty({ lists: withoutEmpty(others), [PLAYERS]: editsOf(entrants, PLAYERS), config });
  // An opponents' sheet may have bands, and it is the newer version that they judge.
  const bands = "bands" in base || "bands" in after ? { bands: Object(after).bands } : {};
  return { ...base, ...bands, patch: { ...items, ...rest } };
}
