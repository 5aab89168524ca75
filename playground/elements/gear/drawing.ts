import { type SVGTemplateResult, svg } from "lit";

/** Outlined shapes from back to front, each a fill and a path. */
export type Drawing = readonly (readonly [fill: string, path: string])[];

/** The colour that the wearer of a drawing chooses: an item's own, or a character's hair. */
export const TINT = "currentColor";
export const LINE = "none";
export const INK = "#26213a";
export const STEEL = "#cfd8e3";
export const IRON = "#7f8aa3";
export const GOLD = "#ffc845";
export const WOOD = "#b57a48";
export const CREAM = "#fff6e0";
export const RED = "#ec5b43";
export const GREEN = "#6dbb63";

export function disc(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

export function draw(drawing: Drawing, tint = INK): SVGTemplateResult {
  return svg`<g color=${tint}>${drawing.map(([fill, path]) => svg`<path fill=${fill} d=${path} />`)}</g>`;
}

/** One of `choices`, always the same for the same name. */
export function chosenBy<Choice>(name: string, choices: readonly Choice[]): Choice {
  let hash = 7;
  for (const character of name) hash = (hash * 31 + character.charCodeAt(0)) % 65_521;
  return choices[hash % choices.length];
}
