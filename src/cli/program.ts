/** The commands and their flags. Each command's code is loaded when it runs. */
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { LIMITS } from "../domain/limits.ts";
import { wholeNumber } from "./flags.ts";

const MOST_THREADS = 256;

function takingRequest(command: Command): Command {
  return command
    .argument("[file]", "a request document, or - for standard input; flags override it")
    .option("--game <name>", "the game to play")
    .option("--seed <seed>", "decides all chance; drawn at random when missing");
}

export function program(): Command {
  const root = new Command("evenmatch").description(manifest.description).version(manifest.version).exitOverride();

  takingRequest(root.command("battle").description("play one battle and tell it"))
    .option("--round <n>", "which of the seed's deals to play", wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option("--json", "print the result document")
    .action(async (file, flags) => (await import("./commands/battle.ts")).battle(file, flags));

  takingRequest(root.command("tournament").description("play many battles and report on the balance"))
    .option("--rounds <n>", "deals to play, each in every seating", wholeNumber(1, LIMITS.battles))
    .option("--threads <n>", "threads to play on; all cores for a long run", wholeNumber(1, MOST_THREADS))
    .option("--json", "print the result document")
    .action(async (file, flags) => (await import("./commands/tournament.ts")).tournament(file, flags));

  return root;
}
