import { graded, type Graded } from '../../infer/checks/grade';
import { jarqueBera, MOST_SHAPIRO_WILK, shapiroWilk } from '../../infer/checks/normality';
import { type Bend, bendTrend, spreadTrend, type Trend } from '../../infer/checks/trend';
import { checkpoint } from '../../runtime/host';
import { diagnosticsOf } from './diagnostics';
import type { MixedFit } from './fit';

export interface Shape extends Graded {
  isByMoments: boolean;
  skewness: number;
  kurtosis: number;
}

/** With enough values every test rejects, so a fault must also be large. */
export function judgeShape(all: Float64Array): Shape {
  checkpoint();
  const values = all.filter((value) => value === value);
  const { skewness, kurtosis, p } = jarqueBera(values);
  const isByMoments = values.length > MOST_SHAPIRO_WILK;
  const isMaterial = Math.abs(skewness) >= 0.5 || Math.abs(kurtosis) >= 1;
  return { ...graded(isByMoments ? p : shapiroWilk(values).p, isMaterial), isByMoments, skewness, kurtosis };
}

export const judgeSpread = (fit: MixedFit): Trend => spreadTrend(diagnosticsOf(fit));

export const judgeCurvature = (fit: MixedFit): Bend => bendTrend(fit, diagnosticsOf(fit).residuals());
