import { firstWith } from "./battle-counts.ts";
import { MOST_SEATS, type Scoring, TIMED_OUT, WIN } from "./layout.ts";
import type { Example } from "./result.ts";
import type { Holder, Tally } from "./tally.ts";

/** The earliest battle with any verdict that passes `test`. It is as typical of its kind as any other. */
function earliest({ records }: Tally, { verdicts }: Scoring, test: (verdict: number) => boolean): Holder | undefined {
  return Array.from({ length: verdicts }, (_, verdict) => (test(verdict) ? records[firstWith(verdict)] : undefined))
    .filter((holder) => holder !== undefined)
    .sort((a, b) => a.round - b.round)[0];
}

export function examplesOf(tally: Tally, scoring: Scoring, seats: number): Example[] {
  const { widestWin, widestLoss, longest, shortest } = tally.records;
  const firstFor = (seat: number, result: number): Holder | undefined =>
    earliest(tally, scoring, (verdict) => scoring.results[verdict * MOST_SEATS + seat] === result);
  const lengthsDiffer = longest.value !== -shortest.value;
  const hasTimeouts = firstFor(0, TIMED_OUT) !== undefined;

  const candidates: [string, Holder | false | undefined][] = [
    ...Array.from({ length: seats }, (_, seat): [string, Holder | undefined] => [
      `A win for seat ${seat}`,
      firstFor(seat, WIN),
    ]),
    ["A draw", earliest(tally, scoring, (verdict) => scoring.drawn[verdict] === 1)],
    ["A timeout", firstFor(0, TIMED_OUT)],
    ["Seat 0's widest lead", widestWin.value > 0 && widestWin],
    ["Seat 0's widest deficit", widestLoss.value > 0 && widestLoss],
    ["The longest battle", lengthsDiffer && !hasTimeouts && longest],
    ["The shortest battle", lengthsDiffer && shortest],
  ];
  return candidates.flatMap(([about, holder]) =>
    holder ? [{ about, round: holder.round, seating: [...holder.seating] }] : [],
  );
}
