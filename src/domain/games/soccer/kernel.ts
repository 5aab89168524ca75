import type { Kernel, TournamentSetup } from "../../core/game.ts";
import { Purpose, Stream } from "../../core/random.ts";
import { verdictOf } from "../../core/scoresheet.ts";
import { BOTS, type Tactic } from "./bots.ts";
import { lastTick } from "./pitch.ts";
import { Play } from "./play.ts";
import { ENDINGS, playTick, startOver, winnerOf } from "./rules.ts";
import type { SoccerTypes } from "./schema.ts";

const BOTH_SEATS = 0b11;
const WON = ENDINGS.indexOf("points");
const TIMED_OUT = verdictOf(BOTH_SEATS, ENDINGS.indexOf("timeout"));

/** Plays every match on one `Play` and one stream, where the rules would make new ones for each tick. */
export function kernel({ key, config, entrants }: TournamentSetup<SoccerTypes>): Kernel {
  const tactics = entrants.map(({ bot }) => BOTS[bot as keyof typeof BOTS]);
  const play = new Play(config);
  const [left, right] = play.players;
  const stream = new Stream();
  const end = lastTick(config);

  function playOut(leftTactic: Tactic, rightTactic: Tactic): number {
    for (let tick = 0, leftDue = 0, rightDue = 0; tick < end; tick++) {
      // Both decide before either turns.
      let leftMove = left.heading;
      if (tick === leftDue) {
        leftMove = leftTactic.think(play, 0, stream.open(Purpose.bot, tick));
        leftDue += leftTactic.ticks;
      }
      if (tick === rightDue) {
        right.heading = rightTactic.think(play, 1, stream.open(Purpose.bot + 1, tick));
        rightDue += rightTactic.ticks;
      }
      left.heading = leftMove;
      playTick(play, stream.open(Purpose.play, tick));
      const winner = winnerOf(config, play);
      if (winner !== null) return verdictOf(1 << winner, WON);
    }
    return TIMED_OUT;
  }

  return {
    play(firstRound, rounds, seatings, sheet) {
      for (let round = 0, battle = 0; round < rounds; round++) {
        stream.enter(key, firstRound + round);
        for (let at = 0; at < seatings.length; at += 2, battle++) {
          startOver(play, entrants[seatings[at]], entrants[seatings[at + 1]]);
          sheet.verdicts[battle] = playOut(tactics[seatings[at]], tactics[seatings[at + 1]]);
          sheet.lengths[battle] = play.tick;
          sheet.margins[battle] = 100 * (left.goals - right.goals);
        }
      }
    },
  };
}
