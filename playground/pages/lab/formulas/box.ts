/** A box for one formula, which marks its first mistake as it is typed. Every game of formulas has these. */
import { html, nothing, type TemplateResult } from "lit";
import { cached } from "../../../../src/domain/core/cache.ts";
import type { Opened } from "../../../../src/formats/project/draft.ts";
import { accessTo } from "../../../../src/formats/project/stats.ts";
import { type Binding, isUnder } from "../editors/binding.ts";
import { type Code, codeEditor } from "../editors/code.ts";
import { button } from "../editors/controls.ts";
import type { EditorBook, Lab, Language } from "../lab.ts";
import { addStat } from "./stats.ts";

/** By topic: what a formula can use besides stats. */
export const TOPICS = {
  Arithmetic: "+ - * / % **  min  max  clamp  abs  floor  ceil  round  sqrt  pow",
  Choices: "< <= == != >= >  &&  ||  !  test ? yes : no",
  Chance: "2d6  chance(0.25)  rand(3, 8)  uniform(0.9, 1.1)  dice(count, sides)  roll(a.diceStat)",
  Steps: "x = …  b.hp -= …  if (…) { … } else { … }",
};

/** An empty formula that has a name of its own stays until it is removed, and so does one that says which box to show. */
const KEPT_EMPTY = /\/(?:damage|strike|order\/wait|(?:on|derived|metrics)\/[^/]+)$/;

export function textOfFormula(written: unknown): string {
  return Array.isArray(written) ? written.join("\n") : String(written ?? "");
}

function completionsOf({ opened }: Lab, { topics, fieldsAt }: Language, pointer: string): Code["completions"] {
  const { options, tables } = opened.rules.now;
  const members = Object.entries(fieldsAt(opened, pointer)).flatMap(([owner, names]) =>
    names.map((name) => ({ label: owner + accessTo(name), boost: 1 })),
  );
  const words = Object.values(topics).flatMap((text) => text.match(/(?<=^| {2})[a-z][a-zA-Z]{2,}(?=\(| {2}|$)/g) ?? []);
  const names = [...Object.keys({ ...Object(options), ...Object(tables) }), ...words];
  return [...members, ...names.map((label) => ({ label }))];
}

export const mistakesIn = cached((opened: Opened) => (opened.book as EditorBook).language?.mistakesIn(opened) ?? []);

export function formulaBox(lab: Lab, formula: Binding, about: string, placeholder = ""): TemplateResult {
  const { label, pointer = "", problems = [] } = formula;
  const language = lab.book.language as Language;
  const text = textOfFormula(formula.value);
  const mistake = mistakesIn(lab.opened).find((each) => isUnder(each, pointer));
  // The server also finds what only a fight shows, such as a division by zero.
  const error = (mistake ?? (lab.review.draft === lab.draft ? problems[0] : undefined))?.detail;
  const marked = mistake && text.slice(mistake.start, mistake.end).split(".").at(-1);
  const missing = marked && language.undeclaredStats?.(lab.opened.rules.now).find(({ name }) => name === marked);
  const set = (typed: string): void =>
    formula.set(typed.includes("\n") ? typed.split("\n") : typed || (KEPT_EMPTY.test(pointer) ? "" : undefined));
  return html`<div class="formula">
    <b>${label}</b> <small>${about}</small>
    <div class="code field ${text === textOfFormula(formula.was) ? "" : "edited"} ${error ? "wrong" : ""}"
      ${codeEditor({ text, label, placeholder, completions: completionsOf(lab, language, pointer), error, mistake, set })}></div>
    ${error ? html`<p class="error">${error} ${missing ? button(`Add the stat ${marked}`, () => addStat(lab, marked, { type: missing.type }), "plain") : nothing}</p>` : nothing}
  </div>`;
}
