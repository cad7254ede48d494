import { type Block, sentence, type TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import { formatCell } from '../../blocks/format';
import { remarksOf } from '../../blocks/remarks';
import type { Outcome } from '../../design/outcome';
import type { Fit } from '../../model/fit';
import { type Classification, classify } from '../../model/outcome-curves';
import { givesProbabilities, outcomeScores } from '../../model/outcomes';
import { ownOutcomes } from '../../model/scores';
import type { Context, Result } from '../result';
import { SCORE_COLUMNS } from '../score-columns';
import { noteOf } from '../wording';
import { calibrationChart, rocChart } from './charts';

const RATES = [
  figureColumn(
    'accuracy',
    'Called correctly',
    'The share of all rows that are called what they are.',
    'percent',
  ),
  figureColumn(
    'sensitivity',
    'Sensitivity',
    'Of the rows with the event, the share that are called so.',
    'percent',
  ),
  figureColumn(
    'specificity',
    'Specificity',
    'Of the rows without the event, the share that are called so.',
    'percent',
  ),
  figureColumn(
    'precision',
    'Precision',
    'Of the rows that are called the event, the share that have it.',
    'percent',
  ),
  SCORE_COLUMNS.auc,
];

function countsTable(
  counts: Classification,
  { event, other }: Outcome,
  { modelId: model }: Context,
): TableBlock {
  return {
    type: 'table',
    id: 'classification_counts',
    title: 'Classification table',
    columns: [
      textColumn('observed', 'Observed'),
      figureColumn(
        'called_event',
        `Called “${event}”`,
        'Rows whose probability is at least the threshold.',
        'count',
      ),
      figureColumn(
        'called_other',
        `Called “${other}”`,
        'Rows whose probability is below the threshold.',
        'count',
      ),
    ],
    rows: [
      { model, observed: event, called_event: counts.hits, called_other: counts.misses },
      { model, observed: other, called_event: counts.falseAlarms, called_other: counts.rejections },
    ],
  };
}

function blocks(fit: Fit, context: Context): Block[] {
  const { outcome, scale } = fit.encoding;
  if (!outcome || !givesProbabilities(fit)) return [];
  const { threshold } = context.choices;
  const outcomes = ownOutcomes(fit, context.backTransform);
  const counts = classify(outcomes, threshold);
  const { accuracy, sensitivity, specificity, precision, guessing } = counts;
  const percent = (share: number): string => formatCell(share, 'percent');
  const roc = rocChart(
    [{ outcomes }],
    [
      {
        type: 'line',
        x: [0, 1 - specificity, 1 - specificity],
        y: [sensitivity, sensitivity, 0],
        contrasting: true,
      },
    ],
  );
  return [
    sentence(
      `Calling ${scale.label} “${outcome.event}” wherever its probability is at least ${threshold} is right in `,
      { strong: percent(accuracy) },
      ` of the rows, against ${percent(guessing)} for always calling the commoner outcome. It finds ${percent(sensitivity)} of the rows with “${outcome.event}”.`,
    ),
    {
      type: 'table',
      id: 'classification',
      title: `At a threshold of ${threshold}`,
      layout: 'figures',
      columns: RATES,
      rows: [
        {
          model: context.modelId,
          threshold,
          accuracy,
          sensitivity,
          specificity,
          precision,
          auc: outcomeScores(outcomes).auc,
        },
      ],
    },
    {
      ...countsTable(counts, outcome, context),
      note: noteOf(
        'These are the rows that the model was fitted to, which flatters it.',
        context.medium === 'window' ? 'Compare › Predictions has the curves for left-out rows.' : '',
        fit.plan.spec.weights === undefined ? '' : 'Each row counts once, whatever its weight.',
      ),
    },
    { ...roc, note: remarksOf(roc.note, 'The two straight lines meet at the chosen threshold.') },
    calibrationChart([{ outcomes }], outcome, context.confidence),
  ];
}

/** For any kind that gives the probability of a yes/no response. */
export const CLASSIFICATION: Result = {
  id: 'classification',
  title: 'Classification',
  pane: 'Classification',
  section: 'usual',
  appliesTo: givesProbabilities,
  controls: (_, { choices }) => [
    {
      label: 'Threshold',
      style: 'slider',
      choice: 'threshold',
      value: choices.threshold,
      min: 0,
      max: 1,
      step: 0.01,
    },
  ],
  blocks,
  tables: { classification: blocks, classification_counts: blocks },
};
