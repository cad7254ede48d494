import {
  type Block,
  type ChartBlock,
  type Phrase,
  sentence,
  type TableBlock,
  type TableColumn,
} from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { pointsMark, thinningNote } from '../../../blocks/marks/points';
import { remarksOf } from '../../../blocks/remarks';
import { furthest, perRow } from '../../../infer/checks/diagnostics';
import { modelledValues } from '../../../model/observed';
import { counted, countText } from '../../../notice/phrases';
import { indices } from '../../../numeric/sums';
import { checkChart, rowNumbers } from '../../../results/checks/charts';
import { checkView } from '../../../results/checks/views';
import type { Context, Result } from '../../../results/result';
import { noteOf, responseLabel } from '../../../results/wording';
import { namedRows } from '../../../table/row-names';
import type { RobustFit } from '../fit';
import { HUBER_K } from '../huber';
import { fittedValues, robustWeights, rowsBelow, scaledResiduals, weightedResiduals } from '../per-row';

const MOST_LISTED = { window: 100, report: 15, tables: Infinity };

/** "It weighs down 3 of the 21 rows, row 21 the most (to 0.37)." */
export function weighedDownPhrases(fit: RobustFit, { data }: Context): Phrase[] {
  const count = rowsBelow(fit, 1).length;
  if (!count)
    return ['It weighs down ', { strong: 'no row' }, ', so its estimates are those of least squares.'];
  const [worst] = furthest(weightedResiduals(fit), 1);
  const weight = formatCell(robustWeights(fit)[worst], 'number', 2);
  const row = namedRows(data.table, [fit.rows[worst]]);
  const detail =
    count > 1 ? `, ${row} the most (to a weight of ${weight})` : `: ${row}, to a weight of ${weight}`;
  return [
    'It weighs down ',
    { strong: `${countText(count)} of the ${counted(fit.rows.length, 'row')}` },
    `${fit.scale ? detail : ''}.`,
  ];
}

const columnsFor = (fit: RobustFit): TableColumn[] => [
  textColumn('row', 'Row'),
  figureColumn(
    'weight',
    'Weight',
    `How much the row counts: 1 up to ${HUBER_K} scales from the fit, and less the further it lies.`,
    'proportion',
  ),
  figureColumn('observed', 'Observed', `The row’s ${responseLabel(fit)}.`),
  figureColumn('fitted', 'Fitted', 'The model’s value for the row, on the model’s scale.'),
  figureColumn('residual', 'Residual', 'Observed minus fitted.'),
  figureColumn('scaled', 'In scales', 'The residual over the robust scale. Few should pass ±3.', 'statistic'),
];

function tableAt(fit: RobustFit, { modelId }: Context, places: readonly number[]): TableBlock {
  const weights = robustWeights(fit);
  const z = modelledValues(fit);
  const fitted = fittedValues(fit);
  const scaled = scaledResiduals(fit);
  const rows = places.map((i) => ({
    model: modelId,
    row: fit.rows[i] + 1,
    weight: weights[i],
    observed: z[i],
    fitted: fitted[i],
    residual: z[i] - fitted[i],
    scaled: scaled[i],
  }));
  return {
    type: 'table',
    id: 'weights',
    title: 'Robust weights',
    listsRows: true,
    columns: columnsFor(fit),
    rows,
  };
}

function lightestTable(fit: RobustFit, context: Context): TableBlock[] {
  const count = rowsBelow(fit, 1).length;
  if (!count) return [];
  const places = furthest(weightedResiduals(fit), Math.min(count, MOST_LISTED[context.medium]));
  const note = noteOf(
    places.length < count && `These are the lightest ${places.length} of ${countText(count)}.`,
    fit.plan.spec.weights !== undefined && 'These weights multiply the model’s own.',
  );
  const table = tableAt(fit, context, places);
  return [{ ...table, title: 'Rows that are weighed down', note }];
}

function weightsChart(fit: RobustFit): ChartBlock {
  const weights = robustWeights(fit);
  const x = perRow(weights.length, (i) => fit.rows[i] + 1);
  const lost = weights.map((weight) => 1 - weight);
  const names = rowsBelow(fit, 1).length ? [rowNumbers(fit.rows, x, weights, lost)] : [];
  const chart = checkChart(
    'robust-weights',
    'Weight by row',
    { label: 'Row' },
    { label: 'Weight', min: 0 },
    [{ type: 'rule', y: 1 }, pointsMark(x, weights, { rows: fit.rows }), ...names],
    remarksOf('Even with normal errors, about one row in six gets a weight below 1.', thinningNote(x.length)),
  );
  return { ...chart, width: undefined };
}

export const WEIGHTS: Result<RobustFit> = {
  ...checkView('Weights'),
  id: 'robust-weights',
  title: 'Rows that are weighed down',
  section: 'usual',
  blocks: (fit, context): Block[] => [
    sentence('The fit gives less weight to rows that lie far from it. ', ...weighedDownPhrases(fit, context)),
    weightsChart(fit),
    ...lightestTable(fit, context),
  ],
  tables: { weights: (fit, context) => tableAt(fit, context, indices(fit.rows.length)) },
};
