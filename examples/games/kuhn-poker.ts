import { defineGame } from "evenmatch";

const CARDS = ["jack", "queen", "king"];
const KING = 2;

/** Each player antes a chip and gets one of three cards. To pass after a bet is to fold, and to bet after one is to call. */
export default defineGame({
  name: "kuhn-poker",
  endings: ["showdown", "fold"],
  start: ({ random }) => ({ cards: random.shuffle([0, 1, 2]).slice(0, 2), bets: [] as string[] }),
  legal: () => ["pass", "bet"],
  step: ({ cards, bets }, move) => ({ cards, bets: [...bets, move] }),
  outcome({ cards, bets }, { seat }) {
    const [before, last] = bets.slice(-2);
    if (last === undefined || (before === "pass" && last === "bet")) return null;
    const isFold = before === "bet" && last === "pass";
    const winner = isFold ? 1 - seat : cards.indexOf(Math.max(...cards));
    const stake = last === "bet" ? 2 : 1;
    const chips = cards.map((_, each) => (each === winner ? stake : -stake));
    return { winner, scores: chips, reason: isFold ? "fold" : "showdown", metrics: { chips } };
  },
  // A seat knows its own card. For all it can tell, the other holds either of the two that are left.
  resample({ cards, bets }, { seat, random }) {
    const other = random.pick([0, 1, 2].filter((card) => card !== cards[seat]));
    return { cards: cards.map((card, each) => (each === seat ? card : other)), bets };
  },
  bots: {
    honest: ({ cards }, _legal, { seat }) => (cards[seat] === KING ? "bet" : "pass"),
  },
  narrate: ({ cards }, move, { players, seat }) => `${players[seat].name}, with the ${CARDS[cards[seat]]}: ${move}.`,
});
