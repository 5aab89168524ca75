/** The choices that dress the 3D board. */

export interface Finish {
  readonly colour: string;
  readonly highlight: string;
  readonly shininess: number;
  /** Pieces of it are glazed all over in their owner's colour. */
  readonly glazed?: boolean;
}

export const MATERIALS = {
  Walnut: { colour: "#b98258", highlight: "#2b241c", shininess: 40 },
  Sandstone: { colour: "#f1e2c0", highlight: "#0c0c0c", shininess: 8 },
  Porcelain: { colour: "#f7f5f0", highlight: "#6a6a6a", shininess: 70, glazed: true },
  Slate: { colour: "#66707e", highlight: "#25282c", shininess: 14 },
  Jade: { colour: "#62b08a", highlight: "#5d7a6b", shininess: 55 },
  Ruby: { colour: "#b3263e", highlight: "#c08a8a", shininess: 90 },
  Gold: { colour: "#dba62e", highlight: "#ffe08a", shininess: 24 },
  Silver: { colour: "#aab1bb", highlight: "#e8e8e8", shininess: 30 },
  Obsidian: { colour: "#2b2736", highlight: "#8c88a0", shininess: 110 },
  FlatWhite: { colour: "#ffffff", highlight: "#000000", shininess: 1 },
} satisfies Record<string, Finish>;

export type MaterialName = keyof typeof MATERIALS;

export type Surface = "board" | "tiles" | "pieces";

export interface Looks extends Readonly<Record<Surface, MaterialName>> {
  readonly textured: boolean;
}

export const DEFAULT_LOOKS: Looks = { board: "Walnut", tiles: "Sandstone", pieces: "Porcelain", textured: true };

/** What users may replace with files of their own. */
export const ASSETS = ["knight", "castle", "texture"] as const;

export type Asset = (typeof ASSETS)[number];

/** An address or a picked file. `undefined` is the default. */
export type Source = string | File | undefined;

/** What dragging and the arrow keys move. */
export type Mode = "camera" | "light";
