/**
 * The drawings of gear, by the place where it is worn. Each key lists words that an item's name may hold, and the
 * first few of a place also serve for names that hold none. Drawings face right, around the point that they hang from.
 */
import { CREAM, type Drawing, disc, GOLD, GREEN, INK, IRON, LINE, RED, STEEL, TINT, WOOD } from "./drawing.ts";

const SHAFT = "M-3 16v-74h6v74z";
const GRIP = "M-3 13v-22h6v22z";
const SHOE = "M-11 0v-16h17q2 5 9 6t7 10z";
const BOOT = "M-11 0v-29h19v16q14 2 14 13z";
const SOLE = "M-12 2v-5h35v5z";
const DOME = "M-31 2c-2-42 64-42 62 0z";
const VEST = "M-13-28q13 12 26 0l13 7-3 18 5 27q-28 8-56 0l5-27-3-18z";

export const WARDROBE = {
  head: {
    "helm|casque|sallet": [
      [TINT, "M0-28q-4-22-30-14 8 14 24 18z"],
      [STEEL, "M-32 22C-42-44 42-44 32 16l-6-14h-46l-2 22z"],
      [GOLD, "M-33-5h66v8H11v13H4V3h-37z"],
    ],
    "cap\\b|(?<!(wizard|witch|mage).*)\\bhat\\b|beanie|beret": [
      [CREAM, disc(0, -33, 7)],
      [TINT, DOME],
      [CREAM, "M-33 4v-11q33-6 66 0V4q-33-5-66 0z"],
    ],
    "wizard|witch|mage|magic|arcane": [
      [TINT, "M-23-3q8-30 4-34l-12-2q30-22 54 36z"],
      [GOLD, "M-21-12h40l4 9h-46z"],
      [TINT, "M-41 2q41-18 82 0-41 6-82 0z"],
    ],
    "bonnet|hood|cowl": [
      [TINT, "M-30 32C-58-44 48-48 38 6 16-12-26-8-22 34z"],
      [CREAM, "M-24 34C-36-14 20-22 39 2l-5 6C14-8-22-2-17 36z"],
      [TINT, "M-21 36l-13 3 6 9zl12 4-6 8z"],
    ],
    "wig|hair": [
      [CREAM, `${disc(-33, 22, 8)}${disc(33, 22, 8)}`],
      [
        CREAM,
        "M-26 14c-20 4-20-18-10-20-8-18 10-26 16-20 6-14 32-14 38 0 14-4 24 10 18 20 12 6 6 24-8 20Q22-4 0-3t-26 17z",
      ],
      [LINE, "M-18-12q4-8 11-4M6-18q8-3 11 5"],
    ],
    "colander|sieve|bowl": [
      [LINE, "M-30-2q-16-8-10 8M30-2q16-8 10 8"],
      [IRON, "M-13-26l-3-11h32l-3 11z"],
      [STEEL, DOME],
      [LINE, "M-20-8v1m10-1v1M0-8v1m10-1v1m10-1v1M-15-16v1m10-1v1m10-1v1m10-1v1"],
    ],
    turban: [
      [CREAM, "M4-18Q-4-42 18-48q2 20-14 30z"],
      [TINT, "M-29 6c-22-52 80-52 58 0Q4-6-29 6z"],
      [LINE, "M-32-10Q-8-10 14-31M-16-29Q8-8 33-8"],
      [GOLD, disc(4, -12, 6)],
    ],
    "visor|mask|goggle": [
      [IRON, DOME],
      [STEEL, "M-31-2q36-10 68 2l-3 22q-34 4-64-8z"],
      ["#8df0d0", "M-12 6h42v9h-42z"],
      [LINE, "M2 6v9m14-9v9"],
    ],
    "bucket|pot\\b|pail": [
      [STEEL, "M-31 2l8-40h46l8 40z"],
      [TINT, "M-28-14l2-10h52l2 10z"],
      [LINE, "M-33 2h66M-30-3q-14 26 4 40"],
    ],
    "crown|tiara|circlet|diadem": [
      [RED, "M-20-10q20-34 40 0z"],
      [GOLD, "M-27 0l-6-33 19 15L0-41l14 23 19-15-6 33z"],
      [RED, disc(0, -11, 4)],
    ],
  },
  hand: {
    "sword|blade|sab[er]|katana|claymore|scimitar": [
      [STEEL, "M-6-10v-50l6-13 6 13v50z"],
      [LINE, "M0-14v-38"],
      [TINT, GRIP],
      [GOLD, "M-15-14h30v6h-30z"],
    ],
    "axe|hatchet|cleaver": [
      [WOOD, SHAFT],
      [STEEL, "M-9-55H4l16-11q13 21 0 42L4-40H-9z"],
      [TINT, "M-5-38H5v8H-5z"],
    ],
    "mace|club|flail|morning": [
      [WOOD, SHAFT],
      [STEEL, "M0-72l6 11 12-5-3 13 9 6-11 5 1 12-14-7-14 7 1-12-11-5 9-6-3-13 12 5z"],
      [TINT, disc(0, -49, 11)],
    ],
    "staff|wand|rod|scept|torch|tome": [
      [WOOD, SHAFT],
      [TINT, disc(0, -60, 11)],
      [GOLD, "M-11-53q11 8 22 0l-7 13h-8z"],
    ],
    "leek|branch|stick": [
      [GREEN, "M-5-26q-4-26-17-30 16-4 21 14 0-22 9-26 2 12-1 22 12-14 22 2-18-8-24 18z"],
      [CREAM, "M-5-27H5l2 38q-7 8-14 0z"],
    ],
    "mitten|glove|gauntlet|fist|claw|knuckle": [
      [TINT, "M-12-4c-14-50 30-54 24-22 14-10 16 8 0 22z"],
      [CREAM, "M-14-5h28V8h-28z"],
    ],
    "baguette|bread": [
      ["#e8b064", "M-7 10c-6-60 0-80 7-80s13 20 7 80q-7 10-14 0z"],
      [LINE, "M-4-48l8-6m-8 20l8-6m-8 20l8-6"],
    ],
    "umbrella|parasol": [
      [LINE, "M0-72v82q-5 10-10 0"],
      [TINT, "M-29-38c2-36 56-36 58 0q-10-8-19 0-10-8-20 0-9-8-19 0z"],
      [LINE, "M-10-38Q-9-58 0-65q9 7 10 27"],
    ],
    "dagger|knife|dirk|kunai": [
      [STEEL, "M-7-10q-3-24 10-42 6 22 4 42z"],
      [TINT, GRIP],
      [GOLD, "M-13-15q13 5 26 0l-3 8h-20z"],
    ],
    "skillet|pan\\b": [
      [WOOD, "M-3 13v-40h6v40z"],
      [IRON, disc(0, -44, 21)],
      [CREAM, "M-12-46q2-12 14-10t10 14-14 9-10-13z"],
      [GOLD, disc(0, -45, 5)],
    ],
    "shield|buckler|aegis": [
      [STEEL, "M-18-34l-10-5 10-5m36 0l10 5-10 5M-5-50l5-12 5 12"],
      [TINT, "M-21-46L0-53l21 7Q25-8 0 6q-25-14-21-52z"],
      [GOLD, "M0-38l9 13-9 13-9-13z"],
    ],
    "rapier|foil|needle": [
      [STEEL, "M-3-10L0-76l3 66z"],
      [TINT, GRIP],
      [LINE, "M11-8q6 18-9 21"],
      [GOLD, "M-13-7q13-20 26 0z"],
    ],
    "ladle|spoon": [
      [STEEL, SHAFT],
      [STEEL, disc(3, -54, 15)],
      [RED, disc(4, -54, 9)],
    ],
    "halberd|spear|pike|lance|glaive|trident|scythe": [
      [WOOD, SHAFT],
      [STEEL, "M-5-56L0-80l5 24zM3-50q10 0 14-9 9 17 0 32-4-11-14-11h-6l-12-6 12-6z"],
      [TINT, "M-3-34l-14 14 10-2 4 6z"],
    ],
    "mallet|hammer|maul": [
      [WOOD, SHAFT],
      [IRON, "M-23-66h46q5 14 0 28h-46q-5-14 0-28z"],
      [GOLD, "M4-63l-12 13h7l-2 9 12-14H2z"],
    ],
    "bow\\b|sling": [
      [LINE, "M-14-62v80"],
      [WOOD, "M-14-62q46 40 0 80 28-40 0-80z"],
      [TINT, "M-20-27l8 5-8 5zM20-27l10 5-10 5z"],
      [LINE, "M-14-22h34"],
    ],
  },
  foot: {
    "boot|galosh|wellington": [
      [TINT, BOOT],
      [CREAM, "M-13-31h23v7h-23z"],
      [WOOD, SOLE],
    ],
    "shoe|sneaker|trainer": [
      [TINT, SHOE],
      [CREAM, SOLE],
      [LINE, "M5-13l-3 3m9-1l-3 3"],
    ],
    "sabaton|greave": [
      [STEEL, "M-11 1v-30H8v15L28 1z"],
      [LINE, "M-11-20H8M8-14Q2-8 3 1m12-9q-4 4-3 9"],
      [GOLD, disc(-4, -10, 3)],
    ],
    sandal: [
      [CREAM, "M-8-10q-16-2-16-18 14 2 18 12z"],
      ["#f2c9a0", SHOE],
      [TINT, "M-11-15H6v5h-17zM8-12l6 2-5 8H3z"],
      [WOOD, SOLE],
    ],
    board: [
      ["#8df0d0", "M-12 2l4 8 4-8M14 2l4 8 4-8"],
      [CREAM, "M-10-3v-15H6q2 5 8 6t5 9z"],
      [TINT, "M-22-9q4 5 12 5h30q8 0 12-5 0 12-12 12h-30q-12 0-12-12z"],
    ],
    "slipper|sock": [
      [CREAM, "M11-12q-8-18 0-16l4 15q2-18 8-13l-4 15z"],
      ["#ffb3c7", "M-12 1v-12q10 4 17 0 20-8 19 12z"],
      [LINE, "M16-6v1"],
    ],
    "stilt|pogo": [
      [WOOD, "M-14 6v-42h6v28H14L-8 1v5z"],
      [TINT, "M-8-8v-14H6q1 5 7 6t5 8z"],
    ],
    "flipper|fin\\b": [
      [TINT, "M-11 1v-16H6q8 6 28-1l-4 6 6 4-6 3 3 4z"],
      [LINE, "M10-7l16-2M10-3h16"],
    ],
    "spur|spike": [
      [GOLD, "M-17-17l2 5 6 1-4 4 1 6-5-3-5 3 1-6-4-4 6-1z"],
      [WOOD, "M-11 2v-31l10 4 9-4v16q10 5 17 7 0 8-20 6l-8-2v4z"],
      [GOLD, "M-11-12H8v4h-19z"],
    ],
    clog: [
      [GOLD, "M-12 2q-3-10 1-17 8 5 15-2 12 8 23-1Q26 2 8 2z"],
      [RED, disc(9, -6, 3)],
    ],
    "brogue|loafer": [
      [WOOD, SHOE],
      [CREAM, "M12-11q10 2 10 11H9z"],
      [INK, "M-12 2v-3h35v3z"],
      [GOLD, "M0-27l-8 12h5l-2 8 10-12H0z"],
    ],
    "skate|roller": [
      [TINT, "M-11-3v-25H8v13q14 2 14 12z"],
      [LINE, "M3-22h5m-5 5h5"],
      [GOLD, `${disc(-5, 1, 5)}${disc(15, 1, 5)}`],
    ],
  },
  chest: {
    "plate|armou?r|mail|cuirass": [
      [STEEL, VEST],
      [TINT, "M0-12l9 12-9 12-9-12z"],
      [IRON, "M-34-12q0-18 20-16-2 16-20 16zM34-12q0-18-20-16 2 16 20 16z"],
    ],
    "robe|tunic|vest|shirt|coat|jacket|jerkin": [
      [TINT, VEST],
      [LINE, "M0-22v50M6-10v1m0 9v1m0 9v1"],
    ],
  },
  back: {
    "cape|cloak|mantle": [[TINT, "M-20-30h40l18 68q-22 12-44 2-22 10-44-6 22-24 30-64z"]],
    wing: [[CREAM, "M0 0q-20-44-56-44 0 14 10 20-8 8 8 16-2 14 38 8 40 6 38-8 16-8 8-16 10-6 10-20Q20-44 0 0z"]],
  },
  neck: {
    "amulet|necklace|pendant|medal|talisman": [
      [LINE, "M-15-8Q0 22 15-8"],
      [GOLD, disc(0, 12, 9)],
      [TINT, disc(0, 12, 4)],
    ],
    "scarf|collar": [
      [TINT, "M-14 0l-4 24h11L-3 0z"],
      [TINT, "M-20-8q20 8 40 0v9q-20 10-40 0z"],
    ],
  },
  waist: {
    "belt|sash|girdle": [
      [TINT, "M-27-5h54V5h-54z"],
      [GOLD, "M-6-7H8V7H-6z"],
    ],
    "trouser|pant|legging|kilt|skirt": [
      [TINT, "M-25-4h50l3 28H4L0 10l-4 14h-24z"],
      [LINE, "M-25 2h50"],
    ],
  },
  /** Whatever has no place on the body floats beside its owner. */
  air: {
    "gem|crystal|stone|rune|jewel": [
      [TINT, "M-9-12H9l7 9L0 15-16-3z"],
      [LINE, "M-16-3h32M-5-3L0 15 5-3"],
    ],
    "orb|charm|relic|spell": [
      [TINT, disc(0, 0, 13)],
      [CREAM, "M0-9l3 6 6 3-6 3-3 6-3-6-6-3 6-3z"],
    ],
    "potion|flask|elixir|brew": [
      [CREAM, "M-4-12h8v7c18 8 8 20-4 20s-22-12-4-20z"],
      [TINT, "M-12 4h24q2 11-12 11T-12 4z"],
      [WOOD, "M-5-17H5v5H-5z"],
    ],
    "ring\\b|band\\b|brace": [
      [GOLD, disc(0, 5, 11)],
      [CREAM, disc(0, 5, 6)],
      [TINT, "M-5-16H5l4 5-9 8-9-8z"],
    ],
    "\\bpet\\b|cat\\b|owl|dragon|familiar|companion": [
      [TINT, "M-13-15l8 6H5l8-6q10 29-13 29t-13-29z"],
      [LINE, "M-5-1v2M6-1v2M-2 6q3 3 5 0"],
    ],
  },
} satisfies Record<string, Record<string, Drawing>>;

export type Place = keyof typeof WARDROBE;
