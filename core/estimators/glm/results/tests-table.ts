import type { Cell, TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import type { Context } from '../../../results/result';
import { curvatureTests } from '../checks/curvature';
import { overdispersionOf, zerosOf } from '../checks/dispersion';
import type { GlmFit } from '../fit';
import { hasResiduals } from './checklist';

type Row = Record<'test' | 'label' | 'against' | 'statistic' | 'p', Cell>;

function rowsOf(fit: GlmFit): Row[] {
  const link = !fit.coefficients.unbounded && curvatureTests(fit).link;
  const spread = overdispersionOf(fit);
  const zeros = zerosOf(fit);
  const rows: (Row | false | undefined)[] = [
    link &&
      link.df > 0 && {
        test: 'link',
        label: 'Link test (χ², 1 df)',
        against: 'Curvature',
        statistic: link.chiSquared,
        p: link.p,
      },
    spread && {
      test: 'overdispersion',
      label: spread.test === 'Dean' ? 'Dean’s test (z)' : 'Pearson’s test (χ²)',
      against: 'Overdispersion',
      statistic: spread.statistic,
      p: spread.p,
    },
    zeros && {
      test: 'zeros',
      label: 'Count of zeros (z)',
      against: 'Too many zeros',
      statistic: zeros.statistic,
      p: zeros.p,
    },
  ];
  return rows.filter((row) => typeof row === 'object');
}

export const testsTable = (fit: GlmFit, context: Context): TableBlock => ({
  type: 'table',
  id: 'tests',
  title: 'Tests of the residuals',
  columns: [
    textColumn('label', 'Test'),
    textColumn('against', 'Looks for'),
    figureColumn(
      'statistic',
      'Statistic',
      'The larger it is, the stronger the sign of the fault.',
      'statistic',
    ),
    figureColumn(
      'p',
      'p',
      'The chance of a figure this large if nothing were wrong. With many rows even a slight fault makes it small.',
      'p',
    ),
  ],
  rows: (hasResiduals(fit) ? rowsOf(fit) : []).map((row) => ({ model: context.modelId, ...row })),
});
