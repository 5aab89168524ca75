/** The columns of an opponents' sheet that are about meeting each one: the players' stats there, and its own bands. */
import { type Holder, matchingRows, OPPONENTS, rowsOf } from "../../domain/core/lists.ts";
import { isObject } from "../../domain/core/schema.ts";
import type { Bands } from "../../domain/lab/request.ts";
import { RANK, rankerFor } from "./headers.ts";
import type { EncounterColumn, HeadedSheet, Layout } from "./layout.ts";
import { keyOf, wordsOf } from "./vocabulary.ts";

/** As in "Party level", and in "playersAt.level" of a JSON or YAML record. */
const OF_PLAYERS = /^(?:players at|players?|party|hero(?:es)?)(?: s)? (.+)$/;
const BAND = /^(?:(min|max) )?(?:(target) )?(?:(min|max) )?(.+?)(?: (band))?(?: (min|max))?$/;

const FIGURES: Readonly<Record<string, string>> = {
  score: "score",
  winrate: "score",
  length: "length",
  turns: "length",
};

/** "MP left" as "mpLeft". */
const camelCased = (words: string): string => words.replace(/ (.)/g, (_, letter: string) => letter.toUpperCase());

/** A header that is a field's own name stays that field's, and so does a column that was asked for. */
export function encounterColumns({ headers, kind, options }: HeadedSheet): EncounterColumn[] {
  if (kind.name !== OPPONENTS) return [];
  const stats = kind.fields.filter(({ name }) => !["id", "name", "bot"].includes(name));
  const ranksOf = rankerFor({ fields: stats });
  const taken = new Set([...stats.map(({ name }) => name), ...Object.values(options.column ?? {})].map(keyOf));
  return headers.flatMap((header, column): EncounterColumn[] => {
    if (taken.has(keyOf(header))) return [];
    const words = wordsOf(header).join(" ");
    const ranks = ranksOf(OF_PLAYERS.exec(words)?.[1] ?? "");
    const best = Math.min(...ranks);
    if (best <= RANK.sure) return [{ column, stat: stats[ranks.indexOf(best)] }];
    const [, before, target, after, figure = "", band, last] = BAND.exec(words) ?? [];
    const known = Object.hasOwn(FIGURES, keyOf(figure)) ? FIGURES[keyOf(figure)] : undefined;
    // "Target" alone may be about whom a monster attacks, and "Max turns" about when it flees.
    if (!band && !(target && known)) return [];
    const end = before ?? after ?? last;
    return [{ column, band: known ?? camelCased(figure), ...(end && { end: end === "min" ? 0 : 1 }) }];
  });
}

type Values = Readonly<Record<string, unknown>>;

/** A sheet's row has its bands with it, and a request keeps them in `bands.encounters`. The request's own win. */
export function withEncounterBands<Request extends Values>(request: Request): Request {
  const opponents: unknown = request.opponents;
  if (!Array.isArray(opponents) || !opponents.some((row) => row?.bands)) return request;
  const bands = isObject(request.bands) ? request.bands : {};
  const own = opponents.flatMap(({ id, name, bands }, at) =>
    bands ? [[id ?? name ?? `Opponent ${at + 1}`, bands]] : [],
  );
  return {
    ...request,
    opponents: opponents.map(({ bands: _bands, ...row }) => row),
    bands: { ...bands, encounters: { ...Object.fromEntries(own), ...Object(bands.encounters) } },
  };
}

/** The other way: a request with each opponent's own bands in its row. */
export function withBandsInRows<Request extends Holder & { readonly bands?: Bands }>(request: Request): Request {
  const { encounters, ...general } = request.bands ?? {};
  if (!encounters) return request;
  const rows = rowsOf(request, OPPONENTS);
  const own = new Map(Object.entries(encounters).map(([key, bands]) => [matchingRows(rows, key)[0], bands]));
  const opponents = rows.map((row, at) => (own.has(at) ? { ...row, bands: own.get(at) } : row));
  return { ...request, opponents, bands: Object.keys(general).length > 0 ? general : undefined };
}

const headerOf = (use: EncounterColumn): string => ("stat" in use ? `playersAt.${use.stat.name}` : `${use.band} band`);

/** A row's values with its `playersAt` and its bands as cells, under headers that `encounterColumns` knows. */
export function withEncounterCells({ playersAt, bands, ...values }: Values): Values {
  const { metrics, ...others } = Object(bands);
  const stats = Object.entries(Object(playersAt)).map(([stat, value]) => [`playersAt.${stat}`, value]);
  const ranges = Object.entries<number[]>({ ...others, ...metrics }).map(([band, ends]) => [
    `${band} band`,
    ends.join(" to "),
  ]);
  return { ...values, ...Object.fromEntries([...stats, ...ranges]) };
}

/** Where a sheet has those cells already. A band in two columns gets a new one, which is read after them. */
export function encounterCellColumns({ meeting }: Layout): Record<string, number> {
  return Object.fromEntries(meeting.filter((use) => !("end" in use)).map((use) => [headerOf(use), use.column]));
}
