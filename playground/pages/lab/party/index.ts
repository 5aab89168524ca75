/** The party's own editors. Its rules are data, so a designer writes them here. Only a party's page loads this. */
import { html, type TemplateResult } from "lit";
import day from "../../../../examples/parties/adventuring-day.json" with { type: "json" };
import autoBattler from "../../../../examples/parties/auto-battler.json" with { type: "json" };
import jrpg from "../../../../examples/parties/jrpg.json" with { type: "json" };
import raid from "../../../../examples/parties/raid.json" with { type: "json" };
import { formulaProblems, shapeOf } from "../../../../src/domain/games/party/editor.ts";
import { bookOf as bookFor, type Game } from "../../../../src/formats/project/book.ts";
import { inSheetNames, renameStat } from "../../../../src/formats/project/stats.ts";
import { readWholeGame } from "../../../../src/formats/project/whole-game.ts";
import { guessParty } from "../../../../src/formats/starter/party.ts";
import { at, type Binding } from "../editors/binding.ts";
import { formulaBox, TOPICS } from "../formulas/box.ts";
import { commonRules, languageHint, namedFormulas, orderRows, templates } from "../formulas/rules.ts";
import { statsEditor } from "../formulas/stats.ts";
import type { EditorBook, Lab, Language } from "../lab.ts";
import { requestOf } from "../model/requests.ts";
import { handlers, rowEditor, useSample } from "./rows.ts";

const TEMPLATES = {
  "A JRPG with a boss": jrpg,
  "A d20 adventuring day": day,
  "An auto-battler with triggers": autoBattler,
  "A clock with cooldowns": raid,
};
const TURNS = Object.entries({
  priority: "Each chooses and acts in its own turn",
  plan: "All choose first, and then act",
  wait: "Each acts on its own clock",
});
const TIES = Object.entries({ random: "A lot decides", seat: "Seat 0, from the front" });

const language: Language = {
  topics: {
    ...TOPICS,
    Lists:
      "allies  enemies  fallen  .length  .filter(x => …)  .some(…)  .every(…)  sum(list, x => …)  top(n, list, x => …)",
    Loops: "for (const x of enemies) …  for (const i of times(3)) …",
    Statuses: "give(b, 'Poison')  clear(b, 'Poison')  stacks(b, 'Poison')  turnsLeft(b, 'Poison')  summon('Wolf')",
    "The fight so far": "turn  wave  time  amount  depth  giver",
  },
  mistakesIn: (opened) => formulaProblems(requestOf(opened).config),
  fieldsAt({ game, rules }) {
    const stats = [...Object.keys({ ...game.fields.player, ...Object(rules.now.derived) }), "name", "place", "seat"];
    return { a: stats, b: stats, skill: Object.keys(Object(rules.now.skillStats)) };
  },
};

function rules(lab: Lab): TemplateResult {
  const { rules } = lab;
  const formulas = (order: Binding): unknown => [
    at(order, "wait").value !== undefined
      ? formulaBox(lab, at(order, "wait"), "The time until a has an own turn.")
      : formulaBox(lab, at(order, "priority"), "The highest has its own turn first.", "0"),
    formulaBox(lab, at(order, "actions"), "How many skills a may use in its own turn.", "1"),
  ];
  return html`${templates(lab, TEMPLATES)}
    ${formulaBox(lab, at(rules, "effect"), "The steps, by a at b, of a skill that has none of its own.", "such as b.hp -= a.atk * skill.power")}
    ${useSample(lab)}
    ${languageHint(lab, "a.hp  b.hp  skill.power  a.name  a.place  a.seat")}
    ${formulaBox(lab, at(rules, "can"), "What every skill needs.", "always, or such as a.mp >= skill.mp")}
    ${formulaBox(lab, at(rules, "pay"), "The steps that pay for a skill.", "none, or such as a.mp -= skill.mp")}
    ${formulaBox(lab, at(rules, "functions"), "Any formula may call these.", "none, or such as function strike(x, base) { … }")}
    <h3>Who acts when</h3>
    ${orderRows(lab, TURNS, TIES, formulas)}
    <h3>For every fighter</h3>
    ${formulaBox(lab, at(rules, "start"), "Steps for a new fighter. They can make new variables.", "none, or such as a.maxHp = a.hp")}
    ${handlers(lab, rules)}
    ${namedFormulas(lab, at(rules, "derived", { label: "Derived stats" }), "Formulas over a, which are worked out whenever they are read.", "a.hp")}
    ${commonRules(lab, "sum(allies, x => x.hp)", "always")}`;
}

export function bookOf(party: Game): EditorBook {
  const describe = (config: unknown): Game => ({ ...party, fields: shapeOf(config).fields });
  const guess: EditorBook["guess"] = (sources) => guessParty(describe, sources);
  const book = bookFor(party, { shapeOf, renameStat, readWholeGame, guess });
  return { ...book, language, rules, stats: statsEditor, rowEditor, inSheetNames };
}
