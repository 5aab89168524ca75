/** The commands and their flags. Each command's code is loaded when it runs. */
import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import type { Games } from "../domain/core/game.ts";
import { DEFAULT_WORK_BUDGET, LIMITS } from "../domain/core/limits.ts";
import { listsOf } from "../domain/core/lists.ts";
import { formatNumber } from "../domain/core/text.ts";
import {
  amounts,
  assignments,
  conditions,
  names,
  origins,
  path,
  paths,
  remote,
  repeated,
  rounds,
  seating,
  sides,
  sweep,
  wholeNumber,
} from "./flags.ts";
import { chooseGame, type GameChoice } from "./games.ts";

const MAX_THREADS = 256;
const MAX_LEVEL = 9999;
const LAST_PORT = 65_535;

const EPILOGUE = `
Examples:
  evenmatch init heroes.csv weapons.csv
  evenmatch battle --seed demo
  evenmatch tournament --items items.csv --rounds 1e6 --html report.html
  evenmatch tournament --game ./nim.ts
  evenmatch tune request.json --save tuned.json
  evenmatch builds request.json --cost price --budget 500,1000
  evenmatch play castles --seats 3

Exit codes: 0 fine, 1 outside a band, 2 bad input, 3 undecided, 4 any other failure.`;

const AIMING = `
Repeat a list's flag or --sheet to join their rows.
--column, --where, --sheet and --encoding apply to every sheet. To aim one,
start its value with a file's name or a list's and a colon, as in
--sheet items:Gear --column weapons.csv:name=Title.`;

function takingRequest(root: Command, name: string, description: string): Command {
  return root
    .command(name)
    .description(description)
    .argument("[file]", "a request document, or - for standard input; flags override it", path)
    .optionsGroup("Request:")
    .option("--game <name>", "the game to play, or the .ts, .js or .mjs file of your own")
    .option("--seed <seed>", "decides all chance; drawn at random when missing")
    .option("--set <path=value>", "set any cell, or any field of the request", assignments("items.Sword.atk=6"));
}

/** Gives the command a flag for each list that any game has, and gathers their values under `name`, by list. */
function takingLists(command: Command, games: Games, name: string, flagOf: (list: string) => Option): Command {
  const lists = new Set(games.flatMap(({ fields }) => listsOf(fields).map((list) => list.name)));
  const flags = [...lists].map((list) => [list, flagOf(list).argParser(paths)] as const);
  for (const [, flag] of flags) command.addOption(flag);
  return command.hook("preAction", () => {
    const given = flags
      .map(([list, flag]) => [list, command.getOptionValue(flag.attributeName())])
      .filter(([, files]) => files);
    if (given.length > 0) command.setOptionValue(name, Object.fromEntries(given));
  });
}

function takingSheets(command: Command, games: Games): Command {
  command.optionsGroup("Sheets (CSV, TSV, xlsx, JSON, YAML, or a folder of records):");
  const read = (list: string): Option => new Option(`--${list} <sheet>`, `read the ${list} from a sheet`);
  return takingLists(command, games, "sheets", read)
    .option("--column <field=header>", "the column to use for a field", assignments("name=Title"))
    .option("--where <header=value>", "keep only the rows that match; also != < <= > >=", conditions)
    .option("--sheet <tab>", "the workbook's tab", repeated)
    .option("--encoding <name>", "the text's encoding, such as shift_jis, if it is guessed wrongly", repeated)
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, where 1,250 could be either").choices(["point", "comma"]),
    )
    .option("--skip-bad-rows", "leave out the rows that cannot be read, with a note")
    .option("--infer-slots", "take the slots from the items' sheet")
    .optionsGroup("Output:")
    .option("--json", "print the result document")
    .addHelpText("after", AIMING);
}

function withExports(command: Command): Command {
  return command
    .option("--csv <folder>", "write the tables as CSV files", path)
    .option("--html <file>", "write the report as one file", path)
    .option("--markdown <file>", "write a short report for a pull request", path);
}

type Run = (games: Games, file: string | undefined, flags: GameChoice) => Promise<void>;

/** Runs a command with the game that `--game` may load. */
function withGame(builtIn: Games, load: () => Promise<Run>) {
  return async (file: string | undefined, flags: GameChoice): Promise<void> => {
    const [command, [games, choice]] = await Promise.all([load(), chooseGame(builtIn, flags.game)]);
    return command(games, file, { ...flags, ...choice });
  };
}

function addInit(root: Command, games: Games): void {
  const command = root
    .command("init")
    .description("start a duel or a party from sheets, or a party from an RPG Maker project")
    .argument("[files...]", "sheets of items, heroes and monsters, or a folder", paths)
    .option("--side <file:side>", "what a table holds: players, opponents, items or none", sides)
    .option("--level <n>", "RPG Maker: the heroes' level; by default their own", wholeNumber(1, MAX_LEVEL))
    .option("--party <actor>", "RPG Maker: a hero, by name or number; by default the starting party", repeated)
    .option("--trust <plugin>", "RPG Maker: a plugin that leaves battles alone", repeated);
  takingSheets(command, games)
    .option("--save <file>", "where to write the request; by default duel.json or party.json", path)
    .action(async (files, flags) => (await import("./commands/init.ts")).init(games, files ?? [], flags));
}

