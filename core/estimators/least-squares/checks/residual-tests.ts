import { jarqueBera, type ShapeTest, shapiroWilk } from '../../../infer/checks/normality';
import type { Test } from '../../../infer/checks/test';
import { checkpoint } from '../../../runtime/host';
import { remember } from '../../../runtime/remember';
import type { LeastSquaresFit } from '../fit';
import { residuals } from '../per-row';
import { type CurvatureTest, reset, resetAsInR } from './curvature';
import { durbinWatson } from './durbin-watson';
import { weightedResiduals } from './influence';
import { breuschPagan, breuschPaganAsInR, type SpreadTest } from './spread';

export interface ResidualTests {
  reset: CurvatureTest;
  breusch_pagan: SpreadTest;
  shapiro_wilk: Test;
  jarque_bera: ShapeTest;
  durbin_watson: Test;
}

/** The tests that the checklist rests on. They allow for weights. The fit must leave residuals. */
export function residualTests(fit: LeastSquaresFit): ResidualTests {
  const step = <Result>(done: number, test: (fit: LeastSquaresFit) => Result): Result => {
    checkpoint({ label: 'Checking the residuals', fraction: done / 3 });
    return test(fit);
  };
  return remember(residualTests, [fit], () => ({
    reset: step(0, reset),
    breusch_pagan: step(1, breuschPagan),
    shapiro_wilk: shapiroWilk(weightedResiduals(fit)),
    jarque_bera: jarqueBera(weightedResiduals(fit)),
    durbin_watson: step(2, durbinWatson),
  }));
}

/** What R's `resettest`, `bptest` and `shapiro.test(resid())` give for the same model. */
export function testsAsInR(fit: LeastSquaresFit): Partial<Record<keyof ResidualTests, Test>> {
  const own = residualTests(fit);
  const isWeighted = fit.plan.spec.weights !== undefined;
  return {
    reset: resetAsInR(fit, own.reset),
    breusch_pagan: isWeighted || !fit.encoding.intercept ? breuschPaganAsInR(fit) : own.breusch_pagan,
    shapiro_wilk: isWeighted ? shapiroWilk(residuals(fit)) : own.shapiro_wilk,
  };
}
