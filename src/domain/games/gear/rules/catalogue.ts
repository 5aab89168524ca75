/** The built-in items and characters. A request that names none gets these, so they are frozen like the bots. */

export const CLASSIC_SLOTS = {
  head: { capacity: 1, stats: ["defense"] },
  hand: { capacity: 2, stats: ["attack"] },
  foot: { capacity: 2, stats: ["attack", "defense"] },
} as const;

export const CATALOGUE = [
  { name: "Soggy Bonnet", slot: "head", attack: 0, defense: 1 },
  { name: "Suspicious Wig", slot: "head", attack: 0, defense: 2 },
  { name: "Borrowed Colander", slot: "head", attack: 0, defense: 3 },
  { name: "Pompous Turban", slot: "head", attack: 0, defense: 4 },
  { name: "Haunted Visor", slot: "head", attack: 0, defense: 5 },
  { name: "Clanking Helm", slot: "head", attack: 0, defense: 6 },
  { name: "Regal Bucket", slot: "head", attack: 0, defense: 7 },
  { name: "Volcanic Crown", slot: "head", attack: 0, defense: 8 },
  { name: "Limp Leek", slot: "hand", attack: 1, defense: 0 },
  { name: "Ticklish Mitten", slot: "hand", attack: 2, defense: 0 },
  { name: "Stale Baguette", slot: "hand", attack: 3, defense: 0 },
  { name: "Grumpy Umbrella", slot: "hand", attack: 3, defense: 0 },
  { name: "Whispering Dagger", slot: "hand", attack: 4, defense: 0 },
  { name: "Sizzling Skillet", slot: "hand", attack: 5, defense: 0 },
  { name: "Prickly Shield", slot: "hand", attack: 5, defense: 0 },
  { name: "Polite Rapier", slot: "hand", attack: 6, defense: 0 },
  { name: "Furious Ladle", slot: "hand", attack: 7, defense: 0 },
  { name: "Moonlit Halberd", slot: "hand", attack: 8, defense: 0 },
  { name: "Thundering Mallet", slot: "hand", attack: 9, defense: 0 },
  { name: "Scurrying Sandals", slot: "foot", attack: 0, defense: 1 },
  { name: "Happy HoverBoard", slot: "foot", attack: 1, defense: 3 },
  { name: "Squeaky Slippers", slot: "foot", attack: 1, defense: 1 },
  { name: "Gloomy Galoshes", slot: "foot", attack: 0, defense: 5 },
  { name: "Wobbly Stilts", slot: "foot", attack: 3, defense: 0 },
  { name: "Dashing Flippers", slot: "foot", attack: 2, defense: 3 },
  { name: "Jingling Spurs", slot: "foot", attack: 4, defense: 1 },
  { name: "Stubborn Clogs", slot: "foot", attack: 1, defense: 6 },
  { name: "Electric Brogues", slot: "foot", attack: 4, defense: 4 },
  { name: "Reckless Skates", slot: "foot", attack: 7, defense: 1 },
  { name: "Ancient Sabatons", slot: "foot", attack: 2, defense: 7 },
];

export const ROSTER = [
  { name: "Dame Marmalade", attack: 6, defense: 5, bot: "classic" },
  { name: "Baron Tumbleweed", attack: 5, defense: 8, bot: "classic" },
  { name: "Pip the Unready", attack: 7, defense: 7, bot: "random" },
  { name: "Granny Flint", attack: 4, defense: 5, bot: "power" },
  { name: "Sir Reginald Moss", attack: 3, defense: 9, bot: "defensive" },
  { name: "Captain Wasp", attack: 10, defense: 2, bot: "classic" },
];
