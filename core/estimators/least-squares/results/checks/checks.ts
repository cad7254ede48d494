import { type Block, type ChartBlock, noticeBlocks, sentence } from '../../../../blocks/block';
import { DEFAULT_DIGITS, formatCell } from '../../../../blocks/format';
import { thinningNote } from '../../../../blocks/marks/points';
import { capitalized, countText, noticeRows, rowsText } from '../../../../notice/phrases';
import type { Model } from '../../../../project/model';
import type { Project } from '../../../../project/project';
import { fitOf } from '../../../../project/results';
import { aboutChosenModel } from '../../../../report/sections/model/model';
import { noteOf } from '../../../../results/wording';
import { rowsWithIds } from '../../../../table/rows';
import { MOST_CONDITION_COLUMNS, overlapInData } from '../../checks/collinearity';
import type { LeastSquaresFit as Fit } from '../../fit';
import { residualDf } from '../../statistics';
import { checklistBlocks, passedBlocks } from './checklist';
import { LEAST_WIDENING } from './data-checks';
import { fix } from './fixes';
import { conditionTable, inflationTable, influentialRowsTable, shownTestsTable } from './tables';
import * as charts from './charts';

/** States which rows the user has excluded, and offers them back. */
export function exclusionBlocks({ table, excluded }: Project): Block[] {
  const rows = rowsWithIds(table.rowIds, excluded);
  if (!rows.length) return [];
  return noticeBlocks([
    {
      code: 'excluded',
      tone: 'info',
      message: `${capitalized(rowsText(rows, 20))} ${rows.length === 1 ? 'is' : 'are'} excluded from every model.`,
      rows: noticeRows(rows),
      fixes: fix(rows.length === 1 ? 'Restore it' : 'Restore them', 'includeAllRows', {}),
    },
  ]);
}

function withResiduals(fit: Fit, blocks: () => Block[]): Block[] {
  if (fit.solution.sse) return blocks();
  const why = residualDf(fit) ? 'fits every row exactly' : 'has as many coefficients as rows';
  return [sentence(`There are no residuals to check: the model ${why}.`)];
}

/** Says once, under the first chart, if they have been thinned. */
function drawn(fit: Fit, make: () => ChartBlock[]): ChartBlock[] {
  const thinned = thinningNote(fit.rows.length);
  return (fit.solution.sse ? make() : []).map((chart, k) =>
    thinned && !k ? { ...chart, note: noteOf(chart.note, thinned) } : chart,
  );
}

export const checklistOf = (fit: Fit, model: Model): Block[] =>
  withResiduals(fit, () => checklistBlocks(fit, model));

export const mainCharts = (fit: Fit): Block[] =>
  drawn(fit, () =>
    [
      charts.residualsAgainstFitted,
      charts.normalQuantileChart,
      charts.scaleLocation,
      charts.leverageChart,
    ].map((chart) => chart(fit)),
  );

/** What passed, and the figures behind it. */
export function testBlocks(project: Project, model: Model): Block[] {
  const fit = fitOf(project, model);
  return fit.solution.sse ? [...passedBlocks(fit, model), shownTestsTable(project, model)] : [];
}

export const influenceBlocks = (fit: Fit, model: Model): Block[] =>
  withResiduals(fit, () => [
    ...drawn(fit, () => [charts.leverageChart(fit), charts.cooksChart(fit)]),
    influentialRowsTable(fit, model),
  ]);

/** Charts come a page at a time, since a model may have hundreds of columns. */
export const CHARTS_PER_PAGE = 6;

export interface ChartPage {
  /** Of every chart that there is. */
  names: string[];
  blocks: Block[];
}

const pageOf = <Item>(items: readonly Item[], from: number): Item[] =>
  items.slice(from < items.length ? from : 0).slice(0, CHARTS_PER_PAGE);

export function predictorPage(fit: Fit, from: number): ChartPage {
  const makers = [
    ...fit.plan.predictors.map((name) => () => charts.residualsAgainstPredictor(fit, name)),
    () => charts.residualsInOrder(fit),
  ];
  const blocks = withResiduals(fit, () => drawn(fit, () => pageOf(makers, from).map((make) => make())));
  return { names: [...fit.plan.predictors, 'Row order'], blocks };
}

export function addedVariablePage(fit: Fit, from: number, digits = DEFAULT_DIGITS): ChartPage {
  const columns = fit.coefficients.kept.slice(Number(fit.encoding.intercept));
  const blocks = withResiduals(fit, () =>
    columns.length
      ? [
          sentence(
            'Each chart shows what one column adds once the others are allowed for. Its line’s slope is that column’s coefficient.',
          ),
          ...drawn(fit, () => charts.addedVariableCharts(fit, pageOf(columns, from), digits)),
        ]
      : [sentence('Add a term to see what it adds.')],
  );
  return { names: columns.map((column) => fit.encoding.columns[column].label), blocks };
}

export function collinearityBlocks(project: Project, model: Model): Block[] {
  if (fitOf(project, model).encoding.terms.length < 2)
    return [sentence('Collinearity is overlap between terms, so it needs at least two.')];
  const [inflation, conditions] = [inflationTable(project, model), conditionTable(project, model)];
  const [worst] = overlapInData(fitOf(project, model))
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

export const checksSection = aboutChosenModel((project, model) => {
  const fit = fitOf(project, model);
  return [...checklistOf(fit, model), ...mainCharts(fit), ...passedBlocks(fit, model)];
});

const firstPage = ({ names, blocks }: ChartPage): Block[] =>
  names.length > CHARTS_PER_PAGE
    ? [
        ...blocks,
        sentence(`These are the first ${CHARTS_PER_PAGE} of ${countText(names.length)} such charts.`),
      ]
    : blocks;

export const furtherChecksSection = aboutChosenModel((project, model, digits) => {
  const fit = fitOf(project, model);
  return withResiduals(fit, () => [
    shownTestsTable(project, model),
    ...firstPage(predictorPage(fit, 0)),
    influentialRowsTable(fit, model),
    ...(fit.encoding.terms.length > 1
      ? [...firstPage(addedVariablePage(fit, 0, digits)), ...collinearityBlocks(project, model)]
      : []),
  ]);
});
