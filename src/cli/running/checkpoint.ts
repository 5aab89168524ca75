/** A run saved as it goes: its request, the tally of its first rounds, and a checksum of both. */
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import * as v from "valibot";
import { InputError } from "../../domain/core/errors.ts";
import type { Games } from "../../domain/core/game.ts";
import { isObject } from "../../domain/core/schema.ts";
import { EMPTY_TALLY, type Tally } from "../../domain/core/tally.ts";
import { formatList, quoted } from "../../domain/core/text.ts";
import { type Plan, planTournament } from "../../domain/tournament-plan.ts";
import { decodeTally, encodeTally } from "../../formats/tally.ts";
import { causeOf, hasCode, UsageError } from "../failure.ts";
import { replaceFile } from "../files/output.ts";

const FORMAT = "evenmatch-checkpoint";
const VERSION = 1;

const headSchema = v.looseObject({ format: v.literal(FORMAT), version: v.number() });

export interface Run {
  readonly plan: Plan;
  readonly tally: Tally;
}

function checksum(request: unknown, tally: unknown): string {
  return createHash("sha256").update(JSON.stringify({ request, tally })).digest("hex");
}

function refusal(path: string, cause: string): UsageError {
  return new UsageError(`--checkpoint: ${path} ${cause} It is left as it was. Name another file to start afresh.`);
}

function decode(games: Games, path: string, text: string): Run {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), headSchema), text);
  if (!parsed.success) throw refusal(path, "is damaged, or is not a checkpoint.");
  const { version, request, tally, sha256 } = parsed.output;
  if (version !== VERSION) throw refusal(path, `is in format version ${version}, and needs a newer Evenmatch.`);
  if (sha256 !== checksum(request, tally)) throw refusal(path, "is damaged: its checksum does not match.");
  try {
    return { plan: planTournament(games, request), tally: decodeTally(tally, "/tally") };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw refusal(path, `holds a run that this Evenmatch cannot play (${error.message}).`);
  }
}

async function read(games: Games, path: string): Promise<Run | null> {
  let text: string;
  try {
    // Saving replaces the file, which must not happen to a device or a pipe.
    if (!(await stat(path)).isFile()) throw new Error("it is not an ordinary file");
    text = await readFile(path, "utf8");
  } catch (error) {
    if (hasCode(error, "ENOENT")) return null;
    throw new UsageError(`--checkpoint: Cannot read ${path}: ${causeOf(error)}.`);
  }
  return decode(games, path, text);
}

function differingFields(one: object, other: object): string[] {
  const [a, b] = [one, other].map((request) => new Map(Object.entries(request)));
  const names = new Set([...a.keys(), ...b.keys()]);
  return [...names].filter((name) => JSON.stringify(a.get(name)) !== JSON.stringify(b.get(name)));
}

/** The run of `document`, as far as the file has it. A document without a seed adopts the stored one. */
export async function resume(games: Games, path: string, document: unknown): Promise<Run> {
  const stored = await read(games, path);
  if (stored === null) return { plan: planTournament(games, document), tally: EMPTY_TALLY };
  const plan = planTournament(games, isObject(document) ? { seed: stored.plan.request.seed, ...document } : document);
  const differing = differingFields(stored.plan.request, plan.request);
  if (differing.length === 0) return stored;
  throw refusal(path, `belongs to another request, which differs in ${formatList(differing.map(quoted))}.`);
}

export function writeCheckpoint(path: string, { request }: Plan, played: Tally): void {
  const tally = encodeTally(played);
  const text = JSON.stringify({ format: FORMAT, version: VERSION, request, tally, sha256: checksum(request, tally) });
  replaceFile(path, `${text}\n`);
}
