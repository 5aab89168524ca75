import { highCard } from "../../support/toy.ts";

/** Rounds in which `crashing` throws. */
export const BAD_ROUNDS = [7, 13, 25, 38];

export const FAULTY_GAMES = [
  {
    ...highCard,
    name: "crashing",
    start(context) {
      if (BAD_ROUNDS.includes(context.round)) throw new RangeError("The deck is empty.");
      return highCard.start(context);
    },
  },
  {
    ...highCard,
    name: "unreportable",
    remedies() {
      throw new Error("No remedy.");
    },
  },
];
