import { ActivePlayers, INVALID_MOVE, PlayerView } from "boardgame.io/core";
import { PluginPlayer } from "boardgame.io/plugins";
import { expect, test, vi } from "vitest";
import { fromBoardgameIO } from "../../src/boardgame-io.ts";
import { errorsFrom, labOf } from "./support.ts";

const FACES = [1, 2, 3, 4, 5, 6];
const guesses = () => FACES.map((face) => ({ move: "guess", args: [face] }));
const verdict = (isRight) => ({ winner: isRight ? "0" : "1" });
const SEARCH = { rounds: 150, players: [{ bot: "mcts", playouts: 8 }] };

/** All bid once in a stage. Then each in turn rolls twice, or passes by an event. The highest total wins. */
const AUCTION = {
  name: "auction",
  minPlayers: 2,
  maxPlayers: 3,
  plugins: [PluginPlayer({ setup: () => ({ rolls: 0 }) })],
  setup: ({ ctx }, setupData) => ({ totals: Array(ctx.numPlayers).fill(setupData?.purse ?? 0), bids: 0, turns: 0 }),
  phases: {
    bidding: {
      start: true,
      next: "rolling",
      endIf: ({ G, ctx }) => G.bids === ctx.numPlayers,
      turn: {
        activePlayers: { all: "bid", maxMoves: 1 },
        stages: {
          bid: {
            moves: {
              bid({ G, playerID }, amount) {
                G.totals[playerID] += amount;
                G.bids++;
              },
            },
          },
        },
      },
    },
    rolling: {
      turn: { maxMoves: 2, onEnd: ({ G }) => void G.turns++ },
      moves: {
        roll({ G, playerID, random, player }) {
          G.totals[playerID] += random.D6();
          player.set({ rolls: player.get().rolls + 1 });
        },
      },
    },
  },
  endIf: ({ G, ctx }) => (G.turns === ctx.numPlayers ? { totals: G.totals } : undefined),
};

const auction = labOf(
  fromBoardgameIO(AUCTION, {
    options: { purse: 0 },
    enumerate: (_, { phase }) =>
      phase === "bidding"
        ? [
            { move: "bid", args: [0] },
            { move: "bid", args: [50] },
          ]
        : [{ move: "roll" }, { event: "endTurn" }],
    outcome: ({ totals }) => ({
      winner: totals.flatMap((total, seat) => (total === Math.max(...totals) ? seat : [])),
      scores: totals,
    }),
  }),
);

test("phases, stages, turns of several moves, events, plugins and options all play", () => {
  const bid = (amount) => ({ move: "bid", args: [amount] });
  const [roll, pass] = [{ move: "roll" }, { event: "endTurn" }];
  const { transcript, state, outcome } = auction.battle({
    players: ["A", "B", "C"].map((name) => ({ name, bot: null })),
    config: { purse: 100 },
    moves: [bid(0), bid(0), bid(50), roll, roll, pass, pass],
  });
  expect(transcript).toEqual([
    "A: bid(0)",
    "B: bid(0)",
    "C: bid(50)",
    "B: roll()",
    "B: roll()",
    "C: endTurn()",
    "A: endTurn()",
    "C wins.",
  ]);
  expect(outcome.scores).toEqual([100, expect.toSatisfy((total) => total >= 102 && total <= 112), 150]);
  expect(state.plugins.player.players[1]).toEqual({ rolls: 2 });
});

test("a search leaves the real game as it was, and wins it", { tags: "slow" }, () => {
  const { standings } = auction.tournament({ rounds: 8, players: [{ name: "Search", bot: "mcts", playouts: 20 }, {}] });
  expect(standings[0].name).toBe("Search");
});

test("players who stay active take turns", () => {
  const race = {
    setup: () => ({ taps: 0 }),
    turn: { activePlayers: ActivePlayers.ALL },
    moves: { tap: ({ G, playerID, events }) => void (++G.taps === 4 && events.endGame({ winner: playerID })) },
    ai: { enumerate: () => [{ move: "tap" }] },
  };
  expect(labOf(fromBoardgameIO(race)).battle().outcome.winner).toBe(1);
});

