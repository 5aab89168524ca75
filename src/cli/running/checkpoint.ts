/** A run saved as it goes: its request, the tally of its first rounds, and a checksum. */
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import * as v from "valibot";
import { InputError } from "../../domain/core/errors.ts";
import type { Games } from "../../domain/core/game.ts";
import { isObject } from "../../domain/core/schema.ts";
import { EMPTY_TALLY, type Tally } from "../../domain/core/tally.ts";
import { formatList, quoted } from "../../domain/core/text.ts";
import { type Plan, planTournament, resumePlan } from "../../domain/tournament-plan.ts";
import { decodeTally, encodeTally } from "../../formats/tally.ts";
import { causeOf, hasCode, UsageError } from "../failure.ts";
import { replaceFile } from "../files/replace.ts";

const FORMAT = "evenmatch-checkpoint";
const VERSION = 1;

const headSchema = v.looseObject({ format: v.literal(FORMAT), version: v.number() });

export interface Run {
  readonly plan: Plan;
  readonly tally: Tally;
  /** The hash of a user's game, which tells of an edit to its rules that no `revision` does. */
  readonly module?: string;
}

/** What the checksum covers. */
type Contents = Readonly<Record<"request" | "tally" | "module", unknown>>;

function checksum({ request, tally, module }: Contents): string {
  return createHash("sha256").update(JSON.stringify({ request, tally, module })).digest("hex");
}

function refusal(path: string, cause: string): UsageError {
  return new UsageError(`--checkpoint: ${path} ${cause} It is left as it was. Name another file to start afresh.`);
}

function readText(path: string): string | null {
  try {
    // Saving replaces the file, which must not happen to a device or a pipe.
    if (!statSync(path).isFile()) throw new Error("it is not an ordinary file");
    return readFileSync(path, "utf8");
  } catch (error) {
    if (hasCode(error, "ENOENT")) return null;
    throw new UsageError(`--checkpoint: Cannot read ${path}: ${causeOf(error)}.`);
  }
}

function read(path: string): Contents | null {
  const text = readText(path);
  if (text === null) return null;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), headSchema), text);
  if (!parsed.success) throw refusal(path, "is damaged, or is not a checkpoint.");
  const { version, request, tally, module, sha256 } = parsed.output;
  if (version !== VERSION) throw refusal(path, `is in format version ${version}, and needs a newer Evenmatch.`);
  if (sha256 !== checksum({ request, tally, module })) throw refusal(path, "is damaged: its checksum does not match.");
  return { request, tally, module };
}

function storedRun(games: Games, path: string, { request, tally }: Contents): Run {
  try {
    return { plan: resumePlan(games, request), tally: decodeTally(tally, "/tally") };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw refusal(path, `holds a run that cannot go on here. ${error.message}`);
  }
}

function differingFields(one: object, other: object): string[] {
  const [a, b] = [one, other].map((request) => new Map(Object.entries(request)));
  const names = new Set([...a.keys(), ...b.keys()]);
  return [...names].filter((name) => JSON.stringify(a.get(name)) !== JSON.stringify(b.get(name)));
}

/** The run of `document`, as far as the file has it. A document without a seed adopts the stored one. */
export function resume(games: Games, path: string, document: unknown, module?: string): Run {
  const contents = read(path);
  if (contents === null) return { plan: planTournament(games, document), tally: EMPTY_TALLY, module };
  const stored = storedRun(games, path, contents);
  const plan = planTournament(games, isObject(document) ? { seed: stored.plan.request.seed, ...document } : document);
  const differing = differingFields(stored.plan.request, plan.request);
  if (differing.length > 0) {
    throw refusal(path, `belongs to another request, which differs in ${formatList(differing.map(quoted))}.`);
  }
  if (contents.module !== module) throw refusal(path, "was saved before the game's code was changed.");
  return { ...stored, module };
}

/** Gives the rounds that the file then holds. Another run may share it, so what that has saved is never undone. */
export function writeCheckpoint(path: string, { plan: { request }, tally, module }: Run): number {
  const stored = read(path);
  if (stored) {
    const isSameRun = stored.module === module && differingFields(Object(stored.request), request).length === 0;
    if (!isSameRun) throw new Error("another run has taken it over");
    const { rounds } = stored.tally as Pick<Tally, "rounds">;
    if (rounds >= tally.rounds) return rounds;
  }
  const contents = { request, tally: encodeTally(tally), module };
  replaceFile(
    path,
    `${JSON.stringify({ format: FORMAT, version: VERSION, ...contents, sha256: checksum(contents) })}\n`,
  );
  return tally.rounds;
}