/** The flags of every command that runs a plan. */
function running(command: Command): Command {
  return command
    .optionsGroup("Running:")
    .option("--threads <n>", "threads to play on; by default all cores for a long run", wholeNumber(1, MAX_THREADS))
    .option("--checkpoint <file>", "save the run as it goes, and resume it from there", path)
    .addOption(
      new Option("--remote <url>", "run it as a job on a deployment, with the token in EVENMATCH_TOKEN")
        .argParser(remote)
        .conflicts(["threads", "checkpoint"]),
    );
}

function searching(command: Command): Command {
  return running(command).option(
    "--work-budget <n>",
    `the most work to do, in classic gear battles; by default ${formatNumber(DEFAULT_WORK_BUDGET)}, or more for a costly game`,
    wholeNumber(1, LIMITS.battles),
  );
}

function addBattle(root: Command, games: Games): void {
  const command = takingRequest(root, "battle", "play one battle and tell it")
    .option("--round <n>", "which of the seed's deals to play", wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option("--seating <entrants>", "replay a battle of a tournament request, with these entrants by seat", seating);
  takingSheets(command, games).action(withGame(games, async () => (await import("./commands/battle.ts")).battle));
}

function addTournament(root: Command, games: Games): void {
  const command = takingRequest(root, "tournament", "play many battles and report on the balance")
    .option("--rounds <n>", 'deals to play in every seating, such as 1e6, or "exact"', rounds)
    .option("--effects", "measure what each item is worth to its holder")
    .option("--group-by <columns>", "judge each item against those that share these, such as slot,tier", names)
    .option("--cost <column>", "judge each item against its price, which is in this column")
    .option("--weights", "measure what one step of each stat is worth")
    .option("--measure <name>", "judge effects and weights by score, margin, length or a metric")
    .option("--sweep <field=values>", "play again for each value, such as level=1,5,10", sweep)
    .option("--ladder", "play with rising strength, to see whether skill matters")
    .option("--moves", "count which moves are chosen, and how their choosers do")
    .option("--drama", "follow the lead: its changes, comebacks and how early it settles")
    .option("--baseline <sheet>", "an older version of the sheet, to show what has changed since", paths);
  running(withExports(takingSheets(command, games))).action(
    withGame(games, async () => (await import("./commands/tournament.ts")).tournament),
  );
}

function addTune(root: Command, games: Games): void {
  const command = takingRequest(root, "tune", "find a small change that meets the request's bands").option(
    "--rounds <n>",
    'deals for the tuned request to play, such as 1e6, or "exact"',
    rounds,
  );
  withExports(takingSheets(command, games)).option("--save <file>", "write the tuned request, ready to run", path);
  const written = (list: string): Option =>
    new Option(`--write-${list} <file>`, `write the sheet of ${list}, with only the edited cells changed`);
  takingLists(command, games, "writes", written);
  command.option(
    "--write-project <folder>",
    "make the edits in the RPG Maker project that the request came from",
    path,
  );
  searching(command).action(withGame(games, async () => (await import("./commands/tune.ts")).tune));
}

function addBuilds(root: Command, games: Games): void {
  const command = takingRequest(root, "builds", "find the best gear and line-ups, and broken combinations")
    .option("--vary <parts>", "gear, units, or a player's field that has choices; by default gear", names)
    .option("--cost <column>", "the column of prices")
    .option("--budget <amounts>", "the most that a build may cost, such as 500,1000", amounts)
    .option("--from <names>", "the ids or names that may be chosen", names)
    .option("--size <n>", "how many units; by default as many as the team has", wholeNumber(1, LIMITS.entrants))
    .option("--repeats", "let a unit be taken twice")
    .option("--measure <name>", "rank the builds that win by margin, length or a metric");
  searching(withExports(takingSheets(command, games))).action(
    withGame(games, async () => (await import("./commands/builds.ts")).builds),
  );
}

function addPlay(root: Command, games: Games): void {
  root
    .command("play")
    .description("serve the playground and the API on this machine")
    .argument("[game]", "the game whose address to print, or the .ts, .js or .mjs file of your own")
    .option("--port <n>", "by default 8787, or any free port if that is taken", wholeNumber(0, LAST_PORT))
    .option("--allow-origin <url>", "let this site's pages use the server, as those on this machine may", origins)
    .option("--seats <n>", "how many play", wholeNumber(1, LIMITS.entrants))
    .option("--knight <file>", "castles: a .m mesh for the knights", path)
    .option("--castle <file>", "castles: a .m mesh for the castles", path)
    .option("--texture <file>", "castles: an image for the board", path)
    .action(async (game, flags) => (await import("./commands/play.ts")).play(games, game, flags));
}

function addCheck(root: Command, games: Games): void {
  root
    .command("check")
    .description("test a game of your own, and say what to fix")
    .argument("<game>", "the .ts, .js or .mjs file that exports it", path)
    .action(async (game) => (await import("./commands/check.ts")).check(games, game));
}

export function program(games: Games): Command {
  const root = new Command("evenmatch")
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", EPILOGUE)
    .exitOverride();
  for (const add of [addInit, addBattle, addTournament, addTune, addBuilds, addPlay, addCheck]) add(root, games);
  return root;
}