test("a search does not see the dice to come", { tags: "slow" }, () => {
  const dice = { moves: { guess: ({ random, events }, face) => events.endGame(verdict(face === random.D6())) } };
  const { seats } = labOf(fromBoardgameIO(dice, { enumerate: guesses })).tournament(SEARCH);
  expect(errorsFrom(1 / 6, seats[0].score.estimate, SEARCH.rounds)).toBeLessThan(3);
});

test("with a playerView, mcts is refused until there is a resample, and then cannot see the secret", {
  tags: "slow",
}, () => {
  const hidden = {
    setup: ({ random }) => ({ secret: random.D6() }),
    playerView: PlayerView.STRIP_SECRETS,
    moves: { guess: ({ G, events }, face) => events.endGame(verdict(face === G.secret)) },
    ai: { enumerate: guesses },
  };
  expect(() => labOf(fromBoardgameIO(hidden)).tournament(SEARCH)).toThrow(
    "/players/0/bot: The game has a `playerView`",
  );
  const resample = (_, { random }) => ({ secret: random.int(1, 6) });
  const { seats } = labOf(fromBoardgameIO(hidden, { resample })).tournament(SEARCH);
  expect(errorsFrom(1 / 6, seats[0].score.estimate, SEARCH.rounds)).toBeLessThan(3);
});

test("mcts needs a resample where setup draws chance", () => {
  const source = {
    setup: ({ random }) => ({ face: random.D6() }),
    moves: { guess: ({ G, events }, face) => events.endGame(verdict(face === G.face)) },
    ai: { enumerate: guesses },
  };
  expect(() => labOf(fromBoardgameIO(source)).tournament(SEARCH)).toThrow("The game's `setup` draws chance");
  const { seats } = labOf(fromBoardgameIO(source, { resample: (G) => G })).tournament({ ...SEARCH, rounds: 5 });
  expect(seats[0].score.estimate).toBe(1);
});

test.each([
  ["from the start", 3],
  ["from the first move", null],
])("no resample unlocks mcts where a plugin has a secret %s", (_, card) => {
  const hand = {
    name: "hand",
    setup: () => ({ card }),
    flush: ({ ctx, data }) => (ctx.numMoves > 0 || ctx.turn > 1 ? { card: 3 } : data),
    playerView: () => ({ card: null }),
  };
  const source = { plugins: [hand], moves: { guess() {} }, ai: { enumerate: guesses } };
  const lab = labOf(fromBoardgameIO(source, { resample: (G) => G, maxSteps: 3 }));
  expect(() => lab.tournament({ ...SEARCH, rounds: 1 })).toThrow("hides data that `resample` cannot reach");
});

test("it says what a game lacks", () => {
  const playing = (guess) => () => labOf(fromBoardgameIO({ moves: { guess } }, { enumerate: guesses })).battle();
  expect(() => fromBoardgameIO({})).toThrow("Give fromBoardgameIO an `enumerate`");
  expect(playing(({ events }) => events.endGame("checkmate"))).toThrow(/"checkmate".* an `outcome`/);
  const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
  expect(playing(() => INVALID_MOVE)).toThrow(/`enumerate` listed .*guess.* refused it/);
  quiet.mockRestore();
});

test.each(["enumerate", "resample"])("an async %s that throws is refused, with no stray rejection", (option) => {
  const given = { enumerate: guesses, maxSteps: 2, [option]: () => Promise.reject(new Error("late")) };
  const lab = labOf(fromBoardgameIO({ moves: { guess() {} } }, given));
  expect(() => lab.battle({ players: [{ bot: "mcts", playouts: 2 }, {}] })).toThrow(`\`${option}\` gave a promise`);
});

