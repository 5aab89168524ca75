/** The balance lab's part of a tournament result, for the terminal. A field that is missing gives `null`. */

import { formatPercent, pluralize } from "../../domain/core/text.ts";
import { rangeText } from "../../domain/lab/findings/phrases.ts";
import type { Balance, BandCheck, Change } from "../../domain/lab/result.ts";
import { worstFirst } from "../../domain/lab/verdict.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import { AMOUNT, bandUnit, decimalsFor, POINTS, SHARE, span, figure as written } from "../../formats/report/units.ts";
import { estimated } from "./figures.ts";
import { figure, names, remark, section, styled, table, words } from "./layout.ts";

const VERDICT_STYLES = { outside: "red", undecided: "yellow", inside: "green" } as const;
const MAX_CHECKS = 20;

interface Checked {
  readonly bands?: Balance["bands"];
  readonly request: PlayedTournament["request"];
}

export function bandsView({ bands, request }: Checked): string | null {
  if (!bands) return null;
  const checks = worstFirst(bands.checks);
  const wanted = (check: BandCheck): string =>
    rangeText(request.bands?.[check.band] ?? [], bandUnit(check.band).suffix);
  const unlisted = checks.length - MAX_CHECKS;
  return section(
    `Bands: ${styled(VERDICT_STYLES[bands.verdict], bands.verdict)}`,
    table(checks.slice(0, MAX_CHECKS), [
      words("Verdict", ({ verdict }) => verdict),
      words("Band", ({ band }) => band),
      names("For", ({ name }) => name),
      figure("Measured", (check) =>
        check.value.low === check.value.high
          ? written(check.value.estimate, bandUnit(check.band), 3)
          : span(check.value, bandUnit(check.band), decimalsFor(check.value, bandUnit(check.band))),
      ),
      figure("Wanted", wanted),
    ]),
    ...(unlisted > 0
      ? [remark(`… ${pluralize(unlisted, "more check")}, none worse, which --csv, --html and --json have`)]
      : []),
  );
}

export function patchView({ patch }: PlayedTournament): string | null {
  if (!patch) return null;
  const rows: (Change & { readonly name: string })[] = [
    ...patch.seats.map((row) => ({ ...row, name: `Seat ${row.seat}` })),
    ...(patch.standings.length > 1 ? patch.standings : []),
    { ...patch.drawRate, name: "Draw rate" },
  ];
  return section(
    "Patch, on the same deals",
    table(rows, [
      names("Score", ({ name }) => name),
      figure("Before", ({ before }) => formatPercent(before.estimate)),
      figure("After", ({ after }) => formatPercent(after.estimate)),
      ...estimated("Change", POINTS, rows, ({ change }) => change),
    ]),
  );
}

export function suggestionsView({ suggestions = [] }: PlayedTournament): string | null {
  if (suggestions.length === 0) return null;
  const lines = suggestions.flatMap(({ config, score }) => [
    `  ${JSON.stringify(config)}`,
    remark(`The favoured seat then scores ${formatPercent(score.estimate)} (${span(score, SHARE, 1)}).`),
  ]);
  return section("Tested changes, as a patch's config", ...lines);
}

export function knockoutView({ knockout }: PlayedTournament): string | null {
  if (!knockout) return null;
  const { stages, entrants } = knockout;
  const titleOf = (places: number): string => (places === 1 ? "Cup" : places === 2 ? "Final" : `Last ${places}`);
  const odds = stages.flatMap((places, stage) =>
    estimated(titleOf(places), SHARE, entrants, ({ reaches }) => reaches[stage]).slice(0, places === 1 ? 2 : 1),
  );
  return section(
    "Knockout: the odds of reaching each stage",
    table(entrants, [names("Entrant", ({ name }) => name), ...odds]),
  );
}

export function effectsView({ effects = [] }: PlayedTournament): string | null {
  if (effects.length === 0) return null;
  const [margin] = estimated("Margin", AMOUNT, effects, (effect) => effect.margin);
  return section(
    "Item effects, against a replacement",
    table(effects, [
      names("Item", ({ name }) => name),
      names("Slot", ({ slot }) => slot),
      margin,
      ...estimated("Score", POINTS, effects, ({ score }) => score),
      words("Flag", ({ flag }) => flag ?? ""),
    ]),
    remark("What an item adds for its taker: damage margin, and points of score."),
  );
}

export function precisionView({ precision, request }: PlayedTournament): string | null {
  if (!precision) return null;
  const widths = `The widest interval is ±${Number(precision.halfWidth.toPrecision(3))}, and ±${request.precision} was asked for.`;
  return precision.met
    ? section("Precision: met", remark(widths))
    : section(`Precision: ${styled("yellow", "not met")}`, remark(`${widths} Allow more rounds.`));
}
