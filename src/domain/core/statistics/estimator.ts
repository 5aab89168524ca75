/** How a tally's sums become figures, which depends on how its rounds were chosen. */
import {
  correctedQuantile,
  differenceInterval,
  type MeanSample,
  meanInterval,
  type Products,
  rareEventInterval,
  ratioInterval,
  type Scale,
  type ScoreSample,
  scoreInterval,
  Z_95,
} from "./intervals.ts";
import { type Interval, rounded, roundedInterval } from "./rounding.ts";

export interface Estimator {
  count(sum: bigint): number;
  score(sample: ScoreSample): Interval;
  /** As `score`, but wider where that rests on a handful of rounds. */
  cautiousScore(sample: ScoreSample): Interval;
  /** A mean of values in parts of `unit`, whose sum is `won` and whose count is `offered`. */
  ratio(sample: ScoreSample, unit: number): Interval;
  /** The estimator whose intervals hold for this many figures at once. */
  corrected(tests: number): Estimator;
}

/** For rounds drawn at random. `widening` multiplies the quantile. */
export class SampleEstimator implements Estimator {
  private readonly z: number;

  constructor(
    private readonly widening = 1,
    quantile = Z_95,
  ) {
    this.z = quantile * widening;
  }

  count(sum: bigint): number {
    return Number(sum);
  }

  score(sample: ScoreSample): Interval {
    return scoreInterval(sample, this.z);
  }

  cautiousScore(sample: ScoreSample): Interval {
    return rareEventInterval(sample, this.z);
  }

  ratio(sample: ScoreSample, unit: number): Interval {
    return ratioInterval(sample, unit, this.z);
  }

  mean(sample: MeanSample, scale: Scale): Interval {
    return meanInterval(sample, scale, this.z);
  }

  difference(after: ScoreSample, before: ScoreSample, products: Products): Interval {
    return differenceInterval(after, before, products, this.z);
  }

  corrected(tests: number): SampleEstimator {
    return new SampleEstimator(this.widening, correctedQuantile(tests));
  }
}

/**
 * What a battle weighs in an exact tally. Chances are counted in whole parts of it. It has so many small factors that
 * nearly every tie divides it evenly, and the rest are out by less than one part.
 */
export const CERTAIN = 3_632_428_800;

export function certainly(value: number): Interval {
  const estimate = rounded(value);
  return { estimate, low: estimate, high: estimate };
}

/** For deals counted one by one, of which the share `done` is in. The interval allows the rest to go either way. */
export function exactEstimator(done: number): Estimator {
  const estimator: Estimator = {
    count: (sum) => rounded(Number(sum) / CERTAIN, 1e6),
    score({ won, offered }) {
      const share = Number(won) / Number(offered);
      return done === 1 ? certainly(share) : roundedInterval(share, share * done, 1 - (1 - share) * done);
    },
    cautiousScore: (sample) => estimator.score(sample),
    ratio: ({ won, offered }, unit) => certainly(Number(won) / Number(offered) / unit),
    corrected: () => estimator,
  };
  return estimator;
}
