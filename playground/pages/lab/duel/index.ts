/** The duel's own editors. Its rules are data, so a designer writes them here. Only a duel's page loads this. */
import { html, nothing, type TemplateResult } from "lit";
import campaign from "../../../../examples/campaign.json" with { type: "json" };
import clock from "../../../../examples/duels/clock.json" with { type: "json" };
import d20 from "../../../../examples/duels/d20.json" with { type: "json" };
import elements from "../../../../examples/duels/elements.json" with { type: "json" };
import interleaved from "../../../../examples/duels/interleaved.json" with { type: "json" };
import monsters from "../../../../examples/duels/monsters.json" with { type: "json" };
import rpg from "../../../../examples/duels/rpg.json" with { type: "json" };
import { ITEMS, OPPONENTS, PLAYERS } from "../../../../src/domain/core/lists.ts";
import { formatPercent } from "../../../../src/domain/core/text.ts";
import { nodesIn } from "../../../../src/domain/formulas/names.ts";
import { formulaProblems, sampleStrike, shapeOf, undeclaredStats } from "../../../../src/domain/games/duel/editor.ts";
import { bookOf as bookFor, type Game } from "../../../../src/formats/project/book.ts";
import { valuesIn } from "../../../../src/formats/project/draft.ts";
import { inSheetNames, renameStat } from "../../../../src/formats/project/stats.ts";
import { guessDuel } from "../../../../src/formats/starter/index.ts";
import { at, type Binding, change } from "../editors/binding.ts";
import { aside } from "../editors/form.ts";
import { formulaBox, TOPICS, textOfFormula } from "../formulas/box.ts";
import { commonRules, languageHint, orderRows, templates } from "../formulas/rules.ts";
import { amountOf, cast, sample } from "../formulas/sample.ts";
import { statsEditor } from "../formulas/stats.ts";
import type { EditorBook, Lab, Language } from "../lab.ts";

const TEMPLATES = {
  "A simple RPG": rpg,
  "d20 against armor class": d20,
  "Elemental types": elements,
  "Interleaved strikes": interleaved,
  "A clock, with lifesteal": clock,
  "Heroes against monsters": monsters,
  "A campaign, with rising levels": campaign,
};
const TURNS = Object.entries({ priority: "Both strike in each turn", wait: "Each strikes on its own clock" });
const TIES = Object.entries({ random: "A coin decides", seat: "Seat 0", together: "Both at once" });

const language: Language = {
  topics: { ...TOPICS, "The fight so far": "turn  strike  time" },
  undeclaredStats,
  mistakesIn: ({ rules }) => formulaProblems(rules.now),
  fieldsAt({ game }, pointer) {
    const stats = Object.keys(game.fields.player);
    return { a: stats, [pointer === "/config/canUse" ? "item" : "b"]: stats };
  },
};

function strikeSample(lab: Lab): unknown {
  const [players, opponents, items] = [PLAYERS, OPPONENTS, ITEMS].map((list) => valuesIn(lab.opened, list));
  const fighters = [...players, ...opponents];
  if (fighters.length === 0) return nothing;
  const [striker, strikers] = cast(lab, "Striker", fighters);
  const [target, targets] = cast(lab, "Target", fighters, opponents[0] ?? fighters[1]);
  const [item, gear] = cast(lab, "Item of the striker", [{ name: "own gear" }, ...items]);
  const line = html`${strikers} strikes ${targets} ${items.length > 0 ? html`with ${gear}` : nothing}`;
  return sample(lab, "A sample strike", line, (config) => {
    const attacker = items.includes(item) ? { ...striker, gear: [item.name] } : striker;
    const { mean, least, most, missRate, working } = sampleStrike(config, attacker, target);
    if (Number.isNaN(mean)) return html`<p class="muted">The fight is over before its first strike.</p>`;
    return html`<p>${amountOf("damage", mean, least, most)}${missRate > 0 ? ` It misses ${formatPercent(missRate, 0)} of the time.` : ""}</p>
      <pre>${working.join("\n")}</pre>`;
  });
}

/** A damage formula never heals, so it needs no `max(0, …)` around it. */
function withoutFloor(damage: string): string {
  const inner = /^max\(0, (.*)\)$/.exec(damage)?.[1] ?? damage;
  const nodes = nodesIn(inner);
  return nodes.length > 0 && !nodes.some(({ type }) => type === "SequenceExpression") ? inner : damage;
}

function strike(lab: Lab): unknown[] {
  const [damage, steps] = [at(lab.rules, "damage"), at(lab.rules, "strike")];
  const isDamage = (damage.value ?? undefined) !== undefined;
  // Only a strike of one plain step can be written as one formula, and none is ever thrown away for that.
  const taken = /^b\.hp\s*-=\s*([^;\n]+);?\s*$/.exec(textOfFormula(steps.value))?.[1] ?? "";
  const [form, other] = isDamage
    ? ["steps", { damage: undefined, strike: `b.hp -= max(0, ${textOfFormula(damage.value)})` }]
    : ["one formula", { strike: undefined, damage: withoutFloor(taken) }];
  const box = isDamage
    ? formulaBox(lab, damage, "The hit points that a strike by a takes from b.", "such as a.atk - b.def")
    : formulaBox(lab, steps, "The steps of one strike, by a at b.", "such as b.hp -= a.atk");
  const reshape = (): void => change(lab.rules, other, `The strike is now written as ${form}.`);
  return [box, strikeSample(lab), isDamage || taken ? aside(`Write the strike as ${form}`, reshape) : nothing];
}

function rules(lab: Lab): TemplateResult {
  const stats = Object.keys(lab.game.fields.player).map((stat) => `a.${stat}`);
  const formulas = (order: Binding): unknown =>
    at(order, "wait").value !== undefined
      ? formulaBox(lab, at(order, "wait"), "The time until a strikes.")
      : [
          formulaBox(lab, at(order, "priority"), "The highest strikes first.", "0"),
          formulaBox(lab, at(order, "strikes"), "How many strikes a makes in a turn.", "1"),
        ];
  return html`${templates(lab, TEMPLATES)}
    ${strike(lab)}
    ${languageHint(lab, `${stats.join("  ")}  and the same of b`)}
    <h3>Who strikes when</h3>
    ${orderRows(lab, TURNS, TIES, formulas)}
    <h3>Around the strikes</h3>
    ${formulaBox(lab, at(lab.rules, "start"), "Steps run once, before the first turn. They can make new variables.", "none, or such as a.maxHp = a.hp")}
    ${formulaBox(lab, at(lab.rules, "turnEnd"), "Steps run after each turn, such as poison.", "none, or such as a.hp -= 1")}
    ${commonRules(lab, "a.hp", "always, or such as item.weight <= a.strength")}`;
}

export function bookOf(duel: Game): EditorBook {
  const book = bookFor(duel, { shapeOf, renameStat, guess: (sources) => guessDuel(duel, sources) });
  return { ...book, language, rules, stats: statsEditor, inSheetNames };
}
