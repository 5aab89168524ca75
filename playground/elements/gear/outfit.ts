/** Finds a look for any item, from the words in its slot and its name, and hangs it on a figure. */
import { html, type SVGTemplateResult, type TemplateResult } from "lit";
import { chosenBy, type Drawing, draw } from "./drawing.ts";
import { type Place, WARDROBE } from "./wardrobe.ts";

interface Anchor {
  /** The slot names that mean this place. */
  readonly slots: RegExp;
  /** How many of the place's first drawings are plain enough for any name. */
  readonly plain: number;
  /** The part of a drawing that its picture shows: the centre and the width. */
  readonly crop: readonly [x: number, y: number, size: number];
  /** The transform that puts the place's n-th item on the figure. */
  hang(nth: number): string;
}

/** Grows ever more slowly towards 1, so that a pile of any height stays in the picture. */
function piled(count: number): number {
  return count / (count + 3);
}

/** Pairs go right, left, right: 1 or -1. */
function side(nth: number): number {
  return nth % 2 ? -1 : 1;
}

export const ANCHORS: Readonly<Record<Place, Anchor>> = {
  head: {
    slots: /head|helm|hat|face|crown/,
    plain: 3,
    crop: [0, -6, 92],
    hang: (nth) =>
      `translate(0 ${-142 - 96 * piled(nth)}) rotate(${nth && 9 * side(nth)}) scale(${1 - piled(nth) * 0.7})`,
  },
  hand: {
    slots: /hand|weapon|arms?$|glove|shield|sword|melee|ranged|primary|secondary/,
    plain: 4,
    crop: [0, -28, 84],
    hang: (nth) => `scale(${side(nth)} 1) translate(45 -66) rotate(${14 + 150 * piled(nth >> 1)})`,
  },
  foot: {
    slots: /foot|feet|boot|shoe/,
    plain: 3,
    crop: [5, -12, 58],
    hang: (nth) => `scale(${side(nth)} 1) translate(21 ${-2 - 56 * piled(nth >> 1)})`,
  },
  chest: {
    slots: /chest|body|torso|armou?r|shoulder/,
    plain: 2,
    crop: [0, 0, 78],
    hang: (nth) => `translate(0 -72) scale(${1 - piled(nth)})`,
  },
  back: {
    slots: /back|cape|cloak|wing/,
    plain: 1,
    crop: [0, 0, 116],
    hang: (nth) => `translate(0 -70) rotate(${40 * piled(nth) * side(nth)})`,
  },
  neck: { slots: /neck|amulet/, plain: 1, crop: [0, 7, 48], hang: (nth) => `translate(2 ${-92 + 40 * piled(nth)})` },
  waist: {
    slots: /waist|belt|legs?$|pants/,
    plain: 1,
    crop: [0, 6, 66],
    hang: (nth) => `translate(0 ${-50 - 40 * piled(nth)})`,
  },
  air: {
    slots: /ring|finger|pet|potion/,
    plain: 2,
    crop: [0, 0, 44],
    hang: (nth) => `translate(0 -122) rotate(${side(nth) * (40 + 170 * piled(nth >> 1))}) translate(0 -78)`,
  },
};

const PLACES = Object.keys(ANCHORS) as Place[];
const TINTS = ["#f0785a", "#f5a93f", "#7cc46e", "#45b8b0", "#5aa2ee", "#a487ea", "#ee82b4"];

/** All that an item of any game needs, to be drawn. */
export interface Wearable {
  readonly name: string;
  readonly slot: string;
}

interface Look {
  readonly place: Place;
  readonly picture: SVGTemplateResult;
}

/** The noun of a name comes last, so the latest match wins: a Sword Breaker Axe is an axe. */
function named(place: Place, words: string): Drawing | undefined {
  const found = Object.entries<Drawing>(WARDROBE[place]).map(([nouns, drawing]) => ({
    at: words.search(nouns),
    drawing,
  }));
  return found.filter(({ at }) => at >= 0).sort((a, b) => b.at - a.at)[0]?.drawing;
}

export function lookOf({ name, slot }: Wearable): Look {
  const words = name.toLowerCase();
  const place =
    PLACES.find((each) => ANCHORS[each].slots.test(slot.toLowerCase())) ??
    PLACES.find((each) => named(each, words)) ??
    "air";
  const plain = Object.values<Drawing>(WARDROBE[place]).slice(0, ANCHORS[place].plain);
  const drawing = named(place, words) ?? named(place, slot.toLowerCase()) ?? chosenBy(name, plain);
  return { place, picture: draw(drawing, chosenBy(name, TINTS)) };
}

/** The item alone, for its card. */
export function portrait(item: Wearable): TemplateResult {
  const { place, picture } = lookOf(item);
  const [x, y, size] = ANCHORS[place].crop;
  return html`<svg class="art" viewBox="${x - size / 2} ${y - size / 2} ${size} ${size}" aria-hidden="true">
    <g stroke-width=${size / 32} transform="rotate(${place === "hand" ? 35 : 0} ${x} ${y})">${picture}</g>
  </svg>`;
}
