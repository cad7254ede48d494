import { type Block, sentence, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { intervalChart, MOST_INTERVALS } from '../../../blocks/estimates';
import { percentText } from '../../../blocks/format';
import { groupLabels } from '../../../model/groups';
import { countText } from '../../../notice/phrases';
import { normalQuantile } from '../../../numeric/distributions';
import { indices } from '../../../numeric/sums';
import type { Context, Result } from '../../../results/result';
import { noteOf, responseLabel } from '../../../results/wording';
import { columnNamed } from '../../../table/table';
import { groupEffects } from '../effects';
import type { MixedFit } from '../fit';
import { effectSpread } from '../spreads';
import { sharePhrases, variancesTable } from './summary';

type Effect = Record<'estimate' | 'lower' | 'upper', number> & {
  group: string;
  rows: number;
  std_error: number;
};

/** As lme4's `ranef`: the errors take the coefficients and the variances as known. */
function effectsOf(fit: MixedFit, groups: readonly number[], confidence: number): Effect[] {
  const critical = normalQuantile((1 + confidence) / 2);
  const effects = groupEffects(fit);
  const labels = groupLabels(columnNamed(fit.table, fit.groupedBy), fit.rows);
  return groups.map((group) => {
    const estimate = effects[group];
    const error = Math.sqrt(fit.residualVariance * effectSpread(fit, fit.point, group));
    const ends = { lower: estimate - critical * error, upper: estimate + critical * error };
    return { group: labels[group], rows: fit.groups.sizes[group], estimate, std_error: error, ...ends };
  });
}

function effectsTable(
  fit: MixedFit,
  effects: readonly Effect[],
  { modelId, confidence }: Context,
): TableBlock {
  return {
    type: 'table',
    id: 'group_effects',
    title: 'The groups’ effects',
    columns: [
      textColumn('group', fit.groupedBy),
      figureColumn('rows', 'Rows', 'How many of the rows used are in this group.', 'count'),
      figureColumn(
        'estimate',
        'Effect',
        'What a prediction adds for this group (its BLUP). The fewer its rows, the more it is drawn towards 0.',
      ),
      figureColumn(
        'std_error',
        'Std. error',
        'How far the group’s true effect may be from this, were the coefficients and variances known.',
      ),
      {
        ...figureColumn(
          'lower',
          `${percentText(confidence)} interval`,
          'The effect, give or take its error. It is a little too narrow where groups are few.',
        ),
        to: 'upper',
      },
    ],
    rows: effects.map((effect) => ({ model: modelId, ...effect })),
    note: noteOf(
      effects.length < fit.groups.count &&
        `These are the ${effects.length / 2} highest and the ${effects.length / 2} lowest of ${countText(fit.groups.count)}. Save as columns, under Residuals, gives every row its group’s effect.`,
    ),
  };
}

function groupBlocks(fit: MixedFit, context: Context): Block[] {
  const opening = [sentence(...sharePhrases(fit)), variancesTable(fit, context)];
  if (!fit.groupVariance) return opening;
  const all = groupEffects(fit);
  const order = indices(all.length).sort((a, b) => all[b] - all[a]);
  const shown = order.toSpliced(MOST_INTERVALS / 2, Math.max(0, order.length - MOST_INTERVALS));
  const effects = effectsOf(fit, shown, context.confidence);
  const names = effects.map(({ group }) => group);
  return [
    ...opening,
    {
      ...intervalChart(names, effects, `Effect on ${responseLabel(fit)}`),
      id: 'group-effects',
      title: `Effects of ${fit.groupedBy}${shown.length < all.length ? ': the highest and the lowest' : ''}`,
    },
    effectsTable(fit, effects, context),
  ];
}

export const GROUPS: Result<MixedFit> = {
  id: 'groups',
  title: 'Groups',
  pane: 'Groups',
  section: 'usual',
  blocks: groupBlocks,
  tables: {
    group_effects: (fit, context) =>
      effectsTable(fit, effectsOf(fit, indices(fit.groups.count), context.confidence), context),
  },
};
