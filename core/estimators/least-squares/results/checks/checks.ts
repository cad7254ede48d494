import { type Block, sentence } from '../../../../blocks/block';
import type { Check } from '../../../../results/checks/check';
import { type Finding, findingsOf } from '../../../../results/checks/checklist';
import { checksOverview } from '../../../../results/checks/overview';
import {
  collinearityBlocks,
  collinearityResult,
  collinearityVerdict,
  hasSeveralTerms,
} from '../../../../results/checks/collinearity';
import { robustFit } from '../../../../results/checks/other-kind';
import { influenceVerdict, outliersVerdict } from '../../../../results/checks/row-checks';
import { timeResult } from '../../../../results/checks/time';
import {
  checkView,
  firstPageNote,
  influenceCharts,
  overviewCharts,
  predictorCharts,
  predictorPages,
} from '../../../../results/checks/views';
import { straightLineNotices } from '../../../../results/checks/yes-or-no';
import type { Context, Result } from '../../../../results/result';
import { diagnosticsOf } from '../../checks/influence';
import { systemsOf } from '../../effect-coding';
import type { LeastSquaresFit } from '../../fit';
import { residualDf } from '../../statistics';
import { addedColumns, addedVariableBlocks, addedVariablePages } from './added-variables';
import { curvature, independence, normality, spread } from './error-checks';
import { influentialRowsTable, observationsTable } from './observations';
import { shownTestsTable, testsTable } from './tests-table';

type Maker = (fit: LeastSquaresFit, context: Context) => Block[];

export function withoutResiduals(fit: LeastSquaresFit): Block[] | undefined {
  if (fit.solution.sse) return undefined;
  const why = residualDf(fit) ? 'fits every row exactly' : 'has as many coefficients as rows';
  return [sentence(`There are no residuals to check: the model ${why}.`)];
}

const withResiduals =
  (blocks: Maker): Maker =>
  (fit, context) =>
    withoutResiduals(fit) ?? blocks(fit, context);

/** In the order in which faults are best mended. */
export const CHECKS = {
  response: (fit, context) => straightLineNotices(fit, context)[0],
  curvature,
  outliers: (fit, context) => outliersVerdict(diagnosticsOf(fit), context, robustFit(fit, context)),
  influence: (fit, context) => influenceVerdict(diagnosticsOf(fit), context),
  spread,
  normality,
  independence,
  collinearity: (fit, context) => collinearityVerdict(fit, context, systemsOf(fit)),
} satisfies Record<string, Check<LeastSquaresFit>>;

/** The fit must leave residuals. */
export const findings = (fit: LeastSquaresFit, context: Context): Finding[] =>
  findingsOf(fit, context, CHECKS);

const furtherChecks: Maker = (fit, context) => [
  shownTestsTable(fit, context),
  ...predictorCharts(diagnosticsOf(fit), context.from),
  ...firstPageNote(predictorPages(fit)),
  influentialRowsTable(fit, context),
  ...(hasSeveralTerms(fit)
    ? [
        ...addedVariableBlocks(fit, context),
        ...firstPageNote(addedVariablePages(fit)),
        ...collinearityBlocks(fit, context, systemsOf(fit)),
      ]
    : []),
];

export const CHECK_RESULTS: readonly Result<LeastSquaresFit>[] = [
  {
    ...checksOverview({
      findings,
      charts: (fit) => overviewCharts(diagnosticsOf(fit)),
      tests: (fit, context) => [shownTestsTable(fit, context)],
      instead: withoutResiduals,
    }),
    tables: { tests: testsTable },
  },
  {
    ...checkView('By predictor'),
    id: 'by-predictor',
    pages: predictorPages,
    blocks: withResiduals((fit, { from }) => predictorCharts(diagnosticsOf(fit), from)),
  },
  {
    ...checkView('Influence'),
    id: 'influence',
    blocks: withResiduals((fit, context) => [
      ...influenceCharts(diagnosticsOf(fit)),
      influentialRowsTable(fit, context),
    ]),
    tables: { observations: observationsTable },
  },
  {
    ...checkView('Added variables'),
    id: 'added-variables',
    appliesTo: (fit) => addedColumns(fit).length > 0,
    pages: addedVariablePages,
    blocks: withResiduals(addedVariableBlocks),
  },
  collinearityResult(systemsOf),
  timeResult((fit) => (fit.solution.sse ? diagnosticsOf(fit) : undefined)),
  {
    id: 'further-checks',
    title: 'Further checks',
    section: 'optional',
    blocks: withResiduals(furtherChecks),
  },
];
