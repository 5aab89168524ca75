/** Turns a study's tally into its result. */
import { checkBands } from "../balance/bands.ts";
import { cupOdds } from "../balance/cup-odds.ts";
import { cyclesOf, equilibriumOf, victimsOf } from "../balance/dominance.ts";
import { DEFAULT_EFFECT_BAND, effectsOf } from "../balance/effects.ts";
import { findingsOf } from "../balance/findings/index.ts";
import { changesOf } from "../balance/pairing.ts";
import { precisionOf, STOPPING_WIDENING } from "../balance/precision.ts";
import { suggestionsFor } from "../balance/suggestions.ts";
import { VERSION } from "../limits.ts";
import { exactGauge, type Gauge, SampleGauge } from "../statistics/gauge.ts";
import { formatOf } from "./counting.ts";
import { figuresOf } from "./figures.ts";
import { playerOf } from "./format.ts";
import type { PlayedTournament } from "./result.ts";
import { roundsOf, type Study } from "./study.ts";
import type { Tally } from "./tally.ts";

/** Exact mode's deals have no round to replay, so its examples come from this many of the seed's. */
const EXAMPLE_ROUNDS = 64;

export function gaugeOf(study: Study, tally: Tally): Gauge {
  const { rounds, precision } = study.request;
  if (rounds === "exact") return exactGauge(tally.rounds / roundsOf(study));
  return new SampleGauge(precision === undefined ? 1 : STOPPING_WIDENING);
}

export function withRecords(study: Study, tally: Tally): Tally {
  if (study.request.rounds !== "exact") return tally;
  const { records } = playerOf(formatOf(study, study.field))(0, Math.min(EXAMPLE_ROUNDS, roundsOf(study)));
  return { ...tally, records };
}

export function reportOf(study: Study, tally: Tally): PlayedTournament {
  const { game, request, field, original } = study;
  const { bands, precision } = request;
  const gauge = gaugeOf(study, tally);
  const figures = figuresOf(withRecords(study, tally), game, field, gauge);
  const victims = victimsOf(tally, field.entrants.length, figures.matchups, gauge);
  const stopping = precision === undefined ? undefined : precisionOf(study, tally, precision, gauge);
  const isFinal = tally.rounds >= roundsOf(study) || stopping?.met === true;
  const suggestions = isFinal ? suggestionsFor(study, figures) : [];
  const effectBand = bands?.itemEffect ?? DEFAULT_EFFECT_BAND;
  const lab = request.effects && game.lab;

  const report = {
    version: VERSION,
    request,
    ...(original && { patched: { players: field.entrants, config: field.config } }),
    ...figures,
    cycles: cyclesOf(victims),
    equilibrium: equilibriumOf(field.entrants, figures.matchups),
    ...(bands && { bands: checkBands(study, tally, bands, gauge) }),
    ...(stopping && { precision: stopping }),
    ...(request.schedule === "knockout" && { knockout: cupOdds(field, tally, gauge) }),
    ...(lab && gauge instanceof SampleGauge && { effects: effectsOf(lab, field, tally, effectBand, gauge) }),
    ...(original && { patch: changesOf(study, tally, figures, gauge) }),
    ...(suggestions.length > 0 && { suggestions }),
  } as const;
  return { ...report, findings: findingsOf(report, victims) };
}