test("an interrupt with `revert`, whose answer moves on with `setStage`, changes nothing that it was given", () => {
  const stages = {
    act: {
      moves: {
        attack({ G, events }) {
          G.attacks++;
          events.setActivePlayers({ others: "defend", revert: true });
        },
      },
    },
    defend: { moves: { block: ({ events }) => void events.setStage("discard") } },
    discard: { moves: { drop: ({ events }) => void events.endStage() } },
  };
  const interrupt = {
    setup: () => ({ attacks: 0 }),
    turn: { activePlayers: { currentPlayer: "act" }, stages },
    endIf: ({ G }) => (G.attacks === 3 ? verdict(true) : undefined),
    ai: { enumerate: (_, ctx, id) => Object.keys(stages[ctx.activePlayers[id]].moves).map((move) => ({ move })) },
  };
  expect(labOf(fromBoardgameIO(interrupt)).tournament({ rounds: 3 }).seats[0].wins).toBe(6);
});

test("a plugin that makes ids with Math.random plays the same from one seed", () => {
  const ids = {
    name: "ids",
    setup: () => ({ id: Math.random() }),
    flush: () => ({ id: Math.random(), at: Date.now() }),
  };
  const source = { plugins: [ids], moves: { guess() {} }, ai: { enumerate: guesses } };
  const lab = labOf(fromBoardgameIO(source, { maxSteps: 2 }));
  expect(lab.battle().state).toEqual(lab.battle().state);
  expect(lab.battle().state.plugins).not.toEqual(lab.battle({ round: 1 }).state.plugins);
});

test("`setup` sees the players and the items, and `evaluate`, `bots` and `moveName` see `G`", () => {
  const draft = {
    setup: (_, { players, items }) => ({
      totals: players.map(({ bonus }) => bonus),
      worths: items.map(({ worth }) => worth),
    }),
    turn: { maxMoves: 1 },
    moves: {
      take({ G, playerID }, card) {
        G.totals[playerID] += G.worths[card];
      },
    },
    endIf: ({ G, ctx }) => (ctx.turn > 2 ? verdict(G.totals[0] > G.totals[1]) : undefined),
  };
  const lab = labOf(
    fromBoardgameIO(draft, {
      player: { bonus: 0 },
      items: { fields: { worth: 0 }, defaults: [{ name: "Tin" }, { name: "Gold", worth: 5 }] },
      enumerate: (G) => G.worths.map((_, card) => ({ move: "take", args: [card] })),
      evaluate: (G, { seat }) => G.totals[seat],
      moveName: ({ args }, { config }) => config.items[args[0]].name,
      bots: { modest: (G, legal) => legal[G.worths.indexOf(0)] },
    }),
  );
  const players = [
    { name: "Elves", bot: "modest", bonus: 6 },
    { name: "Orcs", bot: "greedy" },
  ];
  const { standings, moves } = lab.tournament({ rounds: 4, players, moves: true });
  expect(standings[0]).toMatchObject({ name: "Elves", losses: 0 });
  expect(moves.kinds.map(({ name, chosen }) => [name, chosen])).toEqual([
    ["Tin", 4],
    ["Gold", 4],
  ]);
});

test.each([
  [{ maxPlayers: 1 }, [1]],
  [{ minPlayers: 1, maxPlayers: 3 }, [2, 3, 1]],
  [{ minPlayers: 5, maxPlayers: 10 }, [5, 6, 7, 8]],
  [{}, [2]],
])("a game of %j seats %j", (limits, seats) => {
  expect(fromBoardgameIO(limits, { enumerate: guesses }).seats).toEqual(seats);
});

test("no legal move tells the phase, the stage, the last moves and the state", () => {
  const stuck = {
    setup: () => ({ purse: 7 }),
    phases: {
      buy: { start: true, turn: { stages: { pay: {} } }, moves: { shop: ({ events }) => void events.setStage("pay") } },
    },
    ai: { enumerate: (_, { activePlayers }) => (activePlayers ? [] : [{ move: "shop", args: [3] }]) },
  };
  expect(() => labOf(fromBoardgameIO(stuck)).battle()).toThrow(
    /phase is "buy" and the stage is "pay". The last moves were shop\(3\) by player 0.*"purse":7/,
  );
});
