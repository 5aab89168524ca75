/** Turns a formula's text into a JavaScript syntax tree. Nothing here runs it. */
import { type AnyNode, type Program, parse } from "acorn";
import { diceBehindMean } from "../core/dice.ts";
import { formatNumber } from "../core/text.ts";
import { FORMULA_LIMITS } from "./limits.ts";
import { Mistake } from "./mistake.ts";
import type { Span } from "./tree.ts";

const TEXT = String.raw`'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|//.*`;

/** Before a value, `d%` is the remainder of a name `d`, and the `!` of `1d6!=3` is a comparison's. */
const FACES = String.raw`(?:\d+|%(?!\s*[\p{ID_Continue}(.!]))`;
const DICE_WORD = String.raw`\d*d${FACES}(?:!(?!=)|(?:k[hl]?|d[hl])\d*)?(?!\p{ID_Continue})`;
const STAT_BLOCK = String.raw`\d+ *\([^()\n]{1,100}\)`;

/** Text and comments come first, so that dice inside them are passed over. */
const DICE_OR_TEXT = new RegExp(String.raw`${TEXT}|(?<![\p{ID_Continue}$.])(?:(${DICE_WORD})|(${STAT_BLOCK}))`, "giu");

/** `2d6` is no JavaScript, so it is parsed as a name of the same length, and read back from the text. */
function withDiceAsNames(text: string): string {
  return text.replace(DICE_OR_TEXT, (match: string, dice?: string, block?: string) => {
    if (block && diceBehindMean(block))
      return withDiceAsNames(block.replace(/^\d+/, (mean) => " ".repeat(mean.length)));
    // The likes of `d6` are names as they are, and may be a local's.
    return dice && !/^d\w+$/i.test(dice) ? "$".repeat(dice.length) : match;
  });
}

export function tooDeep(span: Span): Mistake {
  return new Mistake(span, `The formula is nested more than ${FORMULA_LIMITS.formulaDepth} deep. Split it into steps.`);
}

function syntaxMistake(text: string, { message, pos }: SyntaxError & { pos: number }): Mistake {
  const span = { start: pos, end: pos + (/^(?:[\p{ID_Continue}.]+|.)/u.exec(text.slice(pos))?.[0].length ?? 0) };
  if (message.includes("stack space")) return tooDeep({ start: 0, end: 1 });
  if (pos >= text.trimEnd().length) {
    return new Mistake(span, "The formula ends too soon. A value or a closing bracket is missing.");
  }
  for (const { index: start, 2: block = "" } of text.matchAll(DICE_OR_TEXT)) {
    const end = start + block.length;
    if (start < pos && pos < end) {
      return new Mistake(
        { start, end },
        "Expected an operator before the bracket, such as *, or the mean of its dice.",
      );
    }
  }
  const cause = message.replace(/ \(\d+:\d+\)$/, "");
  if (cause === "Identifier directly after number") return new Mistake(span, "Expected an operator, such as *.");
  if (cause === "Assigning to rvalue") return new Mistake(span, "This cannot be assigned. To compare, write ==.");
  if (cause !== "Unexpected token") return new Mistake(span, `${cause.replace(/[^ -~]/g, "?")}.`);
  return new Mistake(span, "This does not belong here. An operator, a value or a bracket is missing or left over.");
}

/** Throws `Mistake`. */
export function parseText(text: string, formulaLength: number = FORMULA_LIMITS.formulaLength): Program {
  if (text.length > formulaLength) {
    throw new Mistake(
      { start: formulaLength, end: text.length },
      `Expected at most ${formatNumber(formulaLength)} characters, but got ${formatNumber(text.length)}.`,
    );
  }
  try {
    return parse(withDiceAsNames(text), { ecmaVersion: 2020, preserveParens: true, allowReturnOutsideFunction: true });
  } catch (error) {
    if (error instanceof SyntaxError) throw syntaxMistake(text, error as SyntaxError & { pos: number });
    throw error instanceof RangeError ? tooDeep({ start: 0, end: 1 }) : error;
  }
}

/** Every node of a tree, each before those inside it. */
export function nodesOf(root: AnyNode): AnyNode[] {
  const nodes = [root];
  for (const node of nodes) {
    for (const part of Object.values(node)) {
      for (const child of Array.isArray(part) ? part : [part]) if (typeof child?.type === "string") nodes.push(child);
    }
  }
  return nodes.sort((a, b) => a.start - b.start);
}

/** The owner and the name of `a.hp` or `a["magic power"]`. `null` for any other node. */
export function memberOf(node: AnyNode): { readonly owner: string; readonly name: string } | null {
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return null;
  const { object, property, computed } = node;
  if (!computed && property.type === "Identifier") return { owner: object.name, name: property.name };
  const isText = property.type === "Literal" && typeof property.value === "string";
  return isText ? { owner: object.name, name: String(property.value) } : null;
}
