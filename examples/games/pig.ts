import { defineGame } from "evenmatch";

/** Roll a die as often as you dare. A 1 loses the turn's points, and holding banks them. */
export default defineGame({
  name: "pig",
  options: {
    goal: { default: 100, min: 1, max: 1000, integer: true },
    headStart: { default: 0, min: 0, max: 50, integer: true, about: "The points that the second player starts with." },
  },
  player: { holdAt: { default: 20, min: 1, max: 100, integer: true, about: "Holds once a turn is worth this much." } },
  play({ config, players, random }) {
    const scores = [0, config.headStart];
    for (let turn = 0; ; turn++) {
      const seat = turn % 2;
      const enough = Math.min(players[seat].holdAt, config.goal - scores[seat]);
      let points = 0;
      while (points < enough) {
        const die = random.int(1, 6);
        points = die === 1 ? 0 : points + die;
        if (die === 1) break;
      }
      scores[seat] += points;
      if (scores[seat] >= config.goal) return { winner: seat, scores, metrics: { turns: turn + 1 } };
    }
  },
});
