import { formatNumber, formatPercent } from "../../../domain/core/text.ts";
import type { MoveRow, Rung } from "../../../domain/lab/play-schema.ts";
import { sideTitle } from "../../../domain/lab/sides.ts";
import type { PlayedTournament } from "../../../domain/tournament-result.ts";
import { count, PLAIN, POINTS, SHARE } from "../units.ts";
import { tellingSeats } from "../wording.ts";
import {
  data,
  details,
  figures,
  interval,
  intervalData,
  mixedInterval,
  names,
  type Table,
  table,
  words,
} from "./columns.ts";

export function rungName({ bot, playouts }: Rung): string {
  return playouts === null ? bot : `${bot} ${formatNumber(playouts)}`;
}

/** Whether a rung's score is its own, and not against the rung below. */
export function climbsAlone({ encounters, winRate }: PlayedTournament): boolean {
  return Boolean(encounters || winRate);
}

export function ladderTable(result: PlayedTournament): Table<Rung> | undefined {
  const { ladder, seats } = result;

  const isAlone = climbsAlone(result);
  return table(
    "Skill ladder",
    ladder,
    data("bot", "playouts"),
    words("Rung", rungName),
    interval(isAlone ? "Score" : "Against below", "score"),
    interval("Gain", "gain", { unit: POINTS, isBrief: true }),
    ...seats.map(({ seat }) => intervalData<Rung>(`seat_${seat}`, (rung) => rung.seats[seat].score)),
    ...(isAlone ? [] : tellingSeats(result, seats)).map(({ seat }) =>
      figures<Rung>(sideTitle(result, seat), (rung) => formatPercent(rung.seats[seat].score.estimate, 0)),
    ),
  );
}

function moveTable(title: string, noun: string, rows?: readonly MoveRow[]): Table<MoveRow> | undefined {
  return table(
    title,
    rows,
    data("name", "open", "chosen"),
    names(noun, "name"),
    figures("Open", ({ open }) => count(open)),
    interval("Chosen", "rate", { isBrief: true }),
    data({ by_chance: ({ byChance }) => byChance }),
    figures("By chance", ({ byChance }) => formatPercent(byChance)),
    interval("Score", "score"),
    interval("Otherwise", "otherwise", { isBrief: true }),
    data({ instead: ({ instead }) => instead?.name ?? null }),
    details(names("Passed over for", ({ instead }) => instead?.name)),
  );
}

export function movesTable({ moves }: PlayedTournament): Table<MoveRow> | undefined {
  return moveTable("Moves", "Move", moves?.kinds);
}

export function openingsTable({ moves }: PlayedTournament): Table<MoveRow> | undefined {
  return moveTable("Openings", "Opening", moves?.openings);
}

const DRAMA = [
  ["leadChanges", "Lead changes in a battle", PLAIN],
  ["leadChangeRate", "Positions with new leaders", SHARE],
  ["comebacks", "Winners behind at halfway", SHARE],
  ["settled", "Moves until the winner leads for good", SHARE],
  ["decisiveness", "Moves left after a decisive lead", SHARE],
  ["branching", "Legal moves in a turn", PLAIN],
] as const;

export function dramaTable({ drama }: PlayedTournament): Table | undefined {
  const rows = drama && DRAMA.map(([figure, title, unit]) => ({ figure, title, unit, measured: drama[figure] }));
  return table("Drama", rows, data("figure"), words("Figure", "title"), mixedInterval("estimate", "measured"));
}

export function leaderWinsTable({ drama }: PlayedTournament): Table | undefined {
  return table(
    "Leaders who win",
    drama?.leaderWins,
    data("at"),
    words("Played", ({ at }) => formatPercent(at, 0)),
    interval("The leader wins", "share"),
  );
}
