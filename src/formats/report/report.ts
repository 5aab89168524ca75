/** The whole report. `<evenmatch-report>` and the HTML file both draw it from here. */
import { html, type TemplateResult } from "lit";
import type { PlayedTournament } from "../../domain/tournament/result.ts";
import { counted, quoted } from "../../domain/words.ts";
import type { Medium } from "./medium.ts";
import type { Section } from "./section.ts";
import { endings } from "./sections/endings.ts";
import { examples } from "./sections/examples.ts";
import { matchups } from "./sections/matchups.ts";
import { seats } from "./sections/seats.ts";
import { standings } from "./sections/standings.ts";

const SECTIONS: readonly Section[] = [seats, standings, matchups, endings, examples];

function dateline({ request, rounds, battles }: PlayedTournament): string {
  const field = request.players.length === 1 ? "mirror match" : counted(request.players.length, "entrant");
  const size = rounds === battles ? "" : ` in ${counted(rounds, "round")}`;
  return [request.game, field, counted(battles, "battle") + size, `seed ${quoted(request.seed)}`].join(" · ");
}

export function drawReport(result: PlayedTournament, medium: Medium): TemplateResult {
  const [lead, ...rest] = result.findings;
  return html`<div class="report" part="report">
    <div class="findings" part="findings">
      <p class="dateline">${dateline(result)}</p>
      <h2>${lead}</h2>
      <ul>${rest.map((finding) => html`<li>${finding}</li>`)}</ul>
    </div>
    ${SECTIONS.map((draw) => draw(result, medium))}
    <p class="method">
      A dot is an estimate, and its whisker a 95% interval, which can be narrower than the dot. A hollow dot cannot be
      told from the marked line. All figures describe these bots' play, which may differ from your players'.
    </p>
  </div>`;
}
