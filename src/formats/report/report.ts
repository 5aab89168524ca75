/** The whole report. `<evenmatch-report>` and the HTML file both draw it from here. */

import { html, nothing, type TemplateResult } from "lit";
import { pluralize, quoted } from "../../domain/core/text.ts";
import type { PlayedTuning } from "../../domain/lab/tuning/result.ts";
import type { PlayedTournament } from "../../domain/tournament-result.ts";
import type { RenderTarget } from "./render-target.ts";
import type { Section } from "./section.ts";
import { bands } from "./sections/bands.ts";
import { bracket } from "./sections/bracket.ts";
import { endings } from "./sections/endings.ts";
import { examples } from "./sections/examples.ts";
import { items } from "./sections/items.ts";
import { matchups } from "./sections/matchups.ts";
import { patch } from "./sections/patch.ts";
import { seats } from "./sections/seats.ts";
import { standings } from "./sections/standings.ts";
import { tuningSections } from "./sections/tuning.ts";
import { extentOf } from "./wording.ts";

export type Reported = PlayedTournament | PlayedTuning;

const SECTIONS: readonly Section[] = [bands, patch, seats, bracket, standings, matchups, items, endings, examples];

export function isTuning(result: Reported): result is PlayedTuning {
  return "edits" in result;
}

/** A finding states its claim, and then its evidence. With the claims in bold, the list can be skimmed. */
function emphasised(finding: string): TemplateResult {
  const [, claim = "", evidence = finding] = /^([^"]{1,70}?)((?::|, and) .*)$/s.exec(finding) ?? [];
  return html`<b>${claim}</b>${evidence}`;
}

export function drawReport(result: Reported, target: RenderTarget): TemplateResult {
  const { game, players, seed, rounds } = result.request;
  const field = players.length === 1 ? "mirror match" : pluralize(players.length, "entrant");
  const [lead, ...rest] = result.findings;
  const dots =
    "A dot is an estimate, and its whisker a 95% interval, which can be narrower than the dot. A hollow dot cannot be told from the marked line.";
  return html`<div class="report">
    <div class="findings" part="findings">
      <p class="dateline">${[game, field, extentOf(result), `seed ${quoted(seed)}`].join(" · ")}</p>
      <h2>${lead}</h2>
      ${rest.length > 0 ? html`<ul>${rest.map((finding) => html`<li>${emphasised(finding)}</li>`)}</ul>` : nothing}
    </div>
    ${isTuning(result) ? tuningSections(result, target) : SECTIONS.map((draw) => draw(result, target))}
    <p class="method">
      ${rounds === "exact" ? "Exact figures have no sampling error." : dots}
      All figures describe these bots' play, which may differ from your players'.
    </p>
  </div>`;
}
