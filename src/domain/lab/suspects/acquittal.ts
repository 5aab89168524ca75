import { ITEMS, rowsOf } from "../../core/lists.ts";
import type { Interval } from "../../core/statistics/rounding.ts";
import { DEFAULT_EFFECT_BAND } from "../effects.ts";
import { type Inversion, peersOf } from "../peers.ts";
import type { Effect, Measure, Peer } from "../result.ts";
import type { ResolvedTournament } from "../tournament.ts";
import { distanceFrom } from "../verdict.ts";
import type { Diagnosis } from "./index.ts";

interface Judged {
  readonly effects: Effect[];
  readonly peers: Peer[];
  readonly inversions: Inversion[];
  readonly measure?: Measure;
}

/** An item that is no suspect keeps a flag only if it would have that flag with the slips put right. */
export function acquitted(
  { request }: ResolvedTournament,
  judged: Judged,
  { slips, mended }: Diagnosis,
): Judged & { readonly accused?: ReadonlySet<number>; readonly isFolded?: boolean } {
  if (slips.length === 0) return judged;
  const accused = new Set(
    slips.flatMap(({ repairs }) => repairs.flatMap(({ kind, index }) => (kind === "item" ? Number(index) : []))),
  );
  function moved(figure: string, item: number, { estimate, low, high }: Interval): Interval {
    const by = (mended.gauges.get(`${figure} ${item}`)?.value ?? estimate) - estimate;
    return { estimate: estimate + by, low: low + by, high: high + by };
  }
  const after = judged.effects.map((effect) => {
    const { item, score, margin, value } = effect;
    const gauged = { score: moved("score", item, score), margin: moved("margin", item, margin) };
    return { ...effect, ...gauged, ...(value && { value: moved(request.measure ? "value" : "margin", item, value) }) };
  });
  const band = request.bands?.itemEffect ?? DEFAULT_EFFECT_BAND;
  const effects = judged.effects.map((effect, at) => {
    const { low, high } = (request.measure && after[at].value) || after[at].score;
    const isBeyond = distanceFrom(low, band) > 0 && distanceFrom(high, band) > 0;
    return !effect.flag || isBeyond || accused.has(effect.item) ? effect : { ...effect, flag: null };
  });
  const again = peersOf(rowsOf(mended.design, ITEMS), after, request, () => false, judged.measure);
  const flags = new Map(again.map(({ item, flag }) => [item, flag]));
  const peers = judged.peers.map((peer) =>
    !peer.flag || peer.flag === flags.get(peer.item) || accused.has(peer.item) ? peer : { ...peer, flag: null },
  );
  const isFolded =
    accused.size > 0 ||
    effects.some((each, at) => each !== judged.effects[at]) ||
    peers.some((each, at) => each !== judged.peers[at]);
  const inversions = judged.inversions.filter(
    ({ better, lesser }) => !accused.has(better.item) && !accused.has(lesser.item),
  );
  return { ...judged, effects, peers, inversions, accused, isFolded };
}
