/** The whole report. `<evenmatch-report>` and the HTML file both draw it from here. */

import { html, nothing, type TemplateResult } from "lit";
import { pluralize } from "../../domain/core/text.ts";
import { LEADING_FINDINGS } from "../../domain/lab/findings/phrases.ts";
import { htmlTable, type Part, type RenderTarget, type Section, section } from "./layout.ts";
import { bands, tuningSections } from "./sections/bands.ts";
import { buildSections } from "./sections/builds.ts";
import { curve, encounters } from "./sections/encounters.ts";
import { difficulty, endings, examples, metrics, seats, standings } from "./sections/figures.ts";
import { items, peers } from "./sections/items.ts";
import { bracket, matchups } from "./sections/matchups.ts";
import { patch } from "./sections/patch.ts";
import { drama, ladder, moves } from "./sections/play.ts";
import { sweep, weights } from "./sections/stats.ts";
import { skills, units, waves } from "./sections/teams.ts";
import { incompleteTable, suspectsTable } from "./tables/lab.ts";
import {
  datelineOf,
  isBuilds,
  isTournament,
  isTuning,
  NOTES_TITLE,
  notesOf,
  type Reported,
  shortfallOf,
} from "./wording.ts";

export { isBuilds, isTournament, isTuning, type Reported };

const SECTIONS: readonly Section[] = [
  bands,
  patch,
  peers,
  weights,
  sweep,
  ladder,
  moves,
  drama,
  difficulty,
  seats,
  bracket,
  curve,
  standings,
  encounters,
  waves,
  matchups,
  units,
  skills,
  items,
  endings,
  metrics,
  examples,
];

const CLAIM = /^([^"]{1,70}?)((?::|, and) .*)$/s;
/** A finding about a slip asks what was meant, and goes on for too long to be a heading. */
const QUESTION = /^(.*?; did you mean [^?]*\?)( .*)$/s;

/** A finding states its claim, and then its evidence. With the claims in bold, the list can be skimmed. */
function emphasised(finding: string): TemplateResult {
  const [, claim = "", evidence = finding] = QUESTION.exec(finding) ?? CLAIM.exec(finding) ?? [];
  return html`<b>${claim}</b>${evidence}`;
}

function listOf(findings: readonly string[]): Part {
  return findings.length > 0
    ? html`<ul>${findings.map((finding) => html`<li>${emphasised(finding)}</li>`)}</ul>`
    : nothing;
}

function sectionsOf(result: Reported, target: RenderTarget): Part[] {
  if (isTuning(result)) return tuningSections(result, target);
  return isBuilds(result) ? buildSections(result, target) : SECTIONS.map((draw) => draw(result, target));
}

/** `sheetNotes` say what the sheets that the request was read from left unused, or assumed. */
export function drawReport(result: Reported, target: RenderTarget, sheetNotes: readonly string[] = []): TemplateResult {
  const { rounds } = result.request;
  const [lead, ...rest] = result.findings.slice(0, LEADING_FINDINGS);
  const [, heading = lead, evidence] = QUESTION.exec(lead) ?? [];
  const later = result.findings.slice(LEADING_FINDINGS);
  const notes = notesOf(result, sheetNotes);
  const [suspects, gaps] = [suspectsTable(result), incompleteTable(result)];
  const shortfall = shortfallOf(result);
  const dots =
    "A dot is an estimate, and its whisker a 95% interval, which can be narrower than the dot. A hollow dot cannot be told from the marked line.";
  return html`<div class="report">
    <div class="findings" part="findings">
      <p class="dateline">${datelineOf(result)}</p>
      ${shortfall ? html`<p class="shortfall"><b>${target.unfinished}.</b> ${shortfall}</p>` : nothing}
      <h2>${heading}</h2>
      ${evidence ? html`<p>${evidence}</p>` : nothing}
      ${listOf(rest)}
      ${later.length > 0 ? html`<details><summary>${pluralize(later.length, "more finding")}</summary>${listOf(later)}</details>` : nothing}
    </div>
    ${
      notes.length > 0
        ? html`<div class="notes" part="notes"><b>${NOTES_TITLE}</b><ul>${notes.map((note) => html`<li>${note}</li>`)}</ul></div>`
        : nothing
    }
    ${gaps ? section(gaps.title, "What is missing from the fights that get no verdict?", htmlTable(gaps)) : nothing}
    ${suspects ? section("Suspects", "Which cells look like slips?", htmlTable(suspects)) : nothing}
    ${sectionsOf(result, target)}
    <p class="method">
      ${rounds === "exact" && !shortfall ? "Exact figures have no sampling error." : dots}
      All figures describe simulated play, which may differ from your players'.
    </p>
  </div>`;
}
