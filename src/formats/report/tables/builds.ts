/** The tables of a search for builds. There is none where the result has no such rows. */
import { distinctNames, formatList, formatNumber, formatPercent } from "../../../domain/core/text.ts";
import type { BestBuild, Choice, PlayedBuilds } from "../../../domain/lab/builds/result.ts";
import { AMOUNT, PLAIN, POINTS, SHARE } from "../units.ts";
import { measureWording } from "../wording.ts";
import { type Columns, data, figures, group, interval, names, type Table, table, words } from "./columns.ts";

export const CHOICE_FLAGS = { "must-have": "in every good build", trap: "in no good build" } as const;

function entrantColumns({ request }: PlayedBuilds): Columns<{ readonly entrant: number }> {
  const labels = distinctNames(request.players);
  return group(data("entrant"), labels.length > 1 && names("Entrant", ({ entrant }) => labels[entrant]));
}

const amount = (value: number | null): string => (value === null ? "" : formatNumber(value));

/** `isChange` is for a difference of two values. */
function valueColumns(result: PlayedBuilds, isChange: boolean): Columns<Pick<BestBuild, "value">> {
  return (rows) => {
    const { title, unit } = measureWording(result, rows) ?? {};
    const shown = isChange ? unit : unit === AMOUNT ? PLAIN : SHARE;
    return title ? interval<Pick<BestBuild, "value">>(title, "value", { unit: shown, isBrief: true })(rows) : [];
  };
}

/** A build is never cut to fit, so it comes last. */
const BUILD: Columns<Pick<BestBuild, "about" | "cost" | "player">> = group(
  data("cost", { build: ({ about }) => about, player: ({ player }) => JSON.stringify(player) }),
  figures("Cost", ({ cost }) => amount(cost)),
  words("Build", "about"),
);

const rankOf = (best: readonly BestBuild[], build: BestBuild): number =>
  best.filter(({ entrant, budget }) => entrant === build.entrant && budget === build.budget).indexOf(build) + 1;

export function bestTable(result: PlayedBuilds): Table<BestBuild> {
  const { best } = result;
  return table(
    "Best builds",
    best,
    entrantColumns(result),
    data("budget", { rank: (build) => rankOf(best, build) }),
    figures("Budget", ({ budget }) => amount(budget)),
    figures("Rank", (build) => String(rankOf(best, build))),
    interval("Score", "score"),
    valueColumns(result, false),
    BUILD,
  );
}

export function choicesTable(result: PlayedBuilds): Table<Choice> {
  return table(
    "Choices",
    result.choices,
    entrantColumns(result),
    data("list", "index", "name"),
    names("Choice", "name"),
    interval("Best with it", "with", { isBrief: true }),
    interval("Best without", "without", { isBrief: true }),
    valueColumns(result, true),
    data("flag"),
    words("Verdict", ({ flag }) => flag && CHOICE_FLAGS[flag]),
  );
}

export function pairsTable(result: PlayedBuilds): Table {
  return table(
    "Pairs",
    result.pairs,
    entrantColumns(result),
    data({ first: (pair) => pair.names[0], second: (pair) => pair.names[1] }),
    words("Pair", (pair) => formatList(pair.names)),
    interval("Gain", "gain", { unit: POINTS }),
    valueColumns(result, true),
  );
}

export function mixtureTable(result: PlayedBuilds): Table | undefined {
  return table(
    "Equilibrium",
    result.equilibrium,
    entrantColumns(result),
    data("share"),
    figures("Share", ({ share }) => formatPercent(share, 0)),
    BUILD,
  );
}

export const BUILD_NOTES = {
  best: "Scores are from a seed that the search never saw.",
  choices: "The best score that was found with each, and without it.",
  pairs: "Gain is what two add together less what each adds alone, in percentage points.",
  mixture: "The mixture that was played against in the last search for a counter.",
} as const;
