/**
 * A game's behaviour can change while its code does not, as when it reads a data file. So a checkpoint notes what some
 * of its shards gave, and they are played again before it is trusted.
 */

import { sumOf } from "../../domain/core/work.ts";
import { digestOf, type Plan, type Played, type Range, type Run } from "../../domain/plan.ts";
import { encodePlayed } from "../../formats/played.ts";
import { playShard } from "./executors.ts";

/** Together these keep a replay to a second or two, unless a single round takes longer. */
const MAX_SAMPLES = 12;
const MAX_SAMPLED_WORK = 25_000_000;

export interface Sample extends Range {
  /** By column or task, so that those which only one release has can be passed over. */
  readonly digests: Readonly<Record<string, string>>;
}

function digestsOf(played: Played): Sample["digests"] {
  const encoded = encodePlayed(played);
  const parts = Object.entries("answers" in encoded ? encoded.answers : encoded.sums);
  return Object.fromEntries(parts.map(([name, part]) => [name, digestOf(part)]));
}

/**
 * Keeps shards 1, 2, 4, 8 and so on, which spreads them over a run of any length and over a search's candidates, and
 * the last, in which a search confirms what it found.
 */
export function sampler(run: Run, samples: Sample[]): (range: Range, played: Played) => void {
  let shards = 0;
  return (range, played) => {
    const isDue = Number.isInteger(Math.log2(++shards)) && samples.length < MAX_SAMPLES;
    if (!isDue && !run.isOver) return;
    const work = sumOf(run.isOver ? [range] : [...samples, range], (each) => run.workOf(each));
    if (samples.length === 0 || work <= MAX_SAMPLED_WORK) samples.push({ ...range, digests: digestsOf(played) });
  };
}

/** For a tournament that was saved without samples: all its rounds, where they are few enough. */
export function wholeSample(run: Run): Sample[] {
  const range = { from: 0, to: run.progress.done };
  return range.to > 0 && run.workOf(range) <= MAX_SAMPLED_WORK ? [{ ...range, digests: digestsOf(run.played) }] : [];
}

/** The samples that this release plays too, or `null` if any of them now gives something else. */
export function replayed(plan: Plan, run: Run, samples: readonly Sample[]): Sample[] | null {
  const kept: Sample[] = [];
  for (const sample of samples) {
    const now = digestsOf(playShard(plan, run.shard(sample)).played);
    const shared = Object.keys(now).filter((name) => name in sample.digests);
    if (shared.some((name) => now[name] !== sample.digests[name])) return null;
    if (shared.length > 0) kept.push(sample);
  }
  return kept;
}
