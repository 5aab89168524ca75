import fc from "fast-check";
import { playBattle } from "../../src/domain/battle-plan.ts";
import { readBattleRequest } from "../../src/domain/battle-request.ts";
import { soccer } from "../../src/domain/games/soccer/index.ts";
import { LEAST, SOCCER_LIMITS } from "../../src/domain/games/soccer/pitch.ts";
import { contextOf } from "../../src/domain/replay.ts";

export const BOT_NAMES = Object.keys(soccer.bots);

export const play = (request: object) => playBattle(soccer, readBattleRequest(soccer, { seed: "test", ...request }));

export const matchFor = (request: object = {}) => contextOf(readBattleRequest(soccer, { seed: "test", ...request }));

/** Any allowed value, and often the least or the most. */
const upTo = (min: number, max: number) => fc.oneof(fc.integer({ min, max }), fc.constantFrom(min, max));

/** Two bots and a config, from the whole allowed range but for the length of the match. */
export const setups = (longest: number) =>
  upTo(LEAST.ballSpeed, SOCCER_LIMITS.ballSpeed).chain((ballSpeed) => {
    const speed = upTo(LEAST.playerSpeed, Math.min(SOCCER_LIMITS.playerSpeed, ballSpeed - 1));
    const player = fc.record({
      bot: fc.constantFrom(...BOT_NAMES),
      speed: fc.option(speed),
      radius: upTo(LEAST.radius, SOCCER_LIMITS.radius),
    });
    return fc.record({
      players: fc.tuple(player, player),
      config: fc.record({
        pointsToWin: upTo(1, SOCCER_LIMITS.pointsToWin),
        goalWidth: upTo(LEAST.goalWidth, SOCCER_LIMITS.goalWidth),
        ballSpeed: fc.constant(ballSpeed),
        playerSpeed: speed,
        maxTicks: upTo(1, longest),
      }),
    });
  });

/** The kick-off, with the ball, the players or the offense put elsewhere. */
export function position(match, { ball = {}, left = {}, right = {}, offense = null }) {
  const state = soccer.start(match);
  const players = [left, right].map((changes, seat) => ({ ...state.players[seat], ...changes }));
  return { ...state, ball: { ...state.ball, ...ball }, players, offense };
}
