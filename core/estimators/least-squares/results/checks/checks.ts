import { type Block, type ChartBlock, sentence, unlessEmpty } from '../../../../blocks/block';
import { formatCell } from '../../../../blocks/format';
import { thinningNote } from '../../../../blocks/marks/points';
import { countText } from '../../../../notice/phrases';
import { type Context, pageOf, type Pages, type Result } from '../../../../results/result';
import { noteOf } from '../../../../results/wording';
import { MOST_CONDITION_COLUMNS, overlapInData } from '../../checks/collinearity';
import type { LeastSquaresFit } from '../../fit';
import { residualDf } from '../../statistics';
import { checklistBlocks, passedBlocks } from './checklist';
import { LEAST_WIDENING } from './data-checks';
import {
  conditionTable,
  inflationTable,
  influentialRowsTable,
  observationsTable,
  shownTestsTable,
  testsTable,
} from './tables';
import * as charts from './charts';

function withResiduals(fit: LeastSquaresFit, blocks: () => Block[]): Block[] {
  if (fit.solution.sse) return blocks();
  const why = residualDf(fit) ? 'fits every row exactly' : 'has as many coefficients as rows';
  return [sentence(`There are no residuals to check: the model ${why}.`)];
}

/** Says once, under the first chart, if they have been thinned. */
function drawn(fit: LeastSquaresFit, make: () => ChartBlock[]): ChartBlock[] {
  const thinned = thinningNote(fit.rows.length);
  return (fit.solution.sse ? make() : []).map((chart, k) =>
    thinned && !k ? { ...chart, note: noteOf(chart.note, thinned) } : chart,
  );
}

const checklistOf = (fit: LeastSquaresFit, context: Context): Block[] =>
  withResiduals(fit, () => checklistBlocks(fit, context));

const mainCharts = (fit: LeastSquaresFit): Block[] =>
  drawn(fit, () =>
    [
      charts.residualsAgainstFitted,
      charts.normalQuantileChart,
      charts.scaleLocation,
      charts.leverageChart,
    ].map((chart) => chart(fit)),
  );

function furtherOverview(fit: LeastSquaresFit, context: Context): Block[] {
  if (!fit.solution.sse) return [];
  const tests = context.medium === 'window' ? [shownTestsTable(fit, context)] : [];
  return [...mainCharts(fit), ...passedBlocks(fit, context), ...tests];
}

const influenceBlocks = (fit: LeastSquaresFit, context: Context): Block[] =>
  withResiduals(fit, () => [
    ...drawn(fit, () => [charts.leverageChart(fit), charts.cooksChart(fit)]),
    influentialRowsTable(fit, context),
  ]);

/** Charts come a page at a time, since a model may have hundreds of columns. */
const CHARTS_PER_PAGE = 6;

const predictorPages = ({ plan }: LeastSquaresFit): Pages => ({
  names: [...plan.predictors, 'Row order'],
  size: CHARTS_PER_PAGE,
});

function predictorBlocks(fit: LeastSquaresFit, { from }: Context): Block[] {
  const makers = [
    ...fit.plan.predictors.map((name) => () => charts.residualsAgainstPredictor(fit, name)),
    () => charts.residualsInOrder(fit),
  ];
  return withResiduals(fit, () =>
    drawn(fit, () => pageOf(makers, CHARTS_PER_PAGE, from).map((make) => make())),
  );
}

const addedColumns = ({ coefficients, encoding }: LeastSquaresFit): number[] =>
  coefficients.kept.slice(Number(encoding.intercept));

const addedVariablePages = (fit: LeastSquaresFit): Pages => ({
  names: addedColumns(fit).map((column) => fit.encoding.columns[column].label),
  size: CHARTS_PER_PAGE,
});

const addedVariableBlocks = (fit: LeastSquaresFit, { from, digits }: Context): Block[] =>
  withResiduals(fit, () => [
    sentence(
      'Each chart shows what one column adds once the others are allowed for. Its line’s slope is that column’s coefficient.',
    ),
    ...drawn(fit, () =>
      charts.addedVariableCharts(fit, pageOf(addedColumns(fit), CHARTS_PER_PAGE, from), digits),
    ),
  ]);

export function collinearityBlocks(fit: LeastSquaresFit, context: Context): Block[] {
  const [inflation, conditions] = [inflationTable(fit, context), conditionTable(fit, context)];
  const [worst] = overlapInData(fit)
    .filter(({ df }) => df)
    .sort((a, b) => b.widening - a.widening);
  if (!worst) return [inflation];
  return [
    worst.widening < LEAST_WIDENING
      ? sentence('The terms ', { strong: 'do not overlap' }, '.')
      : sentence(
          `Overlap between the terms matters most for ${worst.term.label}, whose standard error it multiplies by `,
          { strong: formatCell(worst.widening, 'number', 3) },
          '.',
        ),
    inflation,
    conditions.rows.length
      ? { ...conditions, rows: conditions.rows.slice(0, 12) }
      : sentence(`Condition indices are given for models of up to ${MOST_CONDITION_COLUMNS} columns.`),
  ];
}

const firstPageNote = ({ names, size }: Pages): Block[] =>
  names.length > size
    ? [sentence(`These are the first ${size} of ${countText(names.length)} such charts.`)]
    : [];

const hasSeveralTerms = ({ encoding }: LeastSquaresFit): boolean => encoding.terms.length > 1;

const furtherChecks = (fit: LeastSquaresFit, context: Context): Block[] =>
  withResiduals(fit, () => [
    shownTestsTable(fit, context),
    ...predictorBlocks(fit, context),
    ...firstPageNote(predictorPages(fit)),
    influentialRowsTable(fit, context),
    ...(hasSeveralTerms(fit)
      ? [
          ...addedVariableBlocks(fit, context),
          ...firstPageNote(addedVariablePages(fit)),
          ...collinearityBlocks(fit, context),
        ]
      : []),
  ]);

const inView = (view: string): Pick<Result, 'title' | 'pane' | 'view'> => ({
  title: view,
  pane: 'Residuals',
  view,
});

export const CHECK_RESULTS: readonly Result<LeastSquaresFit>[] = [
  {
    ...inView('Overview'),
    id: 'checks',
    title: 'Checks',
    section: 'usual',
    blocks: checklistOf,
    more: furtherOverview,
    tables: { tests: testsTable },
  },
  { ...inView('By predictor'), id: 'by-predictor', pages: predictorPages, blocks: predictorBlocks },
  {
    ...inView('Influence'),
    id: 'influence',
    blocks: influenceBlocks,
    tables: { observations: observationsTable },
  },
  {
    ...inView('Added variables'),
    id: 'added-variables',
    appliesTo: (fit) => addedColumns(fit).length > 0,
    pages: addedVariablePages,
    blocks: addedVariableBlocks,
  },
  {
    ...inView('Collinearity'),
    id: 'collinearity',
    appliesTo: hasSeveralTerms,
    blocks: collinearityBlocks,
    tables: {
      vif: (fit, context) => unlessEmpty(inflationTable(fit, context), 'the model has no terms'),
      condition_indices: (fit, context) =>
        unlessEmpty(
          conditionTable(fit, context),
          `it needs from 1 to ${MOST_CONDITION_COLUMNS} estimable columns besides the intercept`,
        ),
    },
  },
  { id: 'further-checks', title: 'Further checks', section: 'optional', blocks: furtherChecks },
];
