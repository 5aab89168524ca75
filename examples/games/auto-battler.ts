import { defineGame } from "evenmatch";

/** Each side is dealt a line of units. The two front units trade blows until one line is gone. */
export default defineGame({
  name: "auto-battler",
  options: {
    armySize: { default: 3, min: 1, max: 5, integer: true },
    critChance: { default: 0.1, min: 0, max: 1, step: 0.05, about: "The chance that a blow does double damage." },
  },
  items: {
    fields: {
      attack: { default: 1, min: 1, max: 99, integer: true },
      health: { default: 1, min: 1, max: 999, integer: true },
      armor: { default: 0, min: 0, max: 99, integer: true, about: "Taken off each blow, which still does at least 1." },
    },
    defaults: [
      { name: "Militia", attack: 6, health: 24 },
      { name: "Archer", attack: 8, health: 17 },
      { name: "Shieldbearer", attack: 5, health: 21, armor: 2 },
      { name: "Wolf", attack: 7, health: 20 },
      { name: "Pikeman", attack: 6, health: 20, armor: 1 },
      { name: "Monk", attack: 5, health: 29 },
    ],
  },
  play({ config, players, random, log }) {
    const { items, armySize, critChance } = config;
    const armies = players.map(() => random.shuffle(items).slice(0, armySize));
    const used = armies.map((army) => army.map((unit) => items.indexOf(unit)));
    const lines = armies.map((army) => army.map((unit) => ({ unit, health: unit.health })));

    let clashes = 0;
    for (; lines.every((line) => line.length > 0); clashes++) {
      const fronts = lines.map((line) => line[0]);
      fronts.forEach((target, seat) => {
        const blow = fronts[1 - seat].unit.attack * (random.chance(critChance) ? 2 : 1);
        target.health -= Math.max(1, blow - target.unit.armor);
        if (target.health > 0) return;
        lines[seat].shift();
        log(`${players[seat].name}'s ${target.unit.name} falls to the ${fronts[1 - seat].unit.name}.`);
      });
    }

    const scores = lines.map((line) => line.reduce((sum, { health }) => sum + health, 0));
    const winner = scores[0] === scores[1] ? null : scores.indexOf(Math.max(...scores));
    return { winner, scores, used, metrics: { clashes, survivors: lines.map((line) => line.length) } };
  },
});
