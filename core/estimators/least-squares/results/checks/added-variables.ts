import { type Block, type ChartBlock, sentence } from '../../../../blocks/block';
import { formatCell } from '../../../../blocks/format';
import { pointsMark } from '../../../../blocks/marks/points';
import { checkChart, rowNumbers } from '../../../../results/checks/charts';
import { CHARTS_PER_PAGE, withThinningNote } from '../../../../results/checks/views';
import { type Context, pageOf, type Pages } from '../../../../results/result';
import { designColumnSubject } from '../../../../results/subjects';
import { responseLabel } from '../../../../results/wording';
import { extentOf } from '../../../../table/table';
import { addedVariables, weightedResiduals } from '../../checks/influence';
import type { LeastSquaresFit } from '../../fit';

/** For estimable design columns. */
function addedVariableCharts(fit: LeastSquaresFit, columns: readonly number[], digits: number): ChartBlock[] {
  return addedVariables(fit, columns).map(({ x, y, slope }, k) => {
    const column = fit.encoding.columns[columns[k]];
    const { label } = column;
    const { min, max } = extentOf(x);
    const chart = checkChart(
      'added-variable',
      `${label}: slope ${formatCell(slope, 'number', digits)}`,
      { label: `${label}, given the others` },
      { label: `${responseLabel(fit)}, given the others` },
      [
        pointsMark(x, y, { rows: fit.rows }),
        { type: 'line', contrasting: true, x: [min, max], y: [slope * min, slope * max] },
        rowNumbers(fit.rows, x, y, weightedResiduals(fit)),
      ],
    );
    return { ...chart, about: designColumnSubject(fit.encoding, column) };
  });
}

export const addedColumns = ({ coefficients, encoding }: LeastSquaresFit): number[] =>
  coefficients.kept.slice(Number(encoding.intercept));

export const addedVariablePages = (fit: LeastSquaresFit): Pages => ({
  names: addedColumns(fit).map((column) => fit.encoding.columns[column].label),
  size: CHARTS_PER_PAGE,
});

export const addedVariableBlocks = (fit: LeastSquaresFit, { from, digits }: Context): Block[] => [
  sentence(
    'Each chart shows what one column adds once the others are allowed for. Its line’s slope is that column’s coefficient.',
  ),
  ...withThinningNote(
    fit,
    addedVariableCharts(fit, pageOf(addedColumns(fit), CHARTS_PER_PAGE, from), digits),
  ),
];
