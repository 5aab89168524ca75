import { describe, expect, test } from "vitest";
import { describeGame } from "../../src/domain/description.ts";
import { BUILT_IN_GAMES } from "../../src/domain/games/index.ts";
import { sheetFields } from "../../src/formats/sheets/kind.ts";
import { explainProblems } from "../../src/formats/sheets/problems.ts";
import { tournament } from "../../src/index.ts";
import { highCard } from "../support/toy.ts";
import { bytesOf, described, libreOffice, readItems, readPlayers } from "./support.ts";

const read = (file, game = "gear", options?) => readPlayers(bytesOf(file), described(game), options);
const namesIn = (file) => read(file).entries.map(({ name }) => name);

test.each(BUILT_IN_GAMES.map((game) => game.name))("a sheet of %s's own roster reads back as that roster", (game) => {
  const { players } = tournament({ game, rounds: 1 }).request;
  const references = Object.keys(described(game).fields.references ?? {}).filter((field) => field in players[0]);
  const fields = [...new Set([...sheetFields(described(game), "players"), ...references])];
  const lines = [
    fields.map((field) => field.toUpperCase()),
    ...players.map((player) => fields.map((field) => player[field])),
  ];
  const { entries, problems } = read(lines.map((line) => line.join("\t")).join("\n"), game);
  expect(problems).toEqual([]);
  expect(tournament({ game, rounds: 1, players: entries }).request.players).toEqual(players);
});

test("each game takes its own stats, and names the others", () => {
  const file = "Character;Atk;Playouts;Speed (m/s);AI\nAda;8;1 000;1,1;Random";
  expect(read(file).entries).toEqual([{ name: "Ada", attack: 8, defense: 0, bot: "random" }]);
  expect(read(file, "castles").entries).toEqual([{ name: "Ada", playouts: 1000, bot: "random" }]);
  expect(read(file, "castles").notes[1]).toBe(
    'Numeric columns left unused: "Atk" and "Speed (m/s)". The game has only playouts.',
  );
  expect(read(file, "soccer").columns).toEqual({ name: 0, speed: 3, bot: 4 });
});

test("a workbook's players are found beside its items", () => {
  expect(read(libreOffice).entries).toEqual([
    { name: "Ada", attack: 8, defense: 6, bot: "classic" },
    { name: "Bo", attack: 4, defense: 7, bot: "random" },
  ]);
});

test("bad cells are named in the game's own terms", () => {
  expect(explainProblems(read("name,bot,playouts\nA,mtcs,10\nB,mcts,2.5", "castles"))).toEqual([
    expect.stringMatching(/^Row 2, column B \("bot"\): Unknown bot "mtcs". Did you mean "mcts"/),
    expect.stringMatching(/^Row 3, column C \("playouts"\): Expected a whole number/),
  ]);
});

describe("what is a player", () => {
  test("a name alone is", () => {
    expect(namesIn("Our heroes\nName\nAda\nBo")).toEqual(["Ada", "Bo"]);
    expect(namesIn("name,attack\nAda,1\nBo\nAverage,3")).toEqual(["Ada", "Bo", "Average"]);
  });

  test("one known header is enough, also under a title", () => {
    expect(namesIn("Version,2\nName,Home\nAda,Kent")).toEqual(["Ada"]);
  });

  test("a total or a remark is not", () => {
    expect(namesIn("name,attack\nAda,1\nTotal,1\n\nExported today")).toEqual(["Ada"]);
    expect(explainProblems(read("name,attack\nAda,1\nBo,2\n,3"))).toEqual([
      'Row 4, column A ("name"): The name is missing.',
    ]);
  });

  test("a sheet without a header is refused", () => {
    expect(explainProblems(read("Ada,8,6\nBo,4,7"))[0]).toContain("There is no name, attack, defense or bot column");
  });
});

test("a first player with no name and the bot power is not the header's second row", () => {
  const { entries } = readPlayers(bytesOf('[{"bot": "power"}, {"name": "Bo"}]'), described("gear"));
  expect(entries.map(({ bot }) => bot)).toEqual(["power", "classic"]);
});

test("any game's items are read by its fields alone", () => {
  const { entries, problems } = readItems(
    bytesOf("Name;POWER;Cost\nAce;1,125;3\nTwo;;1\nKing;7,5;9"),
    describeGame(highCard),
  );
  expect(problems).toEqual([]);
  expect(entries).toEqual([
    { name: "Ace", power: 1.125 },
    { name: "Two", power: 0 },
    { name: "King", power: 7.5 },
  ]);
});
