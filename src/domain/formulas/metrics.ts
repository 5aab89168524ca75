import { type Problem, pointerTo } from "../core/errors.ts";
import { MAX_METRIC, type Metric } from "../core/metrics.ts";
import { dictionary, optional } from "../core/schema.ts";
import { quoted } from "../core/text.ts";
import { formula } from "./declarations.ts";

export const MAX_OWN_METRICS = 16;

export const metricsEntry = optional(
  'Formulas to work out for each seat as a battle ends, such as {"mpLeft": "a.mp"}.',
  dictionary(formula, MAX_OWN_METRICS),
);

/** Of a game with a clock: when the battle ended. */
export const TIME = { name: "time", perSeat: false, better: "lower" } as const satisfies Metric;

export const timeMetric = (time: number): number => Math.min(time, MAX_METRIC);

const CONDITIONS: readonly string[] = ["<", ">", "<=", ">=", "==", "!=", "!"];

/** A formula that is a condition gives 1 or 0, so its mean is a share of battles. */
export function ownMetric(name: string, body: { readonly kind: string; readonly operator?: string }): Metric {
  const isShare = body.kind === "and" || body.kind === "or" || CONDITIONS.includes(body.operator ?? "");
  return { name, perSeat: true, ...(isShare && { isShare }) };
}

/** What a `measure` can name beside the metrics. */
export const MEASURES = ["score", "margin", "length"];

/** `metrics` are all of a game's, its built-in ones first. */
export function takenMetricNames(metrics: readonly Metric[]): Problem[] {
  const names = [...MEASURES, ...metrics.map(({ name }) => name)];
  return names
    .filter((name, index) => names.indexOf(name) < index)
    .map((name) => ({
      pointer: pointerTo("config", "metrics", name),
      detail: `Results already have ${quoted(name)}. Choose another name.`,
    }));
}
